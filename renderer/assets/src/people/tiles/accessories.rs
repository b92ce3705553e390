//! Ribbing, fastenings, hats, shoes and the phone's screen.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2, vec3};

use super::Spot;
use super::noise::smooth;
use crate::people::sculpt::{bell, lerp, ramp};

/// How far `at` is from the nearest of `count` even marks, in their spacing.
fn from_mark(at: f32, count: f32) -> f32 {
    ((at * count + 0.5).fract() - 0.5).abs()
}

pub(super) fn rib(uv: Vec2) -> Spot {
    let mut spot = Spot::plain(0.92);
    spot.groove(0.0003, 0.2 + 0.2 * (TAU * 64.0 * uv.x).cos());
    spot
}

/// A placket, as long as a torso's tile.
pub(super) fn buttons(uv: Vec2) -> Spot {
    let mut spot = Spot::plain(0.88);
    spot.groove(0.0006, bell((uv.x - 0.5).abs() - 0.45, 0.07));
    let radius = vec2((uv.x - 0.5) * 0.026, from_mark(uv.y + 0.075, 8.0) * 0.09).length();
    let button = ramp(0.0068, 0.0054, radius);
    spot.groove(0.0, bell(radius - 0.007, 0.0015));
    spot.coat(Vec3::splat(0.62), 0.8 * button);
    spot.height += 0.0015 * button;
    spot
}

pub(super) fn zip(uv: Vec2) -> Spot {
    let mut spot = Spot::plain(0.6);
    let teeth = ramp(0.24, 0.16, (uv.x - 0.5).abs());
    spot.coat(Vec3::splat(lerp(0.5, 0.15, 2.0 * from_mark(uv.y, 64.0))), teeth);
    spot
}

/// Six panels, and rows of stitching toward the edge.
pub(super) fn cap(uv: Vec2) -> Spot {
    let mut spot = Spot::plain(0.85);
    spot.colour *= lerp(0.94, 1.0, smooth(uv.x * 170.0, uv.y * 70.0));
    spot.groove(0.001, bell(from_mark(uv.x, 6.0), 0.03) * ramp(0.9, 0.86, uv.y));
    spot.groove(0.0003, 0.6 * bell(from_mark(uv.y, 32.0), 0.2) * ramp(0.92, 0.94, uv.y));
    spot
}

pub(super) fn straw(uv: Vec2) -> Spot {
    let mut spot = Spot::plain(0.7);
    spot.groove(0.0008, 0.5 + 0.5 * (TAU * 48.0 * uv.x).sin() * (TAU * 16.0 * uv.y).sin());
    spot
}

pub(super) fn scarf(uv: Vec2) -> Spot {
    let mut spot = Spot::plain(0.75);
    spot.groove(0.005, 0.7 * ramp(0.4, 0.9, smooth(uv.x * 4.0, uv.y * 14.0 + 3.0 * uv.x)));
    spot
}

/// Seen from above, with the toe at the bottom.
pub(super) fn trainer(uv: Vec2) -> Spot {
    let mut spot = Spot::plain(0.7);
    let across = (uv.x - 0.5).abs();
    let tongue = ramp(0.2, 0.17, across) * ramp(0.38, 0.41, uv.y) * ramp(0.76, 0.73, uv.y);
    spot.groove(0.001, tongue);
    spot.groove(
        0.0008,
        bell(uv.y - 0.82 + 0.4 * across * across, 0.008) + bell(uv.y - 0.14, 0.008),
    );
    let lace = tongue * ramp(0.28, 0.18, from_mark(uv.y, 14.0));
    let flash = ramp(0.3, 0.33, across) * ramp(0.045, 0.035, (uv.y - 0.2 - 0.6 * across).abs());
    spot.coat(Vec3::splat(0.8), lace);
    spot.coat(Vec3::splat(0.45), flash);
    spot.height += 0.002 * lace;
    spot
}

/// A feed of pictures and lines of text.
pub(super) fn screen(uv: Vec2) -> Spot {
    let mut spot = Spot::plain(0.15);
    let inside = |centre: Vec2, half: Vec2| f32::from((uv - centre).abs().cmplt(half).all());
    spot.coat(Vec3::splat(0.01), 1.0);
    spot.coat(vec3(0.75, 0.82, 0.9), inside(vec2(0.5, 0.5), vec2(0.43, 0.46)));
    spot.coat(vec3(0.1, 0.35, 0.15), inside(vec2(0.5, 0.3), vec2(0.36, 0.17)));
    let text = f32::from(from_mark(uv.y, 12.0) < 0.2);
    spot.coat(Vec3::splat(0.25), text * inside(vec2(0.5, 0.7), vec2(0.36, 0.17)));
    spot
}
