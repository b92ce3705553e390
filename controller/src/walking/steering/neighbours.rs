//! What the people in sight do to a group of walkers. Each is held against all eight at once.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, mask32x8};
use glam::Vec2;

use super::group::Group;
use super::vec2x8::{LANES, Vec2x8};
use super::{BODY, SIGHT, TIME_GAP};
use crate::random::mix;
use crate::walking::grid::Grid;

/// Neighbours push from this distance on.
pub const PERSONAL_SPACE: f32 = 0.56;
/// The push at a touch, beside a wish of 1: from one who has the right of way, and one who has not.
pub const PUSH: [f32; 2] = [4.0, 0.15];
/// Someone this far ahead counts in full, and someone abreast not at all.
pub const WELL_AHEAD: f32 = 0.35;
/// Someone ahead is in the way if they are within this distance of the walker's line.
pub const SIDESTEP_WIDTH: f32 = 0.6;
/// People who meet head on pass on the right, unless they are this far over already.
pub const KEEP_RIGHT: f32 = 0.04;
/// A walker steps round anyone who is not this much faster, in metres a second.
pub const EAGERNESS: f32 = 0.2;
/// Two people this close are on one spot.
const ONE_SPOT: f32 = 1e-2;
/// Less than this is rounding: it must not stop someone who slides past square to a blocker.
pub const GRAZE: f32 = 1e-5;
const SIGN: u32 = 1 << 31;

/// The sum of each walker's neighbours.
pub struct Influence<S: Simd> {
    pub push: Vec2x8<S>,
    /// To the right, away from those whom the walker is closing on.
    pub sidestep: f32x8<S>,
    /// Their number, weighted toward the near and those ahead.
    pub crowding: f32x8<S>,
}

/// What lies along each walker's heading.
pub struct Room<S: Simd> {
    /// How far they can go before touching anyone, if that is near enough to slow them.
    pub metres: f32x8<S>,
    /// The way to that person, and whether the walker goes before them.
    pub blocker: Vec2x8<S>,
    pub goes_first: mask32x8<S>,
}

/// Someone who could push or slow one of the group, and the way to them.
#[repr(align(32))]
#[derive(Clone, Copy, Debug, Default)]
struct Near {
    offset: [[f32; LANES]; 2],
    /// A mask of the walkers who go before them.
    yields: [i32; LANES],
    id: u32,
    rank: f32,
}

/// Scratch space for one group after another.
#[derive(Clone, Debug, Default)]
pub struct Neighbours {
    near: Vec<Near>,
    count: usize,
}

impl Neighbours {
    pub fn with_capacity(people: usize) -> Self {
        Self { near: Vec::with_capacity(people), count: 0 }
    }

    /// Finds the group's neighbours, and sums them.
    #[inline(always)]
    pub fn weigh<S: Simd>(&mut self, group: &Group<S>, grid: &Grid) -> Influence<S> {
        let (simd, zero) = (group.simd, group.splat(0.0));
        let (mut sidestep, mut crowding, mut count) = (zero, zero, 0);
        let (pace, reach) =
            (group.pace + EAGERNESS, (group.speed * TIME_GAP + BODY).max(PERSONAL_SPACE));
        let reach_squared = reach * reach;
        for run in grid.runs(group.bounds(SIGHT)) {
            if self.near.len() < count + run.len() {
                self.near.resize(count + run.len(), Near::default());
            }
            let list = self.near.as_mut_slice();
            for other in run {
                let offset = Vec2x8::splat(simd, other.position) - group.eyes;
                let squared = offset.dot(offset);
                // Written every time and kept if it counts, which needs no branch.
                let near = &mut list[count];
                (near.offset, near.id, near.rank) = (offset.to_arrays(), other.id, other.rank);
                count += usize::from(squared.simd_lt(reach_squared).any_true());

                let ahead = offset.dot(group.direction).max(0.0).min(WELL_AHEAD);
                let weight = (SIGHT * SIGHT - squared).max(0.0) * ahead;
                crowding += weight;

                let onward = Vec2x8::splat(simd, other.velocity).dot(group.direction);
                let across = group.direction.perp_dot(offset) - KEEP_RIGHT;
                let in_the_way = (SIDESTEP_WIDTH - across.abs()).max(0.0);
                let urgency = in_the_way * weight * (pace - onward).max(0.0);
                sidestep -= (urgency.to_bits() | (across.to_bits() & SIGN)).bitcast::<f32x8<S>>();
            }
        }
        self.count = count;
        let unit = 1.0 / (SIGHT * SIGHT * WELL_AHEAD);
        let push = self.push(group, grid);
        Influence { push, sidestep: sidestep * (unit / SIDESTEP_WIDTH), crowding: crowding * unit }
    }

