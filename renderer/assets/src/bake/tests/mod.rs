mod pack;

use std::sync::LazyLock;

use glam::{Quat, Vec3};
use stadium_controller::catalogue::{Catalogue, Face, ModelId, Motion, MotionId, PropSet};
use stadium_controller::{FaceId, Record};

use super::*;
use crate::figure::Mesh;
use crate::pack::{CHUNK_TRIANGLES, CHUNK_VERTICES, LODS, Lod, SkinVertex};
use crate::skeleton::{BONES, Side, TIERS, Transform};

/// A model of every height, and between them every prop.
static PACK: LazyLock<Pack> = LazyLock::new(|| {
    let (mut heights, mut props) = (Vec::new(), PropSet::NONE);
    let mut models = Catalogue::builtin().models;
    models.retain(|model| {
        let novel = !heights.contains(&model.height) || !props.contains(model.props);
        heights.push(model.height);
        props = props.with(model.props);
        novel
    });
    let names: Vec<_> = models.iter().map(|model| &model.name).collect();
    builtin(&Selection::models(&names), &|_| {}).unwrap()
});

/// One built-in model, spoiled by a function, with one motion and one face.
pub struct Sample {
    builtin: Builtin,
    catalogue: Catalogue,
    spoil: fn(&mut Figure),
}

impl Sample {
    fn new(spoil: fn(&mut Figure)) -> Self {
        let mut catalogue = Catalogue::builtin();
        catalogue.models.truncate(1);
        catalogue.motions.truncate(1);
        catalogue.faces.truncate(1);
        Self { builtin: Builtin::default(), catalogue, spoil }
    }

    /// A small pack, for the tests of the file and the cache.
    pub fn tables() -> Tables {
        static TABLES: LazyLock<Tables> = LazyLock::new(|| {
            Tables::clone(&bake(&Sample::new(|_| {}), &Selection::all(Set::Lite), &|_| {}).unwrap())
        });
        TABLES.clone()
    }
}

impl Source for Sample {
    fn catalogue(&self) -> &Catalogue {
        &self.catalogue
    }

    fn skeletons(&self) -> &[Skeleton] {
        self.builtin.skeletons()
    }

    fn tiles(&self) -> Vec<Tile> {
        vec![Tile::plain(0.5)]
    }

    fn figure(&self, model: ModelId) -> Figure {
        let mut figure = self.builtin.figure(model);
        figure.mesh.triangles.iter_mut().for_each(|triangle| triangle.tile = 0);
        (self.spoil)(&mut figure);
        figure
    }

    fn body_clip(&self, motion: &Motion, skeleton: &Skeleton) -> Option<Clip> {
        self.builtin.body_clip(motion, skeleton)
    }

    fn face_clip(&self, face: &Face, skeleton: &Skeleton) -> Option<Clip> {
        self.builtin.face_clip(face, skeleton)
    }
}

fn models() -> impl Iterator<Item = (ModelId, &'static str)> {
    (0..).map(ModelId).zip(PACK.catalogue.models.iter().map(|model| model.name.as_str()))
}

fn vertices(lod: &Lod) -> &'static [SkinVertex] {
    &PACK.skin[lod.first_vertex as usize..][..lod.vertices as usize]
}

fn posed(vertex: &SkinVertex, pose: &Pose, skeleton: &Skeleton) -> Vec3 {
    let shares =
        [0, 1, 2, 3].map(|n| (Bone(vertex.bones[n]), f32::from(vertex.weights[n]) / 255.0));
    pose.skin(skeleton, vertex.rest_position(), &shares)
}

/// The area of the triangles of an LOD that have a corner of which `counts` is true.
fn area(lod: &Lod, counts: impl Fn(&SkinVertex) -> bool) -> f32 {
    let triangles = PACK.corners_of(lod).map(|corners| corners.map(|corner| PACK.skin[corner]));
    let counted = triangles.filter(|corners| corners.iter().any(&counts));
    let corners = counted.map(|corners| corners.map(|corner| corner.rest_position()));
    corners.map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum()
}

#[test]
fn every_chunk_is_within_its_limits_and_holds_one_object() {
    assert_eq!(PACK.skeletons(), 7);
    for chunk in &PACK.chunks {
        assert!(usize::from(chunk.vertices) <= CHUNK_VERTICES);
        assert!(usize::from(chunk.triangles) <= CHUNK_TRIANGLES);
        assert_eq!(chunk.objects.count_ones(), 1);
    }
}

