//! A prop's LODs, each about as true as the body's.

use std::collections::BTreeMap;

use glam::Vec3;

use super::hull::{Hull, Plan};
use super::simplify::Simplifier;
use super::surface::{Point, Surface};
use super::survey::survey;
use super::{leading_bone, reduce};
use crate::bake::atlas::Tiles;
use crate::skeleton::{Bone, Skeleton, TIERS};

/// From this error on, in metres, a flat prop is one quad on each side.
const QUAD_ERROR: f32 = 0.025;
/// The share of a flat prop's area that faces one way or the opposite.
const FLAT_SHARE: f32 = 0.65;
/// A flat prop of this area in m², such as a card or a flag, stays in every LOD.
const BANNER_AREA: f32 = 0.05;
const FEWEST_TRIANGLES: usize = 12;
/// The body strays outward by up to its error, so what is worn swells by this share of it.
const CLEARANCE: f32 = 0.4;

/// The body's LOD that a prop's is to match.
pub struct Step<'a> {
    pub error: f32,
    /// The share of its triangles that the body still has.
    pub share: f32,
    /// The plan of its hull, if it is one.
    pub plan: Option<&'a Plan>,
}

pub struct PropChain {
    current: Surface,
    full_triangles: usize,
    /// The side of a square that hides as much as the prop does, on average.
    size: f32,
    form: Form,
}

enum Form {
    /// Large and flat: its two quads.
    Banner(Surface),
    /// Over the trunk and both arms, like a poncho.
    Worn(Hull),
    Solid,
}

impl PropChain {
    pub fn new(full: Surface, skeleton: &Skeleton, tiles: &Tiles) -> Self {
        let area: f32 = full.triangles.iter().map(|&t| full.area_of(t).length()).sum();
        let bone = |point: &Point| leading_bone(&point.vertex).in_tier(TIERS[0]);
        let carries = |wanted| full.points.iter().any(|point| bone(point) == wanted);
        let form = if [Bone::CHEST, Bone::FOREARM_L, Bone::FOREARM_R].into_iter().all(carries) {
            Form::Worn(Hull::of_cape(&full, &survey(&full), skeleton, tiles))
        } else {
            quads(&full, area).map_or(Form::Solid, Form::Banner)
        };
        Self {
            full_triangles: full.triangles.len(),
            size: (area / 4.0).sqrt(),
            form,
            current: full,
        }
    }

    /// The prop beside the next LOD of the body.
    pub fn next(&mut self, simplifier: &Simplifier, step: &Step) -> Surface {
        let clear = |worn: &Surface| worn.swollen(|_| step.error * CLEARANCE);
        match (&self.form, step.plan) {
            (Form::Banner(quads), _) if step.error >= QUAD_ERROR => return quads.clone(),
            (Form::Worn(hull), Some(plan)) => return clear(&hull.loft(plan)),
            _ if self.size < step.error => return Surface::default(),
            _ => {}
        }
        // Props start with few triangles for their size, so they lose them more slowly. A banner
        // has fewest, and its pole would be the first to go.
        let pace = if matches!(self.form, Form::Banner(_)) { 0.2 } else { 0.7 };
        let triangles = (self.full_triangles as f32 * step.share.powf(pace)) as usize;
        self.current = reduce(simplifier, &self.current, triangles.max(FEWEST_TRIANGLES));
        if matches!(self.form, Form::Worn(_)) { clear(&self.current) } else { self.current.clone() }
    }
}

/// The front and the back of a large flat prop, each as a quad of its own corners.
fn quads(full: &Surface, area: f32) -> Option<Surface> {
    let areas: Vec<_> = full.triangles.iter().map(|&corners| full.area_of(corners)).collect();
    let largest = *areas.iter().max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))?;
    let facing = areas.iter().map(|area| *area * area.dot(largest).signum()).sum::<Vec3>();
    if facing.length() < (FLAT_SHARE * area).max(2.0 * BANNER_AREA) {
        return None;
    }
    let mut quads = Surface { points: full.points.clone(), triangles: Vec::new() };
    for normal in [facing.normalize(), -facing.normalize()] {
        let mut patches = BTreeMap::<u32, (f32, Vec<u32>)>::new();
        for (corners, area) in full.triangles.iter().zip(&areas) {
            if area.dot(normal) > 0.7 * area.length() {
                let patch = patches.entry(full.points[corners[0] as usize].patch).or_default();
                patch.0 += area.length();
                patch.1.extend(corners);
            }
        }
        let (_, corners) = patches.into_values().max_by(|a, b| a.0.total_cmp(&b.0))?;
        let at = |corner: u32| full.points[corner as usize].vertex.position;
        let most = |score: &dyn Fn(Vec3) -> f32| {
            corners.iter().copied().max_by(|&a, &b| score(at(a)).total_cmp(&score(at(b))))
        };
        let start = most(&|position| position.distance(at(corners[0])))?;
        let end = most(&|position| position.distance(at(start)))?;
        let left = normal.cross(at(end) - at(start));
        quads.triangles.push([start, end, most(&|position| position.dot(left))?]);
        quads.triangles.push([end, start, most(&|position| -position.dot(left))?]);
    }
    Some(quads.compacted())
}
