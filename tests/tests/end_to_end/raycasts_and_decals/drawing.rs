//! Decals as they are drawn, under validation.

use std::sync::Arc;

use glam::{Vec3, vec3};
use stadium_assets::decals::{DecalBox, DecalPicture, DecalShape, Receiver, world_bones};
use stadium_assets::figure::{self, Triangle};
use stadium_assets::image::Image;
use stadium_assets::skeleton::Bone;
use stadium_assets::teams::Teams;
use stadium_controller::{Flags, ModelId, PropSet, Record, SpectatorId};
use stadium_renderer::{
    Camera, Decal, Decals, Detail, Error, Frame, Light, Material, Renderer, Scenery, Settings,
};

use super::{PACK, gpu, man, mesh_of};

const SIDE: u32 = 96;
const GREEN: [u8; 4] = [0, 255, 0, 255];
/// Far from the origin, where positions round.
const PLACE: Vec3 = vec3(140.0, 20.0, -90.0);
const WALL: [Vec3; 3] =
    [vec3(100.0, 0.0, -93.0), vec3(190.0, 0.0, -93.0), vec3(140.0, 60.0, -93.0)];

fn plain(colour: [u8; 4]) -> Arc<DecalPicture> {
    Arc::new(DecalPicture::new(&Image::from_fn(4, 4, |_, _| colour)))
}

pub fn is_green([red, green, blue]: [u8; 3]) -> bool {
    green / 2 > red.max(blue).saturating_sub(20).max(20)
}

/// Which pixels are green.
fn shoot(renderer: &mut Renderer, people: &[Record], camera: Camera, lod: u8) -> Vec<bool> {
    let people = [people];
    let mut frame = Frame::new(&people, camera);
    (frame.cut, frame.light, frame.detail) = (true, Light::Studio, Detail::Fixed(lod));
    renderer.draw(&frame).unwrap_or_else(|error| panic!("{error}"));
    let picture = renderer.read_picture().unwrap();
    picture.rgba.chunks(4).map(|pixel| is_green([pixel[0], pixel[1], pixel[2]])).collect()
}

fn count(green: &[bool]) -> usize {
    green.iter().filter(|&&is| is).count()
}

/// Whether the middle ninth of the picture is all green, and its top row not at all.
fn is_a_whole_patch(green: &[bool]) -> bool {
    let middle = || SIDE as usize / 3..2 * SIDE as usize / 3;
    middle().all(|y| middle().all(|x| green[y * SIDE as usize + x]))
        && count(&green[..SIDE as usize]) == 0
}

/// A camera that shows `height` metres round a point.
fn facing(target: Vec3, from: Vec3, height: f32) -> Camera {
    Camera::new(target + from, target, 2.0 * (height / 2.0 / from.length()).atan())
}

/// The middle of his chest, and the way that it faces.
fn chest(record: &Record) -> (Vec3, Vec3) {
    let bone = world_bones(&PACK, record).unwrap()[Bone::CHEST.index()];
    let rest = PACK.skeleton_of(record.model)[Bone::CHEST] + vec3(0.0, 0.03, 0.12);
    (bone.transform_point3(rest), bone.transform_vector3(Vec3::Z))
}

/// One test, since a software driver is slow to start.
#[test]
fn decals_are_drawn_whole_on_every_lod_and_only_while_they_should_be() {
    let scenery = Scenery::new(vec![Material::new([150; 3], 0.9)], mesh_of([WALL]));
    let (sheets, settings) = (Teams::default().paint(&PACK.catalogue), Settings::new([SIDE; 2], 8));
    let mut renderer = Renderer::new(gpu(), &PACK, &sheets, &scenery, &settings).unwrap();
    follows_its_wearer(&mut renderer);
    lies_on_a_wall_and_fades(&mut renderer);
    goes_with_its_prop(&mut renderer);
    keeps_to_its_budget(renderer.decals_mut());
    renderer.finish().unwrap();
}

fn follows_its_wearer(renderer: &mut Renderer) {
    let id = SpectatorId(5);
    let seated = Record { id, ..man("sit_idle", 0.0) };
    let (middle, outward) = chest(&seated);
    let at = DecalBox::new(middle, outward, Vec3::Y, Vec3::splat(0.2)).unwrap();
    let shape = Arc::new(DecalShape::on_person(&PACK, &seated, &at).unwrap());
    let under = Decal::new(Arc::clone(&shape), plain([255, 0, 0, 255]), Some(id));
    let [under, over] = [under, Decal::new(shape, plain(GREEN), Some(id))]
        .map(|decal| renderer.decals_mut().add(decal).unwrap());

    let cheering = Record { id, position: PLACE, yaw: 5000, ..man("cheer_arms_up", 0.5) };
    let other = Record { id: SpectatorId(1), position: PLACE + Vec3::X * 2.0, ..cheering };
    let (middle, outward) = chest(&cheering);
    let camera = facing(middle, outward * 1.5, 0.36);
    let lods = PACK.lods_of(ModelId(0));
    let tiers: Vec<_> = (0..16).filter(|&n| n == 0 || lods[n].bones != lods[n - 1].bones).collect();
    assert!(tiers.len() >= 4, "{tiers:?}");
    for lod in tiers {
        let green = shoot(renderer, &[other, cheering], camera, lod as u8);
        assert!(is_a_whole_patch(&green), "LOD {lod} has {} green pixels", count(&green));
    }
    let from_afar = facing(middle, outward * 120.0, 0.36);
    assert!(is_a_whole_patch(&shoot(renderer, &[cheering], from_afar, 0)), "through a long lens");

    // Someone else stands in his place, and then a child has his id.
    let (gone, stand_in) =
        (Record { flags: Flags::ABSENT, ..cheering }, Record { id: other.id, ..cheering });
    assert_eq!(count(&shoot(renderer, &[stand_in, gone], camera, 0)), 0);
    let child = Record { model: ModelId(1), ..cheering };
    assert_eq!(count(&shoot(renderer, &[child], facing(middle, outward * 2.0, 1.5), 0)), 0);

    renderer.decals_mut().remove(under).unwrap();
    assert!(is_a_whole_patch(&shoot(renderer, &[cheering], camera, 0)), "when he is back");
    renderer.decals_mut().remove(over).unwrap();
    assert_eq!(count(&shoot(renderer, &[cheering], camera, 0)), 0);
    assert!(renderer.decals_mut().remove(over).is_none());
}

