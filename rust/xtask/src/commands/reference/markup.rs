//! Turns the BBCode that godot-rust makes of doc comments back into Markdown.

const TAGS: [(&str, &str); 10] = [
    ("[br]", "\n"),
    ("[code]", "`"),
    ("[/code]", "`"),
    ("[b]", "**"),
    ("[/b]", "**"),
    ("[i]", "*"),
    ("[/i]", "*"),
    ("[codeblock]", "```\n"),
    ("[codeblock lang=gdscript]", "```gdscript\n"),
    ("[/codeblock]", "\n```"),
];

pub fn paragraphs(help: &str) -> String {
    let mut text = help.to_owned();
    for (tag, markdown) in TAGS {
        text = text.replace(tag, markdown);
    }
    // Every other piece lies outside code, where brackets link to a class.
    let pieces = text.split('`').enumerate().map(|(index, piece)| match index % 2 {
        0 => class_links_as_code(piece),
        _ => piece.into(),
    });
    pieces.collect::<Vec<_>>().join("`")
}

fn class_links_as_code(text: &str) -> String {
    let is_class = |name: &&str| {
        name.starts_with(char::is_uppercase) && name.chars().all(char::is_alphanumeric)
    };
    let names = text.split('[').skip(1).filter_map(|rest| Some(rest.split_once(']')?.0));
    names.filter(is_class).fold(text.into(), |text: String, name| {
        text.replace(&format!("[{name}]"), &format!("`{name}`"))
    })
}

/// On one line, for a table.
pub fn cell(help: &str) -> String {
    let text = paragraphs(help);
    text.split_whitespace().collect::<Vec<_>>().join(" ").replace('|', r"\|")
}
