//! The compute pipelines, by the names of their entry points.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::render_resource::{
    BindingType, BufferBindingType, CachedComputePipelineId, CommandEncoder, ComputePassDescriptor,
    ComputePipelineDescriptor, PipelineCache, WgpuFeatures,
};
use bevy::render::renderer::{RenderAdapterInfo, RenderDevice};
use stadium_shaders::{CrowdView, NARROW_SUBGROUP};

use super::Gpu;
use super::bindings::Bindings;
use super::wgsl::{self, Interface, Reflection};

const FILES: [(&str, &[&str]); 15] = [
    ("crowd/evaluate.wgsl", &["apply_changes", "evaluate"]),
    ("crowd/cull_people.wgsl", &["cull_people", "measure_coarser", "scan_groups"]),
    ("crowd/allocate.wgsl", &["allocate"]),
    ("crowd/start_draws.wgsl", &["start_draws"]),
    ("crowd/select_people.wgsl", &["select_people"]),
    ("crowd/queue.wgsl", &["close_queue"]),
    ("crowd/pose.wgsl", &["pose"]),
    ("crowd/select_chunks.wgsl", &["select_chunks"]),
    ("crowd/cull_triangles.wgsl", &["cull_triangles"]),
    ("crowd/raster/cascade.wgsl", &["rasterise_cascade", "rasterise_cascade_narrow"]),
    ("crowd/raster/camera.wgsl", &["rasterise_camera", "rasterise_camera_narrow"]),
    (
        "crowd/raster/cascade_cut_outs.wgsl",
        &["rasterise_cascade_cut_outs", "rasterise_cascade_cut_outs_narrow"],
    ),
    (
        "crowd/raster/camera_cut_outs.wgsl",
        &["rasterise_camera_cut_outs", "rasterise_camera_cut_outs_narrow"],
    ),
    ("crowd/raster/list_pixels.wgsl", &["list_pixels"]),
    ("crowd/raster/shade_pixels.wgsl", &["shade_pixels"]),
];

