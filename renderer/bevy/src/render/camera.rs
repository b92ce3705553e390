//! A camera's passes: its cull, and its draws into Bevy's prepass and main pass.

use bevy::camera::MainPassResolutionOverride;
use bevy::camera::visibility::RenderLayers;
use bevy::core_pipeline::prepass::ViewPrepassTextures;
use bevy::pbr::{MeshPipeline, MeshPipelineKey, MeshViewBindGroup, ViewKeyCache};
use bevy::prelude::*;
use bevy::render::camera::TemporalJitter;
use bevy::render::diagnostic::RecordDiagnostics;
use bevy::render::render_resource::{BindGroupEntries, RenderPassDescriptor, StoreOp};
use bevy::render::renderer::{RenderContext, ViewQuery};
use bevy::render::view::{
    ExtractedView, ViewDepthTexture, ViewTarget, ViewUniformOffset, ViewUniforms,
};
use stadium_controller::glam;
use stadium_shaders::{CrowdView, DepthOrder, View};

use super::Gpu;
use super::pipelines::{self, Output, Pipelines};
use super::scene::Scene;
use super::shadows::{Cascades, Shadow};
use super::view_set::ViewSet;

/// A camera that is drawn only now and then keeps its buffers for this many frames.
const LONGEST_REST: u32 = 300;

pub struct CameraState {
    pub set: ViewSet,
    /// Its matrix when it was last drawn.
    previous: Option<glam::Mat4>,
    /// Frames since then.
    rest: u32,
    /// `None` until it is culled in this frame.
    pub frame: Option<CameraFrame>,
}

pub struct CameraFrame {
    constants: CrowdView,
    key: MeshPipelineKey,
    /// The first four are views of the camera's set.
    pub shadows: Vec<Shadow>,
}

impl CameraState {
    /// Says whether its buffers are worth keeping.
    pub fn end_frame(&mut self) -> bool {
        self.rest = if self.frame.take().is_some() { 0 } else { self.rest + 1 };
        self.previous = self.previous.filter(|_| self.rest == 0);
        self.rest <= LONGEST_REST
    }
}

/// One of Bevy's views with y pointing down, as the shared shaders have it. `draw.wgsl` turns it back.
pub fn view_of(view: &ExtractedView) -> View {
    let derived = || view.clip_from_view * view.world_from_view.to_matrix().inverse();
    let flipped =
        Mat4::from_scale(vec3(1.0, -1.0, 1.0)) * view.clip_from_world.unwrap_or_else(derived);
    let [x, y, width, height] = view.viewport.to_array();
    let mut ours =
        View::new(glam::Mat4::from_cols_array(&flipped.to_cols_array()), [width, height]);
    ours.origin = [x, y];
    ours
}

type Lens<'a> = (Option<&'a TemporalJitter>, Option<&'a MainPassResolutionOverride>);

pub fn cull(
    camera: ViewQuery<(&ExtractedView, Lens, Option<&RenderLayers>), With<ViewTarget>>,
    keys: Res<ViewKeyCache>,
    cascades: Cascades,
    mut scene: ResMut<Scene>,
    gpu: Gpu,
    mut context: RenderContext,
) {
    let (entity, (extracted, (jitter, resolution), layers)) =
        (camera.entity(), camera.into_inner());
    let Some(&key) = keys.get(&extracted.retained_view_entity) else { return };
    let mut view = view_of(extracted);
    view.size = resolution.map_or(view.size, |it| it.0.into());
    view.jitter = jitter.map_or(Vec2::ZERO, |it| -it.offset).to_array().into();
    if !gpu.settings.is_seen_by(layers) || !view.is_sound() {
        return;
    }
    let Scene { shared, cameras, .. } = &mut *scene;
    let budgets = shared.budgets.suggest(view.size);
    if cameras.get(&entity).is_none_or(|camera| camera.set.budgets != budgets) {
        let set = ViewSet::new(&gpu.device, shared, budgets);
        cameras.insert(entity, CameraState { set, previous: None, rest: 0, frame: None });
    }
    let Some(CameraState { set, previous, frame, .. }) = cameras.get_mut(&entity) else { return };

    let shadows = cascades.of(entity, &view, &gpu.settings);
    set.uniforms.advance([shared.people; 2], &view, previous.replace(view.clip_from_world));
    set.uniforms.set_camera(view.culling(DepthOrder::Reversed, gpu.settings.lod_error.max(0.0)));
    shadows.iter().take(Shadow::IN_A_SET).for_each(|shadow| shadow.add_to(set, &gpu.settings));
    let constants = set.constants(&gpu, 0, &view, key.msaa_samples());
    *frame = Some(CameraFrame { constants, key, shadows });

    let (recorder, encoder) = (context.diagnostic_recorder(), context.command_encoder());
    let diagnostics = recorder.as_deref();
    let span = diagnostics.time_span(encoder, "crowd_pose");
    set.cull_and_pose(&gpu, encoder);
    span.end(encoder);
    let span = diagnostics.time_span(encoder, "crowd_triangles");
    set.cull_triangles(&gpu, encoder, &constants);
    span.end(encoder);
}

