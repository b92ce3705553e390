use std::sync::{Arc, mpsc};

use glam::Vec3;

use super::*;
use crate::{ids::ZoneId, zone::Message};

#[test]
fn what_is_posted_in_one_frame_first_shows_in_the_next() {
    for threads in [0, 2] {
        let [mut told, mut untold] = [(); 2].map(|()| park(800).threads(threads).build().unwrap());
        for step in 1..=5 {
            if step == 4 {
                let (people, point) =
                    (Selection::Section(venue::SectionId(0)), Vec3::new(40.0, 30.0, 0.0));
                told.direct(people, Order::Look(point)).unwrap();
            }
            let (told, untold) = (told.step(FRAME).unwrap(), untold.step(FRAME).unwrap());
            assert_eq!(told.number(), step - 1);
            assert_eq!(told.state_hash() != untold.state_hash(), step == 5, "at step {step}");
        }
    }
}

/// The hash after a few seconds that use every kind of message between zones.
fn eventful_hash(builder: CrowdBuilder) -> u64 {
    let mut crowd = builder.build().unwrap();
    let near = crowd.venue().seats[900].position;
    for frame in 0..330 {
        match frame {
            0 => crowd.post(Event::Wave { near, starters: 35 }).unwrap(),
            120 => crowd.post(Event::play("home_run", Team::Home)).unwrap(),
            130 => drop(
                crowd
                    .cut(Cut::reacting(Selection::People(&[SpectatorId(5)]), "run", Team::Away))
                    .unwrap(),
            ),
            200 => crowd.post(Event::chant(Team::Away, 120.0)).unwrap(),
            _ => {}
        }
        crowd.step(FRAME).unwrap();
    }
    crowd.finish().unwrap().state_hash()
}

#[test]
fn threads_batching_and_instruction_set_never_change_the_hash() {
    let expected = eventful_hash(park(3_000));
    for threads in [1, 2, 7] {
        assert_eq!(eventful_hash(park(3_000).threads(threads)), expected, "{threads} threads");
    }
    for tasks in [1, 3, 19, 1_000] {
        assert_eq!(eventful_hash(park(3_000).threads(2).tasks(tasks)), expected, "{tasks} tasks");
    }
    for set in InstructionSet::available() {
        assert_eq!(eventful_hash(park(3_000).instruction_set(set)), expected, "{set:?}");
    }
    assert_ne!(eventful_hash(park(3_000).seed(2)), expected);
}

#[test]
fn records_and_changes_both_give_each_frame_whole() {
    let mut crowds =
        [Output::Records, Output::Changes].map(|it| park(1_500).output(it).build().unwrap());
    // One reader takes every frame, and two miss some: a few, and more than the journal holds.
    let mut readers = [1, 7, 290]
        .map(|period| (period, crowds[1].frame().states().to_vec(), ChangeCursor::default()));
    for frame in 0..900 {
        for crowd in &mut crowds {
            match frame {
                0 => crowd.post(Event::Interval).unwrap(),
                300 => crowd.post(Event::play("home_run", Team::Home)).unwrap(),
                500 => crowd.post(Event::Rain(true)).unwrap(),
                _ => {}
            }
            crowd.step(0.047).unwrap();
            let section = Selection::Section(venue::SectionId(frame / 100));
            match frame % 50 {
                7 => drop(crowd.cut(Cut::reacting(section, "home_run", Team::Away)).unwrap()),
                30 => drop(crowd.seat_walkers(section, 1.0).unwrap()),
                _ => {}
            }
        }
        let [records, changes] = crowds.each_ref().map(Crowd::frame);
        for (_, states, cursor) in readers.iter_mut().filter(|it| frame % it.0 == 0) {
            changes.changes(cursor).for_each(|state| states[state.id().index()] = *state);
            let evaluated = states
                .iter()
                .filter(|it| it.is_present())
                .map(|it| it.record(changes.environment()));
            let mut pairs = records.people().zip(evaluated.clone());
            assert_eq!(pairs.find(|(a, b)| *a != b), None, "frame {frame}");
            assert_eq!(records.people().count(), evaluated.count());
        }
    }
}

#[test]
fn few_states_change_in_a_calm_frame() {
    let (mut crowd, mut cursor) = (park(3_000).build().unwrap(), ChangeCursor::default());
    run(&mut crowd, 20.0);
    assert_eq!(crowd.frame().changes(&mut cursor).len(), crowd.id_count());
    let changes: usize =
        (0..600).map(|_| crowd.step(FRAME).unwrap().changes(&mut cursor).len()).sum();
    assert!((600..600 * 3_000 / 50).contains(&changes), "{changes}");
}

/// A crowd whose one worker is kept busy until the sender is dropped.
pub fn stalled() -> (Crowd, mpsc::Sender<()>) {
    let pool = Arc::new(rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap());
    let crowd = park(800).pool(Arc::clone(&pool)).build().unwrap();
    let ((release, released), (busy, is_busy)) = (mpsc::channel(), mpsc::channel());
    pool.spawn(move || {
        busy.send(()).unwrap();
        released.recv().unwrap_err();
    });
    is_busy.recv().unwrap();
    (crowd, release)
}

