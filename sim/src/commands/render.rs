//! `stadium render`: pictures without a window.

use std::fs;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use indicatif::ProgressBar;
use stadium_game::Show;
use stadium_renderer::Gpu;
use stadium_scenery::cameras::{CameraChoice, between};

use crate::broadcast::{Broadcast, Shot};
use crate::flags::values::{number, whole};
use crate::flags::{
    ColouringChoice, CrowdArgs, Format, Outputs, PictureArgs, QualityChoice, ReplayArgs, UsageError,
};
use crate::output::frames::{self, MOST_FRAMES};
use crate::output::{OutputFile, note, write_png};
use crate::sources::Sources;

/// A single picture has no earlier frames to smooth its edges with.
const STILL_SAMPLES: u32 = 4;
const DEFAULT_FPS: f64 = 60.0;

#[derive(clap::Args)]
pub struct Args {
    /// The PNG to write, or with --frames a folder for 00000.png, 00001.png and so on
    #[arg(long, value_name = "PATH")]
    out: PathBuf,

    /// What a message calls `out`.
    #[arg(skip = "--out")]
    out_flag: &'static str,

    /// Draw N frames, one after another in game time
    #[arg(long, value_name = "N", value_parser = whole(1..=MOST_FRAMES))]
    #[arg(allow_negative_numbers = true)]
    frames: Option<u32>,

    /// Remove the folder's frames from N on, which a longer run left, once the new ones are written
    #[arg(long)]
    force: bool,

    /// Draw just these of the frames, counted from 0, as the whole run would. Needs --samples 2 or
    /// more
    #[arg(long, value_name = "FIRST-LAST", requires = "frames", value_parser = frame_range)]
    only: Option<RangeInclusive<u32>>,

    /// Frames to a second of game time
    #[arg(long, value_name = "N", default_value_t = DEFAULT_FPS)]
    #[arg(value_parser = number(0.1..=1000.0), allow_negative_numbers = true)]
    fps: f64,

    /// Move and zoom over the frames, from --camera to this one
    #[arg(long, value_name = "CAMERA", requires = "frames", allow_hyphen_values = true)]
    move_to: Option<CameraChoice>,

    /// Cut to this camera next. Give it once for each shot: the shots share the frames evenly
    #[arg(long, value_name = "CAMERA", requires = "frames", allow_hyphen_values = true)]
    #[arg(conflicts_with = "move_to")]
    cut_to: Vec<CameraChoice>,

    /// Open each shot on a staged cut: the fans in view are already cheering
    #[arg(long, conflicts_with = "replay")]
    cheer: bool,

    #[command(flatten)]
    crowd: CrowdArgs,

    #[command(flatten)]
    picture: PictureArgs,

    #[command(flatten)]
    replay: ReplayArgs,
}

impl Args {
    /// The one picture that `view` writes where there is no display.
    pub fn still(out: &Path, crowd: CrowdArgs, picture: PictureArgs, replay: ReplayArgs) -> Self {
        let out = out.to_owned();
        Self {
            out,
            out_flag: "the picture of `view`",
            frames: None,
            force: false,
            only: None,
            fps: DEFAULT_FPS,
            move_to: None,
            cut_to: Vec::new(),
            cheer: false,
            crowd,
            picture,
            replay,
        }
    }

    /// The frames to write. A range may run past the end, as a job array's last one does.
    fn wanted(&self, frames: u32) -> Result<RangeInclusive<u32>, UsageError> {
        let last = frames - 1;
        match &self.only {
            None => Ok(0..=last),
            Some(_) if self.picture.look.samples.unwrap_or(1) == 1 => Err(UsageError(
                "--only needs --samples 2 or more: with 1, each frame is blended with those before it".to_owned(),
            )),
            Some(only) if *only.start() > last => Err(UsageError(format!(
                "--only starts at frame {}, and the last of --frames {frames} is {last}", only.start()
            ))),
            Some(only) => Ok(*only.start()..=last.min(*only.end())),
        }
    }

    /// Refuses frames that run off an end of the replay.
    fn check_length(&self, show: &Show, start: f64, step: f64) -> Result<(), UsageError> {
        let Some((first, last)) = show.replay().map(|it| it.span().into_inner()) else {
            return Ok(());
        };
        let left = if step < 0.0 { start - first } else { last - start };
        let most = ((left + 1e-6) / step.abs()).floor() + 1.0;
        match self.frames {
            Some(frames) if f64::from(frames) > most => Err(UsageError(format!(
                "the replay runs from {first:.2} s to {last:.2} s, so from {start:.2} s at this --speed and \
                 --fps it has {most} frames, not {frames}"
            ))),
            _ => Ok(()),
        }
    }

    fn path_of(&self, frame: u32) -> PathBuf {
        match self.frames {
            Some(_) => frames::path(&self.out, frame),
            None => self.out.clone(),
        }
    }

