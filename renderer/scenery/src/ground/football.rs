//! The pitch, court or stage of a venue that is no ballpark, and a mock play on it for the crowd to follow.

use std::f32::consts::TAU;

use glam::{Affine3A, Quat, Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use stadium_controller::Team;
use stadium_controller::venue::{FieldSurface, Venue};

use super::{diamond, height};

/// Half the width and half the length of a full-sized football pitch.
pub const FULL_PITCH: Vec2 = vec2(34.0, 52.5);
/// The same for a basketball court and a tennis court, and half the width and half the depth of a stage.
pub const FULL_COURT: Vec2 = vec2(7.5, 14.0);
pub const FULL_TENNIS_COURT: Vec2 = vec2(5.485, 11.885);
const STAGE: Vec2 = vec2(10.0, 5.0);
/// The grass between a pitch's lines and the wall.
const RUN_OFF: f32 = 3.5;
const SMALLEST_PITCH: f32 = 1.0;
/// The periods in seconds, across the pitch and along it, of the slow and the quick part of play.
const PLAY_PERIODS: [[f64; 2]; 2] = [[23.0, 47.0], [7.0, 11.0]];

/// The largest rectangle of play, up to a full-sized pitch or court, in the middle of a field. At a
/// concert it is the floor of the stage.
#[derive(Clone, Copy, Debug)]
pub struct Pitch {
    /// Its origin is the centre spot, and its Z runs from goal to goal, or toward the audience.
    pub space: Affine3A,
    /// Half its width and half its length.
    pub half: Vec2,
}

impl Pitch {
    /// None for a ballpark.
    pub fn of(venue: &Venue) -> Option<Self> {
        if diamond(venue).is_some() {
            return None;
        }
        let centre = venue.focus().with_y(height(venue));
        let surface = venue.appearance.surface;
        if let Some(stage) = venue.point("stage").filter(|_| surface == Some(FieldSurface::Stage)) {
            let turn = Quat::from_rotation_y((centre.x - stage.x).atan2(centre.z - stage.z));
            return Some(Self {
                space: Affine3A::from_rotation_translation(turn, stage),
                half: STAGE,
            });
        }
        let full = match surface {
            Some(FieldSurface::Court) => FULL_COURT,
            Some(FieldSurface::Tennis) => FULL_TENNIS_COURT,
            _ => FULL_PITCH,
        };
        let corners = venue.field.iter().zip(venue.field.iter().cycle().skip(1));
        let edges: Vec<_> = corners.map(|(a, b)| [a, b].map(|end| (end - centre).xz())).collect();
        let room = |way: Vec2| distance_to_edge(&edges, way).min(distance_to_edge(&edges, -way));

        let longest = edges.iter().map(|[a, b]| b - a).max_by_key(|edge| edge.length().to_bits());
        let side = longest.and_then(Vec2::try_normalize).unwrap_or(Vec2::X);
        let along = if room(side) >= room(side.perp()) { side } else { side.perp() };
        let half = (vec2(room(along.perp()), room(along)) - RUN_OFF).min(full);
        // A round field is tightest at the corners.
        let fit = |sign: f32| {
            let corner = along.perp() * (half.x * sign) + along * half.y;
            (room(corner.normalize_or(along)) - RUN_OFF / 2.0) / corner.length()
        };
        let half =
            (half * fit(1.0).min(fit(-1.0)).clamp(0.0, 1.0)).max(Vec2::splat(SMALLEST_PITCH));
        let turn = Quat::from_rotation_y(along.x.atan2(along.y));
        Some(Self { space: Affine3A::from_rotation_translation(turn, centre), half })
    }

    /// The centre spot.
    pub fn centre(&self) -> Vec3 {
        self.space.translation.into()
    }

    /// The sign of Z at the end where the home side's sections are. It is 1 if both have as many.
    pub fn home_end(&self, venue: &Venue) -> f32 {
        let along = self.space.transform_vector3(Vec3::Z);
        let home = venue.sections.iter().filter(|section| section.team == Some(Team::Home));
        let seats = home.flat_map(|section| &venue.seats[section.seats.clone()]);
        let ends = seats.map(|seat| (seat.position - self.centre()).dot(along).signum());
        if ends.sum::<f32>() < 0.0 { -1.0 } else { 1.0 }
    }

    /// A point that roams the pitch as play would, for the crowd to follow.
    pub fn play_at(&self, time: f64) -> Vec3 {
        let [slow, quick] = PLAY_PERIODS
            .map(|periods| Vec2::from(periods.map(|it| ((time / it).fract() as f32 * TAU).sin())));
        let place = (slow * 0.6 + quick * 0.15) * self.half;
        self.space.transform_point3(vec3(place.x, 0.5, place.y))
    }
}

/// How far it is from the origin, in a direction, to the first edge. With no edge in the way there
/// is all the room in the world.
fn distance_to_edge(edges: &[[Vec2; 2]], way: Vec2) -> f32 {
    let crossing = |&[a, b]: &[Vec2; 2]| {
        let straddles = way.perp_dot(a) * way.perp_dot(b) <= 0.0;
        Some(a.perp_dot(b) / way.perp_dot(b - a)).filter(|&distance| straddles && distance > 0.0)
    };
    edges.iter().filter_map(crossing).fold(f32::MAX, f32::min)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pitch_lies_along_its_field_and_inside_it() {
        let (mut venue, turn) = (Venue::default(), Quat::from_rotation_y(0.7));
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
        let place = |x: f32, z: f32| turn * vec3(x, 0.0, z) + vec3(200.0, 9.0, -30.0);
        venue.field = corners.map(|(x, z)| place(x * 45.0, z * 25.0)).to_vec();
        let pitch = Pitch::of(&venue).unwrap();
        assert!(pitch.half.abs_diff_eq(vec2(25.0, 45.0) - RUN_OFF, 0.01), "{pitch:?}");
        assert!(pitch.centre().abs_diff_eq(place(0.0, 0.0), 0.01));
        assert!(pitch.space.transform_vector3(Vec3::Z).dot(turn * Vec3::X).abs() > 0.999);
        assert!(Pitch::of(&Venue::ballpark(1)).is_none());
    }
}
