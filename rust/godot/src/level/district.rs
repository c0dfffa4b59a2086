//! Asking for the news of four cells at once.
//!
//! A query costs nearly as much for one cell as for four. Where a crowd keeps all four in use and
//! they hold only tiles, there is seldom any news, so one query tells that none of them need ask.

use glam::IVec2;

use super::grid::{self, Cell};
use super::query::{Expect, Query};
use super::server::Space;
use super::{CROWD, Level, Server};

const CELLS: [IVec2; 4] = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE];

pub struct District {
    /// Leaves out what its cells knew when it was made, so it must go when that changes.
    query: Query,
    asked_epoch: u64,
    is_quiet: bool,
}

/// The first cell of the district that a cell is in.
pub fn corner_of(key: IVec2) -> IVec2 {
    key & !1
}

impl Level {
    /// True only if the cell's own query would find nothing.
    pub(super) fn is_in_quiet_district(
        &mut self,
        server: &Server,
        space: Space,
        key: IVec2,
    ) -> bool {
        let (corner, epoch) = (corner_of(key), self.epoch);
        if let Some(district) = self.grid.districts.get(&corner)
            && district.asked_epoch == epoch
        {
            return district.is_quiet;
        }
        let cells = CELLS.map(|offset| self.grid.cells.get(&(corner + offset)));
        let cells = || cells.iter().flatten();
        let is_settled =
            |cell: &&&Cell| cell.is_in_use(self.tick) && cell.only_tiles && !cell.exclusions_stale;
        if self.has_crowd()
            || cells().filter(is_settled).count() < CELLS.len()
            || cells().map(|cell| cell.shapes).sum::<usize>() >= CROWD as usize
        {
            return false;
        }
        let district = self.grid.districts.entry(corner).or_insert_with(|| {
            let bounds = grid::bounds_of(corner).union(grid::bounds_of(corner + 1));
            let query = server.query(bounds, self.wanted_layers);
            let known = cells().flat_map(|cell| &cell.entries);
            let sources = known.filter_map(|entry| self.sources[entry.slot as usize].as_ref());
            query.exclude(server, sources.map(|source| source.rid));
            District { query, asked_epoch: 0, is_quiet: false }
        });
        district.asked_epoch = epoch;
        district.is_quiet = district.query.bodies(server, space, Expect::Few).is_empty();
        district.is_quiet
    }
}
