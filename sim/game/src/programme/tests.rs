//! The built-in shows, as their crowds take them. None of it needs Vulkan.

use std::path::Path;

use stadium_controller::catalogue::Motion;
use stadium_controller::{Catalogue, Crowd, Flags, Record, Sound, Spectator};

use super::*;
use crate::{Kind, Show, events_file};

const SPORTS: [Sport; 3] = [Sport::Football, Sport::Basketball, Sport::Concert];
/// Enough for every kind of section that a venue has.
const FEW: usize = 3000;

fn show_of(sport: Sport, venue: Venue, game: Game, attendance: f32) -> Show {
    let settings = Crowd::builder(venue).catalogue(Catalogue::for_sport(sport));
    let settings = settings.playbook(Playbook::for_sport(sport)).attendance(attendance);
    Show::new(game, settings.threads(0)).unwrap()
}

fn programme(sport: Sport) -> Show {
    let venue = Venue::for_sport_seating(sport, FEW);
    show_of(
        sport,
        venue.clone(),
        Game::programme(sport, 1, &venue, &Playbook::for_sport(sport)),
        0.97,
    )
}

/// A show of the rows of an events file.
fn scripted(sport: Sport, venue: Venue, rows: &str, attendance: f32) -> Show {
    let text = format!("time,event,team,value\n{rows}\n");
    let setting = (&Playbook::for_sport(sport), &venue);
    let game = events_file::read(&text, Path::new(""), setting).unwrap().0.for_sport(sport, &venue);
    show_of(sport, venue, game, attendance)
}

/// Everyone who is in their place, with the motion that leads.
fn in_place(show: &Show) -> Vec<(&Spectator, &Record, &Motion)> {
    let crowd = show.crowd();
    let fans = show.frame().people().filter(|it| !it.flags.contains(Flags::STAFF));
    let all = fans.map(|it| {
        let motion = &crowd.catalogue().motions[it.leading_motion().0.index()];
        (&crowd.spectators()[it.id.index()], it, motion)
    });
    let seat = |who: &Spectator| crowd.venue().seats[who.seat.index()].position;
    all.filter(|(who, record, _)| record.position.distance(seat(who)) < 0.05).collect()
}

/// The share of some of the crowd whose motion passes a test, at a time.
fn share(
    show: &mut Show,
    time: f64,
    among: impl Fn(&Spectator) -> bool,
    test: impl Fn(&Motion) -> bool,
) -> f32 {
    show.play_to(time).unwrap();
    let chosen = Vec::from_iter(in_place(show).into_iter().filter(|it| among(it.0)));
    assert!(chosen.len() > 50, "only {} were asked", chosen.len());
    chosen.iter().filter(|it| test(it.2)).count() as f32 / chosen.len() as f32
}

fn in_mood(moods: &[&str]) -> impl Fn(&Motion) -> bool {
    |motion| moods.contains(&&*motion.mood)
}

fn time_of(show: &Show, name: &str) -> f64 {
    show.game().events().iter().find(|event| event.name == name).unwrap().time
}

#[test]
fn every_built_in_playbook_is_its_file_and_has_no_row_that_its_people_cannot_play() {
    for sport in Sport::ALL {
        let (playbook, catalogue) = (Playbook::for_sport(sport), Catalogue::for_sport(sport));
        assert_eq!(Playbook::parse(Playbook::file_for(sport), &catalogue).as_ref(), Ok(&playbook));
        for row in &playbook.reactions {
            let plays_it = |it: &Motion| it.mood == row.mood && it.from == row.posture;
            assert!(catalogue.motions.iter().any(plays_it), "{sport:?}: {row:?}");
        }
    }
}

#[test]
fn a_programme_follows_its_seed_and_runs_to_its_end_in_any_venue() {
    for sport in SPORTS {
        for venue in [Venue::for_sport_seating(sport, 1), Venue::ballpark(300), Venue::default()] {
            let times = |seed| {
                let game = Game::programme(sport, seed, &venue, &Playbook::for_sport(sport));
                let last = game.events.last().unwrap();
                assert!(last.kind == Kind::GameEnd && last.time > 2000.0, "{sport:?}: {last:?}");
                assert_eq!(game.play_missing_from(&Playbook::for_sport(sport)), None);
                assert!(sport != Sport::Basketball || last.team != Team::Neutral, "a draw");
                Vec::from_iter(game.events.iter().map(|event| event.time))
            };
            assert!(times(1) == times(1) && (2..8).all(|seed| times(seed) != times(1)));
        }
    }
}

