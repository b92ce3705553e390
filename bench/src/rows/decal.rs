//! Cutting a decal from a cheering fan of 50,000 triangles, against the scalar reference.

use std::collections::HashMap;
use std::hint::black_box;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use glam::{Affine3A, Vec3};
use rayon::{ThreadPool, ThreadPoolBuilder};
use stadium_assets::bake::{self, Selection};
use stadium_assets::decals::{DecalBox, DecalMesh, Receiver, world_bones};
use stadium_assets::figure::{Mesh, Triangle, Vertex};
use stadium_assets::pack::Pack;
use stadium_controller::{ModelId, PropSet, Record};

use crate::measure::{Comparison, alternate};

const TRIANGLES: usize = 50_000;
const BOXES: usize = 400;
/// In metres: what a click in the viewer sticks on, and a print that fills a shirt's front.
const BADGE: f32 = 0.15;
const PRINT: f32 = 0.4;

type Cut = fn(&Receiver, &[Affine3A], PropSet, &DecalBox) -> DecalMesh;

pub fn compare() -> Result<Comparison> {
    let pack = bake::builtin(&Selection::models(&["fan_m01"]), &|_| {})?;
    let cheer = pack.catalogue.motion("cheer_arms_up").context("the pack has no cheer")?;
    let record = Record { body: [cheer; 2], body_phase: [20_000; 2], ..Record::default() };
    let (mesh, bones) = (refined(body(&pack)), world_bones(&pack, &record)?);
    let began = Instant::now();
    let receiver = Receiver::new(&mesh)?;
    let layout_us = began.elapsed().as_secs_f64() * 1e6;
    let [one, two] = [1, 2].map(|threads| ThreadPoolBuilder::new().num_threads(threads).build());
    let (one, two) = (one?, two?);

    let (badges, prints) = (boxes(&mesh, &bones, BADGE)?, boxes(&mesh, &bones, PRINT)?);
    let mut kept = [0, 0];
    for (row, at) in badges.iter().chain(&prints).enumerate() {
        let plain = receiver.cut_scalar(&bones, PropSet::NONE, at);
        for pool in [&one, &two] {
            let ours = pool.install(|| receiver.cut(&bones, PropSet::NONE, at));
            ensure!(ours == plain, "box {row} gives another mesh than the scalar cutter does");
        }
        kept[row / BOXES] += plain.triangles.len();
    }

    // Wall time, since two threads are compared with one. One decal is cut at a time.
    let us_each = |pool: &ThreadPool, cut: Cut, boxes: &[DecalBox]| {
        pool.install(|| {
            let began = Instant::now();
            boxes.iter().for_each(|at| drop(black_box(cut(&receiver, &bones, PropSet::NONE, at))));
            Ok(began.elapsed().as_secs_f64() * 1e6 / boxes.len() as f64)
        })
    };
    let against_twin = |pool, boxes| {
        alternate(
            || us_each(pool, Receiver::cut, boxes),
            || us_each(&one, Receiver::cut_scalar, boxes),
        )
    };
    let ratio = |[ours, peer]: [f64; 2]| peer / ours;
    let ([ours, peer], on_two) = (against_twin(&one, &badges)?, against_twin(&two, &badges)?);
    let notes = [
        ("receiver_triangles", mesh.triangles.len() as f64),
        ("layout_us", layout_us),
        ("decal_triangles", (kept[0] / BOXES) as f64),
        ("two_threads_us", on_two[0]),
        ("two_threads_ratio", ratio(on_two)),
        ("large_decal_triangles", (kept[1] / BOXES) as f64),
        ("large_ratio", ratio(against_twin(&one, &prints)?)),
        ("large_two_threads_ratio", ratio(against_twin(&two, &prints)?)),
    ];
    Ok(Comparison {
        ours,
        peer,
        peer_name: "the scalar cutter",
        unit: "µs a decal",
        target: Some(6.0),
        notes: notes.into(),
    })
}

/// The finest LOD, without its props.
fn body(pack: &Pack) -> Mesh {
    let lod = &pack.lods_of(ModelId(0))[0];
    let first = lod.first_vertex as usize;
    let vertex = |row: usize| Vertex {
        position: pack.skin[row].rest_position(),
        normal: pack.shade[row].normal(),
        bones: pack.skin[row].bones,
        weights: pack.skin[row].weights.map(f32::from),
        ..Vertex::default()
    };
    let triangles = pack.corners_of(lod).take(lod.body_triangles as usize).map(|rows| Triangle {
        corners: rows.map(|row| (row - first) as u32),
        ..Triangle::default()
    });
    let vertices = (first..first + lod.body_vertices as usize).map(vertex).collect();
    Mesh { vertices, triangles: triangles.collect() }
}

/// Splits triangles in four until there are enough. A new vertex has the weights of one end of its
/// edge, so there are as many bones to a vertex as there were.
fn refined(mut mesh: Mesh) -> Mesh {
    while mesh.triangles.len() + 3 <= TRIANGLES {
        let (mut middles, mut count) = (HashMap::new(), mesh.triangles.len());
        for triangle in std::mem::take(&mut mesh.triangles) {
            if count + 3 > TRIANGLES {
                mesh.triangles.push(triangle);
                continue;
            }
            let [a, b, c] = triangle.corners;
            let [ab, bc, ca] = [(a, b), (b, c), (c, a)].map(|(from, to)| {
                *middles.entry((from.min(to), from.max(to))).or_insert_with(|| {
                    let [from, to] = [from, to].map(|row| mesh.vertices[row as usize]);
                    let position = from.position.midpoint(to.position);
                    mesh.vertices.push(Vertex {
                        position,
                        normal: from.normal + to.normal,
                        ..from
                    });
                    mesh.vertices.len() as u32 - 1
                })
            });
            let quarters = [[a, ab, ca], [ab, b, bc], [ca, bc, c], [ab, bc, ca]];
            mesh.triangles.extend(quarters.map(|corners| Triangle { corners, ..triangle }));
            count += 3;
        }
    }
    mesh
}

/// Boxes as clicks would place them: anywhere on the posed skin, evenly by area.
fn boxes(mesh: &Mesh, bones: &[Affine3A], width: f32) -> Result<Vec<DecalBox>> {
    let corners = |it: &Triangle| it.corners.map(|row| &mesh.vertices[row as usize]);
    let areas = mesh.triangles.iter().map(corners).scan(0.0, |sum, [a, b, c]| {
        *sum += (b.position - a.position).cross(c.position - a.position).length();
        Some(*sum)
    });
    let (areas, mut random) = (areas.collect::<Vec<f32>>(), Rng::with_seed(1));
    let place = |_| {
        let share = random.f32() * areas[areas.len() - 1];
        let [vertex, ..] = corners(&mesh.triangles[areas.partition_point(|&sum| sum < share)]);
        let bone = bones[usize::from(vertex.bones[0])];
        let (centre, outward) =
            (bone.transform_point3(vertex.position), bone.transform_vector3(vertex.normal));
        Ok(DecalBox::new(centre, outward, Vec3::Y, Vec3::new(1.0, 1.0, 0.8) * width)?)
    };
    (0..BOXES).map(place).collect()
}
