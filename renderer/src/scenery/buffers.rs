//! The scenery's tables and draw commands on the device.

use super::Scenery;
use super::meshes::{Meshes, all_placements, material_row};
use crate::error::Result;
use crate::shaders::{DrawCommand, MOVING, SceneryUniforms};
use crate::vulkan::{Buffer, Device, Heap, Resource};

pub struct Buffers {
    pub uniforms: Buffer,
    pub vertices: Buffer,
    pub indices: Buffer,
    materials: Buffer,
    shapes: Buffer,
    pub placements: Buffer,
    visible: Buffer,
    camera_lods: Buffer,
    pub commands: Buffer,
    pub empty_commands: Buffer,
    /// The most commands in a draw.
    pub draw_count: Buffer,
}

impl Buffers {
    pub fn new(
        device: &Device,
        scenery: &Scenery,
        meshes: &Meshes,
        lists: u32,
        most_draws: u32,
    ) -> Result<Self> {
        let materials: Vec<_> = scenery.materials.iter().map(material_row).collect();
        let in_list = |list: u32| {
            let first_instance =
                move |command: &DrawCommand| command.first_instance + list * meshes.list_length;
            meshes.commands.iter().map(move |command| DrawCommand {
                first_instance: first_instance(command),
                ..*command
            })
        };
        let commands: Vec<_> = (0..lists).flat_map(in_list).collect();
        let listed = u64::from(lists) * u64::from(meshes.list_length);
        Ok(Self {
            uniforms: Buffer::of::<SceneryUniforms>(
                device,
                "scenery uniforms",
                1u32,
                Heap::UNIFORM,
            )?,
            vertices: Buffer::with(device, "scenery vertices", &meshes.vertices, Heap::VERTEX)?,
            indices: Buffer::with(device, "scenery indices", &meshes.indices, Heap::INDEX)?,
            materials: Buffer::with(device, "materials", &materials, Heap::STORAGE)?,
            shapes: Buffer::with(device, "shapes", &meshes.shapes, Heap::STORAGE)?,
            placements: Buffer::with(
                device,
                "placements",
                &all_placements(&meshes.statics),
                Heap::STORAGE,
            )?,
            visible: Buffer::of::<u32>(device, "visible placements", listed, Heap::STORAGE)?,
            camera_lods: Buffer::of::<u32>(
                device,
                "scenery LODs",
                2 * MOVING + meshes.statics.len() as u32,
                Heap::STORAGE,
            )?,
            commands: Buffer::with(device, "scenery commands", &commands, Heap::INDIRECT)?,
            draw_count: Buffer::with(device, "scenery draw count", &[most_draws], Heap::INDIRECT)?,
            empty_commands: Buffer::with(
                device,
                "empty scenery commands",
                &commands,
                Heap::STORAGE,
            )?,
        })
    }

    pub fn resources(&self) -> [(&'static str, Resource<'_>); 7] {
        [
            ("scenery", Resource::Buffer(&self.uniforms)),
            ("materials", Resource::Buffer(&self.materials)),
            ("shapes", Resource::Buffer(&self.shapes)),
            ("placements", Resource::Buffer(&self.placements)),
            ("visible", Resource::Buffer(&self.visible)),
            ("camera_lods", Resource::Buffer(&self.camera_lods)),
            ("commands", Resource::Buffer(&self.commands)),
        ]
    }
}
