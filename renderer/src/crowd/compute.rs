//! The crowd's compute passes. `steps.rs` has the order that they run in.

use std::mem::offset_of;
use std::ops::Range;
use std::sync::atomic::Ordering;

use stadium_controller::Record;

use super::CrowdFrame;
use super::camera::CameraState;
use super::passes::{InstanceSort, TriangleCull};
use super::prepared::Recorder;
use super::targets::{area, hi_z_cells, tiles};
use crate::shaders::{
    Allocation, CELL_GROUP, COLUMNS, CrowdView, GROUP, LIST_BLOCK_HEIGHT, LIST_BLOCK_WIDTH,
    RECEIVER_BLOCK, TESTED_CELLS,
};
use crate::vulkan::{Commands, DescriptorSet, Pass, Pipeline, Stage};

impl CameraState {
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
        if self.passes.culled().is_none() {
            commands.clear(&self.buffers.mesh_counters);
            commands.clear(&self.buffers.commands);
        }
        commands.barrier(&[Stage::Copy], &[Stage::Compute]);
        bytes + size_of_val(&self.uniforms) as u64
    }

    /// Keeps the records until the next frame, which may yet need to pose them.
    pub(super) fn keep_records(&self, commands: &Commands) {
        let [offset, bytes] = [self.uniforms.first_row, self.uniforms.people]
            .map(|rows| u64::from(rows) * size_of::<Record>() as u64);
        commands.barrier(&[Stage::Copy, Stage::Compute], &[Stage::Copy]);
        commands.copy_to_offset(&self.buffers.records, &self.buffers.kept_records, offset, bytes);
        commands.barrier(&[Stage::Copy], &[Stage::Compute]);
    }

    pub(super) fn cull_people(&self, commands: &Commands) {
        run(commands, &self.passes.cull_people, self.uniforms.groups);
    }

    pub(super) fn allocate(&self, commands: &Commands) {
        run(commands, &self.passes.measure_coarser, self.uniforms.groups);
        run(commands, &self.passes.scan_groups, COLUMNS);
        run(commands, &self.passes.allocate, self.uniforms.groups);
    }

    /// Poses those whom a selection has queued.
    pub(super) fn pose(&self, commands: &Commands) {
        self.close_queue(commands, GROUP);
        self.passes.pose.bind(commands);
        self.dispatch_queue(commands);
    }

    pub(super) fn sort_instances(&self, commands: &Commands, passes: &InstanceSort) {
        run(commands, &passes.count, self.uniforms.groups);
        run(commands, &passes.write_commands, self.uniforms.view_count);
        run(commands, &passes.list, self.uniforms.groups);
    }

    fn close_queue(&self, commands: &Commands, per_group: u32) {
        commands.push(&self.passes.close_queue.pipeline, &per_group);
        run(commands, &self.passes.close_queue, 1);
    }

    fn dispatch_queue(&self, commands: &Commands) {
        commands.dispatch_indirect(&self.buffers.queue, 0);
        finish(commands);
    }
}

