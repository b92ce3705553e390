//! A body's visible points, sorted into trunk, head and limbs and measured along each.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, vec2};

use super::super::leading_bone;
use super::super::surface::Point;
use super::plans::{ARM, HEAD, LEG, TRUNK};
use crate::figure::Vertex;
use crate::skeleton::{Bone, Side, Skeleton, TIERS};

/// A ring is fitted to this share of its part's points, those nearest to it.
const SLAB: f32 = 0.09;
/// The share of points at each extreme that a fit ignores.
const FRINGE: f32 = 0.015;
/// With fewer points than this, a part is taken to be absent.
const FEWEST_POINTS: usize = 24;
const LEAST_RADIUS: f32 = 0.005;

/// A point, placed in its part.
pub struct PartPoint {
    pub point: Point,
    /// Metres along the part's axis.
    pub along: f32,
    /// Metres across it: sideways, then forward.
    pub across: Vec2,
}

pub struct Part {
    /// Which tube of a plan it follows.
    pub tube: usize,
    /// In order along the axis.
    pub marks: Vec<PartPoint>,
    /// Sideways, forward and along: right-handed.
    axes: [Vec3; 3],
    /// How far along the axis stations 0 to 3 are.
    landmarks: [f32; 4],
}

/// An ellipse round a part.
#[derive(Clone, Copy)]
pub struct Ring {
    pub along: f32,
    pub centre: Vec2,
    pub radii: Vec2,
    pub bones: [u8; 4],
    pub weights: [f32; 4],
}

impl Part {
    /// The parts that have points. Without `legs`, what hangs over the thighs is of the trunk.
    pub fn sort(points: impl Iterator<Item = Point>, skeleton: &Skeleton, legs: bool) -> Vec<Self> {
        let mut groups: [Vec<Point>; 6] = Default::default();
        for point in points {
            let leading = leading_bone(&point.vertex);
            let bone = leading.in_tier(TIERS[0]);
            let right = usize::from(bone.side() != Some(Side::Left));
            let group = match bone.on(Side::Left) {
                // Some rigs leave the lower half of the head to the neck.
                _ if leading == Bone::NECK && point.vertex.position.y > chin(skeleton).y => 1,
                Bone::PELVIS | Bone::CHEST => 0,
                Bone::HEAD => 1,
                Bone::THIGH_L | Bone::SHIN_L | Bone::FOOT_L => {
                    if legs {
                        4 + right
                    } else {
                        0
                    }
                }
                _ => 2 + right,
            };
            groups[group].push(point);
        }
        let present = groups.into_iter().enumerate().filter(|(_, g)| g.len() >= FEWEST_POINTS);
        present.map(|(group, points)| Self::new(group, points, skeleton)).collect()
    }

    fn new(group: usize, points: Vec<Point>, skeleton: &Skeleton) -> Self {
        let joint = |bone: Bone| skeleton[bone.on(Side::BOTH[group % 2])];
        // Trunk and head start where their points do, and every part ends there.
        let (tube, start, joints) = match group {
            0 => (TRUNK, None, [Bone::PELVIS, Bone::UPPER_ARM_L].map(joint)),
            1 => (HEAD, None, [chin(skeleton), skeleton.head_centre()]),
            2 | 3 => {
                (ARM, Some(joint(Bone::UPPER_ARM_L)), [Bone::FOREARM_L, Bone::HAND_L].map(joint))
            }
            _ => (LEG, Some(joint(Bone::THIGH_L)), [Bone::SHIN_L, Bone::FOOT_L].map(joint)),
        };
        let axis = start.map_or(Vec3::Y, |start| (joints[1] - start).normalize_or(Vec3::NEG_Y));
        let sideways = Vec3::Z.cross(axis).normalize_or(Vec3::X);
        let axes = [sideways, axis.cross(sideways), axis];
        let mark = |point: Point| {
            let [x, y, along] = axes.map(|axis| axis.dot(point.vertex.position));
            PartPoint { point, along, across: vec2(x, y) }
        };
        let mut marks: Vec<_> = points.into_iter().map(mark).collect();
        marks.sort_by_cached_key(|mark| (mark.along * 1e6) as i32);
        let fringe = marks.len() / 400;
        let (first, last) = (marks[fringe].along, marks[marks.len() - 1 - fringe].along);
        let [near, far] = joints.map(|joint| joint.dot(axis));
        let start = start.map_or(first, |start| start.dot(axis));
        Self {
            tube,
            marks,
            axes,
            landmarks: [start.min(near - 0.01), near, far, last.max(far + 0.01)],
        }
    }

