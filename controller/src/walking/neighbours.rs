//! What the people in sight do to a walker, worked out four at a time.
//!
//! Only exactly rounded operations are used, summed in a fixed order, so the result is the same on
//! every processor.

use glam::{Vec2, Vec4};

use super::grid::{Grid, Mover, SIGHT};
use super::steering::BODY;
use crate::random::mix;

/// Neighbours push from this distance on.
const PERSONAL_SPACE: f32 = 0.72;
/// The push at a touch, beside a wish of 1: from one who has the right of way, and one who has not.
const PUSH: [f32; 2] = [2.2, 0.3];
/// Someone ahead is in the way if they are within this distance of the walker's line.
const SIDESTEP_WIDTH: f32 = 0.6;
/// People who meet head on pass on the right, unless they are this far over already.
const KEEP_RIGHT: f32 = 0.08;

/// The sum of a walker's neighbours.
#[derive(Clone, Copy, Debug, Default)]
pub struct Influence {
    pub push: Vec2,
    /// To the right, away from those whom the walker is closing on.
    pub sidestep: f32,
    /// Their number, weighted toward the near and those ahead.
    pub crowding: f32,
}

/// The offsets of four neighbours from the walker.
#[derive(Clone, Copy, Debug)]
struct Four {
    x: Vec4,
    y: Vec4,
}

/// Scratch space for one walker after another.
#[derive(Debug, Default)]
pub struct Neighbours {
    /// The first `count` are in sight, as indices into the grid.
    near: Vec<u32>,
    count: usize,
    fours: Vec<Four>,
}

impl Neighbours {
    pub fn with_capacity(people: usize) -> Self {
        Self { near: Vec::with_capacity(people), count: 0, fours: Vec::with_capacity(people / 4) }
    }

    pub fn forget(&mut self) {
        self.count = 0;
        self.fours.clear();
    }

    /// Finds the neighbours of someone who wishes to go in `direction`, and sums them.
    #[inline]
    pub fn weigh(&mut self, me: &Mover, direction: Vec2, grid: &Grid) -> Influence {
        self.gather(me, grid);
        let (movers, right, pace) = (grid.movers(), direction.perp(), me.velocity.length() + 0.2);
        let [mut push_x, mut push_y, mut sidestep, mut crowding] = [Vec4::ZERO; 4];
        for start in (0..self.count).step_by(4) {
            // Lanes past the last neighbour repeat it, and are then moved out of sight.
            let at = |lane: usize| &movers[self.near[(start + lane).min(self.count - 1)] as usize];
            let others = [at(0), at(1), at(2), at(3)];
            let lanes = |field: fn(&Mover) -> f32| {
                Vec4::new(field(others[0]), field(others[1]), field(others[2]), field(others[3]))
            };
            let real =
                Vec4::new(0.0, 1.0, 2.0, 3.0).cmplt(Vec4::splat((self.count - start) as f32));
            let mut x =
                Vec4::select(real, lanes(|m| m.position.x) - me.position.x, Vec4::splat(SIGHT));
            let mut y = Vec4::select(real, lanes(|m| m.position.y) - me.position.y, Vec4::ZERO);
            let same_spot = (x * x + y * y).cmplt(Vec4::splat(1e-8));
            if same_spot.any() {
                for lane in (0..4).filter(|&lane| same_spot.test(lane)) {
                    (x[lane], y[lane]) = (parting(me.id, others[lane].id) * 1e-3).into();
                }
            }
            self.fours.push(Four { x, y });

            let squared = x * x + y * y;
            let distance = squared.sqrt();
            let inverse = Vec4::ONE / distance;
            let ahead = (x * direction.x + y * direction.y) * inverse;
            crowding += (1.0 - squared * (1.0 / (SIGHT * SIGHT))) * (1.0 + ahead);

            let (ranks, mine) = (lanes(|m| m.rank), Vec4::splat(me.rank));
            let goes_first = mine.cmplt(ranks)
                | (mine.cmpeq(ranks) & Vec4::splat(me.id as f32).cmplt(lanes(|m| m.id as f32)));
            let closeness =
                ((PERSONAL_SPACE - distance) * (1.0 / (PERSONAL_SPACE - BODY))).max(Vec4::ZERO);
            let push = closeness
                * closeness
                * inverse
                * Vec4::select(goes_first, Vec4::splat(PUSH[1]), Vec4::splat(PUSH[0]));
            (push_x, push_y) = (push_x - x * push, push_y - y * push);

            let onward =
                lanes(|m| m.velocity.x) * direction.x + lanes(|m| m.velocity.y) * direction.y;
            let across = x * right.x + y * right.y - KEEP_RIGHT;
            let in_the_way = (1.0 - across.abs() * (1.0 / SIDESTEP_WIDTH)).max(Vec4::ZERO)
                * ahead.max(Vec4::ZERO);
            let urgency = (pace - onward).max(Vec4::ZERO) * (1.0 - distance * (1.0 / SIGHT));
            sidestep -= (in_the_way * urgency).copysign(across);
        }
        let sum = |lanes: Vec4| (lanes.x + lanes.z) + (lanes.y + lanes.w);
        Influence {
            push: Vec2::new(sum(push_x), sum(push_y)),
            sidestep: sum(sidestep),
            crowding: sum(crowding),
        }
    }

