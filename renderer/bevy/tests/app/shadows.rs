//! The crowd in Bevy's shadow maps, and under them.

use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use bevy_stadium::{CrowdSettings, Stadium};

use crate::stage::*;

/// The share of a floor under the stand that the crowd shades, from a camera that sees no person.
fn shaded_floor(stage: &mut Stage) -> f32 {
    let casts = |stage: &mut Stage, casts| {
        stage.world().resource_mut::<CrowdSettings>().casts_shadows = casts;
        stage.picture()
    };
    darkened(&casts(stage, false), &casts(stage, true))
}

#[test]
fn people_out_of_view_cast_shadows_from_every_kind_of_light() {
    let mut stage = Stage::new();
    let floor = stage.seat - Vec3::Y * 12.0;
    stage.block(floor, vec3(60.0, 0.1, 60.0));
    let eye = Transform::from_translation(floor + Vec3::Y * 4.0).looking_at(floor, Vec3::X);
    stage.camera(eye, Msaa::Off);
    let above = Transform::from_translation(stage.seat + Vec3::Y * 8.0).looking_at(floor, Vec3::X);
    let (intensity, range, shadow_maps_enabled) = (1.2e7, 40.0, true);
    let sun =
        |illuminance| (DirectionalLight { illuminance, shadow_maps_enabled, ..default() }, above);

    let mut shares = Vec::new();
    for compute_raster in [32, 0] {
        stage.world().resource_mut::<CrowdSettings>().compute_raster = compute_raster;
        let light = stage.world().spawn(sun(3000.0)).id();
        shares.push(shaded_floor(&mut stage));
        stage.world().despawn(light);
    }
    assert!((shares[0] - shares[1]).abs() < 0.01, "{shares:?}");
    stage.world().resource_mut::<CrowdSettings>().compute_raster = 32;

    // Whichever of two suns comes second has no room beside the camera.
    let suns = [sun(3000.0), sun(0.0)].map(|light| stage.world().spawn(light).id());
    for bright in suns {
        for light in suns {
            stage.world().get_mut::<DirectionalLight>(light).unwrap().illuminance =
                if light == bright { 3000.0 } else { 0.0 };
        }
        assert!((shaded_floor(&mut stage) - shares[0]).abs() < 0.01);
    }
    assert!(suns.into_iter().all(|light| stage.world().despawn(light)));

    let spot = stage
        .world()
        .spawn((SpotLight { intensity, range, shadow_maps_enabled, ..default() }, above))
        .id();
    shares.push(shaded_floor(&mut stage));
    stage.world().despawn(spot);
    stage.world().spawn((PointLight { intensity, range, shadow_maps_enabled, ..default() }, above));
    shares.push(shaded_floor(&mut stage));
    assert!(shares.iter().all(|share| (0.1..0.9).contains(share)), "{shares:?}");

    stage.world().remove_resource::<Stadium>();
    assert_eq!(shaded_floor(&mut stage), 0.0);
}

#[test]
fn a_roof_shades_the_crowd() {
    let mut stage = Stage::new();
    stage.sun();
    stage.camera(stage.facing_the_seat(4.0), Msaa::Off);
    let roof = stage.block(stage.seat + Vec3::Y * 15.0, vec3(80.0, 0.1, 80.0));
    let shaded = stage.picture();
    stage.world().entity_mut(roof).insert(NotShadowCaster);
    let share = darkened(&stage.picture(), &shaded);
    assert!(share > 0.15, "{share}");
}
