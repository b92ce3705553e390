//! Cloth: a weave, with the seams and folds of the piece that it is cut for.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2, vec3};

use super::Spot;
use super::noise::{hash, smooth};
use crate::people::sculpt::{bell, lerp, ramp};

/// The metres that each piece's tile spans: around, and down.
pub const TORSO: [f32; 2] = [0.96, 0.72];
pub const SLEEVE: [f32; 2] = [0.32, 0.54];
pub const LEG: [f32; 2] = [0.44, 0.92];

/// What a top is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fabric {
    Cotton,
    Pinstripe,
    Striped,
    Check,
    Floral,
    Knit,
    Quilted,
    Nylon,
    /// The broad upright stripes of a football shirt.
    Bars,
}

impl Fabric {
    /// Those that every pack has.
    pub const COMMON: [Self; 8] = {
        use Fabric::*;
        [Cotton, Pinstripe, Striped, Check, Floral, Knit, Quilted, Nylon]
    };
}

/// What trousers or a skirt are made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Twill {
    Denim,
    Chino,
    Pleated,
}

impl Twill {
    pub const ALL: [Self; 3] = [Self::Denim, Self::Chino, Self::Pleated];
}

/// 1 on lines that are `pitch` apart and `width` wide.
fn lines(at: f32, pitch: f32, width: f32) -> f32 {
    let from_line = ((at / pitch).rem_euclid(1.0) - 0.5).abs() * pitch;
    ramp(0.5 * width + 0.001, 0.5 * width - 0.001, from_line)
}

/// Folds that run along `heading`, `pitch` apart: from -1 in a crease to 1 on a ridge.
fn folds(at: Vec2, heading: Vec2, pitch: f32) -> f32 {
    let (along, across) = (at.dot(heading) / pitch, at.perp_dot(heading) / pitch);
    let wander = 1.3 * smooth(0.3 * along + 9.0, 0.6 * across);
    let strength = ramp(0.2, 0.8, smooth(0.28 * along, across + 4.0));
    (2.0 * (0.5 - 0.5 * (TAU * (across + wander)).cos()).powf(0.7) - 1.2) * strength
}

fn fold(spot: &mut Spot, height: f32) {
    spot.height += height;
    let crease = ramp(0.002, -0.005, height);
    spot.colour *= 1.0 - 0.25 * crease;
    spot.occlusion *= 1.0 - 0.25 * crease;
}

/// The flat cloth, `at` metres from the middle of its top edge.
fn weave(fabric: Fabric, at: Vec2) -> Spot {
    let mut spot = Spot::plain(0.88);
    let thread = smooth(at.x * 330.0, at.y * 240.0);
    spot.height = 0.00012 * thread;
    spot.colour *= lerp(0.95, 1.0, thread);
    match fabric {
        Fabric::Cotton => {}
        Fabric::Pinstripe => spot.stain(vec3(0.3, 0.32, 0.42), lines(at.x, 0.024, 0.0028)),
        Fabric::Striped => spot.coat(Vec3::splat(0.8), lines(at.y, 0.042, 0.014)),
        Fabric::Bars => spot.coat(Vec3::splat(0.8), lines(at.x + 0.06, 0.12, 0.05)),
        Fabric::Check => {
            for axis in [at.x, at.y] {
                spot.stain(vec3(0.42, 0.43, 0.5), lines(axis, 0.064, 0.028));
                spot.coat(Vec3::splat(0.7), 0.3 * lines(axis + 0.032, 0.064, 0.003));
            }
        }
        Fabric::Floral => flowers(&mut spot, at),
        Fabric::Knit => {
            let stitch =
                (TAU * (at.y / 0.012 + 2.0 * ((at.x / 0.016).rem_euclid(1.0) - 0.5).abs())).sin();
            spot.height += 0.0003 * stitch;
            spot.colour *= 0.95 + 0.05 * stitch;
            spot.groove(0.0012, 0.7 * lines(at.x, 0.032, 0.004));
        }
        Fabric::Quilted => {
            let puff = (0.5 * TAU * at.y / 0.07).sin().abs().powf(0.6);
            spot = Spot { height: 0.009 * puff, ..Spot::plain(0.5) };
            spot.groove(0.0, ramp(0.6, 0.1, puff));
        }
        Fabric::Nylon => {
            spot = Spot {
                height: 0.004 * (smooth(at.x * 30.0 + at.y * 9.0, at.y * 11.0) - 0.5).abs(),
                ..Spot::plain(0.46)
            }
        }
    }
    spot
}

