//! The layout of a venue: where its diamond or its pitch is, and which is its main stand.

mod football;
mod orientation;

use std::borrow::Cow;
use std::f32::consts::TAU;

use glam::{Affine3A, Quat, Vec3};
use stadium_controller::venue::{FieldSurface, Seat, Venue};

pub use self::football::Pitch;
pub(crate) use self::football::{FULL_COURT, FULL_PITCH, FULL_TENNIS_COURT};
pub(crate) use self::orientation::Orientation;

/// Seats are counted by the way that they face, in this many sectors.
const SECTORS: usize = 16;

/// The space in which home plate is the origin and the mound lies toward +Z. A venue that does not
/// name both points, or that has another surface, is no ballpark.
pub fn diamond(venue: &Venue) -> Option<Affine3A> {
    if venue.appearance.surface.is_some_and(|surface| surface != FieldSurface::Diamond) {
        return None;
    }
    let (home, mound) = (venue.point("home_plate")?, venue.point("mound")?);
    let turn = Quat::from_rotation_y((mound.x - home.x).atan2(mound.z - home.z));
    Some(Affine3A::from_rotation_translation(turn, home.with_y(height(venue))))
}

/// The height of the field.
pub fn height(venue: &Venue) -> f32 {
    venue.field.first().map_or(0.0, |corner| corner.y)
}

/// The venue moved so that its field is at height 0, which the scenery and the cameras count from.
pub(crate) fn levelled(venue: &Venue) -> Cow<'_, Venue> {
    let height = height(venue);
    if height == 0.0 {
        return Cow::Borrowed(venue);
    }
    let mut venue = venue.clone();
    (venue.seats.iter_mut().map(|seat| &mut seat.position))
        .chain(venue.rows.iter_mut().flat_map(|row| &mut row.tread))
        .chain(venue.passages.iter_mut().flat_map(|passage| &mut passage.ends))
        .chain(venue.concourses.iter_mut().flat_map(|concourse| &mut concourse.outline))
        .chain(venue.concessions.iter_mut().map(|concession| &mut concession.position))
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
