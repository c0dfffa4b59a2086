//! Arrays and variants that pass to and from the engine in every tick.

use std::ptr;

use godot::prelude::*;
use godot::sys::{self, GodotFfi};

/// An array for the engine to answer in. Making one costs about as much as the answer, so keep it.
#[derive(Default)]
pub struct Reply(pub(super) VarArray);

impl Reply {
    #[inline]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn iter(&self) -> impl Iterator<Item = Variant> {
        self.0.iter_shared()
    }
}

/// Lists for the engine to read. Filling an `Array` anew costs an allocation, and a type check for
/// each element.
#[derive(Default)]
pub(super) struct RidList(Vec<Array<Rid>>);

impl RidList {
    /// Short lists have an array for each length, and longer ones share the last.
    const SHORT: usize = 32;

    #[inline]
    pub fn fill(&mut self, rids: &[Rid]) -> &Array<Rid> {
        let place = rids.len().min(Self::SHORT);
        if self.0.len() <= place {
            self.0.resize_with(place + 1, Array::new);
        }
        let array = &mut self.0[place];
        if array.len() != rids.len() {
            array.resize(rids.len(), Rid::Invalid);
        }
        for (index, rid) in (0..).zip(rids) {
            // SAFETY: the index is in range, and the element, being a RID, has nothing to free.
            unsafe {
                let element = sys::interface_fn!(array_operator_index)(array.sys_mut(), index);
                sys::builtin_fn!(rid_to_variant)(
                    element.cast(),
                    ptr::from_ref(rid).cast_mut().cast(),
                );
            }
        }
        array
    }
}

/// Compares by content, and much more cheaply than `==` does.
#[inline]
pub fn is_same(a: &Variant, b: &Variant) -> bool {
    // SAFETY: both are valid variants.
    unsafe { sys::interface_fn!(variant_hash_compare)(a.var_sys(), b.var_sys()) != 0 }
}
