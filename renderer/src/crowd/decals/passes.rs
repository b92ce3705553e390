//! Places the decals on their wearers, and draws them all in one call.

use ash::vk;
use bytemuck::Zeroable;

use super::{DecalBuffers, Decals};
use crate::crowd::{CrowdRenderer, DepthOrder, View};
use crate::error::Result;
use crate::shaders::{self, DecalPlacement, GROUP};
use crate::vulkan::{Commands, Pass, Pipeline, Raster, Stage};

pub struct DecalPasses {
    find: Pass,
    place: Pass,
    draw: Pass,
}

impl CrowdRenderer {
    /// The decals on the people and on the scenery.
    pub fn decals(&self) -> &Decals {
        &self.decals
    }

    /// The same, to add to and remove from.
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
        commands.set_viewport(camera.area(), camera.front_face(self.config.depth.order));
        commands.bind_indices(&store.indices, vk::IndexType::UINT32);
        // The host knows the count, but after a draw with a count buffer, lavapipe cuts one that has
        // none to the same count.
        let count = self.use_draw_count.then_some((&store.draw_count, 0));
        commands.draw_indirect(&store.commands, 0, store.count, count);
        self.draw_calls.set(self.draw_calls.get() + 1);
    }

    pub(crate) fn has_decals(&self) -> bool {
        !self.decals.stuck.is_empty()
    }

    /// Makes what the frame's decals need, and records nothing.
    pub(in crate::crowd) fn stage_decals(&mut self, in_flight: usize) -> Result<()> {
        if self.has_decals() && self.passes.decals.is_none() {
            let Decals { store, device, people, .. } = &mut self.decals;
            let store = match store {
                Some(store) => store,
                None => {
                    store.insert(DecalBuffers::new(device, *people, self.config.frames_in_flight)?)
                }
            };
            let crowd = self.tables.resources().chain(self.buffers.resources());
            let resources: Vec<_> = crowd.chain(store.resources()).collect();
            let compute = |shader| Pass::new(Pipeline::compute(device, shader)?, &resources);
            let depth = self.config.depth;
            let raster = Raster {
                colors: &self.config.base.in_order(),
                depth: Some((depth.format, depth.order.test())),
                cull: vk::CullModeFlags::BACK,
                samples: self.config.samples,
                coat: Some(if depth.order == DepthOrder::Reversed { 1.0 } else { -1.0 }),
                ..Raster::default()
            };
            let (corner, coat) = (&shaders::DECAL_CORNER, Some(&shaders::DECAL_COAT));
            self.passes.decals = Some(DecalPasses {
                find: compute(&shaders::FIND_WEARERS)?,
                place: compute(&shaders::PLACE_DECALS)?,
                draw: Pass::new(Pipeline::graphics(device, corner, coat, &raster)?, &resources)?,
            });
        }
        self.decals.stage(in_flight)
    }

    /// After the camera's last selection of people.
    pub(in crate::crowd) fn place_decals(&self, commands: &Commands, camera: &View) {
        let Some((passes, store)) = self.decal_work() else { return };
        passes.find.bind(commands);
        commands.dispatch(self.uniforms.groups);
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
        self.passes.decals.as_ref().zip(self.decals.store.as_ref().filter(|store| store.count > 0))
    }
}
