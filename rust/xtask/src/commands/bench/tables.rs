//! The results as Markdown, for the terminal and for docs/performance.md.

use anyhow::{Context, Result};

use super::results::{Build, Pair, Results, Row};

#[derive(Clone, Copy)]
enum Column {
    Baseline,
    Subject,
    SpeedUp,
    Growth,
    Excess,
}

type Columns = &'static [(&'static str, Column)];

const fn race(rival: &'static str) -> [(&'static str, Column); 3] {
    [(rival, Column::Baseline), ("Surefoot", Column::Subject), ("Speed-up", Column::SpeedUp)]
}

const fn growth(from: &'static str, to: &'static str) -> [(&'static str, Column); 3] {
    [(from, Column::Baseline), (to, Column::Subject), ("Cost", Column::Growth)]
}

const MEMORY: Columns =
    &[("Godot", Column::Baseline), ("Surefoot", Column::Subject), ("Extra", Column::Excess)];

const THREADS: Columns =
    &[("One thread", Column::Baseline), ("Two", Column::Subject), ("Speed-up", Column::SpeedUp)];

/// Each table's name, which is also its marker in the page, and its columns for one build.
const TABLES: [(&str, Columns); 13] = [
    ("speed", &race("Godot")),
    ("scale", &growth("Small", "Large")),
    ("hitches", &race("Godot")),
    ("memory", MEMORY),
    ("snapshots", &[("Surefoot", Column::Subject)]),
    ("core", &race("Rapier")),
    ("actors", &race("Godot")),
    ("actors_scale", &growth("First", "Then")),
    ("actors_threads", THREADS),
    ("actors_memory", &[("Surefoot", Column::Subject)]),
    ("routes_scale", &growth("First", "Then")),
    ("three_d", &race("Godot")),
    ("three_d_scale", &growth("Without", "With")),
];

/// Every table that has rows.
pub fn all(results: &Results) -> String {
    TABLES
        .iter()
        .filter(|(name, _)| !results.table(name).is_empty())
        .map(|(name, columns)| format!("{name}\n\n{}\n", table(&results.table(name), columns)))
        .collect()
}

/// Replaces what lies between each `<!-- bench:NAME -->` and the next `<!-- /bench -->`.
pub fn rewrite(page: &str, results: &Results, machine: &str) -> Result<String> {
    let page = replace(page, "machine", machine)?;
    TABLES.iter().try_fold(page, |page, (name, columns)| {
        replace(&page, name, &table(&results.table(name), columns))
    })
}

fn replace(page: &str, name: &str, text: &str) -> Result<String> {
    let (start, end) = (format!("<!-- bench:{name} -->"), "<!-- /bench -->");
    let parts = page.split_once(&start).and_then(|(before, rest)| {
        let (old, after) = rest.split_once(end)?;
        (!old.contains("<!-- bench:")).then_some((before, after))
    });
    let (before, after) = parts.with_context(|| format!("the page lacks `{start}` … `{end}`"))?;
    Ok(format!("{before}{start}\n\n{text}\n{end}{after}"))
}

fn table(rows: &[&Row], columns: Columns) -> String {
    if rows.is_empty() {
        return "Not measured on this machine.\n".to_owned();
    }
    let builds: Vec<Build> = Build::BOTH
        .into_iter()
        .filter(|&build| rows.iter().any(|row| row.pair(build) != Pair::default()))
        .collect();
    let mut header = vec!["Case".to_owned()];
    for build in &builds {
        header.extend(columns.iter().enumerate().map(|(index, (name, _))| {
            if index == 0 && builds.len() > 1 {
                format!("{}: {name}", capitalised(build.name()))
            } else {
                (*name).to_owned()
            }
        }));
    }
    let mut text = format!("| {} |\n", header.join(" | "));
    text += &format!("|---|{}\n", "--:|".repeat(header.len() - 1));
    for row in rows {
        text += &format!("| {} |", capitalised(&row.title));
        for &build in &builds {
            for &(_, column) in columns {
                let figure = cell(column, row.pair(build), &row.unit);
                text += &format!(" {} |", figure.unwrap_or_default());
            }
        }
        text.push('\n');
    }
    text
}

fn cell(column: Column, pair: Pair, unit: &str) -> Option<String> {
    Some(match column {
        Column::Baseline => quantity(pair.baseline?, unit),
        Column::Subject => quantity(pair.subject?, unit),
        Column::SpeedUp => format!("**{}**", ratio(pair.speed_up()?)),
        Column::Growth => format!("**{}**", ratio(pair.speed_up()?.recip())),
        Column::Excess => format!("**{}**", quantity(pair.subject? - pair.baseline?, unit)),
    })
}

pub fn ratio(value: f64) -> String {
    let decimals = if value < 2.0 { 2 } else { 1 };
    format!("{value:.decimals$}×")
}

/// Three digits. The space does not break, so that a narrow column keeps the unit on its line.
fn quantity(value: f64, unit: &str) -> String {
    let (value, unit) = match unit {
        "µs" if value >= 1000.0 => (value / 1000.0, "ms"),
        "B" if value.abs() >= 1000.0 => (value / 1000.0, "kB"),
        _ => (value, unit),
    };
    let decimals = match value.abs() {
        _ if unit == "B" => 0,
        ..10.0 => 2,
        ..100.0 => 1,
        _ => 0,
    };
    format!("{value:.decimals$}\u{a0}{unit}")
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().map(|letter| letter.to_ascii_uppercase());
    first.into_iter().chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files;

    #[test]
    fn the_real_page_takes_every_table_and_keeps_its_prose() -> Result<()> {
        let mut results = Results::default();
        let line = r#"RESULT {"table":"core","title":"a","unit":"µs","baseline":3000,"subject":1}"#;
        results.read(Build::Release, &[line.to_owned()])?;
        let page = files::read_text(&files::root().join(super::super::PAGE))?;
        let once = rewrite(&page, &results, "Here.\n")?;
        assert!(once.contains("| A | 3.00\u{a0}ms | 1.00\u{a0}µs | **3000.0×** |"));
        assert_eq!(once.matches("\n#").count(), page.matches("\n#").count());
        assert_eq!(rewrite(&once, &results, "Here.\n")?, once);
        Ok(())
    }

    #[test]
    fn a_lost_end_marker_does_not_swallow_the_next_section() {
        let page = "<!-- bench:a -->\nProse.\n<!-- bench:b -->\n<!-- /bench -->";
        assert!(replace(page, "a", "").is_err());
        assert!(replace(page, "b", "").is_ok());
    }
}
