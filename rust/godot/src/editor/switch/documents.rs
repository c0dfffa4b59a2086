//! The scenes and scripts that the editor holds in memory: saved before a switch, and brought up
//! to date after it.

use godot::classes::notify::NodeNotification;
use godot::classes::resource_loader::CacheMode;
use godot::classes::{EditorInterface, ResourceLoader, Script, TextEdit};
use godot::global::Error;
use godot::prelude::*;

use super::files;
use super::text::{Project, Rewrite};

pub const WOULD_LOSE_NODES: &str = "so Godot would drop the lists of nodes that it exports";

/// Saves every open scene and script, as running the game does.
pub fn save_all() -> Result<(), String> {
    let mut editor = EditorInterface::singleton();
    if editor.get_open_scenes().as_slice().iter().any(GString::is_empty) {
        return Err("An open scene has never been saved. Save or close it, and try again.".into());
    }
    // Saving all scenes skips scripts unless a scene has changed, but saving one never does.
    if let Some(path) = current_scene().filter(|path| path.ends_with("scn")) {
        files::require_writable(&path)?;
        editor.save_scene_as_ex(&path).with_preview(false).done();
    }
    editor.save_all_scenes();
    Ok(())
}

pub fn current_scene() -> Option<String> {
    Some(EditorInterface::singleton().get_edited_scene_root()?.get_scene_file_path().to_string())
}

/// Refuses a rewrite that would overwrite a locked file, or lose something when scenes are reloaded.
pub fn require_safe(rewrite: &Rewrite) -> Result<(), String> {
    let changed = rewrite.files.iter().map(|file| file.path.clone());
    changed.chain(stale_scenes(rewrite)).try_for_each(|path| files::require_writable(&path))?;
    for (path, tab) in script_tabs() {
        if rewrite.stale.contains(file_of(&path)) && tab.get_version() != tab.get_saved_version() {
            return Err(format!("{path} has edits that are not saved. Save it, and try again."));
        }
    }
    match broken_script(rewrite) {
        Some(path) => {
            Err(format!("{path} has errors, {WOULD_LOSE_NODES}. Mend them, and try again."))
        }
        None => Ok(()),
    }
}

/// The text of each script that is open, by path.
pub fn script_tabs() -> Vec<(String, Gd<TextEdit>)> {
    let Some(editor) = EditorInterface::singleton().get_script_editor() else { return Vec::new() };
    // The two lists are in one order, but only this one includes plain text files.
    let tabs = editor.get_open_script_editors();
    let tabs = tabs.iter_shared().filter(|tab| tab.get_class() == "ScriptTextEditor");
    (editor.get_open_scripts().iter_shared().zip(tabs))
        .filter_map(|(script, tab)| {
            Some((script.get_path().to_string(), tab.get_base_editor()?.try_cast().ok()?))
        })
        .collect()
}

/// The open scenes that must be reloaded.
pub fn stale_scenes(rewrite: &Rewrite) -> Vec<String> {
    let open = EditorInterface::singleton().get_open_scenes();
    let open = open.as_slice().iter().map(GString::to_string);
    open.filter(|path| rewrite.stale.contains(path)).collect()
}

/// Brings scripts, their tabs and cached scenes up to `project`, which is read after `rewrite`.
pub fn refresh(rewrite: &Rewrite, project: &Project) {
    for root in stale_scenes(rewrite).iter().filter_map(|path| open_root(path)) {
        detach_tool_scripts(root, &rewrite.scripts);
    }
    for path in &rewrite.scripts {
        if let (Some(mut script), Some(source)) = (loaded_script(path), project.source(path)) {
            script.set_source_code(source);
            script.reload_ex().keep_state(true).done();
        }
    }
    refresh_tabs(rewrite, project);
    let mut loader = ResourceLoader::singleton();
    let editor = EditorInterface::singleton();
    for path in rewrite.files.iter().map(|file| &file.path) {
        if project.source(path).is_none() && loader.has_cached(path) {
            loader.load_ex(path).cache_mode(CacheMode::REPLACE).done();
        }
    }
    // The editor keeps the base of each `class_name`, and reads it again only when told to.
    if let Some(mut file_system) = editor.get_resource_filesystem() {
        rewrite.files.iter().for_each(|file| file_system.update_file(&file.path));
    }
}

