//! Skin weights.

use crate::skeleton::Bone;
use crate::skeleton::Side::{Left, Right};

/// The bones that move a point, the greatest share first. The shares sum to 1.
#[derive(Clone, Copy, Debug)]
pub struct Skin(pub [(Bone, f32); 4]);

impl From<Bone> for Skin {
    fn from(bone: Bone) -> Self {
        Self([(bone, 1.0), (bone, 0.0), (bone, 0.0), (bone, 0.0)])
    }
}

impl Skin {
    /// This skin at 0 and `other` at 1. Only the four greatest shares are kept.
    pub fn mix(self, other: impl Into<Self>, at: f32) -> Self {
        let (at, other) = (at.clamp(0.0, 1.0), other.into());
        let mut all = [(self.0[0].0, 0.0); 8];
        all[..4].copy_from_slice(&self.0.map(|(bone, weight)| (bone, weight * (1.0 - at))));
        for (place, (bone, weight)) in other.0.into_iter().enumerate() {
            let row = all[..4].iter().position(|held| held.0 == bone).unwrap_or(4 + place);
            all[row] = (bone, all[row].1 + weight * at);
        }
        all.sort_by(|a, b| b.1.total_cmp(&a.1));
        let total: f32 = all[..4].iter().map(|held| held.1).sum();
        Self(std::array::from_fn(|row| (all[row].0, all[row].1 / total)))
    }

    /// The skin at `at` on a chain where each bone has the whole share at its own, rising, place.
    pub fn along(chain: &[(f32, Bone)], at: f32) -> Self {
        let next = chain.partition_point(|link| link.0 <= at).clamp(1, chain.len() - 1);
        let (before, after) = (chain[next - 1], chain[next]);
        Self::from(before.1).mix(after.1, (at - before.0) / (after.0 - before.0))
    }

    /// The same on the other side of the body.
    pub fn mirrored(self) -> Self {
        Self(self.0.map(|(bone, weight)| (counterpart(bone), weight)))
    }
}

/// The same bone on the other side of the body.
pub fn counterpart(bone: Bone) -> Bone {
    bone.on(if bone.side() == Some(Left) { Right } else { Left })
}
