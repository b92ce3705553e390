//! The viewer's start-up, as far as it runs behind the loading screen.

use anyhow::Result;
use stadium_renderer::Gpu;
use stadium_scenery::ballpark::Floors;

use crate::broadcast::Content;
use crate::flags::{CrowdArgs, PictureArgs, QualityChoice};
use crate::output::{StatsArgs, note};
use crate::progress::Reporter;
use crate::sources::Sources;

pub struct Loaded {
    pub(super) content: Content,
    pub(super) floors: Floors,
    pub(super) picture: PictureArgs,
    pub(super) stats: StatsArgs,
}

impl Loaded {
    pub fn load(
        sources: Sources,
        crowd: CrowdArgs,
        picture: PictureArgs,
        quality: QualityChoice,
        reporter: &Reporter,
    ) -> Result<Self> {
        let mut content = Content::load(sources, &crowd, &picture, quality, reporter)?;
        let show = &mut content.show;
        // Now, and not in the frame of the first click or the first foul ball.
        show.stands()?;
        let floors = Floors::of(show.crowd().venue());
        show.play_to_with(picture.at, |time| {
            reporter.advance("Playing the game up to its first frame", time / picture.at);
        })?;
        Ok(Self { content, floors, picture, stats: crowd.stats })
    }
}

/// The quality of a window when `--quality` does not say.
pub fn quality_for(gpu: &Gpu) -> QualityChoice {
    if !gpu.is_software() {
        return QualityChoice::High;
    }
    note!(
        "{} draws on the CPU, so the window uses --quality draft. Fewer --spectators is faster \
         still; --quality lite and --quality high look better.",
        gpu.name()
    );
    QualityChoice::Draft
}
