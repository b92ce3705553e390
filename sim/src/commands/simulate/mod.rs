//! `stadium simulate`: the controller alone, as fast as it goes.

mod dump;
mod sound;
mod stats;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use stadium_scenery::Scenery;

use self::dump::Dump;
use self::sound::SoundCues;
use self::stats::Series;
use crate::flags::values::{number, whole};
use crate::flags::{CrowdArgs, Format, OutputChoice, RecordArgs};
use crate::output::OutputFile;
use crate::sources::Sources;
use crate::tracks::{TrackArgs, Tracks};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// How much game time to simulate
    #[arg(long, value_name = "S", value_parser = number(0.0..=604_800.0f64))]
    #[arg(allow_negative_numbers = true)]
    seconds: f64,

    /// Frames in a second of game time
    #[arg(long, value_name = "N", default_value_t = 60.0, value_parser = number(0.1..=1000.0f64))]
    #[arg(allow_negative_numbers = true)]
    fps: f64,

    /// Write everyone's state in the last frame as CSV
    #[arg(long, value_name = "FILE")]
    dump: Option<PathBuf>,

    /// Dump frame 0 and every K-th frame, in place of the last
    #[arg(long, value_name = "K", requires = "dump", value_parser = whole(1..=u64::MAX))]
    #[arg(allow_negative_numbers = true)]
    dump_every: Option<u64>,

    /// Write labels such as 007 as they are, without the apostrophe that keeps them text in a
    /// spreadsheet
    #[arg(long)]
    plain_labels: bool,

    /// Write each section's cheering, groaning, booing, clapping and singing as CSV, ten times a second
    #[arg(long, value_name = "FILE")]
    sound: Option<PathBuf>,

    /// What the tasks hand back. Dumps and hashes are the same either way
    #[arg(long, value_enum, default_value_t = OutputChoice::Records)]
    output: OutputChoice,

    /// Write a saved game at the end, for --load
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    #[command(flatten)]
    crowd: CrowdArgs,

    #[command(flatten)]
    tracks: TrackArgs,

    #[command(flatten)]
    record: RecordArgs,
}

pub fn run(args: Args) -> Result<()> {
    let (Sources { people, occasion, building }, inputs) = Sources::read(&args.crowd, &[])?;
    let outputs = args.tracks.outputs().with("--dump", Format::Csv, &args.dump);
    let outputs = args.record.add_to(outputs).with("--save", Format::Stored, &args.save).with(
        "--sound",
        Format::Csv,
        &args.sound,
    );
    outputs.with_stats(&args.crowd.stats).check(&inputs)?;
    args.crowd.stats.check()?;
    args.record.check()?;
    let save = args.save.as_deref().map(OutputFile::create).transpose()?;
    let mut dump =
        args.dump.as_deref().map(|path| Dump::create(path, args.plain_labels)).transpose()?;
    let mut sound =
        args.sound.as_deref().map(|path| SoundCues::create(path, args.plain_labels)).transpose()?;
    let mut tracks = Tracks::create(&args.tracks, args.fps)?;
    let mut show = args.crowd.show(people.catalogue, occasion, args.output.into())?;
    if let Some(building) = building {
        show.set_scenery(Scenery::of_building(show.crowd().venue(), building));
    }
    args.record.seconds().map(|seconds| show.keep_replay(seconds)).transpose()?;
    let frames = (args.seconds * args.fps).round() as u64;
    let mut series = Series::new(show.crowd(), frames);

    let progress = ProgressBar::new(frames);
    // Each turn of the loop hands over frame `number`, while the next is being computed.
    for number in 0..=frames {
        if number < frames {
            show.advance(args.fps.recip())?
        } else {
            show.finish()?
        }
        if number > 0 {
            series.add(show.crowd());
        }
        let due = args.dump_every.map_or(number == frames, |period| number.is_multiple_of(period));
        if let Some(dump) = dump.as_mut().filter(|_| due) {
            dump.write(show.crowd())?;
        }
        tracks.add(show.crowd())?;
        sound.iter_mut().try_for_each(|sound| sound.write(show.crowd()))?;
        ensure!(
            !args.record.is_full(show.crowd()),
            "at {:.0} s the replay has filled the 2 GiB that a file holds; give --record-last, or fewer --seconds",
            show.frame().time()
        );
        progress.set_position(number);
    }
    progress.finish_and_clear();
    dump.map(Dump::finish).transpose()?;
    sound.map(SoundCues::finish).transpose()?;
    tracks.finish(show.crowd())?;

    let figures = series.figures(&show);
    args.record.write(show.crowd())?;
    if let Some(mut file) = save {
        show.save()?.write(&mut file)?;
        file.finish()?;
    }
    args.crowd.stats.write(&figures)?;
    args.crowd.stats.print_beside(&format!(
        "{} spectators, {} frames, {:.3} ms of work a frame, state {}",
        figures.spectators, figures.frames, figures.work_ms.p50, figures.state_hash
    ))
}
