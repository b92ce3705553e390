//! `stadium view`: the ballpark in a window.

use std::path::Path;

use anyhow::Result;
use stadium_renderer::Gpu;

use super::render;
use crate::flags::{CrowdArgs, Outputs, PictureArgs};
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
}

pub fn run(Args { crowd, picture }: Args) -> Result<()> {
    let display = match Display::connect() {
        Ok(display) => display,
        Err(error) => {
            note!("There is no display to open a window on, so the picture goes to {PICTURE}.");
            if ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| std::env::var_os(name).is_some()) {
                note!("The display that is set could not be used: {}", error.root_cause());
            }
            return render::run(render::Args::still(Path::new(PICTURE), crowd, picture));
        }
    };
    let (sources, inputs) = Sources::read(&crowd, &picture.decal)?;
    Outputs::default().with_stats(&crowd.stats).check(&inputs)?;
    crowd.stats.check()?;
    let (size, device) = (picture.size, picture.device.options());
    let load = |gpu: &Gpu| {
        let quality = picture.quality.unwrap_or_else(|| quality_for(gpu));
        Loader::spawn(move |reporter| Loaded::load(sources, crowd, picture, quality, reporter))
    };
    display.show(size, device, load, Viewer::open)
}
