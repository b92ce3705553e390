//! The attachments, and the two passes over the whole picture: light, and resolve.

use std::cell::Cell;

use ash::vk;
use bytemuck::Pod;
use glam::Vec3;

use crate::crowd::BaseFormats;
use crate::error::Result;
use crate::scenery::VisibilityGrid;
use crate::shaders::{self, COLUMN, Lighting, Sample};
use crate::vulkan::{
    Buffer, Commands, DescriptorSet, Device, Heap, Image, ImageShape, ImageState, Pipeline,
    Resource, Sampler, Stage,
};

/// It holds sRGB, which the shader encodes, since sRGB formats cannot be stored to.
pub const PICTURE_FORMAT: vk::Format = vk::Format::R8G8B8A8_UNORM;
pub const LIT_FORMAT: vk::Format = vk::Format::R16G16B16A16_SFLOAT;
const DEPTH_FORMAT: vk::Format = vk::Format::D32_SFLOAT;

/// What does not depend on the picture's size.
pub struct Screen {
    /// By [`Sky::lamp_kind`](super::Sky::lamp_kind).
    lights: [Pipeline; 3],
    /// By [`Sample::mode`].
    resolves: [Pipeline; 3],
    uniforms: Buffer,
    sky_volume: Image,
    /// The volume's origin, size and cell, in metres.
    volume_place: (Vec3, Vec3, f32),
    nearest: Sampler,
    clamped: Sampler,
    repeating: Sampler,
    shadow_test: Sampler,
}

/// What does.
pub struct Targets {
    pub depth: Image,
    /// The base pass's attachments, in order.
    pub surfaces: [Image; 4],
    pub picture: Image,
    /// The picture at its full size, where it is drawn smaller.
    pub enlarged: Option<Image>,
    pub lit: Image,
    histories: [Image; 2],
    /// One for each pipeline.
    light_sets: Vec<DescriptorSet>,
    /// Each reads the history of its number, and the other is written.
    resolve_sets: [Vec<DescriptorSet>; 2],
    newest_history: Cell<usize>,
}

impl Targets {
    /// What is shown, or read back.
    pub fn finished(&self) -> &Image {
        self.enlarged.as_ref().unwrap_or(&self.picture)
    }

    /// Readies what the base pass wrote to be read.
    pub fn finish_surfaces(&self, commands: &Commands) {
        let [albedos, normals, materials, velocities] = &self.surfaces;
        let read = [&self.depth, albedos, normals, materials, velocities];
        commands.transition(&read.map(|image| (image, ImageState::Sampled)));
    }
}

impl Screen {
    pub fn new(
        device: &Device,
        visibility_grid: &VisibilityGrid,
        has_occlusion: bool,
    ) -> Result<Self> {
        let (shape, cells) =
            (ImageShape::Volume(visibility_grid.size.into()), visibility_grid.sky_visibility());
        let compute = |shader| Pipeline::compute(device, shader);
        let light = |shaders: [_; 2]| compute(shaders[usize::from(has_occlusion)]);
        Ok(Self {
            lights: [
                light([&shaders::LIGHT, &shaders::LIGHT_OCCLUDED])?,
                light([&shaders::LIGHT_FLOODLIT, &shaders::LIGHT_FLOODLIT_OCCLUDED])?,
                light([&shaders::LIGHT_STAGED, &shaders::LIGHT_STAGED_OCCLUDED])?,
            ],
            resolves: [
                compute(&shaders::RESOLVE_AVERAGED)?,
                compute(&shaders::RESOLVE_REPROJECTED)?,
                compute(&shaders::SHOW_VELOCITY)?,
            ],
            uniforms: Buffer::of::<Lighting>(device, "lighting", 1u32, Heap::UNIFORM)?,
            sky_volume: Image::texture(
                device,
                "sky visibility",
                shape,
                vk::Format::R8G8_UNORM,
                &[cells.as_flattened()],
            )?,
            volume_place: (
                visibility_grid.origin,
                visibility_grid.size.as_vec3() * visibility_grid.cell,
                visibility_grid.cell,
            ),
            nearest: Sampler::nearest(device)?,
            clamped: Sampler::bilinear(device, vk::SamplerAddressMode::CLAMP_TO_EDGE)?,
            repeating: Sampler::bilinear(device, vk::SamplerAddressMode::REPEAT)?,
            shadow_test: Sampler::shadow(device)?,
        })
    }