impl Recorder<'_> {
    /// Empties these views' draws and their compute rasterisers' buffers.
    pub fn start_views(self, commands: &Commands, passes: &TriangleCull, views: Range<usize>) {
        let (buffers, chunks) = (&self.camera.buffers, u64::from(self.crowd.config.budgets.chunks));
        commands.fill(&buffers.drawn, views.start as u64 * chunks..views.end as u64 * chunks, 0);
        for index in views.clone().filter(|&index| self.frame.compute_raster[index] > 0) {
            let words = area(self.frame.view(index).size) * if index == 0 { 2 } else { 1 };
            commands.fill(&self.targets(index).buffers.pixels, 0..words, 0);
        }
        commands.push(&passes.start_draws.pipeline, &[views.start as u32, views.len() as u32]);
        let draws = views.len() as u32 * buffers.commands_per_view;
        run(commands, &passes.start_draws, draws.div_ceil(GROUP));
    }

    /// Marks no tile as touched, so that only what is rasterised from here on is merged.
    pub fn clear_tiles(self, commands: &Commands, views: Range<usize>) {
        for index in views {
            let words = 0..tiles(self.frame.view(index).size);
            commands.fill(&self.targets(index).buffers.tiles, words, 0);
        }
    }

    pub fn mark_receivers(self, commands: &Commands, passes: &TriangleCull) {
        commands.clear(&self.sets.targets.receivers);
        commands.write(&self.camera.buffers.marking, 0, &[self.receiver_uniforms()]);
        commands.barrier(&[Stage::Copy], &[Stage::Compute]);
        if self.frame.has_new_casters.take() {
            for (pipeline, set) in [
                (&passes.measure_casters, &self.sets.measure_casters),
                (&passes.widen_casters, &self.sets.widen_casters),
            ] {
                for index in self.frame.cascade_views() {
                    bind(commands, pipeline, set, &self.constants(index));
                    cover(commands, hi_z_cells(index, self.frame.view(index).size));
                }
                finish(commands);
            }
            self.sets.targets.has_casters.store(true, Ordering::Relaxed);
        }
        bind(commands, &passes.mark_receivers, &self.sets.mark_receivers, &self.constants(0));
        cover(commands, self.frame.view(0).size.map(|side| side.div_ceil(RECEIVER_BLOCK)));
        finish(commands);
    }

    /// Builds these views' pyramids together, so that they share their barriers.
    pub fn build_hi_z(self, commands: &Commands, passes: &TriangleCull, views: Range<usize>) {
        let cells = |index: usize, level: u32| {
            hi_z_cells(index, self.frame.view(index).size).map(|side| side.div_ceil(1 << level))
        };
        for index in views.clone() {
            commands.bind(passes.start_hi_z(index), &self.sets.start_hi_z[index]);
            commands.push(passes.start_hi_z(index), &self.constants(index));
            cover(commands, cells(index, 0));
        }
        for level in 1.. {
            finish(commands);
            let is_large =
                |&index: &usize| cells(index, level - 1).iter().any(|&it| it > TESTED_CELLS);
            if !views.clone().any(|index| is_large(&index)) {
                break;
            }
            for index in views.clone().filter(is_large) {
                let constants = CrowdView { level, ..self.constants(index) };
                bind(commands, &passes.reduce_hi_z, &self.targets(index).reduce_hi_z, &constants);
                cover(commands, cells(index, level));
            }
        }
    }

    pub fn select_people(self, commands: &Commands, view: &CrowdView) {
        let pipeline = &self.camera.passes.select_people;
        commands.bind(pipeline, &self.targets(view.index as usize).select_people);
        commands.push(pipeline, view);
        commands.dispatch(self.camera.uniforms.groups);
        finish(commands);
    }

    pub fn select_chunks(self, commands: &Commands, passes: &TriangleCull, view: &CrowdView) {
        let index = view.index as usize;
        bind(commands, &passes.select_chunks, &self.targets(index).select_chunks, view);
        let dispatch = offset_of!(Allocation, chunks) + index * size_of::<[u32; 4]>();
        commands.dispatch_indirect(&self.camera.buffers.allocation, dispatch);
        finish(commands);
    }

    /// Culls the triangles of the chunks that were selected.
    pub fn cull_triangles(self, commands: &Commands, passes: &TriangleCull, view: &CrowdView) {
        let targets = self.targets(view.index as usize);
        self.camera.close_queue(commands, 1);
        match passes.raster_of(view.index as usize).filter(|_| view.compute_raster > 0.0) {
            Some(raster) => bind(commands, &raster.rasterise, &targets.rasterise, view),
            None => bind(commands, &passes.cull, &targets.cull, view),
        }
        self.camera.dispatch_queue(commands);
    }

    pub fn list_added_draws(self, commands: &Commands, passes: &TriangleCull) {
        run(
            commands,
            &passes.list_added_draws,
            self.camera.buffers.commands_per_view.div_ceil(GROUP),
        );
    }

    pub fn shade_pixels(self, commands: &Commands, passes: &TriangleCull) {
        let Some(camera) = &passes.camera else { return };
        let (view, [width, height]) = (self.constants(0), self.frame.view(0).size);
        commands.barrier(&[Stage::Compute], &[Stage::Copy]);
        commands.clear(&self.targets(0).buffers.scenery_queue);
        commands.barrier(&[Stage::Copy], &[Stage::Compute]);
        bind(commands, &camera.list_pixels, &self.sets.list_pixels, &view);
        cover(commands, [width.div_ceil(LIST_BLOCK_WIDTH), height.div_ceil(LIST_BLOCK_HEIGHT)]);
        finish(commands);
        self.camera.close_queue(commands, GROUP);
        bind(commands, &camera.shade_pixels, &self.targets(0).shade_pixels, &view);
        self.camera.dispatch_queue(commands);
    }
}

pub fn bind(
    commands: &Commands,
    pipeline: &Pipeline,
    set: &Option<DescriptorSet>,
    view: &CrowdView,
) {
    commands.bind(pipeline, set.as_ref().expect("the targets have a set for each pass in use"));
    commands.push(pipeline, view);
}

/// Dispatches a thread for each cell of a grid.
fn cover(commands: &Commands, grid: [u32; 2]) {
    commands.dispatch_grid(grid.map(|side| side.div_ceil(CELL_GROUP)));
}

/// Lets the next dispatch see what those before it wrote.
fn finish(commands: &Commands) {
    commands.barrier(&[Stage::Compute], &[Stage::Compute]);
}

fn run(commands: &Commands, pass: &Pass, groups: u32) {
    pass.bind(commands);
    commands.dispatch(groups);
    finish(commands);
}
