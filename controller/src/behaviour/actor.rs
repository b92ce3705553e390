//! One person's decision: which act comes next. `performance.rs` gets them into it.

use super::conditions::Conditions;
use super::mind::{Act, Cue, Mind, Opening, Priority};
use super::reactions::{Choice, ReactionTable, SituationId};
use super::staged::StagedAct;
use crate::catalogue::{FaceId, ModelId, Motion, MotionId, Posture, Team};
use crate::gaze::GazeTarget;
use crate::playbook::Look;
use crate::random::Random;
use crate::state::{Body, Clock, Gaze};
use crate::time::WrappingMillis;

/// A person's pace, as a share of a motion's own. Applause is brisker than a chant.
const PACE: [f32; 2] = [0.88, 1.14];
const APPLAUSE_PACE: [f32; 2] = [0.95, 1.5];
/// The last voices stop this long after a chant that has a length.
const TRAILING_SECONDS: f32 = 0.8;
/// A stimulus that is too fresh shows within this time, by which most have woken again anyway.
const FRESH_STIMULUS_SECONDS: f32 = 0.8;
/// Sequels may lead round in a circle. A skip follows this many.
const MOST_SEQUELS: usize = 32;
/// How often each target is the one that a person watches.
const ATTENTION: [(GazeTarget, f32); 4] = [
    (GazeTarget::Ball, 0.66),
    (GazeTarget::Stage, 0.16),
    (GazeTarget::Player, 0.14),
    (GazeTarget::Aside, 0.04),
];

/// When and under what conditions a decision is made.
#[derive(Clone, Copy)]
pub struct DecisionContext<'a> {
    pub reactions: &'a ReactionTable,
    pub conditions: &'a Conditions,
    /// The time that the clocks show.
    pub time: f64,
    pub now: WrappingMillis,
}

impl DecisionContext<'_> {
    /// A motion's clock for one person: on the beat during a chant, else at a pace of their own.
    pub fn clock(&self, motion: &Motion, mind: &mut Mind) -> Clock {
        let rate = motion.seconds.recip();
        if !motion.looping {
            return Clock::once(0.0, rate);
        }
        self.beat(motion, mind).unwrap_or_else(|| {
            let pace = if motion.beats == 1 { APPLAUSE_PACE } else { PACE };
            Clock::looping(mind.random.unit(), rate * mind.random.between(pace))
        })
    }

    /// The clock of a loop that keeps a beat, if the person hears a chant.
    pub(super) fn beat(&self, motion: &Motion, mind: &Mind) -> Option<Clock> {
        if !motion.looping || motion.beats == 0 {
            return None;
        }
        let chant = |team| self.conditions.chant(team, self.time);
        // Neutrals fall in with either side.
        let heard = || Team::ALL.into_iter().find_map(chant).filter(|_| mind.team == Team::Neutral);
        let chant = chant(mind.team).or_else(heard)?.metronome;
        let late = f64::from(mind.beat_error_millis) / 1000.0;
        let rate = chant.beats_a_second as f32 / f32::from(motion.beats);
        Some(Clock::looping(chant.phase(self.time - late, motion.beats), rate))
    }

    pub fn eye_height(&self, model: ModelId, posture: Posture) -> f32 {
        let height = self.reactions.catalogue.models[model.index()].height;
        if posture == Posture::Seated { 0.43 + 0.44 * height } else { 0.93 * height }
    }

    pub fn face_clock(&self, face: FaceId, random: &mut Random) -> Clock {
        let seconds = self.reactions.catalogue.faces[face.index()].seconds;
        Clock::looping(random.unit(), random.between(PACE) / seconds)
    }
}

pub struct Actor<'a, 'b> {
    pub body: &'a mut Body<'b>,
    pub mind: &'a mut Mind,
    pub at: DecisionContext<'a>,
}

impl Actor<'_, '_> {
    /// Starts someone in the middle of a calm act, as if they had been here a while.
    pub fn settle(&mut self) {
        self.body.set_sympathy(self.mind.sympathy());
        self.body.set_excitement(0.0);
        (self.mind.cue, self.mind.stimulus) = (self.chant(), Default::default());
        self.adopt(Cue::new(SituationId::CALM, Priority::IDLE, self.at.now));
        self.shorten_act();
        if let Some(act) = &mut self.mind.act {
            act.started = true;
            let Act { motion, face, .. } = *act;
            self.start((motion, self.props_for(motion)), face, 0.0);
        }
    }

    /// Leaves a random share of the act, so that people who take one up together do not end together.
    fn shorten_act(&mut self) {
        if let Some(act) = &mut self.mind.act {
            let millis = act.until.millis_since(self.at.now) as f32 * self.mind.random.unit();
            act.until = self.at.now.plus_millis(millis as i32);
        }
    }

    /// Makes whatever decision is due. Returns when the next one is.
    pub fn wake(&mut self) -> WrappingMillis {
        let now = self.at.now;
        let is_fresh = self.mind.stimulus.is_fresh(now);
        if !is_fresh && let Some((share, seconds)) = self.mind.stimulus.take(now) {
            self.body.arouse(share, seconds);
        }
        if let Some(cue) = self.mind.cue.take_if(|cue| now.has_reached(cue.at)) {
            self.adopt(cue);
        }
        if self
            .mind
            .act
            .is_none_or(|act| (act.started || act.ends_on_time()) && now.has_reached(act.until))
        {
            self.move_on();
        }
        let next = self.perform();
        let next = if is_fresh { next.earlier(now.after(FRESH_STIMULUS_SECONDS)) } else { next };
        self.mind.cue.map_or(next, |cue| cue.at.earlier(next))
    }

