//! The ball of a game whose events say where it goes.

use glam::Vec3;

use crate::flight::Flight;
use crate::{GameEvent, Kind};

/// A flight that takes longer than this is a roll or a run, and has no arc.
const LONGEST_ARC_SECONDS: f32 = 3.0;

/// Each flight, with the time at which it starts.
#[derive(Debug)]
pub struct BallPath(Vec<(f64, Flight)>);

impl BallPath {
    pub fn of(events: &[GameEvent]) -> Self {
        let mut path = Self(Vec::new());
        for event in events.iter().filter(|event| event.kind == Kind::BallTo) {
            let from = path.at(event.time).unwrap_or(event.point);
            let seconds = event.seconds.unwrap_or(0.0).max(1e-3);
            path.0.push((event.time, Flight { from, to: event.point, seconds }));
        }
        path
    }

    pub fn at(&self, time: f64) -> Option<Vec3> {
        let (start, flight) = self.0[..self.0.partition_point(|leg| leg.0 <= time)].last()?;
        let elapsed = (time - start) as f32;
        Some(match flight.seconds <= LONGEST_ARC_SECONDS {
            true => flight.position(elapsed),
            false => flight.from.lerp(flight.to, (elapsed / flight.seconds).min(1.0)),
        })
    }
}
