//! How a venue lies: where its diamond or its pitch is, and which is its main stand.

use std::borrow::Cow;
use std::f32::consts::TAU;

use glam::{Affine3A, Quat, Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use stadium_controller::venue::{Seat, Venue};

/// Seats are counted by the way that they face, in this many sectors.
const SECTORS: usize = 16;
/// Half the width and half the length of a full-sized football pitch.
pub const FULL_PITCH: Vec2 = vec2(34.0, 52.5);
/// The grass between a pitch's lines and the wall.
const RUN_OFF: f32 = 3.5;
const SMALLEST_PITCH: f32 = 1.0;
/// The periods in seconds, across the pitch and along it, of the slow and the quick part of play.
const PLAY_PERIODS: [[f64; 2]; 2] = [[23.0, 47.0], [7.0, 11.0]];

/// The space in which home plate is the origin and the mound lies toward +Z. A venue that does not
/// name both points is no ballpark.
pub fn diamond(venue: &Venue) -> Option<Affine3A> {
    let (home, mound) = (venue.point("home_plate")?, venue.point("mound")?);
    let turn = Quat::from_rotation_y((mound.x - home.x).atan2(mound.z - home.z));
    Some(Affine3A::from_rotation_translation(turn, home.with_y(height(venue))))
}

/// The height of the field.
pub fn height(venue: &Venue) -> f32 {
    venue.field.first().map_or(0.0, |corner| corner.y)
}

/// The venue moved so that its field is at height 0, which the scenery and the cameras count from.
pub fn levelled(venue: &Venue) -> Cow<'_, Venue> {
    let height = height(venue);
    if height == 0.0 {
        return Cow::Borrowed(venue);
    }
    let mut venue = venue.clone();
    (venue.seats.iter_mut().map(|seat| &mut seat.position))
        .chain(venue.rows.iter_mut().flat_map(|row| &mut row.tread))
        .chain(venue.passages.iter_mut().flat_map(|passage| &mut passage.ends))
        .chain(venue.concourses.iter_mut().flat_map(|concourse| &mut concourse.outline))
        .chain(venue.concessions.iter_mut().map(|stand| &mut stand.position))
        .chain(venue.posts.iter_mut().map(|post| &mut post.position))
        .chain(venue.points.iter_mut().map(|point| &mut point.position))
        .chain(&mut venue.field)
        .for_each(|point| point.y -= height);
    Cow::Owned(venue)
}

/// The seat in the middle of the largest stand of the lowest deck.
pub fn main_stand(venue: &Venue) -> Option<Seat> {
    let lowest = venue.sections.iter().map(|section| section.level).min()?;
    let sections = venue.sections.iter().filter(|section| section.level == lowest);
    let seats = sections.flat_map(|section| &venue.seats[section.seats.clone()]);
    let sector =
        |seat: &Seat| (seat.yaw / TAU * SECTORS as f32).round().rem_euclid(SECTORS as f32) as usize;
    let mut counts = [0_usize; SECTORS];
    seats.clone().for_each(|seat| counts[sector(seat)] += 1);
    // In a curved stand every sector is as full as the next, so its neighbours count too.
    let around = |sector: usize| -> usize {
        (SECTORS - 3..=SECTORS + 3).map(|turn| counts[(sector + turn) % SECTORS]).sum()
    };
    let most = counts.into_iter().max()?;
    let full = (0..SECTORS).rev().filter(|&sector| 4 * counts[sector] >= 3 * most);
    let fullest = full.max_by_key(|&sector| around(sector))?;
    let stand = seats.filter(|seat| sector(seat) == fullest);
    let middle = stand.map(|seat| seat.position / counts[fullest] as f32).sum::<Vec3>();
    // The middle of a row, since that of the stand may be an aisle.
    let rows = venue.rows.iter().map(|row| venue.seats[row.seats.start.midpoint(row.seats.end)]);
    rows.min_by_key(|seat| seat.position.distance(middle).to_bits())
}

/// The largest rectangle of play, up to a full-sized football pitch, in the middle of a field.
#[derive(Clone, Copy, Debug)]
pub struct Pitch {
    /// Its origin is the centre spot, and its Z runs from goal to goal.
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
        let corners = venue.field.iter().zip(venue.field.iter().cycle().skip(1));
        let edges: Vec<_> = corners.map(|(a, b)| [a, b].map(|end| (end - centre).xz())).collect();
        let room = |way: Vec2| distance_to_edge(&edges, way).min(distance_to_edge(&edges, -way));

        let longest = edges.iter().map(|[a, b]| b - a).max_by_key(|edge| edge.length().to_bits());
        let side = longest.and_then(Vec2::try_normalize).unwrap_or(Vec2::X);
        let along = if room(side) >= room(side.perp()) { side } else { side.perp() };
        let half = (vec2(room(along.perp()), room(along)) - RUN_OFF).min(FULL_PITCH);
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

    pub fn centre(&self) -> Vec3 {
        self.space.translation.into()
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
