//! The checks that turn [`Tables`] into a [`Pack`]. After them, nothing in a pack can lead a
//! shader, or any method of ours, out of range.

use rayon::prelude::*;

use super::{
    Atlas, CHUNK_TRIANGLES, CHUNK_VERTICES, Chunk, LODS, Lod, NO_PANEL, Pack, TABLE_BYTES, Tables,
};
use crate::image::TextureArray;
use crate::mesh::{PALETTE_SLOTS, Panel};
use crate::skeleton::{BONES, Bone, TIERS};

const LARGEST_PAGE: u32 = 8192;
const MOST_PAGES: u32 = 32;
/// The renderer sums everyone's chunks in 32 bits, and a sum that wrapped would pass its budget.
const MOST_CHUNKS_IN_A_LOD: u32 = 4096;
/// A thread walks these for each view and bias, and older lavapipe ends its loops at 65,535 turns.
const MOST_CHUNKS_OF_PROPS: u32 = 512;
/// Nine minutes, at 30 a second. Posing on the CPU unpacks this many for every bone.
const MOST_KEYS_IN_A_TRACK: u32 = 16_384;

/// Tables that break a rule of the format. It says which row, and how.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Malformed(pub(super) String);

macro_rules! require {
    ($holds:expr, $($fault:tt)*) => {
        match $holds {
            true => {}
            false => return Err(Malformed(format!($($fault)*))),
        }
    };
}

impl Pack {
    /// Checks the tables.
    pub fn new(tables: Tables) -> Result<Self, Malformed> {
        sizes(&tables)?;
        catalogue(&tables)?;
        atlas(&tables)?;
        motions(&tables)?;
        models(&tables)?;
        sharing(&tables)?;
        let faults = tables.lods.par_iter().enumerate().map(|(row, checked)| {
            let (model, level) = (&tables.catalogue.models[row / LODS].name, row % LODS);
            let fault = lod(&tables, checked).err()?;
            Some(Malformed(format!("LOD {level} of '{model}' {fault}")))
        });
        faults.find_map_first(|fault| fault).map_or(Ok(Self(tables)), Err)
    }
}

/// The rows from `first`, if the table has them all.
fn run<T>(table: &[T], first: u32, count: impl Into<u32>) -> Option<&[T]> {
    table.get(first as usize..)?.get(..count.into() as usize)
}

fn sizes(tables: &Tables) -> Result<(), Malformed> {
    for (name, bytes) in tables.buffers() {
        require!(!bytes.is_empty(), "there are no {name}");
        require!(bytes.len() <= TABLE_BYTES, "the {name} take {} MiB, over 128", bytes.len() >> 20);
    }
    let models = tables.catalogue.models.len();
    require!(tables.models.len() == models, "the catalogue and the tables differ in their models");
    require!(tables.lods.len() == models * LODS, "the models do not have {LODS} LODs each");
    require!(tables.skin.len() == tables.shade.len(), "the two vertex streams differ in length");
    require!(tables.joints.len().is_multiple_of(BONES), "a skeleton lacks bones");
    let tracks = tables.joints.len().checked_mul(tables.clips_per_skeleton());
    require!(tracks == Some(tables.tracks.len()), "the skeletons do not have a clip per motion");
    Ok(())
}

fn catalogue(Tables { catalogue, .. }: &Tables) -> Result<(), Malformed> {
    for (name, rows, most) in [
        ("models", catalogue.models.len(), 65_535),
        ("motions", catalogue.motions.len(), 65_535),
        ("face motions", catalogue.faces.len(), 256),
        ("patterns", catalogue.patterns.len(), 256),
    ] {
        require!((1..=most).contains(&rows), "there are {rows} {name}, not 1 to {most}");
    }
    let motions = catalogue.motions.iter().map(|motion| (&motion.name, motion.seconds));
    for (name, seconds) in motions.chain(catalogue.faces.iter().map(|f| (&f.name, f.seconds))) {
        require!(seconds.is_finite() && seconds > 0.0, "motion '{name}' lasts {seconds} s");
    }
    for prop in &catalogue.props {
        require!((1..=15).contains(&prop.object_id), "prop '{}' has no id from 1 to 15", prop.name);
    }
    Ok(())
}

