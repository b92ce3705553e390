//! `[[bowl]]`.

use std::fmt::Write;

use stadium_controller::Team;
use stadium_controller::glam::{Quat, Vec3, vec3};
use stadium_controller::venue::{PassageKind, Seat, Venue};

use crate::game::read;

const BOWL: &str = "version = 1\n[[bowl]]\nlength = 60\nwidth = 40\n\
    [[bowl.tier]]\nrows = 8\n[[bowl.tier]]\nrows = 12\n\
    [[bowl.sector]]\nbearings = [60, 120]\ntiers = [1]\nteam = 'away'\n";

#[test]
fn a_bowl_has_every_kind_of_walkway_and_its_seats_face_its_field() {
    let venue = read(BOWL).unwrap();
    assert_eq!(venue.faults().unwrap(), []);
    assert!(PassageKind::ALL.iter().all(|&kind| venue.passages.iter().any(|it| it.kind == kind)));
    assert!(venue.concessions.len() > 8 && venue.posts.len() == venue.exits().count());
    let [low, high] =
        [Vec3::min, Vec3::max].map(|pick| venue.field.iter().copied().fold(Vec3::ZERO, pick));
    assert!(high.abs_diff_eq(vec3(30.0, 0.0, 20.0), 0.01) && low.abs_diff_eq(-high, 0.01));
    let inward = |seat: &Seat| {
        (Quat::from_rotation_y(seat.yaw) * Vec3::NEG_Z).dot(seat.position.with_y(0.0).normalize())
    };
    assert!(venue.seats.iter().all(|seat| inward(seat) > 0.6));
    assert!(venue.seat(["101", "8", "1"]).is_some() && venue.seat(["201", "12", "1"]).is_some());
}

#[test]
fn a_sector_is_for_its_bearings_and_tiers_alone() {
    let venue = read(BOWL).unwrap();
    for section in &venue.sections {
        let front = &venue.rows[section.rows.start];
        let middle = front.tread[0].midpoint(front.tread[1]);
        let bearing = middle.x.atan2(middle.z).to_degrees();
        let is_theirs = section.level == 0 && (60.0..120.0).contains(&bearing);
        assert_eq!(section.team, is_theirs.then_some(Team::Away), "at {bearing}");
    }

    let open = format!("{BOWL}[[bowl.sector]]\nbearings = [330, 30]\nempty = true\n");
    let venue = read(&open).unwrap();
    assert_eq!(venue.faults().unwrap(), []);
    assert!(!venue.seats.iter().any(|it| it.position.z > 0.0 && it.position.x.abs() < 5.0));
}

#[test]
fn a_bowl_is_moved_and_turned_whole() {
    let plain = read(BOWL).unwrap();
    let moved =
        BOWL.replace("width = 40", "width = 40\nat = [100, 7, -50]\nyaw = 30\nprefix = 'N'");
    let moved = read(&moved).unwrap();
    assert_eq!(moved.faults().unwrap(), []);
    let at = |venue: &Venue, section| {
        venue.seats[venue.seat([section, "9", "3"]).unwrap().index()].position
    };
    let turn = Quat::from_rotation_y(30_f32.to_radians());
    assert!(at(&moved, "N205").distance(turn * at(&plain, "205") + vec3(100.0, 7.0, -50.0)) < 0.01);
    assert!(moved.exits().all(|(_, exit)| exit.ends[1].y == 7.0));
}

#[test]
fn a_bowl_at_its_limits_has_no_fault() {
    for (size, radius, tiers) in [
        (20, 6, &[(3, 0.1, 4), (6, 0.35, 4), (6, 0.35, 4)][..]),
        (20, 10, &[(50, 0.65, 20)]),
        (24, 12, &[(60, 0.1, 4), (40, 0.35, 4)]),
        (20, 6, &[(3, 0.65, 4), (40, 0.65, 20), (40, 0.65, 20)]),
        (400, 6, &[(3, 0.3, 8)]),
    ] {
        let mut text = format!(
            "version = 1\n[[bowl]]\nlength = {size}\nwidth = {size}\ncorner_radius = {radius}\n"
        );
        for (rows, rise, depth) in tiers {
            writeln!(text, "[[bowl.tier]]\nrows = {rows}\nrise = {rise}\nconcourse = {depth}")
                .unwrap();
        }
        let venue = read(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert_eq!(venue.faults().unwrap(), [], "{text}");
    }
}

#[test]
fn a_wrong_bowl_is_refused_with_its_line_and_cause() {
    let four_tiers = "rows = 12\n[[bowl.tier]]\nrows = 6\n[[bowl.tier]]\nrows = 6";
    let sector = "[60, 120]\ntiers = [1]";
    for (right, wrong, line, cause) in [
        ("length = 60", "length = 401", 2, "`length` in metres is 401, but must be from 20 to 400"),
        ("width = 40", "width = 40\ncorner_radius = 21", 2, "is 21, but must be from 6 to 20"),
        ("width = 40", "width = 40\nyaw = nan", 2, "`yaw` is NaN"),
        ("40\n[[bowl.tier]]\nrows = 8", "20\n[[bowl.tier]]\nrows = 51", 2, "a field of 20.4 m"),
        ("[[bowl.tier]]\nrows = 8\n[[bowl.tier]]\nrows = 12\n", "", 2, "needs a `[[bowl.tier]]`"),
        ("rows = 8", "rows = 61", 5, "`rows` is 61"),
        ("rows = 12", "rows = 12\nrise = 0.3", 7, "must be from 0.35 to 0.65"),
        ("rows = 12", four_tiers, 11, "the limit is 3 tiers"),
        ("[60, 120]", "[60]", 9, "starts and ends"),
        ("[60, 120]", "[1, 2]", 9, "widen them"),
        ("[1]", "[3]", 9, "a tier's number is 3"),
        ("[1]", "[1]\nempty = true", 9, "cuts through every tier"),
        (sector, "[10, 350]\nempty = true", 2, "under 3 sections"),
        (sector, "[0, 360]\nempty = true", 2, "under 3 sections"),
        ("'away'", "'guests'", 9, "`guests` is no team"),
    ] {
        let error = read(&BOWL.replace(right, wrong)).unwrap_err();
        assert!(error.contains(&format!("line {line}: ")) && error.contains(cause), "{error}");
    }
}
