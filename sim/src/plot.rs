//! A venue's plan as a picture, with marks on it. It is seen from above with +Z up the page, so +X
//! is to the left.

use anyhow::{Context, Result};
use glam::{Vec2, Vec3, Vec3Swizzles, vec2};
use stadium_assets::lettering::{self, Lettering, solid};
use stadium_controller::venue::{PassageKind, Venue};
use tiny_skia::{FillRule, LineCap, Path, PathBuilder, Pixmap, Stroke, Transform};

use crate::output::{OutputFile, write_png};

pub type Rgb = [u8; 3];

/// In pixels: the plan's longer side, the blank round it, and a line of the key.
const LONGER_SIDE: f32 = 1500.0;
const MARGIN: f32 = 40.0;
const KEY_LINE: f32 = 26.0;
const KEY_WIDTH: f32 = 260.0;
/// The key needs this much height, whatever the shape of the venue.
const LEAST_HEIGHT: f32 = 520.0;

const PAPER: Rgb = [250, 249, 245];
const INK: Rgb = [44, 48, 56];
const FIELD: Rgb = [208, 228, 196];
const CONCOURSE: Rgb = [226, 222, 212];
/// By deck, in turn.
const SEATS: [Rgb; 2] = [[140, 160, 184], [168, 156, 190]];
const CONCESSION: Rgb = [190, 120, 50];
/// In the order of [`PassageKind`].
const PASSAGES: [Rgb; 4] = [[232, 208, 140], [176, 172, 164], [132, 190, 200], [60, 164, 100]];

pub struct Plot {
    pixmap: Pixmap,
    /// The point of the plan at the top left corner.
    corner: Vec2,
    pixels_a_metre: f32,
    key_lines: usize,
}

impl Plot {
    /// Draws every deck, the higher over the lower.
    pub fn of(venue: &Venue) -> Result<Self> {
        let mut plot = Self::blank(venue)?;
        plot.fill(&venue.field, FIELD);
        let levels = venue.sections.iter().map(|section| section.level);
        let levels = levels.chain(venue.concourses.iter().map(|concourse| concourse.level));
        let top = levels.chain(venue.passages.iter().map(|passage| passage.level)).max();
        (0..=top.unwrap_or(0)).for_each(|level| plot.deck(venue, level));
        for wall in venue.walls() {
            plot.line(wall.ends, INK, 1.0);
        }
        for stand in &venue.concessions {
            plot.line(stand.ends(), CONCESSION, 5.0);
        }

        plot.scale_bar();
        let passages = PassageKind::ALL.iter().map(|kind| kind.name()).zip(PASSAGES);
        let others = [("seats", SEATS[0]), ("concourse", CONCOURSE), ("concession", CONCESSION)];
        others.into_iter().chain(passages).for_each(|(name, colour)| plot.key(name, colour));
        Ok(plot)
    }

    /// A line through these points, this many pixels wide.
    pub fn line(&mut self, points: impl IntoIterator<Item = Vec3>, colour: Rgb, width: f32) {
        if let Some(path) = self.path(points) {
            self.stroke(&path, colour, width);
        }
    }

    /// A dot of this radius in metres, but never too small to see.
    pub fn dot(&mut self, point: Vec3, radius: f32, colour: Rgb) {
        let Vec2 { x, y } = self.pixel(point);
        if let Some(path) = PathBuilder::from_circle(x, y, (radius * self.pixels_a_metre).max(0.8))
        {
            self.fill_path(&path, colour);
        }
    }

    /// A ring that draws the eye to a point.
    pub fn ring(&mut self, point: Vec3, colour: Rgb) {
        let Vec2 { x, y } = self.pixel(point);
        if let Some(path) = PathBuilder::from_circle(x, y, 11.0) {
            self.stroke(&path, colour, 3.0);
        }
    }

    /// Writes a few words about a point.
    pub fn label(&mut self, point: Vec3, text: &str) {
        let Vec2 { x, y } = self.pixel(point);
        let letters = Lettering::bold(INK).outlined(PAPER, 0.14);
        letters.draw(&mut self.pixmap.as_mut(), text, [x - 70.0, y - 5.5, 140.0, 11.0]);
    }

