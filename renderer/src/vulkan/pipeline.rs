//! Pipelines, whose layouts come from their shaders, and descriptor sets, filled by name.

use std::io::Cursor;
use std::sync::Arc;

use ash::vk;

use super::owned::Owned;
use super::{Buffer, Commands, Device, Image, ImageState, Sampler};
use crate::error::Result;
use crate::shaders::{Binding, BindingKind, Shader};

/// All that Vulkan promises.
const PUSH_BYTES: u32 = 128;
/// A coat's depth bias: in steps of the depth format, and in pixels along its slope.
const COAT_BIAS: [f32; 2] = [16.0, 0.25];

#[derive(Clone, Copy)]
pub enum Resource<'a> {
    Buffer(&'a Buffer),
    Image(&'a Image),
    /// A host's image, which is ready to be sampled whenever it is used.
    View(vk::ImageView),
    Sampler(&'a Sampler),
}

/// How a graphics pipeline rasterises. The viewport and the front face are set when drawing.
#[derive(Clone, Copy, Default)]
pub struct Raster<'a> {
    pub colors: &'a [vk::Format],
    /// The format, and the test. Depth is written unless the test is for equality.
    pub depth: Option<(vk::Format, vk::CompareOp)>,
    pub cull: vk::CullModeFlags,
    /// No flag means one sample.
    pub samples: vk::SampleCountFlags,
    /// The size of a vertex, and each attribute's format and offset.
    pub vertex: (u32, &'a [(vk::Format, u32)]),
    /// For what lies on a surface that is already drawn: the sign of the way to nearer depths. It is
    /// biased that way, writes no depth, and blends premultiplied colour, keeping the alpha below.
    pub coat: Option<f32>,
    /// Whether a coat takes its share of the alpha below too, as a holdout does.
    pub holds_out: bool,
}

impl Raster<'_> {
    fn samples(&self) -> vk::SampleCountFlags {
        self.samples.max(vk::SampleCountFlags::TYPE_1)
    }

    fn check(&self, device: &Device) -> Result<()> {
        use vk::FormatFeatureFlags as Needs;
        let color = self.coat.map_or(Needs::COLOR_ATTACHMENT, |_| Needs::COLOR_ATTACHMENT_BLEND);
        let colors = self.colors.iter().map(|&format| (format, color));
        let depth = self.depth.map(|(format, _)| (format, Needs::DEPTH_STENCIL_ATTACHMENT));
        colors
            .chain(depth)
            .try_for_each(|(format, needs)| device.check_attachment(format, needs, self.samples()))
    }
}

/// Its clones share it.
#[derive(Clone)]
pub struct Pipeline {
    pub(super) raw: Arc<Owned<vk::Pipeline>>,
    pub(super) layout: Arc<Layout>,
    pub(super) bind_point: vk::PipelineBindPoint,
}

pub(super) struct Layout {
    pub raw: Owned<vk::PipelineLayout>,
    pub stages: vk::ShaderStageFlags,
    set: Owned<vk::DescriptorSetLayout>,
    bindings: Vec<Binding>,
    name: &'static str,
}

pub struct DescriptorSet {
    pub(super) raw: vk::DescriptorSet,
    _pool: Owned<vk::DescriptorPool>,
    _texel_views: Vec<Owned<vk::BufferView>>,
}

/// A pipeline that only ever has the one set.
#[derive(Clone)]
pub struct Pass {
    pub pipeline: Pipeline,
    set: Arc<DescriptorSet>,
}

impl Pass {
    pub fn new(pipeline: Pipeline, resources: &[(&str, Resource)]) -> Result<Self> {
        Ok(Self { set: Arc::new(pipeline.bind(resources)?), pipeline })
    }

    pub fn bind(&self, commands: &Commands) {
        commands.bind(&self.pipeline, &self.set);
    }
}

impl Pipeline {
    pub fn compute(device: &Device, shader: &Shader) -> Result<Self> {
        let stages = [(shader, vk::ShaderStageFlags::COMPUTE)];
        Self::new(device, &stages, vk::PipelineBindPoint::COMPUTE, |stages, layout| {
            let info = vk::ComputePipelineCreateInfo::default().stage(stages[0]).layout(layout);
            // SAFETY: the layout was made from the shader's own bindings.
            unsafe {
                device.raw().create_compute_pipelines(vk::PipelineCache::null(), &[info], None)
            }
        })
    }

    /// Both shaders are of one file, so that their bindings are numbered alike.
    pub fn graphics(
        device: &Device,
        vertex: &Shader,
        fragment: Option<&Shader>,
        raster: &Raster,
    ) -> Result<Self> {
        raster.check(device)?;
        let (stride, attributes) = raster.vertex;
        let buffers = [vk::VertexInputBindingDescription::default().stride(stride)];
        let attributes: Vec<_> = (0..)
            .zip(attributes)
            .map(|(location, &(format, offset))| vk::VertexInputAttributeDescription {
                location,
                binding: 0,
                format,
                offset,
            })
            .collect();
        let input = vk::PipelineVertexInputStateCreateInfo::default()
            .vertex_binding_descriptions(&buffers[..attributes.len().min(1)])
            .vertex_attribute_descriptions(&attributes);
        let assembly = vk::PipelineInputAssemblyStateCreateInfo::default()
            .topology(vk::PrimitiveTopology::TRIANGLE_LIST);
        let viewport =
            vk::PipelineViewportStateCreateInfo::default().viewport_count(1).scissor_count(1);
        let rasterization = vk::PipelineRasterizationStateCreateInfo::default()
            .cull_mode(raster.cull)
            .depth_bias_enable(raster.coat.is_some())
            .depth_bias_constant_factor(raster.coat.unwrap_or(0.0) * COAT_BIAS[0])
            .depth_bias_slope_factor(raster.coat.unwrap_or(0.0) * COAT_BIAS[1])
            .line_width(1.0);
        let multisample = vk::PipelineMultisampleStateCreateInfo::default()
            .rasterization_samples(raster.samples());
        let (depth_format, test) = raster.depth.unwrap_or_default();
        let depth = vk::PipelineDepthStencilStateCreateInfo::default()
            .depth_test_enable(raster.depth.is_some())
            .depth_write_enable(
                raster.depth.is_some() && raster.coat.is_none() && test != vk::CompareOp::EQUAL,
            )
            .depth_compare_op(test);
        let opaque = vk::PipelineColorBlendAttachmentState::default()
            .color_write_mask(vk::ColorComponentFlags::RGBA);
        let coat = opaque
            .blend_enable(true)
            .src_color_blend_factor(vk::BlendFactor::ONE)
            .dst_color_blend_factor(vk::BlendFactor::ONE_MINUS_SRC_ALPHA)
            .dst_alpha_blend_factor(match raster.holds_out {
                true => vk::BlendFactor::ONE_MINUS_SRC_ALPHA,
                false => vk::BlendFactor::ONE,
            });
        let blends = vec![raster.coat.map_or(opaque, |_| coat); raster.colors.len()];
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&blends);
        let dynamic =
            [vk::DynamicState::VIEWPORT, vk::DynamicState::SCISSOR, vk::DynamicState::FRONT_FACE];
        let dynamic = vk::PipelineDynamicStateCreateInfo::default().dynamic_states(&dynamic);
        let mut formats = vk::PipelineRenderingCreateInfo::default()
            .color_attachment_formats(raster.colors)
            .depth_attachment_format(depth_format);

        let mut stages = vec![(vertex, vk::ShaderStageFlags::VERTEX)];
        stages.extend(fragment.map(|shader| (shader, vk::ShaderStageFlags::FRAGMENT)));
        Self::new(device, &stages, vk::PipelineBindPoint::GRAPHICS, |stages, layout| {
            let info = vk::GraphicsPipelineCreateInfo::default()
                .stages(stages)
                .vertex_input_state(&input)
                .input_assembly_state(&assembly)
                .viewport_state(&viewport)
                .rasterization_state(&rasterization)
                .multisample_state(&multisample)
                .depth_stencil_state(&depth)
                .color_blend_state(&blend)
                .dynamic_state(&dynamic)
                .layout(layout)
                .push_next(&mut formats);
            // SAFETY: the layout was made from the shaders' own bindings.
            unsafe {
                device.raw().create_graphics_pipelines(vk::PipelineCache::null(), &[info], None)
            }
        })
    }

    /// A set that gives each of the shaders' resources the first entry of its name.
    pub fn bind(&self, resources: &[(&str, Resource)]) -> Result<DescriptorSet> {
        let (device, Layout { set, bindings, name, .. }) = (&self.raw.device, &*self.layout);
        let size = |binding: &Binding| vk::DescriptorPoolSize {
            ty: descriptor_type(binding),
            descriptor_count: 1,
        };
        let sizes: Vec<_> = bindings.iter().map(size).collect();
        let info = vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes);
        // SAFETY: every pipeline binds something, so the pool is not empty.
        let pool = device.own(name, unsafe { device.raw().create_descriptor_pool(&info, None) })?;
        let layouts = [**set];
        let info =
            vk::DescriptorSetAllocateInfo::default().descriptor_pool(*pool).set_layouts(&layouts);
        // SAFETY: the pool was sized for this one set.
        let raw = unsafe { device.raw().allocate_descriptor_sets(&info) }?[0];
        device.name(raw, name);

        let mut texel_views = Vec::new();
        for binding in bindings {
            let mut texels = [vk::BufferView::null()];
            let found = resources.iter().find(|(name, _)| *name == binding.name);
            let (mut buffer, mut image) =
                ([vk::DescriptorBufferInfo::default()], [vk::DescriptorImageInfo::default()]);
            match found
                .unwrap_or_else(|| panic!("{name} needs a resource named {}", binding.name))
                .1
            {
                Resource::Buffer(it) if binding.kind == BindingKind::TexelBuffer => {
                    let view = it.texels(binding.name)?;
                    texels[0] = *view;
                    texel_views.push(view);
                }
                Resource::View(view) => {
                    image[0] = image[0].image_view(view).image_layout(ImageState::Sampled.state().0)
                }
                Resource::Buffer(it) => buffer[0] = buffer[0].buffer(*it.raw).range(vk::WHOLE_SIZE),
                Resource::Sampler(it) => image[0].sampler = *it.0,
                Resource::Image(it) => {
                    let stored = binding.kind == BindingKind::StorageImage;
                    let (layout, ..) =
                        if stored { ImageState::Stored } else { ImageState::Sampled }.state();
                    image[0] = image[0].image_view(*it.view).image_layout(layout);
                }
            }
            let write = vk::WriteDescriptorSet::default().dst_set(raw).dst_binding(binding.number);
            let write = write
                .descriptor_type(descriptor_type(binding))
                .buffer_info(&buffer)
                .image_info(&image);
            let write = write.texel_buffer_view(&texels);
            // SAFETY: the set is new, and Vulkan reads only the info that suits the descriptor's type.
            unsafe { device.raw().update_descriptor_sets(&[write], &[]) };
        }
        Ok(DescriptorSet { raw, _pool: pool, _texel_views: texel_views })
    }

    fn new(
        device: &Device,
        shaders: &[(&Shader, vk::ShaderStageFlags)],
        bind_point: vk::PipelineBindPoint,
        create: impl FnOnce(
            &[vk::PipelineShaderStageCreateInfo],
            vk::PipelineLayout,
        )
            -> std::result::Result<Vec<vk::Pipeline>, (Vec<vk::Pipeline>, vk::Result)>,
    ) -> Result<Self> {
        let layout = Layout::new(device, shaders)?;
        let (mut modules, mut stages) = (Vec::new(), Vec::new());
        for &(shader, stage) in shaders {
            let code =
                ash::util::read_spv(&mut Cursor::new(shader.code)).expect("the build wrote SPIR-V");
            let info = vk::ShaderModuleCreateInfo::default().code(&code);
            // SAFETY: naga validated the module.
            let module = device
                .own(layout.name, unsafe { device.raw().create_shader_module(&info, None) })?;
            stages.push(
                vk::PipelineShaderStageCreateInfo::default()
                    .stage(stage)
                    .module(*module)
                    .name(shader.name),
            );
            modules.push(module);
        }
        let made = create(&stages, *layout.raw).map(|made| made[0]).map_err(|(_, result)| result);
        Ok(Self {
            raw: Arc::new(device.own(layout.name, made)?),
            layout: Arc::new(layout),
            bind_point,
        })
    }
}

