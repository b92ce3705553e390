//! Playbooks, events with a place, and sound cues, from the command line.

use std::collections::HashMap;

use stadium_tests::Scratch;

const TENNIS: &str = "--venue venue.toml --playbook playbook.toml --events events.csv";

type Row = HashMap<String, String>;

pub fn tennis() -> Scratch {
    let scratch = Scratch::with_pack();
    for name in ["venue.toml", "playbook.toml", "events.csv", "teams.toml"] {
        let example = format!("{}/../docs/tennis/{name}", env!("CARGO_MANIFEST_DIR"));
        scratch.write(name, std::fs::read(example).unwrap());
    }
    scratch
}

fn rows(scratch: &Scratch, name: &str) -> Vec<Row> {
    csv::Reader::from_path(scratch.path(name)).unwrap().deserialize().map(Result::unwrap).collect()
}

/// The mean of a column, over the rows of one time that pass a test.
fn mean(rows: &[Row], time: f64, column: &str, test: impl Fn(&Row) -> bool) -> f64 {
    let number = |row: &Row, column: &str| row[column].parse::<f64>().unwrap();
    let chosen = Vec::from_iter(rows.iter().filter(|row| number(row, "time") == time && test(row)));
    chosen.iter().map(|row| number(row, column)).sum::<f64>() / chosen.len() as f64
}

#[test]
fn the_tennis_crowd_is_silent_in_a_rally_follows_the_ball_and_applauds_the_point() {
    let scratch = tennis();
    scratch.run("venue check venue.toml").succeeds();
    let run =
        format!("simulate {TENNIS} --seconds 12 --sound sound.csv --dump dump.csv --dump-every 6");
    assert_eq!(scratch.stats(&run)["score"]["home"], 1);

    let sound = rows(&scratch, "sound.csv");
    assert!(
        scratch.read("sound.csv").starts_with("time,section,cheer,groan,boo,clap,chant\n0.0000,A,")
    );
    assert_eq!(sound.len(), 121 * 10);
    let clapping = [6.0, 11.0].map(|time| mean(&sound, time, "clap", |_| true));
    assert!(clapping[0] == 0.0 && clapping[1] > 0.3, "{clapping:?}");

    let dump = rows(&scratch, "dump.csv");
    let gaze =
        [4.2, 5.4, 6.6].map(|time| mean(&dump, time, "gaze_yaw", |row| row["section"] == "B"));
    assert!(gaze[0] > 15.0 && gaze[1] < -15.0 && gaze[2] > 15.0, "{gaze:?}");

    let render = "--pack few.pack --teams teams.toml --camera main --at 11 --size 96x54 --samples 1 --validate --out a.png";
    scratch.run(&format!("render {TENNIS} {render}")).succeeds();
}

#[test]
fn the_exported_playbook_is_the_built_in_one_and_spares_an_edited_file() {
    let scratch = Scratch::default();
    scratch.run("playbook export --sport baseball --out mine.toml").succeeds();
    scratch.run("playbook check mine.toml").succeeds();
    let run = "simulate --spectators 500 --seconds 14";
    assert_eq!(
        scratch.stats(&format!("{run} --playbook mine.toml"))["state_hash"],
        scratch.stats(run)["state_hash"]
    );

    let edited =
        scratch.read("mine.toml").replacen("\"chew\"", "\"chwe\"", 1).replacen("0.034", "3.4", 1);
    scratch.write("mine.toml", &edited);
    scratch
        .run("playbook check mine.toml")
        .fails(1, &["mine.toml: line 5: an interval's share", "the nearest is `chew`"]);
    scratch.run("playbook export --out mine.toml").fails(2, &["--force"]);
    assert_eq!(scratch.read("mine.toml"), edited);
}

#[test]
fn events_must_be_the_playbooks() {
    let scratch = tennis();
    scratch.write("baseball.csv", "time,event,team\n1,home_run,home\n");
    let run =
        |flags: &str| scratch.run(&format!("simulate --seconds 1 --venue venue.toml {flags}"));
    run("--playbook playbook.toml").fails(2, &["`pitch`", "--events"]);
    run("--playbook playbook.toml --events baseball.csv")
        .fails(1, &["line 2", "`home_run` is no event", "serve, point"]);
    run("--events events.csv").fails(1, &["line 3", "`serve` is no event"]);
}

#[test]
fn an_events_file_has_some_sections_sing_for_a_while_and_closes_an_exit() {
    let scratch = tennis();
    let events =
        "time,event,value,sections,seconds\n0,chant,100,A+k,6\n1,close_exit,1\n8,game_end\n";
    scratch.write("events.csv", events);
    let run = "simulate --venue venue.toml --events events.csv --fps 10 --output changes";
    scratch.run(&format!("{run} --seconds 8 --sound sound.csv")).succeeds();
    let sound = rows(&scratch, "sound.csv");
    let singing = |time, sings| {
        mean(&sound, time, "chant", |row| ["A", "K"].contains(&&*row["section"]) == sings)
    };
    assert!(singing(5.0, true) > 0.3 && singing(5.0, false) == 0.0 && singing(7.5, true) == 0.0);

    // Each stand has one exit, so the people of the first have to wait for it.
    let shut = scratch.stats(&format!("{run} --seconds 400"));
    scratch.write("events.csv", format!("{events}100,open_exit,1\n"));
    let opened = scratch.stats(&format!("{run} --seconds 400"));
    assert!(shut["inside"].as_u64() > Some(300) && opened["inside"] == 0, "{shut} {opened}");
}
