//! A motion solved for one skeleton.

use std::ops::Mul;

use glam::{Quat, Vec3};

use super::{BONES, Bone, Skeleton};

/// A rotation, then a translation.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Transform {
    /// Of unit length.
    pub rotation: Quat,
    /// In metres.
    pub translation: Vec3,
}

impl Transform {
    /// The transform of these parts.
    pub const fn new(rotation: Quat, translation: Vec3) -> Self {
        Self { rotation, translation }
    }

    /// Where it takes a point.
    pub fn point(&self, point: Vec3) -> Vec3 {
        self.rotation * point + self.translation
    }

    /// The transform that undoes it.
    pub fn inverse(&self) -> Self {
        let rotation = self.rotation.conjugate();
        Self::new(rotation, rotation * -self.translation)
    }

    /// A linear blend. The rotation goes the short way and is normalised.
    pub fn blend(&self, other: &Self, share: f32) -> Self {
        Self::new(
            self.rotation.lerp(other.rotation, share),
            self.translation.lerp(other.translation, share),
        )
    }
}

impl Mul for Transform {
    type Output = Self;

    fn mul(self, child: Self) -> Self {
        Self::new(self.rotation * child.rotation, self.point(child.translation))
    }
}

/// Evenly spaced frames, the first at phase 0 and the last at phase 1. A loop's last frame repeats
/// its first, so sampling never wraps.
///
/// A body clip's face bones are at rest and unused, as are a face clip's other bones.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    /// At least two. Each bone is relative to its parent, and the pelvis to the person's origin.
    pub frames: Vec<[Transform; BONES]>,
}

impl Clip {
    /// The rest pose, held.
    pub fn rest(skeleton: &Skeleton) -> Self {
        let at_rest = |bone| Transform::new(Quat::IDENTITY, skeleton.offset(Bone(bone as u8)));
        Self { frames: vec![std::array::from_fn(at_rest); 2] }
    }

    /// A bone's local transform at a phase from 0 to 1.
    pub fn sample(&self, bone: Bone, phase: f32) -> Transform {
        let spans = self.frames.len() - 1;
        let at = phase.clamp(0.0, 1.0) * spans as f32;
        let frame = (at as usize).min(spans - 1);
        let [before, after] = [frame, frame + 1].map(|frame| &self.frames[frame][bone.index()]);
        before.blend(after, at - frame as f32)
    }
}
