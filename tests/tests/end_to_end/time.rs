//! Frame rates, replays and saved games, from the command line.

use stadium_tests::Scratch;

const CROWD: &str = "--pack few.pack --spectators 1500";

#[test]
fn the_hash_follows_neither_the_frame_rate_nor_the_output() {
    let scratch = Scratch::default();
    scratch.write(
        "events.csv",
        "time,event,team\n0.31,inning_change,\n3.007,wave,\n5.013,home_run,home\n9.9,foul,\n",
    );
    let stats = |flags: &str| {
        scratch
            .stats(&format!("simulate --seconds 20 --spectators 2000 --events events.csv {flags}"))
    };
    let expected = stats("");
    assert!(expected["walking"]["max"].as_f64() > Some(20.0));
    for flags in ["--fps 24", "--fps 30 --output changes", "--fps 144", "--fps 0.2"] {
        assert_eq!(stats(flags)["state_hash"], expected["state_hash"], "{flags}");
    }
}

#[test]
fn a_replay_draws_the_live_pictures_forward_and_backward() {
    let scratch = Scratch::with_pack();
    scratch
        .run(&format!("simulate {CROWD} --seconds 18 --record a.replay --record-last 8"))
        .succeeds();
    let render = |flags: &str| {
        scratch.run(&format!(
            "render {CROWD} --camera closeup --size 160x90 --samples 2 --validate {flags}"
        ))
    };
    render("--out live --frames 3 --fps 0.5 --at 11.005").succeeds();
    render("--out back --frames 3 --fps 1 --at 15.005 --replay a.replay --speed -2").succeeds();
    let picture = |folder: &str, frame: u32| scratch.picture(&format!("{folder}/{frame:05}.png"));
    assert!((0..3).all(|frame| picture("live", frame) == picture("back", 2 - frame)));
    assert!(picture("live", 0).share_differing(&picture("live", 2), 8) > 0.1);

    render("--out a.png --replay a.replay --at 3").fails(2, &["--at 3", "to 18.00 s"]);
    render("--out long --replay a.replay --at 17 --frames 62").fails(2, &["61 frames"]);
}

#[test]
fn a_loaded_game_has_the_same_people_and_goes_on_with_the_events() {
    let scratch = Scratch::default();
    scratch.write("events.csv", "time,event,team\n1,home_run,home\n6,run,away\n");
    let run = "simulate --spectators 900 --events events.csv";
    scratch.run(&format!("{run} --seconds 4 --save a.save --dump before.csv")).succeeds();
    scratch.run(&format!("{run} --seconds 0 --load a.save --seed 5 --dump after.csv")).succeeds();
    let people = |file: &str| {
        let pick = |line: &str| {
            let cells = Vec::from_iter(line.split(','));
            ([&cells[1..6], &cells[11..14]].concat().join(","), cells[19].parse::<f32>().unwrap())
        };
        scratch.read(file).lines().skip(1).map(pick).collect::<(Vec<_>, Vec<_>)>()
    };
    let [(before, was), (after, is)] = ["before.csv", "after.csv"].map(people);
    let [was, is] = [was, is].map(|levels| levels.iter().sum::<f32>() / 900.0);
    assert!(before == after && was > 0.3 && (was - is).abs() < 0.02, "{was} and {is}");

    let stats = scratch.stats(&format!("{run} --seconds 3 --load a.save"));
    assert_eq!([&stats["score"]["home"], &stats["score"]["away"]], [1, 1]);
}

#[test]
fn a_file_that_is_damaged_or_not_this_venues_is_refused_by_name() {
    let scratch = Scratch::with_pack();
    scratch
        .run(&format!("simulate {CROWD} --seconds 1 --record a.replay --save a.save"))
        .succeeds();
    let bytes = std::fs::read(scratch.path("a.save")).unwrap();
    scratch.write("short.save", &bytes[..bytes.len() - 9]);
    let run = |flags: &str| scratch.run(&format!("simulate --seconds 1 {flags}"));
    run(&format!("{CROWD} --load short.save")).fails(1, &["short.save", "damaged"]);
    run(&format!("{CROWD} --load a.replay")).fails(1, &["a.replay", "no saved game, but a replay"]);
    run("--pack few.pack --spectators 90 --load a.save").fails(1, &["a.save", "another venue"]);
    run("--spectators 1500 --load a.save").fails(1, &["a.save", "another catalogue"]);
    run(&format!("{CROWD} --load a.save --save a.save")).fails(2, &["--save", "--load"]);
    run("--record a.mp4").fails(2, &[".mp4", ".replay"]);
    scratch
        .run("render --pack few.pack --spectators 90 --replay a.replay --out a.png")
        .fails(1, &["a.replay", "another venue"]);
}
