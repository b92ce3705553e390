//! One person's decisions during a long step, each made at the time when it falls due.

use super::actor::ONE_SHOT_FADE_SECONDS;
use super::{Act, Actor};
use crate::people::Clock;
use crate::time::Moment;

/// Sequels may lead round in a circle. After this many decisions, one more stands for the rest.
const MOST_DECISIONS: usize = 32;
/// Keeps a clock that is set back by up to an hour from ending the sweep just short of zero.
const HEAD_START_SECONDS: f32 = 0.005;

impl Actor<'_> {
    /// Makes the decisions from now until `end`, and sets the body so that a sweep to `end` leaves
    /// it in the act of that moment. Returns when the next decision is.
    pub fn fast_forward(&mut self, end: Moment) -> Moment {
        let start = self.at.now;
        let mut began = start;
        if self.mind.act.is_none() {
            self.move_on();
        }
        for decision in 1.. {
            let cue = self.mind.cue.filter(|cue| end.has_reached(cue.at));
            let ends = self.mind.act.map(|act| {
                (self.end_of(act, began), act.then.is_some() && decision < MOST_DECISIONS)
            });
            match (ends.filter(|&(until, _)| end.has_reached(until)), cue) {
                (Some((until, true)), _) if cue.is_none_or(|cue| cue.at.has_reached(until)) => {
                    self.go_to(until, start);
                    self.move_on();
                    began = until;
                }
                (_, Some(cue)) => {
                    self.mind.cue = None;
                    self.go_to(cue.at, start);
                    began = if self.adopt(cue) { cue.at } else { began };
                }
                (Some(_), None) => {
                    // One calm act or verse of a chant is as good as another, so only the last is
                    // picked, and it is part of the way through.
                    self.go_to(end, start);
                    self.move_on();
                    self.shorten_act();
                    began = end;
                    break;
                }
                (None, None) => break,
            }
        }
        self.at.now = start;
        let next = self.show_act(began).unwrap_or(end);
        self.mind.cue.map_or(next, |cue| cue.at.earlier(next))
    }

    /// Moves the time of the next decision, and the excitement that it goes by.
    fn go_to(&mut self, time: Moment, start: Moment) {
        self.at.now = time;
        self.body.foresee_excitement(time.seconds_since(start).max(0.0));
    }

    /// A motion that plays once lasts as long as it is, whatever was planned for it.
    fn end_of(&self, act: Act, began: Moment) -> Moment {
        let motion = self.at.reactions.motion(act.motion);
        if act.started || motion.looping {
            return act.until;
        }
        began.after(motion.seconds - ONE_SHOT_FADE_SECONDS)
    }

    /// Starts the act with no change of posture and no fade, which no frame would have shown.
    /// Returns when it ends.
    fn show_act(&mut self, began: Moment) -> Option<Moment> {
        let act = self.mind.act?;
        let until = self.end_of(act, began);
        if !act.started {
            self.start(act.motion, act.face, 0.0);
            let motion = self.at.reactions.motion(act.motion);
            if !motion.looping {
                let phase =
                    (self.at.now.seconds_since(began) + HEAD_START_SECONDS) / motion.seconds;
                self.body.set_clock(Clock::once(phase, motion.seconds.recip()));
            }
            self.mind.act = Some(Act { until, started: true, ..act });
        }
        Some(until)
    }
}
