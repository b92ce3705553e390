//! How loud someone is who plays a motion on the host's order, with no reaction's row to say.

use crate::catalogue::{Catalogue, FaceId, MotionId};
use crate::playbook::{Playbook, Reaction};

/// By motion, in 255ths: the mean of the playbook's rows that come nearest to asking for it.
#[derive(Debug)]
pub struct Loudness(Vec<Levels>);

#[derive(Debug)]
struct Levels {
    /// For the faces that those rows have.
    by_face: Vec<(FaceId, u8)>,
    any_face: u8,
}

impl Loudness {
    pub fn new(catalogue: &Catalogue, playbook: &Playbook) -> Self {
        let levels = catalogue.motions.iter().map(|motion| {
            let mut rows: Vec<_> =
                playbook.reactions.iter().filter(|row| row.mood == motion.mood).collect();
            if rows.iter().any(|row| row.posture == motion.from) {
                rows.retain(|row| row.posture == motion.from);
            }
            let by_face = (0..=u8::MAX).zip(&catalogue.faces).filter_map(|(id, face)| {
                Some((FaceId(id), mean(rows.iter().filter(|row| row.face == face.name))?))
            });
            Levels { by_face: by_face.collect(), any_face: mean(rows.iter()).unwrap_or(0) }
        });
        Self(levels.collect())
    }

    pub fn of(&self, motion: MotionId, face: FaceId) -> u8 {
        let Levels { by_face, any_face } = &self.0[motion.index()];
        by_face.iter().find(|level| level.0 == face).map_or(*any_face, |level| level.1)
    }
}

/// By the rows' weights. None if they have no weight.
fn mean<'a>(rows: impl Iterator<Item = &'a &'a Reaction>) -> Option<u8> {
    let (sum, weight) = rows.fold((0.0, 0.0), |(sum, weight), row| {
        (sum + row.weight * row.loudness, weight + row.weight)
    });
    (weight > 0.0).then(|| (sum / weight * 255.0) as u8)
}
