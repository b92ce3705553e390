//! Replays and checkpoints.

use super::*;

fn records(frame: Frame) -> Vec<Record> {
    let steady = |mut record: Record| {
        record.flags.set(Flags::TELEPORTED, false);
        record
    };
    frame.people().copied().map(steady).collect()
}

#[test]
fn a_replayed_frame_equals_the_live_one_in_any_order_and_from_a_file() {
    let (mut crowd, mut live) = (park(800).threads(2).build().unwrap(), Vec::new());
    crowd.keep_replay(20.0).unwrap();
    play_to(&mut crowd, 30.0, 23.0, |crowd| {
        live.push((crowd.frame().time(), records(crowd.frame())))
    });
    let (replay, mut file) = (crowd.replay().unwrap(), Vec::new());
    replay.write(&mut file, crowd.venue(), crowd.catalogue()).unwrap();
    let read = Replay::read(&file[..], crowd.venue(), crowd.catalogue()).unwrap();
    // The live crowd goes on, and forgets.
    run(&mut crowd, 25.0);
    live.retain(|frame| frame.0 >= 10.0);
    for mut replay in [replay, read] {
        assert!((9.9..=10.0).contains(replay.span().start()), "{:?}", replay.span());
        let jumps = (0..40).map(|it| &live[it * 173 % live.len()]);
        for (time, expected) in live.iter().rev().chain(&live).chain(jumps) {
            assert!(records(replay.at(*time).unwrap()) == *expected, "at {time} s");
        }
        assert!(matches!(replay.at(9.0).err(), Some(Error::OutOfRange { .. })));
    }
}

#[test]
fn a_replay_shows_a_cut_and_spans_a_skip() {
    let mut crowd = park(400).build().unwrap();
    crowd.keep_replay(400.0).unwrap();
    run(&mut crowd, 1.0);
    let section = Selection::Section(venue::SectionId(0));
    crowd.cut(Cut::reacting(section, "home_run", Team::Home)).unwrap();
    run(&mut crowd, FRAME);
    let cut = (crowd.frame().time(), crowd.frame().state_hash());
    let skipped = crowd.skip(300.0).map(|frame| (frame.time(), frame.state_hash())).unwrap();
    let mut replay = crowd.replay().unwrap();
    for (time, hash) in [cut, skipped] {
        assert_eq!(replay.at(time).unwrap().state_hash(), hash);
    }
    assert!(replay.at(150.0).unwrap().people().count() >= 400);
}

#[test]
fn slow_motion_is_smooth_between_ticks() {
    let mut crowd = park(800).build().unwrap();
    crowd.keep_replay(1.0).unwrap();
    play_to(&mut crowd, 30.0, 30.0, |_| {});
    let mut replay = crowd.replay().unwrap();
    let (mut last, mut moved) = (records(replay.at(29.0).unwrap()), 0);
    for frame in 1..=600 {
        let now = replay.at(29.0 + f64::from(frame) / 600.0).unwrap();
        for (was, is) in last.iter().filter_map(|was| Some((was, now.record(was.id)?))) {
            let metres = was.position.distance(is.position);
            let turn = (was.gaze_radians()[0] - is.gaze_radians()[0]).abs();
            assert!(metres < 0.02 && turn < 0.03, "{was:?} became {is:?} in frame {frame}");
            moved += u32::from(metres > 0.0);
        }
        last = records(now);
    }
    assert!(moved > 600 * 30, "{moved}");
}

#[test]
fn a_restored_crowd_goes_on_bit_for_bit() {
    for (threads, output) in [(0, Output::Records), (2, Output::Changes)] {
        let mut crowd = park(800).threads(threads).output(output).build().unwrap();
        crowd.keep_replay(5.0).unwrap();
        play_to(&mut crowd, 8.0, 30.0, |_| {});
        let section = Selection::Section(venue::SectionId(1));
        crowd.cut(Cut::reacting(section, "hit", Team::Away)).unwrap();
        crowd.post(Event::play("run", Team::Away)).unwrap();
        let checkpoint = crowd.checkpoint().unwrap();
        let future = |crowd: &mut Crowd| {
            let mut frames = vec![Vec::from_iter(crowd.frame().people().copied())];
            play_to(crowd, 30.0, 30.0, |crowd| {
                frames.push(crowd.frame().people().copied().collect())
            });
            (frames, crowd.replay().unwrap().at(27.0).unwrap().state_hash())
        };
        let (first, mut cursor) = (future(&mut crowd), ChangeCursor::default());
        for _ in 0..2 {
            crowd.dismiss(section).unwrap();
            crowd.step(0.4).unwrap().changes(&mut cursor).count();
            crowd.restore(&checkpoint).unwrap();
            assert_eq!(crowd.frame().changes(&mut cursor).len(), crowd.id_count());
            assert!(future(&mut crowd) == first);
        }
        assert_eq!(park(800).build().unwrap().restore(&checkpoint), Err(Error::ForeignCheckpoint));
    }
}

#[test]
fn a_cut_is_in_the_replay_from_the_frame_that_showed_it() {
    let mut crowd = park(600).build().unwrap();
    crowd.keep_replay(5.0).unwrap();
    (0..61).for_each(|_| _ = crowd.step(FRAME).unwrap());
    let section = Selection::Section(venue::SectionId(1));
    let people = crowd.cut(Cut::reacting(section, "home_run", Team::Home)).unwrap().to_vec();
    let motions =
        |frame: Frame| Vec::from_iter(people.iter().map(|&id| frame.record(id).unwrap().body));
    let (time, live) = (crowd.frame().time(), motions(crowd.frame()));
    run(&mut crowd, 1.0);
    let mut replay = crowd.replay().unwrap();
    assert_eq!(replay.frame().state_hash(), crowd.frame().state_hash());
    assert_eq!(motions(replay.at(time).unwrap()), live);
    assert_ne!(motions(replay.at(time - FRAME).unwrap()), live);
}

#[test]
fn saving_and_keeping_a_replay_change_nothing_and_outlast_a_rollback() {
    let [mut crowd, mut twin] = [(); 2].map(|()| park(600).build().unwrap());
    for crowd in [&mut crowd, &mut twin] {
        crowd.post_at(Event::play("home_run", Team::Home), 0.5).unwrap();
    }
    let checkpoint = crowd.checkpoint().unwrap();
    crowd.keep_replay(5.0).unwrap();
    crowd.restore(&checkpoint).unwrap();
    crowd.save().unwrap();
    let hashes = [&mut crowd, &mut twin].map(|crowd| crowd.skip(2.0).unwrap().state_hash());
    assert_eq!(hashes[0], hashes[1]);
    assert_eq!(crowd.replay().unwrap().span(), 0.0..=2.0);
}