impl Layout {
    fn new(device: &Device, shaders: &[(&Shader, vk::ShaderStageFlags)]) -> Result<Self> {
        let name = shaders[0].0.name.to_str().unwrap_or_default();
        let (mut bindings, mut entries) =
            (Vec::new(), Vec::<vk::DescriptorSetLayoutBinding>::new());
        let mut stages = vk::ShaderStageFlags::empty();
        for &(shader, stage) in shaders {
            stages |= stage;
            for binding in shader.bindings {
                if let Some(entry) =
                    entries.iter_mut().find(|entry| entry.binding == binding.number)
                {
                    entry.stage_flags |= stage;
                } else {
                    let entry = vk::DescriptorSetLayoutBinding::default().binding(binding.number);
                    entries.push(
                        entry
                            .descriptor_type(descriptor_type(binding))
                            .descriptor_count(1)
                            .stage_flags(stage),
                    );
                    bindings.push(*binding);
                }
            }
        }
        let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&entries);
        // SAFETY: the numbers are distinct.
        let set =
            device.own(name, unsafe { device.raw().create_descriptor_set_layout(&info, None) })?;
        let (sets, push) =
            ([*set], [vk::PushConstantRange::default().stage_flags(stages).size(PUSH_BYTES)]);
        let info =
            vk::PipelineLayoutCreateInfo::default().set_layouts(&sets).push_constant_ranges(&push);
        // SAFETY: the set's layout is alive.
        let raw = device.own(name, unsafe { device.raw().create_pipeline_layout(&info, None) })?;
        Ok(Self { raw, stages, set, bindings, name })
    }
}

fn descriptor_type(binding: &Binding) -> vk::DescriptorType {
    match binding.kind {
        BindingKind::UniformBuffer => vk::DescriptorType::UNIFORM_BUFFER,
        BindingKind::StorageBuffer => vk::DescriptorType::STORAGE_BUFFER,
        BindingKind::TexelBuffer => vk::DescriptorType::UNIFORM_TEXEL_BUFFER,
        BindingKind::Sampler => vk::DescriptorType::SAMPLER,
        BindingKind::SampledImage => vk::DescriptorType::SAMPLED_IMAGE,
        BindingKind::StorageImage => vk::DescriptorType::STORAGE_IMAGE,
    }
}
