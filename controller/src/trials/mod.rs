//! For measuring the crowd against published figures and other programs.
//!
//! A [`Trial`] puts the walking model to a known test. It is a [`Venue`] like any other, with one empty seat, and the people who start in it. Its
//! floors are at height 0, and its main axis is +X. The `seed` picks where people start.

mod open_floor;

use glam::{Vec2, Vec3};
pub use open_floor::{OpenFloor, OpenFloorWalker};

use crate::crowd::{Crowd, CrowdBuilder};
use crate::random::Random;
use crate::venue::{Concourse, Passage, PassageId, PassageKind, Seat, Venue};
use crate::walking::Pedestrian;

/// What making one record reads and writes, in bytes.
pub const BYTES_A_RECORD: usize =
    size_of::<crate::state::simd::Block>() / crate::state::simd::LANES + size_of::<crate::Record>();

/// Long floors are cut into pieces of about this length, so that people cross from zone to zone.
const PIECE: f32 = 12.0;

/// A layout and the people in it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trial {
    /// The layout.
    pub venue: Venue,
    /// The people.
    pub pedestrians: Vec<Pedestrian>,
    seed: u64,
}

impl Trial {
    /// RiMEA test 1: one person walks down a corridor of 2 m by 44 m at 1.33 m/s.
    pub fn corridor() -> Self {
        let mut trial =
            Self::empty(1).floor([-2.0, 0.0], [42.0, 2.0]).exit([42.0, 1.0], Vec2::X, 2.0);
        trial
            .pedestrians
            .push(Pedestrian { speed: Some(1.33), ..Pedestrian::at(Vec3::new(-1.5, 0.0, 1.0)) });
        trial
    }

    /// RiMEA test 6: people go round a corner, in a corridor whose inner corner is at
    /// (0, `width`). They start at 1.7 people/m², so a longer first leg holds more.
    pub fn corner(people: usize, width: f32, seed: u64) -> Self {
        let start = -4.0 - people as f32 / (1.7 * width);
        Self::empty(seed)
            .floor([start, 0.0], [0.0, width])
            .floor([0.0, 0.0], [width, width])
            .floor([0.0, width], [width, width + 10.0])
            .exit([width / 2.0, width + 10.0], Vec2::Y, width)
            .fill([start, 0.0], [-4.0, width], people, |_| None)
    }

    /// RiMEA test 9: 1,000 people leave a room of 30 m by 20 m, by up to four doors of 1 m.
    pub fn room(doors: usize, seed: u64) -> Self {
        let places =
            [([7.5, 0.0], -1.0), ([22.5, 0.0], -1.0), ([7.5, 20.0], 1.0), ([22.5, 20.0], 1.0)];
        let room =
            Self::empty(seed).floor([0.0, 0.0], [15.0, 20.0]).floor([15.0, 0.0], [30.0, 20.0]);
        let door =
            |room: Self, &(place, way): &([f32; 2], f32)| room.exit(place, Vec2::Y * way, 1.0);
        places.iter().take(doors).fold(room, door).fill([0.0, 0.0], [30.0, 20.0], 1000, |_| None)
    }

    /// RiMEA test 12: people go from one room of 10 m by 10 m to another, through a bottleneck from
    /// x = 10 to 15.
    pub fn bottleneck(people: usize, width: f32, seed: u64) -> Self {
        Self::two_rooms(width, seed).exit([25.0, 5.0], Vec2::X, 3.0).fill(
            [0.0, 0.0],
            [8.0, 10.0],
            people,
            |_| None,
        )
    }

    /// As many people from each room of [`Self::bottleneck`] make for the far side of the other.
    #[cfg(test)]
    pub fn meeting(each_way: usize, width: f32, seed: u64) -> Self {
        Self::two_rooms(width, seed)
            .exit([25.0, 5.0], Vec2::X, 3.0)
            .exit([0.0, 5.0], -Vec2::X, 3.0)
            .fill([4.0, 2.0], [9.0, 8.0], each_way, |_| Some(1))
            .fill([16.0, 2.0], [21.0, 8.0], each_way, |_| Some(2))
    }

