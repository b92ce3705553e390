//! Finds the triangles that may meet the cube, eight at a time, and shares the work among threads.
//!
//! Skinning and rejection are one pass, so no posed vertex is ever stored. Each block lists the
//! bones that any of its corners has, which turns skinning into broadcasts with no gather. The
//! arithmetic is that of `scalar`, in the same order and with nothing fused, so the bits are too.

use std::array::from_fn;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};
use glam::{Vec3, Vec3A};
use rayon::prelude::*;

use super::clip::{Clipper, PATCH};
use super::projection::CubeBones;
use super::receiver::{Face, Point};
use super::{DecalMesh, Receiver};

const LANES: usize = 8;
/// Fewer are not worth another thread's while.
const LEAST_PATCHES_IN_A_TASK: usize = 2;

type Lanes = [f32; LANES];

/// A receiver's triangles as a structure of arrays.
#[derive(Default)]
pub struct Patches {
    patches: Vec<Patch>,
    /// The bones of each patch.
    bones: Vec<u8>,
    blocks: Vec<Block>,
    influences: Vec<Influence>,
}

/// [`PATCH`] triangles that follow one another.
struct Patch {
    /// The box round them at rest.
    centre: Vec3A,
    half_size: Vec3A,
    bones: Range<u32>,
    objects: u16,
}

struct Block {
    /// At rest, by corner and axis. Spare lanes are zero, and so face no way.
    corners: [[Lanes; 3]; 3],
    influences: Range<u32>,
}

/// One bone's weight in each corner of a block.
struct Influence {
    weights: [Lanes; 3],
    bone: u8,
}

impl Patches {
    pub fn new(vertices: &[Point], triangles: &[Face]) -> Self {
        let mut all = Self::default();
        all.blocks.reserve(triangles.len().div_ceil(LANES));
        for faces in triangles.chunks(PATCH) {
            let (first_influence, first_bone) = (all.influences.len(), all.bones.len());
            faces.chunks(LANES).for_each(|faces| all.add_block(vertices, faces));
            for influence in &all.influences[first_influence..] {
                if !all.bones[first_bone..].contains(&influence.bone) {
                    all.bones.push(influence.bone);
                }
            }
            let corners = faces.iter().flat_map(|face| face.corners);
            let (low, high) = corners
                .map(|corner| Vec3A::from(vertices[corner as usize].position))
                .fold((Vec3A::MAX, Vec3A::MIN), |(low, high), at| (low.min(at), high.max(at)));
            all.patches.push(Patch {
                centre: low.midpoint(high),
                half_size: (high - low) / 2.0,
                bones: first_bone as u32..all.bones.len() as u32,
                objects: faces.iter().fold(0, |objects, face| objects | face.object),
            });
        }
        all
    }

    fn add_block(&mut self, vertices: &[Point], faces: &[Face]) {
        let (first, mut corners) = (self.influences.len(), [[[0.0; LANES]; 3]; 3]);
        for (lane, face) in faces.iter().enumerate() {
            for (corner, row) in face.corners.into_iter().enumerate() {
                let point = &vertices[row as usize];
                (0..3).for_each(|axis| corners[corner][axis][lane] = point.position[axis]);
                for (bone, weight) in point.skin.influences() {
                    let own = &self.influences[first..];
                    let row = first + own.iter().take_while(|it| it.bone < bone).count();
                    if self.influences.get(row).is_none_or(|it| it.bone != bone) {
                        self.influences.insert(row, Influence { weights: [[0.0; LANES]; 3], bone });
                    }
                    self.influences[row].weights[corner][lane] = weight;
                }
            }
        }
        self.blocks.push(Block { corners, influences: first as u32..self.influences.len() as u32 });
    }

