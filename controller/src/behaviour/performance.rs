//! How a person gets into their act without a pop: they put down what they hold, change posture, and
//! pick up what it needs. A celebration opens with a leap and a cheer, and perhaps an embrace.

use super::transitions::ONE_SHOT_FADE_SECONDS;
use super::{Act, Actor, Opening, Priority};
use crate::catalogue::{FaceId, MotionId, Posture, PropSet};
use crate::gaze::GazeTarget;
use crate::state::Gaze;
use crate::time::{TICK_SECONDS, WrappingMillis};

const IDLE_FADE_SECONDS: f32 = 0.6;
const REACTION_FADE_SECONDS: f32 = 0.25;
/// Into a fetch, and out of it while the hands come up from the floor.
const FETCH_FADE_SECONDS: [f32; 2] = [0.35, 0.5];
const FACE_FADE_SECONDS: f32 = 0.2;
/// An interruption gives the running fade this long to end.
const HURRY_SECONDS: f32 = 0.08;
/// How long the first cheer lasts, with nothing to follow it and before a prop is picked up.
const EXULTING_SECONDS: [f32; 2] = [0.6, 2.2];
const BEFORE_FETCHING_SECONDS: [f32; 2] = [0.3, 1.3];
/// How long each later gesture of a triumph lasts.
const GESTURE_SECONDS: [f32; 2] = [1.4, 2.8];
/// The share of those with a companion who turn to them after a triumph.
const INVITING_SHARE: f32 = 0.45;
/// Whatever led up to it, an act is held for this long.
const LEAST_ACT_SECONDS: f32 = 1.0;

/// A motion, and the props that are on show during it.
type Step = (MotionId, PropSet);

impl Actor<'_, '_> {
    /// Takes the next step toward the act. Returns when to take another.
    pub(super) fn perform(&mut self) -> WrappingMillis {
        let (now, reactions) = (self.at.now, self.at.reactions);
        let Some(mut act) = self.mind.act else { return now.after(1.0) };
        if act.started && act.opening == Opening::Tiring {
            // Nobody keeps one gesture up through a whole celebration.
            let other = reactions.transitions.exults.pick(self.mind.traits, &mut self.mind.random);
            let other = other.filter(|&it| it != act.motion);
            (act.opening, act.started) = (Opening::Over, other.is_none());
            act.motion = other.unwrap_or(act.motion);
            self.mind.act = Some(act);
        }
        if act.started {
            self.keep_the_beat(act);
            return act.until;
        }
        if self.body.fade_left() > 0.0 {
            self.body.hurry(HURRY_SECONDS);
            return now.after(self.body.fade_left());
        }
        if self.seconds_left() > 0.0 {
            return now.after(self.seconds_left());
        }

        let next = self.lead_up(&mut act).unwrap_or_else(|| {
            self.cross_fade((act.motion, self.props_in(&act)), &act);
            act.started = true;
            let motion = reactions.motion(act.motion);
            if !motion.looping {
                act.until = now.after(self.seconds_left());
            } else if act.is_a_triumph()
                && (motion.from, motion.props) == (Posture::Standing, PropSet::NONE)
            {
                let tires = now.after(self.mind.random.between(GESTURE_SECONDS));
                if act.until.has_reached(tires.after(LEAST_ACT_SECONDS)) {
                    act.opening = Opening::Tiring;
                    return tires;
                }
            }
            act.until
        });
        self.mind.act = Some(act);
        next
    }

    /// Whether they could join a companion in a motion now.
    pub fn is_free_to_pair(&self) -> bool {
        let playing = self.at.reactions.motion(self.body.motion());
        self.mind.act.is_some_and(|act| act.celebrates())
            && (playing.looping, playing.from) == (true, Posture::Standing)
            && self.in_hand(self.body.identity.props) == PropSet::NONE
            && self.body.fade_left() == 0.0
            && !self.mind.orders.are_given()
    }

    /// Plays their part of a motion for two, and then their act again. Returns when it ends.
    pub fn pair(&mut self, motion: MotionId) -> WrappingMillis {
        let Some(act) = self.mind.act else { return self.at.now };
        self.cross_fade((motion, self.body.identity.props), &act);
        self.body.look(Gaze { target: GazeTarget::Ball, follow: 0.0, offset: [0.0; 2], rate: 8.0 });
        self.mind.act = Some(Act { opening: Opening::Over, started: false, ..act });
        self.at.now.after(self.seconds_left())
    }

    /// Starts whatever has to come before the act, if anything has. Returns when that ends.
    fn lead_up(&mut self, act: &mut Act) -> Option<WrappingMillis> {
        let (transitions, goal) =
            (&self.at.reactions.transitions, self.at.reactions.motion(act.motion));
        let (posture, wanted) = (self.posture(), self.props_in(act));
        let (erupts, moves) = (act.opening == Opening::Erupting, posture != goal.from);
        // The host's orders show at once.
        let can_swap =
            transitions.is_fetch(self.body.motion()) || act.priority == Priority::DIRECTED;
        let shown = match can_swap {
            false => self.body.identity.props,
            true if moves && (erupts || !transitions.can_carry(self.in_hand(wanted))) => {
                wanted.without(goal.props)
            }
            true => wanted,
        };
        let held = self.in_hand(shown);
        let must_put_down = !(wanted.contains(held) || erupts) || !transitions.can_carry(held);

        let changes_posture = moves && !(must_put_down && self.fetch_for(held).is_some());
        let step = if changes_posture {
            let (traits, random) = (self.mind.traits, &mut self.mind.random);
            let leap = if erupts { transitions.leaps.pick(traits, random) } else { None };
            leap.or_else(|| transitions.between([posture, goal.from], traits))
        } else if let Some(wakes) = (!moves).then(|| self.open(act, shown)).flatten() {
            return Some(wakes);
        } else if moves || shown != wanted {
            self.fetch_for(if held == PropSet::NONE { goal.props } else { held })
        } else {
            None
        };
        self.cross_fade((step?, shown), act);
        let ends = self.at.now.after(self.seconds_left());
        if act.ends_on_time() {
            return Some(ends.earlier(act.until));
        } else if ends.after(LEAST_ACT_SECONDS).has_reached(act.until) {
            act.until = ends.after(LEAST_ACT_SECONDS);
        }
        Some(ends)
    }

