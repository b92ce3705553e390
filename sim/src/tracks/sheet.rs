//! `--plot`: a plan of each level, with +Z up the page and so +X to the left, over a chart.

use anyhow::{Result, anyhow};
use glam::{Vec2, Vec3, Vec3Swizzles, vec2};
use plotters::prelude::*;
use plotters::style::register_font;
use stadium_controller::venue::Venue;
use stadium_pack::lettering::Lettering;

use super::density::{Density, SQUARE};
use crate::output::OutputFile;
use crate::plot::canvas::{self, Canvas, INK, PAPER, Rgb};

/// In pixels.
const WIDTH: f32 = 1400.0;
const MARGIN: f32 = 36.0;
const CHART_HEIGHT: f32 = 320.0;
const LETTERS: f32 = 13.0;

const FONT: &str = "sans-serif";
const FAINT: Rgb = [214, 212, 206];
/// From how many people a square metre each colour is used.
const SCALE: [(f32, Rgb); 6] = [
    (0.0, [198, 222, 238]),
    (0.5, [130, 190, 170]),
    (1.0, [236, 214, 100]),
    (2.0, [238, 150, 60]),
    (3.0, [210, 60, 50]),
    (4.0, [110, 20, 70]),
];

pub fn draw(venue: &Venue, density: &Density, file: OutputFile) -> Result<()> {
    let [low, high] = canvas::extent(venue);
    let columns = (density.levels() as f32).sqrt().ceil() as usize;
    let side = (WIDTH - MARGIN) / columns as f32 - MARGIN;
    let scale = side / (high - low).max_element().max(10.0);
    let panel = vec2(side, (high.y - low.y) * scale + MARGIN) + MARGIN;
    let plans = panel.y * density.levels().div_ceil(columns) as f32;

    let mut sheet = Canvas::new(vec2(WIDTH, plans + CHART_HEIGHT + 1.5 * MARGIN))?;
    let walls = venue.walls();
    for level in 0..density.levels() {
        let corner = panel * vec2((level % columns) as f32, (level / columns) as f32) + MARGIN;
        caption(&mut sheet, corner + vec2(side / 2.0, -LETTERS), &format!("Deck {level}"));
        let pixel = |point: Vec2| corner + vec2(0.0, LETTERS) + (high - point) * scale;
        let here = |point: Vec3| usize::from(density.level(point)) == level;
        sheet.line(
            venue.field.iter().chain(venue.field.first()).map(|p| pixel(p.xz())),
            FAINT,
            1.5,
        );
        for row in venue.rows.iter().filter(|row| here(venue.seats[row.seats.start].position)) {
            sheet.line(
                venue.seats[row.seats.clone()].iter().map(|s| pixel(s.position.xz())),
                FAINT,
                1.0,
            );
        }
        for (&(_, square), &peak) in
            density.peaks.iter().filter(|(key, _)| usize::from(key.0) == level)
        {
            let colour = SCALE.iter().rfind(|step| peak >= step.0).map_or(PAPER, |step| step.1);
            let far_corner = (glam::IVec2::from(square) + 1).as_vec2() * SQUARE;
            sheet.rectangle(
                pixel(far_corner).floor(),
                Vec2::splat((SQUARE * scale).ceil()),
                colour,
            );
        }
        for wall in walls.iter().filter(|wall| here(wall.ends[0])) {
            sheet.line(wall.ends.map(|end| pixel(end.xz())), INK, 1.0);
        }
    }
    key(&mut sheet, plans + MARGIN / 2.0);
    sheet.paste_at_foot(&chart([WIDTH, CHART_HEIGHT].map(|side| side as u32), &density.inside)?);
    sheet.save(file)
}

fn key(sheet: &mut Canvas, top: f32) {
    caption(sheet, vec2(330.0, top + 10.0), "Peak walkers a square metre (mean of 10 s)");
    for (index, (from, colour)) in SCALE.into_iter().enumerate() {
        let corner = vec2(600.0 + 120.0 * index as f32, top);
        sheet.rectangle(corner, Vec2::splat(20.0), colour);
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
    (chart.configure_mesh().max_light_lines(0).bold_line_style(faint).label_style((FONT, 20)))
        .y_labels(7)
        .x_label_formatter(&|time| format!("{} s", *time as f32))
        .draw()?;
    chart.draw_series(LineSeries::new(inside.iter().copied(), ink.stroke_width(2)))?;
    drop((chart, area));
    Ok(pixels)
}

fn caption(sheet: &mut Canvas, middle: Vec2, text: &str) {
    sheet.text(
        Lettering::bold(INK),
        text,
        [middle.x - 250.0, middle.y - LETTERS / 2.0, 500.0, LETTERS],
    );
}
