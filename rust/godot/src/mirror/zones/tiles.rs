//! Zones that are tiles, which a tile set's custom data names. Editing a cell is silent, so the
//! cells round each body are read once in every epoch.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use godot::classes::{Engine, TileMapLayer};
use godot::prelude::*;
use rustc_hash::FxHashMap;
use slotmap::SecondaryMap;
use surefoot_core::level::Shape;
use surefoot_core::world::GatherRequest;
use surefoot_core::{Aabb, ColliderId, Convex, DAffine2, DVec2, Level, Zone, ZoneKind};

use crate::engine::convert::{to_core, to_pose};
use crate::engine::tree::{any_thread_callable, nodes_of_class};
use crate::engine::{Caster, Handle};
use crate::report::Reported;

const KIND_DATA: &str = "surefoot_zone";
const FLOW_DATA: &str = "surefoot_flow";

/// In a region of more cells than this, only those that have tiles are visited.
const MOST_CELLS: f64 = 4096.0;

#[derive(Default)]
pub struct TileZones {
    /// `None` until the first reading.
    watch: Option<Watch>,
    /// The layers whose tile sets have zones.
    layers: FxHashMap<InstanceId, Layer>,
}

/// Every tile layer in the tree. Each says when it is given another tile set, or that one changes.
struct Watch {
    layers: FxHashMap<InstanceId, Handle<TileMapLayer>>,
    /// Nodes of any class that have entered the tree.
    added: Vec<InstanceId>,
    caster: Caster<TileMapLayer>,
    has_changed: Arc<AtomicBool>,
    on_changed: Callable,
}

/// Where in a tile set the zones are.
#[derive(Clone, Copy, PartialEq)]
struct Layout {
    kind: i32,
    flow: Option<i32>,
    tile_size: DVec2,
}

struct Layer {
    node: Handle<TileMapLayer>,
    layout: Layout,
    /// A zone with no shape, which remembers the layer's motion for cells that are read later.
    anchor: ColliderId,
    moved_in_tick: Option<u64>,
    cells: FxHashMap<Vector2i, Cell>,
    zones: SecondaryMap<ColliderId, ()>,
    reported: Reported,
}

#[derive(Default)]
struct Cell {
    zone: Option<ColliderId>,
    read_epoch: u64,
    used_tick: u64,
}

impl TileZones {
    /// Call for every node that enters the tree.
    pub fn note(&mut self, node: InstanceId) {
        self.watch.iter_mut().for_each(|watch| watch.added.push(node));
    }

    #[inline]
    pub fn are_in_use(&self) -> bool {
        !self.layers.is_empty()
    }

    pub fn read_layers(&mut self, level: &mut Level, space: Rid, tick: u64) {
        let watch = self.watch.get_or_insert_with(Watch::new);
        watch.take_added();
        if watch.has_changed.swap(false, Ordering::Relaxed) {
            let found = watch.layers.values().filter_map(|&node| Some((node, Layout::of(node)?)));
            let mut found: FxHashMap<_, _> = found.map(|found| (found.0.id(), found)).collect();
            self.keep_layers(level, |layer| {
                let is_same = found.get(&layer.node.id()).is_some_and(|now| now.1 == layer.layout);
                is_same && found.remove(&layer.node.id()).is_some()
            });
            let new =
                found.into_values().filter_map(|(node, layout)| Layer::new(level, node, layout));
            self.layers.extend(new.map(|layer| (layer.node.id(), layer)));
        }
        for layer in self.layers.values() {
            let node = layer.node.to_gd().filter(|node| node.is_inside_tree() && node.is_enabled());
            let is_here = node
                .and_then(|node| node.get_world_2d())
                .is_some_and(|world| world.get_space() == space);
            let layers = if is_here { u32::MAX } else { 0 };
            if level.get(layer.anchor).is_some_and(|anchor| anchor.layers() != layers) {
                layer.ids().for_each(|id| _ = level.set_layers(id, layers));
            }
        }
        self.read_poses(level, tick);
    }

