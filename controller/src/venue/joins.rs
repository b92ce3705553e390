//! Works out where concourses meet each other and the passages, and so where the walls are.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::plan::{self, PlanIndex};
use super::{Passage, Venue};

/// Two floors within this height of each other are one.
const SAME_HEIGHT: f32 = 0.3;
/// A passage opens onto a concourse whose edge is within this distance of its end.
const MOUTH_REACH: f32 = 0.5;
/// Two edges within this distance of each other are shared. Shorter pieces are dropped.
const SEAM: f32 = 0.03;

/// A stretch of a concourse's edge that people cannot cross: a wall or a railing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wall {
    /// Its foot.
    pub ends: [Vec3; 2],
    /// The unit direction toward the concourse, on the plan: (x, z).
    pub inward: Vec2,
    /// The index of the concourse that it bounds.
    pub concourse: usize,
}

/// A stretch of a concourse's edge that leads to another concourse.
pub(crate) struct Border {
    pub ends: [Vec2; 2],
    pub inward: Vec2,
    pub from: usize,
    pub to: usize,
}

/// How the floors of a venue fit together.
pub(crate) struct Joins {
    /// Each concourse's outline, turned so that its inside is to the `perp` side of its edges.
    pub outlines: Vec<Vec<Vec2>>,
    /// The concourse at each end of each passage.
    pub mouths: Vec<[Option<usize>; 2]>,
    /// Each border, once from either side.
    pub borders: Vec<Border>,
    pub walls: Vec<Wall>,
    heights: Vec<f32>,
    index: PlanIndex,
}

impl Venue {
    /// The edges of the concourses, less their joins with each other and the passages' mouths.
    pub fn walls(&self) -> Vec<Wall> {
        Joins::of(self).walls
    }
}

impl Joins {
    pub fn of(venue: &Venue) -> Self {
        let mut joins = Self {
            outlines: Vec::new(),
            mouths: Vec::new(),
            borders: Vec::new(),
            walls: Vec::new(),
            heights: Vec::new(),
            index: PlanIndex::default(),
        };
        for (i, concourse) in venue.concourses.iter().enumerate() {
            let mut outline: Vec<Vec2> = concourse.outline.iter().map(|c| c.xz()).collect();
            if plan::signed_area(&outline) < 0.0 {
                outline.reverse();
            }
            joins.index.insert(i, outline.iter().copied());
            joins.heights.push(concourse.outline.first().map_or(0.0, |corner| corner.y));
            joins.outlines.push(outline);
        }
        let mut openings = vec![Vec::new(); venue.concourses.len()];
        for passage in &venue.passages {
            let mouths = passage.ends.map(|end| joins.concourse_at(end));
            for (end, concourse) in passage.ends.iter().zip(mouths) {
                if let Some(concourse) = concourse {
                    openings[concourse].push((passage, end.xz()));
                }
            }
            joins.mouths.push(mouths);
        }
        for (concourse, openings) in openings.iter().enumerate() {
            for edge in plan::edges(&joins.outlines[concourse].clone()) {
                joins.divide_edge(concourse, edge, openings);
            }
        }
        joins
    }

    /// The concourse under a point, or the one whose edge the point is at.
    pub fn concourse_at(&self, point: Vec3) -> Option<usize> {
        let distance = |concourse: usize| {
            let outline = &self.outlines[concourse];
            if plan::contains(outline, point.xz()) {
                return 0.0;
            }
            let to_edge = |edge| plan::nearest_on(edge, point.xz()).distance(point.xz());
            plan::edges(outline).map(to_edge).fold(f32::MAX, f32::min)
        };
        self.level_with(point)
            .map(|concourse| (concourse, distance(concourse)))
            .filter(|&(_, distance)| distance < MOUTH_REACH)
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(concourse, _)| concourse)
    }

    fn level_with(&self, point: Vec3) -> impl Iterator<Item = usize> + '_ {
        let near = self.index.near(point.xz()).iter().copied();
        near.filter(move |&concourse| (self.heights[concourse] - point.y).abs() < SAME_HEIGHT)
    }

    /// Cuts an edge into borders, mouths and walls.
    fn divide_edge(&mut self, concourse: usize, edge: [Vec2; 2], mouths: &[(&Passage, Vec2)]) {
        let (along, length) = (edge[1] - edge[0]).normalize_and_length();
        let height = self.heights[concourse];
        let at = |distance: f32| edge[0] + along * distance;
        let lift = |distance: f32| Vec3::new(at(distance).x, height, at(distance).y);
        let inward = along.perp();

        let mut others: Vec<usize> =
            (0..=length as usize).flat_map(|metre| self.level_with(lift(metre as f32))).collect();
        others.sort_unstable();
        others.dedup();
        let mut gaps = Vec::new();
        for to in others.into_iter().filter(|&other| other != concourse) {
            for other in plan::edges(&self.outlines[to]) {
                let [end, start] = other.map(|corner| (corner - edge[0]).dot(along));
                let gap = [start.max(0.0), end.min(length)];
                let in_line = other.iter().all(|&c| (c - edge[0]).dot(inward).abs() < SEAM);
                if in_line && gap[1] - gap[0] > SEAM {
                    self.borders.push(Border { ends: gap.map(at), inward, from: concourse, to });
                    gaps.push(gap);
                }
            }
        }
        for &(passage, end) in mouths {
            let slab =
                |axis: Vec2, half: f32| within((edge[0] - end).dot(axis), along.dot(axis), half);
            let across = slab(passage.direction().perp(), passage.width / 2.0);
            let depth = slab(passage.direction(), MOUTH_REACH + passage.width / 4.0);
            let gap = [across[0].max(depth[0]).max(0.0), across[1].min(depth[1]).min(length)];
            if gap[0] < gap[1] && along.dot(passage.direction()).abs() < 0.7 {
                gaps.push(gap);
            }
        }

        gaps.sort_by(|a, b| a[0].total_cmp(&b[0]));
        let mut start = 0.0_f32;
        for [gap_start, gap_end] in gaps.into_iter().chain([[length; 2]]) {
            if gap_start - start > SEAM {
                self.walls.push(Wall { ends: [lift(start), lift(gap_start)], inward, concourse });
            }
            start = start.max(gap_end);
        }
    }
}

/// The range of `t` for which `start + t * rate` is within `half` of zero.
fn within(start: f32, rate: f32, half: f32) -> [f32; 2] {
    if rate.abs() < 1e-6 {
        return if start.abs() < half { [f32::MIN, f32::MAX] } else { [f32::MAX, f32::MIN] };
    }
    let (a, b) = ((-half - start) / rate, (half - start) / rate);
    [a.min(b), a.max(b)]
}
