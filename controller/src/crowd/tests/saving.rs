//! Saved games, and what both kinds of file refuse.

use super::*;
use crate::random::Random;
use crate::venue::{SeatId, SectionId};

fn file_of(crowd: &mut Crowd) -> Vec<u8> {
    let mut file = Vec::new();
    crowd.save().unwrap().write(&mut file).unwrap();
    file
}

fn replay_file_of(crowd: &mut Crowd) -> Vec<u8> {
    crowd.keep_replay(0.5).unwrap();
    run(crowd, 0.5);
    let mut file = Vec::new();
    crowd.replay().unwrap().write(&mut file, crowd.venue(), crowd.catalogue()).unwrap();
    file
}

fn load(builder: CrowdBuilder, file: &[u8]) -> Result<Crowd, Error> {
    builder.load(SavedGame::read(file)?).build()
}

#[test]
fn a_loaded_crowd_has_the_same_people_in_the_same_seats_and_mood() {
    let mut crowd = park(1_500).attendance(0.8).seed(9).build().unwrap();
    crowd.dismiss(Selection::Section(SectionId(3))).unwrap();
    crowd.admit(&Vec::from_iter(SeatId::range(0..60)), Team::Away).unwrap();
    play_to(&mut crowd, 16.0, 30.0, |_| {});
    let file = file_of(&mut crowd);
    assert!(file.len() < 20 * 1_500, "{} bytes", file.len());
    let mut loaded = load(park(1_500), &file).unwrap();
    assert_eq!(
        (loaded.frame().time(), loaded.spectators()),
        (crowd.frame().time(), crowd.spectators())
    );
    for seat in SeatId::range(0..crowd.venue().seats.len()) {
        assert_eq!(loaded.holder(seat), crowd.holder(seat));
    }
    for was in in_place(&crowd).filter(|it| crowd.activity(it) == Activity::Seated) {
        let is = loaded.frame().record(was.id).unwrap();
        assert_eq!((is.model, is.palette), (was.model, was.palette));
        assert!(is.position.distance(was.position) < 0.01, "{was:?} {is:?}");
        assert!(is.excitement.abs_diff(was.excitement) < 10, "{was:?} {is:?}");
    }
    let [live, loaded] = [&mut crowd, &mut loaded].map(|crowd| {
        run(crowd, 5.0);
        share(fans(crowd, Team::Home), |it| motion(crowd, it).beats > 0)
    });
    assert!(live > 0.5 && (live - loaded).abs() < 0.15, "{loaded} chant, and not {live}");
}

#[test]
fn a_game_that_was_saved_as_people_came_or_went_goes_on() {
    let inside = |crowd: &Crowd| {
        crowd
            .frame()
            .people()
            .filter(|it| it.is_inside() && !it.flags.contains(Flags::STAFF))
            .count()
    };
    let mut crowd = park(400).start_outside(true).build().unwrap();
    for (event, seconds, at_last) in [(Event::GatesOpen, 40.0, 400), (Event::End, 70.0, 0)] {
        crowd.post(event).unwrap();
        watch(&mut crowd, seconds, 1.0, |_| {});
        let (before, file) = (inside(&crowd), file_of(&mut crowd));
        crowd = load(park(400), &file).unwrap();
        assert!((1..400).contains(&before) && inside(&crowd) == before, "{before}");
        watch(&mut crowd, 1500.0, 0.1, |_| {});
        assert_eq!(inside(&crowd), at_last);
    }
}

