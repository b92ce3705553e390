//! Walkways that are awkward in one known way.

use stadium_controller::venue::{Fault, PassageId, Venue};
use stadium_controller::{Crowd, Error};

use crate::game::{self, Game};

/// The aisles of its stand end at z = 25.4 and a height of 3.3.
fn behind_a_stand(outlines: &[&[[f32; 2]]], rest: &str) -> Venue {
    let mut text =
        "version = 1\n[[stand]]\nsections = [1, 2]\nfrom = [-12, 1, 20]\nto = [12, 1, 20]\n\
                    rows = 6\nrise = 0.4\n"
            .to_owned();
    for outline in outlines {
        let corners = Vec::from_iter(outline.iter().map(|&[x, z]| [x, 3.3, z]));
        text += &format!("[[concourse]]\noutline = {corners:?}\n");
    }
    game::read(&(text + rest)).unwrap()
}

fn exit([x, z]: [f32; 2], [east, north]: [f32; 2], width: f32) -> String {
    let (from, to) = ([x, 3.3, z], [x + east, 0.0, z + north]);
    format!("[[passage]]\nkind = 'exit'\nfrom = {from:?}\nto = {to:?}\nwidth = {width}\n")
}

fn plain(near: f32, far: f32) -> [[f32; 2]; 4] {
    [[-12.0, near], [12.0, near], [12.0, far], [-12.0, far]]
}

/// Returns the seconds that it takes to empty.
fn fills_and_empties(venue: Venue) -> f64 {
    assert_eq!(venue.faults().unwrap(), []);
    Game::new(venue.clone(), true).fill().unwrap();
    let mut game = Game::new(venue, false);
    let seconds = game.empty().unwrap();
    assert!(game.squeezes() < 3, "{} squeezes", game.squeezes());
    seconds
}

#[test]
fn an_l_empties_as_fast_in_one_outline_as_in_two_that_meet_or_overlap() {
    let gate = exit([16.0, 6.0], [0.0, -7.0], 3.6);
    let l = [[-12.0, 25.4], [14.0, 25.4], [14.0, 6.0], [18.0, 6.0], [18.0, 30.0], [-12.0, 30.0]];
    let back = [l[0], [18.0, 25.4], l[4], l[5]];
    let arm = |end: f32| [l[2], l[3], [18.0, end], [14.0, end]];
    let layouts: [&[&[[f32; 2]]]; 3] = [&[&l], &[&back, &arm(25.4)], &[&back, &arm(30.0)]];
    let [one, two, overlapping] = layouts.map(|it| fills_and_empties(behind_a_stand(it, &gate)));
    assert!(one.max(overlapping) < 1.1 * two, "{one}, {two} and {overlapping} s");
}

#[test]
fn people_go_round_a_ring() {
    let round = [[-18.0, 30.0], [-18.0, -9.0], [18.0, -9.0], [18.0, 30.0], [-18.0, 30.0]];
    let hole = [[-14.0, 25.4], [14.0, 25.4], [14.0, -5.0], [-14.0, -5.0], [-14.0, 25.4]];
    fills_and_empties(behind_a_stand(
        &[&[round, hole].concat()],
        &exit([0.0, -9.0], [0.0, -7.0], 4.8),
    ));
}

#[test]
fn a_gap_between_the_aisles_and_the_concourse_slows_nobody() {
    let gate = exit([3.0, 31.0], [0.0, 7.0], 4.8);
    let [flush, apart] =
        [25.4, 25.9].map(|near| fills_and_empties(behind_a_stand(&[&plain(near, 31.0)], &gate)));
    assert!(apart < 1.1 * flush, "{apart} s against {flush}");
}

#[test]
fn an_exit_may_be_slanted_wide_at_a_corner_alongside_or_in_the_middle() {
    for (depth, gate) in [
        (5.0, exit([3.0, 30.4], [4.0, 6.0], 4.8)),
        (5.0, exit([3.0, 30.4], [7.0, 2.0], 2.4)),
        (2.5, exit([12.0, 26.65], [7.0, 0.0], 6.0)),
        (5.0, exit([12.0, 30.4], [5.0, 5.0], 4.8)),
        (5.0, exit([3.0, 30.85], [7.0, 0.0], 0.8)),
        (9.0, exit([-2.0, 30.0], [7.0, 0.0], 2.4)),
    ] {
        fills_and_empties(behind_a_stand(&[&plain(25.4, 25.4 + depth)], &gate));
    }
}

#[test]
fn a_neck_that_nobody_fits_through_is_no_way_out() {
    let with_neck = |width: f32| {
        let neck = [[0.0, 29.0], [width, 29.0], [width, 31.0], [0.0, 31.0]];
        let floors: [&[[f32; 2]]; 3] = [&plain(25.4, 29.0), &neck, &plain(31.0, 35.0)];
        behind_a_stand(&floors, &exit([6.0, 35.0], [0.0, 7.0], 4.8))
    };
    assert!(with_neck(0.5).faults().unwrap().contains(&Fault::NoWayOut { row: 0 }));
    fills_and_empties(with_neck(1.5));
}

