//! Imported characters and clips as a source for the baker, after any built-in people.

use std::collections::HashSet;

use stadium_controller::Sport;
use stadium_controller::catalogue::{Catalogue, Face, ModelId, Motion};

use super::character::Character;
use super::clips::Recording;
use crate::bake::{Builtin, Source};
use crate::figure::{Figure, Tile};
use crate::skeleton::{Bone, Clip, Skeleton};
use crate::{motions, people};

/// The height of the hips, in heights, that the strides of the motions are meant for.
const USUAL_LEG: f32 = 0.5;

pub struct ImportedModels {
    sport: Sport,
    catalogue: Catalogue,
    /// Their models and skeletons come first in every table.
    builtin: Option<Builtin>,
    skeletons: Vec<Skeleton>,
    pub characters: Vec<Character>,
    pub recordings: Vec<Recording>,
}

impl ImportedModels {
    /// `catalogue` is the built-in one, with the characters' own props added.
    pub fn new(
        sport: Sport,
        mut catalogue: Catalogue,
        builtin: Option<Builtin>,
        characters: Vec<Character>,
        recordings: Vec<Recording>,
    ) -> Self {
        if builtin.is_none() {
            catalogue.models.clear();
        }
        catalogue.models.extend(characters.iter().map(|character| character.model.clone()));
        for Recording { motion, .. } in &recordings {
            // Our variants of a motion would hide the clip that replaces it.
            catalogue
                .motions
                .retain(|it| it.variant.as_ref().is_none_or(|it| it.of != motion.name));
            let yielding = catalogue.motions.iter_mut().map(|it| &mut it.gives_way_to);
            yielding.for_each(|to| _ = to.take_if(|name| *name == motion.name));
            let mut motion = motion.clone();
            (motion.variant, motion.gives_way_to) = (None, None);
            match catalogue.motion(&motion.name) {
                Some(row) => catalogue.motions[row.index()] = motion,
                None => catalogue.motions.push(motion),
            }
        }
        let skeletons = builtin.iter().flat_map(Builtin::skeletons);
        let skeletons = skeletons.chain(characters.iter().map(|c| &c.skeleton)).cloned().collect();
        Self { sport, catalogue, builtin, skeletons, characters, recordings }
    }
}

impl Source for ImportedModels {
    fn catalogue(&self) -> &Catalogue {
        &self.catalogue
    }

    fn skeletons(&self) -> &[Skeleton] {
        &self.skeletons
    }

    fn tiles(&self) -> Vec<Tile> {
        let triangles = self.characters.iter().flat_map(|character| &character.props.triangles);
        let used: HashSet<u16> = triangles.map(|triangle| triangle.tile).collect();
        let mut tiles =
            people::tiles_where(self.sport, |tile| self.builtin.is_some() || used.contains(&tile));
        tiles.extend(self.characters.iter().flat_map(|character| character.tiles.clone()));
        tiles
    }

    fn figure(&self, model: ModelId) -> Figure {
        let builtin_models = self.catalogue.models.len() - self.characters.len();
        if let Some(builtin) = self.builtin.as_ref().filter(|_| model.index() < builtin_models) {
            return builtin.figure(model);
        }
        let row = model.index() - builtin_models;
        let (before, character) = (&self.characters[..row], &self.characters[row]);
        let first_tile =
            people::tile_count(self.sport) + before.iter().map(|c| c.tiles.len()).sum::<usize>();
        let mut mesh = character.mesh.clone();
        mesh.triangles.iter_mut().for_each(|triangle| triangle.tile += first_tile as u16);
        mesh.append(&character.props);
        let skeleton = self.skeletons.len() - self.characters.len() + row;
        Figure { mesh, skeleton, palettes: character.palettes.clone(), coarse: Vec::new() }
    }

    fn body_clip(&self, motion: &Motion, skeleton: &Skeleton) -> Option<Clip> {
        // Short legs take several steps where others take one.
        let cycles = if motion.stride > 0.0 && motion.looping && motion.variant.is_none() {
            cycles(skeleton)
        } else {
            1
        };
        let mut cycle = motion.clone();
        cycle.seconds /= cycles as f32;
        cycle.stride /= cycles as f32;
        let mut clip = match self.recordings.iter().find(|own| own.motion.name == motion.name) {
            Some(recording) => recording.clip(skeleton),
            None => motions::body_clip(&cycle, skeleton)?,
        };
        if let Some(owner) = self.characters.iter().find(|owner| owner.skeleton == *skeleton) {
            owner.colliders.clear(&mut clip, motion, skeleton);
        }
        let again = clip.frames[1..].repeat(cycles - 1);
        clip.frames.extend(again);
        Some(clip)
    }

    fn face_clip(&self, face: &Face, skeleton: &Skeleton) -> Option<Clip> {
        motions::face_clip(face, skeleton)
    }
}

/// How many times a skeleton's legs go into the usual ones.
fn cycles(skeleton: &Skeleton) -> usize {
    (USUAL_LEG * skeleton.height / skeleton[Bone::THIGH_L].y).round().clamp(1.0, 4.0) as usize
}
