//! The way round a concourse's corners.

use glam::Vec2;

use crate::navigation::{Corner, NavMesh};

/// People pass a corner this far out, each by their own `berth`, where there is room.
const SWING: [f32; 2] = [0.15, 2.0];
/// They swing out by at most this share of the opening, and of their distance to the corner.
const MOST_SWING: [f32; 2] = [0.5, 0.7];

/// The next corner on a walker's way.
#[derive(Clone, Copy, Debug)]
pub struct Turn {
    corner: Corner,
    /// The metres from it to their target.
    rest: f32,
}

impl Turn {
    /// None if the way is straight. `last` saves measuring the rest of the path again.
    pub fn find(mesh: &NavMesh, from: Vec2, to: Vec2, last: Option<Self>) -> Option<Self> {
        let to = mesh.locate(to);
        let corner = mesh.first_corner(mesh.locate(from), to)?;
        let known = last.filter(|last| last.corner.place.point == corner.place.point);
        Some(Self {
            corner,
            rest: known.map_or_else(|| mesh.distance(corner.place, to), |it| it.rest),
        })
    }

    /// The point to make for, which is beside the corner so that not everyone grazes it.
    pub fn aim(&self, from: Vec2, berth: f32) -> Vec2 {
        let Corner { place, room } = self.corner;
        let (way, distance) = (place.point - from).normalize_and_length();
        let swing = (SWING[0] + (SWING[1] - SWING[0]) * berth)
            .min(MOST_SWING[0] * room.abs())
            .min(MOST_SWING[1] * distance);
        place.point + way.perp() * swing.copysign(room)
    }

    pub fn metres_left(&self, from: Vec2) -> f32 {
        from.distance(self.corner.place.point) + self.rest
    }
}
