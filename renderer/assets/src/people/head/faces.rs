//! The faces. Each number scales one feature of a plain face, unless it says otherwise.

use crate::people::tiles::Complexion;

/// The features of one face.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Face {
    pub name: &'static str,
    pub complexion: Complexion,
    /// Of the whole head.
    pub width: f32,
    pub jaw_width: f32,
    /// From the eyes to the chin.
    pub length: f32,
    pub cheeks: f32,
    /// How far the tip stands out.
    pub nose_length: f32,
    pub nose_width: f32,
    pub nose_bridge: f32,
    pub eye_opening: f32,
    /// The slope of the eye, up toward the temple.
    pub eye_tilt: f32,
    pub lashes: f32,
    pub brow_weight: f32,
    pub brow_arch: f32,
    pub lips: f32,
    pub mouth_width: f32,
}

const fn face(name: &'static str, complexion: Complexion, shape: [f32; 14]) -> Face {
    Face {
        name,
        complexion,
        width: shape[0],
        jaw_width: shape[1],
        length: shape[2],
        cheeks: shape[3],
        nose_length: shape[4],
        nose_width: shape[5],
        nose_bridge: shape[6],
        eye_opening: shape[7],
        eye_tilt: shape[8],
        lashes: shape[9],
        brow_weight: shape[10],
        brow_arch: shape[11],
        lips: shape[12],
        mouth_width: shape[13],
    }
}

pub use table::*;

#[rustfmt::skip]
mod table {
    use super::Complexion::{Clear, Freckled, Lined, Rosy, Stubbled, Wrinkled};
    use super::{Face, face};

    //                               head  jaw   long  cheek nose: len   wide  bridge eye:open tilt lash brow: wt  arch lips  mouth
    pub const MEN: &[Face] = &[
        face("square",   Stubbled, [1.02, 1.18, 1.04, 0.6,       1.10, 1.10, 1.2,   0.88,  0.00, 0.7,      1.45, 0.4, 0.80, 1.06]),
        face("lean",     Lined,    [0.95, 1.08, 1.10, 0.3,       1.40, 0.98, 1.8,   0.92, -0.03, 0.7,      1.15, 0.9, 0.70, 0.96]),
        face("round",    Clear,    [1.06, 1.20, 0.97, 1.6,       1.05, 1.25, 0.8,   0.90,  0.02, 0.7,      1.20, 1.0, 0.90, 0.98]),
        face("broad",    Clear,    [1.02, 1.16, 1.03, 0.9,       0.98, 1.40, 0.6,   0.94,  0.03, 0.8,      1.30, 0.7, 1.35, 1.10]),
        face("keen",     Clear,    [1.03, 1.10, 1.00, 0.9,       0.90, 1.05, 0.5,   0.78,  0.09, 0.9,      1.35, 0.3, 0.90, 0.98]),
        face("rugged",   Stubbled, [1.00, 1.14, 1.09, 0.7,       1.30, 1.25, 1.6,   0.84, -0.04, 0.7,      1.75, 0.6, 0.85, 1.08]),
        face("boyish",   Freckled, [0.99, 1.06, 0.99, 1.0,       1.00, 0.95, 0.8,   1.00,  0.00, 0.7,      1.15, 1.0, 0.80, 1.04]),
    ];
    pub const WOMEN: &[Face] = &[
        face("oval",     Rosy,     [0.99, 1.00, 0.96, 0.9,       0.86, 0.80, 0.8,   1.00,  0.07, 1.8,      0.80, 1.2, 1.15, 0.96]),
        face("heart",    Freckled, [1.02, 0.96, 0.92, 1.2,       0.78, 0.76, 0.6,   1.04,  0.05, 1.7,      0.85, 1.1, 1.05, 0.92]),
        face("full",     Rosy,     [1.03, 1.12, 0.94, 1.5,       0.80, 1.08, 0.5,   1.00,  0.08, 1.9,      0.85, 1.3, 1.45, 1.02]),
        face("almond",   Rosy,     [1.03, 1.03, 0.92, 1.1,       0.72, 0.84, 0.35,  0.86,  0.13, 1.8,      0.85, 0.7, 1.10, 0.88]),
        face("fine",     Clear,    [0.96, 1.04, 1.00, 0.7,       1.05, 0.78, 1.2,   0.96,  0.06, 1.8,      1.00, 1.4, 1.10, 1.02]),
    ];
    pub const YOUTHS: &[Face] = &[
        face("fresh",    Clear,    [1.00, 1.06, 0.97, 0.8,       0.92, 0.95, 0.8,   0.97,  0.02, 0.8,      1.20, 0.7, 0.85, 0.98]),
        face("bright",   Clear,    [1.02, 1.06, 0.95, 1.0,       0.82, 0.98, 0.45,  0.84,  0.09, 0.9,      1.25, 0.4, 0.90, 0.94]),
    ];
    pub const OLD_MEN: &[Face] = &[
        face("jowly",    Wrinkled, [1.04, 1.24, 1.02, 1.3,       1.30, 1.40, 1.1,   0.78, -0.08, 0.6,      1.80, 0.8, 0.55, 1.02]),
        face("gaunt",    Wrinkled, [0.96, 1.10, 1.09, 0.4,       1.48, 1.10, 1.8,   0.82, -0.06, 0.6,      1.50, 1.0, 0.50, 1.00]),
    ];
    pub const OLD_WOMEN: &[Face] = &[
        face("kindly",   Wrinkled, [1.03, 1.16, 0.94, 1.7,       0.96, 1.02, 0.8,   0.84, -0.04, 1.2,      0.75, 1.3, 0.80, 0.94]),
        face("spry",     Wrinkled, [0.97, 1.04, 0.99, 1.0,       1.10, 0.86, 1.2,   0.88, -0.02, 1.3,      0.70, 1.4, 0.75, 0.98]),
    ];
    pub const CHILDREN: &[Face] = &[
        face("cherub",   Rosy,     [1.06, 1.14, 0.84, 1.8,       0.62, 0.80, 0.25,  1.06,  0.02, 1.1,      0.80, 1.1, 0.95, 0.84]),
        face("impish",   Freckled, [1.03, 1.07, 0.86, 1.4,       0.68, 0.78, 0.35,  1.04,  0.04, 1.1,      0.90, 1.0, 0.85, 0.92]),
        face("button",   Rosy,     [1.06, 1.10, 0.85, 1.6,       0.58, 0.90, 0.15,  0.94,  0.09, 1.2,      0.85, 0.8, 1.10, 0.84]),
    ];
}
