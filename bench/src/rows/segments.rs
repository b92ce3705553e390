//! 10,000 segment casts against the ballpark of 40,000, against brute force and `parry3d`.
//!
//! All sides have the fixed mesh alone, since the seats would be some millions of triangles more
//! for brute force. The device works on threads of its own, so these are wall times, each from the
//! segments in memory to the hits in memory.

use std::time::Instant;

use anyhow::{Result, ensure};
use fastrand::Rng;
use glam::{Vec3, vec3};
use parry3d::math::Vector;
use parry3d::query::{Ray, RayCast};
use parry3d::shape::TriMesh;
use stadium_controller::venue::Venue;
use stadium_renderer::raycast::{CastMesh, Caster, Search, Segment};
use stadium_renderer::{Gpu, GpuOptions, Mesh};

use crate::measure::{Comparison, median};

const SEGMENTS: usize = 10_000;
/// Brute force would take a software driver many minutes for them all. There it casts this many,
/// and since each costs the same, its time is scaled up.
const SOFTWARE_SAMPLE: usize = 100;
const ROUNDS: usize = 3;
/// Two hits are the same within this, in metres.
const AGREEMENT: f32 = 0.01;

/// Casts all the segments, and gives the share of each at which it hits.
type Side<'a> = &'a dyn Fn(&mut Gpu) -> Result<Vec<Option<f32>>>;

pub fn compare() -> Result<Comparison> {
    let venue = Venue::ballpark(40_000);
    let (whole, segments) = (stadium_scenery::Scenery::of_venue(&venue), segments(&venue));
    let mut fixed = whole.clone();
    fixed.instances.clear();
    let (mesh, build_ms) = timed(|| Ok(CastMesh::new(&fixed)?))?;
    let (parry, parry_build_ms) = timed(|| parry_mesh(&fixed.fixed))?;
    let with_seats = CastMesh::new(&whole)?;
    let mut gpu = Gpu::headless(&GpuOptions::default())?;
    eprintln!("  on {}", gpu.name());
    let sample = if gpu.is_software() { SOFTWARE_SAMPLE } else { SEGMENTS };
    let casters = [gpu.caster(&mesh)?, gpu.caster(&with_seats)?];

    let on_device = |gpu: &mut Gpu, caster: &Caster, search, segments: &[Segment]| {
        let hits = gpu.cast_by(caster, segments, search)?.wait()?;
        anyhow::Ok(hits.into_iter().map(|hit| Some(hit?.share)).collect())
    };
    let with_parry = |segment: &Segment| {
        let ray = Ray::new(vector(segment.start), vector(segment.end - segment.start));
        Some(parry.cast_local_ray_and_get_normal(&ray, 1.0, true)?.time_of_impact)
    };
    let sides: [Side; 5] = [
        &|gpu| on_device(gpu, &casters[0], Search::Hierarchy, &segments),
        &|gpu| on_device(gpu, &casters[0], Search::BruteForce, &segments[..sample]),
        &|_| Ok(segments.iter().map(with_parry).collect()),
        &|_| Ok(segments.iter().map(|&it| Some(mesh.cast(it)?.share)).collect()),
        &|gpu| on_device(gpu, &casters[1], Search::Hierarchy, &segments),
    ];
    // A driver may compile a shader when it first runs.
    for search in [Search::Hierarchy, Search::BruteForce] {
        let _: Vec<_> = on_device(&mut gpu, &casters[0], search, &segments[..1])?;
    }
    sides[4](&mut gpu)?;

    let (mut times, mut found) = ([const { Vec::new() }; 5], [const { Vec::new() }; 5]);
    for round in 0..ROUNDS {
        for side in (0..sides.len()).map(|turn| (turn + round) % sides.len()) {
            let (hits, ms) = timed(|| sides[side](&mut gpu))?;
            found[side] = hits;
            times[side].push(ms);
        }
    }
    let differing = |side: usize| {
        let differs = |n: &usize| match (found[0][*n], found[side][*n]) {
            (Some(a), Some(b)) => {
                (a - b).abs() * segments[*n].start.distance(segments[*n].end) > AGREEMENT
            }
            (a, b) => a != b,
        };
        (0..found[side].len()).filter(differs).count() as f64
    };
    ensure!(differing(1) + differing(3) == 0.0, "our ways to cast disagree");

    let [ours, peer, parry_ms, cpu_ms, with_seats_ms] = times.map(median);
    let notes = [
        ("triangles", mesh.triangle_count().into()),
        ("hits", found[0].iter().flatten().count() as f64),
        ("brute_force_segments", sample as f64),
        ("build_ms", build_ms),
        ("our_cpu_ms", cpu_ms),
        ("parry3d_ms", parry_ms),
        ("parry3d_over_ours", parry_ms / ours),
        ("parry3d_build_ms", parry_build_ms),
        ("parry3d_hits_differing", differing(2)),
        ("with_seats_ms", with_seats_ms),
        ("with_seats_triangles", with_seats.triangle_count().into()),
    ];
    Ok(Comparison {
        ours,
        peer: peer * (SEGMENTS / sample) as f64,
        peer_name: "brute force",
        unit: "ms a batch",
        target: None,
        notes: notes.into(),
    })
}

/// Lines of sight and of flight, in no order: from over the field, through a place near a seat.
fn segments(venue: &Venue) -> Vec<Segment> {
    let mut random = Rng::with_seed(1);
    let segment = |_| {
        let seat = venue.seats[random.usize(..venue.seats.len())].position;
        let mut spread = || vec3(random.f32(), random.f32(), random.f32()) * 2.0 - 1.0;
        let start = venue.focus() + vec3(0.0, 21.0, 30.0) + spread() * 20.0;
        Segment { start, end: start.lerp(seat + spread() * 3.0, 1.1) }
    };
    (0..SEGMENTS).map(segment).collect()
}

fn parry_mesh(mesh: &Mesh) -> Result<TriMesh> {
    let vertices = mesh.vertices.iter().map(|vertex| vector(vertex.position));
    Ok(TriMesh::new(vertices.collect(), mesh.indices.as_chunks().0.to_vec())?)
}

/// `parry3d` has a `glam` of its own.
fn vector(ours: Vec3) -> Vector {
    Vector::from_array(ours.to_array())
}

fn timed<T>(work: impl FnOnce() -> Result<T>) -> Result<(T, f64)> {
    let began = Instant::now();
    Ok((work()?, began.elapsed().as_secs_f64() * 1e3))
}
