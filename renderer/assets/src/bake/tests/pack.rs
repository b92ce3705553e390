//! The pack format and its checks, tried on a baked pack.

use bytemuck::cast_slice_mut;
use glam::Vec3;

use super::Sample;
use crate::figure::{PALETTE_SLOTS, Panel};
use crate::image::{Packing, TextureArray};
use crate::pack::*;
use crate::skeleton::BONES;

fn file() -> Vec<u8> {
    let mut bytes = Vec::new();
    Pack::new(Sample::tables()).unwrap().write(&mut bytes).unwrap();
    bytes
}

fn read(bytes: &[u8]) -> Result<Pack, PackFault> {
    Pack::read(bytes, bytes.len() as u64)
}

#[test]
fn a_pack_reads_back_as_it_was_written() {
    let bytes = file();
    let pack = read(&bytes).unwrap();
    assert!(*pack == Sample::tables());
    assert_eq!(pack.bytes(), bytes.len() as u64);
}

#[test]
fn a_changed_byte_or_a_cut_anywhere_is_refused() {
    let bytes = file();
    for at in (0..24).chain((24..bytes.len()).step_by(bytes.len() / 150)).chain([bytes.len() - 1]) {
        let mut damaged = bytes.clone();
        damaged[at] ^= 0x10;
        assert!(read(&damaged).is_err(), "byte {at} changed");
        assert!(read(&bytes[..at]).is_err(), "cut at {at}");
    }
    assert!(matches!(read(&[&bytes[..], b"x"].concat()), Err(PackFault::Checksum)));
}

#[test]
fn the_header_says_what_is_wrong_before_anything_is_allocated() {
    let with = |at: usize, patch: &[u8]| {
        let mut bytes = file();
        bytes[at..at + patch.len()].copy_from_slice(patch);
        read(&bytes)
    };
    assert!(matches!(read(b""), Err(PackFault::NotAPack)));
    assert!(matches!(with(0, b"glTF"), Err(PackFault::NotAPack)));
    assert!(matches!(with(8, &[9]), Err(PackFault::Version(9))));
    assert!(matches!(with(12, &(1u64 << 60).to_le_bytes()), Err(PackFault::CutShort)));
}

/// Each is sound alone, but the two would need different indices for the same triangles.
fn start_a_lod_inside_another(tables: &mut Tables) {
    let lod = &mut tables.lods[0];
    let Chunk { vertices, triangles, .. } = tables.chunks[lod.first_chunk as usize];
    for (first, body, all, by) in [
        (&mut lod.first_chunk, &mut lod.body_chunks, &mut lod.chunks, 1),
        (&mut lod.first_vertex, &mut lod.body_vertices, &mut lod.vertices, vertices.into()),
        (&mut lod.first_triangle, &mut lod.body_triangles, &mut lod.triangles, triangles.into()),
    ] {
        (*first, *body, *all) = (*first + by, *body - by, *all - by);
    }
}

fn lengthen_a_track(tables: &mut Tables) {
    tables.keys.resize(20_000, tables.keys[0]);
    tables.tracks[0] = Track { first_key: 0, keys: 20_000 };
}

/// Follows every index as the shaders do, with slices that panic where a shader would stray.
fn index_as_the_shaders_do(pack: &Pack) {
    let instanced = pack.instanced_indices();
    for (model, lods) in pack.models.iter().zip(pack.lods.chunks(LODS)) {
        let last_palette = (model.first_palette + model.palettes - 1) as usize;
        let swatches = &pack.swatches[last_palette * PALETTE_SLOTS..][..PALETTE_SLOTS];
        let joints = &pack.joints[model.skeleton as usize * BONES..][..BONES];
        assert!((1..).zip(&joints[1..]).all(|(bone, joint)| joint.parent < bone));
        let tracks = pack.clips_per_skeleton() * BONES;
        for track in &pack.tracks[model.skeleton as usize * tracks..][..tracks] {
            assert!(pack.keys[track.first_key as usize..][..track.keys as usize].len() >= 2);
        }
        for lod in lods {
            let draw = |row: usize| {
                let (skin, panel) = (pack.skin[row], pack.shade[row].panel());
                assert!(skin.bones.iter().all(|&bone| u32::from(bone) < lod.bones));
                assert!(skin.object < 16 && swatches[usize::from(skin.slot)].source != 4);
                assert!(panel == NO_PANEL || (panel as usize) < Panel::ALL.len());
            };
            let indices = &instanced[lod.first_triangle as usize..][..lod.triangles as usize];
            let rows =
                indices.iter().map(|it| it.map(|at| lod.first_vertex as usize + at as usize));
            assert!(rows.eq(pack.corners_of(lod)));
            pack.corners_of(lod).flatten().for_each(draw);
            let (body, _) = pack.chunks_of(lod).split_at(lod.body_chunks as usize);
            assert_eq!(
                lod.body_triangles,
                body.iter().map(|it| u32::from(it.triangles)).sum::<u32>()
            );
        }
    }
}

