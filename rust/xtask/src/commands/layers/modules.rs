//! Parses a crate into its modules, with the names that each defines and the paths that it mentions.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use anyhow::{Context, Result, anyhow};
use proc_macro2::{Ident, TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{Item, ItemMod, ItemUse, UseTree, Visibility};

/// The text of each file, by its path below `src/`.
pub type Sources = BTreeMap<String, String>;

/// Each module by its path. The crate's root has the empty one.
pub type Modules = BTreeMap<Vec<String>, Module>;

#[derive(Default)]
pub struct Module {
    pub file: String,
    pub items: BTreeSet<String>,
    /// What each name from a `use` stands for.
    pub aliases: BTreeMap<String, Vec<String>>,
    pub globs: Vec<Vec<String>>,
    pub mentions: Vec<Mention>,
    /// For a whole file, so an inline module has none.
    pub unsafe_lines: Vec<usize>,
}

/// A path in a `use` or in code.
pub struct Mention {
    pub path: Vec<String>,
    pub line: usize,
    pub is_use: bool,
    pub is_reexport: bool,
}

impl Mention {
    /// Whether the path starts from a module, and not from a name in scope.
    pub fn is_anchored(&self) -> bool {
        matches!(self.path[0].as_str(), "crate" | "super" | "self")
    }
}

impl fmt::Display for Mention {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}", self.path.join("::"))
    }
}

pub fn load(sources: &Sources) -> Result<Modules> {
    let mut modules = Modules::new();
    let mut pending = vec![Vec::new()];
    while let Some(path) = pending.pop() {
        let stem = if path.is_empty() { "lib".to_owned() } else { path.join("/") };
        let (file, text) = [format!("{stem}.rs"), format!("{stem}/mod.rs")]
            .iter()
            .find_map(|file| sources.get_key_value(file))
            .with_context(|| format!("there is no {stem}.rs or {stem}/mod.rs"))?;
        let syntax = syn::parse_file(text)
            .map_err(|error| anyhow!("{file}:{}: {error}", error.span().start().line))?;
        let mut reader = Reader { modules: &mut modules, pending: &mut pending, file, path };
        reader.module().unsafe_lines = unsafe_lines(syn::parse_str(text)?);
        reader.visit_file(&syntax);
    }
    Ok(modules)
}

/// Looks at tokens, so that it sees into macros. godot-rust's entry point has to be unsafe.
fn unsafe_lines(tokens: TokenStream) -> Vec<usize> {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let mut lines = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let rest = &tokens[index..];
        if let TokenTree::Group(group) = token {
            lines.extend(unsafe_lines(group.stream()));
        } else if starts_with(rest, &["unsafe"])
            && !starts_with(rest, &["unsafe", "impl", "ExtensionLibrary"])
        {
            lines.push(token.span().start().line);
        }
    }
    lines
}

fn starts_with(tokens: &[TokenTree], words: &[&str]) -> bool {
    tokens.iter().take(words.len()).map(ToString::to_string).eq(words.iter().copied())
}

struct Reader<'a> {
    modules: &'a mut Modules,
    /// Modules that are declared, and have a file of their own.
    pending: &'a mut Vec<Vec<String>>,
    file: &'a str,
    path: Vec<String>,
}

impl Reader<'_> {
    fn module(&mut self) -> &mut Module {
        let new = || Module { file: self.file.to_owned(), ..Module::default() };
        self.modules.entry(self.path.clone()).or_insert_with(new)
    }

    fn mention_in_code<'a>(&mut self, names: impl IntoIterator<Item = &'a Ident>) {
        let names: Vec<_> = names.into_iter().collect();
        let Some(first) = names.first() else { return };
        let (path, line) = (names.iter().map(ToString::to_string).collect(), line_of(first));
        self.module().mentions.push(Mention { path, line, is_use: false, is_reexport: false });
    }

    fn read_use(&mut self, tree: &UseTree, mut path: Vec<String>, is_reexport: bool) {
        let (name, alias) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.read_use(&step.tree, path, is_reexport);
            }
            UseTree::Group(group) => {
                return group
                    .items
                    .iter()
                    .for_each(|t| self.read_use(t, path.clone(), is_reexport));
            }
            UseTree::Glob(glob) => {
                let line = glob.star_token.span.start().line;
                self.module().globs.push(path.clone());
                return self.module().mentions.push(Mention {
                    path,
                    line,
                    is_use: true,
                    is_reexport,
                });
            }
            UseTree::Name(name) => (&name.ident, None),
            UseTree::Rename(rename) => (&rename.ident, Some(rename.rename.to_string())),
        };
        if name != "self" || path.is_empty() {
            path.push(name.to_string());
        }
        let alias = alias.unwrap_or_else(|| path[path.len() - 1].clone());
        self.module().aliases.insert(alias, path.clone());
        self.module().mentions.push(Mention {
            path,
            line: line_of(name),
            is_use: true,
            is_reexport,
        });
    }
}

impl Visit<'_> for Reader<'_> {
    fn visit_item(&mut self, item: &Item) {
        self.module().items.extend(name_of(item).map(ToString::to_string));
        visit::visit_item(self, item);
    }

    fn visit_item_mod(&mut self, item: &ItemMod) {
        self.path.push(item.ident.to_string());
        if item.content.is_some() {
            self.module();
            visit::visit_item_mod(self, item);
        } else {
            self.pending.push(self.path.clone());
        }
        self.path.pop();
    }

    fn visit_item_use(&mut self, item: &ItemUse) {
        if item.leading_colon.is_none() {
            self.read_use(&item.tree, Vec::new(), !matches!(item.vis, Visibility::Inherited));
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.leading_colon.is_none() {
            self.mention_in_code(path.segments.iter().map(|segment| &segment.ident));
        }
        visit::visit_path(self, path);
    }

    /// `pub(super)` and the like import nothing.
    fn visit_visibility(&mut self, _: &Visibility) {}

    /// The arguments of macros and attributes have no syntax tree, so paths are found by their `::`.
    fn visit_token_stream(&mut self, tokens: &TokenStream) {
        let tokens: Vec<_> = tokens.clone().into_iter().collect();
        let mut path = Vec::new();
        for (index, token) in tokens.iter().enumerate() {
            match token {
                TokenTree::Group(group) => self.visit_token_stream(&group.stream()),
                TokenTree::Ident(name) => path.push(name),
                _ => continue,
            }
            if !starts_with(&tokens[index + 1..], &[":", ":"]) {
                self.mention_in_code(path.drain(..));
            }
        }
    }
}

fn name_of(item: &Item) -> Option<&Ident> {
    match item {
        Item::Const(item) => Some(&item.ident),
        Item::Enum(item) => Some(&item.ident),
        Item::Fn(item) => Some(&item.sig.ident),
        Item::Macro(item) => item.ident.as_ref(),
        Item::Static(item) => Some(&item.ident),
        Item::Struct(item) => Some(&item.ident),
        Item::Trait(item) => Some(&item.ident),
        Item::Type(item) => Some(&item.ident),
        Item::Union(item) => Some(&item.ident),
        _ => None,
    }
}

fn line_of(name: &Ident) -> usize {
    name.span().start().line
}
