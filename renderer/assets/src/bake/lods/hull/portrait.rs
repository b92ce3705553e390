//! A hull's face: a tiny picture of the full head, as a shade on one slot of the palette. Brows,
//! glasses, a beard and a fringe then stay where they were, at no cost in triangles.

use glam::{Vec2, Vec3, vec2};

use super::super::colour::{Blend, Look};
use super::super::colour_error::{ColourError, Pixel};
use super::super::raster::{CLOSE_UP_SPAN, Raster};
use crate::bake::atlas::PORTRAIT_SIDE;
use crate::image::{Image, srgb};

/// A shade can only darken, so the slot is the lightest that has this share of the face.
const LEAST_COVER: f32 = 0.2;

pub struct Portrait {
    pub image: Image,
    /// What the picture multiplies.
    pub look: Look,
    /// How high over the eyes the forehead ends, in shares of the picture.
    forehead: f32,
    raster: Raster,
}

impl Portrait {
    /// From the first view of a `ColourError`, which is the close-up from the front.
    pub fn new(colour_error: &ColourError) -> Option<Self> {
        let (raster, seen) = colour_error.rasters.first()?;
        let place =
            |seen: &Pixel| [seen.pixel as usize % raster.side, seen.pixel as usize / raster.side];
        let in_face = |seen: &&Pixel| {
            let [x, y] = place(seen).map(|at| at as f32 / raster.side as f32);
            (0.3..0.7).contains(&x) && (0.2..0.65).contains(&y)
        };
        let mut slots = [Blend::default(); Look::KINDS];
        seen.iter().filter(in_face).for_each(|s| slots[s.look.kind()].add(&s.look, 1.0));
        let least = LEAST_COVER * slots.iter().map(|slot| slot.weight).sum::<f32>();
        let albedo = |look: &Look| colour_error.paints.albedo(look).mean();
        let usual = (slots.iter().filter(|slot| slot.weight > least).map(Blend::mean))
            .max_by(|a, b| albedo(a).element_sum().total_cmp(&albedo(b).element_sum()))?;
        // The mean has the eyes and the lips in it, so the skin itself is a little lighter.
        let look = Look { tint: (usual.tint * 1.1).min(Vec3::ONE), ..usual };
        let base = albedo(&look).max(Vec3::splat(1e-4));

        let side = PORTRAIT_SIDE as usize;
        let mut sums = vec![(Vec3::ZERO, 0.0); side * side];
        for seen in seen {
            let [x, y] = place(seen).map(|at| at * side / raster.side);
            let (sum, count) = &mut sums[(side - 1 - y) * side + x];
            (*sum, *count) = (*sum + seen.colour.mean() / base, *count + 1.0);
        }
        let image = Image::from_fn(PORTRAIT_SIDE, PORTRAIT_SIDE, |x, y| {
            // Beside the head, a row goes on as it ended.
            let (x, row) = (x as usize, &sums[y as usize * side..][..side]);
            let nearest = (0..side).filter(|&at| row[at].1 > 0.0).min_by_key(|at| at.abs_diff(x));
            let shade = nearest.map_or(Vec3::ONE, |at| row[at].0 / row[at].1);
            let [red, green, blue] = shade.min(Vec3::ONE).to_array().map(srgb);
            [red, green, blue, (look.painted * 255.0).round() as u8]
        });
        let mut bare = vec![0; raster.side];
        for seen in seen.iter().filter(|seen| seen.look.kind() == look.kind()) {
            let [x, y] = place(seen);
            bare[y] += usize::from(x.abs_diff(raster.side / 2) < raster.side / 8);
        }
        let top = bare.iter().rposition(|&count| count > raster.side / 8).map_or(0, |row| row + 1);
        Some(Self { image, look, forehead: top as f32 / raster.side as f32 - 0.5, raster: *raster })
    }

    /// The head's station at which hair or a hat begins.
    pub fn hairline(&self) -> f32 {
        (2.0 + 2.0 * CLOSE_UP_SPAN * self.forehead).clamp(2.15, 2.6)
    }

    /// The place in the picture of a point on the face.
    pub fn uv(&self, position: Vec3) -> Vec2 {
        let at = (self.raster.project(position).truncate() + 0.5) / self.raster.side as f32;
        vec2(at.x, 1.0 - at.y)
    }
}
