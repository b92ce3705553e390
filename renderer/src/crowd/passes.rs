//! The crowd's pipelines, each with its resources bound.

use ash::vk;

use super::buffers::Buffers;
use super::decals::DecalPasses;
use super::tables::Tables;
use super::{CrowdConfig, DepthFormat};
use crate::error::Result;
use crate::vulkan::{DescriptorSet, Device, Pass, Pipeline, Raster, Resource};
use crate::{DrawPath, shaders};

pub struct Passes {
    pub cull_people: Pass,
    pub measure_coarser: Pass,
    pub scan_groups: Pass,
    pub allocate: Pass,
    pub pose_local: Pass,
    pub pose_hierarchy: Pass,
    pub listing: Listing,
    pub depth: Pass,
    /// `None` where the camera's serves.
    pub shadow: Option<Pass>,
    pub base: Pass,
    pub count: Pass,
    /// Made when the first decal is drawn.
    pub decals: Option<DecalPasses>,
}

/// The passes that write the draw commands.
pub enum Listing {
    Culled(Box<TriangleCull>),
    Instanced(Box<InstanceSort>),
}

pub struct TriangleCull {
    pub start_draws: Pass,
    pub cull: Pipeline,
    /// One for each view's index buffer.
    pub sets: Vec<DescriptorSet>,
}

pub struct InstanceSort {
    pub count: Pass,
    pub write_commands: Pass,
    pub list: Pass,
}

impl Passes {
    pub fn new(
        device: &Device,
        config: &CrowdConfig,
        tables: &Tables,
        buffers: &Buffers,
    ) -> Result<Self> {
        let resources: Vec<_> = tables.resources().chain(buffers.resources()).collect();
        let compute = |shader| Pass::new(Pipeline::compute(device, shader)?, &resources);

        let (listing, depth_shader, base_shader) = match config.path {
            DrawPath::Culled => {
                let cull = Pipeline::compute(device, &shaders::CULL_TRIANGLES)?;
                let set = |indices| {
                    cull.bind(&[&[("indices", Resource::Buffer(indices))], &resources[..]].concat())
                };
                let sets = buffers.indices.iter().map(set).collect::<Result<_>>()?;
                let passes =
                    TriangleCull { start_draws: compute(&shaders::START_DRAWS)?, cull, sets };
                (Listing::Culled(Box::new(passes)), &shaders::CULLED_DEPTH, &shaders::CULLED_BASE)
            }
            DrawPath::Instanced => {
                let passes = InstanceSort {
                    count: compute(&shaders::COUNT_INSTANCES)?,
                    write_commands: compute(&shaders::WRITE_COMMANDS)?,
                    list: compute(&shaders::LIST_INSTANCES)?,
                };
                (
                    Listing::Instanced(Box::new(passes)),
                    &shaders::INSTANCED_DEPTH,
                    &shaders::INSTANCED_BASE,
                )
            }
        };
        let raster =
            Raster { cull: vk::CullModeFlags::BACK, samples: config.samples, ..Raster::default() };
        let depth_only = |depth: DepthFormat, samples| {
            let raster =
                Raster { depth: Some((depth.format, depth.order.test())), samples, ..raster };
            Pass::new(Pipeline::graphics(device, depth_shader, None, &raster)?, &resources)
        };
        let single = vk::SampleCountFlags::TYPE_1;
        let shadows_differ = (config.shadow_depth, single) != (config.depth, config.samples);
        let colors = config.base.in_order();
        let test = if config.prepass { vk::CompareOp::EQUAL } else { config.depth.order.test() };
        let base = Raster { colors: &colors, depth: Some((config.depth.format, test)), ..raster };
        Ok(Self {
            cull_people: compute(&shaders::CULL_PEOPLE)?,
            measure_coarser: compute(&shaders::MEASURE_COARSER)?,
            scan_groups: compute(&shaders::SCAN_GROUPS)?,
            allocate: compute(&shaders::ALLOCATE)?,
            pose_local: compute(&shaders::POSE_LOCAL)?,
            pose_hierarchy: compute(&shaders::POSE_HIERARCHY)?,
            listing,
            depth: depth_only(config.depth, config.samples)?,
            shadow: shadows_differ.then(|| depth_only(config.shadow_depth, single)).transpose()?,
            base: Pass::new(
                Pipeline::graphics(device, base_shader, Some(&shaders::CROWD_SURFACE), &base)?,
                &resources,
            )?,
            count: compute(&shaders::COUNT_CROWD)?,
            decals: None,
        })
    }
}