#[test]
fn tables_changed_at_random_are_refused_or_stay_in_range() {
    let mut sound = Sample::tables();
    let plain =
        TextureArray { side: 1, layers: 1, mips: vec![vec![[0; 4]]], packing: Packing::Plain };
    sound.atlas = Atlas { colour: plain.clone(), normal: plain.clone(), orm: plain };
    sound.shade.iter_mut().for_each(|vertex| vertex.normal_panel_page &= !(31 << 27));
    let (mut refused, mut rng) = (0, fastrand::Rng::with_seed(1));
    for trial in 0..900u32 {
        let mut tables = sound.clone();
        let bytes: &mut [u8] = match trial % 9 {
            0 => cast_slice_mut(&mut tables.models),
            1 => cast_slice_mut(&mut tables.lods),
            2 => cast_slice_mut(&mut tables.chunks),
            3 => cast_slice_mut(&mut tables.triangles),
            4 => cast_slice_mut(&mut tables.skin),
            5 => cast_slice_mut(&mut tables.shade),
            6 => cast_slice_mut(&mut tables.swatches),
            7 => cast_slice_mut(&mut tables.joints),
            _ => cast_slice_mut(&mut tables.tracks),
        };
        let byte = &mut bytes[rng.usize(..bytes.len())];
        *byte = byte.wrapping_add([1, u8::MAX, rng.u8(..)][rng.usize(..3)]);
        match Pack::new(tables) {
            Ok(pack) => index_as_the_shaders_do(&pack),
            Err(_) => refused += 1,
        }
    }
    assert!((200..700).contains(&refused), "{refused} were refused");
}

#[test]
fn no_index_out_of_range_makes_a_pack() {
    type Spoil = fn(&mut Tables);
    let cases: [(Spoil, &str); 23] = [
        (|t| t.models[0].skeleton = 1, "missing skeleton"),
        (|t| t.models[0].first_palette = u32::MAX, "missing palettes"),
        (|t| t.models[0].radius = f32::NAN, "no size"),
        (|t| t.lods.truncate(15), "16 LODs"),
        (|t| t.lods[7].error = f32::NAN, "out of order"),
        (|t| t.lods[15].bones = 15, "no tier"),
        (|t| t.lods[15].first_chunk = u32::MAX, "missing chunks"),
        (|t| t.lods[15].triangles += 1, "miscounts"),
        (|t| t.lods[15].chunks = 4097, "over 4096"),
        (|t| t.lods[15].chunks = 600, "chunks of props"),
        (start_a_lod_inside_another, "overlaps another"),
        (lengthen_a_track, "over 16384"),
        (|t| t.chunks[1].first_vertex = u32::MAX, "gap"),
        (|t| t.chunks[0].vertices = 129, "too many"),
        (|t| t.triangles[0].corners[2] = 128, "missing vertex"),
        (|t| t.triangles[0].object = 40, "another object"),
        (|t| t.skin.last_mut().unwrap().bones[3] = 16, "beyond its tier"),
        (|t| t.skin[0].slot = 32, "beyond the palette"),
        (|t| t.shade[0].normal_panel_page |= 1 << 31, "atlas page"),
        (|t| t.joints[5].parent = 77, "joint 5"),
        (|t| t.tracks[9].keys = u32::MAX, "track 9"),
        (|t| t.atlas.orm.mips[1].clear(), "mip 1"),
        (|t| t.catalogue.patterns.clear(), "0 patterns"),
    ];
    for (spoil, words) in cases {
        let mut tables = Sample::tables();
        spoil(&mut tables);
        let message = Pack::new(tables).err().map(|fault| fault.to_string());
        assert!(message.as_ref().is_some_and(|m| m.contains(words)), "{words}: {message:?}");
    }
}

#[test]
fn instanced_indices_name_the_vertices_that_the_chunks_do() {
    let tables = Sample::tables();
    let indices = tables.instanced_indices();
    for lod in &tables.lods {
        let run = &indices[lod.first_triangle as usize..][..lod.triangles as usize];
        let rows = run.iter().map(|t| t.map(|c| lod.first_vertex as usize + usize::from(c)));
        assert!(rows.eq(tables.corners_of(lod)));
    }
}

#[test]
fn a_normal_survives_packing_within_a_quarter_of_a_degree() {
    let scattered = (1..500).map(|n| (Vec3::new(0.8191, 0.6710, 0.5497) * n as f32).fract() - 0.5);
    for normal in scattered.chain(Vec3::AXES).chain(Vec3::AXES.map(|axis| -axis)) {
        let packed = ShadeVertex::pack(normal, None, 17);
        let vertex = ShadeVertex { normal_panel_page: packed, ..ShadeVertex::default() };
        assert!(vertex.normal().distance(normal.normalize()) < 0.25f32.to_radians());
        assert_eq!((vertex.panel(), vertex.page()), (NO_PANEL, 17));
    }
}
