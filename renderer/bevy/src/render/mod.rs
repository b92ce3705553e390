//! The crowd in the render world. The shaders are those of `stadium-shaders`, and `draw.wgsl` joins
//! them to Bevy's.

mod bindings;
mod camera;
mod kernels;
mod pipelines;
mod scene;
mod shadows;
mod tables;
mod view_set;
mod wgsl;

use bevy::camera::visibility::RenderLayers;
use bevy::core_pipeline::core_3d::main_opaque_pass_3d;
use bevy::core_pipeline::prepass::node::early_prepass;
use bevy::core_pipeline::{Core3d, Core3dSystems};
use bevy::ecs::system::SystemParam;
use bevy::pbr::{LATE_SHADOW_PASS, per_view_shadow_pass, shared_shadow_pass};
use bevy::prelude::*;
use bevy::render::extract_resource::{ExtractResource, ExtractResourcePlugin};
use bevy::render::render_resource::{PipelineCache, WgpuFeatures};
use bevy::render::renderer::{RenderAdapterInfo, RenderDevice, RenderGraph, RenderGraphSystems};
use bevy::render::{RenderApp, RenderStartup};

use self::kernels::{Kernels, Modules};
use self::pipelines::Pipelines;
use self::scene::Scene;

/// How the crowd is drawn. It may be changed at any time.
#[derive(Resource, ExtractResource, Clone, Debug)]
#[non_exhaustive]
pub struct CrowdSettings {
    /// Each person gets the coarsest LOD whose error is at most this many pixels. The default is 1.
    pub lod_error: f32,
    /// The same for a shadow, in texels. The default is 1.5.
    pub shadow_error: f32,
    /// Whether people cast shadows. They always receive them.
    pub casts_shadows: bool,
    /// Triangles up to this many pixels across, and at most 64, are rasterised in compute. 0 sends
    /// them all through the indirect draws, as MSAA does for a camera. The default is 32.
    pub compute_raster: u32,
    /// Only cameras and lights that have one of these layers draw the crowd.
    pub layers: RenderLayers,
}

impl Default for CrowdSettings {
    fn default() -> Self {
        Self {
            lod_error: 1.0,
            shadow_error: 1.5,
            casts_shadows: true,
            compute_raster: 32,
            layers: RenderLayers::default(),
        }
    }
}

impl CrowdSettings {
    fn is_seen_by(&self, layers: Option<&RenderLayers>) -> bool {
        self.layers.intersects(layers.unwrap_or_default())
    }
}

/// What every pass needs to record itself.
#[derive(SystemParam)]
struct Gpu<'w> {
    device: Res<'w, RenderDevice>,
    adapter: Res<'w, RenderAdapterInfo>,
    cache: Res<'w, PipelineCache>,
    kernels: Res<'w, Kernels>,
    settings: Res<'w, CrowdSettings>,
}

impl Gpu<'_> {
    /// On DX12, wgpu leaves a counted draw's base vertex out of `vertex_index`, which names a slot.
    fn can_count_draws(&self) -> bool {
        self.device.features().contains(WgpuFeatures::MULTI_DRAW_INDIRECT_COUNT)
            && self.adapter.backend != wgpu_types::Backend::Dx12
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<CrowdSettings>();
    if app.get_sub_app(RenderApp).is_none() {
        return;
    }
    let mut shaders = app.world_mut().resource_mut::<Assets<Shader>>();
    let (modules, pipelines) = (Modules::new(&mut shaders), Pipelines::new(&mut shaders));
    let passes = (
        camera::cull.before(Core3dSystems::Prepass),
        // Each of Bevy's prepasses ends by copying the depth.
        camera::draw_prepass.in_set(Core3dSystems::Prepass).before(early_prepass),
        shadows::draw_cascades
            .after(camera::cull)
            .after(per_view_shadow_pass::<LATE_SHADOW_PASS>)
            .before(Core3dSystems::MainPass),
        shadows::draw_lamp.after(shared_shadow_pass::<LATE_SHADOW_PASS>),
        camera::draw_forward.in_set(Core3dSystems::MainPass).before(main_opaque_pass_3d),
    );
    app.add_plugins(ExtractResourcePlugin::<CrowdSettings>::default())
        .sub_app_mut(RenderApp)
        .insert_resource(modules)
        .insert_resource(pipelines)
        .add_systems(RenderStartup, (kernels::queue, pipelines::forget, scene::forget))
        .add_systems(ExtractSchedule, scene::extract.run_if(resource_exists::<Kernels>))
        .add_systems(
            RenderGraph,
            scene::evaluate.run_if(resource_exists::<Scene>).in_set(RenderGraphSystems::Begin),
        )
        .add_systems(Core3d, passes.run_if(scene::is_evaluated));
}
