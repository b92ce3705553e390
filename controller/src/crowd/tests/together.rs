use std::collections::{HashMap, HashSet};

use glam::Vec3;

use super::*;
use crate::venue::{Row, Seat};

/// The mean and the standard deviation of the claps' distance from the beat, in seconds.
fn clap_error(crowd: &Crowd, first_beat: f64) -> (f64, f64) {
    let beat = (crowd.frame().time() - first_beat) * 2.0;
    let clapping =
        fans(crowd, Team::Home).filter(|record| motion(crowd, record).name.contains("clap"));
    let errors: Vec<f64> = clapping
        .map(|record| {
            ((beat - f64::from(record.leading_motion().1) + 0.5).rem_euclid(1.0) - 0.5) * 0.5
        })
        .collect();
    assert!(errors.len() * 2 > fans(crowd, Team::Home).count(), "only {} clap", errors.len());
    let mean = |values: &mut dyn Iterator<Item = f64>| values.sum::<f64>() / errors.len() as f64;
    (mean(&mut errors.iter().copied()), mean(&mut errors.iter().map(|error| error * error)).sqrt())
}

#[test]
fn claps_stay_near_the_beat_at_any_frame_rate_after_a_slow_frame_and_ten_minutes_on() {
    for fps in [30.0, 60.0, 144.0] {
        let mut crowd = park(400).build().unwrap();
        crowd.post(Event::chant(Team::Home, 120.0)).unwrap();
        for (seconds, rate) in [(6.0, fps), (0.5, 2.0), (0.37, 1.0 / 0.37), (600.0, fps)] {
            watch(&mut crowd, seconds, rate, |_| {});
            let (mean, spread) = clap_error(&crowd, fps.recip());
            assert!(
                mean.abs() < 0.01 && (0.02..0.06).contains(&spread),
                "{mean} ± {spread} at {fps} fps"
            );
        }
        crowd.post(Event::chant(Team::Home, 0.0)).unwrap();
        run(&mut crowd, 5.0);
        assert_eq!(share(in_place(&crowd), |record| motion(&crowd, record).beats > 0), 0.0);
    }
}

#[test]
fn beats_and_clocks_are_as_exact_after_a_day_as_at_the_start() {
    let measure = |hours: usize| {
        let mut crowd = park(400).walking(false).build().unwrap();
        crowd.post(Event::chant(Team::Home, 120.0)).unwrap();
        run(&mut crowd, 1.0);
        watch(&mut crowd, 3600.0 * hours as f64, 1.0 / 3600.0, |_| {});
        run(&mut crowd, 20.0);
        let clapper = |crowd: &Crowd| {
            let claps = |r: &&Record| motion(crowd, r).beats == 1 && r.body_weight == u8::MAX;
            fans(crowd, Team::Home).find(claps).map(|record| (record.id, record.body_phase[1]))
        };
        let before = clapper(&crowd).unwrap();
        watch(&mut crowd, 0.001, 1000.0, |_| {});
        let after = clapper(&crowd).unwrap();
        assert_eq!(before.0, after.0);
        (clap_error(&crowd, FRAME), after.1.wrapping_sub(before.1))
    };
    let (((_, early), _), ((mean, late), millisecond)) = (measure(0), measure(24));
    assert!(mean.abs() < 0.01 && (late - early).abs() < 0.005, "{mean} ± {late}, from {early}");
    assert!((130..=132).contains(&millisecond), "{millisecond} of 65,536, at two beats a second");
}

/// A straight stand along X that faces +Z, of 16 rows, with an aisle after every 20 seats.
fn straight_stand(blocks: usize) -> Crowd {
    let mut venue = Venue::default();
    for block in 0..blocks {
        venue.add_section(&block.to_string(), 0, None);
        for row in 0..16 {
            let x = |seat: usize| {
                (block as f32 - blocks as f32 / 2.0) * 12.2 + seat as f32 * Seat::PITCH
            };
            let place = |seat| Vec3::new(x(seat), 0.35 * row as f32, -Row::DEPTH * row as f32);
            let seats: Vec<_> = (0..20)
                .map(|seat| Seat { position: place(seat), yaw: 0.0, label: Default::default() })
                .collect();
            venue.add_row("A", [place(0), place(19), place(19), place(0)], &seats);
        }
    }
    Crowd::builder(venue).threads(0).build().unwrap()
}

/// How far from the start each person with their hands up is, in order.
fn hands_up(crowd: &Crowd) -> Vec<f32> {
    let up = |record: &&Record| {
        motion(crowd, record).mood == "wave" && (0.25..0.75).contains(&record.leading_motion().1)
    };
    let mut distances: Vec<f32> =
        in_place(crowd).filter(up).map(|record| record.position.x.abs()).collect();
    distances.sort_by(f32::total_cmp);
    distances
}

