//! From a file's materials to tiles, palette slots, pattern art and palettes.

mod cut_outs;
mod dyes;
mod garments;
mod poncho;
mod slots;
mod surface;
mod tiles;

use std::collections::{BTreeMap, BTreeSet};

use glam::{Vec2, Vec3, vec2};

use self::dyes::Wardrobe;
use self::garments::TOP;
pub use self::poncho::poncho;
use self::slots::Slots;
pub use self::surface::prepare;
use self::tiles::Window;
pub use self::tiles::colour_at;
use super::body::{Body, Face};
use super::manifest::CharacterEntry;
use super::scene::Scene;
use crate::figure::{Mesh, Paint, Palette, Panel, Tile, Triangle, Vertex};
use crate::people::Outfit;
use crate::skeleton::{Bone, Skeleton};

/// How many palettes a character gets if the manifest gives none.
pub const TINTS: u8 = 12;

/// A body with its materials worked in.
pub struct Dressed {
    pub mesh: Mesh,
    /// What the mesh's triangles count in.
    pub tiles: Vec<Tile>,
    /// The names of the materials that palettes change.
    pub recoloured: BTreeSet<String>,
    /// The names of those that have cut-outs.
    pub cut_out: BTreeSet<String>,
    slots: Slots,
}

pub fn dress(
    body: &mut Body,
    scene: &Scene,
    skeleton: &Skeleton,
    entry: &CharacterEntry,
) -> Dressed {
    let Wardrobe { dyes, garments } =
        Wardrobe::find(body, scene, skeleton, entry.recolour.as_deref());
    let body = &*body;
    let material_of = |face: &Face| scene.parts[face.part].material;
    let mut uvs = BTreeMap::<_, Vec<Vec2>>::new();
    for face in &body.faces {
        let own = uvs.entry((material_of(face), face.cut_out)).or_default();
        own.extend(body.corners(face).map(|vertex| vertex.uv));
    }
    // The lashes in a face's texture need only their own corner of it.
    let window = |(&(row, cut_out), own): (&(usize, bool), &Vec<Vec2>)| {
        let is_cropped = cut_out && uvs.contains_key(&(row, false));
        ((row, cut_out), if is_cropped { Window::around(own) } else { Window::over(own) })
    };
    let windows: BTreeMap<_, _> = uvs.iter().map(window).collect();

    let (mut mesh, mut slots, mut tiles) = (Mesh::default(), Slots::new(dyes.len()), Vec::new());
    for (face, garment) in body.faces.iter().zip(garments) {
        let (row, material) = (material_of(face), &scene.materials[material_of(face)]);
        let own = || (0..dyes.len()).filter(|&dye| dyes[dye].material == row);
        let dye = own().find(|&dye| Some(dyes[dye].garment) == garment).or_else(|| own().next());

        let mut corners = body.corners(face).map(|&vertex| vertex);
        let flat =
            material.colour_map.is_none().then(|| colour_at(material, Vec2::ZERO).truncate());
        let dye = dye.filter(|&dye| slots.dye(&mut corners, &dyes[dye], garment, flat));
        if let (None, Some(colour)) = (dye, flat) {
            slots.colour(&mut corners, colour);
        }
        let mapped = material.maps().iter().any(Option::is_some) || face.cut_out;
        let window = windows[&(row, face.cut_out)];
        for vertex in &mut corners {
            vertex.uv = if mapped { window.place(vertex.uv) } else { Vec2::splat(0.5) };
        }

        let printed = dye.is_some() && garment == Some(TOP);
        let panel =
            printed.then(|| print(&mut corners, body.area(face), skeleton, entry)).flatten();
        let tile = row_of(&mut tiles, (row, face.cut_out, dye.filter(|_| flat.is_none()))) as u16;
        let first = mesh.vertices.len() as u32;
        mesh.vertices.extend(corners);
        let corners = [first, first + 1, first + 2];
        mesh.triangles.push(Triangle { corners, object: face.object, tile, panel });
    }

    let paint = |(row, cut_out, dye): (usize, bool, Option<usize>)| {
        let dye = dye.map(|dye| &dyes[dye]);
        tiles::paint(&scene.materials[row], windows[&(row, cut_out)], dye, cut_out)
    };
    let name = |row: usize| scene.materials[row].name.clone();
    let recoloured = dyes.iter().map(|dye| name(dye.material)).collect();
    let cut_out = windows.keys().filter(|key| key.1).map(|key| name(key.0)).collect();
    Dressed { mesh, tiles: tiles.into_iter().map(paint).collect(), recoloured, cut_out, slots }
}

impl Dressed {
    /// One for each of the outfit's, which colour the props. Unless the manifest gives them, the
    /// first is the character's own look.
    pub fn palettes(&self, outfit: &Outfit, entry: &CharacterEntry) -> Vec<Palette> {
        let palette = |(row, (props, clothes)): (usize, &(Palette, [Paint; 3]))| {
            let mut palette = *props;
            self.slots.fill(&mut palette, |garment| match entry.palettes.get(row) {
                Some(given) => given[garment].0,
                None => (row > 0).then(|| clothes[garment % clothes.len()]),
            });
            palette
        };
        outfit.palettes.iter().enumerate().map(palette).collect()
    }
}

/// The row of a value in a table, which gains it if it is new.
fn row_of<T: PartialEq>(table: &mut Vec<T>, value: T) -> usize {
    table.iter().position(|known| *known == value).unwrap_or_else(|| {
        table.push(value);
        table.len() - 1
    })
}

/// Projects the chest's or the back's art onto a face of the top.
fn print(
    corners: &mut [Vertex; 3],
    normal: Vec3,
    skeleton: &Skeleton,
    entry: &CharacterEntry,
) -> Option<Panel> {
    let panel = if normal.z > 0.0 { entry.chest_art } else { entry.back_art }?.0;
    let (hips, shoulder) = (skeleton[Bone::PELVIS].y, skeleton[Bone::UPPER_ARM_L]);
    let height = (0.42 * (shoulder.y - hips)).min(1.35 * shoulder.x / panel.aspect());
    let size = vec2(height * panel.aspect() * normal.z.signum(), -height);
    let middle = vec2(0.0, hips + 0.7 * (shoulder.y - hips));
    for vertex in corners {
        let uv = (vertex.position.truncate() - middle) / size + 0.5;
        vertex.pattern_uv = uv.clamp(Vec2::splat(-7.0), Vec2::splat(7.0));
    }
    Some(panel)
}
