//! `stadium view`: the ballpark in a window.

use std::path::Path;

use anyhow::{Result, bail};
use stadium_renderer::Gpu;

use super::render;
use crate::flags::{CrowdArgs, Outputs, PictureArgs, RecordArgs, ReplayArgs, UsageError};
use crate::output::note;
use crate::sources::Sources;
use crate::viewer::{Loaded, Viewer, quality_for};
use crate::window::{Display, Loader};

const PICTURE: &str = "stadium.png";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    crowd: CrowdArgs,

    #[command(flatten)]
    picture: PictureArgs,

    #[command(flatten)]
    replay: ReplayArgs,

    #[command(flatten)]
    record: RecordArgs,
}

pub fn run(Args { crowd, picture, replay, record }: Args) -> Result<()> {
    if record.file().is_some() && replay.replay.is_some() {
        bail!(UsageError("--record needs a live crowd, so leave out --replay".to_owned()));
    }
    picture.fixed_camera()?;
    let display = match Display::connect() {
        Ok(display) => display,
        Err(error) if record.file().is_some() => {
            return Err(
                error.context("--record needs a window, or use `stadium simulate --record`")
            );
        }
        Err(error) => {
            note!("There is no display to open a window on, so the picture goes to {PICTURE}.");
            if ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| std::env::var_os(name).is_some()) {
                note!("The display that is set could not be used: {}", error.root_cause());
            }
            return render::run(render::Args::still(Path::new(PICTURE), crowd, picture, replay));
        }
    };
    let (sources, inputs) = Sources::read(&crowd, &picture.decal)?;
    let inputs = picture.add_to(replay.add_to(inputs));
    record.add_to(Outputs::default()).with_stats(&crowd.stats).check(&inputs)?;
    record.check()?;
    crowd.stats.check()?;
    let (size, device) = (picture.size, picture.device.options());
    let load = |gpu: &Gpu| {
        let quality = picture.quality.unwrap_or_else(|| quality_for(gpu));
        Loader::spawn(move |reporter| {
            Loaded::load(sources, crowd, picture, (replay, record), quality, reporter)
        })
    };
    display.show(size, device, load, Viewer::open)
}
