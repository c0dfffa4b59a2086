//! Finds the module that each mentioned path leads to.

use super::modules::{Mention, Modules};

/// A mention of something in the same crate.
pub struct Import<'a> {
    pub mention: &'a Mention,
    pub file: &'a str,
    pub from: &'a [String],
    /// The module that the path takes the thing from. For the crate's root, this is `home`.
    pub via: &'a [String],
    /// Where the thing is defined, past all re-exports.
    pub home: &'a [String],
    pub home_file: &'a str,
}

pub fn imports(modules: &Modules) -> Vec<Import<'_>> {
    let mut imports = Vec::new();
    for (from, module) in modules {
        for mention in &module.mentions {
            let mut walk = Walk { modules, open: Vec::new() };
            let Some(target) = walk.path(from, &mention.path) else { continue };
            // In code, a module's name alone is a variable.
            if target.is_module && !mention.is_use && mention.path.len() == 1 {
                continue;
            }
            let home = target.module;
            let parent = walk.path(from, &mention.path[..mention.path.len() - 1]);
            let via = parent.map(|parent| parent.module).filter(|via| !via.is_empty());
            let via = via.unwrap_or(home);
            let home_file = &modules[home].file;
            imports.push(Import { mention, file: &module.file, from, via, home, home_file });
        }
    }
    imports
}

/// A module, or an item in it.
#[derive(Clone, Copy)]
struct Target<'a> {
    module: &'a [String],
    is_module: bool,
}

struct Walk<'a> {
    modules: &'a Modules,
    /// The look-ups under way, since globs may lead back to where they started.
    open: Vec<(&'a [String], &'a str)>,
}

impl<'a> Walk<'a> {
    /// `None` for a path into another crate, and for a local name.
    fn path(&mut self, from: &'a [String], path: &'a [String]) -> Option<Target<'a>> {
        let mut at = Target { module: from, is_module: true };
        for (index, name) in path.iter().enumerate() {
            at = match name.as_str() {
                "self" => at,
                "crate" => Target { module: &[], ..at },
                "super" => Target { module: at.module.split_last()?.1, ..at },
                name => match self.name(at.module, name) {
                    Some(target) => target,
                    None if index == 0 || self.modules[at.module].aliases.contains_key(name) => {
                        return None;
                    }
                    // A macro made it.
                    None => Target { is_module: false, ..at },
                },
            };
            if !at.is_module {
                break;
            }
        }
        Some(at)
    }

    fn name(&mut self, scope: &'a [String], name: &'a str) -> Option<Target<'a>> {
        if self.open.contains(&(scope, name)) {
            return None;
        }
        self.open.push((scope, name));
        let target = self.look_up(scope, name);
        self.open.pop();
        target
    }

    fn look_up(&mut self, scope: &'a [String], name: &'a str) -> Option<Target<'a>> {
        let module = &self.modules[scope];
        if let Some((child, _)) = self.modules.get_key_value(&[scope, &[name.to_owned()]].concat())
        {
            return Some(Target { module: child, is_module: true });
        } else if module.items.contains(name) {
            return Some(Target { module: scope, is_module: false });
        } else if let Some(path) = module.aliases.get(name) {
            return self.path(scope, path);
        }
        module.globs.iter().find_map(|glob| {
            let source = self.path(scope, glob).filter(|source| source.is_module)?;
            self.name(source.module, name)
        })
    }
}
