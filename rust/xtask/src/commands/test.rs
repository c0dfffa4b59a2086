//! `cargo xtask test`: the Rust tests, then the tests that need Godot.

use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::{Checks, import_project, release_test};
use crate::addon;
use crate::files::project_dir;
use crate::godot::{Godot, log};
use crate::process::{self, Echo, Output, cargo};

/// Long enough for a cold build on a slow machine. Only a hang reaches it.
const SUITE_LIMIT: Duration = Duration::from_secs(20 * 60);

pub fn run(filter: Option<&str>) -> Result<()> {
    let mut checks = Checks::default();
    let mut counts = vec![
        checks.run("Core tests", || rust_tests(&["--package", "surefoot-core"], filter)),
        // In the release profile, to share godot-rust's generated code with `build`.
        checks.run("Editor text tests", || {
            rust_tests(&["--release", "--package", "surefoot-godot"], filter)
        }),
        checks.run("xtask tests", || rust_tests(&["--package", "xtask"], filter)),
    ];
    let prepare = || addon::build_for_tests().and_then(|()| import_project());
    if let Some(godot) = checks.run("Godot project", prepare) {
        counts.push(checks.run("GDScript tests", || gdscript_tests(&godot, filter)));
        if filter.is_none_or(|part| release_test::NAME.contains(part)) {
            counts.push(checks.run("Release test", || release_test::run(&godot).map(|()| 1)));
        }
    }
    checks.finish()?;

    let passed: usize = counts.into_iter().flatten().sum();
    ensure!(passed > 0, "no test's name holds `{}`", filter.unwrap_or_default());
    println!("\nAll tests passed: {passed}.");
    Ok(())
}

/// One package at a time: together their features would merge, and both would be built again.
fn rust_tests(selection: &[&str], filter: Option<&str>) -> Result<usize> {
    let mut command = cargo("test");
    command.args(["--quiet", "--no-fail-fast"]).args(selection).args(filter);
    let output = process::watch(&mut command, SUITE_LIMIT, Echo::Live)?;
    output.require_success()?;
    let counts = output.lines.iter().filter_map(|line| {
        let (count, _) = line.strip_prefix("test result: ok. ")?.split_once(' ')?;
        count.parse::<usize>().ok()
    });
    Ok(counts.sum())
}

fn gdscript_tests(godot: &Godot, filter: Option<&str>) -> Result<usize> {
    let mut command = godot.script(&project_dir(), "res://tests/runner.gd");
    command.arg("--").args(filter);
    let output = process::watch(&mut command, SUITE_LIMIT, Echo::Live)?;
    let passed = judge_runner(&output)?;
    ensure!(passed > 0 || filter.is_some(), "the runner found no tests");
    Ok(passed)
}

/// The number of tests that passed, provided that the run was complete and clean.
fn judge_runner(output: &Output) -> Result<usize> {
    let summary = output.lines.iter().rev().find_map(|line| parse_summary(line));
    let (passed, failed) = summary.context("Godot stopped before the runner's summary line")?;
    ensure!(failed == 0, "{passed} passed, {failed} failed");
    // A filter may be meant for another suite, so the runner's own verdict on no match is left out.
    if passed == 0 {
        log::check_lines(&output.lines)?;
    } else {
        log::check(output)?;
    }
    Ok(passed)
}

fn parse_summary(line: &str) -> Option<(usize, usize)> {
    let (passed, failed) = line.strip_suffix(" failed")?.split_once(" passed, ")?;
    Some((passed.parse().ok()?, failed.parse().ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn judge(text: &str) -> Result<usize> {
        judge_runner(&Output::successful(text))
    }

    #[test]
    fn a_clean_run_gives_its_count() {
        assert_eq!(judge("ok a\nok b\n2 passed, 0 failed").unwrap(), 2);
    }

    #[test]
    fn exit_code_zero_is_not_trusted() {
        assert!(judge("ok a").is_err());
        assert!(judge("1 passed, 1 failed").is_err());
        assert!(judge("1 passed, 0 failed\nERROR: 1 resources still in use at exit.").is_err());
        assert!(judge("SCRIPT ERROR: Parse Error\n0 passed, 0 failed").is_err());
    }
}
