//! The baker: from figures, clips and tiles to a [`Pack`].
//!
//! It works on the current rayon pool. The same input gives the same bytes, on any number of threads.

mod atlas;
mod bound;
mod builtin;
mod check;
mod chunks;
mod lods;
mod selection;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod tracks;

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use stadium_controller::catalogue::{Catalogue, Face, Model, ModelId, Motion};
use stadium_profiling::profile;

use self::atlas::Tiles;
pub use self::builtin::{Builtin, builtin};
use self::lods::Chain;
pub use self::selection::{Selection, Set};
use crate::figure::{Figure, Tile};
use crate::image::Image;
use crate::pack::{Joint, Malformed, ModelRow, Pack, Swatch, Tables};
use crate::skeleton::{Bone, Clip, Pose, Skeleton};

/// What a pack is made from. Figures and clips are asked for in parallel, each once.
pub trait Source: Sync {
    /// Every model, motion, prop and pattern on offer.
    fn catalogue(&self) -> &Catalogue;
    /// What [`Figure::skeleton`] counts in.
    fn skeletons(&self) -> &[Skeleton];
    /// What [`Triangle::tile`](crate::figure::Triangle::tile) counts in.
    fn tiles(&self) -> Vec<Tile>;
    /// The mesh of a row of the catalogue.
    fn figure(&self, model: ModelId) -> Figure;
    /// A body motion, solved for a skeleton.
    fn body_clip(&self, motion: &Motion, skeleton: &Skeleton) -> Option<Clip>;
    /// A face motion, solved for a skeleton.
    fn face_clip(&self, face: &Face, skeleton: &Skeleton) -> Option<Clip>;
}

/// How far a bake has come. Workers report it, so two reports may arrive out of order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Steps finished. The first report has none.
    pub done: usize,
    /// A step for each model, one for the motions and one for the atlas.
    pub total: usize,
}

/// Why a pack could not be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum BakeError {
    #[error("there is no model named '{0}'")]
    NoSuchModel(String),
    #[error("model '{model}' cannot be baked: {fault}")]
    #[non_exhaustive]
    Figure { model: String, fault: String },
    #[error(
        "tile {tile} cannot be baked: its three maps must be of one size, from 1 to 1024 a side"
    )]
    #[non_exhaustive]
    Tile { tile: usize },
    #[error("motion '{0}' has no clip of two frames or more")]
    Clip(String),
    #[error("these people do not make a pack: {0}")]
    Pack(#[from] Malformed),
}

/// A model's own tables, counted from zero, and its row of the source's skeletons.
struct Baked {
    tables: Tables,
    skeleton: usize,
    portrait: Option<Image>,
}

/// Bakes the selected models, with every motion for each skeleton that they use.
pub fn bake(
    source: &impl Source,
    selection: &Selection,
    report: &(dyn Fn(Progress) + Sync),
) -> Result<Pack, BakeError> {
    profile!("bake");
    let rows = selection.rows(source.catalogue())?;
    let done = AtomicUsize::new(0);
    let step =
        || report(Progress { done: done.fetch_add(1, Ordering::Relaxed), total: rows.len() + 2 });
    step();

    let mut tiles = Tiles::arrange(source.tiles(), selection.set == Set::Lite, rows.len())?;
    let mut tables = Tables::default();
    tables.catalogue = source.catalogue().clone();
    tables.catalogue.models =
        rows.iter().map(|r| source.catalogue().models[r.index()].clone()).collect();

    let models = in_order(rows.par_iter().enumerate().map(|(number, &row)| {
        bake_model(source, row, number, &tiles, selection.first_lod()).inspect(|_| step())
    }))?;
    for (number, model) in models.iter().enumerate() {
        model.portrait.iter().for_each(|portrait| tiles.set_portrait(number, portrait));
    }
    tables.atlas = tiles.atlas();
    step();

    let mut skeletons: Vec<usize> = models.iter().map(|model| model.skeleton).collect();
    skeletons.sort_unstable();
    skeletons.dedup();
    let poses = skeletons.iter().map(|&row| add_skeleton(&mut tables, source, row, selection.set));
    let poses = poses.collect::<Result<Vec<_>, _>>()?;

    let row = |(model, listed): (&Baked, &Model)| {
        let skeleton = skeletons.partition_point(|&row| row < model.skeleton);
        let rest = &source.skeletons()[model.skeleton];
        let (centre, radius) = bound::sphere(&model.tables.skin, rest, &poses[skeleton]);
        let (skeleton, palettes) = (skeleton as u32, listed.palettes.into());
        ModelRow { centre, radius, skeleton, first_palette: 0, palettes, height: rest.height }
    };
    tables.models = models.par_iter().zip(&tables.catalogue.models).map(row).collect();
    let mut palettes = 0;
    for row in &mut tables.models {
        row.first_palette = palettes;
        palettes += row.palettes;
    }
    models.into_iter().for_each(|model| chunks::merge(&mut tables, model.tables));
    step();
    Ok(Pack::new(tables)?)
}