fn flowers(spot: &mut Spot, at: Vec2) {
    let at = at / 0.08;
    let at = at + Vec2::X * 0.5 * at.y.floor();
    let chance = hash(at.floor().as_ivec2().extend(3));
    let from = at - at.floor() - 0.5 + 0.14 * (chance - 0.5);
    let turn = from.to_angle() + chance * TAU;
    let (petal, leaf) = (0.19 + 0.13 * (2.5 * turn).cos().abs(), 0.44 * turn.cos().powi(6));
    spot.stain(vec3(0.3, 0.45, 0.35), ramp(leaf + 0.02, leaf - 0.02, from.length()));
    spot.coat(vec3(0.85, 0.8, 0.72), ramp(petal + 0.02, petal - 0.02, from.length()));
    spot.coat(vec3(0.8, 0.42, 0.1), ramp(0.08, 0.05, from.length()));
}

pub(super) fn torso(fabric: Fabric, uv: Vec2) -> Spot {
    let at = (uv - vec2(0.5, 0.0)) * Vec2::from(TORSO);
    // Art does not show on white stripes, so they stop short of the name and of the number.
    let on_chest = at.x.abs() < 0.16 && (0.215..0.305).contains(&at.y);
    let on_back = at.x.abs() > 0.32 && (0.11..0.42).contains(&at.y);
    let is_plain = fabric == Fabric::Bars && (on_chest || on_back);
    let mut spot = weave(if is_plain { Fabric::Cotton } else { fabric }, at);
    let from_side = (at.x.abs() - 0.25 * TORSO[0]).abs();
    let dragged = folds(vec2(from_side, at.y + 0.3 * at.x.signum()), vec2(0.68, 0.73), 0.05);
    let dragged = dragged * bell(from_side - 0.04, 0.13) * bell(at.y - 0.32, 0.13);
    let slumped = folds(at, vec2(0.97, 0.24), 0.06) * bell(at.y - 0.5, 0.08);
    let hanging = folds(at, Vec2::Y, 0.085) * ramp(0.2, 0.45, at.y);
    fold(
        &mut spot,
        (0.005 * dragged + 0.0028 * slumped + 0.0038 * hanging) * ramp(0.48, 0.42, at.x.abs()),
    );
    spot.groove(0.0008, bell(from_side, 0.0025));
    spot
}

pub(super) fn sleeve(fabric: Fabric, uv: Vec2) -> Spot {
    let at = (uv - vec2(0.5, 0.0)) * Vec2::from(SLEEVE);
    let mut spot = weave(fabric, at);
    let bunched = bell(at.y - 0.29, 0.07) + 0.8 * bell(at.y - 0.47, 0.04);
    let twisted = folds(at, vec2(0.6, 0.8), 0.05) * ramp(0.03, 0.14, at.x.abs());
    fold(&mut spot, 0.0032 * folds(at, vec2(0.97, 0.24), 0.032) * bunched + 0.0028 * twisted);
    spot.groove(0.0008, bell(at.y - 0.003, 0.003).max(bell(at.x.abs() - 0.16, 0.003)));
    spot
}

/// Around a leg from its inner seam: front, outer seam, back.
pub(super) fn leg(twill: Twill, uv: Vec2) -> Spot {
    let at = uv * Vec2::from(LEG);
    let mut spot = weave(Fabric::Cotton, at);
    if twill == Twill::Pleated {
        spot.groove(
            0.002,
            lines(at.x + LEG[0] / 32.0, LEG[0] / 16.0, 0.004) * ramp(0.08, 0.16, at.y),
        );
        return spot;
    }
    let bunched =
        bell(at.y - 0.5, 0.07) + 1.2 * bell(at.y - 0.85, 0.08) + 0.7 * bell(at.y - 0.17, 0.05);
    let creases = folds(at, vec2(0.96, 0.28), 0.038) * bunched;
    fold(&mut spot, 0.0036 * creases + 0.002 * folds(at, vec2(0.2, 0.98), 0.07));

    let hip_pocket = (at - vec2(0.215, 0.02)).length() - 0.085;
    let hip_pocket = bell(hip_pocket, 0.0025) * ramp(0.222, 0.216, at.x);
    let seat = (at - vec2(0.315, 0.125)).abs() - vec2(0.036, 0.055);
    let seams =
        [0.003, 0.22, 0.437].map(|x| bell(at.x - x, 0.0025)).into_iter().fold(0.0, f32::max);
    let fly = bell(at.x - 0.072, 0.002) * ramp(0.16, 0.15, at.y);
    let sewn = seams.max(hip_pocket).max(fly).max(bell(seat.max_element(), 0.002));
    spot.groove(0.001, sewn);
    if twill == Twill::Denim {
        let worn = bell(at.x - 0.11, 0.06) * bell(at.y - 0.38, 0.22) + 0.3 * creases.max(0.0);
        spot.colour *= lerp(0.78, 1.0, smooth(at.x * 260.0, at.y * 70.0));
        spot.coat(vec3(0.35, 0.42, 0.52), 0.10 * worn);
        spot.coat(vec3(0.4, 0.27, 0.12), 0.25 * sewn);
    } else {
        spot.height += 0.0015 * bell(at.x - 0.11, 0.006) * ramp(0.15, 0.3, at.y);
    }
    spot
}
