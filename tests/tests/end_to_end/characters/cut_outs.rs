//! Alpha-tested cards, from the file to the picture.

use glam::{Vec2, uvec2, vec2, vec3};
use serde_json::json;
use stadium_assets::bake::Set;
use stadium_assets::pack::{Atlas, Pack, Tables};
use stadium_assets::teams::Teams;
use stadium_controller::Record;
use stadium_renderer::{Camera, Detail, DrawPath, Frame, Material, Renderer, Scenery, Settings};

use super::doll::Corner;
use super::*;
use crate::raycasts_and_decals::{gpu, is_green, mesh_of};

const GREEN: [u8; 4] = [0, 200, 0, 255];
/// Black, as clear texels usually are.
const CLEAR: [u8; 4] = [0; 4];
const SIDE: u32 = 160;

/// A quarter is covered, by strands one texel wide.
fn strands(x: u32, _: u32) -> [u8; 4] {
    if x.is_multiple_of(4) { GREEN } else { CLEAR }
}

/// The doll under a level, two-sided card of so many squares a side.
fn with_card(squares: u32, texel: impl Fn(u32, u32) -> [u8; 4]) -> Gltf {
    let doll = Doll::default();
    let corner = |at: u32| {
        let (square, (u, v)) =
            (at / 6, [(0, 0), (0, 1), (1, 1), (0, 0), (1, 1), (1, 0)][at as usize % 6]);
        let uv = uvec2(square % squares + u, square / squares + v).as_vec2() / squares as f32;
        let position = vec3(1.6 * uv.x - 0.8, 2.2, 1.6 * uv.y - 0.8);
        Corner { position, normal: Vec3::Y, uv, weights: vec![(doll.joint("Neck"), 1.0)] }
    };
    let mut file = Gltf::of(&doll);
    file.json["materials"][1]["pbrMetallicRoughness"]["baseColorFactor"] =
        json!([0.3, 0.1, 0.1, 1]);
    let hair =
        file.add("materials", json!({ "name": "Hair", "alphaMode": "MASK", "doubleSided": true }));
    let card = file.primitive(&Vec::from_iter((0..6 * squares * squares).map(corner)), hair);
    file.json["meshes"][0]["primitives"].as_array_mut().unwrap().push(card);
    let view = file.view(&gltf::png(256, texel));
    file.texture(hair, json!({ "bufferView": view }));
    file
}

fn bake(files: &[Gltf], set: Set) -> Pack {
    let scratch = Scratch::default();
    (0..).zip(files).for_each(|(row, file)| scratch.write(&format!("{row}.glb"), file.glb()));
    read(&scratch).bake(set, &|_| {}).unwrap()
}

#[test]
fn a_card_that_is_mostly_clear_keeps_both_its_triangles_and_no_black() {
    let person = Person::of(&with_card(1, |_, y| if y < 40 { GREEN } else { CLEAR }));
    let tiles = person.import.source().tiles();
    let card = Vec::from_iter(person.corners(0).filter(|(_, vertex)| vertex.position.y > 2.0));
    assert_eq!(card.len(), 12, "two triangles, and their backs");
    let tile = &tiles[usize::from(card[0].0.tile)];
    assert!(tile.cut_out && tile.colour.texels.iter().all(|texel| texel[..3] == GREEN[..3]));
    assert_eq!([39, 40].map(|y| tile.orm.at(9, y)[3]), [255, 0]);
    assert_eq!(tiles.iter().filter(|tile| tile.cut_out).count(), 1);
    assert_eq!(person.import.reports()[0].cut_out, ["Hair"]);
}

#[test]
fn a_masked_material_that_is_solid_wherever_it_is_used_makes_no_cut_outs() {
    let mut file = with_card(2, |_, _| GREEN);
    let view = file.view(&gltf::png(16, |x, _| if x < 8 { GREEN } else { CLEAR }));
    file.texture(2, json!({ "bufferView": view }));
    file.json["materials"][2]["alphaMode"] = "BLEND".into();
    assert!(!bake(&[file], Set::Lite).has_cut_outs());
}

#[test]
fn faint_blended_strands_are_kept_and_a_faint_sheet_is_reported_as_left_out() {
    let faint = |texel: fn(u32, u32) -> [u8; 4]| {
        let mut file = with_card(1, texel);
        file.json["materials"][3]["alphaMode"] = "BLEND".into();
        file.json["materials"][3]["pbrMetallicRoughness"]["baseColorFactor"] =
            json!([1, 1, 1, 0.4]);
        Person::of(&file).import.reports().remove(0)
    };
    assert_eq!(faint(strands).cut_out, ["Hair"]);
    assert_eq!(faint(|_, _| GREEN).left_out, ["Doll ('Hair' is too clear to draw)"]);
}

