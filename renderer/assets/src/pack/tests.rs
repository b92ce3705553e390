use glam::Vec3;

use super::*;
use crate::bake::tests::Sample;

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

#[test]
fn no_index_out_of_range_makes_a_pack() {
    type Spoil = fn(&mut Tables);
    let cases: [(Spoil, &str); 19] = [
        (|t| t.models[0].skeleton = 1, "missing skeleton"),
        (|t| t.models[0].first_palette = u32::MAX, "missing palettes"),
        (|t| t.models[0].radius = f32::NAN, "no size"),
        (|t| t.lods.truncate(15), "16 LODs"),
        (|t| t.lods[7].error = f32::NAN, "out of order"),
        (|t| t.lods[15].bones = 15, "no tier"),
        (|t| t.lods[3].first_chunk = u32::MAX, "missing chunks"),
        (|t| t.lods[3].triangles += 1, "miscounts"),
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
