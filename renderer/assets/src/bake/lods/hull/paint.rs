//! The one colour, and the art, that stand for many points on a hull.

use glam::{Mat3, Vec2, Vec3};

use super::super::colour::{Blend, Look};
use super::super::surface::Point;
use super::part::PartPoint;
use crate::bake::atlas::Tiles;
use crate::figure::Panel;

/// The share of a face that a panel's art must cover to be kept.
const ART_COVER: f32 = 0.05;
/// About how many marks have a vote.
const VOTERS: usize = 40;

/// The commonest palette slot of these marks, and their mean shade in it.
pub fn elect(marks: &[&PartPoint], tiles: &Tiles) -> Option<Look> {
    let mut slots = [Blend::default(); Look::KINDS];
    for mark in marks.iter().step_by(marks.len().div_ceil(VOTERS).max(1)) {
        let look = Look::of(&mark.point, tiles);
        slots[look.kind()].add(&look, 1.0);
    }
    let voted = slots.iter().filter(|slot| slot.weight > 0.0);
    voted.max_by(|a, b| a.weight.total_cmp(&b.weight)).map(Blend::mean)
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
pub fn print(marks: &[&PartPoint]) -> Option<Print> {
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
    pub fn fit(marks: &[PartPoint], print: Print) -> Self {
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
