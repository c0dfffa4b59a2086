//! What must hold for any bytes at all. The fuzz target includes this file too.

use surefoot_core::crowd::{Crowd, CrowdState, Rules};
use surefoot_core::motor::{DashSettings, Input, Motor, Player, Profile, Stage, WallSettings};
use surefoot_core::nav::{Agent, Graph, Walker};
use surefoot_core::snapshot::Snapshot;
use surefoot_core::{Aabb, Body, Convex, DAffine2, DVec2, Hull, Level, Scene, State, Surface};

/// Gives a payload the header and checksum that get it as far as the parser.
pub fn sealed<T: Snapshot>(version: u8, payload: &[u8]) -> Vec<u8> {
    let length = (payload.len() as u32).to_le_bytes();
    let mut bytes = [&[T::TAG, version], &length[..length_size(version)], payload].concat();
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// What lies between the header and the checksum, whether or not those are right.
pub fn payload(snapshot: &[u8]) -> &[u8] {
    let header = 2 + snapshot.get(1).copied().map_or(0, length_size);
    snapshot.get(header..snapshot.len().saturating_sub(4)).unwrap_or_default()
}

fn length_size(version: u8) -> usize {
    if version == 1 { 1 } else { 4 }
}

/// Returns whether the bytes are a snapshot. If they are, it must be playable.
pub fn try_bytes(bytes: &[u8]) -> bool {
    if let Ok(state) = CrowdState::decode(bytes) {
        play_crowd(&state);
        return true;
    } else if let Ok(agent) = Agent::decode(bytes) {
        play_agent(agent);
        return true;
    }
    let (state, motor) = (State::decode(bytes).ok(), Motor::decode(bytes).ok());
    if state.is_none() && motor.is_none() {
        return false;
    }
    for radius in [0.0, 6.0] {
        play(state.unwrap_or_default(), motor, radius);
    }
    true
}

/// Plays by a platform and a wall that are put wherever the body is.
fn play(state: State, mut motor: Option<Motor>, radius: f64) {
    assert!(state.real_velocity().is_finite(), "{state:?}");
    let hull = Hull::standing(DVec2::new(12.0, 24.0), radius);
    let mut body = Body { state, ..Body::new(hull, DVec2::ZERO) };
    let block = |x, y| Convex::rectangle(Aabb::around(DVec2::new(x, y), DVec2::splat(20.0)));
    let pose = |tick: u8| DAffine2::from_translation(state.position + 0.5 * f64::from(tick));
    let mut level = Level::default();
    let platform = level.add_platform(block(0.0, 20.0), Surface::ONE_WAY, pose(0)).unwrap();
    level.add_platform(block(30.0, 0.0), Surface::SOLID, pose(0)).unwrap();
    let moves = Profile {
        air_jumps: 1,
        dash: DashSettings { enabled: true, ..Default::default() },
        ..Profile::default()
    };
    let profile = Profile {
        wall: WallSettings { slide_enabled: true, jump_enabled: true, ..Default::default() },
        ..moves
    };

    for tick in 1..=4 {
        level.move_platform(platform, pose(tick)).unwrap();
        let input =
            Input { run: 1.0, jump_held: tick == 2, dash_held: tick == 4, ..Input::default() };
        if let Some(motor) = &mut motor {
            motor.press(&input, &mut body.state);
            motor.steer(&profile, &input, &body.settings, &mut body.state, 1.0 / 60.0);
        }
        if tick == 3 {
            level.drop_through(&mut body);
        }
        level.step(&mut body, 1.0 / 60.0);
        level.end_tick();
        if let Some(motor) = &mut motor {
            motor.settle(&profile, &input, &body.settings, &body.state);
            assert_eq!(Motor::decode(&motor.to_bytes()), Ok(*motor), "tick {tick}");
        }
        // A state that decodes is finite and in range, and a peer would accept it.
        assert_eq!(State::decode(&body.state.to_bytes()), Ok(body.state), "from {state:?}");
        assert!(body.state.real_velocity().is_finite(), "from {state:?}");
    }
}

/// Plays by a platform that is put under the first actor.
fn play_crowd(state: &CrowdState) {
    let mut crowd = Crowd::default();
    crowd.set_rules(Rules { turn_at_edges: true, bounce: 0.5, ..Rules::default() }).unwrap();
    crowd.restore(state);
    let (first, feet) =
        crowd.iter().next().map_or_else(Default::default, |(id, a)| (id, a.position()));
    let block = Convex::rectangle(Aabb::around(DVec2::new(0.0, 20.0), DVec2::splat(20.0)));
    let pose = |tick: u8| DAffine2::from_translation(feet + 0.5 * f64::from(tick));
    let mut level = Level::default();
    let platform = level.add_platform(block, Surface::ONE_WAY, pose(0)).unwrap();
    crowd.start_here(&mut level);
    _ = crowd.spawn(feet, Default::default());

    for tick in 1..=4 {
        level.move_platform(platform, pose(tick)).unwrap();
        if tick == 3 {
            crowd.drop_through(&mut level, &mut (), [first], 1.0 / 60.0).unwrap();
        }
        crowd.step(&mut level, &mut (), 1.0 / 60.0);
        level.end_tick();
        assert_eq!(
            CrowdState::decode(&crowd.save().to_bytes()),
            Ok(crowd.save()),
            "from {state:?}"
        );
    }
}

/// Steers a body on a floor at the origin. A search may give an error, but no bad controls.
fn play_agent(mut agent: Agent) {
    let floor = Aabb::around(DVec2::new(0.0, 10.0), DVec2::new(100.0, 10.0));
    let (mut level, mut scene) = (Level::default(), Scene::default());
    level.add(Convex::rectangle(floor), Surface::SOLID).unwrap();
    let body = Body::new(Hull::standing(DVec2::new(12.0, 24.0), 0.0), DVec2::ZERO);
    let (mut player, profile, delta) = (Player::new(body), Profile::default(), 1.0 / 60.0);
    let mut graph = Graph::new(Walker::new(&body, profile, delta)).unwrap();
    for _ in 0..4 {
        let mut source = &level;
        let mut nav = graph.with(&mut source);
        nav.begin_tick(Some(1000)).unwrap();
        let input = agent.steer(&mut nav, &player, delta).unwrap_or_default().input;
        assert!(input.run.abs() <= 1.0, "{agent:?}");
        player.tick(&mut Stage::new(&level, &mut scene), &profile, &input, delta);
    }
}
