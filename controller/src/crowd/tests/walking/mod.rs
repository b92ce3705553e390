//! Walking, through the crowd's public calls.

mod close_up;
mod park;
mod rows;
mod trials;

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::trials::Trial;
use crate::venue::{PassageKind, Venue};
use crate::*;

/// The id of the one person in [`Trial::corridor`]. The id before is kept for its empty seat.
const LONE_WALKER: u32 = 1;

/// Steps a crowd, and holds every frame to the rules that walkers must never break.
struct Watch {
    crowd: Crowd,
    fps: f64,
    /// What nobody may cross: the walls, and the sides of passages that no row opens onto.
    walls: Vec<[Vec3; 2]>,
    /// By id: where they were in the last frame, and how they had moved in it.
    last: Vec<Option<(Vec3, Vec3)>>,
    /// By id: their last move that was not zero, and when it was.
    moved: Vec<(Vec2, f64)>,
    yaws: Vec<u16>,
    samples: u64,
    overlaps: u64,
    moves: u64,
    reversals: u64,
    /// Each end of each passage, and when people passed it.
    mouths: Vec<[Vec3; 2]>,
    passings: Vec<[Vec<f64>; 2]>,
}

impl Watch {
    fn new(builder: CrowdBuilder, fps: f64) -> Self {
        let crowd = builder.threads(0).build().unwrap();
        let venue = crowd.venue();
        let tunnels = venue.passages.iter().filter(|passage| passage.kind != PassageKind::Aisle);
        let sides =
            tunnels.map(|passage| passage.corners()).flat_map(|[a, b, c, d]| [[a, d], [b, c]]);
        Self {
            walls: venue.walls().iter().map(|wall| wall.ends).chain(sides).collect(),
            last: vec![None; crowd.id_count()],
            moved: vec![Default::default(); crowd.id_count()],
            yaws: vec![0; crowd.id_count()],
            mouths: venue
                .passages
                .iter()
                .map(|p| p.corners())
                .flat_map(|[a, b, c, d]| [[a, b], [c, d]])
                .collect(),
            passings: vec![Default::default(); venue.passages.len()],
            crowd,
            fps,
            samples: 0,
            overlaps: 0,
            moves: 0,
            reversals: 0,
        }
    }

    fn time(&self) -> f64 {
        self.crowd.frame().time()
    }

    fn inside(&self) -> u32 {
        let frame = self.crowd.frame();
        let on_foot = frame.walkers().filter(|record| !record.flags.contains(Flags::STAFF)).count();
        frame.sections().map(|section| section.people).sum::<u32>() + on_foot as u32
    }

    fn post(&mut self, event: Event) {
        self.crowd.post(event).unwrap();
    }

    fn run(&mut self, seconds: f64) {
        (0..(seconds * self.fps) as usize).for_each(|_| self.step());
    }

    /// Returns the time at which `done` first holds, looking twice a second.
    fn run_until(&mut self, deadline: f64, done: impl Fn(&Self) -> bool) -> f64 {
        while !done(self) {
            assert!(
                self.time() < deadline,
                "not done by {deadline} s: {:?}",
                self.crowd.frame().walking_counts()
            );
            self.run(0.5);
        }
        self.time()
    }

    fn run_until_empty(&mut self, deadline: f64) -> f64 {
        self.run_until(deadline, |watch| watch.inside() == 0)
    }

