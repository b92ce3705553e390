//! A camera and up to four shadow views that are culled and posed together, and their buffers.
//! `crowd/layout.wgsl` says what is in each.

use std::mem::offset_of;

use bevy::render::render_resource::{
    BufferInitDescriptor, BufferUsages, CommandEncoder, IndexFormat, RenderPassDescriptor,
};
use bevy::render::renderer::RenderDevice;
use stadium_controller::Record;
use stadium_shaders::{
    Allocation, Budgets, CELL_GROUP, CHUNKS_PER_DRAW, COLUMNS, CrowdUniforms, CrowdView,
    DepthOrder, DrawCommand, GROUP, History, LARGEST_COMPUTE_RASTER, LIST_BLOCK_HEIGHT,
    LIST_BLOCK_WIDTH, LODS, MERGE_TILE, Person, Queue, SUBPIXEL_BITS, Slot, VIEWS, View,
};

use super::Gpu;
use super::bindings::Bindings;
use super::kernels::{Dispatcher, Groups};
use super::pipelines::Draws;
use super::scene::Shared;

/// How much ambient light the rows around a person take from their feet.
const ROW_SHADE: f32 = 0.6;
/// How near a pixel's centre a triangle must come to be kept, in pixels: with one sample, which
/// is two steps of the grid that vertices snap to, and with several.
const SAMPLE_REACH: [f32; 2] = [2.0 / (1 << SUBPIXEL_BITS) as f32, 0.5];

pub struct ViewSet {
    pub budgets: Budgets,
    pub uniforms: CrowdUniforms,
    /// Whether the pack needs the shaders that have an alpha test.
    pub has_cut_outs: bool,
    /// The camera's, and the shadows'. They differ in their indices and pixels, which the shadow
    /// views use one after another.
    bindings: [Bindings; 2],
}

impl ViewSet {
    pub fn new(device: &RenderDevice, shared: &Shared, budgets: Budgets) -> Self {
        let groups = shared.people.div_ceil(GROUP).max(1);
        let (people, slots) = (groups * GROUP, VIEWS * budgets.chunks);
        let commands_per_view = budgets.chunks.div_ceil(CHUNKS_PER_DRAW).max(1);
        let commands = (VIEWS + 1) * commands_per_view;
        let mut bindings = shared.bindings.clone();
        bindings.reserve::<CrowdUniforms>(device, "crowd", 1u32);
        bindings.reserve::<Allocation>(device, "allocation", 1u32);
        bindings.reserve::<Queue>(device, "queue", 1u32);
        bindings.reserve::<Queue>(device, "scenery_queue", 1u32);
        bindings.reserve::<Record>(device, "kept_records", 2 * people);
        bindings.reserve::<Person>(device, "people", people);
        bindings.reserve::<History>(device, "histories", people);
        bindings.reserve::<Slot>(device, "slots", slots);
        bindings.reserve::<DrawCommand>(device, "commands", commands);
        bindings.reserve::<[u32; 4]>(device, "bones", 2 * budgets.bones);
        bindings.reserve::<[u32; 4]>(device, "pose_jobs", 2 * people);
        for (name, words) in [
            ("wanted_lods", people),
            ("totals", LODS * COLUMNS),
            ("group_sums", LODS * COLUMNS * groups),
            ("group_starts", COLUMNS * groups),
            ("selections", 2 * people),
            ("chunk_jobs", budgets.chunks),
            ("drawn", slots),
            ("draw_starts", commands),
            // Only culling in two phases touches it.
            ("seen_chunks", 0),
        ] {
            bindings.reserve::<u32>(device, name, words);
        }
        let mut uniforms = CrowdUniforms::new(shared.pack.pack());
        uniforms.set_budgets(budgets, commands_per_view);
        uniforms.row_shade = ROW_SHADE;
        let has_cut_outs = shared.pack.pack().has_cut_outs();
        Self { budgets, uniforms, has_cut_outs, bindings: [bindings.clone(), bindings] }
    }

    /// Takes resources that have been replaced.
    pub fn rebind(&mut self, replaced: &Bindings) {
        self.bindings.iter_mut().for_each(|bindings| bindings.extend(replaced));
    }

    /// The constants of one of its views. A view that is too large for the compute rasteriser's
    /// buffers goes without it, and so does one with several samples.
    pub fn constants(&self, gpu: &Gpu, index: usize, view: &View, samples: u32) -> CrowdView {
        let bytes = pixels(view.size) * if index == 0 { 16 } else { 4 };
        let rasterises = samples == 1
            && bytes <= gpu.device.limits().max_storage_buffer_binding_size
            && (index > 0 || gpu.kernels.can_rasterise_a_camera());
        let largest = gpu.settings.compute_raster.min(LARGEST_COMPUTE_RASTER);
        let reach = SAMPLE_REACH[usize::from(samples > 1)];
        CrowdView {
            compute_raster: if rasterises { largest as f32 } else { 0.0 },
            ..self.uniforms.constants(index, view, DepthOrder::Reversed, reach)
        }
    }

