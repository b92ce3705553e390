//! One object of one LOD as a glTF mesh, and the atlas as materials.

use std::collections::{BTreeMap, HashMap};

use glam::Vec3;
use serde_json::{Value, json};

use super::ExportError;
use super::document::{Document, INDICES, VERTICES};
use crate::image::{TextureArray, linear};
use crate::pack::{Lod, Pack};

/// Adds a material for each page of the atlas, at the page's index.
pub fn add_materials(document: &mut Document, pack: &Pack) -> Result<(), ExportError> {
    for page in 0..pack.atlas.colour.layers {
        let mut texture = |maps: &TextureArray| -> Result<Value, ExportError> {
            let view = document.view(&png_of(maps, page).map_err(std::io::Error::from)?, None);
            let source =
                document.push("images", json!({ "bufferView": view, "mimeType": "image/png" }));
            Ok(json!({ "index": document.push("textures", json!({ "source": source })) }))
        };
        let (colour, normal, orm) =
            (texture(&pack.atlas.colour)?, texture(&pack.atlas.normal)?, texture(&pack.atlas.orm)?);
        document.push("materials", json!({
            "name": format!("people_{page}"),
            "pbrMetallicRoughness": { "baseColorTexture": colour, "metallicRoughnessTexture": orm },
            "normalTexture": normal,
            "occlusionTexture": orm,
        }));
    }
    Ok(())
}

fn png_of(maps: &TextureArray, page: u32) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, maps.side, maps.side);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    encoder.write_header()?.write_image_data(maps.layer(0, page as usize).as_flattened())?;
    Ok(bytes)
}

/// An LOD's triangles by object id, then by atlas page, as rows of the vertex streams.
pub fn objects_of(pack: &Pack, lod: &Lod) -> BTreeMap<u8, BTreeMap<u32, Vec<usize>>> {
    let mut objects = BTreeMap::<u8, BTreeMap<u32, Vec<usize>>>::new();
    for corners in pack.corners_of(lod) {
        let pages = objects.entry(pack.skin[corners[0]].object).or_default();
        pages.entry(pack.shade[corners[0]].page()).or_default().extend(corners);
    }
    objects
}

/// `paints` is the linear colour of each palette slot.
pub fn primitive(
    document: &mut Document,
    pack: &Pack,
    page: u32,
    corners: &[usize],
    paints: &[Vec3],
) -> Value {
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
    json!({
        "material": page,
        "indices": document.accessor(&indices, INDICES),
        "attributes": {
            "POSITION": document.accessor(&each(&rows, |row| skin[row].rest_position().to_array()), VERTICES),
            "NORMAL": document.accessor(&each(&rows, |row| shade[row].normal().to_array()), VERTICES),
            "TEXCOORD_0": document.normalized(&each(&rows, |row| shade[row].uv)),
            "COLOR_0": document.normalized(&each(&rows, |row| colour(pack, row, paints))),
            "JOINTS_0": document.accessor(&each(&rows, used_bones), VERTICES),
            "WEIGHTS_0": document.normalized(&each(&rows, |row| skin[row].weights)),
        },
    })
}

/// The tint times the palette's colour, as far as the tile takes the palette at this vertex.
fn colour(pack: &Pack, row: usize, paints: &[Vec3]) -> [u16; 4] {
    let (shade, maps) = (&pack.shade[row], &pack.atlas.colour);
    let [x, y] = shade.uv.map(|part| usize::from(part) * maps.side as usize / 65536);
    let share = f32::from(maps.texel(shade.page() as usize, x, y)[3]) / 255.0;
    let tint = Vec3::from(shade.tint.map(|root| (f32::from(root) / 255.0).powi(2)));
    let colour = tint * Vec3::ONE.lerp(paints[usize::from(pack.skin[row].slot)], share);
    colour.extend(1.0).to_array().map(|part| (part * 65535.0) as u16)
}

pub fn linear_colour(srgb: [u8; 3]) -> Vec3 {
    Vec3::from(srgb.map(linear))
}
