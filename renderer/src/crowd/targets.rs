//! The buffers whose sizes follow the views', and the descriptor sets that name them.
//!
//! A host gives its views' sizes only with each frame. So these are made then, and replaced when a
//! view outgrows them, while each frame in flight keeps those that it used.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use ash::vk;

use super::passes::TriangleCull;
use super::{CrowdRenderer, HostDepth};
use crate::error::Result;
use crate::shaders::{CAMERA_CELL_SHIFT, CASCADE_CELL_SHIFT, MERGE_TILE, Queue};
use crate::vulkan::{
    Buffer, DescriptorSet, Device, Heap, Image, ImageShape, ImageState, Load, Pipeline, Resource,
    Submission,
};

/// The most bytes that a pixel takes in any one buffer: the camera's surfaces, and a cascade's depth.
const PIXEL_BYTES: [u64; 2] = [16, 4];
/// Rows that the Hi-Z's layout may leave empty: two for each level.
const SPARE_HI_Z_ROWS: u32 = 32;

/// What one view needs.
#[derive(Clone, Copy, Default)]
pub struct Room {
    pub size: [u32; 2],
    pub rasterises: bool,
}

impl Room {
    fn holds(self, other: Self) -> bool {
        let [[width, height], [other_width, other_height]] = [self.size, other.size];
        width >= other_width && height >= other_height && self.rasterises >= other.rasterises
    }

    fn or(self, other: Self) -> Self {
        let size = [0, 1].map(|axis| self.size[axis].max(other.size[axis]));
        Self { size, rasterises: self.rasterises || other.rasterises }
    }
}

/// The cells of the finest level of a view's Hi-Z.
pub fn hi_z_cells(view: usize, size: [u32; 2]) -> [u32; 2] {
    let shift = if view == 0 { CAMERA_CELL_SHIFT } else { CASCADE_CELL_SHIFT };
    size.map(|side| side.div_ceil(1 << shift))
}

pub fn area([width, height]: [u32; 2]) -> u64 {
    u64::from(width) * u64::from(height)
}

pub fn tiles(size: [u32; 2]) -> u64 {
    area(size.map(|side| side.div_ceil(MERGE_TILE)))
}

pub struct Targets {
    pub views: Vec<ViewTargets>,
    pub receivers: Buffer,
    /// The farthest depth in each cell of the host's shadow maps, and whether it has been measured.
    casters: Buffer,
    pub has_casters: AtomicBool,
    /// The room that each cascade has in those two.
    pub receiver_cells: u32,
}

pub struct ViewTargets {
    room: Room,
    pub buffers: ViewBuffers,
    pub select_people: DescriptorSet,
    /// The rest are `None` where their pipeline is never used.
    pub select_chunks: Option<DescriptorSet>,
    pub cull: Option<DescriptorSet>,
    pub reduce_hi_z: Option<DescriptorSet>,
    pub rasterise: Option<DescriptorSet>,
    pub merge_depth: Option<DescriptorSet>,
    pub shade_pixels: Option<DescriptorSet>,
    pub merge_surfaces: Option<DescriptorSet>,
}

/// Those that a view does not use have next to no size.
pub struct ViewBuffers {
    pub hi_z: Buffer,
    pub pixels: Buffer,
    pub tiles: Buffer,
    /// How many of the pixel jobs are the scenery's, which [`Renderer`](crate::Renderer) shades.
    pub scenery_queue: Buffer,
    pixel_jobs: Buffer,
    surfaces: Buffer,
}

impl ViewBuffers {
    fn new(device: &Device, view: usize, room: Room) -> Result<Self> {
        let [across, down] = hi_z_cells(view, room.size);
        let pixels = if room.rasterises { area(room.size) } else { 0 };
        let shaded = if view == 0 { pixels } else { 0 };
        let words = |name, count: u64| Buffer::of::<u32>(device, name, count, Heap::STORAGE);
        Ok(Self {
            hi_z: words("the Hi-Z", area([across, 2 * down + SPARE_HI_Z_ROWS]))?,
            pixels: match view {
                0 => Buffer::of::<u64>(device, "the visibility buffer", pixels, Heap::STORAGE)?,
                _ => words("a cascade's depth buffer", pixels)?,
            },
            tiles: words("touched tiles", tiles(room.size))?,
            scenery_queue: Buffer::of::<Queue>(device, "scenery queue", 1u32, Heap::INDIRECT)?,
            pixel_jobs: words("pixel jobs", shaded)?,
            surfaces: Buffer::of::<[u32; 4]>(device, "shaded pixels", shaded, Heap::STORAGE)?,
        })
    }

