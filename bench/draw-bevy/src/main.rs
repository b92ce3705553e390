//! The benchmark row `draw-bevy`: a frame from the batter's camera, by Stadium and by Bevy.

mod compare;
mod job;
mod peer;
mod product;

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;

#[derive(Parser)]
#[command(about)]
struct Args {
    #[command(flatten)]
    comparison: compare::Args,

    /// Run Bevy alone on a job that a comparison wrote, and print its figures
    #[arg(long, value_name = "FILE")]
    job: Option<PathBuf>,
}

fn main() -> Result<()> {
    let args = Args::parse();
    match args.job {
        Some(path) => println!("{}", serde_json::to_string(&peer::run(job::Job::read(&path)?)?)?),
        None => compare::run(&args.comparison)?,
    }
    Ok(())
}
