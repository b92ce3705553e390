//! The whole controller with every behaviour on: a busy frame, its worst frame, a cut, and thinning.

use anyhow::{Result, ensure};
use glam::{Mat4, Vec3};
use stadium_controller::{Crowd, Cut, Event, Output, Selection, Team};

use super::walking::Counterflow;
use crate::game::{CYCLE_FRAMES, FRAME_SECONDS, Game, SPECTATORS, park};
use crate::measure::{Comparison, ROUNDS, alternate, cpu_ms_each, mean, median};
use crate::peers::dodgy_crowd::DodgyCrowd;

const WALKERS: u32 = 1_000;
/// Walkers step 20 times a second on both sides.
const FRAMES_A_STEP: u32 = 3;
const CUT_PEOPLE: usize = 500;

/// With 1,000 on the move, as the rush of an interval ebbs.
pub fn compare(output: Output, target: f64) -> Result<Comparison> {
    let (mut game, mut walkers) = (Game::under_way(park(SPECTATORS).output(output))?, Vec::new());
    let mut bevy = Game::like(&park(SPECTATORS).walking(false).build()?);
    let (mut dodgy, mut concourse) = (DodgyCrowd::default(), Counterflow::new(WALKERS as usize));
    let ours = || {
        let walking = |game: &Game<Crowd>| game.crowd.frame().walking_counts().walking;
        game.crowd.post(Event::Interval)?;
        game.pass(40.0)?;
        while walking(&game) > WALKERS + 130 {
            game.pass(0.25)?;
        }
        let before = walking(&game);
        let time = game.cpu_ms_each(CYCLE_FRAMES);
        walkers.push(f64::from(before + walking(&game)) / 2.0);
        time
    };
    let peer = || {
        cpu_ms_each(CYCLE_FRAMES, || {
            bevy.step();
            let frames_left = FRAMES_A_STEP - 1 - bevy.frame % FRAMES_A_STEP;
            if frames_left == FRAMES_A_STEP - 1 {
                concourse.step(|people, side| dodgy.step(people, side));
            }
            let back = frames_left as f32 * FRAME_SECONDS;
            bevy.crowd.place(concourse.people.iter().map(|who| who.position - who.velocity * back));
            Ok(())
        })
    };
    let times = alternate(ours, peer)?;
    Ok(Comparison::of_frames(times, "bevy_ecs and dodgy_2d", Some(target))
        .note("our_walkers", mean(&walkers)))
}

/// The worst frame of the ten seconds after a home run, against the median of the ten before.
/// Every round plays the same frames, so each frame's time is its median over the rounds.
pub fn spike() -> Result<Comparison> {
    const FRAMES: usize = 600;
    let mut times = vec![Vec::new(); 2 * FRAMES];
    for _ in 0..ROUNDS {
        let mut game = Game::under_way(park(SPECTATORS))?;
        for (frame, times) in times.iter_mut().enumerate() {
            if frame == FRAMES {
                game.crowd.post(Event::play("home_run", Team::Home))?;
            }
            times.push(game.cpu_ms_each(1)?);
        }
    }
    let mut before: Vec<f64> = times.into_iter().map(median).collect();
    let worst = before.split_off(FRAMES).into_iter().fold(0.0, f64::max);
    Ok(Comparison::of_frames([worst, median(before)], "the median frame", Some(1.0 / 3.0)))
}

/// All that a staged cut costs: the call, and what it adds to the two frames that take it in.
pub fn cut() -> Result<Comparison> {
    let mut game = Game::under_way(park(SPECTATORS))?;
    let (mut calls, mut after, mut usual) = (Vec::new(), Vec::new(), Vec::new());
    for shot in 0..20 * ROUNDS {
        game.cpu_ms_each(28)?;
        usual.push(game.cpu_ms_each(2)?);
        let view_projection = view(shot as f32, 0.5);
        let people = Selection::LargestInView { view_projection, most: CUT_PEOPLE };
        let mut changed = 0;
        let call = cpu_ms_each(1, || {
            changed = game.crowd.cut(Cut::reacting(people, "home_run", Team::Home))?.len();
            Ok(())
        })?;
        let next = game.cpu_ms_each(2)?;
        if changed == CUT_PEOPLE {
            calls.push(call);
            after.push(next);
        }
    }
    ensure!(calls.len() >= ROUNDS, "too few shots had {CUT_PEOPLE} people in them");
    let [call, after, usual] = [calls, after, usual].map(median);
    let times = [call + 2.0 * (after - usual), usual];
    Ok(Comparison { unit: "ms", ..Comparison::of_frames(times, "a whole frame", Some(4.0)) }
        .note("the_call_ms", call))
}

/// With a quarter of the crowd in view.
pub fn thinning() -> Result<Comparison> {
    let (mut thinned, mut full) =
        (Game::under_way(park(SPECTATORS))?, Game::under_way(park(SPECTATORS))?);
    let share_in = |view: Mat4| {
        let clip = full.crowd.frame().people().map(|record| view * record.position.extend(1.0));
        clip.filter(|clip| clip.x.abs().max(clip.y.abs()) < clip.w).count() as f64
            / SPECTATORS as f64
    };
    let views = (1..150).map(|degrees| view(3.0, (degrees as f32).to_radians()));
    let (view, share) =
        views.map(|view| (view, share_in(view))).find(|seen| seen.1 >= 0.25).unwrap_or_default();
    thinned.crowd.thin_outside(Some(view))?;
    let times = alternate(|| thinned.cpu_ms_each(CYCLE_FRAMES), || full.cpu_ms_each(CYCLE_FRAMES))?;
    Ok(Comparison::of_frames(times, "thinning off", None).note("share_in_view", share))
}

/// From the mound.
fn view(yaw: f32, field_of_view: f32) -> Mat4 {
    let (eye, (sin, cos)) = (Vec3::new(0.0, 2.0, 18.0), yaw.sin_cos());
    glam::camera::rh::proj::vulkan::perspective(field_of_view, 16.0 / 9.0, 0.1, 1e3)
        * glam::camera::rh::view::look_at_mat4(eye, eye + Vec3::new(sin, 0.15, cos), Vec3::Y)
}
