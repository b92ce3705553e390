//! The built-in motions, keyed once and solved for any skeleton.
//!
//! `keying` is the vocabulary, `library` holds a few lines of it for each motion, and `solver`
//! turns those into bones. A motion's length, stride and other tags are in the catalogue.

mod curve;
mod faces;
mod keying;
mod library;
mod solver;
#[cfg(test)]
mod tests;

use stadium_controller::catalogue::{Face, Motion};

#[cfg(feature = "import")]
pub(crate) use self::solver::{aim, finish, limb_reaching, seated_hips};
use crate::skeleton::{Clip, Skeleton};

/// The built-in body motion of this name, solved for a skeleton. `None` if there is no such motion.
pub fn body_clip(motion: &Motion, skeleton: &Skeleton) -> Option<Clip> {
    library::keys_of(motion).map(|keys| solver::solve(&keys, motion, skeleton))
}

/// The built-in face motion of this name, fitted to a skeleton. `None` if there is no such motion.
pub fn face_clip(face: &Face, skeleton: &Skeleton) -> Option<Clip> {
    faces::find(face).map(|(keys, manner)| keys.solve(manner, face.seconds, skeleton))
}
