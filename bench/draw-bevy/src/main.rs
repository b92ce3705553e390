//! The benchmark rows `draw-bevy` and `draw-bevy-plugin`: a frame from the batter's camera, by
//! Stadium's renderer, by its Bevy plug-in and by stock Bevy.

mod compare;
mod headless;
mod job;
mod peer;
mod plugin;
mod product;
mod stage;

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

    /// Run that job with the plug-in and this pack, in place of stock Bevy
    #[arg(long, value_name = "FILE", requires = "job")]
    plugin: Option<PathBuf>,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let Some(path) = args.job else { return compare::run(&args.comparison) };
    let job = job::Job::read(&path)?;
    match args.plugin {
        Some(pack) => println!("{}", serde_json::to_string(&plugin::run(job, &pack)?)?),
        None => println!("{}", serde_json::to_string(&peer::run(job)?)?),
    }
    Ok(())
}
