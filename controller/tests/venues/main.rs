//! If a venue has no faults, everyone gets in and everyone gets out.

#![expect(clippy::disallowed_methods, reason = "no test here compares platforms")]

mod appearance;
mod bowls;
mod builtin;
mod game;
mod generator;
mod layouts;
mod seat_lists;
mod standing;

use std::ops::Range;

use game::Game;

/// Plays a game in each venue that passes the check, and returns how many did.
fn play(generate: fn(u64) -> String, seeds: Range<u64>) -> usize {
    let (mut passed, mut failures) = (0, Vec::new());
    for seed in seeds.clone() {
        let text = generate(seed);
        let venue = game::read(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
        if let Some(fault) = venue.faults().unwrap().first() {
            println!("{seed}: refused, since {}", fault.describe(&venue));
            continue;
        }
        passed += 1;
        let (seats, mut game) = (venue.seats.len(), Game::new(venue, true));
        match game.fill().and_then(|filled| Ok([filled, game.empty()?])) {
            Ok([filled, emptied]) => println!(
                "{seed}: {seats} seats fill in {filled:.0} s and empty in {emptied:.0} s, with {} squeezes",
                game.squeezes()
            ),
            Err(why) => failures.push(format!("{seed}: {why}\n{text}")),
        }
    }
    println!(
        "{passed} of {} venues passed the check, and {} of those failed",
        seeds.count(),
        failures.len()
    );
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    passed
}

#[test]
fn everyone_gets_in_and_out_of_some_generated_stands() {
    assert!(play(generator::stand, 0..16) >= 8);
}

#[test]
fn everyone_gets_in_and_out_of_some_generated_bowls() {
    assert_eq!(play(generator::bowl, 0..3), 3);
}

#[test]
fn everyone_gets_in_and_out_of_some_generated_standing_areas() {
    assert_eq!(play(generator::standing_area, 0..10), 10);
}

#[test]
fn someone_who_leans_in_from_a_terraces_row_does_not_stop_the_aisle_for_good() {
    assert_eq!(play(generator::standing_area, 53..54), 1);
}

#[test]
fn no_generated_bowl_or_standing_area_has_a_fault() {
    for text in (0..60).flat_map(|seed| [generator::bowl(seed), generator::standing_area(seed)]) {
        let venue = game::read(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert_eq!(venue.faults().unwrap(), [], "{text}");
    }
}

/// `SEEDS=500..1000` picks others.
fn play_many(generate: fn(u64) -> String, usual: &str) {
    let seeds = std::env::var("SEEDS").unwrap_or(usual.to_owned());
    let (first, end) = seeds.split_once("..").expect("SEEDS is a range, such as 0..500");
    let seeds = first.parse().unwrap()..end.parse().unwrap();
    assert!(2 * play(generate, seeds.clone()) > seeds.count(), "the check refused most");
}

#[test]
#[ignore = "takes minutes"]
fn everyone_gets_in_and_out_of_500_generated_venues() {
    play_many(generator::stand, "0..500");
}

#[test]
#[ignore = "takes minutes"]
fn everyone_gets_in_and_out_of_100_generated_bowls() {
    play_many(generator::bowl, "0..100");
}

#[test]
#[ignore = "takes minutes"]
fn everyone_gets_in_and_out_of_300_generated_standing_areas() {
    play_many(generator::standing_area, "0..300");
}
