//! Divides the edges of the slabs into borders, which two concourses share, and walls.

use glam::Vec2;

use super::slabs::Slabs;
use crate::venue::plan;

/// Two edges within this distance of each other are shared. Shorter pieces are dropped.
pub const SEAM: f32 = 0.035;

/// A stretch that two floors share. The first lies to its `perp` side.
#[derive(Clone, Copy, Debug)]
pub struct Border {
    pub ends: [Vec2; 2],
    pub sides: [usize; 2],
}

pub struct Boundary {
    /// Between concourses.
    pub borders: Vec<Border>,
    /// By concourse: the rest of its edges, the mouths of passages included.
    pub edges: Vec<Vec<[Vec2; 2]>>,
}

impl Boundary {
    pub fn of(slabs: &Slabs) -> Self {
        let all_edges: Vec<Vec<[Vec2; 2]>> = (slabs.regions.iter())
            .map(|region| {
                region.outlines().flat_map(|it| Vec::from_iter(plan::edges(&it))).collect()
            })
            .collect();
        let mut shared: Vec<Vec<Vec<[Vec2; 2]>>> =
            all_edges.iter().map(|edges| vec![Vec::new(); edges.len()]).collect();
        let mut borders = Vec::new();
        // Each border is found once and taken from both sides, so that neither keeps a wall there.
        for (first, edges) in all_edges.iter().enumerate() {
            for second in slabs.neighbours(first).into_iter().filter(|&other| other > first) {
                for (i, &edge) in edges.iter().enumerate() {
                    for (j, &[start, end]) in all_edges[second].iter().enumerate() {
                        let Some(ends) = overlap(edge, [end, start], SEAM) else { continue };
                        borders.push(Border { ends, sides: [first, second] });
                        shared[first][i].push(ends);
                        shared[second][j].push(ends);
                    }
                }
            }
        }
        let rest = |(edges, shared): (&Vec<[Vec2; 2]>, &Vec<Vec<[Vec2; 2]>>)| {
            edges.iter().zip(shared).flat_map(|(&edge, gaps)| without(edge, gaps)).collect()
        };
        Self { borders, edges: all_edges.iter().zip(&shared).map(rest).collect() }
    }
}

/// The stretch of an edge along which another segment runs the same way, within `tolerance`.
pub fn overlap(edge: [Vec2; 2], other: [Vec2; 2], tolerance: f32) -> Option<[Vec2; 2]> {
    let (along, length) = (edge[1] - edge[0]).normalize_and_length();
    let [start, end] = other.map(|end| (end - edge[0]).dot(along).clamp(0.0, length));
    let ends = [start, end].map(|distance| edge[0] + along * distance);
    let is_close = |&end: &Vec2| plan::nearest_on(other, end).distance(end) < tolerance;
    (end - start > SEAM && ends.iter().all(is_close)).then_some(ends)
}

/// What is left of an edge between some gaps in it.
pub fn without(edge: [Vec2; 2], gaps: &[[Vec2; 2]]) -> Vec<[Vec2; 2]> {
    let (along, length) = (edge[1] - edge[0]).normalize_and_length();
    let span = |gap: &[Vec2; 2]| {
        let [a, b] = gap.map(|end| (end - edge[0]).dot(along));
        [a.min(b), a.max(b)]
    };
    let mut spans: Vec<[f32; 2]> = gaps.iter().map(span).collect();
    spans.sort_by(|a, b| a[0].total_cmp(&b[0]));
    let (mut rest, mut start) = (Vec::new(), 0.0_f32);
    for [gap_start, gap_end] in spans.into_iter().chain([[length; 2]]) {
        if gap_start - start > SEAM {
            rest.push([start, gap_start].map(|distance| edge[0] + along * distance));
        }
        start = start.max(gap_end);
    }
    rest
}
