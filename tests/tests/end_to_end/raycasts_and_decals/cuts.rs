//! Decals as they are cut: where they lie, and how much they cover.

use glam::{Affine3A, Vec2, Vec3, vec2, vec3};
use stadium_assets::decals::{
    DecalBox, DecalError, DecalMesh, DecalShape, DecalVertex, Pending, Receiver, world_bones,
};
use stadium_assets::figure::{Mesh, Triangle, Vertex};
use stadium_assets::pack::Lod;
use stadium_assets::skeleton::Bone;
use stadium_controller::{ModelId, PropSet, Record};

use super::{PACK, man};

fn skinned(position: Vec3, names: [u8; 4], weights: [u8; 4], bones: &[Affine3A]) -> Vec3 {
    let carried = |n: usize| bones[usize::from(names[n])].transform_point3(position);
    (0..4).map(|n| carried(n) * f32::from(weights[n]) / 255.0).sum()
}

fn skin_at(row: usize, bones: &[Affine3A]) -> Vec3 {
    let vertex = &PACK.skin[row];
    skinned(vertex.rest_position(), vertex.bones, vertex.weights, bones)
}

/// Where the renderer puts a vertex.
fn drawn(vertex: &DecalVertex, lod: &Lod, bones: &[Affine3A]) -> Vec3 {
    let corner = |n: usize| skin_at((lod.first_vertex + vertex.corners[n]) as usize, bones);
    (0..3).map(|n| corner(n) * vertex.shares[n]).sum()
}

fn area(mesh: &DecalMesh, place: impl Fn(&DecalVertex) -> Vec3) -> f32 {
    let corners = mesh.triangles.iter().map(|it| it.map(|row| place(&mesh.vertices[row as usize])));
    corners.map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum()
}

fn distance_to_triangle(point: Vec3, [a, b, c]: [Vec3; 3]) -> f32 {
    let (normal, edges) = ((b - a).cross(c - a).normalize(), [(a, b), (b, c), (c, a)]);
    if edges.iter().all(|&(from, to)| (to - from).cross(point - from).dot(normal) >= 0.0) {
        return (point - a).dot(normal).abs();
    }
    let to_edge = |(from, to): (Vec3, Vec3)| {
        let along = (point - from).dot(to - from) / from.distance_squared(to);
        point.distance(from.lerp(to, along.clamp(0.0, 1.0)))
    };
    edges.map(to_edge).into_iter().fold(f32::MAX, f32::min)
}

/// A box on the front of a bone, where it is in this record.
fn box_on(record: &Record, bone: Bone, offset: Vec3, size: Vec3) -> DecalBox {
    let carry = world_bones(&PACK, record).unwrap()[bone.index()];
    let centre = carry.transform_point3(PACK.skeleton_of(record.model)[bone] + offset);
    DecalBox::new(centre, carry.transform_vector3(Vec3::Z), Vec3::Y, size).unwrap()
}

/// A wall of 2 m by 2 m in the plane z = 0, facing +Z. Its left half is prop 1.
fn wall() -> Receiver {
    let vertex = |n: u32| Vertex {
        position: vec3((n % 21) as f32, (n / 21) as f32, 0.0) * 0.1 - vec3(1.0, 1.0, 0.0),
        normal: Vec3::Z,
        ..Vertex::default()
    };
    let quad = |n: u32| {
        let (first, object) = (n / 20 * 21 + n % 20, u8::from(n % 20 < 10));
        [[0, 1, 22], [0, 22, 21]].map(|rows| Triangle {
            corners: rows.map(|row| first + row),
            object,
            ..Triangle::default()
        })
    };
    let (vertices, triangles) = ((0..441).map(vertex).collect(), (0..400).flat_map(quad).collect());
    Receiver::new(&Mesh { vertices, triangles }).unwrap()
}

