//! The crowd in Bevy's shadow maps: a camera's cascades, and those of point and spot lights.

use bevy::camera::visibility::RenderLayers;
use bevy::ecs::system::SystemParam;
use bevy::pbr::{
    ExtractedDirectionalLight, LightEntity, MeshPipeline, ShadowView, ViewLightEntities,
};
use bevy::prelude::*;
use bevy::render::diagnostic::RecordDiagnostics;
use bevy::render::render_resource::{CommandEncoder, RenderPassDescriptor, StoreOp};
use bevy::render::renderer::{RenderContext, ViewQuery};
use bevy::render::view::ExtractedView;
use bytemuck::Zeroable;
use stadium_controller::glam;
use stadium_shaders::{CasterDetail, CullView, DepthOrder, VIEWS, View};

use super::camera::{CameraState, view_of};
use super::pipelines::{Output, Pipelines};
use super::scene::{Scene, Shared};
use super::view_set::ViewSet;
use super::{CrowdSettings, Gpu};

/// Bevy clamps the depth of whatever is between a directional light and a cascade. The compute
/// rasteriser cannot, so its depths are divided by this, and `draw.wgsl` multiplies and clamps them.
pub const DEPTH_RANGE: u32 = 1 << 16;
/// See [`CasterDetail::coarse_factor`].
const COARSE_FACTOR: f32 = 2.5;
/// How far Bevy's biases and filters reach from a point, in texels.
const FILTER_REACH: f32 = 8.0;

/// One shadow map's view.
pub struct Shadow {
    entity: Entity,
    view: View,
    /// A cascade's are tighter than its frustum.
    planes: Option<[glam::Vec4; 6]>,
}

impl Shadow {
    pub const IN_A_SET: usize = VIEWS as usize - 1;

    pub fn add_to(&self, set: &mut ViewSet, settings: &CrowdSettings) {
        let detail = CasterDetail {
            error: settings.shadow_error.max(0.0),
            coarse_factor: COARSE_FACTOR,
            border: None,
        };
        let culling = set.uniforms.add_caster(&self.view, DepthOrder::Reversed, detail);
        culling.planes = self.planes.unwrap_or(culling.planes);
    }
}

type LightView<'a> = (&'a ExtractedView, &'a LightEntity, Option<&'a RenderLayers>);

#[derive(SystemParam)]
pub struct Cascades<'w, 's> {
    cameras:
        Query<'w, 's, (&'static ViewLightEntities, &'static ExtractedView, &'static Projection)>,
    views: Query<'w, 's, LightView<'static>>,
    lights: Query<'w, 's, &'static ExtractedDirectionalLight>,
}

impl Cascades<'_, '_> {
    /// Those of every directional light that the crowd casts in.
    pub fn of(&self, camera: Entity, seen: &View, settings: &CrowdSettings) -> Vec<Shadow> {
        let Ok((cascades, camera, projection)) = self.cameras.get(camera) else {
            return Vec::new();
        };
        let shadow = |&entity: &Entity| {
            let (extracted, &LightEntity::Directional { light_entity, cascade_index }, layers) =
                self.views.get(entity).ok()?
            else {
                return None;
            };
            let (light, mut view) = (self.lights.get(light_entity).ok()?, view_of(extracted));
            let config = &light.cascade_shadow_config;
            let near = cascade_index.checked_sub(1).map_or(config.minimum_distance, |before| {
                config.bounds[before] * (1.0 - config.overlap_proportion)
            });
            let corners = projection.get_frustum_corners(-near, -config.bounds[cascade_index]).map(
                |corner| camera.world_from_view.transform_point(corner.into()).to_array().into(),
            );
            let margin = FILTER_REACH / view.pixels_per_metre().min_element();
            let planes =
                caster_planes(seen, corners, light.transform.back().to_array().into(), margin);
            let shallow =
                glam::Mat4::from_scale(glam::vec3(1.0, 1.0, (DEPTH_RANGE as f32).recip()));
            view.clip_from_world = shallow * view.clip_from_world;
            let casts = settings.casts_shadows && settings.is_seen_by(layers) && view.is_sound();
            casts.then_some(Shadow { entity, view, planes: Some(planes) })
        };
        cascades.lights.iter().filter_map(shadow).collect()
    }
}

/// Planes round all that can shade the slice of the camera's frustum that has these corners. Bevy's
/// cascade is a box round the slice's bounding sphere, most of which no pixel looks up.
fn caster_planes(
    camera: &View,
    corners: [glam::Vec3; 8],
    to_light: glam::Vec3,
    margin: f32,
) -> [glam::Vec4; 6] {
    let mut inward = camera.culling(DepthOrder::Reversed, 0.0).planes.map(glam::Vec4::truncate);
    inward[1] = -inward[0];
    inward.map(|normal| {
        // A plane that the way to the light would cross is turned until it lies along that way.
        let normal = (normal - to_light * normal.dot(to_light).min(0.0)).normalize_or_zero();
        let nearest = corners.iter().map(|corner| corner.dot(normal)).fold(f32::MAX, f32::min);
        normal.extend(margin - nearest)
    })
}

/// What drawing into shadow maps needs.
#[derive(SystemParam)]
pub struct Casting<'w, 's> {
    gpu: Gpu<'w>,
    meshes: Res<'w, MeshPipeline>,
    pipelines: ResMut<'w, Pipelines>,
    maps: Query<'w, 's, &'static ShadowView>,
}

impl Casting<'_, '_> {
    /// These are the set's views after its camera, and it has been posed for them.
    fn draw(&mut self, encoder: &mut CommandEncoder, set: &mut ViewSet, shadows: &[Shadow]) {
        for (index, shadow) in (1..).zip(shadows) {
            let constants = set.constants(&self.gpu, index, &shadow.view, 1);
            let output = if shadow.planes.is_some() { Output::Cascade } else { Output::Lamp };
            let draws =
                self.pipelines.draws(&self.gpu, &self.meshes, output, (set, &constants), &[]);
            let (Some(draws), Ok(map)) = (draws, self.maps.get(shadow.entity)) else { continue };
            let attachments = RenderPassDescriptor {
                label: Some("crowd shadow"),
                depth_stencil_attachment: Some(map.depth_attachment.get_attachment(StoreOp::Store)),
                ..default()
            };
            set.cull_triangles(&self.gpu, encoder, &constants);
            set.draw(&self.gpu, encoder, &constants, &draws, &attachments);
        }
    }

