//! Culls and draws the scenery.

use std::mem::offset_of;
use std::ops::Range;

use ash::vk;
use bytemuck::Zeroable;

use super::meshes::{Meshes, all_placements, material_row, placement};
use super::{Instance, Picture, Scenery, Vertex, textures};
use crate::crowd::{BaseFormats, CrowdFrame, DepthOrder, View};
use crate::error::{Result, require};
use crate::picture::QualitySettings;
use crate::shaders::{
    self, DrawCommand, MOVING, Placement, SCENERY_GROUP, SceneryUniforms, SceneryView,
};
use crate::vulkan::{
    Buffer, Commands, DescriptorSet, Device, Heap, Image, Pass, Pipeline, Raster, Resource, Sampler, Shader, Stage, within,
};

const ATTRIBUTES: [(vk::Format, u32); 4] = [
    (vk::Format::R32G32B32_SFLOAT, offset_of!(Vertex, position) as u32),
    (vk::Format::R32G32B32_SFLOAT, offset_of!(Vertex, normal) as u32),
    (vk::Format::R32G32_SFLOAT, offset_of!(Vertex, uv) as u32),
    (vk::Format::R32_UINT, offset_of!(Vertex, material) as u32),
];

/// A cascade lists these apart, so that the static shadows can be cached.
#[derive(Clone, Copy)]
pub enum Casters {
    Staying,
    Moving,
}

pub struct SceneryRenderer {
    cull: Pass,
    cull_camera: Pipeline,
    /// `None` until there is a Hi-Z.
    cull_camera_set: Option<DescriptorSet>,
    shadow: Pass,
    occluders: Pass,
    /// One for each kind of surface, with its commands.
    bases: Vec<(Pass, Range<u32>)>,
    buffers: Buffers,
    picture: Image,
    pub noise: Image,
    _samplers: [Sampler; 2],
    uniforms: SceneryUniforms,
    shapes: usize,
    /// The count never changes, but lavapipe applies the last count buffer that it was given to
    /// plain indirect draws too. So the scenery uses one whenever the crowd does.
    use_draw_count: bool,
    /// The moving placements of the last frame.
    moved: Vec<Placement>,
}

struct Buffers {
    uniforms: Buffer,
    vertices: Buffer,
    indices: Buffer,
    materials: Buffer,
    shapes: Buffer,
    placements: Buffer,
    visible: Buffer,
    commands: Buffer,
    empty_commands: Buffer,
    /// The number of commands in a list.
    draw_count: Buffer,
}

impl Buffers {
    fn new(device: &Device, scenery: &Scenery, meshes: &Meshes, lists: u32) -> Result<Self> {
        let materials: Vec<_> = scenery.materials.iter().map(material_row).collect();
        let in_list = |list: u32| {
            let first_instance =
                move |command: &DrawCommand| command.first_instance + list * meshes.list_length;
            meshes.commands.iter().zip(&meshes.occluder_indices).map(move |(command, &occluders)| DrawCommand {
                first_instance: first_instance(command),
                index_count: if list == 0 { occluders } else { command.index_count },
                ..*command
            })
        };
        let commands: Vec<_> = (0..lists).flat_map(in_list).collect();
        let listed = u64::from(lists) * u64::from(meshes.list_length);
        Ok(Self {
            uniforms: Buffer::of::<SceneryUniforms>(
                device,
                "scenery uniforms",
                1u32,
                Heap::UNIFORM,
            )?,
            vertices: Buffer::with(device, "scenery vertices", &meshes.vertices, Heap::VERTEX)?,
            indices: Buffer::with(device, "scenery indices", &meshes.indices, Heap::INDEX)?,
            materials: Buffer::with(device, "materials", &materials, Heap::STORAGE)?,
            shapes: Buffer::with(device, "shapes", &meshes.shapes, Heap::STORAGE)?,
            placements: Buffer::with(
                device,
                "placements",
                &all_placements(&meshes.statics),
                Heap::STORAGE,
            )?,
            visible: Buffer::of::<u32>(device, "visible placements", listed, Heap::STORAGE)?,
            commands: Buffer::with(device, "scenery commands", &commands, Heap::INDIRECT)?,
            draw_count: Buffer::with(
                device,
                "scenery draw count",
                &[meshes.commands.len() as u32],
                Heap::INDIRECT,
            )?,
            empty_commands: Buffer::with(
                device,
                "empty scenery commands",
                &commands,
                Heap::STORAGE,
            )?,
        })
    }