    /// Goes on with the opening of someone who is on their feet. Returns when to go on again.
    fn open(&mut self, act: &mut Act, shown: PropSet) -> Option<WrappingMillis> {
        match std::mem::take(&mut act.opening) {
            Opening::Erupting => {
                let (reactions, traits) = (self.at.reactions, self.mind.traits);
                let (held, wanted) = (self.in_hand(shown), self.in_hand(self.props_in(act)));
                let random = &mut self.mind.random;
                let fetches = held != wanted && reactions.transitions.can_carry(held);
                let exults = act.is_a_triumph() && held == PropSet::NONE;
                if !(exults || fetches) {
                    return None;
                }
                let invites =
                    !fetches && traits.company() != [false; 2] && random.chance(INVITING_SHARE);
                let cheer = reactions.transitions.exults.pick(traits, random)?;
                let seconds = random.between(if fetches {
                    BEFORE_FETCHING_SECONDS
                } else {
                    EXULTING_SECONDS
                });
                self.cross_fade((cheer, shown), act);
                act.opening = if invites { Opening::Cheering } else { Opening::Over };
                act.until = act.until.after(if fetches { seconds } else { 0.0 });
                Some(self.at.now.after(seconds))
            }
            Opening::Cheering => {
                act.opening = Opening::Inviting;
                Some(self.at.now.after(TICK_SECONDS))
            }
            Opening::Inviting | Opening::Tiring | Opening::Over => None,
        }
    }

    fn fetch_for(&self, props: PropSet) -> Option<MotionId> {
        self.at.reactions.transitions.fetch(self.posture(), props)
    }

    /// Until the motion that is playing may be left.
    fn seconds_left(&self) -> f32 {
        self.at.reactions.transitions.seconds_left(self.body.motion(), self.body.clock())
    }

    /// Those of some props that are neither worn nor held by order.
    fn in_hand(&self, props: PropSet) -> PropSet {
        props.without(self.at.reactions.rain_gear).without(self.mind.orders.props)
    }

    /// All that is on show in a motion.
    pub(super) fn props_for(&self, motion: MotionId) -> PropSet {
        let gear =
            if self.at.conditions.rain { self.at.reactions.rain_gear } else { PropSet::NONE };
        (self.at.reactions.motion(motion).props)
            .with(self.mind.orders.props)
            .with(PropSet(gear.0 & self.mind.traits.props().0))
    }

    /// Nobody puts a cup down for a motion that is soon over, such as the wave.
    fn props_in(&self, act: &Act) -> PropSet {
        let (motion, shown) = (self.at.reactions.motion(act.motion), self.body.identity.props);
        let keeps = (motion.looping, motion.props) == (false, PropSet::NONE)
            && act.priority < Priority::DIRECTED
            && self.at.reactions.transitions.can_carry(shown);
        if keeps { shown } else { self.props_for(act.motion) }
    }

    /// A clock's rate is rounded, so someone who is told to clap for minutes would drift off a chant.
    fn keep_the_beat(&mut self, act: Act) {
        let motion = self.at.reactions.motion(act.motion);
        if let Some(clock) =
            self.at.beat(motion, self.mind).filter(|_| self.body.motion() == act.motion)
        {
            let drift = (clock.phase - self.body.clock().phase + 1.5).fract() - 0.5;
            if (0.002..0.02).contains(&drift.abs()) {
                self.body.set_clock(clock);
            }
        }
    }

    fn cross_fade(&mut self, step: Step, act: &Act) {
        let reactions = self.at.reactions;
        let is_fetch = |motion| reactions.transitions.is_fetch(motion);
        let seconds = match reactions.motion(step.0).looping {
            _ if is_fetch(step.0) => FETCH_FADE_SECONDS[0],
            false => ONE_SHOT_FADE_SECONDS,
            true if is_fetch(self.body.motion()) => FETCH_FADE_SECONDS[1],
            true if act.priority == Priority::IDLE => IDLE_FADE_SECONDS,
            true => REACTION_FADE_SECONDS,
        };
        self.start(step, act.face, seconds);
    }

    pub(super) fn start(&mut self, (id, props): Step, face: FaceId, fade_seconds: f32) {
        let motion = self.at.reactions.motion(id);
        self.body.play(id, self.at.clock(motion, self.mind), fade_seconds);
        let face_clock = self.at.face_clock(face, &mut self.mind.random);
        self.body.show_face(face, face_clock, fade_seconds.min(FACE_FADE_SECONDS));
        self.body.identity.props = props;
        self.body.set_eye_height(self.at.eye_height(self.body.identity.model, motion.to));
    }
}
