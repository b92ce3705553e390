//! The controller's output: one small record per person, laid out for the GPU.

use std::f32::consts::{PI, TAU};

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use crate::catalogue::{FaceId, ModelId, MotionId, PatternId, PropSet};

/// Who a person is. Spectators' ids run from 0, and staff's from the number of seats.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
pub struct SpectatorId(pub u32);

impl SpectatorId {
    /// The id in the record of a seat that nobody has taken.
    pub const NOBODY: Self = Self(u32::MAX);

    /// The id as an index into a table of people.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// The flag bits of a [`Record`].
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Flags(pub u8);

impl Flags {
    /// Nobody is here: skip the record. The person may be present in another record of the frame.
    pub const ABSENT: Self = Self(1);
    /// The person jumped to this place or pose, so last frame's pose gives no velocity.
    pub const TELEPORTED: Self = Self(2);
    /// A vendor, a server or a guard, not a spectator.
    pub const STAFF: Self = Self(4);

    /// Away from their seat and under way.
    pub const WALKING: Self = Self(8);
    /// Away from their seat and waiting to be served.
    pub const QUEUEING: Self = Self(16);
    /// Bound for a concession.
    pub const TO_CONCESSION: Self = Self(32);
    /// Bound for an exit.
    pub const TO_EXIT: Self = Self(64);
    /// Bound for a point that the host gave, or there. A walker with none of these three is bound
    /// for their seat.
    pub const TO_POINT: Self = Self(128);

    /// Both [`Self::TO_EXIT`] and [`Self::TO_POINT`]: past a gate, and walking away. They count as
    /// outside, and have a record only to be drawn.
    pub const IN_STREET: Self = Self(Self::TO_EXIT.0 | Self::TO_POINT.0);

    /// Whether every bit of `flags` is set.
    pub const fn contains(self, flags: Self) -> bool {
        self.0 & flags.0 == flags.0
    }

    /// Sets or clears the bits of `flags`.
    pub fn set(&mut self, flags: Self, on: bool) {
        self.0 = if on { self.0 | flags.0 } else { self.0 & !flags.0 };
    }
}

/// One person in one frame: 48 bytes that go to the GPU as they are.
///
/// In each pair, index 0 is the motion that fades out and index 1 the one that fades in.
/// A record's place in the frame may change; its `id` does not.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Record {
    /// The point on the floor under the person, or under their seat.
    pub position: Vec3,
    /// Who this is.
    pub id: SpectatorId,
    /// Facing, in 65,536ths of a turn: 0 faces +Z, and it turns toward +X.
    pub yaw: u16,
    /// Which mesh to draw.
    pub model: ModelId,
    /// The two body motions.
    pub body: [MotionId; 2],
    /// The props on show.
    pub props: PropSet,
    /// Which of the model's palettes colours it.
    pub palette: u8,
    /// The art on shirts and props. Its team gives the team colours.
    pub pattern: PatternId,
    /// The colour of the card, in sRGB.
    pub card: [u8; 3],
    /// See [`Flags`].
    pub flags: Flags,
    /// How far through each body motion, from 0 to 65,535.
    pub body_phase: [u16; 2],
    /// How far through each face motion, from 0 to 255.
    pub face_phase: [u8; 2],
    /// The two face motions.
    pub face: [FaceId; 2],
    /// The head's turn from the body's facing: yaw (the sense of `yaw`), then pitch (up is
    /// positive), in 32,768ths of half a turn.
    pub gaze: [i16; 2],
    /// The share of `body[1]` in the blend, from 0 to 255.
    pub body_weight: u8,
    /// The share of `face[1]` in the blend, from 0 to 255.
    pub face_weight: u8,
    /// From 0, calm, to 255.
    pub excitement: u8,
    /// Zero.
    pub reserved: u8,
}

const _: () = assert!(size_of::<Record>() == 48);

impl Record {
    /// Whether somebody is here.
    pub fn is_present(&self) -> bool {
        !self.flags.contains(Flags::ABSENT)
    }

    /// Whether somebody is here, and has not left the venue.
    pub fn is_inside(&self) -> bool {
        self.is_present() && !self.flags.contains(Flags::IN_STREET)
    }

    /// Facing in radians, from 0 to 2π.
    pub fn yaw_radians(&self) -> f32 {
        yaw_radians(self.yaw)
    }

    /// Sets the facing from any angle in radians.
    pub fn set_yaw_radians(&mut self, yaw: f32) {
        self.yaw = yaw_units(yaw);
    }

    /// The head's yaw and pitch in radians, relative to the body.
    pub fn gaze_radians(&self) -> [f32; 2] {
        self.gaze.map(|angle| f32::from(angle) * (PI / 32768.0))
    }

    /// The body motion with the greater weight, and its phase from 0 to 1.
    pub fn leading_motion(&self) -> (MotionId, f32) {
        let lead = usize::from(self.body_weight >= 128);
        (self.body[lead], f32::from(self.body_phase[lead]) / 65535.0)
    }
}

/// Any angle in radians, in the units of [`Record::yaw`].
pub(crate) fn yaw_units(yaw: f32) -> u16 {
    (yaw * (65536.0 / TAU)).round() as i64 as u16
}

/// The inverse of [`yaw_units`].
pub(crate) fn yaw_radians(units: u16) -> f32 {
    f32::from(units) * (TAU / 65536.0)
}
