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

mod budgets;
mod buffers;
mod compute;
mod config;
pub(crate) mod decals;
mod draw;
mod evaluation;
mod geometry;
mod passes;
mod prepared;
mod staging;
mod statistics_pass;
mod steps;
mod tables;
mod targets;
#[cfg(test)]
mod tests;
mod uniforms;

use std::cell::Cell;
use std::sync::Arc;

use ash::vk;
use stadium_controller::Catalogue;
use stadium_pack::teams::PatternSheets;
use stadium_pack::{CHUNK_VERTICES, Pack};

pub(crate) use self::budgets::BudgetRange;
use self::buffers::Buffers;
pub use self::config::{BaseFormats, CrowdConfig, CrowdFrame, DepthFormat};
use self::decals::Decals;
use self::evaluation::Evaluation;
use self::passes::Passes;
use self::prepared::Prepared;
use self::staging::{Ranges, Staging};
use self::statistics_pass::StatisticsPass;
pub(crate) use self::steps::CameraCulling;
use self::tables::Tables;
pub(crate) use self::targets::ViewBuffers;
use self::targets::{FrameTargets, NoDepth, Targets};
use crate::error::{Error, require};
use crate::shaders::{CrowdUniforms, SCENERY_ID, VIEWS};
pub use crate::view::{DepthOrder, View};
use crate::vulkan::{Buffer, Heap};
pub use crate::vulkan::{Commands, Device, HostDepth, HostDevice};
use crate::{Budgets, Detail, DrawPath, MAX_PEOPLE};

/// A pack on a device, with the buffers and pipelines that draw a crowd of it.
pub struct CrowdRenderer {
    config: CrowdConfig,
    passes: Passes,
    buffers: Buffers,
    tables: Tables,
    /// What the instanced path draws from, in every view.
    mesh_indices: Option<Buffer>,
    staging: Vec<Staging>,
    /// Made when the first timed frame is drawn.
    evaluation: Option<Evaluation>,
    catalogue: Catalogue,
    upload_bytes: u64,
    statistics_pass: StatisticsPass,
    decals: Decals,
    /// As of the last frame that was prepared.
    uniforms: CrowdUniforms,
    prepared: Option<Prepared>,
    /// The newest, and those of each frame in flight.
    targets: Option<Arc<Targets>>,
    flights: Vec<Option<FrameTargets>>,
    no_depth: NoDepth,
    draw_calls: Cell<u32>,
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
        config.budgets.check(pack, people)?;
        // A draw's vertex offset, which is signed, counts the vertices of all views' chunk slots.
        // And an id in the visibility buffer names one of the camera's.
        let most_chunks =
            (i32::MAX as u32 / CHUNK_VERTICES as u32 / config.views()).min(SCENERY_ID >> 8);
        require!(
            config.budgets.chunks <= most_chunks,
            "a budget of {} chunks is too large: the limit is {most_chunks}",
            config.budgets.chunks
        );

        let buffers = Buffers::new(device, pack.lods.len() as u32, config)?;
        let tables = Tables::upload(device, pack, sheets)?;
        let ranges = Ranges::new(&pack.catalogue, people);
        Ok(Self {
            config: config.clone(),
            passes: Passes::new(device, config, &tables, &buffers)?,
            uniforms: CrowdUniforms::new(pack, config, buffers.commands_per_view),
            buffers,
            tables,
            mesh_indices: (config.path == DrawPath::Instanced)
                .then(|| Buffer::with(device, "indices", &pack.instanced_indices(), Heap::INDEX))
                .transpose()?,
            staging: (0..config.frames_in_flight)
                .map(|_| Staging::new(device, ranges))
                .collect::<Result<_, _>>()?,
            evaluation: None,
            catalogue: pack.catalogue.clone(),
            upload_bytes: 0,
            statistics_pass: StatisticsPass::new(device, config.frames_in_flight)?,
            decals: Decals::new(device, pack, people),
            prepared: None,
            targets: None,
            flights: (0..config.frames_in_flight).map(|_| None).collect(),
            no_depth: NoDepth::new(device)?,
            draw_calls: Cell::new(0),
            use_draw_count: config.uses_draw_count(device),
            snapping_reach: device.snapping_reach(),
        })
    }

    /// Takes other budgets, from the pack's [`BudgetRange`]. The device must be idle.
    pub(crate) fn set_budgets(&mut self, device: &Device, budgets: Budgets) -> Result<(), Error> {
        if budgets != self.config.budgets {
            self.drop_targets();
            let config = CrowdConfig { budgets, ..self.config.clone() };
            let buffers = Buffers::new(device, self.uniforms.meshes, &config)?;
            self.passes = Passes::new(device, &config, &self.tables, &buffers)?;
            self.uniforms.set_budgets(budgets, buffers.commands_per_view);
            (self.config, self.buffers, self.evaluation) = (config, buffers, None);
        }
        Ok(())
    }

    /// Returns how many records the device will have.
    fn stage(&mut self, device: &Device, frame: &CrowdFrame) -> Result<u32, Error> {
        let CrowdConfig { id_count, frames_in_flight, .. } = self.config;
        let count = match frame.timed {
            Some(timed) => {
                let evaluation = match &mut self.evaluation {
                    Some(evaluation) => evaluation,
                    none => none.insert(Evaluation::new(
                        device,
                        id_count,
                        frames_in_flight,
                        &self.buffers.records,
                    )?),
                };
                evaluation.stage(timed, frame.in_flight, &self.catalogue)?;
                timed.states().len() as u32
            }
            None => self.staging[frame.in_flight].fill_records(frame)?,
        };
        self.staging[frame.in_flight].fill_choices(frame);
        Ok(count)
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
