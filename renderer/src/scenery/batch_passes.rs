//! Culls the batches' triangles for the camera, rasterises and shades the small ones in compute, and
//! draws those that are left.

use std::ops::Range;

use ash::vk;

use super::batches::Batches;
use super::camera_pass::CameraPass;
use crate::error::Result;
use crate::shaders::{self, SceneryView, Shader};
use crate::vulkan::{Buffer, Commands, Device, Heap, Pass, Pipeline, Raster, Resource, Stage};

pub struct BatchPasses {
    cull: CameraPass,
    /// `None` on a device without 64-bit atomics.
    raster: Option<RasterPasses>,
    pub depth: Pass,
    /// One for each kind of surface, with its commands.
    pub bases: Vec<(Pass, Range<u32>)>,
    groups: u32,
    /// How many of the commands, from the first, can hold an occluder.
    pub occluding: u32,
    pub commands: Buffer,
    indices: Buffer,
    tables: Vec<(&'static str, Buffer)>,
}

struct RasterPasses {
    rasterise: CameraPass,
    close_queue: CameraPass,
    shade: CameraPass,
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
            ("batch_slots", Buffer::of::<[u32; 4]>(device, "batch slots", slots, Heap::STORAGE)?),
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
        let raster = || -> Result<_> {
            Ok(RasterPasses {
                rasterise: CameraPass::new(device, &shaders::RASTERISE_BATCHES)?,
                close_queue: CameraPass::new(device, &shaders::CLOSE_QUEUE)?,
                shade: CameraPass::new(device, &shaders::SHADE_SCENERY)?,
            })
        };
        Ok(Self {
            cull: CameraPass::new(device, &shaders::CULL_BATCHES)?,
            raster: device.shared.host.int64_atomics.then(raster).transpose()?,
            occluding: batches.occluding,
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

    /// `shared` has the camera's buffers. The device is idle.
    pub fn bind_camera(&mut self, shared: &[(&str, Resource)]) -> Result<()> {
        let mut resources = with_tables(shared, &self.tables);
        resources.push(("batch_commands", Resource::Buffer(&self.commands)));
        resources.push(("batch_indices", Resource::Buffer(&self.indices)));
        let raster = (self.raster.iter_mut())
            .flat_map(|it| [&mut it.rasterise, &mut it.close_queue, &mut it.shade]);
        raster.chain([&mut self.cull]).try_for_each(|pass| pass.bind_camera(&resources))
    }

    pub fn cull_occluders(&self, commands: &Commands, view: &SceneryView) {
        self.cull.start(commands, view);
        commands.dispatch(self.occluding);
    }

    pub fn cull(&self, commands: &Commands, view: &SceneryView) {
        let raster = self.raster.as_ref().filter(|_| view.compute_raster > 0.0);
        raster.map_or(&self.cull, |it| &it.rasterise).start(commands, view);
        commands.dispatch(self.groups);
    }

    /// Shades the pixels that are counted in `queue`.
    pub fn shade(&self, commands: &Commands, view: &SceneryView, queue: &Buffer) {
        if let Some(raster) = &self.raster {
            raster.close_queue.start(commands, &shaders::GROUP);
            commands.dispatch(1);
            commands.barrier(&[Stage::Compute], &[Stage::Compute]);
            raster.shade.start(commands, view);
            commands.dispatch_indirect(queue, 0);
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
