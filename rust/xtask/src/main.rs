//! `cargo xtask`: builds, tests and packages Surefoot. See docs/development.md.

mod addon;
mod cache;
mod commands;
mod files;
mod godot;
mod notices;
mod platform;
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
  build --target NAME   The same for other platforms, such as web,windows-x86_64
  build --testing       The same with the class that the tests look inside it with
  demo [NAME]           Open the playground, another demo, or `menu`
  test [FILTER]         Run every test, or those whose name holds FILTER
  lint                  Check the format, lints and types of all Rust and GDScript
  layers                Check that imports follow the layers, and where unsafe code is
  reference             Write docs/reference.md from the doc comments
  bench [NAME]          Run every benchmark, or those that start with NAME; also --quick, --write
  package               Write dist/surefoot.zip for this machine, and for any --target NAME
  package --prebuilt    The same from every platform's library, as it lies in bin/
  package --test        Unpack dist/surefoot.zip as it is, and play and export a game with it
  godot                 Print the path of the Godot in use, fetching one if need be";

fn dispatch(arguments: &[&str]) -> Result<()> {
    if arguments.iter().any(|a| matches!(*a, "-h" | "--help")) {
        return dispatch(&["help"]);
    }
    match *arguments {
        [] | ["help"] => println!("{USAGE}"),
        ["build"] => addon::build()?,
        ["build", "--testing"] => addon::build_for_tests()?,
        ["build", ref options @ ..] => platform::build(&platform::from_options(options)?)?,
        ["demo"] => commands::demo::run(None)?,
        ["demo", name] => commands::demo::run(Some(name))?,
        ["test"] => commands::test::run(None)?,
        ["test", filter] if !filter.starts_with('-') => commands::test::run(Some(filter))?,
        ["lint"] => commands::lint::run()?,
        ["layers"] => commands::layers::run()?,
        ["reference"] => commands::reference::run()?,
        ["bench", ref options @ ..] => commands::bench::run(options)?,
        ["package", "--prebuilt"] => commands::package::run_prebuilt()?,
        ["package", "--test"] => commands::package::test()?,
        ["package", ref options @ ..] => commands::package::run(&platform::from_options(options)?)?,
        ["godot"] => println!("{}", godot::Godot::find()?.path.display()),
        _ => bail!("`{}` is not a command.\n\n{USAGE}", arguments.join(" ")),
    }
    Ok(())
}
