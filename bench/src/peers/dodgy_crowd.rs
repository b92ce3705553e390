//! ORCA by `dodgy_2d`, given a grid. Its own `Simulator` is quadratic.

use std::borrow::Cow;

use dodgy_2d::{Agent, AvoidanceOptions, Vec2};
use stadium_controller::trials::{OpenFloor, OpenFloorWalker};

const RADIUS: f32 = 0.195;
/// A third of the horizon in its README, which would take in several times as many neighbours.
const HORIZON_SECONDS: f32 = 1.0;
const OPTIONS: AvoidanceOptions = AvoidanceOptions {
    obstacle_margin: RADIUS,
    time_horizon: HORIZON_SECONDS,
    obstacle_time_horizon: 1.0,
};
/// The distance in which its `Simulator` looks for neighbours, at the mean speed.
const RANGE: f32 = 1.34 * HORIZON_SECONDS + 2.0 * RADIUS;

/// Its buffers are kept between steps.
#[derive(Default)]
pub struct DodgyCrowd {
    /// Sorted by cell, as is `order`, which gives each one's place among the people.
    agents: Vec<Agent>,
    order: Vec<usize>,
    starts: Vec<usize>,
}

impl DodgyCrowd {
    /// Moves people who are on a square of this side on by one step.
    pub fn step(&mut self, people: &mut [OpenFloorWalker], side: f32) {
        let cells = (side / RANGE) as usize + 1;
        let place = |coordinate: f32| ((coordinate / RANGE) as usize).min(cells - 1);
        let cell =
            |person: &OpenFloorWalker| place(person.position.y) * cells + place(person.position.x);
        self.starts.clear();
        self.starts.resize(cells * cells + 2, 0);
        people.iter().for_each(|person| self.starts[cell(person) + 2] += 1);
        (2..self.starts.len()).for_each(|i| self.starts[i] += self.starts[i - 1]);
        self.order.resize(people.len(), 0);
        for (index, person) in people.iter().enumerate() {
            let next = &mut self.starts[cell(person) + 1];
            self.order[*next] = index;
            *next += 1;
        }
        self.agents.clear();
        self.agents.extend(self.order.iter().map(|&index| Agent {
            position: people[index].position.to_array().into(),
            velocity: people[index].velocity.to_array().into(),
            radius: RADIUS,
            avoidance_responsibility: 1.0,
        }));

        let mut near = Vec::with_capacity(64);
        for (agent, &index) in self.agents.iter().zip(&self.order) {
            let span = |at: f32| (place(at - RANGE), place(at + RANGE));
            let ((left, right), (top, bottom)) = (span(agent.position.x), span(agent.position.y));
            near.clear();
            for row in (top..bottom + 1).map(|row| row * cells) {
                let run = &self.agents[self.starts[row + left]..self.starts[row + right + 1]];
                let in_range = |other: &&Agent| {
                    !std::ptr::eq(*other, agent)
                        && other.position.distance_squared(agent.position) < RANGE * RANGE
                };
                near.extend(run.iter().filter(in_range).map(Cow::Borrowed));
            }
            let (person, seconds) = (&mut people[index], OpenFloor::STEP_SECONDS);
            let wish = Vec2::from(person.wish.to_array());
            let velocity =
                agent.compute_avoiding_velocity(&near, &[], wish, wish.length(), seconds, &OPTIONS);
            person.velocity = velocity.to_array().into();
            person.position += person.velocity * seconds;
        }
    }
}
