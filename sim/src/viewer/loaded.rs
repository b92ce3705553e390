//! The viewer's start-up, as far as it runs behind the loading screen.

use anyhow::Result;
use stadium_renderer::Gpu;
use stadium_scenery::ballpark::Floors;

use super::playback::Playback;
use super::reload::Reload;
use crate::broadcast::Content;
use crate::flags::{CrowdArgs, PictureArgs, QualityChoice, RecordArgs, ReplayArgs};
use crate::output::{StatsArgs, note};
use crate::progress::Reporter;
use crate::sources::Sources;

pub struct Loaded {
    pub(super) content: Content,
    pub(super) floors: Floors,
    pub(super) picture: PictureArgs,
    pub(super) stats: StatsArgs,
    pub(super) playback: Playback,
    pub(super) reload: Option<Reload>,
}

impl Loaded {
    pub fn load(
        sources: Sources,
        crowd: CrowdArgs,
        picture: PictureArgs,
        (replay, record): (ReplayArgs, RecordArgs),
        quality: QualityChoice,
        reporter: &Reporter,
    ) -> Result<Self> {
        let reload = crowd.playbook.clone().map(Reload::new);
        let mut content = Content::load(sources, &crowd, &picture, &replay, quality, reporter)?;
        let show = &mut content.show;
        // Now, and not in the frame of the first click or the first foul ball.
        show.stands()?;
        let floors = Floors::of(show.crowd().venue());
        let start = picture.start(show)?;
        show.play_to_with(start, |time| {
            reporter.advance("Playing the game up to its first frame", time / start);
        })?;
        let playback = Playback::new(show, replay.speed(), record)?;
        Ok(Self { content, floors, picture, stats: crowd.stats, playback, reload })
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
