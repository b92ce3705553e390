//! Plays the game through each frame's shutter, and draws the frames that are wanted.
//!
//! The game takes the same steps and cuts whether or not a frame is drawn, so that `--only` gives the
//! frames of the whole run.

use std::ops::RangeInclusive;

use anyhow::Result;
use stadium_game::Show;

use super::args::{Args, Switch};
use super::cameras::Cameras;
use super::destination::Destination;
use crate::broadcast::{Broadcast, Moment, Shot, Subject};
use crate::flags::{ColouringChoice, UsageError};
use crate::output::Layers;
use crate::progress::{self, Meter};

/// For a frame that has no earlier ones to smooth its edges with.
const STILL_SAMPLES: u32 = 4;
const LENS_SAMPLES: u32 = 32;
/// Progress is shown after at most this many.
const SAMPLES_IN_A_PART: u32 = 8;
/// A shot's first frame has none before it, so its motion is measured over this much of the next.
const LOOK_AHEAD: f64 = 0.5;

pub struct Take<'a> {
    args: &'a Args,
    broadcast: &'a mut Broadcast,
    cameras: Cameras,
    shot: Shot,
    /// The game time of the first frame, and from each to the next.
    start: f64,
    step: f64,
    /// The frame before, for motion vectors.
    before: Option<Moment>,
}

/// What is done at one time within a frame.
#[derive(Clone, Copy)]
enum Stop {
    /// Noting where everything is, at the frame's own time.
    Middle,
    /// Drawing from the first of these samples up to the second.
    Samples([u32; 2]),
}

impl<'a> Take<'a> {
    pub fn new(
        args: &'a Args,
        broadcast: &'a mut Broadcast,
        cameras: Cameras,
        (fps, is_exr): (f64, bool),
    ) -> Result<Self> {
        let is_on = |switch: Option<Switch>, usual| switch.map_or(usual, |it| it == Switch::On);
        let shot = Shot {
            statistics: args.crowd.stats.wanted(),
            subject: args.layers.subject(),
            // Footage has players of its own, and ours would cut holes in the crowd.
            has_players: is_on(args.layers.players, !matches!(cameras, Cameras::Track(..))),
            haze: is_on(args.layers.haze, !is_exr),
            linear: is_exr,
            ..Shot::new(cameras.at(0, 0.0), args.picture.look)
        };
        let (mut start, step) = (args.picture.start(&broadcast.show)?, args.replay.speed() / fps);
        if shot.look.show == ColouringChoice::Velocity {
            // Motion is measured from the frame before, and the show's first frame has none.
            let first = broadcast.show.frame().time() + step;
            start = if step < 0.0 { start.min(first) } else { start.max(first) };
        }
        Ok(Self { args, broadcast, cameras, shot, start, step, before: None })
    }

    /// Draws the `wanted` of so many frames, which are counted from 0.
    pub fn run(
        mut self,
        (frames, wanted): (u32, RangeInclusive<u32>),
        destination: &mut Destination,
    ) -> Result<()> {
        check_length(&self.broadcast.show, frames, self.start, self.step)?;
        let shows_velocity = self.shot.look.show == ColouringChoice::Velocity;
        let opening = if shows_velocity { -1.0 } else { self.stops(0)[0].0 };
        let opening = self.time_of(0, opening);
        progress::play_to(&mut self.broadcast.show, opening)?;
        if shows_velocity {
            self.broadcast.photograph(&self.shot)?;
        }

        let (mut meter, count) = (Meter::start(), wanted.end() + 1 - wanted.start());
        for frame in 0..=*wanted.end() {
            let done = frame.checked_sub(*wanted.start());
            if done == Some(0) {
                meter = Meter::start();
            }
            let (doing, nth, of) = match done {
                Some(done) => ("Drawing frame", done, count),
                None => ("Skipping frame", frame, *wanted.start()),
            };
            let show = |share: f64| {
                let share = (f64::from(nth) + share) / f64::from(of);
                meter.show(format!("{doing} {} of {of}", nth + 1), share);
            };
            let is_needed = frame + 1 >= *wanted.start();
            let is_drawn = done.is_some() || (shows_velocity && is_needed);
            self.shot.cut = self.cameras.opens_shot(frame) && !(shows_velocity && frame == 0);
            let now = self.expose(frame, [is_drawn, is_needed && self.shot.linear], show)?;
            let looks_ahead = self.shot.linear && self.shot.cut;
            if looks_ahead {
                self.play(frame, LOOK_AHEAD)?;
            }
            match (&now, done) {
                (Some(now), Some(_)) => destination.write_layers(frame, &self.layers(now)?)?,
                (None, Some(_)) => {
                    let picture = self.broadcast.renderer_mut().read_picture()?;
                    destination.write_picture(frame, picture)?;
                }
                (_, None) => {}
            }
            self.before = now;
        }
        Ok(())
    }

