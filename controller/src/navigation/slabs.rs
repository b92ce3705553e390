//! The floor that each concourse really has: its outline, with a landing in front of each passage,
//! less the passages themselves, whatever an earlier concourse covers, and what has no headroom.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::region::Region;
use crate::decimal::rounded;
use crate::venue::plan::{self, PlanIndex};
use crate::venue::{Passage, PassageKind, Venue};

/// Two floors within this height of each other are one.
const SAME_HEIGHT: f32 = 0.3;
/// A passage opens onto a concourse whose edge is within this distance of its end.
pub const MOUTH_REACH: f32 = 0.5;
/// Nobody walks under or over another floor that is nearer than this.
pub const HEADROOM: f32 = 2.0;
/// The least depth and width of a landing.
const LANDING: [f32; 2] = [1.2, 0.9];
/// Rounding leaves steps in an outline that are smaller than this.
const ROUNDING: f32 = 0.005;

pub struct Slabs {
    /// By concourse.
    pub regions: Vec<Region>,
    pub heights: Vec<f32>,
    /// The concourse at each end of each passage.
    pub ends: Vec<[Option<usize>; 2]>,
    /// Finds regions.
    index: PlanIndex,
}

impl Slabs {
    pub fn of(venue: &Venue) -> Self {
        let outlines: Vec<Vec<Vec2>> = venue.concourses.iter().map(|it| it.plan()).collect();
        let mut slabs = Self {
            regions: outlines.iter().map(|outline| Region::of([outline])).collect(),
            heights: venue.concourses.iter().map(|concourse| concourse.height()).collect(),
            ends: Vec::new(),
            index: PlanIndex::of(outlines.iter().map(|outline| outline.iter().copied())),
        };
        let mut landings = vec![Vec::new(); outlines.len()];
        for passage in &venue.passages {
            let indoors = |end: usize| end == 0 || passage.kind != PassageKind::Exit;
            let ends = [0, 1].map(|end| {
                let (concourse, nearest) =
                    slabs.nearest(&outlines, passage.ends[end]).filter(|_| indoors(end))?;
                landings[concourse].extend(landing(passage, end, &outlines[concourse], nearest));
                Some(concourse)
            });
            slabs.ends.push(ends);
        }
        let all_corners = outlines.iter().zip(&landings);
        slabs.index = PlanIndex::of(
            all_corners
                .map(|(outline, landings)| outline.iter().chain(landings.as_flattened()).copied()),
        );
        slabs.add_landings(venue, &landings);
        slabs.cut_out_obstacles(venue, &outlines);
        slabs
    }

    /// The concourses near a point that are level with it.
    pub fn near(&self, point: Vec3) -> impl Iterator<Item = usize> {
        let near = self.index.near(point.xz()).iter().copied();
        near.filter(move |&concourse| are_level(self.heights[concourse], point.y))
    }

    /// The other concourses that are near one and level with it, in order.
    pub fn neighbours(&self, concourse: usize) -> Vec<usize> {
        let mut near = self.index.within(self.regions[concourse].outlines().flatten());
        let is_level = |other: usize| are_level(self.heights[other], self.heights[concourse]);
        near.retain(|&other| other != concourse && is_level(other));
        near
    }

    /// The concourse that a passage's end opens onto, and its nearest point.
    fn nearest(&self, outlines: &[Vec<Vec2>], end: Vec3) -> Option<(usize, Vec2)> {
        let points = self.near(end).map(|it| (it, plan::nearest_in(&outlines[it], end.xz())));
        let gap = |(_, point): &(usize, Vec2)| point.distance(end.xz());
        points.filter(|it| gap(it) <= MOUTH_REACH + ROUNDING).min_by_key(|it| gap(it).to_bits())
    }

