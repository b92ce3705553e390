//! What `docs/export.md` tells an engine to do, done from the file alone.

use std::f32::consts::{PI, TAU};
use std::path::Path;

use glam::{Mat4, Quat, Vec3};
use gltf::animation::util::ReadOutputs;
use image::RgbaImage;
use serde_json::Value;
use stadium_assets::image::linear;
use stadium_controller::{Catalogue, Record};

pub struct Export {
    pub file: gltf::Gltf,
    pub catalogue: Catalogue,
    pub tables: Value,
    pub images: Vec<RgbaImage>,
}

impl Export {
    pub fn open(path: &Path) -> Self {
        let file = gltf::Gltf::open(path).unwrap();
        let tables = extras(&file.as_json().extras)["stadium"].take();
        let image = |image: gltf::Image| {
            let gltf::image::Source::View { view, .. } = image.source() else { panic!() };
            let png = &file.blob.as_ref().unwrap()[view.offset()..][..view.length()];
            image::load_from_memory(png).unwrap().into_rgba8()
        };
        let images = file.images().map(image).collect();
        let catalogue = serde_json::from_value(tables["catalogue"].clone()).unwrap();
        Self { file, catalogue, tables, images }
    }

    /// The place in the world and the albedo of each corner of each triangle that a record shows.
    pub fn corners(&self, record: &Record, lod: usize) -> Vec<(Vec3, Vec3)> {
        let is_shown = |node: &gltf::Node| {
            let extras = extras(node.extras());
            (extras["model"] == record.model.0 && extras["lod"] == lod)
                && (record.props.0 | 1) >> extras["object_id"].as_u64().unwrap() & 1 == 1
        };
        let mut corners = Vec::new();
        for node in self.file.nodes().filter(|node| node.mesh().is_some()).filter(is_shown) {
            let bones = self.pose(&node.skin().unwrap(), record);
            for primitive in node.mesh().unwrap().primitives() {
                let read = primitive.reader(|_| self.file.blob.as_deref());
                let joints = read.read_joints(0).unwrap().into_u16();
                let weights = read.read_weights(0).unwrap().into_f32();
                let places = read.read_positions().unwrap().zip(joints.zip(weights));
                let places = places.map(|(rest, (joints, weights))| {
                    let moved =
                        joints.map(|it| bones[usize::from(it)].transform_point3(rest.into()));
                    moved.into_iter().zip(weights).map(|(it, weight)| it * weight).sum()
                });
                let vertices = Vec::from_iter(places.zip(self.colours(&primitive, record)));
                let indices = read.read_indices().unwrap().into_u32();
                corners.extend(indices.map(|index| vertices[index as usize]));
            }
        }
        corners
    }

    /// Each joint's skinning matrix.
    fn pose(&self, skin: &gltf::Skin, record: &Record) -> Vec<Mat4> {
        let [yaw, pitch] = record.gaze.map(|angle| f32::from(angle) * PI / 32768.0);
        let facing = Quat::from_rotation_y(f32::from(record.yaw) * TAU / 65536.0);
        let (joints, mut world) = (Vec::from_iter(skin.joints()), Vec::<Mat4>::new());
        for joint in &joints {
            let body = [0, 1].map(|n| {
                let phase = f32::from(record.body_phase[n]) / 65535.0;
                self.sample(record.body[n].index(), phase, joint)
            });
            let face = [0, 1].map(|n| {
                let phase = f32::from(record.face_phase[n]) / 255.0;
                self.sample(self.catalogue.motions.len() + record.face[n].index(), phase, joint)
            });
            let (old, new, weight) = match (body, face) {
                ([Some(old), Some(new)], [None, None]) => (old, new, record.body_weight),
                ([None, None], [Some(old), Some(new)]) => (old, new, record.face_weight),
                _ => panic!("{:?} is not moved by just one kind of animation", joint.name()),
            };
            let weight = f32::from(weight) / 255.0;
            let gaze = match joint.name().unwrap() {
                "HEAD" => Quat::from_rotation_y(yaw) * Quat::from_rotation_x(-pitch),
                "NECK" => Quat::from_rotation_y(yaw / 2.0),
                "EYE_L" | "EYE_R" => {
                    Quat::from_rotation_y(0.18 * yaw) * Quat::from_rotation_x(-0.3 * pitch)
                }
                "LID_L" | "LID_R" => Quat::from_rotation_x(-0.3 * pitch),
                _ => Quat::IDENTITY,
            };
            let rotation = gaze * old.0.lerp(new.0, weight);
            let local = Mat4::from_rotation_translation(rotation, old.1.lerp(new.1, weight));
            let carries = |it: &gltf::Node| it.children().any(|it| it.index() == joint.index());
            let person = Mat4::from_rotation_translation(facing, record.position);
            world.push(joints.iter().position(carries).map_or(person, |it| world[it]) * local);
        }
        let unbind = skin.reader(|_| self.file.blob.as_deref()).read_inverse_bind_matrices();
        let pairs = world.into_iter().zip(unbind.unwrap());
        pairs.map(|(world, unbind)| world * Mat4::from_cols_array_2d(&unbind)).collect()
    }

