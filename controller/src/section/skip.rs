//! What becomes of a section when time is skipped.

use stadium_profiling::profile;

use super::{Occupancy, SectionZone};
use crate::behaviour::Alarms;
use crate::behaviour::wave::Wave;
use crate::zone::Context;

impl SectionZone {
    /// Leaves everyone in whatever outlasts the skip, or else calm. A wave is over.
    #[cold]
    pub(super) fn skip(&mut self, seconds: f32, context: &mut Context) {
        profile!("skip");
        self.alarms = Alarms::new(self.minds.len(), context.at.now);
        self.hear_news(context);
        self.wave = Wave::spent(context.at.now);
        for slot in 0..self.minds.len() {
            if self.seats[slot] == Occupancy::Here {
                self.act(slot, context, |actor| {
                    actor.body.set_excitement(0.0);
                    actor.catch_up();
                });
            }
        }
        self.empty_the_street(context);
        self.skip_errands(seconds, context);
    }
}