    fn resources(&self) -> [(&'static str, Resource<'_>); 6] {
        [
            ("scenery", Resource::Buffer(&self.uniforms)),
            ("materials", Resource::Buffer(&self.materials)),
            ("shapes", Resource::Buffer(&self.shapes)),
            ("placements", Resource::Buffer(&self.placements)),
            ("visible", Resource::Buffer(&self.visible)),
            ("commands", Resource::Buffer(&self.commands)),
        ]
    }
}

impl SceneryRenderer {
    /// The scenery has been checked.
    pub fn new(
        device: &Device,
        scenery: &Scenery,
        quality: &QualitySettings,
        use_draw_count: bool,
    ) -> Result<Self> {
        let meshes = Meshes::new(scenery);
        device.check_draws("the scenery", meshes.commands.len() as u32)?;
        let groups = (meshes.statics.len() as u32 + MOVING).div_ceil(SCENERY_GROUP);
        within(
            "the scenery",
            groups,
            device.shared.limits.max_compute_work_group_count[0],
            "workgroups",
        )?;
        let buffers = Buffers::new(device, scenery, &meshes, 2 + 2 * quality.cascades)?;
        let (picture, noise) =
            (textures::picture(device, &scenery.picture)?, textures::noise(device)?);
        let repeating = Sampler::surface(device, vk::SamplerAddressMode::REPEAT)?;
        let clamped = Sampler::surface(device, vk::SamplerAddressMode::CLAMP_TO_EDGE)?;
        let textures = [
            ("picture", Resource::Image(&picture)),
            ("noise", Resource::Image(&noise)),
            ("repeating", Resource::Sampler(&repeating)),
            ("clamped", Resource::Sampler(&clamped)),
        ];
        let resources = [&buffers.resources()[..], &textures].concat();
        let (stride, colors) = (size_of::<Vertex>() as u32, BaseFormats::default().in_order());
        let depth = Some((vk::Format::D32_SFLOAT, DepthOrder::Reversed.test()));
        let depth_only = Raster { depth, vertex: (stride, &ATTRIBUTES[..1]), ..Raster::default() };
        let base = Raster {
            colors: &colors,
            cull: vk::CullModeFlags::BACK,
            vertex: (stride, &ATTRIBUTES),
            ..depth_only
        };
        let depth_pass = |cull| {
            let raster = Raster { cull, ..depth_only };
            Pass::new(Pipeline::graphics(device, &shaders::SCENERY_DEPTH, None, &raster)?, &resources)
        };
        let base_pass = |(kind, commands): &(u32, Range<u32>)| {
            let pipeline = Pipeline::graphics(device, &shaders::SCENERY_BASE, Some(shader_of(*kind)), &base)?;
            Ok((Pass::new(pipeline, &resources)?, commands.clone()))
        };
        Ok(Self {
            cull: Pass::new(Pipeline::compute(device, &shaders::CULL_SCENERY)?, &resources)?,
            cull_camera: Pipeline::compute(device, &shaders::CULL_CAMERA_SCENERY)?,
            cull_camera_set: None,
            shadow: depth_pass(vk::CullModeFlags::NONE)?,
            occluders: depth_pass(vk::CullModeFlags::BACK)?,
            bases: meshes.kinds.iter().map(base_pass).collect::<Result<_>>()?,
            buffers,
            picture,
            noise,
            _samplers: [repeating, clamped],
            uniforms: SceneryUniforms {
                statics: meshes.statics.len() as u32,
                ground: meshes.ground,
                commands_per_list: meshes.commands.len() as u32,
                most_cascades: quality.cascades,
                surface_noise: quality.surface_noise.into(),
                ..Zeroable::zeroed()
            },
            shapes: scenery.shapes.len(),
            use_draw_count,
            moved: Vec::new(),
        })
    }