    pub fn read_poses(&mut self, level: &mut Level, tick: u64) {
        for layer in self.layers.values_mut() {
            let Some(pose) = layer.pose() else { continue };
            if level.get(layer.anchor).is_some_and(|anchor| *anchor.pose() != pose) {
                layer.ids().for_each(|id| _ = level.move_platform(id, pose));
                layer.moved_in_tick = Some(tick);
            }
        }
    }

    pub fn read_cells(
        &mut self,
        level: &mut Level,
        request: &GatherRequest,
        epoch: u64,
        tick: u64,
    ) {
        for layer in self.layers.values_mut() {
            // A body may still have to see where the cells were.
            let is_moving = layer.moved_in_tick.is_some_and(|moved| moved + 2 > tick);
            let region = request.region.grown(if is_moving { request.margin } else { 0.0 });
            layer.read_region(level, region, epoch, tick);
        }
    }

    pub fn object_of(&self, id: ColliderId) -> Option<InstanceId> {
        self.layers.values().find(|layer| layer.zones.contains_key(id)).map(|layer| layer.node.id())
    }

    pub fn end_tick(&mut self) {
        self.watch.iter_mut().for_each(Watch::take_added);
    }

    /// Forgets freed layers, and the cells that nobody has asked about since `tick`.
    pub fn forget_unused(&mut self, level: &mut Level, tick: u64) {
        self.watch.iter_mut().for_each(|watch| watch.layers.retain(|_, layer| layer.is_alive()));
        self.keep_layers(level, |layer| layer.node.is_alive());
        for Layer { cells, zones, .. } in self.layers.values_mut() {
            let unused = cells.extract_if(|_, cell| cell.used_tick < tick);
            for id in unused.filter_map(|(_, cell)| cell.zone) {
                _ = (zones.remove(id), level.remove(id));
            }
        }
    }

    fn keep_layers(&mut self, level: &mut Level, mut keeps: impl FnMut(&Layer) -> bool) {
        for (_, layer) in self.layers.extract_if(|_, layer| !keeps(layer)) {
            layer.ids().for_each(|id| _ = level.remove(id));
        }
    }
}

impl Watch {
    fn new() -> Self {
        let has_changed = Arc::new(AtomicBool::new(true));
        let flag = has_changed.clone();
        Self {
            layers: FxHashMap::default(),
            added: nodes_of_class::<TileMapLayer>().iter().map(Gd::instance_id).collect(),
            caster: Caster::default(),
            has_changed,
            on_changed: any_thread_callable("surefoot_tiles_changed", move || {
                flag.store(true, Ordering::Relaxed);
            }),
        }
    }

    fn take_added(&mut self) {
        for layer in self.added.drain(..).filter_map(|node| self.caster.cast(node)) {
            self.has_changed.store(true, Ordering::Relaxed);
            // The editor reads the level afresh for each question.
            if self.layers.insert(layer.id(), layer).is_none()
                && !Engine::singleton().is_editor_hint()
                && let Some(mut node) = layer.to_gd()
            {
                node.connect("changed", &self.on_changed);
            }
        }
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        for mut node in self.layers.values().filter_map(|layer| layer.to_gd()) {
            if node.is_connected("changed", &self.on_changed) {
                node.disconnect("changed", &self.on_changed);
            }
        }
    }
}

impl Layout {
    fn of(layer: Handle<TileMapLayer>) -> Option<Self> {
        let tile_set = layer.to_gd()?.get_tile_set()?;
        let find = |name: &str| {
            Some(tile_set.get_custom_data_layer_by_name(name)).filter(|&index| index >= 0)
        };
        let tile_size = to_core(tile_set.get_tile_size().to_vector2());
        Some(Self { kind: find(KIND_DATA)?, flow: find(FLOW_DATA), tile_size })
    }
}

impl Layer {
    fn new(level: &mut Level, node: Handle<TileMapLayer>, layout: Layout) -> Option<Self> {
        let (cells, zones, reported) = Default::default();
        let anchor = level.add_zone(Vec::new(), Zone::default(), 0, DAffine2::ZERO).ok()?;
        let layer = Self { node, layout, anchor, moved_in_tick: None, cells, zones, reported };
        _ = level.place_platform(anchor, layer.pose().unwrap_or(DAffine2::ZERO));
        Some(layer)
    }

