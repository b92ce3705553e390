//! How a player holds their body, keyed by where the hips, hands and feet are.
//!
//! All is in the player's own space: they face +Z, and their left is +X.

use glam::{FloatExt, Vec3, vec3};

#[derive(Clone, Copy, Debug)]
pub struct Stance {
    pub hips: Vec3,
    /// The trunk's lean forward, in radians.
    pub lean: f32,
    /// The trunk's turn to the left.
    pub twist: f32,
    /// The head's turn to the left.
    pub look: f32,
    /// Its bow forward.
    pub nod: f32,
    /// Left, then right.
    pub hands: [Vec3; 2],
    pub feet: [Vec3; 2],
    /// The way that each elbow points from the trunk, with +X outward.
    pub elbows: [Vec3; 2],
    /// How far the knees turn out.
    pub splay: f32,
    /// The way that the bat points.
    pub bat: Vec3,
}

/// Stances at phases from 0 to 1.
pub type Keys = [(f32, Stance)];

pub const STAND: Stance = Stance {
    hips: vec3(0.0, 0.97, 0.0),
    lean: 0.03,
    twist: 0.0,
    look: 0.0,
    nod: 0.0,
    hands: [vec3(0.29, 0.9, 0.1), vec3(-0.28, 0.88, 0.06)],
    feet: [vec3(0.17, 0.0, 0.02), vec3(-0.17, 0.0, -0.02)],
    elbows: [vec3(0.5, -0.4, -0.8); 2],
    splay: 0.3,
    bat: Vec3::Y,
};

pub const READY: Stance = Stance {
    hips: vec3(0.0, 0.8, -0.16),
    lean: 0.7,
    hands: [vec3(0.2, 0.62, 0.36), vec3(-0.24, 0.66, 0.26)],
    feet: [vec3(0.36, 0.0, 0.0), vec3(-0.36, 0.0, 0.0)],
    ..STAND
};

/// The plate umpire, with hands on thighs.
pub const IN_THE_SLOT: Stance = Stance {
    hips: vec3(0.0, 0.76, -0.24),
    lean: 0.72,
    hands: [vec3(0.29, 0.6, 0.17), vec3(-0.3, 0.6, 0.06)],
    feet: [vec3(0.36, 0.0, 0.12), vec3(-0.38, 0.0, -0.16)],
    ..STAND
};

pub const HANDS_ON_HIPS: Stance = Stance {
    hands: [vec3(0.21, 1.05, 0.05), vec3(-0.21, 1.05, 0.05)],
    feet: [vec3(0.22, 0.0, 0.0), vec3(-0.22, 0.0, 0.0)],
    elbows: [vec3(1.0, 0.0, -0.4); 2],
    ..STAND
};

pub const WATCH: Stance = Stance {
    lean: -0.08,
    nod: -0.45,
    hands: [vec3(0.33, 0.95, 0.16), vec3(-0.22, 1.04, 0.06)],
    feet: [vec3(0.2, 0.0, 0.16), vec3(-0.2, 0.0, -0.1)],
    ..STAND
};

pub const RUE: Stance = Stance { lean: 0.14, nod: 0.55, look: -0.3, ..HANDS_ON_HIPS };

pub const DESPAIR: Stance = Stance {
    lean: -0.1,
    nod: -0.25,
    hands: [vec3(0.1, 1.8, -0.08), vec3(-0.1, 1.8, -0.08)],
    elbows: [vec3(1.0, 0.2, 0.5); 2],
    ..HANDS_ON_HIPS
};

/// With forearms along a dugout's rail.
pub const AT_THE_RAIL: Stance = Stance {
    hips: vec3(0.0, 0.95, -0.04),
    lean: 0.36,
    hands: [vec3(-0.02, 1.29, 0.42), vec3(0.03, 1.28, 0.35)],
    elbows: [vec3(1.0, -0.5, 0.3); 2],
    ..STAND
};

