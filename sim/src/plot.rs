//! A venue's plan as a picture, with marks on it. It is seen from above with +Z up the page, so +X
//! is to the left.

use anyhow::{Context, Result};
use glam::{Vec2, Vec3, Vec3Swizzles, vec2};
use stadium_controller::Bounds;
use stadium_controller::venue::{Concourse, PassageKind, Venue};
use stadium_pack::canvas::{Canvas, Colour};
use stadium_pack::lettering::Lettering;

use crate::output::{OutputFile, write_png};

/// In pixels: the plan's longer side, the blank round it, and a line of the key.
const LONGER_SIDE: f32 = 1500.0;
const MARGIN: f32 = 40.0;
const KEY_LINE: f32 = 26.0;
const KEY_WIDTH: f32 = 260.0;
/// The key needs this much height, whatever the shape of the venue.
const LEAST_HEIGHT: f32 = 520.0;

pub const PAPER: Colour = [250, 249, 245];
pub const INK: Colour = [44, 48, 56];
const FIELD: Colour = [208, 228, 196];
const CONCOURSE: Colour = [226, 222, 212];
/// By deck, in turn.
const SEATS: [Colour; 2] = [[140, 160, 184], [168, 156, 190]];
const CONCESSION: Colour = [190, 120, 50];
/// In the order of [`PassageKind`].
const PASSAGES: [Colour; 4] = [[232, 208, 140], [176, 172, 164], [132, 190, 200], [60, 164, 100]];

/// The least and the greatest corner of all that a plan of the venue shows.
pub fn extent(venue: &Venue) -> [Vec2; 2] {
    let points = (venue.rows.iter().flat_map(|row| row.tread))
        .chain(venue.passages.iter().flat_map(|passage| passage.corners()))
        .chain(venue.concourses.iter().flat_map(|concourse| concourse.outline.iter().copied()))
        .chain(venue.concessions.iter().map(|concession| concession.position))
        .chain(venue.posts.iter().map(|post| post.position))
        .chain(venue.field.iter().copied());
    let Bounds { min, max } = Bounds::of(points);
    [min.xz(), max.xz()]
}

pub fn blank_sheet(size: Vec2) -> Result<Canvas> {
    let sheet = Canvas::filled(size.as_uvec2().into(), PAPER);
    sheet.context("the venue's plan has no size that can be drawn")
}

pub struct Plot {
    canvas: Canvas,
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
        let floors = venue.floors();
        (0..=top.unwrap_or(0)).for_each(|level| plot.deck(venue, &floors, level));
        for wall in venue.walls() {
            plot.line(wall.ends, INK, 1.0);
        }
        for concession in &venue.concessions {
            plot.line(concession.ends(), CONCESSION, 5.0);
        }

        plot.scale_bar();
        let passages = PassageKind::ALL.iter().map(|kind| kind.name()).zip(PASSAGES);
        let others = [("seats", SEATS[0]), ("concourse", CONCOURSE), ("concession", CONCESSION)];
        others.into_iter().chain(passages).for_each(|(name, colour)| plot.key(name, colour));
        Ok(plot)
    }

    /// A line through these points, this many pixels wide.
    pub fn line(&mut self, points: impl IntoIterator<Item = Vec3>, colour: Colour, width: f32) {
        self.canvas.line(colour, width, &Vec::from_iter(points.into_iter().map(self.pixels())));
    }

    /// A dot of this radius in metres, but never too small to see.
    pub fn dot(&mut self, point: Vec3, radius: f32, colour: Colour) {
        self.canvas.disc(colour, self.pixels()(point), (radius * self.pixels_a_metre).max(0.8));
    }

    /// A ring that draws the eye to a point.
    pub fn ring(&mut self, point: Vec3, colour: Colour) {
        self.canvas.ring(colour, 3.0, self.pixels()(point), 11.0);
    }

    /// Writes a few words about a point.
    pub fn label(&mut self, point: Vec3, text: &str) {
        let [x, y] = self.pixels()(point);
        let letters = Lettering::bold(INK).outlined(PAPER, 0.14);
        self.canvas.text(&letters, text, [x - 70.0, y - 5.5, 140.0, 11.0]);
    }

    /// Adds a line to the key.
    pub fn key(&mut self, text: &str, colour: Colour) {
        self.key_lines += 1;
        let [left, top] = self.key_corner().to_array();
        self.canvas.rectangle(colour, [left, top - 3.0, KEY_WIDTH - MARGIN, KEY_LINE - 4.0]);
        let is_dark = colour.iter().map(|&channel| u32::from(channel)).sum::<u32>() < 400;
        let letters = Lettering::bold(if is_dark { PAPER } else { INK });
        self.canvas.text(&letters, text, [left + 4.0, top + 2.0, KEY_WIDTH - MARGIN - 8.0, 11.0]);
    }

    pub fn save(mut self, file: OutputFile) -> Result<()> {
        write_png(file, self.canvas.size(), self.canvas.rgba())
    }

    fn blank(venue: &Venue) -> Result<Self> {
        let [low, high] = extent(venue);
        let pixels_a_metre = LONGER_SIDE / (high - low).max_element().max(10.0);
        let size = (high - low) * pixels_a_metre + 2.0 * MARGIN + vec2(KEY_WIDTH, 0.0);
        let canvas = blank_sheet(size.max(vec2(0.0, LEAST_HEIGHT)))?;
        Ok(Self { canvas, corner: high + MARGIN / pixels_a_metre, pixels_a_metre, key_lines: 0 })
    }

    fn deck(&mut self, venue: &Venue, floors: &[Concourse], level: u8) {
        for concourse in floors.iter().filter(|concourse| concourse.level == level) {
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
        self.canvas.rectangle(INK, [left, top + 16.0, width, 3.0]);
        self.canvas.text(&Lettering::bold(INK), &format!("{metres} m"), [left, top, width, 11.0]);
        self.key("+Z is up, +X is left", PAPER);
    }

    fn key_corner(&self) -> Vec2 {
        vec2(self.canvas.size()[0] as f32 - KEY_WIDTH, MARGIN + KEY_LINE * self.key_lines as f32)
    }

    /// From the venue to the canvas.
    fn pixels(&self) -> impl Fn(Vec3) -> [f32; 2] + use<> {
        let (corner, scale) = (self.corner, self.pixels_a_metre);
        move |point| ((corner - point.xz()) * scale).into()
    }

    fn fill(&mut self, outline: &[Vec3], colour: Colour) {
        self.canvas.polygon(colour, &Vec::from_iter(outline.iter().copied().map(self.pixels())));
    }
}