/// `number` is its row in the pack.
fn bake_model(
    source: &impl Source,
    row: ModelId,
    number: usize,
    tiles: &Tiles,
    first_lod: usize,
) -> Result<Baked, BakeError> {
    profile!("bake model");
    let model = &source.catalogue().models[row.index()];
    let refuse = |fault| BakeError::Figure { model: model.name.clone(), fault };
    let figure = source.figure(row);
    if let Some(fault) = check::fault(&figure, model, source.skeletons().len(), tiles.given()) {
        return Err(refuse(fault));
    }
    let Chain { mut levels, portrait } =
        lods::chain(&figure, &source.skeletons()[figure.skeleton], tiles)
            .ok_or_else(|| refuse("its body (object 0) has no triangles".to_owned()))?;

    let points = levels.iter_mut().flat_map(|level| &mut level.objects[0].1.points);
    for point in points.filter(|point| point.tile == tiles.portraits()) {
        point.vertex.uv = tiles.portrait_uv(number, point.vertex.uv);
    }

    let mut tables = Tables::default();
    for level in &levels[first_lod..] {
        let lod = chunks::add_level(&mut tables, level, tiles);
        tables.lods.push(lod);
    }
    tables.lods.splice(..0, vec![tables.lods[0]; first_lod]);
    tables.swatches = figure.palettes.as_flattened().iter().map(|&p| Swatch::from(p)).collect();
    Ok(Baked { tables, skeleton: figure.skeleton, portrait })
}

/// Adds a skeleton's joints and clips, and returns the poses that a bound must cover.
fn add_skeleton(
    tables: &mut Tables,
    source: &impl Source,
    row: usize,
    set: Set,
) -> Result<Vec<Pose>, BakeError> {
    profile!("bake motions");
    let (catalogue, skeleton) = (source.catalogue(), &source.skeletons()[row]);
    let whole = |clip: Option<Clip>, name: &str| {
        clip.filter(|clip| clip.frames.len() >= 2).ok_or_else(|| BakeError::Clip(name.to_owned()))
    };
    let body = catalogue.motions.par_iter().map(|m| whole(source.body_clip(m, skeleton), &m.name));
    let face = catalogue.faces.par_iter().map(|f| whole(source.face_clip(f, skeleton), &f.name));
    let clips = in_order(body.chain(face))?;
    tracks::add_clips(tables, clips.iter(), set);
    tables.joints.extend(Bone::all().map(|bone| Joint {
        position: skeleton[bone],
        parent: bone.parent().map_or(0, |parent| parent.0.into()),
    }));
    Ok(bound::poses(&clips))
}

/// Like rayon's own `collect`, but the error is always the first in order.
fn in_order<T: Send>(
    results: impl ParallelIterator<Item = Result<T, BakeError>>,
) -> Result<Vec<T>, BakeError> {
    results.collect::<Vec<_>>().into_iter().collect()
}
