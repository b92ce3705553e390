//! Culls and draws the scenery.

use std::mem::offset_of;
use std::ops::Range;

use ash::vk;
use bytemuck::Zeroable;
use glam::Vec3Swizzles;
use stadium_controller::Catalogue;

use super::batch_passes::BatchPasses;
use super::batches::Batches;
use super::buffers::Buffers;
use super::camera_pass::CameraPass;
use super::folding::SeatFolding;
use super::meshes::{Meshes, placement};
use super::{Instance, Picture, Scenery, Vertex, textures};
use crate::crowd::{BaseFormats, CameraCulling, CrowdFrame, DepthOrder, View, ViewBuffers};
use crate::error::{Result, require};
use crate::picture::{QualitySettings, Sky};
use crate::shaders::{
    self, DrawCommand, MOVING, Placement, SCENERY_GROUP, SceneryUniforms, SceneryView,
};
use crate::view::depth_test;
use crate::vulkan::{
    Buffer, Commands, Device, Image, Pass, Pipeline, Raster, Resource, Sampler, Stage, within,
};

const ATTRIBUTES: [(vk::Format, u32); 4] = [
    (vk::Format::R32G32B32_SFLOAT, offset_of!(Vertex, position) as u32),
    (vk::Format::R32G32B32_SFLOAT, offset_of!(Vertex, normal) as u32),
    (vk::Format::R32G32_SFLOAT, offset_of!(Vertex, uv) as u32),
    (vk::Format::R32_UINT, offset_of!(Vertex, material) as u32),
];

/// A triangle of this many pixels is drawn before the crowd, to hide it.
const OCCLUDER_AREA: f32 = 1000.0;
/// No occluder may be rasterised in compute too, or its two depths could disagree and leave a hole.
const LARGEST_RASTERISED: u32 = (2 * OCCLUDER_AREA as u32).isqrt();
/// A thread rasterises a whole batch, and where subgroups are wide many others wait for it.
const LARGEST_IN_WIDE_SUBGROUPS: u32 = 8;

/// A cascade lists these apart, so that the static shadows can be cached.
#[derive(Clone, Copy)]
pub enum Casters {
    Staying,
    Moving,
}

pub struct SceneryRenderer {
    cull: Pass,
    cull_camera: CameraPass,
    shadow: Pass,
    /// For shapes with plain surfaces and for the rest, each with its commands.
    bases: [(Pass, Range<u32>); 2],
    batches: BatchPasses,
    folding: Option<SeatFolding>,
    buffers: Buffers,
    picture: Image,
    _layers: Image,
    pub noise: Image,
    repeating: Sampler,
    _clamped: Sampler,
    uniforms: SceneryUniforms,
    shapes: usize,
    /// The height below which nothing casts a shadow.
    ground: f32,
    /// The count never changes, but lavapipe applies the last count buffer that it was given to
    /// plain indirect draws too. So the scenery uses one whenever the crowd does.
    use_draw_count: bool,
    sample_reach: f32,
    largest_rasterised: u32,
    /// The moving placements of the last frame.
    moved: Vec<Placement>,
}

