//! Finding the floors in a region, by standing the body on every top and walking it both ways.

use glam::DVec2;

use super::floor::{End, Floor, NEAR, SAMPLE};
use super::graph::Nav;
use super::terrain::{COSTLY, FORBIDDEN, MOVING, PlatformKey, STILL};
use crate::body::{Body, Tick};
use crate::error::Error;
use crate::geometry::{Aabb, Span};
use crate::query::{Filter, ShapeFilter, View};
use crate::solver::Action;
use crate::world::gather_and_solve;
use crate::{limits, tolerance};

/// Halving a sample this often finds an edge to a quarter of a pixel.
const BISECTIONS: usize = 4;

/// Points are rounded to this share of a pixel, so that a floor is the same from any seed.
const GRID: f64 = 4096.0;

/// A point this near to the line through its neighbours is left out.
const STRAIGHT: f64 = 0.01;

/// A probe within this of where it was sent has arrived.
const ARRIVED: f64 = 1e-5;

/// How far round a cell there must be nothing for its floors to be barren.
const BARREN: f64 = 256.0;

/// What is being surveyed.
#[derive(Clone, Copy)]
struct Plot {
    /// A floor belongs here if its feet are in these bounds, the far sides excluded.
    bounds: Aabb,
    platform: Option<PlatformKey>,
    mask: u32,
}

impl Plot {
    fn owns(&self, feet: DVec2) -> bool {
        feet.cmpge(self.bounds.min).all() && feet.cmplt(self.bounds.max).all()
    }
}

/// A place where the body stands.
#[derive(Clone, Copy)]
struct Sample {
    feet: DVec2,
    is_one_way: bool,
    is_costly: bool,
}

