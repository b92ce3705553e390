//! `stadium bench`: what a frame costs on this device, from each built-in camera.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use indicatif::HumanCount;
use serde::Serialize;
use serde_json::{Map, Value, json};
use stadium_renderer::{Gpu, Statistics};
use stadium_scenery::cameras::{CameraChoice, spell};

use crate::broadcast::{Broadcast, Shot};
use crate::flags::values::whole;
use crate::flags::{CrowdArgs, Outputs, PictureArgs, QualityChoice, name_of};
use crate::output::{Summary, note};
use crate::progress;
use crate::sources::Sources;

const FRAME_SECONDS: f64 = 1.0 / 60.0;
/// The frames that are not timed and those that are, on a GPU and on a software device. The first
/// give a GPU's clocks time to rise, and a software device time to compile its shaders.
const FRAMES: [[u32; 2]; 2] = [[60, 240], [2, 5]];

#[derive(clap::Args)]
pub struct Args {
    /// Frames to time from each camera [default: 240, or 5 on a software device]
    #[arg(long, value_name = "N", value_parser = whole(1..=100_000u32))]
    #[arg(allow_negative_numbers = true)]
    frames: Option<u32>,

    #[command(flatten)]
    crowd: CrowdArgs,

    #[command(flatten)]
    picture: PictureArgs,
}

/// One camera's column. Times are medians, and counts are of the last frame.
#[derive(Serialize)]
struct Column {
    name: String,
    /// As `--camera` takes it.
    camera: String,
    frame_ms: Summary,
    cpu_ms: Summary,
    pass_ms: Map<String, Value>,
    visible: u32,
    posed: u32,
    bones: u32,
    vertices_skinned: u64,
    triangles_in: u32,
    triangles_drawn: u32,
    triangles_hardware: u64,
    shadow_triangles_in: u64,
    shadow_triangles: u32,
    draw_calls: u32,
    overflow: bool,
}

pub fn run(Args { frames, crowd, picture }: Args) -> Result<()> {
    let camera = picture.fixed_camera()?;
    let (sources, inputs) = Sources::read(&crowd, &picture.decal)?;
    Outputs::default().with_stats(&crowd.stats).check(&picture.add_to(inputs))?;
    crowd.stats.check()?;
    let gpu = Gpu::headless(&picture.device.options())?;
    let (device, software) = (gpu.name().to_owned(), gpu.is_software());
    let [warming, usual] = FRAMES[usize::from(software)];
    let frames = frames.unwrap_or(usual);
    let quality = picture.quality.unwrap_or(QualityChoice::High);
    let mut broadcast =
        Broadcast::open(gpu, sources, &crowd, &picture, &Default::default(), quality)?;
    let start = picture.start(&broadcast.show)?;
    progress::play_to(&mut broadcast.show, start)?;

    let every = broadcast.cameras().map(CameraChoice::BuiltIn).to_vec();
    let mut columns = Vec::new();
    for choice in camera.map_or(every, |one| vec![one]) {
        let name = match choice {
            CameraChoice::BuiltIn(camera) => camera.name().to_owned(),
            CameraChoice::Custom(_) => "camera".to_owned(),
        };
        note!("Timing {name}.");
        let shot = Shot { statistics: true, ..Shot::new(broadcast.camera(choice), picture.look) };
        columns.push(measure(&mut broadcast, name, shot, [warming, frames])?);
    }
    let spectators = broadcast.show.crowd().spectators().len();
    broadcast.close()?;

    let ([width, height], path) = (picture.size, name_of(picture.drawing.path));
    let (quality, version) = (name_of(quality), env!("CARGO_PKG_VERSION"));
    let kind = if software { ", a software device" } else { "" };
    crowd.stats.print_beside(&format!(
        "Stadium {version} on {device}{kind}: {} spectators, {width}x{height}, {quality} quality, \
         {path} path. Times are medians of {frames} frames.\n\n{}",
        HumanCount(spectators as u64),
        table(&columns)
    ))?;
    crowd.stats.write(&json!({
        "version": version,
        "device": device,
        "software": software,
        "spectators": spectators,
        "size": picture.size,
        "quality": quality,
        "path": path,
        "frames": frames,
        "cameras": columns,
    }))
}