    /// Takes the Hi-Z to cull by. The device is idle.
    pub fn set_hi_z(&mut self, hi_z: &Buffer) -> Result<()> {
        let resources = [&self.buffers.resources()[..], &[("hi_z", Resource::Buffer(hi_z))]];
        self.cull_camera_set = Some(self.cull_camera.bind(&resources.concat())?);
        Ok(())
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

    /// Culls the occluders and the casters. `error` is in pixels, and `lamps` is how bright they are.
    pub fn prepare(
        &mut self,
        commands: &Commands,
        frame: &CrowdFrame,
        moving: &[Instance],
        error: f32,
        lamps: f32,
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
        (uniforms.moving, uniforms.lamps) = (moving.len() as u32, lamps);

        let now: Vec<_> = moving.iter().map(|instance| placement(instance, 0)).collect();
        let mut before = now.clone();
        if frame.previous_clip_from_world.is_some() {
            let same =
                before.iter_mut().zip(&self.moved).filter(|(now, then)| now.shape == then.shape);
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
        commands.dispatch((uniforms.moving + uniforms.statics).div_ceil(SCENERY_GROUP));
        commands.barrier(&[Stage::Copy, Stage::Compute], &[Stage::Draw]);
        self.moved = now;
    }

    /// Lists what the camera sees with this jitter. It may be called again for another.
    pub fn cull_camera(&self, commands: &Commands, camera: &View, by_hi_z: bool) {
        let Some(set) = &self.cull_camera_set else { return };
        let (uniforms, buffers) = (&self.uniforms, &self.buffers);
        let list_bytes = u64::from(uniforms.commands_per_list) * size_of::<DrawCommand>() as u64;
        let offset = u64::from(self.camera_list()) * list_bytes;
        commands.barrier(&[Stage::Copy, Stage::Compute, Stage::Draw], &[Stage::Copy, Stage::Compute]);
        commands.copy_between((&buffers.empty_commands, offset), (&buffers.commands, offset), list_bytes);
        commands.barrier(&[Stage::Copy], &[Stage::Compute]);
        commands.bind(&self.cull_camera, set);
        commands.push(&self.cull_camera, &SceneryView { tests_hi_z: by_hi_z.into(), ..constants(camera) });
        commands.dispatch((uniforms.moving + uniforms.statics).div_ceil(SCENERY_GROUP));
        commands.barrier(&[Stage::Copy, Stage::Compute], &[Stage::Draw]);
    }

    pub fn draw_shadow(&self, commands: &Commands, casters: Casters, cascade: usize, view: &View) {
        let list = 1 + casters as u32 * self.uniforms.most_cascades + cascade as u32;
        self.draw(commands, &self.shadow, list, 0..self.uniforms.commands_per_list, view);
    }

    /// Draws the depth of the fixed mesh's large triangles.
    pub fn draw_occluders(&self, commands: &Commands, camera: &View) {
        self.draw(commands, &self.occluders, 0, 0..self.uniforms.commands_per_list, camera);
    }

    pub fn draw_base(&self, commands: &Commands, camera: &View) {
        for (pass, range) in &self.bases {
            self.draw(commands, pass, self.camera_list(), range.clone(), camera);
        }
    }

    fn camera_list(&self) -> u32 {
        1 + 2 * self.uniforms.most_cascades
    }

    fn draw(&self, commands: &Commands, pass: &Pass, list: u32, range: Range<u32>, view: &View) {
        if !range.is_empty() {
            pass.bind(commands);
            commands.push(&pass.pipeline, &constants(view));
            commands.set_viewport(view.area(), view.front_face(DepthOrder::Reversed));
            commands.bind_vertices(&self.buffers.vertices);
            commands.bind_indices(&self.buffers.indices, vk::IndexType::UINT32);
            let counted = self.use_draw_count.then_some((&self.buffers.draw_count, 0));
            let first = list * self.uniforms.commands_per_list + range.start;
            commands.draw_indirect(&self.buffers.commands, first, range.len() as u32, counted);
        }
    }
}

fn constants(view: &View) -> SceneryView {
    SceneryView {
        clip_from_world: view.clip_from_world,
        jitter: view.clip_jitter(),
        size: view.pixels(),
        ..Zeroable::zeroed()
    }
}

fn shader_of(surface: u32) -> &'static Shader {
    match surface {
        shaders::SURFACE_PLAIN => &shaders::PLAIN_SURFACE,
        shaders::SURFACE_GRASS => &shaders::GRASS_SURFACE,
        shaders::SURFACE_DIRT => &shaders::DIRT_SURFACE,
        shaders::SURFACE_CONCRETE => &shaders::CONCRETE_SURFACE,
        shaders::SURFACE_PANELS => &shaders::PANELS_SURFACE,
        shaders::SURFACE_BRICKS => &shaders::BRICKS_SURFACE,
        shaders::SURFACE_SLABS => &shaders::SLABS_SURFACE,
        shaders::SURFACE_PICTURE => &shaders::PICTURE_SURFACE,
        _ => &shaders::MIXED_SURFACE,
    }
}
