//! The built-in people and motions as a source.

use stadium_controller::catalogue::{Catalogue, Face, ModelId, Motion};

use super::{BakeError, Progress, Selection, Source, bake};
use crate::figure::{Figure, Tile};
use crate::pack::Pack;
use crate::skeleton::{Clip, Skeleton};
use crate::{motions, people};

/// Bakes built-in people. [`Cache`](crate::cache::Cache) keeps the full and the lite set.
pub fn builtin(
    selection: &Selection,
    report: &(dyn Fn(Progress) + Sync),
) -> Result<Pack, BakeError> {
    bake(&Builtin::default(), selection, report)
}

/// A figure or a clip for every row of [`Catalogue::builtin`].
pub struct Builtin {
    catalogue: Catalogue,
    skeletons: Vec<Skeleton>,
    skeleton_of_model: Vec<usize>,
}

impl Default for Builtin {
    fn default() -> Self {
        let catalogue = Catalogue::builtin();
        let mut skeletons = Vec::new();
        let row = |skeleton: Skeleton| {
            skeletons.iter().position(|known| *known == skeleton).unwrap_or_else(|| {
                skeletons.push(skeleton);
                skeletons.len() - 1
            })
        };
        let skeleton_of_model = catalogue.models.iter().map(Skeleton::of).map(row).collect();
        Self { catalogue, skeletons, skeleton_of_model }
    }
}

impl Source for Builtin {
    fn catalogue(&self) -> &Catalogue {
        &self.catalogue
    }

    fn skeletons(&self) -> &[Skeleton] {
        &self.skeletons
    }

    fn tiles(&self) -> Vec<Tile> {
        people::tiles()
    }

    fn figure(&self, model: ModelId) -> Figure {
        let (row, skeleton) = (model.index(), self.skeleton_of_model[model.index()]);
        let figure = people::figure(row, &self.catalogue.models[row], &self.skeletons[skeleton]);
        Figure { skeleton, ..figure }
    }

    fn body_clip(&self, motion: &Motion, skeleton: &Skeleton) -> Option<Clip> {
        motions::body_clip(motion, skeleton)
    }

    fn face_clip(&self, face: &Face, skeleton: &Skeleton) -> Option<Clip> {
        motions::face_clip(face, skeleton)
    }
}