    /// For a picture that is drawn at `size`, and shown at `full_size`.
    pub fn targets(
        &self,
        device: &Device,
        [size, full_size]: [[u32; 2]; 2],
        shadow_maps: &Image,
        noise: &Image,
    ) -> Result<Targets> {
        let image = |name, format| Image::attachment(device, name, ImageShape::Flat(size), format);
        let stored = |name, format| Image::storage(device, name, size, format);
        let picture = stored("picture", PICTURE_FORMAT)?;
        let base = BaseFormats::default();
        let (depth, lit) =
            (image("the picture's depth", DEPTH_FORMAT)?, stored("lit sample", LIT_FORMAT)?);
        let surfaces = [
            image("albedos", base.albedo)?,
            image("normals", base.normal)?,
            image("materials", base.material)?,
            image("velocities", base.velocity)?,
        ];
        let histories = [stored("even history", LIT_FORMAT)?, stored("odd history", LIT_FORMAT)?];
        let mut targets = Targets {
            picture,
            enlarged: (size != full_size)
                .then(|| Image::storage(device, "enlarged picture", full_size, PICTURE_FORMAT))
                .transpose()?,
            depth,
            surfaces,
            lit,
            histories,
            light_sets: Vec::new(),
            resolve_sets: Default::default(),
            newest_history: Cell::new(0),
        };
        let sets = |pipelines: &[Pipeline], history: usize| {
            let histories = [
                ("history", Resource::Image(&targets.histories[history])),
                ("next_history", Resource::Image(&targets.histories[1 - history])),
            ];
            let resources =
                [&self.resources(&targets, shadow_maps, noise)[..], &histories].concat();
            pipelines.iter().map(|it| it.bind(&resources)).collect::<Result<Vec<_>>>()
        };
        (targets.light_sets, targets.resolve_sets) =
            (sets(&self.lights, 0)?, [sets(&self.resolves, 0)?, sets(&self.resolves, 1)?]);
        Ok(targets)
    }

    /// What any pass over the picture may bind.
    pub fn resources<'a>(
        &'a self,
        targets: &'a Targets,
        shadow_maps: &'a Image,
        noise: &'a Image,
    ) -> [(&'static str, Resource<'a>); 15] {
        let [albedos, normals, materials, velocities] = &targets.surfaces;
        [
            ("lighting_uniforms", Resource::Buffer(&self.uniforms)),
            ("shadow_maps", Resource::Image(shadow_maps)),
            ("sky_volume", Resource::Image(&self.sky_volume)),
            ("noise", Resource::Image(noise)),
            ("depth", Resource::Image(&targets.depth)),
            ("albedos", Resource::Image(albedos)),
            ("normals", Resource::Image(normals)),
            ("materials", Resource::Image(materials)),
            ("velocities", Resource::Image(velocities)),
            ("lit", Resource::Image(&targets.lit)),
            ("picture", Resource::Image(&targets.picture)),
            ("nearest", Resource::Sampler(&self.nearest)),
            ("clamped", Resource::Sampler(&self.clamped)),
            ("repeating", Resource::Sampler(&self.repeating)),
            ("shadow_test", Resource::Sampler(&self.shadow_test)),
        ]
    }

    pub fn set_lighting(&self, commands: &Commands, lighting: Lighting) {
        let (origin, size, volume_cell) = self.volume_place;
        let lighting = Lighting {
            volume_scale: size.recip(),
            volume_offset: -origin / size,
            volume_cell,
            ..lighting
        };
        write_uniforms(commands, &self.uniforms, lighting);
    }

    pub fn light(&self, commands: &Commands, targets: &Targets, sample: &Sample, lamp_kind: u32) {
        let at = lamp_kind as usize;
        cover(
            commands,
            &[&targets.lit],
            (&self.lights[at], &targets.light_sets[at]),
            sample,
            COLUMN,
        );
    }

    pub fn resolve(&self, commands: &Commands, targets: &Targets, sample: &Sample) {
        let newest = targets.newest_history.replace(1 - targets.newest_history.get());
        commands.transition(&[
            (&targets.lit, ImageState::Sampled),
            (&targets.histories[newest], ImageState::Sampled),
        ]);
        let written = [&targets.histories[1 - newest], &targets.picture];
        let at = sample.mode as usize;
        let pass = (&self.resolves[at], &targets.resolve_sets[newest][at]);
        cover(commands, &written, pass, sample, COLUMN);
    }
}

pub fn write_uniforms<T: Pod>(commands: &Commands, buffer: &Buffer, uniforms: T) {
    commands.barrier(&[Stage::Copy, Stage::Compute, Stage::Draw], &[Stage::Copy]);
    commands.write(buffer, 0, &[uniforms]);
    commands.barrier(&[Stage::Copy], &[Stage::Compute, Stage::Draw]);
}

/// Runs a compute shader on every pixel. Each thread takes a column of so many.
pub fn cover(
    commands: &Commands,
    written: &[&Image],
    (pipeline, set): (&Pipeline, &DescriptorSet),
    sample: &Sample,
    column: u32,
) {
    commands.transition(&Vec::from_iter(written.iter().map(|&image| (image, ImageState::Stored))));
    commands.bind(pipeline, set);
    commands.push(pipeline, sample);
    let [width, height] = written[0].size();
    commands
        .dispatch_grid([width.div_ceil(shaders::TILE), height.div_ceil(shaders::TILE * column)]);
}
