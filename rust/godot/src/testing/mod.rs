//! What the tests need to see inside the library. No release has it.

use godot::classes::physics_server_2d::BodyState;
use godot::classes::{
    PhysicsBody2D, PhysicsDirectSpaceState2D, PhysicsDirectSpaceState3D, PhysicsServer2D,
    PhysicsShapeQueryParameters2D, PhysicsShapeQueryParameters3D,
};
use godot::prelude::*;
use surefoot_core::Aabb;

use crate::engine::convert::to_core;
use crate::engine::{self, Caster, Handle, Reply, Singleton};
use crate::runtime;

#[derive(GodotClass)]
#[class(no_init, base = Object)]
struct SurefootTesting;

#[godot_api]
impl SurefootTesting {
    /// Lists where the mirror of a body's space and a fresh reading of `region` disagree.
    #[func]
    fn audit_mirror(body: Gd<PhysicsBody2D>, region: Rect2) -> PackedStringArray {
        let region = Aabb { min: to_core(region.position), max: to_core(region.end()) };
        let differences = runtime::audit(body.instance_id(), region);
        differences
            .unwrap_or_else(|| vec!["the body cannot be read".into()])
            .iter()
            .map(GString::from)
            .collect()
    }

    /// Cuts every 2D query off at `most` hits, as some physics servers do.
    #[func]
    fn cap_query_hits(most: i32) {
        engine::cap_hits(most);
    }

    /// For each direct call into the engine: its result, and that of the ordinary call.
    #[func]
    fn check_engine_calls(samples: VarDictionary) -> VarDictionary {
        let mut results = engine::check_calls(&samples);
        let mut add = |name: &str, direct: Variant, safe: Variant| {
            results.set(name, &varray![&direct, &safe])
        };
        let listed = |reply: &Reply| reply.iter().collect::<VarArray>().to_variant();
        let reply = &mut Reply::default();

        let (server, safe) = (Singleton::<PhysicsServer2D>::get(), PhysicsServer2D::singleton());
        let (rid, shape) = (samples.at("body").to(), samples.at("shape").to());
        add("shape_get_data", server.shape_get_data(shape), safe.shape_get_data(shape));
        add(
            "body_get_state",
            server.body_get_transform(rid).to_variant(),
            safe.body_get_state(rid, BodyState::TRANSFORM),
        );

        let (motion, result) =
            (samples.at("motion").to(), samples.at("PhysicsTestMotionResult2D").to());
        let mover = samples.at("mover").to();
        add(
            "body_test_motion",
            server.body_test_motion(mover, &motion, &result).to_variant(),
            safe.clone().body_test_motion(mover, &motion).to_variant(),
        );

        let body: Gd<PhysicsBody2D> = samples.at("CollisionObject2D").to();
        let handle = Handle::of(&body);
        add(
            "get_shape_owners",
            handle.get_shape_owners().unwrap_or_default().to_variant(),
            body.get_shape_owners().to_variant(),
        );
        handle.get_collision_exceptions(reply);
        add(
            "get_collision_exceptions",
            listed(reply),
            body.clone().get_collision_exceptions().to_variant(),
        );
        let is_static = Caster::named("StaticBody2D").cast(body.instance_id()).is_some();
        add("is_class", is_static.to_variant(), body.is_class("StaticBody2D").to_variant());

        let mut space: Gd<PhysicsDirectSpaceState2D> = samples.at("space").to();
        let query: Gd<PhysicsShapeQueryParameters2D> = samples.at("query").to();
        Handle::of(&space).intersect_shape(&query, 32, reply);
        add("intersect_shape", listed(reply), space.intersect_shape(&query).to_variant());
        let excluded: Array<Rid> = array![rid];
        Handle::of(&query).set_exclude(&excluded);
        add("set_exclude", excluded.to_variant(), query.get_exclude().to_variant());

        let mut space: Gd<PhysicsDirectSpaceState3D> = samples.at("space_3d").to();
        let query: Gd<PhysicsShapeQueryParameters3D> = samples.at("query_3d").to();
        Handle::of(&space).intersect_shape(&query, 32, reply);
        add("intersect_shape_3d", listed(reply), space.intersect_shape(&query).to_variant());
        results
    }

    /// Frees `node`, and tells whether a handle that was made before still gives anything.
    #[func]
    fn handle_outlives(node: Gd<Node2D>) -> bool {
        let handle = Handle::of(&node);
        node.free();
        handle.get_transform().is_some() || handle.set_position(Vector2::ONE).is_some()
    }
}
