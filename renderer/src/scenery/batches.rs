//! Cuts the static scenery into batches, whose triangles are culled one by one for the camera.
//!
//! A part is up to 32 triangles of one LOD of a shape, with one kind of surface. A batch is a part
//! for each LOD, at one placement. A shape's finest LODs may have too many parts to fit in the
//! batches of its coarsest, and are then drawn instanced, as is all that moves.

use std::ops::Range;

use glam::Vec3;
use stadium_controller::Bounds;

use super::meshes::{Meshes, cut_up, kind_of, sweep};
use super::{Folding, Scenery, Vertex};
use crate::shaders::{
    BATCH_GROUP, COMPUTE_SHADED, DrawCommand, MOVING, NO_PART, PART_TRIANGLES, Part, PartVertex,
    SHAPE_LODS, SURFACE_DIRT, SURFACE_GRASS, SURFACE_MIXED, SURFACE_PICTURE, SURFACE_PLAIN,
    SURFACE_TEXTURED, ShapeRow,
};

/// The most triangles that the batches have room for: 48 MiB of indices. Shapes that would pass
/// this are drawn instanced.
const MOST_TRIANGLES: usize = 1 << 22;

/// A plain shape that is no wider than this, such as a seat, hides too little to be an occluder.
/// In metres.
const SMALL_SHAPE: f32 = 2.0;

const KINDS: usize = SURFACE_MIXED as usize;

/// By kind of surface, each part's triangles.
type Cuts = [Vec<Vec<[u32; 3]>>; KINDS];

#[derive(Default)]
pub struct Batches {
    pub vertices: Vec<PartVertex>,
    /// Three vertices of a part, in a byte each.
    pub triangles: Vec<u32>,
    pub parts: Vec<Part>,
    /// A part for each LOD.
    pub part_sets: Vec<[u32; SHAPE_LODS as usize]>,
    /// A placement and a set of parts. Each kind's are padded to whole groups.
    pub batches: Vec<[u32; 2]>,
    /// One for each group, with no indices yet.
    pub commands: Vec<DrawCommand>,
    /// Each kind of surface that is used, and its commands.
    pub kinds: Vec<(u32, Range<u32>)>,
    /// How many of the commands, from the first, can hold an occluder.
    pub occluding: u32,
    /// The room for indices.
    pub indices: u32,
}

impl Batches {
    /// Notes in each shape which of its LODs are left to be drawn instanced.
    pub fn new(scenery: &Scenery, meshes: &mut Meshes) -> Self {
        let mut placements = vec![Vec::new(); meshes.shapes.len()];
        for (index, placement) in (2 * MOVING..).zip(&meshes.statics) {
            placements[placement.shape_lowered as usize].push(index);
        }
        let mut all = Self { part_sets: vec![[NO_PART; _]], ..Self::default() };
        let (mut by_kind, mut room) = ([const { Vec::new() }; KINDS], MOST_TRIANGLES);
        let mut small = Vec::new();
        // The fixed mesh's pieces are last, and gain most.
        for (row, placements) in placements.iter().enumerate().rev().filter(|it| !it.1.is_empty()) {
            let lods = cut_lods(scenery, meshes, &meshes.shapes[row]);
            let coarsest = &lods[lods.len() - 1].1;
            let fits =
                |(_, cuts): &&(_, Cuts)| cuts.iter().zip(coarsest).all(|(a, b)| a.len() <= b.len());
            let first = lods.len() - lods.iter().rev().take_while(fits).count();
            let most = coarsest.iter().map(Vec::len).sum::<usize>() * PART_TRIANGLES as usize;
            let Some(left) = room.checked_sub(most * placements.len()) else { continue };
            room = left;

            meshes.shapes[row].lods_instanced = (lods.len() | first << 16) as u32;
            for (kind, batches) in by_kind.iter_mut().enumerate() {
                let first_set = all.part_sets.len() as u32;
                for nth in 0..coarsest[kind].len() {
                    let mut set = [NO_PART; _];
                    for (part, (vertices, cuts)) in set.iter_mut().zip(&lods).skip(first) {
                        if let Some(triangles) = cuts[kind].get(nth) {
                            *part = all.add_part(
                                &meshes.vertices[*vertices..],
                                triangles,
                                scenery.folding,
                            );
                        }
                    }
                    all.part_sets.push(set);
                }
                let sets = first_set..all.part_sets.len() as u32;
                let is_small = |at: &u32| {
                    let scale = meshes.statics[(at - 2 * MOVING) as usize].scale;
                    2.0 * (meshes.shapes[row].half_size * scale).length() <= SMALL_SHAPE
                };
                let is_small = kind == SURFACE_PLAIN as usize && placements.iter().all(is_small);
                let batches = if is_small { &mut small } else { batches };
                batches.extend(
                    placements.iter().flat_map(|&at| sets.clone().map(move |set| [at, set])),
                );
            }
        }
        // The plain come last, so that the small can follow them in the same draw.
        for (kind, batches) in by_kind.iter().enumerate().rev() {
            let (kind, first) = (kind as u32, all.commands.len() as u32);
            all.add_groups(kind, batches);
            if kind == SURFACE_PLAIN {
                all.occluding = all.commands.len() as u32;
                all.add_groups(kind, &small);
            }
            let commands = first..all.commands.len() as u32;
            all.kinds.extend((!commands.is_empty()).then_some((kind, commands)));
        }
        all
    }

