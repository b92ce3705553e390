//! The roof and the outer wall of an indoor venue.
//!
//! They face inward only, so a camera outside sees in. They are instanced, which keeps them out of
//! the sky's occlusion: the sky's light then stands in for the hall's lamps.

use glam::{Quat, Vec2, vec3};
use stadium_controller::venue::Venue;

use super::add_shape;
use super::builder::Builder;
use super::materials::Finish;
use crate::ground::Orientation;
use crate::{Instance, Scenery};

/// The roof is this far over the highest floor or point, and the wall this far outside all.
const HEADROOM: f32 = 12.0;
const MARGIN: f32 = 3.0;
const SIDES: u32 = 48;
/// Lamps hang in a square grid of so many to each side of the middle.
const LAMPS: i32 = 6;

/// Returns the height of the roof.
pub fn build(scenery: &mut Scenery, venue: &Venue, orientation: &Orientation) -> f32 {
    let heights = venue.rows.iter().map(|row| row.tread[0].y);
    let heights = heights.chain(venue.points.iter().map(|point| point.position.y));
    let (top, radius) = (heights.fold(0.0, f32::max) + HEADROOM, orientation.radius + MARGIN);
    let shell = |builder: &mut Builder| {
        builder.lathe(Finish::Black, &[(top, 0.0), (top, radius)], Vec2::ONE, SIDES);
        builder.lathe(Finish::Fascia, &[(top, radius), (-0.1, radius)], Vec2::ONE, SIDES);
        let grid = (-LAMPS..=LAMPS).flat_map(|x| (-LAMPS..=LAMPS).map(move |z| (x, z)));
        for (x, z) in grid.filter(|(x, z)| x * x + z * z < LAMPS * LAMPS) {
            let middle = (vec3(x as f32, 0.0, z as f32) * radius / LAMPS as f32).with_y(top - 0.3);
            let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)];
            builder.face(Finish::CeilingLight, &corners.map(|(x, z)| middle + vec3(x, 0.0, z)));
        }
    };
    let shape = add_shape(scenery, &[(&shell, 0.0)]);
    scenery.instances.push(Instance::new(shape, orientation.middle, Quat::IDENTITY));
    top
}
