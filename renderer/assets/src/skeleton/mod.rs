//! The one bone layout, rest skeletons on it, clips, and posing on the CPU.
//!
//! A person faces +Z with their left toward +X, and stands on y = 0. Every bone's rest rotation is
//! the identity, so a skeleton is its joints' positions and nothing more: a vertex at `p` in the
//! rest pose goes to `rotation * (p - joint) + translation` under a posed bone.

mod clip;
mod grip;
mod layout;
mod pose;
mod rest;

pub use clip::{Clip, Transform};
#[doc(hidden)]
pub use grip::{Grip, Mount};
pub use layout::{BONES, Bone, FACE_MASK, Finger, Side, TIERS};
pub use pose::{NECK_SHARE, Pose};
#[doc(hidden)]
pub use rest::HandFrame;
pub(crate) use rest::LID_TRAVEL;
pub use rest::{Build, Skeleton};
