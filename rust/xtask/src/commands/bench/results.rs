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
        let rows: Vec<_> = lines.iter().filter_map(|line| line.strip_prefix("RESULT ")).collect();
        ensure!(!rows.is_empty(), "it printed no result");
        rows.into_iter().try_for_each(|json| {
            self.read_json(build, json).with_context(|| format!("could not read `{json}`"))
        })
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

#[cfg(test)]
mod tests {
    use super::*;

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
    fn silence_and_garbled_results_are_errors() {
        for line in ["Godot Engine", "RESULT {}", "RESULT {"] {
            let outcome = Results::default().read(Build::Editor, &[line.to_owned()]);
            assert!(outcome.is_err(), "{line}");
        }
    }
}
