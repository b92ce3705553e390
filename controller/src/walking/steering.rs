//! Walking on an open floor.
//!
//! A collision-free speed model, after Tordeux, Chraibi and Seyfried (2016): neighbours turn a
//! walker, and the room straight ahead limits their speed. To that it adds a sidestep, a right of
//! way that breaks arches at doors, and Weidmann's speed for the density ahead.

use std::f32::consts::PI;

use glam::Vec2;

use super::grid::{Grid, Mover, SIGHT};
use super::neighbours::{Influence, Neighbours};
use crate::venue::plan;

/// Walkers choose a velocity this often, in seconds, and keep it in between.
pub const STEP: f32 = 0.05;
/// The distance between the middles of two people who touch.
pub const BODY: f32 = 0.39;
/// The time that a walker keeps to the person ahead.
pub const TIME_GAP: f32 = 0.45;
/// Anyone who would go slower stands still, and so does not creep or jitter.
pub const SLOWEST: f32 = 0.06;

/// The sidestep, beside a wish of 1, for each metre a second at which a walker closes on someone.
const SIDESTEP: f32 = 0.9;
/// The share of a change of mind that takes effect in one step.
const AGILITY: f32 = 0.3;
/// In metres a second squared. Braking is not limited.
pub const ACCELERATION: f32 = 2.5;
/// A walker closes the gap to a wall no faster than in this time.
const WALL_SECONDS: f32 = 0.25;
const WALL_SHYNESS: f32 = 0.7;

/// The share of the free speed at 0, 0.5, 1 ... people a square metre. It is a little over
/// Weidmann's, since swerving costs some too, and stays above zero so that a crush can loosen.
const SPEED_BY_DENSITY: [f32; 10] = [1.0, 0.98, 0.82, 0.63, 0.48, 0.36, 0.27, 0.2, 0.15, 0.12];

/// A line that walkers keep off.
#[derive(Clone, Copy, Debug)]
pub struct Barrier {
    pub ends: [Vec2; 2],
    pub inward: Vec2,
    /// A wall, and not the mouth of a passage.
    pub solid: bool,
}

/// Where a walker would go if alone.
#[derive(Clone, Copy, Debug)]
pub struct Wish {
    /// Of length 1, or 0.
    pub direction: Vec2,
    pub speed: f32,
    /// From 1 in the open to 0 in a doorway, where people neither shun walls nor hang back from a
    /// crowd.
    pub caution: f32,
}

/// Scratch space for steering one walker after another.
#[derive(Debug, Default)]
pub struct Steering {
    neighbours: Neighbours,
}

impl Steering {
    pub fn with_capacity(neighbours: usize) -> Self {
        Self { neighbours: Neighbours::with_capacity(neighbours) }
    }

    /// The velocity for the next step, which is never faster than the wish. `drive` is the walker's
    /// smoothed intent, which they keep between steps. Without a grid, they see nobody.
    #[inline]
    pub fn velocity(
        &mut self,
        me: &Mover,
        wish: Wish,
        drive: &mut Vec2,
        grid: Option<&Grid>,
        barriers: &[Barrier],
    ) -> Vec2 {
        self.neighbours.forget();
        let weigh = |grid| self.neighbours.weigh(me, wish.direction, grid);
        let Influence { push, sidestep, crowding } = grid.map(weigh).unwrap_or_default();
        let mut intent =
            wish.direction + push + wish.direction.perp() * (SIDESTEP * sidestep).clamp(-1.0, 1.0);

        let (mut wall_distance, mut walled) = (SIGHT, false);
        for (away, distance, barrier) in sensed(barriers, me.position) {
            walled |= distance < WALL_SHYNESS + 0.1;
            if barrier.solid {
                wall_distance = wall_distance.min(distance);
            }
            intent += away * (1.5 * wish.caution * (WALL_SHYNESS - distance).max(0.0));
        }
        *drive += (intent - *drive) * AGILITY;

        // A wall hides part of the disc in which people are counted.
        let hidden = 0.5 * (1.0 - wall_distance * (1.0 / SIGHT)).powi(2);
        let density = (crowding + 1.0) / (0.5 * PI * SIGHT * SIGHT * (1.0 - hidden));
        let (heading, strength) = drive.normalize_and_length();
        let share = speed_share(density * wish.caution).min(2.0 * strength);
        let speed = (wish.speed * share).min(me.velocity.length() + ACCELERATION * STEP);
        let attempt = |heading: Vec2, speed: f32| {
            let wanted = heading * speed;
            let allowed = if walled { keep_off(barriers, me.position, wanted) } else { wanted };
            let (heading, speed) =
                if allowed == wanted { (heading, speed) } else { allowed.normalize_and_length() };
            (heading, speed.min(self.neighbours.room(heading) * (1.0 / TIME_GAP)))
        };
        let (mut way, mut pace) = attempt(heading, speed);
        // Someone with the right of way brushes past whoever holds them up.
        let blocker = grid
            .filter(|_| pace < 0.5 * speed)
            .and_then(|grid| self.neighbours.blocker(me, way, grid));
        if let Some(other) = blocker.filter(|other| me.goes_before(other)) {
            let past = (other.position - me.position).perp().normalize_or_zero();
            let past = past * past.dot(heading).signum();
            let (sliding, sliding_pace) = attempt(past, past.dot(heading) * speed);
            if sliding.dot(heading) * sliding_pace > way.dot(heading) * pace {
                (way, pace) = (sliding, sliding_pace);
            }
        }
        if pace < SLOWEST { Vec2::ZERO } else { way * pace }
    }
}