fn atlas(Tables { atlas, .. }: &Tables) -> Result<(), Malformed> {
    let shape = |texture: &TextureArray| (texture.side, texture.layers, texture.mips.len());
    let (side, pages, mips) = shape(&atlas.colour);
    require!((1..=LARGEST_PAGE).contains(&side), "the atlas is {side} texels wide");
    require!((1..=MOST_PAGES).contains(&pages), "the atlas has {pages} pages");
    require!((1..=side.trailing_zeros() as usize + 1).contains(&mips), "the atlas has {mips} mips");
    let mut packings = Atlas::packings(atlas.is_compressed());
    if atlas.is_compressed() && atlas.orm.packing == Atlas::PACKING_WITH_COVERAGE {
        packings[2] = Atlas::PACKING_WITH_COVERAGE;
    }
    for (texture, packing) in [&atlas.colour, &atlas.normal, &atlas.orm].into_iter().zip(packings) {
        require!(texture.packing == packing, "the atlas's maps are not compressed alike");
        require!(shape(texture) == (side, pages, mips), "the atlas's maps differ in shape");
        for (mip, texels) in texture.mips.iter().enumerate() {
            let expected = texture.mip_len(mip);
            require!(texels.len() == expected, "mip {mip} of the atlas has the wrong size");
        }
    }
    Ok(())
}

fn motions(tables: &Tables) -> Result<(), Malformed> {
    for (row, joint) in tables.joints.iter().enumerate() {
        let parent = Bone((row % BONES) as u8).parent().map_or(0, |parent| parent.0.into());
        require!(joint.parent == parent && joint.position.is_finite(), "joint {row} is misplaced");
    }
    for (row, track) in tables.tracks.iter().enumerate() {
        let keys = run(&tables.keys, track.first_key, track.keys);
        require!(keys.is_some_and(|keys| keys.len() >= 2), "track {row} names missing keys");
        require!(
            track.keys <= MOST_KEYS_IN_A_TRACK,
            "track {row} has {} keys, over {MOST_KEYS_IN_A_TRACK}",
            track.keys
        );
    }
    let null = tables.keys.iter().position(|key| key.rotation == [0; 4]);
    null.map_or(Ok(()), |key| Err(Malformed(format!("key {key} has no rotation"))))
}

fn models(tables: &Tables) -> Result<(), Malformed> {
    require!(
        tables.swatches.iter().all(|swatch| matches!(swatch.source, 0..=4 | 8 | 12)),
        "a palette is corrupt"
    );
    let rows = tables.models.iter().zip(tables.lods.chunks(LODS));
    for (listed, (row, lods)) in tables.catalogue.models.iter().zip(rows) {
        let name = &listed.name;
        require!((row.skeleton as usize) < tables.skeletons(), "'{name}' names a missing skeleton");
        let palettes =
            run(tables.swatches.as_chunks::<PALETTE_SLOTS>().0, row.first_palette, row.palettes);
        let whole = palettes.is_some() && row.palettes == u32::from(listed.palettes);
        require!(whole && listed.palettes > 0, "'{name}' names missing palettes");
        let sized =
            [row.radius, row.height, listed.height].iter().all(|x| x.is_finite() && *x > 0.0);
        require!(sized && row.centre.is_finite(), "'{name}' has no size");
        let ordered = lods.is_sorted_by(|a, b| a.error <= b.error && a.bones >= b.bones);
        let measured = lods[0].error >= 0.0 && lods[LODS - 1].error.is_finite();
        require!(ordered && measured, "the LODs of '{name}' are out of order");
    }
    Ok(())
}

/// On the instanced path a triangle's indices count from its LOD's first vertex, so LODs that share
/// triangles must start alike. Keeping that within a model also bounds the time that checking takes.
fn sharing(tables: &Tables) -> Result<(), Malformed> {
    let mut lods: Vec<_> = tables.lods.iter().enumerate().collect();
    lods.sort_by_key(|(_, lod)| lod.first_triangle);
    let (mut end, mut owner) = (0, None);
    for (row, lod) in lods {
        let (model, first) = (row / LODS, u64::from(lod.first_triangle));
        let start = Some((model, lod.first_chunk));
        require!(
            first >= end || start == owner,
            "LOD {} of '{}' overlaps another",
            row % LODS,
            tables.catalogue.models[model].name
        );
        (end, owner) = (end.max(first + u64::from(lod.triangles)), start);
    }
    Ok(())
}