#[test]
fn lods_fall_from_the_full_mesh_to_forty_triangles_through_every_tier() {
    for (model, name) in models() {
        let lods = PACK.lods_of(model);
        assert!(lods.is_sorted_by(|a, b| a.body_triangles > b.body_triangles), "{name}");
        let [.., far, farthest] = lods else { unreachable!() };
        assert!(far.body_triangles <= 60 && farthest.body_triangles <= 41, "{name}");
        assert!(far.triangles.max(farthest.triangles) <= 100, "{name}");
        assert_eq!(lods[0].error, 0.0);
        assert!(lods[1].error > 0.0 && far.error < 0.25 && farthest.error < 1.0, "{name}");
        assert!(TIERS.iter().all(|&tier| lods.iter().any(|lod| lod.bones as usize == tier)));
    }
}

#[test]
fn every_lod_uses_only_its_tiers_bones() {
    for lod in &PACK.lods {
        let bones = vertices(lod).iter().flat_map(|vertex| vertex.bones);
        assert!(bones.max().is_some_and(|last| u32::from(last) < lod.bones));
    }
}

#[test]
fn every_lod_keeps_head_arms_and_legs() {
    let limbs = [
        &[Bone::HEAD][..],
        &[Bone::FOREARM_L, Bone::HAND_L],
        &[Bone::FOREARM_R, Bone::HAND_R],
        &[Bone::SHIN_L, Bone::FOOT_L],
        &[Bone::SHIN_R, Bone::FOOT_R],
    ];
    for ((model, name), limb) in models().flat_map(|model| limbs.map(|limb| (model, limb))) {
        let on_limb =
            |v: &SkinVertex| v.object == 0 && limb.contains(&Bone(v.bones[0]).in_tier(TIERS[0]));
        let lods = PACK.lods_of(model);
        let full = area(&lods[0], on_limb);
        for (level, lod) in lods.iter().enumerate() {
            // Much of the full mesh's area is out of sight: in the mouth, under hair and cuffs.
            let share = area(lod, on_limb) / full;
            assert!(share > 0.25, "{name} keeps {share} of {} in LOD {level}", limb[0].name());
        }
    }
}

#[test]
fn no_lod_loses_its_hands() {
    for (model, name) in models() {
        let hand = PACK.skeleton_of(model).hand(Side::Left);
        for (level, lod) in PACK.lods_of(model).iter().enumerate() {
            let body = vertices(lod)[..lod.body_vertices as usize].iter();
            let beside = body.map(|v| v.rest_position() - hand.wrist).filter(|v| v.length() < 0.3);
            let reach = beside.map(|offset| offset.dot(hand.along)).fold(0.0, f32::max);
            assert!(reach > 0.55 * hand.length, "{name}'s hand is {reach} m long in LOD {level}");
        }
    }
}

#[test]
fn a_hood_leaves_the_face_open_in_every_lod() {
    let (poncho, mut hoods) = (PACK.catalogue.prop("poncho").unwrap(), 0);
    for (model, name) in models() {
        let skeleton = PACK.skeleton_of(model);
        let nose = skeleton.head_centre() + Vec3::new(0.002, -0.02, 0.0);
        for (level, lod) in PACK.lods_of(model).iter().enumerate() {
            let triangles = PACK.corners_of(lod).map(|corners| corners.map(|c| PACK.skin[c]));
            for corners in triangles.filter(|corners| PropSet::of(corners[0].object) == poncho) {
                let [a, b, c] = corners.map(|corner| (corner.rest_position() - nose).truncate());
                let shares = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
                let before = corners.iter().all(|corner| corner.rest_position().z > nose.z);
                assert!(shares.min_element() <= 0.0 || !before, "{name} in LOD {level}");
                hoods += usize::from(level >= 12 && shares.max_element() < 0.0);
            }
        }
    }
    assert!(hoods > 0, "nobody has a hood behind their head");
}

#[test]
fn cards_and_flags_stay_to_the_last_lod() {
    for prop in ["card", "flag", "placard"] {
        let set = PACK.catalogue.prop(prop).unwrap();
        let is_prop = |vertex: &SkinVertex| PropSet::of(vertex.object) == set;
        let holders =
            models().filter(|(id, _)| PACK.catalogue.models[id.index()].props.contains(set));
        let chains: Vec<_> = holders.map(|(model, _)| PACK.lods_of(model)).collect();
        assert!(!chains.is_empty());
        for (lods, level) in chains.iter().flat_map(|lods| (0..LODS).map(move |n| (lods, n))) {
            let share = area(&lods[level], is_prop) / area(&lods[0], is_prop);
            assert!(share > 0.7, "LOD {level} keeps {share} of the {prop}");
        }
    }
}