impl Nav<'_> {
    /// The floors of the level in `bounds`, or those of a platform, which must be in play.
    pub(super) fn survey(
        &mut self,
        bounds: Aabb,
        platform: Option<PlatformKey>,
    ) -> Result<Vec<Floor>, Error> {
        let plot = Plot { bounds, platform, mask: if platform.is_some() { MOVING } else { STILL } };
        let mut floors: Vec<Floor> = Vec::new();
        if platform.is_none() {
            self.cover(self.surveyed_region(bounds))?;
        }
        for (seed, is_steep) in self.seeds(&plot)? {
            let is_known = |feet: DVec2| floors.iter().any(|floor| floor.gap(feet) <= NEAR / 2.0);
            if !is_steep && is_known(seed) {
                continue;
            }
            let Some(body) = self.probe_at(seed, plot.mask, is_steep) else { continue };
            let Some(first) = self.sample(&plot, &body) else { continue };
            if plot.owns(first.feet) && !is_known(first.feet) {
                let [left, right] =
                    [-1.0, 1.0].map(|sign| self.walk_out(&plot, body, first, sign, &is_known));
                let samples: Vec<_> =
                    left.0.into_iter().rev().chain([first]).chain(right.0).collect();
                floors.push(floor_of(&samples, [left.1, right.1], first.is_costly, platform));
            }
        }
        if !floors.is_empty() && platform.is_none() && self.is_barren(bounds)? {
            floors.iter_mut().for_each(|floor| floor.is_barren = true);
        }
        Ok(floors)
    }

    /// All that the floors in `bounds` depend on, but for being barren.
    pub(super) fn surveyed_region(&self, bounds: Aabb) -> Aabb {
        self.graph.axes.bodies_in(bounds).grown(2.0 * SAMPLE + self.graph.walker.feelers())
    }

    fn is_barren(&mut self, bounds: Aabb) -> Result<bool, Error> {
        let has_finite = |nav: &Self, region: Aabb| {
            let (level, mut found) = (&nav.graph.terrain.level, false);
            _ = level.for_each_in(nav.graph.axes.world_bounds(region), STILL, |id| {
                let shapes = level.get(id).map_or(&[][..], |collider| collider.shapes());
                found |= shapes.iter().any(|it| it.bounds().size().x < limits::COORDINATE);
            });
            found
        };
        if has_finite(self, bounds) {
            return Ok(false);
        }
        self.cover(bounds.grown(BARREN))?;
        Ok(!has_finite(self, bounds.grown(BARREN)))
    }

    /// Where the body would rest on a top with no solid in its way, each with whether the top is too
    /// steep to stand on. Besides the samples' columns, it looks beside every shape, for tight pits.
    fn seeds(&mut self, plot: &Plot) -> Result<Vec<(DVec2, bool)>, Error> {
        let graph = &mut *self.graph;
        let (axes, outline, scratch) = (graph.axes, &graph.walker.outline, &mut graph.scratch);
        let region = axes.world_bounds(axes.bodies_in(plot.bounds).grown(1.0));
        let filter = Filter { mask: plot.mask, ..Filter::ALL };
        graph.terrain.level.gather(region, &filter, &mut scratch.candidates)?;
        scratch.clear_marks();
        let (candidates, marks) = (&scratch.candidates, &scratch.marks);
        let (filter, touch) = (ShapeFilter::OBSTACLES, outline.touch_at(region.center()));
        let view = View { candidates, marks, filter, hull: outline, up: -axes.down, touch };
        let widths: Vec<_> = (candidates.list.iter().map(|it| axes.local_bounds(it.bounds)))
            .map(|bounds| [bounds.min.x - axes.half_width, bounds.max.x + axes.half_width])
            .collect();

        let Aabb { min, max } = plot.bounds;
        let mut beside: Vec<_> = widths.iter().flatten().copied().collect();
        beside.retain(|&x| (min.x..max.x).contains(&x) && x % SAMPLE != 0.0);
        beside.sort_by(f64::total_cmp);
        beside.dedup();
        let samples = (min.x / SAMPLE).ceil() as i64..(max.x / SAMPLE).ceil() as i64;
        let (mut seeds, mut steep) = (Vec::new(), Vec::new());
        let mut slid_down = Vec::new();
        let mut spans: Vec<(usize, Span)> = Vec::new();
        for x in samples.map(|index| index as f64 * SAMPLE).chain(beside) {
            let from = axes.position_for(DVec2::new(x, min.y));
            let near = view.indices().filter(|&index| widths[index][0] < x && x < widths[index][1]);
            spans.clear();
            spans
                .extend(near.filter_map(|index| Some((index, view.span(index, from, axes.down)?))));
            spans.sort_by(|a, b| a.1.enter.at.total_cmp(&b.1.enter.at));
            graph.budget.spend(spans.len().div_ceil(8));
            for (index, Span { enter, .. }) in &spans {
                let is_buried = spans.iter().any(|(other, span)| {
                    view.surface(*other).one_way.is_none()
                        && (span.deep.0..span.deep.1).contains(&enter.at)
                });
                let (feet, normal) = (DVec2::new(x, min.y + enter.at), axes.local(enter.normal));
                if is_buried || !plot.owns(feet) {
                    continue;
                } else if -normal.y >= graph.walker.settings.floor_angle.cos {
                    seeds.push((feet, false));
                } else if !slid_down.contains(&(*index, normal.x > 0.0)) {
                    slid_down.push((*index, normal.x > 0.0));
                    steep.push((feet, true));
                }
            }
        }
        seeds.append(&mut steep);
        Ok(seeds)
    }

    /// A body that stands at `feet`. One that `slides` may go on down to the bottom of a wedge.
    pub(super) fn probe_at(&mut self, feet: DVec2, mask: u32, slides: bool) -> Option<Body> {
        let axes = self.graph.axes;
        let mut body = self.graph.walker.body_at(axes.position_for(feet));
        let settings = &mut body.settings;
        settings.stop_on_slope = true;
        (settings.constant_speed, settings.snap_length) = (false, settings.snap_length.max(1.0));
        let (tries, depth) = if slides { (8, 64.0) } else { (1, NEAR) };
        (0..tries)
            .any(|_| {
                self.move_probe(&mut body, DVec2::Y * depth, mask);
                body.state.is_on_floor() && !body.state.is_crushed()
            })
            .then_some(body)
    }

    fn move_probe(&mut self, body: &mut Body, by: DVec2, mask: u32) {
        let graph = &mut *self.graph;
        body.state.velocity = graph.axes.world(by) / graph.walker.delta;
        body.state.impact = None;
        // With no time passing, belts and wind leave it alone.
        let tick = Tick { advances_time: false, ..Tick::new(graph.walker.delta) };
        let (level, filter) = (&graph.terrain.level, Filter { mask, ..Filter::ALL });
        if body.check(tick).is_ok() {
            gather_and_solve(
                body,
                &mut body.reach(tick.delta),
                &mut graph.scene,
                |region, scene| level.gather(region, &filter, &mut scene.scratch.candidates),
                |body, scene| {
                    body.act_unchecked(Some(&graph.walker.outline), Action::Step, scene, tick)
                },
            );
        }
        graph.budget.spend(1);
    }

    /// Walks a probe to `x`, or as far as a wall lets it. Returns whether it stayed on the floor.
    pub(super) fn walk_probe(&mut self, body: &mut Body, x: f64, mask: u32) -> bool {
        let mut share: f64 = 1.0;
        for _ in 0..12 {
            let from = self.graph.axes.feet_of(&body.state).x;
            if (x - from).abs() <= ARRIVED {
                break;
            }
            // A slope takes a share of each step.
            let asked = (x - from) / share;
            self.move_probe(body, DVec2::X * asked, mask);
            if !body.state.is_on_floor() {
                return false;
            }
            share = ((self.graph.axes.feet_of(&body.state).x - from) / asked).min(1.0);
            if share < tolerance::GRAZING {
                break;
            }
            share = if body.state.is_on_wall() { 1.0 } else { share.max(0.25) };
        }
        true
    }

    /// `None` in a forbidden area.
    fn sample(&mut self, plot: &Plot, body: &Body) -> Option<Sample> {
        let areas = if plot.platform.is_none() { self.areas_at(body) } else { 0 };
        (areas & FORBIDDEN == 0).then(|| Sample {
            feet: (self.graph.axes.feet_of(&body.state) * GRID).round() / GRID + 0.0,
            is_one_way: body.state.is_on_one_way(),
            is_costly: areas & COSTLY != 0,
        })
    }

    /// A step towards `x`, if the body can also walk back from there.
    fn stride(&mut self, plot: &Plot, mut body: Body, x: f64) -> Option<(Body, Sample)> {
        let from = self.graph.axes.feet_of(&body.state);
        self.walk_probe(&mut body, x, plot.mask).then_some(())?;
        let mut back = body;
        self.walk_probe(&mut back, from.x, plot.mask).then_some(())?;
        self.graph.axes.feet_of(&back.state).abs_diff_eq(from, NEAR / 2.0).then_some(())?;
        Some((body, self.sample(plot, &body)?))
    }

    /// The samples from `first` to one end of its floor.
    fn walk_out(
        &mut self,
        plot: &Plot,
        mut body: Body,
        first: Sample,
        sign: f64,
        is_known: &dyn Fn(DVec2) -> bool,
    ) -> (Vec<Sample>, End) {
        let (mut samples, mut from) = (Vec::new(), first.feet.x);
        loop {
            let goal = ((from * sign / SAMPLE + STRAIGHT).floor() + 1.0) * SAMPLE * sign;
            let Some((moved, sample)) = self.stride(plot, body, goal) else {
                samples.extend(self.find_edge(plot, body, from, goal));
                return (samples, End::Edge);
            };
            if (sample.feet.x - from) * sign > 0.0 {
                samples.push(sample);
            }
            if (sample.feet.x - goal).abs() > STRAIGHT {
                return (samples, End::Wall);
            } else if !plot.owns(sample.feet)
                || sample.is_costly != first.is_costly
                || is_known(sample.feet)
            {
                return (samples, End::Seam);
            }
            (body, from) = (moved, goal);
        }
    }

    fn find_edge(&mut self, plot: &Plot, body: Body, from: f64, beyond: f64) -> Option<Sample> {
        let (mut on, mut off, mut last) = (from, beyond, None);
        for _ in 0..BISECTIONS {
            let middle = on.midpoint(off);
            match self.stride(plot, body, middle) {
                Some((_, sample)) => (on, last) = (middle, Some(sample)),
                None => off = middle,
            }
        }
        last.filter(|sample| (sample.feet.x - from) * (beyond - from) > 0.0)
    }
}

fn floor_of(
    samples: &[Sample],
    ends: [End; 2],
    is_costly: bool,
    platform: Option<PlatformKey>,
) -> Floor {
    let mut points: Vec<DVec2> = Vec::new();
    for &Sample { feet, .. } in samples {
        if let [.., a, b] = points[..]
            && (a.y + (b.y - a.y) * (feet.x - a.x) / (b.x - a.x) - feet.y).abs() <= STRAIGHT
        {
            points.pop();
        }
        points.push(feet);
    }
    let runs = samples.chunk_by(|a, b| a.is_one_way == b.is_one_way);
    let one_ways: Vec<_> = (runs.filter(|run| run[0].is_one_way))
        .map(|run| [run[0].feet.x, run[run.len() - 1].feet.x])
        .collect();
    let bounds = Aabb::of_points(&points);
    Floor { platform, points, bounds, ends, one_ways, is_costly, is_barren: false }
}
