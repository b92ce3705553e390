//! `stadium view`: the ballpark in a window.

use std::path::Path;

use anyhow::Result;

use super::render;
use crate::flags::{CrowdArgs, PictureArgs};
use crate::output::note;
use crate::viewer::Viewer;
use crate::window::Display;

const PICTURE: &str = "stadium.png";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    crowd: CrowdArgs,

    #[command(flatten)]
    picture: PictureArgs,
}

pub fn run(Args { crowd, picture }: Args) -> Result<()> {
    let Ok(display) = Display::connect() else {
        note!("There is no display to open a window on, so the picture goes to {PICTURE}.");
        return render::run(render::Args::still(Path::new(PICTURE), crowd, picture));
    };
    crowd.stats.check()?;
    display.show(picture.size, |window| Viewer::open(window, &crowd, &picture))
}
