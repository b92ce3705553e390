//! Files that other people made. `STADIUM_SAMPLES` names their folder.

mod imports;
mod models;

use stadium_controller::venue::{ReadOptions, SeatId, Unit, UpAxis, Venue};
use stadium_tests::Scratch;

/// A scratch folder with a copy of each of these samples, under its file name.
fn scratch_with(samples: &[&str]) -> Scratch {
    let folder =
        std::env::var("STADIUM_SAMPLES").expect("STADIUM_SAMPLES names the samples' folder");
    let scratch = Scratch::default();
    for sample in samples {
        let bytes = std::fs::read(format!("{folder}/{sample}")).expect("the sample exists");
        scratch.write(sample.rsplit('/').next().unwrap(), bytes);
    }
    scratch
}

#[test]
#[ignore = "needs STADIUM_SAMPLES"]
fn a_real_retrosheet_game_ends_as_it_did() {
    let stats = scratch_with(&["games/WAS202204070.EVN"]).stats(
        "simulate --events WAS202204070.EVN --seconds 9000 --fps 2 --spectators 200 --threads 0",
    );
    assert_eq!(stats["score"], serde_json::json!({ "home": 1, "away": 5 }));
    let counts = ["strikeout", "home_run", "inning_change", "game_end"]
        .map(|name| stats["events"][name].as_u64());
    assert_eq!(counts, [19, 1, 17, 1].map(Some));
}

#[test]
#[ignore = "needs STADIUM_SAMPLES"]
fn games_with_a_stray_quote_or_the_home_team_up_first_keep_their_plays() {
    let scratch = scratch_with(&["games/stray_quote.EVN", "games/home_bats_first.EVN"]);
    for (file, home, away) in [("stray_quote.EVN", 0, 2), ("home_bats_first.EVN", 1, 0)] {
        let stats =
            scratch.stats(&format!("simulate --events {file} --seconds 60 --spectators 200"));
        assert_eq!(stats["score"], serde_json::json!({ "home": home, "away": away }));
        assert_eq!([&stats["events"]["home_run"], &stats["events"]["inning_change"]], [1, 0]);
    }
}

#[test]
#[ignore = "needs STADIUM_SAMPLES"]
fn a_stand_with_the_shallowest_rows_is_accepted() {
    let scratch = scratch_with(&["walkways/row-depth-0.65.toml"]);
    assert_eq!(scratch.stats("venue check row-depth-0.65.toml")["rows"], 75);
}

#[test]
#[ignore = "needs STADIUM_SAMPLES"]
fn a_typed_cue_sheet_gives_the_crowd_of_the_clean_file() {
    let scratch = scratch_with(&["venues/events.csv", "venues/events-typed.csv"]);
    let [clean, typed] = ["events.csv", "events-typed.csv"].map(|file| {
        scratch.stats(&format!("simulate --events {file} --seconds 70 --spectators 500"))
    });
    assert_eq!(clean["events"]["inning_change"], 1);
    assert_eq!(clean["state_hash"], typed["state_hash"]);
}

#[test]
#[ignore = "needs STADIUM_SAMPLES"]
fn a_ground_gives_one_crowd_however_it_was_saved() {
    let forms = ["ground.csv", "ground-spreadsheet.csv", "ground-1252.csv", "ground-utf16.txt"];
    let [clean, others @ ..] = forms.map(|file| {
        let scratch = scratch_with(&[&format!("venues/{file}")]);
        let check = scratch.stats(&format!("venue check {file}"));
        assert_eq!([&check["seats"], &check["sections"]], [2525, 11]);
        let stats = scratch.stats(&format!("simulate --venue {file} --seconds 12 --dump dump.csv"));
        (stats["state_hash"].clone(), scratch.read("dump.csv"))
    });
    assert!(clean.1.contains(",Tribüne Süd 1,A,'001,") && clean.1.contains(",'1E2,"));
    assert!(others.iter().all(|other| *other == clean));
}

#[test]
#[ignore = "needs STADIUM_SAMPLES"]
fn a_ground_of_seats_alone_fills_and_empties() {
    let scratch = scratch_with(&["venues/ground.csv", "walkways/end.csv", "walkways/open.csv"]);
    assert_eq!(scratch.stats("venue check ground.csv")["unreachable_seats"], 0);
    let run = "simulate --venue ground.csv --attendance 1 --output changes --fps 1 --seconds 900";
    assert_eq!(scratch.stats(&format!("{run} --events open.csv"))["inside"], 2525);
    assert_eq!(scratch.stats(&format!("{run} --events end.csv"))["inside"], 0);
    assert_eq!(scratch.stats("venue check ground.csv --walkways none")["exits"], 0);
}

#[test]
#[ignore = "needs STADIUM_SAMPLES"]
fn a_ground_in_centimetres_with_z_up_has_the_same_seats() {
    let scratch = scratch_with(&["venues/ground.csv", "venues/ground-cm-zup.csv"]);
    scratch.run("venue check ground-cm-zup.csv").fails(1, &["--venue-units cm --venue-up z"]);
    let options = ReadOptions::default();
    let metres = Venue::read(scratch.path("ground.csv"), options).unwrap();
    let options = options.units(Unit::Centimetre).up(UpAxis::Z);
    let other = Venue::read(scratch.path("ground-cm-zup.csv"), options).unwrap();
    assert_eq!(other.seats.len(), metres.seats.len());
    for (id, (seat, expected)) in (0..).map(SeatId).zip(other.seats.iter().zip(&metres.seats)) {
        assert_eq!(other.seat_labels(id), metres.seat_labels(id));
        assert!(seat.position.distance(expected.position) < 0.001);
        assert!((seat.yaw - expected.yaw).cos() > 0.8, "{seat:?} does not face the pitch");
    }
}

#[test]
#[ignore = "needs STADIUM_SAMPLES"]
fn awkward_walkways_fill_and_empty() {
    for (venue, seconds) in [
        ("L-concourse.toml", 380.0),
        ("gap-0.4m.toml", 240.0),
        ("exit-30deg.toml", 240.0),
        ("exit-wider-than-concourse.toml", 380.0),
        ("exit-at-corner.toml", 380.0),
    ] {
        let scratch =
            scratch_with(&[&format!("walkways/{venue}"), "walkways/end.csv", "walkways/open.csv"]);
        let run = |events| {
            scratch.stats(&format!(
                "simulate --fps 20 --seconds 900 --venue {venue} --events {events} --dump dump.csv"
            ))
        };
        let clear = run("end.csv")["venue_clear"].as_f64();
        assert!(clear.is_some_and(|clear| clear < seconds), "{venue} is clear at {clear:?}");
        assert_eq!(run("open.csv")["inside"], 734, "{venue}");
        let on_foot = scratch.read("dump.csv").lines().filter(|line| line.contains("walk")).count();
        assert!(on_foot < 20, "{on_foot} are on foot in {venue}");
    }
}

#[test]
#[ignore = "needs STADIUM_SAMPLES"]
fn wrong_seat_files_are_refused_by_line() {
    let scratch = scratch_with(&["venues/bad-twice.csv", "venues/bad-no-height.csv"]);
    scratch.run("venue check bad-twice.csv").fails(1, &["seat 101 A 003", "lines 4 and 10"]);
    scratch.run("venue check bad-no-height.csv").fails(1, &["bad-no-height.csv: line 6", "no `y`"]);
}
