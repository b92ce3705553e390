//! Each person's own form of a motion and of a face.

use crate::catalogue::{Catalogue, FaceId, Fit, Motion, MotionId, Posture, Sitting};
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
        let is_idle = |it: &Motion| (&*it.mood, it.from) == ("idle", Posture::Seated);
        let mut idle = [None; Sitting::ALL.len()];
        for (id, motion) in ids().zip(&catalogue.motions) {
            let plain = motion.variant.as_ref().and_then(|variant| catalogue.motion(&variant.of));
            if let (Some(plain), Some(Fit::Sitting(way))) = (plain, motion.fit()) {
                motions[plain.index()][way as usize] = id;
                idle[way as usize] = idle[way as usize].or(is_idle(motion).then_some(id));
            }
        }
        // The other idle motions are ways of sitting themselves, which would end a person's own.
        for (id, _) in ids().zip(&catalogue.motions).filter(|(_, motion)| is_idle(motion)) {
            for (own, idle) in motions[id.index()].iter_mut().zip(idle).filter(|it| *it.0 == id) {
                *own = idle.unwrap_or(id);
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
