//! Bodies that are far from the built-in ones.

use glam::Vec3Swizzles;
use stadium_assets::bake::Set;
use stadium_assets::skeleton::{Grip, Pose};

use super::*;

/// With legs of under a quarter of its height, and a head of two fifths.
fn toy() -> Person {
    let mut doll = Doll::default();
    let squat = |at: &mut Vec3| {
        at.y -= 0.7 * (at.y - 0.08).clamp(0.0, 0.84);
    };
    let head = doll.joint("Head");
    let neck = doll.joints[head].at;
    for corner in doll.corners() {
        if corner.weights[0].0 == head {
            corner.position = neck + (corner.position - neck) * 3.0;
        }
        squat(&mut corner.position);
    }
    doll.joints.iter_mut().for_each(|joint| squat(&mut joint.at));
    Person::of(&Gltf::of(&doll))
}

fn poses(person: &Person, motion: &str) -> Vec<Pose> {
    let source = person.import.source();
    let motion = source.catalogue().motions.iter().find(|m| m.name == motion).unwrap();
    let clip = source.body_clip(motion, &person.skeleton).unwrap();
    (0..20).map(|n| Pose::of_clip(&clip, n as f32 / 20.0)).collect()
}

#[test]
fn short_legs_take_short_steps_and_do_not_crouch() {
    let toy = toy();
    for pose in poses(&toy, "walk") {
        assert!(pose[Bone::THIGH_L].translation.y > 0.8 * toy.skeleton[Bone::THIGH_L].y);
    }
}

#[test]
fn a_placard_stays_out_of_a_large_head() {
    let toy = toy();
    let head = || toy.on(Bone::HEAD).map(|(_, vertex)| vertex.position - toy.skeleton[Bone::HEAD]);
    let (low, high) = (head().fold(Vec3::MAX, Vec3::min), head().fold(Vec3::MIN, Vec3::max));
    let centre = Grip::PLACARD.to_rest(&toy.skeleton).translation.into();
    for pose in poses(&toy, "cheer_placard") {
        let at = pose[Bone::HEAD].inverse().point(pose.carry(&toy.skeleton, Bone::PROP, centre));
        assert!(at.z > high.z || at.yz().cmplt(low.yz()).any(), "its centre is at {at}");
    }
}

#[test]
fn the_last_lods_have_a_hundred_triangles_at_most_with_every_prop() {
    let mut toy = toy();
    let pack = toy.import.bake(Set::Lite, &|_| {}).unwrap();
    let [.., far, last] = pack.lods_of(ModelId(0)) else { unreachable!() };
    assert!(far.triangles <= 100 && far.objects.count_ones() > 6, "{far:?}");
    assert!(last.triangles <= far.triangles, "{last:?}");
    assert_eq!(toy.import.reports()[0].triangles[15], last.triangles);
}