    fn step(&mut self) {
        self.crowd.step(self.fps.recip()).unwrap();
        self.crowd.finish().unwrap();
        let (frame, mut now) = (self.crowd.frame(), vec![None; self.last.len()]);
        for record in frame.walkers() {
            let (id, to) = (record.id.index(), record.position);
            let from = self.last[id].map_or(to, |last| last.0);
            assert!(now[id].replace((to, to - from)).is_none(), "{id} is in two places");
            assert!(
                f64::from(from.distance(to)) * self.fps <= 2.5,
                "{id} jumped from {from} to {to}"
            );
            let turn = record.yaw.wrapping_sub(std::mem::replace(&mut self.yaws[id], record.yaw));
            let turns_a_second = f64::from(turn as i16).abs() / 65_536.0 * self.fps;
            assert!(turns_a_second < 1.0 || self.last[id].is_none(), "{id} spun at {to}");
            if from == to {
                continue;
            }
            let wall = self.walls.iter().find(|&&wall| crosses([from, to], wall));
            assert!(wall.is_none(), "{id} went from {from} to {to}, through {wall:?}");
            self.moves += 1;
            let (before, when) =
                std::mem::replace(&mut self.moved[id], ((to - from).xz(), frame.time()));
            self.reversals +=
                u64::from((to - from).xz().dot(before) < 0.0 && frame.time() - when < 0.3);
            for (mouth, times) in self.mouths.iter().zip(self.passings.as_flattened_mut()) {
                if crosses([from, to], *mouth) {
                    times.push(frame.time());
                }
            }
        }
        self.last = now;
        if frame.number().is_multiple_of(self.fps as u64) {
            self.count_overlaps();
        }
    }

    fn count_overlaps(&mut self) {
        let walkers =
            self.crowd.frame().walkers().filter(|record| record.flags.contains(Flags::WALKING));
        let mut points: Vec<Vec3> = walkers.map(|record| record.position).collect();
        points.sort_by(|a, b| a.x.total_cmp(&b.x));
        for (i, a) in points.iter().enumerate() {
            let beside = points[i + 1..].iter().take_while(|b| b.x - a.x < 0.35);
            let close = |b: &&Vec3| (a.y - b.y).abs() < 1.5 && a.xz().distance(b.xz()) < 0.35;
            self.overlaps += 2 * beside.filter(close).count() as u64;
        }
        self.samples += points.len() as u64;
    }

    fn overlap(&self) -> f64 {
        self.overlaps as f64 / self.samples as f64
    }

    /// Few overlap, jitter or squeeze.
    fn assert_orderly(&self, people: u32) {
        assert!(self.overlap() < 0.001, "{} of {} overlap", self.overlaps, self.samples);
        let reversals_a_second = self.reversals as f64 * self.fps / self.moves as f64;
        assert!(reversals_a_second < 0.02, "{reversals_a_second} reversals a second");
        let squeezes = self.crowd.frame().walking_counts().squeezes;
        assert!(squeezes * 100 < people, "{squeezes} squeezes");
    }

    /// In no minute does a passage carry more than the Green Guide's rate plus a tenth.
    fn assert_within_capacity(&self) {
        for (passage, passings) in self.crowd.venue().passages.iter().zip(&self.passings) {
            let allowed = 1.1 * passage.width * if passage.steps > 0 { 66.0 } else { 82.0 };
            for times in passings {
                let in_a_minute =
                    |i: usize| times[i..].partition_point(|&time| time < times[i] + 60.0);
                let most = (0..times.len()).map(in_a_minute).max().unwrap_or(0);
                assert!(most as f32 <= allowed, "{most} a minute through {passage:?}");
            }
        }
    }
}

/// Whether a move crosses a line that is at its height.
#[inline]
fn crosses([from, to]: [Vec3; 2], [a, b]: [Vec3; 2]) -> bool {
    let side =
        |start: Vec3, end: Vec3, point: Vec3| (end - start).xz().perp_dot((point - start).xz());
    if (side(a, b, from) > 0.0) == (side(a, b, to) > 0.0) {
        return false;
    }
    let (at_a, at_b) = (side(from, to, a), side(from, to, b));
    (at_a > 0.0) != (at_b > 0.0) && (a.lerp(b, at_a / (at_a - at_b)).y - to.y).abs() < 1.0
}

fn park(spectators: usize) -> CrowdBuilder {
    Crowd::builder(Venue::ballpark(spectators)).spectators(spectators)
}

fn ground(point: Vec2) -> Vec3 {
    Vec3::new(point.x, 0.0, point.y)
}
