//! The part of a venue that an event is for.

use glam::Vec3;

use crate::bounds::Bounds;
use crate::error::{Error, in_range, nearby};
use crate::ids::SectionId;

/// The seats that an event is for. The cost follows their number, and not the crowd's.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Place {
    /// Those in these sections. [`Venue::sections_labelled`](crate::venue::Venue::sections_labelled)
    /// finds them.
    Sections(Vec<SectionId>),
    /// Those in a box.
    Box {
        /// Its least corner.
        min: Vec3,
        /// Its greatest corner.
        max: Vec3,
    },
    /// Those near a point.
    Sphere {
        /// The point.
        centre: Vec3,
        /// In metres.
        radius: f32,
    },
}

/// The points within a distance of a box.
#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub bounds: Bounds,
    pub reach: f32,
}

impl Area {
    pub const EVERYWHERE: Self =
        Self { bounds: Bounds { min: Vec3::ZERO, max: Vec3::ZERO }, reach: f32::INFINITY };

    /// What narrows a place within each section that it touches.
    pub fn of(place: &Place) -> Result<Self, Error> {
        Ok(match *place {
            Place::Sections(_) => Self::EVERYWHERE,
            Place::Box { min, max } => Self {
                bounds: Bounds::of([nearby("a box", min)?, nearby("a box", max)?]),
                reach: 0.0,
            },
            Place::Sphere { centre, radius } => Self {
                bounds: Bounds::point(nearby("a sphere's centre", centre)?),
                reach: in_range("a sphere's radius", radius, [0.0, 1e5])?,
            },
        })
    }

    #[inline]
    pub fn is_everywhere(&self) -> bool {
        self.reach == f32::INFINITY
    }

    #[inline]
    pub fn holds(&self, point: &Vec3) -> bool {
        self.is_everywhere() || self.bounds.distance(Bounds::point(*point)) <= self.reach
    }
}
