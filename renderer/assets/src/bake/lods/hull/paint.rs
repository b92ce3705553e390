//! The one colour, and the art, that stand for all the points under a face of a hull.

use glam::{Mat3, Vec2, Vec3};

use super::super::surface::Point;
use super::part::Mark;
use crate::bake::atlas::Tiles;
use crate::figure::{PALETTE_SLOTS, Panel, Vertex};

/// The share of a face that a panel's art must cover to be kept.
const ART_COVER: f32 = 0.2;

/// A part's points, with their tiles' colours folded into their tints.
pub fn flatten(mut point: Point, tiles: &Tiles) -> Point {
    let (colour, occlusion, painted) = tiles.look(point.tile, point.vertex.uv);
    point.vertex.tint *= colour;
    point.vertex.occlusion *= occlusion;
    point.tile = tiles.plain(painted);
    point
}

/// What a face looks like, as a point with no place. `None` for a face over no points.
pub fn elect(points: &[&Point], tiles: &Tiles) -> Option<Point> {
    let unpainted = tiles.plain(false);
    let party = |point: &Point| match point.tile == unpainted {
        true => PALETTE_SLOTS,
        false => usize::from(point.vertex.slot),
    };
    let mut votes = [0; PALETTE_SLOTS + 1];
    let mut art = [0; Panel::ALL.len()];
    for point in points {
        votes[party(point)] += 1;
        if let Some(panel) = point.panel.filter(|_| in_panel(point)) {
            art[panel as usize] += 1;
        }
    }
    let winner = (0..votes.len()).max_by_key(|&party| votes[party])?;
    let voters = || points.iter().filter(|point| party(point) == winner);
    let vertex = Vertex {
        slot: voters().next()?.vertex.slot,
        tint: voters().map(|point| point.vertex.tint).sum::<Vec3>() / votes[winner] as f32,
        occlusion: voters().map(|point| point.vertex.occlusion).sum::<f32>() / votes[winner] as f32,
        ..Vertex::default()
    };
    let panel = Panel::ALL.into_iter().max_by_key(|&panel| art[panel as usize]);
    let panel = panel.filter(|&panel| art[panel as usize] as f32 > ART_COVER * points.len() as f32);
    Some(Point { vertex, tile: voters().next()?.tile, panel, patch: 0 })
}

fn in_panel(point: &Point) -> bool {
    (point.vertex.pattern_uv - 0.5).abs().max_element() < 0.5
}

/// The flat projection that comes nearest to a panel's UVs, by least squares.
pub struct Projection {
    origin: Vec3,
    uv: Vec2,
    gradients: [Vec3; 2],
}

impl Projection {
    pub fn fit(marks: &[Mark], panel: Panel) -> Self {
        let points = marks.iter().map(|mark| &mark.point);
        let printed: Vec<_> = points.filter(|p| p.panel == Some(panel) && in_panel(p)).collect();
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