#[test]
fn the_wave_crosses_aisles_and_tasks_at_its_real_speed_and_width() {
    for fps in [20.0, 60.0, 144.0] {
        let mut crowd = straight_stand(20);
        crowd.post(Event::Wave { near: Vec3::new(0.0, 2.6, -7.0), starters: 35 }).unwrap();
        let (mut rises, mut waving) = (HashMap::new(), HashSet::new());
        let mut centres = Vec::new();
        for _ in 0..2 {
            watch(&mut crowd, 4.0, fps, |crowd| {
                let now: HashSet<_> = in_place(crowd)
                    .filter(|record| motion(crowd, record).mood == "wave")
                    .map(|record| record.id)
                    .collect();
                now.difference(&waving).for_each(|&id| *rises.entry(id).or_insert(0) += 1);
                waving = now;
            });
            let up = hands_up(&crowd);
            let width = up[up.len() * 97 / 100] - up[up.len() * 3 / 100];
            assert!((6.0..12.0).contains(&width), "{width} m wide at {fps} fps");
            centres.push(up[up.len() / 2]);
        }
        let speed = (centres[1] - centres[0]) / 4.0;
        assert!((10.5..13.5).contains(&speed), "{speed} m/s at {fps} fps");
        assert!(rises.len() > 1_800 && rises.values().all(|&count| count == 1));
    }
}

#[test]
fn five_starters_fail_and_thirty_five_succeed() {
    for (starters, reached) in [(5, 1..6), (35, 800..5_000)] {
        let mut crowd = straight_stand(12);
        crowd.post(Event::Wave { near: Vec3::new(0.0, 2.6, -7.0), starters }).unwrap();
        let mut risen = HashSet::new();
        watch(&mut crowd, 6.0, 30.0, |crowd| {
            risen.extend(
                in_place(crowd)
                    .filter(|record| motion(crowd, record).mood == "wave")
                    .map(|record| record.id),
            );
        });
        assert!(reached.contains(&risen.len()), "{starters} starters moved {}", risen.len());
    }
}

#[test]
fn cards_show_the_picture_the_right_way_round_and_then_go_down() {
    let [red, green, blue, clear] = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [0; 4]];
    let picture = CardPicture::new([2, 2], [red, green, blue, clear].as_flattened()).unwrap();
    let mut crowd = straight_stand(4);
    let card = crowd.catalogue().prop("card").unwrap();
    crowd.post(Event::Cards { picture, near: Vec3::new(3.0, 0.0, 0.0), seconds: 5.0 }).unwrap();
    run(&mut crowd, 3.0);
    let centre = |colour: [u8; 4]| {
        let held = in_place(&crowd)
            .filter(|record| record.props.contains(card) && record.card == colour[..3]);
        let places: Vec<Vec3> = held.map(|record| record.position).collect();
        assert!((40..=64).contains(&places.len()), "{} cards", places.len());
        places.iter().sum::<Vec3>() / places.len() as f32
    };
    // Someone on the field faces -Z, and has +X on their right.
    assert!(centre(red).x + 3.0 < centre(green).x && centre(red).y > centre(blue).y + 2.0);
    assert!(in_place(&crowd).filter(|record| record.props.contains(card)).count() < 215);
    run(&mut crowd, 6.0);
    assert_eq!(share(in_place(&crowd), |record| record.props.contains(card)), 0.0);
}

#[test]
fn those_who_are_applauding_fall_in_with_a_new_chant() {
    let mut crowd = park(1_000).build().unwrap();
    crowd.post(Event::play("home_run", Team::Home)).unwrap();
    run(&mut crowd, 3.0);
    crowd.post(Event::chant(Team::Home, 120.0)).unwrap();
    run(&mut crowd, 1.5);
    let beat = ((1.5 - FRAME) * 2.0).fract() as f32;
    let clapping = fans(&crowd, Team::Home).filter(|record| motion(&crowd, record).beats == 1);
    assert!(
        share(clapping, |record| ((record.leading_motion().1 - beat + 1.5) % 1.0 - 0.5).abs()
            < 0.2)
            > 0.98
    );
}

#[test]
fn the_wave_runs_round_the_ballpark_from_behind_home_plate() {
    let mut crowd = park(15_000).walking(false).build().unwrap();
    let near = Vec3::new(0.0, 4.0, -28.0);
    crowd.post(Event::Wave { near, starters: 35 }).unwrap();
    watch(&mut crowd, 6.0, 20.0, |_| {});
    let up: Vec<_> =
        in_place(&crowd).filter(|record| motion(&crowd, record).mood == "wave").collect();
    assert!(
        up.len() > 200
            && up.iter().all(|record| (35.0..90.0).contains(&record.position.distance(near)))
    );
    assert!(up.iter().any(|record| crowd.activity(record) == Activity::Standing));
}
