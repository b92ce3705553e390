//! Ten seconds of replay with a home run in them, against keeping each frame's records.

use anyhow::{Context, Result};
use stadium_controller::{Event, Output, Record, Team};

use crate::game::{FRAME_SECONDS, Game, SPECTATORS, park};
use crate::measure::{Comparison, cpu_ms_each};

const FRAMES: u32 = 600;
const MOST_MEGABYTES: f64 = 25.0;

pub fn compare() -> Result<Comparison> {
    let play = |seconds_kept: f64| {
        let mut game = Game::under_way(park(SPECTATORS).output(Output::Changes))?;
        game.crowd.keep_replay(seconds_kept)?;
        game.crowd.post(Event::play("home_run", Team::Home))?;
        anyhow::Ok((game.cpu_ms_each(FRAMES)?, game))
    };
    let ((plain_ms, _), (recording_ms, game)) = (play(0.0)?, play(10.0)?);
    let mut replay = game.crowd.replay().context("no replay was kept")?;
    let mut time = *replay.span().end();
    let backward_ms = cpu_ms_each(FRAMES - 2, || {
        time -= f64::from(FRAME_SECONDS);
        Ok(replay.at(time).map(drop)?)
    })?;
    let records = FRAMES as usize * SPECTATORS * size_of::<Record>();
    let sizes = [replay.bytes(), records].map(|bytes| bytes as f64 / 1e6);
    let row =
        Comparison::of_frames(sizes, "every frame's records", Some(sizes[1] / MOST_MEGABYTES));
    Ok(Comparison { unit: "MB", ..row }
        .note("frame_ms", plain_ms)
        .note("frame_ms_recording", recording_ms)
        .note("frame_ms_backward", backward_ms))
}
