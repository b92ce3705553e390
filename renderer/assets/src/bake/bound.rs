//! A sphere that holds a model in every pose.
//!
//! A skinned vertex is a weighted mean of where its bones take it. So if each bone has a ball round
//! the vertices that it moves, whatever holds the posed balls holds the mesh.

use glam::Vec3;
use stadium_controller::Bounds;
use stadium_profiling::profile;

use crate::pack::SkinVertex;
use crate::skeleton::{BONES, Bone, Clip, Pose, Skeleton};

/// For what lies between the poses that are tried: blends, gaze, and the frames skipped.
const MARGIN: f32 = 1.06;

/// Every second frame of the clips.
pub fn poses(clips: &[Clip]) -> Vec<Pose> {
    let frames = clips.iter().flat_map(|clip| clip.frames.iter().step_by(2));
    frames.map(|frame| Pose::from_local(BONES, |bone| frame[bone.index()])).collect()
}

/// The sphere's centre and radius.
pub fn sphere(vertices: &[SkinVertex], skeleton: &Skeleton, poses: &[Pose]) -> (Vec3, f32) {
    profile!("bake bound");
    let balls = bone_balls(vertices);
    let posed = || {
        poses.iter().flat_map(|pose| {
            balls.iter().map(|&(bone, centre, radius)| (pose.carry(skeleton, bone, centre), radius))
        })
    };
    let middle = Bounds::of(posed().flat_map(|(at, radius)| [at - radius, at + radius])).centre();
    let reach = posed().map(|(centre, radius)| centre.distance(middle) + radius);
    (middle, reach.fold(0.0, f32::max) * MARGIN)
}

fn bone_balls(vertices: &[SkinVertex]) -> Vec<(Bone, Vec3, f32)> {
    let moved =
        || vertices.iter().flat_map(|v| v.bones.map(|b| (usize::from(b), v.rest_position())));
    let mut boxes = [(Vec3::MAX, Vec3::MIN); BONES];
    for (bone, position) in moved() {
        boxes[bone] = (boxes[bone].0.min(position), boxes[bone].1.max(position));
    }
    let centres = boxes.map(|(low, high)| low.midpoint(high));
    let mut squares = [None::<f32>; BONES];
    for (bone, position) in moved() {
        let square = position.distance_squared(centres[bone]);
        squares[bone] = Some(squares[bone].map_or(square, |most| most.max(square)));
    }
    Bone::all().filter_map(|b| Some((b, centres[b.index()], squares[b.index()]?.sqrt()))).collect()
}
