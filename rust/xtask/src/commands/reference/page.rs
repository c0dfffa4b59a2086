//! Lays the classes out as one Markdown page.

use super::class::{Class, Kind, Member};
use super::markup;

const INTRODUCTION: &str = "\
# Class reference

The editor shows the same text under F1. `cargo xtask reference` writes this page from the doc
comments in `rust/godot/`, so make changes there.

If F1 says that there is no description, restart the editor: Godot leaves out an extension's help
whenever it rebuilds its own help cache, as on its first launch.";

/// Each kind's heading, and that of its column of values.
const TABLES: [(Kind, &str, Option<&str>); 4] = [
    (Kind::Property, "Property", Some("Default")),
    (Kind::Method, "Method", None),
    (Kind::Signal, "Signal", None),
    (Kind::Constant, "Constant", Some("Value")),
];

pub fn render(classes: &[Class]) -> String {
    let link = |Class { name, .. }: &Class| format!("[{name}](#{})", name.to_lowercase());
    let contents: Vec<_> = classes.iter().map(link).collect();
    let mut blocks = vec![INTRODUCTION.into(), contents.join(" ·\n")];
    for class in classes {
        blocks.push(format!("## {}", class.name));
        blocks.push(format!("Extends `{}`. {}", class.base, markup::paragraphs(&class.brief)));
        blocks.push(markup::paragraphs(&class.description));
        for (kind, heading, values) in TABLES {
            let members: Vec<_> =
                class.members.iter().filter(|member| member.kind == kind).collect();
            if !members.is_empty() {
                blocks.push(table(heading, values, &members));
            }
        }
    }
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n") + "\n"
}

fn table(heading: &str, values: Option<&str>, members: &[&Member]) -> String {
    let row = |name: &str, value: &str, help: &str| match values {
        Some(_) => format!("| {name} | {value} | {help} |"),
        None => format!("| {name} | {help} |"),
    };
    let code = |text: &String| format!("`{text}`");
    let mut rows =
        vec![row(heading, values.unwrap_or_default(), "Description"), row("---", "---", "---")];
    rows.extend(members.iter().map(|member| {
        let value = member.value.as_ref().map(code).unwrap_or_default();
        row(&code(&member.signature), &value, &markup::cell(&member.help))
    }));
    rows.join("\n")
}