#[test]
fn the_step_that_never_waits_hands_back_the_older_frame_and_loses_nothing() {
    let (mut crowd, release) = stalled();
    crowd.try_step(0.25).unwrap();
    crowd.post(Event::play("home_run", Team::Home)).unwrap();
    for _ in 0..3 {
        assert_eq!(crowd.try_step(0.25).unwrap().number(), 0);
    }
    drop(release);
    assert_eq!(crowd.step(0.25).unwrap().time(), 0.25);
    assert_eq!(crowd.finish().unwrap().time(), 1.25);
    run(&mut crowd, 3.0);
    assert!(share(fans(&crowd, Team::Home), |record| record.excitement > 100) > 0.8);
}

#[test]
fn a_pool_that_the_host_keeps_busy_hangs_no_step_and_changes_no_result() {
    let ((mut crowd, release), mut twin) = (stalled(), park(800).build().unwrap());
    run(&mut crowd, 1.0);
    drop(release);
    run(&mut crowd, 1.0);
    run(&mut twin, 2.0);
    assert_eq!(crowd.frame().state_hash(), twin.frame().state_hash());
}

#[test]
fn a_flood_of_events_is_refused_at_its_limit_and_drowns_no_home_run() {
    let mut crowd = park(800).build().unwrap();
    let near = crowd.venue().seats[0].position;
    let mut flood = |first: Event| {
        crowd.post(first).unwrap();
        let more = [Event::play("pitch", Team::Neutral), Event::Wave { near, starters: 1 }];
        let refusal = more.iter().cycle().find_map(|event| crowd.post(event.clone()).err());
        assert!(refusal.unwrap().to_string().contains("events in one frame is 4097"));
        crowd.step(0.0).unwrap();
    };
    flood(Event::play("home_run", Team::Home));
    (0..2).for_each(|_| flood(Event::Rain(false)));
    // While the game is paused nothing is heard, so nothing but the limit empties the queues.
    let kept = allocation_counter::measure(|| (0..6).for_each(|_| flood(Event::Rain(false))));
    assert!(kept.bytes_current < 1 << 20, "{kept:?}");
    run(&mut crowd, 3.0);
    assert!(share(fans(&crowd, Team::Home), |record| record.excitement > 100) > 0.8);
}

#[test]
fn dropping_the_crowd_with_work_in_flight_neither_waits_nor_leaks() {
    let (mut crowd, release) = stalled();
    crowd.try_step(FRAME).unwrap();
    let world = Arc::downgrade(&crowd.world);
    drop(crowd);
    assert!(world.strong_count() > 0, "the tasks had not run yet");
    drop(release);
    let freed = (0..3_000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        world.strong_count() == 0
    });
    assert!(freed);
}

#[test]
fn a_panic_in_a_task_reaches_the_host_as_an_error() {
    for threads in [0, 2] {
        let mut crowd = park(800).threads(threads).build().unwrap();
        crowd.inputs.send(ZoneId(1), Message::Panic);
        crowd.step(FRAME).unwrap();
        for _ in 0..2 {
            assert_eq!(crowd.step(FRAME).err(), Some(Error::TaskPanicked("asked to".to_owned())));
        }
        assert_eq!(crowd.frame().number(), 0);
    }
}

#[test]
fn a_warm_frame_allocates_only_to_start_its_task() {
    for (threads, allowed) in [(0, 0), (1, 600 + 600 / 30)] {
        let mut crowd = park(6_000).threads(threads).build().unwrap();
        let mut ten_seconds = || {
            crowd.post(Event::play("home_run", Team::Home)).unwrap();
            for _ in 0..600 {
                crowd.step(FRAME).unwrap();
            }
        };
        (0..3).for_each(|_| ten_seconds());
        // Rayon boxes each task, and adds a block to its queue for every 63 tasks.
        let allocations = allocation_counter::measure(ten_seconds).count_total;
        assert!(allocations <= allowed, "{allocations} allocations with {threads} threads");
    }
}

#[test]
fn wrong_input_is_refused_and_changes_nothing() {
    let [mut crowd, mut twin] = [(); 2].map(|()| park(300).build().unwrap());
    let errors = [
        crowd.step(f64::NAN).map(drop),
        crowd.step(-0.1).map(drop),
        crowd.aim(GazeTarget::Ball, Vec3::NAN),
        crowd.post(Event::play("goal", Team::Home)),
        crowd.post(Event::chant(Team::Home, -1.0)),
        crowd
            .cut(Cut::reacting(
                Selection::People(&[SpectatorId(1), SpectatorId(300)]),
                "run",
                Team::Home,
            ))
            .map(drop),
        crowd
            .cut(Cut::playing(Selection::People(&[SpectatorId(1)]), MotionId(999), FaceId(0)))
            .map(drop),
    ];
    assert!(errors.iter().all(Result::is_err), "{errors:?}");
    run(&mut crowd, 1.0);
    run(&mut twin, 1.0);
    assert_eq!(crowd.frame().state_hash(), twin.frame().state_hash());
}

#[test]
fn a_catalogue_that_cannot_sit_down_is_refused() {
    let mut catalogue = Catalogue::builtin();
    catalogue.motions.retain(|motion| motion.mood != "settle");
    let error = park(10).catalogue(catalogue).build().err().unwrap();
    assert!(error.to_string().contains("standing to seated"), "{error}");
}
