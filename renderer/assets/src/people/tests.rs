use std::collections::HashSet;

use glam::{Affine3A, Vec2, Vec3};
use stadium_controller::catalogue::{Group, PropSet};

use super::wardrobe::Slot;
use super::*;
use crate::figure::{Paint, Triangle, Vertex};
use crate::motions::body_clip;
use crate::skeleton::{BONES, Bone, Clip, Grip, LID_TRAVEL, Pose};

static CATALOGUE: LazyLock<&Catalogue> = LazyLock::new(|| &models_of(Sport::Baseball).0);
static LOOKS: LazyLock<&[Look]> = LazyLock::new(|| &models_of(Sport::Baseball).1);

/// Every eighth model, which takes in every height.
fn some_figures() -> impl Iterator<Item = (&'static Model, Skeleton, Figure)> {
    CATALOGUE.models.iter().enumerate().step_by(8).map(|(row, model)| {
        let skeleton = Skeleton::of(model);
        let figure = figure(Sport::Baseball, row, model, &skeleton);
        (model, skeleton, figure)
    })
}

fn corners<'a>(mesh: &'a Mesh, triangle: &Triangle) -> [&'a Vertex; 3] {
    triangle.corners.map(|corner| &mesh.vertices[corner as usize])
}

fn vertices_of(mesh: &Mesh, object: u8) -> impl Iterator<Item = &Vertex> {
    let triangles = mesh.triangles.iter().filter(move |triangle| triangle.object == object);
    triangles.flat_map(|triangle| corners(mesh, triangle))
}

fn posed(vertex: &Vertex, pose: &Pose, skeleton: &Skeleton) -> Vec3 {
    let weights = [0, 1, 2, 3].map(|at| (Bone(vertex.bones[at]), vertex.weights[at]));
    pose.skin(skeleton, vertex.position, &weights)
}

#[test]
fn the_cast_differs_in_shape_and_repeats_no_combination() {
    fn count<T: std::hash::Hash + Eq>(of: impl Fn(&Look) -> T) -> usize {
        LOOKS.iter().map(of).collect::<HashSet<T>>().len()
    }
    assert!(LOOKS.len() >= 189);
    assert_eq!(count(Look::outline), CATALOGUE.models.len());
    assert_eq!(count(|look| look.face.name), 21);
    assert_eq!(count(|look| look.hair.name), 23);
    assert_eq!(count(|look| look.cut.name), 26);
    assert_eq!(count(|look| look.hat), 11 + 1);
    assert_eq!(count(|look| look.tone), 10);
}

#[test]
fn every_model_is_a_sound_mesh_of_its_height_with_its_props() {
    let mut vertices = 0;
    for (row, model) in CATALOGUE.models.iter().enumerate() {
        let (mesh, name) =
            (figure(Sport::Baseball, row, model, &Skeleton::of(model)).mesh, &model.name);
        for vertex in &mesh.vertices {
            assert!(vertex.position.is_finite() && vertex.normal.is_normalized(), "{name}");
            assert!((vertex.weights.iter().sum::<f32>() - 1.0).abs() < 1e-4, "{name}");
            assert!(vertex.bones.iter().all(|&bone| usize::from(bone) < BONES), "{name}");
        }
        let objects = mesh.triangles.iter().map(|triangle| PropSet::of(triangle.object));
        assert_eq!(objects.fold(PropSet::NONE, PropSet::with), model.props, "{name}");
        let heights = || vertices_of(&mesh, 0).map(|vertex| vertex.position.y);
        assert!(heights().fold(f32::MAX, f32::min).abs() < 1e-3, "{name} stands on the floor");
        let over = heights().fold(0.0, f32::max) - model.height;
        assert!((-0.001..0.10).contains(&over), "{name} is {over} m over its height");
        assert!((6000..9000).contains(&mesh.vertices.len()), "{name}: {}", mesh.vertices.len());
        vertices += mesh.vertices.len();
    }
    assert!((7000..8000).contains(&(vertices / CATALOGUE.models.len())));
}

#[test]
fn a_figure_is_the_same_each_time() {
    let model = &CATALOGUE.models[24];
    assert!(
        figure(Sport::Baseball, 24, model, &Skeleton::of(model))
            == figure(Sport::Baseball, 24, model, &Skeleton::of(model))
    );
}

