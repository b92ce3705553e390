//! The decals on the device. Changes go up inside a frame's own commands, so nothing waits.

use std::collections::HashMap;
use std::sync::Arc;

use ash::vk;
use bytemuck::Pod;
use glam::{Vec2, Vec3Swizzles, Vec4};
use stadium_pack::decals::{DecalPicture, DecalShape, DecalVertex};

use super::Decals;
use crate::error::Result;
use crate::shaders::{DecalPoint, DecalRow, LODS, ON_SCENERY};
use crate::vulkan::{Buffer, Commands, Device, Heap, Image, ImageShape, Resource};

pub struct DecalBuffers {
    pub indices: Buffer,
    /// Holds [`Self::count`].
    pub draw_count: Buffer,
    rows: Buffer,
    points: Buffer,
    pictures: Image,
    /// What the buffers and the layers hold, in order.
    held_shapes: Vec<Arc<DecalShape>>,
    held_pictures: Vec<Arc<DecalPicture>>,
    /// By camera and frame in flight: each layer that it replaces, with its mips.
    staging: Vec<Vec<(u32, Vec<Buffer>)>>,
    /// How many rows there are.
    pub count: u32,
}

impl DecalBuffers {
    pub fn new(device: &Device, flights: usize) -> Result<Self> {
        let (most, side) = (Decals::BUDGET, DecalPicture::SIDE);
        let [decals, vertices, triangles, layers] =
            [most.decals, most.vertices, most.triangles, most.pictures].map(|count| count as u32);
        let clear = vec![0; (4 * side * side * layers) as usize];
        let mips: Vec<_> = (0..=side.ilog2()).map(|n| &clear[..clear.len() >> (2 * n)]).collect();
        let (shape, format) = (ImageShape::Layers(side, layers), vk::Format::R8G8B8A8_SRGB);
        Ok(Self {
            indices: Buffer::of::<[u32; 3]>(device, "decal indices", triangles, Heap::INDEX)?,
            draw_count: Buffer::of::<u32>(device, "decal count", 1u32, Heap::INDIRECT)?,
            rows: Buffer::of::<DecalRow>(device, "decals", decals, Heap::STORAGE)?,
            points: Buffer::of::<DecalPoint>(device, "decal vertices", vertices, Heap::STORAGE)?,
            pictures: Image::texture(device, "decal pictures", shape, format, &mips)?,
            held_shapes: Vec::new(),
            held_pictures: Vec::new(),
            staging: (0..flights).map(|_| Vec::new()).collect(),
            count: 0,
        })
    }

    pub fn resources(&self) -> [(&'static str, Resource<'_>); 3] {
        [
            ("decal_rows", Resource::Buffer(&self.rows)),
            ("decal_points", Resource::Buffer(&self.points)),
            ("decal_pictures", Resource::Image(&self.pictures)),
        ]
    }
}

impl Decals {
    /// The part of an update that can fail. The frame in flight must be done on the device.
    pub(super) fn stage(&mut self, in_flight: usize) -> Result<()> {
        let Some(store) = &mut self.store else { return Ok(()) };
        store.staging[in_flight].clear();
        for (layer, (picture, _)) in self.pictures.iter().enumerate() {
            if !store.held_pictures.get(layer).is_some_and(|held| Arc::ptr_eq(held, picture)) {
                let stage = |mip| Buffer::with(&self.device, "decal staging", mip, Heap::Upload);
                let mips = picture.mips().map(stage).collect::<Result<_>>()?;
                store.staging[in_flight].push((layer as u32, mips));
            }
        }
        Ok(())
    }

    /// Records the update, after the barrier that lets copies overwrite what draws have read.
    pub(in crate::crowd) fn upload(&mut self, commands: &Commands, in_flight: usize) {
        let Some(store) = self.store.as_mut().filter(|_| self.changed) else { return };
        for (layer, mips) in &store.staging[in_flight] {
            commands.replace_layers(&store.pictures, *layer..layer + 1, mips);
        }

        // Shapes lie one after another, so only those after a gap need move.
        let unmoved = store.held_shapes.iter().zip(&self.shapes);
        let unmoved = unmoved.take_while(|(held, (shape, _))| Arc::ptr_eq(held, shape)).count();
        let (mut first_indices, mut vertices, mut triangles) = (HashMap::new(), 0, 0);
        for (row, (shape, _)) in self.shapes.iter().enumerate() {
            let mut firsts = [3 * triangles; LODS as usize + 1];
            for (lod, mesh) in shape.lods().iter().enumerate() {
                if row >= unmoved {
                    let points = mesh.vertices.iter().map(|it| point(it, shape.model().is_some()));
                    let indices = mesh.triangles.iter().map(|it| it.map(|row| vertices + row));
                    write_all(commands, &store.points, vertices, points);
                    write_all(commands, &store.indices, triangles, indices);
                }
                vertices += mesh.vertices.len() as u32;
                triangles += mesh.triangles.len() as u32;
                firsts[lod + 1] = 3 * triangles;
            }
            first_indices.insert(Arc::as_ptr(shape), firsts);
        }

        let rows = self.stuck.values().map(|decal| {
            let earlier = self.pictures.iter().take_while(|it| !Arc::ptr_eq(&it.0, &decal.picture));
            DecalRow {
                wearer: decal.wearer.map_or(ON_SCENERY, |id| id.0),
                model: decal.shape.model().map_or(0, |model| model.0.into()),
                layer: earlier.count() as u32,
                width: decal.shape.width(),
                roughness: decal.roughness,
                relief: decal.relief,
                first_indices: first_indices[&Arc::as_ptr(&decal.shape)],
            }
        });
        write_all(commands, &store.rows, 0, rows);
        store.held_shapes = self.shapes.iter().map(|(shape, _)| Arc::clone(shape)).collect();
        store.held_pictures = self.pictures.iter().map(|(it, _)| Arc::clone(it)).collect();
        (store.count, self.changed) = (self.stuck.len() as u32, false);
        commands.write(&store.draw_count, 0, &[store.count]);
    }
}

fn write_all<T: Pod>(commands: &Commands, to: &Buffer, first: u32, all: impl Iterator<Item = T>) {
    let (values, run) = (all.collect::<Vec<_>>(), (1 << 16) / size_of::<T>());
    for (first, values) in (first..).step_by(run).zip(values.chunks(run)) {
        commands.write(to, first, values);
    }
}

fn point(vertex: &DecalVertex, is_worn: bool) -> DecalPoint {
    let unorm = |pair: Vec2| {
        let steps = (pair.clamp(Vec2::ZERO, Vec2::ONE) * 65535.0 + 0.5).as_uvec2();
        steps.x | steps.y << 16
    };
    let snorm = |all: Vec4| u32::from_le_bytes((all * 127.0).to_array().map(|it| it as i8 as u8));
    DecalPoint {
        corners: if is_worn { vertex.corners } else { bytemuck::cast(vertex.position) },
        shares: unorm(vertex.shares.yz()),
        uv: unorm(vertex.uv),
        normal_facing: snorm(vertex.normal.extend(vertex.facing)),
        tangent: snorm(vertex.tangent.extend(0.0)),
        bones: u32::from_le_bytes(vertex.bones),
        weights: u32::from_le_bytes(vertex.weights),
    }
}
