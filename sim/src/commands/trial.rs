//! `stadium trial`: the walking model in a standard test layout.

use anyhow::Result;
use clap::Subcommand;
use stadium_controller::trials::Trial;

use crate::flags::Inputs;
use crate::flags::values::{number, whole};
use crate::output;
use crate::tracks::{self, TrackArgs, Tracks};

const FPS: f64 = 20.0;
const STREAM_SIZE: [f32; 2] = [100.0, 4.0];

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(subcommand)]
    layout: Layout,

    /// Stop at this time, if the layout is not empty sooner
    #[arg(long, value_name = "S", default_value_t = 3600.0, value_parser = number(0.0..=86_400.0f64))]
    #[arg(global = true, allow_negative_numbers = true)]
    seconds: f64,

    /// Picks where people start
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = whole(0..=u64::MAX))]
    #[arg(global = true, allow_negative_numbers = true)]
    seed: u64,

    #[command(flatten)]
    tracks: TrackArgs,
}

#[derive(Debug, Subcommand)]
enum Layout {
    /// RiMEA 1: one person in a corridor
    Corridor,
    /// RiMEA 6: a corner in a corridor of 2 m
    Corner {
        /// How many walk round it
        #[arg(default_value_t = 20, value_parser = whole(1..=5000usize))]
        people: usize,
    },
    /// RiMEA 9: 1,000 people leave a room
    Room {
        /// How many doors it has, up to 4
        #[arg(default_value_t = 4, value_parser = whole(1..=4usize))]
        doors: usize,
    },
    /// RiMEA 12: 150 people go through a bottleneck
    Bottleneck {
        /// Its width in metres
        #[arg(default_value_t = 1.0, value_parser = number(0.6..=8.0f32))]
        width: f32,
    },
    /// A corridor of 100 m by 4 m, evenly filled
    Stream {
        /// People to a square metre
        #[arg(default_value_t = 1.0, value_parser = number(0.01..=4.0f32))]
        density: f32,
        /// Half of them go the other way
        #[arg(long)]
        counterflow: bool,
    },
}

pub fn run(args: Args) -> Result<()> {
    args.tracks.outputs().check(&Inputs::default())?;
    let mut tracks = Tracks::create(&args.tracks, FPS)?;
    let trial = match args.layout {
        Layout::Corridor => Trial::corridor(),
        Layout::Corner { people } => Trial::corner(people, 2.0, args.seed),
        Layout::Room { doors } => Trial::room(doors, args.seed),
        Layout::Bottleneck { width } => Trial::bottleneck(150, width, args.seed),
        Layout::Stream { density, counterflow } => {
            Trial::stream(STREAM_SIZE[0], STREAM_SIZE[1], density, counterflow, args.seed)
        }
    };
    let people = trial.pedestrians.len();
    let mut crowd = trial.builder().threads(0).build()?;
    tracks.add(&crowd)?;
    while crowd.frame().time() < args.seconds && tracks::inside(crowd.frame()) > 0 {
        crowd.step(FPS.recip())?;
        crowd.finish()?;
        tracks.add(&crowd)?;
    }
    tracks.finish(&crowd)?;
    let (frame, left) = (crowd.frame(), tracks::inside(crowd.frame()));
    let squeezes = frame.walking_counts().squeezes;
    output::print(&format!(
        "{} of {people} out after {:.1} s, with {squeezes} squeezes",
        people - left,
        frame.time()
    ))
}
