//! The commands Switch to Surefoot and Check Project for Surefoot.
//!
//! A switch saves what is open, replaces class names in the files, and reloads. That reaches
//! closed scenes, and keeps what Change Type drops, such as the arguments bound to a signal.

mod checklist;
mod documents;
mod files;
mod text;

use std::collections::VecDeque;

use godot::classes::{
    AcceptDialog, ConfirmationDialog, EditorInterface, EditorPlugin, IEditorPlugin,
};
use godot::prelude::*;

use checklist::Checklist;
use documents::WOULD_LOSE_NODES;
use text::{Direction, Kind, Rewrite, Target};

const SWITCH: &str = "Switch to Surefoot";
const CHECK: &str = "Check Project for Surefoot";
/// Each command's name and method.
const COMMANDS: [(&str, &str); 2] = [(SWITCH, "switch_selection"), (CHECK, "check_project")];
const MOST_LISTED_TARGETS: usize = 12;

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct SurefootSwitchPlugin {
    /// One runs in each frame: the editor reloads only one scene in a frame, and its undo history
    /// must not be cleared from inside an undo.
    steps: VecDeque<Step>,
    /// What the open dialog asks about.
    proposed: Vec<Target>,
    /// The undo history refers to these by index.
    switches: Vec<Vec<Target>>,
    checklist: Option<Checklist>,
    base: Base<EditorPlugin>,
}

enum Step {
    Propose,
    Switch(Vec<Target>),
    Replay(Vec<Target>, Direction),
    Reload(String),
    ReturnTo(String),
    Open(String, i32),
    /// With a sentence on what was done before.
    Check(&'static str),
}

#[godot_api]
impl IEditorPlugin for SurefootSwitchPlugin {
    fn enter_tree(&mut self) {
        for (name, method) in COMMANDS {
            let command = self.base().callable(method);
            self.base_mut().add_tool_menu_item(name, &command);
            if let Some(mut palette) = EditorInterface::singleton().get_command_palette() {
                palette.add_command(name, &format!("surefoot/{method}"), &command);
            }
        }
    }

    fn exit_tree(&mut self) {
        for (name, method) in COMMANDS {
            self.base_mut().remove_tool_menu_item(name);
            if let Some(mut palette) = EditorInterface::singleton().get_command_palette() {
                palette.remove_command(&format!("surefoot/{method}"));
            }
        }
        if let Some(Checklist { panel, .. }) = self.checklist.take() {
            self.base_mut().remove_control_from_bottom_panel(&panel);
            panel.free();
        }
    }

    fn process(&mut self, _delta: f64) {
        // The editor's progress dialogs run frames of their own in the middle of a step.
        self.base_mut().set_process(false);
        if let Some(step) = self.steps.pop_front()
            && let Err(reason) = self.run(step)
        {
            self.pop_up(AcceptDialog::new_alloc(), &format!("Nothing was switched.\n\n{reason}"));
        }
        let has_more = !self.steps.is_empty();
        self.base_mut().set_process(has_more);
    }
}

#[godot_api]
impl SurefootSwitchPlugin {
    #[func]
    fn switch_selection(&mut self) {
        self.queue(Step::Propose);
    }

    #[func]
    fn check_project(&mut self) {
        self.queue(Step::Check(""));
    }

    #[func]
    fn open_selected_row(&mut self) {
        if let Some((path, line)) = self.checklist.as_ref().and_then(Checklist::selected) {
            self.queue(Step::Open(path, line));
        }
    }

    #[func]
    fn confirm(&mut self) {
        let targets = std::mem::take(&mut self.proposed);
        self.queue(Step::Switch(targets));
    }

    #[func]
    fn replay(&mut self, switch: u32, is_redo: bool) {
        let direction = if is_redo { Direction::ToSurefoot } else { Direction::ToEngine };
        if let Some(targets) = self.switches.get(switch as usize) {
            self.queue(Step::Replay(targets.clone(), direction));
        }
    }
}

impl SurefootSwitchPlugin {
    fn queue(&mut self, step: Step) {
        self.steps.push_back(step);
        self.base_mut().set_process(true);
    }

    /// Runs `work` in such a way that the editor may call back into this plugin.
    fn unbound<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let _guard = self.base_mut();
        work()
    }

    fn run(&mut self, step: Step) -> Result<(), String> {
        match step {
            Step::Propose => match self.unbound(plan_for_selection)? {
                targets if targets.is_empty() => self.check("The selection is switched already."),
                targets => self.propose(targets),
            },
            Step::Switch(targets) => {
                self.apply(&targets, Direction::ToSurefoot)?;
                self.record(targets);
            }
            Step::Replay(targets, direction) => self.apply(&targets, direction)?,
            Step::Reload(scene) => {
                if !self.unbound(|| documents::reload_scene(&scene)) {
                    self.steps.push_front(Step::Reload(scene));
                }
            }
            Step::ReturnTo(scene) if documents::current_scene().as_ref() != Some(&scene) => {
                self.unbound(|| EditorInterface::singleton().open_scene_from_path(&scene));
            }
            Step::ReturnTo(_) => {}
            Step::Open(path, line) => self.unbound(|| documents::open(&path, line)),
            Step::Check(outcome) => self.check(outcome),
        }
        Ok(())
    }

