//! `--venue` and `stadium venue`.

use stadium_tests::Scratch;

const FOOTBALL_GROUND: &str = include_str!("../../../docs/football-ground.toml");
const OVAL: &str = include_str!("../../../docs/oval.toml");
/// Centimetres, with Z up. A spreadsheet would change every label but `A`.
const BENCH: &str = "section,row,seat,x,y,z\n=1+1,A,001,0,900,100\n=1+1,A,1E2,50,900,100\n";

fn with_ground(description: &str) -> Scratch {
    let scratch = Scratch::default();
    scratch.write("ground.toml", description);
    scratch
}

#[test]
fn the_exported_ballpark_gives_the_built_in_crowd() {
    let scratch = Scratch::default();
    // Balls land on the stands, so those must be alike too.
    let fouls: String = (1..6).map(|n| format!("{},pitch\n{}.7,foul\n", 4 * n, 4 * n)).collect();
    let game = "time,event,team\n1,home_run,home\n2,wave\n3,inning_change\n";
    scratch.write("game.csv", format!("{game}{fouls}"));
    scratch.run("venue export --out new/park --spectators 3000").succeeds();
    let run = "simulate --spectators 3000 --seconds 30 --fps 20 --events game.csv";
    let [built_in, read] =
        ["", "--venue new/park/venue.toml"].map(|venue| scratch.stats(&format!("{run} {venue}")));
    assert!(built_in["walking"]["max"].as_f64() > Some(10.0));
    assert_eq!(read["state_hash"], built_in["state_hash"]);
    assert_eq!(scratch.stats("venue check new/park")["unreachable_seats"], 0);
    scratch.run("venue export --venue new/park/venue.toml --out new/park").fails(2, &["replace"]);
}

#[test]
fn the_crowd_walks_out_of_the_football_ground_in_the_docs() {
    assert!(FOOTBALL_GROUND.lines().count() < 100);
    assert!(include_str!("../../../docs/venues.md").contains(FOOTBALL_GROUND));
    let scratch = with_ground(FOOTBALL_GROUND);
    let check = scratch.stats("venue check ground.toml");
    assert_eq!([&check["sections"], &check["exits"], &check["unreachable_seats"]], [23, 13, 0]);
    assert_eq!(check["faults"], serde_json::json!([]));

    scratch.write("end.csv", "time,event,team\n0,game_end,home\n");
    let stats =
        scratch.stats("simulate --venue ground.toml --events end.csv --seconds 480 --fps 15");
    assert!(stats["spectators"].as_f64() >= check["seats"].as_f64().map(|seats| 0.95 * seats));
    assert_eq!(stats["inside"], 0);
}

#[test]
fn guards_along_the_walls_of_a_narrow_concourse_hold_nobody() {
    // In the first a detour round a guard leads nowhere. In the second a walker rocks beside one.
    let bowls = [
        (
            [33, 22],
            [
                [20.1, 2.27],
                [-20.98, -13.84],
                [9.69, -14.76],
                [-10.24, -14.38],
                [18.94, 15.33],
                [-15.76, -12.7],
                [-15.86, 12.63],
                [-3.94, -17.3],
                [-18.18, -15.89],
                [2.87, -14.6],
                [20.9, 0.0],
                [-20.1, 2.29],
                [5.82, -14.59],
                [9.85, 15.62],
            ],
        ),
        (
            [41, 27],
            [
                [27.36, 9.76],
                [28.1, 5.33],
                [11.84, 19.96],
                [23.63, -15.53],
                [8.31, 17.05],
                [13.87, -16.92],
                [-20.5, -16.44],
                [11.64, 18.76],
                [-22.68, 11.56],
                [-24.08, 6.67],
                [16.63, 16.82],
                [-27.78, -4.66],
                [-7.83, -18.15],
                [9.62, 21.02],
            ],
        ),
    ];
    for ([length, width], posts) in bowls {
        let bowl = format!("version = 1\n[[bowl]]\nlength = {length}\nwidth = {width}\n");
        let posts = posts.map(|[x, z]| format!("[[post]]\nat = [{x}, 2.2, {z}]\n")).concat();
        let scratch =
            with_ground(&format!("{bowl}[[bowl.tier]]\nrows = 4\nconcourse = 4\n{posts}"));
        scratch.write("end.csv", "time,event,team\n1,game_end,home\n");
        let stats =
            scratch.stats("simulate --venue ground.toml --events end.csv --seconds 240 --fps 1");
        assert_eq!(stats["inside"], 0);
    }
}

