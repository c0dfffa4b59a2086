//! Keeping the editor's picture true.

use godot::prelude::*;
use surefoot_core::Error;

use super::PlatformerReach2D;
use crate::engine::convert::{to_core, to_engine};
use crate::nodes::nav::faults::Fault;
use crate::nodes::nav::picture::to_line;
use crate::nodes::nav::preview::{PAUSE, Preview, Search, now};

impl PlatformerReach2D {
    pub(super) fn update_preview(&mut self) {
        let (fault, caption) = (self.preview.fault, self.preview.picture.caption.clone());
        let mut has_changed = self.work().unwrap_or_else(|fault| {
            // A level that is too large would take as long again to refuse.
            let pause =
                if fault == Fault::Core(Error::LevelTooLarge) { 100 * PAUSE } else { PAUSE };
            self.preview =
                Preview { fault: Some(fault), next_reading: now() + pause, ..Preview::default() };
            self.lease = Default::default();
            true
        });
        if fault != self.preview.fault {
            self.base_mut().update_configuration_warnings();
        }
        let view = self.view();
        has_changed |= self.preview.drawn.map(|it| it.2) != Some(view.2);
        if has_changed {
            self.follow_mouse(view.2);
        }
        has_changed |= self.preview.drawn.replace(view) != Some(view);
        if has_changed || caption != self.preview.picture.caption {
            self.base_mut().queue_redraw();
        }
    }

    fn view(&self) -> (Transform2D, f32, Vector2) {
        let node = self.base();
        let zoom = node.get_viewport_transform().scale().x.abs().max(1e-3);
        (node.get_global_transform(), 1.0 / zoom, node.get_global_mouse_position())
    }

    /// Returns whether there is a new picture.
    fn work(&mut self) -> Result<bool, Fault> {
        let began = now();
        let is_reading = self.preview.search.as_ref().is_some_and(|it| it.reading.is_some());
        let is_due = !is_reading && began >= self.preview.next_reading;
        if is_due {
            let (body, subject, survey) = self.survey()?;
            let search =
                self.preview.search.take().filter(|it| !subject.is_new && it.survey == survey);
            let search = match search {
                Some(search) => search,
                None => Search {
                    body,
                    reach: survey.begin()?,
                    survey,
                    reading: None,
                    began: Some(began),
                },
            };
            self.preview.search = Some(Search { reading: Some(0), ..search });
        }
        let Preview { search: Some(search), picture, next_reading, fault, .. } = &mut self.preview
        else {
            return Ok(false);
        };
        let Some(shared) =
            self.lease.current().filter(|_| search.reading.or(search.began).is_some())
        else {
            return Ok(false);
        };
        let mut shared = shared.try_borrow_mut().map_err(|_| Fault::Busy)?;
        let new = shared.with(search.body, 0.0, |nav| {
            if is_due {
                nav.begin_refresh();
            }
            search.read(nav, began, next_reading)?;
            if search.reading.is_some() {
                Ok(None)
            } else {
                search.advance(nav, began, &mut picture.caption)
            }
        })?;
        let Some(new) = new else { return Ok(false) };
        (*picture, *fault) = (new, None);
        Ok(true)
    }

    fn follow_mouse(&mut self, mouse: Vector2) {
        let (Some(search), Some(shared)) = (&self.preview.search, self.lease.current()) else {
            return;
        };
        let Ok(mut shared) = shared.try_borrow_mut() else { return };
        let route = shared.with(search.body, 0.0, |nav| search.reach.route_to(nav, to_core(mouse)));
        self.preview.picture.route = to_line(&route.unwrap_or_default());
    }

    pub(super) fn draw_preview(&mut self) {
        let (_, pixel, _) = self.view();
        let Some(search) = &self.preview.search else { return };
        let body = &search.survey.player.body;
        let bounds = body.hull.bounds_at(body.state.position);
        let anchor = to_engine(bounds.center().with_y(bounds.min.y));
        let picture = std::mem::take(&mut self.preview.picture);
        picture.draw(&mut self.base_mut(), pixel, anchor);
        self.preview.picture = picture;
    }
}
