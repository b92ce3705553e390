//! `--sport`, from the command line.

use stadium_tests::Scratch;

const SPORTS: [&str; 3] = ["football", "basketball", "concert"];

#[test]
fn each_sport_opens_on_a_full_house_and_its_exports_give_the_same_show() {
    let scratch = Scratch::default();
    for sport in SPORTS {
        scratch.run(&format!("venue export --sport {sport} --out {sport}")).succeeds();
        scratch.run(&format!("playbook export --sport {sport} --out {sport}.toml")).succeeds();
        scratch.run(&format!("playbook check {sport}.toml")).succeeds();
        let seats = scratch.stats(&format!("venue check {sport}/venue.toml"))["seats"].as_f64();

        let run = format!("simulate --sport {sport} --seconds 16 --fps 1");
        let built_in = scratch.stats(&run);
        assert!(built_in["inside"].as_f64().unwrap() >= 0.97 * seats.unwrap(), "{built_in}");
        let files = format!("--venue {sport}/venue.toml --playbook {sport}.toml");
        assert_eq!(scratch.stats(&format!("{run} {files}"))["state_hash"], built_in["state_hash"]);
    }
}

#[test]
fn an_events_file_takes_the_plays_of_its_sport_and_no_others() {
    let scratch = Scratch::default();
    for (sport, plays, score) in [
        ("football", "goal near_miss foul", 1),
        ("basketball", "basket three_pointer free_throw", 5),
        ("concert", "song encore", 0),
    ] {
        let rows: String = plays.split(' ').map(|play| format!("1,{play},home\n")).collect();
        scratch.write("events.csv", format!("time,event,team\n{rows}"));
        let run = "simulate --spectators 300 --seconds 2 --events events.csv";
        let stats = scratch.stats(&format!("{run} --sport {sport}"));
        assert_eq!(stats["score"]["home"], score);
        assert!(plays.split(' ').all(|play| stats["events"][play] == 1), "{stats}");
        assert!(stats["events"].get("home_run").is_none());
        scratch.run(run).fails(1, &["events.csv", "line 2", "is no event"]);
    }
}

#[test]
fn a_crowd_too_large_for_a_built_in_venue_is_refused() {
    Scratch::default()
        .run("simulate --sport basketball --spectators 200000 --seconds 1")
        .fails(2, &["holds at most", "--spectators 200000", "--venue"]);
}

#[test]
fn every_camera_of_every_sport_sees_people() {
    let scratch = Scratch::default();
    for sport in SPORTS {
        let bake = format!("bake --sport {sport} --lite fan_m01 casual_f04 --out {sport}.pack");
        scratch.run(&bake).succeeds();
        let flags = "--spectators 4000 --at 2 --size 96x54 --frames 1 --validate";
        let stats = scratch.stats(&format!("bench --sport {sport} --pack {sport}.pack {flags}"));
        let cameras = stats["cameras"].as_array().unwrap();
        let names = Vec::from_iter(cameras.iter().map(|it| it["name"].as_str().unwrap()));
        assert_eq!(names, ["main", "telephoto", "overview", "closeup", "concourse"]);
        for camera in cameras {
            assert!(camera["visible"].as_u64() > Some(10), "{sport}: {camera}");
        }
    }
}

#[test]
fn a_pack_of_another_sport_gets_a_warning() {
    let scratch = Scratch::with_pack();
    let said = |flags| {
        scratch.run(&format!("simulate --spectators 100 --seconds 1 {flags}")).succeeds().stderr
    };
    let warning = said("--sport concert --pack few.pack");
    assert!(warning.contains("phone_light") && warning.contains("bake --sport"), "{warning}");
    assert!(!said("--pack few.pack").contains("warning"));
    assert!(!said("--sport concert").contains("warning"));
}