    fn ids(&self) -> impl Iterator<Item = ColliderId> {
        self.zones.keys().chain([self.anchor])
    }

    fn pose(&self) -> Option<DAffine2> {
        self.node.is_inside_tree()?.then_some(())?;
        self.node.get_global_transform().filter(Transform2D::is_finite).map(to_pose)
    }

    fn read_region(
        &mut self,
        level: &mut Level,
        region: Aabb,
        epoch: u64,
        tick: u64,
    ) -> Option<()> {
        let anchor = level.get(self.anchor).filter(|anchor| anchor.layers() != 0)?;
        let to_layer = Some(anchor.pose().inverse()).filter(DAffine2::is_finite)?;
        let Aabb { min, max } = region.transformed(&to_layer);
        let (first, last) =
            ((min / self.layout.tile_size).floor(), (max / self.layout.tile_size).floor());
        let node = self.node.to_gd()?;
        if (last - first + 1.0).element_product() <= MOST_CELLS {
            for y in first.y as i32..=last.y as i32 {
                for x in first.x as i32..=last.x as i32 {
                    self.read_cell(level, &node, Vector2i::new(x, y), epoch, tick);
                }
            }
        } else {
            let is_inside = |at: &Vector2i| {
                let at = to_core(at.to_vector2());
                at.cmpge(first).all() && at.cmple(last).all()
            };
            let used = node.get_used_cells();
            let cells: Vec<_> =
                self.cells.keys().copied().chain(used.iter_shared()).filter(is_inside).collect();
            cells.into_iter().for_each(|at| self.read_cell(level, &node, at, epoch, tick));
        }
        Some(())
    }

    fn read_cell(
        &mut self,
        level: &mut Level,
        node: &Gd<TileMapLayer>,
        at: Vector2i,
        epoch: u64,
        tick: u64,
    ) {
        let cell = self.cells.entry(at).or_default();
        cell.used_tick = tick;
        if std::mem::replace(&mut cell.read_epoch, epoch) == epoch {
            return;
        }
        match (cell.zone, zone_at(node, at, self.layout, &mut self.reported)) {
            (None, None) => {}
            (Some(id), Some(zone)) => _ = level.set_zone(id, zone),
            (Some(id), None) => _ = (cell.zone.take(), self.zones.remove(id), level.remove(id)),
            (None, Some(zone)) => {
                let bounds =
                    Aabb::around(to_core(node.map_to_local(at)), self.layout.tile_size / 2.0);
                let shapes = vec![Shape::solid(Convex::rectangle(bounds))];
                cell.zone = level.add_zone_beside(self.anchor, shapes, zone).ok();
                self.zones.extend(cell.zone.map(|id| (id, ())));
            }
        }
    }
}

fn zone_at(
    node: &Gd<TileMapLayer>,
    at: Vector2i,
    layout: Layout,
    reported: &mut Reported,
) -> Option<Zone> {
    let data = node.get_cell_tile_data(at)?;
    let value = data.get_custom_data_by_layer_id(layout.kind);
    let name = if value.booleanize() { value.to_string() } else { return None };
    let kind = match name.as_str() {
        "ladder" => ZoneKind::Ladder,
        "water" => ZoneKind::Water,
        "wind" => ZoneKind::Wind,
        _ => {
            let problem = format_args!("{KIND_DATA} of the tile at {at} is \"{name}\"");
            let fix = "Make it the String ladder, water or wind, or leave it empty.";
            reported.error(node, "kind", format_args!("{problem}, so it is no zone. {fix}"));
            return None;
        }
    };
    let value =
        layout.flow.map(|index| data.get_custom_data_by_layer_id(index)).unwrap_or_default();
    let flow = value.try_to::<Vector2>().ok().filter(|flow| flow.is_finite());
    if flow.is_none() && !value.is_nil() {
        let problem = format_args!("{FLOW_DATA} of the tile at {at} is {value}");
        reported.error(
            node,
            "flow",
            format_args!("{problem}, so it has no flow. Make it a finite Vector2."),
        );
    }
    Some(Zone { kind, flow: flow.map_or(DVec2::ZERO, to_core) })
}