#[test]
fn one_second_after_a_goal_most_of_that_side_is_cheering_and_none_of_the_other() {
    let venue = Venue::for_sport_seating(Sport::Football, FEW);
    let quiet = |rows| scripted(Sport::Football, venue.clone(), rows, 0.97);
    for (mut show, side) in [
        (quiet("5,goal,home"), Team::Home),
        (quiet("5,goal,away"), Team::Away),
        (programme(Sport::Football), Team::Home),
    ] {
        let time = time_of(&show, "goal") + 1.0;
        let [own, other] = [side, side.opponent()].map(|team| {
            share(&mut show, time, |who| who.team == team, |it| it.name.contains("cheer"))
        });
        println!("{own:.2} of {side:?} cheer, and {other:.2} of the others");
        assert!(own > 0.7 && other < 0.1, "{own} and {other}");
    }
}

#[test]
fn a_football_match_opens_with_a_tifo_scarves_tension_and_a_near_miss_and_goes_on_to_songs_and_boos()
 {
    let mut show = programme(Sport::Football);
    let venue = show.crowd().venue().clone();
    let on_the_terrace = |who: &Spectator| venue.sections[who.section.index()].stands();
    let seated = |who: &Spectator| who.team == Team::Home && !on_the_terrace(who);
    assert!(share(&mut show, 3.0, on_the_terrace, in_mood(&["card"])) > 0.95);
    assert!(share(&mut show, 3.0, seated, in_mood(&["scarf"])) > 0.25);
    assert!(share(&mut show, 7.5, seated, in_mood(&["tense"])) > 0.25);
    assert!(share(&mut show, 9.5, seated, in_mood(&["despair", "dismay"])) > 0.7);
    assert!(share(&mut show, 13.8, seated, |it| it.name.starts_with("stand")) > 0.6);
    assert!(share(&mut show, 38.0, on_the_terrace, in_mood(&["bounce"])) > 0.35);
    let foul = time_of(&show, "foul");
    show.play_to(foul + 2.5).unwrap();
    let boos = show.frame().sections().map(|it| it.sound(Sound::Boo)).sum::<f32>();
    assert!(boos > 0.2 * venue.sections.len() as f32, "{boos}");
}

#[test]
fn only_the_fans_behind_the_basket_distract_a_free_throw() {
    let venue = Venue::for_sport_seating(Sport::Basketball, FEW);
    let from_a_file = scripted(Sport::Basketball, venue.clone(), "5,free_throw,away", 0.97);
    for mut show in [from_a_file, programme(Sport::Basketball)] {
        show.play_to(time_of(&show, "free_throw") + 2.5).unwrap();
        // The court runs along X, and the shooter has the ball.
        let end = show.field().ball.unwrap().x.signum();
        let everyone = in_place(&show);
        let distracting = Vec::from_iter(everyone.iter().filter(|it| it.2.mood == "distract"));
        assert!(distracting.len() > 100, "{}", distracting.len());
        for at in distracting.iter().map(|it| it.1.position) {
            assert!(at.x * end > 14.0 && at.z.abs() < 0.6 * at.x.abs(), "{at}");
        }
    }
}

#[test]
fn a_concert_dances_on_the_beat_and_holds_up_lights_until_the_ballad_ends() {
    let mut show = programme(Sport::Concert);
    assert!(share(&mut show, 4.5, |_| true, in_mood(&["dance"])) > 0.4);
    show.play_to(9.0).unwrap();
    let beats =
        9.0 * Playbook::for_sport(Sport::Concert).play("song").unwrap().tempo.unwrap() / 60.0;
    let everyone = in_place(&show);
    let bouncing = Vec::from_iter(everyone.iter().filter(|it| it.2.mood == "bounce"));
    let on_the_beat = bouncing.iter().filter(|(_, record, motion)| {
        let late = record.leading_motion().1 * f32::from(motion.beats) - beats;
        (late - late.round()).abs() < 0.2
    });
    assert!(2 * bouncing.len() > everyone.len() && 10 * on_the_beat.count() > 9 * bouncing.len());
    for time in [17.0, 46.0] {
        assert!(share(&mut show, time, |_| true, in_mood(&["phone_light"])) > 0.5);
        assert!(share(&mut show, time, |_| true, in_mood(&["phone_light", "sway"])) > 0.9);
    }
    assert!(share(&mut show, 51.0, |_| true, in_mood(&["phone_light"])) < 0.01);
    assert!(show.frame().sections().all(|it| it.beat_phase.is_none()));
}