/// With a G-buffer, this is the crowd's only draw, and Bevy's deferred pass lights it.
pub fn draw_prepass(
    camera: ViewQuery<(&ViewPrepassTextures, &ViewDepthTexture, &ViewUniformOffset)>,
    (uniforms, meshes): (Res<ViewUniforms>, Res<MeshPipeline>),
    (mut scene, mut pipelines): (ResMut<Scene>, ResMut<Pipelines>),
    gpu: Gpu,
    mut context: RenderContext,
) {
    let Some(CameraState { set, frame: Some(frame), .. }) = scene.cameras.get_mut(&camera.entity())
    else {
        return;
    };
    let ((textures, depth, offset), Some(uniforms)) =
        (camera.into_inner(), uniforms.uniforms.binding())
    else {
        return;
    };
    let layout = gpu.cache.get_bind_group_layout(&pipelines::view_layout());
    let group =
        gpu.device.create_bind_group("crowd view", &layout, &BindGroupEntries::single(uniforms));
    let groups = [(&group, &[offset.offset][..])];
    let output = Output::Prepass(frame.key);
    let Some(draws) = pipelines.draws(&gpu, &meshes, output, (set, &frame.constants), &groups)
    else {
        return;
    };

    let colours = [
        &textures.normal,
        &textures.motion_vectors,
        &textures.deferred,
        &textures.deferred_lighting_pass_id,
    ]
    .map(|it| it.as_ref().map(|it| it.get_attachment()));
    let attachments = RenderPassDescriptor {
        label: Some("crowd prepass"),
        color_attachments: if colours.iter().any(Option::is_some) { &colours } else { &[] },
        depth_stencil_attachment: Some(depth.get_attachment(StoreOp::Store)),
        ..default()
    };
    set.draw(&gpu, context.command_encoder(), &frame.constants, &draws, &attachments);
}

pub fn draw_forward(
    camera: ViewQuery<(&ViewTarget, &ViewDepthTexture, &MeshViewBindGroup)>,
    meshes: Res<MeshPipeline>,
    (mut scene, mut pipelines): (ResMut<Scene>, ResMut<Pipelines>),
    gpu: Gpu,
    mut context: RenderContext,
) {
    let Some(CameraState { set, frame: Some(frame), .. }) = scene.cameras.get_mut(&camera.entity())
    else {
        return;
    };
    if frame.key.contains(MeshPipelineKey::DEFERRED_PREPASS) {
        return;
    }
    let (target, depth, view) = camera.into_inner();
    // Without it, each pixel would be lit once for everyone who stands behind it.
    let needs_depth = frame.constants.compute_raster == 0.0
        && !frame.key.contains(MeshPipelineKey::DEPTH_PREPASS);
    let first = needs_depth.then(|| {
        pipelines.draws(&gpu, &meshes, Output::Depth(frame.key), (set, &frame.constants), &[])
    });
    let groups = [(&view.main, &view.main_offsets[..]), (&view.binding_array, &[])];
    let output = Output::Forward(frame.key);
    let Some(draws) = pipelines.draws(&gpu, &meshes, output, (set, &frame.constants), &groups)
    else {
        return;
    };
    if let Some(draws) = first.flatten() {
        let attachments = RenderPassDescriptor {
            label: Some("crowd depth"),
            depth_stencil_attachment: Some(depth.get_attachment(StoreOp::Store)),
            ..default()
        };
        set.draw(&gpu, context.command_encoder(), &frame.constants, &draws, &attachments);
    }
    let attachments = RenderPassDescriptor {
        label: Some("crowd"),
        color_attachments: &[Some(target.get_color_attachment())],
        depth_stencil_attachment: Some(depth.get_attachment(StoreOp::Store)),
        ..default()
    };
    set.draw(&gpu, context.command_encoder(), &frame.constants, &draws, &attachments);
}
