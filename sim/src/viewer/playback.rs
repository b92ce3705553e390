//! The viewer's clock: the live game, and going back into it.

use std::ops::RangeInclusive;

use anyhow::Result;
use stadium_game::Show;

use crate::flags::RecordArgs;
use crate::output::note;

pub const SPEEDS: [f64; 2] = [1.0 / 16.0, 16.0];
const FRAME_SECONDS: f64 = 1.0 / 60.0;
/// How far back the timeline reaches when nothing is recorded.
const KEPT_SECONDS: f64 = 30.0;
/// An instant replay goes back this far, and plays at this speed.
const INSTANT_SECONDS: f64 = 5.0;
const INSTANT_SPEED: f64 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    Pause,
    Step,
    Hasten(f64),
    Reverse,
    /// Starts an instant replay, or ends one.
    Replay,
    /// To a game time.
    Seek(f64),
    /// By so many seconds.
    Jump(f64),
    /// Back to the live game, if there is one.
    Live,
}

/// The live game waits while a replay is shown.
pub struct Playback {
    pub paused: bool,
    /// Never negative.
    pub speed: f64,
    pub is_backward: bool,
    /// None when the replay is a file's.
    live: Option<Live>,
    has_jumped: bool,
}

struct Live {
    record: RecordArgs,
    /// When keeping began, and how much is kept.
    since: f64,
    kept_seconds: f64,
}

impl Playback {
    pub fn new(show: &mut Show, speed: f64, record: RecordArgs) -> Result<Self> {
        let kept_seconds = record.seconds().unwrap_or(KEPT_SECONDS);
        let live = Live { record, since: show.frame().time(), kept_seconds };
        let live = show.replay().is_none().then_some(live);
        if live.is_some() {
            show.keep_replay(kept_seconds)?;
        }
        let (paused, is_backward) = (speed == 0.0, speed < 0.0);
        let speed = if paused { 1.0 } else { speed.abs() };
        Ok(Self { paused, speed, is_backward, live, has_jumped: false })
    }

    pub fn has_live_game(&self) -> bool {
        self.live.is_some()
    }

    /// The game times that can be shown.
    pub fn span(&self, show: &Show) -> RangeInclusive<f64> {
        let now = show.frame().time();
        match (show.replay(), &self.live) {
            (Some(replay), _) => replay.span(),
            (_, Some(live)) => live.since.max(now - live.kept_seconds)..=now,
            _ => now..=now,
        }
    }

    /// Whether time has jumped since the last call, which is a cut.
    pub fn take_jump(&mut self) -> bool {
        std::mem::take(&mut self.has_jumped)
    }

    /// Moves on by so much of the user's time.
    pub fn play(&mut self, show: &mut Show, seconds: f64) -> Result<()> {
        if self.paused { Ok(()) } else { self.advance(show, seconds * self.speed) }
    }

    pub fn control(&mut self, show: &mut Show, control: Control) -> Result<()> {
        let now = show.frame().time();
        match control {
            Control::Pause => self.paused = !self.paused,
            Control::Step => {
                self.paused = true;
                self.advance(show, FRAME_SECONDS)?;
            }
            Control::Hasten(factor) => {
                self.speed = (self.speed * factor).clamp(SPEEDS[0], SPEEDS[1])
            }
            Control::Reverse => {
                self.seek(show, now)?;
                (self.is_backward, self.paused) = (!self.is_backward, false);
            }
            Control::Replay if show.replay().is_some() && self.has_live_game() => {
                self.control(show, Control::Live)?;
                self.paused = false;
            }
            Control::Replay => {
                self.control(show, Control::Jump(-INSTANT_SECONDS))?;
                (self.speed, self.is_backward, self.paused) = (INSTANT_SPEED, false, false);
            }
            Control::Jump(seconds) if seconds > 0.0 && show.replay().is_none() => {
                show.advance(seconds)?;
                show.finish()?;
                self.has_jumped = true;
            }
            Control::Jump(seconds) => self.control(show, Control::Seek(now + seconds))?,
            Control::Seek(time) => {
                self.seek(show, time)?;
                self.has_jumped |= show.frame().time() != now;
            }
            Control::Live if show.replay().is_some() && self.has_live_game() => {
                show.watch(None)?;
                (self.speed, self.is_backward) = (1.0, false);
                self.has_jumped |= show.frame().time() != now;
            }
            Control::Live => {}
        }
        Ok(())
    }

    /// Writes what `--record` asked for.
    pub fn finish(&self, show: &mut Show) -> Result<()> {
        show.finish()?;
        self.live.as_ref().map_or(Ok(()), |live| live.record.write(show.crowd()))
    }

    fn advance(&mut self, show: &mut Show, seconds: f64) -> Result<()> {
        if show.replay().is_none() {
            self.make_room(show)?;
            return Ok(show.advance_live(seconds)?);
        }
        let time = show.frame().time() + if self.is_backward { -seconds } else { seconds };
        self.seek(show, time)?;
        if time > *self.span(show).end() { self.control(show, Control::Live) } else { Ok(()) }
    }

    /// Shows the nearest time that has been kept.
    fn seek(&mut self, show: &mut Show, time: f64) -> Result<()> {
        if show.replay().is_none() {
            show.finish()?;
            show.watch(show.crowd().replay())?;
        }
        let (first, last) = self.span(show).into_inner();
        Ok(show.play_to(time.clamp(first, last))?)
    }

    /// A recording that fills its file goes on as the newest part that fits.
    fn make_room(&mut self, show: &mut Show) -> Result<()> {
        let (first, last) = self.span(show).into_inner();
        if let Some(live) = self.live.as_mut().filter(|live| live.record.is_full(show.crowd())) {
            live.kept_seconds = 0.9 * (last - first);
            note!(
                "warning: the replay is full, so only its last {:.0} s are kept",
                live.kept_seconds
            );
            show.keep_replay(live.kept_seconds)?;
        }
        Ok(())
    }
}
