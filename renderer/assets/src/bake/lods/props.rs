//! A prop's LODs, each about as true as the body's.

use std::collections::BTreeMap;

use glam::Vec3;

use super::simplify::{Limits, Seams, Simplifier};
use super::surface::Surface;
use crate::skeleton::{Bone, TIERS};

/// From this error on, in metres, a flat prop is one quad on each side.
const QUAD_ERROR: f32 = 0.025;
/// The share of a flat prop's area that faces one way or the opposite.
const FLAT_SHARE: f32 = 0.65;
/// A flat prop of this area in m², such as a card or a flag, stays in every LOD.
const BANNER_AREA: f32 = 0.05;
/// The simplifier's estimate is a mean and the body's error nearly a maximum.
const ESTIMATE_SHARE: f32 = 0.5;
const FEWEST_TRIANGLES: usize = 8;

pub struct PropChain {
    current: Surface,
    quads: Option<Surface>,
    /// The side of a square that hides as much as the prop does, on average.
    size: f32,
    worn: bool,
}

impl PropChain {
    pub fn new(full: Surface) -> Self {
        let area: f32 = full.triangles.iter().map(|&t| full.area_of(t).length()).sum();
        let bone = |point: &super::Point| super::leading_bone(&point.vertex).in_tier(TIERS[0]);
        let carries = |wanted| full.points.iter().any(|point| bone(point) == wanted);
        let worn = [Bone::CHEST, Bone::UPPER_ARM_L, Bone::UPPER_ARM_R].into_iter().all(carries);
        let quads = quads(&full, area).filter(|_| !worn);
        Self { quads, size: (area / 4.0).sqrt(), worn, current: full }
    }

    /// The prop beside a body of this error, which must not fall from call to call.
    pub fn next(&mut self, simplifier: &Simplifier, error: f32) -> Surface {
        if error == 0.0 {
            return self.current.clone();
        }
        if let Some(quads) = self.quads.as_ref().filter(|_| error >= QUAD_ERROR) {
            return quads.clone();
        }
        if self.size < error {
            return Surface::default();
        }
        let seams = if error < QUAD_ERROR / 2.0 { Seams::Kept } else { Seams::Priced };
        let limits = Limits { triangles: FEWEST_TRIANGLES, error: error * ESTIMATE_SHARE, seams };
        let simpler = simplifier.simplify(&self.current, limits);
        if !simpler.triangles.is_empty() {
            self.current = simpler;
        }
        let mut prop = self.current.clone();
        if self.worn {
            // The body strays outward by up to its error, and must not show through.
            swell(&mut prop, error * 0.5);
        }
        prop
    }
}

fn swell(surface: &mut Surface, by: f32) {
    let places = surface.places();
    let mut normals = vec![Vec3::ZERO; places.len()];
    for (point, &place) in surface.points.iter().zip(&places) {
        normals[place as usize] += point.vertex.normal;
    }
    for (point, &place) in surface.points.iter_mut().zip(&places) {
        point.vertex.position += normals[place as usize].normalize_or_zero() * by;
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
