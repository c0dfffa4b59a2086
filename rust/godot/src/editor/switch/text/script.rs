//! The outline of a GDScript file: its classes, what they extend and what they declare.

use super::tokens::{self, Statement, Token, TokenKind};

pub struct Script {
    pub source: String,
    pub class_name: Option<Token>,
    /// The script's own class, and then its inner classes.
    pub classes: Vec<Class>,
    /// Each with the index of the class that it is in.
    pub statements: Vec<(usize, Statement)>,
}

#[derive(Default)]
pub struct Class {
    pub extends: Option<Extends>,
    pub members: Vec<Token>,
}

pub struct Extends {
    /// A class name, or a path in quotes.
    pub base: Token,
    /// Whether `.Inner` follows.
    pub is_inner: bool,
}

/// A class whose body has not ended yet.
struct OpenClass {
    index: usize,
    header_indent: usize,
    body_indent: Option<usize>,
}

impl Script {
    pub fn parse(source: String) -> Self {
        let statements = tokens::statements(&source);
        let mut script =
            Self { source, class_name: None, classes: vec![Class::default()], statements: vec![] };
        let mut open: Vec<OpenClass> = Vec::new();
        for statement in statements {
            let indent = statement.indent;
            open.retain(|class| class.header_indent < indent);
            let (class, body_indent) = open
                .last_mut()
                .map_or((0, 0), |class| (class.index, *class.body_indent.get_or_insert(indent)));
            if indent == body_indent
                && let Some(index) = script.declare(class, &statement.tokens)
            {
                open.push(OpenClass { index, header_indent: indent, body_indent: None });
            }
            script.statements.push((class, statement));
        }
        script
    }

    pub fn extends(&self) -> Option<&Extends> {
        self.classes[0].extends.as_ref()
    }

    /// Records a statement of a class's body. Returns the inner class that it opens, if any.
    fn declare(&mut self, mut class: usize, mut tokens: &[Token]) -> Option<usize> {
        let mut opened = None;
        while let [keyword, name, rest @ ..] = without_modifiers(tokens) {
            let members = &mut self.classes[class].members;
            match (keyword.kind, keyword.text.as_str()) {
                (TokenKind::Word, "class_name") => self.class_name = Some(name.clone()),
                (TokenKind::Word, "extends") => {
                    let is_inner = rest.first().is_some_and(|next| next.is("."));
                    self.classes[class].extends = Some(Extends { base: name.clone(), is_inner });
                }
                (TokenKind::Word, "class") => {
                    members.push(name.clone());
                    class = self.classes.len();
                    opened = Some(class);
                    self.classes.push(Class::default());
                }
                (TokenKind::Word, "enum") if name.is("{") => {
                    let values = tokens.windows(2).filter(|pair| {
                        (pair[0].is("{") || pair[0].is(",")) && pair[1].kind == TokenKind::Word
                    });
                    members.extend(values.map(|pair| pair[1].clone()));
                    break;
                }
                (TokenKind::Word, "var" | "const" | "signal" | "func" | "enum") => {
                    members.push(name.clone());
                    break;
                }
                _ => break,
            }
            tokens = rest;
        }
        opened
    }
}

/// Skips annotations, with their arguments, and `static`.
fn without_modifiers(mut tokens: &[Token]) -> &[Token] {
    loop {
        tokens = match tokens {
            [at, _, rest @ ..] if at.is("@") => after_arguments(rest),
            [word, rest @ ..] if word.is("static") => rest,
            _ => return tokens,
        };
    }
}

fn after_arguments(tokens: &[Token]) -> &[Token] {
    if !tokens.first().is_some_and(|token| token.is("(")) {
        return tokens;
    }
    let mut depth = 0;
    let close = tokens.iter().position(|token| {
        depth += i32::from(token.is("(")) - i32::from(token.is(")"));
        depth == 0
    });
    close.map_or(&[], |close| &tokens[close + 1..])
}
