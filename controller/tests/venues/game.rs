//! Lets a crowd in and out of a venue, and holds every walker to the floor.

use stadium_controller::glam::{Quat, Vec2, Vec3, Vec3Swizzles};
use stadium_controller::venue::{Concession, Passage, ReadOptions, Row, Seat, Venue};
use stadium_controller::{Crowd, Event, Flags};

const FPS: f64 = 20.0;
/// Nobody has arrived or left for this long in a crowd that is stuck.
const STUCK_SECONDS: f64 = 240.0;
/// Floors meet only so exactly, on the plan and in height.
const SLACK: [f32; 2] = [0.15, 0.6];
/// A landing and the gap that it bridges.
const LANDING: f32 = 1.7;

pub fn read(text: &str) -> Result<Venue, String> {
    read_as("venue.toml", text.as_bytes(), ReadOptions::default())
}

pub fn read_as(name: &str, bytes: &[u8], options: ReadOptions) -> Result<Venue, String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    Venue::read(folder.path().join(name), options).map_err(|error| error.to_string())
}

pub struct Game {
    crowd: Crowd,
    /// The outline of each tread, passage and concourse, as typed.
    floors: Vec<Vec<Vec3>>,
    /// The concourses with their landings, which count only near the end of a passage.
    drawn: Vec<Vec<Vec3>>,
    walls: Vec<[Vec3; 2]>,
    /// By id, for those on foot.
    last: Vec<Option<Vec3>>,
}

impl Game {
    pub fn new(venue: Venue, start_outside: bool) -> Self {
        let treads = venue.rows.iter().flat_map(|row| treads(&venue, row));
        let passages = venue.passages.iter().map(|passage| passage.corners().to_vec());
        let drawn = venue.floors().into_iter().map(|floor| floor.outline).collect();
        let floors = venue.concourses.iter().map(|floor| floor.outline.clone());
        let floors = floors.chain(passages).chain(treads).collect();
        let walls = venue.walls().iter().map(|wall| wall.ends).collect();
        let crowd = Crowd::builder(venue).start_outside(start_outside).threads(0).build().unwrap();
        Self { last: vec![None; crowd.id_count()], crowd, floors, drawn, walls }
    }

    /// Returns the seconds until everyone has been in their seat.
    pub fn fill(&mut self) -> Result<f64, String> {
        let mut has_sat = vec![false; self.crowd.spectators().len()];
        self.run(Event::GatesOpen, |game| {
            for record in
                game.crowd.frame().people().filter(|it| game.last[it.id.index()].is_none())
            {
                has_sat[record.id.index()] = true;
            }
            has_sat.iter().filter(|&&has_sat| !has_sat).count()
        })
    }

    /// Returns the seconds until every spectator is out.
    pub fn empty(&mut self) -> Result<f64, String> {
        self.run(Event::End, |game| {
            game.crowd
                .frame()
                .people()
                .filter(|it| it.is_inside() && !it.flags.contains(Flags::STAFF))
                .count()
        })
    }

    pub fn squeezes(&self) -> u32 {
        self.crowd.frame().walking_counts().squeezes
    }

    fn run(
        &mut self,
        event: Event,
        mut waiting: impl FnMut(&Self) -> usize,
    ) -> Result<f64, String> {
        self.crowd.post(event.clone()).unwrap();
        let start = self.crowd.frame().time();
        let (mut fewest, mut since) = (usize::MAX, start);
        while fewest > 0 {
            for frame in 0..FPS as usize {
                self.step(frame % 5 == 0)?;
            }
            let (count, now) = (waiting(self), self.crowd.frame().time());
            if count < fewest {
                (fewest, since) = (count, now);
            } else if now - since > STUCK_SECONDS {
                let some: Vec<String> =
                    self.last.iter().flatten().take(6).map(|at| format!("{at:.2}")).collect();
                return Err(format!(
                    "after {event:?}, {count} are stuck; on foot: {}",
                    some.join(" ")
                ));
            }
        }
        Ok(since - start)
    }

