//! `--plot`: a plan of each level, with +Z up the page and so +X to the left, over a graph.

use anyhow::Result;
use glam::{Vec2, Vec3, Vec3Swizzles, vec2};
use stadium_assets::lettering::Lettering;
use stadium_controller::venue::Venue;

use super::density::{Density, SQUARE};
use crate::output::OutputFile;
use crate::plot::canvas::{self, Canvas, INK, PAPER, Rgb};

/// In pixels.
const WIDTH: f32 = 1400.0;
const MARGIN: f32 = 36.0;
const GRAPH_HEIGHT: f32 = 230.0;
const LETTERS: f32 = 13.0;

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

    let mut sheet = Canvas::new(vec2(WIDTH, plans + GRAPH_HEIGHT + 4.0 * MARGIN))?;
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
    graph(&mut sheet, plans + 2.5 * MARGIN, &density.inside);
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

fn graph(sheet: &mut Canvas, top: f32, inside: &[(f64, usize)]) {
    let most = inside.iter().map(|sample| sample.1).max().unwrap_or(0).max(1) as f32;
    let seconds = inside.last().map_or(0.0, |sample| sample.0 as f32).max(1.0);
    let (left, width) = (3.0 * MARGIN, WIDTH - 5.0 * MARGIN);
    let pixel = |time: f32, people: f32| {
        vec2(left + width * time / seconds, top + GRAPH_HEIGHT * (1.0 - people / most))
    };
    caption(sheet, vec2(WIDTH / 2.0, top - 1.4 * LETTERS), "People inside");
    for people in ticks(most) {
        sheet.line([pixel(0.0, people), pixel(seconds, people)], FAINT, 1.0);
        caption(sheet, pixel(0.0, people) - vec2(1.3 * MARGIN, 0.0), &format!("{people}"));
    }
    for time in ticks(seconds) {
        sheet.line([pixel(time, 0.0), pixel(time, most)], FAINT, 1.0);
        caption(sheet, pixel(time, 0.0) + vec2(0.0, 1.4 * LETTERS), &format!("{time} s"));
    }
    sheet.line(inside.iter().map(|&(time, people)| pixel(time as f32, people as f32)), INK, 2.5);
}

fn caption(sheet: &mut Canvas, middle: Vec2, text: &str) {
    sheet.text(
        Lettering::bold(INK),
        text,
        [middle.x - 250.0, middle.y - LETTERS / 2.0, 500.0, LETTERS],
    );
}

/// Up to seven round numbers, from 0 to at most `most`.
fn ticks(most: f32) -> impl Iterator<Item = f32> {
    let steps = (0..9).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f32.powi(power)));
    let step = steps.into_iter().find(|step| most / step < 7.0).unwrap_or(most);
    (0..=(most / step) as u32).map(move |tick| tick as f32 * step)
}