    /// The ring at a station.
    pub fn ring(&self, station: f32) -> Ring {
        let span = (station.max(0.0) as usize).min(2);
        let (from, to) = (self.landmarks[span], self.landmarks[span + 1]);
        // A sleeve may end before the arm does.
        let end = self.marks[self.marks.len() - 1].along;
        let along = end.min(from + (to - from) * (station - span as f32));

        let middle = self.marks.partition_point(|mark| mark.along < along);
        let nearest = |share: f32| {
            let count = ((self.marks.len() as f32 * share) as usize).max(FEWEST_POINTS);
            &self.marks[middle.saturating_sub(count / 2).min(self.marks.len() - count)..][..count]
        };
        let slab = nearest(SLAB);
        let [x, y] = [0, 1].map(|axis| extent(slab.iter().map(|m| m.across[axis]).collect()));
        let (low, high) = (vec2(x.0, y.0), vec2(x.1, y.1));
        // A hand has the short bones of a finger too, so that it closes in the LODs that pose them.
        let on_hand = self.tube == ARM && span == 2;
        let (slab, tier) = if on_hand { (nearest(SLAB / 4.0), TIERS[1]) } else { (slab, TIERS[0]) };
        let (bones, weights) = mean_skin(slab.iter().map(|mark| &mark.point.vertex), tier);
        let radii = ((high - low) / 2.0).max(Vec2::splat(LEAST_RADIUS));
        Ring { along, centre: low.midpoint(high), radii, bones, weights }
    }

    /// A ring with no width, on one bone.
    pub fn point_ring(&self, position: Vec3, bone: Bone) -> Ring {
        let [x, y, along] = self.axes.map(|axis| axis.dot(position));
        let (bones, weights) = ([bone.0; 4], [1.0, 0.0, 0.0, 0.0]);
        Ring { along, centre: vec2(x, y), radii: Vec2::splat(LEAST_RADIUS), bones, weights }
    }

    pub fn position(&self, across: Vec2, along: f32) -> Vec3 {
        self.axes[0] * across.x + self.axes[1] * across.y + self.axes[2] * along
    }
}

impl Ring {
    /// A corner of the polygon that is as wide as the ellipse, on average over all directions.
    /// Side 0, from corner 0 to corner 1, faces forward.
    pub fn corner(&self, corner: usize, sides: usize) -> Vec2 {
        let half = PI / sides as f32;
        let direction = Vec2::from_angle(PI / 2.0 + half * (2.0 * corner as f32 - 1.0));
        self.centre + direction * self.radii * half / half.sin()
    }

    /// Which side of that polygon a point is beside.
    pub fn side(&self, across: Vec2, sides: usize) -> usize {
        let turns = (((across - self.centre) / self.radii).to_angle() - PI / 2.0) / TAU;
        ((turns + 1.0) * sides as f32 + 0.5) as usize % sides
    }
}

fn chin(skeleton: &Skeleton) -> Vec3 {
    skeleton.head_centre() - Vec3::Y * skeleton.head_height() / 2.0
}

fn extent(mut values: Vec<f32>) -> (f32, f32) {
    let fringe = (values.len() as f32 * FRINGE) as usize;
    let last = values.len() - 1 - fringe;
    let low = *values.select_nth_unstable_by(fringe, f32::total_cmp).1;
    (low, *values.select_nth_unstable_by(last, f32::total_cmp).1)
}

/// The two bones of a tier that carry most of these vertices.
fn mean_skin<'a>(vertices: impl Iterator<Item = &'a Vertex>, tier: usize) -> ([u8; 4], [f32; 4]) {
    let mut totals: [(u8, f32); TIERS[1]] = std::array::from_fn(|bone| (bone as u8, 0.0));
    for (bone, weight) in vertices.flat_map(|vertex| vertex.bones.into_iter().zip(vertex.weights)) {
        totals[Bone(bone).in_tier(tier).index()].1 += weight;
    }
    totals.sort_by(|a, b| b.1.total_cmp(&a.1));
    let [(first, most), (second, next), ..] = totals;
    ([first, second, 0, 0], [most / (most + next), next / (most + next), 0.0, 0.0])
}
