//! Has the product write Bevy's inputs, times both sides in turns, and prints the rows.

use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};
use clap::value_parser;
use serde_json::json;

use crate::job::{Figures, Job, SIZE, Tuning, median};
use crate::product::{Bench, Stadium, Still, Timing, figures, finish};

const TARGET: f64 = 4.0;
const PLUGIN_TARGET: f64 = 3.0;
const PEER_NAME: &str = "Bevy 0.19";
const UNIT: &str = "ms a frame";
const MODELS: &str = "fan_m01,fan_f01,fan_m05,casual_m01,casual_f01,child_fan_m01";

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The folder for the inputs and the pictures
    #[arg(long, value_name = "FOLDER", default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/../../renderer/bevy/target/run"))]
    out: PathBuf,

    /// The built-in models that both sides draw
    #[arg(long, value_name = "NAMES", value_delimiter = ',', default_value = MODELS)]
    models: Vec<String>,

    /// The LODs that Bevy gets
    #[arg(long, value_name = "NUMBERS", default_value = "8,10,12,13")]
    lods: String,

    /// How Bevy is set up. Give the flag alone for none
    #[arg(long, value_delimiter = ',', num_args = 0..=1, default_value = "shadow-proxy,deferred")]
    tunings: Vec<Tuning>,

    /// The game time
    #[arg(long, value_name = "SECONDS", default_value_t = 0.0)]
    at: f64,

    /// Turns that each side takes
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u32).range(1..))]
    rounds: u32,

    /// Frames to time in each turn
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = value_parser!(u32).range(1..))]
    frames: u32,

    /// A part of a Vulkan device's name [default: the one that Stadium picks]
    #[arg(long, value_name = "NAME")]
    device: Option<String>,

    /// The pack of all the models [default: the built-in people]
    #[arg(long, value_name = "FILE")]
    full_pack: Option<PathBuf>,

    /// The `stadium` binary [default: Cargo builds it]
    #[arg(long, value_name = "FILE", env = "STADIUM_BIN")]
    stadium: Option<PathBuf>,

    /// Print the rows as JSON
    #[arg(long)]
    json: bool,
}

/// One turn of each side.
struct Round {
    ours: Timing,
    people_alone: Timing,
    full_cast: Timing,
    peer: Figures,
    /// Wall time and CPU time.
    plugin: [f64; 2],
}

pub fn run(args: &Args) -> Result<()> {
    fs::create_dir_all(&args.out)
        .with_context(|| format!("cannot make the folder {}", args.out.display()))?;
    let out = path::absolute(&args.out)?;
    let [pack, models, crowd, our_picture, picture, job_file] =
        ["few.pack", "models.glb", "crowd.csv", "stadium.png", "bevy.png", "job.json"]
            .map(|name| out.join(name));
    let Args { lods, at, frames, .. } = args;
    let stadium = Stadium(args.stadium.clone());
    let draw = |words: &str, pack: Option<&Path>| {
        let [width, height] = SIZE;
        let words = format!("{words} --camera batter --size {width}x{height} --at {at} --stats -");
        let mut command = stadium.command(&words, pack.map(|pack| ("--pack", pack)).as_slice());
        command.args(args.device.iter().flat_map(|name| ["--device", name]));
        command
    };
    let time = |flags: &str, pack: Option<&Path>| {
        let words = format!("bench --frames {frames} {flags}");
        figures(&mut draw(&words, pack)).map(|it: Bench| it.cameras.0)
    };

    finish(stadium.command("bake", &[("--out", &pack)]).args(&args.models))?;
    let export = format!("export --lod {lods}");
    finish(&mut stadium.command(&export, &[("--pack", &pack), ("--out", &models)]))?;
    let simulate = format!("simulate --seconds {at}");
    finish(&mut stadium.command(&simulate, &[("--pack", &pack), ("--dump", &crowd)]))?;
    let still: Still =
        figures(draw("render --samples 1", Some(&pack)).arg("--out").arg(&our_picture))?;

    let mut rounds = Vec::new();
    for number in 1..=args.rounds {
        let ours = time("", Some(&pack))?;
        let (eye, target, fov_degrees) = ours.camera()?;
        let mut job = Job {
            models: models.clone(),
            crowd: crowd.clone(),
            picture: picture.clone(),
            device: still.device.clone(),
            eye,
            target,
            fov_degrees,
            cascades: still.shadow_triangles.len(),
            at: *at,
            frames: *frames,
            tunings: args.tunings.clone(),
        };
        // In a process of its own, so that none of Bevy's threads is left in another's turn.
        let bevy = |job: &Job| {
            fs::write(&job_file, serde_json::to_vec_pretty(job)?)
                .with_context(|| format!("cannot write {}", job_file.display()))?;
            let mut command = Command::new(env::current_exe()?);
            command.arg("--job").arg(&job_file);
            anyhow::Ok(command)
        };
        let peer: Figures = figures(&mut bevy(&job)?)?;
        job.picture = out.join("plugin.png");
        let plugin: [f64; 2] = figures(bevy(&job)?.arg("--plugin").arg(&pack))?;
        eprintln!(
            "Round {number}: Stadium {:.1} ms, its plug-in {:.1} ms, Bevy {:.1} ms.",
            ours.frame_ms.p50, plugin[0], peer.frame_ms
        );
        let people_alone = time("--no-scenery", Some(&pack))?;
        let full_cast = time("", args.full_pack.as_deref())?;
        rounds.push(Round { ours, people_alone, full_cast, peer, plugin });
    }
    eprintln!("Drawn by {}. The pictures are in {}.", still.device, out.display());
    print_rows(&rounds, args.json);
    Ok(())
}

