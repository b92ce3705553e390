//! The way round a concourse's corners.

use glam::Vec2;

use crate::navigation::{Corner, NavMesh};

/// People pass a corner this far out, each by their own `spread`, where there is room.
const SWING: [f32; 2] = [0.15, 2.0];
/// They swing out by at most this share of their distance to the corner.
const WIDEST_SWING: f32 = 0.7;
/// The room beside a corner is measured in steps of this length.
const PROBE: f32 = 0.2;
/// A gap with less room than this, beyond what one body needs, is passed as a doorway is.
const DOORWAY: f32 = 0.7;

/// The next corner on a walker's way.
#[derive(Clone, Copy, Debug)]
pub struct Turn {
    corner: Vec2,
    /// How far the mesh reaches from it, square to their way: positive to that way's `perp` side.
    room: f32,
    /// The metres from it to their target.
    rest: f32,
}

impl Turn {
    /// None if the way to their `aim` is straight. What is left is measured to `target`, which is the
    /// same for all who go there. `last` saves measuring the same corner again.
    pub fn find(
        mesh: &NavMesh,
        from: Vec2,
        [aim, target]: [Vec2; 2],
        last: Option<Self>,
    ) -> Option<Self> {
        let to = mesh.locate(aim);
        let Corner { place, side } = mesh.first_corner(mesh.locate(from), to)?;
        last.filter(|last| last.corner == place.point).or_else(|| {
            let onward =
                mesh.first_corner(place, to).map_or(to, |next| next.place).point - place.point;
            let through = (place.point - from).normalize_or_zero() + onward.normalize_or_zero();
            let outward = through.normalize_or_zero().perp() * side;
            let probes =
                (1..).map(|step| step as f32 * PROBE).take_while(|&out| out < 2.0 * SWING[1]);
            let room = probes.take_while(|&out| mesh.contains(place.point + outward * out)).last();
            Some(Self {
                corner: place.point,
                room: room.unwrap_or(0.0) * side,
                rest: mesh.distance(place, mesh.locate(target)),
            })
        })
    }

    /// The point to make for, which is beside the corner so that not everyone grazes it.
    pub fn aim(&self, from: Vec2, spread: f32) -> Vec2 {
        let (way, distance) = (self.corner - from).normalize_and_length();
        let swing = (SWING[0] + (SWING[1] - SWING[0]) * spread)
            .min(self.room.abs() / 2.0)
            .min(WIDEST_SWING * distance);
        self.corner + way.perp() * swing.copysign(self.room)
    }

    /// How far they are from it, if it is at a narrow gap.
    pub fn metres_to_doorway(&self, from: Vec2) -> Option<f32> {
        (self.room.abs() < DOORWAY).then(|| from.distance(self.corner))
    }

    pub fn metres_left(&self, from: Vec2) -> f32 {
        from.distance(self.corner) + self.rest
    }
}
