//! All the shapes of one physics body. Bodies whose shapes are alike share them.

use std::rc::Rc;

use surefoot_core::Aabb;

use super::Source;
use super::piece::Piece;
use crate::pool::Pool;

/// Shapes with more users than this are read so often that they stay in the processor's cache.
const COMMON: usize = 8;

#[derive(Clone, PartialEq)]
pub struct Shapes {
    pieces: Box<[Piece]>,
    /// Around the enabled pieces, in the body's coordinates.
    bounds: Aabb,
}

impl Default for Shapes {
    fn default() -> Self {
        Self { pieces: [].into(), bounds: Aabb::EMPTY }
    }
}

impl Source {
    #[inline]
    pub fn pieces(&self) -> &[Piece] {
        &self.shapes.pieces
    }

    /// Around the enabled pieces, in the body's coordinates.
    #[inline]
    pub(super) fn bounds(&self) -> Aabb {
        self.shapes.bounds
    }

    #[inline]
    pub(super) fn has_common_shapes(&self) -> bool {
        Rc::strong_count(&self.shapes) > COMMON
    }

    /// Other sources do not see the change. Follow one that moves the bounds with [`Self::reshape`].
    pub(super) fn pieces_mut(&mut self) -> &mut Box<[Piece]> {
        &mut Rc::make_mut(&mut self.shapes).pieces
    }

    pub(super) fn reshape(&mut self) {
        let Shapes { pieces, bounds } = Rc::make_mut(&mut self.shapes);
        *bounds = pieces.iter().map(Piece::bounds).fold(Aabb::EMPTY, Aabb::union);
        (self.reshaped, self.may_share) = (true, true);
    }

    #[inline]
    pub(super) fn share_shapes(&mut self, pool: &mut Pool<Shapes>) {
        if std::mem::take(&mut self.may_share) {
            self.shapes = pool.share(Key(self.pieces()), Rc::clone(&self.shapes));
        }
    }
}

struct Key<'a>(&'a [Piece]);

impl std::hash::Hash for Key<'_> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.0.iter().for_each(|piece| piece.key().hash(state));
    }
}
