//! The crowd's passes alone, for a host that owns its device, command buffer and attachments.
//!
//! Each frame, outside any render pass, call [`CrowdRenderer::prepare`]. Then, inside the host's
//! own dynamic render passes, call [`draw_shadow`](CrowdRenderer::draw_shadow) for each cascade,
//! [`draw_depth`](CrowdRenderer::draw_depth) and [`draw_base`](CrowdRenderer::draw_base). The
//! crowd records the barriers for its own buffers; those for the attachments are the host's.
//! Each call leaves its own pipeline, index buffer, viewport, scissor and front face bound.
//! `examples/host/` is such a host.
//!
//! A host that lets the crowd read its depth has far less of it drawn. It calls
//! [`begin`](CrowdRenderer::begin) and three more steps in place of `prepare`.
//!
//! For split screen, [`select_camera`](CrowdRenderer::select_camera) says which camera those calls
//! are for.

mod buffers;
mod camera;
mod compute;
mod config;
pub(crate) mod decals;
mod draw;
mod evaluation;
#[cfg(test)]
mod geometry_tests;
mod passes;
mod prepared;
mod rasterisers;
mod staging;
mod statistics_pass;
mod steps;
mod tables;
mod targets;
#[cfg(test)]
mod tests;
mod uniforms;

use ash::vk;
use stadium_controller::Catalogue;
use stadium_pack::teams::PatternSheets;
use stadium_pack::{CHUNK_VERTICES, Pack};

use self::camera::CameraState;
pub use self::config::{BaseFormats, CrowdConfig, CrowdFrame, DepthFormat};
use self::decals::Decals;
pub(crate) use self::steps::CameraCulling;
use self::tables::Tables;
use self::targets::NoDepth;
pub(crate) use self::targets::ViewBuffers;
use crate::error::{Error, require};
pub(crate) use crate::shaders::BudgetRange;
use crate::shaders::{SCENERY_ID, VIEWS};
pub use crate::view::{DepthOrder, View};
use crate::vulkan::{Buffer, Heap};
pub use crate::vulkan::{Commands, Device, HostDepth, HostDevice};
use crate::{Budgets, Detail, DrawPath, MAX_PEOPLE};

/// The most cameras in a frame.
pub const MAX_CAMERAS: usize = 16;

/// A pack on a device, with the buffers and pipelines that draw a crowd of it.
pub struct CrowdRenderer {
    config: CrowdConfig,
    cameras: Vec<CameraState>,
    selected: usize,
    tables: Tables,
    /// What the instanced path draws from, in every view.
    mesh_indices: Option<Buffer>,
    catalogue: Catalogue,
    decals: Decals,
    no_depth: NoDepth,
    use_draw_count: bool,
    snapping_reach: f32,
}

impl CrowdRenderer {
    /// Uploads the pack and the pattern sheets, and waits for that.
    pub fn new(
        device: &Device,
        pack: &Pack,
        sheets: &PatternSheets,
        config: &CrowdConfig,
    ) -> Result<Self, Error> {
        let (people, cascades) = (config.id_count, config.cascades);
        require!(
            people <= MAX_PEOPLE,
            "{people} people are too many to draw: the limit is {MAX_PEOPLE}"
        );
        require!(cascades < VIEWS, "{cascades} cascades are too many: the limit is {}", VIEWS - 1);
        require!(config.frames_in_flight > 0, "at least one frame must be in flight");
        require!(
            (1..=MAX_CAMERAS).contains(&config.cameras),
            "{} cameras cannot be drawn: there may be from 1 to {MAX_CAMERAS}",
            config.cameras
        );
        check_budgets(config.budgets, pack, people)?;
        // A draw's vertex offset, which is signed, counts the vertices of all views' chunk slots.
        // And an id in the visibility buffer names one of the camera's.
        let most_chunks =
            (i32::MAX as u32 / CHUNK_VERTICES as u32 / config.views()).min(SCENERY_ID >> 8);
        require!(
            config.budgets.chunks <= most_chunks,
            "a budget of {} chunks is too large: the limit is {most_chunks}",
            config.budgets.chunks
        );

        let tables = Tables::upload(device, pack, sheets)?;
        let mut cameras = Vec::new();
        for _ in 0..config.cameras {
            cameras.push(CameraState::new(device, pack, config, &tables, cameras.first())?);
        }
        Ok(Self {
            config: config.clone(),
            cameras,
            selected: 0,
            tables,
            mesh_indices: (config.path == DrawPath::Instanced)
                .then(|| Buffer::with(device, "indices", &pack.instanced_indices(), Heap::INDEX))
                .transpose()?,
            catalogue: pack.catalogue.clone(),
            decals: Decals::new(device, pack, people),
            no_depth: NoDepth::new(device)?,
            use_draw_count: config.uses_draw_count(device),
            snapping_reach: device.snapping_reach(),
        })
    }