#[test]
fn skin_and_hair_are_natural_under_every_palette() {
    for (model, look) in CATALOGUE.models.iter().zip(LOOKS.iter()) {
        let palettes = wardrobe::palettes(model, look);
        assert!((16..=32).contains(&palettes.len()));
        for palette in palettes {
            let [Paint::Skin(skin), Paint::Hair(hair)] =
                [Slot::Skin, Slot::Hair].map(|slot| palette[slot as usize])
            else {
                panic!("{} has skin or hair in a team's colour", model.name);
            };
            let [red, green, blue] = skin.map(f32::from);
            let hue_degrees = 60.0 * (green - blue) / (red - blue);
            assert!(red > green && (14.0..30.0).contains(&hue_degrees), "skin {skin:?}");
            assert!(hair[0] >= hair[1] && hair[1] >= hair[2], "hair {hair:?}");
        }
    }
}

#[test]
fn replica_wear_shows_the_team_colour_under_every_palette() {
    let models = CATALOGUE.models.iter().zip(LOOKS.iter());
    let fans: Vec<_> = models.filter(|(model, _)| model.group == Group::Replica).collect();
    assert!(fans.len() >= 30);
    for (model, look) in fans {
        assert!(look.cut.chest.is_some(), "{} has no team art", model.name);
        for palette in wardrobe::palettes(model, look) {
            let shirt = [Slot::Top, Slot::Sleeve, Slot::Trim].map(|slot| palette[slot as usize]);
            assert!(shirt.contains(&Paint::Primary), "{}", model.name);
        }
    }
}

