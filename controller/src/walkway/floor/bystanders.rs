//! The way round people who stand still in the open, such as guards.
//!
//! The sidestep alone may lead between one of them and a wall, where there is no room to pass.

use glam::Vec2;

use crate::navigation::Area;
use crate::venue::plan;

/// Walkers start round from this far, and pass at this distance.
const NOTICED: f32 = 3.0;
const CLEARANCE: f32 = 0.65;
/// Nobody passes between a wall and someone this close to it.
const NARROWEST_GAP: f32 = 1.0;

/// Someone who stands by a wall.
#[derive(Clone, Copy)]
pub struct Bystander {
    point: Vec2,
    /// Away from the wall.
    open_side: Vec2,
}

impl Bystander {
    /// None for one of a group, among whom detours would lead to and fro.
    pub fn at(point: Vec2, standing: impl Iterator<Item = Vec2>, area: &Area) -> Option<Self> {
        let walls = area.barriers.iter().filter(|barrier| barrier.solid);
        let offsets = walls.map(|wall| point - plan::nearest_on(wall.ends, point));
        let nearest = offsets.min_by_key(|offset| offset.length_squared().to_bits())?;
        let (open_side, gap) = nearest.normalize_and_length();
        let mut company = standing.filter(|other| other.distance(point) < NOTICED).skip(1);
        (gap < NARROWEST_GAP && company.next().is_none()).then_some(Self { point, open_side })
    }

    /// A point to make for in place of `aim`, if the straight way would lead into or behind them.
    pub fn detour(&self, from: Vec2, aim: Vec2) -> Option<Vec2> {
        let along = self.open_side.perp();
        let local = |point: Vec2| {
            Vec2::new((point - self.point).dot(along), (point - self.point).dot(self.open_side))
        };
        let (from, to) = (local(from), local(aim));
        if from.x.abs() > NOTICED || from.x * to.x >= 0.0 {
            return None;
        }
        let depth = from.y + (to.y - from.y) * from.x / (from.x - to.x);
        // Someone who is already beside them steps out from the wall first.
        let lead = if from.y < CLEARANCE / 2.0 { CLEARANCE / 2.0 } else { -CLEARANCE / 2.0 };
        let corner = self.point + self.open_side * CLEARANCE + along * lead * from.x.signum();
        (-NARROWEST_GAP..0.7 * CLEARANCE).contains(&depth).then_some(corner)
    }
}
