//! What each camera of a frame has to itself. The pack, the pipelines and the decals are shared.

use std::cell::Cell;
use std::sync::Arc;

use stadium_controller::Catalogue;
use stadium_pack::Pack;

use super::buffers::Buffers;
use super::decals::DecalPasses;
use super::evaluation::Evaluation;
use super::passes::Passes;
use super::prepared::Prepared;
use super::staging::{Ranges, Staging};
use super::statistics_pass::StatisticsPass;
use super::tables::Tables;
use super::targets::{FrameTargets, Targets};
use super::{CrowdConfig, CrowdFrame};
use crate::DrawPath;
use crate::error::Result;
use crate::shaders::CrowdUniforms;
use crate::vulkan::Device;

pub struct CameraState {
    pub passes: Passes,
    /// Made when the first decal is drawn.
    pub decal_passes: Option<DecalPasses>,
    pub buffers: Buffers,
    pub staging: Vec<Staging>,
    /// Made when the first timed frame is drawn.
    pub evaluation: Option<Evaluation>,
    pub upload_bytes: u64,
    pub statistics_pass: StatisticsPass,
    /// As of the last frame that was prepared.
    pub uniforms: CrowdUniforms,
    pub prepared: Option<Prepared>,
    /// The newest, and those of each frame in flight.
    pub targets: Option<Arc<Targets>>,
    pub flights: Vec<Option<FrameTargets>>,
    pub draw_calls: Cell<u32>,
}

impl CameraState {
    /// It shares the pipelines of `other`.
    pub fn new(
        device: &Device,
        pack: &Pack,
        config: &CrowdConfig,
        tables: &Tables,
        other: Option<&Self>,
    ) -> Result<Self> {
        let buffers = Buffers::new(device, pack.lods.len() as u32, config)?;
        let ranges = Ranges::new(&pack.catalogue, config.id_count);
        let mut uniforms = CrowdUniforms::new(pack);
        uniforms.instanced = u32::from(config.path == DrawPath::Instanced);
        uniforms.set_budgets(config.budgets, buffers.commands_per_view);
        Ok(Self {
            passes: match other {
                Some(other) => other.passes.rebound(tables, &buffers)?,
                None => Passes::new(device, config, tables, &buffers)?,
            },
            decal_passes: None,
            buffers,
            staging: (0..config.frames_in_flight)
                .map(|_| Staging::new(device, ranges))
                .collect::<Result<_>>()?,
            evaluation: None,
            upload_bytes: 0,
            statistics_pass: StatisticsPass::new(device, config.frames_in_flight)?,
            uniforms,
            prepared: None,
            targets: None,
            flights: (0..config.frames_in_flight).map(|_| None).collect(),
            draw_calls: Cell::new(0),
        })
    }

    /// Makes its buffers again, for other budgets. The device must be idle.
    pub fn set_budgets(
        &mut self,
        device: &Device,
        config: &CrowdConfig,
        tables: &Tables,
    ) -> Result<()> {
        self.drop_targets();
        let buffers = Buffers::new(device, self.uniforms.meshes, config)?;
        self.passes = self.passes.rebound(tables, &buffers)?;
        self.uniforms.set_budgets(config.budgets, buffers.commands_per_view);
        (self.buffers, self.evaluation, self.decal_passes) = (buffers, None, None);
        Ok(())
    }

    pub fn drop_targets(&mut self) {
        self.flights.fill_with(|| None);
        (self.targets, self.prepared) = (None, None);
    }

    /// Returns how many records the device will have.
    pub fn stage(
        &mut self,
        device: &Device,
        config: &CrowdConfig,
        catalogue: &Catalogue,
        frame: &CrowdFrame,
    ) -> Result<u32> {
        let count = match frame.timed {
            Some(timed) => {
                let evaluation = match &mut self.evaluation {
                    Some(evaluation) => evaluation,
                    none => none.insert(Evaluation::new(
                        device,
                        config.id_count,
                        config.frames_in_flight,
                        &self.buffers.records,
                    )?),
                };
                evaluation.stage(timed, frame.in_flight, catalogue)?;
                timed.states().len() as u32
            }
            None => self.staging[frame.in_flight].fill_records(frame)?,
        };
        self.staging[frame.in_flight].fill_choices(frame);
        Ok(count)
    }
}
