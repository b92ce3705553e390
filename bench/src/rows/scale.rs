//! What threads and a crowd ten times as big do: to the host's thread, the frame and the memory.

use std::process::Command;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use stadium_controller::venue::Venue;
use stadium_controller::{Crowd, Output};

use crate::game::{CYCLE_FRAMES, Game, SPECTATORS, park};
use crate::measure::{Comparison, alternate, cpu_ms_each, median};

const MANY: usize = 10 * SPECTATORS;
const CALLS_A_ROUND: usize = 30;

/// The host's thread in a step, once the workers have finished and gone to sleep.
pub fn caller<const PEOPLE: usize>() -> Result<Comparison> {
    let pool = Arc::new(rayon::ThreadPoolBuilder::new().num_threads(2).build()?);
    let mut game = Game::under_way(park(PEOPLE).pool(Arc::clone(&pool)))?;
    let tasks = game.crowd.frame().slices().len();
    let micros = |call: &mut dyn FnMut() -> Result<()>| {
        let after_a_frame = |_| {
            std::thread::sleep(Duration::from_millis(16));
            Ok(1e3 * cpu_ms_each(1, &mut *call)?)
        };
        (0..CALLS_A_ROUND).map(after_a_frame).collect::<Result<_>>().map(median)
    };
    let times = alternate(
        || micros(&mut || game.step()),
        || {
            micros(&mut || {
                (0..tasks).for_each(|_| pool.spawn(|| {}));
                Ok(())
            })
        },
    )?;
    let row = Comparison::of_frames(times, "empty rayon tasks", Some(1.0 / 1.5));
    Ok(Comparison { unit: "µs a frame", ..row }.note("tasks", tasks as f64))
}

pub fn threads() -> Result<Comparison> {
    let (mut two, mut one) =
        (Game::under_way(park(MANY).threads(2))?, Game::under_way(park(MANY).threads(1))?);
    let wall_ms_each = |game: &mut Game<Crowd>| {
        let (began, frames) = (Instant::now(), CYCLE_FRAMES / 4);
        (0..frames).try_for_each(|_| game.step())?;
        game.crowd.finish()?;
        Ok(began.elapsed().as_secs_f64() * 1e3 / f64::from(frames))
    };
    let times = alternate(|| wall_ms_each(&mut two), || wall_ms_each(&mut one))?;
    Ok(Comparison::of_frames(times, "1 worker, wall time", Some(1.7)))
}

pub fn compare(output: Output, most_times: f64) -> Result<Comparison> {
    let game = |people| Game::under_way(park(people).output(output));
    let (mut many, mut usual) = (game(MANY)?, game(SPECTATORS)?);
    let frames = CYCLE_FRAMES / 4;
    let times = alternate(|| many.cpu_ms_each(frames), || usual.cpu_ms_each(frames))?;
    // In a new process, since this one would reuse what other rows have freed.
    let child = Command::new(std::env::current_exe()?)
        .args(["--bytes-a-person", &(output == Output::Changes).to_string()])
        .output()?;
    let bytes = String::from_utf8(child.stdout)?.trim().parse().context("measuring the memory")?;
    Ok(Comparison::of_frames(times, "40,000", Some(most_times.recip()))
        .note("bytes_a_person", bytes))
}

/// The resident memory that a running crowd adds to its venue's.
pub fn bytes_a_person(takes_changes: bool) -> Result<f64> {
    let resident = || {
        memory_stats::memory_stats().map(|memory| memory.physical_mem).context("no memory figures")
    };
    let venue = Arc::new(Venue::ballpark(MANY));
    let output = if takes_changes { Output::Changes } else { Output::Records };
    let before = resident()?;
    let _game = Game::under_way(Crowd::builder(venue).spectators(MANY).threads(0).output(output))?;
    Ok((resident()? - before) as f64 / MANY as f64)
}