#[test]
fn a_fist_still_closes_at_the_tier_with_two_fingers() {
    let pump = PACK.catalogue.motion("cheer_double_pump").unwrap();
    for ((model, name), side) in models().flat_map(|model| Side::BOTH.map(|side| (model, side))) {
        let (skeleton, clip) = (PACK.skeleton_of(model), PACK.body_clip(model, pump));
        let hand = skeleton.hand(side);
        let pose = Pose::from_local(TIERS[1], |bone| clip.sample(bone, 0.0));
        let wrist = pose[Bone::HAND_L.on(side)].translation;
        let reach = |lod: &Lod, from_along: f32| {
            let on_hand = vertices(lod)[..lod.body_vertices as usize].iter().filter(|vertex| {
                let offset = (vertex.rest_position() - hand.wrist) / hand.length;
                offset.dot(hand.along) > from_along && offset.length() < 1.3
            });
            let distances = on_hand.map(|vertex| posed(vertex, &pose, &skeleton).distance(wrist));
            distances.reduce(f32::max).expect("there is a hand") / hand.length
        };
        // All the full mesh's fingertips, moved by two fingers' bones; then the tier's own hand.
        let lods = PACK.lods_of(model);
        let own = lods.iter().find(|lod| lod.bones as usize == TIERS[1]).unwrap();
        let reaches = [reach(&lods[0], 0.8), reach(own, 0.2)];
        assert!(reaches.iter().all(|&reach| reach < 0.75), "{name}: {reaches:?} hand lengths");
    }
}

#[test]
fn a_mouth_is_not_sewn_shut_while_the_face_has_its_bones() {
    for (model, name) in models() {
        let skeleton = PACK.skeleton_of(model);
        let pose = Pose::from_local(BONES, |bone| {
            let angle = if bone == Bone::JAW { 0.35 } else { 0.0 };
            Transform::new(Quat::from_rotation_x(angle), skeleton.offset(bone))
        });
        let lips = skeleton[Bone::MOUTH_L];
        let gap = lips.lerp(pose.carry(&skeleton, Bone::JAW, lips), 0.6).truncate().with_x(0.002);
        // How far forward the first thing is that one meets, looking into the open mouth.
        let front = |lod: &Lod| {
            let body = PACK.corners_of(lod).take(lod.body_triangles as usize);
            let body = body.map(|corners| corners.map(|c| posed(&PACK.skin[c], &pose, &skeleton)));
            let depths = body.filter_map(|[a, b, c]| {
                let share = |p: Vec3, q: Vec3| (q - p).truncate().perp_dot(gap - p.truncate());
                let shares = Vec3::new(share(b, c), share(c, a), share(a, b));
                let depth = shares.dot(Vec3::new(a.z, b.z, c.z)) / shares.element_sum();
                (shares.min_element() > 0.0).then_some(depth)
            });
            depths.fold(f32::MIN, f32::max)
        };
        let lods = PACK.lods_of(model);
        let limit = (front(&lods[0]) + 0.003).max(lips.z - 0.005);
        for (level, lod) in lods.iter().enumerate().filter(|(_, lod)| lod.bones >= 64) {
            assert!(front(lod) < limit, "{name}'s mouth is covered in LOD {level}");
        }
    }
}

#[test]
fn the_bound_covers_every_prop_in_any_blend_of_motions() {
    let motions = PACK.catalogue.motions.len() as u16;
    for (model, name) in models() {
        let (row, skeleton) = (PACK.models[model.index()], PACK.skeleton_of(model));
        let face = PACK.face_clip(model, FaceId(0));
        let clips: Vec<_> = (0..motions).map(|n| PACK.body_clip(model, MotionId(n))).collect();
        for n in 0..motions * 3 {
            let scramble = |odd: u16| n.wrapping_add(model.0).wrapping_mul(odd);
            let record = Record {
                body_phase: [scramble(40_503), scramble(25_033)],
                body_weight: [0, 128, scramble(157) as u8][usize::from(n / motions)],
                gaze: [scramble(9_001) as i16 / 3, scramble(30_011) as i16 / 6],
                ..Record::default()
            };
            let body = [n, scramble(31)].map(|motion| &clips[usize::from(motion % motions)]);
            let lod = &PACK.lods_of(model)[[6, 10, 15][usize::from(n % 3)]];
            let pose = Pose::of_record(&record, body, [&face; 2], lod.bones as usize);
            let inside = |v| posed(v, &pose, &skeleton).distance(row.centre) <= row.radius;
            assert!(vertices(lod).iter().all(inside), "{name} leaves its bound");
        }
        assert!(row.radius < 1.3 * row.height, "{name}'s bound is {} m", row.radius);
    }
}

