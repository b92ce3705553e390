//! Reads and compares pictures.

use std::path::Path;

/// An sRGB picture.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    /// Width and height in pixels.
    pub size: [u32; 2],
    /// Rows from the top.
    pub pixels: Vec<[u8; 3]>,
}

impl Picture {
    /// Reads a colour PNG, and panics if it is none.
    pub fn read(path: &Path) -> Self {
        let image = image::load_from_memory(&std::fs::read(path).unwrap_or_default())
            .unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        let size = [image.width(), image.height()];
        Self { size, pixels: image.into_rgb8().as_chunks().0.to_vec() }
    }

    /// The means of its squares of `factor` by `factor` pixels.
    pub fn shrunk(&self, factor: u32) -> Self {
        let size = self.size.map(|side| side / factor);
        let mean = |index: u32| {
            let corner = (index / size[0] * self.size[0] + index % size[0]) * factor;
            let square =
                (0..factor * factor).map(|at| corner + at / factor * self.size[0] + at % factor);
            let channel =
                |c: usize| square.clone().map(move |at| u32::from(self.pixels[at as usize][c]));
            [0, 1, 2].map(|c| (channel(c).sum::<u32>() / (factor * factor)) as u8)
        };
        Self { size, pixels: (0..size[0] * size[1]).map(mean).collect() }
    }

    /// The peak signal-to-noise ratio against `other`, in decibels.
    pub fn psnr(&self, other: &Self) -> f64 {
        assert_eq!(self.size, other.size, "the pictures differ in size");
        let pairs = self.pixels.as_flattened().iter().zip(other.pixels.as_flattened());
        let squares: f64 = pairs.map(|(a, b)| f64::from(a.abs_diff(*b)).powi(2)).sum();
        10.0 * (255.0 * 255.0 * 3.0 * self.pixels.len() as f64 / squares).log10()
    }

    /// The share of pixels in which some channel differs from `other` by more than `tolerance`.
    pub fn share_differing(&self, other: &Self, tolerance: u8) -> f64 {
        assert_eq!(self.size, other.size, "the pictures differ in size");
        let differs =
            |(a, b): &(&[u8; 3], &[u8; 3])| (0..3).any(|c| a[c].abs_diff(b[c]) > tolerance);
        let count = self.pixels.iter().zip(&other.pixels).filter(differs).count();
        count as f64 / self.pixels.len() as f64
    }
}