/// The game plays on, and each frame is waited for before the next is begun.
fn measure(
    broadcast: &mut Broadcast,
    name: String,
    mut shot: Shot,
    [warming, frames]: [u32; 2],
) -> Result<Column> {
    let (mut costs, mut passes) = (Vec::new(), BTreeMap::<_, Vec<f64>>::new());
    let mut last = Statistics::default();
    for frame in 0..warming + frames {
        broadcast.show.advance(FRAME_SECONDS)?;
        let cost = broadcast.time(&shot)?;
        shot.cut = false;
        if frame >= warming {
            last = broadcast.renderer().statistics().context("the frame has no figures")?.clone();
            costs.push(cost);
            last.pass_ms
                .iter()
                .for_each(|&(pass, ms)| passes.entry(pass).or_default().push(ms.into()));
        }
    }
    let median = |pass: &str| Summary::from_iter(passes[pass].iter().copied()).p50;
    Ok(Column {
        name,
        camera: spell(&shot.camera),
        frame_ms: costs.iter().map(|cost| cost.wall_ms).collect(),
        cpu_ms: costs.iter().map(|cost| cost.cpu_ms).collect(),
        pass_ms: last.pass_ms.iter().map(|&(pass, _)| (pass.into(), median(pass).into())).collect(),
        visible: last.camera.people,
        posed: last.posed,
        vertices_skinned: last.vertices_skinned(),
        triangles_hardware: last.triangles_hardware,
        shadow_triangles_in: last.shadow_triangles_in(),
        bones: last.bones.used,
        triangles_in: last.camera.triangles_in,
        triangles_drawn: last.camera.triangles_drawn,
        shadow_triangles: last.cascades.iter().map(|view| view.triangles_drawn).sum(),
        draw_calls: last.draw_calls,
        overflow: last.overflow,
    })
}

/// Markdown, lined up so that it reads in a terminal too.
fn table(columns: &[Column]) -> String {
    let row = |label: &str, cell: &dyn Fn(&Column) -> String| {
        let cells: String = columns.iter().map(|it| format!(" {:>10} |", cell(it))).collect();
        format!("| {label:<24} |{cells}")
    };
    let ms = |ms: f64| format!("{ms:.2}");
    let count = |count: u32| HumanCount(count.into()).to_string();
    let mut lines =
        vec![row("", &|it| it.name.clone()), row(&"-".repeat(24), &|_| "-".repeat(9) + ":")];
    // The first scuff may add a pass for decals, so the last column has the most.
    for pass in columns[columns.len() - 1].pass_ms.keys() {
        let time = |column: &Column| column.pass_ms.get(pass).and_then(Value::as_f64);
        lines.push(row(&format!("{pass}, ms"), &|it| ms(time(it).unwrap_or(0.0))));
    }
    lines.extend([
        row("whole frame, ms", &|it| ms(it.frame_ms.p50)),
        row("CPU time, ms", &|it| ms(it.cpu_ms.p50)),
        row("people in view", &|it| count(it.visible)),
        row("people posed", &|it| count(it.posed)),
        row("bones", &|it| count(it.bones)),
        row("vertices skinned", &|it| HumanCount(it.vertices_skinned).to_string()),
        row("triangles in", &|it| count(it.triangles_in)),
        row("triangles drawn", &|it| count(it.triangles_drawn)),
        row("triangles by hardware", &|it| HumanCount(it.triangles_hardware).to_string()),
        row("triangles into cascades", &|it| HumanCount(it.shadow_triangles_in).to_string()),
        row("triangles in cascades", &|it| count(it.shadow_triangles)),
        row("draw calls for the crowd", &|it| count(it.draw_calls)),
        row("over budget", &|it| if it.overflow { "yes" } else { "no" }.to_owned()),
    ]);
    lines.join("\n")
}
