//! A host with several samples to a pixel, which the indirect draws serve alone.

use ash::vk;

use super::stage::*;
use crate::crowd::{CrowdConfig, CrowdFrame, CrowdRenderer, View};
use crate::vulkan::{Buffer, Heap, Image, ImageShape, Load, Submission};
use crate::*;

const SIDE: u32 = 160;

/// Each pixel's softness, which is the share of its samples that people cover.
fn coverage(path: DrawPath) -> (Vec<u8>, Statistics) {
    let gpu = gpu();
    let mut config = CrowdConfig::new(PEOPLE, Budgets::suggested(&PACK, PEOPLE, [SIDE; 2]));
    (config.samples, config.path, config.cascades) = (vk::SampleCountFlags::TYPE_4, path, 0);
    let mut renderer = CrowdRenderer::new(&gpu.device, &PACK, &SHEETS, &config).unwrap();
    let image = |shape, format| Image::attachment(&gpu.device, "host", shape, format).unwrap();
    let surfaces = config.base.in_order().map(|it| image(ImageShape::Multisampled(SIDE), it));
    let depth = image(ImageShape::Multisampled(SIDE), config.depth.format);
    let resolved = image(ImageShape::Layers(SIDE, 1), config.base.material);
    let download = Buffer::of::<u32>(&gpu.device, "download", SIDE * SIDE, Heap::Download).unwrap();

    let people = crowd(PEOPLE);
    let slices = [&people[..]];
    let camera = picture::Frustum::new(&WIDE, [SIDE; 2]).unwrap().view();
    let camera = View::new(camera.clip_from_world, [SIDE; 2]);
    Submission::once(&gpu.device, |commands| {
        renderer.prepare(commands, &CrowdFrame::new(0, &slices, camera), |_| {}).unwrap();
        commands
            .render(&[], Some((&depth, 0, Load::Clear)), || renderer.draw_depth(commands, &camera));
        let colors = surfaces.each_ref().map(|image| (image, Load::Clear));
        commands.render(&colors, Some((&depth, 0, Load::Keep)), || {
            renderer.draw_base(commands, &camera)
        });
        commands.resolve(&surfaces[2], &resolved);
        resolved.copy_to(commands, &download);
        renderer.count(commands);
    })
    .unwrap();
    gpu.validation_log.check().unwrap();
    let pixels = download.mapped()[..download.bytes as usize].chunks(4);
    (pixels.map(|material| material[2]).collect(), renderer.take_statistics(0).unwrap())
}

#[test]
fn the_triangle_cull_loses_no_sample() {
    let (culled, statistics) = coverage(DrawPath::Culled);
    assert_eq!(statistics.camera.triangles_hardware, statistics.camera.triangles_drawn);
    assert!(statistics.camera.triangles_drawn < statistics.camera.triangles_in);
    let partly = culled.iter().filter(|&&share| (1..255).contains(&share)).count();
    assert!(partly > 500, "{partly} pixels are partly covered");
    let (whole, _) = coverage(DrawPath::Instanced);
    assert_eq!(culled.iter().zip(&whole).filter(|(a, b)| a != b).count(), 0);
}
