//! Patterns of colour through the LODs.

use glam::{Vec2, vec2, vec3};
use serde_json::json;
use stadium_assets::bake::Set;
use stadium_assets::pack::{Lod, Pack};

use super::doll::Corner;
use super::*;

/// A board in front of the chest, of this many squares and metres a side.
const SQUARES: u32 = 48;
const SIDE: f32 = 0.48;

/// The doll with that board. `uv` takes a corner and its square's middle, each from 0 to 1.
fn bake_board(texture: &[u8], uv: impl Fn(Vec2, Vec2) -> Vec2) -> Pack {
    let mut doll = Doll::default();
    let chest = doll.joint("Spine1");
    for square in (0..SQUARES * SQUARES).map(|at| glam::uvec2(at % SQUARES, at / SQUARES).as_vec2())
    {
        for (x, y) in [(0., 0.), (1., 0.), (1., 1.), (0., 0.), (1., 1.), (0., 1.)] {
            let [at, middle] =
                [vec2(x, y), Vec2::splat(0.5)].map(|it| (square + it) / SQUARES as f32);
            let (position, weights) = (place(at), vec![(chest, 1.0)]);
            doll.parts[1].push(Corner { position, normal: Vec3::Z, uv: uv(at, middle), weights });
        }
    }
    let mut file = Gltf::of(&doll);
    let view = file.view(texture);
    file.texture(1, json!({ "bufferView": view }));
    Person::in_folder(&folder(&file, "recolour = []")).import.bake(Set::Full, &|_| {}).unwrap()
}

fn place(at: Vec2) -> Vec3 {
    vec3((at.x - 0.5) * SIDE, 1.0 + at.y * SIDE, 0.2)
}

/// Whether an LOD is light at each point of a fine grid on the board.
fn picture(pack: &Pack, lod: &Lod) -> Vec<bool> {
    let on_board = |corners: &[usize; 3]| {
        corners
            .iter()
            .all(|&at| pack.skin[at].object == 0 && pack.skin[at].rest_position().z > 0.18)
    };
    let triangles = Vec::from_iter(pack.corners_of(lod).filter(on_board));
    let is_light = |at: u32| {
        let point = place((glam::uvec2(at % 40, at / 40).as_vec2() + 0.37) / 40.0).truncate();
        triangles.iter().any(|corners| {
            let [a, b, c] = corners.map(|at| pack.skin[at].rest_position().truncate() - point);
            let shares = vec3(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
            shares.min_element() >= 0.0 && shares.element_sum() > 0.0 && {
                let [a, b, c] = corners.map(|at| Vec2::from(pack.shade[at].uv.map(f32::from)));
                let uv = (a * shares.x + b * shares.y + c * shares.z) / shares.element_sum();
                let texel = (uv / 65535.0 * pack.atlas.colour.side as f32).as_usizevec2();
                let shade = &pack.shade[corners[0]];
                let tile = pack.atlas.colour.texel(shade.page() as usize, texel.x, texel.y);
                tile[1].min(shade.tint[1]) > 128
            }
        })
    };
    (0..1600).map(is_light).collect()
}

/// Each LOD's error, and the share of the board that has the wrong colour.
fn damage(pack: &Pack) -> Vec<(f32, f32)> {
    let full = picture(pack, &pack.lods[0]);
    assert!((100..1000).contains(&full.iter().filter(|&&light| light).count()));
    let wrong = |lod| picture(pack, lod).iter().zip(&full).filter(|(a, b)| a != b).count();
    pack.lods[..11].iter().map(|lod| (lod.error, wrong(lod) as f32 / 1600.0)).collect()
}

#[test]
fn a_ring_of_faces_on_a_palette_texture_stays_a_ring_while_it_can_be_seen() {
    let palette = gltf::png(64, |x, _| if x == 16 { [240; 4] } else { [10, 10, 10, 255] });
    let pack = bake_board(&palette, |_, middle| {
        let on_ring = (0.2..0.33).contains(&middle.distance(Vec2::splat(0.5)));
        vec2(if on_ring { 16.5 } else { 17.5 } / 64.0, 0.5)
    });
    let damage = damage(&pack);
    assert!(damage[..6].iter().all(|&(_, wrong)| wrong < 0.02), "{damage:?}");
    assert!(damage.iter().all(|&(error, wrong)| wrong < 0.03 || error > 0.004), "{damage:?}");
}

#[test]
fn an_lod_that_bends_a_print_is_rated_by_how_far_the_print_moves() {
    let chequers =
        gltf::png(256, |x, y| if (x / 32 + y / 32) % 2 == 0 { [240; 4] } else { [9; 4] });
    // Only the vertices between keep such UVs in place, and a flat board has no other need of them.
    let wavy = |at: Vec2| 0.1 + 0.8 * at + 0.05 * vec2((40.0 * at.y).sin(), (40.0 * at.x).sin());
    let damage = damage(&bake_board(&chequers, |at, _| wavy(at)));
    assert!(damage.iter().any(|&(_, wrong)| wrong > 0.1), "{damage:?}");
    assert!(damage.iter().all(|&(error, wrong)| wrong < 0.1 || error > 0.004), "{damage:?}");
}
