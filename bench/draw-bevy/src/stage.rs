//! The camera and the sun.

use bevy::camera::primitives::Sphere;
use bevy::camera::visibility::RenderLayers;
use bevy::camera::{CameraProjection, RenderTarget};
use bevy::core_pipeline::prepass::{DeferredPrepass, DepthPrepass};
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::light::cluster::{ClusterConfig, GlobalClusterSettings};
use bevy::light::{CascadeShadowConfigBuilder, DirectionalLightShadowMap, ShadowFilteringMethod};
use bevy::pbr::DefaultOpaqueRendererMethod;
use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;
use bevy::render::view::NoIndirectDrawing;

use crate::job::{Job, SIZE, Tuning};

/// The render layer that only the sun sees.
pub const SHADOW_LAYER: usize = 1;
/// Stadium's, by day at this size.
const TO_SUN: Vec3 = Vec3::new(-0.25, 0.82, 0.48);
const CASCADE_SIDE: usize = 2048;

/// Returns the image that is drawn into.
pub fn set(world: &mut World, job: &Job, people: &[Vec3]) -> Handle<Image> {
    let [width, height] = SIZE;
    let image = Image::new_target_texture(width, height, TextureFormat::Rgba8UnormSrgb, None);
    let image = world.resource_mut::<Assets<Image>>().add(image);
    let place = Transform::from_translation(job.eye.into()).looking_at(job.target.into(), Vec3::Y);
    let lens = PerspectiveProjection {
        fov: job.fov_degrees.to_radians(),
        aspect_ratio: width as f32 / height as f32,
        ..default()
    };
    let maximum_distance = depth_of_crowd(&place, &lens, people);

    let mut camera = world.spawn((
        Camera3d::default(),
        RenderTarget::Image(image.clone().into()),
        place,
        Projection::Perspective(lens),
        Msaa::Off,
        Tonemapping::KhronosPbrNeutral,
        // Four texels, as Stadium's.
        ShadowFilteringMethod::Hardware2x2,
        // There are no lamps to sort into clusters.
        ClusterConfig::Single,
    ));
    if job.has(Tuning::Direct) {
        camera.insert(NoIndirectDrawing);
    }
    if job.has(Tuning::Prepass) {
        camera.insert(DepthPrepass);
    }
    if job.has(Tuning::Deferred) {
        camera.insert((DepthPrepass, DeferredPrepass));
        world.insert_resource(DefaultOpaqueRendererMethod::deferred());
        // Materials take the method when they change.
        world.resource_mut::<Assets<StandardMaterial>>().iter_mut().for_each(drop);
    }
    world.resource_mut::<GlobalClusterSettings>().gpu_clustering = None;

    let cascades =
        CascadeShadowConfigBuilder { num_cascades: job.cascades, maximum_distance, ..default() };
    world.spawn((
        DirectionalLight { illuminance: 5000.0, shadow_maps_enabled: true, ..default() },
        Transform::default().looking_to(-TO_SUN, Vec3::Y),
        cascades.build(),
        RenderLayers::from_layers(&[0, SHADOW_LAYER]),
    ));
    world.insert_resource(DirectionalLightShadowMap { size: CASCADE_SIDE });
    world.insert_resource(GlobalAmbientLight { brightness: 500.0, ..default() });
    world.insert_resource(ClearColor(Color::srgb(0.3, 0.36, 0.44)));
    image
}

/// How far away the last person in view is. Shadows need reach no further.
fn depth_of_crowd(place: &Transform, lens: &PerspectiveProjection, people: &[Vec3]) -> f32 {
    let frustum = lens.compute_frustum(&GlobalTransform::from(*place));
    let seen = people.iter().filter(|&&feet| {
        frustum.intersects_sphere(&Sphere { center: (feet + Vec3::Y).into(), radius: 1.0 }, false)
    });
    seen.map(|&feet| place.forward().dot(feet - place.translation) + 1.0).fold(20.0, f32::max)
}
