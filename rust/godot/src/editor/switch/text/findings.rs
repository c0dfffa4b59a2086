//! The lines of a project that may stop working once a character is a Surefoot body.

use std::collections::{BTreeSet, HashSet};

use super::project::Project;
use super::scene::Value;
use super::script::Script;
use super::tokens::{Statement, Token, TokenKind};
use super::{BODY_2D, BODY_3D, KINDS, Kind};

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Finding {
    pub path: String,
    pub line: usize,
    pub advice: String,
}

const IS_CHARACTER: &str =
    "A PlatformerBody2D is not a CharacterBody2D. Test for PlatformerBody2D, or for both.";
const TYPED_CHARACTER: &str = "A PlatformerBody2D does not fit the type CharacterBody2D. Use \
    PlatformerBody2D, or PhysicsBody2D for both kinds.";
const IS_STATIC: &str =
    "A PlatformerBody2D is a StaticBody2D too. Rule it out with `is not PlatformerBody2D`.";
const COLLISION: &str = "The slide collisions of a PlatformerBody2D are not KinematicCollision2D. \
    Use PlatformerCollision2D for them.";
const MOVE_3D: &str =
    "On a PlatformerBody3D, call move_and_resolve(delta) in place of move_and_slide().";
const NAVIGATION: &str = "Baking from static colliders takes a PlatformerBody2D for an obstacle. \
    Take its layer out of the NavigationPolygon's Parsed Collision Mask.";
const UNREADABLE: &str = "This file was not checked, because it cannot be read as UTF-8.";

const NAMES_2D: [&str; 4] =
    ["CharacterBody2D", "StaticBody2D", "KinematicCollision2D", "parse_source_geometry_data"];
/// These take a class name as a string.
const TAKE_CLASS_NAMES: [&str; 4] = ["is_class", "get_class", "find_children", "export_node_path"];

pub fn findings(project: &Project) -> Vec<Finding> {
    let mut found = BTreeSet::new();
    let mut add = |path: &str, line: usize, advice: &str| {
        found.insert(Finding { path: path.to_owned(), line, advice: advice.to_owned() });
    };
    project.unreadable.iter().for_each(|path| add(path, 1, UNREADABLE));
    mismatched_scripts(project, &mut add);
    baked_bodies(project, &mut add);
    let [has_2d, has_3d] = KINDS.map(|kind| is_used(project, kind));
    for (path, script) in &project.scripts {
        let natives: Vec<&str> = (script.classes.iter())
            .map(|class| project.root_from(path, class.extends.as_ref()?))
            .map(|root| root.map_or("", |root| root.class.text.as_str()))
            .collect();
        clashes(project, script, &natives, |line, advice| add(path, line, advice));
        let not_3d = variables_of_other_bodies(script);
        for (class, statement) in &script.statements {
            for (index, token) in statement.tokens.iter().enumerate() {
                let word = Word { statement, index, native: natives[*class] };
                let advice_2d = has_2d.then(|| word.advice_2d()).flatten();
                let advice_3d = (has_3d && word.may_be_3d_move(&not_3d)).then_some(MOVE_3D);
                if let Some(advice) = advice_2d.or(advice_3d) {
                    add(path, token.line, advice);
                }
            }
        }
    }
    found.into_iter().collect()
}

fn is_used(project: &Project, kind: Kind) -> bool {
    let nodes = project.scenes.values().flat_map(|scene| scene.nodes.values());
    let mut statements = project.scripts.values().flat_map(|script| &script.statements);
    nodes.filter_map(|node| node.class.as_ref()).any(|class| class.text() == kind.surefoot)
        || statements.any(|(_, statement)| statement.has(kind.surefoot))
}

/// Nodes of which only the type or only the script has been switched.
fn mismatched_scripts(project: &Project, add: &mut impl FnMut(&str, usize, &str)) {
    for (place @ (scene, node), script) in project.scripted_nodes() {
        let (Some(root), Some(class)) = (project.root_of(script), project.class_at(place)) else {
            continue;
        };
        let Some(Kind { engine, surefoot }) = Kind::of(&class) else { continue };
        if class == surefoot && root.class.is(engine) {
            let advice = format!("This script is on a {surefoot}. Write `extends {surefoot}`.");
            add(root.script, root.class.line, &advice);
        } else if class == engine && root.class.is(surefoot) {
            let advice =
                format!("This {engine} has a script that extends {surefoot}. Switch it too.");
            add(scene, project.scenes[scene].nodes[node].line, &advice);
        }
    }
}

