//! The lines at a floor's concessions.

use glam::Vec2;

use super::StepContext;
use crate::navigation::{Area, Counter};
use crate::walking::steering::{SLOWEST, TIME_GAP, room_before};
use crate::walking::{FloorStage, Gait, Goal, OnFloor, Target, Walker};

const SERVICE_SECONDS: [f32; 2] = [5.0, 10.0];
/// The customer and the server both reach out for the last so many seconds of that.
const HANDING_SECONDS: f32 = 1.1;
const MEAN_SERVICE_SECONDS: f32 = (SERVICE_SECONDS[0] + SERVICE_SECONDS[1]) / 2.0;
const SHUFFLE_SPEED: f32 = 0.7;
/// Someone this close to the end of a line is in it.
const JOINING_REACH: f32 = 0.55;
/// Others keep this far from the lines.
const CLEARANCE: f32 = 0.65;

#[derive(Clone)]
pub struct Queues {
    /// By counter and till: the places that are taken, as bits.
    lines: Vec<Vec<u8>>,
    /// By counter and till: whether a sale is in its last moments.
    selling: Vec<Vec<bool>>,
    anyone: bool,
}

fn length(line: u8) -> usize {
    (u8::BITS - line.leading_zeros()) as usize
}

impl Queues {
    pub fn new(area: &Area) -> Self {
        Self {
            lines: area.counters.iter().map(|counter| vec![0; counter.tills]).collect(),
            selling: area.counters.iter().map(|counter| vec![false; counter.tills]).collect(),
            anyone: false,
        }
    }

    /// Reads the lines off the walkers, so that nobody who has gone can hold a place.
    pub fn take_stock(&mut self, walkers: &[Walker<OnFloor>]) {
        if !std::mem::take(&mut self.anyone) {
            return;
        }
        self.lines.iter_mut().for_each(|lines| lines.fill(0));
        self.selling.iter_mut().for_each(|tills| tills.fill(false));
        for walker in walkers {
            if let FloorStage::Queueing { counter, till, place } = walker.state.stage {
                self.take(counter, till, place);
                self.selling[usize::from(counter)][usize::from(till)] |=
                    place == 0 && walker.state.pause < HANDING_SECONDS;
            }
        }
    }

    pub fn is_selling(&self, counter: u8, till: u8) -> bool {
        self.selling[usize::from(counter)][usize::from(till)]
    }

    fn take(&mut self, counter: u8, till: u8, place: u8) {
        self.lines[usize::from(counter)][usize::from(till)] |= 1 << place;
        self.anyone = true;
    }

    /// The seconds until someone who joined a counter's shortest line would be served.
    pub fn wait(&self, index: usize, counter: &Counter) -> f32 {
        let shortest = self.lines[index].iter().map(|&line| length(line)).min().unwrap_or(0);
        let full = if shortest >= counter.line_length { 2.0 } else { 1.0 };
        shortest as f32 * MEAN_SERVICE_SECONDS * full
    }

    pub fn shortest_wait(&self, area: &Area) -> f32 {
        let waits =
            area.counters.iter().enumerate().map(|(index, counter)| self.wait(index, counter));
        waits.reduce(f32::min).unwrap_or(0.0)
    }

    /// The till and the place that suit someone at a point: a short line, and not too far along.
    fn best_place(&self, index: u8, counter: &Counter, point: Vec2) -> (usize, usize) {
        let places = self.lines[usize::from(index)].iter().map(|&line| length(line)).enumerate();
        let cost = |&(till, place): &(usize, usize)| {
            let full = if place >= counter.line_length { 100.0 } else { 0.0 };
            (2.5 * place as f32 + counter.spot(till, place).distance(point) + full).to_bits()
        };
        places.min_by_key(cost).unwrap_or_default()
    }

    pub fn shortest_tail(&self, index: u8, area: &Area, point: Vec2) -> Vec2 {
        let counter = &area.counters[usize::from(index)];
        let (till, place) = self.best_place(index, counter, point);
        counter.spot(till, place)
    }

