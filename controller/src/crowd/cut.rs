//! The staged cut: the one way round the frame of delay.
//!
//! The host picks each person's new state itself and writes it into the frame that it holds. The
//! frame in flight was computed without it, so it gets the same patch when it comes back. The zones
//! adopt the state in the frame after that, with its clocks run on to match.

use glam::{Mat4, Vec3, Vec4};

use super::Crowd;
use super::frame::{Frame, zone_mut};
use crate::behaviour::{Choice, Direction, Mind, Situated, SituationId};
use crate::catalogue::{FaceId, MotionId, Posture, Team};
use crate::error::{Error, in_range};
use crate::playbook::Stake;
use crate::profiling::profile;
use crate::random::Random;
use crate::record::{Record, SpectatorId};
use crate::section_tree::{Bounds, Search};
use crate::time::Moment;
use crate::zones::{Message, ZoneId};

/// The most people that a view selects.
const MOST_IN_VIEW: usize = 500;
/// A person counts as in view if a ball of this radius round their middle is.
const PERSON_RADIUS: f32 = 0.9;
const TO_MIDDLE: Vec3 = Vec3::new(0.0, 0.9, 0.0);

/// Whom a cut changes. People who are away from their seats are passed over.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Selection<'a> {
    /// These people.
    People(&'a [SpectatorId]),
    /// The people who are largest on screen.
    LargestInView {
        /// From the world to clip space. Any depth convention will do.
        view_projection: Mat4,
        /// How many, up to 500.
        most: usize,
    },
}

#[derive(Clone, Copy, Debug)]
enum State<'a> {
    Reacting { situation: &'a str, team: Team },
    Playing { motion: MotionId, face: FaceId },
}

/// A state to put a few people in at once. See [`Crowd::cut`].
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Cut<'a> {
    people: Selection<'a>,
    state: State<'a>,
    seconds: Option<f32>,
}

impl<'a> Cut<'a> {
    /// Each person is in the middle of a reaction of their own to a play or another situation,
    /// which favours `team`.
    pub fn reacting(people: Selection<'a>, situation: &'a str, team: Team) -> Self {
        Self { people, state: State::Reacting { situation, team }, seconds: None }
    }

    /// Each person plays this motion and face, at a phase of their own.
    pub fn playing(people: Selection<'a>, motion: MotionId, face: FaceId) -> Self {
        Self { people, state: State::Playing { motion, face }, seconds: None }
    }

    /// Holds the state this long, whatever happens meanwhile. By default a reaction lasts as its
    /// row says, and a motion 5 s.
    pub fn lasting(self, seconds: f32) -> Self {
        Self { seconds: Some(seconds), ..self }
    }
}

/// A [`State`] that has been checked.
#[derive(Clone, Copy)]
struct Staging {
    situation: SituationId,
    team: Team,
    excitement: Option<f32>,
    fixed: Option<Choice>,
    seconds: Option<f32>,
}

impl Crowd {
    /// Changes a few people in the frame that the host holds, and for good: read it again with
    /// [`Self::frame`]. Returns who was changed. The cost follows their number, not the crowd's.
    ///
    /// ```
    /// # use stadium_controller::{Crowd, Cut, Selection, SpectatorId, Team, venue::Venue};
    /// # let mut crowd = Crowd::builder(Venue::ballpark(500)).build()?;
    /// crowd.step(1.0 / 60.0)?;
    /// let fans = [SpectatorId(7), SpectatorId(8)];
    /// let changed = crowd.cut(Cut::reacting(Selection::People(&fans), "home_run", Team::Home))?;
    /// assert_eq!(changed, fans);
    /// let frame = crowd.frame(); // They are in mid-reaction already.
    /// # Ok::<(), stadium_controller::Error>(())
    /// ```
    pub fn cut(&mut self, cut: Cut) -> Result<&[SpectatorId], Error> {
        profile!("crowd cut");
        let staging = self.staging(&cut)?;
        self.select(cut.people)?;
        let mut chosen = std::mem::take(&mut self.chosen);
        chosen.retain(|&id| self.direct(id, &staging).is_some());
        self.chosen = chosen;
        Ok(&self.chosen)
    }

    /// Patches a frame that has just come back with the cuts that it was computed without.
    pub(super) fn repeat_cuts(&mut self) {
        for index in 0..self.directed.len() {
            self.patch(&self.directed[index].clone());
        }
        self.directed.clear();
    }

    fn staging(&self, cut: &Cut) -> Result<Staging, Error> {
        let repertoire = &self.world.repertoire;
        let seconds = cut
            .seconds
            .map(|seconds| in_range("a cut's length in seconds", seconds, [0.0, 86_400.0]));
        let seconds = seconds.transpose()?;
        match cut.state {
            State::Reacting { situation: name, team } => {
                let unknown = || Error::UnknownName { kind: "situation", name: name.to_owned() };
                let situation = repertoire.situation(name).ok_or_else(unknown)?;
                let excitement = repertoire.play(name).map(|play| play.excitement);
                Ok(Staging { situation, team, excitement, fixed: None, seconds })
            }
            State::Playing { motion, face } => {
                let catalogue = &repertoire.catalogue;
                in_range("the motion's id", motion.0, [0.0, catalogue.motions.len() as f64 - 1.0])?;
                in_range("the face's id", face.0, [0.0, catalogue.faces.len() as f64 - 1.0])?;
                let fixed = Some(Choice { seconds: [5.0; 2], ..Choice::plain(motion, face) });
                Ok(Staging {
                    situation: SituationId::CALM,
                    team: Team::Neutral,
                    excitement: None,
                    fixed,
                    seconds,
                })
            }
        }
    }

