use std::collections::BTreeSet;

use glam::Mat4;

use super::*;
use crate::venue::{Passage, plan};

/// The smallest park with two decks.
const SMALL: usize = 2000;

fn assert_everyone_is_there_once(crowd: &Crowd) {
    let mut ids: Vec<usize> = crowd.frame().people().map(|record| record.id.index()).collect();
    ids.sort_unstable();
    assert!(
        ids.into_iter()
            .eq((0..crowd.spectators().len()).chain(crowd.venue().seats.len()..crowd.id_count())),
        "in frame {}",
        crowd.frame().number()
    );
}

fn run(crowd: &mut Crowd, frames: usize, seconds: f64) {
    for _ in 0..frames {
        crowd.step(seconds).unwrap();
    }
}

fn seated(watch: &Watch) -> u32 {
    watch.crowd.frame().sections().map(|section| section.people).sum()
}

#[test]
fn about_one_in_a_hundred_is_on_the_move_and_an_interval_brings_three_times_as_many() {
    let mut watch = Watch::new(park(6000), 10.0);
    let share = |watch: &Watch| f64::from(watch.crowd.frame().walking_counts().walking) / 6000.0;
    let (mut moods, mut shares) = (BTreeSet::new(), Vec::new());
    watch.run(30.0);
    for _ in 0..600 {
        watch.step();
        assert_everyone_is_there_once(&watch.crowd);
        shares.push(share(&watch));
        let motions = &watch.crowd.catalogue().motions;
        let motion_ids: BTreeSet<MotionId> =
            watch.crowd.frame().people().map(|r| r.leading_motion().0).collect();
        moods.extend(motion_ids.iter().map(|id| motions[id.index()].mood.clone()));
    }
    let mean = shares.iter().sum::<f64>() / shares.len() as f64;
    assert!((0.0075..0.01).contains(&mean), "{mean}");
    for mood in
        ["stairs_up", "stairs_down", "walk_carrying", "queue", "guard", "walk_vendor", "call"]
    {
        assert!(moods.contains(mood), "nobody played {mood}");
    }
    watch.post(Event::Interval);
    watch.run_until(130.0, |watch| share(watch) > 0.025);
    watch.run_until(300.0, |watch| share(watch) < 0.011);
    watch.assert_orderly(300);
    assert_everyone_is_there_once(&watch.crowd);
}

#[test]
fn some_move_to_a_better_empty_seat() {
    let mut watch = Watch::new(park(SMALL).attendance(0.7), 4.0);
    watch.run(400.0);
    let (crowd, seats) = (&watch.crowd, &watch.crowd.venue().seats);
    let spectators = crowd.frame().people().filter(|r| r.id.index() < crowd.spectators().len());
    let in_seats = spectators.filter(|record| watch.last[record.id.index()].is_none());
    let moves: Vec<_> = in_seats
        .map(|record| {
            (seats[crowd.spectators()[record.id.index()].seat.index()].position, record.position)
        })
        .filter(|(ticket, now)| ticket != now)
        .collect();
    assert!(moves.len() >= 3, "{moves:?}");
    assert!(
        moves
            .iter()
            .all(|(ticket, now)| now.y <= ticket.y && seats.iter().any(|s| s.position == *now))
    );
    assert_everyone_is_there_once(crowd);
}

#[test]
fn everyone_leaves_in_good_order_even_if_an_exit_closes() {
    let mut watch = Watch::new(park(SMALL), 20.0);
    watch.run(20.0);
    watch.post(Event::End);
    watch.run(70.0);
    let exits = watch.crowd.venue().exits().map(|(index, _)| index);
    let busiest = exits.max_by_key(|&exit| watch.passings[exit.index()][0].len()).unwrap();
    watch.post(Event::Exit { passage: busiest, open: false });
    watch.run(10.0);
    let through = watch.passings[busiest.index()][0].len();
    watch.run_until(20.0 + 480.0, |watch| {
        seated(watch) + watch.crowd.frame().walking_counts().among_seats == 0
    });
    watch.run_until_empty(600.0);
    assert_eq!(watch.passings[busiest.index()][0].len(), through);
    watch.assert_orderly(SMALL as u32);
    watch.assert_within_capacity();
}

#[test]
fn the_gates_fill_an_empty_park() {
    let mut watch = Watch::new(park(1000).start_outside(true), 20.0);
    watch.run(5.0);
    assert_eq!(watch.inside(), 0);
    watch.post(Event::GatesOpen);
    watch.run_until(400.0, |watch| watch.inside() == 1000 && seated(watch) > 980);
    watch.assert_orderly(1000);
    watch.assert_within_capacity();
}