    /// Someone who reaches a line joins it, or gives up if every line is full.
    pub fn try_to_join(&mut self, walker: &mut Walker<OnFloor>, index: u8, area: &Area) {
        let counter = &area.counters[usize::from(index)];
        let (till, place) = self.best_place(index, counter, walker.point());
        let distance = counter.spot(till, place).distance(walker.point());
        if place >= counter.line_length && distance < 2.0 {
            (walker.errand.goal, walker.state.target, walker.state.came_by) =
                (Goal::Home, Target::Undecided, None);
        } else if distance < JOINING_REACH {
            walker.enter(FloorStage::Queueing {
                counter: index,
                till: till as u8,
                place: place as u8,
            });
            (walker.state.target, walker.state.pause) =
                (Target::Undecided, walker.random.between(SERVICE_SECONDS));
            self.take(index, till as u8, place as u8);
        }
    }

    /// Moves someone up their line, and serves them at its head.
    pub fn shuffle(&mut self, walker: &mut Walker<OnFloor>, area: &Area, step: &StepContext) {
        let FloorStage::Queueing { counter: index, till, mut place } = walker.state.stage else {
            return;
        };
        let counter = &area.counters[usize::from(index)];
        let line = self.lines[usize::from(index)][usize::from(till)];
        if place > 0 && line >> (place - 1) & 1 == 0 && walker.elapsed > 0.6 {
            place -= 1;
            walker.enter(FloorStage::Queueing { counter: index, till, place });
            walker.state.pause = walker.random.between(SERVICE_SECONDS);
            self.take(index, till, place);
        } else if place == 0 && walker.state.pause == 0.0 {
            (walker.errand.carrying, walker.errand.goal, walker.state.came_by) =
                (true, Goal::Home, None);
            walker.enter(FloorStage::Free);
            walker.state.smoothed_direction = Vec2::ZERO;
        } else {
            walker.errand.is_handing = place == 0 && walker.state.pause < HANDING_SECONDS;
        }

        let (point, spot) = (walker.point(), counter.spot(till.into(), place.into()));
        let (heading, distance) = (spot - point).normalize_and_length();
        let others = step.grid.within(point, 1.0).filter(|other| other.id != walker.id.0);
        let room = others
            .map(|other| room_before(other.position - point, heading))
            .fold(distance, f32::min);
        let speed = (room / TIME_GAP).min(SHUFFLE_SPEED);
        walker.go(
            if speed > 2.0 * SLOWEST { heading * speed } else { Vec2::ZERO },
            area.height,
            Gait::Level,
        );
        walker.stride.facing = -counter.facing;
    }

    /// A point to make for in place of `aim`, if the straight way there would lead through a line.
    pub fn detour(&self, walker: &Walker<OnFloor>, aim: Vec2, area: &Area) -> Vec2 {
        if !self.anyone {
            return aim;
        }
        for (counter, lines) in area.counters.iter().zip(&self.lines) {
            let along = counter.facing.perp();
            let local = |p: Vec2| {
                Vec2::new((p - counter.middle).dot(along), (p - counter.middle).dot(counter.facing))
            };
            let (from, to) = (local(walker.point()), local(aim));
            // Of the lines in the way, the first decides.
            let crossing = |(till, &line): (usize, &u8)| {
                let tail = local(counter.spot(till, length(line).checked_sub(1)?));
                let share = (tail.x - from.x) / (to.x - from.x);
                let depth = from.y + (to.y - from.y) * share;
                ((0.0..0.99).contains(&share) && (0.0..tail.y + CLEARANCE / 2.0).contains(&depth))
                    .then_some((share, tail))
            };
            let first =
                lines.iter().enumerate().filter_map(crossing).min_by(|a, b| a.0.total_cmp(&b.0));
            if let Some((_, tail)) = first {
                // They go out along the gap beside the line, and then round its end.
                let beside =
                    if from.y < tail.y { CLEARANCE.copysign(from.x - tail.x) } else { 0.0 };
                return counter.middle
                    + along * (tail.x + beside)
                    + counter.facing * (tail.y + CLEARANCE);
            }
        }
        aim
    }
}
