//! A venue's generated building as Bevy meshes, for a scene that has none of its own yet.

use std::collections::BTreeMap;

use bevy::asset::RenderAssetUsages;
use bevy::image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor};
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use stadium_controller::glam;
use stadium_controller::venue::Venue;
use stadium_scenery::ballpark::Ballpark;
use stadium_scenery::{Instance, Material, Picture, Scenery, ShapeId, Surface};

use crate::CrowdTeams;

/// Triangles are merged into a mesh for each material in a square of this many metres.
const CELL: f32 = 60.0;
/// A seat has one LOD here: the coarsest whose error is at most this many metres.
const SHAPE_ERROR: f32 = 0.05;

pub fn plugin(app: &mut App) {
    let renders = resource_exists::<Assets<StandardMaterial>>;
    app.add_systems(Update, spawn_meshes.run_if(renders));
}

/// Gives its entity a child for each part of the scenery, with a `StandardMaterial`. The materials
/// are plain, without the renderer's grass, brick and concrete.
#[derive(Component)]
#[require(Transform, Visibility)]
pub struct Stands(Source);

enum Source {
    Venue(Box<Venue>),
    Scenery(Box<Scenery>),
}

impl Stands {
    /// The stands, seats, field and surroundings that Stadium generates for a venue. The signs are
    /// lettered for the [`CrowdTeams`].
    pub fn of(venue: &Venue) -> Self {
        Self(Source::Venue(Box::new(venue.clone())))
    }
}

impl From<Scenery> for Stands {
    fn from(scenery: Scenery) -> Self {
        Self(Source::Scenery(Box::new(scenery)))
    }
}

#[derive(Default)]
struct Part {
    positions: Vec<[f32; 3]>,
    normals: Vec<[f32; 3]>,
    uvs: Vec<[f32; 2]>,
    colours: Vec<[f32; 4]>,
    indices: Vec<u32>,
}

fn spawn_meshes(
    mut commands: Commands,
    added: Query<(Entity, &Stands), Added<Stands>>,
    teams: Res<CrowdTeams>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    mut images: ResMut<Assets<Image>>,
) {
    for (entity, Stands(source)) in &added {
        let scenery = match source {
            Source::Venue(venue) => &Ballpark::new(venue, teams.0.clone()).1,
            Source::Scenery(scenery) => scenery,
        };
        if let Err(error) = scenery.check() {
            error!("the stands cannot be built: {error}");
            continue;
        }
        let picture =
            (!scenery.picture.rgba.is_empty()).then(|| images.add(image(&scenery.picture)));
        let textures = Vec::from_iter(scenery.textures.iter().map(|it| images.add(image(it))));
        let materials = Vec::from_iter(scenery.materials.iter().map(|material| {
            let texture = match material.surface {
                Surface::Picture => picture.clone(),
                Surface::Textured => textures.get(usize::from(material.texture)).cloned(),
                _ => None,
            };
            materials.add(standard(material, texture))
        }));
        for ((material, _), part) in parts(scenery) {
            let mesh = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
                .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, part.positions)
                .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, part.normals)
                .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, part.uvs)
                .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, part.colours)
                .with_inserted_indices(Indices::U32(part.indices));
            let material = MeshMaterial3d(materials[material].clone());
            commands.spawn((ChildOf(entity), Mesh3d(meshes.add(mesh)), material));
        }
    }
}

/// By material and cell.
fn parts(scenery: &Scenery) -> BTreeMap<(usize, [i32; 2]), Part> {
    let mut parts = BTreeMap::<_, Part>::new();
    let as_it_is = Instance::new(ShapeId(0), glam::Vec3::ZERO, glam::Quat::IDENTITY);
    let placed = scenery.instances.iter().map(|instance| {
        let lods = &scenery.shapes[instance.shape.0 as usize].lods;
        (&lods.iter().rfind(|lod| lod.error <= SHAPE_ERROR).unwrap_or(&lods[0]).mesh, instance)
    });
    for (mesh, instance) in placed.chain([(&scenery.fixed, &as_it_is)]) {
        let place =
            |point: glam::Vec3| instance.position + instance.rotation * (point * instance.scale);
        // Where each vertex went, and in which part.
        let mut copies = vec![None; mesh.vertices.len()];
        for triangle in mesh.indices.chunks_exact(3) {
            let first = mesh.vertices[triangle[0] as usize];
            let (material, cell) =
                (first.material.0 as usize, (place(first.position) / CELL).floor());
            let key = (material, [cell.x as i32, cell.z as i32]);
            let is_tinted = scenery.materials[material].surface == Surface::Tinted;
            let tint = colour(if is_tinted { instance.tint } else { [255; 3] });
            let part = parts.entry(key).or_default();
            for &corner in triangle {
                let (vertex, copy) = (mesh.vertices[corner as usize], &mut copies[corner as usize]);
                if copy.is_none_or(|(of, _)| of != key) {
                    *copy = Some((key, part.positions.len() as u32));
                    let normal = instance.rotation * (vertex.normal / instance.scale);
                    part.positions.push(place(vertex.position).into());
                    part.normals.push(normal.normalize_or_zero().into());
                    part.uvs.push(vertex.uv.into());
                    part.colours.push(tint.to_linear().to_f32_array());
                }
                part.indices.extend(copy.map(|(_, index)| index));
            }
        }
    }
    parts
}

fn colour([red, green, blue]: [u8; 3]) -> Color {
    Color::srgb_u8(red, green, blue)
}

fn standard(material: &Material, texture: Option<Handle<Image>>) -> StandardMaterial {
    let is_lit = !material.lamp && (material.surface != Surface::Picture || texture.is_some());
    StandardMaterial {
        base_color: colour(material.colour),
        base_color_texture: texture.clone(),
        emissive: colour(material.colour).to_linear() * material.emissive * f32::from(is_lit),
        emissive_texture: texture,
        perceptual_roughness: material.roughness,
        metallic: material.metallic,
        // The backs of roofs and decks must cast shadows.
        cull_mode: None,
        double_sided: true,
        ..default()
    }
}

fn image(picture: &Picture) -> Image {
    let [width, height] = picture.size;
    let mut image = Image::new(
        Extent3d { width, height, ..default() },
        TextureDimension::D2,
        picture.rgba.clone(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::RENDER_WORLD,
    );
    let mut sampler = ImageSamplerDescriptor::linear();
    sampler.set_address_mode(ImageAddressMode::Repeat);
    image.sampler = ImageSampler::Descriptor(sampler);
    image
}
