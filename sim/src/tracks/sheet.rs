//! `--plot`: a plan of each level, with +Z up the page and so +X to the left, over a chart.

use anyhow::{Result, anyhow};
use glam::{Vec2, Vec3, Vec3Swizzles, vec2};
use plotters::prelude::*;
use plotters::style::register_font;
use stadium_controller::venue::Venue;
use stadium_pack::canvas::{Canvas, Colour};
use stadium_pack::lettering::Lettering;

use super::density::{Density, SQUARE};
use crate::output::{OutputFile, write_png};
use crate::plot::{INK, PAPER, blank_sheet, extent};

/// In pixels.
const WIDTH: f32 = 1400.0;
const MARGIN: f32 = 36.0;
const CHART_HEIGHT: f32 = 320.0;
const LETTERS: f32 = 13.0;

const FONT: &str = "sans-serif";
const FAINT: Colour = [214, 212, 206];
/// From how many people a square metre each colour is used.
const SCALE: [(f32, Colour); 6] = [
    (0.0, [198, 222, 238]),
    (0.5, [130, 190, 170]),
    (1.0, [236, 214, 100]),
    (2.0, [238, 150, 60]),
    (3.0, [210, 60, 50]),
    (4.0, [110, 20, 70]),
];

pub fn draw(venue: &Venue, density: &Density, file: OutputFile) -> Result<()> {
    let [low, high] = extent(venue);
    let columns = (density.levels() as f32).sqrt().ceil() as usize;
    let side = (WIDTH - MARGIN) / columns as f32 - MARGIN;
    let scale = side / (high - low).max_element().max(10.0);
    let panel = vec2(side, (high.y - low.y) * scale + MARGIN) + MARGIN;
    let plans = panel.y * density.levels().div_ceil(columns) as f32;

    let mut sheet = blank_sheet(vec2(WIDTH, plans + CHART_HEIGHT + 1.5 * MARGIN))?;
    let walls = venue.walls();
    for level in 0..density.levels() {
        let corner = panel * vec2((level % columns) as f32, (level / columns) as f32) + MARGIN;
        caption(&mut sheet, corner + vec2(side / 2.0, -LETTERS), &format!("Deck {level}"));
        let pixel = |point: Vec2| corner + vec2(0.0, LETTERS) + (high - point) * scale;
        let here = |point: Vec3| usize::from(density.level(point)) == level;
        let on_plan = |point: &Vec3| pixel(point.xz()).to_array();
        let field = venue.field.iter().chain(venue.field.first());
        sheet.line(FAINT, 1.5, &Vec::from_iter(field.map(on_plan)));
        for row in venue.rows.iter().filter(|row| here(venue.seats[row.seats.start].position)) {
            let seats = venue.seats[row.seats.clone()].iter().map(|seat| on_plan(&seat.position));
            sheet.line(FAINT, 1.0, &Vec::from_iter(seats));
        }
        for (&(_, square), &peak) in density.peaks.iter().filter(|it| usize::from(it.0.0) == level)
        {
            let colour = SCALE.iter().rfind(|step| peak >= step.0).map_or(PAPER, |step| step.1);
            let corner = pixel((glam::IVec2::from(square) + 1).as_vec2() * SQUARE).floor();
            let side = (SQUARE * scale).ceil();
            sheet.rectangle(colour, [corner.x, corner.y, side, side]);
        }
        for wall in walls.iter().filter(|wall| here(wall.ends[0])) {
            sheet.line(INK, 1.0, &wall.ends.each_ref().map(on_plan));
        }
    }
    key(&mut sheet, plans + MARGIN / 2.0);
    let chart = chart([WIDTH, CHART_HEIGHT].map(|side| side as u32), &density.inside)?;
    let last_rows = sheet.rgba().rchunks_mut(4).zip(chart.rchunks(3));
    last_rows.for_each(|(pixel, rgb)| pixel[..3].copy_from_slice(rgb));
    write_png(file, sheet.size(), sheet.rgba())
}

fn key(sheet: &mut Canvas, top: f32) {
    caption(sheet, vec2(330.0, top + 10.0), "Peak walkers a square metre (mean of 10 s)");
    for (index, (from, colour)) in SCALE.into_iter().enumerate() {
        let corner = vec2(600.0 + 120.0 * index as f32, top);
        sheet.rectangle(colour, [corner.x, corner.y, 20.0, 20.0]);
        caption(sheet, corner + vec2(56.0, 10.0), &format!("{from:.1} +"));
    }
}

/// The number of people inside, over time, as rows of RGB pixels.
fn chart(size: [u32; 2], inside: &[(f64, usize)]) -> Result<Vec<u8>> {
    let most = inside.iter().map(|sample| sample.1).max().unwrap_or(0).max(1);
    let seconds = inside.last().map_or(0.0, |sample| sample.0).max(1.0);
    let [paper, ink, faint] =
        [PAPER, INK, FAINT].map(|[red, green, blue]| RGBColor(red, green, blue));
    register_font(FONT, FontStyle::Normal, epaint_default_fonts::UBUNTU_LIGHT)
        .map_err(|_| anyhow!("the built-in font is damaged"))?;
    let mut pixels = vec![0; (3 * size[0] * size[1]) as usize];
    let area = BitMapBackend::with_buffer(&mut pixels, size.into()).into_drawing_area();
    area.fill(&paper)?;
    let mut chart = ChartBuilder::on(&area)
        .caption("People inside", (FONT, 22))
        .margin_right(2.0 * MARGIN)
        .x_label_area_size(MARGIN)
        .y_label_area_size(3.0 * MARGIN)
        .build_cartesian_2d(0.0..seconds, 0..most)?;
    (chart
        .configure_mesh()
        .light_line_style(TRANSPARENT)
        .bold_line_style(faint)
        .label_style((FONT, 20)))
    .y_labels(7)
    .x_label_formatter(&|time| format!("{} s", *time as f32))
    .draw()?;
    chart.draw_series(LineSeries::new(inside.iter().copied(), ink.stroke_width(2)))?;
    drop((chart, area));
    Ok(pixels)
}

fn caption(sheet: &mut Canvas, middle: Vec2, text: &str) {
    let area = [middle.x - 250.0, middle.y - LETTERS / 2.0, 500.0, LETTERS];
    sheet.text(&Lettering::bold(INK), text, area);
}
