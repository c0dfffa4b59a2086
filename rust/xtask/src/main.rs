//! `cargo xtask`: builds, tests and packages Surefoot. See docs/development.md.

mod addon;
mod cache;
mod commands;
mod files;
mod godot;
mod notices;
mod process;

use std::process::ExitCode;

use anyhow::{Result, bail};

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args_os()
        .skip(1)
        .map(|argument| argument.to_string_lossy().into_owned())
        .collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    match dispatch(&arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("\nerror: {error:#}");
            ExitCode::FAILURE
        }
    }
}

const USAGE: &str = "\
Usage: cargo xtask COMMAND

  build                 Build the optimised library into godot-project/addons/surefoot/
  demo [NAME]           Open the playground, another demo, or `menu`
  test [FILTER]         Run every test, or those whose name holds FILTER
  lint                  Check the format, lints and types of all Rust and GDScript
  layers                Check that imports follow the layers, and where unsafe code is
  reference             Write docs/reference.md from the doc comments
  bench [NAME]          Run every benchmark, or those that start with NAME; also --quick, --write
  package [--prebuilt]  Write dist/surefoot.zip for this machine, or from every platform's library
  godot                 Print the path of the Godot in use, fetching one if need be";

fn dispatch(arguments: &[&str]) -> Result<()> {
    if arguments.iter().any(|a| matches!(*a, "-h" | "--help")) {
        return dispatch(&["help"]);
    }
    match *arguments {
        [] | ["help"] => println!("{USAGE}"),
        ["build"] => addon::build()?,
        ["demo"] => commands::demo::run(None)?,
        ["demo", name] => commands::demo::run(Some(name))?,
        ["test"] => commands::test::run(None)?,
        ["test", filter] if !filter.starts_with('-') => commands::test::run(Some(filter))?,
        ["lint"] => commands::lint::run()?,
        ["layers"] => commands::layers::run()?,
        ["reference"] => commands::reference::run()?,
        ["bench", ref options @ ..] => commands::bench::run(options)?,
        ["package"] => commands::package::run()?,
        ["package", "--prebuilt"] => commands::package::run_prebuilt()?,
        ["godot"] => println!("{}", godot::Godot::find()?.path.display()),
        _ => bail!("`{}` is not a command.\n\n{USAGE}", arguments.join(" ")),
    }
    Ok(())
}
