//! What people on foot do with themselves: they look about, talk, and shift while they wait.

use super::{Gaits, Role, Walker};
use crate::behaviour::DecisionContext;
use crate::catalogue::MotionId;
use crate::gaze::GazeTarget;
use crate::random::Random;
use crate::state::{Body, Gaze};

const SECONDS: [f32; 2] = [1.8, 4.5];
const FACE_FADE_SECONDS: f32 = 0.3;
/// The share of the time that someone with a companion is turned to them.
const SOCIABLE: f32 = 0.55;
/// The chance that a new pastime comes with a new stance.
const RESTLESS: f32 = 0.4;
/// The odds of each of [`Gaits::faces`]: alone, and turned to a companion.
const FACE_ODDS: [[f32; 4]; 2] = [[4.0, 4.0, 1.0, 0.4], [0.0, 3.0, 5.0, 2.0]];

/// Who a walker is with.
#[derive(Clone, Copy, Debug, Default)]
pub struct Company {
    /// The first seat of their party, if they are not alone.
    pub party: Option<u32>,
    /// Whether their nearest companion is on their right.
    pub is_on_the_right: bool,
    /// The share of their own speed that they give up, to let the others catch up.
    pub dawdle: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Pastime {
    /// The tick from which they take up another.
    until: u32,
    /// What they play while they stand.
    pub stance: Option<MotionId>,
}

impl<S> Walker<S> {
    pub fn wants_a_pastime(&self) -> bool {
        self.moved_at >= self.pastime.until
            && matches!(self.role, Role::Spectator | Role::Pedestrian | Role::Server)
            && self.orders.pose.is_none()
            && !self.has_begun_to_get_up()
    }

    /// Their stance is chosen by then, and they are on their way into it.
    fn has_begun_to_get_up(&self) -> bool {
        self.stride.is_getting_up && self.pastime.stance.is_some()
    }

    /// Picks a new gaze and a face, and now and then a stance.
    #[cold]
    pub fn pass_time(&mut self, body: &mut Body, gaits: &Gaits, at: &DecisionContext) {
        // A stream of its own, so that how people look changes nothing in where they go.
        let mut random = Random::new(self.moved_at.into(), self.id.0.into());
        self.pastime.until = self.moved_at + (random.between(SECONDS) * 60.0) as u32;
        let chats = self.company.party.is_some() && random.chance(SOCIABLE);
        let side = usize::from(self.company.is_on_the_right);
        let chatting = gaits.chatting[side].filter(|_| chats && random.chance(0.6));
        let was_chatting = gaits.chatting.contains(&self.pastime.stance);
        if chatting.is_some()
            || was_chatting
            || self.pastime.stance.is_none()
            || random.chance(RESTLESS)
        {
            self.pastime.stance =
                chatting.or(Some(gaits.waiting[random.below(gaits.waiting.len())]));
        }

        let is_moving = self.velocity.length_squared() > 0.04;
        let freedom = match self.pastime.stance {
            Some(stance) if !is_moving => at.reactions.motion(stance).gaze,
            _ => 1.0,
        };
        let offset = match chats {
            true => [random.between([0.6, 1.0]) * [1.0, -1.0][side], -0.05],
            false => {
                [random.signed() * if is_moving { 0.5 } else { 1.0 }, random.between([-0.3, 0.12])]
            }
        };
        let offset = offset.map(|angle| angle * freedom);
        body.look(Gaze { target: GazeTarget::Ball, follow: 0.0, offset, rate: 5.0 });

        let odds = FACE_ODDS[usize::from(chats)];
        let face = random.weighted(&[0, 1, 2, 3], |&it| odds[it]).map_or(0, |&it| it);
        let face = at.reactions.variants.face(gaits.faces[face], self.id);
        body.show_face(face, at.face_clock(face, &mut random), FACE_FADE_SECONDS);
    }
}
