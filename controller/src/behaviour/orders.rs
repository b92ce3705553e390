//! How a person in their place takes an order.

use glam::{Vec3, Vec3Swizzles};

use super::{Act, Actor, Choice, Cue, Priority, SituationId};
use crate::catalogue::{FaceId, MotionId, Posture, PropSet};
use crate::gaze::GazeTarget;
use crate::record::yaw_radians;
use crate::state::Gaze;
use crate::venue::plan;

/// Until further notice: a week, which is well within the range of a `WrappingMillis`.
const INDEFINITE_SECONDS: f32 = 604_800.0;
/// Steps in a radian of [`StandingOrders::gaze`].
const GAZE_STEPS: f32 = 80.0;
const GAZE_RATE: f32 = 6.0;

/// The orders that outlast an act.
#[derive(Clone, Copy, Debug, Default)]
pub struct StandingOrders {
    pub props: PropSet,
    /// Yaw and pitch from the body.
    gaze: Option<[i8; 2]>,
    /// Whether they keep their seat even when everyone leaves.
    pub stays: bool,
}

impl StandingOrders {
    pub fn are_given(self) -> bool {
        self.stays || self.gaze.is_some() || self.props != PropSet::NONE
    }

    pub fn gaze(self) -> Option<Gaze> {
        let offset = self.gaze?.map(|angle| f32::from(angle) / GAZE_STEPS);
        Some(Gaze { target: GazeTarget::Ball, follow: 0.0, offset, rate: GAZE_RATE })
    }
}

impl Actor<'_, '_> {
    pub fn play(&mut self, motion: MotionId, face: FaceId) {
        let (ordered, now) = (self.at.reactions.ordered(motion, face), self.at.now);
        let choice = Choice { motion: self.own_version(motion), ..ordered };
        let cue = Cue::new(SituationId::CALM, Priority::DIRECTED, now);
        (self.mind.act, self.mind.cue) =
            (Some(Act::new(&choice, cue, now.after(INDEFINITE_SECONDS))), None);
        self.look(&choice);
    }

    pub fn look_at(&mut self, point: Vec3) {
        let (way, yaw) = (point - self.body.eyes(), yaw_radians(self.body.identity.yaw));
        let [left, ahead] = [plan::left(yaw), plan::forward(yaw)].map(|axis| way.xz().dot(axis));
        let angles = [libm::atan2f(left, ahead), libm::atan2f(way.y, way.xz().length())];
        self.mind.orders.gaze = Some(angles.map(|angle| (angle * GAZE_STEPS).round() as i8));
        self.mind.orders.gaze().into_iter().for_each(|gaze| self.body.look(gaze));
    }

    pub fn hold(&mut self, props: PropSet) {
        let catalogue = &self.at.reactions.catalogue;
        let (model, posture) =
            (&catalogue.models[self.body.identity.model.index()], self.posture());
        let made_for = (0..).map(MotionId).zip(&catalogue.motions).filter(|(_, motion)| {
            motion.props == props
                && motion.looping
                && motion.stride == 0.0
                && motion.suits(model)
                && !(self.mind.traits.stands() && motion.from == Posture::Seated)
        });
        match made_for.min_by_key(|(_, motion)| motion.from != posture) {
            Some((motion, _)) if props != PropSet::NONE => self.play(motion, FaceId(0)),
            _ => {
                self.mind.orders.props = props;
                self.body.identity.props = self.body.identity.props.with(props);
            }
        }
    }

    pub fn resume(&mut self) {
        self.mind.orders = StandingOrders::default();
        self.mind.act = None;
    }
}
