//! The figures that the benchmarks print.

use anyhow::{Context, Result, ensure};
use serde_json::Value;

#[derive(Clone, Copy)]
pub enum Build {
    Editor,
    Release,
}

impl Build {
    pub const BOTH: [Self; 2] = [Self::Editor, Self::Release];

    pub fn name(self) -> &'static str {
        match self {
            Self::Editor => "editor",
            Self::Release => "release",
        }
    }
}

/// What was measured, and what it was measured against.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pair {
    pub baseline: Option<f64>,
    pub subject: Option<f64>,
}

impl Pair {
    pub fn speed_up(self) -> Option<f64> {
        Some(self.baseline? / self.subject?)
    }
}

pub struct Row {
    table: String,
    pub title: String,
    pub unit: String,
    pairs: [Pair; 2],
}

impl Row {
    pub fn pair(&self, build: Build) -> Pair {
        self.pairs[build as usize]
    }
}

#[derive(Default)]
pub struct Results {
    rows: Vec<Row>,
}

impl Results {
    pub fn table(&self, name: &str) -> Vec<&Row> {
        self.rows.iter().filter(|row| row.table == name).collect()
    }

    /// Takes the figures from one process's output. Two processes may each give a side of one row.
    pub fn read(&mut self, build: Build, lines: &[String]) -> Result<()> {
        let mut found = false;
        let mut table_3d = "three_d";
        for line in lines {
            if let Some(json) = line.strip_prefix("RESULT ") {
                self.read_json(build, json).with_context(|| format!("could not read `{line}`"))?;
                found = true;
            } else if let Some((title, pair)) = columns(line) {
                self.add(build, table_3d, title, "µs", pair);
                found = true;
            } else if line.split_whitespace().eq(["without", "with", "ratio"]) {
                table_3d = "three_d_scale";
            }
        }
        ensure!(found, "it printed no result");
        Ok(())
    }

    fn read_json(&mut self, build: Build, json: &str) -> Option<()> {
        let row: Value = serde_json::from_str(json).ok()?;
        let pair = Pair { baseline: row["baseline"].as_f64(), subject: row["subject"].as_f64() };
        let text = |key| row[key].as_str();
        self.add(build, text("table")?, text("title")?, text("unit")?, pair);
        Some(())
    }

    fn add(&mut self, build: Build, table: &str, title: &str, unit: &str, new: Pair) {
        let is_same = |row: &Row| row.table == table && row.title == title;
        let index = self.rows.iter().position(is_same).unwrap_or_else(|| {
            self.rows.push(Row {
                table: table.to_owned(),
                title: title.to_owned(),
                unit: unit.to_owned(),
                pairs: Default::default(),
            });
            self.rows.len() - 1
        });
        let pair = &mut self.rows[index].pairs[build as usize];
        pair.baseline = new.baseline.or(pair.baseline);
        pair.subject = new.subject.or(pair.subject);
    }
}

/// A line of bench/three_d.gd's table: a title, two times and a ratio.
fn columns(line: &str) -> Option<(&str, Pair)> {
    let (rest, _ratio) = line.strip_suffix('×')?.rsplit_once(' ')?;
    let (rest, subject) = rest.trim_end().rsplit_once(' ')?;
    let (title, baseline) = rest.trim_end().rsplit_once(' ')?;
    let pair =
        Pair { baseline: Some(baseline.parse().ok()?), subject: Some(subject.parse().ok()?) };
    Some((title.trim_end(), pair))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::process::Output;

    #[test]
    fn sides_from_two_processes_meet_in_one_row() -> Result<()> {
        let mut results = Results::default();
        for side in [r#""baseline":6"#, r#""subject":2"#] {
            let line = format!(r#"RESULT {{"table":"memory","title":"A","unit":"B",{side}}}"#);
            results.read(Build::Editor, &[line])?;
        }
        let rows = results.table("memory");
        assert_eq!(rows.len(), 1);
        assert_eq!(rows[0].pair(Build::Editor).speed_up(), Some(3.0));
        assert_eq!(rows[0].pair(Build::Release), Pair::default());
        Ok(())
    }

    #[test]
    fn the_3d_table_is_read_by_its_columns() -> Result<()> {
        let text = "with 1,000 far   20.0   40.0   2.00×\n  without  with  ratio\nb 1.0 1.0 1.00×";
        let mut results = Results::default();
        results.read(Build::Editor, &Output::successful(text).lines)?;
        let row = results.table("three_d")[0];
        assert_eq!(row.title, "with 1,000 far");
        assert_eq!(row.pair(Build::Editor).speed_up(), Some(0.5));
        assert_eq!(results.table("three_d_scale").len(), 1);
        Ok(())
    }

    #[test]
    fn silence_and_garbled_results_are_errors() {
        for line in ["Godot Engine", "RESULT {}", "RESULT {"] {
            let outcome = Results::default().read(Build::Editor, &[line.to_owned()]);
            assert!(outcome.is_err(), "{line}");
        }
    }
}
