//! The cameras of a venue that has a pitch, a court or a stage, placed in the space of that.

use glam::{Vec3, vec3};
use stadium_controller::venue::{FieldSurface, Venue};

use crate::Camera;
use crate::ground::{Orientation, Pitch};

/// The eye, the target and the field of view in degrees. X and Z are shares of half the pitch's
/// width and length, with the home end or the audience toward +Z. Y is in metres.
type Framing = (Vec3, Vec3, f32);

/// From over the wing, toward the goal and the home end behind it.
const PITCH: Framing = (vec3(-0.5, 9.0, -0.08), vec3(0.02, 3.0, 1.1), 28.0);
/// From over a corner, past one basket to the other, where the visitors shoot first.
const COURT: Framing = (vec3(1.15, 4.2, 1.25), vec3(-0.3, 2.3, 0.05), 48.0);
/// From behind one baseline, down the court.
const TENNIS: Framing = (vec3(-0.5, 4.5, -1.6), vec3(0.2, 0.8, 0.3), 44.0);
/// From the back of the stage, over the band and into the audience.
const STAGE: Framing = (vec3(0.42, 3.4, -0.85), vec3(-0.4, 0.6, 5.0), 46.0);

const INDOOR_FOV_DEGREES: f32 = 58.0;
/// The overview of a hall is from this bearing off its long axis, and this far over the top row.
const INDOOR_BEARING: Vec3 = vec3(0.55, 0.0, 0.83);
const OVER_THE_HEADS: f32 = 4.0;

/// Where the action is, with the crowd behind it.
pub fn main(venue: &Venue, pitch: &Pitch) -> Camera {
    let ((eye, target, degrees), end) = match venue.appearance.surface {
        Some(FieldSurface::Stage) => (STAGE, 1.0),
        Some(FieldSurface::Court) => (COURT, pitch.home_end(venue)),
        Some(FieldSurface::Tennis) => (TENNIS, 1.0),
        _ => (PITCH, pitch.home_end(venue)),
    };
    let scale = vec3(end * pitch.half.x, 1.0, end * pitch.half.y);
    let [eye, target] = [eye, target].map(|it| pitch.space.transform_point3(it * scale));
    Camera::new(eye, target, degrees.to_radians())
}

/// From under a closed roof, over the seats in one corner.
pub fn indoor_overview(venue: &Venue, orientation: &Orientation) -> Option<Camera> {
    let way = match Pitch::of(venue) {
        Some(pitch) => pitch.space.transform_vector3(INDOOR_BEARING),
        None => orientation.ahead,
    };
    let middle = venue.focus();
    let seats = venue.seats.iter().map(|seat| seat.position);
    let top = seats.clone().map(|seat| seat.y).reduce(f32::max)?;
    let reach = seats.map(|seat| (seat - middle).dot(way)).reduce(f32::max)?;
    let eye = (middle + way * 0.85 * reach).with_y(top + OVER_THE_HEADS);
    Some(Camera::new(eye, middle.with_y(0.2 * top), INDOOR_FOV_DEGREES.to_radians()))
}

/// Where to look for the keenest fans: before the stage, or beside the goal at a standing home end.
pub fn keenest(venue: &Venue, pitch: &Pitch) -> Option<Vec3> {
    let place = match venue.appearance.surface {
        Some(FieldSurface::Stage) => vec3(0.0, 0.0, pitch.half.y),
        Some(FieldSurface::Court) => return None,
        _ if !venue.sections.iter().any(|section| section.stands()) => return None,
        _ => vec3(0.35 * pitch.half.x, 0.0, pitch.half.y * pitch.home_end(venue)),
    };
    Some(pitch.space.transform_point3(place).with_y(0.0))
}
