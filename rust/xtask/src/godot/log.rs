//! Judging a Godot run by what it printed, since Godot exits with 0 after script errors, panics and leaks.

use anyhow::{Result, ensure};

use crate::process::Output;

/// The test runner prints one such line for each message that a test provokes on purpose.
const EXPECTED: &str = "EXPECTED: ";
const LEAK_SIGNS: [&str; 5] =
    ["leaked at exit", "was leaked", "were leaked", "Leaked instance", "still in use at exit"];
const MOST_SHOWN: usize = 20;

/// Fails on a bad exit code, a leak, or an error or warning that was not announced.
pub fn check(output: &Output) -> Result<()> {
    check_lines(&output.lines)?;
    output.require_success()
}

pub fn check_lines(lines: &[String]) -> Result<()> {
    let lines: Vec<String> = lines.iter().map(|line| without_colour(line)).collect();
    let faults = faults(&lines);
    let shown: Vec<String> =
        faults.iter().take(MOST_SHOWN).map(|&index| with_location(&lines[index..])).collect();
    ensure!(
        faults.is_empty(),
        "Godot logged unexpected errors, warnings or leaks ({}):\n{}",
        faults.len(),
        shown.join("\n")
    );
    Ok(())
}

/// The indices of the lines that fail the run.
fn faults(lines: &[String]) -> Vec<usize> {
    let mut excuses = Excuses {
        lines,
        substrings: lines.iter().filter_map(|line| line.strip_prefix(EXPECTED)).collect(),
        spent_on: Vec::new(),
    };
    excuses.spent_on = vec![None; excuses.substrings.len()];
    (0..lines.len())
        .filter(|&index| is_message(&lines[index]))
        .filter(|&index| is_leak(&lines[index]) || !excuses.cover(index, &mut Vec::new()))
        .collect()
}

/// Each `EXPECTED` line excuses one message that holds its substring.
struct Excuses<'a> {
    lines: &'a [String],
    substrings: Vec<&'a str>,
    spent_on: Vec<Option<usize>>,
}

impl Excuses<'_> {
    /// Finds an excuse for a line. A vague one may have gone to a line that a precise one also
    /// fits, so earlier lines give theirs up if they can get another.
    fn cover(&mut self, line: usize, tried: &mut Vec<usize>) -> bool {
        let mut fitting: Vec<usize> = (0..self.substrings.len())
            .filter(|&excuse| self.lines[line].contains(self.substrings[excuse]))
            .collect();
        fitting.sort_by_key(|&excuse| self.spent_on[excuse].is_some());
        for excuse in fitting {
            if tried.contains(&excuse) {
                continue;
            }
            tried.push(excuse);
            if self.spent_on[excuse].is_none_or(|holder| self.cover(holder, tried)) {
                self.spent_on[excuse] = Some(line);
                return true;
            }
        }
        false
    }
}

/// True for `ERROR: …`, `WARNING: …`, and their `SCRIPT`, `SHADER` and `USER` forms.
fn is_message(line: &str) -> bool {
    line.split_once(':').is_some_and(|(label, _)| {
        let mut words =
            label.split(' ').skip_while(|word| matches!(*word, "USER" | "SCRIPT" | "SHADER"));
        matches!((words.next(), words.next()), (Some("ERROR" | "WARNING"), None))
    })
}

fn is_leak(line: &str) -> bool {
    LEAK_SIGNS.iter().any(|sign| line.contains(sign))
}

/// The first line, and the `at:` line that follows it if there is one.
fn with_location(lines: &[String]) -> String {
    match lines.get(1).map(|next| next.trim()) {
        Some(next) if next.starts_with("at:") => format!("  {}\n    {next}", lines[0]),
        _ => format!("  {}", lines[0]),
    }
}

fn without_colour(line: &str) -> String {
    let mut pieces = line.split("\x1b[");
    let start = pieces.next().unwrap_or_default();
    let rest = pieces.map(|piece| piece.split_once('m').map_or(piece, |(_, text)| text));
    [start].into_iter().chain(rest).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn passes(text: &str) -> bool {
        check(&Output::successful(text)).is_ok()
    }

    #[test]
    fn every_kind_of_message_fails() {
        for label in
            ["ERROR", "WARNING", "SCRIPT ERROR", "SHADER ERROR", "USER WARNING", "\x1b[1;31mERROR"]
        {
            assert!(!passes(&format!("fine\n{label}:\x1b[0;91m broken\nfine")), "{label}");
        }
    }

    #[test]
    fn talk_of_errors_passes() {
        assert!(passes(
            "ok test_logs.gd::test_ERROR: once\n   at: push_error (core/variant.cpp:1)"
        ));
    }

    #[test]
    fn one_announcement_excuses_one_matching_message() {
        assert!(passes("ERROR: velocity is NaN\nEXPECTED: NaN"));
        assert!(passes("EXPECTED: NaN\nWARNING: velocity is NaN"));
        assert!(!passes("ERROR: velocity is NaN\nERROR: velocity is NaN\nEXPECTED: NaN"));
        assert!(!passes("ERROR: no shape\nEXPECTED: NaN"));
    }

    #[test]
    fn overlapping_announcements_are_shared_out() {
        assert!(passes(
            "ERROR: delta is NaN\nERROR: velocity is NaN\nEXPECTED: is NaN\nEXPECTED: delta"
        ));
    }

    #[test]
    fn nothing_excuses_a_leak() {
        assert!(!passes(
            "EXPECTED: exit\nWARNING: ObjectDB instances leaked at exit (run with --verbose)."
        ));
        assert!(!passes("EXPECTED: RID\nWARNING: 1 RID of type \"CanvasItem\" was leaked."));
    }
}
