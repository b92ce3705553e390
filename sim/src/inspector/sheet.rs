//! The contact sheet: a labelled picture of each subject, all at one scale.

use anyhow::{Context, Result, ensure};
use glam::{Vec2, Vec3, vec2};
use rayon::prelude::*;
use stadium_assets::pack::Pack;
use stadium_assets::teams::Teams;
use stadium_pack::canvas::Canvas;
use stadium_pack::lettering::Lettering;
use stadium_renderer::{Camera, Colouring, Gpu};

use super::picks::Grid;
use super::studio::{ShotSettings, Studio};
use super::subject::Subject;
use crate::flags::values::whole;

/// Metres. From this far, people at the ends of a row are seen as those in the middle are.
const DISTANCE: f32 = 40.0;
/// Metres of air round a whole body.
const MARGIN: f32 = 0.07;
/// Metres: the side of a close-up.
const FACE_SIDE: f32 = 0.46;
/// Pixels: the sheet's width that the default cell size aims at, and the limits on that size.
const SHEET_WIDTH: f32 = 1920.0;
const CELL_HEIGHTS: [f32; 2] = [120.0, 720.0];
const LONGEST_SIDE: u32 = 16_384;
const WIDEST_STRIP: u32 = 4096;
const SAMPLES: u32 = 4;
const LINE_HEIGHT: u32 = 16;
const LETTER_HEIGHT: f32 = 9.5;
const PAPER: [u8; 3] = [30, 32, 38];
const INK: [u8; 3] = [228, 230, 235];

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Sheet")]
pub struct SheetArgs {
    /// Show the head, and not the whole body
    #[arg(long)]
    close_up: bool,

    /// Show each picture in as few pixels as it has when the renderer turns to its LOD, enlarged
    #[arg(long)]
    true_size: bool,

    /// Pictures to a row [default: a row for each combination of all picks but the last]
    #[arg(long, value_name = "N", value_parser = whole(1..=64usize))]
    columns: Option<usize>,

    /// Each picture's height in pixels [default: what makes the sheet about 1920 wide]
    #[arg(long, value_name = "PIXELS", value_parser = whole(16..=2048u32))]
    cell: Option<u32>,
}

/// What each picture covers, in metres.
struct Framing {
    size: Vec2,
    /// For each subject, the point of its own space that is in the middle.
    centres: Vec<Vec3>,
    /// How many cells apart two subjects must stand to stay out of each other's pictures.
    pitch: usize,
}

impl Framing {
    fn new(subjects: &[Subject], pack: &Pack, close_up: bool) -> Self {
        let measure = |subject: &Subject| {
            let (head, points) = subject.outline(pack);
            let low = points.iter().fold(Vec3::ZERO, |low, &point| low.min(point));
            (head, low, points.iter().fold(Vec3::ZERO, |high, &point| high.max(point)))
        };
        let outlines: Vec<_> = subjects.par_iter().map(measure).collect();
        let sizes = outlines.iter().map(|(_, low, high)| vec2(high.x - low.x, high.y));
        let body = sizes.fold(vec2(0.6, 0.0), Vec2::max) + 2.0 * MARGIN;
        let size = if close_up { Vec2::splat(FACE_SIDE) } else { body };
        let centre = |&(head, low, high): &(Vec3, Vec3, Vec3)| match close_up {
            true => head,
            false => Vec3::new(low.midpoint(high).x, body.y / 2.0 - MARGIN, 0.0),
        };
        let pitch = (body.x / size.x).ceil() as usize;
        Self { size, centres: outlines.iter().map(centre).collect(), pitch }
    }
}

