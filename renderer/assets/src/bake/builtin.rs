//! The built-in people and motions as a source.

use stadium_controller::Sport;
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
    bake(&Builtin::for_sport(selection.sport), selection, report)
}

/// A figure or a clip for every row of [`Catalogue::for_sport`]. The default is baseball's.
pub struct Builtin {
    sport: Sport,
    catalogue: Catalogue,
    skeletons: Vec<Skeleton>,
    skeleton_of_model: Vec<usize>,
}

impl Default for Builtin {
    fn default() -> Self {
        Self::for_sport(Sport::Baseball)
    }
}

impl Builtin {
    /// The people who come to this sport.
    pub fn for_sport(sport: Sport) -> Self {
        let catalogue = Catalogue::for_sport(sport);
        let mut skeletons = Vec::new();
        let row = |skeleton: Skeleton| {
            skeletons.iter().position(|known| *known == skeleton).unwrap_or_else(|| {
                skeletons.push(skeleton);
                skeletons.len() - 1
            })
        };
        let skeleton_of_model = catalogue.models.iter().map(Skeleton::of).map(row).collect();
        Self { sport, catalogue, skeletons, skeleton_of_model }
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
        people::tiles(self.sport)
    }

    fn figure(&self, model: ModelId) -> Figure {
        let (row, skeleton) = (model.index(), self.skeleton_of_model[model.index()]);
        let figure =
            people::figure(self.sport, row, &self.catalogue.models[row], &self.skeletons[skeleton]);
        Figure { skeleton, ..figure }
    }

    fn body_clip(&self, motion: &Motion, skeleton: &Skeleton) -> Option<Clip> {
        motions::body_clip(motion, skeleton)
    }

    fn face_clip(&self, face: &Face, skeleton: &Skeleton) -> Option<Clip> {
        motions::face_clip(face, skeleton)
    }
}
