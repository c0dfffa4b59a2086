//! `cargo xtask layers`: imports follow the layers, and unsafe code stays in its module.

mod circles;
mod modules;
mod resolve;
#[cfg(test)]
mod tests;

use anyhow::{Result, ensure};

use crate::files::{self, root};
use modules::{Modules, Sources};
use resolve::Import;

struct Rules {
    folder: &'static str,
    /// The top-level modules, lowest first. Each may import only those before it.
    layers: &'static [&'static str],
    /// Whether the files of one layer may import each other in a circle.
    allows_circles: bool,
    unsafe_layer: Option<&'static str>,
}

const CRATES: [Rules; 2] = [
    Rules {
        folder: "rust/core/src",
        layers: &[
            "limits",
            "tolerance",
            "error",
            "geometry",
            "level",
            "query",
            "body",
            "solver",
            "world",
            "mover",
            "motor",
            "nav",
            "snapshot",
            "crowd",
        ],
        allows_circles: true,
        unsafe_layer: None,
    },
    Rules {
        folder: "rust/godot/src",
        layers: &["engine", "report", "mirror", "runtime", "three_d", "nodes", "editor", "testing"],
        allows_circles: false,
        unsafe_layer: Some("engine"),
    },
];

pub fn run() -> Result<()> {
    let mut faults = Vec::new();
    for rules in &CRATES {
        let folder = root().join(rules.folder);
        let mut sources = Sources::new();
        for file in files::list(&folder)?.into_iter().filter(|file| file.ends_with(".rs")) {
            sources.insert(file.clone(), files::read_text(&folder.join(file))?);
        }
        let found = rules.faults(&sources)?;
        faults.extend(found.iter().map(|fault| format!("{}/{fault}", rules.folder)));
    }
    ensure!(faults.is_empty(), "the layers are not kept:\n{}", faults.join("\n"));
    println!("Every import follows the layers.");
    Ok(())
}

impl Rules {
    /// Each fault starts with its file.
    fn faults(&self, sources: &Sources) -> Result<Vec<String>> {
        let modules = modules::load(sources)?;
        let imports = resolve::imports(&modules);
        let mut faults = self.unlisted_modules(&modules);
        faults.extend(imports.iter().filter_map(|import| self.upward_import(import)));
        faults.extend(self.stray_unsafe_code(&modules));
        if !self.allows_circles {
            faults.extend(circles::find(&imports));
        }
        Ok(faults)
    }

    fn unlisted_modules(&self, modules: &Modules) -> Vec<String> {
        let unlisted =
            modules.iter().filter(|(path, _)| path.len() == 1 && self.rank(path).is_none());
        let describe = |(path, module): (&Vec<String>, &modules::Module)| {
            format!(
                "{}: `{}` is no layer. Move it, or list it in {}.",
                module.file,
                path[0],
                file!()
            )
        };
        unlisted.map(describe).collect()
    }

    fn upward_import(&self, import: &Import) -> Option<String> {
        let Import { file, mention, from, via, home, .. } = import;
        if !mention.is_use && !mention.is_anchored() {
            // It goes through a `use`, which is reported in its place.
            return None;
        }
        // What a higher layer re-exports from a lower one must be taken from the lower one.
        let highest = [*home, *via].into_iter().max_by_key(|module| self.rank(module))?;
        (self.rank(highest)? > self.rank(from)?).then(|| {
            let above = highest.first().map_or("lib.rs", String::as_str);
            format!(
                "{file}:{}: `{mention}` is in {above}, which is above {}.",
                mention.line, from[0]
            )
        })
    }

    fn stray_unsafe_code(&self, modules: &Modules) -> Vec<String> {
        let rule = match self.unsafe_layer {
            Some(layer) => format!("`unsafe` belongs in {layer}/."),
            None => "this crate has no `unsafe`.".to_owned(),
        };
        let mut faults = Vec::new();
        for (path, module) in modules {
            if path.first().is_none_or(|layer| Some(layer.as_str()) != self.unsafe_layer) {
                let lines = module.unsafe_lines.iter();
                faults.extend(lines.map(|line| format!("{}:{line}: {rule}", module.file)));
            }
        }
        faults
    }

    /// The place of a module's layer. The crate's root is above them all.
    fn rank(&self, module: &[String]) -> Option<usize> {
        let Some(top) = module.first() else { return Some(self.layers.len()) };
        self.layers.iter().position(|layer| layer == top)
    }
}
