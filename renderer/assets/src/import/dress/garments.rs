//! Which faces are the top and which the trousers, where the manifest does not say.

use glam::Vec3;

use super::surface::pieces;
use crate::figure::Vertex;
use crate::import::body::{Body, Face, limb_of};
use crate::import::weights::Shares;
use crate::skeleton::{Bone, Side, Skeleton};

pub const TOP: usize = 0;
const TROUSERS: usize = 1;
/// Head, hands, feet and props.
const KEPT: usize = 2;
/// A piece of the mesh with this much of it in one garment is wholly in it.
const CLEAR_MAJORITY: f32 = 0.72;
/// The share of the way from the hips to the shoulders at which a top ends.
const WAIST: f32 = 0.14;

/// Each face's garment. A piece that is both is first cut at the waist, for a straight hem.
pub fn tailor(body: &mut Body, skeleton: &Skeleton) -> Vec<Option<usize>> {
    let waist = skeleton[Bone::PELVIS].lerp(skeleton[Bone::UPPER_ARM_L], WAIST).y;
    let pieces = pieces(body);
    let mut areas = vec![Vec3::ZERO; pieces.len()];
    for (face, &piece) in body.faces.iter().zip(&pieces) {
        areas[piece][garment(body, face, waist)] += body.area(face).length();
    }

    let mut garments = Vec::new();
    for (face, piece) in std::mem::take(&mut body.faces).into_iter().zip(pieces) {
        let clear = areas[piece].max_element() >= CLEAR_MAJORITY * areas[piece].element_sum();
        let on_head = body.corners(&face).iter().any(|vertex| limb_of(vertex) == Bone::HEAD);
        let whole = (clear && !on_head).then(|| areas[piece].max_position());
        let stays = whole.is_some() || by_bones(body, &face).is_some();
        for face in if stays { vec![face] } else { cut(body, face, waist) } {
            let garment = whole.unwrap_or_else(|| garment(body, &face, waist));
            garments.push(Some(garment).filter(|&garment| garment != KEPT));
            body.faces.push(face);
        }
    }
    garments
}

fn garment(body: &Body, face: &Face, waist: f32) -> usize {
    let height: f32 = body.corners(face).iter().map(|vertex| vertex.position.y / 3.0).sum();
    by_bones(body, face).unwrap_or(if height > waist { TOP } else { TROUSERS })
}

/// `None` on the trunk and the legs, where height decides.
fn by_bones(body: &Body, face: &Face) -> Option<usize> {
    let mut votes = Vec3::ZERO;
    for vertex in body.corners(face) {
        for (bone, share) in vertex.bones.into_iter().zip(vertex.weights) {
            votes[match Bone(bone).on(Side::Left) {
                _ if face.object != 0 => KEPT,
                Bone::CLAVICLE_L | Bone::SHOULDER_L | Bone::UPPER_ARM_L => TOP,
                Bone::ELBOW_L | Bone::FOREARM_L | Bone::WRIST_L => TOP,
                Bone::CHEST | Bone::SPINE | Bone::PELVIS => TROUSERS,
                Bone::THIGH_L | Bone::KNEE_L | Bone::SHIN_L => TROUSERS,
                _ => KEPT,
            }] += share;
        }
    }
    let clothed = votes[TOP] + votes[TROUSERS] >= votes[KEPT];
    if clothed { (votes[TOP] > votes[TROUSERS]).then_some(TOP) } else { Some(KEPT) }
}

/// A face, or the three that it becomes if it crosses a height.
fn cut(body: &mut Body, face: Face, height: f32) -> Vec<Face> {
    let above = body.corners(&face).map(|vertex| vertex.position.y > height);
    let alone = |&at: &usize| above[at] != above[(at + 1) % 3] && above[at] != above[(at + 2) % 3];
    let Some(first) = (0..3).find(alone) else { return vec![face] };
    let [a, b, c] = [0, 1, 2].map(|step| face.corners[(first + step) % 3]);
    let [ab, ac] = [b, c].map(|other| {
        // From below on both sides of an edge, so that the two faces get the very same point.
        let ends = if above[first] { [other, a] } else { [a, other] };
        let [low, high] = ends.map(|end| body.vertices[end as usize]);
        let share = (height - low.position.y) / (high.position.y - low.position.y);
        body.vertices.push(between(&low, &high, share));
        body.vertices.len() as u32 - 1
    });
    [[a, ab, ac], [ab, b, c], [ab, c, ac]].map(|corners| Face { corners, ..face }).into()
}

fn between(from: &Vertex, to: &Vertex, share: f32) -> Vertex {
    let mix = |from: f32, to: f32| from + (to - from) * share;
    let mut vertex = Vertex {
        position: from.position.lerp(to.position, share),
        normal: from.normal.lerp(to.normal, share).normalize_or(from.normal),
        uv: from.uv.lerp(to.uv, share),
        tint: from.tint.lerp(to.tint, share),
        occlusion: mix(from.occlusion, to.occlusion),
        ..*from
    };
    let [from, to] = [from, to].map(Shares::of);
    Shares(std::array::from_fn(|bone| mix(from.0[bone], to.0[bone]))).give(&mut vertex);
    vertex
}
