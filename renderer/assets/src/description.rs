//! A pack's counts and sizes, as a table or as JSON.

use std::fmt::{self, Display};

use serde::Serialize;

use crate::pack::{LODS, Lod, Pack};
use crate::skeleton::BONES;

/// What a pack holds. It displays as a table of its LODs.
#[derive(Serialize)]
pub struct Description {
    models: usize,
    skeletons: usize,
    bones: usize,
    /// Body motions.
    motions: usize,
    face_motions: usize,
    props: usize,
    /// Of all models together.
    palettes: u32,
    chunks: usize,
    bytes: u64,
    /// Of those, the atlas.
    texture_bytes: usize,
    lods: Vec<MeanLod>,
}

/// Means over the models. Vertices are counted as stored: once in each chunk that uses them.
#[derive(Serialize)]
struct MeanLod {
    vertices: f64,
    triangles: f64,
    bones: f64,
    body_vertices: f64,
    body_triangles: f64,
    error_mm: f64,
    /// `None` for an LOD that is used at any size.
    takes_over_px: Option<f64>,
}

/// The standing height on screen under which an LOD strays by less than a pixel, and so takes
/// over. `None` for the finest, which is used at any size.
pub fn takeover_pixels(lods: &[Lod], level: usize, height: f32) -> Option<f32> {
    /// In metres. Less is only rounding.
    const LEAST_ERROR: f32 = 1e-4;
    (lods[level].error > lods[0].error + LEAST_ERROR).then(|| height / lods[level].error)
}

impl Description {
    /// Counts what the pack holds.
    pub fn of(pack: &Pack) -> Self {
        let catalogue = &pack.catalogue;
        Self {
            models: pack.models.len(),
            skeletons: pack.skeletons(),
            bones: BONES,
            motions: catalogue.motions.len(),
            face_motions: catalogue.faces.len(),
            props: catalogue.props.len(),
            palettes: pack.models.iter().map(|model| model.palettes).sum(),
            chunks: pack.chunks.len(),
            bytes: pack.bytes(),
            texture_bytes: pack.atlas.bytes(),
            lods: (0..LODS).map(|level| MeanLod::of(pack, level)).collect(),
        }
    }
}

impl MeanLod {
    fn of(pack: &Pack, level: usize) -> Self {
        let chains = || pack.lods.chunks(LODS).zip(&pack.models);
        let of_each = |figure: fn(&Lod) -> f32| {
            mean(chains().map(|(lods, _)| figure(&lods[level]))).unwrap_or_default()
        };
        Self {
            vertices: of_each(|lod| lod.vertices as f32),
            triangles: of_each(|lod| lod.triangles as f32),
            bones: of_each(|lod| lod.bones as f32),
            body_vertices: of_each(|lod| lod.body_vertices as f32),
            body_triangles: of_each(|lod| lod.body_triangles as f32),
            error_mm: of_each(|lod| lod.error * 1000.0),
            takes_over_px: mean(
                chains().filter_map(|(lods, model)| takeover_pixels(lods, level, model.height)),
            ),
        }
    }
}

/// To one decimal place.
fn mean(values: impl Iterator<Item = f32>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), x| (sum + f64::from(x), count + 1.0));
    (count > 0.0).then(|| (sum / count * 10.0).round() / 10.0)
}

impl Display for Description {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { models, skeletons, motions, face_motions, props, chunks, .. } = self;
        writeln!(
            f,
            "{models} models on {skeletons} skeletons, {motions} body and {face_motions} face \
             motions, {props} props, {chunks} chunks, {:.1} MB",
            self.bytes as f64 / 1e6
        )?;
        write!(f, "LOD  vertices  triangles  body alone  bones  error mm  takes over under")?;
        for (level, lod) in self.lods.iter().enumerate() {
            let MeanLod { vertices, triangles, body_triangles, bones, error_mm, .. } = lod;
            let size = lod.takes_over_px.map_or("-".to_owned(), |px| format!("{px:.0} px tall"));
            write!(
                f,
                "\n{level:3}{vertices:10.0}{triangles:11.0}{body_triangles:12.0}{bones:7.0}\
                 {error_mm:10.1}{size:>18}"
            )?;
        }
        Ok(())
    }
}
