//! The stances of footballers, basketball players and musicians.

use glam::vec3;

use super::stance::{Keys, READY, STAND, Stance};

pub const KEEP: Stance = Stance {
    hips: vec3(0.0, 0.86, -0.1),
    lean: 0.4,
    hands: [vec3(0.42, 0.95, 0.32), vec3(-0.42, 0.95, 0.32)],
    ..READY
};

const BACKSWING: Stance = Stance {
    hips: vec3(0.04, 0.92, -0.05),
    lean: 0.15,
    twist: -0.3,
    hands: [vec3(0.62, 1.35, 0.25), vec3(-0.4, 0.95, -0.1)],
    feet: [vec3(0.16, 0.0, 0.15), vec3(-0.14, 0.42, -0.62)],
    ..STAND
};

const STRUCK: Stance = Stance {
    lean: -0.18,
    twist: 0.3,
    hands: [vec3(0.4, 1.15, 0.3), vec3(-0.5, 1.1, -0.3)],
    feet: [vec3(0.16, 0.0, 0.05), vec3(-0.02, 0.42, 0.72)],
    ..BACKSWING
};

pub const KICK: &Keys = &[(0.0, STAND), (0.36, BACKSWING), (0.64, STRUCK), (1.0, STAND)];

pub const ARMS_ALOFT: Stance = Stance {
    lean: -0.08,
    hands: [vec3(0.46, 1.98, 0.08), vec3(-0.46, 1.98, 0.08)],
    elbows: [vec3(1.0, -0.3, 0.0); 2],
    ..STAND
};

pub const GUARD: Stance =
    Stance { lean: 0.3, hands: [vec3(0.68, 1.1, 0.22), vec3(-0.62, 1.4, 0.25)], ..KEEP };

pub const DRIBBLE: Stance =
    Stance { lean: 0.3, hands: [vec3(0.16, 1.15, 0.38), vec3(-0.14, 1.15, 0.4)], ..KEEP };

const JUMP_SHOT: Stance = Stance {
    hips: vec3(0.0, 1.3, 0.0),
    lean: 0.0,
    hands: [vec3(0.12, 2.28, 0.28), vec3(-0.08, 2.36, 0.3)],
    feet: [vec3(0.13, 0.34, -0.04), vec3(-0.13, 0.34, 0.0)],
    elbows: [vec3(0.4, -0.4, 0.8); 2],
    ..STAND
};

const LANDED: Stance = Stance {
    hips: vec3(0.0, 0.9, -0.03),
    hands: [vec3(0.3, 1.3, 0.3), vec3(-0.14, 1.8, 0.4)],
    ..STAND
};

pub const SHOOT: &Keys = &[(0.0, DRIBBLE), (0.5, JUMP_SHOT), (0.85, LANDED), (1.0, STAND)];

/// A musician's keys are one bar, and the beats fall at its quarters.
const fn on_each_beat(on: Stance, off: Stance) -> [(f32, Stance); 9] {
    let mut keys = [(0.0, on); 9];
    let mut key = 0;
    while key < keys.len() {
        keys[key] = (key as f32 / 8.0, if key % 2 == 0 { on } else { off });
        key += 1;
    }
    keys
}

const AT_THE_MICROPHONE: Stance = Stance {
    hips: vec3(0.0, 0.93, 0.0),
    lean: 0.08,
    hands: [vec3(0.46, 1.72, 0.36), vec3(-0.06, 1.46, 0.27)],
    elbows: [vec3(0.8, -0.8, 0.0); 2],
    ..STAND
};

const FIST_UP: Stance = Stance {
    hips: vec3(0.0, 0.97, 0.0),
    lean: -0.02,
    hands: [vec3(0.4, 2.0, 0.16), vec3(-0.06, 1.5, 0.22)],
    ..AT_THE_MICROPHONE
};

pub const SING: &Keys = &on_each_beat(AT_THE_MICROPHONE, FIST_UP);

const DOWNSTROKE: Stance = Stance {
    hips: vec3(0.0, 0.9, 0.0),
    lean: 0.14,
    look: 0.4,
    hands: [vec3(0.46, 1.17, 0.27), vec3(-0.08, 0.94, 0.27)],
    feet: [vec3(0.28, 0.0, 0.14), vec3(-0.26, 0.0, -0.1)],
    ..STAND
};

const UPSTROKE: Stance = Stance {
    hips: vec3(0.0, 0.94, 0.0),
    lean: 0.02,
    hands: [vec3(0.46, 1.23, 0.23), vec3(-0.06, 1.12, 0.25)],
    ..DOWNSTROKE
};

pub const STRUM: &Keys = &on_each_beat(DOWNSTROKE, UPSTROKE);

const RIGHT_STICK_DOWN: Stance = Stance {
    hips: vec3(0.0, 0.62, -0.1),
    lean: 0.2,
    hands: [vec3(0.26, 1.22, 0.28), vec3(-0.2, 0.88, 0.36)],
    feet: [vec3(0.3, 0.0, 0.34), vec3(-0.3, 0.0, 0.34)],
    ..STAND
};

const LEFT_STICK_DOWN: Stance = Stance {
    lean: 0.1,
    hands: [vec3(0.2, 0.88, 0.36), vec3(-0.26, 1.22, 0.28)],
    ..RIGHT_STICK_DOWN
};

pub const DRUM: &Keys = &on_each_beat(RIGHT_STICK_DOWN, LEFT_STICK_DOWN);

const CHORD: Stance = Stance {
    hips: vec3(0.0, 0.93, 0.0),
    lean: 0.24,
    hands: [vec3(0.26, 1.03, 0.44), vec3(-0.2, 1.03, 0.44)],
    ..STAND
};

const LIFTED: Stance = Stance {
    hips: vec3(0.0, 0.96, 0.0),
    lean: 0.12,
    hands: [vec3(0.24, 1.06, 0.42), vec3(-0.28, 1.12, 0.42)],
    ..STAND
};

pub const PLAY_KEYS: &Keys = &on_each_beat(CHORD, LIFTED);
