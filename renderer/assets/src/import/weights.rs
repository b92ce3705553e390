//! Skin weights: mending the file's, and sharing them with the layout's helper bones.

use super::report::Weights;
use super::scene::{Joint, Scene};
use crate::figure::Vertex;
use crate::skeleton::{BONES, Bone, Side, Skeleton};

/// Sums nearer to 1 than this are only rounded.
const ROUNDING: f32 = 0.01;
/// Where two bones meet, this much of their common weight goes to the bone that turns half way,
/// which keeps a bent joint from collapsing.
const TO_HALF_TURN: f32 = 0.7;
/// The half-turn bones, each with the bones above it and the one below.
const HALF_TURNS: [(Bone, &[Bone], Bone); 3] = [
    (Bone::SHOULDER_L, &[Bone::CLAVICLE_L, Bone::CHEST], Bone::UPPER_ARM_L),
    (Bone::ELBOW_L, &[Bone::UPPER_ARM_L], Bone::FOREARM_L),
    (Bone::KNEE_L, &[Bone::THIGH_L], Bone::SHIN_L),
];

/// Leaves every corner with positive weights that sum to 1.
pub fn mend(scene: &mut Scene) -> Weights {
    let mut mended = Weights::default();
    for part in &mut scene.parts {
        for corner in &mut part.corners {
            corner.weights.retain(|&(_, share)| share.is_finite() && share > 0.0);
            let sum: f32 = corner.weights.iter().map(|&(_, share)| share).sum();
            if sum.is_normal() {
                mended.rescaled += usize::from((sum - 1.0).abs() > ROUNDING);
                mended.over_four += usize::from(corner.weights.len() > 4);
                corner.weights.iter_mut().for_each(|(_, share)| *share /= sum);
            } else {
                let distance =
                    |j: &Joint| j.inverse_bind.transform_point3(corner.position).length();
                let joints = part.joints.iter().map(distance).enumerate();
                let nearest = joints.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(row, _)| row);
                corner.weights = vec![(nearest, 1.0)];
                mended.unweighted += 1;
            }
        }
    }
    mended
}

/// A vertex's weight on every bone.
pub struct Shares(pub [f32; BONES]);

impl Shares {
    pub fn of(vertex: &Vertex) -> Self {
        let mut shares = [0.0; BONES];
        for (bone, share) in vertex.bones.into_iter().zip(vertex.weights) {
            shares[usize::from(bone)] += share;
        }
        Self(shares)
    }

    /// Gives a vertex the four greatest, the greatest first.
    pub fn give(mut self, vertex: &mut Vertex) {
        for place in 0..4 {
            let greater = |best, bone| if self.0[bone] > self.0[best] { bone } else { best };
            let bone = (1..BONES).fold(0, greater);
            vertex.bones[place] = bone as u8;
            vertex.weights[place] = std::mem::take(&mut self.0[bone]);
        }
        let sum: f32 = vertex.weights.iter().sum();
        vertex.weights = vertex.weights.map(|share| share / sum);
    }

    fn hand_over(&mut self, from: Bone, to: Bone, share: f32) {
        self.0[from.index()] -= share;
        self.0[to.index()] += share;
    }
}

/// The file's own twist bones went to their parents. This brings in the layout's in their place.
pub fn add_helpers(vertex: &mut Vertex, skeleton: &Skeleton) {
    let mut shares = Shares::of(vertex);
    for side in Side::BOTH {
        for (half, above, below) in HALF_TURNS {
            for above in above {
                let [above, below] = [*above, below].map(|bone| bone.on(side));
                let common = TO_HALF_TURN * shares.0[above.index()].min(shares.0[below.index()]);
                shares.hand_over(above, half.on(side), common);
                shares.hand_over(below, half.on(side), common);
            }
        }
        let (forearm, wrist) = (Bone::FOREARM_L.on(side), Bone::WRIST_L.on(side));
        let line = skeleton[wrist] - skeleton[forearm];
        let along = (vertex.position - skeleton[forearm]).dot(line) / line.length_squared();
        let twisted = ((along - 0.25) / 0.7).clamp(0.0, 1.0);
        shares.hand_over(forearm, wrist, twisted * shares.0[forearm.index()]);
    }
    shares.give(vertex);
}