pub const CROUCH: Stance = Stance {
    hips: vec3(0.0, 0.36, -0.2),
    lean: 0.48,
    hands: [vec3(0.1, 0.7, 0.48), vec3(-0.3, 0.36, -0.02)],
    splay: 0.55,
    feet: [vec3(0.3, 0.0, -0.02), vec3(-0.3, 0.0, -0.06)],
    ..STAND
};

const STRIDE: Stance = Stance {
    hips: vec3(0.0, 0.93, 0.0),
    lean: 0.25,
    twist: 0.2,
    hands: [vec3(0.27, 1.0, -0.2), vec3(-0.18, 1.28, 0.4)],
    feet: [vec3(0.1, 0.1, 0.5), vec3(-0.1, 0.36, -0.6)],
    ..STAND
};

const PASSING: Stance = Stance {
    hips: vec3(0.0, 0.9, 0.0),
    twist: 0.0,
    hands: [vec3(0.26, 1.05, 0.2), vec3(-0.26, 1.05, 0.2)],
    feet: [vec3(0.1, 0.0, -0.05), vec3(-0.1, 0.42, -0.15)],
    ..STRIDE
};

pub const RUN: &Keys = &[
    (0.0, STRIDE),
    (0.25, PASSING),
    (0.5, STRIDE.mirrored()),
    (0.75, PASSING.mirrored()),
    (1.0, STRIDE),
];

const SET: Stance = Stance {
    twist: -0.9,
    hands: [vec3(-0.18, 1.25, 0.24), vec3(-0.24, 1.22, 0.16)],
    feet: [vec3(0.08, -0.02, 0.26), vec3(-0.08, 0.0, -0.12)],
    ..STAND
};

const LEG_KICK: Stance = Stance {
    hips: vec3(-0.03, 0.97, -0.08),
    lean: -0.05,
    twist: -1.5,
    hands: [vec3(-0.3, 1.38, 0.0), vec3(-0.28, 1.36, -0.1)],
    feet: [vec3(-0.3, 0.55, 0.1), vec3(-0.08, 0.0, -0.12)],
    ..STAND
};

const ARM_BACK: Stance = Stance {
    hips: vec3(0.0, 0.68, 0.5),
    lean: 0.05,
    twist: -1.2,
    hands: [vec3(0.1, 1.15, 1.15), vec3(-0.3, 1.5, 0.0)],
    feet: [vec3(0.05, -0.12, 1.15), vec3(-0.08, 0.0, -0.12)],
    ..STAND
};

const RELEASE: Stance = Stance {
    hips: vec3(0.0, 0.66, 0.68),
    lean: 0.55,
    twist: 0.3,
    hands: [vec3(0.3, 0.85, 0.9), vec3(-0.42, 1.5, 1.35)],
    feet: [vec3(0.05, -0.12, 1.15), vec3(-0.12, 0.08, 0.0)],
    ..STAND
};

const FOLLOW_THROUGH: Stance = Stance {
    hips: vec3(0.0, 0.76, 0.9),
    lean: 1.05,
    twist: 0.7,
    hands: [vec3(0.42, 0.9, 0.85), vec3(0.3, 0.5, 1.4)],
    feet: [vec3(0.05, -0.12, 1.15), vec3(-0.3, 0.65, 0.25)],
    ..STAND
};

pub const PITCH: &Keys = &[
    (0.0, STAND),
    (0.12, SET),
    (0.32, LEG_KICK),
    (0.52, ARM_BACK),
    (0.6, RELEASE),
    (0.72, FOLLOW_THROUGH),
    (1.0, STAND),
];

/// A right-handed batter faces the plate, with the pitcher on their left.
const AT_BAT: Stance = Stance {
    hips: vec3(-0.07, 0.84, -0.14),
    lean: 0.36,
    twist: -0.3,
    look: 1.15,
    nod: 0.0,
    hands: [vec3(-0.31, 1.3, 0.24), vec3(-0.345, 1.375, 0.21)],
    feet: [vec3(0.36, 0.0, -0.04), vec3(-0.36, 0.0, 0.0)],
    elbows: [vec3(0.1, -1.0, 0.5), vec3(1.0, -0.55, -0.2)],
    splay: 0.05,
    bat: vec3(-0.42, 0.85, -0.35),
};