    fn propose(&mut self, targets: Vec<Target>) {
        let mut text = "These will be switched:\n\n".to_owned();
        for target in targets.iter().take(MOST_LISTED_TARGETS) {
            text += &format!("•  {target}\n");
        }
        if targets.len() > MOST_LISTED_TARGETS {
            text += &format!("•  and {} more\n", targets.len() - MOST_LISTED_TARGETS);
        }
        text += "\nBodies that share a script or its base are switched together. Open scenes \
                 that hold them are reloaded, which clears their undo history. The switch itself \
                 can be undone.";
        self.proposed = targets;
        let mut dialog = ConfirmationDialog::new_alloc();
        dialog.set_ok_button_text("Switch");
        dialog.connect("confirmed", &self.base().callable("confirm"));
        self.pop_up(dialog.upcast(), &text);
    }

    fn pop_up(&mut self, mut dialog: Gd<AcceptDialog>, text: &str) {
        dialog.set_title(SWITCH);
        dialog.set_text(text);
        dialog.set_autowrap(true);
        let free = dialog.callable("queue_free");
        dialog.connect("confirmed", &free);
        dialog.connect("canceled", &free);
        let mut editor = EditorInterface::singleton();
        let size = Vector2i::new((520.0 * editor.get_editor_scale()) as i32, 0);
        self.unbound(|| editor.popup_dialog_centered_ex(&dialog).minsize(size).done());
    }

    fn apply(&mut self, targets: &[Target], direction: Direction) -> Result<(), String> {
        let mut rewrite = self.unbound(|| {
            documents::save_all()?;
            let rewrite = text::rewrite(&files::read_project(), targets, direction)?;
            documents::require_safe(&rewrite)?;
            carry_out(&rewrite).map(|()| rewrite)
        })?;
        // Ahead of any other undo, which would save the scenes that are out of date.
        let reloads = documents::stale_scenes(&rewrite).into_iter().map(Step::Reload);
        let steps = reloads.chain(documents::current_scene().map(Step::ReturnTo));
        self.steps = steps.chain(self.steps.drain(..)).collect();

        // Only the compiler can tell this, and only once the bases have changed too.
        if let Some(script) = self.unbound(|| documents::broken_script(&rewrite)) {
            self.check("Nothing was switched.");
            rewrite.reverse();
            self.unbound(|| carry_out(&rewrite))?;
            return Err(format!(
                "{script} would no longer compile, {WOULD_LOSE_NODES}. The Surefoot and Output \
                 panels show the lines. Mend them, and try again."
            ));
        }
        self.steps.push_back(Step::Check(match direction {
            Direction::ToSurefoot => "Switched to Surefoot.",
            Direction::ToEngine => "The switch was undone.",
        }));
        Ok(())
    }

    /// The plugin is in no scene, so the action joins the global history, which reloading keeps.
    fn record(&mut self, targets: Vec<Target>) {
        let index = self.switches.len() as u32;
        self.switches.push(targets);
        let plugin = self.to_gd();
        let Some(mut history) = self.base_mut().get_undo_redo() else { return };
        self.unbound(|| {
            // The last argument, `mark_unsaved`, is newer than the API that the library is built for.
            history.call("create_action", vslice![SWITCH, 0, plugin, false, false]);
            history.add_do_method(&plugin, "replay", vslice![index, true]);
            history.add_undo_method(&plugin, "replay", vslice![index, false]);
            history.commit_action_ex().execute(false).done();
        });
    }

    fn check(&mut self, outcome: &str) {
        let mut project = files::read_project();
        for (path, tab) in documents::script_tabs() {
            if project.source(&path).is_some() {
                project.add_script(&path, tab.get_text().to_string());
            }
        }
        let mut checklist = self.checklist.take().unwrap_or_else(|| {
            let [check, open] =
                ["check_project", "open_selected_row"].map(|m| self.base().callable(m));
            let checklist = Checklist::new(&check, &open);
            self.base_mut().add_control_to_bottom_panel(&checklist.panel, "Surefoot");
            checklist
        });
        checklist.show(outcome, &text::findings(&project));
        self.base_mut().make_bottom_panel_item_visible(&checklist.panel);
        self.checklist = Some(checklist);
    }
}

fn plan_for_selection() -> Result<Vec<Target>, String> {
    let editor = EditorInterface::singleton();
    let selected = editor.get_selection().map(|s| s.get_selected_nodes()).unwrap_or_default();
    let bodies = selected.iter_shared().filter(|n| Kind::of(&n.get_class().to_string()).is_some());
    let root = editor.get_edited_scene_root();
    let nodes: Vec<String> =
        bodies.filter_map(|body| Some(root.as_ref()?.get_path_to(&body).to_string())).collect();
    let Some(scene) = documents::current_scene().filter(|_| !nodes.is_empty()) else {
        return Err("Select a CharacterBody2D or CharacterBody3D in the Scene dock first.".into());
    };
    documents::save_all()?;
    let project = files::read_project();
    let targets = text::plan(&project, &scene, &nodes)?;
    documents::require_safe(&text::rewrite(&project, &targets, Direction::ToSurefoot)?)?;
    Ok(targets)
}

fn carry_out(rewrite: &Rewrite) -> Result<(), String> {
    files::write(rewrite)?;
    documents::refresh(rewrite, &files::read_project());
    Ok(())
}
