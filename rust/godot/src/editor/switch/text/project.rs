//! All scripts and scenes of a project, and how they inherit from each other.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::Kind;
use super::scene::Scene;
use super::script::{Extends, Script};
use super::tokens::{Token, TokenKind};

/// What only the engine knows.
pub trait Host {
    fn path_of_uid(&self, uid: &str) -> Option<String>;
    fn is_class(&self, name: &str) -> bool;
    /// Whether the Surefoot body has a member of this name, and the engine's body has none.
    fn is_added_member(&self, kind: Kind, name: &str) -> bool;
}

pub struct Project {
    pub(super) host: Box<dyn Host>,
    /// Built-in scripts too, under their resource paths.
    pub(super) scripts: BTreeMap<String, Script>,
    pub(super) scenes: BTreeMap<String, Scene>,
    pub(super) scene_texts: HashMap<String, String>,
    /// Scenes that are not text, each with the files that it depends on.
    pub(super) binary_scenes: BTreeMap<String, Vec<String>>,
    pub(super) unreadable: Vec<String>,
    class_names: HashMap<String, String>,
}

/// Where a line of scripts ends: the script that extends a native class, and that class.
#[derive(Clone, Copy)]
pub(super) struct Root<'a> {
    pub script: &'a str,
    pub class: &'a Token,
    /// How many scripts were passed on the way.
    pub depth: usize,
}

/// A scene's path, and the path of a node in it.
pub(super) type Place<'a> = (&'a str, &'a str);

impl Project {
    pub fn new(host: Box<dyn Host>) -> Self {
        Self {
            host,
            scripts: BTreeMap::new(),
            scenes: BTreeMap::new(),
            scene_texts: HashMap::new(),
            binary_scenes: BTreeMap::new(),
            unreadable: Vec::new(),
            class_names: HashMap::new(),
        }
    }

    /// Replaces any script that was added under this path before.
    pub fn add_script(&mut self, path: &str, source: String) {
        let script = Script::parse(source);
        if let Some(name) = &script.class_name {
            self.class_names.insert(name.text.clone(), path.to_owned());
        }
        self.scripts.insert(path.to_owned(), script);
    }

    pub fn add_scene(&mut self, path: &str, text: String) {
        let scene = Scene::parse(path, &text, |reference| self.locate(path, reference));
        for (path, source) in &scene.scripts {
            self.add_script(path, source.text());
        }
        self.scenes.insert(path.to_owned(), scene);
        self.scene_texts.insert(path.to_owned(), text);
    }

    pub fn add_binary_scene(&mut self, path: &str, dependencies: &[String]) {
        let located = dependencies.iter().filter_map(|file| self.locate(path, file));
        self.binary_scenes.insert(path.to_owned(), located.collect());
    }

    pub fn add_unreadable(&mut self, path: &str) {
        self.unreadable.push(path.to_owned());
    }

    /// A script's text as Godot holds it.
    pub fn source(&self, script: &str) -> Option<&str> {
        Some(self.scripts.get(script)?.source.trim_start_matches('\u{feff}'))
    }

    /// The full path that `reference` stands for in the file `from`.
    fn locate(&self, from: &str, reference: &str) -> Option<String> {
        if reference.starts_with("uid://") {
            return self.host.path_of_uid(reference);
        }
        let (folder, rest) = match reference.strip_prefix("res://") {
            Some(rest) => ("", rest),
            None => {
                (from.strip_prefix("res://")?.rsplit_once('/').unwrap_or_default().0, reference)
            }
        };
        let mut parts = Vec::new();
        for part in folder.split('/').chain(rest.split('/')) {
            match part {
                "" | "." => {}
                ".." => _ = parts.pop(),
                _ => parts.push(part),
            }
        }
        Some(format!("res://{}", parts.join("/")))
    }

    pub(super) fn root_of(&self, script: &str) -> Option<Root<'_>> {
        let (path, script) = self.scripts.get_key_value(script)?;
        self.root_from(path, script.extends()?)
    }

    /// `None` if a base is missing, is not GDScript, is an inner class, or leads round in a circle.
    pub(super) fn root_from<'a>(
        &'a self,
        mut script: &'a str,
        mut extends: &'a Extends,
    ) -> Option<Root<'a>> {
        for depth in 0..=self.scripts.len() {
            let name = &extends.base;
            let base = match name.kind {
                _ if extends.is_inner => return None,
                TokenKind::String => self.locate(script, &name.text)?,
                _ if self.host.is_class(&name.text) => {
                    return Some(Root { script, class: name, depth });
                }
                _ => self.class_names.get(&name.text)?.clone(),
            };
            let (path, base) = self.scripts.get_key_value(&base)?;
            (script, extends) = (path, base.extends()?);
        }
        None
    }

    /// Follows instances and inheritance to where a node's class is written. If that cannot be
    /// found, the error is the last scene that was tried.
    pub(super) fn origin<'a>(
        &'a self,
        (mut path, mut node): Place<'a>,
    ) -> Result<Place<'a>, &'a str> {
        for _ in 0..=self.scenes.len() {
            let nodes = &self.scenes.get(path).ok_or(path)?.nodes;
            if nodes.get(node).is_some_and(|entry| entry.class.is_some()) {
                return Ok((path, node));
            }
            let inner = node.rmatch_indices('/').map(|(at, _)| (&node[..at], &node[at + 1..]));
            let mut splits = [(node, ".")].into_iter().chain(inner).chain([(".", node)]);
            (path, node) = splits
                .find_map(|(outer, rest)| Some((nodes.get(outer)?.instance.as_deref()?, rest)))
                .ok_or(path)?;
        }
        Err(path)
    }

    pub(super) fn class_at(&self, place: Place) -> Option<String> {
        let (scene, node) = self.origin(place).ok()?;
        Some(self.scenes[scene].nodes[node].class.as_ref()?.text())
    }

    /// Every node that is given a script, with that script.
    pub(super) fn scripted_nodes(&self) -> impl Iterator<Item = (Place<'_>, &str)> {
        self.scenes.iter().flat_map(|(path, scene)| {
            scene.nodes.iter().filter_map(move |(node, entry)| {
                Some(((path.as_str(), node.as_str()), entry.script.as_deref()?))
            })
        })
    }

    /// `files`, and every scene whose nodes are made from one of them, however indirectly.
    pub(super) fn with_dependent_scenes<'a>(
        &'a self,
        files: impl IntoIterator<Item = &'a str>,
    ) -> BTreeSet<&'a str> {
        let mut users: HashMap<&str, Vec<&str>> = HashMap::new();
        for (path, scene) in &self.scenes {
            for file in scene.nodes.values().flat_map(|n| n.instance.iter().chain(&n.script)) {
                users.entry(file).or_default().push(path);
            }
        }
        for (path, files) in &self.binary_scenes {
            files.iter().for_each(|file| users.entry(file).or_default().push(path));
        }
        let mut found = BTreeSet::new();
        let mut queue: Vec<&str> = files.into_iter().collect();
        while let Some(file) = queue.pop() {
            if found.insert(file) {
                queue.extend(users.remove(file).unwrap_or_default());
            }
        }
        found
    }
}
