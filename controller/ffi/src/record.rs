//! The controller's own output types, declared again for the header. Frames lend them as they are.

use std::mem::offset_of;

use stadium_controller::{Constants, Record, TimedState};

use crate::values::StadiumVec3;

/// The bits of a record's `flags`.
#[repr(u8)]
pub enum StadiumFlag {
    /// Nobody is here: skip the record.
    Absent = 1,
    /// They jumped to this place or pose, so last frame's gives no velocity.
    Teleported = 2,
    /// A vendor, a server or a guard.
    Staff = 4,
    /// Under way.
    Walking = 8,
    /// Waiting to be served.
    Queueing = 16,
    /// Bound for a concession.
    ToConcession = 32,
    /// Bound for an exit.
    ToExit = 64,
    /// Bound for a point that the host gave, or there.
    ToPoint = 128,
    /// Both of the last two bits: past a gate, and walking away. They count as outside.
    InStreet = 192,
}

/// One person in one frame: 48 bytes. In each pair, the first fades out and the second fades in.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct StadiumRecord {
    /// On the floor.
    pub position: StadiumVec3,
    /// Who this is.
    pub id: u32,
    /// 65,536 to a turn: 0 faces +Z, and it turns toward +X.
    pub yaw: u16,
    /// Which mesh to draw.
    pub model: u16,
    /// The two body motions.
    pub body: [u16; 2],
    /// Bit n shows the prop whose id is n.
    pub props: u16,
    /// Which of the model's palettes colours it.
    pub palette: u8,
    /// The team's colours and art.
    pub pattern: u8,
    /// The colour of their card, in sRGB.
    pub card: [u8; 3],
    /// A sum of `StadiumFlag`s.
    pub flags: u8,
    /// How far through each body motion, from 0 to 65,535.
    pub body_phase: [u16; 2],
    /// How far through each face, from 0 to 255.
    pub face_phase: [u8; 2],
    /// The two faces.
    pub face: [u8; 2],
    /// The head's yaw and pitch from the body's facing, 32,768 to half a turn.
    pub gaze: [i16; 2],
    /// The share of the second body motion, from 0 to 255.
    pub body_weight: u8,
    /// The share of the second face.
    pub face_weight: u8,
    /// From 0, calm, to 255.
    pub excitement: u8,
    /// Zero.
    pub reserved: u8,
}

/// One person from one tick on: 80 bytes, to upload as they are. The manual's page on time gives
/// their layout.
#[repr(C)]
pub struct StadiumState {
    /// The first eight are those of a record.
    pub words: [u32; 20],
}

/// What everyone's record depends on beside their state, laid out for a uniform buffer.
#[repr(C)]
pub struct StadiumConstants {
    /// The time in whole sixtieths of a second. It wraps.
    pub tick: u32,
    /// The rest, from 0 to 1.
    pub fraction: f32,
    /// The tick of the frame before.
    pub previous_tick: u32,
    /// Zero.
    pub reserved: u32,
    /// 32 points of four numbers: each gaze target, at each of eight lags.
    pub gaze_points: [f32; 128],
}

macro_rules! same_layout {
    ($ours:ty, $theirs:ty $(, $field:ident)*) => {
        const _: () = {
            assert!(size_of::<$ours>() == size_of::<$theirs>());
            assert!(align_of::<$ours>() == align_of::<$theirs>());
            $(assert!(offset_of!($ours, $field) == offset_of!($theirs, $field));)*
        };
    };
}

same_layout!(StadiumState, TimedState);
same_layout!(StadiumConstants, Constants, tick, fraction, previous_tick, gaze_points);
same_layout!(StadiumRecord, Record, position, id, yaw, model, body, props, palette, pattern, card);
same_layout!(StadiumRecord, Record, flags, body_phase, face_phase, face, gaze, body_weight);
same_layout!(StadiumRecord, Record, face_weight, excitement);
