//! One file, from its bytes to a figure.

use glam::{Mat3, Vec3};
use stadium_controller::Sport;
use stadium_controller::catalogue::{Catalogue, Group, Model, PropSet, Sex};

use super::body::Body;
use super::error::{Fault, Result, listed};
use super::files::Folder;
use super::fit::{Fit, fit};
use super::formats::{self, Purpose};
use super::manifest::CharacterEntry;
use super::report::Report;
use super::rig::{Bind, Rig, Trial, nearest_axis};
use super::scene::Scene;
use super::self_collision::Colliders;
use super::{dress, pose_check, weights};
use crate::figure::{Mesh, Palette, Tile, Triangle};
use crate::people::Outfit;
use crate::skeleton::{Bone, Skeleton};

/// A name with one of these in it is taken for a woman's.
const WOMEN: [&str; 4] = ["female", "woman", "girl", "lady"];
const PONCHO_ROUGHNESS: f32 = 0.35;

pub struct Character {
    pub model: Model,
    pub skeleton: Skeleton,
    pub colliders: Colliders,
    /// Its body and its own props, on [`Self::tiles`].
    pub mesh: Mesh,
    pub tiles: Vec<Tile>,
    /// Its built-in props, on the built-in tiles.
    pub props: Mesh,
    pub palettes: Vec<Palette>,
    pub report: Report,
}

impl Character {
    pub fn read(entry: &CharacterEntry, name: &str, sport: Sport, folder: &Folder) -> Result<Self> {
        let mut scene = formats::read(&entry.file, Purpose::Character, folder)?;
        require_skin(&scene)?;
        let mended = weights::mend(&mut scene);
        let Trial { rig, made, check } = Rig::find(&Bind::of(&scene), &entry.joints, |rig| {
            let (mut body, left_out) = Body::of(&scene, rig, entry)?;
            let fit = fit(&mut body, rig, scene.unit, entry.height)?;
            let findings = pose_check::check(&body, &fit.skeleton);
            Ok(((body, left_out, fit), findings))
        })?;
        let (mut body, mut left_out, Fit { skeleton, found_height, unit }) = made;
        body.vertices.iter_mut().for_each(|vertex| weights::add_helpers(vertex, &skeleton));
        left_out.extend(dress::prepare(&mut body, &scene)?);
        let mut dressed = dress::dress(&mut body, &scene, &skeleton, entry);

        // A prop of its own takes the place of the built-in one with that id.
        let mut model = model(entry, name, sport, skeleton.height);
        let own =
            entry.props.iter().fold(PropSet::NONE, |own, prop| own.with(PropSet::of(prop.id)));
        let (lent, poncho) = (model.props.without(own), builtin_prop("poncho"));
        let outfit = Outfit::new(sport, &model, lent.without(poncho), &skeleton);
        if lent.contains(poncho) {
            let (object, tile) = (poncho.0.trailing_zeros() as u8, dressed.tiles.len() as u16);
            let like = Triangle { object, tile, ..Triangle::default() };
            dressed.mesh.append(&dress::poncho(
                &body,
                skeleton[Bone::PELVIS].y,
                like,
                Outfit::PONCHO_SLOT,
            ));
            dressed.tiles.push(Tile::plain(PONCHO_ROUGHNESS));
        }
        model.props = model.props.with(own);
        let palettes = dressed.palettes(&outfit, entry);

        let joints = |node: &usize| rig.bind.flesh[*node] > 0.0 && !rig.joints.has(*node);
        let named = |node: usize, bone: Bone| (scene.tree.name(node).to_owned(), bone.name());
        let report = Report {
            name: name.to_owned(),
            file: entry.file.display().to_string(),
            unit,
            up: axis_name(&rig, Vec3::Y),
            forward: axis_name(&rig, Vec3::Z),
            found_height: found_height / scene.unit,
            height: skeleton.height,
            mapped_by_shape: rig.by_shape,
            mapped: Bone::all().filter_map(|bone| Some(named(rig.joints[bone]?, bone))).collect(),
            dropped: (0..rig.owners.len())
                .filter(joints)
                .map(|node| named(node, rig.owners[node].unwrap_or_default()))
                .collect(),
            pose_check: check,
            weights: mended,
            missing_textures: scene.missing_textures.clone(),
            moved_textures: folder.found_elsewhere.take().into_iter().collect(),
            left_out,
            cut_out: dressed.cut_out.into_iter().collect(),
            recoloured: dressed.recoloured.into_iter().collect(),
            palettes: palettes.len(),
            clips: scene.takes.iter().map(|take| take.name.clone()).collect(),
            triangles: Vec::new(),
        };
        let (mesh, tiles) = (dressed.mesh, dressed.tiles);
        let colliders = Colliders::of(&body, &skeleton);
        Ok(Self { model, skeleton, colliders, mesh, tiles, props: outfit.props, palettes, report })
    }
}

fn require_skin(scene: &Scene) -> Result<()> {
    if scene.parts.is_empty() && !scene.takes.is_empty() {
        Err(Fault::OnlyClips(listed(scene.takes.iter().map(|take| &take.name))))
    } else if scene.parts.is_empty() {
        Err(Fault::NoPerson("it has no mesh".into()))
    } else if !scene.parts.iter().any(|part| part.skinned) {
        Err(Fault::NoPerson("it has no skin: its mesh is bound to no skeleton".into()))
    } else {
        Ok(())
    }
}

fn builtin_prop(name: &str) -> PropSet {
    Catalogue::builtin().prop(name).unwrap_or_default()
}

/// Its row of the catalogue, with every prop that a built-in person of its group may have.
fn model(entry: &CharacterEntry, name: &str, sport: Sport, height: f32) -> Model {
    let is_woman = WOMEN.iter().any(|word| name.to_lowercase().contains(word));
    let mut model = Model::new(name, height);
    model.sex = entry.sex.map_or(if is_woman { Sex::Female } else { Sex::Male }, |sex| sex.0);
    model.age = entry.age.map_or(model.age, |age| age.0);
    model.group = entry.group.map_or(Group::Casual, |group| group.0);
    model.palettes =
        if entry.palettes.is_empty() { dress::TINTS } else { entry.palettes.len() as u8 };
    let builtin = Catalogue::for_sport(sport).models;
    let comes = builtin.iter().any(|peer| peer.group == model.group);
    let group = if comes { model.group } else { Group::Casual };
    let peers = builtin.iter().filter(|peer| peer.group == group);
    model.props = peers.fold(PropSet::NONE, |props, peer| props.with(peer.props));
    model
}

/// Which axis of the mesh's own data one of the person's directions lies along.
fn axis_name(rig: &Rig, direction: Vec3) -> String {
    let in_mesh = rig.bind.mesh_axes.inverse() * (rig.upright.inverse() * direction);
    let axis = nearest_axis(Mat3::IDENTITY, in_mesh);
    let sign = if axis.element_sum() < 0.0 { '-' } else { '+' };
    format!("{sign}{}", ['X', 'Y', 'Z'][axis.abs().max_position()])
}