impl SceneryRenderer {
    /// The scenery has been checked.
    pub fn new(
        device: &Device,
        scenery: &Scenery,
        catalogue: &Catalogue,
        quality: &QualitySettings,
        use_draw_count: bool,
    ) -> Result<Self> {
        let mut meshes = Meshes::new(scenery);
        let batches = Batches::new(scenery, &mut meshes);
        let most_draws = meshes.commands.len().max(batches.commands.len()) as u32;
        device.check_draws("the scenery", most_draws)?;
        let groups = (meshes.statics.len() as u32 + MOVING).div_ceil(SCENERY_GROUP);
        within(
            "the scenery",
            groups,
            device.shared.limits.max_compute_work_group_count[0],
            "workgroups",
        )?;
        let buffers = Buffers::new(device, scenery, &meshes, 1 + 2 * quality.cascades, most_draws)?;
        let (picture, noise) =
            (textures::picture(device, &scenery.picture)?, textures::noise(device)?);
        let layers = textures::layers(device, &scenery.textures)?;
        let repeating = Sampler::surface(device, vk::SamplerAddressMode::REPEAT)?;
        let clamped = Sampler::surface(device, vk::SamplerAddressMode::CLAMP_TO_EDGE)?;
        let textures = [
            ("picture", Resource::Image(&picture)),
            ("textures", Resource::Image(&layers)),
            ("noise", Resource::Image(&noise)),
            ("repeating", Resource::Sampler(&repeating)),
            ("clamped", Resource::Sampler(&clamped)),
        ];
        let resources = [&buffers.resources()[..], &textures].concat();
        let (stride, colors) = (size_of::<Vertex>() as u32, BaseFormats::default().in_order());
        let depth = Some((vk::Format::D32_SFLOAT, depth_test(DepthOrder::Reversed)));
        let depth_only = Raster {
            depth,
            vertex: (stride, &[ATTRIBUTES[0], ATTRIBUTES[3]]),
            ..Raster::default()
        };
        let base = Raster {
            colors: &colors,
            cull: vk::CullModeFlags::BACK,
            vertex: (stride, &ATTRIBUTES),
            ..depth_only
        };
        let pass = |vertex, fragment, raster: &Raster| {
            Pass::new(Pipeline::graphics(device, vertex, fragment, raster)?, &resources)
        };
        let base_pass = |fragment| pass(&shaders::SCENERY_BASE, Some(fragment), &base);
        Ok(Self {
            cull: Pass::new(Pipeline::compute(device, &shaders::CULL_SCENERY)?, &resources)?,
            cull_camera: CameraPass::new(device, &shaders::CULL_CAMERA_SCENERY)?,
            shadow: pass(&shaders::SCENERY_SHADOW, None, &depth_only)?,
            bases: [
                (base_pass(&shaders::PLAIN_SURFACE)?, 0..meshes.plain_commands),
                (
                    base_pass(&shaders::MIXED_SURFACE)?,
                    meshes.plain_commands..meshes.commands.len() as u32,
                ),
            ],
            batches: BatchPasses::new(device, &batches, &resources, &base)?,
            folding: scenery
                .folding
                .map(|it| SeatFolding::new(device, scenery, it, catalogue))
                .transpose()?,
            buffers,
            picture,
            _layers: layers,
            noise,
            repeating,
            _clamped: clamped,
            uniforms: SceneryUniforms {
                statics: meshes.statics.len() as u32,
                commands_per_list: meshes.commands.len() as u32,
                most_cascades: quality.cascades,
                surface_noise: quality.surface_noise.into(),
                hinge: scenery.folding.map(|it| it.hinge.yz()).unwrap_or_default(),
                fold_angle: scenery.folding.map_or(0.0, |it| it.angle),
                fold_material: scenery.folding.map_or(u32::MAX, |it| it.material.0),
                ..Zeroable::zeroed()
            },
            shapes: scenery.shapes.len(),
            ground: meshes.ground,
            use_draw_count,
            sample_reach: device.snapping_reach(),
            largest_rasterised: match device.has_narrow_subgroups() {
                true => LARGEST_RASTERISED,
                false => LARGEST_IN_WIDE_SUBGROUPS,
            },
            moved: Vec::new(),
        })
    }

    /// Takes the Hi-Z to cull by, and the visibility buffer to rasterise into. The device is idle.
    pub fn bind_camera(&mut self, camera: &ViewBuffers) -> Result<()> {
        let own = [
            ("queue", Resource::Buffer(&camera.scenery_queue)),
            ("noise", Resource::Image(&self.noise)),
            ("repeating", Resource::Sampler(&self.repeating)),
        ];
        let resources = [&self.buffers.resources()[..], &camera.resources(), &own].concat();
        self.cull_camera.bind_camera(&resources)?;
        self.batches.bind_camera(&resources)
    }