impl SheetArgs {
    pub fn draw(&self, gpu: Gpu, pack: &Pack, teams: &Teams, grid: &Grid) -> Result<Canvas> {
        let subjects: Vec<_> = grid.cells.iter().map(|cell| cell.subject).collect();
        let labels = labels(grid, pack);
        let framing = Framing::new(&subjects, pack, self.close_up);
        let aspect = framing.size.x / framing.size.y;
        let columns = self.columns(grid, aspect);
        let fitting =
            (SHEET_WIDTH / columns as f32 / aspect).clamp(CELL_HEIGHTS[0], CELL_HEIGHTS[1]);
        let height = self.cell.unwrap_or(fitting as u32);
        let width = ((height as f32 * aspect).ceil() as u32).min(WIDEST_STRIP);
        let lines = labels.iter().map(Vec::len).max().unwrap_or(0) as u32;
        let row_height = height + lines * LINE_HEIGHT + LINE_HEIGHT / 4;
        let size = [columns as u32 * width, subjects.len().div_ceil(columns) as u32 * row_height];
        ensure!(
            size.iter().all(|&side| side <= LONGEST_SIDE),
            "the sheet would be {}x{} pixels; make --cell smaller, or pick less",
            size[0],
            size[1]
        );
        let mut sheet = Canvas::filled(size, PAPER).context("the sheet is too large")?;
        let corner =
            |cell: usize| [(cell % columns) as u32 * width, (cell / columns) as u32 * row_height];

        // The renderer draws a strip of slots, with a subject in every `pitch`th.
        let slots = (columns * framing.pitch).min((WIDEST_STRIP / width) as usize);
        let per_strip = slots.div_ceil(framing.pitch);
        let slots = (per_strip - 1) * framing.pitch + 1;
        let mut studio = Studio::open(gpu, pack, teams, [slots as u32 * width, height], per_strip)?;
        let fov = 2.0 * (framing.size.y / 2.0 / DISTANCE).atan();
        let camera = Camera::new(Vec3::Z * DISTANCE, Vec3::ZERO, fov);
        let take = ShotSettings { camera, cut: true, samples: SAMPLES, show: Colouring::Shaded };
        let slot_metres = framing.size.y * width as f32 / height as f32;
        for strip in (0..subjects.len()).collect::<Vec<_>>().chunks(per_strip) {
            let in_slots = || (0..).step_by(framing.pitch).zip(strip.iter().copied());
            let placed = in_slots().map(|(slot, cell)| {
                let x = (slot as f32 - (slots - 1) as f32 / 2.0) * slot_metres;
                (subjects[cell], Vec3::X * x - framing.centres[cell])
            });
            studio.draw(&placed.collect::<Vec<_>>(), &take, None)?;
            let picture = studio.renderer.read_picture()?;
            for (slot, cell) in in_slots() {
                let [left, top] = corner(cell);
                for (y, row) in (top..).zip(picture.rgba.chunks(4 * slots * width as usize)) {
                    let pixels = &row[4 * (slot * width) as usize..][..4 * width as usize];
                    let start = 4 * (y * size[0] + left) as usize;
                    sheet.rgba()[start..][..pixels.len()].copy_from_slice(pixels);
                }
            }
        }
        studio.renderer.finish()?;

        for (cell, label) in labels.iter().enumerate() {
            let [left, top] = corner(cell);
            let metres = subjects[cell].lod_error(pack);
            if self.true_size && metres > 0.0 {
                let pixel = metres * height as f32 / framing.size.y;
                coarsen(&mut sheet, [left, top], [width, height], pixel);
            }
            write(&mut sheet, label, [left, top + height], width);
        }
        Ok(sheet)
    }

    fn columns(&self, grid: &Grid, aspect: f32) -> usize {
        let count = grid.cells.len();
        let landscape = (count as f32 * 1.3 / aspect).sqrt().ceil() as usize;
        let even = count.div_ceil(count.div_ceil(landscape));
        let columns = match grid.axes[..] {
            [_, .., last] if last <= 32 => last * (landscape / last).max(1),
            _ => even,
        };
        self.columns.unwrap_or(columns).min(count)
    }
}

fn labels(grid: &Grid, pack: &Pack) -> Vec<Vec<String>> {
    let facts = |subject: &Subject| grid.about_lods.then(|| subject.lod_facts(pack));
    let lines = grid.cells.iter().map(|cell| (cell.label.clone(), facts(&cell.subject)));
    lines
        .map(|(label, facts)| label.into_iter().chain(facts.into_iter().flatten()).collect())
        .collect()
}

/// Fills each square of `side` pixels in an area with its mean, in about linear light.
fn coarsen(sheet: &mut Canvas, [left, top]: [u32; 2], [width, height]: [u32; 2], side: f32) {
    let spans = |start: u32, length: u32| {
        let edge = move |n: u32| start + ((n as f32 * side.max(1.0)) as u32).min(length);
        (0..).map(move |n| edge(n)..edge(n + 1)).take_while(|span| !span.is_empty())
    };
    let stride = sheet.size()[0];
    let pixels = sheet.rgba().as_chunks_mut::<4>().0;
    for (rows, columns) in
        spans(top, height).flat_map(|y| spans(left, width).map(move |x| (y.clone(), x)))
    {
        let square =
            || rows.clone().flat_map(|y| columns.clone().map(move |x| (y * stride + x) as usize));
        let mean = [0, 1, 2, 3].map(|channel| {
            let sum: f32 = square().map(|at| f32::from(pixels[at][channel]).powi(2)).sum();
            (sum / (rows.len() * columns.len()) as f32).sqrt().round() as u8
        });
        square().for_each(|at| pixels[at] = mean);
    }
}

fn write(sheet: &mut Canvas, lines: &[String], [left, top]: [u32; 2], width: u32) {
    let style = Lettering { weight: 0.05, ..Lettering::bold(INK) };
    for (y, line) in (top + LINE_HEIGHT / 4..).step_by(LINE_HEIGHT as usize).zip(lines) {
        let area = [left as f32 + 2.0, y as f32, width as f32 - 4.0, LETTER_HEIGHT];
        sheet.text(&style, line, area);
    }
}
