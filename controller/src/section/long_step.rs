//! A section's tick when the step is long, as after a pause.
//!
//! A usual tick decides at its start and then runs the clocks on. In a long one that would leave
//! everything that falls due meanwhile to happen afterwards, late.

use stadium_profiling::profile;

use super::SectionZone;
use crate::behaviour::Actor;
use crate::people::Step;
use crate::record::Flags;
use crate::zone::Context;

/// A longer step is fast-forwarded.
pub const LONG_STEP_SECONDS: f32 = 1.0;

impl SectionZone {
    /// Brings everyone to what they do at the end of the step. Returns the step to sweep by.
    ///
    /// Those who rise for a wave tell nobody: a message takes a tick, by when the wave has passed.
    #[cold]
    pub(super) fn fast_forward(&mut self, context: &Context) -> Step {
        profile!("fast forward");
        let (at, step) = (context.decision_context(), context.tick.step);
        let end = at.now.after(step.seconds);
        self.hear_news(at, end);
        self.alarms.ring(end, |slot| {
            let mut actor = Actor { body: self.people.body(slot), mind: &mut self.minds[slot], at };
            if actor.body.identity.flags.contains(Flags::ABSENT) {
                return None;
            }
            self.loudness -= actor.mind.loudness();
            let next = actor.fast_forward(end);
            self.loudness += actor.mind.loudness();
            Some(next)
        });
        self.sense_mood(context);
        let step = Step { ambient: self.ambient, ..step }.long();
        self.ambient = step.ambient;
        self.publish_until = context.tick.number + 2;
        step
    }
}