#[test]
fn those_whose_gate_closes_come_in_by_another() {
    let mut watch = Watch::new(park(SMALL).spectators(500).start_outside(true), 10.0);
    watch.post(Event::GatesOpen);
    watch.run(20.0);
    let exits = watch.crowd.venue().exits().map(|(index, _)| index);
    let busiest = exits.max_by_key(|&exit| watch.passings[exit.index()][0].len()).unwrap();
    watch.post(Event::Exit { passage: busiest, open: false });
    assert!(watch.inside() < 400, "too few were still outside");
    // Those who are in it go on.
    watch.run(30.0);
    let through = watch.passings[busiest.index()][0].len();
    watch.run_until(400.0, |watch| watch.inside() == 500);
    assert_eq!(watch.passings[busiest.index()][0].len(), through);
}

#[test]
fn the_rules_hold_at_any_frame_rate() {
    for fps in [20.0, 60.0, 144.0] {
        let mut watch = Watch::new(park(SMALL).spectators(400), fps);
        watch.post(Event::End);
        watch.run_until_empty(300.0);
        watch.assert_orderly(400);
    }
}

#[test]
fn without_avoidance_nobody_is_held_up_or_squeezes() {
    let mut watch = Watch::new(park(SMALL).avoidance(false), 10.0);
    watch.post(Event::End);
    watch.run_until_empty(240.0);
    assert_eq!(watch.crowd.frame().walking_counts().squeezes, 0);
}

#[test]
fn a_vendor_stops_for_someone_who_calls_and_they_drink() {
    let mut crowd = park(SMALL).threads(0).build().unwrap();
    let (mut callers, mut served) = (BTreeSet::new(), 0);
    for _ in 0..600 {
        crowd.step(0.1).unwrap();
        let mood = |it: &Record| &*crowd.catalogue().motions[it.leading_motion().0.index()].mood;
        for record in crowd.frame().people() {
            if mood(record) == "call" {
                callers.insert(record.id);
            } else if callers.remove(&record.id) && ["fetch", "drink"].contains(&mood(record)) {
                let sells = |other: &Record| {
                    other.flags.contains(Flags::STAFF)
                        && other.position.distance(record.position) < 3.0
                        && mood(other) == "vendor_call"
                };
                served += u32::from(crowd.frame().walkers().any(sells));
            }
        }
    }
    assert!(served >= 2, "{served} were served");
}

#[test]
fn a_long_line_sends_people_to_another_stand() {
    let stands_used = |people: usize| {
        let mut watch = Watch::new(park(6000), 4.0);
        let sent = Vec::from_iter((0..people as u32).map(SpectatorId));
        watch.crowd.direct(Selection::People(&sent), Order::Walk(Destination::Concession)).unwrap();
        let mut used = BTreeSet::new();
        for _ in 0..150 {
            watch.run(1.0);
            let stands = &watch.crowd.venue().concessions;
            let in_line =
                |it: &&Record| it.flags.contains(Flags::QUEUEING) && it.id.index() < people;
            used.extend(watch.crowd.frame().walkers().filter(in_line).map(|it| {
                (0..stands.len())
                    .min_by_key(|&n| stands[n].position.distance(it.position).to_bits())
            }));
        }
        used.len()
    };
    let (few, many) = (stands_used(6), stands_used(120));
    assert!(few > 0 && many > few, "{few} stands served a few, and {many} a section");
}

#[test]
fn feet_are_on_a_tread_a_passage_or_a_concourse() {
    let mut crowd = park(SMALL).spectators(400).threads(0).build().unwrap();
    let venue = crowd.venue().clone();
    let is_on = |outline: &[Vec3], height: f32, feet: Vec3| {
        let flat = Vec::from_iter(outline.iter().map(|corner| corner.xz()));
        let by_an_edge = |edge| plan::nearest_on(edge, feet.xz()).distance(feet.xz()) < 0.1;
        (feet.y - height).abs() < 0.25
            && (plan::contains(&flat, feet.xz()) || plan::edges(&flat).any(by_an_edge))
    };
    let has_floor = |feet: Vec3| {
        let on_passage = |passage: &Passage| {
            let [start, end] = passage.ends;
            let share = (feet - start).xz().dot(passage.direction()) / passage.length();
            is_on(&passage.corners(), start.lerp(end, share).y, feet)
        };
        let in_a_stall = |it: &crate::venue::Concession| {
            let away = feet - it.position;
            away.y.abs() < 0.25
                && away.length() < it.width
                && (-1.5..0.0).contains(&away.xz().dot(plan::forward(it.yaw)))
        };
        venue.passages.iter().any(on_passage)
            || venue.concessions.iter().any(in_a_stall)
            || venue.concourses.iter().any(|it| is_on(&it.outline, it.outline[0].y, feet))
            || venue.rows.iter().any(|row| is_on(&row.tread, row.tread[0].y, feet))
    };
    crowd.post(Event::End).unwrap();
    let mut seen = 0;
    for _ in 0..120 {
        for walker in crowd.step(1.0).unwrap().walkers() {
            assert!(has_floor(walker.position), "{walker:?}");
            seen += 1;
        }
    }
    assert!(seen > 10_000, "{seen}");
}

