//! A concession's stall. The counter's front is at the origin, and the customers are toward +Z.

use glam::{Affine3A, Quat, Vec2, Vec3, vec3};
use stadium_controller::venue::Concession;

use super::halls::{CEILING, TOP_OF_SIGNS, bays};
use super::plan::BOOTH_DEPTH;
use crate::ballpark::builder::{Builder, facing, up};
use crate::ballpark::materials::Finish;
use crate::ballpark::signs::Sign;

const COUNTER: f32 = 1.05;
const WORKTOP: f32 = 0.95;
const BACK: f32 = 0.12 - BOOTH_DEPTH;

pub fn stall(builder: &mut Builder, index: usize, concession: &Concession) {
    let half = concession.width / 2.0;
    let front = Quat::from_rotation_y(concession.yaw) * Vec3::Z;
    builder.within(facing(concession.position, front), |booth| {
        let mut span = |finish, [low, high]: [f32; 2], [back, front]: [f32; 2]| {
            booth.block(finish, vec3(-half, low, back), vec3(half, high, front));
        };
        span(Finish::Red, [0.14, 1.0], [-0.6, -0.05]);
        span(Finish::Black, [0.0, 0.14], [-0.6, -0.1]);
        span(Finish::White, [0.68, 0.76], [-0.1, -0.04]);
        span(Finish::CeilingLight, [0.96, 0.98], [-0.06, -0.02]);
        span(Finish::Plaster, [1.0, COUNTER], [-0.65, 0.05]);
        span(Finish::Fascia, [2.45, CEILING], [-0.2, 0.05]);
        span(Finish::LitInterior, [0.0, CEILING], [-BOOTH_DEPTH, BACK]);
        span(Finish::Rail, [0.0, WORKTOP], [BACK, BACK + 0.68]);
        let height = half.min(1.6) / 2.0;
        let middle = vec3(0.0, TOP_OF_SIGNS - height / 2.0, 0.07);
        booth.sign(Finish::Screen, Sign::menu(index), middle, height);

        let mut place = |at: Vec3, thing: fn(&mut Builder)| {
            booth.within(Affine3A::from_translation(at), thing);
        };
        for (nth, [left, right]) in bays(half, 0.95).enumerate() {
            let thing = [fountain, popcorn_case, cups, urns][(index + nth) % 4];
            place(vec3(left.midpoint(right), WORKTOP, BACK + 0.36), thing);
        }
        // These stand aside, to leave room for what is handed over.
        for [left, right] in bays(half, 1.5) {
            place(vec3(right - 0.22, COUNTER, -0.42), till);
            place(vec3(left + 0.14, COUNTER, -0.14), sauces);
        }
        for (nth, [left, right]) in bays(half, 1.5).enumerate() {
            let middle = vec3(left.midpoint(right), 2.2, BACK + 0.03);
            booth.sign(Finish::Screen, Sign::menu(index + nth), middle, 0.3);
        }
    });
}

fn fountain(it: &mut Builder) {
    it.block(Finish::Rail, vec3(-0.38, 0.0, -0.22), vec3(0.38, 0.7, 0.0));
    it.block(Finish::Black, vec3(-0.38, 0.0, 0.0), vec3(0.38, 0.05, 0.22));
    it.block(Finish::Red, vec3(-0.39, 0.5, -0.23), vec3(0.39, 0.76, 0.2));
    let flavours = [Finish::Orange, Finish::White, Finish::Yellow, Finish::Acrylic];
    for ([left, right], flavour) in bays(0.34, 0.17).zip(flavours) {
        it.block(flavour, vec3(left + 0.02, 0.36, 0.0), vec3(right - 0.02, 0.49, 0.17));
        let nozzle = vec3(left.midpoint(right), 0.36, 0.1);
        it.tube(Finish::Black, [nozzle, nozzle - up(0.08)], 0.018, 4);
    }
}

fn popcorn_case(it: &mut Builder) {
    it.block(Finish::Red, vec3(-0.3, 0.0, -0.22), vec3(0.3, 0.12, 0.22));
    it.block(Finish::Red, vec3(-0.33, 0.68, -0.25), vec3(0.33, 0.8, 0.25));
    it.block(Finish::CeilingLight, vec3(-0.2, 0.66, -0.15), vec3(0.2, 0.68, 0.15));
    for (x, z) in [(-0.28, -0.2), (0.28, -0.2), (-0.28, 0.2), (0.28, 0.2)] {
        it.tube(Finish::Red, [vec3(x, 0.12, z), vec3(x, 0.68, z)], 0.018, 4);
    }
    it.tube(Finish::Rail, [up(0.48), up(0.62)], 0.11, 8);
    for (x, height) in [(-0.13, 0.2), (0.12, 0.15)] {
        it.ball(Finish::Yellow, vec3(x, 0.12, 0.0), vec3(0.16, height, 0.19), 6);
    }
}

fn cups(it: &mut Builder) {
    for (nth, [left, right]) in bays(0.36, 0.14).enumerate() {
        let (foot, height) =
            (vec3(left.midpoint(right), 0.0, 0.1), 0.3 + 0.09 * (nth * 2 % 3) as f32);
        it.within(Affine3A::from_translation(foot), |stack| {
            stack.lathe(Finish::White, &[(0.0, 0.05), (height - 0.13, 0.05)], Vec2::ONE, 6);
            let top = [(height - 0.13, 0.05), (height, 0.034), (height, 0.0)];
            stack.lathe(Finish::Red, &top, Vec2::ONE, 6);
        });
    }
}

fn urns(it: &mut Builder) {
    for x in [-0.19, 0.19] {
        it.within(Affine3A::from_translation(Vec3::X * x), |urn| {
            urn.lathe(Finish::Black, &[(0.0, 0.15), (0.09, 0.14)], Vec2::ONE, 8);
            let body = [(0.09, 0.14), (0.48, 0.14), (0.56, 0.03), (0.6, 0.0)];
            urn.lathe(Finish::Rail, &body, Vec2::ONE, 8);
            urn.block(Finish::Black, vec3(-0.015, 0.14, 0.13), vec3(0.015, 0.22, 0.2));
        });
    }
}

fn till(it: &mut Builder) {
    it.block(Finish::Black, vec3(-0.13, 0.0, -0.12), vec3(0.13, 0.05, 0.1));
    it.block(Finish::Black, vec3(-0.1, 0.05, 0.0), vec3(0.1, 0.19, 0.02));
    it.block(Finish::LitInterior, vec3(-0.085, 0.08, 0.02), vec3(0.085, 0.175, 0.024));
}

fn sauces(it: &mut Builder) {
    for (x, sauce) in [(0.0, Finish::Red), (0.09, Finish::Yellow)] {
        it.within(Affine3A::from_translation(Vec3::X * x), |bottle| {
            bottle.lathe(sauce, &[(0.0, 0.03), (0.14, 0.03), (0.21, 0.0)], Vec2::ONE, 5);
        });
    }
}