    /// Finds who is in the views of [`Self::uniforms`], gives them LODs, and poses them.
    pub fn cull_and_pose(&mut self, gpu: &Gpu, encoder: &mut CommandEncoder) {
        let (uniforms, bindings) = (&self.uniforms, &mut self.bindings[0]);
        // The queue's writes all come before the frame, and the spare set is used many times in it.
        let (contents, usage) = (bytemuck::bytes_of(uniforms), BufferUsages::COPY_SRC);
        let staged = gpu.device.create_buffer_with_data(&BufferInitDescriptor {
            label: None,
            contents,
            usage,
        });
        encoder.copy_buffer_to_buffer(&staged, 0, bindings.buffer("crowd"), 0, staged.size());
        let [offset, bytes] = [uniforms.first_row, uniforms.people]
            .map(|rows| u64::from(rows) * size_of::<Record>() as u64);
        encoder.copy_buffer_to_buffer(
            bindings.buffer("records"),
            0,
            bindings.buffer("kept_records"),
            offset,
            bytes,
        );

        let mut passes = Dispatcher { gpu, encoder, bindings };
        let (everyone, views) = (|| Groups::Line(uniforms.groups), uniforms.view_count);
        passes.clear("totals", LODS * COLUMNS);
        passes.clear("drawn", views * uniforms.chunk_budget);
        passes.run("cull_people", &(), everyone());
        passes.run("measure_coarser", &(), everyone());
        passes.run("scan_groups", &(), Groups::Line(COLUMNS));
        passes.run("allocate", &(), everyone());
        let draws = views * uniforms.commands_per_view;
        passes.run("start_draws", &[0, views], Groups::Line(draws.div_ceil(GROUP)));
        for index in 0..views {
            // With no Hi-Z to test, it reads nothing else of the view.
            let view = CrowdView { index, ..bytemuck::Zeroable::zeroed() };
            passes.run("select_people", &view, everyone());
        }
        passes.run_queue("pose", &(), GROUP);
    }

    /// Culls a view's triangles, and rasterises and shades the small ones.
    pub fn cull_triangles(&mut self, gpu: &Gpu, encoder: &mut CommandEncoder, view: &CrowdView) {
        let (index, size) = (view.index as usize, view.size.as_uvec2().to_array());
        let (device, bindings) = (&*gpu.device, &mut self.bindings[index.min(1)]);
        bindings.reserve::<[u16; 3]>(device, "indices", self.budgets.triangles);
        bindings.reserve::<u32>(device, "tiles", tiles(size));
        let words = pixels(size) * if index == 0 { 2 } else { 1 };
        let rasterises = view.compute_raster > 0.0;
        if rasterises {
            bindings.reserve::<u32>(device, "pixels", words);
        }
        if rasterises && index == 0 {
            bindings.reserve::<u32>(device, "pixel_jobs", pixels(size));
            bindings.reserve::<[u32; 4]>(device, "surfaces", pixels(size));
        }

        let mut passes = Dispatcher { gpu, encoder, bindings };
        passes.clear("tiles", tiles(size));
        let chunks = offset_of!(Allocation, chunks) + index * size_of::<[u32; 4]>();
        passes.run("select_chunks", view, Groups::From("allocation", chunks));
        if !rasterises {
            return passes.run_queue("cull_triangles", view, 1);
        }
        passes.clear("pixels", words);
        let rasterise = match (index, self.has_cut_outs) {
            (0, false) => "rasterise_camera",
            (0, true) => "rasterise_camera_cut_outs",
            (_, false) => "rasterise_cascade",
            (_, true) => "rasterise_cascade_cut_outs",
        };
        passes.run_queue(rasterise, view, 1);
        if index > 0 {
            return;
        }
        let blocks = [size[0].div_ceil(LIST_BLOCK_WIDTH), size[1].div_ceil(LIST_BLOCK_HEIGHT)];
        passes.run("list_pixels", view, Groups::Grid(blocks.map(|side| side.div_ceil(CELL_GROUP))));
        passes.run_queue("shade_pixels", view, GROUP);
    }

    /// Draws a view whose triangles are culled, in a render pass of its own: the large triangles,
    /// and then what was rasterised in compute.
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut CommandEncoder,
        view: &CrowdView,
        draws: &Draws,
        attachments: &RenderPassDescriptor,
    ) {
        let (index, most) = (view.index as usize, self.uniforms.commands_per_view);
        let bindings = &mut self.bindings[index.min(1)];
        let mut pass = encoder.begin_render_pass(attachments);
        let ([x, y], size) = (view.origin, view.size);
        pass.set_viewport(x as f32, y as f32, size.x, size.y, 0.0, 1.0);
        for (number, (group, offsets)) in (0..).zip(draws.bevy_groups) {
            pass.set_bind_group(number, *group, offsets);
        }
        for (is_merged, (pipeline, interface)) in [false, true].into_iter().zip(&draws.pipelines) {
            pass.set_pipeline(pipeline);
            pass.set_bind_group(
                draws.bevy_groups.len() as u32,
                &bindings.group(gpu, interface),
                &[],
            );
            pass.set_immediates(0, bytemuck::bytes_of(view));
            if is_merged {
                pass.draw(0..6 * tiles(size.as_uvec2().to_array()) as u32, 0..1);
                continue;
            }
            pass.set_index_buffer(*bindings.buffer("indices").slice(..), IndexFormat::Uint16);
            let (commands, first) = (
                bindings.buffer("commands"),
                (index * most as usize * size_of::<DrawCommand>()) as u64,
            );
            if gpu.can_count_draws() {
                let count = (offset_of!(Allocation, draw_counts) + index * size_of::<u32>()) as u64;
                pass.multi_draw_indexed_indirect_count(
                    commands,
                    first,
                    bindings.buffer("allocation"),
                    count,
                    most,
                );
            } else {
                pass.multi_draw_indexed_indirect(commands, first, most);
            }
        }
    }
}

fn pixels([width, height]: [u32; 2]) -> u64 {
    u64::from(width) * u64::from(height)
}

fn tiles(size: [u32; 2]) -> u64 {
    pixels(size.map(|side| side.div_ceil(MERGE_TILE)))
}
