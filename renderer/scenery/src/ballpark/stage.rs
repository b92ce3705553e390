//! A concert's stage, with its rig, its screen and its loudspeakers.

use glam::{Vec3, vec3};

use super::builder::{Builder, up};
use super::materials::Finish;
use super::signs::{SCREEN, screen_uv};
use super::{backline, steelwork};
use crate::ground::Pitch;

const RIG_HEIGHT: f32 = 11.0;
const LAMPS: u32 = 10;
const GELS: [Finish; 3] = [Finish::MagentaLamp, Finish::CeilingLight, Finish::CyanLamp];
const CABINETS: u32 = 8;

/// The spots that light a show. Five hang over the front of the stage, the middle one first, and
/// three on the far side of the `audience`, so that their mean is over it.
pub fn spots(stage: &Pitch, audience: Vec3) -> Vec<Vec3> {
    let reach = (audience - stage.centre()).with_y(0.0).length();
    let over = [0.0, -0.45, 0.45, -0.9, 0.9]
        .map(|share| vec3(share * stage.half.x, RIG_HEIGHT - 1.0, stage.half.y));
    let beyond = [(-0.7, 1.8), (0.7, 1.8), (0.0, 2.2)]
        .map(|(x, z)| vec3(x * reach, 1.4 * RIG_HEIGHT, z * reach));
    over.into_iter().chain(beyond).map(|spot| stage.space.transform_point3(spot)).collect()
}

pub fn build(builder: &mut Builder, stage: &Pitch) {
    let (half, ground) = (vec3(stage.half.x, 0.0, stage.half.y), up(-stage.centre().y));
    builder.within(stage.space, |stage| {
        stage.block(Finish::Black, ground - up(0.1) - half, half + up(0.01));
        let backdrop = vec3(half.x, RIG_HEIGHT, -half.z - 0.3);
        stage.block(Finish::Black, ground - half, backdrop);
        let screen = vec3(0.0, 0.53 * RIG_HEIGHT, 0.05 - half.z);
        stage.picture(Finish::Screen, screen, SCREEN * (1.7 * half.x / SCREEN.x), screen_uv());
        backline::build(stage, half.z);
        for z in [-half.z + 0.6, half.z] {
            let [left, right] = [-1.0, 1.0].map(|side| vec3(side * (half.x + 0.5), RIG_HEIGHT, z));
            for top in [left, right] {
                steelwork::mast(stage, top.with_y(ground.y), RIG_HEIGHT - ground.y, [0.4; 2]);
            }
            stage.wall(Finish::Steel, [left, right], 0.7, 0.7);
            for lamp in 0..LAMPS {
                let middle = left.lerp(right, (lamp as f32 + 0.5) / LAMPS as f32) - up(1.0);
                stage.ball(GELS[lamp as usize % GELS.len()], middle, Vec3::splat(0.25), 6);
            }
        }
        // A line array curves back as it falls.
        for (side, cabinet) in
            [-1.0, 1.0].into_iter().flat_map(|it| (0..CABINETS).map(move |n| (it, n as f32)))
        {
            let middle = vec3(
                side * (half.x + 2.0),
                RIG_HEIGHT - 0.5 - 0.55 * cabinet,
                half.z - 0.015 * cabinet * cabinet,
            );
            let size = vec3(0.7, 0.26, 0.4);
            stage.block(Finish::Black, middle - size, middle + size);
        }
    });
}
