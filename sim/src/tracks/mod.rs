//! What a venue's planner takes away from a run: trajectories, and a plot of where it was crowded.

mod density;
mod sheet;
mod trajectories;

use std::path::PathBuf;

use anyhow::Result;
use stadium_controller::{Crowd, Flags, Frame, Record};

use self::density::Density;
use self::trajectories::Trajectories;
use crate::flags::{Format, Outputs};
use crate::output::OutputFile;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Walkers")]
pub struct TrackArgs {
    /// Write where the walkers are, about 10 times a second, as PedPy loads it
    #[arg(long, value_name = "FILE", global = true)]
    trajectories: Option<PathBuf>,

    /// Draw the peak density on a plan of each level, and the number inside over time, as a PNG
    #[arg(long, value_name = "FILE", global = true)]
    plot: Option<PathBuf>,
}

impl TrackArgs {
    pub fn outputs(&self) -> Outputs {
        Outputs::default().with("--trajectories", Format::Text, &self.trajectories).with(
            "--plot",
            Format::Png,
            &self.plot,
        )
    }
}

pub struct Tracks {
    trajectories: Option<Trajectories>,
    plot: Option<(OutputFile, Density)>,
}

impl Tracks {
    /// Opens the files at once, so that a bad path is reported before a long run.
    pub fn create(args: &TrackArgs, fps: f64) -> Result<Self> {
        let trajectories = args.trajectories.as_deref().map(|path| Trajectories::create(path, fps));
        let plot = args.plot.as_deref().map(OutputFile::create).transpose()?;
        Ok(Self {
            trajectories: trajectories.transpose()?,
            plot: plot.map(|file| (file, Density::default())),
        })
    }

    pub fn add(&mut self, crowd: &Crowd) -> Result<()> {
        if let Some((_, density)) = &mut self.plot {
            density.add(crowd);
        }
        self.trajectories.as_mut().map_or(Ok(()), |file| file.write(crowd.frame()))
    }

    pub fn finish(self, crowd: &Crowd) -> Result<()> {
        self.trajectories.map(Trajectories::finish).transpose()?;
        self.plot.map_or(Ok(()), |(file, density)| sheet::draw(crowd.venue(), &density, file))
    }
}

/// Everyone on the move or in line, staff aside.
fn walkers<'a>(frame: Frame<'a>) -> impl Iterator<Item = &'a Record> {
    frame.walkers().filter(|Record { flags, .. }| {
        (flags.contains(Flags::WALKING) || flags.contains(Flags::QUEUEING))
            && !flags.contains(Flags::STAFF)
    })
}

/// The people in the venue, staff aside.
pub fn inside(frame: Frame) -> usize {
    let on_foot = frame.walkers().filter(|record| !record.flags.contains(Flags::STAFF)).count();
    frame.sections().map(|section| section.people as usize).sum::<usize>() + on_foot
}