    /// Goes through a frame's stops. If it is noted, returns its middle.
    fn expose(
        &mut self,
        frame: u32,
        [is_drawn, is_noted]: [bool; 2],
        show_progress: impl Fn(f64),
    ) -> Result<Option<Moment>> {
        let (samples, mut middle) = (self.samples(frame), None);
        self.shot.look.samples = Some(samples);
        for (index, (offset, stop)) in self.stops(frame).into_iter().enumerate() {
            self.play(frame, offset)?;
            if index == 0 && self.args.sequence.cheer && self.cameras.opens_shot(frame) {
                self.broadcast.stage_cheer(&self.cameras.at(frame, 0.0))?;
            }
            match stop {
                Stop::Middle => middle = is_noted.then(|| self.broadcast.moment(&self.shot)),
                Stop::Samples(part) => {
                    show_progress(f64::from(part[0]) / f64::from(samples));
                    self.shot.part = Some(part);
                    match is_drawn {
                        true => self.broadcast.photograph(&self.shot)?,
                        false => self.broadcast.finish_decals()?,
                    }
                }
            }
        }
        Ok(middle)
    }

    /// The frame that was just drawn. At a cut, the game has been played on by [`LOOK_AHEAD`].
    fn layers(&mut self, now: &Moment) -> Result<Layers> {
        let light = self.broadcast.renderer_mut().read_linear()?;
        let (other, scale) = match self.before.take().filter(|_| !self.shot.cut) {
            Some(before) => (before, 1.0),
            None => (self.broadcast.moment(&self.shot), (-1.0 / LOOK_AHEAD) as f32),
        };
        let mut measurements = self.broadcast.measure(&self.shot, [&other, now])?;
        measurements.iter_mut().for_each(|it| it.motion *= scale);
        let is_plate = self.shot.subject == Subject::Crowd;
        Ok(Layers { size: self.args.picture.size, light, measurements, is_plate })
    }

    fn samples(&self, frame: u32) -> u32 {
        let look = &self.args.picture.look;
        let is_alone = self.shot.linear
            || self.shot.subject == Subject::Crowd
            || self.cameras.opens_shot(frame);
        look.samples.unwrap_or(match is_alone {
            _ if look.lens.blurs() => LENS_SAMPLES,
            true if look.show != ColouringChoice::Velocity => STILL_SAMPLES,
            _ => 1,
        })
    }

    /// In order of time, which is in frames from the frame's own.
    fn stops(&self, frame: u32) -> Vec<(f64, Stop)> {
        let (samples, lens) = (self.samples(frame), self.shot.look.lens.shutter());
        let part = match self.shot.look.show {
            _ if lens.shutter > 0.0 => 1,
            // A frame's figures and its velocity are those of its last part.
            _ if self.shot.statistics => samples,
            ColouringChoice::Velocity => samples,
            _ => SAMPLES_IN_A_PART,
        };
        let parts = (0..samples).step_by(part as usize).map(|first| {
            (lens.moment(first, samples), Stop::Samples([first, samples.min(first + part)]))
        });
        let mut stops = Vec::from_iter(parts);
        stops.insert(stops.partition_point(|stop| stop.0 < 0.0), (0.0, Stop::Middle));
        stops
    }

    /// Takes the game and the camera to a part of a frame before or after a frame.
    fn play(&mut self, frame: u32, offset: f64) -> Result<()> {
        self.shot.camera = self.cameras.at(frame, offset);
        let time = self.time_of(frame, offset);
        Ok(self.broadcast.show.play_to(time)?)
    }

    /// A shutter may be open before a replay starts, or after it ends.
    fn time_of(&self, frame: u32, offset: f64) -> f64 {
        let time = self.start + (f64::from(frame) + offset) * self.step;
        let span = self.broadcast.show.replay().map(|replay| replay.span().into_inner());
        span.map_or(time, |(first, last)| time.clamp(first, last))
    }
}

/// Refuses frames that run off an end of the replay.
fn check_length(show: &Show, frames: u32, start: f64, step: f64) -> Result<(), UsageError> {
    let Some((first, last)) = show.replay().map(|it| it.span().into_inner()) else { return Ok(()) };
    let left = if step < 0.0 { start - first } else { last - start };
    let most = ((left + 1e-6) / step.abs()).floor() + 1.0;
    if frames > 1 && f64::from(frames) > most {
        return Err(UsageError(format!(
            "the replay runs from {first:.2} s to {last:.2} s, so from {start:.2} s at this --speed and \
             --fps it has {most} frames, not {frames}"
        )));
    }
    Ok(())
}
