//! `stadium render`: pictures, plates and videos, without a window.

mod args;
mod cameras;
mod destination;
mod take;

use anyhow::Result;
use stadium_renderer::Gpu;

pub use self::args::Args;
use self::cameras::Cameras;
use self::destination::{Destination, Kind};
use self::take::Take;
use crate::broadcast::Broadcast;
use crate::flags::QualityChoice;
use crate::output::note;
use crate::sources::Sources;

const DEFAULT_FPS: f64 = 60.0;

pub fn run(args: Args) -> Result<()> {
    let Args { crowd, picture, replay, sequence, .. } = &args;
    let kind = Kind::of(&args)?;
    args.check(kind.is_exr())?;
    let (sources, inputs) = Sources::read(crowd, &picture.decal)?;
    let mut inputs = picture.add_to(replay.add_to(inputs));

    let (mut frames, mut fps, mut tracked) = (sequence.frames.unwrap_or(1), sequence.fps, None);
    if let Some(path) = picture.track() {
        let track = args.track.read(path, fps, (&crowd.place, &sources.occasion.venue))?;
        let span @ (first, count) = cameras::span(&track, &args, kind)?;
        (frames, fps, inputs) = (count, fps.or(track.fps), inputs.with("--camera", &track.files));
        cameras::describe(&track, path, &args, span, fps.unwrap_or(DEFAULT_FPS));
        if let Kind::Folder(_) = kind {
            cameras::explain_numbers(&track, &args);
        }
        tracked = Some(Cameras::Track(track, first));
    }
    let (fps, wanted) = (fps.unwrap_or(DEFAULT_FPS), sequence.wanted(frames)?);
    let mut destination = Destination::check(&args, kind, (frames, wanted.clone()), &inputs)?;
    crowd.stats.check()?;
    let gpu = Gpu::headless(&picture.device.options())?;
    destination.open(*wanted.start(), picture.size, fps)?;

    let quality = picture.quality.unwrap_or(QualityChoice::High);
    let mut broadcast = Broadcast::open(gpu, sources, crowd, picture, replay, quality)?;
    let cameras = tracked.map_or_else(|| Cameras::named(&args, &broadcast, frames), Ok)?;
    let take = Take::new(&args, &mut broadcast, cameras, (fps, kind.is_exr()))?;
    take.run((frames, wanted), &mut destination)?;
    broadcast.finish(&crowd.stats)?;
    destination.finish()?;
    note!("Wrote {}.", args.out.display());
    Ok(())
}