/// In the format of `stadium-bench`.
fn print_rows(rounds: &[Round], as_json: bool) {
    let middle = |figure: fn(&Round) -> f64| median(rounds.iter().map(figure));
    let (ours, peer) = (middle(|it| it.ours.frame_ms.p50), middle(|it| it.peer.frame_ms));
    let (our_cpu, peer_cpu) = (middle(|it| it.ours.cpu_ms.p50), middle(|it| it.peer.cpu_ms));
    let people_alone = middle(|it| it.people_alone.frame_ms.p50);
    let notes = [
        ("people_alone_ms", people_alone),
        ("people_alone_ratio", peer / people_alone),
        ("ours_cpu_ms", our_cpu),
        ("peer_cpu_ms", peer_cpu),
        ("cpu_ratio", peer_cpu / our_cpu),
        ("full_cast_ms", middle(|it| it.full_cast.frame_ms.p50)),
        ("full_cast_cpu_ms", middle(|it| it.full_cast.cpu_ms.p50)),
        ("ours_visible", middle(|it| it.ours.visible as f64)),
        ("peer_visible", middle(|it| it.peer.visible as f64)),
        ("ours_bones", middle(|it| it.ours.bones as f64)),
        ("peer_bones", middle(|it| it.peer.bones as f64)),
        ("ours_triangles_in", middle(|it| it.ours.triangles_in as f64)),
        ("ours_triangles", middle(|it| it.ours.triangles_drawn as f64)),
        ("peer_triangles", middle(|it| it.peer.triangles as f64)),
        ("ours_shadow_triangles", middle(|it| it.ours.shadow_triangles as f64)),
        ("peer_shadow_triangles", middle(|it| it.peer.shadow_triangles as f64)),
    ];
    let (plugin, plugin_cpu) = (middle(|it| it.plugin[0]), middle(|it| it.plugin[1]));
    let plugin_notes = [
        ("ours_cpu_ms", plugin_cpu),
        ("peer_cpu_ms", peer_cpu),
        ("cpu_ratio", peer_cpu / plugin_cpu),
    ];
    let rows = [
        ("draw-bevy", ours, TARGET, &notes[..]),
        ("draw-bevy-plugin", plugin, PLUGIN_TARGET, &plugin_notes),
    ];
    if as_json {
        let rows = rows.map(|(name, ours, target, notes)| {
            let mut row = json!({
                "name": name, "ours": ours, "peer": peer, "peer_name": PEER_NAME,
                "unit": UNIT, "ratio": peer / ours, "target": target,
            });
            notes.iter().for_each(|&(name, figure)| row[name] = figure.into());
            row
        });
        return println!("{:#}", json!(rows));
    }
    let line = |[name, ours, peer, peer_name, unit, ratio, target]: [&str; 7]| {
        println!(
            "{name:<16} {ours:>9} {peer:>9}  {peer_name:<22} {unit:<12} {ratio:>6} {target:>6}"
        )
    };
    line(["name", "ours", "peer", "peer_name", "unit", "ratio", "target"]);
    for (name, ours, target, notes) in rows {
        let [ratio, target] = [peer / ours, target].map(|figure| format!("{figure:.2}"));
        let [ours, peer] = [ours, peer].map(|figure| format!("{figure:.3}"));
        line([name, &ours, &peer, PEER_NAME, UNIT, &ratio, &target]);
        notes.iter().for_each(|(name, figure)| println!("    {name} = {figure:.4}"));
    }
}
