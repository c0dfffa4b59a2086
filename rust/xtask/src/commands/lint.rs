//! `cargo xtask lint`: format, lints and types, for Rust and GDScript.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};

use super::{Checks, bench, layers, prepare_project, reference};
use crate::cache;
use crate::files::{self, project_dir, root};
use crate::godot::log;
use crate::process::{self, Echo, cargo, heading};

/// Pinned, because releases of gdformat disagree about layout.
const GDTOOLKIT_VERSION: &str = "4.5.0";
const FUZZ_MANIFEST: &str = "rust/fuzz/Cargo.toml";
const TYPE_CHECKER: &str = "rust/xtask/check_types.gd";
const TYPE_CHECK_LIMIT: Duration = Duration::from_secs(120);

pub fn run() -> Result<()> {
    let mut checks = Checks::default();
    checks.run("rustfmt", || process::run(cargo("fmt").args(["--all", "--check"])));
    // Workspaces of their own. Clippy would build Rapier and libFuzzer, so only format is checked.
    checks.run("rustfmt on the benchmark", || check_format(bench::MANIFEST));
    checks.run("rustfmt on the fuzzer", || check_format(FUZZ_MANIFEST));
    checks.run("clippy", || clippy(&["--workspace", "--exclude", "surefoot-godot"]));
    // In the release profile, to share godot-rust's generated code with `build`.
    checks.run("clippy on the nodes", || {
        clippy(&["--release", "--package", "surefoot-godot", "--features", "testing"])
    });
    checks.run("layers", layers::run);
    checks.run("gdformat", || run_gdtoolkit("gdformat", &["--check"]));
    checks.run("gdlint", || run_gdtoolkit("gdlint", &[]));
    checks.run("GDScript types", check_types);
    checks.run("class reference", reference::check);
    checks.finish()?;
    println!("\nAll lints passed.");
    Ok(())
}

fn check_format(manifest: &str) -> Result<()> {
    process::run(cargo("fmt").args(["--check", "--manifest-path", manifest]))
}

fn clippy(selection: &[&str]) -> Result<()> {
    process::run(cargo("clippy").args(selection).args(["--all-targets", "--", "-D", "warnings"]))
}

fn run_gdtoolkit(tool: &str, options: &[&str]) -> Result<()> {
    let mut command = Command::new(gdtoolkit_program(tool)?);
    command.current_dir(root()).args(options);
    process::run(command.args(["godot-project", TYPE_CHECKER, reference::HELP_WRITER]))
}

/// The tool on PATH if it has the pinned version, or else one in a cached virtual environment.
fn gdtoolkit_program(tool: &str) -> Result<PathBuf> {
    let is_pinned = |program: &PathBuf| {
        process::capture(Command::new(program).arg("--version"))
            .is_ok_and(|text| text.split_whitespace().any(|word| word == GDTOOLKIT_VERSION))
    };
    if let Some(program) = which::which(tool).ok().filter(is_pinned) {
        return Ok(program);
    }
    let venv = cache::entry(&format!("gdtoolkit-{GDTOOLKIT_VERSION}"))?.fill(|venv| {
        install_gdtoolkit(venv).with_context(|| {
            format!(
                "could not install gdtoolkit. It needs Python 3 with the venv module (python3-venv on \
                 Debian); or put gdtoolkit {GDTOOLKIT_VERSION} on PATH yourself"
            )
        })
    })?;
    Ok(venv_program(&venv, tool))
}

fn install_gdtoolkit(venv: &Path) -> Result<()> {
    heading(&format!("Installing gdtoolkit {GDTOOLKIT_VERSION} into {}", venv.display()));
    let python = ["python3", "python", "py"]
        .into_iter()
        // Windows has a `python3` that only opens its store, so being on PATH is not enough.
        .find(|python| process::capture(Command::new(python).arg("--version")).is_ok())
        .context("no Python is on PATH")?;
    process::run(Command::new(python).args(["-m", "venv"]).arg(venv))?;
    process::run(
        Command::new(venv_program(venv, "python"))
            .args(["-m", "pip", "install", "--disable-pip-version-check"])
            .arg(format!("gdtoolkit=={GDTOOLKIT_VERSION}")),
    )
}

fn venv_program(venv: &Path, name: &str) -> PathBuf {
    let folder = if cfg!(windows) { "Scripts" } else { "bin" };
    venv.join(folder).join(format!("{name}{EXE_SUFFIX}"))
}

fn check_types() -> Result<()> {
    let godot = prepare_project()?;
    let scripts = files::list(&project_dir())?
        .into_iter()
        .filter(|path| path.ends_with(".gd") && !path.starts_with("tests/"))
        .map(|path| format!("res://{path}"));
    let mut command = godot.script(&project_dir(), root().join(TYPE_CHECKER));
    command.arg("--").args(scripts);
    log::check(&process::watch(&mut command, TYPE_CHECK_LIMIT, Echo::Live)?)
}
