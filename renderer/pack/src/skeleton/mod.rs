//! The one bone layout, rest skeletons on it, clips, and posing on the CPU.
//!
//! A person faces +Z with their left toward +X, and stands on y = 0. Every bone's rest rotation is
//! the identity, so a skeleton is its joints' positions and nothing more: a vertex at `p` in the
//! rest pose goes to `rotation * (p - joint) + translation` under a posed bone.

mod clip;
mod grip;
mod ik;
mod layout;
mod pose;
mod rest;

pub use clip::{Clip, Transform};
pub use grip::{Grip, Mount};
pub use ik::Limb;
pub use layout::{BONES, Bone, FACE_MASK, Finger, Side, TIERS};
pub use pose::{EYE_SHARES, NECK_SHARE, Pose};
pub use rest::{Build, HandFrame, LID_TRAVEL, Skeleton};
