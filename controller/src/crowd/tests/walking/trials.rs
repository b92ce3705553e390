use super::*;
use crate::venue::PassageId;

fn watch(trial: Trial) -> Watch {
    Watch::new(trial.builder(), 20.0)
}

/// Everyone gets out in good order. Returns when.
fn clear(trial: Trial, deadline: f64) -> f64 {
    let people = trial.pedestrians.len() as u32;
    let mut watch = watch(trial);
    let time = watch.run_until_empty(deadline);
    watch.assert_orderly(people);
    watch.assert_within_capacity();
    time
}

/// The mean speed along a stream of those between two marks, once it has settled.
fn stream_speed(trial: Trial, marks: std::ops::Range<f32>) -> f32 {
    let mut watch = watch(trial);
    watch.run(8.0);
    let mut speeds = Vec::new();
    for _ in 0..8 {
        watch.run(1.0);
        let between = watch.last.iter().flatten().filter(|(point, _)| marks.contains(&point.x));
        speeds.extend(between.map(|(_, step)| step.x.abs() * 20.0));
    }
    watch.assert_orderly(100);
    speeds.iter().sum::<f32>() / speeds.len() as f32
}

#[test]
fn forty_metres_of_corridor_take_26_to_34_seconds() {
    let mut watch = watch(Trial::corridor());
    let past = |x: f32| {
        move |watch: &Watch| watch.last[LONE_WALKER as usize].is_some_and(|(point, _)| point.x > x)
    };
    let start = watch.run_until(5.0, past(0.0));
    assert!((26.0..34.0).contains(&(watch.run_until(60.0, past(40.0)) - start)));
}

#[test]
fn speed_falls_with_density_as_weidmann_found() {
    for (density, seed) in [0.5, 1.0, 2.0, 3.0, 3.0_f32].into_iter().zip(1..) {
        let expected = 1.34 * (1.0 - (-1.913 * (1.0 / density - 1.0 / 5.4)).exp());
        let speed = stream_speed(Trial::stream(55.0, 4.0, density, false, seed), 24.0..38.0);
        assert!((speed / expected - 1.0).abs() < 0.2, "{speed} m/s at {density}, not {expected}");
    }
}

#[test]
fn counterflow_at_one_person_a_square_metre_keeps_its_speed() {
    for seed in 1..=6 {
        let speed = stream_speed(Trial::stream(80.0, 4.0, 1.0, true, seed), 25.0..55.0);
        assert!((0.9..1.15).contains(&speed), "{speed} m/s from start {seed}");
    }
}

#[test]
fn twenty_five_pass_twenty_five_in_a_narrow_passage() {
    for seed in 1..=6 {
        clear(Trial::meeting(25, 1.2, seed), 150.0);
        clear(Trial::meeting(25, 0.8, seed), 150.0);
    }
}

#[test]
fn a_hundred_get_through_a_door_of_one_metre_and_faster_through_wider_ones() {
    for seed in 1..=3 {
        let times = [1.0, 1.5, 2.4].map(|width| clear(Trial::bottleneck(100, width, seed), 150.0));
        assert!(times[0] > 1.2 * times[1] && times[1] > 1.2 * times[2], "{times:?}");
    }
}

#[test]
fn two_thousand_get_round_a_corner() {
    clear(Trial::corner(2000, 8.0, 1), 600.0);
}

#[test]
fn a_thousand_wait_their_turn_at_two_doors() {
    clear(Trial::room(2, 1), 450.0);
}

#[test]
fn nobody_is_caught_between_a_guard_and_the_wall() {
    for gap in [0.3, 0.4, 0.55, 0.7] {
        let mut trial = Trial::corridor();
        trial.venue.posts.push(venue::Post::new(Vec3::new(6.0, 0.0, gap), 0.0));
        trial.pedestrians[0].position = Vec3::new(4.5, 0.0, 0.25);
        clear(trial, 34.0);
    }
}

#[test]
fn people_use_a_farther_exit_when_the_near_one_is_crowded() {
    let mut trial = Trial::room(2, 1);
    trial
        .pedestrians
        .retain(|pedestrian| pedestrian.position.x < 12.0 && pedestrian.position.z < 8.0);
    let (people, mut watch) = (trial.pedestrians.len(), watch(trial));
    watch.run_until_empty(120.0);
    assert!(watch.passings[1][0].len() > people / 4, "{} of {people}", watch.passings[1][0].len());
}

#[test]
fn people_on_one_floor_never_see_those_on_the_floor_above() {
    let below = Trial::stream(24.0, 4.0, 1.5, true, 1);
    let (mut both, lift) = (below.clone(), Vec3::Y * 3.0);
    for mut concourse in below.venue.concourses.clone() {
        concourse.outline.iter_mut().for_each(|corner| *corner += lift);
        both.venue.concourses.push(concourse);
    }
    both.venue.passages.extend(below.venue.passages.iter().map(|passage| venue::Passage {
        ends: passage.ends.map(|end| end + lift),
        ..passage.clone()
    }));
    // The same venue with and without people upstairs.
    let alone = both.clone();
    both.pedestrians.extend(below.pedestrians.iter().map(|pedestrian| Pedestrian {
        position: pedestrian.position + lift,
        exit: pedestrian.exit.map(|exit| PassageId(3 - exit.0)),
        ..*pedestrian
    }));
    let [mut alone, mut both] = [alone, both].map(watch);
    alone.run(10.0);
    both.run(10.0);
    assert_eq!(alone.last, both.last[..alone.last.len()]);
    both.run_until_empty(150.0);
}

#[test]
fn without_avoidance_people_walk_through_each_other() {
    let mut watch = Watch::new(Trial::meeting(25, 1.2, 1).builder().avoidance(false), 20.0);
    watch.run_until_empty(60.0);
    assert!(watch.overlap() > 0.05, "{}", watch.overlap());
}

#[test]
fn a_pedestrian_or_a_passage_that_makes_no_sense_is_refused() {
    let refusal = |change: fn(&mut Trial)| {
        let mut trial = Trial::corridor();
        change(&mut trial);
        trial.builder().build().err().unwrap().to_string()
    };
    assert!(
        refusal(|t| t.pedestrians[0].position.z = 9.0).contains("pedestrian 0 is on no concourse")
    );
    assert!(refusal(|t| t.pedestrians[0].exit = Some(PassageId(4))).contains("no exit"));
    assert!(refusal(|t| t.venue.passages[0].width = f32::NAN).contains("width of passage 0"));
    assert!(
        refusal(|t| t.venue.concourses[1].outline[2].y = 1.0).contains("concourse 1 is not level")
    );
}
