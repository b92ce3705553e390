use super::*;
use crate::venue::{Concession, Concourse, Passage, Seat};

/// One full row of 15, an aisle at its first seat, and a hall with a stand and an exit.
fn theatre(aisle_width: f32) -> Venue {
    let mut venue = Venue::default();
    let label = venue.labels.intern("1");
    let seat = |i| Seat {
        position: ground(Vec2::new(1.0 + Seat::PITCH * i as f32, 0.0)),
        yaw: 0.0,
        label,
    };
    venue.add_row("A", [Vec3::ZERO; 4], &(0..15).map(seat).collect::<Vec<_>>());
    let passage = |kind, z: [f32; 2], width| Passage {
        kind,
        ends: z.map(|z| ground(Vec2::new(0.0, z))),
        width,
        steps: 0,
        level: 0,
    };
    venue.passages.push(passage(PassageKind::Aisle, [1.0, -4.0], aisle_width));
    venue.passages.push(passage(PassageKind::Exit, [-10.0, -12.0], 1.2));
    let outline =
        [(-4.0, -4.0), (4.0, -4.0), (4.0, -10.0), (-4.0, -10.0)].map(|c| ground(c.into())).into();
    venue.concourses.push(Concourse { outline, level: 0, indoors: true });
    venue.concessions.push(Concession {
        position: Vec3::new(-4.0, 0.0, -7.0),
        yaw: 1.57,
        width: 3.0,
    });
    venue
}

fn full(venue: Venue) -> Watch {
    Watch::new(Crowd::builder(venue).attendance(1.0), 20.0)
}

fn record(watch: &Watch, id: u32) -> Record {
    *watch.crowd.frame().people().find(|record| record.id.0 == id).unwrap()
}

fn mood(watch: &Watch, id: u32) -> &str {
    &watch.crowd.catalogue().motions[record(watch, id).leading_motion().0.index()].mood
}

fn is_seated(watch: &Watch, id: u32) -> bool {
    let seat = watch.crowd.venue().seats[id as usize].position;
    watch.last[id as usize].is_none() && record(watch, id).position == seat
}

fn send_for_food(watch: &mut Watch, id: u32) {
    let order = crate::Order::Walk(crate::Destination::Concession);
    watch.crowd.direct(crate::Selection::People(&[SpectatorId(id)]), order).unwrap();
}

#[test]
fn the_middle_seat_edges_out_past_tucked_knees_queues_and_comes_back_with_a_cup() {
    let mut watch = full(theatre(1.2));
    let cup = watch.crowd.catalogue().prop("cup").unwrap();
    send_for_food(&mut watch, 7);
    watch.run_until(10.0, |watch| mood(watch, 7) == "sidestep_right");
    for neighbour in [5, 3, 1] {
        let x = watch.crowd.venue().seats[neighbour].position.x;
        watch.run_until(20.0, |watch| record(watch, 7).position.x < x + 0.1);
        assert_eq!(mood(&watch, neighbour as u32), "tuck");
    }
    watch.run_until(40.0, |watch| record(watch, 7).flags.contains(Flags::QUEUEING));
    assert!(!record(&watch, 7).props.contains(cup));
    watch.run_until(80.0, |watch| mood(watch, 7) == "sidestep_left");
    assert!(record(&watch, 7).props.contains(cup));
    watch.run_until(100.0, |watch| is_seated(watch, 7) && mood(watch, 7) == "drink");
}

#[test]
fn two_people_who_meet_in_a_row_both_arrive() {
    for width in [1.2, 0.9] {
        // The second gets up at every stage of the first one's return.
        for delay in (0..14).map(|delay| 1.5 * f64::from(delay)) {
            let mut watch = full(theatre(width));
            send_for_food(&mut watch, 10);
            watch.run_until(60.0, |watch| record(watch, 10).flags.contains(Flags::QUEUEING));
            watch.run(delay);
            send_for_food(&mut watch, 6);
            watch.run_until(120.0, |watch| !is_seated(watch, 6));
            watch.run_until(200.0, |watch| is_seated(watch, 6) && is_seated(watch, 10));
            assert_eq!(watch.overlaps, 0, "in {width} m, after {delay} s");
            assert_eq!(
                watch.crowd.frame().walking_counts().squeezes,
                0,
                "in {width} m, after {delay} s"
            );
        }
    }
}

#[test]
fn a_stride_covers_the_ground_that_the_motion_says() {
    let mut watch = Watch::new(Trial::corridor().builder(), 60.0);
    watch.run(3.0);
    let (start, mut loops) = (record(&watch, LONE_WALKER), 0.0);
    for _ in 0..600 {
        let before = record(&watch, LONE_WALKER).body_phase[1];
        watch.step();
        loops +=
            f32::from(record(&watch, LONE_WALKER).body_phase[1].wrapping_sub(before)) / 65536.0;
    }
    let catalogue = watch.crowd.catalogue();
    let stride = catalogue.motions[start.body[1].index()].stride
        * catalogue.models[start.model.index()].height;
    let ground = start.position.distance(record(&watch, LONE_WALKER).position);
    assert!(
        (loops * stride / ground - 1.0).abs() < 0.01,
        "{loops} strides of {stride} m in {ground} m"
    );
}

#[test]
fn a_walker_glances_at_a_big_play_and_then_looks_ahead_again() {
    let mut watch = Watch::new(Trial::corridor().builder(), 20.0);
    watch.run(2.0);
    watch.crowd.aim(GazeTarget::Ball, Vec3::new(20.0, 5.0, 40.0)).unwrap();
    let turn = |watch: &Watch| record(watch, LONE_WALKER).gaze_radians()[0].abs();
    watch.post(Event::play("strike", Team::Home));
    watch.run(2.0);
    // They look about them a little at any time.
    assert!(turn(&watch) < 0.51);
    watch.post(Event::play("home_run", Team::Home));
    watch.run_until(7.0, |watch| turn(watch) > 0.7);
    watch.run_until(11.0, |watch| turn(watch) < 0.51);
}

#[test]
fn a_seat_with_no_way_out_is_reported_and_its_owner_stays() {
    assert_eq!(full(theatre(1.2)).crowd.unreachable_seats().count(), 0);
    let mut no_exit = theatre(1.2);
    no_exit.passages.pop();
    assert_eq!(full(no_exit).crowd.unreachable_seats().count(), 15);

    let mut venue = theatre(1.2);
    let far = Seat { position: Vec3::new(5.0, 0.0, 6.0), ..venue.seats[0] };
    venue.add_row("B", [Vec3::ZERO; 4], &[far]);
    let mut watch = full(venue);
    assert_eq!(watch.crowd.unreachable_seats().collect::<Vec<_>>(), [crate::venue::SeatId(15)]);
    watch.post(Event::End);
    watch.run_until(120.0, |watch| watch.inside() == 1);
    assert!(is_seated(&watch, 15));
}
