//! Which of a source's models go into a pack, and at what quality.

use std::collections::HashMap;

use stadium_controller::Sport;
use stadium_controller::catalogue::{Catalogue, ModelId};

use super::BakeError;

/// The lite set keeps one model in this many, of each kind of person.
const LITE_MODEL_STEP: usize = 3;
/// The finest LOD of the lite set. Those before it name the same chunks.
const LITE_FIRST_LOD: usize = 3;

/// How much a pack holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Set {
    /// Everything.
    #[default]
    Full,
    /// Drops the finest LODs and halves the tiles. Unless models are named, it keeps a third of
    /// them, with every group, age and sex still present.
    Lite,
}

/// What to bake. The pack's catalogue lists only the models that it holds; every other id is the
/// source's.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Selection {
    /// Names from the catalogue. Empty means every model.
    pub models: Vec<String>,
    /// See [`Set`].
    pub set: Set,
    /// Whose people [`builtin`](super::builtin) bakes. Other sources ignore it.
    pub sport: Sport,
}

impl Selection {
    /// Every model of a set.
    pub fn all(set: Set) -> Self {
        Self { set, ..Self::default() }
    }

    /// These models, in this order, at full quality.
    pub fn models(names: &[impl AsRef<str>]) -> Self {
        let models = names.iter().map(|name| name.as_ref().to_owned()).collect();
        Self { models, ..Self::default() }
    }

    /// The same choice among another sport's built-in people.
    pub fn for_sport(self, sport: Sport) -> Self {
        Self { sport, ..self }
    }

    pub(super) fn first_lod(&self) -> usize {
        if self.set == Set::Lite { LITE_FIRST_LOD } else { 0 }
    }

    pub(crate) fn rows(&self, catalogue: &Catalogue) -> Result<Vec<ModelId>, BakeError> {
        let mut rows = Vec::new();
        for name in &self.models {
            let row = catalogue.model(name).ok_or_else(|| BakeError::NoSuchModel(name.clone()))?;
            if !rows.contains(&row) {
                rows.push(row);
            }
        }
        if self.models.is_empty() {
            let mut seen = HashMap::new();
            for (row, model) in (0..).zip(&catalogue.models) {
                let before: &mut usize =
                    seen.entry((model.group, model.age, model.sex)).or_default();
                // The place kept moves along from run to run, or it might always meet one height.
                let (run, place) = (*before / LITE_MODEL_STEP, *before % LITE_MODEL_STEP);
                if self.set == Set::Full || place == run % LITE_MODEL_STEP {
                    rows.push(ModelId(row));
                }
                *before += 1;
            }
        }
        Ok(rows)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn the_lite_set_keeps_every_kind_of_person_and_every_prop() -> Result<(), BakeError> {
        Sport::ALL.map(Catalogue::for_sport).into_iter().try_for_each(lite_set_is_whole)
    }

    fn lite_set_is_whole(catalogue: Catalogue) -> Result<(), BakeError> {
        let visible_samples = |set| -> Result<_, BakeError> {
            let rows = Selection::all(set).rows(&catalogue)?;
            let models = || rows.iter().map(|row| &catalogue.models[row.index()]);
            let kinds: HashSet<_> = models().map(|m| (m.group, m.age, m.sex)).collect();
            Ok((rows.len(), kinds, models().fold(0, |props, model| props | model.props.0)))
        };
        let (full, lite) = (visible_samples(Set::Full)?, visible_samples(Set::Lite)?);
        assert!(lite.0 * 2 < full.0);
        assert_eq!((lite.1, lite.2), (full.1, full.2));
        Ok(())
    }
}