#[test]
fn thin_strands_cover_as_much_in_every_mip_and_their_chunks_are_marked() {
    for set in [Set::Full, Set::Lite] {
        let pack = bake(&[with_card(1, strands)], set);
        let mut uvs = Vec::new();
        for chunk in pack.chunks_of(&pack.lods[0]).iter().filter(|chunk| chunk.objects & 1 == 1) {
            for row in (chunk.first_vertex as usize..).take(chunk.vertices.into()) {
                assert_eq!(pack.skin[row].rest_position().y > 2.0, chunk.is_cut_out());
                uvs.extend(chunk.is_cut_out().then_some(pack.shade[row]));
            }
        }
        let places = || uvs.iter().map(|it| Vec2::from(it.uv.map(f32::from)) / 65535.0);
        let (low, high) =
            (places().fold(Vec2::MAX, Vec2::min), places().fold(Vec2::MIN, Vec2::max));
        for mip in 0..4 {
            let (texels, side) =
                (pack.atlas.orm.layer(mip, uvs[0].page() as usize), pack.atlas.orm.side >> mip);
            let passes = |n: &u32| {
                let share = (vec2(0.754_877_7, 0.569_840_3) * *n as f32).fract();
                let at = (low + (high - low) * share) * side as f32 - 0.5;
                let alpha = |x: f32, y: f32| {
                    let weight = (1.0 - (at.fract() - vec2(x, y)).abs()).element_product();
                    weight
                        * f32::from(
                            texels[(at.y + y) as usize * side as usize + (at.x + x) as usize][3],
                        )
                };
                alpha(0.0, 0.0) + alpha(1.0, 0.0) + alpha(0.0, 1.0) + alpha(1.0, 1.0) >= 127.5
            };
            let covered = (0..2000).filter(passes).count();
            assert!((400..650).contains(&covered), "{covered} of 2000 in mip {mip}");
        }
    }
}

#[test]
fn a_compressed_atlas_keeps_its_coverage_through_a_file() {
    let mut tables = Tables::clone(&bake(&[with_card(1, strands)], Set::Full));
    let plain = tables.atlas.clone();
    let [colour, normal, _] = Atlas::packings(true);
    tables.atlas = Atlas {
        colour: plain.colour.packed(colour),
        normal: plain.normal.packed(normal),
        orm: plain.orm.clone().packed(Atlas::PACKING_WITH_COVERAGE),
    };
    let mut bytes = Vec::new();
    Pack::new(tables).unwrap().write(&mut bytes).unwrap();
    let read = Pack::read(&bytes[..], bytes.len() as u64).unwrap();
    let alphas = |texels: Vec<[u8; 4]>| Vec::from_iter(texels.iter().map(|texel| texel[3]));
    assert!(
        read.has_cut_outs() && alphas(read.atlas.orm.layer(0, 0)) == alphas(plain.orm.layer(0, 0))
    );
}

/// From above: how many pixels are green, and how much darker than the open ground the rest are.
fn shoot(renderer: &mut Renderer, pack: &Pack, model: u16, lod: u8, metres: f32) -> [f32; 2] {
    let body = [pack.catalogue.motion("stand_idle").unwrap(); 2];
    let people = [&[Record { model: ModelId(model), body, ..Record::default() }][..]];
    let fov = 2.0 * (metres / 2.0 / 30.0).atan();
    let mut frame = Frame::new(&people, Camera::new(vec3(0.0, 30.0, 1.0), Vec3::ZERO, fov));
    (frame.cut, frame.detail) = (true, Detail::Fixed(lod));
    frame.sun = Some(vec3(-0.25, 0.82, 0.48));
    renderer.draw(&frame).unwrap_or_else(|error| panic!("{error}"));
    let picture = renderer.read_picture().unwrap();
    let (green, rest): (Vec<&[u8]>, Vec<_>) =
        picture.rgba.chunks(4).partition(|pixel| is_green([pixel[0], pixel[1], pixel[2]]));
    let shade = rest
        .iter()
        .map(|pixel| f32::from(picture.rgba[0].saturating_sub(pixel[0]).saturating_sub(4)));
    [green.len() as f32, shade.sum()]
}

/// One test, since a software driver is slow to start.
#[test]
fn strands_cover_and_shade_their_share_in_every_rasteriser_near_and_far_and_at_coarse_lods() {
    let files = [with_card(1, |_, _| CLEAR), with_card(24, strands), with_card(24, |_, _| GREEN)];
    let pack = bake(&files, Set::Full);
    let lods = pack.lods_of(ModelId(1));
    assert!(lods[8].body_triangles < lods[0].body_triangles / 4 && !pack.lods[0].has_cut_outs());

    let ground = mesh_of([[vec3(-40.0, 0.0, -20.0), vec3(0.0, 0.0, 40.0), vec3(40.0, 0.0, -20.0)]]);
    let scenery = Scenery::new(vec![Material::new([150; 3], 0.9)], ground);
    let sheets = Teams::default().paint(&pack.catalogue);
    for (path, compute_raster, prepass) in
        [(DrawPath::Culled, 64, true), (DrawPath::Culled, 0, false), (DrawPath::Instanced, 0, true)]
    {
        let mut settings = Settings::new([SIDE; 2], 1);
        (settings.path, settings.compute_raster, settings.prepass) =
            (path, compute_raster, prepass);
        let mut renderer = Renderer::new(gpu(), &pack, &sheets, &scenery, &settings).unwrap();
        for (lod, metres) in [(0, 2.0), (0, 9.0), (8, 9.0)] {
            let [none, strands, solid] =
                [0, 1, 2].map(|it| shoot(&mut renderer, &pack, it, lod, metres));
            let [covered, shaded] =
                [0, 1].map(|at| (strands[at] - none[at]) / (solid[at] - none[at]));
            let case =
                format!("{path:?} {compute_raster}, LOD {lod}, {metres} m: {covered} {shaded}");
            assert!((0.17..0.33).contains(&covered), "{case}");
            assert!(metres < 9.0 || (0.05..0.45).contains(&shaded), "{case}");
        }
        renderer.finish().unwrap();
    }
}
