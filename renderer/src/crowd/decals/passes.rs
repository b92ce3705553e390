//! Places the decals on their wearers, and draws them all in one call.

use std::cell::Cell;

use ash::vk;
use bytemuck::Zeroable;

use super::{DecalBuffers, Decals};
use crate::crowd::{CrowdConfig, CrowdRenderer, DepthOrder, View};
use crate::error::Result;
use crate::shaders::{self, DecalPlacement, DrawCommand, GROUP, Slot};
use crate::view::depth_test;
use crate::vulkan::{
    Buffer, Commands, Device, Heap, Pass, Pipeline, Raster, Resource, Stage, Submission,
};

/// One camera's.
pub struct DecalPasses {
    find: Pass,
    place: Pass,
    draw: Pass,
    commands: Buffer,
    /// How many of those its last frame wrote.
    placed: Cell<u32>,
    /// Only the passes touch them.
    _between_passes: [Buffer; 2],
}

impl DecalPasses {
    fn new(device: &Device, config: &CrowdConfig, shared: &[(&str, Resource)]) -> Result<Self> {
        let most = Decals::BUDGET.decals as u32;
        let commands = Buffer::of::<DrawCommand>(device, "decal commands", most, Heap::INDIRECT)?;
        let slots = Buffer::of::<Slot>(device, "decal slots", most, Heap::STORAGE)?;
        let record_rows = Buffer::of::<u32>(device, "record rows", config.id_count, Heap::STORAGE)?;
        Submission::once(device, |commands| commands.clear(&record_rows))?;
        let own =
            [("decal_commands", &commands), ("decal_slots", &slots), ("record_rows", &record_rows)];
        let resources = [shared, &own.map(|(name, it)| (name, Resource::Buffer(it)))].concat();

        let compute = |shader| Pass::new(Pipeline::compute(device, shader)?, &resources);
        let raster = Raster {
            colors: &config.base.in_order(),
            depth: Some((config.depth.format, depth_test(config.depth.order))),
            cull: vk::CullModeFlags::BACK,
            samples: config.samples,
            coat: Some(if config.depth.order == DepthOrder::Reversed { 1.0 } else { -1.0 }),
            ..Raster::default()
        };
        let (corner, coat) = (&shaders::DECAL_CORNER, Some(&shaders::DECAL_COAT));
        Ok(Self {
            find: compute(&shaders::FIND_WEARERS)?,
            place: compute(&shaders::PLACE_DECALS)?,
            draw: Pass::new(Pipeline::graphics(device, corner, coat, &raster)?, &resources)?,
            commands,
            placed: Cell::new(0),
            _between_passes: [slots, record_rows],
        })
    }
}

impl CrowdRenderer {
    /// The decals on the people and on the scenery.
    pub fn decals(&self) -> &Decals {
        &self.decals
    }

    /// The same, to add to and remove from between frames.
    pub fn decals_mut(&mut self) -> &mut Decals {
        &mut self.decals
    }

    /// Blends the prepared frame's decals into the base pass, once the crowd and the scenery are
    /// both in it. The render pass and `camera` are as for [`Self::draw_base`].
    pub fn draw_decals(&self, commands: &Commands, camera: &View) {
        let Some((passes, store)) = self.decal_work() else { return };
        let Some(recorder) = self.recorder() else { return };
        passes.draw.bind(commands);
        commands.push(&passes.draw.pipeline, &recorder.constants_from(0, camera));
        commands.set_view(camera, self.config.depth.order);
        commands.bind_indices(&store.indices, vk::IndexType::UINT32);
        // The host knows the count, but after a draw with a count buffer, lavapipe cuts one that has
        // none to the same count.
        let count = self.use_draw_count.then_some((&store.draw_count, 0));
        commands.draw_indirect(&passes.commands, 0, passes.placed.get(), count);
        recorder.camera.draw_calls.update(|calls| calls + 1);
    }

    pub(crate) fn has_decals(&self) -> bool {
        !self.decals.stuck.is_empty()
    }

    /// Makes what the frame's decals need, and records nothing.
    pub(in crate::crowd) fn stage_decals(&mut self, flight: usize) -> Result<()> {
        if self.has_decals() && self.camera().decal_passes.is_none() {
            let (Decals { store, device, .. }, config) = (&mut self.decals, &self.config);
            let store = match store {
                Some(store) => store,
                None => store
                    .insert(DecalBuffers::new(device, config.cameras * config.frames_in_flight)?),
            };
            let camera = &mut self.cameras[self.selected];
            let crowd = self.tables.resources().chain(camera.buffers.resources());
            let resources: Vec<_> = crowd.chain(store.resources()).collect();
            camera.decal_passes = Some(DecalPasses::new(device, config, &resources)?);
        }
        self.decals.stage(flight)
    }

    /// After the camera's last selection of people.
    pub(in crate::crowd) fn place_decals(&self, commands: &Commands, camera: &View) {
        let Some((passes, store)) = self.decal_work() else { return };
        passes.placed.set(store.count);
        passes.find.bind(commands);
        commands.dispatch(self.camera().uniforms.groups);
        commands.barrier(&[Stage::Copy, Stage::Compute], &[Stage::Compute]);
        let placement = DecalPlacement {
            clip_from_world: camera.clip_from_world,
            height: camera.pixels().y,
            decals: store.count,
            ..Zeroable::zeroed()
        };
        passes.place.bind(commands);
        commands.push(&passes.place.pipeline, &placement);
        commands.dispatch(store.count.div_ceil(GROUP));
    }

    fn decal_work(&self) -> Option<(&DecalPasses, &DecalBuffers)> {
        self.camera()
            .decal_passes
            .as_ref()
            .zip(self.decals.store.as_ref().filter(|store| store.count > 0))
    }
}
