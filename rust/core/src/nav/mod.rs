//! Finding a way through a level. Every link is proposed by arithmetic and proved by playing it
//! with the motor, so a route asks for nothing that the character cannot do.
//!
//! A [`Graph`] copies the level from a [`Source`] as it needs it, finds the floors in the copy, and
//! links them. An [`Agent`] turns a route into controls, and a [`Reach`] explores all of it.
//!
//! ```
//! use surefoot_core::motor::{Player, Profile, Stage};
//! use surefoot_core::nav::{Agent, Graph, Walker};
//! use surefoot_core::{Aabb, Body, Convex, DVec2, Hull, Level, Scene, Surface};
//!
//! let mut level = Level::default();
//! for (left, top) in [(0.0, 0.0), (260.0, -40.0)] {
//!     let ledge = Aabb { min: DVec2::new(left, top), max: DVec2::new(left + 200.0, 20.0) };
//!     level.add(Convex::rectangle(ledge), Surface::SOLID)?;
//! }
//! let body = Body::new(Hull::standing(DVec2::new(16.0, 32.0), 0.0), DVec2::new(50.0, 0.0));
//! let walker = Walker::new(&body, Profile::default(), 1.0 / 60.0);
//! let (mut graph, mut agent) = (Graph::new(walker.clone())?, Agent::default());
//! let (mut player, mut scene) = (Player::new(body), Scene::default());
//!
//! agent.set_target(DVec2::new(400.0, -40.0))?;
//! while !agent.is_finished() {
//!     let mut source = &level;
//!     let mut nav = graph.with(&mut source);
//!     nav.begin_tick(Some(1000))?;
//!     let input = agent.steer(&mut nav, &player, walker.delta)?.input;
//!     player.tick(&mut Stage::new(&level, &mut scene), &walker.profile, &input, walker.delta);
//! }
//! assert!(player.body.state.position.distance(DVec2::new(400.0, -40.0)) < 5.0);
//! # Ok::<(), surefoot_core::Error>(())
//! ```
//!
//! Inside this module, x runs to the character's right and y down along its gravity, and a position
//! is the middle of its feet. All that is public is in the world's coordinates.

mod adrift;
mod agent;
mod difference;
mod edits;
mod envelope;
mod flight;
mod floor;
mod graph;
mod links;
mod locate;
mod maneuver;
mod propose;
mod reach;
mod rides;
mod route;
mod search;
mod sight;
mod source;
mod survey;
mod terrain;
mod touch;
mod trial;
mod turn;
mod walker;
mod zones;

pub use agent::{Agent, Event, Steering};
pub use graph::{Graph, Nav, Size};
pub use reach::{Access, Reach};
pub use source::{Mover, Piece, Role, Source, Track};
pub use walker::Walker;
