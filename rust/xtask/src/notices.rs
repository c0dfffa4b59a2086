//! The licences of the crates that are linked into the library, gathered from their sources.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::process::{self, cargo};
use crate::{addon, files};

/// godot-rust's crates ship without their licence's text, so the addon carries it.
const MPL_FILE: &str = "LICENSE-MPL-2.0.txt";
/// Apache's text names no holder, so a crate that ships without it can use another's copy.
const APACHE_ELSEWHERE: &str = "Used under the Apache License 2.0, whose text is in this file.";
const APACHE_TERMS: &str = "TERMS AND CONDITIONS FOR USE, REPRODUCTION, AND DISTRIBUTION";
const PREAMBLE: &str = "\
Surefoot's library holds Rust's standard library (MIT OR Apache-2.0, https://www.rust-lang.org)
and the crates below, all unmodified. The source of each is at the address beside it.
";

pub fn third_party() -> Result<String> {
    let linked = linked_crates()?;
    let metadata = process::capture(cargo("metadata").arg("--format-version=1"))?;
    let metadata: Value = serde_json::from_str(&metadata)?;

    let mut notices = format!("{PREAMBLE}\n");
    let mut users_of_text: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for package in metadata["packages"].as_array().context("cargo listed no packages")? {
        let field = |name: &str| package[name].as_str().unwrap_or_default();
        let title = format!("{} v{}", field("name"), field("version"));
        if !linked.contains(&title) {
            continue;
        }
        writeln!(notices, "{title}, {}, {}", field("license"), field("repository"))?;
        let texts = licence_texts(Path::new(field("manifest_path")), field("license"))
            .with_context(|| format!("{title} cannot be shipped"))?;
        for text in texts {
            users_of_text.entry(text).or_default().push(field("name"));
        }
    }
    ensure!(!users_of_text.is_empty(), "`cargo tree` listed no linked crates");
    ensure!(
        !users_of_text.contains_key(APACHE_ELSEWHERE)
            || users_of_text.keys().any(|text| text.contains(APACHE_TERMS)),
        "a crate needs the text of the Apache License 2.0, and no other crate has it"
    );
    for (text, users) in users_of_text {
        writeln!(
            notices,
            "\n{}\nFor {}:\n\n{}",
            "-".repeat(80),
            users.join(", "),
            text.trim_end()
        )?;
    }
    Ok(notices)
}

/// `name vVERSION` for each crate linked on any platform. Our own have a path after that, and so match nothing.
fn linked_crates() -> Result<BTreeSet<String>> {
    let tree = process::capture(cargo("tree").args([
        "--package=surefoot-godot",
        "--edges=normal,no-proc-macro",
        "--target=all",
        "--prefix=none",
        "--no-dedupe",
    ]))?;
    Ok(tree.lines().map(str::to_owned).collect())
}

fn licence_texts(manifest: &Path, licence: &str) -> Result<Vec<String>> {
    if licence == "MPL-2.0" {
        ensure!(addon::dir().join(MPL_FILE).is_file(), "the addon lacks {MPL_FILE}");
        return Ok(vec![format!(
            "The Mozilla Public License 2.0 is in {MPL_FILE}, beside this file."
        )]);
    }
    let source = manifest.parent().context("it has no source folder")?;
    let is_licence = |name: &String| {
        ["LICENSE", "LICENCE", "COPYING", "NOTICE"]
            .iter()
            .any(|start| name.to_uppercase().starts_with(start))
    };
    let names: Vec<String> = files::list(source)?.into_iter().filter(is_licence).collect();
    let mut choices = licence.split('/').flat_map(|part| part.split(" OR "));
    if names.is_empty() && choices.any(|choice| choice == "Apache-2.0") {
        return Ok(vec![APACHE_ELSEWHERE.into()]);
    }
    ensure!(!names.is_empty(), "{} holds no licence file", source.display());
    names.iter().map(|name| files::read_text(&source.join(name))).collect()
}
