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

impl Shapes {
    pub(super) fn of(pieces: Box<[Piece]>) -> Rc<Self> {
        let bounds = pieces.iter().map(Piece::bounds).fold(Aabb::EMPTY, Aabb::union);
        Rc::new(Self { pieces, bounds })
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

    /// For changes that leave the bounds as they are. Other sources do not see them.
    pub(super) fn pieces_mut(&mut self) -> &mut [Piece] {
        &mut Rc::make_mut(&mut self.shapes).pieces
    }

    /// Takes the pieces away, to be given back to [`Self::set_pieces`].
    pub(super) fn take_pieces(&mut self) -> Box<[Piece]> {
        std::mem::take(&mut Rc::make_mut(&mut self.shapes).pieces)
    }

    pub(super) fn set_pieces(&mut self, pieces: Box<[Piece]>) {
        self.shapes = Shapes::of(pieces);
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
