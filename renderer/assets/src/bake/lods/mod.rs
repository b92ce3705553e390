//! From a figure to its chain of LODs.
//!
//! The body is simplified step by step to falling budgets, and the last steps are lofted hulls.
//! Where both are on offer, the measured error decides. Each is held to the full body's colours,
//! and the props are then brought down to match.

mod bent_pose;
mod colour;
mod colour_error;
mod hull;
mod nearest;
mod overlays;
mod pattern_error;
mod props;
mod proxies;
mod raster;
mod shape_error;
mod simplify;
mod surface;
mod visibility;

use stadium_profiling::profile;

use self::bent_pose::BentPose;
use self::colour::Paints;
use self::colour_error::ColourError;
use self::hull::{Hull, PLANS, Portrait};
use self::overlays::Overlays;
use self::pattern_error::PatternError;
use self::props::{PropChain, Step};
use self::raster::Raster;
use self::shape_error::ShapeError;
use self::simplify::{Limits, Seams, Simplifier};
pub use self::surface::{Point, Surface, grid};
use self::visibility::visible_samples;
use super::atlas::Tiles;
use crate::figure::{Figure, Vertex};
use crate::image::Image;
use crate::pack::LODS;
use crate::skeleton::{Bone, Skeleton, TIERS};

/// Each LOD's bone tier.
const BONES: [usize; LODS] = [80, 80, 64, 64, 64, 64, 48, 48, 48, 32, 32, 32, 16, 16, 16, 16];
/// The LODs that may come from the simplifier, the full mesh included.
const SIMPLIFIED: usize = 12;
/// From here on a simplifier would eat the fingers and then the hands, so those are lofted.
const FIRST_MITTENS: usize = 7;
/// The first LOD that may be a hull.
const FIRST_HULL: usize = LODS - PLANS.len();
/// A simplified mesh strays as the one before it did, and a hull strays elsewhere, so turning to it
/// shows more. Its error counts this much more.
const HULL_HANDICAP: f32 = 1.15;
/// The last of them has this many triangles in its body.
const LAST_BUDGET: f32 = 280.0;
/// A body with more is cut down to this at once, so that an LOD fits 16-bit indices.
const FIRST_BUDGET: usize = 24_000;
/// Below this many triangles a person is too small on screen for exact seams to be worth their cost.
const SEAMS_KEPT_FROM: usize = 3000;

/// The last LOD keeps a person's outline but moves their colours, which shows in a crowd until
/// people are about two pixels tall. So its error counts as at least this, in metres.
const FAR_ERROR: f32 = 0.7;
/// So many of the last LODs have at most so many triangles, with every prop.
const SPARSE_LODS: usize = 2;
const SPARSE_TRIANGLES: usize = 100;

/// About the error of LOD 1, in metres.
const FIRST_ERROR: f32 = 0.004;
/// The triangles of finer LODs are too small for the views to choose new colours for them.
const FIRST_REPAINTED: usize = 5;
/// How far from an LOD its colours are looked for, in errors of the LOD before.
const COLOUR_REACH: f32 = 3.0;

pub struct Chain {
    /// [`LODS`] of them, finest first.
    pub levels: Vec<Level>,
    /// What the hulls' faces show.
    pub portrait: Option<Image>,
}

pub struct Level {
    /// By object id, so the body is first. Those that are gone are empty.
    pub objects: Vec<(u8, Surface)>,
    pub error: f32,
    pub bones: usize,
}