fn lod(tables: &Tables, lod: &Lod) -> Result<(), Malformed> {
    require!(TIERS.contains(&(lod.bones as usize)), "has {} bones, which is no tier", lod.bones);
    require!(lod.vertices <= 65_535, "has {} vertices, over 65,535", lod.vertices);
    require!(
        lod.chunks <= MOST_CHUNKS_IN_A_LOD,
        "has {} chunks, over {MOST_CHUNKS_IN_A_LOD}",
        lod.chunks
    );
    let of_props = lod.chunks.saturating_sub(lod.body_chunks);
    require!(
        of_props <= MOST_CHUNKS_OF_PROPS,
        "has {of_props} chunks of props, over {MOST_CHUNKS_OF_PROPS}"
    );
    let chunks = run(&tables.chunks, lod.first_chunk, lod.chunks).unwrap_or_default();
    require!((1..=chunks.len()).contains(&(lod.body_chunks as usize)), "names missing chunks");
    let (mut vertices, mut triangles, mut objects) = (0, 0, 0);
    for (index, checked) in (0..).zip(chunks) {
        let next =
            (lod.first_vertex.checked_add(vertices), lod.first_triangle.checked_add(triangles));
        let follows = next == (Some(checked.first_vertex), Some(checked.first_triangle));
        require!(follows, "has a gap before chunk {index}");
        chunk(tables, checked, lod.bones)
            .map_err(|f| Malformed(format!("has a chunk that {f}")))?;
        vertices += u32::from(checked.vertices);
        triangles += u32::from(checked.triangles);
        objects |= checked.objects;
        require!(vertices <= lod.vertices && triangles <= lod.triangles, "miscounts its chunks");
        if index + 1 == lod.body_chunks {
            let body = (lod.body_vertices, lod.body_triangles, 1);
            require!(
                body == (vertices, triangles, objects & !Chunk::CUT_OUT),
                "miscounts its body"
            );
        }
    }
    let whole = (lod.vertices, lod.triangles, lod.objects);
    require!(whole == (vertices, triangles, objects), "miscounts its chunks");
    Ok(())
}

fn chunk(tables: &Tables, chunk: &Chunk, bones: u32) -> Result<(), Malformed> {
    let skin = run(&tables.skin, chunk.first_vertex, chunk.vertices).unwrap_or_default();
    let shade = run(&tables.shade, chunk.first_vertex, chunk.vertices).unwrap_or_default();
    let triangles =
        run(&tables.triangles, chunk.first_triangle, chunk.triangles).unwrap_or_default();
    require!((1..=CHUNK_VERTICES).contains(&skin.len()), "has too many or missing vertices");
    require!((1..=CHUNK_TRIANGLES).contains(&triangles.len()), "has too many or missing triangles");
    let listed = |object: u8| object < 16 && chunk.objects >> object & 1 == 1;
    let bones = bones.min(BONES as u32) as u8;
    for triangle in triangles {
        require!(
            triangle.corners.iter().all(|&c| usize::from(c) < skin.len()),
            "names a missing vertex"
        );
        require!(listed(triangle.object), "has a triangle of another object");
    }
    for vertex in skin {
        require!(vertex.bones.iter().all(|&bone| bone < bones), "uses a bone beyond its tier");
        require!(vertex.weights.map(u32::from).iter().sum::<u32>() == 255, "has loose weights");
        require!(usize::from(vertex.slot) < PALETTE_SLOTS, "names a slot beyond the palette");
        require!(listed(vertex.object), "has a vertex of another object");
    }
    for vertex in shade {
        require!(vertex.page() < tables.atlas.colour.layers, "names a missing atlas page");
        let panel = vertex.panel();
        require!(
            panel == NO_PANEL || (panel as usize) < Panel::ALL.len(),
            "names an unknown panel"
        );
    }
    Ok(())
}
