//! Bold, outlined text fitted into a box: for shirts, placards, signs and labels.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, GlyphId, OutlineCurve, Point};
use tiny_skia::{FillRule, LineJoin, Paint, Path, PathBuilder, PixmapMut, Stroke, Transform};
use unicode_normalization::UnicodeNormalization;

static FONT: LazyLock<FontRef> = LazyLock::new(|| {
    FontRef::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT).expect("the built-in font is whole")
});

/// The height of a capital in the font's own units.
const CAPITAL: f32 = 693.0;
/// How much a line may be narrowed to fit before it is made smaller instead.
const NARROWEST: f32 = 0.62;

/// How text looks. Lengths are shares of a capital's height.
#[derive(Clone, Debug, PartialEq)]
pub struct Lettering {
    /// sRGB.
    pub colour: [u8; 3],
    /// What is added to the width of every stroke: 0 is light and 0.16 is heavy.
    pub weight: f32,
    /// Bands round the letters, innermost first: each one's colour and width.
    pub outlines: Vec<([u8; 3], f32)>,
    /// How far a capital leans to the right.
    pub slant: f32,
    /// How far the middle of the line rises above its ends.
    pub arch: f32,
}

impl Lettering {
    /// Heavy, upright letters with no outline.
    pub fn bold(colour: [u8; 3]) -> Self {
        Self { colour, weight: 0.14, outlines: Vec::new(), slant: 0.0, arch: 0.0 }
    }

    /// The same with one more band round it.
    pub fn outlined(mut self, colour: [u8; 3], width: f32) -> Self {
        self.outlines.push((colour, width));
        self
    }

    /// The first character of `text` that the font lacks. It has Latin, Greek and Cyrillic.
    pub fn missing(text: &str) -> Option<char> {
        text.nfc().find(|&letter| !letter.is_whitespace() && FONT.glyph_id(letter) == GlyphId(0))
    }

    /// Draws one line in the middle of `[left, top, width, height]`, as large as fits. Capitals fill
    /// the height; the tails of small letters hang below it.
    pub(crate) fn draw(
        &self,
        onto: &mut PixmapMut,
        text: &str,
        [left, top, width, height]: [f32; 4],
    ) {
        let bands: f32 = self.outlines.iter().map(|band| band.1).sum();
        let mut stroke = (self.weight + 2.0 * bands) * CAPITAL;
        let Some(path) = self.line(text, (self.weight * 0.9 + bands * 0.6) * CAPITAL) else {
            return;
        };
        let (ink, rise) = (path.bounds(), CAPITAL * (1.0 + self.arch));
        let tall = height / (rise + stroke);
        let narrowing = ((width / tall - stroke) / ink.width()).clamp(NARROWEST, 1.0);
        let scale = tall.min(width / (ink.width() * narrowing + stroke));
        let centred = Transform::from_translate(-(ink.left() + ink.right()) / 2.0, rise / 2.0)
            .post_scale(narrowing * scale, scale)
            .post_translate(left + width / 2.0, top + height / 2.0);
        let Some(path) = path.transform(centred) else { return };
        for &(colour, band) in self.outlines.iter().rev().chain([&(self.colour, 0.0)]) {
            let pen = Stroke {
                width: stroke * scale * narrowing.sqrt(),
                line_join: LineJoin::MiterClip,
                miter_limit: 1.5,
                ..Stroke::default()
            };
            let paint = solid(colour);
            onto.fill_path(&path, &paint, FillRule::Winding, Transform::identity(), None);
            if pen.width > 0.0 {
                onto.stroke_path(&path, &paint, &pen, Transform::identity(), None);
            }
            stroke -= 2.0 * band * CAPITAL;
        }
    }

    /// The outlines in the font's units, with y down and the ends of the baseline at 0.
    fn line(&self, text: &str, spacing: f32) -> Option<Path> {
        let glyphs = || text.nfc().map(|letter| FONT.glyph_id(letter));
        let length: f32 = glyphs().map(|glyph| FONT.h_advance_unscaled(glyph) + spacing).sum();
        let mut path = PathBuilder::new();
        let mut pen = spacing / 2.0;
        for glyph in glyphs() {
            let place = |at: Point| {
                let lift =
                    self.arch * CAPITAL * (1.0 - (2.0 * (pen + at.x) / length - 1.0).powi(2));
                (pen + at.x + at.y * self.slant, -at.y - lift)
            };
            let mut last = None;
            for curve in FONT.outline(glyph).map(|outline| outline.curves).unwrap_or_default() {
                let points = match curve {
                    OutlineCurve::Line(a, b) => vec![a, b],
                    OutlineCurve::Quad(a, b, c) => vec![a, b, c],
                    OutlineCurve::Cubic(a, b, c, d) => vec![a, b, c, d],
                };
                let points: Vec<_> = points.into_iter().map(place).collect();
                if last.replace(points[points.len() - 1]) != Some(points[0]) {
                    path.close();
                    path.move_to(points[0].0, points[0].1);
                }
                match points[1..] {
                    [(x, y)] => path.line_to(x, y),
                    [(a, b), (x, y)] => path.quad_to(a, b, x, y),
                    [(a, b), (c, d), (x, y)] => path.cubic_to(a, b, c, d, x, y),
                    _ => {}
                }
            }
            path.close();
            pen += FONT.h_advance_unscaled(glyph) + spacing;
        }
        path.finish()
    }
}

/// An opaque, anti-aliased paint of an sRGB colour.
pub(crate) fn solid([red, green, blue]: [u8; 3]) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, 255);
    paint
}

#[cfg(test)]
mod tests {
    use tiny_skia::Pixmap;

    use super::*;

    #[test]
    fn an_accent_typed_apart_from_its_letter_is_in_the_font() {
        assert_eq!(Lettering::missing("Mun\u{303}oz"), None);
        assert_eq!(Lettering::missing("Itō 伊藤"), Some('伊'));
    }

    #[test]
    fn text_of_any_length_stays_in_its_box() {
        for text in ["I", "FOXES", "A VERY LONG NAME FOR SO SMALL A BOX"] {
            let mut page = Pixmap::new(200, 100).unwrap();
            let style = Lettering { arch: 0.3, ..Lettering::bold([255; 3]).outlined([0; 3], 0.1) };
            style.draw(&mut page.as_mut(), text, [40.0, 30.0, 120.0, 40.0]);
            let inked = (0..).zip(page.pixels()).filter(|(_, pixel)| pixel.alpha() > 0);
            let inked: Vec<_> = inked.map(|(at, _)| (at % 200, at / 200)).collect();
            assert!(inked.len() > 100, "{text}");
            assert!(
                inked.iter().all(|(x, y)| (38..162).contains(x) && (28..72).contains(y)),
                "{text}"
            );
        }
    }
}