    /// Where floors overlap, a landing comes before an outline, so that a mouth has one floor in
    /// front of it. Otherwise the earlier concourse comes first.
    fn add_landings(&mut self, venue: &Venue, landings: &[Vec<[Vec2; 4]>]) {
        let treads = PlanIndex::of(venue.rows.iter().map(|row| row.tread.map(Vec3::xz)));
        let clear_of_seats = |(concourse, landings): (usize, &Vec<[Vec2; 4]>)| {
            let rows = treads.within(landings.as_flattened().iter().copied());
            let in_the_way = (rows.into_iter().map(|row| venue.rows[row].tread))
                .filter(|tread| (tread[0].y - self.heights[concourse]).abs() < HEADROOM);
            let treads = Region::of(in_the_way.map(|tread| tread.map(Vec3::xz)));
            Region::of(landings).difference(&treads.difference(&self.regions[concourse]))
        };
        let landings: Vec<Region> = landings.iter().enumerate().map(clear_of_seats).collect();
        let outlines = self.regions.clone();
        for concourse in 0..outlines.len() {
            let (mut floor, mut own) = (outlines[concourse].clone(), landings[concourse].clone());
            self.regions[concourse] = floor.union(&own);
            for other in self.neighbours(concourse) {
                floor = floor.difference(&landings[other]);
                if other < concourse {
                    (floor, own) =
                        (floor.difference(&outlines[other]), own.difference(&landings[other]));
                }
            }
            self.regions[concourse] = floor.union(&own);
        }
    }

    fn cut_out_obstacles(&mut self, venue: &Venue, outlines: &[Vec<Vec2>]) {
        let passages = PlanIndex::of(venue.passages.iter().map(|it| it.corners().map(Vec3::xz)));
        for (region, &height) in self.regions.iter_mut().zip(&self.heights) {
            let near = passages.within(region.outlines().flatten()).into_iter();
            let footprints =
                near.filter_map(|it| footprint(&venue.passages[it], height)).map(Vec::from);
            let is_just_above = |other: f32| {
                !are_level(other, height) && (0.0..HEADROOM).contains(&(other - height))
            };
            let near = self.index.within(region.outlines().flatten()).into_iter();
            let above =
                near.filter(|&it| is_just_above(self.heights[it])).map(|it| outlines[it].clone());
            *region = region.difference(&Region::of(footprints.chain(above))).simplified(ROUNDING);
        }
    }
}

fn are_level(first: f32, second: f32) -> bool {
    rounded((first - second).abs()) <= SAME_HEIGHT
}

/// The floor in front of one end of a passage. It reaches the concourse at both sides if the
/// passage is slanted, and is there a second time, moved over, if the end stands off the concourse.
fn landing(passage: &Passage, end: usize, outline: &[Vec2], nearest: Vec2) -> [[Vec2; 4]; 2] {
    let (middle, ahead) = (passage.ends[end].xz(), passage.outward(end));
    let half = ahead.perp() * passage.width.max(LANDING[1]) / 2.0;
    let [right, left] = [middle - half, middle + half];
    let depth = |side: Vec2| {
        let reach = [side, side + ahead * (passage.width + MOUTH_REACH)];
        let hits = plan::edges(outline).filter_map(|edge| plan::crossing(reach, edge));
        let gap = hits.map(|hit| hit.distance(side)).reduce(f32::min);
        let gap = gap.filter(|_| !plan::contains(outline, side));
        ahead * gap.unwrap_or(0.0).max(LANDING[0])
    };
    let corners = [right, right + depth(right), left + depth(left), left];
    let (toward, gap) = (nearest - middle).normalize_and_length();
    let shift = if gap > ROUNDING { toward * (gap + ROUNDING) } else { Vec2::ZERO };
    [corners, corners.map(|corner| corner + shift)]
}

/// The part of a passage that leaves no headroom under or over a floor at this height.
fn footprint(passage: &Passage, height: f32) -> Option<[Vec2; 4]> {
    let [start, end] = passage.ends.map(|end| end.y - height);
    let share = |clearance: f32| ((clearance - start) / (end - start)).clamp(0.0, 1.0);
    // On the level the shares are infinite, and clamp to all or nothing.
    let [from, to] = [-HEADROOM, HEADROOM].map(share);
    let [a, b, c, d] = passage.corners().map(Vec3::xz);
    ((to - from).abs() > 0.0)
        .then(|| [a.lerp(d, from), b.lerp(c, from), b.lerp(c, to), a.lerp(d, to)])
}
