//! Refuses a catalogue that a crowd could not run on.

use super::reactions::{ReactionTable, SituationId};
use crate::catalogue::{Catalogue, Fit, Motion, Posture, PropSet, Treads};
use crate::error::{Error, in_range};
use crate::playbook::Stake;
use crate::population::Traits;
use crate::random::Random;

const SHARE: [f64; 2] = [0.0, 1.0];
const SECONDS: [f64; 2] = [0.05, 3600.0];

/// Checks each table's size and each number's range.
pub fn tables(catalogue: &Catalogue) -> Result<(), Error> {
    for (table, rows, limits) in [
        ("models", catalogue.models.len(), [1.0, 65_535.0]),
        ("motions", catalogue.motions.len(), [1.0, 65_535.0]),
        ("faces", catalogue.faces.len(), [1.0, 256.0]),
        ("patterns", catalogue.patterns.len(), [0.0, 256.0]),
    ] {
        in_range(format_args!("the number of {table}"), rows as f64, limits)?;
    }
    for model in &catalogue.models {
        all_in_range(
            "model",
            &model.name,
            &[
                ("height", &[model.height], [0.3, 3.0]),
                ("number of palettes", &[model.palettes.into()], [1.0, 255.0]),
            ],
        )?;
    }
    for motion in &catalogue.motions {
        all_in_range(
            "motion",
            &motion.name,
            &[
                ("length", &[motion.seconds], SECONDS),
                ("gaze", &[motion.gaze], SHARE),
                ("stride", &[motion.stride], [0.0, 10.0]),
            ],
        )?;
        if let Some(Fit::Treads(Treads { going, rise, per_loop })) = motion.fit() {
            all_in_range(
                "motion",
                &motion.name,
                &[
                    ("going and rise", &[going, rise], [0.01, 10.0]),
                    ("treads in a loop", &[per_loop.into()], [1.0, 2.0]),
                ],
            )?;
        }
        for name in motion.variant.iter().map(|it| &it.of).chain(&motion.gives_way_to) {
            let is_alike = |other: &Motion| {
                &other.name == name
                    && (other.from, other.to, other.looping)
                        == (motion.from, motion.to, motion.looping)
            };
            if !catalogue.motions.iter().any(is_alike) {
                let cause = "which is no motion with the same postures and looping";
                return Err(Error::Catalogue(format!("`{}` names `{name}`, {cause}", motion.name)));
            }
        }
        if motion.looping && motion.from != motion.to {
            return Err(Error::Catalogue(format!("`{}` changes posture, yet loops", motion.name)));
        }
    }
    for face in &catalogue.faces {
        all_in_range("face", &face.name, &[("length", &[face.seconds], SECONDS)])?;
        if let Some(name) = face.variant_of.as_ref().filter(|it| catalogue.face(it).is_none()) {
            return Err(Error::Catalogue(format!(
                "`{}` is a form of `{name}`, which is no face",
                face.name
            )));
        }
    }
    Ok(())
}

fn all_in_range(kind: &str, name: &str, fields: &[(&str, &[f32], [f64; 2])]) -> Result<(), Error> {
    for &(field, values, limits) in fields {
        for &value in values {
            in_range(format_args!("the {field} of {kind} `{name}`"), value, limits)?;
        }
    }
    Ok(())
}

/// Checks that every model can rest in its seat and, if anyone stands, get up and sit down.
pub fn everyone_can_act(reactions: &ReactionTable) -> Result<(), Error> {
    use Posture::{Seated, Standing};
    let stands = reactions.catalogue.motions.iter().any(|motion| motion.from == Standing);
    for model in &reactions.catalogue.models {
        let traits = Traits::new(model, PropSet::NONE).in_posture(Seated);
        let lack =
            |what: &str| Err(Error::Catalogue(format!("model `{}` has no {what}", model.name)));
        let calm = (SituationId::CALM, Stake::Indifferent);
        if reactions.choose(calm, traits, 0.05, &mut Random::default()).is_none() {
            return lack("reaction to `calm` with a motion that suits it");
        }
        if stands && reactions.transitions.between([Seated, Standing], traits).is_none() {
            return lack("motion from seated to standing");
        }
        if stands && reactions.transitions.between([Standing, Seated], traits).is_none() {
            return lack("motion from standing to seated");
        }
    }
    Ok(())
}
