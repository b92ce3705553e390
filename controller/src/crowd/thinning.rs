//! The host's side of thinning: it names a view, and sections that come into it catch up.

use glam::Mat4;
use stadium_profiling::profile;

use super::Crowd;
use crate::error::Error;
use crate::view::View;
use crate::zones::ZoneId;

impl Crowd {
    /// For weak devices: sections outside this view are updated only five times a second. `None`,
    /// the default, updates everyone in every frame. The matrix leads from the world to clip space.
    ///
    /// Call it before the [`Self::step`] whose frame is drawn with that view. Sections that have
    /// come into it are then up to date in that very frame, at a camera cut too: the calling thread
    /// catches them up, at about the cost of their share of a frame. To change the view after the
    /// step, follow it with [`Self::finish`]. [`Self::try_step`] waits if it must for this.
    ///
    /// Records outside the view are up to 0.2 s old, so include in it whoever casts a shadow that
    /// matters. Walkers are never thinned. The views become part of what decides
    /// [`Frame::state_hash`](super::Frame::state_hash).
    pub fn thin_outside(&mut self, view_projection: Option<Mat4>) -> Result<(), Error> {
        self.view = view_projection.map(View::new).transpose()?;
        Ok(())
    }

    /// The sections of the frame that the host holds which are in the view and behind.
    fn laggards(&self) -> impl Iterator<Item = ZoneId> {
        let moved = self.shown_view.is_some() && self.shown_view != self.view;
        let sections = self.frame().sections().take_while(move |_| moved);
        let seen =
            |section| self.view.is_none_or(|view| view.depth(self.tree.bounds(section)).is_some());
        sections
            .filter(move |mood| mood.lags && seen(mood.section))
            .map(|mood| ZoneId(mood.section.0))
    }

    /// Whether the frame that the host holds will not do for the view.
    pub(super) fn is_behind_in_view(&self) -> bool {
        self.laggards().next().is_some()
    }

    /// No frame may be in flight.
    pub(super) fn catch_up_in_view(&mut self) {
        let mut zones = std::mem::take(&mut self.behind);
        zones.extend(self.laggards());
        for zone in zones.drain(..) {
            profile!("catch up");
            self.scheduler.catch_up(zone, &self.last_tick);
        }
        self.behind = zones;
    }
}