/// `None` if the body has no area.
pub fn chain(figure: &Figure, skeleton: &Skeleton, tiles: &Tiles) -> Option<Chain> {
    profile!("bake LODs");
    let full = Some(Surface::weld(&figure.mesh, 0)).filter(|full| full.area() > 0.0)?;
    let bent_pose = BentPose::new(skeleton);
    let simplifier = Simplifier::new(&bent_pose, &figure.palettes[0], &full, tiles);
    let (close_ups, all_round) = (Raster::close_ups(skeleton), Raster::all_round(&full));
    let rasters = || close_ups.into_iter().chain(all_round);
    let surveys: Vec<_> = rasters().map(|raster| visible_samples(&full, &raster, tiles)).collect();
    let colour_error =
        ColourError::new(&full, rasters().zip(&surveys), Paints::new(&figure.palettes), tiles);
    let views = rasters().zip(surveys.iter().map(Vec::as_slice)).collect();
    let pattern_error = PatternError::new(&full, views, &colour_error.paints, tiles);
    let samples = surveys[close_ups.len()..].concat();
    let shape_error = ShapeError::new(&full, &samples, &bent_pose);
    let portrait = Portrait::new(&colour_error);
    let hull = Hull::of_body(&full, &samples, skeleton, tiles, portrait.as_ref());
    let overlays = Overlays::find(&full, &samples);
    let mut props: Vec<_> = (1..16)
        .map(|object| (object, Surface::weld(&figure.mesh, object)))
        .filter(|(_, prop)| !prop.triangles.is_empty())
        .map(|(object, prop)| PropChain::new(object, prop, &figure.palettes[0], skeleton, tiles))
        .collect();

    let mut levels: Vec<Level> = Vec::new();
    let (mut simplified, mut mittens) = (full.clone(), Surface::default());
    for (lod, bones) in BONES.into_iter().enumerate() {
        let finer_error = levels.last().map_or(0.0, |finer| finer.error);
        if lod == FIRST_MITTENS {
            mittens = swap_hands(&mut simplified, hull.mittens());
        }
        if lod < SIMPLIFIED {
            let triangles =
                budget(full.triangles.len(), lod).saturating_sub(mittens.triangles.len());
            simplified = reduce(&simplifier, &simplified, triangles, !mittens.triangles.is_empty());
        }
        let plan = lod.checked_sub(FIRST_HULL).map(|plan| &PLANS[plan]);
        // A mesh that was tiny from the start needs no hull.
        let cheaper = |hull: &Surface| (1..full.triangles.len()).contains(&hull.triangles.len());
        let lofted = plan.map(|plan| hull.loft(plan)).filter(cheaper);
        let measured = |body: Surface, plan: Option<_>| {
            let (body, colour_error) = match lod < FIRST_REPAINTED {
                true => (body, 0.0),
                false => colour_error.repaint(&body, COLOUR_REACH * (finer_error + FIRST_ERROR)),
            };
            let handicap = if plan.is_some() { HULL_HANDICAP } else { 1.0 };
            let error = shape_error.error(&body, bones, colour_error.max(finer_error / handicap));
            // A hull has no texture, so its triangles' mean colours are all that it shows.
            let error = if plan.is_none() { pattern_error.error(&body, error) } else { error };
            (finer_error.max(handicap * error), body, plan)
        };
        let reduced = || {
            let lifted = overlays.lift(&simplified, finer_error + FIRST_ERROR);
            measured(Surface::joined([lifted, mittens.clone()]), None)
        };
        let (error, body, plan) = match (ready_made(figure, lod), lofted) {
            _ if lod == 0 => (0.0, simplified.clone(), None),
            (Some(given), _) => (shape_error.error(&given, bones, finer_error), given, plan),
            (None, None) => reduced(),
            (None, Some(lofted)) => {
                let lofted = measured(lofted, plan);
                let rival = (lod < SIMPLIFIED).then(reduced);
                rival.filter(|rival| rival.0 < lofted.0).unwrap_or(lofted)
            }
        };
        let is_far_hull = lod + 1 == LODS && figure.coarse.is_empty();
        let stated_error = if is_far_hull { error.max(FAR_ERROR) } else { error };
        let props = if lod + SPARSE_LODS < LODS {
            let share = body.triangles.len() as f32 / full.triangles.len() as f32;
            let step = Step { error, share, plan };
            props.iter_mut().map(|prop| prop.next(&simplifier, &step)).collect()
        } else {
            props::last(
                &props,
                [error, stated_error],
                SPARSE_TRIANGLES.saturating_sub(body.triangles.len()),
            )
        };
        let objects = [(0, body)].into_iter().chain(props).collect();
        levels.push(Level { objects, error: stated_error, bones });
    }
    Some(Chain { levels, portrait: portrait.map(|portrait| portrait.image) })
}

/// Cuts a body's hands off and gives the mittens back, unless it is coarse enough to stay as it is.
fn swap_hands(body: &mut Surface, mittens: Surface) -> Surface {
    if mittens.triangles.is_empty() || body.triangles.len() as f32 <= 2.0 * LAST_BUDGET {
        return Surface::default();
    }
    let Surface { points, triangles } = body;
    triangles.retain(|corners| !corners.iter().all(|&c| is_on_hand(&points[c as usize].vertex)));
    *body = body.compacted();
    mittens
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

fn reduce(
    simplifier: &Simplifier,
    body: &Surface,
    triangles: usize,
    hands_locked: bool,
) -> Surface {
    let priced = Limits { triangles, error: f32::MAX, seams: Seams::Priced, hands_locked };
    if triangles < SEAMS_KEPT_FROM {
        return simplifier.simplify(body, priced);
    }
    // The error limit stops it from wrecking the rest to make up for seams that cannot move.
    let kept = simplifier.simplify(body, Limits { seams: Seams::Kept, error: 0.01, ..priced });
    simplifier.simplify(&kept, priced)
}

fn is_on_hand(vertex: &Vertex) -> bool {
    matches!(leading_bone(vertex).in_tier(TIERS[0]), Bone::HAND_L | Bone::HAND_R)
}

/// The bone with the greatest weight.
fn leading_bone(vertex: &Vertex) -> Bone {
    Bone(vertex.bones[glam::Vec4::from(vertex.weights).max_position()])
}