fn loaded_script(path: &str) -> Option<Gd<Script>> {
    // This and `get_open_scene_roots` are newer than the API that the library is built for.
    ResourceLoader::singleton().call("get_cached_ref", vslice![path]).try_to().ok()
}

/// The first script that must compile and does not.
pub fn broken_script(rewrite: &Rewrite) -> Option<String> {
    let fails = |mut script: Gd<Script>| script.reload_ex().keep_state(true).done() != Error::OK;
    rewrite.must_compile.iter().find(|path| loaded_script(path).is_some_and(fails)).cloned()
}

fn refresh_tabs(rewrite: &Rewrite, project: &Project) {
    for (path, mut tab) in script_tabs() {
        let Some(source) = project.source(&path).filter(|_| rewrite.scripts.contains(&path)) else {
            continue;
        };
        // Another program may have changed the file since the tab read it.
        if source.split('\n').count() != tab.get_line_count() as usize {
            tab.set_text(source);
        }
        // Line by line, so that the caret, folds and breakpoints stay where they are.
        for (index, line) in (0..).zip(source.split('\n').map(|line| line.trim_end_matches('\r'))) {
            if tab.get_line(index) != line {
                tab.set_line(index, line);
            }
        }
        tab.tag_saved_version();
    }
    // The script editor compares file times when the window gains focus. If that came after the
    // next keystroke, it would offer to discard the typing.
    if let Some(editor) = EditorInterface::singleton().get_script_editor() {
        editor.upcast::<Node>().notify(NodeNotification::APPLICATION_FOCUS_IN);
    }
}

/// A tool script must not run on a node of its former class while that waits to be reloaded.
fn detach_tool_scripts(root: Gd<Node>, scripts: &[String]) {
    let mut nodes = vec![root];
    while let Some(mut node) = nodes.pop() {
        nodes.extend(node.get_children().iter_shared());
        let script: Option<Gd<Script>> = node.get_script();
        if script.is_some_and(|s| s.is_tool() && scripts.contains(&s.get_path().to_string())) {
            node.set_script(Gd::<Script>::null_arg());
        }
    }
}

/// Returns false if the editor is still busy with another scene, and ignored the request.
pub fn reload_scene(path: &str) -> bool {
    let Some(root) = open_root(path) else { return true };
    let mut editor = EditorInterface::singleton();
    // When the only open scene is reloaded, the Scene dock goes on using the node that it had
    // selected, which is freed by then. This makes it let go, and the selection still comes back.
    editor.inspect_object(Gd::<Object>::null_arg());
    editor.reload_scene_from_path(path);
    !root.is_instance_valid()
}

fn open_root(path: &str) -> Option<Gd<Node>> {
    let roots = EditorInterface::singleton().call("get_open_scene_roots", &[]);
    let roots = roots.try_to::<Array<Gd<Node>>>().ok()?;
    roots.iter_shared().find(|root| root.get_scene_file_path() == path)
}

/// Opens a script at a line, a scene, or both for a built-in script.
pub fn open(path: &str, line: i32) {
    let mut editor = EditorInterface::singleton();
    if file_of(path).ends_with(".tscn") {
        editor.open_scene_from_path(file_of(path));
    }
    if !path.ends_with(".tscn")
        && let Ok(script) = try_load::<Script>(path)
    {
        editor.edit_script_ex(&script).line(line).done();
        editor.set_main_screen_editor("Script");
    }
}

/// The path of a built-in script is that of its scene, `::` and an id.
fn file_of(path: &str) -> &str {
    path.split_once("::").map_or(path, |(file, _)| file)
}
