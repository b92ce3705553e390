//! Vertex alpha, which the pack has no room for, is cut into the mesh.

use crate::import::scene::{Corner, Material, Part};

/// Keeps what is at or over the material's cutoff. A map's alpha is tested apart from this.
pub fn cut(part: &mut Part, material: &Material) {
    if material.cutoff <= 0.0 || part.corners.iter().all(|corner| corner.alpha >= 1.0) {
        return;
    }
    let least = material.cutoff / material.colour.w;
    for triangle in std::mem::take(&mut part.triangles) {
        let mut polygon = Vec::new();
        for (from, to) in [0, 1, 2].map(|at| (triangle[at], triangle[(at + 1) % 3])) {
            let [a, b] = [from, to].map(|corner| &part.corners[corner as usize]);
            let (keeps_a, keeps_b) = (a.alpha >= least, b.alpha >= least);
            // From the kept end on both sides of an edge, so that two faces get the very same point.
            let (kept, lost) = if keeps_a { (a, b) } else { (b, a) };
            let share = (kept.alpha - least) / (kept.alpha - lost.alpha);
            polygon.extend(keeps_a.then_some(from));
            if keeps_a != keeps_b && share.is_finite() {
                let crossing = between(kept, lost, share);
                polygon.push(part.corners.len() as u32);
                part.corners.push(crossing);
            }
        }
        let fan = (2..polygon.len()).map(|at| [polygon[0], polygon[at - 1], polygon[at]]);
        part.triangles.extend(fan);
    }
}

fn between(from: &Corner, to: &Corner, share: f32) -> Corner {
    let weights = [(from, 1.0 - share), (to, share)].into_iter().flat_map(|(corner, share)| {
        corner.weights.iter().map(move |&(joint, weight)| (joint, weight * share))
    });
    Corner {
        position: from.position.lerp(to.position, share),
        normal: from.normal.lerp(to.normal, share),
        uv: from.uv.lerp(to.uv, share),
        colour: from.colour.lerp(to.colour, share),
        alpha: from.alpha + (to.alpha - from.alpha) * share,
        weights: weights.collect(),
    }
}