    /// Makes the calls that follow apply to this one of [`CrowdConfig::cameras`]. At first they apply
    /// to camera 0.
    ///
    /// Each camera has its own frame, cascades, velocities and statistics, so their calls may be
    /// interleaved in any order, and they may show different moments.
    pub fn select_camera(&mut self, camera: usize) -> Result<(), Error> {
        let cameras = self.cameras.len();
        require!(
            camera < cameras,
            "there is no camera {camera}: the renderer was made for {cameras}"
        );
        self.selected = camera;
        Ok(())
    }

    /// The records of the frame that has begun, and how many there are.
    pub(crate) fn records(&self) -> (&Buffer, u32) {
        (&self.camera().buffers.records, self.camera().uniforms.people)
    }

    fn camera(&self) -> &CameraState {
        &self.cameras[self.selected]
    }

    fn camera_mut(&mut self) -> &mut CameraState {
        &mut self.cameras[self.selected]
    }

    /// Takes other budgets, from the pack's [`BudgetRange`]. The device must be idle.
    pub(crate) fn set_budgets(&mut self, device: &Device, budgets: Budgets) -> Result<(), Error> {
        if budgets != self.config.budgets {
            let config = CrowdConfig { budgets, ..self.config.clone() };
            for camera in &mut self.cameras {
                camera.set_budgets(device, &config, &self.tables)?;
            }
            self.config = config;
        }
        Ok(())
    }

    fn check(
        &self,
        device: &Device,
        frame: &CrowdFrame,
        depth: Option<&HostDepth>,
    ) -> Result<(), Error> {
        let CrowdConfig { cascades, frames_in_flight, .. } = self.config;
        require!(
            frame.in_flight < frames_in_flight,
            "only {frames_in_flight} frames may be in flight"
        );
        require!(
            frame.cascades.len() <= cascades as usize,
            "the renderer was made for {cascades} cascades"
        );
        require!(
            frame.timed.is_none() || frame.people.is_empty(),
            "a frame has both records and timed states"
        );
        let sound = frame.camera.is_sound() && frame.cascades.iter().all(View::is_sound);
        require!(sound, "a view has no size, or a matrix that is not finite");
        for view in frame.cascades.iter().chain([&frame.camera]) {
            device.check_area("a view", view.far_corner())?;
        }
        require!(
            depth.is_none() || self.config.samples == vk::SampleCountFlags::TYPE_1,
            "a depth with several samples to a pixel cannot be culled by: call `prepare`"
        );
        require!(
            frame.shadow_reach.iter().all(|reach| reach.is_finite() && *reach >= 0.0),
            "a shadow's reach must be finite, and not negative"
        );
        if let Detail::PixelError(pixels) = frame.detail {
            require!(
                pixels.is_finite() && pixels >= 0.0,
                "an error of {pixels} pixels cannot choose a LOD"
            );
        }
        Ok(())
    }
}

fn check_budgets(budgets: Budgets, pack: &Pack, people: u32) -> Result<(), Error> {
    let least = Budgets::least(pack, people);
    for (what, given, least) in [
        ("bones", budgets.bones, least.bones),
        ("chunks", budgets.chunks, least.chunks),
        ("triangles", budgets.triangles, least.triangles),
    ] {
        if given < least {
            return Err(Error::BudgetTooSmall { what, given, least, people });
        }
    }
    Ok(())
}
