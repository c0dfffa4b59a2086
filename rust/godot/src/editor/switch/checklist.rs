//! The panel that lists what needs a look. A click on a row opens its file at that line.

use godot::classes::control::SizeFlags;
use godot::classes::tree::SelectMode;
use godot::classes::{Button, EditorInterface, HBoxContainer, Label, Tree, VBoxContainer};
use godot::prelude::*;

use super::text::Finding;

pub struct Checklist {
    pub panel: Gd<VBoxContainer>,
    summary: Gd<Label>,
    rows: Gd<Tree>,
}

impl Checklist {
    pub fn new(check_again: &Callable, row_selected: &Callable) -> Self {
        let mut summary = Label::new_alloc();
        summary.set_h_size_flags(SizeFlags::EXPAND_FILL);
        let mut button = Button::new_alloc();
        button.set_text("Check Again");
        button.connect("pressed", check_again);
        let mut header = HBoxContainer::new_alloc();
        header.add_child(&summary);
        header.add_child(&button);

        let mut rows = Tree::new_alloc();
        rows.set_hide_root(true);
        rows.set_hide_folding(true);
        rows.set_columns(2);
        rows.set_column_expand_ratio(1, 4);
        rows.set_select_mode(SelectMode::ROW);
        rows.set_allow_reselect(true);
        rows.set_v_size_flags(SizeFlags::EXPAND_FILL);
        let height = 160.0 * EditorInterface::singleton().get_editor_scale();
        rows.set_custom_minimum_size(Vector2::new(0.0, height));
        rows.connect("item_selected", row_selected);

        let mut panel = VBoxContainer::new_alloc();
        panel.set_name("SurefootChecklist");
        panel.add_child(&header);
        panel.add_child(&rows);
        Self { panel, summary, rows }
    }

    /// `outcome` says what was done before the check, if anything.
    pub fn show(&mut self, outcome: &str, findings: &[Finding]) {
        let count = match findings.len() {
            0 => "Nothing needs a look.".to_owned(),
            1 => "1 line needs a look.".to_owned(),
            count => format!("{count} lines need a look."),
        };
        self.summary.set_text(format!("{outcome} {count}").trim_start());
        self.rows.clear();
        self.rows.create_item();
        for Finding { path, line, advice } in findings {
            let Some(mut row) = self.rows.create_item() else { continue };
            row.set_text(0, &format!("{}:{line}", path.trim_start_matches("res://")));
            row.set_text(1, advice);
            row.set_metadata(0, &path.to_variant());
            row.set_metadata(1, &(*line as i32).to_variant());
        }
    }

    /// The path and the line of the selected row.
    pub fn selected(&self) -> Option<(String, i32)> {
        let row = self.rows.get_selected()?;
        Some((row.get_metadata(0).to_string(), row.get_metadata(1).to()))
    }
}