    /// Adds a line to the key.
    pub fn key(&mut self, text: &str, colour: Rgb) {
        self.key_lines += 1;
        let [left, top] = self.key_corner().to_array();
        let canvas = &mut self.pixmap.as_mut();
        lettering::fill(canvas, colour, [left, top - 3.0, KEY_WIDTH - MARGIN, KEY_LINE - 4.0]);
        let is_dark = colour.iter().map(|&channel| u32::from(channel)).sum::<u32>() < 400;
        let ink = if is_dark { PAPER } else { INK };
        Lettering::bold(ink).draw(
            canvas,
            text,
            [left + 4.0, top + 2.0, KEY_WIDTH - MARGIN - 8.0, 11.0],
        );
    }

    pub fn save(self, file: OutputFile) -> Result<()> {
        write_png(file, [self.pixmap.width(), self.pixmap.height()], self.pixmap.data())
    }

    fn blank(venue: &Venue) -> Result<Self> {
        let points = (venue.rows.iter().flat_map(|row| row.tread))
            .chain(venue.passages.iter().flat_map(|passage| passage.corners()))
            .chain(venue.concourses.iter().flat_map(|concourse| concourse.outline.clone()))
            .chain(venue.concessions.iter().map(|stand| stand.position))
            .chain(venue.posts.iter().map(|post| post.position))
            .chain(venue.field.iter().copied());
        let [low, high] = points.fold([Vec2::MAX, Vec2::MIN], |[low, high], point| {
            [low.min(point.xz()), high.max(point.xz())]
        });
        let pixels_a_metre = LONGER_SIDE / (high - low).max_element().max(10.0);
        let size = (high - low) * pixels_a_metre + 2.0 * MARGIN + vec2(KEY_WIDTH, 0.0);
        let pixmap = Pixmap::new(size.x as u32, size.y.max(LEAST_HEIGHT) as u32);
        let mut pixmap = pixmap.context("the venue has nothing to draw")?;
        pixmap.fill(tiny_skia::Color::from_rgba8(PAPER[0], PAPER[1], PAPER[2], 255));
        Ok(Self { pixmap, corner: high + MARGIN / pixels_a_metre, pixels_a_metre, key_lines: 0 })
    }

    fn deck(&mut self, venue: &Venue, level: u8) {
        for concourse in venue.concourses.iter().filter(|concourse| concourse.level == level) {
            self.fill(&concourse.outline, CONCOURSE);
        }
        for passage in venue.passages.iter().filter(|passage| passage.level == level) {
            self.fill(&passage.corners(), PASSAGES[passage.kind as usize]);
        }
        for section in venue.sections.iter().filter(|section| section.level == level) {
            for seat in &venue.seats[section.seats.clone()] {
                self.dot(seat.position, 0.24, SEATS[usize::from(level) % SEATS.len()]);
            }
        }
    }

    fn scale_bar(&mut self) {
        let room = (KEY_WIDTH - MARGIN) / self.pixels_a_metre;
        let round = [1.0, 2.0, 5.0].map(|digit| digit * 10f32.powf(room.log10().floor()));
        let metres = round.into_iter().rfind(|&metres| metres <= room).unwrap_or(room);
        let ([left, top], width) = (self.key_corner().to_array(), metres * self.pixels_a_metre);
        let canvas = &mut self.pixmap.as_mut();
        lettering::fill(canvas, INK, [left, top + 16.0, width, 3.0]);
        Lettering::bold(INK).draw(canvas, &format!("{metres} m"), [left, top, width, 11.0]);
        self.key("+Z is up, +X is left", PAPER);
    }

    fn key_corner(&self) -> Vec2 {
        vec2(self.pixmap.width() as f32 - KEY_WIDTH, MARGIN + KEY_LINE * self.key_lines as f32)
    }

    fn pixel(&self, point: Vec3) -> Vec2 {
        (self.corner - point.xz()) * self.pixels_a_metre
    }

    fn path(&self, points: impl IntoIterator<Item = Vec3>) -> Option<Path> {
        let mut path = PathBuilder::new();
        for Vec2 { x, y } in points.into_iter().map(|point| self.pixel(point)) {
            if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
        }
        path.finish()
    }

    fn fill(&mut self, outline: &[Vec3], colour: Rgb) {
        if let Some(path) = self.path(outline.iter().copied()) {
            self.fill_path(&path, colour);
        }
    }

    fn fill_path(&mut self, path: &Path, colour: Rgb) {
        self.pixmap.fill_path(path, &solid(colour), FillRule::Winding, Transform::identity(), None);
    }

    fn stroke(&mut self, path: &Path, colour: Rgb, width: f32) {
        let stroke = Stroke { width, line_cap: LineCap::Round, ..Stroke::default() };
        self.pixmap.stroke_path(path, &solid(colour), &stroke, Transform::identity(), None);
    }
}