    /// How far the walker can go along `heading` before touching anyone.
    #[inline]
    pub fn room(&self, heading: Vec2) -> f32 {
        let mut least = Vec4::splat(SIGHT);
        for &Four { x, y } in &self.fours {
            let (ahead, across) = (x * heading.x + y * heading.y, x * heading.y - y * heading.x);
            let overlap = BODY * BODY - across * across;
            let room = ahead - overlap.max(Vec4::ZERO).sqrt();
            least = Vec4::select(
                ahead.cmpgt(Vec4::ZERO) & overlap.cmpgt(Vec4::ZERO),
                least.min(room),
                least,
            );
        }
        least.min_element().max(0.0)
    }

    /// Whoever the walker would touch first along `heading`.
    pub fn blocker<'a>(&self, me: &Mover, heading: Vec2, grid: &'a Grid) -> Option<&'a Mover> {
        let others = self.near[..self.count].iter().map(|&index| &grid.movers()[index as usize]);
        others.min_by_key(|other| room_before(other.position - me.position, heading).to_bits())
    }

    /// Lists those in sight, without a branch for each.
    #[inline]
    fn gather(&mut self, me: &Mover, grid: &Grid) {
        self.fours.clear();
        let mut count = 0;
        for run in grid.runs(me.position, SIGHT) {
            if self.near.len() < count + run.len() {
                self.near.resize(count + run.len(), 0);
            }
            let near = self.near.as_mut_slice();
            for (index, other) in run.clone().zip(&grid.movers()[run]) {
                near[count] = index as u32;
                let in_sight = other.position.distance_squared(me.position) < SIGHT * SIGHT;
                count += usize::from(in_sight & (other.id != me.id));
            }
        }
        self.count = count;
    }
}

/// Where one of two people on the same spot takes the other to be. They get opposite answers.
fn parting(me: u32, other: u32) -> Vec2 {
    let bits = mix(u64::from(me.min(other)) << 32 | u64::from(me.max(other)));
    let direction = Vec2::new(f32::from(bits as i16) + 0.5, f32::from((bits >> 16) as i16));
    direction.normalize() * if me < other { 1.0 } else { -1.0 }
}

/// How far a walker can go along `heading` before touching someone at `offset`.
#[inline]
pub fn room_before(offset: Vec2, heading: Vec2) -> f32 {
    let (ahead, across) = (offset.dot(heading), offset.perp_dot(heading));
    let overlap = BODY * BODY - across * across;
    let room = (ahead - overlap.max(0.0).sqrt()).max(0.0);
    if (ahead > 0.0) & (overlap > 0.0) { room } else { SIGHT }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    /// The plain twin: everyone, one at a time.
    fn brute_force(me: &Mover, direction: Vec2, all: &[Mover]) -> (Influence, f32) {
        let (mut sum, mut room) = (Influence::default(), SIGHT);
        for other in all.iter().filter(|other| other.id != me.id) {
            let offset = other.position - me.position;
            let (toward, distance) = offset.normalize_and_length();
            if distance >= SIGHT {
                continue;
            }
            let ahead = toward.dot(direction);
            sum.crowding += (1.0 - (distance / SIGHT).powi(2)) * (1.0 + ahead);
            let closeness = ((PERSONAL_SPACE - distance) / (PERSONAL_SPACE - BODY)).max(0.0);
            sum.push -= toward * closeness.powi(2) * PUSH[usize::from(me.goes_before(other))];
            let closing = (me.velocity.length() + 0.2 - other.velocity.dot(direction)).max(0.0);
            let across = offset.dot(direction.perp()) - KEEP_RIGHT;
            let in_the_way = (1.0 - across.abs() / SIDESTEP_WIDTH).max(0.0) * ahead.max(0.0);
            sum.sidestep -= (in_the_way * closing * (1.0 - distance / SIGHT)).copysign(across);
            room = room.min(room_before(offset, direction));
        }
        (sum, room)
    }

    #[test]
    fn separation_by_the_grid_is_that_of_brute_force() {
        for count in [1, 5, 40, 600] {
            let mut random = Random::new(1, count.into());
            let mover = |id| Mover {
                position: Vec2::new(random.unit(), random.unit()) * 12.0,
                velocity: Vec2::new(random.signed(), random.signed()),
                rank: random.below(3) as f32,
                id,
                ..Mover::default()
            };
            let (movers, mut grid): (Vec<Mover>, _) =
                ((0..count).map(mover).collect(), Grid::default());
            movers.iter().for_each(|&mover| grid.add(mover));
            grid.build();
            let (mut neighbours, direction) = (Neighbours::default(), Vec2::new(0.6, 0.8));
            for me in &movers {
                let (expected, room) = brute_force(me, direction, &movers);
                let found = neighbours.weigh(me, direction, &grid);
                let flat = |sum: Influence| sum.push.extend(sum.sidestep).extend(sum.crowding);
                assert!(
                    flat(found).abs_diff_eq(flat(expected), 1e-3),
                    "{found:?}, not {expected:?}"
                );
                assert!((neighbours.room(direction) - room).abs() < 1e-4);
            }
        }
    }
}