    #[inline(always)]
    fn push<S: Simd>(&mut self, group: &Group<S>, grid: &Grid) -> Vec2x8<S> {
        let (mut push, mut closest) = (Vec2x8::splat(group.simd, Vec2::ZERO), group.splat(1.0));
        let space = PERSONAL_SPACE * PERSONAL_SPACE;
        let unit = 1.0 / (BODY * ((space - BODY * BODY) * (space - BODY * BODY)));
        for near in &mut self.near[..self.count] {
            let mut offset = Vec2x8::load(group.simd, &near.offset);
            // Just after a handover, the last zone's border still shows the walker too.
            offset.x = group.id.simd_eq(near.id).select(group.splat(2.0 * SIGHT), offset.x);
            let goes_first = group.rank.simd_lt(near.rank)
                | (group.rank.simd_eq(near.rank) & group.id.simd_lt(near.id));
            (near.offset[0], near.yields) =
                (offset.x.to_array(), goes_first.to_vector().to_array());

            let squared = offset.dot(offset);
            closest = closest.min(squared);
            let closeness = (space - squared).max(0.0);
            let strength =
                goes_first.select(group.splat(PUSH[1] * unit), group.splat(PUSH[0] * unit));
            push = push - offset * (closeness * closeness * strength);
        }
        if closest.simd_lt(ONE_SPOT * ONE_SPOT).any_true() {
            let tie_breaks = tie_breaks(group.eyes.to_arrays(), group.id.to_array(), grid);
            push = push + Vec2x8::load(group.simd, &tie_breaks);
        }
        push
    }

    #[inline(always)]
    pub fn room<S: Simd>(&self, group: &Group<S>, heading: Vec2x8<S>) -> Room<S> {
        let (mut metres, mut blocker) = (group.splat(SIGHT), heading);
        let mut yields = i32x8::splat(group.simd, 0);
        for near in &self.near[..self.count] {
            let offset = Vec2x8::load(group.simd, &near.offset);
            let (ahead, across) = (offset.dot(heading), offset.perp_dot(heading));
            let overlap = BODY * BODY - across * across;
            let room = ahead - overlap.max(0.0).sqrt();
            let room = ahead.min(overlap).simd_gt(GRAZE).select(room, group.splat(SIGHT));
            let first = room.simd_lt(metres);
            metres = metres.min(room);
            blocker = Vec2x8::select(first, offset, blocker);
            yields = first.select(i32x8::load_array_ref(group.simd, &near.yields), yields);
        }
        Room { metres: metres.max(0.0), blocker, goes_first: yields.simd_lt(0) }
    }
}

/// For each walker, the push from those on the same spot, whose offsets give no direction.
#[cold]
fn tie_breaks([x, y]: [[f32; LANES]; 2], ids: [u32; LANES], grid: &Grid) -> [[f32; LANES]; 2] {
    let pushes: [Vec2; LANES] = std::array::from_fn(|lane| {
        let others = grid.within(Vec2::new(x[lane], y[lane]), ONE_SPOT);
        others.filter(|other| other.id != ids[lane]).map(|other| parting(ids[lane], other.id)).sum()
    });
    [pushes.map(|push| push.x), pushes.map(|push| push.y)]
}

/// The push on one of two people on the same spot. They get opposite answers.
fn parting(me: u32, other: u32) -> Vec2 {
    let bits = mix(u64::from(me.min(other)) << 32 | u64::from(me.max(other)));
    let direction = Vec2::new(f32::from(bits as i16) + 0.5, f32::from((bits >> 16) as i16));
    direction.normalize() * if me < other { 2.0 } else { -2.0 }
}