fn on_the_wall(width: f32) -> Arc<DecalShape> {
    let vertex = |position| figure::Vertex { position, normal: Vec3::Z, ..Default::default() };
    let triangles = vec![Triangle { corners: [0, 1, 2], ..Triangle::default() }];
    let wall = Receiver::new(&figure::Mesh { vertices: WALL.map(vertex).into(), triangles });
    let at = DecalBox::new(PLACE.with_z(WALL[0].z), Vec3::Z, Vec3::Y, Vec3::splat(width));
    Arc::new(DecalShape::on_scenery(&wall.unwrap(), &at.unwrap()))
}

fn lies_on_a_wall_and_fades(renderer: &mut Renderer) {
    let [first, id] = [0.1, 1.0].map(|width| {
        renderer.decals_mut().add(Decal::new(on_the_wall(width), plain(GREEN), None)).unwrap()
    });
    let middle = PLACE.with_z(WALL[0].z);
    for from in [Vec3::Z, vec3(3.0, 0.0, 2.0), vec3(-150.0, 20.0, 200.0)] {
        assert!(is_a_whole_patch(&shoot(renderer, &[], facing(middle, from, 1.4), 0)), "{from}");
        // The second then moves up into its room.
        renderer.decals_mut().remove(first);
    }
    let mut at_pixels = |pixels: f32| {
        count(&shoot(renderer, &[], facing(middle, Vec3::Z * 60.0, SIDE as f32 / pixels), 0))
    };
    assert!(at_pixels(10.0) >= 64 && at_pixels(3.0) == 0);
    renderer.decals_mut().remove(id);
}

fn goes_with_its_prop(renderer: &mut Renderer) {
    let waving = Record { position: PLACE, ..man("cheer_flag", 0.2) };
    let bare = Record { props: PropSet::NONE, ..waving };
    let (middle, size) = (PLACE + Vec3::Y * 1.6, Vec3::splat(3.5));
    let at = DecalBox::new(middle, Vec3::Z, Vec3::Y, size).unwrap();
    let [with_flag, without] = [waving, bare].map(|cut_from| {
        let shape = Arc::new(DecalShape::on_person(&PACK, &cut_from, &at).unwrap());
        let id = renderer.decals_mut().add(Decal::new(shape, plain(GREEN), Some(waving.id)));
        let camera = facing(middle, Vec3::Z * 8.0, 3.0);
        let counts = [waving, bare].map(|drawn| count(&shoot(renderer, &[drawn], camera, 0)));
        renderer.decals_mut().remove(id.unwrap());
        counts
    });
    assert!(
        with_flag[0] > without[0] + 20 && with_flag[1] == without[1],
        "{with_flag:?} {without:?}"
    );
}

fn keeps_to_its_budget(decals: &mut Decals) {
    assert_eq!(decals.used(), Default::default());
    let decal = Decal::new(on_the_wall(1.0), plain(GREEN), None);
    let worn = Decal::new(on_the_wall(1.0), plain(GREEN), Some(SpectatorId(0)));
    assert!(matches!(decals.add(worn), Err(Error::BadInput(_))));
    let face = Arc::new(DecalShape::on_face(&PACK, ModelId(0)).unwrap());
    let nobody = Decal::new(face, plain(GREEN), Some(SpectatorId(8)));
    assert!(decals.add(nobody).unwrap_err().to_string().contains("no person 8"));

    let ids: Vec<_> =
        (0..Decals::BUDGET.decals).map(|_| decals.add(decal.clone()).unwrap()).collect();
    let full = decals.used();
    assert_eq!((full.pictures, full.vertices), (1, 4));
    let refusal = decals.add(Decal::new(on_the_wall(2.0), plain(GREEN), None)).unwrap_err();
    assert!(refusal.to_string().contains("4096 decals"), "{refusal}");
    assert_eq!(decals.used(), full);
    decals.remove(ids[7]);
    decals.add(decal).unwrap();
}
