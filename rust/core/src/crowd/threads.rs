//! Sharing work out among threads, of which the caller is one.

use crate::error::Error;
use crate::limits;

#[derive(Default)]
pub(super) struct Threads {
    count: usize,
    /// Started when there is first enough work.
    #[cfg(all(feature = "threads", not(target_family = "wasm")))]
    pool: std::sync::OnceLock<Option<std::sync::Arc<pool::Pool>>>,
}

impl Threads {
    pub fn count(&self) -> usize {
        self.count
    }

    pub fn set_count(&mut self, count: usize) -> Result<(), Error> {
        if count > limits::THREADS {
            return Err(Error::Value { name: "the thread count", value: count as f64 });
        } else if count != self.count {
            *self = Self::default();
            self.count = count;
        }
        Ok(())
    }

    /// Does every job, and returns when all are done. A thread costs more than it gains unless
    /// there `is_much` to do.
    #[allow(unused_variables, reason = "some builds have no threads")]
    pub fn for_each<T: Send>(&self, jobs: &mut [T], is_much: bool, work: impl Fn(&mut T) + Sync) {
        #[cfg(all(feature = "threads", not(target_family = "wasm")))]
        if is_much && let Some(pool) = self.pool.get_or_init(|| pool::Pool::shared(self.count)) {
            return pool.for_each(jobs, work);
        }
        jobs.iter_mut().for_each(work);
    }
}

/// A browser starts a thread only once the page has returned to it, so a step cannot wait for one.
#[cfg(all(feature = "threads", not(target_family = "wasm")))]
mod pool {
    use std::sync::{Arc, Mutex, PoisonError, Weak};
    use std::thread::{self, JoinHandle};

    use rayon::{ThreadPool, ThreadPoolBuilder};

    use crate::limits;

    /// Each thread takes about this many shares, so that none is left with much at the end.
    const SHARES: usize = 32;

    /// Crowds with the same thread count have the same threads.
    static POOLS: Mutex<Vec<(usize, Weak<Pool>)>> = Mutex::new(Vec::new());

    pub struct Pool {
        /// Dropped first, which tells the threads to end.
        helpers: ThreadPool,
        _handles: Handles,
    }

    /// Waits for the threads to end, since the library may be unloaded next.
    #[derive(Default)]
    struct Handles(Vec<JoinHandle<()>>);

    impl Drop for Handles {
        fn drop(&mut self) {
            self.0.drain(..).for_each(|handle| _ = handle.join());
        }
    }

    impl Pool {
        /// `None` for one thread, or where no other can be started.
        pub fn shared(count: usize) -> Option<Arc<Self>> {
            let cores = || thread::available_parallelism().map_or(1, usize::from);
            let count = if count == 0 { cores().min(limits::THREADS) } else { count };
            let mut pools = POOLS.lock().unwrap_or_else(PoisonError::into_inner);
            pools.retain(|(_, pool)| pool.strong_count() > 0);
            let known = pools.iter().find(|(own, _)| *own == count);
            known.and_then(|(_, pool)| pool.upgrade()).or_else(|| {
                let pool = Arc::new(Self::new(count)?);
                pools.push((count, Arc::downgrade(&pool)));
                Some(pool)
            })
        }

        fn new(count: usize) -> Option<Self> {
            let mut handles = Handles::default();
            let helpers = ThreadPoolBuilder::new()
                .num_threads((count > 1).then(|| count - 1)?)
                .spawn_handler(|helper| {
                    let builder = thread::Builder::new().name("surefoot crowd".into());
                    builder.spawn(|| helper.run()).map(|handle| handles.0.push(handle))
                })
                .build();
            Some(Self { helpers: helpers.ok()?, _handles: handles })
        }

        /// The caller starts at once, and the helpers join in as they wake.
        pub fn for_each<T: Send>(&self, jobs: &mut [T], work: impl Fn(&mut T) + Sync) {
            let helpers = self.helpers.current_num_threads().min(jobs.len().saturating_sub(1));
            let share = (jobs.len() / (SHARES * (helpers + 1))).max(1);
            let shares = Mutex::new(jobs.chunks_mut(share));
            let next = || shares.lock().unwrap_or_else(PoisonError::into_inner).next();
            let drain = || std::iter::from_fn(next).flatten().for_each(&work);
            self.helpers.in_place_scope(|scope| {
                (0..helpers).for_each(|_| scope.spawn(|_| drain()));
                drain();
            });
        }
    }
}