    /// The frames past this run's last. An encoder would join them to it.
    fn stale_frames(&self) -> Result<Vec<PathBuf>> {
        self.frames.map_or(Ok(Vec::new()), |count| frames::list_from(&self.out, count))
    }

    fn outputs(&self, wanted: RangeInclusive<u32>, stale: &[PathBuf]) -> Outputs {
        Outputs::default()
            .with(self.out_flag, Format::Folder, self.frames.map(|_| &self.out))
            .with(self.out_flag, Format::Png, wanted.map(|frame| self.path_of(frame)))
            .with(self.out_flag, Format::Png, stale)
            .with_stats(&self.crowd.stats)
    }
}

fn frame_range(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match [first, last].map(|number| number.trim().parse()) {
        [Ok(first), Ok(last)] if first <= last => Ok(first..=last),
        _ => Err("give one frame, or the first and the last, such as 100-120"),
    }
}

pub fn run(args: Args) -> Result<()> {
    let Args { crowd, picture, replay, .. } = &args;
    let frames = args.frames.unwrap_or(1);
    let shots = args.cut_to.len() + 1;
    if shots > frames as usize {
        bail!(UsageError(format!("{shots} shots need --frames {shots} or more")));
    }
    let wanted = args.wanted(frames)?;
    let (sources, inputs) = Sources::read(crowd, &picture.decal)?;
    let stale = args.stale_frames()?;
    args.outputs(wanted.clone(), &stale).check(&replay.add_to(inputs))?;
    if let Some(first) = stale.first().filter(|_| !args.force) {
        bail!(UsageError(format!(
            "{} holds frames past the last of --frames {frames}, such as {}; name another folder, \
             or give --force to remove them",
            args.out.display(),
            first.display()
        )));
    }
    crowd.stats.check()?;
    let gpu = Gpu::headless(&picture.device.options())?;
    if args.frames.is_some() {
        fs::create_dir_all(&args.out)
            .with_context(|| format!("cannot make the folder {}", args.out.display()))?;
    }
    OutputFile::check(&args.path_of(*wanted.start()))?;

    let quality = picture.quality.unwrap_or(QualityChoice::High);
    let mut broadcast = Broadcast::open(gpu, sources, crowd, picture, replay, quality)?;
    let first = picture.camera.unwrap_or(CameraChoice::BuiltIn(broadcast.cameras()[0]));
    let choices = [first].into_iter().chain(args.cut_to.iter().copied());
    let cameras: Vec<_> = choices.map(|choice| broadcast.camera(choice)).collect();
    let destination = args.move_to.map(|choice| broadcast.camera(choice));
    let mut shot = Shot::new(cameras[0], picture.look);
    let mut on_air = None;
    shot.statistics = crowd.stats.wanted();
    let (mut start, step) = (picture.start(&broadcast.show)?, replay.speed() / args.fps);
    let shows_velocity = picture.look.show == ColouringChoice::Velocity;
    if shows_velocity {
        // Motion is measured from the frame before, and the show's first frame has none.
        let first = broadcast.show.frame().time() + step;
        start = if step < 0.0 { start.min(first) } else { start.max(first) };
        broadcast.show.play_to(start - step)?;
        broadcast.photograph(&shot)?;
        on_air = Some(0);
    } else if frames == 1 {
        shot.look.samples.get_or_insert(STILL_SAMPLES);
    }

    args.check_length(&broadcast.show, start, step)?;

    let count = wanted.clone().count() as u64;
    let progress = args.frames.map_or_else(ProgressBar::hidden, |_| ProgressBar::new(count));
    // The game takes the same steps and cuts through the frames that are not wanted.
    for frame in 0..=*wanted.end() {
        broadcast.show.play_to(start + f64::from(frame) * step)?;
        let index = frame as usize * shots / frames as usize;
        let travelled = frame as f32 / (frames - 1).max(1) as f32;
        shot.camera = destination.map_or(cameras[index], |to| between(&cameras[0], &to, travelled));
        shot.cut = on_air.replace(index) != Some(index);
        if args.cheer && (shot.cut || frame == 0) {
            broadcast.stage_cheer(&shot.camera)?;
        }
        if wanted.contains(&frame) {
            let drawn = broadcast.photograph(&shot)?;
            write_png(OutputFile::create(&args.path_of(frame))?, drawn.size, &drawn.rgba)?;
            progress.inc(1);
        } else if shows_velocity && wanted.contains(&(frame + 1)) {
            broadcast.photograph(&shot)?;
        } else {
            broadcast.finish_decals()?;
        }
    }
    progress.finish_and_clear();
    broadcast.finish(&crowd.stats)?;
    // Last of all, so that a run that fails removes nothing.
    frames::remove(&stale)?;
    note!("Wrote {}.", args.out.display());
    Ok(())
}
