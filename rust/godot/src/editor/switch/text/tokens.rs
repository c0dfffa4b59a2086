//! Splits GDScript into statements of tokens, so that comments, strings and node paths are never
//! taken for code. Any text is accepted, since a script may be half written.

#[derive(Clone, Copy, PartialEq)]
pub enum TokenKind {
    Word,
    String,
    /// `$A/B` or `%A`. A node is named after its class by default.
    NodePath,
    Symbol,
}

#[derive(Clone)]
pub struct Token {
    pub kind: TokenKind,
    /// A string's text is without its quotes.
    pub text: String,
    pub offset: usize,
    pub line: usize,
}

impl Token {
    /// Whether this is the word or symbol `code`.
    pub fn is(&self, code: &str) -> bool {
        self.kind != TokenKind::String && self.text == code
    }
}

#[derive(Default)]
pub struct Statement {
    pub indent: usize,
    pub tokens: Vec<Token>,
}

impl Statement {
    pub fn has(&self, code: &str) -> bool {
        self.tokens.iter().any(|token| token.is(code))
    }
}

pub fn statements(source: &str) -> Vec<Statement> {
    let mut done = Vec::new();
    let mut current = Statement::default();
    let (mut offset, mut line, mut depth) = (0, 1, 0_usize);
    while let Some(first) = source[offset..].chars().next() {
        let rest = &source[offset..];
        let mut length = first.len_utf8();
        let mut token = None;
        match first {
            '#' => length = rest.find('\n').unwrap_or(rest.len()),
            '\\' => length = rest.find('\n').map_or(length, |end| end + 1),
            '\n' if depth == 0 => done.push(std::mem::take(&mut current)),
            ';' if depth == 0 => {
                // What follows a function's first statement is in its body too.
                let indent = current.indent + usize::from(current.has("func"));
                done.push(std::mem::replace(&mut current, Statement { indent, tokens: vec![] }));
                length += span(&rest[1..], |c| c == ' ' || c == '\t');
            }
            ' ' | '\t' if current.tokens.is_empty() => current.indent += 1,
            ' ' | '\t' | '\r' | '\n' | '\u{feff}' => {}
            '"' | '\'' => {
                let (text, whole) = string(rest);
                length = whole;
                token = Some((TokenKind::String, text));
            }
            '$' | '%' if rest[1..].starts_with(is_in_node_path) => {
                length += span(&rest[1..], is_in_node_path);
                token = Some((TokenKind::NodePath, &rest[..length]));
            }
            _ if is_in_word(first) => {
                length = span(rest, is_in_word);
                token = Some((TokenKind::Word, &rest[..length]));
            }
            _ => {
                depth += usize::from("([{".contains(first));
                depth = depth.saturating_sub(usize::from(")]}".contains(first)));
                token = Some((TokenKind::Symbol, &rest[..length]));
            }
        }
        if let Some((kind, text)) = token {
            current.tokens.push(Token { kind, text: text.to_owned(), offset, line });
        }
        line += rest[..length].matches('\n').count();
        offset += length;
    }
    done.push(current);
    done.retain(|statement| !statement.tokens.is_empty());
    done
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn is_in_node_path(c: char) -> bool {
    is_in_word(c) || c == '/' || c == '%'
}

fn span(text: &str, belongs: fn(char) -> bool) -> usize {
    text.find(|c| !belongs(c)).unwrap_or(text.len())
}

/// The inside of the string that `text` starts with, and the length of the whole.
fn string(text: &str) -> (&str, usize) {
    let is_triple = text.starts_with("\"\"\"") || text.starts_with("'''");
    let (quote, inside) = text.split_at(if is_triple { 3 } else { 1 });
    let mut chars = inside.char_indices();
    while let Some((index, c)) = chars.next() {
        if c == '\\' {
            chars.next();
        } else if inside[index..].starts_with(quote) {
            return (&inside[..index], index + 2 * quote.len());
        }
    }
    (inside, text.len())
}