    /// Takes the records that say which seats are sat on. The device is idle.
    pub fn bind_people(&mut self, records: &Buffer) -> Result<()> {
        self.folding.iter_mut().try_for_each(|it| it.bind(records, &self.buffers.placements))
    }

    pub fn fold_seats(&self, commands: &Commands, people: u32) {
        self.folding.iter().for_each(|folding| folding.record(commands, people));
    }

    pub fn set_picture(&self, picture: &Picture) -> Result<()> {
        textures::replace_picture(&self.picture, picture)
    }

    pub fn check(&self, moving: &[Instance]) -> Result<()> {
        require!(
            moving.len() <= MOVING as usize,
            "{} instances move, and at most {MOVING} may",
            moving.len()
        );
        Ok(Instance::check_all(moving, self.shapes)?)
    }

    /// Culls for the cascades. `error` is in pixels.
    /// While the static shadows are kept, so is the camera, and only what moves is culled again.
    pub fn prepare(
        &mut self,
        commands: &Commands,
        frame: &CrowdFrame,
        moving: &[Instance],
        (error, sky): (f32, &Sky),
        is_kept: bool,
    ) {
        let uniforms = &mut self.uniforms;
        uniforms.views[0] = frame.camera.culling(DepthOrder::Reversed, error);
        for (view, cascade) in uniforms.views[1..].iter_mut().zip(frame.cascades) {
            *view = cascade.caster_culling(
                DepthOrder::Reversed,
                error * frame.shadow_error,
                frame.cascade_border,
            );
        }
        uniforms.view_count = 1 + frame.cascades.len() as u32;
        uniforms.previous_clip_from_world =
            frame.previous_clip_from_world.unwrap_or(frame.camera.clip_from_world);
        (uniforms.moving, uniforms.lamps) = (moving.len() as u32, sky.lamps);
        // Indoor lights hang under the roof, and so many wash out the building's own shadows.
        uniforms.ground = if sky.is_indoors { f32::MAX } else { self.ground };

        let now: Vec<_> = moving.iter().map(|instance| placement(instance, 0)).collect();
        let mut before = now.clone();
        if frame.previous_clip_from_world.is_some() {
            let same = before
                .iter_mut()
                .zip(&self.moved)
                .filter(|(now, then)| now.shape_lowered == then.shape_lowered);
            same.for_each(|(before, then)| *before = *then);
        }
        let buffers = &self.buffers;
        commands
            .barrier(&[Stage::Copy, Stage::Compute, Stage::Draw], &[Stage::Copy, Stage::Compute]);
        commands.write(&buffers.uniforms, 0, &[*uniforms]);
        commands.write(&buffers.placements, 0, &now);
        commands.write(&buffers.placements, MOVING, &before);
        commands.copy(&buffers.empty_commands, &buffers.commands, buffers.commands.bytes);
        commands.barrier(&[Stage::Copy], &[Stage::Compute]);
        self.cull.bind(commands);
        let statics = if is_kept { 0 } else { uniforms.statics };
        commands.dispatch((uniforms.moving + statics).div_ceil(SCENERY_GROUP));
        commands.barrier(&[Stage::Copy, Stage::Compute], &[Stage::Draw]);
        self.moved = now;
    }

    /// Keeps the static triangles that are large on screen, for [`Self::draw_occluders`].
    pub fn cull_occluders(&self, commands: &Commands, camera: &View) {
        commands.barrier(&[Stage::Copy, Stage::Compute, Stage::Draw], &[Stage::Compute]);
        let view = SceneryView { least_area: OCCLUDER_AREA, ..self.constants(camera) };
        self.batches.cull_occluders(commands, &view);
        commands.barrier(&[Stage::Compute], &[Stage::Draw]);
    }