    fn add_part(
        &mut self,
        vertices: &[Vertex],
        triangles: &[[u32; 3]],
        folding: Option<Folding>,
    ) -> u32 {
        let mut used = triangles.as_flattened().to_vec();
        used.sort_unstable();
        used.dedup();
        let own = || used.iter().map(|&index| &vertices[index as usize]);
        let Bounds { min, max } = Bounds::of(own().flat_map(|vertex| sweep(vertex, folding)));
        self.parts.push(Part {
            centre: (min + max) / 2.0,
            first_vertex: self.vertices.len() as u32,
            half_size: (max - min) / 2.0,
            triangles_first: (triangles.len() | self.triangles.len() << 6) as u32,
        });
        self.vertices.extend(own().map(part_vertex));
        let local = |index: u32| used.partition_point(|&it| it < index) as u32;
        self.triangles
            .extend(triangles.iter().map(|&[a, b, c]| local(a) | local(b) << 8 | local(c) << 16));
        self.parts.len() as u32 - 1
    }

    fn add_groups(&mut self, kind: u32, batches: &[[u32; 2]]) {
        // The ground and pictures have few triangles, and they and textures would lengthen the shader
        // for all.
        let is_left_out =
            [SURFACE_GRASS, SURFACE_DIRT, SURFACE_PICTURE, SURFACE_TEXTURED].contains(&kind);
        let flag = if is_left_out { 0 } else { COMPUTE_SHADED };
        for group in batches.chunks(BATCH_GROUP as usize) {
            self.commands.push(DrawCommand {
                index_count: 0,
                instance_count: 1,
                first_index: self.indices,
                vertex_offset: 0,
                first_instance: 0,
            });
            for &[_, set] in group {
                let parts = self.part_sets[set as usize].iter().filter(|&&part| part != NO_PART);
                let sizes = parts.map(|&part| self.parts[part as usize].triangles_first & 63);
                self.indices += 3 * sizes.max().unwrap_or(0);
            }
            self.batches.extend(group.iter().map(|&[placement, set]| [placement, set | flag]));
            // The first set has no parts.
            self.batches.resize(self.commands.len() * BATCH_GROUP as usize, [group[0][0], 0]);
        }
    }
}

/// Each LOD's first vertex, and its parts.
fn cut_lods(scenery: &Scenery, meshes: &Meshes, shape: &ShapeRow) -> Vec<(usize, Cuts)> {
    let commands = &meshes.commands[shape.first_command as usize..];
    let cut = |command: &DrawCommand| {
        let indices =
            &meshes.indices[command.first_index as usize..][..command.index_count as usize];
        let vertices = &meshes.vertices[command.vertex_offset as usize..];
        let mut by_kind = [const { Vec::new() }; KINDS];
        for triangle in indices.as_chunks::<3>().0 {
            let first = &vertices[triangle[0] as usize];
            if !scenery.materials[first.material.0 as usize].is_line {
                by_kind[kind_of(scenery, first) as usize].push(*triangle);
            }
        }
        let cuts = by_kind.map(|mut triangles| {
            let mut parts = Vec::new();
            cut_up(vertices, &mut triangles, PART_TRIANGLES as usize, &mut |it| {
                parts.push(it.to_vec())
            });
            parts
        });
        (command.vertex_offset as usize, cuts)
    };
    commands[..shape.lods_instanced as usize & 0xffff].iter().map(cut).collect()
}

fn part_vertex(vertex: &Vertex) -> PartVertex {
    let normal = (vertex.normal.normalize_or(Vec3::Y) * 32767.0).round();
    let [x, y, z] = [normal.x, normal.y, normal.z].map(|steps| u32::from(steps as i16 as u16));
    PartVertex {
        position: vertex.position,
        material: vertex.material.0,
        uv: vertex.uv,
        normal_xy: x | y << 16,
        normal_z: z,
    }
}
