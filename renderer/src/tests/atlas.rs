//! A block-compressed atlas, on devices that can sample one and on those that cannot.

use glam::{Vec3, vec3};
use stadium_assets::pack::{Atlas, Pack, Tables};

use super::stage::*;
use crate::*;

#[test]
fn a_device_without_block_compression_draws_a_compressed_atlas_alike() {
    let mut tables = Tables::clone(&PACK);
    let Atlas { colour, normal, orm } = &mut tables.atlas;
    for (map, packing) in [colour, normal, orm].into_iter().zip(Atlas::packings(true)) {
        *map = std::mem::take(map).packed(packing);
    }
    let pack = Pack::new(tables).unwrap();

    let camera = Camera::new(vec3(0.0, 1.45, 1.5), vec3(0.0, 1.45, 0.0), 0.5);
    let people = [person(0, Vec3::ZERO, "stand_idle")];
    let draw = |gpu| {
        let renderer = Renderer::new(gpu, &pack, &SHEETS, &stand(), &Settings::new(SIZE, 1));
        shoot(&mut renderer.unwrap(), &people, camera, |_| {}).0
    };
    let (whole, mut lacking) = (gpu(), gpu());
    assert!(whole.device.shared.host.block_compression, "this test needs a device with BC formats");
    lacking.device = lacking.device.changed(|host| host.block_compression = false);
    let (sampled, unpacked) = (draw(whole), draw(lacking));
    // Decoders may round a block's colours differently, and a highlight magnifies that.
    assert!(differing(&sampled, &unpacked, 6) < 10);
    assert_eq!(differing(&sampled, &unpacked, 16), 0);
    let nobody = shoot(&mut shared(), &[], camera, |_| {}).0;
    assert!(differing(&unpacked, &nobody, 20) > 3000);
}
