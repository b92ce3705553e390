//! The crowd's passes alone, for a host that owns its device, command buffer and attachments.
//!
//! Each frame, outside any render pass, call [`CrowdRenderer::prepare`]. Then, inside the host's
//! own dynamic render passes, call [`draw_shadow`](CrowdRenderer::draw_shadow) for each cascade,
//! [`draw_depth`](CrowdRenderer::draw_depth) and [`draw_base`](CrowdRenderer::draw_base). The
//! crowd records the barriers for its own buffers; those for the attachments are the host's.
//! Each call leaves its own pipeline, index buffer, viewport, scissor and front face bound.
//! `examples/host/` is such a host.

mod budgets;
mod buffers;
mod compute;
mod config;
pub(crate) mod decals;
mod draw;
mod evaluation;
mod passes;
mod staging;
mod statistics_pass;
mod tables;
#[cfg(test)]
mod tests;
mod uniforms;

use std::cell::Cell;

use stadium_controller::Catalogue;
use stadium_pack::teams::PatternSheets;
use stadium_pack::{CHUNK_VERTICES, Pack};
use stadium_profiling::profile;

pub(crate) use self::budgets::BudgetRange;
use self::buffers::Buffers;
pub use self::config::{BaseFormats, CrowdConfig, CrowdFrame, DepthFormat};
use self::decals::Decals;
use self::evaluation::Evaluation;
use self::passes::{Listing, Passes};
use self::staging::{Ranges, Staging};
use self::statistics_pass::StatisticsPass;
use self::tables::Tables;
use crate::error::{Error, require};
use crate::shaders::{CrowdUniforms, VIEWS};
pub use crate::view::{DepthOrder, View};
use crate::vulkan::{Buffer, Heap, Stage};
pub use crate::vulkan::{Commands, Device, HostDevice};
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
    cascades: Vec<View>,
    in_flight: usize,
    draw_calls: Cell<u32>,
    use_draw_count: bool,
    /// The step of the rasteriser's grid, in pixels.
    subpixel: f32,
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
        let most_chunks = i32::MAX as u32 / CHUNK_VERTICES as u32 / config.views();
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
            cascades: Vec::new(),
            in_flight: 0,
            draw_calls: Cell::new(0),
            use_draw_count: config.uses_draw_count(device),
            subpixel: 0.5f32.powi(device.shared.limits.sub_pixel_precision_bits as i32),
        })
    }

    /// Takes other budgets, from the pack's [`BudgetRange`]. The device must be idle.
    pub(crate) fn set_budgets(&mut self, device: &Device, budgets: Budgets) -> Result<(), Error> {
        if budgets != self.config.budgets {
            let config = CrowdConfig { budgets, ..self.config.clone() };
            let buffers = Buffers::new(device, self.uniforms.meshes, &config)?;
            self.passes = Passes::new(device, &config, &self.tables, &buffers)?;
            self.uniforms.set_budgets(budgets, buffers.commands_per_view);
            (self.config, self.buffers, self.evaluation) = (config, buffers, None);
        }
        Ok(())
    }

    /// Records all of a frame's compute work, outside a render pass. `after_pass` is called with
    /// each pass's name once it is recorded, which is the place for a timestamp.
    /// On an error, nothing is recorded.
    pub fn prepare(
        &mut self,
        commands: &Commands,
        frame: &CrowdFrame,
        mut after_pass: impl FnMut(&'static str),
    ) -> Result<(), Error> {
        profile!("prepare the crowd");
        self.check(commands.device, frame)?;
        let people = self.stage(commands.device, frame)?;
        self.stage_decals(frame.in_flight)?;
        self.uniforms.advance(&self.config, frame, people);
        frame.cascades.clone_into(&mut self.cascades);
        self.in_flight = frame.in_flight;
        self.draw_calls.set(0);

        self.upload_bytes = commands.labelled("upload", || self.upload(commands, frame));
        after_pass("upload");
        let mut pass = |name, record: &dyn Fn()| {
            commands.labelled(name, record);
            after_pass(name);
        };
        if let Some(evaluation) = frame.timed.and(self.evaluation.as_ref()) {
            pass("evaluate", &|| evaluation.evaluate(commands, people));
        }
        pass("cull_people", &|| self.cull_people(commands));
        pass("allocate", &|| self.allocate(commands));
        pass("pose", &|| self.pose(commands));
        match &self.passes.listing {
            Listing::Culled(cull) => {
                let views = [&[frame.camera], frame.cascades].concat();
                pass("cull_triangles", &|| self.cull_triangles(commands, cull, &views));
            }
            Listing::Instanced(sort) => {
                pass("sort_instances", &|| self.sort_instances(commands, sort))
            }
        }
        self.place_decals(commands, &frame.camera);
        commands.barrier(&[Stage::Copy, Stage::Compute], &[Stage::Draw]);
        Ok(())
    }

    /// Culls the camera's triangles again, outside a render pass, to draw the same frame with
    /// another jitter.
    pub fn rejitter(&self, commands: &Commands, camera: &View) {
        self.draw_calls.set(self.cascades.len() as u32);
        if let Listing::Culled(cull) = &self.passes.listing {
            commands.barrier(&[Stage::Compute, Stage::Draw], &[Stage::Compute]);
            self.cull_triangles(commands, cull, &[*camera]);
            commands.barrier(&[Stage::Compute], &[Stage::Draw]);
        }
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

    fn check(&self, device: &Device, frame: &CrowdFrame) -> Result<(), Error> {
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
        if let Detail::PixelError(pixels) = frame.detail {
            require!(
                pixels.is_finite() && pixels >= 0.0,
                "an error of {pixels} pixels cannot choose a LOD"
            );
        }
        Ok(())
    }
}
