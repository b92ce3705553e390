//! Culls the batches' triangles for the camera, and draws those that are left.

use std::ops::Range;

use ash::vk;

use super::batches::Batches;
use crate::error::Result;
use crate::shaders::{self, SceneryView};
use crate::vulkan::{
    Buffer, Commands, DescriptorSet, Device, Heap, Pass, Pipeline, Raster, Resource, Shader,
};

pub struct BatchPasses {
    cull: Pipeline,
    /// `None` until there is a Hi-Z.
    cull_set: Option<DescriptorSet>,
    pub depth: Pass,
    /// One for each kind of surface, with its commands.
    pub bases: Vec<(Pass, Range<u32>)>,
    pub groups: u32,
    pub commands: Buffer,
    indices: Buffer,
    tables: Vec<(&'static str, Buffer)>,
}

impl BatchPasses {
    /// `shared` is what all of the scenery's passes bind.
    pub fn new(
        device: &Device,
        batches: &Batches,
        shared: &[(&str, Resource)],
        base: &Raster,
    ) -> Result<Self> {
        let slots = batches.batches.len() as u32;
        let tables = vec![
            Buffer::table(device, "part_vertices", &batches.vertices)?,
            Buffer::table(device, "part_triangles", &batches.triangles)?,
            Buffer::table(device, "parts", &batches.parts)?,
            Buffer::table(device, "part_sets", &batches.part_sets)?,
            Buffer::table(device, "batches", &batches.batches)?,
            ("batch_slots", Buffer::of::<[u32; 2]>(device, "batch slots", slots, Heap::STORAGE)?),
        ];
        let resources = with_tables(shared, &tables);
        let base = Raster { vertex: (0, &[]), ..*base };
        let base_pass = |(kind, commands): &(u32, Range<u32>)| {
            let pipeline =
                Pipeline::graphics(device, &shaders::BATCH_BASE, Some(shader_of(*kind)), &base)?;
            Ok((Pass::new(pipeline, &resources)?, commands.clone()))
        };
        let depth = Pipeline::graphics(
            device,
            &shaders::BATCH_DEPTH,
            None,
            &Raster { colors: &[], ..base },
        )?;
        Ok(Self {
            cull: Pipeline::compute(device, &shaders::CULL_BATCHES)?,
            cull_set: None,
            depth: Pass::new(depth, &resources)?,
            bases: batches.kinds.iter().map(base_pass).collect::<Result<_>>()?,
            groups: batches.commands.len() as u32,
            commands: Buffer::with(device, "batch commands", &batches.commands, Heap::INDIRECT)?,
            indices: Buffer::of::<u32>(
                device,
                "batch indices",
                batches.indices,
                Heap::WRITTEN_INDEX,
            )?,
            tables,
        })
    }

    /// `shared` has the Hi-Z. The device is idle.
    pub fn bind_cull(&mut self, shared: &[(&str, Resource)]) -> Result<()> {
        let mut resources = with_tables(shared, &self.tables);
        resources.push(("batch_commands", Resource::Buffer(&self.commands)));
        resources.push(("batch_indices", Resource::Buffer(&self.indices)));
        self.cull_set = Some(self.cull.bind(&resources)?);
        Ok(())
    }

    pub fn cull(&self, commands: &Commands, view: &SceneryView) {
        if let Some(set) = &self.cull_set {
            commands.bind(&self.cull, set);
            commands.push(&self.cull, view);
            commands.dispatch(self.groups);
        }
    }

    pub fn bind_indices(&self, commands: &Commands) {
        commands.bind_indices(&self.indices, vk::IndexType::UINT32);
    }
}

fn with_tables<'a>(
    shared: &[(&'a str, Resource<'a>)],
    tables: &'a [(&'static str, Buffer)],
) -> Vec<(&'a str, Resource<'a>)> {
    let tables = tables.iter().map(|(name, buffer)| (*name, Resource::Buffer(buffer)));
    shared.iter().copied().chain(tables).collect()
}

fn shader_of(surface: u32) -> &'static Shader {
    match surface {
        shaders::SURFACE_GRASS => &shaders::GRASS_SURFACE,
        shaders::SURFACE_DIRT => &shaders::DIRT_SURFACE,
        shaders::SURFACE_CONCRETE => &shaders::CONCRETE_SURFACE,
        shaders::SURFACE_PANELS => &shaders::PANELS_SURFACE,
        shaders::SURFACE_BRICKS => &shaders::BRICKS_SURFACE,
        shaders::SURFACE_SLABS => &shaders::SLABS_SURFACE,
        shaders::SURFACE_PICTURE => &shaders::PICTURE_SURFACE,
        shaders::SURFACE_TEXTURED => &shaders::TEXTURED_SURFACE,
        _ => &shaders::PLAIN_SURFACE,
    }
}
