//! What the device measures: time by pass, and triangles drawn.

use ash::vk;

use super::owned::Owned;
use super::{Commands, Device};
use crate::error::Result;

/// Times one frame's passes, each from the end of the one before.
pub struct PassTimer {
    pool: Pool,
    laps: Vec<&'static str>,
    valid_bits: u32,
    running: bool,
}

impl PassTimer {
    pub fn new(device: &Device, most_laps: u32, valid_bits: u32) -> Result<Self> {
        let info = vk::QueryPoolCreateInfo::default().query_type(vk::QueryType::TIMESTAMP);
        let pool = Pool::new(device, "pass times", &info.query_count(most_laps + 1))?;
        Ok(Self { pool, laps: Vec::new(), valid_bits, running: false })
    }

    /// Starts a frame. A timer that is not wanted records nothing.
    pub fn start(&mut self, commands: &Commands, wanted: bool) {
        self.laps.clear();
        self.running = wanted && self.valid_bits > 0;
        if self.running {
            self.pool.reset(commands);
            self.lap(commands, "start");
        }
    }

    pub fn lap(&mut self, commands: &Commands, pass: &'static str) {
        let (query, stage) = (self.laps.len() as u32, vk::PipelineStageFlags2::ALL_COMMANDS);
        if self.running && query < self.pool.queries {
            // SAFETY: the query is in the pool, and was reset by `start`.
            unsafe {
                commands.device.raw().cmd_write_timestamp2(
                    commands.raw,
                    stage,
                    *self.pool.raw,
                    query,
                )
            };
            self.laps.push(pass);
        }
    }

    /// Each lap's name, and the device's clock at its start and its end, once the frame is done.
    pub fn laps(&self) -> Result<Vec<(&'static str, [u64; 2])>> {
        let ticks = self.pool.read(self.laps.len())?;
        Ok(self.laps.iter().skip(1).copied().zip(ticks.array_windows().copied()).collect())
    }

    /// Milliseconds by pass. Laps of one name are summed.
    pub fn read(&self) -> Result<Vec<(&'static str, f32)>> {
        let tick_ms = self.pool.raw.device.shared.limits.timestamp_period * 1e-6;
        let mut passes: Vec<(&str, f32)> = Vec::new();
        for (name, [start, end]) in self.laps()? {
            let elapsed = end.wrapping_sub(start) & (u64::MAX >> (64 - self.valid_bits));
            // A driver may stamp two laps out of order, which wraps to a huge time.
            let ms =
                if elapsed >> (self.valid_bits - 1) == 0 { elapsed as f32 * tick_ms } else { 0.0 };
            match passes.iter_mut().find(|(pass, _)| *pass == name) {
                Some((_, sum)) => *sum += ms,
                None => passes.push((name, ms)),
            }
        }
        Ok(passes)
    }
}

/// A pipeline-statistics query for the triangles that draws assemble.
pub struct TriangleCounter(Pool);

impl TriangleCounter {
    pub fn new(device: &Device) -> Result<Self> {
        let info = vk::QueryPoolCreateInfo::default()
            .query_type(vk::QueryType::PIPELINE_STATISTICS)
            .pipeline_statistics(vk::QueryPipelineStatisticFlags::INPUT_ASSEMBLY_PRIMITIVES);
        Pool::new(device, "triangle count", &info.query_count(1)).map(Self)
    }

    /// Readies it for one count, outside a render pass.
    pub fn reset(&self, commands: &Commands) {
        self.0.reset(commands);
    }

    /// Counts the triangles of the draws that `body` records.
    pub fn count(&self, commands: &Commands, body: impl FnOnce()) {
        let (device, pool) = (commands.device.raw(), *self.0.raw);
        // SAFETY: the query has been reset.
        unsafe { device.cmd_begin_query(commands.raw, pool, 0, vk::QueryControlFlags::empty()) };
        body();
        // SAFETY: the query is active.
        unsafe { device.cmd_end_query(commands.raw, pool, 0) };
    }

    pub fn read(&self) -> Result<u64> {
        Ok(self.0.read(1)?[0])
    }
}

struct Pool {
    raw: Owned<vk::QueryPool>,
    queries: u32,
}

impl Pool {
    fn new(device: &Device, name: &str, info: &vk::QueryPoolCreateInfo) -> Result<Self> {
        // SAFETY: pipeline statistics are only asked for where the feature is on.
        let raw = device.own(name, unsafe { device.raw().create_query_pool(info, None) })?;
        Ok(Self { raw, queries: info.query_count })
    }

    fn reset(&self, commands: &Commands) {
        // SAFETY: the buffer is recording, outside a render pass.
        unsafe {
            commands.device.raw().cmd_reset_query_pool(commands.raw, *self.raw, 0, self.queries)
        };
    }

    fn read(&self, queries: usize) -> Result<Vec<u64>> {
        let mut values = vec![0; queries];
        if queries > 0 {
            let flags = vk::QueryResultFlags::TYPE_64 | vk::QueryResultFlags::WAIT;
            // SAFETY: these queries were submitted.
            unsafe {
                self.raw.device.raw().get_query_pool_results(*self.raw, 0, &mut values, flags)
            }?;
        }
        Ok(values)
    }
}
