//! A stadium seat at four levels of detail.
//!
//! Its origin is on the floor under the pan's front edge, and it faces +Z.

use glam::{Vec3, vec3};

use crate::ballpark::add_shape;
use crate::ballpark::builder::{Builder, up};
use crate::ballpark::materials::Finish;
use crate::{Folding, Scenery, ShapeId};

const HALF_WIDTH: f32 = 0.235;
const PAN_HEIGHT: f32 = 0.43;
const PAN_FRONT: f32 = -0.08;
const PAN_REAR: f32 = -0.45;
const BACK_FOOT: Vec3 = vec3(0.0, 0.47, -0.46);
const BACK_TOP: Vec3 = vec3(0.0, 0.84, -0.51);
const HINGE: Vec3 = vec3(0.0, 0.385, -0.385);
const FOLDED_DEGREES: f32 = 78.0;
const SHELL_THICKNESS: f32 = 0.025;
/// Neighbours share a standard, so each seat has only the one on its left.
const STANDARD_X: f32 = 0.272;

pub fn add_to(scenery: &mut Scenery) -> ShapeId {
    add_shape(scenery, &[(&moulded, 0.0), (&boxed, 0.02), (&sheets, 0.05), (&leaning, 0.16)])
}

pub fn folding() -> Folding {
    Folding::new(Finish::Pan.into(), HINGE, FOLDED_DEGREES.to_radians())
}

/// A point of the backrest: `across` runs from -1 to 1, and `along` from 0 at its foot to 1.
fn on_back(across: f32, along: f32) -> Vec3 {
    BACK_FOOT.lerp(BACK_TOP, along) + Vec3::X * across * HALF_WIDTH
}

/// A point of the pan: `along` runs from 0 at the rear to 1.
fn on_pan(across: f32, along: f32) -> Vec3 {
    vec3(across * HALF_WIDTH, PAN_HEIGHT, PAN_REAR + (PAN_FRONT - PAN_REAR) * along)
}

fn shells(seat: &mut Builder, outline: &[(f32, f32)]) {
    let shell =
        |on: fn(f32, f32) -> Vec3| outline.iter().map(|&(x, y)| on(x, y)).collect::<Vec<_>>();
    seat.prism(Finish::Plastic, &shell(on_back), Vec3::NEG_Z * SHELL_THICKNESS);
    seat.prism(Finish::Pan, &shell(on_pan), up(-SHELL_THICKNESS * 1.6));
}

const SQUARE: [(f32, f32); 4] = [(-1.0, 0.0), (1.0, 0.0), (1.0, 1.0), (-1.0, 1.0)];

fn moulded(seat: &mut Builder) {
    let right = [(0.92, 0.0), (1.0, 0.72), (0.92, 0.9), (0.68, 0.98), (0.25, 1.02)];
    let left = right.iter().rev().map(|&(x, y)| (-x, y));
    shells(seat, &right.into_iter().chain(left).collect::<Vec<_>>());

    let at = |y, z| vec3(STANDARD_X - 0.012, y, z);
    let standard = [at(0.0, -0.5), at(0.0, -0.34), at(0.4, -0.3), at(0.6, -0.42), at(0.6, -0.5)];
    seat.prism(Finish::Black, &standard, Vec3::X * 0.024);
    seat.block(
        Finish::Black,
        vec3(STANDARD_X - 0.02, 0.6, -0.5),
        vec3(STANDARD_X + 0.02, 0.62, -0.2),
    );
    seat.block(Finish::Black, vec3(-STANDARD_X, 0.34, -0.44), vec3(STANDARD_X, 0.39, -0.38));
}

fn boxed(seat: &mut Builder) {
    shells(seat, &SQUARE);
    let at = |y, z| vec3(STANDARD_X, y, z);
    seat.sheet(Finish::Black, &[at(0.0, -0.5), at(0.0, -0.34), at(0.62, -0.28), at(0.62, -0.5)]);
}

fn sheets(seat: &mut Builder) {
    seat.sheet(Finish::Plastic, &SQUARE.map(|(x, y)| on_back(x, y)));
    seat.face_toward(Finish::Pan, Vec3::Y, &SQUARE.map(|(x, y)| on_pan(x, y)));
}

fn leaning(seat: &mut Builder) {
    let corners = [on_pan(-1.0, 0.5), on_pan(1.0, 0.5), on_back(1.0, 1.0), on_back(-1.0, 1.0)];
    seat.sheet(Finish::Plastic, &corners);
}