#[test]
fn a_songs_value_is_its_tempo() {
    let venue = Venue::for_sport_seating(Sport::Concert, 1);
    let mut show = scripted(Sport::Concert, venue, "0,song,,90", 0.1);
    show.play_to(3.0).unwrap();
    let phase = show.frame().sections().find_map(|it| it.beat_phase).unwrap();
    assert!((phase - 0.5).abs() < 0.05, "{phase}");
}

/// Opens the gates, waits until everyone has been in their place, ends the game and waits until all are out.
fn fill_and_empty(sport: Sport, venue: Venue, attendance: f32) {
    const PATIENCE_SECONDS: f64 = 3600.0;
    const STEP_SECONDS: f64 = 5.0;
    let mut show = scripted(sport, venue, "0,gates_open", attendance);
    let mut has_come = vec![false; show.crowd().spectators().len()];
    let wait = |show: &mut Show, left: &mut dyn FnMut(&Show) -> usize| {
        let start = show.frame().time();
        while left(show) > 0 {
            let now = show.frame().time();
            assert!(now < start + PATIENCE_SECONDS, "{sport:?}: {} are left", left(show));
            show.play_to(now + STEP_SECONDS).unwrap();
        }
        (show.frame().time() - start, show.frame().walking_counts().squeezes)
    };
    let filled = wait(&mut show, &mut |show| {
        in_place(show).iter().for_each(|it| has_come[it.0.id.index()] = true);
        has_come.iter().filter(|&&has_come| !has_come).count()
    });
    show.fire("game_end", Team::Home);
    let emptied = wait(&mut show, &mut |show| {
        show.frame().people().filter(|it| !it.flags.contains(Flags::STAFF)).count()
    });
    println!(
        "{sport:?}: {} people, (seconds, squeezes) {filled:?} in and {emptied:?} out",
        has_come.len()
    );
    assert!(filled.0 > 0.0 && emptied.0 > 0.0);
}

#[test]
fn each_small_built_in_venue_fills_and_empties() {
    SPORTS.into_iter().for_each(|it| fill_and_empty(it, Venue::for_sport_seating(it, 1), 0.3));
}

#[test]
#[ignore = "takes minutes"]
fn each_built_in_venue_fills_and_empties_with_a_full_house() {
    SPORTS.into_iter().for_each(|sport| fill_and_empty(sport, Venue::for_sport(sport), 1.0));
}

#[test]
fn a_programme_takes_its_points_and_tempos_from_the_playbook() {
    let edited = |sport| {
        let mut playbook = Playbook::for_sport(sport);
        for play in &mut playbook.plays {
            (play.points, play.tempo) = (10 * play.points, play.tempo.map(|tempo| tempo / 2.0));
        }
        Game::programme(sport, 1, &Venue::for_sport_seating(sport, 1), &playbook).events
    };
    let shots = edited(Sport::Basketball);
    assert_eq!(shots.iter().find(|it| it.name == "three_pointer").unwrap().runs(), 30);
    let songs = Vec::from_iter(edited(Sport::Concert).into_iter().filter(|it| it.name == "song"));
    assert!(songs.len() > 5 && songs.iter().all(|it| (50.0..=62.0).contains(&it.tempo.unwrap())));
}

#[test]
fn a_t_shirt_or_a_free_throw_is_never_for_everyone() {
    let venues = [Sport::Basketball, Sport::Concert].map(|it| Venue::for_sport_seating(it, FEW));
    for venue in venues.into_iter().chain([Venue::ballpark(FEW)]) {
        let sections = venue.sections.len();
        let show = scripted(Sport::Basketball, venue, "1,t_shirt\n2,free_throw,away", 0.1);
        for event in show.game().events() {
            assert!((1..sections / 2).contains(&event.sections.len()), "{event:?}");
        }
    }
}

#[test]
fn a_ballad_ends_an_encore() {
    let venue = Venue::for_sport_seating(Sport::Concert, FEW);
    let mut show = scripted(Sport::Concert, venue, "1,encore\n4,ballad", 0.97);
    assert!(share(&mut show, 12.0, |_| true, in_mood(&["phone_light", "sway"])) > 0.6);
}
