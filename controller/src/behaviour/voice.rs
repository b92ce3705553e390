//! The noise that a person makes, and its sums over a section.

use crate::catalogue::{Catalogue, FaceId, MotionId};
use crate::playbook::{Playbook, Reaction, Sound};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Voice {
    /// In 255ths.
    loudness: u8,
    /// A bit for each [`Sound`].
    sounds: u8,
}

impl Voice {
    pub fn of(row: &Reaction) -> Self {
        let sounds = row.sounds.iter().fold(0, |bits, &sound| bits | 1 << sound as u8);
        Self { loudness: (row.loudness * 255.0) as u8, sounds }
    }

    pub fn makes(self, sound: Sound) -> bool {
        self.sounds >> sound as u8 & 1 == 1
    }

    /// The mean loudness of some rows by their weights, with the sounds that most of it has.
    fn mean<'a>(rows: impl Iterator<Item = &'a &'a Reaction> + Clone) -> Option<Self> {
        let power = |is_counted: &dyn Fn(&Reaction) -> bool| -> f32 {
            rows.clone().filter(|row| is_counted(row)).map(|row| row.weight * row.loudness).sum()
        };
        let (all, weight) = (power(&|_| true), rows.clone().map(|row| row.weight).sum::<f32>());
        let is_usual = |sound: &Sound| power(&|row| row.sounds.contains(sound)) > 0.5 * all;
        let sounds =
            Sound::ALL.into_iter().filter(is_usual).fold(0, |bits, it| bits | 1 << it as u8);
        (weight > 0.0).then(|| Self { loudness: (all / weight * 255.0) as u8, sounds })
    }
}

/// Sums of loudness in 255ths: one for each [`Sound`], and then everyone's.
#[derive(Clone, Copy, Debug, Default)]
pub struct Noise(pub [u16; Sound::ALL.len() + 1]);

impl Noise {
    pub fn replace(&mut self, old: Voice, new: Voice) {
        for (kind, sum) in self.0.iter_mut().enumerate() {
            let part = |voice: Voice| {
                u16::from(voice.loudness)
                    * (u16::from(voice.sounds | 1 << Sound::ALL.len()) >> kind & 1)
            };
            *sum = *sum - part(old) + part(new);
        }
    }
}

/// The voices of those who play a motion on the host's order, with no reaction's row to say. By
/// motion: the mean of the playbook's rows that come nearest to asking for it.
#[derive(Debug)]
pub struct OrderedVoices(Vec<Voices>);

#[derive(Debug)]
struct Voices {
    /// For the faces that those rows have.
    by_face: Vec<(FaceId, Voice)>,
    any_face: Voice,
}

impl OrderedVoices {
    pub fn new(catalogue: &Catalogue, playbook: &Playbook) -> Self {
        let voices = catalogue.motions.iter().map(|motion| {
            let mut rows: Vec<_> =
                playbook.reactions.iter().filter(|row| row.mood == motion.mood).collect();
            if rows.iter().any(|row| row.posture == motion.from) {
                rows.retain(|row| row.posture == motion.from);
            }
            let by_face = (0..=u8::MAX).zip(&catalogue.faces).filter_map(|(id, face)| {
                Some((FaceId(id), Voice::mean(rows.iter().filter(|row| row.face == face.name))?))
            });
            Voices {
                by_face: by_face.collect(),
                any_face: Voice::mean(rows.iter()).unwrap_or_default(),
            }
        });
        Self(voices.collect())
    }

    pub fn of(&self, motion: MotionId, face: FaceId) -> Voice {
        let Voices { by_face, any_face } = &self.0[motion.index()];
        by_face.iter().find(|voice| voice.0 == face).map_or(*any_face, |voice| voice.1)
    }
}
