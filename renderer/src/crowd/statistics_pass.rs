//! The statistics shader, and reading what it counted.

use super::CrowdRenderer;
use crate::error::Result;
use crate::shaders::CrowdCounts;
use crate::vulkan::{Buffer, Commands, Device, Heap, Stage};
use crate::{BufferUse, DrawPath, LodStatistics, Statistics, ViewStatistics};

/// Workgroups for each view. They are few, so that their threads seldom add to the same counter.
const GROUPS: u32 = 16;

pub struct StatisticsPass {
    device: Device,
    frames: Vec<FrameCounts>,
    /// Bones, chunks and triangles.
    peaks: [u32; 3],
}

/// One frame in flight's counts, and what the host knows of it.
struct FrameCounts {
    download: Buffer,
    /// Zero until the frame is counted, and once it has been read.
    views: usize,
    draw_calls: u32,
    upload_bytes: u64,
}

impl StatisticsPass {
    pub fn new(device: &Device, frames_in_flight: usize) -> Result<Self> {
        let frame = |_| {
            let download =
                Buffer::of::<CrowdCounts>(device, "crowd count download", 1u32, Heap::Download)?;
            Ok(FrameCounts { download, views: 0, draw_calls: 0, upload_bytes: 0 })
        };
        Ok(Self {
            device: device.clone(),
            frames: (0..frames_in_flight).map(frame).collect::<Result<_>>()?,
            peaks: [0; 3],
        })
    }
}

impl CrowdRenderer {
    /// Records the statistics shader for the prepared frame: after its draws, outside a render pass.
    pub fn count(&mut self, commands: &Commands) {
        let camera = self.camera_mut();
        let Some(prepared) = &camera.prepared else { return };
        let (frame, counts) =
            (&mut camera.statistics_pass.frames[prepared.in_flight], &camera.buffers.counts);
        (frame.views, frame.draw_calls) =
            (camera.uniforms.view_count as usize, camera.draw_calls.get());
        frame.upload_bytes = camera.upload_bytes;
        commands.labelled("statistics", || {
            commands.barrier(&[Stage::Copy, Stage::Compute], &[Stage::Copy]);
            commands.clear(counts);
            commands.barrier(&[Stage::Copy, Stage::Compute], &[Stage::Compute]);
            camera.passes.count.bind(commands);
            commands.dispatch_grid([GROUPS, camera.uniforms.view_count]);
            commands.barrier(&[Stage::Compute], &[Stage::Copy]);
            commands.copy(counts, &frame.download, counts.bytes);
            commands.barrier(&[Stage::Copy], &[Stage::Host]);
        });
    }

    /// What [`Self::count`] found in this frame in flight, which must be done on the device.
    /// Each count is handed over once. Times and queries are the host's to fill in.
    pub fn take_statistics(&mut self, in_flight: usize) -> Option<Statistics> {
        let camera = &mut self.cameras[self.selected];
        let frame =
            camera.statistics_pass.frames.get_mut(in_flight).filter(|frame| frame.views > 0)?;
        let counts: CrowdCounts =
            bytemuck::pod_read_unaligned(&frame.download.mapped()[..size_of::<CrowdCounts>()]);
        let view = |view: usize| ViewStatistics {
            people: counts.people[view],
            chunks: match self.config.path {
                DrawPath::Culled => counts.chunks[view],
                DrawPath::Instanced => counts.chunk_slots[view],
            },
            vertices: counts.vertices[view],
            triangles_in: match self.config.path {
                DrawPath::Culled => counts.triangles_in[view],
                DrawPath::Instanced => counts.triangles_hardware[view],
            },
            triangles_drawn: counts.triangles_compute[view] + counts.triangles_hardware[view],
            triangles_hardware: counts.triangles_hardware[view],
        };
        let most = |views: [u32; 5]| views.into_iter().max().unwrap_or(0);
        let mut buffer = |at: usize, used: u32, capacity| {
            camera.statistics_pass.peaks[at] = camera.statistics_pass.peaks[at].max(used);
            BufferUse { used, peak: camera.statistics_pass.peaks[at], capacity }
        };
        let budgets = self.config.budgets;
        let lods = counts.lod_people.into_iter().zip(counts.lod_bones);
        // The camera's are drawn by the prepass too.
        let again = if self.config.prepass { counts.triangles_hardware[0] } else { 0 };
        Some(Statistics {
            posed: counts.posed,
            triangles_hardware: counts
                .triangles_hardware
                .into_iter()
                .chain([again])
                .map(u64::from)
                .sum(),
            device_bytes: camera.statistics_pass.device.allocated_bytes(),
            camera: view(0),
            cascades: (1..std::mem::take(&mut frame.views)).map(view).collect(),
            lods: lods.map(|(people, bones)| LodStatistics { people, bones }).collect(),
            bones: buffer(0, counts.bones, budgets.bones),
            chunks: buffer(1, most(counts.chunk_slots), budgets.chunks),
            triangles: buffer(2, most(counts.triangle_room), budgets.triangles),
            pose_bytes: camera.buffers.bones.bytes,
            draw_calls: frame.draw_calls,
            upload_bytes: frame.upload_bytes,
            overflow: counts.biases != 0,
            triangles_queried: None,
            pass_ms: Vec::new(),
        })
    }
}
