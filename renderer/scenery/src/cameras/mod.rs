//! The built-in cameras, placed from the venue's data.

mod broadcast;
mod choice;
mod open_field;

use glam::{Quat, Vec3};
use stadium_controller::venue::{Roof, Row, Seat, Venue};

pub use self::choice::{BuiltIn, CameraChoice, FOV_DEGREES, ParseCameraError, spell};
use crate::Camera;
use crate::ground;
use crate::ground::{Orientation, Pitch};

/// The cameras are framed for this shape of picture, whatever size is drawn.
const ASPECT: f32 = 16.0 / 9.0;
/// Framing looks at no more seats than this.
const SAMPLE_SEATS: usize = 5000;
const SEATED_HEAD: Vec3 = Vec3::new(0.0, 1.1, 0.0);

/// The share of the seats that each camera frames.
const BATTER_SHARE: f32 = 0.176;
const PITCHER_SHARE: f32 = 0.0155;
const OVERVIEW_SHARE: f32 = 0.99;
const OVERVIEW_MARGIN: f32 = 1.1;
const NEAREST_OVERVIEW: f32 = 40.0;
const CLOSEUP_METRES: f32 = 3.0;
/// What a close-up aims at over the front row's floor, where people sit and where they stand.
const CLOSEUP_HEIGHTS: [f32; 2] = [1.5, 1.8];
/// The nearest rows may have others in front of them, as those behind a standing floor do.
const CLOSEUP_ROWS_TRIED: usize = 200;

impl CameraChoice {
    /// The camera, placed in this venue if it is a built-in one.
    pub fn in_venue(self, venue: &Venue) -> Camera {
        let is_open = ground::diamond(venue).is_none();
        let place = match self {
            Self::Custom(camera) => return camera,
            Self::BuiltIn(BuiltIn::Batter) if is_open => open_field::batter,
            Self::BuiltIn(BuiltIn::Pitcher | BuiltIn::Telephoto) if is_open => open_field::pitcher,
            Self::BuiltIn(BuiltIn::Batter) => batter,
            Self::BuiltIn(BuiltIn::Pitcher | BuiltIn::Telephoto) => pitcher,
            Self::BuiltIn(BuiltIn::Main) => main,
            Self::BuiltIn(BuiltIn::Overview) => overview,
            Self::BuiltIn(BuiltIn::Closeup) => closeup,
            Self::BuiltIn(BuiltIn::Concourse) => concourse,
        };
        let (lift, venue) = (Vec3::Y * ground::height(venue), ground::levelled(venue));
        let camera = place(&venue, &Orientation::of(&venue));
        Camera::new(camera.eye + lift, camera.target + lift, camera.fov)
    }
}

/// The camera `share` of the way from one to another. It zooms at a steady rate.
pub fn between(from: &Camera, to: &Camera, share: f32) -> Camera {
    Camera {
        eye: from.eye.lerp(to.eye, share),
        target: from.target.lerp(to.target, share),
        fov: from.fov * (to.fov / from.fov).powf(share),
        roll: from.roll + (to.roll - from.roll) * share,
        shift: from.shift.lerp(to.shift, share),
    }
}

/// A main camera that has less of the crowd in its picture than this looks at the main stand instead.
const LEAST_CROWD: f32 = 0.1;

fn main(venue: &Venue, orientation: &Orientation) -> Camera {
    match Pitch::of(venue).map(|pitch| broadcast::main(venue, &pitch)) {
        Some(camera) if share_of_seats(venue, &camera) >= LEAST_CROWD => camera,
        Some(_) => open_field::batter(venue, orientation),
        None => batter(venue, orientation),
    }
}

/// About how much of a wide picture the people in a full house would cover, if none hid another.
fn share_of_seats(venue: &Venue, camera: &Camera) -> f32 {
    const PERSON_AREA: f32 = 0.4;
    let clip_from_world = camera.view_projection(ASPECT);
    let places = venue.seats.iter().map(|seat| clip_from_world * seat.position.extend(1.0));
    let in_view = places.filter(|at| at.x.abs().max(at.y.abs()) < at.w);
    let height = 2.0 * (camera.fov / 2.0).tan();
    in_view.map(|at| PERSON_AREA / (ASPECT * (height * at.w).powi(2))).sum()
}

