//! Pieces that lie just over another: a placket, a pocket, a brow. Each is simplified by itself,
//! and would sink into what is under it unless it were lifted.

use std::collections::{HashMap, HashSet};

use super::simplify::magnification;
use super::surface::Surface;
use super::survey::Sample;

/// A piece is an overlay if this share of what shows of it has another piece just behind.
const COVERING_SHARE: f32 = 0.6;
/// The lift, as a share of the LOD's error.
const LIFT: f32 = 0.6;

pub struct Overlays {
    patches: HashSet<u32>,
}

impl Overlays {
    pub fn find(full: &Surface, samples: &[Sample]) -> Self {
        let places = full.places();
        let pieces = full.pieces(|corner| places[corner as usize]);
        let piece = |triangle: u32| pieces[full.triangles[triangle as usize][0] as usize];
        let mut lead = HashMap::<u32, f32>::new();
        for sample in samples {
            let covers = sample.over.is_some_and(|under| piece(under) != piece(sample.triangle));
            *lead.entry(piece(sample.triangle)).or_default() += f32::from(covers) - COVERING_SHARE;
        }
        let points = full.points.iter().zip(&pieces);
        let over = points.filter(|(_, piece)| lead.get(piece).is_some_and(|&lead| lead > 0.0));
        Self { patches: over.map(|(point, _)| point.patch).collect() }
    }

    /// A simplified body of about this error, with its overlays lifted. The head strays far less.
    pub fn lift(&self, body: &Surface, error: f32) -> Surface {
        body.swollen(|point| match self.patches.contains(&point.patch) {
            true => LIFT * error / magnification(&point.vertex).powi(3),
            false => 0.0,
        })
    }
}
