//! The nodes and built-in scripts of a `.tscn` file, and where in the file each is written.

use std::collections::{BTreeMap, HashMap};

#[derive(Default)]
pub struct Scene {
    /// By path from the root, which is ".".
    pub nodes: BTreeMap<String, SceneNode>,
    /// By resource path, as in `res://level.tscn::GDScript_1`.
    pub scripts: BTreeMap<String, Value>,
}

pub struct SceneNode {
    pub line: usize,
    /// A node that comes from another scene has none here.
    pub class: Option<Value>,
    pub instance: Option<String>,
    pub script: Option<String>,
    /// Whether it stores an exported array or dictionary of nodes.
    pub has_node_list: bool,
}

/// A value as it is written, with its quotes and escapes.
#[derive(Clone)]
pub struct Value {
    pub raw: String,
    pub offset: usize,
}

impl Value {
    /// The first string in the value, as in `"Player"` or `ExtResource("1")`.
    pub fn text(&self) -> String {
        let Some((_, inside)) = self.raw.split_once('"') else { return self.raw.clone() };
        let mut text = String::new();
        let mut chars = inside.chars();
        while let Some(c) = chars.next().filter(|&c| c != '"') {
            text.push(match if c == '\\' { chars.next() } else { None } {
                Some('n') => '\n',
                Some('r') => '\r',
                Some('t') => '\t',
                escaped => escaped.unwrap_or(c),
            });
        }
        text
    }
}

/// A heading in brackets, and the properties under it.
struct Section<'a> {
    tag: &'a str,
    line: usize,
    fields: HashMap<&'a str, Value>,
    script: Option<Value>,
    has_node_list: bool,
}

impl Scene {
    /// `locate` turns a UID or a relative path into a full path.
    pub fn parse(path: &str, text: &str, locate: impl Fn(&str) -> Option<String>) -> Self {
        let mut scene = Self::default();
        let mut external = HashMap::new();
        for section in sections(text) {
            let field = |key| section.fields.get(key).map(Value::text);
            let resource = |value: &Value| match value.raw.split('(').next() {
                Some("ExtResource") => external.get(&value.text()).cloned(),
                Some("SubResource") => Some(format!("{path}::{}", value.text())),
                _ => None,
            };
            match (section.tag, field("id"), field("name")) {
                ("ext_resource", Some(id), _) => {
                    // Godot trusts the UID first: the path is stale if the file has been moved.
                    let found = ["uid", "path"].into_iter().find_map(|key| locate(&field(key)?));
                    external.extend(found.map(|found| (id, found)));
                }
                ("sub_resource", Some(id), _) if field("type").is_some_and(|t| t == "GDScript") => {
                    scene.scripts.extend(section.script.map(|s| (format!("{path}::{id}"), s)));
                }
                ("node", _, Some(name)) => {
                    let node_path = match field("parent").as_deref() {
                        None => ".".to_owned(),
                        Some(".") => name,
                        Some(parent) => format!("{parent}/{name}"),
                    };
                    let placeholder = || locate(&field("instance_placeholder")?);
                    let instance = section.fields.get("instance").and_then(resource);
                    let node = SceneNode {
                        line: section.line,
                        class: section.fields.get("type").cloned(),
                        instance: instance.or_else(placeholder),
                        script: section.script.as_ref().and_then(resource),
                        has_node_list: section.has_node_list,
                    };
                    scene.nodes.insert(node_path, node);
                }
                _ => {}
            }
        }
        scene
    }
}

fn sections(text: &str) -> Vec<Section<'_>> {
    let mut sections: Vec<Section> = Vec::new();
    let (mut start, mut line) = (0, 1);
    while start < text.len() {
        let rest = &text[start..];
        let entry = rest.trim_start_matches(['\u{feff}', ' ', '\t']);
        let offset = text.len() - entry.len();
        let length = if entry.starts_with(';') {
            entry.find('\n').unwrap_or(entry.len())
        } else {
            value_length(entry, b"\n")
        };
        let entry = &entry[..length];
        if let Some(heading) = entry.strip_prefix('[') {
            sections.push(section(heading, offset + 1, line));
        } else if let Some((key, value)) = entry.split_once('=')
            && let Some(section) = sections.last_mut()
        {
            let (key, value) = (key.trim_end(), value.trim_start());
            if key == "script" || key == "script/source" {
                let offset = offset + length - value.len();
                section.script = Some(Value { raw: value.trim_end().to_owned(), offset });
            } else if let Some(keys) = section.fields.get("node_paths") {
                section.has_node_list |= keys.raw.contains(&format!("\"{key}\""))
                    && !value.starts_with("NodePath")
                    && value.contains("NodePath");
            }
        }
        line += 1 + entry.matches('\n').count();
        start = offset + length + 1;
    }
    sections
}

fn section(heading: &str, offset: usize, line: usize) -> Section<'_> {
    let (tag, mut rest) = heading.split_at(value_length(heading, b" \t]"));
    let mut fields = HashMap::new();
    while let Some((key, after)) = rest.split_once('=') {
        let after = after.trim_start();
        let offset = offset + heading.len() - after.len();
        let raw;
        (raw, rest) = after.split_at(value_length(after, b" \t]"));
        fields.insert(key.trim(), Value { raw: raw.to_owned(), offset });
    }
    Section { tag, line, fields, script: None, has_node_list: false }
}

/// How far it is to the first of `stops` that is outside all strings and brackets.
fn value_length(text: &str, stops: &[u8]) -> usize {
    let (mut depth, mut in_string) = (0_usize, false);
    let mut bytes = text.bytes().enumerate();
    while let Some((index, byte)) = bytes.next() {
        match byte {
            b'"' => in_string = !in_string,
            b'\\' if in_string => _ = bytes.next(),
            _ if in_string => {}
            _ if depth == 0 && stops.contains(&byte) => return index,
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    text.len()
}
