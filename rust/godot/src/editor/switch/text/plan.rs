//! Which nodes and scripts a switch must change together, and the files' text after it.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt;

use super::Kind;
use super::project::{Place, Project};

/// One class name in the project. It is found again by path, so it survives edits to its file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    Node { scene: String, node: String },
    Script(String),
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Node { scene, node } if node == "." => write!(f, "the root of {scene}"),
            Self::Node { scene, node } => write!(f, "{node} in {scene}"),
            Self::Script(path) => match path.split_once("::") {
                Some((scene, _)) => write!(f, "a built-in script of {scene}"),
                None => write!(f, "{path}"),
            },
        }
    }
}

#[derive(Clone, Copy)]
pub enum Direction {
    ToSurefoot,
    ToEngine,
}

const SAVE_AS_TEXT: &str =
    "Save it as a .tscn file, or use Change Type and edit `extends` by hand.";

/// What must change so that `nodes` of `scene` become Surefoot bodies.
///
/// A script fits only nodes of the class that it extends. So a node takes along its scripts' base,
/// and that base takes along every other node whose script comes from it.
pub fn plan(project: &Project, scene: &str, nodes: &[String]) -> Result<Vec<Target>, String> {
    let mut scripts_of: HashMap<Place, Vec<&str>> = HashMap::new();
    let mut users_of: HashMap<&str, Vec<Place>> = HashMap::new();
    for (place, script) in project.scripted_nodes() {
        if let Ok(origin) = project.origin(place) {
            scripts_of.entry(origin).or_default().push(script);
        }
        if let Some(root) = project.root_of(script) {
            users_of.entry(root.script).or_default().push(place);
        }
    }

    let mut targets = BTreeSet::new();
    let mut queue: Vec<Place> = nodes.iter().map(|node| (scene, node.as_str())).collect();
    while let Some(place) = queue.pop() {
        let origin = project.origin(place).map_err(|file| {
            let node = node_target(place);
            format!("The type of {node} is set in {file}, which is not a text scene that holds that node. {SAVE_AS_TEXT}")
        })?;
        let class = project.class_at(origin).unwrap_or_default();
        let Some(kind) = Kind::of(&class) else { continue };
        if class == kind.engine {
            targets.insert(node_target(origin));
        }
        for script in scripts_of.remove(&origin).unwrap_or_default() {
            let root = project.root_of(script).ok_or_else(|| no_root(script, kind))?;
            if root.class.is(kind.engine) {
                targets.insert(Target::Script(root.script.to_owned()));
            }
            if Kind::of(&root.class.text) == Some(kind) {
                queue.extend(users_of.remove(root.script).unwrap_or_default());
            }
        }
    }

    for (scene, files) in &project.binary_scenes {
        for file in files {
            let base = project.root_of(file).map(|root| Target::Script(root.script.to_owned()));
            if base.is_some_and(|base| targets.contains(&base)) {
                return Err(format!(
                    "{scene} uses {file} too, and is a binary scene. {SAVE_AS_TEXT}"
                ));
            }
        }
    }
    Ok(targets.into_iter().collect())
}

fn node_target((scene, node): Place) -> Target {
    Target::Node { scene: scene.to_owned(), node: node.to_owned() }
}

fn no_root(script: &str, kind: Kind) -> String {
    if script.ends_with(".cs") {
        format!(
            "{script} is C#, which cannot extend {}. Use GDScript for this body.",
            kind.surefoot
        )
    } else {
        format!(
            "The `extends` line of {script} cannot be followed to {}. It and its bases must be \
             GDScript files in UTF-8 that extend a class name or a path, not an inner class.",
            kind.engine
        )
    }
}

pub struct Rewrite {
    pub files: Vec<ChangedFile>,
    /// The scripts whose native class changes, each after its bases.
    pub scripts: Vec<String>,
    /// The files that a scene is out of date without, which includes those scenes.
    pub stale: BTreeSet<String>,
    /// The scripts that must compile when those scenes are reloaded. Otherwise Godot drops the
    /// arrays and dictionaries of nodes that they export.
    pub must_compile: BTreeSet<String>,
}

impl Rewrite {
    pub fn reverse(&mut self) {
        for file in &mut self.files {
            std::mem::swap(&mut file.before, &mut file.after);
        }
    }
}