    /// People stand evenly in a corridor from x = 0 to `length` and z = 0 to `width`, at `density`
    /// to a square metre. All go toward +X, or with `counterflow` a random half go the other way.
    pub fn stream(length: f32, width: f32, density: f32, counterflow: bool, seed: u64) -> Self {
        let people = (length * width * density) as usize;
        Self::empty(seed)
            .floor([0.0, 0.0], [length, width])
            .exit([length, width / 2.0], Vec2::X, width)
            .exit([0.0, width / 2.0], -Vec2::X, width)
            .fill([0.0, 0.0], [length, width], people, |random| {
                Some(usize::from(counterflow && random.chance(0.5)))
            })
    }

    /// Starts setting up the trial's crowd.
    pub fn builder(self) -> CrowdBuilder {
        Crowd::builder(self.venue).spectators(0).seed(self.seed).pedestrians(self.pedestrians)
    }

    fn empty(seed: u64) -> Self {
        let mut venue = Venue::default();
        let (position, label) = (Vec3::new(0.0, 0.0, -10.0), venue.labels.intern("1"));
        venue.add_row("1", [position; 4], &[Seat { position, yaw: 0.0, label }]);
        Self { venue, pedestrians: Vec::new(), seed }
    }

    fn two_rooms(width: f32, seed: u64) -> Self {
        let rooms =
            Self::empty(seed).floor([0.0, 0.0], [10.0, 10.0]).floor([15.0, 0.0], [25.0, 10.0]);
        rooms.passage(PassageKind::Vomitory, [Vec2::new(10.0, 5.0), Vec2::new(15.0, 5.0)], width)
    }

    fn floor(mut self, low: [f32; 2], high: [f32; 2]) -> Self {
        let pieces = ((high[0] - low[0]) / PIECE).round().max(1.0);
        for piece in 0..pieces as usize {
            let [start, end] =
                [piece, piece + 1].map(|cut| low[0] + (high[0] - low[0]) * cut as f32 / pieces);
            let corners = [(start, low[1]), (end, low[1]), (end, high[1]), (start, high[1])];
            let outline = corners.map(|(x, z)| Vec3::new(x, 0.0, z)).into();
            self.venue.concourses.push(Concourse { outline, level: 0, indoors: true });
        }
        self
    }

    fn exit(self, place: [f32; 2], outward: Vec2, width: f32) -> Self {
        self.passage(PassageKind::Exit, [place.into(), Vec2::from(place) + outward * 2.0], width)
    }

    fn passage(mut self, kind: PassageKind, ends: [Vec2; 2], width: f32) -> Self {
        let ends = ends.map(|end| Vec3::new(end.x, 0.0, end.y));
        self.venue.passages.push(Passage { kind, ends, width, steps: 0, level: 0 });
        self
    }

    /// Spreads people over a rectangle, each somewhere in a cell of their own.
    fn fill(
        mut self,
        low: [f32; 2],
        high: [f32; 2],
        people: usize,
        exit: impl Fn(&mut Random) -> Option<usize>,
    ) -> Self {
        let (low, size) = (Vec2::from(low), Vec2::from(high) - Vec2::from(low));
        let rows = ((people as f32 * size.y / size.x).sqrt().round() as usize).max(1);
        let cell = size / Vec2::new(people.div_ceil(rows) as f32, rows as f32);
        let mut random = Random::new(self.seed, self.pedestrians.len() as u64);
        for index in 0..people {
            let slack =
                Vec2::new(random.signed(), random.signed()) * (cell - 0.46).max(Vec2::ZERO) / 2.0;
            let point = low
                + cell * (Vec2::new((index / rows) as f32, (index % rows) as f32) + 0.5)
                + slack;
            let pedestrian = Pedestrian::at(Vec3::new(point.x, 0.0, point.y));
            self.pedestrians.push(Pedestrian {
                exit: exit(&mut random).map(|it| PassageId(it as u32)),
                ..pedestrian
            });
            // A person's pace goes with their id, and so with their place in the list.
            let count = self.pedestrians.len();
            self.pedestrians.swap(count - 1, random.below(count));
        }
        self
    }
}
