//! A drawing surface that is 100 units high, whatever its size in texels.

use tiny_skia::{
    ColorU8, FillRule, FilterQuality, LineCap, LineJoin, Path, PathBuilder, Pixmap, PixmapPaint,
    Stroke, Transform,
};

use crate::image::{Image, linear, srgb};
use crate::lettering::{self, Lettering, solid};

/// Width and height of a finished panel, in texels.
pub const SIDE: u32 = 256;
const UNIT: f32 = SIDE as f32 / 100.0;

/// sRGB.
pub type Colour = [u8; 3];
/// Left, top, width and height.
pub type Area = [f32; 4];

pub struct Canvas(Pixmap);

impl Canvas {
    /// A clear canvas, `100 * aspect` units wide.
    pub fn new(aspect: f32) -> Self {
        Self(blank((SIDE as f32 * aspect) as u32, SIDE))
    }

    pub fn rectangle(&mut self, colour: Colour, area: Area) {
        lettering::fill(&mut self.0.as_mut(), colour, area.map(|units| units * UNIT));
    }

    pub fn text(&mut self, style: &Lettering, text: &str, area: Area) {
        style.draw(&mut self.0.as_mut(), text, area.map(|units| units * UNIT));
    }

    pub fn disc(&mut self, colour: Colour, [x, y]: [f32; 2], radius: f32) {
        self.fill(colour, PathBuilder::from_circle(x, y, radius));
    }

    pub fn polygon(&mut self, colour: Colour, corners: &[[f32; 2]]) {
        self.fill(colour, polyline(corners));
    }

    /// A polygon, and its mirror image about x = 50.
    pub fn mirrored(&mut self, colour: Colour, corners: &[[f32; 2]]) {
        let counterpart = corners.iter().rev().map(|&[x, y]| [100.0 - x, y]);
        // As one outline, the two halves meet with no seam.
        let whole: Vec<_> = corners.iter().copied().chain(counterpart).collect();
        if corners[0][0] == 50.0 {
            self.polygon(colour, &whole);
        } else {
            whole.chunks(corners.len()).for_each(|half| self.polygon(colour, half));
        }
    }

    pub fn star(&mut self, colour: Colour, [x, y]: [f32; 2], radius: f32) {
        let corner = |n: usize| {
            let (sin, cos) = (std::f32::consts::PI * n as f32 / 5.0).sin_cos();
            let reach = radius * [1.0, 0.44][n % 2];
            [x + sin * reach, y - cos * reach]
        };
        self.polygon(colour, &std::array::from_fn::<_, 10, _>(corner));
    }

    pub fn line(&mut self, colour: Colour, width: f32, through: &[[f32; 2]]) {
        let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
        let pen = Stroke { width, line_cap, line_join, ..Stroke::default() };
        if let Some(path) = polyline(through) {
            self.0.stroke_path(
                &path,
                &solid(colour),
                &pen,
                Transform::from_scale(UNIT, UNIT),
                None,
            );
        }
    }

    /// Draws a picture in the middle of an area, as large as fits.
    pub fn picture(&mut self, picture: &Image, area: Area) {
        let [left, top, width, height] = area.map(|units| units * UNIT);
        let mut source = blank(picture.width, picture.height);
        for (pixel, &[r, g, b, a]) in source.pixels_mut().iter_mut().zip(&picture.texels) {
            *pixel = ColorU8::from_rgba(r, g, b, a).premultiply();
        }
        let fit = |p: &Pixmap| (width / p.width() as f32).min(height / p.height() as f32);
        // Bilinear filtering skips texels when it shrinks by more than half.
        while fit(&source) < 0.5 && source.width().min(source.height()) > 1 {
            source = resized(&source, source.width() / 2, source.height() / 2);
        }
        let scale = fit(&source);
        let x = left + (width - source.width() as f32 * scale) / 2.0;
        let y = top + (height - source.height() as f32 * scale) / 2.0;
        stamp(&mut self.0, &source, Transform::from_scale(scale, scale).post_translate(x, y));
    }

    /// As a picture with straight alpha.
    pub fn picture_of(&self) -> Image {
        straight(&self.0)
    }

    /// Squeezed into a square, with alpha premultiplied in linear light.
    pub fn layer(&self) -> Image {
        let mut layer = match self.0.width() {
            SIDE => straight(&self.0),
            _ => straight(&resized(&self.0, SIDE, SIDE)),
        };
        for texel in layer.texels.iter_mut().filter(|texel| texel[3] < 255) {
            let alpha = f32::from(texel[3]) / 255.0;
            texel[..3].iter_mut().for_each(|channel| *channel = srgb(linear(*channel) * alpha));
        }
        layer
    }

    fn fill(&mut self, colour: Colour, path: Option<Path>) {
        let Some(path) = path else { return };
        let units = Transform::from_scale(UNIT, UNIT);
        self.0.fill_path(&path, &solid(colour), FillRule::Winding, units, None);
    }
}

fn blank(width: u32, height: u32) -> Pixmap {
    Pixmap::new(width.max(1), height.max(1)).expect("pictures are limited in size when read")
}

fn stamp(onto: &mut Pixmap, source: &Pixmap, transform: Transform) {
    let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
    onto.draw_pixmap(0, 0, source.as_ref(), &paint, transform, None);
}

fn resized(source: &Pixmap, width: u32, height: u32) -> Pixmap {
    let mut resized = blank(width, height);
    let [x, y] = [width as f32 / source.width() as f32, height as f32 / source.height() as f32];
    stamp(&mut resized, source, Transform::from_scale(x, y));
    resized
}

fn straight(pixmap: &Pixmap) -> Image {
    let texels = pixmap.pixels().iter().map(|pixel| pixel.demultiply());
    let texels = texels.map(|c| [c.red(), c.green(), c.blue(), c.alpha()]).collect();
    Image { width: pixmap.width(), height: pixmap.height(), texels }
}

fn polyline(points: &[[f32; 2]]) -> Option<Path> {
    let mut path = PathBuilder::new();
    let (&[x, y], rest) = points.split_first()?;
    path.move_to(x, y);
    rest.iter().for_each(|&[x, y]| path.line_to(x, y));
    path.finish()
}
