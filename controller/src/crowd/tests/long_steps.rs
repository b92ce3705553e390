use super::*;
use crate::catalogue::Posture::{Seated, Standing};
use crate::playbook::{Play, Reaction};
use crate::venue::SectionId;

const SECTION: Selection = Selection::Section(SectionId(1));

fn seated_park() -> Crowd {
    park(1_000).walking(false).build().unwrap()
}

fn one_step(crowd: &mut Crowd, seconds: f64) {
    crowd.step(seconds).unwrap();
    crowd.finish().unwrap();
}

/// The share who stand, and the mean excitement and loudness.
fn commotion(crowd: &Crowd) -> [f64; 3] {
    let people = in_place(crowd).count() as f64;
    let mean = |of: fn(&SectionMood) -> f32| {
        crowd.frame().sections().map(|it| f64::from(of(it)) * f64::from(it.people)).sum::<f64>()
            / people
    };
    let standing = share(in_place(crowd), |record| motion(crowd, record).to == Standing);
    [standing, mean(|mood| mood.excitement), mean(|mood| mood.loudness)]
}

/// In the frame that the host holds, and in every frame of the next seconds.
fn assert_stays_calm(crowd: &mut Crowd, after: &str) {
    let check = |crowd: &Crowd| {
        let (levels, time) = (commotion(crowd), crowd.frame().time());
        assert!(levels.iter().all(|&level| level < 0.06), "{levels:?} at {time} s, after {after}");
        let mut moods = in_place(crowd).map(|record| &*motion(crowd, record).mood);
        let late = moods.find(|mood| ["cheer", "clap", "wave", "card", "cold"].contains(mood));
        assert_eq!(late, None, "at {time} s, after {after}");
    };
    check(crowd);
    watch(crowd, 4.0, 30.0, check);
}

#[test]
fn no_event_is_reacted_to_after_a_long_step_that_it_fell_in() {
    let near = seated_park().venue().seats[500].position;
    let picture = CardPicture::new([1, 1], &[255; 4]).unwrap();
    for (name, event) in [
        ("a home run", Event::play("home_run", Team::Home)),
        ("a wave", Event::wave(near, 60)),
        ("cards", Event::cards(picture, near, 20.0)),
        ("rain", Event::Rain(true)),
    ] {
        for frames in [0.0, 0.3, 1.0, 3.0] {
            let mut crowd = seated_park();
            crowd.post(event.clone()).unwrap();
            one_step(&mut crowd, 0.5);
            run(&mut crowd, frames);
            one_step(&mut crowd, 600.0);
            assert_stays_calm(&mut crowd, &format!("{name} and {frames} s of frames"));
        }
    }
}

#[test]
fn a_long_step_ends_where_short_steps_do() {
    for seconds in [3.0, 8.0, 14.0, 30.0] {
        let [mut long, mut short] = [(); 2].map(|()| seated_park());
        for crowd in [&mut long, &mut short] {
            crowd.post(Event::play("home_run", Team::Home)).unwrap();
            one_step(crowd, FRAME);
        }
        one_step(&mut long, seconds);
        run(&mut short, seconds);
        let [long, short] = [&long, &short].map(commotion);
        let agree = long.iter().zip(short).all(|(long, short)| (long - short).abs() < 0.08);
        assert!(agree, "{long:?} for {short:?} after {seconds} s");
    }
}

#[test]
fn cuts_and_orders_end_within_a_long_step_unless_they_outlast_it() {
    let mut crowd = seated_park();
    let [cheer, wave] = ["cheer_arms_up", "wave"].map(|it| crowd.catalogue().motion(it).unwrap());
    let playing =
        |crowd: &Crowd| in_place(crowd).filter(|it| it.leading_motion().0 == cheer).count();

    crowd.direct(SECTION, Order::Play(wave, FaceId(0))).unwrap();
    one_step(&mut crowd, 600.0);
    assert_stays_calm(&mut crowd, "an order to play a motion once");

    crowd.cut(Cut::reacting(SECTION, "home_run", Team::Home)).unwrap();
    one_step(&mut crowd, 600.0);
    assert_stays_calm(&mut crowd, "a cut");

    let cut = crowd.cut(Cut::playing(SECTION, cheer, FaceId(0)).lasting(700.0)).unwrap().len();
    one_step(&mut crowd, 600.0);
    assert_eq!(playing(&crowd), cut);
    one_step(&mut crowd, 600.0);
    assert_stays_calm(&mut crowd, "a long cut");

    let told = crowd.direct(SECTION, Order::Play(cheer, FaceId(0))).unwrap().len();
    one_step(&mut crowd, 600.0);
    assert_eq!(playing(&crowd), told);
    crowd.direct(SECTION, Order::Resume).unwrap();
    one_step(&mut crowd, 600.0);
    assert_stays_calm(&mut crowd, "an order to resume");
}

