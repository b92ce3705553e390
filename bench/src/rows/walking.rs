//! The concourse model against `dodgy_2d`, and the whole of walking with and without avoidance.

use anyhow::Result;
use glam::{Vec2, Vec3, Vec3Swizzles};
use stadium_controller::trials::{OpenFloor, OpenFloorWalker};
use stadium_controller::{Crowd, Event, Flags};

use crate::game::{SPECTATORS, park};
use crate::measure::{Comparison, alternate, cpu_ms_each, mean};
use crate::peers::dodgy_crowd::DodgyCrowd;

const WARMING_STEPS: u32 = 100;
const ROUND_STEPS: u32 = 30;
/// Two people closer than this on the plan, and on one level, overlap.
const OVERLAP: f32 = 0.35;
const LEVEL: f32 = 1.5;

/// People at one to a square metre, a random half of whom walk each way along x.
#[derive(Clone)]
pub struct Counterflow {
    pub people: Vec<OpenFloorWalker>,
    side: f32,
    /// One of each for every round.
    overlaps: Vec<f64>,
    speeds: Vec<f64>,
}

impl Counterflow {
    pub fn new(count: usize) -> Self {
        let (mut random, across) = (fastrand::Rng::with_seed(1), count.isqrt() + 1);
        let side = (count as f32).sqrt();
        let person = |index: usize| {
            let cell = Vec2::new((index % across) as f32, (index / across) as f32);
            let position =
                (cell + 0.25 + 0.5 * Vec2::new(random.f32(), random.f32())) * side / across as f32;
            let speed = 1.34 + 0.23 * (random.f32() - random.f32());
            OpenFloorWalker::new(position, Vec2::X * if random.bool() { speed } else { -speed })
        };
        Self {
            people: (0..count).map(person).collect(),
            side,
            overlaps: Vec::new(),
            speeds: Vec::new(),
        }
    }

    /// Whoever leaves the square comes in opposite.
    pub fn step(&mut self, model: impl FnOnce(&mut [OpenFloorWalker], f32)) {
        let side = self.side;
        let wrap = |at: f32| at + side * (f32::from(at < 0.0) - f32::from(at > side));
        model(&mut self.people, side);
        self.people.iter_mut().for_each(|person| person.position = person.position.map(wrap));
    }

    /// The nanoseconds for one step of one person.
    fn round(
        &mut self,
        steps: u32,
        mut model: impl FnMut(&mut [OpenFloorWalker], f32),
    ) -> Result<f64> {
        let side = self.side;
        let milliseconds = cpu_ms_each(steps, || {
            self.step(&mut model);
            Ok(())
        })?;
        // Neither side sees across the square's edges, so those near them are not judged.
        let inside = |point: &Vec2| point.min_element() > 2.0 && point.max_element() < side - 2.0;
        let points = self.people.iter().map(|person| person.position).filter(inside);
        self.overlaps.push(overlapping(points.map(|point| point.extend(0.0).xzy()).collect()));
        self.speeds.push(self.mean_speed());
        Ok(milliseconds * 1e6 / self.people.len() as f64)
    }

    fn mean_speed(&self) -> f64 {
        let onward =
            |person: &OpenFloorWalker| f64::from(person.velocity.dot(person.wish.normalize()));
        self.people.iter().map(onward).sum::<f64>() / self.people.len() as f64
    }
}

/// The percentage of the points that overlap another.
fn overlapping(mut points: Vec<Vec3>) -> f64 {
    points.sort_by(|a, b| a.x.total_cmp(&b.x));
    let mut overlaps = vec![false; points.len()];
    for (i, a) in points.iter().enumerate() {
        for (j, b) in points.iter().enumerate().skip(i + 1).take_while(|(_, b)| b.x - a.x < OVERLAP)
        {
            if (a.y - b.y).abs() < LEVEL && a.xz().distance(b.xz()) < OVERLAP {
                (overlaps[i], overlaps[j]) = (true, true);
            }
        }
    }
    100.0 * overlaps.iter().filter(|&&overlap| overlap).count() as f64 / points.len().max(1) as f64
}

pub fn compare<const PEOPLE: usize>() -> Result<Comparison> {
    let (mut floor, mut dodgy) = (OpenFloor::default(), DodgyCrowd::default());
    let (mut here, mut there) = (Counterflow::new(PEOPLE), Counterflow::new(PEOPLE));
    here.round(WARMING_STEPS, |people, _| floor.step(people))?;
    there.round(WARMING_STEPS, |people, side| dodgy.step(people, side))?;
    let [ours, peer] = alternate(
        || here.round(ROUND_STEPS, |people, _| floor.step(people)),
        || there.round(ROUND_STEPS, |people, side| dodgy.step(people, side)),
    )?;
    let notes = [
        ("our_overlap_percent", mean(&here.overlaps)),
        ("peer_overlap_percent", mean(&there.overlaps)),
        ("our_speed", mean(&here.speeds)),
        ("peer_speed", mean(&there.speeds)),
    ];
    let (peer_name, unit) = ("dodgy_2d 0.5 with a grid", "ns a person a step");
    Ok(Comparison { ours, peer, peer_name, unit, target: Some(8.0), notes: notes.into() })
}

/// 40,000 people in the rush of an interval, on one thread.
pub fn avoidance() -> Result<Comparison> {
    let rush = |avoidance: bool| -> Result<Crowd> {
        let mut crowd = park(SPECTATORS).avoidance(avoidance).build()?;
        crowd.post(Event::Interval)?;
        (0..120).try_for_each(|_| crowd.step(0.25).map(drop))?;
        Ok(crowd)
    };
    let round = |crowd: &mut Crowd, overlaps: &mut Vec<f64>| {
        let milliseconds = cpu_ms_each(240, || Ok(crowd.step(1.0 / 60.0).map(drop)?));
        let walkers =
            crowd.frame().walkers().filter(|record| record.flags.contains(Flags::WALKING));
        overlaps.push(overlapping(walkers.map(|record| record.position).collect()));
        milliseconds
    };
    let (mut on, mut off, mut overlaps_on, mut overlaps_off) =
        (rush(true)?, rush(false)?, Vec::new(), Vec::new());
    let [ours, peer] =
        alternate(|| round(&mut on, &mut overlaps_on), || round(&mut off, &mut overlaps_off))?;
    let notes = [
        ("our_overlap_percent", mean(&overlaps_on)),
        ("peer_overlap_percent", mean(&overlaps_off)),
        ("our_walkers", on.frame().walking_counts().walking.into()),
        ("peer_walkers", off.frame().walking_counts().walking.into()),
    ];
    Ok(Comparison {
        ours,
        peer,
        peer_name: "avoidance off",
        unit: "ms a frame",
        target: None,
        notes: notes.into(),
    })
}
