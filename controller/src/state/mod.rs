//! A person as a timed state, from which their record follows at any time.
//!
//! The function has three forms that tests hold together: `evaluate.rs`, which defines it,
//! `simd.rs`, and the renderer's `evaluate.wgsl`.

mod body;
mod evaluate;
pub mod simd;
#[cfg(test)]
mod tests;

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

pub use self::body::{Body, Clock, Gaze};
pub use self::evaluate::{AROUSAL_RATE, CALM, EXCITEMENT_RATE, decay};
use crate::catalogue::{FaceId, ModelId, MotionId, PatternId, PropSet};
use crate::gaze::GazeTarget;
use crate::record::{Flags, Record, SpectatorId};

/// Each gaze target is followed at these rates, per second. Slower heads lag farther behind.
pub const GAZE_RATES: [f32; 8] = [2.5, 3.3, 4.1, 4.9, 5.7, 6.5, 7.3, 8.1];
pub const GAZE_POINTS: usize = GazeTarget::COUNT * GAZE_RATES.len();
/// Every state that runs is renewed at least this often, which keeps its clocks exact in `f32`.
pub const RENEWAL_TICKS: u32 = 30 * 60;

const ON_FOOT: u32 = 1 << 31;
/// On foot: in a row or an aisle. Absent or in the street: not to be let in again.
const MARKED: u32 = 1 << 30;
const NEVER_JUMPED: u8 = u8::MAX;

/// The first 32 bytes of a [`Record`], which only decisions change.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Identity {
    pub position: Vec3,
    pub id: SpectatorId,
    pub yaw: u16,
    pub model: ModelId,
    pub body: [MotionId; 2],
    pub props: PropSet,
    pub palette: u8,
    pub pattern: PatternId,
    pub card: [u8; 3],
    pub flags: Flags,
}

impl Identity {
    pub fn write_to(&self, record: &mut Record) {
        bytemuck::bytes_of_mut(record)[..size_of::<Self>()]
            .copy_from_slice(bytemuck::bytes_of(self));
    }
}

/// One person from one tick on, in 80 bytes. It changes only when they decide something or, on foot,
/// take a step. [`Self::record`] gives them at any moment from then until the next change.
///
/// A host can upload it as it is. The manual's page on time gives the layout.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct TimedState {
    pub(crate) identity: Identity,
    /// The tick at which all the rest holds.
    since: u32,
    body_phase: [u16; 2],
    /// A negative clock stops at the end, and does not loop.
    body_rate: [i16; 2],
    face_phase: [u8; 2],
    face: [FaceId; 2],
    face_rate: [u8; 2],
    /// Of the second motion and the second face, and how fast those change.
    weights: [u8; 2],
    fade_rates: [i8; 2],
    /// How much of the mood around them they catch.
    sympathy: u8,
    /// The ticks from their last jump until `since`.
    jump_age: u8,
    /// What events have caused, and how far their excitement still falls short of that.
    arousal: u16,
    shortfall: u16,
    gaze_point: u8,
    /// The share of the turn toward that point that the head makes, and what is added to it.
    gaze_follow: u8,
    gaze_offset: [i8; 2],
    /// How far the head has yet to turn since it last looked elsewhere, and how fast it does.
    gaze_error: [i16; 2],
    gaze_rate: u8,
    eye_height: u8,
    turn_rate: i16,
    /// Along x and z.
    velocity: [i16; 2],
    /// From the lowest bit: 8 for the speed upward, 22 for their mood's index or, on foot, their seat,
    /// then [`MARKED`] and [`ON_FOOT`].
    place: u32,
}

const _: () = assert!(size_of::<TimedState>() == 80);

impl TimedState {
    pub(crate) fn absent(id: SpectatorId) -> Self {
        let identity = Identity { id, flags: Flags::ABSENT, ..Identity::default() };
        Self { identity, jump_age: NEVER_JUMPED, ..Self::zeroed() }
    }

