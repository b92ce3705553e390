//! From a figure to its chain of LODs.
//!
//! The body is simplified step by step to falling budgets, and the last steps are lofted hulls.
//! Each step's error is then measured, and the props are brought down to match it.

mod hull;
mod measure;
mod nearest;
mod probe;
mod props;
mod simplify;
mod surface;
mod survey;

use self::hull::{Hull, PLANS};
use self::measure::Gauge;
use self::probe::Probe;
use self::props::PropChain;
use self::simplify::{Limits, Seams, Simplifier};
pub use self::surface::{Point, Surface, grid};
use super::atlas::Tiles;
use crate::figure::{Figure, Vertex};
use crate::pack::LODS;
use crate::skeleton::{Bone, Skeleton};

/// Each LOD's bone tier.
const BONES: [usize; LODS] = [80, 80, 64, 64, 64, 64, 48, 48, 32, 32, 16, 16, 16, 16, 16, 16];
/// The LODs that come from the simplifier, the full mesh included.
const SIMPLIFIED: usize = LODS - PLANS.len();
/// The last of them has this many triangles in its body.
const LAST_BUDGET: f32 = 480.0;
/// A body with more is cut down to this at once, so that an LOD fits 16-bit indices.
const FIRST_BUDGET: usize = 24_000;
/// Below this many triangles a person is too small on screen for exact seams to be worth their cost.
const SEAMS_KEPT_FROM: usize = 3000;

pub struct Level {
    /// By object id, so the body is first. Those that are gone are empty.
    pub objects: Vec<(u8, Surface)>,
    pub error: f32,
    pub bones: usize,
}

/// [`LODS`] levels, finest first. `None` if the body has no area.
pub fn chain(figure: &Figure, skeleton: &Skeleton, tiles: &Tiles) -> Option<Vec<Level>> {
    let full = Some(Surface::weld(&figure.mesh, 0)).filter(|full| !full.triangles.is_empty())?;
    let probe = Probe::new(skeleton);
    let simplifier = Simplifier::new(&probe, &figure.palettes[0]);
    let samples = survey::survey(&full);
    let gauge = Gauge::new(&full, &samples, &probe);
    let hull = Hull::new(&full, &samples, skeleton, tiles);

    let mut bodies: Vec<Surface> = Vec::new();
    for lod in 0..LODS {
        let finer = bodies.last().unwrap_or(&full);
        let body = match lod.checked_sub(SIMPLIFIED) {
            None => reduce(&simplifier, finer, budget(full.triangles.len(), lod)),
            Some(plan) => hull.loft(&PLANS[plan]),
        };
        let cheaper = (1..finer.triangles.len()).contains(&body.triangles.len());
        bodies.push(if cheaper { body } else { finer.clone() });
    }
    let ready_made = figure.coarse.iter().rev().map(|mesh| Surface::weld(mesh, 0));
    for (body, given) in bodies[1..].iter_mut().rev().zip(ready_made) {
        if !given.triangles.is_empty() {
            *body = given;
        }
    }

    let props = (1..16).map(|object| (object, Surface::weld(&figure.mesh, object)));
    let props = props.filter(|(_, prop)| !prop.triangles.is_empty());
    let mut props: Vec<_> = props.map(|(object, prop)| (object, PropChain::new(prop))).collect();
    let mut error = 0.0;
    let level = |(lod, body): (usize, Surface)| {
        if lod > 0 {
            error = gauge.error(&body, BONES[lod], error);
        }
        let props = props.iter_mut().map(|(object, prop)| (*object, prop.next(&simplifier, error)));
        Level { objects: [(0, body)].into_iter().chain(props).collect(), error, bones: BONES[lod] }
    };
    Some(bodies.into_iter().enumerate().map(level).collect())
}

/// Falls by a nearly even ratio, a little faster at first, where the pack's bytes are.
fn budget(full: usize, lod: usize) -> usize {
    let first = full.min(FIRST_BUDGET) as f32;
    let progress = (lod as f32 / (SIMPLIFIED - 1) as f32).powf(0.85);
    (first * (LAST_BUDGET / first).min(1.0).powf(progress)) as usize
}

fn reduce(simplifier: &Simplifier, body: &Surface, triangles: usize) -> Surface {
    let priced = Limits { triangles, error: f32::MAX, seams: Seams::Priced };
    if triangles < SEAMS_KEPT_FROM {
        return simplifier.simplify(body, priced);
    }
    // The error limit stops it from wrecking the rest to make up for seams that cannot move.
    let kept = simplifier.simplify(body, Limits { seams: Seams::Kept, error: 0.01, ..priced });
    simplifier.simplify(&kept, priced)
}

/// The bone with the greatest weight.
fn leading_bone(vertex: &Vertex) -> Bone {
    Bone(vertex.bones[glam::Vec4::from(vertex.weights).max_position()])
}
