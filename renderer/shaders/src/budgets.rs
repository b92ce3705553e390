//! How large the per-frame buffers must be, and how large they are by default.

use stadium_pack::{LODS, Lod, Pack};

use crate::BONE_BLOCK;

/// Enough for any view of a full ballpark in a picture of [`USUAL_PIXELS`]. The bones take 24 MiB.
const USUAL: Budgets = Budgets { bones: 786_432, chunks: 160_000, triangles: 4_000_000 };
const USUAL_PIXELS: f32 = 1280.0 * 720.0;
/// A larger picture gets finer LODs, and up to this many times the usual budgets.
const MOST_GROWTH: f32 = 2.5;
/// They grow in steps, so that dragging a window's edge seldom makes new buffers.
const GROWTH_STEP: f32 = 0.5;
/// In a crowd that outgrows the usual bones, this many are left for the nearest when everyone is in
/// view on the fewest.
const SPARE_BONES: u32 = 16_384;

/// The sizes of the buffers that each frame fills. A frame that asks for more gets coarser LODs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Budgets {
    /// Posed bones in one frame. Each takes 16 bytes, and two frames are kept.
    pub bones: u32,
    /// Chunks that enter the triangle cull, in each view.
    pub chunks: u32,
    /// Triangles that each view's index buffer has room for. Each takes 6 bytes.
    pub triangles: u32,
}

impl Budgets {
    /// Exactly these.
    pub const fn new(bones: u32, chunks: u32, triangles: u32) -> Self {
        Self { bones, chunks, triangles }
    }

    /// The smallest allowed: everyone in every view, at the coarsest LOD and without props.
    pub fn least(pack: &Pack, people: u32) -> Self {
        let coarsest = pack.lods.iter().skip(LODS - 1).step_by(LODS);
        Self::for_everyone(coarsest, people, |lod| [lod.body_chunks, lod.body_triangles])
    }

    /// Those that no view can exceed: everyone at the finest LOD, with every prop.
    pub fn most(pack: &Pack, people: u32) -> Self {
        Self::for_everyone(pack.lods.iter(), people, |lod| [lod.chunks, lod.triangles])
    }

    /// Those that suit a crowd in a picture of this width and height.
    pub fn suggested(pack: &Pack, people: u32, size: [u32; 2]) -> Self {
        BudgetRange::new(pack, people).suggest(size)
    }

    fn for_everyone<'a>(
        lods: impl Iterator<Item = &'a Lod>,
        people: u32,
        part: impl Fn(&Lod) -> [u32; 2],
    ) -> Self {
        let mut most = [0; 3];
        for lod in lods {
            let [chunks, triangles] = part(lod);
            let needs = [lod.bones.next_multiple_of(BONE_BLOCK), chunks, triangles];
            most = std::array::from_fn(|at| most[at].max(needs[at]));
        }
        let [bones, chunks, triangles] = most.map(|each| each.saturating_mul(people));
        Self { bones, chunks, triangles }
    }
}

/// All that a suggestion needs to know of a pack and a crowd.
#[derive(Clone, Copy)]
pub struct BudgetRange {
    least: Budgets,
    most: Budgets,
    people: u32,
}

impl BudgetRange {
    /// For a crowd of so many ids.
    pub fn new(pack: &Pack, people: u32) -> Self {
        Self { least: Budgets::least(pack, people), most: Budgets::most(pack, people), people }
    }

    /// See [`Budgets::suggested`].
    pub fn suggest(self, [width, height]: [u32; 2]) -> Budgets {
        let Self { least, most, people } = self;
        let steps = (width as f32 * height as f32 / USUAL_PIXELS / GROWTH_STEP).ceil();
        let growth = (steps * GROWTH_STEP).clamp(1.0, MOST_GROWTH);
        let fit = |usual: u32, least: u32, most: u32| {
            ((usual as f32 * growth) as u32).max(least).min(most)
        };
        let spare_bones = if least.bones > USUAL.bones { SPARE_BONES } else { 0 };
        Budgets {
            bones: fit(USUAL.bones, least.bones.saturating_add(spare_bones), most.bones),
            chunks: fit(USUAL.chunks, least.chunks.saturating_add(people), most.chunks),
            triangles: fit(
                USUAL.triangles,
                least.triangles.saturating_add(least.triangles / 8),
                most.triangles,
            ),
        }
    }
}
