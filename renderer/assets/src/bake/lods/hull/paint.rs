//! The one colour, and the art, that stand for many points on a hull.

use glam::{Mat3, Vec2, Vec3};

use super::super::surface::{Point, Surface};
use super::super::survey::Sample;
use super::part::Mark;
use crate::bake::atlas::Tiles;
use crate::figure::{PALETTE_SLOTS, Panel, Vertex};

/// The share of a face that a panel's art must cover to be kept.
const ART_COVER: f32 = 0.05;

/// The sampled points, moved to the ramp: their tiles' colours go into their tints.
pub fn flatten(full: &Surface, samples: &[Sample], tiles: &Tiles) -> impl Iterator<Item = Point> {
    samples.iter().map(|sample| {
        let mut point = sample.point(full);
        let (colour, occlusion, painted) = tiles.look(point.tile, point.vertex.uv);
        point.vertex.tint *= colour;
        point.vertex.occlusion *= occlusion;
        (point.tile, point.vertex.uv) = (tiles.ramp(), Vec2::new(painted, 0.5));
        point
    })
}

/// The commonest palette slot of these marks and their mean shade in it, as a point with no place.
/// `None` if there are no marks.
pub fn elect(marks: &[&Mark]) -> Option<Point> {
    let mut votes = [0.0f32; PALETTE_SLOTS];
    marks.iter().for_each(|mark| votes[usize::from(mark.point.vertex.slot)] += mark.weight);
    let winner = (0..PALETTE_SLOTS).max_by(|&a, &b| votes[a].total_cmp(&votes[b]))?;
    let mut mean = Vertex {
        slot: winner as u8,
        uv: Vec2::ZERO,
        tint: Vec3::ZERO,
        occlusion: 0.0,
        ..Vertex::default()
    };
    for mark in marks.iter().filter(|mark| mark.point.vertex.slot == winner as u8) {
        blend_in(&mut mean, &mark.point.vertex, mark.weight / votes[winner], 1.0);
    }
    Some(Point { vertex: mean, tile: marks.first()?.point.tile, ..Point::default() })
}

/// Sets a shade to `kept` of itself and `share` of another.
pub fn blend_in(mean: &mut Vertex, other: &Vertex, share: f32, kept: f32) {
    mean.uv = mean.uv * kept + other.uv * share;
    mean.tint = mean.tint * kept + other.tint * share;
    mean.occlusion = mean.occlusion * kept + other.occlusion * share;
}

/// One appearance of a panel's art. A garment may carry the same art before and behind.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Print {
    pub panel: Panel,
    in_front: bool,
}

impl Print {
    fn at(Point { vertex, panel, .. }: &Point) -> Option<Self> {
        let panel = panel.filter(|_| (vertex.pattern_uv - 0.5).abs().max_element() < 0.5)?;
        Some(Self { panel, in_front: vertex.normal.z > 0.0 })
    }
}

/// The print in the middle of those on these marks, if it covers enough of them.
pub fn print(marks: &[&Mark]) -> Option<Print> {
    let prints: Vec<_> = marks.iter().filter_map(|mark| Print::at(&mark.point)).collect();
    let middle = *prints.get(prints.len() / 2)?;
    let cover = prints.iter().filter(|&&print| print == middle).count();
    (cover as f32 > ART_COVER * marks.len() as f32).then_some(middle)
}

/// The flat projection that comes nearest to a panel's UVs, by least squares.
pub struct Projection {
    origin: Vec3,
    uv: Vec2,
    gradients: [Vec3; 2],
}

impl Projection {
    pub fn fit(marks: &[Mark], print: Print) -> Self {
        let points = marks.iter().map(|mark| &mark.point);
        let printed: Vec<_> = points.filter(|point| Print::at(point) == Some(print)).collect();
        let count = printed.len().max(1) as f32;
        let origin = printed.iter().map(|point| point.vertex.position).sum::<Vec3>() / count;
        let uv = printed.iter().map(|point| point.vertex.pattern_uv).sum::<Vec2>() / count;
        // Without the damping, a flat panel would leave the gradient along its normal free.
        let mut spread = Mat3::IDENTITY * 1e-5 * count;
        let mut moments = [Vec3::ZERO; 2];
        for Point { vertex, .. } in printed {
            let (offset, shift) = (vertex.position - origin, vertex.pattern_uv - uv);
            spread += Mat3::from_cols(offset * offset.x, offset * offset.y, offset * offset.z);
            moments = [moments[0] + offset * shift.x, moments[1] + offset * shift.y];
        }
        Self { origin, uv, gradients: moments.map(|moment| spread.inverse() * moment) }
    }

    pub fn uv(&self, position: Vec3) -> Vec2 {
        self.uv + Vec2::from(self.gradients.map(|gradient| gradient.dot(position - self.origin)))
    }
}
