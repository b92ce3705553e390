//! Those who are near the play and take no part in it: the benches and the umpires at the bases.

use std::f32::consts::PI;

use glam::{Affine3A, Vec3, vec3};
use stadium_controller::Team;

use super::Figure;
use super::outfits::Role;
use super::stance::{AT_THE_RAIL, HANDS_ON_HIPS, Stance};
use crate::ballpark::boundary::Dugout;

/// Where each of a bench leans, from -1 to 1 along the rail, and how far they turn their head.
const BENCH: [(f32, f32); 5] =
    [(-0.86, 0.3), (-0.62, -0.5), (-0.1, 0.1), (0.42, 0.6), (0.66, -0.2)];
/// A dugout's floor is this far below its rail.
const RAIL_OVER_FLOOR: f32 = 1.2;
/// In the diamond's space.
const UMPIRES: [Vec3; 3] = [vec3(-24.4, 0.0, 23.2), vec3(3.0, 0.0, 46.0), vec3(24.4, 0.0, 23.2)];

/// `lift` takes the dugouts to the height of the diamond.
pub fn sidelines(diamond: Affine3A, dugouts: [Option<Dugout>; 2], lift: Vec3) -> Vec<Figure> {
    let yaw = |way: Vec3| way.x.atan2(way.z);
    let umpires = UMPIRES.map(|post| Figure {
        position: diamond.transform_point3(post),
        yaw: yaw(diamond.transform_vector3(post)) + PI,
        team: Team::Neutral,
        role: Role::Onlooker,
        stance: HANDS_ON_HIPS,
    });
    let benches = dugouts.into_iter().zip([Team::Home, Team::Away]).flat_map(|(dugout, team)| {
        let dugout = dugout.filter(|dugout| dugout.half_length > 2.0);
        dugout.into_iter().flat_map(move |Dugout { space, half_length }| {
            BENCH.map(|(along, look)| {
                let place = vec3(along * half_length, Dugout::RAIL_HEIGHT - RAIL_OVER_FLOOR, -0.36);
                Figure {
                    position: space.transform_point3(place) + lift,
                    yaw: yaw(space.transform_vector3(Vec3::Z)),
                    team,
                    role: Role::Onlooker,
                    stance: Stance { look, twist: 0.3 * look, ..AT_THE_RAIL },
                }
            })
        })
    });
    umpires.into_iter().chain(benches).collect()
}
