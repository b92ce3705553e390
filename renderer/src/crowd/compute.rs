//! The crowd's compute passes, in the order that they run.

use std::mem::offset_of;

use super::passes::{InstanceSort, TriangleCull};
use super::{CrowdFrame, CrowdRenderer, View};
use crate::DrawPath;
use crate::shaders::{Allocation, COLUMNS, GROUP};
use crate::vulkan::{Commands, Pass, Stage};

impl CrowdRenderer {
    /// Returns the bytes that it sends.
    pub(super) fn upload(&mut self, commands: &Commands, frame: &CrowdFrame) -> u64 {
        // The frame before may still be reading what this one writes.
        commands
            .barrier(&[Stage::Copy, Stage::Compute, Stage::Draw], &[Stage::Copy, Stage::Compute]);
        let mut bytes = self.staging[frame.in_flight].copy(
            commands,
            frame,
            self.uniforms.people,
            &self.buffers,
        );
        if let Some((timed, evaluation)) = frame.timed.zip(self.evaluation.as_mut()) {
            bytes += evaluation.upload(commands, timed, frame.in_flight);
        }
        commands.write(&self.buffers.uniforms, 0, &[self.uniforms]);
        commands.clear(&self.buffers.totals);
        if self.config.path == DrawPath::Instanced {
            commands.clear(&self.buffers.mesh_counters);
            commands.clear(&self.buffers.commands);
        }
        commands.barrier(&[Stage::Copy], &[Stage::Compute]);
        bytes + size_of_val(&self.uniforms) as u64
    }

    pub(super) fn cull_people(&self, commands: &Commands) {
        run(commands, &self.passes.cull_people, self.uniforms.groups);
    }

    pub(super) fn allocate(&self, commands: &Commands) {
        run(commands, &self.passes.measure_coarser, self.uniforms.groups);
        run(commands, &self.passes.scan_groups, COLUMNS);
        run(commands, &self.passes.allocate, self.uniforms.groups);
    }

    pub(super) fn pose(&self, commands: &Commands) {
        for (pass, dispatch) in [
            (&self.passes.pose_local, offset_of!(Allocation, pose_local)),
            (&self.passes.pose_hierarchy, offset_of!(Allocation, pose_hierarchy)),
        ] {
            pass.bind(commands);
            commands.dispatch_indirect(&self.buffers.allocation, dispatch);
            commands.barrier(&[Stage::Compute], &[Stage::Compute]);
        }
    }

    /// For the first so many views.
    pub(super) fn cull_triangles(
        &self,
        commands: &Commands,
        passes: &TriangleCull,
        views: &[View],
    ) {
        let draws = views.len() as u32 * self.buffers.commands_per_view;
        passes.start_draws.bind(commands);
        commands.push(&passes.start_draws.pipeline, &draws);
        commands.dispatch(draws.div_ceil(GROUP));
        for (index, view) in views.iter().enumerate() {
            commands.barrier(&[Stage::Compute], &[Stage::Compute]);
            commands.bind(&passes.cull, &passes.sets[index]);
            commands.push(&passes.cull, &self.constants(index, view));
            let dispatch = offset_of!(Allocation, cull_triangles) + index * size_of::<[u32; 4]>();
            commands.dispatch_indirect(&self.buffers.allocation, dispatch);
        }
    }

    pub(super) fn sort_instances(&self, commands: &Commands, passes: &InstanceSort) {
        run(commands, &passes.count, self.uniforms.groups);
        run(commands, &passes.write_commands, self.uniforms.view_count);
        run(commands, &passes.list, self.uniforms.groups);
    }
}

/// A dispatch whose results the next one sees.
fn run(commands: &Commands, pass: &Pass, groups: u32) {
    pass.bind(commands);
    commands.dispatch(groups);
    commands.barrier(&[Stage::Compute], &[Stage::Compute]);
}