#[test]
fn held_props_fill_the_bounds_that_motions_grip() {
    let grips = [
        ("megaphone", Grip::MEGAPHONE),
        ("flag", Grip::FLAG),
        ("towel", Grip::TOWEL),
        ("placard", Grip::PLACARD),
        ("cup", Grip::CUP),
        ("food", Grip::FOOD),
        ("phone", Grip::PHONE),
        ("card", Grip::CARD),
    ];
    let mut seen = HashSet::new();
    for (model, skeleton, figure) in some_figures() {
        for (name, grip) in grips {
            let prop = CATALOGUE.props.iter().find(|prop| prop.name == name).unwrap();
            let back: Affine3A = grip.to_rest(&skeleton).inverse();
            let places = vertices_of(&figure.mesh, prop.object_id);
            let places = places.map(|vertex| back.transform_point3(vertex.position));
            let bounds = places.map(|at| (at, at)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
            if let Some((min, max)) = bounds {
                let fits = min.abs_diff_eq(grip.min, 0.01) && max.abs_diff_eq(grip.max, 0.01);
                assert!(fits, "{}'s {name} spans {min} to {max}", model.name);
                seen.insert(name);
            }
        }
    }
    assert_eq!(seen.len(), grips.len());
}

#[test]
fn joints_keep_their_girth_seated_and_with_arms_raised() {
    let cases = [
        ("sit_idle", Bone::THIGH_L, 0.14),
        ("sit_idle", Bone::SHIN_L, 0.09),
        ("sit_clap", Bone::FOREARM_L, 0.07),
        ("cheer_arms_up", Bone::UPPER_ARM_L, 0.09),
    ];
    for (model, skeleton, figure) in some_figures().step_by(3) {
        for (motion, joint, reach) in cases {
            let motion = &CATALOGUE.motions[CATALOGUE.motion(motion).unwrap().index()];
            let pose = Pose::of_clip(&body_clip(motion, &skeleton).unwrap(), 0.3);
            let (mut at_rest, mut bent) = (0.0, 0.0);
            for vertex in vertices_of(&figure.mesh, 0) {
                let distance = vertex.position.distance(skeleton[joint]);
                if distance < reach * model.height / 1.76 {
                    at_rest += distance;
                    bent += posed(vertex, &pose, &skeleton).distance(pose[joint].translation);
                }
            }
            let kept = bent / at_rest;
            assert!(kept > 0.88, "{} keeps {kept} of its {}", model.name, joint.name());
        }
    }
}

/// The bone and slot of what is seen from the front at `at`.
fn seen_at(at: Vec2, mesh: &Mesh, pose: &Pose, skeleton: &Skeleton) -> (Bone, u8) {
    let body = mesh.triangles.iter().filter(|triangle| triangle.object == 0);
    let hits = body.filter_map(|triangle| {
        let corners = corners(mesh, triangle);
        let places = corners.map(|vertex| posed(vertex, pose, skeleton));
        let flat = places.map(|place| place.truncate() - at);
        let shares = Vec3::from([1, 2, 0].map(|from| flat[from].perp_dot(flat[(from + 1) % 3])));
        let depth = shares.dot(Vec3::from(places.map(|place| place.z))) / shares.element_sum();
        (shares.min_element() > 0.0).then_some((depth, corners[shares.max_position()]))
    });
    let nearest = hits.max_by(|a, b| a.0.total_cmp(&b.0)).expect("something is there").1;
    (Bone(nearest.bones[0]), nearest.slot)
}

#[test]
fn eyes_shut_and_mouths_open_on_teeth() {
    let unshaded = |model: &Model| {
        let look = &LOOKS[CATALOGUE.model(&model.name).unwrap().index()];
        look.glasses.is_none() && look.beard.is_none()
    };
    for (model, skeleton, figure) in some_figures().filter(|models| unshaded(models.0)) {
        let turned = |bone: Bone, angle: f32| {
            let mut bones = Clip::rest(&skeleton).frames[0];
            bones[bone.index()].rotation = glam::Quat::from_rotation_x(angle);
            Pose::from_local(BONES, |bone| bones[bone.index()])
        };
        let look = |at: Vec2, pose: &Pose| seen_at(at, &figure.mesh, pose, &skeleton);
        let pupil = skeleton[Bone::EYE_L].truncate() + Vec2::new(-0.0007, -0.002);
        assert_eq!(look(pupil, &turned(Bone::LID_L, 0.0)).0, Bone::EYE_L, "{}", model.name);
        assert_eq!(look(pupil, &turned(Bone::LID_L, LID_TRAVEL)).0, Bone::LID_L, "{}", model.name);

        let shows_teeth = |pose: Pose| {
            let down_the_face = (0..20).map(|step| 0.2 + 0.01 * step as f32);
            let mut places = down_the_face.map(|below| pupil.y - below * skeleton.head_height());
            places.any(|y| look(Vec2::new(0.002, y), &pose).1 == Slot::White as u8)
        };
        assert!(!shows_teeth(turned(Bone::JAW, 0.0)), "{}", model.name);
        assert!(shows_teeth(turned(Bone::JAW, 0.3)), "{}", model.name);
    }
}

#[test]
fn no_other_sport_has_baseball_clothes_and_its_fans_show_whom_they_follow() {
    use clothes::cuts::{JERSEY, LAYERED_JERSEY, PULLOVER_JERSEY, RAGLAN, VARSITY, YOUTH_KIT};
    use hair::Hat::{BackwardCap, PlainCap, TeamCap, Visor};
    let ballpark = [&JERSEY, &LAYERED_JERSEY, &PULLOVER_JERSEY, &RAGLAN, &VARSITY, &YOUTH_KIT];
    for &sport in &Sport::ALL[1..] {
        let (catalogue, looks) = models_of(sport);
        for (model, look) in catalogue.models.iter().zip(looks) {
            let name = format!("{sport:?}'s {}", model.name);
            assert!(!ballpark.contains(&look.cut), "{name}");
            assert!(look.fabric != tiles::Fabric::Pinstripe, "{name}");
            assert!(!matches!(look.hat, Some(TeamCap | BackwardCap | PlainCap | Visor)), "{name}");
            let shows = look.cut.chest.is_some() || look.cut.name.starts_with("scarf");
            assert!(shows || model.group != Group::Replica, "{name}");
        }
    }
}

#[test]
fn every_cut_of_the_other_sports_is_a_sound_mesh_with_its_props_and_tiles() {
    for &sport in &Sport::ALL[1..] {
        let (catalogue, looks) = models_of(sport);
        let mut seen = HashSet::new();
        let rows = catalogue.models.iter().enumerate();
        for (row, model) in rows.filter(|(row, _)| seen.insert(looks[*row].cut.name)) {
            let (mesh, name) = (figure(sport, row, model, &Skeleton::of(model)).mesh, &model.name);
            let sound = |it: &Vertex| it.position.is_finite() && it.normal.is_normalized();
            assert!(mesh.vertices.iter().all(sound), "{name}");
            assert!((6000..9000).contains(&mesh.vertices.len()), "{name}: {}", mesh.vertices.len());
            let objects = mesh.triangles.iter().map(|triangle| PropSet::of(triangle.object));
            assert_eq!(objects.fold(PropSet::NONE, PropSet::with), model.props, "{name}");
            assert!(
                mesh.triangles.iter().all(|it| usize::from(it.tile) < tiles::tile_count(sport))
            );
        }
    }
}
