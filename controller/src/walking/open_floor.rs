//! The concourse model alone.

use glam::Vec2;

use super::grid::{Grid, Mover};
use super::steering::{STEP, Steering, Wish};

/// One person on an [`OpenFloor`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Stroller {
    /// Where they are, in metres.
    pub position: Vec2,
    /// The velocity that they would have if alone.
    pub wish: Vec2,
    /// Their velocity in the last step.
    pub velocity: Vec2,
    drive: Vec2,
}

impl Stroller {
    /// Someone who stands here, and wishes to have this velocity.
    pub fn new(position: Vec2, wish: Vec2) -> Self {
        Self { position, wish, ..Self::default() }
    }
}

/// The grid and the steering that concourses run, without walls, routes or motions. It is for
/// comparing the model with others.
#[derive(Debug, Default)]
pub struct OpenFloor {
    grid: Grid,
    steering: Steering,
}

impl OpenFloor {
    /// The length of a step.
    pub const STEP_SECONDS: f32 = STEP;

    /// Moves everyone on by one step. Whoever is farther along their way has the right of way.
    pub fn step(&mut self, people: &mut [Stroller]) {
        for (id, &Stroller { position, velocity, wish, .. }) in (0..).zip(&*people) {
            let rank = -position.dot(wish.signum() * Vec2::from(wish.cmpne(Vec2::ZERO)));
            self.grid.add(Mover { position, velocity, id, rank, ..Mover::default() });
        }
        self.grid.build();
        for me in self.grid.movers() {
            let person = &mut people[me.id as usize];
            let (direction, speed) = person.wish.normalize_and_length();
            let wish = Wish { direction, speed, caution: 1.0 };
            person.velocity =
                self.steering.velocity(me, wish, &mut person.drive, Some(&self.grid), &[]);
            person.position += person.velocity * STEP;
        }
    }
}
