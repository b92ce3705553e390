//! Plays an eventful game and prints its hashes. `scripts/check_wasm` builds it again for another
//! platform with those in `STADIUM_HASHES`, and it then exits with the number of the first that differs.

use std::process::ExitCode;

use glam::Vec3;
use stadium_controller::venue::{SectionId, Venue};
use stadium_controller::{Crowd, Cut, Error, Event, GazeTarget, Selection, Team};

fn main() -> Result<ExitCode, Error> {
    let hashes = play()?;
    println!("{}", hashes.join(" "));
    let Some(expected) = option_env!("STADIUM_HASHES") else { return Ok(ExitCode::SUCCESS) };
    let mut expected = expected.split(' ');
    let differs = hashes.iter().position(|hash| expected.next() != Some(hash));
    Ok(differs.map_or(ExitCode::SUCCESS, |index| ExitCode::from(index as u8 + 1)))
}

fn play() -> Result<Vec<String>, Error> {
    let mut crowd = Crowd::builder(Venue::ballpark(6_000)).build()?;
    crowd.keep_replay(60.0)?;
    let events = [
        Event::Interval,
        Event::wave(crowd.venue().seats[300].position, 35),
        Event::play("home_run", Team::Home),
        Event::chant(Team::Away, 130.0),
        Event::Rain(true),
        Event::End,
    ];
    let mut hashes = vec![crowd.frame().state_hash()];
    for (number, event) in (0..).zip(events) {
        crowd.post(event)?;
        crowd.cut(Cut::reacting(Selection::Section(SectionId(number)), "hit", Team::Home))?;
        for frame in 0..600 {
            crowd.aim(GazeTarget::Ball, Vec3::new(frame as f32 / 10.0 - 30.0, 8.0, 40.0))?;
            crowd.step(1.0 / 50.0)?;
        }
        hashes.push(crowd.finish()?.state_hash());
    }
    hashes.push(crowd.replay().expect("a replay is being kept").at(33.333)?.state_hash());
    hashes.push(crowd.skip(70.0)?.state_hash());
    Ok(hashes.iter().map(|hash| format!("{hash:016x}")).collect())
}
