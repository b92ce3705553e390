//! Alpha-tested pictures that cover as much when they are shrunk.
//!
//! Averaging takes a strand of hair under the cutoff within a mip or two. So each smaller picture's
//! alpha is moved until as much of it passes as did before (Castaño, "Computing Alpha Mipmaps",
//! 2010). A little noise is added first, since an even grey would pass everywhere or nowhere.

use crate::image::Image;

/// The least alpha that passes the test.
pub const CUTOFF: u8 = 128;
/// From its lowest to its highest, in steps of alpha.
const NOISE: f32 = 64.0;
/// Contrast is raised so much, which keeps coverage where two mips are blended.
const GAIN: f32 = 3.0;
const SEARCH_STEPS: usize = 9;
/// About so many rows stand for a taller picture.
const ROWS: usize = 200;

/// The share of a picture that passes the test, under bilinear filtering.
pub fn share(image: &Image) -> f32 {
    share_of(image, |at| image.texels[at][3].into())
}

fn share_of(image: &Image, alpha: impl Fn(usize) -> f32) -> f32 {
    let (width, height) = (image.width as usize, image.height as usize);
    let (mut passed, mut tried) = (0, 0);
    // An odd step does not keep to one row of a pattern.
    for y in (0..height).step_by((height / ROWS) | 1) {
        let rows = [y, (y + 1).min(height - 1)].map(|y| y * width);
        for x in 0..width {
            let right = (x + 1).min(width - 1);
            let [[a, b], [c, d]] = rows.map(|row| [alpha(row + x), alpha(row + right)]);
            // A rotated grid, so that an upright edge meets four different columns.
            for (u, v) in [(0.125, 0.625), (0.375, 0.125), (0.625, 0.875), (0.875, 0.375)] {
                let (top, foot) = (a + (b - a) * u, c + (d - c) * u);
                passed += usize::from(top + (foot - top) * v >= f32::from(CUTOFF) - 0.5);
                tried += 1;
            }
        }
    }
    passed as f32 / tried as f32
}

/// Moves a picture's alpha so that this share of it passes. What is wholly clear or solid stays so.
pub fn restore(image: &mut Image, share: f32) {
    let key = |(at, texel): (u32, &[u8; 4])| match texel[3] {
        0 => f32::NEG_INFINITY,
        255 => f32::INFINITY,
        alpha => f32::from(alpha) + NOISE * (noise(at % image.width, at / image.width) - 0.5),
    };
    let keys = Vec::from_iter((0..).zip(&image.texels).map(key));
    let alpha =
        |at: usize, level: f32| (128.0 + GAIN * (keys[at] - level)).clamp(0.0, 255.0).floor();
    let (mut low, mut high) = (-NOISE, 255.0 + NOISE);
    for _ in 0..SEARCH_STEPS {
        let level = low.midpoint(high);
        let passes_more = share_of(image, |at| alpha(at, level)) > share;
        *(if passes_more { &mut low } else { &mut high }) = level;
    }
    for (at, texel) in image.texels.iter_mut().enumerate() {
        texel[3] = alpha(at, low.midpoint(high)) as u8;
    }
}

/// From 0 to 1, and unlike at neighbouring texels: Roberts's R2 dither.
fn noise(x: u32, y: u32) -> f32 {
    (0.754_877_7 * x as f32 + 0.569_840_3 * y as f32).fract()
}

/// A picture in which each texel that is not `shown` has the colour of those near it that are.
#[cfg(feature = "import")]
pub fn bled(image: &Image, shown: &[bool]) -> Image {
    let (width, height) = (image.width, image.height);
    if shown.iter().all(|&it| it == shown[0]) {
        return image.clone();
    }
    let mut coarse_shown = Vec::new();
    let coarse = Image::from_fn(width.div_ceil(2), height.div_ceil(2), |x, y| {
        let block = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(right, down)| {
            ((2 * y + down).min(height - 1) * width + (2 * x + right).min(width - 1)) as usize
        });
        let texels = block.into_iter().filter(|&at| shown[at]).map(|at| image.texels[at]);
        let count = texels.clone().count() as u32;
        coarse_shown.push(count > 0);
        let sum = |channel: usize| texels.clone().map(|it| u32::from(it[channel])).sum::<u32>();
        [0, 1, 2, 3].map(|channel| (sum(channel) / count.max(1)) as u8)
    });
    let coarse = bled(&coarse, &coarse_shown);
    Image::from_fn(width, height, |x, y| {
        let (own, [red, green, blue, _]) = (image.at(x, y), coarse.at(x / 2, y / 2));
        if shown[(y * width + x) as usize] { own } else { [red, green, blue, own[3]] }
    })
}