    /// Poses and draws up to four views in the spare set. A caster is coarser than `camera` has it.
    fn draw_apart(
        &mut self,
        encoder: &mut CommandEncoder,
        (shared, spare): (&Shared, &mut Option<ViewSet>),
        mut camera: CullView,
        shadows: &[Shadow],
    ) {
        let set = spare.get_or_insert_with(|| {
            ViewSet::new(&self.gpu.device, shared, shared.budgets.suggest([1; 2]))
        });
        // Nobody is inside this plane.
        camera.planes[0] = glam::Vec4::W * f32::MIN;
        set.uniforms.advance([shared.people; 2], &shadows[0].view, None);
        set.uniforms.set_camera(camera);
        shadows.iter().for_each(|shadow| shadow.add_to(set, &self.gpu.settings));
        set.cull_and_pose(&self.gpu, encoder);
        self.draw(encoder, set, shadows);
    }
}

pub fn draw_cascades(
    camera: ViewQuery<(), With<ViewLightEntities>>,
    mut scene: ResMut<Scene>,
    mut casting: Casting,
    mut context: RenderContext,
) {
    let Scene { shared, cameras, spare, .. } = &mut *scene;
    let Some(CameraState { set, frame: Some(frame), .. }) = cameras.get_mut(&camera.entity())
    else {
        return;
    };
    let (recorder, encoder) = (context.diagnostic_recorder(), context.command_encoder());
    let diagnostics = recorder.as_deref();
    let span = diagnostics.time_span(encoder, "crowd_shadows");
    let mut batches = frame.shadows.chunks(Shadow::IN_A_SET);
    casting.draw(encoder, set, batches.next().unwrap_or_default());
    for batch in batches {
        casting.draw_apart(encoder, (shared, spare), set.uniforms.views[0], batch);
    }
    span.end(encoder);
}

/// Bevy runs its schedule for each spot light and each face of a point light, before any camera.
pub fn draw_lamp(
    lamp: ViewQuery<LightView, With<ShadowView>>,
    mut scene: ResMut<Scene>,
    mut casting: Casting,
    mut context: RenderContext,
) {
    let (entity, (extracted, _, layers)) = (lamp.entity(), lamp.into_inner());
    let (settings, view) = (&casting.gpu.settings, view_of(extracted));
    if settings.casts_shadows && settings.is_seen_by(layers) && view.is_sound() {
        let Scene { shared, spare, .. } = &mut *scene;
        let shadow = [Shadow { entity, view, planes: None }];
        casting.draw_apart(context.command_encoder(), (shared, spare), CullView::zeroed(), &shadow);
    }
}