    pub fn resources(&self) -> [(&'static str, Resource<'_>); 8] {
        [
            ("hi_z", Resource::Buffer(&self.hi_z)),
            ("pixels", Resource::Buffer(&self.pixels)),
            ("pixels_so_far", Resource::Buffer(&self.pixels)),
            ("depths", Resource::Buffer(&self.pixels)),
            ("tiles", Resource::Buffer(&self.tiles)),
            ("scenery_queue", Resource::Buffer(&self.scenery_queue)),
            ("pixel_jobs", Resource::Buffer(&self.pixel_jobs)),
            ("surfaces", Resource::Buffer(&self.surfaces)),
        ]
    }
}

/// What one frame in flight binds. The sets name the host's depth, so they are made for each frame.
pub struct FrameTargets {
    /// One for each view that has a Hi-Z.
    pub start_hi_z: Vec<DescriptorSet>,
    pub list_pixels: Option<DescriptorSet>,
    pub measure_casters: Option<DescriptorSet>,
    pub widen_casters: Option<DescriptorSet>,
    pub mark_receivers: Option<DescriptorSet>,
    pub targets: Arc<Targets>,
}

/// A texel each, to bind in place of what a host does not give.
pub struct NoDepth([Image; 2]);

impl NoDepth {
    pub fn new(device: &Device) -> Result<Self> {
        let image = |shape| Image::attachment(device, "no depth", shape, vk::Format::D16_UNORM);
        let images = [image(ImageShape::Flat([1, 1]))?, image(ImageShape::Layers(1, 1))?];
        Submission::once(device, |commands| {
            for image in &images {
                commands.render(&[], Some((image, 0, Load::Clear)), || {});
                commands.transition(&[(image, ImageState::Sampled)]);
            }
        })?;
        Ok(Self(images))
    }
}

impl CrowdRenderer {
    /// What each of these views needs. One that is too large for the compute rasteriser's buffers
    /// goes without.
    pub(super) fn rooms(
        &self,
        device: &Device,
        sizes: &[[u32; 2]],
        compute_raster: u32,
    ) -> Vec<Room> {
        let limits = &device.shared.limits;
        let room = |(view, &size): (usize, &[u32; 2])| {
            let fits = area(size) * PIXEL_BYTES[view.min(1)]
                <= limits.max_storage_buffer_range.into()
                && area(size) <= limits.max_texel_buffer_elements.into();
            let raster = self.camera().passes.culled().and_then(|passes| passes.raster_of(view));
            Room { size, rasterises: compute_raster > 0 && fits && raster.is_some() }
        };
        sizes.iter().enumerate().map(room).collect()
    }

    /// Makes room for views of just these sizes, the camera's first. The device must be idle.
    /// Gives the camera's buffers, which then stay until a view is larger.
    pub(crate) fn reserve(
        &mut self,
        device: &Device,
        sizes: &[[u32; 2]],
        compute_raster: u32,
    ) -> Result<&ViewBuffers> {
        self.camera_mut().drop_targets();
        let targets = self.new_targets(device, &self.rooms(device, sizes, compute_raster))?;
        Ok(&self.camera_mut().targets.insert(Arc::new(targets)).views[0].buffers)
    }

    /// The targets as they are if they hold these views, or else larger ones.
    pub(super) fn targets_for(&self, device: &Device, rooms: &[Room]) -> Result<Arc<Targets>> {
        let views = self.camera().targets.iter().flat_map(|targets| &targets.views);
        let mut had = Vec::from_iter(views.map(|view| view.room));
        had.resize(had.len().max(rooms.len()), Room::default());
        let is_enough = had.iter().zip(rooms).all(|(had, &room)| had.holds(room));
        if let Some(targets) = self.camera().targets.as_ref().filter(|_| is_enough) {
            return Ok(Arc::clone(targets));
        }
        for (view, (had, &room)) in had.iter_mut().zip(rooms).enumerate() {
            let both = had.or(room);
            let sizes = vec![both.size; view + 1];
            let fits = !both.rasterises || self.rooms(device, &sizes, 1)[view].rasterises;
            *had = if fits { both } else { room };
        }
        self.new_targets(device, &had).map(Arc::new)
    }

