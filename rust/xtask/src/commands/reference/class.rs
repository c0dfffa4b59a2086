//! Reads one file of Godot's XML class reference.

use anyhow::Result;
use roxmltree::{Document, Node};

/// Help texts are in Godot's BBCode.
pub struct Class {
    pub name: String,
    pub base: String,
    pub brief: String,
    pub description: String,
    pub members: Vec<Member>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Property,
    Method,
    Signal,
    Constant,
}

pub struct Member {
    pub kind: Kind,
    pub name: String,
    /// As GDScript would declare it.
    pub signature: String,
    /// A property's default, or a constant's value.
    pub value: Option<String>,
    pub help: String,
}

impl Class {
    /// Returns `None` for an internal class, and leaves out internal members.
    pub fn parse(xml: &str) -> Result<Option<Self>> {
        let document = Document::parse(xml)?;
        let root = document.root_element();
        let name = attribute(root, "name");
        Ok((!name.starts_with("Surefoot")).then(|| Self {
            name: name.into(),
            base: attribute(root, "inherits").into(),
            brief: text(child(root, "brief_description")),
            description: text(child(root, "description")),
            members: root.descendants().filter_map(Member::parse).collect(),
        }))
    }

    pub fn without_help(&self) -> Vec<String> {
        let members = self.members.iter().filter(|member| member.help.is_empty());
        let members = members.map(|member| format!("{}.{}", self.name, member.name));
        let own = self.brief.is_empty().then(|| self.name.clone());
        own.into_iter().chain(members).collect()
    }
}

impl Member {
    fn parse(node: Node) -> Option<Self> {
        let name = node.attribute("name").filter(|name| !name.starts_with('_'))?;
        let (kind, signature) = match node.tag_name().name() {
            // A changed default of an inherited property has its help in the base class.
            "member" if !node.has_attribute("overrides") => (Kind::Property, typed_name(node)),
            "method" => (Kind::Method, call(node)),
            "signal" => (Kind::Signal, call(node)),
            "constant" => (Kind::Constant, name.into()),
            _ => return None,
        };
        Some(Self {
            kind,
            name: name.into(),
            signature,
            value: node.attribute("default").or(node.attribute("value")).map(String::from),
            help: text(child(node, "description").or(Some(node))),
        })
    }
}

fn call(node: Node) -> String {
    let parameters: Vec<_> = node
        .children()
        .filter(|child| child.has_tag_name("param"))
        .map(|parameter| match parameter.attribute("default") {
            Some(default) => format!("{} = {default}", typed_name(parameter)),
            None => typed_name(parameter),
        })
        .collect();
    let result = child(node, "return").map(type_of).filter(|result| *result != "void");
    let result = result.map(|result| format!(" -> {result}")).unwrap_or_default();
    format!("{}({}){result}", attribute(node, "name"), parameters.join(", "))
}

fn typed_name(node: Node) -> String {
    format!("{}: {}", attribute(node, "name"), type_of(node))
}

fn type_of<'a>(node: Node<'a, '_>) -> &'a str {
    node.attribute("enum").unwrap_or(attribute(node, "type"))
}

fn attribute<'a>(node: Node<'a, '_>, name: &str) -> &'a str {
    node.attribute(name).unwrap_or_default()
}

fn child<'a, 'x>(node: Node<'a, 'x>, tag: &str) -> Option<Node<'a, 'x>> {
    node.children().find(|child| child.has_tag_name(tag))
}

/// Less the indentation of the XML, which is that of the first line.
fn text(node: Option<Node>) -> String {
    let text = node.and_then(|node| node.text()).unwrap_or_default().trim_start_matches('\n');
    let indent = &text[..text.len() - text.trim_start_matches('\t').len()];
    let lines: Vec<_> =
        text.lines().map(|line| line.strip_prefix(indent).unwrap_or(line)).collect();
    lines.join("\n").trim().into()
}
