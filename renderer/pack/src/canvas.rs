//! 2D drawing on the CPU: team art, signs and plots.

use tiny_skia::{
    ColorU8, FillRule, FilterQuality, LineCap, LineJoin, Path, PathBuilder, Pixmap, PixmapPaint,
    Stroke, Transform,
};

use crate::image::{Image, linear, srgb};
use crate::lettering::{Lettering, solid};

/// Width and height of a finished panel, in texels.
pub(crate) const SIDE: u32 = 256;

/// sRGB.
pub type Colour = [u8; 3];
/// Left, top, width and height.
pub type Area = [f32; 4];

/// An anti-aliased drawing surface, with (0, 0) at its top left.
pub struct Canvas {
    pixmap: Pixmap,
    /// Texels to a unit of length.
    unit: f32,
}

impl Canvas {
    /// One of this colour, with lengths in texels. `None` if a side is zero or too long.
    pub fn filled([width, height]: [u32; 2], [red, green, blue]: Colour) -> Option<Self> {
        let mut pixmap = Pixmap::new(width, height)?;
        pixmap.fill(tiny_skia::Color::from_rgba8(red, green, blue, 255));
        Some(Self { pixmap, unit: 1.0 })
    }

    /// A clear canvas for a panel: 100 units high, and `100 * aspect` wide.
    pub(crate) fn new(aspect: f32) -> Self {
        Self { pixmap: blank((SIDE as f32 * aspect) as u32, SIDE), unit: SIDE as f32 / 100.0 }
    }

    /// Its width and height in texels.
    pub fn size(&self) -> [u32; 2] {
        [self.pixmap.width(), self.pixmap.height()]
    }

    /// Its rows from the top, as premultiplied RGBA.
    pub fn rgba(&mut self) -> &mut [u8] {
        self.pixmap.data_mut()
    }

    /// Fills an area.
    pub fn rectangle(&mut self, colour: Colour, area: Area) {
        let [left, top, width, height] = area.map(|units| units * self.unit);
        if let Some(rect) = tiny_skia::Rect::from_xywh(left, top, width, height) {
            self.pixmap.fill_rect(rect, &solid(colour), Transform::identity(), None);
        }
    }

    /// Writes one line in the middle of an area, as large as fits.
    pub fn text(&mut self, style: &Lettering, text: &str, area: Area) {
        style.draw(&mut self.pixmap.as_mut(), text, area.map(|units| units * self.unit));
    }

    /// Fills a circle.
    pub fn disc(&mut self, colour: Colour, [x, y]: [f32; 2], radius: f32) {
        self.fill(colour, PathBuilder::from_circle(x, y, radius));
    }

    /// Outlines a circle.
    pub fn ring(&mut self, colour: Colour, width: f32, [x, y]: [f32; 2], radius: f32) {
        self.stroke(colour, width, PathBuilder::from_circle(x, y, radius));
    }

    /// Fills a polygon.
    pub fn polygon(&mut self, colour: Colour, corners: &[[f32; 2]]) {
        self.fill(colour, polyline(corners));
    }

    /// Draws a line through these points.
    pub fn line(&mut self, colour: Colour, width: f32, through: &[[f32; 2]]) {
        self.stroke(colour, width, polyline(through));
    }

    /// A polygon, and its mirror image about x = 50.
    pub(crate) fn mirrored(&mut self, colour: Colour, corners: &[[f32; 2]]) {
        let counterpart = corners.iter().rev().map(|&[x, y]| [100.0 - x, y]);
        // As one outline, the two halves meet with no seam.
        let whole: Vec<_> = corners.iter().copied().chain(counterpart).collect();
        if corners[0][0] == 50.0 {
            self.polygon(colour, &whole);
        } else {
            whole.chunks(corners.len()).for_each(|half| self.polygon(colour, half));
        }
    }

    pub(crate) fn star(&mut self, colour: Colour, [x, y]: [f32; 2], radius: f32) {
        let corner = |n: usize| {
            let (sin, cos) = (std::f32::consts::PI * n as f32 / 5.0).sin_cos();
            let reach = radius * [1.0, 0.44][n % 2];
            [x + sin * reach, y - cos * reach]
        };
        self.polygon(colour, &std::array::from_fn::<_, 10, _>(corner));
    }

    /// Draws a picture in the middle of an area, as large as fits.
    pub(crate) fn picture(&mut self, picture: &Image, area: Area) {
        let [left, top, width, height] = area.map(|units| units * self.unit);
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
        stamp(&mut self.pixmap, &source, Transform::from_scale(scale, scale).post_translate(x, y));
    }

    /// As a picture with straight alpha.
    pub(crate) fn picture_of(&self) -> Image {
        straight(&self.pixmap)
    }

    /// Squeezed into a square, with alpha premultiplied in linear light.
    pub(crate) fn layer(&self) -> Image {
        let mut layer = match self.pixmap.width() {
            SIDE => straight(&self.pixmap),
            _ => straight(&resized(&self.pixmap, SIDE, SIDE)),
        };
        for texel in layer.texels.iter_mut().filter(|texel| texel[3] < 255) {
            let alpha = f32::from(texel[3]) / 255.0;
            texel[..3].iter_mut().for_each(|channel| *channel = srgb(linear(*channel) * alpha));
        }
        layer
    }

    fn stroke(&mut self, colour: Colour, width: f32, path: Option<Path>) {
        let Some(path) = path else { return };
        let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
        let pen = Stroke { width, line_cap, line_join, ..Stroke::default() };
        let units = Transform::from_scale(self.unit, self.unit);
        self.pixmap.stroke_path(&path, &solid(colour), &pen, units, None);
    }

    fn fill(&mut self, colour: Colour, path: Option<Path>) {
        let Some(path) = path else { return };
        let units = Transform::from_scale(self.unit, self.unit);
        self.pixmap.fill_path(&path, &solid(colour), FillRule::Winding, units, None);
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
