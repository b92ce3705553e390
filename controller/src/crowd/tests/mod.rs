//! The crowd's behaviour, through its public calls.

mod close_up;
mod cuts;
mod frame_rates;
mod frames;
mod history;
mod jobs;
mod limits;
mod long_steps;
mod loudness;
mod names;
mod orders;
mod places;
mod playbooks;
mod population;
mod reactions;
mod saving;
mod soak;
mod thinning;
mod together;
mod walking;
mod walks;

use crate::catalogue::Motion;
use crate::venue::Venue;
use crate::*;

const FRAME: f64 = 1.0 / 60.0;

fn park(spectators: usize) -> CrowdBuilder {
    Crowd::builder(Venue::ballpark(spectators)).spectators(spectators).threads(0)
}

/// Steps at 60 Hz and waits for the last frame.
fn run(crowd: &mut Crowd, seconds: f64) {
    watch(crowd, seconds, 60.0, |_| {});
}

/// Steps, and shows each frame to `look` as soon as it is made.
fn watch(crowd: &mut Crowd, seconds: f64, fps: f64, mut look: impl FnMut(&Crowd)) {
    for _ in 0..(seconds * fps).round() as usize {
        crowd.step(fps.recip()).unwrap();
        crowd.finish().unwrap();
        look(crowd);
    }
}

/// The spectators who are in their places.
fn in_place(crowd: &Crowd) -> impl Iterator<Item = &Record> {
    let away = [Flags::WALKING, Flags::QUEUEING, Flags::STAFF];
    crowd
        .frame()
        .people()
        .filter(move |record| !away.iter().any(|&flag| record.flags.contains(flag)))
}

fn fans(crowd: &Crowd, team: Team) -> impl Iterator<Item = &Record> {
    in_place(crowd).filter(move |record| crowd.spectators()[record.id.index()].team == team)
}

fn motion<'a>(crowd: &'a Crowd, record: &Record) -> &'a Motion {
    &crowd.catalogue().motions[record.leading_motion().0.index()]
}

fn share<'a>(people: impl Iterator<Item = &'a Record>, test: impl Fn(&Record) -> bool) -> f64 {
    let (passed, all) =
        people.fold((0, 0), |(passed, all), record| (passed + u32::from(test(record)), all + 1));
    assert!(all > 0, "nobody to measure");
    f64::from(passed) / f64::from(all)
}

/// Steps to `end`, and gives the crowd an eventful game at fixed times on the way.
fn play_to(crowd: &mut Crowd, end: f64, fps: f64, mut look: impl FnMut(&mut Crowd)) {
    let near = crowd.venue().seats[crowd.venue().seats.len() / 5].position;
    let events = [
        (0.31, Event::Interval),
        (2.0, Event::wave(near, 35)),
        (9.013, Event::play("home_run", Team::Home)),
        (14.5, Event::chant(Team::Home, 120.0)),
        (17.77, Event::chant(Team::Home, 150.0)),
        (21.1, Event::Rain(true)),
        (24.0, Event::End),
    ];
    let first = (crowd.finish().unwrap().time() * fps).round() as usize;
    for frame in first..(end * fps).round() as usize {
        let step = frame as f64 / fps..(frame + 1) as f64 / fps;
        for (time, event) in events.iter().filter(|it| step.contains(&it.0)) {
            crowd.post_at(event.clone(), *time).unwrap();
        }
        for time in (0..1000).map(|tenth| f64::from(tenth) / 10.0).filter(|it| step.contains(it)) {
            let ball = glam::Vec3::new(20.0 * time.sin() as f32, 5.0, 30.0);
            crowd.aim_at(GazeTarget::Ball, ball, time).unwrap();
        }
        if step.contains(&5.55) {
            let section = Selection::Section(venue::SectionId(2));
            crowd.direct_at(section, Order::Walk(Destination::Concession), 5.55).unwrap();
        }
        crowd.step(fps.recip()).unwrap();
        crowd.finish().unwrap();
        look(crowd);
    }
}
