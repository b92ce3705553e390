//! From a figure to its chain of LODs.
//!
//! The body is simplified step by step to falling budgets, and the last steps are lofted hulls.
//! Where both are on offer, the measured error decides. The props are then brought down to match.

mod hull;
mod measure;
mod nearest;
mod overlays;
mod probe;
mod props;
mod simplify;
mod surface;
mod survey;

use stadium_controller::profiling::profile;

use self::hull::{Hull, PLANS};
use self::measure::Gauge;
use self::overlays::Overlays;
use self::probe::Probe;
use self::props::{PropChain, Step};
use self::simplify::{Limits, Seams, Simplifier};
pub use self::surface::{Point, Surface, grid};
use super::atlas::Tiles;
use crate::figure::{Figure, Vertex};
use crate::pack::LODS;
use crate::skeleton::{Bone, Skeleton};

/// Each LOD's bone tier.
const BONES: [usize; LODS] = [80, 80, 64, 64, 64, 64, 48, 48, 48, 32, 32, 32, 16, 16, 16, 16];
/// The LODs that may come from the simplifier, the full mesh included.
const SIMPLIFIED: usize = 12;
/// The first LOD that may be a hull.
const FIRST_HULL: usize = LODS - PLANS.len();
/// A simplified mesh keeps more of the likeness, so a hull must beat its error by this factor.
const HULL_HANDICAP: f32 = 1.1;
/// The last of them has this many triangles in its body.
const LAST_BUDGET: f32 = 280.0;
/// A body with more is cut down to this at once, so that an LOD fits 16-bit indices.
const FIRST_BUDGET: usize = 24_000;
/// Below this many triangles a person is too small on screen for exact seams to be worth their cost.
const SEAMS_KEPT_FROM: usize = 3000;

/// About the error of LOD 1, in metres.
const FIRST_ERROR: f32 = 0.004;

pub struct Level {
    /// By object id, so the body is first. Those that are gone are empty.
    pub objects: Vec<(u8, Surface)>,
    pub error: f32,
    pub bones: usize,
}

/// [`LODS`] levels, finest first. `None` if the body has no area.
pub fn chain(figure: &Figure, skeleton: &Skeleton, tiles: &Tiles) -> Option<Vec<Level>> {
    profile!("bake LODs");
    let full = Surface::weld(&figure.mesh, 0);
    full.triangles.iter().find(|&&corners| full.area_of(corners).length() > 0.0)?;
    let probe = Probe::new(skeleton);
    let simplifier = Simplifier::new(&probe, &figure.palettes[0]);
    let samples = survey::survey(&full);
    let gauge = Gauge::new(&full, &samples, &probe);
    let hull = Hull::of_body(&full, &samples, skeleton, tiles);

    let overlays = Overlays::find(&full, &samples);
    let props = (1..16).map(|object| (object, Surface::weld(&figure.mesh, object)));
    let props = props.filter(|(_, prop)| !prop.triangles.is_empty());
    let mut props: Vec<_> =
        props.map(|(object, prop)| (object, PropChain::new(prop, skeleton, tiles))).collect();

    let mut levels: Vec<Level> = Vec::new();
    let mut simplified = full.clone();
    for (lod, bones) in BONES.into_iter().enumerate() {
        let finer_error = levels.last().map_or(0.0, |finer| finer.error);
        if lod < SIMPLIFIED {
            simplified = reduce(&simplifier, &simplified, budget(full.triangles.len(), lod));
        }
        let plan = lod.checked_sub(FIRST_HULL).map(|plan| &PLANS[plan]);
        // A mesh that was tiny from the start needs no hull.
        let cheaper = |hull: &Surface| (1..full.triangles.len()).contains(&hull.triangles.len());
        let lofted = plan.map(|plan| hull.loft(plan)).filter(cheaper);
        let measured = |body: Surface, plan| (gauge.error(&body, bones, finer_error), body, plan);
        let reduced = || measured(overlays.lift(&simplified, finer_error + FIRST_ERROR), None);
        let (error, body, plan) = match (ready_made(figure, lod), lofted) {
            _ if lod == 0 => (0.0, simplified.clone(), None),
            (Some(given), _) => measured(given, plan),
            (None, None) => reduced(),
            (None, Some(lofted)) => {
                let lofted = measured(lofted, plan);
                let rival = (lod < SIMPLIFIED).then(reduced);
                rival.filter(|rival| rival.0 < lofted.0 * HULL_HANDICAP).unwrap_or(lofted)
            }
        };
        let step =
            Step { error, share: body.triangles.len() as f32 / full.triangles.len() as f32, plan };
        let props = props.iter_mut().map(|(object, prop)| (*object, prop.next(&simplifier, &step)));
        levels.push(Level {
            objects: [(0, body)].into_iter().chain(props).collect(),
            error,
            bones,
        });
    }
    Some(levels)
}

/// The body that the figure brings for an LOD, if any.
fn ready_made(figure: &Figure, lod: usize) -> Option<Surface> {
    let mesh = figure.coarse.iter().nth_back(LODS - 1 - lod)?;
    Some(Surface::weld(mesh, 0)).filter(|body| !body.triangles.is_empty())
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