    fn new_targets(&self, device: &Device, rooms: &[Room]) -> Result<Targets> {
        let cells = rooms.iter().skip(1).map(|room| area(hi_z_cells(1, room.size)));
        let receiver_cells = cells.max().unwrap_or(0);
        let all_cells = receiver_cells * (rooms.len() as u64 - 1);
        let view = |(view, &room): (usize, &Room)| self.new_view_targets(device, view, room);
        Ok(Targets {
            views: rooms.iter().enumerate().map(view).collect::<Result<_>>()?,
            receivers: Buffer::of::<u32>(device, "receivers", all_cells, Heap::STORAGE)?,
            casters: Buffer::of::<[u32; 2]>(
                device,
                "the host's casters",
                all_cells,
                Heap::STORAGE,
            )?,
            has_casters: AtomicBool::new(false),
            receiver_cells: receiver_cells as u32,
        })
    }

    fn new_view_targets(&self, device: &Device, view: usize, room: Room) -> Result<ViewTargets> {
        let buffers = ViewBuffers::new(device, view, room)?;
        let indices =
            self.camera().buffers.indices.get(view).map(|it| ("indices", Resource::Buffer(it)));
        let shared = self.tables.resources().chain(self.camera().buffers.resources());
        let resources: Vec<_> = shared.chain(buffers.resources()).chain(indices).collect();
        let bind = |pipeline: Option<&Pipeline>| pipeline.map(|it| it.bind(&resources)).transpose();

        let culled = self.camera().passes.culled();
        let raster = culled.and_then(|it| it.raster_of(view)).filter(|_| room.rasterises);
        let camera =
            culled.and_then(|it| it.camera.as_ref()).filter(|_| view == 0 && room.rasterises);
        Ok(ViewTargets {
            room,
            select_people: self.camera().passes.select_people.bind(&resources)?,
            select_chunks: bind(culled.map(|it| &it.select_chunks))?,
            cull: bind(culled.map(|it| &it.cull))?,
            reduce_hi_z: bind(culled.map(|it| &it.reduce_hi_z))?,
            rasterise: bind(raster.map(|it| &it.rasterise))?,
            merge_depth: bind(raster.map(|it| &it.merge_depth))?,
            shade_pixels: bind(camera.map(|it| &it.shade_pixels))?,
            merge_surfaces: bind(camera.map(|it| &it.merge_surfaces))?,
            buffers,
        })
    }

    /// The sets for a frame of so many views.
    pub(super) fn frame_targets(
        &self,
        targets: Arc<Targets>,
        views: usize,
        depth: Option<&HostDepth>,
    ) -> Result<FrameTargets> {
        let [no_depth, no_maps] = self.no_depth.0.each_ref().map(Resource::Image);
        let maps = depth.and_then(|depth| depth.shadow_maps);
        let shared = [
            ("host_depth", depth.map_or(no_depth, |depth| Resource::View(depth.camera))),
            ("host_shadow_maps", maps.map_or(no_maps, Resource::View)),
            ("nearest", Resource::Sampler(&self.tables.nearest)),
            ("receivers", Resource::Buffer(&targets.receivers)),
            ("casters", Resource::Buffer(&targets.casters)),
            ("marking", Resource::Buffer(&self.camera().buffers.marking)),
            ("queue", Resource::Buffer(&self.camera().buffers.queue)),
        ];
        let bind = |pipeline: &Pipeline, view: usize| {
            pipeline.bind(&[&shared[..], &targets.views[view].buffers.resources()].concat())
        };
        let culled = self.camera().passes.culled();
        let by_depth = culled.filter(|_| depth.is_some());
        let for_camera = |pipeline: Option<&Pipeline>| pipeline.map(|it| bind(it, 0)).transpose();
        let pyramids = 0..if by_depth.is_some() { views } else { 1 };
        let start = |view| culled.map(|passes| bind(passes.start_hi_z(view), view));
        Ok(FrameTargets {
            start_hi_z: pyramids.filter_map(start).collect::<Result<_>>()?,
            list_pixels: for_camera(culled.and_then(|it| Some(&it.camera.as_ref()?.list_pixels)))?,
            measure_casters: for_camera(by_depth.map(|it| &it.measure_casters))?,
            widen_casters: for_camera(by_depth.map(|it| &it.widen_casters))?,
            mark_receivers: for_camera(by_depth.map(|it| &it.mark_receivers))?,
            targets,
        })
    }
}

impl TriangleCull {
    pub fn start_hi_z(&self, view: usize) -> &Pipeline {
        if view == 0 { &self.start_camera_hi_z } else { &self.start_cascade_hi_z }
    }
}
