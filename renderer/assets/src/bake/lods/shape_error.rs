//! An LOD's error: how far its surface lies from the full body's, both in the bent pose and the
//! LOD with only its tier's bones.
//!
//! Distances are taken both ways, from what is visible of the full body to the LOD, and from the
//! LOD where it stands proud of the full body. The error is the distance that all but
//! [`OUTLIERS`] of the points keep within, so that one lost fingertip does not set it. The head and
//! the arms are each judged by themselves, since they are small and are what people look at.

use glam::Vec3;
use stadium_profiling::profile;

use super::bent_pose::BentPose;
use super::nearest::Tree;
use super::surface::Surface;
use super::visibility::Sample;
use crate::skeleton::{BONES, Bone, Side, TIERS};

const OUTLIERS: f32 = 0.02;
/// Of the arms alone. A finger is a fiftieth of them.
const ARM_OUTLIERS: f32 = 0.04;
/// About how many points each set has.
const POINTS: usize = 600;

pub struct ShapeError<'a> {
    bent_pose: &'a BentPose<'a>,
    full: Tree,
    /// On the head, on the arms, and on the rest.
    sets: [Vec<Vec3>; 3],
}

impl<'a> ShapeError<'a> {
    pub fn new(full: &Surface, samples: &[Sample], bent_pose: &'a BentPose<'a>) -> Self {
        let bent = bent_pose.bend_all(full, BONES);
        let mut sets: [Vec<&Sample>; 3] = Default::default();
        for sample in samples {
            let corner = full.triangles[sample.triangle as usize][0];
            let bone = super::leading_bone(&full.points[corner as usize].vertex);
            let set = match bone.in_tier(TIERS[0]).on(Side::Left) {
                Bone::HEAD => 0,
                Bone::UPPER_ARM_L | Bone::FOREARM_L | Bone::HAND_L => 1,
                _ => 2,
            };
            sets[set].push(sample);
        }
        let thinned = |samples: Vec<&Sample>| {
            let chosen = samples.iter().step_by(samples.len().div_ceil(POINTS).max(1));
            chosen.map(|sample| mix(&bent[sample.triangle as usize], sample.shares)).collect()
        };
        Self { bent_pose, full: Tree::new(&bent), sets: sets.map(thinned) }
    }

    /// The error in metres, or `at_least` if that is more.
    pub fn error(&self, lod: &Surface, tier: usize, at_least: f32) -> f32 {
        profile!("measure LOD");
        let bent = self.bent_pose.bend_all(lod, tier);
        let tree = Tree::new(&bent);
        let missing =
            self.sets.iter().zip([OUTLIERS, ARM_OUTLIERS, OUTLIERS]).map(|(points, outliers)| {
                reach(points.iter().map(|&point| tree.nearest(point, at_least).distance), outliers)
            });
        let known = missing.fold(at_least, f32::max);
        let proud = scatter(&bent).map(|point| self.full.nearest(point, known));
        known.max(reach(proud.map(|hit| if hit.behind { 0.0 } else { hit.distance }), OUTLIERS))
    }
}

fn mix(&[a, b, c]: &[Vec3; 3], shares: Vec3) -> Vec3 {
    a * shares.x + b * shares.y + c * shares.z
}

/// The greatest distance that is no outlier.
fn reach(distances: impl Iterator<Item = f32>, outliers: f32) -> f32 {
    let mut distances: Vec<f32> = distances.collect();
    if distances.is_empty() {
        return 0.0;
    }
    let outliers = (distances.len() as f32 * outliers) as usize;
    *distances.select_nth_unstable_by(outliers, |a, b| b.total_cmp(a)).1
}

/// Points spread evenly by area, placed in each triangle by Roberts's R2 sequence.
fn scatter(triangles: &[[Vec3; 3]]) -> impl Iterator<Item = Vec3> {
    let mut total = 0.0;
    let running: Vec<f32> = triangles
        .iter()
        .map(|&[a, b, c]| {
            total += (b - a).cross(c - a).length();
            total
        })
        .collect();
    (0..POINTS).map(move |n| {
        let area = total * (n as f32 + 0.5) / POINTS as f32;
        let triangle = running.partition_point(|&sum| sum < area).min(triangles.len() - 1);
        let [u, v] = [0.754_877_7, 0.569_840_3].map(|step: f32| (step * n as f32 + 0.5).fract());
        let (u, v) = if u + v > 1.0 { (1.0 - u, 1.0 - v) } else { (u, v) };
        mix(&triangles[triangle], Vec3::new(u, v, 1.0 - u - v))
    })
}