/// Each entry point, with its shader.
#[derive(Resource)]
pub struct Modules(HashMap<&'static str, (Handle<Shader>, Interface)>);

impl Modules {
    pub fn new(shaders: &mut Assets<Shader>) -> Self {
        let mut entries = HashMap::new();
        for (file, names) in FILES {
            let source = stadium_shaders::source(&[file]);
            let shader = shaders
                .add(Shader::from_wgsl(wgsl::adapt(&source, "0"), format!("stadium/{file}")));
            let reflection = Reflection::of(&source);
            entries.extend(
                names.iter().map(|&name| (name, (shader.clone(), reflection.interface(&[name])))),
            );
        }
        Self(entries)
    }
}

/// Those that suit the device. It is absent if the device cannot draw a crowd.
#[derive(Resource)]
pub struct Kernels(HashMap<&'static str, (CachedComputePipelineId, Interface)>);

pub fn queue(
    mut commands: Commands,
    modules: Res<Modules>,
    device: Res<RenderDevice>,
    adapter: Res<RenderAdapterInfo>,
    cache: Res<PipelineCache>,
) {
    if let Some(lack) = lack(&device, &modules) {
        error!("the crowd is not drawn, because {} lacks {lack}", adapter.name);
        return commands.remove_resource::<Kernels>();
    }
    let atomics = WgpuFeatures::SHADER_INT64 | WgpuFeatures::SHADER_INT64_ATOMIC_MIN_MAX;
    let wide_ones = modules.0.keys().filter(|name| !name.ends_with("_narrow"));
    let usable = wide_ones.filter(|name| {
        !name.starts_with("rasterise_camera") || device.features().contains(atomics)
    });
    let kernel = |&name: &&'static str| {
        let narrow = modules.0.get_key_value(&*format!("{name}_narrow"));
        let narrow = narrow.filter(|_| adapter.subgroup_max_size <= NARROW_SUBGROUP);
        let (&entry_point, (shader, interface)) = narrow.unwrap_or((&name, &modules.0[name]));
        let id = cache.queue_compute_pipeline(ComputePipelineDescriptor {
            label: Some(name.into()),
            layout: vec![interface.layout.clone()],
            immediate_size: interface.immediate_size,
            shader: shader.clone(),
            entry_point: Some(entry_point.into()),
            ..default()
        });
        (name, (id, interface.clone()))
    };
    commands.insert_resource(Kernels(usable.map(kernel).collect()));
}

fn lack(device: &RenderDevice, modules: &Modules) -> Option<String> {
    let storage = |interface: &Interface| {
        let is_storage =
            |ty| matches!(ty, BindingType::Buffer { ty: BufferBindingType::Storage { .. }, .. });
        interface.layout.entries.iter().filter(|entry| is_storage(entry.ty)).count() as u32
    };
    let buffers = modules.0.values().map(|(_, interface)| storage(interface)).max().unwrap_or(0);
    let (limits, bytes) = (device.limits(), size_of::<CrowdView>() as u32);
    if !device.features().contains(WgpuFeatures::IMMEDIATES) || limits.max_immediate_size < bytes {
        Some(format!("{bytes} bytes of immediates (push constants)"))
    } else {
        (limits.max_storage_buffers_per_shader_stage < buffers)
            .then(|| format!("{buffers} storage buffers in one shader"))
    }
}

impl Kernels {
    /// Bevy compiles them in the background.
    pub fn are_ready(&self, cache: &PipelineCache) -> bool {
        self.0.values().all(|(id, _)| cache.get_compute_pipeline(*id).is_some())
    }

    pub fn can_rasterise_a_camera(&self) -> bool {
        self.0.contains_key("rasterise_camera")
    }
}

/// How many workgroups run.
pub enum Groups {
    Line(u32),
    Grid([u32; 2]),
    /// As an earlier pass wrote them at this offset in the buffer of this name.
    From(&'static str, usize),
}

/// Records dispatches that take their resources from one place.
pub struct Dispatcher<'a, 'w> {
    pub gpu: &'a Gpu<'w>,
    pub encoder: &'a mut CommandEncoder,
    pub bindings: &'a mut Bindings,
}

impl Dispatcher<'_, '_> {
    /// The kernels must be ready.
    pub fn run(&mut self, name: &str, immediates: &impl bytemuck::NoUninit, groups: Groups) {
        let (id, interface) = &self.gpu.kernels.0[name];
        let pipeline = self.gpu.cache.get_compute_pipeline(*id).expect("the kernels are ready");
        let mut pass = self
            .encoder
            .begin_compute_pass(&ComputePassDescriptor { label: Some(name), ..default() });
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &self.bindings.group(self.gpu, interface), &[]);
        if interface.immediate_size > 0 {
            pass.set_immediates(0, bytemuck::bytes_of(immediates));
        }
        match groups {
            Groups::Line(groups) => pass.dispatch_workgroups(groups, 1, 1),
            Groups::Grid([across, down]) => pass.dispatch_workgroups(across, down, 1),
            Groups::From(buffer, offset) => {
                pass.dispatch_workgroups_indirect(self.bindings.buffer(buffer), offset as u64)
            }
        }
    }

    /// Runs a kernel over what the last one queued, with so many things to a workgroup.
    pub fn run_queue(&mut self, name: &str, immediates: &impl bytemuck::NoUninit, per_group: u32) {
        self.run("close_queue", &per_group, Groups::Line(1));
        self.run(name, immediates, Groups::From("queue", 0));
    }

    /// Zeroes the first words of a buffer.
    pub fn clear(&mut self, name: &str, words: impl Into<u64>) {
        self.encoder.clear_buffer(self.bindings.buffer(name), 0, Some(4 * words.into()));
    }
}
