//! Characters and clips that once imported wrongly.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use stadium_assets::bake::{Set, Source};
use stadium_assets::image::Image;
use stadium_assets::import::{Import, PoseCheck, Request};
use stadium_assets::pack::Pack;
use stadium_assets::skeleton::{Bone, Pose, Side};
use stadium_controller::catalogue::ModelId;
use stadium_tests::Scratch;

use crate::characters::contact;

fn sample(name: &str) -> PathBuf {
    let folder =
        std::env::var("STADIUM_SAMPLES").expect("STADIUM_SAMPLES names the samples' folder");
    Path::new(&folder).join("imports").join(name)
}

#[track_caller]
fn import(name: &str) -> Import {
    let mut request = Request::default();
    match name.ends_with(".toml") {
        true => request.manifest = Some(sample(name)),
        false => request.paths.push(sample(name)),
    }
    let import = Import::read(&request, &|_| {}).unwrap();
    assert!(import.refusals().is_empty(), "{:?}", import.refusals());
    assert_eq!(import.reports()[0].pose_check, PoseCheck::default());
    import
}

fn bake(name: &str) -> Pack {
    import(name).bake(Set::Full, &|_| {}).unwrap()
}

#[test]
#[ignore = "needs STADIUM_SAMPLES"]
fn valid_files_are_read_as_their_controls_are() {
    let mesh = |name| import(name).source().figure(ModelId(0)).mesh;
    let skeleton = |name| import(name).source().skeletons()[0].clone();
    assert!(skeleton("wrist_mesh_named_hand.glb") == skeleton("plain.glb"));
    assert!(mesh("wrist_mesh_named_hand.glb") == mesh("plain.glb"));
    assert!(mesh("webp.glb") == mesh("plain.glb"));
    let (webp, tiles) = (mesh("webp.glb"), import("webp.glb").source().tiles());
    let body = webp.triangles.iter().filter(|it| it.object == 0);
    let maps = body.map(|it| &tiles[usize::from(it.tile)].colour);
    let colours = |map: &Image| {
        BTreeSet::from_iter(map.texels.iter().map(|texel| [texel[1] / 64, texel[2] / 64])).len()
    };
    assert!(maps.map(colours).max() > Some(1), "the shirt is chequered");
    assert_eq!(
        mesh("unmapped_face.fbx").triangles.len(),
        mesh("unmapped_face_control.fbx").triangles.len()
    );
    assert!(!mesh("empty_scene.glb").triangles.is_empty());
}

#[test]
#[ignore = "needs STADIUM_SAMPLES"]
fn morph_weights_and_map_strengths_count() {
    let front = |name| {
        let mesh = import(name).source().figure(ModelId(0)).mesh;
        let body = mesh.triangles.iter().filter(|it| it.object == 0).flat_map(|it| it.corners);
        let places = body.map(|corner| mesh.vertices[corner as usize].position);
        places.filter(|at| (0.9..1.4).contains(&at.y)).map(|at| at.z).fold(0.0, f32::max)
    };
    assert!(front("morph_default.glb") > front("plain.glb") + 0.1);

    let [weak, strong] = ["map_strength_0.glb", "map_strength_1.glb"].map(|name| {
        let import = import(name);
        let (tiles, figure) = (import.source().tiles(), import.source().figure(ModelId(0)));
        let mut own = figure
            .mesh
            .triangles
            .iter()
            .filter(|it| it.object == 0)
            .map(|it| &tiles[usize::from(it.tile)]);
        own.all(|tile| {
            tile.normal.texels.iter().all(|it| it[..2] == [128; 2])
                && tile.orm.texels.iter().all(|it| it[0] == 255)
        })
    });
    assert!(weak && !strong);
}

#[test]
#[ignore = "needs STADIUM_SAMPLES"]
fn a_rig_for_motion_capture_has_hands_of_a_human_length_that_clap() {
    let pack = bake("mh_cmu_mb.glb");
    let hand = pack.skeleton_of(ModelId(0)).hand(Side::Left).length;
    assert!((0.15..0.22).contains(&hand), "{hand}");
    assert_eq!(contact::misses(&pack, ModelId(0), |motion| motion.mood == "clap"), [""; 0]);
}

#[test]
#[ignore = "needs STADIUM_SAMPLES"]
fn textures_beside_the_export_folder_are_found() {
    let missing = |name| import(name).reports().remove(0).missing_textures;
    assert_eq!(missing("rocketbox"), [""; 0]);
    assert!(missing("rocketbox/Export").iter().any(|it| it.contains("body_color")));
}

#[test]
#[ignore = "needs STADIUM_SAMPLES"]
fn a_fringe_is_level_and_a_ring_is_the_same_at_every_lod_that_is_drawn_up_close() {
    let scratch = Scratch::default();
    let pack = bake("hair_short_fringe.glb");
    pack.save(&scratch.path("a.pack")).unwrap();
    scratch
        .run("inspect --pack a.pack --model 0 --close-up --yaw 0 --cell 200 --out a.png")
        .succeeds();
    let picture = scratch.picture("a.png");
    let rows = picture.pixels.chunks(picture.size[0] as usize).take(200);
    let is_black = |pixel: &&[u8; 3]| pixel.iter().all(|&channel| channel < 20);
    assert!(pack.has_cut_outs() && rows.flatten().filter(is_black).count() < 20);

    let pack = bake("swatch.glb");
    pack.save(&scratch.path("a.pack")).unwrap();
    let draw = |lod: usize| {
        scratch
            .run(&format!("inspect --pack a.pack --lod {lod} --cell 300 --out a.png"))
            .succeeds();
        let mut picture = scratch.picture("a.png");
        picture.pixels.truncate(300 * picture.size[0] as usize);
        picture
    };
    let coarsest = pack.lods.iter().rposition(|lod| lod.error < 0.004).unwrap();
    assert!(draw(coarsest).share_differing(&draw(0), 100) < 0.002);
}

#[test]
#[ignore = "needs STADIUM_SAMPLES"]
fn both_waves_stand_and_never_show_a_t_pose() {
    for name in ["clip_flat_rest.toml", "clip_tpose_first_frame.toml"] {
        let pack = bake(name);
        let clip = pack.body_clip(ModelId(0), pack.catalogue.motion("x_wave").unwrap());
        for phase in [0.0, 0.01, 0.02, 0.5, 0.98, 0.99] {
            let height = |bone: Bone| Pose::of_clip(&clip, phase)[bone].translation.y;
            assert!(height(Bone::HEAD) > 1.5 && height(Bone::HAND_R) > 1.5, "{name} at {phase}");
            assert!(height(Bone::HAND_L) < 1.0, "{name} at {phase}");
        }
    }
}