#[test]
fn a_frame_of_half_a_second_sends_nobody_through_a_wall() {
    let mut watch = Watch::new(park(SMALL), 2.0);
    watch.post(Event::End);
    watch.run_until_empty(600.0);
}

#[test]
fn threads_batching_and_instruction_set_never_change_a_walk() {
    let hash = |builder: CrowdBuilder| {
        let mut crowd = builder.build().unwrap();
        crowd.post(Event::End).unwrap();
        run(&mut crowd, 600, 0.04);
        assert!(crowd.frame().walking_counts().walking > 500);
        crowd.finish().unwrap().state_hash()
    };
    let expected = hash(park(SMALL).threads(0));
    assert_eq!(hash(park(SMALL).threads(2).tasks(19)), expected);
    assert_eq!(
        hash(park(SMALL).threads(1).tasks(1).instruction_set(InstructionSet::Scalar)),
        expected
    );
}

#[test]
fn a_cut_seats_walkers_at_once_and_the_frame_in_flight_does_not_undo_it() {
    let mut crowd = park(SMALL).threads(0).build().unwrap();
    crowd.post(Event::Interval).unwrap();
    run(&mut crowd, 900, 0.05);
    let from_above = glam::camera::rh::view::look_at_mat4(Vec3::Y * 300.0, Vec3::ZERO, Vec3::Z);
    let view_projection: Mat4 =
        glam::camera::rh::proj::vulkan::perspective(1.5, 1.0, 1.0, 1e3) * from_above;
    let shot = Selection::LargestInView { view_projection, most: 500 };
    let cleared = crowd.seat_walkers(shot, 1.0).unwrap().to_vec();
    let spectators = cleared.partition_point(|id| id.index() < SMALL);
    assert!(spectators > 30 && cleared.len() > spectators, "{spectators} of {}", cleared.len());
    assert_eq!(
        [crowd.frame().walking_counts().walking, crowd.frame().walking_counts().staff],
        [0, 0]
    );
    for _ in 0..10 {
        assert!(crowd.frame().walkers().all(|record| !cleared.contains(&record.id)));
        assert_eq!(crowd.frame().people().count(), SMALL);
        crowd.step(0.05).unwrap();
    }
    run(&mut crowd, 30, 0.05);
    assert_everyone_is_there_once(&crowd);

    // No row is left waiting for someone who was called back.
    crowd.post(Event::End).unwrap();
    run(&mut crowd, 1200, 0.25);
    assert!(crowd.frame().people().all(|it| !it.is_inside() || it.flags.contains(Flags::STAFF)));
}

#[test]
fn a_vendor_who_comes_in_with_a_late_throng_does_not_block_their_aisle() {
    let mut crowd = park(3_000).start_outside(true).threads(0).build().unwrap();
    let exits: Vec<_> = crowd.venue().exits().map(|(passage, _)| passage).collect();
    let mut pass = |seconds: u32, open: bool| {
        exits.iter().for_each(|&passage| crowd.post(Event::Exit { passage, open }).unwrap());
        crowd.post(Event::GatesOpen).unwrap();
        (0..4 * seconds).for_each(|_| _ = crowd.step(0.25).unwrap());
        let is_vendor =
            |it: &&Record| it.flags.contains(Flags::STAFF) && it.flags.contains(Flags::WALKING);
        crowd.frame().walkers().filter(is_vendor).map(|it| it.position).collect::<Vec<_>>()
    };
    // Vendors come ten minutes after the gates open, when the aisles have usually cleared.
    pass(540, false);
    let (before, after) = (pass(460, true), pass(60, true));
    assert_eq!(after.len(), 3);
    assert!(after.iter().all(|place| !before.contains(place)), "{before:?} and {after:?}");
}

#[test]
fn vendors_turn_round_in_an_intervals_traffic_without_a_standoff() {
    // A standoff is rare in any one interval, so this counts over many.
    let squeezes = |seed| {
        let mut crowd = park(6000).seed(seed).threads(0).build().unwrap();
        run(&mut crowd, 900, 0.1);
        crowd.post(Event::Interval).unwrap();
        run(&mut crowd, 1800, 0.1);
        crowd.frame().walking_counts().squeezes
    };
    let counts: Vec<u32> = (1..=20).map(squeezes).collect();
    assert!(counts.iter().sum::<u32>() < 6, "{counts:?}");
}
