//! `stadium simulate`: its figures, its dump and its events file.

use std::collections::HashMap;

use stadium_tests::Scratch;

type Row = HashMap<String, String>;

fn dump(scratch: &Scratch, arguments: &str) -> Vec<Row> {
    scratch.run(&format!("simulate --dump dump.csv {arguments}")).succeeds();
    let mut reader = csv::Reader::from_path(scratch.path("dump.csv")).unwrap();
    reader.deserialize().map(Result::unwrap).collect()
}

#[test]
fn the_hash_follows_the_seed_and_not_the_threads() {
    let scratch = Scratch::default();
    let stats =
        |flags: &str| scratch.stats(&format!("simulate --seconds 14 --spectators 2000 {flags}"));
    let expected = stats("--threads 0");
    assert_eq!(
        [&expected["spectators"], &expected["inside"], &expected["frames"]],
        [2000, 2000, 840]
    );
    assert!(
        expected["tasks"].as_u64() >= Some(8) && expected["work_ms"]["p50"].as_f64() > Some(0.0)
    );
    assert_eq!(expected["events"]["home_run"], 1);
    for threads in [1, 2, 7] {
        let other = stats(&format!("--threads {threads}"));
        assert_eq!(
            (&other["threads"], &other["state_hash"]),
            (&threads.into(), &expected["state_hash"])
        );
    }
    assert_ne!(stats("--seed 2")["state_hash"], expected["state_hash"]);
}

#[test]
fn the_dump_shows_one_side_cheering_its_home_run() {
    let scratch = Scratch::default();
    scratch.write("events.csv", "time,event,team,value\n1,home_run,away,\n");
    let rows = dump(
        &scratch,
        "--events events.csv --seconds 4 --spectators 1000 --away-share 0.5 --dump-every 120",
    );
    assert!(scratch.read("dump.csv").starts_with(
        "frame,time,id,section,row,seat,x,y,z,yaw,state,team,model,palette,prop,motion,phase,gaze_yaw,gaze_pitch,excitement\n"
    ));
    assert_eq!(rows.len(), 3 * 1000);
    let share = |frame: &str, team: &str, column: &str, word: &str| {
        let fans: Vec<_> =
            rows.iter().filter(|row| row["frame"] == frame && row["team"] == team).collect();
        fans.iter().filter(|row| row[column].contains(word)).count() as f32 / fans.len() as f32
    };
    assert!(
        share("0", "away", "state", "seated") > 0.95
            && share("240", "away", "state", "standing") > 0.7
    );
    assert!(share("240", "away", "motion", "cheer") > 0.5);
    assert_eq!(share("240", "home", "motion", "cheer"), 0.0);
}

#[test]
fn a_picture_beside_the_events_file_goes_up_on_cards() {
    let scratch = Scratch::default();
    let mut png = Vec::new();
    png::Encoder::new(&mut png, 2, 1).write_header().unwrap().write_image_data(&[0, 255]).unwrap();
    std::fs::create_dir(scratch.path("show")).unwrap();
    scratch.write("show/stunt.png", png);
    scratch.write("show/events.csv", "time,event,team,value\n0,cards,home,stunt.png\n");
    let rows = dump(&scratch, "--events show/events.csv --seconds 3 --spectators 8000");
    assert!(rows.iter().filter(|row| row["prop"] == "card").count() > 200);
}

#[test]
fn the_smallest_crowds_run() {
    let scratch = Scratch::default();
    assert_eq!(dump(&scratch, "--seconds 0 --spectators 1").len(), 1);
    assert_eq!(scratch.stats("simulate --seconds 1 --spectators 500 --attendance 0")["inside"], 0);
}

#[test]
fn a_bad_events_file_is_refused_with_its_place_and_spares_the_old_dump() {
    let scratch = Scratch::default();
    scratch.write("dump.csv", "old");
    scratch.write("events.csv", "time,event,team,value\n1,pitch,,\n2,touchdown,home,\n");
    let run =
        |file: &str| scratch.run(&format!("simulate --seconds 1 --dump dump.csv --events {file}"));
    run("events.csv").fails(1, &["events.csv", "line 3", "touchdown", "home_run"]);
    run("missing.csv").fails(1, &["missing.csv"]);
    assert_eq!(scratch.read("dump.csv"), "old");
}

#[test]
fn an_output_never_replaces_an_input_or_another_output() {
    let scratch = Scratch::default();
    scratch.write("events.csv", "time,event\n");
    let run = |flags: &str| scratch.run(&format!("simulate --seconds 0 --spectators 9 {flags}"));
    run("--events events.csv --dump ./events.csv").fails(2, &["--dump", "--events"]);
    run("--dump out --stats out").fails(2, &["--dump", "--stats"]);
    assert_eq!(scratch.read("events.csv"), "time,event\n");
}
