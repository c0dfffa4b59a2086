//! `cargo xtask demo`: opens a demo, or tours the playground where no window can open.

use std::fs;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::prepare_project;
use crate::files::project_dir;
use crate::godot::log;
use crate::process::{self, Echo, heading};

const DEFAULT_DEMO: &str = "playground";
/// The project's main scene.
const MENU: &str = "menu";
const TOUR: &str = "res://demos/playground/tour.gd";
const TOUR_LIMIT: Duration = Duration::from_secs(120);

pub fn run(name: Option<&str>) -> Result<()> {
    let name = name.unwrap_or(DEFAULT_DEMO);
    let names = demo_names();
    ensure!(
        names.iter().any(|known| known == name),
        "there is no demo called `{name}`. Choose from: {}",
        names.join(", ")
    );
    let godot = prepare_project()?;

    if !has_display() {
        heading(
            "No display (DISPLAY and WAYLAND_DISPLAY are unset): touring the playground headless",
        );
        let mut tour = godot.script(&project_dir(), TOUR);
        return log::check(&process::watch(&mut tour, TOUR_LIMIT, Echo::Live)?);
    }

    heading(&format!("Opening the {name} demo"));
    let mut window = godot.command(&project_dir());
    if name != MENU {
        window.arg(format!("res://{}", scene_path(name)));
    }
    process::run(&mut window)
}

fn scene_path(name: &str) -> String {
    format!("demos/{name}/{name}.tscn")
}

fn demo_names() -> Vec<String> {
    let project = project_dir();
    let folders = fs::read_dir(project.join("demos")).into_iter().flatten();
    let mut names: Vec<String> = folders
        .filter_map(|folder| folder.ok()?.file_name().into_string().ok())
        .filter(|name| project.join(scene_path(name)).is_file())
        .chain([MENU.to_owned()])
        .collect();
    names.sort();
    names.dedup();
    names
}

fn has_display() -> bool {
    let is_set = |name| process::setting(name).is_some();
    cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}