    fn select(&mut self, selection: Selection) -> Result<(), Error> {
        match selection {
            Selection::People(people) => {
                if let Some(&id) = people.iter().find(|id| id.index() >= self.spectators.len()) {
                    return Err(Error::UnknownSpectator(id));
                }
                self.chosen.clear();
                self.chosen.extend(people);
            }
            Selection::LargestInView { view_projection, most } => {
                let view = View::checked(view_projection, most)?;
                let tallest =
                    self.catalogue().models.iter().map(|model| model.height).fold(0.0, f32::max);
                self.choose_best(
                    most,
                    |bounds| view.depth(bounds).map(|depth| depth / tallest),
                    |record, height| {
                        view.depth(Bounds::point(record.position)).map(|depth| depth / height)
                    },
                );
            }
        }
        Ok(())
    }

    /// Fills `chosen` with the people in their seats of least cost. `cost` is also given their height.
    pub(super) fn choose_best(
        &mut self,
        most: usize,
        least_cost: impl Fn(Bounds) -> Option<f32>,
        cost: impl Fn(&Record, f32) -> Option<f32>,
    ) {
        let frame = Frame::new(self.shown, self.scheduler.parts(), self.venue.sections.len());
        let models = &self.world.repertoire.catalogue.models;
        let open = |section: crate::venue::SectionId, search: &mut Search| {
            for record in frame.zone(ZoneId(section.0)).iter().filter(|record| record.is_present())
            {
                if let Some(cost) = cost(record, models[record.model.index()].height) {
                    search.offer(cost, record.id.0);
                }
            }
        };
        self.chosen.clear();
        self.chosen
            .extend(self.tree.best(&mut self.search, least_cost, open).take(most).map(SpectatorId));
    }

    /// Gives one person their new state, if they are in their seat and the table has one for them.
    fn direct(&mut self, person: SpectatorId, staging: &Staging) -> Option<()> {
        let (repertoire, spectator) = (&self.world.repertoire, &self.spectators[person.index()]);
        let mut mind = Mind::new(
            spectator,
            Random::new(self.seed ^ self.shown.time.to_bits(), !u64::from(person.0)),
        );
        let stake = Stake::of(spectator.team, staging.team);
        let excitement = staging.excitement.map(|excitement| mind.felt(excitement, stake).min(1.0));
        let (traits, level) = (mind.traits.in_posture(Posture::Seated), excitement.unwrap_or(0.05));
        let choice = staging.fixed.or_else(|| {
            repertoire.choose((staging.situation, stake), traits, level, &mut mind.random)
        })?;

        let time = self.shown.time;
        let at = Situated { repertoire, conditions: &self.conditions, time, now: Moment::at(time) };
        let motion = repertoire.motion(choice.motion);
        let mut body = at.clock(motion, &mut mind);
        let mut seconds = mind.random.between(choice.seconds);
        if !motion.looping {
            body.phase = mind.random.between([0.2, 0.6]);
            seconds = body.seconds_left();
        }
        let direction = Direction {
            person,
            since: time,
            seconds: staging.seconds.unwrap_or(seconds),
            situation: staging.situation,
            stake,
            choice,
            body,
            face: at.face_clock(choice.face, &mut mind.random),
            pattern: repertoire.placard(&choice, spectator.team, &mut mind.random),
            excitement,
        };
        let (zone, slot) = self.patch(&direction)?;
        if self.started != self.shown {
            self.directed.push(direction);
        }
        self.scheduler.post(Some(zone), Message::Direct { slot, direction });
        Some(())
    }

    /// Writes a direction into the frame that the host holds. Returns the person's seat if they are in it.
    fn patch(&mut self, direction: &Direction) -> Option<(ZoneId, u8)> {
        let (zone, slot) = self.seat_of(direction.person);
        let records = zone_mut(self.scheduler.parts_mut(), zone);
        // Someone who has moved to a better seat is still in their section.
        let theirs = |record: &Record| record.id == direction.person;
        let slot = if theirs(&records[usize::from(slot)]) {
            slot
        } else {
            records.iter().position(theirs)? as u8
        };
        let record = &mut records[usize::from(slot)];
        record.is_present().then(|| {
            direction.patch(record, self.shown.time, &self.world.repertoire);
            (zone, slot)
        })
    }
}

/// The four sides of a view, and depth along it.
pub(super) struct View {
    sides: [Vec4; 4],
    depth: Vec4,
}

impl View {
    pub fn checked(view_projection: Mat4, most: usize) -> Result<Self, Error> {
        in_range(
            "the number of people to select in a view",
            most as f64,
            [0.0, MOST_IN_VIEW as f64],
        )?;
        for value in view_projection.to_cols_array() {
            in_range("a value of the view's matrix", value, [-1e12, 1e12])?;
        }
        let [x, y, w] = [0, 1, 3].map(|row| view_projection.row(row));
        let sides =
            [w + x, w - x, w + y, w - y].map(|side| side / side.truncate().length().max(1e-20));
        Ok(Self { sides, depth: w })
    }

    /// The least depth of anyone whose feet are in the box, or none if nobody there is in view.
    pub fn depth(&self, feet: Bounds) -> Option<f32> {
        let farthest_along = |plane: Vec4| {
            let corner = Vec3::select(plane.truncate().cmpge(Vec3::ZERO), feet.max, feet.min);
            plane.dot((corner + TO_MIDDLE).extend(1.0))
        };
        let in_view = self.sides.iter().all(|&side| farthest_along(side) > -PERSON_RADIUS);
        (in_view && farthest_along(self.depth) > 0.0)
            .then(|| (-farthest_along(-self.depth)).max(0.0))
    }
}
