//! The derived tables, against the pack that they come from.

use glam::{Vec3A, Vec4};
use stadium_controller::{ModelId, Record};
use stadium_pack::skeleton::{Bone, Pose};
use stadium_pack::{LODS, SkinVertex};

use crate::crowd::CrowdRenderer;
use crate::shaders::{CullGeometry, OBJECTS, WeldedChunk, unpack_box};
use crate::tests::stage::{PACK, crowd, dice};
use crate::vulkan::{Buffer, Device, Heap, Resource, Submission};

fn counts(chunk: &WeldedChunk) -> [usize; 4] {
    chunk.vertices_boxes_triangles_unwelded.to_le_bytes().map(usize::from)
}

fn influences(vertex: &SkinVertex) -> Vec<(Bone, f32)> {
    let all = vertex.bones.into_iter().zip(vertex.weights).filter(|&(_, weight)| weight > 0);
    all.map(|(bone, weight)| (Bone(bone), f32::from(weight) / 255.0)).collect()
}

#[test]
fn welded_triangles_have_the_same_corners_from_fewer_vertices() {
    let geometry = CullGeometry::of(&PACK);
    for (chunk, [welded, _]) in PACK.chunks.iter().zip(&geometry.chunks) {
        for row in (chunk.first_triangle as usize..).take(chunk.triangles.into()) {
            let (given, made) = (PACK.triangles[row], geometry.triangles[row]);
            assert_eq!(given.object, made.object);
            for (given, made) in given.corners.into_iter().zip(made.corners) {
                assert!(usize::from(made) < counts(welded)[0]);
                let given = PACK.skin[chunk.first_vertex as usize + usize::from(given)];
                let made = geometry.vertices[welded.first_vertex as usize + usize::from(made)];
                assert_eq!(made, SkinVertex { object: 0, slot: 0, ..given });
            }
        }
    }
    let share = geometry.vertices.len() as f32 / PACK.skin.len() as f32;
    assert!(share < 0.9, "{share} of the vertices are left");
}

#[test]
fn the_last_lods_trunks_keep_the_head_and_have_under_half_the_triangles() {
    let geometry = CullGeometry::of(&PACK);
    let last_two = PACK.lods.chunks(LODS).flat_map(|lods| lods[LODS - 2..].iter().zip([8, 6]));
    for (lod, head_corners) in last_two {
        let [whole, trunk] = geometry.chunks[lod.first_chunk as usize];
        let [vertices, _, triangles, _] = counts(&trunk);
        assert!(2 * triangles < counts(&whole)[2], "{triangles} of {:?}", counts(&whole));
        let corners = geometry.triangles[trunk.first_triangle as usize..][..triangles].iter();
        assert!(corners.flat_map(|it| it.corners).all(|corner| usize::from(corner) < vertices));
        let kept = &geometry.vertices[trunk.first_vertex as usize..][..vertices];
        assert!(kept.iter().filter(|it| it.bones[0] == Bone::HEAD.0).count() >= head_corners);
    }
}

#[test]
fn a_motions_box_holds_every_vertex_at_any_phase_and_gaze() {
    let (geometry, mut volumes) = (CullGeometry::of(&PACK), Vec::new());
    for (id, record) in (0..).zip(crowd(400)) {
        let gaze = [17, 18].map(|throw| dice(id, throw) as i16);
        let record = Record { body_weight: 255, gaze, ..record };
        let lod = &PACK.lods_of(record.model)[3 + id as usize % (LODS - 3)];
        let body = record.body.map(|motion| PACK.body_clip(record.model, motion));
        let face = record.face.map(|face| PACK.face_clip(record.model, face));
        let pose = Pose::of_record(&record, body.each_ref(), face.each_ref(), lod.bones as usize);
        let rest = PACK.skeleton_of(record.model);
        let boxes = &geometry.motion_boxes[first_box(record.model, record.body[1].index())..];
        for vertex in &PACK.skin[lod.first_vertex as usize..][..lod.vertices as usize] {
            let at = pose.skin(&rest, vertex.rest_position(), &influences(vertex));
            let [low, high] = boxes[usize::from(vertex.object)].map(Vec4::truncate);
            assert!(at.cmpge(low).all() && at.cmple(high).all(), "{at} of {record:?}");
        }
        volumes.push((boxes[0][1] - boxes[0][0]).truncate().element_product());
    }
    let mean = volumes.iter().sum::<f32>() / volumes.len() as f32;
    assert!(mean < PACK.models[0].radius.powi(3), "the boxes hold {mean} m³");
}

fn first_box(model: ModelId, motion: usize) -> usize {
    let skeleton = PACK.models[model.index()].skeleton as usize;
    (skeleton * PACK.catalogue.motions.len() + motion) * OBJECTS as usize
}

#[test]
fn each_bone_of_a_vertex_has_a_box_round_it() {
    let geometry = CullGeometry::of(&PACK);
    for chunk in geometry.chunks.as_flattened() {
        let [vertices, boxes, ..] = counts(chunk);
        let boxes = &geometry.bone_boxes[chunk.first_box as usize..][..boxes];
        for vertex in &geometry.vertices[chunk.first_vertex as usize..][..vertices] {
            let at = Vec3A::from(vertex.rest_position());
            for (own, _) in influences(vertex) {
                let holds = |(bone, [low, high]): (Bone, [Vec3A; 2])| {
                    bone == own && at.cmpgt(low).all() && at.cmplt(high).all()
                };
                assert!(boxes.iter().map(unpack_box).any(holds));
            }
        }
    }
}

impl CrowdRenderer {
    /// Scales the motions' boxes and the bones' about their centres, for tests that must then fail.
    pub(crate) fn scale_bounds(&self, device: &Device, [of_motions, of_bones]: [f32; 2]) {
        let mut geometry = CullGeometry::of(&PACK);
        for [low, high] in &mut geometry.motion_boxes {
            let inset = (*high - *low) * (1.0 - of_motions) / 2.0;
            (*low, *high) = (*low + inset, *high - inset);
        }
        for packed in bytemuck::cast_slice_mut::<_, [u16; 8]>(&mut geometry.bone_boxes) {
            packed[4..].iter_mut().for_each(|half| *half = (f32::from(*half) * of_bones) as u16);
        }
        for (name, resource) in self.tables.resources() {
            let bytes: &[u8] = match name {
                "motion_boxes" => bytemuck::cast_slice(&geometry.motion_boxes),
                "bone_boxes" => bytemuck::cast_slice(&geometry.bone_boxes),
                _ => continue,
            };
            let Resource::Buffer(table) = resource else { continue };
            let staging = Buffer::with(device, "scaled bounds", bytes, Heap::Upload).unwrap();
            Submission::once(device, |commands| commands.copy(&staging, table, table.bytes))
                .unwrap();
        }
    }
}
