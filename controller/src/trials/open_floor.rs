//! The concourse model alone.

use glam::Vec2;

use crate::instructions::Dispatcher;
use crate::walking::grid::{Agent, Grid};
use crate::walking::steering::{STEP, Steering, SteeringRequest};

/// One person on an [`OpenFloor`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct OpenFloorWalker {
    /// Where they are, in metres.
    pub position: Vec2,
    /// The velocity that they would have if alone.
    pub wish: Vec2,
    /// Their velocity in the last step.
    pub velocity: Vec2,
    smoothed_direction: Vec2,
}

impl OpenFloorWalker {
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
    wishes: Vec<Option<SteeringRequest>>,
    dispatcher: Dispatcher,
}

impl OpenFloor {
    /// The length of a step.
    pub const STEP_SECONDS: f32 = STEP;

    /// Moves everyone on by one step. Whoever is farther along their way has the right of way.
    pub fn step(&mut self, people: &mut [OpenFloorWalker]) {
        self.grid.add_all(people.iter().enumerate().map(|(id, person)| {
            let OpenFloorWalker { position, velocity, wish, .. } = *person;
            let rank = -position.dot(wish.signum() * Vec2::from(wish.cmpne(Vec2::ZERO)));
            Agent { position, velocity, id: id as u32, rank, ..Agent::default() }
        }));
        self.grid.build();
        self.wishes.clear();
        self.wishes.extend(people.iter().map(
            |&OpenFloorWalker { wish, smoothed_direction, velocity, .. }| {
                let (direction, speed) = wish.normalize_and_length();
                Some(SteeringRequest {
                    direction,
                    speed,
                    caution: 1.0,
                    heeds: true,
                    smoothed_direction,
                    velocity,
                })
            },
        ));
        self.steering.steer(self.dispatcher, &self.grid, &[], &mut self.wishes);
        for (person, wish) in people.iter_mut().zip(self.wishes.iter().flatten()) {
            (person.smoothed_direction, person.velocity) = (wish.smoothed_direction, wish.velocity);
            person.position += person.velocity * STEP;
        }
    }
}
