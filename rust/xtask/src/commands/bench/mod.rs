//! `cargo xtask bench`: runs the benchmarks, and can write their figures into the docs.

mod chart;
mod results;
mod tables;

use std::env::consts::{ARCH, OS};
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::prepare_project;
use crate::addon;
use crate::files::{self, project_dir, root};
use crate::godot::{Godot, ScratchProject, log};
use crate::process::{self, Echo, cargo, heading};
use results::{Build, Results};

pub const MANIFEST: &str = "rust/bench/Cargo.toml";
const PAGE: &str = "docs/performance.md";
const CHART: &str = "docs/images/performance.svg";
const SCRIPT: &str = "res://bench/run.gd";
/// The one case that runs without Godot.
const CORE: &str = "core";
const CASE_LIMIT: Duration = Duration::from_secs(600);

#[derive(Debug, Default, PartialEq)]
struct Options<'a> {
    name: Option<&'a str>,
    quick: bool,
    write: bool,
}

impl<'a> Options<'a> {
    fn parse(arguments: &[&'a str]) -> Result<Self> {
        let mut options = Self::default();
        for &argument in arguments {
            match argument {
                "--quick" => options.quick = true,
                "--write" => options.write = true,
                name if !name.starts_with('-') && options.name.is_none() => {
                    options.name = Some(name);
                }
                _ => bail!("`{argument}` does not fit `bench [NAME] [--quick] [--write]`"),
            }
        }
        ensure!(
            !options.write || options.name.is_none(),
            "--write takes no NAME, because all figures in {PAGE} come from one run"
        );
        Ok(options)
    }
}

pub fn run(arguments: &[&str]) -> Result<()> {
    let options = Options::parse(arguments)?;
    let godot = prepare_project()?;
    let mut cases = choose_cases(&godot, options.name)?;
    let mut session = Session { quick: options.quick, ..Session::default() };
    if cases.pop_if(|case| case == CORE).is_some() {
        session.run_core()?;
    }
    if !cases.is_empty() {
        session.run_in_godot(&godot, &cases)?;
    }

    let Session { results, failed, .. } = session;
    let machine = machine(&godot, options.quick);
    println!("\n{}{machine}", tables::all(&results));
    ensure!(failed.is_empty(), "failed: {}", failed.join(", "));
    if options.write {
        let page = root().join(PAGE);
        let text = tables::rewrite(&files::read_text(&page)?, &results, &machine)?;
        files::write(&page, text)?;
        files::write(&root().join(CHART), chart::draw(&results))?;
        println!("Wrote {PAGE} and {CHART}.");
    }
    Ok(())
}

/// The cases that start with `name`. The core's comes last.
fn choose_cases(godot: &Godot, name: Option<&str>) -> Result<Vec<String>> {
    let mut command = godot.script(&project_dir(), SCRIPT);
    let output = process::watch(&mut command, CASE_LIMIT, Echo::OnFailure)?;
    log::check(&output)?;
    let listed = output
        .lines
        .iter()
        .find_map(|line| line.strip_prefix("Cases: "))
        .with_context(|| format!("{SCRIPT} listed no cases"))?;
    let name = name.unwrap_or_default();
    let all = listed.split(' ').chain([CORE]);
    let chosen: Vec<String> =
        all.filter(|case| case.starts_with(name)).map(str::to_owned).collect();
    ensure!(!chosen.is_empty(), "no benchmark starts with `{name}`. There are: {listed} {CORE}");
    Ok(chosen)
}

#[derive(Default)]
struct Session {
    quick: bool,
    results: Results,
    failed: Vec<String>,
}

impl Session {
    fn run_core(&mut self) -> Result<()> {
        let in_workspace = |subcommand| {
            let mut command = cargo(subcommand);
            command.args(["--release", "--manifest-path", MANIFEST]);
            command.args(["--target-dir", "target/bench"]);
            command
        };
        heading("Building the core's benchmark");
        process::run(&mut in_workspace("build"))?;
        let mut command = in_workspace("run");
        self.measure(CORE, Build::Release, command.args(["--quiet", "--"]));
        Ok(())
    }

    /// Both builds come from one bare project, so that they have the same settings.
    fn run_in_godot(&mut self, godot: &Godot, cases: &[String]) -> Result<()> {
        let project = ScratchProject::new("res://bench/main.tscn")?;
        project.add(addon::FOLDER)?;
        project.add("bench")?;
        godot.import(project.path())?;
        let game = project.export_release(godot)?;
        for case in cases {
            let processes: &[&[&str]] = match (case.starts_with("memory"), OS) {
                (false, _) => &[&[]],
                (true, "linux") => &[&["only=CharacterBody2D"], &["only=PlatformerBody2D"]],
                (true, _) => {
                    heading(&format!("Skipping {case}, which needs Linux"));
                    continue;
                }
            };
            for &options in processes {
                for (build, mut command) in [
                    (Build::Editor, godot.headless(project.path())),
                    (Build::Release, game.headless()),
                ] {
                    self.measure(case, build, command.args(["--", case, "json"]).args(options));
                }
            }
        }
        Ok(())
    }

    /// A failure is kept for the end, so that it does not cost the other cases' figures.
    fn measure(&mut self, case: &str, build: Build, command: &mut Command) {
        let label = format!("{case} ({})", build.name());
        heading(&label);
        command.args(self.quick.then_some("quick"));
        let outcome = process::watch(command, CASE_LIMIT, Echo::OnFailure).and_then(|output| {
            log::check(&output)?;
            self.results.read(build, &output.lines)
        });
        if let Err(error) = outcome {
            eprintln!("{label} failed: {error:#}");
            self.failed.push(label);
        }
    }
}

fn machine(godot: &Godot, quick: bool) -> String {
    let processor = processor().unwrap_or("an unnamed processor".to_owned());
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let caveat = if quick {
        " This was a `--quick` run of one round, so the figures are rough."
    } else {
        ""
    };
    format!(
        "Measured on {processor} ({threads} threads, {OS} {ARCH}) with Godot {}.{caveat}\n",
        godot.version
    )
}

fn processor() -> Option<String> {
    let name = match OS {
        "windows" => process::setting("PROCESSOR_IDENTIFIER")?.into_string().ok()?,
        "macos" => {
            process::capture(Command::new("sysctl").args(["-n", "machdep.cpu.brand_string"]))
                .ok()?
        }
        _ => {
            let text = files::read_text(Path::new("/proc/cpuinfo")).ok()?;
            let line = text.lines().find(|line| line.starts_with("model name"))?;
            line.split_once(':')?.1.to_owned()
        }
    };
    Some(name.trim().to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_run_may_write() {
        assert!(Options::parse(&["--write"]).is_ok_and(|options| options.write));
        assert!(Options::parse(&["--quick", "one"]).is_ok_and(|options| !options.write));
        for refused in [&["one", "--write"][..], &["one", "air"], &["--fast"]] {
            assert!(Options::parse(refused).is_err(), "{refused:?}");
        }
    }
}
