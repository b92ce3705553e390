//! Casts on the device and on the CPU, against a reference in double precision.

use std::f32::consts::TAU;
use std::sync::{LazyLock, Mutex, PoisonError};

use fastrand::Rng;
use glam::{DVec3, Quat, Vec3, vec3};
use stadium_renderer::raycast::{CastMesh, Caster, Hit, Search, Segment};
use stadium_renderer::{Gpu, Instance, Material, Scenery, Shape, ShapeId, ShapeLod};

use super::{gpu, mesh_of};

/// The scene is as far from the origin as a ballpark's stands are.
const MIDDLE: Vec3 = vec3(120.0, 15.0, -80.0);
const FLOOR: f32 = 8.0;
/// Where the small, stretched copy of the shell is.
const ASIDE: Vec3 = vec3(131.0, 17.0, -80.0);

fn within(random: &mut Rng, reach: f32) -> Vec3 {
    (vec3(random.f32(), random.f32(), random.f32()) * 2.0 - 1.0) * reach
}

/// A closed, lumpy shell about 4 m in radius, all of which its middle sees.
fn shell() -> Vec<[Vec3; 3]> {
    let corner = |ring: u32, side: u32| {
        let side = if ring.is_multiple_of(6) { 0 } else { side % 9 };
        let turn = Quat::from_rotation_y(side as f32 * TAU / 9.0)
            * Quat::from_rotation_x(ring as f32 * TAU / 12.0);
        turn * Vec3::Y * (3.7 + 0.6 * Rng::with_seed((ring * 9 + side).into()).f32())
    };
    let quad = |n: u32| {
        let [a, b, c, d] =
            [(0, 0), (1, 0), (1, 1), (0, 1)].map(|at| corner(n / 9 + at.0, n % 9 + at.1));
        [[a, b, c], [a, c, d]]
    };
    (0..54).flat_map(quad).collect()
}

/// The shell over a level floor, among stray triangles, with two instances of it.
fn scenery() -> Scenery {
    let mut random = Rng::with_seed(1);
    let floor = [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)];
    let [a, b, c, d] = floor.map(|(x, z)| (MIDDLE + vec3(x, 0.0, z) * 30.0).with_y(FLOOR));
    let mut fixed = vec![[a, b, c], [a, c, d]];
    fixed.extend(shell().iter().map(|corners| corners.map(|corner| MIDDLE + corner)));
    fixed.extend((0..40).map(|_| {
        let middle = MIDDLE + vec3(-10.0, 0.0, 0.0) + within(&mut random, 3.0);
        [(); 3].map(|()| middle + within(&mut random, 1.5))
    }));
    let instance = |position, scale| {
        Instance::new(ShapeId(0), position, Quat::from_scaled_axis(scale)).scaled(scale)
    };
    let mut scenery = Scenery::new(vec![Material::new([128; 3], 1.0)], mesh_of(fixed));
    scenery.shapes = vec![Shape::new(vec![ShapeLod::new(mesh_of(shell()), 0.0)])];
    scenery.instances =
        vec![instance(ASIDE, vec3(0.9, 0.3, 0.5)), instance(MIDDLE + Vec3::Z * 10.0, Vec3::ONE)];
    scenery
}

/// Each triangle in the world, with its instance and its row.
fn in_the_world(scenery: &Scenery) -> Vec<([DVec3; 3], Option<u32>, u32)> {
    let still = Instance::new(ShapeId(0), Vec3::ZERO, Quat::IDENTITY);
    let placed = (0..).zip(&scenery.instances);
    let placed = placed.map(|(row, it)| (&scenery.shapes[0].lods[0].mesh, *it, Some(row)));
    let mut all = Vec::new();
    for (mesh, it, instance) in placed.chain([(&scenery.fixed, still, None)]) {
        for (row, corners) in (0..).zip(mesh.vertices.as_chunks::<3>().0) {
            let turned =
                corners.map(|at| it.rotation.as_dquat() * (at.position * it.scale).as_dvec3());
            all.push((turned.map(|corner| corner + it.position.as_dvec3()), instance, row));
        }
    }
    all
}

