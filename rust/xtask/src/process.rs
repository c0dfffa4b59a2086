//! Running other programs.

use std::env;
use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, PipeReader};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use crate::files::root;

const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// How long to read on after a program ends, in case one of its children still holds the pipe.
const DRAIN_LIMIT: Duration = Duration::from_secs(5);

/// Announces a step. Progress goes to stderr, so that scripts can use what a command prints.
pub fn heading(text: &str) {
    eprintln!("==> {text}");
}

/// An environment variable, where empty means unset.
pub fn setting(name: &str) -> Option<OsString> {
    env::var_os(name).filter(|value| !value.is_empty())
}

pub fn cargo(subcommand: &str) -> Command {
    let mut command = Command::new(setting("CARGO").unwrap_or("cargo".into()));
    command.current_dir(root()).arg(subcommand);
    command
}

/// Runs a program on this terminal, and fails if it does.
pub fn run(command: &mut Command) -> Result<()> {
    let status = command.stdout(io::stderr()).status().with_context(|| cannot_start(command))?;
    ensure!(status.success(), "{} ended with {status}", name(command));
    Ok(())
}

/// Runs a program and returns its stdout. Its stderr stays on the terminal.
pub fn capture(command: &mut Command) -> Result<String> {
    let output =
        command.stderr(Stdio::inherit()).output().with_context(|| cannot_start(command))?;
    ensure!(output.status.success(), "{} ended with {}", name(command), output.status);
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

#[derive(Clone, Copy, PartialEq)]
pub enum Echo {
    /// Print each line as it comes.
    Live,
    /// Print the lines only if the program fails or runs out of time.
    OnFailure,
}

/// What a program printed on stdout and stderr, in order, and how it ended.
pub struct Output {
    program: String,
    pub status: ExitStatus,
    pub lines: Vec<String>,
}

impl Output {
    pub fn require_success(&self) -> Result<()> {
        ensure!(self.status.success(), "{} ended with {}", self.program, self.status);
        Ok(())
    }

    #[cfg(test)]
    pub fn successful(text: &str) -> Self {
        Self {
            program: "test".to_owned(),
            status: ExitStatus::default(),
            lines: text.lines().map(str::to_owned).collect(),
        }
    }
}

/// Runs a program and collects its output. Past `limit` it is killed, which is an error.
pub fn watch(command: &mut Command, limit: Duration, echo: Echo) -> Result<Output> {
    let (reader, writer) = io::pipe()?;
    command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer);
    let mut child = command.spawn().with_context(|| cannot_start(command))?;
    // The pipe closes only when our copies of its writing end are gone too.
    command.stdout(Stdio::null()).stderr(Stdio::null());

    let incoming = read_lines(reader);
    let mut lines = Vec::new();
    let mut deadline = Instant::now() + limit;
    let mut status = None;
    while Instant::now() < deadline {
        match incoming.recv_timeout(POLL_INTERVAL) {
            Ok(line) => {
                if echo == Echo::Live {
                    println!("{line}");
                }
                lines.push(line);
            }
            Err(RecvTimeoutError::Disconnected) if status.is_some() => break,
            Err(RecvTimeoutError::Disconnected) => thread::sleep(POLL_INTERVAL),
            Err(RecvTimeoutError::Timeout) => {}
        }
        if status.is_none() {
            status = child.try_wait()?;
            if status.is_some() {
                deadline = Instant::now() + DRAIN_LIMIT;
            }
        }
    }

    if echo == Echo::OnFailure && !status.is_some_and(|status| status.success()) {
        eprintln!("{}", lines.join("\n"));
    }
    let program = name(command);
    let Some(status) = status else {
        child.kill()?;
        child.wait()?;
        bail!("{program} was still running after {limit:?}, and was stopped");
    };
    Ok(Output { program, status, lines })
}

fn read_lines(pipe: PipeReader) -> Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        BufReader::new(pipe)
            .split(b'\n')
            .map_while(Result::ok)
            .try_for_each(|line| sender.send(String::from_utf8_lossy(&line).trim_end().to_owned()))
    });
    receiver
}

fn name(command: &Command) -> String {
    let program = Path::new(command.get_program());
    program.file_name().unwrap_or_default().display().to_string()
}

fn cannot_start(command: &Command) -> String {
    format!("could not start {}", command.get_program().display())
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn watch_shell(script: &str, limit: Duration) -> Result<Output> {
        watch(Command::new("sh").args(["-c", script]), limit, Echo::OnFailure)
    }

    #[test]
    fn both_streams_arrive_in_order_with_the_exit_code() -> Result<()> {
        let output =
            watch_shell("echo a; echo b >&2; printf 'c\\r\\nd'; exit 3", Duration::from_secs(60))?;
        assert_eq!(output.lines, ["a", "b", "c", "d"]);
        assert_eq!(output.status.code(), Some(3));
        assert!(output.require_success().is_err());
        Ok(())
    }

    #[test]
    fn a_hang_is_stopped_whether_silent_or_not() {
        for script in ["exec sleep 60", "exec sleep 60 >&- 2>&-", "while :; do echo; done"] {
            let error = watch_shell(script, Duration::from_millis(100)).err();
            assert!(
                error.is_some_and(|error| error.to_string().contains("was stopped")),
                "{script}"
            );
        }
    }
}
