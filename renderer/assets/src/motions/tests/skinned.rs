//! The contacts again, on the built-in meshes: one person of each height.

use std::collections::BTreeSet;

use super::*;
use crate::figure::Vertex;
use crate::people;

/// Each skeleton, with the vertices of a body on it.
static BODIES: LazyLock<Vec<(Skeleton, Vec<Vertex>)>> = LazyLock::new(|| {
    let body = |skeleton: Skeleton| {
        let row = CATALOGUE.models.iter().position(|model| Skeleton::of(model) == skeleton)?;
        let mesh = people::figure(Sport::Baseball, row, &CATALOGUE.models[row], &skeleton).mesh;
        let body = mesh.triangles.iter().filter(|triangle| triangle.object == 0);
        let corners: BTreeSet<u32> = body.flat_map(|triangle| triangle.corners).collect();
        Some((skeleton, corners.iter().map(|&corner| mesh.vertices[corner as usize]).collect()))
    };
    skeletons().into_iter().filter_map(body).collect()
});

fn has_body(case: &Case) -> bool {
    BODIES.iter().any(|body| body.0 == case.skeleton)
}

/// The posed vertices, of those picked by their place at rest.
fn skin(case: &Case, pose: &Pose, pick: impl Fn(Vec3) -> bool) -> Vec<Vec3> {
    let bodies = BODIES.iter().filter(|body| body.0 == case.skeleton);
    let picked = bodies.flat_map(|body| &body.1).filter(|vertex| pick(vertex.position));
    let posed = picked.map(|vertex| {
        let total: f32 = vertex.weights.iter().sum();
        let weights = [0, 1, 2, 3].map(|n| (Bone(vertex.bones[n]), vertex.weights[n] / total));
        pose.skin(&case.skeleton, vertex.position, &weights)
    });
    let posed: Vec<_> = posed.collect();
    assert!(!posed.is_empty());
    posed
}

#[test]
fn the_skin_of_the_palms_meets_in_a_clap() {
    at_most(
        0.02,
        |case| has_body(case) && case.motion.mood == "clap",
        |case| {
            let (pose, left) = (&case.poses[0], case.skeleton.hand(Side::Left));
            let toward_right = pose[Bone::HAND_L].rotation * left.palm;
            let [left, right] = Side::BOTH.map(|side| {
                let hand = case.skeleton.hand(side);
                let palm =
                    skin(case, pose, |at| at.distance(hand.palm_centre()) < 0.25 * hand.length);
                max(palm.iter().map(|point| point.dot(toward_right) * side.sign()))
            });
            (left + right).abs()
        },
    );
}

#[test]
fn the_seat_of_the_trousers_rests_on_the_pan() {
    at_most(
        0.04,
        |case| has_body(case) && case.is_seated(),
        |case| {
            let hips = case.skeleton[Bone::PELVIS].y;
            let seat = skin(case, &case.poses[0], |at| (0.7 * hips..hips).contains(&at.y));
            let over_pan = seat.iter().filter(|point| (-0.45..-0.08).contains(&point.z));
            max(over_pan.map(|point| SEAT_HEIGHT - point.y)).abs()
        },
    );
}

#[test]
fn the_tails_of_coats_and_ponchos_stay_within_the_pan() {
    let row = CATALOGUE.model("raincoat_f02").unwrap().index();
    let skeleton = Skeleton::of(&CATALOGUE.models[row]);
    let mesh = people::figure(Sport::Baseball, row, &CATALOGUE.models[row], &skeleton).mesh;
    let sitting = &CATALOGUE.motions[CATALOGUE.motion("sit_idle").unwrap().index()];
    let pose = Pose::of_clip(&crate::motions::body_clip(sitting, &skeleton).unwrap(), 0.0);
    let hips = skeleton[Bone::PELVIS].y;
    let tails = mesh.vertices.iter().filter(|vertex| {
        (0.85 * hips..hips).contains(&vertex.position.y) && vertex.position.z < -0.05
    });
    let depth = max(tails.map(|vertex| {
        let weights = [0, 1, 2, 3].map(|n| (Bone(vertex.bones[n]), vertex.weights[n]));
        SEAT_HEIGHT - pose.skin(&skeleton, vertex.position, &weights).y
    }));
    assert!(depth < 0.05, "{depth} m");
}

#[test]
fn shoes_do_not_sink_below_the_floor() {
    at_most(
        0.015,
        |case| has_body(case) && case.travel().y == 0.0,
        |case| {
            let shoes = |pose| skin(case, pose, |at| at.y < 0.02);
            max(case.poses.iter().step_by(4).flat_map(shoes).map(|point| -point.y))
        },
    );
}
