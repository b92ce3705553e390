//! Puts each pass on Tracy's GPU timeline.

use stadium_profiling::tracy_client::{Client, GpuContext, GpuContextType};

use crate::Gpu;
use crate::error::Result;
use crate::vulkan::{PassTimer, Submission};

/// Whether a profiler is attached. Nothing is measured or queued for one that is not.
pub fn is_watched() -> bool {
    Client::running().is_some() && Client::is_connected()
}

pub struct Timeline(Option<GpuContext>);

impl Timeline {
    /// Reads the device's clock once, which Tracy sets against its own.
    pub fn new(gpu: &Gpu) -> Result<Self> {
        let mut pass_timer = PassTimer::new(&gpu.device, 1, gpu.timestamp_bits)?;
        Submission::once(&gpu.device, |commands| {
            pass_timer.start(commands, true);
            pass_timer.lap(commands, "now");
        })?;
        let period = gpu.device.shared.limits.timestamp_period;
        Ok(Self(pass_timer.laps()?.first().and_then(|&(_, [_, now])| {
            Client::start()
                .new_gpu_context(Some(gpu.name()), GpuContextType::Vulkan, now as i64, period)
                .ok()
        })))
    }

    /// Adds a finished frame's passes.
    pub fn add(&self, laps: &[(&str, [u64; 2])]) {
        let Some(context) = self.0.as_ref().filter(|_| is_watched()) else { return };
        for &(name, [start, end]) in laps {
            if let Ok(mut zone) = context.span_alloc(name, "draw", file!(), line!()) {
                zone.end_zone();
                zone.upload_timestamp_start(start as i64);
                zone.upload_timestamp_end(end as i64);
            }
        }
    }
}
