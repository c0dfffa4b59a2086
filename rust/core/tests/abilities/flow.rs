use crate::game::*;

const WIDE: Edges = [-500.0, -500.0, 500.0, 0.0];

#[test]
fn a_flow_moves_a_body_and_leaves_its_velocity_alone() {
    every_way(|mut game| {
        game.stand();
        game.zone(WIDE, ZoneKind::Wind, v(60.0, 0.0));
        game.hold(IDLE, 1.0);
        game.check_at(60.0, 0.0);
        near(game.velocity().length(), 0.0, 1e-6);
        assert_eq!(game.states, [Activity::Idle]);
    });
}

#[test]
fn tiles_of_wind_blow_as_one_and_crossing_winds_add_up() {
    every_way(|mut game| {
        game.stand();
        for (x, y) in (-1..8).flat_map(|x| (0..3).map(move |y| (f64::from(x), f64::from(y)))) {
            let edges = [x * 15.0, -15.0 - y * 15.0, 15.0 + x * 15.0, -y * 15.0];
            game.zone(edges, ZoneKind::Wind, v(60.0, 0.0));
        }
        game.hold(IDLE, 1.0);
        game.check_at(60.0, 0.0);
    });
    let mut game = Game::plain();
    game.stand();
    game.zone(WIDE, ZoneKind::Wind, v(60.0, 0.0));
    game.zone(WIDE, ZoneKind::Wind, v(-20.0, 0.0));
    game.hold(IDLE, 1.0);
    game.check_at(40.0, 0.0);
}

#[test]
fn a_body_that_is_blown_against_a_wall_can_walk_away() {
    every_way(|mut game| {
        game.stand();
        game.solid([20.0, -100.0, 60.0, 0.0]);
        game.zone(WIDE, ZoneKind::Wind, v(150.0, 0.0));
        game.hold(IDLE, 0.5);
        game.check_at(13.0, 0.0);
        game.hold(LEFT, 1.0);
        near(game.at().x, 13.0 - 45.0, 3.0);
    });
}

#[test]
fn an_updraft_lifts_and_a_downdraft_still_lands_on_a_one_way() {
    every_way(|mut game| {
        game.stand();
        let wind = game.zone(WIDE, ZoneKind::Wind, v(0.0, -700.0));
        game.hold(IDLE, 0.5);
        assert_eq!(game.states, [Activity::Jump]);
        game.level.remove(wind).unwrap();
        game.one_way([-50.0, -40.0, 50.0, -36.0]);
        game.zone(WIDE, ZoneKind::Wind, v(0.0, 900.0));
        game.launch(v(0.0, -300.0));
        game.hold(IDLE, 1.0);
        game.check_at(0.0, -40.0);
    });
}

#[test]
fn wind_does_not_move_a_climber_or_a_body_on_other_layers() {
    let mut game = Game::plain();
    game.ladder([-8.0, -100.0, 8.0, 100.0]);
    let wind = game.zone(WIDE, ZoneKind::Wind, v(150.0, 0.0));
    game.hold(UP, 0.5);
    game.check_at(0.0, -50.0);
    game.level.set_layers(wind, 0).unwrap();
    game.hold(JUMP, 0.2);
    assert_eq!(game.at().x, 0.0);
}
