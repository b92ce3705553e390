//! The most crowded that each square of each level has been.

use std::collections::{BTreeMap, HashMap};

use glam::{IVec2, Vec3, Vec3Swizzles};
use stadium_controller::Crowd;
use stadium_controller::venue::Venue;

/// The side of a square, in metres.
pub const SQUARE: f32 = 1.0;
/// A density is the mean of this many samples, a second apart, since one count of a square is noisy.
const SAMPLES: usize = 10;

#[derive(Default)]
pub struct Density {
    /// People a square metre, by level and square.
    pub peaks: BTreeMap<(u8, [i32; 2]), f32>,
    /// The time, and the number of people inside.
    pub inside: Vec<(f64, usize)>,
    counts: HashMap<(u8, [i32; 2]), u32>,
    /// The height of each level's lowest seat or floor.
    floors: Vec<f32>,
}

impl Density {
    pub fn add(&mut self, crowd: &Crowd) {
        let frame = crowd.frame();
        if self.inside.last().is_some_and(|&(last, _)| frame.time() < last + 0.999) {
            return;
        }
        if self.floors.is_empty() {
            self.floors = floors(crowd.venue());
        }
        if self.inside.len().is_multiple_of(SAMPLES) {
            self.counts.clear();
        }
        self.inside.push((frame.time(), super::inside(frame)));
        for record in super::walkers(frame) {
            let key = self.key(record.position);
            let count = self.counts.entry(key).or_default();
            *count += 1;
            let peak = self.peaks.entry(key).or_default();
            *peak = peak.max(*count as f32 / (SAMPLES as f32 * SQUARE * SQUARE));
        }
    }

    pub fn levels(&self) -> usize {
        self.floors.len()
    }

    pub fn level(&self, point: Vec3) -> u8 {
        self.floors.iter().rposition(|&floor| point.y > floor - 0.5).unwrap_or(0) as u8
    }

    fn key(&self, point: Vec3) -> (u8, [i32; 2]) {
        let square: IVec2 = (point.xz() / SQUARE).floor().as_ivec2();
        (self.level(point), square.into())
    }
}

fn floors(venue: &Venue) -> Vec<f32> {
    let seats = venue
        .sections
        .iter()
        .flat_map(|s| venue.seats[s.seats.clone()].iter().map(|seat| (s.level, seat.position.y)));
    let mut lowest = BTreeMap::new();
    for (level, height) in seats.chain(venue.concourses.iter().map(|c| (c.level, c.outline[0].y))) {
        lowest.entry(level).and_modify(|low: &mut f32| *low = low.min(height)).or_insert(height);
    }
    lowest.into_values().collect()
}