#[inline]
fn speed_share(density: f32) -> f32 {
    let place = (2.0 * density).min(SPEED_BY_DENSITY.len() as f32 - 1.001);
    let [low, high] = [0, 1].map(|i| SPEED_BY_DENSITY[place as usize + i]);
    low + (high - low) * (place - place as usize as f32)
}

/// The barriers in sight, each with the direction away from it and its distance.
fn sensed(barriers: &[Barrier], point: Vec2) -> impl Iterator<Item = (Vec2, f32, &Barrier)> {
    let near_line =
        move |barrier: &&Barrier| (point - barrier.ends[0]).dot(barrier.inward).abs() < SIGHT;
    barriers.iter().filter(near_line).filter_map(move |barrier| {
        let offset = point - plan::nearest_on(barrier.ends, point);
        if offset.length_squared() > SIGHT * SIGHT {
            return None;
        }
        let (away, distance) = offset.normalize_and_length();
        // Someone who has just come out of a mouth, or was jostled into it, is behind its line.
        let depth = -offset.dot(barrier.inward);
        let behind = !barrier.solid && depth >= 0.0 && (distance < 0.1 || depth > 0.99 * distance);
        Some(if behind { (barrier.inward, -depth, barrier) } else { (away, distance, barrier) })
    })
}

/// Turns a velocity to slide along the barriers.
fn keep_off(barriers: &[Barrier], point: Vec2, mut velocity: Vec2) -> Vec2 {
    let excess = |velocity: Vec2, (away, distance, barrier): (Vec2, f32, &Barrier)| {
        // Whoever is in a mouth is eased out of it, clear of its edges.
        let gap =
            if barrier.solid { (distance - 0.22).max(0.0) } else { (distance - 0.12).max(-0.05) };
        -velocity.dot(away) - gap / WALL_SECONDS
    };
    let wanted = velocity;
    for wall in sensed(barriers, point) {
        velocity += wall.0 * excess(velocity, wall).max(0.0);
    }
    // In a sharp corner, sliding along one wall leads into the other.
    let cornered =
        velocity != wanted && sensed(barriers, point).any(|wall| excess(velocity, wall) > 0.1);
    if cornered { Vec2::ZERO } else { velocity }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    fn velocities(movers: &[Mover], wish: Wish) -> Vec<Vec2> {
        let mut grid = Grid::default();
        movers.iter().for_each(|&mover| grid.add(mover));
        grid.build();
        let mut steering = Steering::default();
        let steer = |me| steering.velocity(me, wish, &mut wish.direction.clone(), Some(&grid), &[]);
        movers.iter().map(steer).collect()
    }

    #[test]
    fn two_people_on_one_spot_part_in_opposite_directions() {
        for ids in [[0, 1], [7, 3], [40_000, 12]] {
            let pair = ids.map(|id| Mover { id, ..Mover::default() });
            let moves = velocities(&pair, Wish { direction: Vec2::ZERO, speed: 1.0, caution: 1.0 });
            assert!(moves[0].normalize().dot(moves[1].normalize()) < -0.999, "{moves:?}");
        }
    }

    #[test]
    fn steering_turns_people_without_speeding_them_up() {
        let mut random = Random::new(1, 1);
        let mover = |id| Mover {
            position: Vec2::new(random.unit(), random.unit()) * 20.0,
            velocity: Vec2::X * 1.2,
            id,
            ..Mover::default()
        };
        let movers: Vec<Mover> = (0..400).map(mover).collect();
        let moves = velocities(&movers, Wish { direction: Vec2::X, speed: 1.2, caution: 1.0 });
        assert!(moves.iter().all(|velocity| velocity.length() <= 1.2001));
        assert!(moves.iter().filter(|velocity| velocity.y.abs() > 0.1).count() > 50);
    }
}