#[test]
fn a_file_that_is_damaged_or_for_another_venue_or_catalogue_is_refused_with_the_cause() {
    let mut crowd = park(300).build().unwrap();
    let (game, replay) = (file_of(&mut crowd), replay_file_of(&mut crowd));
    let mut renamed = Catalogue::builtin();
    renamed.models[1].name = "stranger".to_owned();
    let refusals = |game: &[u8], replay: &[u8], seats: usize, catalogue: &Catalogue| {
        let builder = park(seats).catalogue(catalogue.clone());
        [load(builder, game).err(), Replay::read(replay, &Venue::ballpark(seats), catalogue).err()]
            .map(|error| error.unwrap().to_string())
    };
    let changed = |change: fn(&mut Vec<u8>)| {
        let [mut game, mut replay] = [game.clone(), replay.clone()];
        _ = [&mut game, &mut replay].map(change);
        refusals(&game, &replay, 300, crowd.catalogue())
    };
    for (messages, cause) in [
        (refusals(&game, &replay, 3_000, crowd.catalogue()), "another venue"),
        (refusals(&game, &replay, 300, &renamed), "another catalogue, whose model 1"),
        (refusals(&replay, &game, 300, crowd.catalogue()), ", but a "),
        (changed(|file| file.truncate(900)), "cut short or changed"),
        (changed(|file| file[700] ^= 1), "cut short or changed"),
        (changed(|file| file[8] = 2), "version 2"),
        (changed(Vec::clear), "it is no "),
    ] {
        assert!(messages.iter().all(|it| it.contains(cause)), "{messages:?}");
    }
}

/// With the checksum put right, so that the change reaches the checks behind it.
fn mutated(file: &[u8], random: &mut Random) -> Vec<u8> {
    let mut file = file.to_vec();
    for _ in 0..1 + random.below(3) {
        let at = 16 + random.below(file.len() - 16);
        file[at] = [0, 0x7f, 0xff, file[at] ^ 1 << random.below(8)][random.below(4)];
    }
    let sum = crc32fast::hash(&file[16..]);
    file[12..16].copy_from_slice(&sum.to_le_bytes());
    file
}

#[test]
fn no_changed_file_causes_a_panic() {
    let (mut crowd, mut random) = (park(60).build().unwrap(), Random::new(1, 0));
    play_to(&mut crowd, 25.0, 10.0, |_| {});
    let (game, replay, mut opened) = (file_of(&mut crowd), replay_file_of(&mut crowd), [0; 2]);
    let venue = std::sync::Arc::new(crowd.venue().clone());
    for _ in 0..600 {
        let builder = Crowd::builder(venue.clone()).threads(0);
        if let Ok(mut loaded) = load(builder, &mutated(&game, &mut random)) {
            watch(&mut loaded, 1.0, 1.0, |_| {});
            opened[0] += 1;
        }
        if let Ok(mut read) =
            Replay::read(&mutated(&replay, &mut random)[..], &venue, crowd.catalogue())
        {
            let end = *read.span().end();
            assert!(read.at(end).unwrap().people().all(|it| it.position.is_finite()));
            opened[1] += 1;
        }
    }
    assert!(opened.iter().all(|count| (20..580).contains(count)), "{opened:?}");
}

#[test]
fn a_game_that_is_saved_as_a_play_happens_is_excited_by_it() {
    for seconds_after in [0.0, 0.3, 1.0] {
        let mut crowd = park(600).build().unwrap();
        crowd.post_at(Event::play("home_run", Team::Home), 0.0).unwrap();
        run(&mut crowd, seconds_after);
        let mut loaded = load(park(600), &file_of(&mut crowd)).unwrap();
        let [live, loaded] = [&mut crowd, &mut loaded].map(|crowd| {
            run(crowd, 3.0);
            share(fans(crowd, Team::Home), |it| it.excitement > 128)
        });
        assert!(live > 0.5 && (live - loaded).abs() < 0.15, "{live} and {loaded}");
    }
}

#[test]
fn a_replay_is_refused_where_the_seats_have_moved_and_a_saved_game_is_not() {
    let mut crowd = park(300).walking(false).build().unwrap();
    let (game, replay, mut venue) =
        (file_of(&mut crowd), replay_file_of(&mut crowd), crowd.venue().clone());
    venue.seats.iter_mut().for_each(|seat| seat.position.y += 0.2);
    let refusal = Replay::read(&replay[..], &venue, crowd.catalogue()).err().unwrap();
    assert!(refusal.to_string().contains("other places"), "{refusal}");
    assert!(load(Crowd::builder(venue).walking(false), &game).is_ok());
}
