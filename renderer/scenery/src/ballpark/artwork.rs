//! Painting the scenery's texture: the signs, and the scoreboard's screen.

use glam::{Vec2, vec2};
use stadium_controller::venue::Appearance;
use stadium_pack::canvas::Canvas;
use stadium_pack::lettering::Lettering;

use super::signs::*;
use crate::Picture;

pub struct Artwork(Canvas);

impl Artwork {
    /// Paints the signs. `feet` are the distances to the wall in left, centre and right field.
    pub fn new(park: &str, feet: [u32; 3], appearance: &Appearance) -> Self {
        let mut artwork = Self(Canvas::filled(SIZE, [0; 3]).expect("the size is not zero"));
        let wall = appearance.wall_colour.unwrap_or(GREEN);
        let feet = feet.map(|feet| feet.to_string());
        let own = appearance.adverts.iter().map(|it| (&*it.text, it.colour, it.background));
        let adverts = own.cycle().chain(ADVERTS).take(ADVERTS.len());
        let designs = (adverts.chain(MENUS).chain(WAYFINDING))
            .chain([(park, GOLD, wall)])
            .chain(feet.iter().map(|feet| (feet.as_str(), WHITE, wall)));
        for (index, (words, ink, ground)) in designs.enumerate() {
            artwork.letter(Sign(index), &[words], 0.46, [ink, ground]);
        }
        artwork
    }

    /// Paints a sign with these words side by side, each up to this share of its height.
    pub fn letter(&mut self, sign: Sign, words: &[&str], height: f32, [ink, ground]: [Rgb; 2]) {
        self.fill(sign.corner(), CELL, ground);
        let place = CELL / vec2(words.len() as f32, 1.0);
        for (index, word) in words.iter().enumerate() {
            let middle = sign.corner() + place * vec2(index as f32 + 0.5, 0.5);
            self.write(word, middle, place * vec2(0.86, height), ink);
        }
    }

    pub fn fill(&mut self, corner: Vec2, size: Vec2, colour: Rgb) {
        self.0.rectangle(colour, [corner.x, corner.y, size.x, size.y]);
    }

    /// Writes one line, as large as fits in `size`, around `middle`.
    pub fn write(&mut self, words: &str, middle: Vec2, size: Vec2, ink: Rgb) {
        let corner = middle - size / 2.0;
        self.0.text(&Lettering::bold(ink), words, [corner.x, corner.y, size.x, size.y]);
    }

    pub fn picture(&mut self) -> Picture {
        Picture { size: SIZE, rgba: self.0.rgba().to_vec() }
    }
}
