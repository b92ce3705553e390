//! People and motions as binary glTF, for a host with its own renderer.
//!
//! Models, motions, faces and props have the names that the catalogue gives them. The body of
//! `fan_m01` at LOD 3 is the node and mesh `fan_m01.lod3`, and its cup `fan_m01.lod3.cup`. Each model
//! has a scene of its name that shows its finest body, and a last scene, `all`, holds every node.

mod document;
mod mesh;
mod rig;

use std::io::{self, Write};

use glam::Vec3;
use gltf::json::{Index, Mesh, Node, Scene};
use serde_json::json;
use stadium_controller::ModelId;

use self::document::{Document, extras};
use self::rig::Rig;
use crate::figure::PALETTE_SLOTS;
use crate::pack::{LODS, Pack};
use crate::teams::Identity;

/// Why an export failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// No model or no LOD was chosen, or one that the pack lacks.
    #[error("choose at least one model and one LOD, and only those that the pack has")]
    Choice,
    /// A GLB file holds at most 4 GiB.
    #[error("the file would be over glTF's limit of 4 GiB; choose fewer models or LODs")]
    TooLarge,
    /// The output could not be written.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// What to export.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Choice {
    /// Each once.
    pub models: Vec<ModelId>,
    /// Each once, and finest first.
    pub lods: Vec<usize>,
    /// The palette that the vertex colours hold, taken modulo each model's count.
    pub palette: u8,
    /// The team's first and second colour in sRGB, for where the palette asks for them.
    pub colours: [[u8; 3]; 2],
}

impl Choice {
    /// Every model at every LOD, in its first palette and in this team's colours.
    pub fn all(pack: &Pack, team: &Identity) -> Self {
        Self {
            models: (0..pack.models.len() as u16).map(ModelId).collect(),
            lods: (0..LODS).collect(),
            palette: 0,
            colours: [team.primary, team.secondary],
        }
    }
}

/// Writes the chosen models and LODs, with every motion and face.
pub fn write_glb(pack: &Pack, choice: &Choice, out: &mut impl Write) -> Result<(), ExportError> {
    let Choice { models, lods, .. } = choice;
    let known = models.iter().all(|model| model.index() < pack.models.len())
        && lods.iter().all(|&lod| lod < LODS);
    if !known || models.is_empty() || lods.is_empty() {
        return Err(ExportError::Choice);
    }
    let mut document = Document::default();
    mesh::add_materials(&mut document, pack)?;
    let (mut rigs, mut everything) = (Vec::<Rig>::new(), Vec::new());
    for &model in models {
        let known =
            rigs.iter().find(|rig| rig.skeleton == pack.models[model.index()].skeleton).copied();
        let rig = known.unwrap_or_else(|| *rigs.push_mut(Rig::add(&mut document, pack, model)));
        let paints = paints(pack, model, choice);
        let nodes: Vec<_> = lods
            .iter()
            .flat_map(|&lod| add_lod(&mut document, pack, (model, lod), rig, &paints))
            .collect();
        let name = Some(pack.catalogue.models[model.index()].name.clone());
        let (finest, extras) = (vec![rig.root, nodes[0]], extras(json!({ "model": model.0 })));
        document.root.push(Scene { name, nodes: finest, extensions: None, extras });
        everything.extend(nodes);
    }
    everything.extend(rigs.iter().map(|rig| rig.root));
    let name = Some("all".to_owned());
    document.root.push(Scene { name, nodes: everything, extensions: None, extras: None });
    rig::add_animations(&mut document, pack, &rigs);
    document.write_glb(out)
}

/// Adds a node for the body, then one for each prop. Returns them.
fn add_lod(
    document: &mut Document,
    pack: &Pack,
    (model, level): (ModelId, usize),
    rig: Rig,
    paints: &[Vec3],
) -> Vec<Index<Node>> {
    let lod = &pack.lods_of(model)[level];
    let body = format!("{}.lod{level}", pack.catalogue.models[model.index()].name);
    let objects = mesh::objects_of(pack, lod).into_iter().map(|(object, pages)| {
        let prop = pack.catalogue.props.iter().find(|prop| prop.object_id == object);
        let name = Some(prop.map_or(body.clone(), |prop| format!("{body}.{}", prop.name)));
        let primitive = |(page, corners): (u32, Vec<_>)| mesh::primitive(document, pack, page, &corners, paints);
        let primitives = pages.into_iter().map(primitive).collect();
        let mesh = Mesh { name: name.clone(), primitives, weights: None, extensions: None, extras: None };
        let (mesh, skin) = (Some(document.root.push(mesh)), Some(rig.skin));
        let extras = extras(json!({
            "model": model.0, "lod": level, "object_id": object, "error": lod.error, "bones": lod.bones,
        }));
        document.root.push(Node { name, mesh, skin, extras, ..Node::default() })
    });
    objects.collect()
}

fn paints(pack: &Pack, model: ModelId, &Choice { palette, colours, .. }: &Choice) -> Vec<Vec3> {
    let row = &pack.models[model.index()];
    let first = (row.first_palette + u32::from(palette) % row.palettes) as usize * PALETTE_SLOTS;
    let swatches = pack.swatches[first..][..PALETTE_SLOTS].iter();
    let colours = swatches.map(|swatch| match swatch.source {
        1 => colours[0],
        2 => colours[1],
        _ => swatch.colour,
    });
    colours.map(mesh::linear_colour).collect()
}