    /// `objects` has a bit for each object that is on show.
    pub fn cut(
        &self,
        level: Level,
        receiver: &Receiver,
        bones: &CubeBones,
        objects: u16,
    ) -> DecalMesh {
        let is_near = |patch: &Patch| patch.objects & objects != 0 && self.may_meet(patch, bones);
        let near: Vec<_> = (0..self.patches.len()).filter(|&n| is_near(&self.patches[n])).collect();
        let task = |patches: &[usize]| {
            let mut clipper = Clipper::new(receiver, bones);
            for &patch in patches {
                let blocks = patch * PATCH / LANES..self.blocks.len();
                let keep = &mut |row: usize, places| {
                    if receiver.triangles[row].object & objects != 0 {
                        clipper.add(row, places);
                    }
                };
                dispatch!(level, simd => self.sift(simd, blocks, bones, keep));
            }
            clipper.finish()
        };
        match rayon::current_num_threads() {
            1 => task(&near),
            threads => {
                let share = near.len().div_ceil(2 * threads).max(LEAST_PATCHES_IN_A_TASK);
                DecalMesh::joined(near.par_chunks(share).map(task).collect())
            }
        }
    }

    /// A skinned point is a mean of the places that its bones take it to. So a patch misses the
    /// cube if all its bones take its box beyond the same side.
    fn may_meet(&self, patch: &Patch, bones: &CubeBones) -> bool {
        let (mut low, mut high) = (Vec3A::MAX, Vec3A::MIN);
        for &bone in &self.bones[patch.bones.start as usize..patch.bones.end as usize] {
            let bone = &bones[usize::from(bone)];
            let centre = bone.transform_point3a(patch.centre);
            let rounding = bone.translation.abs() * 1e-5;
            let reach = bone.matrix3.abs() * patch.half_size * 1.001 + rounding;
            (low, high) = (low.min(centre - reach), high.max(centre + reach));
        }
        low.max(-high).max_element() <= 1.001
    }

    /// Hands over each triangle of a patch that faces the cube's front and is beyond no one side.
    /// The patch starts at the first of `blocks`.
    #[inline(always)]
    fn sift<S: Simd>(
        &self,
        simd: S,
        blocks: Range<usize>,
        bones: &CubeBones,
        keep: &mut dyn FnMut(usize, [Vec3; 3]),
    ) {
        for block in blocks.take(PATCH / LANES) {
            let [a, b, c] = self.skin(simd, &self.blocks[block], bones);
            let mut kept = ((b[0] - a[0]) * (c[1] - a[1])).simd_gt((b[1] - a[1]) * (c[0] - a[0]));
            for ((a, b), c) in a.into_iter().zip(b).zip(c) {
                kept &= a.min(b).min(c).simd_le(1.0) & a.max(b).max(c).simd_ge(-1.0);
            }
            let mut lanes = kept.to_bitmask();
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize % LANES;
                let place = |corner: &[f32x8<S>; 3]| Vec3::from(from_fn(|axis| corner[axis][lane]));
                keep(block * LANES + lane, [place(&a), place(&b), place(&c)]);
                lanes &= lanes - 1;
            }
        }
    }

    /// By corner and axis.
    #[inline(always)]
    fn skin<S: Simd>(&self, simd: S, block: &Block, bones: &CubeBones) -> [[f32x8<S>; 3]; 3] {
        let mut sums = [[f32x8::splat(simd, 0.0); 3]; 3];
        let Range { start, end } = block.influences;
        for influence in &self.influences[start as usize..end as usize] {
            let bone = &bones[usize::from(influence.bone)];
            let (turn, origin) = (&bone.matrix3, &bone.translation);
            for (corner, sum) in sums.iter_mut().enumerate() {
                let [x, y, z] = &block.corners[corner];
                let x = f32x8::load_array_ref(simd, x);
                let y = f32x8::load_array_ref(simd, y);
                let z = f32x8::load_array_ref(simd, z);
                let weight = f32x8::load_array_ref(simd, &influence.weights[corner]);
                for (axis, sum) in sum.iter_mut().enumerate() {
                    let turned =
                        x * turn.x_axis[axis] + y * turn.y_axis[axis] + z * turn.z_axis[axis];
                    *sum += (turned + origin[axis]) * weight;
                }
            }
        }
        sums
    }
}
