//! Times the core's step beside Rapier's character controller, and a crowd's beside itself. Run it
//! with `cargo xtask bench core`, which reads the lines that start with `RESULT`.

mod course;
mod crowd;
mod rapier;
mod surefoot;

use std::error::Error;
use std::path::Path;
use std::time::Duration;
use std::{env, fs};

use criterion::{Criterion, SamplingMode};
use serde_json::{Value, json};

use course::{Controller, STEPS};
use crowd::Swarm;
use rapier::Rapier;
use surefoot::Surefoot;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const ROUNDS: usize = 3;
/// A title, the widest piece of the level in tiles, and whether the bodies are capsules.
const CASES: [(&str, usize, bool); 3] =
    [("Boxes", 8, false), ("Capsules", 8, true), ("Boxes, a shape per tile", 1, false)];

fn main() -> Result<()> {
    let rounds = if env::args().any(|argument| argument == "quick") { 1 } else { ROUNDS };
    let folder = env::current_exe()?.with_file_name("criterion");
    measure_crowds(rounds)?;
    for (title, longest, is_capsule) in CASES {
        let pieces = course::pieces(longest);
        let mut rapier = Rapier::new(&pieces, is_capsule);
        let mut surefoot = Surefoot::new(&pieces, is_capsule);
        let (mut baseline, mut subject) = (Vec::new(), Vec::new());
        for _ in 0..rounds {
            baseline.push(step_cost("rapier", &mut rapier, &folder)?);
            subject.push(step_cost("surefoot", &mut surefoot, &folder)?);
        }
        report("core", title, "µs", Some(median(baseline)), median(subject));
    }
    Ok(())
}

/// First of all, while the process has no freed memory to use again.
fn measure_crowds(rounds: usize) -> Result<()> {
    let pieces = course::pieces(8);
    let swarm = |count, threads, short_path| Swarm::new(&pieces, count, threads, short_path);
    let (before, mut large) = (crowd::resident_bytes(), swarm(100_000, 1, true)?);
    if let Some((before, after)) = before.zip(crowd::resident_bytes()) {
        report(
            "actors_memory",
            "Each of 100,000 actors, in the core alone",
            "B",
            None,
            (after - before) / 1e5,
        );
    }
    let rivals = [
        (
            "actors_scale",
            "An actor's step in the core, among 10,000, then among 100,000",
            swarm(10_000, 1, true)?,
            false,
        ),
        (
            "actors_scale",
            "An actor's step in the core, with the short path, then without",
            swarm(100_000, 1, false)?,
            true,
        ),
        (
            "actors_threads",
            "An actor's step among 100,000, in the core alone",
            swarm(100_000, 2, true)?,
            true,
        ),
    ];
    for (table, title, mut rival, is_subject) in rivals {
        let (mut own, mut other) = (Vec::new(), Vec::new());
        for _ in 0..rounds {
            own.push(large.step_cost()?);
            other.push(rival.step_cost()?);
        }
        let (baseline, subject) = if is_subject { (own, other) } else { (other, own) };
        report(table, title, "ns", Some(median(baseline)), median(subject));
    }
    Ok(())
}

fn report(table: &str, title: &str, unit: &str, baseline: Option<f64>, subject: f64) {
    let mut row = json!({ "table": table, "title": title, "unit": unit, "subject": subject });
    if let Some(baseline) = baseline {
        row["baseline"] = baseline.into();
    }
    println!("RESULT {row}");
}

/// One round: criterion's median for a step, in microseconds.
fn step_cost(name: &str, controller: &mut impl Controller, folder: &Path) -> Result<f64> {
    // Every play is the same, so this checks the timed ones too.
    let record = course::play(controller);
    if !record.is_sound() {
        return Err(format!("{name}'s bodies did not run the course: {record:?}").into());
    }
    let mut criterion = Criterion::default()
        .output_directory(folder)
        .sample_size(10)
        .nresamples(2000)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(500));
    let mut group = criterion.benchmark_group("play");
    group.sampling_mode(SamplingMode::Flat);
    group.bench_function(name, |bencher| bencher.iter(|| course::play(controller)));
    group.finish();

    let estimates = fs::read(folder.join("play").join(name).join("new/estimates.json"))?;
    let nanoseconds = serde_json::from_slice::<Value>(&estimates)?["median"]["point_estimate"]
        .as_f64()
        .ok_or("criterion saved no median")?;
    Ok(nanoseconds / 1000.0 / STEPS as f64)
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
