//! Which faces need an alpha test. Exporters mark whole materials, and often all of a body's, but a
//! face that is wholly clear can go, and one that is wholly solid is cheaper without.

use glam::{Vec2, uvec2};

use super::surface::pieces;
use super::tiles::colour_at;
use crate::import::body::{Body, Face};
use crate::import::scene::{Material, Scene};

/// A face is looked at about once for each texel that it covers, within these bounds.
const FEWEST_SAMPLES: f32 = 8.0;
const MOST_SAMPLES: f32 = 2048.0;
/// A piece with this share of its area partly clear is a card, and stays on one tile.
const CARD: f32 = 0.15;

#[derive(Clone, Copy, PartialEq)]
enum Cover {
    Clear,
    Partial,
    Solid,
}

/// Removes the faces that are clear, and marks those that are partly so.
pub fn find(body: &mut Body, scene: &Scene) {
    let cover = |face: &Face| {
        let uvs = body.corners(face).map(|vertex| vertex.uv);
        cover(&scene.materials[scene.parts[face.part].material], uvs)
    };
    let covers = Vec::from_iter(body.faces.iter().map(cover));
    if covers.iter().all(|&cover| cover == Cover::Solid) {
        return;
    }
    let pieces = pieces(body);
    let mut areas = vec![(0.0, 0.0); pieces.len()];
    for ((face, &cover), &piece) in body.faces.iter().zip(&covers).zip(&pieces) {
        let area = body.area(face).length();
        areas[piece].0 += if cover == Cover::Partial { area } else { 0.0 };
        areas[piece].1 += area;
    }
    let faces = body.faces.iter().zip(covers).zip(pieces);
    let marked =
        faces.filter(|((_, cover), _)| *cover != Cover::Clear).map(|((face, cover), piece)| {
            let (partial, area) = areas[piece];
            Face { cut_out: cover == Cover::Partial || partial > CARD * area, ..*face }
        });
    body.faces = marked.collect();
}

fn cover(material: &Material, [a, b, c]: [Vec2; 3]) -> Cover {
    if material.cutoff <= 0.0 {
        return Cover::Solid;
    }
    let texels =
        material.opacity_map.as_ref().or(material.colour_map.as_ref()).map_or(0.0, |map| {
            let size = uvec2(map.image.width, map.image.height).as_vec2();
            let [u, v] = [b - a, c - a].map(|edge| map.transform.transform_vector2(edge) * size);
            u.perp_dot(v).abs() + u.length() + v.length()
        });
    // Roberts's R2 sequence, which no regular pattern of strands can hide from.
    let mut shown = (0..texels.clamp(FEWEST_SAMPLES, MOST_SAMPLES) as usize + 1).map(|n| {
        let [u, v] = [0.754_877_7, 0.569_840_3].map(|step: f32| (step * n as f32 + 0.3).fract());
        let (u, v) = if u + v > 1.0 { (1.0 - u, 1.0 - v) } else { (u, v) };
        colour_at(material, a + (b - a) * u + (c - a) * v).w >= material.cutoff
    });
    let first = shown.next() == Some(true);
    match (shown.all(|shown| shown == first), first) {
        (false, _) => Cover::Partial,
        (true, true) => Cover::Solid,
        (true, false) => Cover::Clear,
    }
}