/// From beside the first-base dugout, so that the third-base stands are the batter's backdrop.
fn batter(venue: &Venue, orientation: &Orientation) -> Camera {
    // A small park has no seats out there, so the camera swings round to face those behind home.
    let along_the_line =
        |seat: &Seat| (seat.position - orientation.home).dot(orientation.ahead) > 30.0;
    let swing =
        Quat::from_rotation_y(if venue.seats.iter().any(along_the_line) { 0.0 } else { 1.1 });
    let eye = orientation.home + swing * (orientation.at(-14.0, 1.3, -1.5) - orientation.home);
    let ahead = swing * Quat::from_rotation_y(80f32.to_radians()) * orientation.ahead;
    // The batter's feet stay just above the bottom edge at any zoom.
    framing(venue, BATTER_SHARE, [20.0, 28.0], |fov| resting_on(eye, ahead, 0.112, fov))
}

fn pitcher(venue: &Venue, orientation: &Orientation) -> Camera {
    let eye = orientation.at(5.0, 8.0, orientation.depth - 3.0);
    let foot = orientation.at(0.0, 0.0, 23.0);
    let dip = (eye.y / eye.distance(foot)).asin();
    let ahead = (orientation.home - eye).with_y(0.0).normalize_or(Vec3::NEG_Z);
    framing(venue, PITCHER_SHARE, [4.0, 9.0], |fov| resting_on(eye, ahead, dip, fov))
}

/// Looks from over the outfield, which shows most of the crowd from the front.
fn overview(venue: &Venue, orientation: &Orientation) -> Camera {
    let is_indoors = venue.appearance.roof == Roof::Closed;
    if let Some(camera) =
        is_indoors.then(|| broadcast::indoor_overview(venue, orientation)).flatten()
    {
        return camera;
    }
    let from = Quat::from_rotation_y(0.42) * orientation.ahead * 0.9 + Vec3::Y * 0.44;
    let seats = venue.seats.iter().map(|seat| seat.position.with_y(0.0));
    let extreme =
        |pick: fn(Vec3, Vec3) -> Vec3| seats.clone().reduce(pick).unwrap_or(orientation.middle);
    let target = extreme(Vec3::min).midpoint(extreme(Vec3::max));
    let at = |distance| Camera::new(target + from * distance, target, 38f32.to_radians());
    let distances = [NEAREST_OVERVIEW, NEAREST_OVERVIEW + 6.0 * orientation.radius];
    at(least(distances, |distance| share_seen(venue, &at(distance)) >= OVERVIEW_SHARE)
        * OVERVIEW_MARGIN)
}

/// Faces the front row, where nobody sits between the camera and its subjects.
fn closeup(venue: &Venue, orientation: &Orientation) -> Camera {
    let spot = match Pitch::of(venue) {
        None => orientation.at(-16.0, 0.0, -4.0),
        Some(pitch) => broadcast::keenest(venue, &pitch)
            .unwrap_or_else(|| orientation.at(0.0, 0.0, CLOSEUP_METRES)),
    };
    let middle = |row: &Row| venue.seats[row.seats.start.midpoint(row.seats.end)];
    let facing = |row: &Row| {
        let (seat, stands) = (middle(row), venue.sections[row.section.index()].stands());
        let from = Quat::from_rotation_y(seat.yaw + 0.3) * Vec3::Z;
        let target = seat.position + Vec3::Y * CLOSEUP_HEIGHTS[usize::from(stands)];
        Camera::new(target + from * CLOSEUP_METRES + Vec3::Y * 0.3, target, 34f32.to_radians())
    };
    let mut rows = Vec::from_iter(&venue.rows);
    rows.sort_by_key(|row| middle(row).position.distance(spot).to_bits());
    let cameras = rows.into_iter().take(CLOSEUP_ROWS_TRIED).map(facing);
    let is_clear = |camera: &Camera| {
        let gap = |seat: &Seat| camera.eye.distance(seat.position + SEATED_HEAD);
        venue.seats.iter().all(|seat| gap(seat) > 0.7 * CLOSEUP_METRES)
    };
    let camera = cameras.clone().find(is_clear).or_else(|| cameras.clone().next());
    camera.unwrap_or_else(|| overview(venue, orientation))
}

/// Looks along the concourse, past the concession nearest to home plate.
fn concourse(venue: &Venue, orientation: &Orientation) -> Camera {
    let remoteness = |position: Vec3| position.distance(orientation.home);
    let concessions = venue.concessions.iter();
    let nearest =
        concessions.min_by(|a, b| remoteness(a.position).total_cmp(&remoteness(b.position)));
    let Some(booth) = nearest else { return open_field::concourse(venue, orientation) };
    let at = |x, y, z| booth.position + Quat::from_rotation_y(booth.yaw) * Vec3::new(x, y, z);
    Camera::new(at(9.0, 1.9, 5.5), at(-2.0, 1.5, 2.6), 50f32.to_radians())
}

