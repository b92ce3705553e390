//! Pieces that lie just over another: a placket, a pocket, a brow. Each is simplified by itself,
//! and would sink into what is under it unless it were lifted.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::simplify::magnification;
use super::surface::Surface;
use super::visibility::Sample;

/// A piece is an overlay if this share of what shows of it has another piece just behind.
const COVERING_SHARE: f32 = 0.6;
/// The lift for each layer, as a share of the LOD's error.
const LIFT: f32 = 0.45;
const MOST_LAYERS: usize = 3;

pub struct Overlays {
    /// By patch: 1 for an overlay, 2 for one that lies on an overlay, and so on.
    layers: FxHashMap<u32, usize>,
}

impl Overlays {
    pub fn find(full: &Surface, samples: &[Sample]) -> Self {
        let places = full.places();
        let pieces = full.pieces(|corner| places[corner as usize]);
        let piece = |triangle: u32| pieces[full.triangles[triangle as usize][0] as usize];
        let mut backings = FxHashMap::<u32, BTreeMap<Option<u32>, u32>>::default();
        for sample in samples {
            let own = piece(sample.triangle);
            let under = sample.over.map(piece).filter(|&under| under != own);
            *backings.entry(own).or_default().entry(under).or_default() += 1;
        }
        let base = |piece: &u32| {
            let backing = backings.get(piece)?;
            let covering = || backing.iter().filter(|(under, _)| under.is_some());
            let share = covering().map(|(_, &samples)| samples).sum::<u32>() as f32
                / backing.values().sum::<u32>() as f32;
            *covering().max_by_key(|(_, samples)| **samples).filter(|_| share > COVERING_SHARE)?.0
        };
        let mut layers = FxHashMap::default();
        for (point, piece) in full.points.iter().zip(&pieces) {
            let count = || std::iter::successors(base(piece), base).take(MOST_LAYERS).count();
            layers.entry(point.patch).or_insert_with(count);
        }
        Self { layers }
    }

    /// A simplified body of about this error, with its overlays lifted. The head strays far less.
    pub fn lift(&self, body: &Surface, error: f32) -> Surface {
        body.swollen(|point| {
            LIFT * error * self.layers[&point.patch] as f32 / magnification(&point.vertex).powi(3)
        })
    }
}