#[test]
fn the_oval_in_the_docs_has_no_fault_and_its_export_gives_the_same_crowd() {
    assert!(OVAL.lines().count() < 40 && include_str!("../../../docs/venues.md").contains(OVAL));
    let scratch = with_ground(OVAL);
    let check = scratch.stats("venue check ground.toml");
    assert!(check["seats"].as_u64().is_some_and(|seats| seats.abs_diff(30_000) < 1500), "{check}");
    assert_eq!([&check["decks"], &check["unreachable_seats"]], [2, 0]);
    scratch.run("venue export --venue ground.toml --out new").succeeds();
    scratch.write("game.csv", "time,event,team\n0,game_end,home\n");
    let run = "simulate --seconds 30 --fps 1 --spectators 3000 --events game.csv --venue";
    let [typed, read] = ["ground.toml", "new"].map(|it| scratch.stats(&format!("{run} {it}")));
    assert!(typed["walking"]["max"].as_f64() > Some(500.0));
    assert_eq!(read["state_hash"], typed["state_hash"]);
}

#[test]
fn check_names_and_marks_a_stand_with_no_way_out() {
    let reds = |description: &str, status: i32| {
        let scratch = with_ground(description);
        let outcome = scratch.run("venue check ground.toml --plot plan.png");
        assert_eq!(outcome.status, Some(status), "{}", outcome.stderr);
        let report = outcome.stdout;
        let pixels = scratch.picture("plan.png").pixels;
        (report, pixels.iter().filter(|[red, green, _]| *red > 200 && *green < 80).count())
    };
    let (report, marked) = reds(FOOTBALL_GROUND, 0);
    assert!(report.contains("Every seat has a way") && marked == 0, "{report}");
    let (report, marked) = reds(&FOOTBALL_GROUND.replace("exits = 4", "exits = 0"), 1);
    assert!(report.contains("fault: section M7 has") && !report.contains("F1"), "{report}");
    assert!(marked > 10_000);
}

#[test]
fn every_command_names_a_floor_that_cannot_be_walked_and_warns_of_other_faults() {
    let with_floor = |outline: &str| {
        with_ground(&format!("{FOOTBALL_GROUND}\n[[concourse]]\noutline = {outline}"))
    };
    for (outline, words) in [
        ("[[0, 0, 80], [9, 0, 80], [0, 0, 89], [9, 0, 89]]", "crosses itself"),
        ("[[0, 2, 41], [9, 2, 41], [9, 2, 44], [0, 2, 44]]", "lies over the seats of section F"),
    ] {
        let scratch = with_floor(outline);
        let check = scratch.run("venue check ground.toml");
        assert!(check.stdout.contains(words), "{}", check.stdout);
        check.fails(1, &["no crowd can be run"]);
        for command in
            ["simulate --seconds 1", "render --out x.png", "bench", "venue export --out new"]
        {
            scratch
                .run(&format!("{command} --venue ground.toml"))
                .fails(1, &["ground.toml", words]);
        }
    }
    let scratch = with_ground(&FOOTBALL_GROUND.replace("[72.4, 4.4, -25.5]", "[90, 4.4, 0]"));
    let said = scratch.run("simulate --seconds 0 --venue ground.toml").succeeds().stderr;
    assert!(said.contains("warning: ground.toml: the post at [90.00, 4.40, 0.00]"), "{said}");
}

#[test]
fn seats_in_other_units_are_refused_with_the_flags_that_read_them() {
    let scratch = Scratch::default();
    scratch.write("bench.csv", BENCH);
    scratch.run("venue check bench.csv").fails(1, &["bench.csv", "--venue-units cm"]);
    scratch.run("simulate --seconds 0 --venue-up z").fails(2, &["--venue FILE"]);
    let run = "simulate --seconds 1 --venue bench.csv --venue-units cm --venue-up z";
    scratch.run(&format!("{run} --spectators 3")).fails(1, &["has 2 seats", "--spectators 3"]);

    scratch.run(&format!("{run} --walkways some")).fails(2, &["auto or none"]);
    let said = scratch.run(run).succeeds().stderr;
    assert!(!said.contains("nobody can"), "{said}");
    let said = scratch.run(&format!("{run} --walkways none --dump dump.csv")).succeeds().stderr;
    assert!(said.contains("nobody can arrive, leave"), "{said}");
    let dump = scratch.read("dump.csv");
    assert!(dump.contains(",'=1+1,A,'1E2,0.500,1.000,-9.000,0.00,"), "{dump}");
    scratch.run(&format!("{run} --dump dump.csv --plain-labels")).succeeds();
    assert!(scratch.read("dump.csv").contains(",=1+1,A,001,"));
}