    /// Rasterises the small triangles that the camera sees with this jitter, and keeps the rest for
    /// [`Self::draw_base`].
    pub fn cull_camera(&self, commands: &Commands, camera: &View, culling: CameraCulling) {
        let (uniforms, buffers) = (&self.uniforms, &self.buffers);
        let list_bytes = u64::from(uniforms.commands_per_list) * size_of::<DrawCommand>() as u64;
        commands
            .barrier(&[Stage::Copy, Stage::Compute, Stage::Draw], &[Stage::Copy, Stage::Compute]);
        commands.copy(&buffers.empty_commands, &buffers.commands, list_bytes);
        commands.barrier(&[Stage::Copy], &[Stage::Compute]);
        let largest = culling.raster.map_or(0, |(largest, _)| largest.min(self.largest_rasterised));
        let view = SceneryView {
            tests_hi_z: culling.has_hi_z.into(),
            compute_raster: largest as f32,
            ..self.constants(camera)
        };
        self.cull_camera.start(commands, &view);
        commands.dispatch((uniforms.moving + uniforms.statics).div_ceil(SCENERY_GROUP));
        self.batches.cull(commands, &view);
        commands.barrier(&[Stage::Copy, Stage::Compute], &[Stage::Draw]);
    }

    /// Shades its pixels of the visibility buffer, once the crowd has listed them.
    pub fn shade(&self, commands: &Commands, camera: &View, culling: CameraCulling) {
        if let Some((_, buffers)) = culling.raster {
            commands.barrier(&[Stage::Copy, Stage::Compute], &[Stage::Compute]);
            self.batches.shade(commands, &self.constants(camera), &buffers.scenery_queue);
            commands.barrier(&[Stage::Compute], &[Stage::Draw]);
        }
    }

    pub fn draw_shadow(&self, commands: &Commands, casters: Casters, cascade: usize, view: &View) {
        let list = 1 + casters as u32 * self.uniforms.most_cascades + cascade as u32;
        let count = self.uniforms.commands_per_list;
        self.bind_meshes(commands);
        self.draw(
            commands,
            &self.shadow,
            view,
            &self.buffers.commands,
            list * count..(list + 1) * count,
        );
    }

    pub fn draw_occluders(&self, commands: &Commands, camera: &View) {
        let batches = &self.batches;
        batches.bind_indices(commands);
        self.draw(commands, &batches.depth, camera, &batches.commands, 0..batches.occluding);
    }

    pub fn draw_base(&self, commands: &Commands, camera: &View) {
        self.bind_meshes(commands);
        for (pass, range) in &self.bases {
            self.draw(commands, pass, camera, &self.buffers.commands, range.clone());
        }
        self.batches.bind_indices(commands);
        for (pass, range) in &self.batches.bases {
            self.draw(commands, pass, camera, &self.batches.commands, range.clone());
        }
    }

    fn bind_meshes(&self, commands: &Commands) {
        commands.bind_vertices(&self.buffers.vertices);
        commands.bind_indices(&self.buffers.indices, vk::IndexType::UINT32);
    }

    fn draw(
        &self,
        commands: &Commands,
        pass: &Pass,
        view: &View,
        list: &Buffer,
        range: Range<u32>,
    ) {
        if !range.is_empty() {
            pass.bind(commands);
            commands.push(&pass.pipeline, &self.constants(view));
            commands.set_view(view, DepthOrder::Reversed);
            let counted = self.use_draw_count.then_some((&self.buffers.draw_count, 0));
            commands.draw_indirect(list, range.start, range.len() as u32, counted);
        }
    }

    fn constants(&self, view: &View) -> SceneryView {
        SceneryView {
            clip_from_world: view.clip_from_world,
            jitter: view.clip_jitter(),
            size: view.pixels(),
            winding: view.winding(DepthOrder::Reversed),
            sample_reach: self.sample_reach,
            ..Zeroable::zeroed()
        }
    }
}