    /// Who this is.
    pub fn id(&self) -> SpectatorId {
        self.identity.id
    }

    /// Whether they are in the venue, or still in sight of it.
    pub fn is_present(&self) -> bool {
        !self.identity.flags.contains(Flags::ABSENT)
    }

    /// Whether they are present and away from a seat.
    pub fn is_on_foot(&self) -> bool {
        self.is_present() && self.place & ON_FOOT != 0
    }

    /// Whether every id in it is in range, for a catalogue and a venue of this many sections. A
    /// crowd's own states always are.
    pub fn fits(&self, catalogue: &crate::catalogue::Catalogue, sections: usize) -> bool {
        let Identity { position, model, body, palette, pattern, .. } = self.identity;
        !self.is_present()
            || (position.abs().cmple(Vec3::splat(1e6)).all()
                && catalogue
                    .models
                    .get(model.index())
                    .is_some_and(|model| palette < model.palettes)
                && body.iter().all(|motion| motion.index() < catalogue.motions.len())
                && self.face.iter().all(|face| face.index() < catalogue.faces.len())
                && pattern.index() < catalogue.patterns.len().max(1)
                && usize::from(self.gaze_point) < GAZE_POINTS
                && self.mood_index() < 2 * sections)
    }

    pub(crate) fn is_seated(&self) -> bool {
        self.is_present() && self.place & ON_FOOT == 0
    }

    pub(crate) fn section(&self) -> Option<usize> {
        self.is_seated().then(|| self.mood_index() / 2)
    }

    pub(crate) fn is_among_seats(&self) -> bool {
        self.is_on_foot() && self.place & MARKED != 0
    }

    pub(crate) fn is_sent_away(&self) -> bool {
        let is_absent = !self.is_present() && self.place & ON_FOOT == 0;
        (is_absent || self.is_in_the_street()) && self.place & MARKED != 0
    }

    pub(crate) fn is_in_the_street(&self) -> bool {
        self.identity.flags.contains(Flags::IN_STREET)
    }

    /// The seat that someone on foot goes back to.
    pub(crate) fn home_seat(&self) -> usize {
        (self.place >> 8 & 0x3f_ffff) as usize
    }

    /// Whether a walker is shown still and in their first motion alone, and needs no renewal at this tick.
    pub(crate) fn stands_still(&self, tick: u32) -> bool {
        (self.velocity, self.place as u8, self.turn_rate) == ([0; 2], 0, 0)
            && (self.weights[0], self.fade_rates[0]) == (0, 0)
            && tick.wrapping_sub(self.since) < RENEWAL_TICKS
    }

    /// Whether their head follows a target at all.
    pub(crate) fn is_watching(&self) -> bool {
        self.gaze_follow > 0
    }

    /// Whether the last thing that they did was to jump, at this tick.
    pub(crate) fn has_just_jumped(&self, tick: u64) -> bool {
        self.changed_at(tick) && self.jump_age == 0
    }

    pub(crate) fn changed_at(&self, tick: u64) -> bool {
        self.since == tick as u32
    }

    fn mood_index(&self) -> usize {
        if self.place & ON_FOOT == 0 { self.home_seat() } else { 0 }
    }
}

/// The part of an [`Environment`] that has a fixed size, laid out for a uniform buffer.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Constants {
    /// The time, in sixtieths of a second: the whole ticks, which wrap, and the rest.
    pub tick: u32,
    /// From 0 to 1.
    pub fraction: f32,
    /// The tick of the frame before. Those who have jumped since are flagged as teleported.
    pub previous_tick: u32,
    /// Zero.
    pub reserved: u32,
    /// Where heads point: each gaze target, at each of eight lags.
    pub gaze_points: [[f32; 4]; GAZE_POINTS],
}

/// What everyone's record depends on at one moment, beside their own state.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Environment {
    /// The time and the gaze targets.
    pub constants: Constants,
    /// For each section, the mood around its home fans and around its away fans, from 0 to 255.
    pub moods: Vec<u8>,
}