    /// After time has been skipped: drops whatever would be over by now.
    pub fn catch_up(&mut self) {
        let now = self.at.now;
        self.mind.stimulus = Default::default();
        if let Some(cue) = self.mind.cue.take_if(|cue| now.has_reached(cue.at)) {
            self.at.now = cue.at;
            self.adopt(cue);
        }
        for _ in 0..MOST_SEQUELS {
            let Some(act) =
                self.mind.act.filter(|act| now.has_reached(act.until) && act.then.is_some())
            else {
                break;
            };
            self.at.now = act.until;
            self.move_on();
        }
        self.at.now = now;
        if self.mind.act.is_none_or(|act| now.has_reached(act.until) && act.then.is_none()) {
            self.settle();
        }
    }

    /// Takes on the state that the host has already shown.
    pub fn obey(&mut self, staged: &StagedAct) {
        let (mut staged, motion) = (*staged, self.own_version(staged.choice.motion));
        if motion != staged.choice.motion {
            staged.choice.motion = motion;
            staged.body = self.at.clock(self.at.reactions.motion(motion), self.mind);
        }
        let choice = &staged.choice;
        staged.show(self.body, self.at);
        self.look(choice);
        let cue = Cue::new(staged.situation, staged.priority, self.at.now);
        let until = WrappingMillis::at(staged.since).after(staged.seconds);
        let act = Act::new(choice, Cue { stake: staged.stake, ..cue }, until);
        (self.mind.act, self.mind.cue) = (Some(Act { started: true, ..act }), None);
    }

    /// A motion that the host asks for, or its stand-in if the person never sits.
    pub(super) fn own_version(&mut self, motion: MotionId) -> MotionId {
        self.at.reactions.stand_ins.any(motion, self.mind.traits, &mut self.mind.random)
    }

    /// The posture that the person is in, or is on the way to.
    pub fn posture(&self) -> Posture {
        self.at.reactions.motion(self.body.motion()).to
    }

    /// Picks a reaction to the cue as the act to come, if one is open to the person.
    fn adopt(&mut self, cue: Cue) -> bool {
        let (reactions, traits) = (self.at.reactions, self.mind.traits.in_posture(self.posture()));
        let (excitement, random) = (self.body.excitement(), &mut self.mind.random);
        let Some(choice) = reactions.choose((cue.situation, cue.stake), traits, excitement, random)
        else {
            return false;
        };
        let mut seconds = if cue.tenths > 0 {
            f32::from(cue.tenths) * 0.1
        } else {
            random.between(choice.seconds)
        };
        if let Some(chant) = self.at.conditions.chants[self.mind.team as usize]
            .filter(|it| it.until.is_finite() && cue.situation == SituationId::CHANT)
        {
            seconds = seconds.min(
                (chant.until - self.at.time).max(0.0) as f32 + TRAILING_SECONDS * random.unit(),
            );
        }
        if let Some(pattern) = reactions.placard(&choice, self.mind.team, random) {
            self.body.identity.pattern = pattern;
        }
        let mut act = Act::new(&choice, cue, self.at.now.after(seconds));
        act.face = reactions.variants.face(act.face, self.body.id());
        let motion = reactions.motion(act.motion);
        if act.celebrates() && motion.looping && motion.from == Posture::Standing {
            act.opening = Opening::Erupting;
        }
        self.mind.act = Some(act);
        self.look(&choice);
        true
    }

    /// After an act: its sequel, or the side's chant, or calm.
    fn move_on(&mut self) {
        let now = self.at.now;
        let sequel = self.mind.act.and_then(|act| {
            Some(Cue { stake: act.stake, ..Cue::new(act.then?, Priority::CHANT, now) })
        });
        let chant = self.chant();
        let calm = Cue::new(SituationId::CALM, Priority::IDLE, now);
        if ![sequel, chant, Some(calm)].into_iter().flatten().any(|cue| self.adopt(cue)) {
            self.mind.act = None;
        }
    }

    /// Their side's chant, if there is one and they join in.
    fn chant(&mut self) -> Option<Cue> {
        let sings =
            self.at.conditions.chant(self.mind.team, self.at.time).is_some() && self.mind.sings();
        sings.then_some(Cue::new(SituationId::CHANT, Priority::CHANT, self.at.now))
    }

    pub(super) fn look(&mut self, choice: &Choice) {
        if let Some(gaze) = self.mind.orders.gaze() {
            return self.body.look(gaze);
        }
        let freedom = self.at.reactions.motion(choice.motion).gaze;
        let random = &mut self.mind.random;
        let watched =
            random.weighted(&ATTENTION, |row| row.1).map_or(GazeTarget::Ball, |row| row.0);
        let (target, follow, [yaw, pitch]) = match choice.look {
            Look::Game => (watched, 0.92, [0.05 * random.signed(), 0.03 * random.signed()]),
            Look::At(target) => (target, 0.95, [0.0; 2]),
            Look::Around => (watched, 0.0, [random.signed(), random.between([-0.25, 0.2])]),
            Look::Left => (watched, 0.0, [random.between([0.6, 0.9]), -0.05]),
            Look::Right => (watched, 0.0, [-random.between([0.6, 0.9]), -0.05]),
        };
        self.body.look(Gaze {
            target,
            follow: follow * freedom,
            offset: [yaw * freedom, pitch * freedom],
            rate: random.between([2.5, 5.0]) + 3.0 * self.mind.temper,
        });
    }
}