#[test]
fn a_decal_stays_on_the_skin_through_a_cheer() {
    let seated = Record { position: vec3(90.0, 12.0, -60.0), yaw: 9000, ..man("sit_idle", 0.3) };
    let on = |bone, offset| {
        let at = box_on(&seated, bone, offset, Vec3::splat(0.2));
        DecalShape::on_person(&PACK, &seated, &at).unwrap()
    };
    let shapes = [
        ("face", DecalShape::on_face(&PACK, ModelId(0)).unwrap()),
        ("chest", on(Bone::CHEST, vec3(0.0, 0.05, 0.12))),
        ("shoulder", on(Bone::UPPER_ARM_L, vec3(0.0, 0.0, 0.03))),
    ];
    for (name, shape) in &shapes {
        // The greatest gaps as it is drawn, and as the finest LOD's own weights would have it.
        let (mut gap, mut gap_by_weights) = (0.0_f32, 0.0_f32);
        for (level, phase) in [(0, 0.1), (0, 0.5), (4, 0.3), (8, 0.7), (11, 0.9)] {
            let (lod, mesh) = (&PACK.lods_of(ModelId(0))[level], &shape.lods()[level]);
            let all = world_bones(&PACK, &man("cheer_arms_up", phase)).unwrap();
            let bones = &all[..all.len().min(lod.bones as usize)];
            let skin: Vec<_> =
                PACK.corners_of(lod).map(|rows| rows.map(|row| skin_at(row, bones))).collect();
            let off_the_skin = |point: Vec3| {
                let reach = if level == 0 { 0.01 } else { 1.0 };
                let near = skin.iter().filter(|it| it[0].distance_squared(point) < reach);
                near.map(|&it| distance_to_triangle(point, it)).fold(f32::MAX, f32::min)
            };
            assert!(!mesh.triangles.is_empty(), "the {name} has none at LOD {level}");
            for rows in mesh.triangles.iter().step_by(mesh.triangles.len().div_ceil(100)) {
                let vertices = rows.map(|row| &mesh.vertices[row as usize]);
                let [a, b, c] = vertices.map(|it| drawn(it, lod, bones));
                gap = gap.max(off_the_skin(b)).max(off_the_skin((a + b + c) / 3.0));
                if level == 0 {
                    let it = vertices[1];
                    let by_weights = skinned(it.position, it.bones, it.weights, bones);
                    gap_by_weights = gap_by_weights.max(off_the_skin(by_weights));
                }
            }
        }
        println!("{name}: {gap} m, and {gap_by_weights} m by its own weights");
        assert!(gap < 1e-4 && gap_by_weights < 0.003, "{name}: {gap} and {gap_by_weights} m");
    }
}

#[test]
fn a_decal_on_a_person_is_cut_exactly_at_its_box_and_fills_it() {
    let record =
        Record { position: vec3(3.0, 1.0, -2.0), yaw: 20_000, ..man("cheer_arms_up", 0.4) };
    let at = box_on(&record, Bone::CHEST, vec3(0.0, 0.03, 0.12), vec3(0.14, 0.1, 0.2));
    let shape = DecalShape::on_person(&PACK, &record, &at).unwrap();
    let (mesh, lod) = (&shape.lods()[0], &PACK.lods_of(record.model)[0]);
    let bones = world_bones(&PACK, &record).unwrap();
    for vertex in &mesh.vertices {
        let place = at.to_cube().transform_point3(drawn(vertex, lod, &bones));
        let reach = place.abs().max_element();
        let is_cut = vertex.shares != Vec3::X;
        assert!(reach < 1.0001 && (!is_cut || reach > 0.9999), "{place}");
        assert!(vertex.uv.abs_diff_eq(0.5 + vec2(place.x, -place.y) / 2.0, 1e-4));
        assert_eq!(vertex.weights.map(u32::from).iter().sum::<u32>(), 255);
        assert!(vertex.tangent.is_normalized() && vertex.tangent.dot(vertex.normal).abs() < 1e-4);
        assert!(vertex.tangent.x > 0.3, "the tangent {} is not to his left", vertex.tangent);
    }

    // Clothes lie in layers, so count the front faces behind each of a grid of points.
    let in_the_box = |row| at.to_cube().transform_point3(skin_at(row, &bones));
    let body = PACK.corners_of(lod).take(lod.body_triangles as usize).map(|it| it.map(in_the_box));
    let near: Vec<_> = body.filter(|it| it.iter().any(|at| at.abs().max_element() < 4.0)).collect();
    let layers = (0..100 * 100).map(|n: u16| {
        let point = (vec2((n % 100).into(), (n / 100).into()) + 0.5) / 50.0 - 1.0;
        let holds = |&&[a, b, c]: &&[Vec3; 3]| {
            let side = |p: Vec3, q: Vec3| (p.truncate() - point).perp_dot(q.truncate() - point);
            let weights = vec3(side(b, c), side(c, a), side(a, b));
            weights.min_element() > 0.0
                && weights.dot(vec3(a.z, b.z, c.z)).abs() < weights.element_sum()
        };
        near.iter().filter(holds).count()
    });
    let wanted = layers.sum::<usize>() as f32 / 1e4;
    let covered = area(mesh, |vertex| vertex.uv.extend(0.0));
    assert!(wanted >= 1.0 && (covered - wanted).abs() < 0.005, "{covered} pictures, not {wanted}");
}

