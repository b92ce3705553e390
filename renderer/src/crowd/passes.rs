//! The crowd's pipelines, each with its resources bound.

use ash::vk;

use super::buffers::Buffers;
use super::rasterisers::{CUT_OUTS, Rasterisers, SOLID};
use super::tables::Tables;
use super::{CrowdConfig, DepthFormat};
use crate::error::Result;
use crate::view::depth_test;
use crate::vulkan::{Device, Pass, Pipeline, Raster, Resource};
use crate::{DrawPath, shaders};

#[derive(Clone)]
pub struct Passes {
    pub cull_people: Pass,
    pub measure_coarser: Pass,
    pub scan_groups: Pass,
    pub allocate: Pass,
    pub select_people: Pipeline,
    pub close_queue: Pass,
    pub pose: Pass,
    pub listing: Listing,
    pub depth: Pass,
    /// `None` where the camera's serves.
    pub shadow: Option<Pass>,
    pub base: Pass,
    pub count: Pass,
}

/// The passes that write the draw commands.
#[derive(Clone)]
pub enum Listing {
    Culled(Box<TriangleCull>),
    Instanced(Box<InstanceSort>),
}

/// The pipelines here get their sets from `targets.rs`.
#[derive(Clone)]
pub struct TriangleCull {
    pub start_draws: Pass,
    pub list_added_draws: Pass,
    pub select_chunks: Pipeline,
    pub cull: Pipeline,
    pub start_camera_hi_z: Pipeline,
    pub start_cascade_hi_z: Pipeline,
    pub reduce_hi_z: Pipeline,
    pub measure_casters: Pipeline,
    pub widen_casters: Pipeline,
    pub mark_receivers: Pipeline,
    /// `None` where the device or the samples rule it out.
    pub camera: Option<CameraRaster>,
    pub cascade: Option<ComputeRaster>,
}

/// A compute rasteriser, and the draw that merges its depth into an attachment.
#[derive(Clone)]
pub struct ComputeRaster {
    pub rasterise: Pipeline,
    pub merge_depth: Pipeline,
}

#[derive(Clone)]
pub struct CameraRaster {
    pub raster: ComputeRaster,
    pub list_pixels: Pipeline,
    pub shade_pixels: Pipeline,
    pub merge_surfaces: Pipeline,
}

#[derive(Clone)]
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

        let single = vk::SampleCountFlags::TYPE_1;
        let colors = config.base.in_order();
        let test =
            if config.prepass { vk::CompareOp::EQUAL } else { depth_test(config.depth.order) };
        let base = Raster {
            colors: &colors,
            depth: Some((config.depth.format, test)),
            ..depth_only(config.depth, config.samples)
        };
        let kind = if tables.has_cut_outs { &CUT_OUTS } else { &SOLID };
        let (listing, depth_shader, base_shader) = match config.path {
            DrawPath::Culled => {
                let passes = TriangleCull::new(device, config, kind, &resources, &base)?;
                (Listing::Culled(Box::new(passes)), kind.culled_depth, &shaders::CULLED_BASE)
            }
            DrawPath::Instanced => {
                let passes = InstanceSort {
                    count: compute(&shaders::COUNT_INSTANCES)?,
                    write_commands: compute(&shaders::WRITE_COMMANDS)?,
                    list: compute(&shaders::LIST_INSTANCES)?,
                };
                (
                    Listing::Instanced(Box::new(passes)),
                    kind.instanced_depth,
                    &shaders::INSTANCED_BASE,
                )
            }
        };
        let draw_depth = |depth, samples| {
            let raster = depth_only(depth, samples);
            Pass::new(
                Pipeline::graphics(device, depth_shader, kind.depth_fragment, &raster)?,
                &resources,
            )
        };
        let surface = if config.prepass { SOLID.surface } else { kind.surface };
        let shadows_differ = (config.shadow_depth, single) != (config.depth, config.samples);
        Ok(Self {
            cull_people: compute(&shaders::CULL_PEOPLE)?,
            measure_coarser: compute(&shaders::MEASURE_COARSER)?,
            scan_groups: compute(&shaders::SCAN_GROUPS)?,
            allocate: compute(&shaders::ALLOCATE)?,
            select_people: Pipeline::compute(device, &shaders::SELECT_PEOPLE)?,
            close_queue: compute(&shaders::CLOSE_QUEUE)?,
            pose: compute(&shaders::POSE)?,
            listing,
            depth: draw_depth(config.depth, config.samples)?,
            shadow: shadows_differ.then(|| draw_depth(config.shadow_depth, single)).transpose()?,
            base: Pass::new(
                Pipeline::graphics(device, base_shader, Some(surface), &base)?,
                &resources,
            )?,
            count: compute(&shaders::COUNT_CROWD)?,
        })
    }
}

