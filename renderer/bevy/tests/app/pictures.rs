//! What cameras draw.

use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::RenderLayers;
use bevy::camera::{Hdr, Viewport};
use bevy::core_pipeline::prepass::{
    DeferredPrepass, DepthPrepass, MotionVectorPrepass, NormalPrepass,
};
use bevy::image::{CompressedImageFormats, ImageSampler, ImageType};
use bevy::prelude::*;
use bevy::render::render_resource::WgpuFeatures;
use bevy_stadium::controller::{Crowd, Event, Team};
use bevy_stadium::{CrowdEvent, CrowdSettings, Stadium, Stands};

use crate::stage::*;

const REFERENCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/home-run.png");

#[test]
fn a_home_run_looks_as_it_did() {
    let mut stage = Stage::new();
    stage.world().spawn(Stands::of(&venue()));
    stage.sun();
    stage.world().write_message(CrowdEvent(Event::play("home_run", Team::Home)));
    stage.play(25);
    stage.camera(stage.facing_the_seat(4.0), Msaa::Off);
    let image = stage.image();
    let save = |path: &std::path::Path| {
        image.clone().try_into_dynamic().unwrap().to_rgb8().save(path).unwrap()
    };
    if std::env::var_os("STADIUM_REDRAW_REFERENCES").is_some() {
        save(REFERENCE.as_ref());
    }
    let drawn = assets().join("home-run.png");
    save(&drawn);
    let reference = Image::from_buffer(
        &std::fs::read(REFERENCE).unwrap(),
        ImageType::Extension("png"),
        CompressedImageFormats::NONE,
        true,
        ImageSampler::Default,
        RenderAssetUsages::default(),
    );
    let likeness = decibels(&pixels(image), &pixels(reference.unwrap()));
    assert!(likeness > 35.0, "{} is {likeness} dB from {REFERENCE}", drawn.display());
}

#[test]
fn both_rasterisers_and_every_kind_of_camera_draw_the_same_crowd() {
    let mut stage = Stage::new();
    stage.sun();
    let place = stage.facing_the_seat(3.0);
    let plain = stage.shoot(place, Msaa::Off);
    assert!(coverage(&plain) > 0.2, "{}", coverage(&plain));
    let mut others = vec![
        ("a depth prepass", 50.0, stage.shoot(place, (Msaa::Off, DepthPrepass))),
        (
            "a full prepass",
            50.0,
            stage.shoot(place, (Msaa::Off, DepthPrepass, NormalPrepass, MotionVectorPrepass)),
        ),
        ("deferred shading", 38.0, stage.shoot(place, (Msaa::Off, DepthPrepass, DeferredPrepass))),
        ("HDR", 34.0, stage.shoot(place, (Msaa::Off, Hdr))),
        ("MSAA", 22.0, stage.shoot(place, (Msaa::Sample4, DepthPrepass))),
    ];
    stage.world().resource_mut::<CrowdSettings>().compute_raster = 0;
    others.push(("indirect draws alone", 36.0, stage.shoot(place, Msaa::Off)));
    for (name, least, picture) in others {
        // With HDR, the sky is tone mapped too.
        let pairs =
            plain.iter().zip(picture).filter(|(plain, _)| name != "HDR" || !is_sky(**plain));
        let (plain, picture) = pairs.map(|(&plain, other)| (plain, other)).unzip();
        let likeness = decibels(&plain, &picture);
        assert!(likeness > least, "with {name} it is {likeness} dB");
    }
}

#[test]
fn two_cameras_each_draw_what_they_would_alone() {
    let mut stage = Stage::new();
    stage.sun();
    let half = |side: u32| Camera {
        order: side as isize,
        viewport: Some(Viewport {
            physical_position: uvec2(side * SIZE.x / 2, 0),
            physical_size: uvec2(SIZE.x / 2, SIZE.y),
            ..default()
        }),
        clear_color: if side == 0 { ClearColorConfig::Default } else { ClearColorConfig::None },
        ..default()
    };
    let places = [3.0, 14.0].map(|metres| stage.facing_the_seat(metres));
    let halves = |picture: &Picture, side: u32| -> Picture {
        picture
            .chunks(SIZE.x as usize / 2)
            .skip(side as usize)
            .step_by(2)
            .flatten()
            .copied()
            .collect()
    };
    let alone = [0, 1].map(|side| {
        let camera = Camera { clear_color: ClearColorConfig::Default, ..half(side) };
        halves(&stage.shoot(places[side as usize], (camera, Msaa::Off)), side)
    });
    for side in 0..2 {
        stage.camera(places[side as usize], (half(side), Msaa::Off));
    }
    let together = stage.picture();
    for side in 0..2 {
        let alone = &alone[side as usize];
        assert!(coverage(alone) > 0.1);
        assert!(decibels(alone, &halves(&together, side)) > 50.0, "side {side} differs");
    }
}

#[test]
fn bevys_meshes_and_the_crowd_hide_one_another_and_layers_hide_the_crowd() {
    let mut stage = Stage::new();
    stage.sun();
    let place = stage.facing_the_seat(5.0);
    let crowd = stage.shoot(place, Msaa::Off);
    assert_eq!(coverage(&stage.shoot(place, (Msaa::Off, RenderLayers::layer(1)))), 0.0);

    let block = stage.block(place.translation + place.forward() * 300.0, Vec3::splat(120.0));
    let behind = stage.shoot(place, Msaa::Off);
    let changed =
        |a: &Picture| Vec::from_iter(crowd.iter().zip(a).filter(|(a, b)| a != b).map(|(a, _)| *a));
    assert!(
        !changed(&behind).is_empty() && coverage(&changed(&behind)) == 0.0,
        "it hides only sky"
    );

    let near = Transform::from_translation(place.translation + place.forward() * 1.2)
        .with_scale(Vec3::splat(0.004));
    stage.world().entity_mut(block).insert(near);
    assert!(coverage(&changed(&stage.shoot(place, Msaa::Off))) > 0.3, "it hides people");
}

#[test]
fn a_pack_with_cut_outs_draws_alike_in_compute_and_on_a_device_without_the_optional_features() {
    let optional =
        WgpuFeatures::MULTI_DRAW_INDIRECT_COUNT | WgpuFeatures::SHADER_INT64_ATOMIC_MIN_MAX;
    let [full, lacking] = [WgpuFeatures::empty(), optional].map(|lacking| {
        let mut stage = Stage::without(lacking, |app| {
            let pack = app.world_mut().add_asset(pack_with_cut_outs());
            app.insert_resource(Stadium::new(pack, Crowd::builder(venue()).walking(false)));
        });
        stage.sun();
        stage.shoot(stage.facing_the_seat(3.0), Msaa::Off)
    });
    assert!(coverage(&full) > 0.1, "{}", coverage(&full));
    assert!(decibels(&full, &lacking) > 36.0, "{} dB", decibels(&full, &lacking));
}