#[test]
fn a_chant_lasts_through_a_long_step_unless_it_was_ended() {
    let mut crowd = seated_park();
    for (beats_a_minute, singing) in [(120.0, 0.6..1.0), (0.0, 0.0..0.001)] {
        crowd.post(Event::chant(Team::Home, beats_a_minute)).unwrap();
        one_step(&mut crowd, 0.5);
        one_step(&mut crowd, 600.0);
        let sings =
            |it: &Record| crowd.catalogue().faces[it.face[1].index()].name.starts_with("sing");
        assert!(singing.contains(&share(fans(&crowd, Team::Home), sings)));
    }
    assert_stays_calm(&mut crowd, "a chant");
}

#[test]
fn an_event_keeps_its_time_while_the_workers_are_late() {
    let (mut crowd, release) = super::frames::stalled();
    crowd.try_step(FRAME).unwrap();
    crowd.post(Event::play("home_run", Team::Home)).unwrap();
    crowd.try_step(0.5).unwrap();
    drop(release);
    one_step(&mut crowd, 600.0);
    assert_stays_calm(&mut crowd, "a home run that waited for a frame");
}

#[test]
fn someone_who_is_sent_out_has_left_after_a_long_step() {
    let mut crowd = park(600).build().unwrap();
    let id = crowd.spectators()[300].id;
    crowd.direct(Selection::People(&[id]), Order::Walk(Destination::Exit)).unwrap();
    one_step(&mut crowd, 600.0);
    assert_eq!(crowd.status(id).unwrap().activity, Activity::Outside);
}

#[test]
fn endless_sequels_go_on_through_a_long_step_with_every_instruction_set() {
    let mut playbook = Playbook::baseball();
    let mut row = Reaction::new("encore", 1.0, Seated, "wave", "shout");
    row.then = Some("encore".to_owned());
    playbook.plays.push(Play::new("encore", 1.0));
    playbook.reactions.push(row);
    let hashes = InstructionSet::available().map(|set| {
        let builder = park(500).walking(false).instruction_set(set);
        let mut crowd = builder.playbook(playbook.clone()).build().unwrap();
        crowd.post(Event::play("encore", Team::Home)).unwrap();
        [0.5, 5.0, 3600.0].into_iter().for_each(|seconds| one_step(&mut crowd, seconds));
        assert!(share(fans(&crowd, Team::Home), |it| motion(&crowd, it).mood == "wave") > 0.8);
        crowd.frame().state_hash()
    });
    assert_eq!(hashes.collect::<std::collections::HashSet<_>>().len(), 1);
}

#[test]
fn a_skip_leaves_no_walker_where_they_were_and_nobody_cheering() {
    let mut crowd = park(3_000).build().unwrap();
    play_to(&mut crowd, 12.0, 30.0, |_| {});
    let is_walking = |record: &&Record| record.flags.contains(Flags::WALKING);
    let before = Vec::from_iter(crowd.frame().walkers().filter(is_walking).copied());
    let frame = crowd.skip(600.0).unwrap();
    let has_moved = |was: &Record| {
        frame.record(was.id).is_none_or(|is| is.position.distance(was.position) > 0.2)
    };
    assert!(before.len() > 10 && share(before.iter(), has_moved) > 0.9);
    assert!((frame.time() - 612.0).abs() < 1e-6 && frame.walking_counts().walking > 0);
    assert_eq!(share(in_place(&crowd), |it| motion(&crowd, it).mood == "cheer"), 0.0);
}

#[test]
fn a_skip_brings_people_in_and_takes_them_home() {
    let mut crowd = park(1_500).start_outside(true).build().unwrap();
    for (event, inside) in [(Event::GatesOpen, 1_500), (Event::End, 0)] {
        crowd.post(event).unwrap();
        let people = crowd.skip(3600.0).unwrap().people();
        assert_eq!(people.filter(|it| !it.flags.contains(Flags::STAFF)).count(), inside);
    }
}
