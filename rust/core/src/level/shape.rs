//! One shape of a collider.

use glam::{DAffine2, DMat2, DVec2};
use smallvec::SmallVec;

use super::aabb32::Aabb32;
use super::surface::OneWay;
use crate::error::{Error, require_finite};
use crate::geometry::{Aabb, Convex, Outline, PosedPart};

/// Long outlines are culled in runs of this many parts.
const RUN: usize = 32;

/// A convex shape, the segments of a concave outline, or a separation ray.
#[derive(Clone, Debug, PartialEq)]
pub struct ConvexParts(Parts);

#[derive(Clone, Debug, PartialEq)]
enum Parts {
    One(Convex),
    Ray { line: Convex, slides: bool },
    Many { parts: Box<[Convex]>, runs: Box<[Aabb]> },
}

impl From<Convex> for ConvexParts {
    fn from(only: Convex) -> Self {
        Self(Parts::One(only))
    }
}

impl FromIterator<Convex> for ConvexParts {
    fn from_iter<I: IntoIterator<Item = Convex>>(parts: I) -> Self {
        let parts: Box<[Convex]> = parts.into_iter().collect();
        let around = |run: &[Convex]| run.iter().map(Convex::bounds).fold(Aabb::EMPTY, Aabb::union);
        Self(Parts::Many { runs: parts.chunks(RUN).map(around).collect(), parts })
    }
}

impl ConvexParts {
    /// A ray down from the origin. In a body's [`Outline`] it holds the body off what its tip meets,
    /// and lifts it up stairs. Unless it `slides`, every slope is level to it. To others it is a line.
    pub fn separation_ray(length: f64, slides: bool) -> Option<Self> {
        let line = Convex::new(&[DVec2::ZERO, DVec2::Y * length], 0.0)?;
        Some(Self(Parts::Ray { line, slides }))
    }

    #[inline]
    pub fn all(&self) -> &[Convex] {
        match &self.0 {
            Parts::One(only) | Parts::Ray { line: only, .. } => std::slice::from_ref(only),
            Parts::Many { parts, .. } => parts,
        }
    }

    #[inline]
    pub(crate) fn bounds(&self) -> Aabb {
        match &self.0 {
            Parts::One(only) | Parts::Ray { line: only, .. } => only.bounds(),
            Parts::Many { runs, .. } => runs.iter().copied().fold(Aabb::EMPTY, Aabb::union),
        }
    }

    /// Visits the parts whose bounds pass `is_near`. A lone part is taken to pass.
    #[inline]
    pub(crate) fn for_near(&self, is_near: impl Fn(Aabb) -> bool, mut visit: impl FnMut(&Convex)) {
        match &self.0 {
            Parts::One(only) | Parts::Ray { line: only, .. } => visit(only),
            Parts::Many { parts, runs } => {
                let near = parts.chunks(RUN).zip(runs).filter(|(_, bounds)| is_near(**bounds));
                near.flat_map(|(run, _)| run).filter(|part| is_near(part.bounds())).for_each(visit);
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    pub parts: ConvexParts,
    /// From the shape's coordinates to its collider's.
    pub transform: DAffine2,
    /// Its direction is in the shape's coordinates, and turns with it.
    pub one_way: Option<OneWay>,
    pub enabled: bool,
}

impl Shape {
    pub fn solid(parts: impl Into<ConvexParts>) -> Self {
        Self { parts: parts.into(), transform: DAffine2::IDENTITY, one_way: None, enabled: true }
    }

    /// In the collider's coordinates. A disabled shape has none.
    pub fn bounds(&self) -> Aabb {
        if self.enabled { self.parts.bounds().transformed(&self.transform) } else { Aabb::EMPTY }
    }

    /// The shape's pose in the world, for a pose of its collider.
    #[inline]
    pub fn pose_in(&self, collider: &DAffine2) -> DAffine2 {
        if self.transform == DAffine2::IDENTITY { *collider } else { *collider * self.transform }
    }

    /// Whether this is `before` itself, which may have moved.
    pub(crate) fn continues(&self, before: &Self) -> bool {
        self.enabled && before.enabled && self.parts == before.parts
    }

    pub(crate) fn has_moved_from(&self, before: &Self) -> bool {
        self.transform != before.transform && self.continues(before)
    }

    fn check(&self) -> Result<(), Error> {
        require_finite("a shape's transform", &self.transform.to_cols_array())?;
        self.parts.all().iter().try_for_each(Convex::check)?;
        self.one_way.map_or(Ok(()), |one_way| require_finite("one_way.up", &one_way.up.to_array()))
    }
}

impl Outline {
    /// The enabled shapes, turned and scaled by `basis`. `None` if there are none.
    pub fn of(shapes: &[Shape], basis: DMat2) -> Option<Self> {
        let mut outline = Self::default();
        outline.fit(shapes, basis).then_some(outline)
    }

    /// [`Outline::of`] in place, which allocates only to grow. Returns false, and changes nothing,
    /// if no shape is enabled.
    pub fn fit(&mut self, shapes: &[Shape], basis: DMat2) -> bool {
        let basis = DAffine2::from_mat2(basis);
        let enabled = (0..).zip(shapes).filter(|(_, shape)| shape.enabled);
        self.fit_parts(enabled.flat_map(|(index, shape)| {
            let slides = match shape.parts.0 {
                Parts::Ray { slides, .. } => Some(slides),
                _ => None,
            };
            let pose = shape.pose_in(&basis);
            shape.parts.all().iter().map(move |convex| PosedPart {
                shape: index,
                convex,
                pose,
                slides,
            })
        }))
    }
}

/// A collider's shapes, with their bounds side by side so that culling reads little memory.
#[derive(Clone, Debug)]
pub(crate) struct Shapes {
    pub list: Box<[Shape]>,
    /// One for each shape.
    pub briefs: SmallVec<[Brief; 1]>,
    pub bounds: Aabb,
}

/// What a gather needs to know of a shape before it reads the shape itself.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Brief {
    pub bounds: Aabb32,
    /// It is one sharp, solid box, which its transform only shifts.
    pub is_solid_box: bool,
}

impl Shapes {
    pub fn new(list: Vec<Shape>) -> Result<Self, Error> {
        list.iter().try_for_each(Shape::check)?;
        let brief = |shape: &Shape| Brief {
            bounds: Aabb32::around(shape.bounds()),
            is_solid_box: shape.one_way.is_none()
                && matches!(&shape.parts.0, Parts::One(only) if only.as_box_at(&shape.transform).is_some()),
        };
        Ok(Self {
            briefs: list.iter().map(brief).collect(),
            bounds: list.iter().map(Shape::bounds).fold(Aabb::EMPTY, Aabb::union),
            list: list.into(),
        })
    }
}
