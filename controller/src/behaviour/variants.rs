//! Each person's own form of a motion and of a face.

use crate::catalogue::{Catalogue, FaceId, Fit, MotionId, Sitting};
use crate::population::Traits;
use crate::random::Random;
use crate::record::SpectatorId;

#[derive(Debug)]
pub struct Variants {
    /// By motion, and then by way of sitting.
    motions: Vec<[MotionId; Sitting::ALL.len()]>,
    /// By face: itself, and its other forms.
    faces: Vec<Vec<FaceId>>,
}

impl Variants {
    pub fn new(catalogue: &Catalogue) -> Self {
        let ids = || (0..catalogue.motions.len()).map(|row| MotionId(row as u16));
        let mut motions = Vec::from_iter(ids().map(|id| [id; Sitting::ALL.len()]));
        for (id, motion) in ids().zip(&catalogue.motions) {
            let plain = motion.variant.as_ref().and_then(|variant| catalogue.motion(&variant.of));
            if let (Some(plain), Some(Fit::Sitting(way))) = (plain, motion.fit()) {
                motions[plain.index()][way as usize] = id;
            }
        }
        for (id, motion) in ids().zip(&catalogue.motions) {
            let Some(other) = motion.gives_way_to.as_ref().and_then(|it| catalogue.motion(it))
            else {
                continue;
            };
            let others = motions[other.index()];
            for (own, variant) in motions[id.index()].iter_mut().zip(others) {
                if *own == id && variant != other {
                    *own = variant;
                }
            }
        }

        let ids = || (0..catalogue.faces.len()).map(|row| FaceId(row as u8));
        let mut faces = Vec::from_iter(ids().map(|id| vec![id]));
        for (id, face) in ids().zip(&catalogue.faces) {
            let plain = face.variant_of.as_ref().and_then(|name| catalogue.face(name));
            plain.into_iter().for_each(|plain| faces[plain.index()].push(id));
        }
        Self { motions, faces }
    }

    pub fn motion(&self, motion: MotionId, traits: Traits) -> MotionId {
        self.motions[motion.index()][traits.sitting()]
    }

    pub fn face(&self, face: FaceId, person: SpectatorId) -> FaceId {
        let forms = &self.faces[face.index()];
        forms[Random::new(face.0.into(), person.0.into()).below(forms.len())]
    }
}
