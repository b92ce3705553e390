//! The staged cut: the one way round the frame of delay.
//!
//! The host picks each person's new state itself and writes it into the frame that it holds. The
//! frame in flight was computed without it, so it gets the same patch when it comes back. The zones
//! adopt the state in the frame after that, with its clocks run on to match.

use stadium_profiling::profile;

use super::frame::zone_mut;
use super::orders::check_ids;
use super::{Crowd, Selection};
use crate::behaviour::{Choice, Direction, Mind, Situated, SituationId};
use crate::catalogue::{FaceId, MotionId, Posture, Team};
use crate::error::{Error, in_range};
use crate::playbook::Stake;
use crate::random::Random;
use crate::record::{Record, SpectatorId};
use crate::time::Moment;
use crate::zones::{Message, ZoneId};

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
    /// [`Self::frame`]. Returns who was changed. Those away from their seats are passed over.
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
        let known = self.directed.len();
        chosen.retain(|&id| self.stage(id, &staging).map(|it| self.directed.push(it)).is_some());
        for run in self.directed[known..].chunk_by(|a, b| a.0 == b.0) {
            let directions = run.iter().map(|&(_, slot, direction)| (slot, direction));
            self.scheduler.post(Some(run[0].0), Message::Direct(directions.collect()));
        }
        if self.started == self.shown {
            self.directed.clear();
        }
        self.chosen = chosen;
        Ok(&self.chosen)
    }

    /// Patches a frame that has just come back with the cuts that it was computed without.
    pub(super) fn repeat_cuts(&mut self) {
        for index in 0..self.directed.len() {
            let (zone, slot, direction) = self.directed[index];
            self.patch((zone, slot), &direction);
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
                let situation = repertoire.situation(name)?;
                let excitement = repertoire.play_of(situation).map(|play| play.excitement);
                Ok(Staging { situation, team, excitement, fixed: None, seconds })
            }
            State::Playing { motion, face } => {
                check_ids(&repertoire.catalogue, motion, face)?;
                let fixed = Some(Choice { seconds: [5.0; 2], ..repertoire.ordered(motion, face) });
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

    /// Gives one person their new state, if they are in their seat and the table has one for them.
    /// Returns their zone and slot, and what to tell it.
    fn stage(&mut self, person: SpectatorId, staging: &Staging) -> Option<(ZoneId, u8, Direction)> {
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
        let (zone, slot) = self.patch(self.seat_of(person), &direction)?;
        Some((zone, slot, direction))
    }

    /// Writes a direction into the frame that the host holds. Returns the person's seat if they are in it.
    fn patch(&mut self, (zone, slot): (ZoneId, u8), direction: &Direction) -> Option<(ZoneId, u8)> {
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
