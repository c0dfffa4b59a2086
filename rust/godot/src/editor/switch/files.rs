//! Reads the project's files for `text`, and writes the changed ones back.

use std::collections::HashSet;
use std::fs;

use godot::classes::file_access::ModeFlags;
use godot::classes::{
    ClassDb, EditorFileSystemDirectory, EditorInterface, FileAccess, ProjectSettings,
    ResourceLoader, ResourceUid,
};
use godot::prelude::*;

use super::text::{Host, KINDS, Kind, Project, Rewrite};

pub fn read_project() -> Project {
    let mut project = Project::new(Box::new(Engine::new()));
    let file_system = EditorInterface::singleton().get_resource_filesystem();
    let mut folders: Vec<Gd<EditorFileSystemDirectory>> =
        file_system.and_then(|files| files.get_filesystem()).into_iter().collect();
    while let Some(folder) = folders.pop() {
        folders.extend((0..folder.get_subdir_count()).filter_map(|i| folder.get_subdir(i)));
        for index in 0..folder.get_file_count() {
            add_file(&mut project, &folder.get_file_path(index).to_string());
        }
    }
    project
}

fn add_file(project: &mut Project, path: &str) {
    let add = match path.rsplit('.').next().map(str::to_lowercase).as_deref() {
        Some("gd") => Project::add_script,
        Some("tscn") => Project::add_scene,
        Some("scn") => return project.add_binary_scene(path, &dependencies(path)),
        _ => return,
    };
    // Godot's own reading would drop a byte order mark, which must be written back.
    match fs::read_to_string(on_disk(path)) {
        Ok(text) => add(project, path, text),
        Err(_) => project.add_unreadable(path),
    }
}

/// Each entry is a path, or a UID and a path with `::` between them.
fn dependencies(path: &str) -> Vec<String> {
    let entries = ResourceLoader::singleton().get_dependencies(path);
    let entries = entries.as_slice().iter().map(GString::to_string).collect::<Vec<_>>();
    entries.iter().flat_map(|entry| entry.split("::")).map(str::to_owned).collect()
}

fn on_disk(path: &str) -> String {
    ProjectSettings::singleton().globalize_path(path).to_string()
}

pub fn require_writable(path: &str) -> Result<(), String> {
    if fs::metadata(on_disk(path)).is_ok_and(|file| file.permissions().readonly()) {
        return Err(format!("{path} is read-only. Make it writable, and try again."));
    }
    Ok(())
}

/// Writes all of the files or none.
pub fn write(rewrite: &Rewrite) -> Result<(), String> {
    for (index, file) in rewrite.files.iter().enumerate() {
        if !store(&file.path, &file.after) {
            let mut reason = format!("{} cannot be written.", file.path);
            for file in &rewrite.files[..=index] {
                if !holds(&file.path, &file.before) && !store(&file.path, &file.before) {
                    reason += &format!(" {} could not be put back, so check it.", file.path);
                }
            }
            return Err(reason);
        }
    }
    Ok(())
}

/// In the editor, `FileAccess` writes a new file and renames it over the old one.
fn store(path: &str, text: &str) -> bool {
    if let Some(mut file) = FileAccess::open(path, ModeFlags::WRITE) {
        file.store_buffer(&PackedByteArray::from(text.as_bytes()));
        file.close();
    }
    holds(path, text)
}

fn holds(path: &str, text: &str) -> bool {
    fs::read(on_disk(path)).is_ok_and(|bytes| bytes == text.as_bytes())
}

struct Engine {
    added_members: [(Kind, HashSet<String>); 2],
}

impl Engine {
    fn new() -> Self {
        let added = |kind: Kind| (kind, &members(kind.surefoot) - &members(kind.engine));
        Self { added_members: KINDS.map(added) }
    }
}

impl Host for Engine {
    fn path_of_uid(&self, uid: &str) -> Option<String> {
        let uids = ResourceUid::singleton();
        let id = uids.text_to_id(uid);
        uids.has_id(id).then(|| uids.get_id_path(id).to_string())
    }

    fn is_class(&self, name: &str) -> bool {
        ClassDb::singleton().class_exists(name)
    }

    fn is_added_member(&self, kind: Kind, name: &str) -> bool {
        self.added_members.iter().any(|(of, names)| *of == kind && names.contains(name))
    }
}

/// With those that the class inherits.
fn members(class: &str) -> HashSet<String> {
    let db = ClassDb::singleton();
    let described = [
        db.class_get_property_list(class),
        db.class_get_method_list(class),
        db.class_get_signal_list(class),
    ];
    // The inspector's groups are listed as properties with no type.
    let is_group = |member: &VarDictionary| member.get("type") == Some(0.to_variant());
    let described = (described.iter().flat_map(Array::iter_shared))
        .filter(|member| !is_group(member))
        .map(|member| member.get_or_nil("name").to_string());
    let named = [db.class_get_integer_constant_list(class), db.class_get_enum_list(class)];
    described
        .chain(named.iter().flat_map(|names| names.as_slice()).map(GString::to_string))
        .collect()
}
