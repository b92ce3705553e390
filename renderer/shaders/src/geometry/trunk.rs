//! A tier below the last LODs, for coarse cascades: a body without its limbs.

use stadium_pack::skeleton::{Bone, TIERS};
use stadium_pack::{ChunkTriangle, SkinVertex};

/// How many of a chunk's first triangles, and of its first vertices, are left without the limbs.
///
/// The baker's hulls end with a tube for each limb. In a mesh whose limbs are joined to the rest,
/// or lie elsewhere in it, nothing can be left out.
pub fn trunk(vertices: &[SkinVertex], triangles: &[ChunkTriangle]) -> [usize; 2] {
    let is_on_limb = |&corner: &u8| {
        let bone = Bone(vertices[usize::from(corner)].bones[0]).in_tier(TIERS[0]);
        bone.side().is_some()
    };
    let corners = |run: &'_ [ChunkTriangle]| Vec::from_iter(run.iter().flat_map(|it| it.corners));
    let limbs = triangles.iter().rev().take_while(|it| it.corners.iter().any(is_on_limb)).count();
    let cut = |first: usize| {
        let used = usize::from(corners(&triangles[..first]).into_iter().max()?) + 1;
        let is_apart = corners(&triangles[first..]).into_iter().all(|it| usize::from(it) >= used);
        is_apart.then_some([first, used])
    };
    (triangles.len() - limbs..triangles.len())
        .find_map(cut)
        .unwrap_or([triangles.len(), vertices.len()])
}
