//! Where people can walk: connected floors, the borders between them, and the passages' mouths.

use std::ops::Range;
use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::boundary::{self, Border, Boundary, SEAM};
use super::navmesh::NavMesh;
use super::region::Region;
use super::slabs::{MOUTH_REACH, Slabs};
use crate::venue::{Concourse, Passage, Venue, Wall, plan};

/// Paths keep this far from walls, so a gap of under twice this is no way through.
pub const PATH_CLEARANCE: f32 = 0.28;
/// A mesh may stray this far from that clearance, to have fewer cells.
const MESH_TOLERANCE: f32 = 0.02;
/// A point this near to a mesh is on it.
pub const ON_MESH: f32 = 2.0 * MESH_TOLERANCE;
pub const NARROWEST_LANE: f32 = 0.6;

/// A part of a concourse in which any point can be reached from any other.
pub struct Floor {
    pub concourse: usize,
    pub height: f32,
    pub mesh: Arc<NavMesh>,
}

pub struct Floors {
    pub floors: Vec<Floor>,
    /// Between floors.
    pub borders: Vec<Border>,
    /// The venue's passages, each narrowed to the lanes that have floor in front of them.
    pub passages: Vec<Passage>,
    /// The floor at each end of each passage.
    pub mouths: Vec<[Option<usize>; 2]>,
    /// By concourse.
    pub walls: Vec<Vec<[Vec2; 2]>>,
    pub slabs: Slabs,
    /// By concourse: its part of `floors`.
    spans: Vec<Range<usize>>,
}

impl Venue {
    /// The edges of the concourses' floors, less their joins with each other and the passages' mouths.
    pub fn walls(&self) -> Vec<Wall> {
        let Floors { walls, slabs, .. } = Floors::of(self);
        let of_concourse = |(concourse, walls): (usize, Vec<[Vec2; 2]>)| {
            let height = slabs.heights[concourse];
            walls.into_iter().map(move |ends| Wall {
                ends: ends.map(|end| plan::at_height(end, height)),
                inward: (ends[1] - ends[0]).normalize().perp(),
                concourse,
            })
        };
        walls.into_iter().enumerate().flat_map(of_concourse).collect()
    }

    /// The concourses as people walk them, which is how to draw them. Each has a landing in front of
    /// every passage, and is cut away where a passage or an earlier concourse lies. One with a hole
    /// comes in pieces.
    pub fn floors(&self) -> Vec<Concourse> {
        let mut floors = Vec::new();
        for (region, concourse) in Slabs::of(self).regions.into_iter().zip(&self.concourses) {
            for island in region.islands() {
                let outlines: Vec<Vec<Vec2>> = match island.has_holes() {
                    true => island.convex_pieces().into_iter().map(|piece| piece.corners).collect(),
                    false => island.outlines().collect(),
                };
                floors.extend(outlines.into_iter().map(|outline| {
                    Concourse {
                        outline: outline
                            .into_iter()
                            .map(|at| plan::at_height(at, concourse.height()))
                            .collect(),
                        ..*concourse
                    }
                }));
            }
        }
        floors
    }
}

impl Floors {
    pub fn of(venue: &Venue) -> Self {
        let slabs = Slabs::of(venue);
        let Boundary { borders, edges } = Boundary::of(&slabs);
        let mut floors = Self {
            floors: Vec::new(),
            borders: Vec::new(),
            passages: Vec::new(),
            mouths: Vec::new(),
            walls: edges,
            slabs,
            spans: Vec::new(),
        };
        let margins: Vec<Region> =
            (0..venue.concourses.len()).map(|it| floors.add_floors(it)).collect();
        for border in borders {
            floors.add_border(border, &margins[border.sides[0]]);
        }
        for (index, passage) in venue.passages.iter().enumerate() {
            floors.add_passage(passage, floors.slabs.ends[index]);
        }
        floors
    }

    /// The floor under a point, or the one whose edge the point is at.
    pub fn at(&self, point: Vec3) -> Option<usize> {
        self.nearest(self.slabs.near(point), point.xz(), MOUTH_REACH + PATH_CLEARANCE + ON_MESH)
    }

    /// The floor of some concourses whose mesh is nearest to a point, within `reach`.
    fn nearest(
        &self,
        concourses: impl IntoIterator<Item = usize>,
        point: Vec2,
        reach: f32,
    ) -> Option<usize> {
        let floors = concourses.into_iter().flat_map(|concourse| self.spans[concourse].clone());
        let gaps = floors.map(|it| (it, self.floors[it].mesh.locate(point).point.distance(point)));
        gaps.filter(|&(_, gap)| gap < reach).min_by_key(|(_, gap)| gap.to_bits()).map(|(it, _)| it)
    }

