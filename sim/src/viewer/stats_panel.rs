//! The panel that says why a frame costs what it does.

use egui::{Color32, Grid, ScrollArea, Ui};
use indicatif::{HumanBytes, HumanCount};
use stadium_controller::Crowd;
use stadium_renderer::Statistics;

use crate::broadcast::Broadcast;

pub fn show(ui: &mut Ui, broadcast: &Broadcast) {
    let frame_seconds = ui.input(|input| input.unstable_dt);
    let renderer = broadcast.renderer();
    ui.label(format!("{}: {:.1} ms a frame", renderer.gpu().name(), frame_seconds * 1e3));
    let Some(statistics) = renderer.statistics() else { return };
    let columns = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 24.0;
        ui.vertical(|ui| {
            views(ui, statistics);
            buffers(ui, statistics);
            controller(ui, broadcast.show.crowd());
        });
        ui.vertical(|ui| lods(ui, statistics));
        ui.vertical(|ui| passes(ui, statistics));
    };
    ScrollArea::horizontal().show(ui, |ui| ui.horizontal_top(columns));
}

fn views(ui: &mut Ui, statistics: &Statistics) {
    let cascades =
        statistics.cascades.iter().zip(1..).map(|(view, n)| (format!("cascade {n}"), view));
    let views = [("camera".to_owned(), &statistics.camera)].into_iter().chain(cascades);
    let rows = views.map(|(name, view)| {
        (name, [view.people, view.chunks, view.triangles_in, view.triangles_drawn].map(count))
    });
    table(ui, "View", ["people", "chunks", "triangles in", "out"], rows);
}

fn buffers(ui: &mut Ui, statistics: &Statistics) {
    let Statistics { bones, chunks, triangles, pose_bytes, upload_bytes, draw_calls, .. } =
        statistics;
    let rows =
        [("bones", bones), ("chunks", chunks), ("triangles", triangles)].map(|(name, buffer)| {
            (name.to_owned(), [buffer.used, buffer.peak, buffer.capacity].map(count))
        });
    table(ui, "Buffer", ["used", "peak", "budget"], rows);
    ui.label(format!(
        "Draw calls: {draw_calls}. Poses: {}. Upload: {}.",
        HumanBytes(*pose_bytes),
        HumanBytes(*upload_bytes)
    ));
    if statistics.overflow {
        ui.colored_label(Color32::ORANGE, "Over budget: LODs are coarsened.");
    }
    ui.add_space(8.0);
}

fn lods(ui: &mut Ui, statistics: &Statistics) {
    let rows = statistics.lods.iter().enumerate();
    let rows = rows.map(|(level, lod)| (level.to_string(), [lod.people, lod.bones].map(count)));
    table(ui, "LOD", ["people", "bones"], rows);
}

fn passes(ui: &mut Ui, statistics: &Statistics) {
    let total = ("all", statistics.pass_ms.iter().map(|(_, ms)| ms).sum());
    let rows = statistics.pass_ms.iter().copied().chain([total]);
    table(ui, "Pass", ["ms"], rows.map(|(name, ms)| (name.to_owned(), [format!("{ms:.2}")])));
}

fn controller(ui: &mut Ui, crowd: &Crowd) {
    let frame = crowd.frame();
    let tasks = frame.task_times().len();
    let work: f64 = frame.task_times().map(|time| time.as_secs_f64()).sum();
    let slowest = frame.task_times().max().unwrap_or_default().as_secs_f64();
    let rows = [
        ("tasks, threads", format!("{tasks}, {}", crowd.threads())),
        ("work", format!("{:.2} ms", work * 1e3)),
        ("on the caller", format!("{} µs", crowd.caller_time().as_micros())),
        ("task balance", format!("{:.2}", slowest * tasks as f64 / work.max(f64::EPSILON))),
        ("walkers", count(frame.walking_counts().walking)),
    ];
    table(ui, "Controller", ["this frame"], rows.map(|(name, cell)| (name.to_owned(), [cell])));
}

fn table<const N: usize>(
    ui: &mut Ui,
    title: &str,
    columns: [&str; N],
    rows: impl IntoIterator<Item = (String, [String; N])>,
) {
    Grid::new(title).spacing([14.0, 3.0]).striped(true).show(ui, |ui| {
        for heading in [title].into_iter().chain(columns) {
            ui.strong(heading);
        }
        ui.end_row();
        for (name, cells) in rows {
            ui.label(name);
            for cell in cells {
                ui.monospace(cell);
            }
            ui.end_row();
        }
    });
    ui.add_space(8.0);
}

fn count(count: u32) -> String {
    HumanCount(count.into()).to_string()
}
