//! The sheet that plans are drawn on. Places on it are in pixels.

use anyhow::{Context, Result};
use glam::{Vec2, Vec3Swizzles};
use stadium_controller::venue::Venue;
use stadium_pack::lettering::{self, Lettering, solid};
use tiny_skia::{FillRule, LineCap, Path, PathBuilder, Pixmap, Stroke, Transform};

use crate::output::{OutputFile, write_png};

pub type Rgb = [u8; 3];

pub const PAPER: Rgb = [250, 249, 245];
pub const INK: Rgb = [44, 48, 56];

/// The least and the greatest corner of all that a plan of the venue shows.
pub fn extent(venue: &Venue) -> [Vec2; 2] {
    let points = (venue.rows.iter().flat_map(|row| row.tread))
        .chain(venue.passages.iter().flat_map(|passage| passage.corners()))
        .chain(venue.concourses.iter().flat_map(|concourse| concourse.outline.iter().copied()))
        .chain(venue.concessions.iter().map(|concession| concession.position))
        .chain(venue.posts.iter().map(|post| post.position))
        .chain(venue.field.iter().copied());
    points.fold([Vec2::MAX, Vec2::MIN], |[low, high], point| {
        [low.min(point.xz()), high.max(point.xz())]
    })
}

pub struct Canvas(Pixmap);

impl Canvas {
    pub fn new(size: Vec2) -> Result<Self> {
        let pixmap = Pixmap::new(size.x as u32, size.y as u32);
        let mut canvas = Self(pixmap.context("the venue's plan has no size that can be drawn")?);
        canvas.rectangle(Vec2::ZERO, size, PAPER);
        Ok(canvas)
    }

    pub fn width(&self) -> f32 {
        self.0.width() as f32
    }

    pub fn rectangle(&mut self, corner: Vec2, size: Vec2, colour: Rgb) {
        lettering::fill(&mut self.0.as_mut(), colour, [corner.x, corner.y, size.x, size.y]);
    }

    /// `frame` is its left, top, width and height.
    pub fn text(&mut self, letters: Lettering, text: &str, frame: [f32; 4]) {
        letters.draw(&mut self.0.as_mut(), text, frame);
    }

    pub fn line(&mut self, points: impl IntoIterator<Item = Vec2>, colour: Rgb, width: f32) {
        self.stroke(path(points), colour, width);
    }

    pub fn polygon(&mut self, corners: impl IntoIterator<Item = Vec2>, colour: Rgb) {
        self.fill(path(corners), colour);
    }

    pub fn disc(&mut self, middle: Vec2, radius: f32, colour: Rgb) {
        self.fill(PathBuilder::from_circle(middle.x, middle.y, radius), colour);
    }

    pub fn ring(&mut self, middle: Vec2, radius: f32, colour: Rgb, width: f32) {
        self.stroke(PathBuilder::from_circle(middle.x, middle.y, radius), colour, width);
    }

    /// Replaces the last rows with these RGB pixels.
    pub fn paste_at_foot(&mut self, rgb: &[u8]) {
        let pixels = self.0.data_mut().rchunks_mut(4).zip(rgb.rchunks(3));
        pixels.for_each(|(pixel, rgb)| pixel[..3].copy_from_slice(rgb));
    }

    pub fn save(self, file: OutputFile) -> Result<()> {
        write_png(file, [self.0.width(), self.0.height()], self.0.data())
    }

    fn fill(&mut self, path: Option<Path>, colour: Rgb) {
        if let Some(path) = path {
            self.0.fill_path(&path, &solid(colour), FillRule::Winding, Transform::identity(), None);
        }
    }

    fn stroke(&mut self, path: Option<Path>, colour: Rgb, width: f32) {
        let stroke = Stroke { width, line_cap: LineCap::Round, ..Stroke::default() };
        if let Some(path) = path {
            self.0.stroke_path(&path, &solid(colour), &stroke, Transform::identity(), None);
        }
    }
}

fn path(points: impl IntoIterator<Item = Vec2>) -> Option<Path> {
    let mut path = PathBuilder::new();
    for Vec2 { x, y } in points {
        if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
    }
    path.finish()
}
