//! One object of one LOD as a glTF mesh, and the atlas as materials.

use std::collections::{BTreeMap, HashMap};
use std::io;

use glam::Vec3;
use gltf::json::image::MimeType;
use gltf::json::material::{NormalTexture, OcclusionTexture, PbrMetallicRoughness, StrengthFactor};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::texture::Info;
use gltf::json::validation::Checked::Valid;
use gltf::json::{Image, Index, Material, Texture};

use super::document::{Document, INDICES, VERTICES};
use crate::image::{TextureArray, linear};
use crate::pack::{Lod, Pack};

/// Adds a material for each page of the atlas, at the page's index.
pub fn add_materials(document: &mut Document, pack: &Pack) -> io::Result<()> {
    for page in 0..pack.atlas.colour.layers {
        let maps = [&pack.atlas.colour, &pack.atlas.normal, &pack.atlas.orm];
        let [colour, normal, orm] = maps.map(|maps| add_texture(document, maps, page));
        let (colour, normal, orm, strength) = (colour?, normal?, orm?, StrengthFactor(1.0));
        let info = |index| Some(Info { index, tex_coord: 0, extensions: None, extras: None });
        document.root.push(Material {
            name: Some(format!("people_{page}")),
            pbr_metallic_roughness: PbrMetallicRoughness {
                base_color_texture: info(colour),
                metallic_roughness_texture: info(orm),
                ..Default::default()
            },
            normal_texture: Some(NormalTexture {
                index: normal,
                scale: 1.0,
                tex_coord: 0,
                extensions: None,
                extras: None,
            }),
            occlusion_texture: Some(OcclusionTexture {
                index: orm,
                strength,
                tex_coord: 0,
                extensions: None,
                extras: None,
            }),
            ..Material::default()
        });
    }
    Ok(())
}

fn add_texture(
    document: &mut Document,
    maps: &TextureArray,
    page: u32,
) -> io::Result<Index<Texture>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, maps.side, maps.side);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    encoder.write_header()?.write_image_data(maps.layer(0, page as usize).as_flattened())?;
    let (buffer_view, mime_type) =
        (Some(document.view(&bytes, None)), Some(MimeType("image/png".to_owned())));
    let image =
        Image { buffer_view, mime_type, name: None, uri: None, extensions: None, extras: None };
    let source = document.root.push(image);
    Ok(document.root.push(Texture {
        source,
        name: None,
        sampler: None,
        extensions: None,
        extras: None,
    }))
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
    let attributes = [
        (Semantic::Positions, document.accessor(&positions, VERTICES)),
        (Semantic::Normals, document.accessor(&normals, VERTICES)),
        (Semantic::TexCoords(0), document.normalized(&each(&rows, |row| shade[row].uv))),
        (Semantic::Colors(0), document.normalized(&each(&rows, |row| colour(pack, row, paints)))),
        (Semantic::Joints(0), document.accessor(&each(&rows, used_bones), VERTICES)),
        (Semantic::Weights(0), document.normalized(&each(&rows, |row| skin[row].weights))),
    ];
    let attributes = attributes.map(|(semantic, accessor)| (Valid(semantic), accessor)).into();
    let (material, mode) = (Some(Index::new(page)), Valid(Mode::Triangles));
    Primitive { attributes, indices, material, mode, targets: None, extensions: None, extras: None }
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
