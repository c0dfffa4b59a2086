//! Piles of shapes, behind which the engine's queries silently lose the level.
//!
//! A query stops at 2,048 candidates before it applies its mask, so even areas and other layers
//! can hide a floor. What the cache already knows is safe. This finds what it does not.

use glam::IVec2;
use godot::classes::TileMapLayer;
use godot::prelude::*;
use surefoot_core::{Aabb, DVec2};

use super::grid::{self, Role};
use super::piece::Piece;
use super::query::{Expect, MOST_CANDIDATES};
use super::server::Space;
use super::{Level, Server, Source, tracker};
use crate::convert::{to_core, to_engine, to_pose};

/// A count only sees shapes that really overlap, which can be fewer than the candidates.
pub const CROWD: i32 = MOST_CANDIDATES * 3 / 4;

/// Ticks between two counts of a cell.
const CENSUS_INTERVAL: u64 = 240;

/// A crowded cell is asked in this many strips each way.
const STRIPS: i32 = 8;

/// The most tile cells that one move checks for hidden tiles.
const MOST_TILE_CELLS: i64 = 1024;

impl Level {
    /// Counts the cell's shapes now and then, and if they are a crowd, looks behind it.
    #[inline]
    pub(super) fn search_crowd(&mut self, server: &Server, space: Space, key: IVec2) {
        let (bounds, tick) = (grid::bounds_of(key), self.tick);
        let counted = tick >= self.cell(server, key).next_census;
        if counted {
            let shapes = self.count_shapes(server, space, key);
            let cell = self.cell(server, key);
            cell.shapes = shapes;
            cell.next_census = tick + CENSUS_INTERVAL + grid::spread(key) % CENSUS_INTERVAL;
        }
        if !self.cell(server, key).is_crowded() {
            return;
        }
        let size = bounds.size() / f64::from(STRIPS);
        for index in 0..STRIPS * STRIPS {
            let min = bounds.min + size * IVec2::new(index % STRIPS, index / STRIPS).as_dvec2();
            let query = &self.cell(server, key).query;
            query.aim(Aabb { min, max: min + size });
            let news = query.bodies(server, space, Expect::Few);
            self.take_in(server, &news);
        }
        self.cell(server, key).query.aim(bounds);
        if counted {
            self.all_tile_layers = tracker::tile_layers_in_tree().collect();
            // A small platform may lie wholly under the pile, but the tree still shows it.
            let nodes = tracker::bodies_in_tree();
            let in_space =
                nodes.filter(|node| server.physics.body_get_space(node.get_rid()) == self.space);
            let wanted = in_space.filter(|node| self.wants(node.get_collision_layer()));
            let rids: Vec<Rid> = wanted.map(|node| node.get_rid()).collect();
            self.take_in(server, &rids);
        }
    }

    /// The engine is only asked for the shapes that the cell does not know.
    fn count_shapes(&mut self, server: &Server, space: Space, key: IVec2) -> usize {
        self.exclude_known(server, key);
        let (Some(cell), bounds) = (self.grid.cells.get(&key), grid::bounds_of(key)) else {
            return 0;
        };
        let unknown = cell.query.count_everything(server, space);
        cell.query.set_mask(self.wanted_layers);
        let known = cell.all().filter(|entry| self.wants(entry.layers));
        let inside = |source: &Source| {
            let is_inside =
                |piece: &&Piece| piece.bounds().transformed(&source.pose).overlaps(&bounds);
            source.pieces().iter().filter(is_inside).count()
        };
        unknown + known.filter_map(|entry| self.source(entry.slot)).map(inside).sum::<usize>()
    }

    /// Makes the cells that touch `region` count their shapes at their next scan.
    pub(super) fn recount(&mut self, region: Aabb) {
        self.grid.for_cells(grid::Block::covering(region), |_, cell| cell.next_census = 0);
    }

    /// Whether a tile that collides with `mask` lies in `region` without a known body.
    pub(super) fn has_hidden_tiles(&self, region: Aabb, mask: u32) -> bool {
        self.all_tile_layers
            .iter()
            .filter(|layer| layer.is_instance_valid() && layer.is_inside_tree())
            .any(|layer| {
                let in_space =
                    layer.get_world_2d().is_some_and(|world| world.get_space() == self.space);
                in_space
                    && layer.is_enabled()
                    && layer.is_collision_enabled()
                    && self.hides_tile(layer, region, mask)
            })
    }

    fn hides_tile(&self, layer: &Gd<TileMapLayer>, region: Aabb, mask: u32) -> bool {
        let Some(tile_set) = layer.get_tile_set() else { return false };
        let pose = to_pose(layer.get_global_transform());
        let local = region.transformed(&pose.inverse());
        let [min, max] = [local.min, local.max].map(|corner| layer.local_to_map(to_engine(corner)));
        let cells = (min.y..=max.y).flat_map(|y| (min.x..=max.x).map(move |x| Vector2i::new(x, y)));
        let half_tile = to_core(tile_set.get_tile_size().to_vector2()) / 2.0 - DVec2::ONE;
        cells.take(MOST_TILE_CELLS as usize).any(|cell| {
            let collides = layer.get_cell_tile_data(cell).is_some_and(|data| {
                (0..tile_set.get_physics_layers_count()).any(|index| {
                    tile_set.get_physics_layer_collision_layer(index) & mask != 0
                        && data.get_collision_polygons_count(index) > 0
                })
            });
            let tile =
                Aabb::around(to_core(layer.map_to_local(cell)), half_tile).transformed(&pose);
            let mut known = false;
            self.grid.for_entries(tile, false, |entry| known |= entry.role == Role::Tiles);
            collides && !known
        })
    }
}