/// A camera whose picture's bottom edge is `dip` radians below the level direction `ahead`.
fn resting_on(eye: Vec3, ahead: Vec3, dip: f32, fov: f32) -> Camera {
    // An orbit turns about the target, so it lies well into the scene.
    let reach = 3.0 * eye.y / dip.tan();
    let target = eye + (ahead + Vec3::Y * (fov / 2.0 - dip).tan()) * reach.min(130.0);
    Camera::new(eye, target, fov)
}

/// The tightest zoom within `degrees` that frames this share of the seats.
fn framing(venue: &Venue, share: f32, degrees: [f32; 2], at: impl Fn(f32) -> Camera) -> Camera {
    at(least(degrees.map(f32::to_radians), |fov| share_seen(venue, &at(fov)) >= share))
}

/// The least value in a range that is `enough`, or the top of the range.
fn least([mut low, mut high]: [f32; 2], enough: impl Fn(f32) -> bool) -> f32 {
    for _ in 0..12 {
        let middle = low.midpoint(high);
        *(if enough(middle) { &mut high } else { &mut low }) = middle;
    }
    high
}

fn share_seen(venue: &Venue, camera: &Camera) -> f32 {
    let to_clip = camera.view_projection(ASPECT);
    let sample = venue.seats.iter().step_by(venue.seats.len() / SAMPLE_SEATS + 1);
    let seen = sample.clone().filter(|seat| {
        let clip = to_clip * (seat.position + SEATED_HEAD).extend(1.0);
        clip.x.abs().max(clip.y.abs()) < clip.w
    });
    seen.count() as f32 / sample.len().max(1) as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cameras_frame_their_stated_share_of_a_full_house() {
        let venue = Venue::ballpark(40_000);
        let camera = |name| CameraChoice::BuiltIn(name).in_venue(&venue);
        let seen = |name| share_seen(&venue, &camera(name)) * 40_000.0;
        assert!((6_000.0..8_000.0).contains(&seen(BuiltIn::Batter)));
        assert!((500.0..2_000.0).contains(&seen(BuiltIn::Pitcher)));
        assert!(seen(BuiltIn::Overview) >= 36_000.0);

        let eye = camera(BuiltIn::Closeup).eye;
        let heads = venue.seats.iter().map(|seat| eye.distance(seat.position + SEATED_HEAD));
        assert!((2.5..3.5).contains(&heads.fold(f32::MAX, f32::min)));
    }

    #[test]
    fn in_a_small_park_the_batters_camera_still_sees_fans() {
        for seats in [100, 2_000, 6_000] {
            let venue = Venue::ballpark(seats);
            let camera = CameraChoice::BuiltIn(BuiltIn::Batter).in_venue(&venue);
            assert!(share_seen(&venue, &camera) > 0.1, "{seats}");
        }
    }

    #[test]
    fn every_sports_cameras_see_its_crowd_from_clear_of_it_and_a_hall_from_inside() {
        use stadium_controller::Sport::{Basketball, Concert, Football};
        for sport in [Football, Basketball, Concert] {
            let venue = Venue::for_sport(sport);
            let camera = |name| CameraChoice::BuiltIn(name).in_venue(&venue);
            for (name, least) in
                [(BuiltIn::Main, 0.15), (BuiltIn::Overview, 0.6), (BuiltIn::Closeup, 0.002)]
            {
                let (seen, eye) = (share_seen(&venue, &camera(name)), camera(name).eye);
                assert!(seen > least, "{sport:?}: {name:?} sees {seen}");
                assert!(venue.seats.iter().all(|it| eye.distance(it.position + SEATED_HEAD) > 2.0));
            }
            let Orientation { middle, radius, .. } = Orientation::of(&venue);
            let is_inside = camera(BuiltIn::Overview).eye.distance(middle) < radius;
            assert_eq!(is_inside, venue.appearance.roof == Roof::Closed, "{sport:?}");
        }
    }

    #[test]
    fn every_camera_has_a_view_of_any_venue() {
        for venue in [Venue::default(), Venue::ballpark(1), Venue::ballpark(120_000)] {
            for name in BuiltIn::ALL {
                let camera = CameraChoice::BuiltIn(name).in_venue(&venue);
                assert!(camera.view_projection(ASPECT).is_finite(), "{name:?}: {camera:?}");
            }
        }
    }
}
