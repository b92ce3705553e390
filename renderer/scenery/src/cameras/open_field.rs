//! The cameras that a ballpark places by its diamond, for a venue that has none. There
//! [`Orientation::home`] is at the foot of the main stand.

use glam::Vec3;
use stadium_controller::venue::{PassageKind, Venue};

use super::{SEATED_HEAD, closeup, framing};
use crate::Camera;
use crate::ground::Orientation;
use crate::ground::main_stand;

/// The share of the seats that each frames.
const WIDE_SHARE: f32 = 0.3;
const TELEPHOTO_SHARE: f32 = 0.04;
/// How far from its wall the concourse's camera stands, in metres.
const OFF_THE_WALL: f32 = 1.2;

/// A player's view, from the field and at a slant along the main stand.
pub fn batter(venue: &Venue, orientation: &Orientation) -> Camera {
    let reach = (orientation.depth / 4.0).min(18.0);
    let eye = orientation.at(reach * 1.1, 2.6, reach);
    let target = middle_of_main_stand(venue, orientation);
    framing(venue, WIDE_SHARE, [20.0, 34.0], |fov| Camera::new(eye, target, fov))
}

/// A telephoto from the far side of the field toward the main stand.
pub fn pitcher(venue: &Venue, orientation: &Orientation) -> Camera {
    let (eye, target) = (
        orientation.at(5.0, 6.0, orientation.depth - 3.0),
        middle_of_main_stand(venue, orientation),
    );
    framing(venue, TELEPHOTO_SHARE, [4.0, 9.0], |fov| Camera::new(eye, target, fov))
}

/// With no concession to look at: along a concourse, or else down the main stand from an aisle.
pub fn concourse(venue: &Venue, orientation: &Orientation) -> Camera {
    let (fov, eyes) = (50f32.to_radians(), Vec3::Y * 1.9);
    let remoteness = |point: Vec3| point.distance(orientation.home).to_bits();
    // A floor's middle may lie outside it, so the view follows a wall.
    let walls = venue.walls();
    let nearest =
        walls.iter().min_by_key(|wall| remoteness(wall.ends[0])).map(|wall| wall.concourse);
    let own = walls.iter().filter(|wall| Some(wall.concourse) == nearest);
    if let Some(wall) = own.max_by_key(|wall| wall.ends[0].distance(wall.ends[1]).to_bits()) {
        let [start, end] = wall.ends;
        let target = start.midpoint(end)
            + Vec3::new(wall.inward.x, 0.0, wall.inward.y) * OFF_THE_WALL
            + eyes;
        return Camera::new(target - (end - start).clamp_length_max(30.0) * 0.4, target, fov);
    }
    let aisles = venue.passages.iter().filter(|passage| passage.kind == PassageKind::Aisle);
    let ends = aisles.map(|aisle| aisle.ends).map(|[a, b]| if a.y > b.y { [b, a] } else { [a, b] });
    let Some([foot, top]) = ends.min_by_key(|[foot, _]| remoteness(*foot)) else {
        return closeup(venue, orientation);
    };
    let aside = (foot - top).cross(Vec3::Y);
    Camera::new(top + eyes * 1.3, foot + aside + eyes, fov)
}

fn middle_of_main_stand(venue: &Venue, orientation: &Orientation) -> Vec3 {
    main_stand(venue).map_or(orientation.home, |seat| seat.position) + SEATED_HEAD
}
