//! One object of one LOD as a glTF mesh.

use std::collections::{BTreeMap, HashMap};
use std::iter::{repeat, repeat_n};

use bytemuck::bytes_of;
use glam::Vec3;
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Index, Mesh};
use xxhash_rust::xxh3::Xxh3;

use super::document::{Document, INDICES, VERTICES};
use super::materials::Materials;
use crate::figure::PALETTE_SLOTS;
use crate::pack::{Lod, PATTERN_STEPS, Pack, ShadeVertex};

/// One object's triangles by material, as rows of the vertex streams.
pub type Parts = BTreeMap<u32, Vec<usize>>;

/// An LOD's triangles by object id.
pub fn objects_of(pack: &Pack, lod: &Lod, materials: &Materials) -> BTreeMap<u8, Parts> {
    let mut objects = BTreeMap::<u8, Parts>::new();
    let chunks = pack.chunks_of(lod).iter().flat_map(|it| repeat_n(it, it.triangles.into()));
    for (corners, chunk) in pack.corners_of(lod).zip(chunks) {
        let parts = objects.entry(pack.skin[corners[0]].object).or_default();
        let material = materials.of(chunk, pack.shade[corners[0]].page());
        parts.entry(material).or_default().extend(corners);
    }
    objects
}

/// Equal for triangles that make the same mesh.
pub fn digest(pack: &Pack, parts: &Parts, paints: Option<&[Vec3]>) -> u128 {
    let mut hash = Xxh3::new();
    for (material, &row) in parts.iter().flat_map(|(material, rows)| repeat(material).zip(rows)) {
        hash.update(bytes_of(material));
        hash.update(bytes_of(&pack.skin[row]));
        hash.update(bytes_of(&pack.shade[row]));
        hash.update(bytes_of(&paints.map_or(Vec3::ONE, |it| it[usize::from(pack.skin[row].slot)])));
    }
    hash.digest128()
}

/// `paints` is the linear colour of each palette slot, if `COLOR_0` is to hold a palette.
pub fn add(
    document: &mut Document,
    pack: &Pack,
    name: &str,
    parts: &Parts,
    paints: Option<&[Vec3]>,
) -> Index<Mesh> {
    let primitives = parts
        .iter()
        .map(|(&material, corners)| primitive(document, pack, material, corners, paints));
    let (name, primitives) = (Some(name.to_owned()), primitives.collect());
    document.root.push(Mesh { name, primitives, weights: None, extensions: None, extras: None })
}

fn primitive(
    document: &mut Document,
    pack: &Pack,
    material: u32,
    corners: &[usize],
    paints: Option<&[Vec3]>,
) -> Primitive {
    // Chunks repeat the vertices on their borders, which a plain index buffer need not.
    let (mut rows, mut places) = (Vec::new(), HashMap::new());
    let mut index_of = |&row: &usize| {
        let vertex: [[u32; 4]; 2] =
            [bytemuck::cast(pack.skin[row]), bytemuck::cast(pack.shade[row])];
        [*places.entry(vertex).or_insert_with(|| {
            rows.push(row);
            (rows.len() - 1) as u16
        })]
    };
    let indices: Vec<[u16; 1]> = corners.iter().map(&mut index_of).collect();

    fn each<T>(rows: &[usize], attribute: impl Fn(usize) -> T) -> Vec<T> {
        rows.iter().copied().map(attribute).collect()
    }
    let (skin, shade) = (&pack.skin, &pack.shade);
    let used_bones = |row: usize| {
        std::array::from_fn::<u8, 4, _>(|n| skin[row].bones[n] * u8::from(skin[row].weights[n] > 0))
    };
    let indices = Some(document.accessor(&indices, INDICES));
    let positions = each(&rows, |row| skin[row].rest_position().to_array());
    let normals = each(&rows, |row| shade[row].normal().to_array());
    let art_places =
        each(&rows, |row| shade[row].pattern_uv.map(|it| f32::from(it) / PATTERN_STEPS));
    let lookups = each(&rows, |row| [skin[row].slot.into(), shade[row].panel()].map(cell_centre));
    let tints = document.normalized(&each(&rows, |row| {
        unorm16(tint(&shade[row]), f32::from(shade[row].occlusion) / 255.0)
    }));
    let colours = paints.map_or(tints, |paints| {
        document.normalized(&each(&rows, |row| unorm16(painted(pack, row, paints), 1.0)))
    });
    let attributes = [
        (Semantic::Positions, document.bounded(&positions, VERTICES)),
        (Semantic::Normals, document.accessor(&normals, VERTICES)),
        (Semantic::TexCoords(0), document.normalized(&each(&rows, |row| shade[row].uv))),
        (Semantic::TexCoords(1), document.accessor(&art_places, VERTICES)),
        (Semantic::TexCoords(2), document.normalized(&lookups)),
        (Semantic::Colors(0), colours),
        (Semantic::Colors(1), tints),
        (Semantic::Joints(0), document.accessor(&each(&rows, used_bones), VERTICES)),
        (Semantic::Weights(0), document.normalized(&each(&rows, |row| skin[row].weights))),
    ];
    let attributes = attributes.map(|(semantic, accessor)| (Valid(semantic), accessor)).into();
    let (material, mode) = (Some(Index::new(material)), Valid(Mode::Triangles));
    Primitive { attributes, indices, material, mode, targets: None, extensions: None, extras: None }
}

/// A slot or a panel as the middle of its cell in a row of 32, which survives any importer's rounding.
fn cell_centre(number: u32) -> u16 {
    ((2 * number + 1) * 32768 / PALETTE_SLOTS as u32) as u16
}

fn tint(vertex: &ShadeVertex) -> Vec3 {
    Vec3::from(vertex.tint.map(|root| (f32::from(root) / 255.0).powi(2)))
}

/// The tint times the palette's colour, as far as the tile takes the palette at this vertex.
fn painted(pack: &Pack, row: usize, paints: &[Vec3]) -> Vec3 {
    let (shade, maps) = (&pack.shade[row], &pack.atlas.colour);
    let [x, y] = shade.uv.map(|part| usize::from(part) * maps.side as usize / 65536);
    let share = f32::from(maps.texel(shade.page() as usize, x, y)[3]) / 255.0;
    tint(shade) * Vec3::ONE.lerp(paints[usize::from(pack.skin[row].slot)], share)
}

fn unorm16(colour: Vec3, alpha: f32) -> [u16; 4] {
    colour.extend(alpha).to_array().map(|part| (part * 65535.0) as u16)
}
