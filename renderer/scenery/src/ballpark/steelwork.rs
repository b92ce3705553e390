//! Lattice masts, and the light towers that stand on them.

use glam::{Affine3A, Quat, Vec2, Vec3, vec3};

use super::builder::{Builder, facing, up};
use super::materials::Finish;

const BAY_HEIGHT: f32 = 4.0;
const LAMPS: [u32; 2] = [10, 4];
const LAMP_PITCH: f32 = 1.15;

/// Four braced legs. `half_widths` are those of its foot and of its top.
pub fn mast(builder: &mut Builder, foot: Vec3, height: f32, half_widths: [f32; 2]) {
    let bays = (height / BAY_HEIGHT).ceil().max(1.0) as usize;
    let corner = |leg: usize, bay: usize| {
        let share = bay as f32 / bays as f32;
        let (x, z) = [(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0)][leg % 4];
        let half = half_widths[0] + (half_widths[1] - half_widths[0]) * share;
        foot + vec3(x * half, height * share, z * half)
    };
    for leg in 0..4 {
        builder.tube(Finish::Steel, [corner(leg, 0), corner(leg, bays)], 0.17, 5);
        for bay in 0..bays {
            let brace = [corner(leg + bay % 2, bay), corner(leg + 1 - bay % 2, bay + 1)];
            builder.tube(Finish::Steel, brace, 0.08, 3);
            builder.tube(Finish::Steel, [corner(leg, bay + 1), corner(leg + 1, bay + 1)], 0.08, 3);
        }
    }
}

/// A mast from the ground up to a bank of lamps at `bank`, which shine on `target`.
pub fn light_tower(builder: &mut Builder, bank: Vec3, target: Vec3) {
    let sight = target - bank;
    builder.within(facing(bank, sight), |tower| {
        mast(tower, vec3(0.0, -bank.y, -1.8), bank.y + 1.0, [1.6, 0.8]);
        let tilt = Quat::from_rotation_x((-sight.y / sight.length()).asin());
        tower.within(Affine3A::from_quat(tilt), lamps);
    });
}

fn lamps(bank: &mut Builder) {
    let [columns, rows] = LAMPS;
    let offset = |place: u32, count: u32| (place as f32 - (count - 1) as f32 / 2.0) * LAMP_PITCH;
    for row in 0..rows {
        let end = vec3(offset(0, columns) - 0.5, 0.0, 0.0);
        let middle = up(offset(row, rows)) - Vec3::Z * 0.6;
        bank.tube(Finish::Steel, [middle - end, middle + end], 0.12, 4);
        for column in 0..columns {
            let at = vec3(offset(column, columns), offset(row, rows), 0.0);
            let space =
                Affine3A::from_rotation_translation(Quat::from_rotation_arc(Vec3::Y, Vec3::Z), at);
            bank.within(space, |lamp| {
                lamp.lathe(Finish::Rail, &[(-0.6, 0.0), (-0.4, 0.34), (0.0, 0.48)], Vec2::ONE, 6);
                lamp.lathe(Finish::Floodlight, &[(0.0, 0.48), (0.04, 0.0)], Vec2::ONE, 6);
            });
        }
    }
}