    fn has_floor(&self, feet: Vec3) -> bool {
        let is_at_an_end =
            |it: &Passage| it.ends.iter().any(|end| end.distance(feet) < 1.2 * it.width + LANDING);
        let on_any = |floors: &[Vec<Vec3>]| floors.iter().any(|floor| is_on(floor, feet));
        on_any(&self.floors)
            || (on_any(&self.drawn) && self.crowd.venue().passages.iter().any(is_at_an_end))
    }

    fn step(&mut self, look_down: bool) -> Result<(), String> {
        self.crowd.step(FPS.recip()).unwrap();
        let mut now = vec![None; self.last.len()];
        self.crowd.finish().unwrap();
        for walker in self.crowd.frame().walkers() {
            let to = walker.position;
            let from = self.last[walker.id.index()].unwrap_or(to);
            if let Some(wall) = self.walls.iter().find(|&&wall| crosses([from, to], wall)) {
                return Err(format!("someone went from {from} to {to}, through the wall {wall:?}"));
            }
            // A server stands in their stall, behind the floor's edge.
            let is_near = |it: &Concession| it.position.distance(to) < it.width / 2.0 + 1.0;
            let is_server = from == to
                && walker.flags.contains(Flags::STAFF)
                && self.crowd.venue().concessions.iter().any(is_near);
            if look_down && !is_server && !self.has_floor(to) {
                return Err(format!("someone is in mid-air at {to}"));
            }
            now[walker.id.index()] = Some(to);
        }
        self.last = now;
        Ok(())
    }
}

/// A row's tread is straight, so a curved row also gets a piece between each pair of seats.
fn treads(venue: &Venue, row: &Row) -> Vec<Vec<Vec3>> {
    let seats = Vec::from_iter(row.seats.clone().map(|seat| venue.in_line(seat)));
    let at =
        |seat: Seat, ahead: f32| seat.position + Quat::from_rotation_y(seat.yaw) * Vec3::Z * ahead;
    let pieces = seats.windows(2).filter(|pair| (pair[0].yaw - pair[1].yaw).abs() > 0.01);
    let pieces =
        pieces.map(|it| vec![at(it[0], 0.2), at(it[1], 0.2), at(it[1], -0.2), at(it[0], -0.2)]);
    pieces.chain([row.tread.to_vec()]).collect()
}

fn crosses([from, to]: [Vec3; 2], [a, b]: [Vec3; 2]) -> bool {
    let side =
        |start: Vec3, end: Vec3, point: Vec3| (end - start).xz().perp_dot((point - start).xz());
    side(a, b, from) * side(a, b, to) < 0.0
        && side(from, to, a) * side(from, to, b) < 0.0
        && (a.y - to.y).abs() < SLACK[1]
}

/// The floor is level, or is a rectangle that slopes from its first corner to its last.
fn is_on(floor: &[Vec3], feet: Vec3) -> bool {
    let nearest = |a: Vec3, b: Vec3| {
        let way: Vec2 = (b - a).xz();
        a.lerp(b, ((feet - a).xz().dot(way) / way.length_squared()).clamp(0.0, 1.0))
    };
    if (nearest(floor[0], floor[floor.len() - 1]).y - feet.y).abs() > SLACK[1] {
        return false;
    }
    let edges = || (0..floor.len()).map(|index| (floor[index], floor[(index + 1) % floor.len()]));
    let to_the_right = |&(a, b): &(Vec3, Vec3)| {
        (a.z > feet.z) != (b.z > feet.z)
            && feet.x < a.x + (feet.z - a.z) / (b.z - a.z) * (b.x - a.x)
    };
    edges().filter(to_the_right).count() % 2 == 1
        || edges().any(|(a, b)| nearest(a, b).xz().distance(feet.xz()) < SLACK[0])
}