/// Navigation regions with a body among the nodes that they bake by default.
fn baked_bodies(project: &Project, add: &mut impl FnMut(&str, usize, &str)) {
    let is = |class: &Option<Value>, name| class.as_ref().is_some_and(|c| c.text() == name);
    let direct = (project.scenes.iter())
        .filter(|(_, scene)| scene.nodes.values().any(|node| is(&node.class, BODY_2D.surefoot)));
    let with_bodies = project.with_dependent_scenes(direct.map(|(path, _)| path.as_str()));
    for &path in &with_bodies {
        let Some(scene) = project.scenes.get(path) else { continue };
        let mut above_bodies = BTreeSet::new();
        for (node, entry) in &scene.nodes {
            let holds_one = entry.instance.as_deref().is_some_and(|s| with_bodies.contains(s));
            if holds_one || is(&entry.class, BODY_2D.surefoot) {
                above_bodies
                    .extend(node.match_indices('/').map(|(at, _)| &node[..at]).chain(["."]));
            }
        }
        for node in above_bodies {
            if project.class_at((path, node)).is_some_and(|class| class == "NavigationRegion2D") {
                add(path, scene.nodes.get(node).map_or(1, |entry| entry.line), NAVIGATION);
            }
        }
    }
}

fn clashes(project: &Project, script: &Script, natives: &[&str], mut add: impl FnMut(usize, &str)) {
    let members = script.classes.iter().flat_map(|class| &class.members);
    for Token { text, line, .. } in members.chain(&script.class_name) {
        if project.host.is_class(text) {
            add(*line, &format!("Surefoot or Godot has a class named {text}. Rename yours."));
        }
    }
    for (class, &native) in script.classes.iter().zip(natives) {
        let Some(kind) = Kind::of(native).filter(|kind| kind.surefoot == native) else { continue };
        for Token { text, line, .. } in &class.members {
            if project.host.is_added_member(kind, text) {
                add(
                    *line,
                    &format!("{native} has its own `{text}`. Rename yours, or use that one."),
                );
            }
        }
    }
}

/// The names that a script declares as 2D bodies, and never as anything else.
fn variables_of_other_bodies(script: &Script) -> HashSet<&str> {
    let typed = (script.statements.iter())
        .flat_map(|(_, statement)| statement.tokens.windows(3))
        .filter(|run| run[1].is(":"));
    let (flat, other): (Vec<_>, Vec<_>) =
        typed.partition(|run| Kind::of(&run[2].text) == Some(BODY_2D));
    let [flat, other] = [flat, other]
        .map(|runs| runs.iter().map(|run| run[0].text.as_str()).collect::<HashSet<_>>());
    &flat - &other
}

/// A token in its statement.
struct Word<'a> {
    statement: &'a Statement,
    index: usize,
    /// The native class of the class that it is in.
    native: &'a str,
}

impl Word<'_> {
    fn near(&self, step: isize) -> Option<&Token> {
        self.statement.tokens.get(self.index.checked_add_signed(step)?)
    }

    fn is_at(&self, step: isize, code: &str) -> bool {
        self.near(step).is_some_and(|token| token.is(code))
    }

    fn advice_2d(&self) -> Option<&'static str> {
        let token = self.near(0).filter(|token| NAMES_2D.contains(&token.text.as_str()))?;
        let has = |code| self.statement.has(code);
        let is_string = token.kind == TokenKind::String;
        let is_node_path = self.is_at(-1, "$") || self.is_at(-1, "%");
        let is_tested = self.is_at(-1, "is") || (self.is_at(-1, "not") && self.is_at(-2, "is"));
        let is_tested = is_tested || has("is_instance_of") || is_string;
        // A constant or a new engine body works as it did.
        let is_harmless = self.is_at(-1, "extends") || self.is_at(1, ".");
        if is_harmless || is_node_path || (is_string && !TAKE_CLASS_NAMES.into_iter().any(has)) {
            return None;
        }
        let minds_both = || self.statement.tokens.iter().any(|t| t.text == BODY_2D.surefoot);
        match token.text.as_str() {
            "CharacterBody2D" if is_tested => (!minds_both()).then_some(IS_CHARACTER),
            "CharacterBody2D" => Some(TYPED_CHARACTER),
            "StaticBody2D" if is_tested || self.is_at(-1, "as") => {
                (!minds_both()).then_some(IS_STATIC)
            }
            "KinematicCollision2D" => self.may_hold_slide_collision().then_some(COLLISION),
            "parse_source_geometry_data" if has("NavigationServer2D") => Some(NAVIGATION),
            _ => None,
        }
    }

    fn may_hold_slide_collision(&self) -> bool {
        let tokens = &self.statement.tokens;
        let getter = tokens.iter().position(|token| {
            token.is("get_slide_collision") || token.is("get_last_slide_collision")
        });
        let is_from_engine = self.statement.has("move_and_collide") || self.statement.has("new");
        match getter {
            Some(index) if Word { index, ..*self }.receiver().is_some() => true,
            None if is_from_engine => false,
            _ => self.native != BODY_2D.engine,
        }
    }

    /// The token before the dot, unless this is a member of the script's own object.
    fn receiver(&self) -> Option<&Token> {
        self.near(-2).filter(|token| self.is_at(-1, ".") && !token.is("self") && !token.is("super"))
    }

    fn may_be_3d_move(&self, not_3d: &HashSet<&str>) -> bool {
        self.is_at(0, "move_and_slide")
            && match self.receiver() {
                Some(receiver) => !not_3d.contains(receiver.text.as_str()),
                None => self.native == BODY_3D.surefoot,
            }
    }
}