#[test]
fn a_doorway_in_an_outline_is_as_quick_as_a_passage_of_its_width() {
    let gate = exit([6.0, 35.0], [0.0, 7.0], 4.8);
    for width in [0.6, 0.8, 1.0] {
        let [a, b, c, d] = plain(25.4, 29.0);
        let [e, f, g, h] = plain(31.0, 35.0);
        let one = [a, b, c, [width, 29.0], [width, 31.0], f, g, h, e, [0.0, 31.0], [0.0, 29.0], d];
        let [from, to] = [29.0, 31.0].map(|z| [width / 2.0, 3.3, z]);
        let tunnel = format!(
            "{gate}[[passage]]\nkind = 'vomitory'\nfrom = {from:?}\nto = {to:?}\nwidth = {width}"
        );
        let [doorway, passage] = [
            behind_a_stand(&[&one], &gate),
            behind_a_stand(&[&[a, b, c, d], &[e, f, g, h]], &tunnel),
        ]
        .map(|venue| Game::new(venue, false).empty().unwrap());
        assert!(doorway < 1.2 * passage, "{doorway} s against {passage} s at {width} m");
    }
}

#[test]
fn a_guard_stands_aside_or_is_a_fault_where_there_is_no_room() {
    let with_guard = |depth: f32| {
        let post = format!("[[post]]\nat = [6, 3.3, {}]\n", 25.4 + depth / 2.0);
        behind_a_stand(
            &[&plain(25.4, 25.4 + depth)],
            &(post + &exit([12.0, 25.4 + depth / 2.0], [7.0, 0.0], depth)),
        )
    };
    assert_eq!(with_guard(1.2).faults().unwrap(), [Fault::NoRoomForGuard { post: 0 }]);
    let [guarded, open] =
        [with_guard(1.6), with_guard(5.0)].map(|it| Game::new(it, false).empty().unwrap());
    assert!(guarded < 1.6 * open, "{guarded} s against {open} s");
}

#[test]
fn floors_join_across_a_step_of_0_3_m_and_nobody_walks_under_a_low_one() {
    let with_floor = |height: f32, [near, far]: [f32; 2], exit_z: f32| {
        let corners = plain(near, far).map(|[x, z]| [x, height, z]);
        let rest = format!(
            "[[concourse]]\noutline = {corners:?}\n{}",
            exit([3.0, exit_z], [0.0, 7.0], 4.8)
        );
        behind_a_stand(&[&plain(25.4, 32.0)], &rest).faults().unwrap()
    };
    assert_eq!([3.0, 3.6].map(|height| with_floor(height, [32.0, 36.0], 36.0)), [[], []]);
    assert!(with_floor(4.3, [28.0, 30.0], 32.0).contains(&Fault::NoWayOut { row: 0 }));
    assert_eq!(with_floor(5.5, [28.0, 30.0], 32.0), []);
}

#[test]
fn people_get_in_and_out_90_km_from_the_origin() {
    let text = "version = 1\n[[stand]]\nsections = [1, 2]\nrows = 6\nconcourse = 4\n\
                from = [89988, 1, 90020]\nto = [90012, 1, 90020]";
    let mut game = Game::new(game::read(text).unwrap(), true);
    game.fill().and_then(|_| game.empty()).unwrap();
}

#[test]
fn a_floor_that_cannot_be_walked_is_a_fault_and_a_crowd_refuses_it() {
    let gate = exit([3.0, 31.0], [0.0, 7.0], 4.8);
    let [a, b, c, d] = plain(25.4, 31.0);
    let through_seats = gate.clone() + &exit([6.0, 25.4], [0.0, -7.0], 2.0);
    for (venue, is_expected, words) in [
        (
            behind_a_stand(&[&[a, b, d, c]], &gate),
            (|it| it == Fault::CrossedOutline { concourse: 0, corner: 1 }) as fn(Fault) -> bool,
            "crosses itself after its corner [12.00, 3.30, 25.40]",
        ),
        (
            behind_a_stand(&[&plain(24.0, 31.0)], &gate),
            |it| matches!(it, Fault::ConcourseOverSeats { concourse: 0, .. }),
            "the concourse that starts at [-12.00, 3.30, 24.00] lies over the seats of section",
        ),
        (
            behind_a_stand(&[&[a, b, c, d]], &through_seats),
            |it| matches!(it, Fault::PassageOverSeats { passage: PassageId(1), .. }),
            "the exit that starts at [6.00, 3.30, 25.40] lies over the seats of section",
        ),
    ] {
        let fault = venue.faults().unwrap()[0];
        assert!(is_expected(fault) && fault.is_fatal(), "{fault:?}");
        let Err(Error::Venue(why)) = Crowd::builder(venue).build() else {
            panic!("{fault:?} builds")
        };
        assert!(why.contains(words), "{why}");
    }
}

#[test]
fn a_concession_that_faces_the_wall_and_an_exit_behind_another_are_faults() {
    let gate = exit([3.0, 31.0], [0.0, 7.0], 4.8);
    let faults = |rest: &str| {
        behind_a_stand(&[&plain(25.4, 31.0)], &(gate.clone() + rest)).faults().unwrap()
    };
    assert_eq!(
        faults("[[concession]]\nat = [-6, 3.3, 31]\nyaw = 0"),
        [Fault::NoRoomToQueue { concession: 0 }]
    );
    assert_eq!(
        faults(&exit([3.0, 31.4], [7.0, 0.0], 0.7)),
        [Fault::BlockedEnd { passage: PassageId(1), end: 0 }]
    );
}
