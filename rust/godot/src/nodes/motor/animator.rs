//! Choosing and playing an animation on a sprite or an animation player.

use godot::classes::{AnimatedSprite2D, AnimationPlayer, Sprite2D};
use godot::prelude::*;
use surefoot_core::motor::Activity;

/// What to play if nothing nearer is there.
const LAST_RESORTS: [&str; 2] = ["idle", "default"];

/// A motor's animator, and what the motor last played on it.
pub(super) struct Animation {
    node: InstanceId,
    chosen: Option<(Pose, Option<StringName>)>,
}

impl Animation {
    pub fn on(node: &Gd<Node>) -> Self {
        Self { node: node.instance_id(), chosen: None }
    }

    pub fn node(&self) -> Option<Gd<Node>> {
        Gd::try_from_instance_id(self.node).ok()
    }
}

/// All that the choice of an animation depends on.
#[derive(Clone, PartialEq)]
pub(super) struct Pose {
    pub ability: Option<StringName>,
    /// The nearest first.
    pub names: &'static [&'static str],
    pub is_frozen: bool,
    pub frames: Option<InstanceId>,
}

/// `is_under_way` tells a crawl from a crouch, and a climb onto a ledge from a hang.
pub(super) fn names_of(activity: Activity, is_under_way: bool) -> &'static [&'static str] {
    match activity {
        Activity::Idle => &[],
        Activity::Run => &["run", "walk"],
        Activity::Push => &["push", "walk", "run"],
        Activity::Dash => &["dash", "run", "walk"],
        Activity::Jump => &["jump", "fall"],
        Activity::Fall => &["fall", "jump"],
        Activity::WallSlide => &["wall_slide", "fall", "jump"],
        Activity::Crouch if is_under_way => &["crawl", "crouch", "walk", "run"],
        Activity::Crouch => &["crouch", "crawl"],
        Activity::Climb => &["climb", "walk", "run"],
        Activity::LedgeGrab if is_under_way => &["ledge_climb", "ledge_grab", "climb", "jump"],
        Activity::LedgeGrab => &["ledge_grab", "wall_slide", "climb", "jump"],
        Activity::Swim => &["swim", "fall", "jump"],
        Activity::Stunned => &["stunned", "hurt", "fall", "jump"],
    }
}

pub(super) enum Player {
    Sprite(Gd<AnimatedSprite2D>),
    Tracks(Gd<AnimationPlayer>),
}

impl Player {
    pub fn of(node: &Gd<Node>) -> Option<Self> {
        match node.clone().try_cast() {
            Ok(sprite) => Some(Self::Sprite(sprite)),
            Err(node) => node.try_cast().ok().map(Self::Tracks),
        }
    }

    pub fn frames(&self) -> Option<InstanceId> {
        match self {
            Self::Sprite(sprite) => sprite.get_sprite_frames().map(|frames| frames.instance_id()),
            Self::Tracks(_) => None,
        }
    }

    /// The animation for the first of `names` that has one, in any library and any style of writing.
    fn find(&self, names: impl IntoIterator<Item = GString>) -> Option<StringName> {
        let all = match self {
            Self::Sprite(sprite) => sprite.get_sprite_frames()?.get_animation_names(),
            Self::Tracks(player) => player.get_animation_list(),
        };
        let all = all.as_slice();
        names.into_iter().chain(LAST_RESORTS.map(GString::from)).find_map(|name| {
            let is_alike = |own: &&GString| own.get_file().to_snake_case() == name.to_snake_case();
            let exact = all.iter().find(|&own| *own == name);
            exact.or_else(|| all.iter().find(is_alike)).map(StringName::from)
        })
    }

    /// Whether something else was played instead of `own`, and is over.
    fn is_left_on_another(&self, own: &StringName) -> bool {
        match self {
            Self::Sprite(sprite) => !sprite.is_playing() && sprite.get_animation() != *own,
            Self::Tracks(player) => {
                !player.is_playing() && StringName::from(&player.get_assigned_animation()) != *own
            }
        }
    }

    pub fn play(self, name: &StringName, speed: f32) {
        match self {
            Self::Sprite(mut sprite) => sprite.play_ex().name(name).custom_speed(speed).done(),
            Self::Tracks(mut player) => player.play_ex().name(name).custom_speed(speed).done(),
        }
    }

    /// The body itself must not be mirrored, so its sprites stand in for it.
    pub fn face(&self, body: &Gd<Node>, forward: Vector2, facing: f32) -> Option<()> {
        let picture = match self {
            Self::Sprite(sprite) => sprite.clone().upcast(),
            Self::Tracks(player) => player.get_node_or_null(&player.get_root_node())?,
        };
        if picture == *body || picture.is_ancestor_of(body) {
            let sprites = body.get_children();
            sprites.iter_shared().for_each(|child| _ = flip_sprite(child, forward, facing));
        } else if flip_sprite(picture.clone(), forward, facing).is_none() {
            let mut figure = picture.try_cast::<Node2D>().ok()?;
            let scale = figure.get_scale();
            let is_mirrored = scale.x < 0.0;
            if must_mirror(&figure, forward * scale.x.signum(), facing) != is_mirrored {
                figure.set_scale(scale * Vector2::new(-1.0, 1.0));
            }
        }
        Some(())
    }
}

/// Whether a picture's right points backward. One that lies square to the run goes by `facing`.
fn must_mirror(picture: &Node2D, forward: Vector2, facing: f32) -> bool {
    let along = picture.get_global_transform().a.normalized_or_zero().dot(forward);
    if along.abs() > 0.01 { along < 0.0 } else { facing < 0.0 }
}

/// `None` if the node is no sprite.
fn flip_sprite(node: Gd<Node>, forward: Vector2, facing: f32) -> Option<()> {
    match_class! { node,
        mut sprite @ AnimatedSprite2D => {
            let is_flipped = must_mirror(&sprite, forward, facing);
            sprite.set_flip_h(is_flipped);
        },
        mut sprite @ Sprite2D => {
            let is_flipped = must_mirror(&sprite, forward, facing);
            sprite.set_flip_h(is_flipped);
        },
        _ => return None,
    }
    Some(())
}

pub(super) fn wrong_class(node: &Gd<Node>) -> String {
    let (name, class) = (node.get_name(), node.get_class());
    format!("animator is {name}, a {class}. Choose an AnimatedSprite2D or an AnimationPlayer.")
}

/// Why a node will not do as an animator.
pub(super) fn fault_of(node: &Gd<Node>) -> Option<String> {
    let Some(player) = Player::of(node) else { return Some(wrong_class(node)) };
    let fix = "Add one, and others such as run, jump and fall.";
    let message = || format!("The animator {} has no animation named idle. {fix}", node.get_name());
    player.find([]).is_none().then(message)
}

impl Animation {
    /// What must be started now, if anything. A jump starts over an animation that has ended.
    pub fn choose(&mut self, player: &Player, pose: Pose, has_jumped: bool) -> Option<StringName> {
        if let Some((_, name)) = self.chosen.as_ref().filter(|(last, _)| *last == pose) {
            return name.clone().filter(|name| has_jumped || player.is_left_on_another(name));
        }
        let built_in = pose.names.iter().map(|&name| GString::from(name));
        let name = player.find(pose.ability.iter().map(GString::from).chain(built_in));
        self.chosen = Some((pose, name.clone()));
        name
    }
}
