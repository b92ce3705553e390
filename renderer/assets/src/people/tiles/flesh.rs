//! Skin, eyes, teeth and hair.

use glam::{Vec2, Vec3, vec2, vec3};

use super::Spot;
use super::noise::{bumps, smooth};
use crate::people::head::MOUTH_Y;
use crate::people::sculpt::{bell, lerp, ramp};

pub const ROUGHNESS: f32 = 0.56;

/// The side of a face's tile.
pub const FACE_METRES: f32 = 0.25;

/// What is painted on a face.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Complexion {
    Clear,
    Rosy,
    Freckled,
    Stubbled,
    Lined,
    Wrinkled,
}

impl Complexion {
    pub const ALL: [Self; 6] =
        [Self::Clear, Self::Rosy, Self::Freckled, Self::Stubbled, Self::Lined, Self::Wrinkled];

    /// How much it has of blush, freckles, stubble and age.
    fn traits(self) -> [f32; 4] {
        match self {
            Self::Clear => [0.5, 0.0, 0.0, 0.1],
            Self::Rosy => [1.0, 0.0, 0.0, 0.0],
            Self::Freckled => [0.8, 1.0, 0.0, 0.0],
            Self::Stubbled => [0.45, 0.0, 1.0, 0.25],
            Self::Lined => [0.45, 0.0, 0.4, 0.5],
            Self::Wrinkled => [0.65, 0.0, 0.0, 1.0],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Iris {
    Dark,
    Brown,
    Green,
    Blue,
}

impl Iris {
    /// The two that go with any skin come first.
    pub const ALL: [Self; 4] = [Self::Dark, Self::Brown, Self::Green, Self::Blue];
}

/// Lines of the left half of a face: start, end, how far the middle bows, and the age that has it.
const WRINKLES: [([f32; 2], [f32; 2], f32, f32); 10] = [
    ([0.085, -0.150], [0.180, -0.310], 0.020, 0.0),
    ([0.075, -0.045], [0.215, -0.058], -0.026, 0.2),
    ([-0.20, 0.215], [0.20, 0.215], 0.008, 0.3),
    ([-0.17, 0.262], [0.17, 0.262], 0.008, 0.4),
    ([0.245, 0.000], [0.300, 0.022], 0.003, 0.4),
    ([0.245, -0.016], [0.298, -0.036], 0.003, 0.5),
    ([0.225, -0.035], [0.272, -0.085], 0.005, 0.6),
    ([0.024, 0.150], [0.020, 0.065], 0.004, 0.6),
    ([0.135, -0.300], [0.140, -0.430], 0.012, 0.6),
    ([0.090, -0.085], [0.225, -0.100], -0.024, 0.7),
];

/// The face seen from the front, over one head height each way.
pub(super) fn face(complexion: Complexion, uv: Vec2) -> Spot {
    let [blush, freckles, stubble, age] = complexion.traits();
    let whole = vec2(uv.x - 0.5, (0.5 - uv.y) / 0.94);
    let at = whole.with_x(whole.x.abs());
    let patch = |x: f32, y: f32, wide: f32, high: f32| bell(at.x - x, wide) * bell(at.y - y, high);
    let mut spot = Spot::plain(ROUGHNESS - 0.1 * patch(0.0, -0.1, 0.08, 0.12));
    mottle(&mut spot, whole * FACE_METRES);
    spot.stain(vec3(0.97, 0.95, 0.9), 0.6 * patch(0.0, 0.24, 0.25, 0.1));
    spot.stain(vec3(0.8, 0.74, 0.8), (0.4 + 0.6 * age) * patch(0.135, -0.062, 0.075, 0.026));
    spot.stain(vec3(0.86, 0.8, 0.8), patch(0.29, -0.27, 0.07, 0.11));
    let flush = patch(0.2, -0.155, 0.095, 0.075) + 0.7 * patch(0.0, -0.135, 0.06, 0.045);
    spot.stain(vec3(1.0, 0.70, 0.68), blush * flush);
    spot.stain(vec3(0.78, 0.68, 0.68), patch(0.145, 0.04, 0.09, 0.06));
    spot.stain(vec3(0.25, 0.13, 0.11), ramp(0.3, 0.75, patch(0.040, -0.180, 0.021, 0.0085)));
    spot.stain(vec3(0.78, 0.68, 0.66), patch(0.0, -0.186, 0.075, 0.014));
    spot.stain(vec3(0.8, 0.72, 0.7), patch(0.0, MOUTH_Y - 0.062, 0.055, 0.016));
    spot.height -= 0.0007 * patch(0.0, -0.228, 0.012, 0.026);
    stand_ins(&mut spot, at, age);
    if freckles > 0.0 {
        let speckle = |at: Vec2| smooth(at.x, at.y);
        let turned = Vec2::from_angle(0.6).rotate(whole);
        let dots = ramp(0.42, 0.62, speckle(whole * 95.0) * speckle(turned * 70.0));
        spot.stain(vec3(0.72, 0.56, 0.45), dots * patch(0.1, -0.11, 0.15, 0.06));
    }
    let beard_line = lerp(-0.205, -0.12, ramp(0.16, 0.33, at.x)) - 0.04 * bell(at.x - 0.17, 0.06);
    let bristles = lerp(0.7, 1.0, smooth(whole.x * 260.0, whole.y * 260.0));
    let beard = ramp(beard_line + 0.03, beard_line - 0.06, at.y) * ramp(0.39, 0.33, at.x);
    spot.stain(vec3(0.6, 0.63, 0.67), stubble * bristles * beard);
    for (start, end, bow, onset) in WRINKLES.into_iter().filter(|line| age > line.3) {
        let (start, end) = (Vec2::from(start), Vec2::from(end));
        let along = ((at - start).dot(end - start) / start.distance_squared(end)).clamp(0.0, 1.0);
        let middle = 4.0 * along * (1.0 - along);
        let nearest = start.lerp(end, along) + (end - start).normalize().perp() * bow * middle;
        let cover = bell(at.distance(nearest), 0.007) * middle.sqrt() * (age - onset).sqrt();
        spot.height -= 0.0008 * cover;
        spot.stain(vec3(0.76, 0.68, 0.66), cover);
    }
    spot
}

/// Blotches and pores, `at` so many metres. Skin of one colour and one gloss looks like plastic.
fn mottle(spot: &mut Spot, at: Vec2) {
    let noise = |metres: f32| smooth(at.x / metres + 40.0, at.y / metres + 40.0);
    let (blotch, fleck, pore) = (noise(0.021), noise(0.0065), noise(0.0016));
    spot.stain(vec3(0.93, 0.85, 0.85), ramp(0.4, 1.0, 0.6 * blotch + 0.4 * fleck));
    spot.height += 0.00028 * fleck + 0.00007 * pore;
    spot.roughness += 0.14 * (fleck - 0.5);
}

/// An arm, a neck or an ear.
pub(super) fn skin(uv: Vec2) -> Spot {
    let mut spot = Spot::plain(ROUGHNESS);
    mottle(&mut spot, uv * FACE_METRES);
    spot
}

/// Brow, eye and the line of the lips, each smaller than the modelled one that hides it. They show
/// only in the LODs that have lost those.
fn stand_ins(spot: &mut Spot, at: Vec2, age: f32) {
    let arch = 0.146 - 1.9 * (at.x - 0.145).powi(2);
    let brow = ramp(0.014, 0.006, (at.y - arch).abs()) * ramp(0.095, 0.065, (at.x - 0.15).abs());
    spot.stain(vec3(0.16, 0.14, 0.14), brow * lerp(1.0, 0.3, ramp(0.5, 1.0, age)));
    let eye = ((at - vec2(0.148, 0.01)) / vec2(0.075, 0.036)).length();
    spot.stain(vec3(0.08, 0.08, 0.1), ramp(1.0, 0.7, eye));
    let lips = MOUTH_Y - 0.006 + 0.025 * (at.x / 0.12).powf(2.4);
    spot.stain(vec3(0.5, 0.36, 0.36), bell(at.y - lips, 0.007) * ramp(0.115, 0.09, at.x));
}

/// The eyeball seen from the front.
pub(super) fn eye(iris: Iris, uv: Vec2) -> Spot {
    const IRIS: f32 = 0.232;
    let colour = match iris {
        Iris::Dark => vec3(0.075, 0.032, 0.014),
        Iris::Brown => vec3(0.19, 0.075, 0.022),
        Iris::Green => vec3(0.12, 0.18, 0.07),
        Iris::Blue => vec3(0.09, 0.21, 0.36),
    };
    let from = uv - 0.5;
    let radius = from.length() / IRIS;
    let fibres = lerp(0.75, 1.2, smooth(from.to_angle() * 9.0, radius * 2.0));
    let lit = lerp(0.6, 1.5, ramp(-0.12, 0.2, from.y)) * lerp(1.0, 0.25, ramp(0.74, 0.96, radius));
    let mut spot = Spot::plain(0.25);
    spot.colour *= vec3(0.86, 0.84, 0.82);
    spot.stain(vec3(0.86, 0.72, 0.7), ramp(1.3, 2.1, radius));
    spot.stain(colour * fibres * lit, ramp(1.04, 0.97, radius));
    spot.colour = spot.colour.lerp(Vec3::splat(0.004), ramp(0.52, 0.44, radius));
    // The shadow of the upper lid.
    spot.colour *= lerp(1.0, 0.52, ramp(-0.03, -0.22, from.y));
    spot
}

pub(super) fn teeth(uv: Vec2) -> Spot {
    let mut spot = Spot { colour: vec3(0.94, 0.92, 0.87), ..Spot::plain(0.3) };
    spot.groove(0.0001, 0.4 * bell(((uv.x * 8.0 + 0.5).fract() - 0.5).abs(), 0.1));
    spot
}

/// Around a finger, with the nail in the middle, from base to tip.
pub(super) fn finger(uv: Vec2) -> Spot {
    let mut spot = Spot::plain(ROUGHNESS);
    let nail = ramp(1.1, 0.9, ((uv - vec2(0.5, 0.89)) / vec2(0.13, 0.08)).length());
    spot.stain(vec3(1.0, 0.88, 0.86), ramp(0.2, 1.0, uv.y));
    spot.coat(vec3(0.8, 0.55, 0.5), 0.35 * nail);
    spot.roughness -= 0.25 * nail;
    spot.groove(0.0003, 0.4 * (bell(uv.y - 0.43, 0.02) + bell(uv.y - 0.73, 0.015)));
    spot
}

/// Strands that run down the tile. Their roughness differs, which breaks the highlight up.
pub(super) fn hair(uv: Vec2) -> Spot {
    let across = uv.x + 0.008 * smooth(uv.x * 20.0, uv.y * 3.0);
    let (clumps, strands) = (smooth(across * 58.0, uv.y * 1.6), smooth(across * 170.0, uv.y * 3.0));
    let lit = ramp(0.2, 0.8, 0.6 * clumps + 0.4 * strands);
    Spot {
        colour: Vec3::splat(lerp(0.36, 1.0, lit)),
        height: 0.0026 * clumps + 0.0007 * strands,
        occlusion: lerp(0.6, 1.0, lit),
        ..Spot::plain(lerp(0.35, 0.85, smooth(across * 84.0 + 9.0, uv.y * 2.2)))
    }
}

pub(super) fn bristles(uv: Vec2) -> Spot {
    let tuft = smooth(uv.x * 150.0, uv.y * 40.0);
    Spot { colour: Vec3::splat(lerp(0.65, 1.0, tuft)), height: 0.0006 * tuft, ..Spot::plain(0.85) }
}

pub(super) fn curls(uv: Vec2) -> Spot {
    let curl = bumps((uv * vec2(44.0, 17.0)).extend(0.5));
    Spot {
        colour: Vec3::splat(lerp(0.6, 1.0, curl)),
        height: 0.003 * curl,
        occlusion: lerp(0.7, 1.0, curl),
        ..Spot::plain(0.72)
    }
}
