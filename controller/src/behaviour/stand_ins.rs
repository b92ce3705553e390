//! The standing motions that take the place of seated ones, for people who never sit down.

use std::collections::HashMap;

use super::transitions::Candidates;
use crate::catalogue::{Catalogue, Motion, MotionId, Posture};
use crate::population::{Requirement, Traits};
use crate::random::Random;

#[derive(Debug)]
pub struct StandIns {
    /// By motion: the row of its mood in `by_mood`, if it starts or ends on a seat.
    moods: Vec<Option<usize>>,
    by_mood: Vec<Candidates>,
    /// For a mood that nobody shows standing: the idle loops, and then any loops.
    fallbacks: [Candidates; 2],
}

impl StandIns {
    pub fn new(catalogue: &Catalogue) -> Self {
        let mut rows: HashMap<&str, usize> = HashMap::new();
        let mut stand_ins =
            Self { moods: Vec::new(), by_mood: Vec::new(), fallbacks: Default::default() };
        for (id, motion) in catalogue.motions.iter().enumerate() {
            let row = *rows.entry(&motion.mood).or_insert(stand_ins.by_mood.len());
            stand_ins.by_mood.resize_with(rows.len(), Default::default);
            let Motion { from, to, looping, .. } = *motion;
            stand_ins.moods.push([from, to].contains(&Posture::Seated).then_some(row));
            if [from, to] == [Posture::Standing; 2] {
                let candidate = (Requirement::of_motion(motion), MotionId(id as u16));
                stand_ins.by_mood[row].0.push(candidate);
                stand_ins.fallbacks[usize::from(motion.mood != "idle")]
                    .0
                    .extend(looping.then_some(candidate));
            }
        }
        stand_ins
    }

    /// The motion itself, unless it needs a seat and the person stands. Then one of the same mood.
    pub fn alike(&self, motion: MotionId, traits: Traits, random: &mut Random) -> Option<MotionId> {
        match traits.stands().then(|| self.moods[motion.index()]).flatten() {
            Some(mood) => self.by_mood[mood].pick(traits, random),
            None => Some(motion),
        }
    }

    /// Like [`Self::alike`], but falls back on standing idle. Only a model that cannot stand sits.
    #[inline]
    pub fn any(&self, motion: MotionId, traits: Traits, random: &mut Random) -> MotionId {
        if !traits.stands() {
            return motion;
        }
        self.alike(motion, traits, random)
            .or_else(|| self.fallbacks.iter().find_map(|it| it.pick(traits, random)))
            .unwrap_or(motion)
    }
}
