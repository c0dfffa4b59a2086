//! Giving the runtime back, and only then doing what may run a script.

use godot::prelude::*;

use super::effects::Effect;
use super::rider_signals::tell_platforms;
use super::shared::Shared;
use super::state::{Runtime, try_with, with};
use crate::engine::convert::from_glam;

/// Lends the runtime for something that a script asked of `node`, and then applies its effects.
#[inline]
pub(super) fn act<T>(
    node: InstanceId,
    action: impl FnOnce(&mut Runtime) -> Option<T>,
) -> Option<T> {
    let Some((result, effects)) = with(|runtime| (action(runtime), take_effects(runtime))) else {
        Shared::of(node)?.report_wrong_thread(node);
        return None;
    };
    if let Some(effects) = effects {
        apply(effects, false);
    }
    result
}

#[inline]
pub(super) fn take_effects(runtime: &mut Runtime) -> Option<Vec<Effect>> {
    (!runtime.effects.is_empty()).then(|| std::mem::take(&mut runtime.effects))
}

/// Moves every node, and only then emits the signals. Once the tick's transforms have been flushed,
/// cameras and the physics server must be told of a move at once, or they would lag a frame.
#[inline]
pub(super) fn apply(mut effects: Vec<Effect>, transforms_were_flushed: bool) {
    for effect in &effects {
        let Some(written) = effect.write_position() else { continue };
        try_with(|runtime| {
            let place = runtime.with_character(effect.node.id(), |body, character| {
                character.confirm_written(written);
                body.has_write_due = false;
                body.place()
            })??;
            runtime.space(place.space)?.mirror.confirm_written(place.id, from_glam(written.global));
            Some(())
        });
        if transforms_were_flushed && let Some(mut node) = effect.node.to_gd() {
            node.propagate_call("force_update_transform");
        }
    }
    for effect in effects.drain(..) {
        if let Some(signals) = effect.signals {
            signals.emit(effect.node.id());
        }
        if effect.has_changed_platform {
            tell_platforms(effect.node.id());
        }
    }
    // Handing the list back saves an allocation for each move.
    try_with(|runtime| runtime.effects = effects);
}