#[test]
fn packed_clips_pose_within_a_millimetre_of_their_source() {
    let (source, skeleton) = (Builtin::default(), PACK.skeleton_of(ModelId(0)));
    for (id, motion) in (0..).map(MotionId).zip(&PACK.catalogue.motions) {
        let clips = [source.body_clip(motion, &skeleton).unwrap(), PACK.body_clip(ModelId(0), id)];
        for phase in [0.0, 0.37, 1.0] {
            let [exact, packed] = clips.each_ref().map(|clip| Pose::of_clip(clip, phase).bones);
            let off = (0..BONES).map(|n| exact[n].translation.distance(packed[n].translation));
            assert!(off.fold(0.0, f32::max) < 0.001, "{}", motion.name);
        }
    }
}

#[test]
fn a_figure_that_is_out_of_range_is_refused_by_name() {
    fn first(mesh: &mut Mesh) -> &mut crate::figure::Vertex {
        &mut mesh.vertices[mesh.triangles[0].corners[0] as usize]
    }
    type Spoil = fn(&mut Figure);
    let cases: [(Spoil, &str); 7] = [
        (|figure| figure.skeleton = 99, "skeleton 99"),
        (|figure| figure.palettes.clear(), "0 palettes"),
        (|figure| figure.mesh.triangles[3].tile = 1, "triangle 3 names tile 1"),
        (|figure| figure.mesh.triangles[0].corners[1] = u32::MAX, "is missing"),
        (|figure| first(&mut figure.mesh).position.x = f32::NAN, "not a number"),
        (|figure| first(&mut figure.mesh).bones[3] = 78, "beyond the layout"),
        (|figure| figure.mesh.triangles.retain(|triangle| triangle.object != 0), "no triangles"),
    ];
    for (spoil, words) in cases {
        let source = Sample::new(spoil);
        let message = bake(&source, &Selection::default(), &|_| {}).unwrap_err().to_string();
        assert!(message.contains(words) && message.contains(&source.catalogue.models[0].name));
    }
}

#[test]
fn split_vertices_do_not_stall_simplification() {
    let source = Sample::new(|Figure { mesh, .. }| {
        let corners = mesh.triangles.iter().flat_map(|triangle| triangle.corners);
        mesh.vertices = corners.map(|corner| mesh.vertices[corner as usize]).collect();
        for (first, triangle) in (0..).step_by(3).zip(&mut mesh.triangles) {
            triangle.corners = [first, first + 1, first + 2];
            let normal = mesh.vertices[first as usize].normal;
            triangle.corners.iter().for_each(|&c| mesh.vertices[c as usize].normal = normal);
        }
    });
    let faceted = bake(&source, &Selection::default(), &|_| {}).unwrap();
    for (faceted, smooth) in faceted.lods.iter().zip(PACK.lods_of(ModelId(0))) {
        assert!(faceted.body_triangles * 10 <= smooth.body_triangles * 11);
    }
}

#[test]
fn a_ready_made_body_takes_the_place_of_the_last_lod_and_is_measured() {
    let source = Sample::new(|figure| {
        let mut scrap = figure.mesh.clone();
        scrap.triangles.retain(|triangle| triangle.object == 0);
        scrap.triangles.truncate(5);
        figure.coarse = vec![scrap];
    });
    let last = bake(&source, &Selection::default(), &|_| {}).unwrap().lods[LODS - 1];
    assert!(last.body_triangles <= 5 && last.error > 0.5, "{last:?}");
}

#[test]
fn a_scarf_and_a_torch_last_to_the_coarsest_lod_and_only_the_phone_gives_light() {
    use stadium_controller::Sport;
    for (sport, prop, lit) in
        [(Sport::Football, "scarf", false), (Sport::Concert, "phone_light", true)]
    {
        let pack = builtin(&Selection::models(&["fan_f01"]).for_sport(sport), &|_| {}).unwrap();
        let prop = pack.catalogue.prop(prop).unwrap();
        for lod in pack.lods_of(ModelId(0)) {
            assert!(PropSet(lod.objects as u16).contains(prop));
            let vertices = pack.skin[lod.first_vertex as usize..][..lod.vertices as usize].iter();
            let glows = |it: &&SkinVertex| pack.swatches[usize::from(it.slot)].source == 4;
            let lights = Vec::from_iter(vertices.filter(glows));
            assert_eq!(lights.is_empty(), !lit);
            assert!(lights.iter().all(|it| PropSet::of(it.object) == prop));
            let width =
                lights.iter().map(|it| it.rest_position().distance(lights[0].rest_position()));
            assert!(!lit || width.fold(0.0, f32::max) > lod.error, "a torch covers a pixel");
        }
    }
}