pub struct ChangedFile {
    pub path: String,
    pub before: String,
    pub after: String,
}

/// Changes each target in the project's present text, unless it is as `direction` wants already.
pub fn rewrite(
    project: &Project,
    targets: &[Target],
    direction: Direction,
) -> Result<Rewrite, String> {
    let mut edits: BTreeMap<&str, Vec<(usize, &str, &str)>> = BTreeMap::new();
    let mut bases = BTreeSet::new();
    for target in targets {
        let gone =
            || format!("Cannot find {target} as a character body. Has it been moved or changed?");
        let (file, offset, class) = find(project, target).ok_or_else(gone)?;
        let kind = Kind::of(&class).ok_or_else(gone)?;
        let (from, to) = match direction {
            Direction::ToSurefoot => (kind.engine, kind.surefoot),
            Direction::ToEngine => (kind.surefoot, kind.engine),
        };
        if class == from {
            edits.entry(file).or_default().push((offset, from, to));
            if let Target::Script(path) = target {
                bases.insert(path.as_str());
            }
        }
    }

    let mut scripts: Vec<(usize, &str)> = (project.scripts.keys())
        .filter_map(|path| Some((project.root_of(path)?, path.as_str())))
        .filter_map(|(root, path)| bases.contains(root.script).then_some((root.depth, path)))
        .collect();
    scripts.sort_unstable();
    let scripts = scripts.into_iter().map(|(_, path)| path);
    let stale = project.with_dependent_scenes(edits.keys().copied().chain(scripts.clone()));

    let files = edits.into_iter().map(|(path, mut edits)| {
        let before = project.scene_texts.get(path).unwrap_or_else(|| &project.scripts[path].source);
        let mut after = before.clone();
        edits.sort_unstable();
        for (offset, from, to) in edits.into_iter().rev() {
            after.replace_range(offset..offset + from.len(), to);
        }
        ChangedFile { path: path.to_owned(), before: before.clone(), after }
    });
    Ok(Rewrite {
        files: files.collect(),
        scripts: scripts.map(str::to_owned).collect(),
        must_compile: scripts_with_node_lists(project, &stale),
        stale: stale.into_iter().map(str::to_owned).collect(),
    })
}

/// The scripts of such nodes in `scenes`, and in the scenes that those are made from.
fn scripts_with_node_lists(project: &Project, scenes: &BTreeSet<&str>) -> BTreeSet<String> {
    let mut origins = BTreeSet::new();
    let mut seen = scenes.clone();
    let mut queue: Vec<&str> = scenes.iter().copied().collect();
    while let Some(path) = queue.pop() {
        for (node, entry) in project.scenes.get(path).iter().flat_map(|scene| &scene.nodes) {
            queue.extend(entry.instance.as_deref().filter(|scene| seen.insert(scene)));
            if entry.has_node_list {
                origins.insert(project.origin((path, node)));
            }
        }
    }
    let nodes =
        project.scripted_nodes().filter(|(place, _)| origins.contains(&project.origin(*place)));
    nodes.map(|(_, script)| script.to_owned()).collect()
}

/// The file that holds a target's class name, the name's offset in it, and the name.
fn find<'a>(project: &Project, target: &'a Target) -> Option<(&'a str, usize, String)> {
    match target {
        Target::Node { scene, node } => {
            let class = project.scenes.get(scene)?.nodes.get(node)?.class.as_ref()?;
            Some((scene, class.offset + class.raw.find(&class.text())?, class.text()))
        }
        Target::Script(path) => {
            let script = project.scripts.get(path)?;
            let base = project.root_of(path).filter(|root| root.depth == 0)?.class;
            let Some((scene, _)) = path.split_once("::") else {
                return Some((path, base.offset, base.text.clone()));
            };
            // Escapes shift the offsets in a scene, but not the order in which a name occurs.
            let earlier = script.source[..base.offset].matches(&base.text).count();
            let source = project.scenes.get(scene)?.scripts.get(path)?;
            let (offset, _) = source.raw.match_indices(&base.text).nth(earlier)?;
            Some((scene, source.offset + offset, base.text.clone()))
        }
    }
}
