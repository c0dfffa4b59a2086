//! The rules of pushing, checked against every move with [`Outline`]s alone.

use std::f64::consts::TAU;

use smallvec::SmallVec;
use surefoot_core::{Action, DAffine2, DVec2, tolerance};

use crate::game::{Game, Move, Posed};
use crate::outline::Outline;
use crate::stage::{Player, Stuff, Theme};

/// Overlap up to this is a tight fit, and beyond it a body must report that it is crushed.
const SUNK: f64 = 4.5 * tolerance::TOUCH;

/// A free place has this much room to spare.
const SPARE: f64 = 0.02;

/// Room this near is beside the body.
const BESIDE: f64 = 1.5;

/// Boxes, capsules and circles in a heap may overlap by this much at the end of a tick.
const PRESSED: f64 = 0.05;

/// A body that is this far into another steps out of it.
const LOOSE: f64 = 4.0;

pub type Verdict = Result<(), String>;

fn require(holds: bool, fault: impl FnOnce() -> String) -> Verdict {
    if holds { Ok(()) } else { Err(fault()) }
}

pub fn judge(game: &Game) -> Verdict {
    for made in &game.log.moves {
        let case = Case::new(game, made);
        case.judge().map_err(|fault| {
            let (player, from, to) = (made.player, made.before.position, made.after.position);
            format!(
                "{fault}: body {player}, {:?} from {from} by {} to {to}",
                made.action, case.pushed_to
            )
        })?;
    }
    if game.stage.theme == Theme::Heap { stay_apart(game) } else { Ok(()) }
}

fn stay_apart(game: &Game) -> Verdict {
    let placed = |index: usize| {
        let position = game.log.states[index].position;
        game.stage.players[index].parts.iter().map(move |part| part.shifted(position))
    };
    for (a, b) in (0..game.log.states.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
        // Other shapes can jam so that none backs out at once, but never pass into each other.
        let most = if game.stage.players[a].shapes.is_some() { LOOSE } else { PRESSED };
        for own in placed(a) {
            if let Some(other) = placed(b).find(|other| own.is_deeper(other, most)) {
                return Err(format!("pressed together: {a} and {b} by {}", own.depth(&other)));
            }
        }
    }
    Ok(())
}

type Parts = SmallVec<[Outline; 1]>;

struct Case<'a> {
    game: &'a Game,
    made: &'a Move,
    player: &'a Player,
    /// Where the body's own move began.
    pushed_to: DVec2,
    /// The pieces that come near any of it.
    near: SmallVec<[usize; 16]>,
}

impl<'a> Case<'a> {
    fn new(game: &'a Game, made: &'a Move) -> Self {
        let player = &game.stage.players[made.player];
        let own = if made.action == Action::Step { made.after.last_motion() } else { DVec2::ZERO };
        let (from, to, pushed_to) =
            (made.before.position, made.after.position, made.after.position - own);
        let low = player.parts.iter().fold(DVec2::MAX, |low, part| low.min(part.low));
        let high = player.parts.iter().fold(DVec2::MIN, |high, part| high.max(part.high));
        let places = Outline::new([from, from + made.to_floor, pushed_to, to], 0.0);
        let region = Outline::new([low + places.low, high + places.high], player.ray);
        let near = (0..game.posed.len()).filter(|&i| game.posed[i].covered.is_near(&region, 1.0));
        Self { game, made, player, pushed_to, near: near.collect() }
    }

    fn judge(&self) -> Verdict {
        require(self.made.outcome.error.is_none(), || {
            format!("error: {:?}", self.made.outcome.error)
        })?;
        self.is_only_inside_what_crushes_it()?;
        self.moves_no_farther_than_explained()?;
        self.passes_through_no_solid()?;
        self.reports_its_pusher()?;
        if self.made.outcome.events.crushed.is_some() { self.had_no_room() } else { Ok(()) }
    }

