//! `cargo xtask reference`: writes docs/reference.md from the help that the library registers.

mod class;
mod markup;
mod page;

use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::addon;
use crate::files::{self, root};
use crate::godot::{self, Godot, ScratchProject, log};
use crate::process::{self, Echo};
use class::Class;

pub const HELP_WRITER: &str = "rust/xtask/write_help.gd";
const PAGE: &str = "docs/reference.md";
const LIMIT: Duration = Duration::from_secs(120);

pub fn run() -> Result<()> {
    let classes = public_classes()?;
    files::write(&root().join(PAGE), page::render(&classes))?;
    println!("Wrote {PAGE}.");
    require_help(&classes)
}

pub fn check() -> Result<()> {
    let classes = public_classes()?;
    require_help(&classes)?;
    let saved = files::read_text(&root().join(PAGE)).unwrap_or_default();
    ensure!(
        saved.lines().eq(page::render(&classes).lines()),
        "{PAGE} is out of date. Run `cargo xtask reference`."
    );
    Ok(())
}

fn require_help(classes: &[Class]) -> Result<()> {
    let missing: Vec<_> = classes.iter().flat_map(Class::without_help).collect();
    ensure!(
        missing.is_empty(),
        "these have no help text. Give each a doc comment:\n  {}",
        missing.join("\n  ")
    );
    Ok(())
}

/// `--doctool` lists what is really registered, with types and defaults but no help. It keeps the
/// help that it finds in its folder, matched up as in the editor, so that is put there first.
fn public_classes() -> Result<Vec<Class>> {
    addon::build()?;
    let godot = Godot::find()?;
    let project = ScratchProject::new("")?;
    project.add(addon::FOLDER)?;
    godot::announce_addon(project.path())?;
    let folder = project.path().join("doc_classes");
    let run = |command: &mut Command| log::check(&process::watch(command, LIMIT, Echo::OnFailure)?);

    let mut write_help = godot.script(project.path(), root().join(HELP_WRITER));
    run(write_help.arg("--").arg(&folder))?;
    let mut doctool = godot.command(project.path());
    doctool.args(["--headless", "--doctool"]).arg(project.path()).arg("--gdextension-docs");
    // It deletes the editor's cached help.
    run(doctool.env("XDG_CACHE_HOME", project.path()))?;

    let mut classes = Vec::new();
    for name in files::list(&folder)? {
        let xml = files::read_text(&folder.join(&name))?;
        classes.extend(Class::parse(&xml).with_context(|| format!("could not parse {name}"))?);
    }
    ensure!(!classes.is_empty(), "Godot listed none of the addon's classes");
    Ok(classes)
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIFT: &str = r#"<class name="Lift" inherits="Node">
        <brief_description>Goes up.</brief_description>
        <description>Is a [Node2D], not an [code]Array[Node][/code].</description>
        <methods>
            <method name="_hidden"><return type="void"/><description/></method>
            <method name="send">
                <return type="int" enum="Error"/>
                <param index="0" name="floor" type="int" default="1"/>
                <description>Sends it.[br][br]Takes [code]a | b[/code].</description>
            </method>
        </methods>
        <members><member name="speed" type="float" default="2.0">In px/s.</member></members>
        <signals><signal name="arrived"><description> </description></signal></signals>
        <constants><constant name="TOP" value="9">The roof.</constant></constants>
    </class>"#;

    fn parse(xml: &str) -> Vec<Class> {
        Class::parse(xml).unwrap().into_iter().collect()
    }

    #[test]
    fn the_page_has_every_public_member() {
        let page = page::render(&parse(LIFT));
        for line in [
            "Extends `Node`. Goes up.",
            "Is a `Node2D`, not an `Array[Node]`.",
            "| `speed: float` | `2.0` | In px/s. |",
            r"| `send(floor: int = 1) -> Error` | Sends it. Takes `a \| b`. |",
            "| `arrived()` |  |",
            "| `TOP` | `9` | The roof. |",
        ] {
            assert!(page.lines().any(|found| found == line), "no {line} in {page}");
        }
        assert!(!page.contains("_hidden"));
    }

    #[test]
    fn missing_help_is_named_unless_it_is_internal() {
        let error = require_help(&parse(LIFT)).unwrap_err().to_string();
        assert!(error.ends_with(":\n  Lift.arrived"), "{error}");
        let bare = parse(r#"<class name="Bare" inherits="Node"/>"#);
        assert_eq!(bare[0].without_help(), ["Bare"]);
        assert!(parse(&LIFT.replace("Lift", "SurefootLift")).is_empty());
    }
}
