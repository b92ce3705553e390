//! Characters and clips that other people made.

use std::path::{Path, PathBuf};

use stadium_assets::bake::{Selection, Set, bake};
use stadium_assets::import::{Import, Request};
use stadium_controller::catalogue::ModelId;
use stadium_tests::Scratch;

use crate::characters::contact;

const HUMANOIDS: [&str; 6] = [
    "AnimationLibrary_Godot_Standard.gltf",
    "Rogue.glb",
    "human-female.glb",
    "RiggedFigure.glb",
    "Male_Casual.fbx",
    "arnaud.fbx",
];

fn model(name: &str) -> PathBuf {
    let folder =
        std::env::var("STADIUM_SAMPLES").expect("STADIUM_SAMPLES names the samples' folder");
    Path::new(&folder).join("models").join(name)
}

#[test]
#[ignore = "needs STADIUM_SAMPLES"]
fn six_real_humanoids_clap_sit_and_walk_and_end_in_a_hundred_triangles() {
    let mut import = Import::read(&Request::new(HUMANOIDS.map(model)), &|_| {}).unwrap();
    assert!(import.refusals().is_empty(), "{:?}", import.refusals());
    let pack = import.bake(Set::Full, &|_| {}).unwrap();
    let models = || (0..6).map(ModelId);
    let misses: Vec<_> = models().flat_map(|row| contact::misses(&pack, row, |_| true)).collect();
    assert!(misses.is_empty(), "{misses:#?}");
    assert!(models().all(|row| pack.lods_of(row)[15].triangles <= 100));
}

#[test]
#[ignore = "needs STADIUM_SAMPLES"]
fn every_other_real_model_is_refused_with_its_true_reason() {
    let reasons = [
        ("Fox.glb", "all fours"),
        ("RiggedSimple.glb", "only 2 joints"),
        ("SimpleSkin.gltf", "only 2 joints"),
        ("SimpleSparseAccessor.gltf", "no skin"),
        ("interpolation_test.gltf", "no skin"),
        ("walk.fbx", "no mesh"),
    ];
    let import = Import::read(&Request::new(reasons.map(|row| model(row.0))), &|_| {}).unwrap();
    assert_eq!(import.refusals().len(), reasons.len());
    for (refusal, (_, reason)) in import.refusals().iter().zip(reasons) {
        assert!(refusal.to_string().contains(reason), "{refusal}");
    }
}

#[test]
#[ignore = "needs STADIUM_SAMPLES"]
fn real_walking_and_sitting_clips_play_on_built_in_people() {
    let clips = [
        ("walk.fbx", "walk", "posture = 'walking'"),
        (HUMANOIDS[0], "Sitting_Idle_Loop", "posture = 'seated'"),
        (HUMANOIDS[0], "Sitting_Talking_Loop", "posture = 'seated'"),
        (HUMANOIDS[0], "Sitting_Enter", "posture = 'standing'\nends = 'seated'"),
        (HUMANOIDS[0], "Sitting_Exit", "posture = 'seated'\nends = 'standing'"),
    ];
    let entries = clips.map(|(file, take, tags)| {
        let file = model(file).display().to_string();
        format!("[[clip]]\nfile = '{file}'\ntake = '{take}'\nname = 'own {take}'\n{tags}\n")
    });
    let (scratch, mut request) = (Scratch::default(), Request::default());
    scratch.write("clips.toml", entries.concat());
    request.manifest = Some(scratch.path("clips.toml"));
    let import = Import::read(&request, &|_| {}).unwrap();
    assert_eq!(import.clip_reports().len(), clips.len(), "{:?}", import.refusals());
    assert!((0.6..1.0).contains(&import.clip_reports()[0].stride));

    let pack = bake(import.source(), &Selection::models(&["fan_m01", "fan_f01"]), &|_| {}).unwrap();
    let own = |row| contact::misses(&pack, ModelId(row), |motion| motion.name.starts_with("own"));
    assert_eq!([own(0), own(1)].concat(), [""; 0]);
}