    /// A joint's local rotation and translation, if the animation moves it.
    fn sample(&self, animation: usize, phase: f32, joint: &gltf::Node) -> Option<(Quat, Vec3)> {
        let (mut rotation, mut translation) = (None, joint.transform().decomposed().0.into());
        let animation = self.file.animations().nth(animation).unwrap();
        for channel in animation.channels().filter(|it| it.target().node().index() == joint.index())
        {
            let read = channel.reader(|_| self.file.blob.as_deref());
            let times = Vec::from_iter(read.read_inputs().unwrap());
            let time = phase * times[times.len() - 1];
            let key = times.partition_point(|&it| it <= time).min(times.len() - 1) - 1;
            let share = (time - times[key]) / (times[key + 1] - times[key]);
            match read.read_outputs().unwrap() {
                ReadOutputs::Rotations(keys) => {
                    let keys = Vec::from_iter(keys.into_f32().map(Quat::from_array));
                    rotation = Some(keys[key].lerp(keys[key + 1], share));
                }
                ReadOutputs::Translations(keys) => {
                    let keys = Vec::from_iter(keys.map(Vec3::from));
                    translation = keys[key].lerp(keys[key + 1], share);
                }
                _ => panic!("bones only turn and shift"),
            }
        }
        Some((rotation?, translation))
    }

    fn colours(&self, primitive: &gltf::Primitive, record: &Record) -> Vec<Vec3> {
        let read = primitive.reader(|_| self.file.blob.as_deref());
        let [tiles, panels, lookups] =
            [0, 1, 2].map(|set| Vec::from_iter(read.read_tex_coords(set).unwrap().into_f32()));
        let texture = primitive.material().pbr_metallic_roughness().base_color_texture();
        let atlas = texture.unwrap().texture().source().unwrap().index();
        let palettes = self.tables["palettes"][record.model.index()].as_array().unwrap();
        let palette = &palettes[usize::from(record.palette) % palettes.len()];
        let pattern = &self.tables["patterns"][record.pattern.index()];
        let rgb = |value: &Value| [0, 1, 2].map(|channel| value[channel].as_u64().unwrap() as u8);
        let texel = |image: usize, uv| {
            let [x, y] = nearest_texel(uv, self.images[image].width())?;
            Some(self.images[image][(x as u32, y as u32)].0)
        };
        let colour = |(vertex, tint): (usize, [f32; 3])| {
            let [slot, panel] = lookups[vertex].map(|it| (32.0 * it) as usize);
            let paint = match palette[slot][3].as_u64().unwrap() {
                1 => rgb(&pattern["primary"]),
                2 => rgb(&pattern["secondary"]),
                3 => record.card,
                _ => rgb(&palette[slot]),
            };
            let art = pattern["art"][panel].as_u64();
            let ink = art.and_then(|it| texel(it as usize, panels[vertex])).unwrap_or_default();
            albedo(texel(atlas, tiles[vertex]).unwrap(), tint.into(), paint.map(linear).into(), ink)
        };
        read.read_colors(1).unwrap().into_rgb_f32().enumerate().map(colour).collect()
    }
}

fn extras(raw: &gltf::json::Extras) -> Value {
    serde_json::from_str(raw.as_ref().unwrap().get()).unwrap()
}

/// None outside 0 to 1.
pub fn nearest_texel(uv: [f32; 2], side: u32) -> Option<[usize; 2]> {
    let inside = uv.iter().all(|it| (0.0..=1.0).contains(it));
    inside.then(|| uv.map(|it| ((it * side as f32) as usize).min(side as usize - 1)))
}

pub fn albedo(tile: [u8; 4], tint: Vec3, paint: Vec3, ink: [u8; 4]) -> Vec3 {
    let split = |[r, g, b, a]: [u8; 4]| (Vec3::from([r, g, b].map(linear)), f32::from(a) / 255.0);
    let ((tile, share), (ink, cover)) = (split(tile), split(ink));
    tile * tint * Vec3::ONE.lerp(ink + paint * (1.0 - cover), share)
}