impl TriangleCull {
    fn new(
        device: &Device,
        config: &CrowdConfig,
        kind: &Rasterisers,
        resources: &[(&str, Resource)],
        base: &Raster,
    ) -> Result<Self> {
        let compute = |shader| Pipeline::compute(device, shader);
        let merge = |shader, raster: &Raster| {
            let raster = Raster { cull: vk::CullModeFlags::NONE, ..*raster };
            Pipeline::graphics(device, &shaders::TILE_CORNER, Some(shader), &raster)
        };
        let single = vk::SampleCountFlags::TYPE_1;
        let raster = |rasterise, merge_depth, depth| -> Result<_> {
            let merge_depth = merge(merge_depth, &depth_only(depth, single))?;
            Ok(ComputeRaster { rasterise: compute(rasterise)?, merge_depth })
        };
        let narrow = usize::from(device.has_narrow_subgroups());
        let (of_camera, of_cascade) = (kind.camera[narrow], kind.cascade[narrow]);
        let camera = || -> Result<_> {
            Ok(CameraRaster {
                raster: raster(of_camera, &shaders::MERGE_DEPTH, config.depth)?,
                list_pixels: compute(&shaders::LIST_PIXELS)?,
                shade_pixels: compute(&shaders::SHADE_PIXELS)?,
                merge_surfaces: merge(&shaders::MERGE_SURFACE, base)?,
            })
        };
        let cascade = || raster(of_cascade, &shaders::MERGE_CASCADE, config.shadow_depth);
        // On another grid, the hardware's triangles would not meet ours.
        let snaps_alike = device.shared.limits.sub_pixel_precision_bits == shaders::SUBPIXEL_BITS;
        let has_camera =
            snaps_alike && device.shared.host.int64_atomics && config.samples == single;
        Ok(Self {
            start_draws: Pass::new(compute(&shaders::START_DRAWS)?, resources)?,
            list_added_draws: Pass::new(compute(&shaders::LIST_ADDED_DRAWS)?, resources)?,
            select_chunks: compute(&shaders::SELECT_CHUNKS)?,
            cull: compute(&shaders::CULL_TRIANGLES)?,
            start_camera_hi_z: compute(&shaders::START_CAMERA_HI_Z)?,
            start_cascade_hi_z: compute(&shaders::START_CASCADE_HI_Z)?,
            reduce_hi_z: compute(&shaders::REDUCE_HI_Z)?,
            measure_casters: compute(&shaders::MEASURE_CASTERS)?,
            widen_casters: compute(&shaders::WIDEN_CASTERS)?,
            mark_receivers: compute(&shaders::MARK_RECEIVERS)?,
            camera: has_camera.then(camera).transpose()?,
            cascade: (snaps_alike && config.cascades > 0).then(cascade).transpose()?,
        })
    }

    pub fn raster_of(&self, view: usize) -> Option<&ComputeRaster> {
        match view {
            0 => self.camera.as_ref().map(|camera| &camera.raster),
            _ => self.cascade.as_ref(),
        }
    }
}

impl Passes {
    /// The same pipelines, bound to other buffers.
    pub fn rebound(&self, tables: &Tables, buffers: &Buffers) -> Result<Self> {
        let resources: Vec<_> = tables.resources().chain(buffers.resources()).collect();
        let mut passes = self.clone();
        // Every field is named, so that a new one cannot be forgotten.
        let Self {
            cull_people,
            measure_coarser,
            scan_groups,
            allocate,
            select_people: _,
            close_queue,
            pose,
            listing,
            depth,
            shadow,
            base,
            count,
        } = &mut passes;
        let listing = match listing {
            Listing::Culled(it) => vec![&mut it.start_draws, &mut it.list_added_draws],
            Listing::Instanced(it) => vec![&mut it.count, &mut it.write_commands, &mut it.list],
        };
        let always = [
            cull_people,
            measure_coarser,
            scan_groups,
            allocate,
            close_queue,
            pose,
            depth,
            base,
            count,
        ];
        for pass in always.into_iter().chain(shadow).chain(listing) {
            *pass = Pass::new(pass.pipeline.clone(), &resources)?;
        }
        Ok(passes)
    }

    pub fn culled(&self) -> Option<&TriangleCull> {
        match &self.listing {
            Listing::Culled(passes) => Some(passes),
            Listing::Instanced(_) => None,
        }
    }
}

fn depth_only(depth: DepthFormat, samples: vk::SampleCountFlags) -> Raster<'static> {
    let depth = Some((depth.format, depth_test(depth.order)));
    Raster { depth, cull: vk::CullModeFlags::BACK, samples, ..Raster::default() }
}
