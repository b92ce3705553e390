//! Walkways that are laid for a list of seats.

use std::fmt::Write;

use stadium_controller::glam::{Quat, vec3};
use stadium_controller::venue::{Fault, ReadOptions, Venue, Walkways};

use crate::game::{self, Game};
use crate::generator;

const HEADER: &str = "section,row,seat,x,y,z\n";

fn read(list: &[u8], walkways: Walkways) -> Result<Venue, String> {
    game::read_as("seats.csv", list, ReadOptions::default().walkways(walkways))
}

fn from_its_seats(venue: &Venue) -> Venue {
    let mut list = Vec::new();
    venue.write_seats(&mut list).unwrap();
    read(&list, Walkways::Auto).unwrap()
}

fn fills_and_empties(venue: Venue) {
    assert_eq!(venue.faults().unwrap(), []);
    let mut game = Game::new(venue, true);
    game.fill().unwrap();
    game.empty().unwrap();
}

#[test]
fn a_ballpark_of_two_decks_fills_and_empties_from_its_seats_alone() {
    let venue = from_its_seats(&Venue::ballpark(2000));
    assert!(venue.sections.iter().any(|section| section.level == 1));
    assert!(!venue.concessions.is_empty() && !venue.posts.is_empty());
    fills_and_empties(venue);
}

#[test]
fn the_seats_of_ballparks_and_bowls_all_get_a_way_out() {
    let bowls = (0..12).map(|seed| game::read(&generator::bowl(seed)).unwrap());
    for (index, venue) in bowls.chain([300, 40_000].map(Venue::ballpark)).enumerate() {
        let venue = from_its_seats(&venue);
        let faults = Vec::from_iter(venue.faults().unwrap().iter().map(|it| it.describe(&venue)));
        assert!(faults.is_empty(), "venue {index}: {faults:?}");
    }
}

#[test]
fn a_curved_stand_a_level_floor_and_a_box_fill_and_empty() {
    let mut list = format!("{HEADER}Box,A,1,30,4,0\n");
    for (row, seat) in (0..4).flat_map(|row| (0..36).map(move |seat| (row, seat))) {
        let (depth, block) = (0.85 * row as f32, seat / 18);
        let turn = Quat::from_rotation_y(0.03 * seat as f32 + 0.06 * block as f32);
        let at = turn * vec3(0.0, 1.0 + 0.4 * row as f32, 17.0 + depth);
        writeln!(list, "Curve {block},{row},{seat},{},{},{}", at.x, at.y, at.z).unwrap();
        writeln!(list, "Floor,{row},{seat},{},0,{}", 0.5 * seat as f32, -15.0 - depth).unwrap();
    }
    let bare = read(list.as_bytes(), Walkways::None).unwrap();
    assert!(bare.concourses.is_empty() && bare.exits().next().is_none());
    let venue = read(list.as_bytes(), Walkways::Auto).unwrap();
    assert!(venue.seats == bare.seats && venue.rows == bare.rows);
    fills_and_empties(venue);
}

#[test]
fn walkways_never_spoil_a_jumble_of_blocks() {
    let is_fatal = |venue: &Venue| venue.faults().unwrap().into_iter().any(Fault::is_fatal);
    let mut compared = 0;
    for seed in 0..60 {
        let (mut random, mut list) = (fastrand::Rng::with_seed(seed), HEADER.to_owned());
        for block in 0..6 {
            let corner = vec3(random.f32() * 30.0, random.f32() * 9.0, random.f32() * 30.0);
            let (turn, rise) = (Quat::from_rotation_y(random.f32() * 6.3), random.f32() * 0.5);
            let (rows, seats) = (random.u8(1..6), random.u8(1..12));
            for (row, seat) in (0..rows).flat_map(|row| (0..seats).map(move |seat| (row, seat))) {
                let at = corner
                    + turn
                        * vec3(0.5 * f32::from(seat), rise * f32::from(row), 0.9 * f32::from(row));
                writeln!(list, "{block},{row},{seat},{},{},{}", at.x, at.y, at.z).unwrap();
            }
        }
        let Ok(bare) = read(list.as_bytes(), Walkways::None) else { continue };
        let venue = read(list.as_bytes(), Walkways::Auto).unwrap();
        assert_eq!(is_fatal(&venue), is_fatal(&bare), "seed {seed}");
        compared += usize::from(venue.exits().count() > 2);
    }
    assert!(compared > 40, "only {compared} got exits");
}