    /// Meshes a concourse, and returns the margin along the walls that its meshes leave out.
    fn add_floors(&mut self, concourse: usize) -> Region {
        let near = self.slabs.neighbours(concourse).into_iter().chain([concourse]);
        let margin = Region::of(near.flat_map(|it| &self.walls[it]).map(|&wall| capsule(wall)));
        let open = self.slabs.regions[concourse].difference(&margin).simplified(MESH_TOLERANCE);
        let (first, height) = (self.floors.len(), self.slabs.heights[concourse]);
        let floor = |mesh| Floor { concourse, height, mesh: Arc::new(mesh) };
        self.floors.extend(NavMesh::all(&open).into_iter().map(floor));
        self.spans.push(first..self.floors.len());
        margin
    }

    /// Adds the stretches of a border between concourses that someone fits through.
    fn add_border(&mut self, border: Border, margin: &Region) {
        let along = (border.ends[1] - border.ends[0]).normalize();
        for [start, end] in margin.subtract_from(border.ends) {
            let floor = |concourse| self.nearest([concourse], start.midpoint(end), ON_MESH + SEAM);
            let [Some(first), Some(second)] = border.sides.map(floor) else { continue };
            let widened = [start - along * PATH_CLEARANCE, end + along * PATH_CLEARANCE];
            let ends = widened.map(|end| plan::nearest_on(border.ends, end));
            self.borders.push(Border { ends, sides: [first, second] });
        }
    }

    fn add_passage(&mut self, passage: &Passage, concourses: [Option<usize>; 2]) {
        let lanes = lanes_in(passage.width);
        let across =
            |lane: f32| passage.direction().perp() * passage.width * (lane / lanes as f32 - 0.5);
        let (mut open, mut mouths) = (0..lanes, [None; 2]);
        for (end, concourse) in concourses.into_iter().enumerate() {
            let Some(concourse) = concourse else { continue };
            let on_edge = |point: Vec2| {
                let mut edges = self.walls[concourse].iter();
                edges.any(|&edge| plan::nearest_on(edge, point).distance(point) < SEAM / 2.0)
            };
            // Another passage may cut across the mouth, or leave no room in front of it.
            let floor = |lane: usize| {
                let at = |share: f32| passage.ends[end].xz() + across(lane as f32 + share);
                let ahead = at(0.5) + passage.outward(end) * (PATH_CLEARANCE + ON_MESH);
                self.nearest([concourse], ahead, ON_MESH)
                    .filter(|_| [0.2, 0.8].map(at).into_iter().all(on_edge))
            };
            if let Some((floor, run)) = longest_run(open.clone(), floor) {
                (mouths[end], open) = (Some(floor), run);
            }
        }
        let mut passage = passage.clone();
        if open.len() < lanes {
            let shift = plan::at_height(across((open.start + open.end) as f32 / 2.0), 0.0);
            passage.ends = passage.ends.map(|end| end + shift);
            passage.width *= open.len() as f32 / lanes as f32;
        }
        for (end, floor) in mouths.into_iter().enumerate() {
            let Some(floor) = floor else { continue };
            let mouth = passage.mouth(end);
            let open = |&wall: &[Vec2; 2]| {
                boundary::without(wall, boundary::overlap(wall, mouth, SEAM).as_slice())
            };
            let walls = &mut self.walls[self.floors[floor].concourse];
            *walls = walls.iter().flat_map(open).collect();
        }
        self.passages.push(passage);
        self.mouths.push(mouths);
    }
}

/// How many people fit abreast.
pub fn lanes_in(width: f32) -> usize {
    ((width / NARROWEST_LANE + 0.01) as usize).max(1)
}

/// The longest part of a range in which `value` gives one value, and that value.
pub fn longest_run<T: Copy + PartialEq>(
    range: Range<usize>,
    value: impl Fn(usize) -> Option<T>,
) -> Option<(T, Range<usize>)> {
    let values: Vec<(usize, Option<T>)> = range.map(|index| (index, value(index))).collect();
    let runs = values.chunk_by(|a, b| a.1 == b.1);
    let runs = runs.filter_map(|run| Some((run[0].1?, run[0].0..run[0].0 + run.len())));
    runs.max_by_key(|(_, run)| run.len())
}

/// The ground within [`PATH_CLEARANCE`] of a wall, with its round ends cut in four.
fn capsule([start, end]: [Vec2; 2]) -> [Vec2; 10] {
    let along = (end - start).normalize() * PATH_CLEARANCE;
    let (side, diagonal) = (along.perp(), std::f32::consts::FRAC_1_SQRT_2);
    let cap = [-side, (along - side) * diagonal, along, (along + side) * diagonal, side];
    std::array::from_fn(|index| if index < 5 { end + cap[index] } else { start - cap[index - 5] })
}