const LOADED: Stance = Stance {
    hips: vec3(-0.12, 0.82, -0.14),
    twist: -0.5,
    hands: [vec3(-0.4, 1.3, 0.18), vec3(-0.445, 1.365, 0.135)],
    feet: [vec3(0.3, 0.16, 0.05), vec3(-0.36, 0.0, 0.0)],
    bat: vec3(-0.5, 0.7, -0.5),
    ..AT_BAT
};

const CONTACT: Stance = Stance {
    hips: vec3(0.08, 0.8, -0.06),
    twist: 0.9,
    look: 0.7,
    hands: [vec3(0.3, 1.0, 0.32), vec3(0.3, 0.98, 0.41)],
    feet: [vec3(0.52, 0.0, 0.03), vec3(-0.34, 0.05, 0.0)],
    elbows: [vec3(0.6, -0.8, 0.0), vec3(0.3, -1.0, -0.2)],
    bat: vec3(0.05, -0.25, 1.0),
    ..AT_BAT
};

const EXTENDED: Stance = Stance {
    lean: 0.15,
    twist: 1.5,
    look: 1.3,
    hands: [vec3(0.6, 1.2, 0.0), vec3(0.68, 1.22, 0.0)],
    bat: vec3(1.0, 0.25, -0.1),
    ..CONTACT
};

const WRAPPED: Stance = Stance {
    lean: 0.0,
    twist: 2.1,
    look: 1.5,
    hands: [vec3(0.16, 1.36, -0.42), vec3(0.1, 1.4, -0.44)],
    bat: vec3(-0.9, 0.35, -0.2),
    ..CONTACT
};

pub const SWING: &Keys = &[
    (0.0, AT_BAT),
    (0.36, LOADED),
    (0.5, CONTACT),
    (0.58, EXTENDED),
    (0.7, WRAPPED),
    (1.0, WRAPPED),
];

impl Stance {
    /// The stance at `phase`, between its two keys.
    pub fn at(keys: &Keys, phase: f32) -> Self {
        let next = keys.partition_point(|(key, _)| *key <= phase).clamp(1, keys.len() - 1);
        let [(from, a), (to, b)] = [keys[next - 1], keys[next]];
        a.lerp(&b, ((phase - from) / (to - from)).clamp(0.0, 1.0))
    }

    /// The stance `share` of the way to another.
    pub fn lerp(&self, b: &Self, share: f32) -> Self {
        let a = self;
        let both = |a: [Vec3; 2], b: [Vec3; 2]| [0, 1].map(|side| a[side].lerp(b[side], share));
        Self {
            hips: a.hips.lerp(b.hips, share),
            lean: FloatExt::lerp(a.lean, b.lean, share),
            twist: FloatExt::lerp(a.twist, b.twist, share),
            look: FloatExt::lerp(a.look, b.look, share),
            nod: FloatExt::lerp(a.nod, b.nod, share),
            hands: both(a.hands, b.hands),
            feet: both(a.feet, b.feet),
            elbows: both(a.elbows, b.elbows),
            splay: FloatExt::lerp(a.splay, b.splay, share),
            bat: a.bat.lerp(b.bat, share),
        }
    }

    /// Lifts the whole body off the ground.
    pub fn hop(&mut self, metres: f32) {
        let points = self.hands.iter_mut().chain(&mut self.feet).chain([&mut self.hips]);
        points.for_each(|point| point.y += metres);
    }

    /// Shifts the weight a little, round a cycle from 0 to 1.
    pub fn sway(&mut self, phase: f32) {
        let sway = (phase * std::f32::consts::TAU).sin();
        self.hips += vec3(0.02, -0.006, 0.0) * sway;
        self.bat.x += 0.08 * sway;
    }

    const fn mirrored(self) -> Self {
        const fn swapped([left, right]: [Vec3; 2]) -> [Vec3; 2] {
            [vec3(-right.x, right.y, right.z), vec3(-left.x, left.y, left.z)]
        }
        Self { twist: -self.twist, hands: swapped(self.hands), feet: swapped(self.feet), ..self }
    }
}