    fn piece(&self, index: usize) -> &'a Posed {
        &self.game.posed[index]
    }

    fn near_solids(&self) -> impl Iterator<Item = usize> {
        self.near.iter().copied().filter(|&index| self.piece(index).stuff == Stuff::Solid)
    }

    fn body_at(&self, position: DVec2) -> Parts {
        self.player.parts.iter().map(|part| part.shifted(position)).collect()
    }

    /// The poses that a piece went between during this move.
    fn poses(&self, index: usize) -> [DAffine2; 2] {
        let poses = self.piece(index).poses;
        [poses[usize::from(!self.made.is_first)], poses[1]]
    }

    fn outline_at(&self, index: usize, time: f64) -> Outline {
        let [from, to] = self.poses(index);
        let matrix2 = from.matrix2 * (1.0 - time) + to.matrix2 * time;
        let pose = DAffine2 { matrix2, translation: from.translation.lerp(to.translation, time) };
        self.game.stage.pieces[index].outline.posed(&pose)
    }

    /// The farthest that any of a piece went in this tick.
    fn travel(&self, index: usize) -> f64 {
        let (Posed { poses: [from, to], moved, .. }, outline) =
            (self.piece(index), &self.game.stage.pieces[index].outline);
        if !moved {
            return 0.0;
        }
        let corners = outline
            .points
            .iter()
            .map(|&p| from.transform_point2(p).distance(to.transform_point2(p)));
        corners.fold(0.0, f64::max) + self.twist(index)
    }

    /// How differently a piece that turns or grows has moved at the two ends of the body.
    fn twist(&self, index: usize) -> f64 {
        let [from, to] = self.piece(index).poses;
        let (twist, radius) = (to.matrix2 - from.matrix2, self.piece(index).now.radius);
        (radius + self.size()) * twist.x_axis.length().max(twist.y_axis.length())
    }

    fn size(&self) -> f64 {
        self.player.parts.iter().map(|part| (part.high - part.low).length()).sum()
    }

    fn is_only_inside_what_crushes_it(&self) -> Verdict {
        let (body, crushed) =
            (self.body_at(self.made.after.position), self.made.after.is_crushed());
        let is_in = |index: usize, depth| {
            body.iter().any(|part| part.is_deeper(&self.piece(index).now, depth))
        };
        for index in self.near_solids().filter(|&index| is_in(index, SUNK)) {
            let moves = self.game.stage.pieces[index].path.is_some();
            let depth =
                || body.iter().fold(0.0, |most, part| part.depth(&self.piece(index).now).max(most));
            require(moves, || format!("inside a still solid: {index} by {}", depth()))?;
            require(crushed, || format!("inside a solid, uncrushed: {index} by {}", depth()))?;
        }
        let has_moved_off = self.made.after.position != self.pushed_to;
        let is_held = || self.near_solids().any(|index| is_in(index, tolerance::TOUCH));
        require(!crushed || has_moved_off || is_held(), || "crushed while free".into())
    }

    fn moves_no_farther_than_explained(&self) -> Verdict {
        let Move { before, after, .. } = self.made;
        let distance = before.position.distance(self.pushed_to);
        if distance < 2.0 * SUNK {
            return Ok(());
        }
        let mut travel: f64 = self.near.iter().map(|&index| self.travel(index)).sum();
        let earlier = self.game.log.moves.iter().take_while(|&made| !std::ptr::eq(made, self.made));
        let alone = self.game.stage.theme == Theme::Alone;
        if !alone {
            travel +=
                earlier.map(|made| made.before.position.distance(made.after.position)).sum::<f64>();
        }
        let is_rigid = |&index: &usize| self.piece(index).stuff == Stuff::Rigid;
        let is_one_way = |&index: &usize| self.piece(index).stuff == Stuff::OneWay;
        let settings = &self.player.body.settings;
        let loose = if !alone || self.near.iter().any(is_rigid) { 2.0 * LOOSE } else { 0.0 };
        travel +=
            if self.near.iter().any(is_one_way) { settings.assists.one_way_tolerance } else { 0.0 };
        let ledge = settings.step_height.max(settings.ledge_tolerance);
        let explained = match (before.is_crushed(), after.is_crushed()) {
            // It comes out of the half of a solid that it is in.
            (true, false) => self.size() + 45.0 + travel,
            (true, true) => 2.0 * travel + ledge,
            _ if alone && self.count_within(travel) == 1 => 2.0 * travel + 2.0 * SUNK,
            _ => tolerance::LEVERAGE * travel + tolerance::SLIP + ledge,
        };
        // A ray lifts its body out of what has come under it.
        require(distance <= explained + loose + self.player.ray, || {
            format!("leapt: {distance} px for {travel}")
        })
    }

    /// How many pieces the body can have met, if it was pushed this far before it slid aside.
    fn count_within(&self, reach: f64) -> usize {
        let body = self.body_at(self.made.before.position);
        let is_met = |&index: &usize| {
            self.near.contains(&index)
                || body.iter().any(|part| part.is_deeper(&self.piece(index).now, -reach))
        };
        (0..self.game.posed.len()).filter(is_met).count()
    }

    fn passes_through_no_solid(&self) -> Verdict {
        let Move { before, after, outcome, .. } = self.made;
        let has_room = |wall: usize| {
            let (wall, middle) =
                (&self.piece(wall).now, self.player.parts[0].middle() + after.position);
            (wall.points[1] - wall.points[0]).perp_dot(middle - wall.points[0]) > 0.0
        };
        let is_squeezed = before.is_crushed() || outcome.events.crushed.is_some();
        let room_moves = self.game.stage.pieces[0].path.is_some();
        // A wall that moves may itself pass a body that it has crushed.
        require(room_moves || (0..4).all(has_room), || "left the room".into())?;
        for index in self.near_solids() {
            let [was, is] = self.poses(index);
            // What crushes a body may go through it, but the body makes no such move itself.
            let carried_along =
                if is_squeezed || was == is { DAffine2::IDENTITY } else { is * was.inverse() };
            // A crushed body may have a limb beyond the solid, which it takes back as it comes free.
            let count = if before.is_crushed() { 1 } else { self.player.parts.len() };
            for part in &self.player.parts[..count] {
                if !(is_squeezed && was != is) {
                    self.stays_on_its_side(
                        index,
                        part,
                        [before.position, self.pushed_to],
                        &carried_along,
                    )?;
                }
                self.stays_on_its_side(
                    index,
                    part,
                    [self.pushed_to, after.position],
                    &DAffine2::IDENTITY,
                )?;
            }
        }
        Ok(())
    }

    /// The way from one place to the other, as the solid sees it, must not lead through the solid
    /// farther from its ends than the body can have gone round.
    fn stays_on_its_side(
        &self,
        index: usize,
        part: &Outline,
        [from, to]: [DVec2; 2],
        change: &DAffine2,
    ) -> Verdict {
        let solid = &self.piece(index).now;
        let ends = [change.transform_point2(from + part.middle()), to + part.middle()];
        let path = Outline::new(ends, 0.0);
        if !path.is_deeper(solid, -1e-9)
            || ends.iter().any(|&end| Outline::new([end], 0.0).depth(solid) > -SUNK)
        {
            return Ok(());
        }
        // A free body's middle keeps this far away from the solid.
        let clearance = part.depth(&Outline::new([part.middle()], 0.0));
        let length = from.distance(to);
        let detour = if self.made.before.is_crushed() {
            length / 2.0
        } else {
            // Two poses do not say which way a solid turned between them.
            let twist = if *change == DAffine2::IDENTITY { 0.0 } else { self.twist(index) };
            // A corner that catches no more than `SLIP` of a thin limb is slipped past.
            let slip = if *change == DAffine2::IDENTITY { 0.0 } else { tolerance::SLIP };
            (length.max(slip) + twist - clearance).max(0.0)
        };
        let aside = (ends[1] - ends[0]).normalize().perp() * detour;
        let is_barred =
            [aside, -aside].iter().all(|&aside| path.shifted(aside).is_deeper(solid, -1e-9));
        require(!is_barred, || format!("passed through: {index}"))
    }

    /// Whether a solid would have gone right through the middle of a part of a body that ended at
    /// `place`. A sliver does that to a thin limb without ever being deep in it.
    fn is_across_a_solid(&self, place: DVec2) -> bool {
        self.near_solids().any(|index| {
            let ([was, is], solid) = (self.poses(index), &self.piece(index).now);
            self.player.parts.iter().any(|part| {
                let from = self.made.before.position + part.middle();
                let ends = [(is * was.inverse()).transform_point2(from), place + part.middle()];
                Outline::new(ends, 0.0).is_deeper(solid, -1e-9)
            })
        })
    }

    /// A lone body that a wall has come up to and shoved.
    fn reports_its_pusher(&self) -> Verdict {
        let Move { action, after, outcome, .. } = self.made;
        let (&[index], Theme::Alone, Action::Step) =
            (&self.near[..], self.game.stage.theme, action)
        else {
            return Ok(());
        };
        let (piece, start) = (self.piece(index), self.game.log.moves[0].before);
        let shove = self.pushed_to - start.position;
        if piece.stuff != Stuff::Solid
            || start.is_on_floor()
            || start.is_crushed()
            || Case::new(self.game, &self.game.log.moves[0]).near != self.near
            || shove.length() < SPARE
        {
            return Ok(());
        }
        let partings =
            self.body_at(self.pushed_to).into_iter().map(|part| part.parting(&piece.now));
        let (depth, normal) = partings.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
        let is_shoved = depth > -1e-6 && normal.dot(self.player.body.settings.up_vector()) < 0.5;
        let contacts = [outcome.floor, outcome.wall, outcome.ceiling, outcome.pusher];
        let is_named = contacts.iter().flatten().any(|contact| contact.id == piece.id.to_bits());
        // Only a floor lifts a body straight up, and that is neither a wall nor a ceiling.
        let is_lift = shove.normalize().dot(self.player.body.settings.up_vector()) > 1.0 - 1e-9;
        let is_flagged = is_lift || after.is_on_wall() || after.is_on_ceiling();
        require(!is_shoved || (is_named && is_flagged), || format!("push not reported: {index}"))
    }

    /// There must be no room beside the body. Then the tick is played again in small parts, for a
    /// body that dodges as little as it must, from its start and from where it was caught.
    fn had_no_room(&self) -> Verdict {
        let solids = || (0..self.game.posed.len()).filter(|&i| self.piece(i).stuff == Stuff::Solid);
        let around = Outline::new([self.pushed_to], 2.0 * self.size() + 64.0);
        let solids: Vec<_> =
            solids().filter(|&i| self.piece(i).covered.is_near(&around, 0.0)).collect();
        let crusher = self
            .game
            .posed
            .iter()
            .find(|p| Some(p.id.to_bits()) == self.made.outcome.events.crushed);
        require(crusher.is_some_and(|p| p.stuff == Stuff::Solid && p.moved), || {
            "crushed by no moving solid".into()
        })?;

        let travel = self.near_solids().map(|index| self.travel(index)).fold(0.0, f64::max);
        let parts = (travel / 0.25) as u32 + 1;
        let level_at = |part: u32| -> Vec<_> {
            solids
                .iter()
                .map(|&index| self.outline_at(index, f64::from(part) / f64::from(parts)))
                .collect()
        };
        let depth = |level: &[Outline], at: DVec2| {
            let body = self.body_at(at);
            let pairs = body.iter().flat_map(|part| level.iter().map(move |solid| (part, solid)));
            pairs.filter(|(a, b)| a.is_near(b, 1.0)).fold(-1.0, |most, (a, b)| a.depth(b).max(most))
        };
        let dodge = |level: &[Outline], at: DVec2, reach: f64, counts: &dyn Fn(DVec2) -> bool| {
            let ways = (0..32).map(|way| DVec2::from_angle(f64::from(way) * TAU / 32.0));
            let is_open = |to: DVec2| {
                level.chunks(1).all(|solid| {
                    let most = depth(solid, at).max(SUNK) + 1e-9;
                    (1..8).all(|i| depth(solid, at.lerp(to, f64::from(i) / 8.0)) <= most)
                })
            };
            // The roomiest place of the nearest ring, since the first would drift to one side.
            (1..=6).find_map(|ring| {
                let places = ways.clone().map(|way| at + way * reach * f64::from(ring) / 6.0);
                let free = (places.map(|to| (depth(level, to), to)))
                    .filter(|&(depth, to)| depth < -SPARE && is_open(to) && counts(to));
                free.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, to)| to)
            })
        };

        // A small step can hop over a solid with no thickness, which no body may.
        let hops = |[was, is]: [&[Outline]; 2], from: DVec2, to: DVec2| {
            self.body_at(from).iter().zip(&self.body_at(to)).any(|(before, after)| {
                let mut near = was.iter().zip(is).filter(|(_, solid)| after.is_near(solid, 1.0));
                near.any(|(was, is)| before.parting(was).1.dot(after.parting(is).1) < -0.9)
            })
        };
        let dodge_on = |first: u32, from: DVec2, carry: DVec2| {
            (first + 1..=parts).try_fold(from, |last, part| {
                let (earlier, level) = (level_at(part - 1), level_at(part));
                let (at, reach) =
                    (last + carry / f64::from(parts), 4.0 * travel / f64::from(parts));
                let stays = |to: DVec2| !hops([&earlier, &level], last, to);
                let is_free = depth(&level, at) <= SUNK && stays(at);
                if is_free { Some(at) } else { dodge(&level, at, reach, &stays) }
            })
        };
        let from_the_start = || dodge_on(0, self.made.before.position, self.made.outcome.carry);
        // One that has come out again no longer shows where it was caught.
        if !self.made.after.is_crushed() && from_the_start().is_none() {
            return Ok(());
        }

        let deepest = (0..=parts).map(|part| depth(&level_at(part), self.pushed_to));
        let last_free =
            deepest.clone().collect::<Vec<_>>().iter().rposition(|&depth| depth <= SUNK);
        let was_run_over = deepest.clone().any(|depth| depth > BESIDE);
        if let Some(free) =
            dodge(&level_at(parts), self.pushed_to, BESIDE, &|to| !self.is_across_a_solid(to))
                .filter(|_| !was_run_over)
        {
            return Err(format!("crushed beside room: at {free}"));
        }
        let Some(first) = last_free.filter(|&last| (last as u32) < parts) else { return Ok(()) };
        let way_out = dodge_on(first as u32, self.pushed_to, DVec2::ZERO)
            .filter(|_| from_the_start().is_some());
        require(way_out.is_none(), || format!("crushed with a way out: to {way_out:?}"))
    }
}
