//! People and motions as binary glTF, for a host with its own renderer.
//!
//! Models, motions, faces and props have the names that the catalogue gives them. The body of
//! `fan_m01` at LOD 3 is the node `fan_m01.lod3`, and its cup `fan_m01.lod3.cup`. Each model
//! has a scene of its name that shows its finest body, and a last scene, `all`, holds every node.
//! The file's extras hold the catalogue, every palette and the teams' art. `docs/export.md` says how
//! a record becomes a pose and a colour.

mod document;
mod materials;
mod mesh;
mod rig;
mod tables;

use std::collections::HashMap;
use std::io::{self, Write};

use glam::Vec3;
use gltf::json::{Index, Mesh, Node, Scene};
use serde_json::json;
use stadium_controller::{ModelId, Team};

use self::document::{Document, extras};
use self::materials::Materials;
use self::rig::Rig;
pub use self::tables::Tables;
use crate::image::linear;
use crate::pack::{LODS, Pack};
use crate::teams::{Identity, PatternSheets, Teams};

/// The LODs of [`Choice::new`]: for people who are about 230, 60 and 15 pixels tall.
pub const USUAL_LODS: [usize; 3] = [2, 9, 14];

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
    /// Whether the vertex colours hold that palette, so that any viewer shows a dressed person.
    /// If not they hold the tint alone, for an importer that keeps one set of colours.
    pub painted: bool,
    /// The teams' colours and art, as [`Teams::paint`] gives them for the pack's catalogue.
    pub art: Option<PatternSheets>,
}

impl Choice {
    /// Every model at the [`USUAL_LODS`], with every team's art.
    pub fn new(pack: &Pack, teams: &Teams) -> Self {
        let art = Some(teams.paint(&pack.catalogue));
        Self { lods: USUAL_LODS.into(), art, ..Self::all(pack, &teams[Team::Home]) }
    }

    /// Every model at every LOD, in its first palette and in this team's colours, with no art.
    pub fn all(pack: &Pack, team: &Identity) -> Self {
        Self {
            models: (0..pack.models.len() as u16).map(ModelId).collect(),
            lods: (0..LODS).collect(),
            palette: 0,
            colours: [team.primary, team.secondary],
            painted: true,
            art: None,
        }
    }

    fn check(&self, pack: &Pack) -> Result<(), ExportError> {
        let Self { models, lods, .. } = self;
        let known = models.iter().all(|model| model.index() < pack.models.len())
            && lods.iter().all(|&lod| lod < LODS);
        (known && !models.is_empty() && !lods.is_empty()).then_some(()).ok_or(ExportError::Choice)
    }
}

/// Writes the chosen models and LODs, with every motion and face.
pub fn write_glb(pack: &Pack, choice: &Choice, out: &mut impl Write) -> Result<(), ExportError> {
    let (tables, mut document) = (Tables::new(pack, choice)?, Document::default());
    for (index, png) in tables.art.iter().enumerate() {
        document.image(format!("art_{index}"), png);
    }
    document.root.extras = extras(json!({ "stadium": tables.json }));
    let materials = Materials::add(&mut document, pack)?;
    let mut meshes = Meshes { pack, materials, props: HashMap::new() };

    let (mut rigs, mut everything) = (Vec::<Rig>::new(), Vec::new());
    for (row, &id) in choice.models.iter().enumerate() {
        let known =
            rigs.iter().find(|rig| rig.skeleton == pack.models[id.index()].skeleton).copied();
        let rig = known.unwrap_or_else(|| *rigs.push_mut(Rig::add(&mut document, pack, id)));
        let model =
            Model { id, row, rig, paints: choice.painted.then(|| paints(pack, id, choice)) };
        let nodes = choice.lods.iter().flat_map(|&lod| meshes.add_lod(&mut document, &model, lod));
        let nodes = Vec::from_iter(nodes);
        let name = Some(pack.catalogue.models[id.index()].name.clone());
        let (finest, extras) = (vec![rig.root, nodes[0]], extras(json!({ "model": row })));
        document.root.push(Scene { name, nodes: finest, extensions: None, extras });
        everything.extend(nodes);
    }
    everything.extend(rigs.iter().map(|rig| rig.root));
    let name = Some("all".to_owned());
    document.root.push(Scene { name, nodes: everything, extensions: None, extras: None });
    rig::add_animations(&mut document, pack, &rigs);
    document.write_glb(out)
}

/// A model that is being exported.
struct Model {
    /// In the pack.
    id: ModelId,
    /// In the file's catalogue.
    row: usize,
    rig: Rig,
    /// The linear colour of each slot, if `COLOR_0` is to hold a palette.
    paints: Option<Vec<Vec3>>,
}

struct Meshes<'a> {
    pack: &'a Pack,
    materials: Materials,
    /// By digest. Most props are alike in many models, and an importer's time follows the number of meshes.
    props: HashMap<u128, Index<Mesh>>,
}

impl Meshes<'_> {
    /// Adds a node for the body, then one for each prop, and returns them.
    fn add_lod(
        &mut self,
        document: &mut Document,
        model: &Model,
        level: usize,
    ) -> Vec<Index<Node>> {
        let (pack, paints) = (self.pack, model.paints.as_deref());
        let lod = &pack.lods_of(model.id)[level];
        let body = format!("{}.lod{level}", pack.catalogue.models[model.id.index()].name);
        let mut nodes = Vec::new();
        for (object, parts) in mesh::objects_of(pack, lod, &self.materials) {
            let prop = pack.catalogue.props.iter().find(|prop| prop.object_id == object);
            let name = prop.map_or(body.clone(), |prop| format!("{body}.{}", prop.name));
            let mut add = || mesh::add(document, pack, &name, &parts, paints);
            let mesh = match prop {
                Some(_) => {
                    *self.props.entry(mesh::digest(pack, &parts, paints)).or_insert_with(add)
                }
                None => add(),
            };
            let extras = extras(json!({
                "model": model.row, "lod": level, "object_id": object, "error": lod.error, "bones": lod.bones,
            }));
            let (name, mesh, skin) = (Some(name), Some(mesh), Some(model.rig.skin));
            nodes.push(document.root.push(Node { name, mesh, skin, extras, ..Node::default() }));
        }
        nodes
    }
}

fn paints(pack: &Pack, model: ModelId, &Choice { palette, colours, .. }: &Choice) -> Vec<Vec3> {
    let palettes = Vec::from_iter(tables::palettes_of(pack, model));
    let swatches = palettes[usize::from(palette) % palettes.len()].iter();
    let colours = swatches.map(|swatch| match swatch.source {
        1 => colours[0],
        2 => colours[1],
        _ => swatch.colour,
    });
    colours.map(|srgb| Vec3::from(srgb.map(linear))).collect()
}