#[test]
fn a_decal_keeps_the_area_that_its_box_covers() {
    let (wall, both) = (wall(), PropSet::of(1));
    let covered = |outward: Vec3, up: Vec2, size: Vec3, props| {
        let at = DecalBox::new(vec3(0.0, 0.013, 0.0), outward, up.extend(0.0), size).unwrap();
        area(&wall.cut(&[], props, &at), |vertex| vertex.position)
    };
    let (size, slanted) = (vec3(0.63, 0.41, 1.0), vec3(0.6, 0.0, 0.8));
    for (name, found, wanted) in [
        ("square on", covered(Vec3::Z, Vec2::Y, size, both), 0.63 * 0.41),
        ("turned", covered(Vec3::Z, vec2(1.0, 2.0), size, both), 0.63 * 0.41),
        ("along the grid", covered(Vec3::Z, Vec2::Y, vec3(0.4, 0.41, 1.0), both), 0.4 * 0.41),
        ("in one triangle", covered(Vec3::Z, Vec2::Y, Vec3::splat(0.01), both), 1e-4),
        ("slanted", covered(slanted, Vec2::Y, size, both), 0.63 / 0.8 * 0.41),
        ("shallow", covered(slanted, Vec2::Y, size.with_z(0.06), both), 0.06 / 0.6 * 0.41),
        ("over the edges", covered(Vec3::Z, Vec2::Y, Vec3::splat(9.0), both), 4.0),
        ("a hidden prop", covered(Vec3::Z, Vec2::Y, size, PropSet::NONE), 0.63 * 0.41 / 2.0),
        ("from behind", covered(-Vec3::Z, Vec2::Y, size, both), 0.0),
    ] {
        assert!((found - wanted).abs() <= 1e-4 * wanted, "{name}: {found} m², not {wanted}");
    }
}

#[test]
fn an_empty_box_gives_an_empty_shape_and_a_flat_one_is_refused() {
    let above = DecalBox::new(Vec3::Y * 3.0, Vec3::Z, Vec3::Y, Vec3::splat(0.3)).unwrap();
    let mut pending =
        Pending::start(move || DecalShape::on_person(&PACK, &man("walk", 0.0), &above));
    assert!(pending.wait().unwrap().unwrap().is_empty());
    assert!(pending.poll().is_none(), "a result is handed over once");
    assert!(DecalShape::on_scenery(&Receiver::new(&Mesh::default()).unwrap(), &above).is_empty());

    for size in [vec3(1.0, 1.0, 0.0), vec3(0.0, 1.0, 1.0), -Vec3::ONE, vec3(1.0, f32::NAN, 1.0)] {
        let refusal = DecalBox::new(Vec3::ZERO, Vec3::Z, Vec3::Y, size).unwrap_err();
        assert!(refusal.to_string().contains("is flat"), "{refusal}");
    }
    assert_eq!(DecalBox::new(Vec3::ZERO, Vec3::ZERO, Vec3::Y, Vec3::ONE), Err(DecalError::LostBox));
    let stranger = Record { model: ModelId(9), ..man("walk", 0.0) };
    assert_eq!(
        DecalShape::on_person(&PACK, &stranger, &above),
        Err(DecalError::NotInPack("model"))
    );
    let broken = Mesh { triangles: vec![Triangle::default()], ..Mesh::default() };
    let refusal = Receiver::new(&broken).err().unwrap().to_string();
    assert_eq!(refusal, "triangle 0 of the receiver has a corner past the last vertex");
}

#[test]
fn the_caller_goes_on_while_a_decal_is_cut() {
    let (release, held) = std::sync::mpsc::channel();
    let wall = wall();
    let at = DecalBox::new(Vec3::ZERO, Vec3::Z, Vec3::Y, Vec3::ONE).unwrap();
    let mut pending =
        Pending::start(move || held.recv().map(|()| DecalShape::on_scenery(&wall, &at)));
    assert!(pending.poll().is_none());
    release.send(()).unwrap();
    let shape = std::iter::repeat_with(|| pending.poll()).flatten().next().unwrap();
    assert!(!shape.unwrap().is_empty());
}
