//! The crowd's behaviour, through its public calls.

mod cuts;
mod frames;
mod limits;
mod long_steps;
mod loudness;
mod names;
mod orders;
mod population;
mod reactions;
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
