//! Walkers, through the binary: the events that move them, and what planners take away.

use stadium_tests::Scratch;

fn with_events(rows: &str) -> Scratch {
    let scratch = Scratch::default();
    scratch.write("events.csv", format!("time,event,team,value\n{rows}\n"));
    scratch
}

#[test]
fn game_end_empties_the_park_and_leaves_trajectories_and_a_plot() {
    let scratch = with_events("1,game_end,home,");
    let stats = scratch.stats(
        "simulate --spectators 200 --seconds 120 --fps 20 --events events.csv \
         --trajectories walk.txt --plot plot.png",
    );
    assert_eq!([&stats["inside"], &stats["squeezes"]], [0, 0]);
    let [seating, venue] =
        ["seating_clear", "venue_clear"].map(|name| stats[name].as_f64().unwrap());
    assert!(10.0 < seating && seating < venue && venue < 120.0, "{seating} {venue}");

    let text = scratch.read("walk.txt");
    let rows = text.strip_prefix("# framerate: 10\n# id frame x/m y/m z/m\n").unwrap();
    let rows: Vec<Vec<f32>> =
        rows.lines().map(|row| row.split(' ').map(|n| n.parse().unwrap()).collect()).collect();
    // Everyone ends at street level, behind home plate, which is PedPy's +y.
    for id in 0..200 {
        let last = rows.iter().rfind(|row| row[0] == id as f32).unwrap();
        assert!(last.len() == 5 && last[4] < 0.2, "{last:?}");
    }
    assert!(rows.iter().map(|row| row[3]).sum::<f32>() > 0.0);
    scratch.picture("plot.png");
}

#[test]
fn with_gates_open_in_the_events_people_start_outside_and_come_in() {
    let scratch = with_events("5,gates_open,,");
    let inside = |seconds: u32| {
        let run =
            format!("simulate --spectators 200 --fps 10 --events events.csv --seconds {seconds}");
        scratch.stats(&run)["inside"].clone()
    };
    assert_eq!([inside(4), inside(180)], [0, 200]);
}

#[test]
fn avoidance_can_be_turned_off() {
    let scratch = with_events("1,game_end,home,");
    let clear = |switch: &str| {
        let run = "simulate --spectators 600 --seconds 150 --fps 4 --events events.csv --avoidance";
        scratch.stats(&format!("{run} {switch}"))["venue_clear"].as_f64().unwrap()
    };
    assert!(clear("off") < clear("on"));
}

#[test]
fn a_trial_runs_until_it_is_empty_and_a_bad_path_is_reported() {
    let scratch = Scratch::default();
    scratch.run("trial --trajectories corner.txt corner 20").succeeds();
    assert!(scratch.read("corner.txt").lines().count() > 2000);
    scratch.run("trial --plot nowhere/plot.png corridor").fails(1, &["nowhere"]);
}