/// The share of the segment at the triangle's plane, and how many metres inside the triangle and
/// the segment's ends that is. Near zero, single precision may go either way.
fn reference([a, b, c]: [DVec3; 3], segment: &Segment) -> Option<(f64, f64)> {
    let (start, end) = (segment.start.as_dvec3(), segment.end.as_dvec3());
    let normal = (b - a).cross(c - a);
    let (above, below) = (normal.dot(start - a), normal.dot(end - a));
    let share = Some(above / (above - below)).filter(|share| (-0.1..1.1).contains(share))?;
    let (point, normal) = (start.lerp(end, share), normal.normalize());
    let inside = |from: DVec3, to: DVec3| (to - from).normalize().cross(point - from).dot(normal);
    let room = inside(a, b).min(inside(b, c)).min(inside(c, a));
    let slant = (end - start).normalize().dot(normal).abs();
    Some((share, room.min(share.min(1.0 - share) * start.distance(end)) * slant))
}

/// The hits of each way to cast.
fn cast_every_way(segments: &[Segment]) -> [(&'static str, Vec<Option<Hit>>); 3] {
    static CASTERS: LazyLock<Mutex<(Gpu, Caster, CastMesh)>> = LazyLock::new(|| {
        let (mut gpu, mesh) = (gpu(), CastMesh::new(&scenery()).unwrap());
        let caster = gpu.caster(&mesh).unwrap();
        Mutex::new((gpu, caster, mesh))
    });
    let (gpu, caster, mesh) = &mut *CASTERS.lock().unwrap_or_else(PoisonError::into_inner);
    let [bvh, brute_force] = [Search::Hierarchy, Search::BruteForce]
        .map(|search| gpu.cast_by(caster, segments, search).unwrap());
    let on_the_cpu = segments.iter().map(|&segment| mesh.cast(segment)).collect();
    let brute_force = brute_force.wait().unwrap();
    let polled = std::iter::repeat_with(|| bvh.poll().unwrap()).flatten().next().unwrap();
    [("the BVH", polled), ("brute force", brute_force), ("the CPU", on_the_cpu)]
}

#[test]
fn a_hundred_thousand_casts_match_the_reference() {
    const DOUBT: f64 = 1e-4;
    let (mut random, triangles) = (Rng::with_seed(2), in_the_world(&scenery()));
    let segment = |_| {
        let start = MIDDLE + within(&mut random, 12.0);
        Segment { start, end: start + within(&mut random, 14.0) }
    };
    let segments: Vec<_> = (0..100_000).map(segment).collect();
    let found = cast_every_way(&segments);
    let (mut hits, mut on_instances, mut in_doubt) = (0, 0, 0);
    for (row, segment) in segments.iter().enumerate() {
        let mut met: Vec<_> = (triangles.iter())
            .filter_map(|it| Some((reference(it.0, segment).filter(|at| at.1 > -DOUBT)?, it)))
            .collect();
        met.sort_by(|a, b| a.0.0.total_cmp(&b.0.0));
        let Some(&((share, room), &([a, b, c], instance, triangle))) = met.first() else {
            found.iter().for_each(|(way, hits)| assert_eq!(hits[row], None, "{way}, {segment:?}"));
            continue;
        };
        if room < DOUBT || met.get(1).is_some_and(|second| second.0.0 - share < 1e-5) {
            in_doubt += 1;
            continue;
        }
        (hits, on_instances) = (hits + 1, on_instances + u32::from(instance.is_some()));
        let (way, normal) =
            (segment.end - segment.start, (b - a).cross(c - a).normalize().as_vec3());
        let normal = normal * -normal.dot(way).signum();
        for (name, hits) in &found {
            let hit = hits[row].unwrap_or_else(|| panic!("{name} missed with {segment:?}"));
            assert_eq!((hit.instance, hit.triangle), (instance, triangle), "{name}, {segment:?}");
            assert!(hit.normal.abs_diff_eq(normal, 1e-4), "{name}: {hit:?}, not {normal}");
            let astray = hit.point.distance(segment.start + way * share as f32);
            assert!(astray * normal.dot(way.normalize()).abs() < 1e-4, "{name}: {astray} m astray");
        }
    }
    assert!((25_000..75_000).contains(&hits) && on_instances > 2_000, "{hits}, {on_instances}");
    assert!(in_doubt < 100, "{in_doubt} segments were too near an edge to judge");
}

#[test]
fn no_segment_leaks_through_a_shared_edge_or_corner() {
    let (mut random, scenery) = (Rng::with_seed(3), scenery());
    let mut segments = Vec::new();
    for (corners, instance, row) in in_the_world(&scenery) {
        let middle = match instance {
            Some(instance) => scenery.instances[instance as usize].position,
            None if row < 2 => MIDDLE.with_y(FLOOR + 1.0),
            None if row < 110 => MIDDLE,
            None => continue,
        };
        // Of the floor's edges, only the diagonal is shared.
        let is_floor = instance.is_none() && row < 2;
        for step in 0..90 {
            let along = if step < 15 && !is_floor { 0.0 } else { 0.01 + 0.98 * random.f64() };
            let edge = if is_floor { 2 - 2 * row as usize } else { step % 3 };
            let aim = corners[edge].lerp(corners[(edge + 1) % 3], along).as_vec3();
            let start = middle + within(&mut random, 0.3);
            segments.push(Segment { start, end: start.lerp(aim, 2.0) });
        }
    }
    assert!(segments.len() > 29_000);
    for (way, hits) in cast_every_way(&segments) {
        let leaks = hits.iter().filter(|hit| hit.is_none_or(|hit| hit.share > 0.501)).count();
        assert_eq!(leaks, 0, "{way}");
    }
}

#[test]
fn segments_that_are_parallel_or_have_no_length_or_fall_short_miss() {
    let on_floor = |x: f32, y: f32, z: f32| (MIDDLE + vec3(x, 0.0, z)).with_y(FLOOR + y);
    let misses = [
        (on_floor(-20.0, 0.0, 3.0), on_floor(25.0, 0.0, -7.0)),
        (on_floor(-40.0, 0.0, -40.0), on_floor(40.0, 0.0, 40.0)),
        (on_floor(-20.0, 0.001, 3.0), on_floor(25.0, 0.001, 3.0)),
        (on_floor(20.0, 0.0, 5.0), on_floor(20.0, 0.0, 5.0)),
        (MIDDLE, MIDDLE),
        (on_floor(20.0, 2.0, 5.0), on_floor(20.0, 0.001, 5.0)),
        (on_floor(30.001, 2.0, 5.0), on_floor(30.001, -2.0, 5.0)),
    ];
    // Straight down the diagonal, up to the floor exactly, and away from it.
    let hits = [(2.0, -2.0, 0.5), (-2.0, 0.0, 1.0), (0.0, 2.0, 0.0)];
    let upright = hits.map(|(from, to, _)| (on_floor(20.0, from, 20.0), on_floor(20.0, to, 20.0)));
    let segments = misses.iter().chain(&upright).map(|&(start, end)| Segment { start, end });
    for (way, found) in cast_every_way(&segments.collect::<Vec<_>>()) {
        assert_eq!(found[..misses.len()], [None; 7], "{way}");
        for (hit, (from, to, share)) in found[misses.len()..].iter().zip(hits) {
            let hit = hit.unwrap_or_else(|| panic!("{way} missed from {from}"));
            let normal = Vec3::Y * f32::signum(from - to);
            assert!(hit.normal.abs_diff_eq(normal, 1e-6), "{way}: {hit:?}");
            assert_eq!((hit.share, hit.triangle), (share, 0), "{way}");
        }
    }
    assert!(cast_every_way(&[]).iter().all(|(_, hits)| hits.is_empty()));
}

#[test]
fn empty_scenery_is_missed_and_a_segment_that_is_not_finite_is_refused() {
    let (mut gpu, mesh) = (gpu(), CastMesh::new(&Scenery::default()).unwrap());
    let (caster, sound) = (gpu.caster(&mesh).unwrap(), Segment { start: Vec3::Y, end: -Vec3::Y });
    for search in [Search::Hierarchy, Search::BruteForce] {
        assert_eq!(gpu.cast_by(&caster, &[sound], search).unwrap().wait().unwrap(), [None]);
    }
    let lost = Segment { end: Vec3::NAN, ..sound };
    let refusal = gpu.cast(&caster, &[sound, lost]).err().unwrap();
    assert_eq!(refusal.to_string(), "segment 1 is not finite");
    assert_eq!([sound, lost].map(|segment| mesh.cast(segment)), [None; 2]);
}
