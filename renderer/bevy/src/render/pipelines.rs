//! The render pipelines, which are made for each kind of pass and camera when it is first drawn.

use std::sync::Arc;

use bevy::core_pipeline::prepass::prepass_target_descriptors;
use bevy::mesh::{
    MeshVertexBufferLayout, MeshVertexBufferLayoutRef, PrimitiveTopology, VertexBufferLayout,
};
use bevy::pbr::{MATERIAL_BIND_GROUP_INDEX, MeshPipeline, MeshPipelineKey};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::render_resource::binding_types::uniform_buffer;
use bevy::render::render_resource::{
    BindGroup, BindGroupLayoutDescriptor, BindGroupLayoutEntries, CachedRenderPipelineId, Face,
    FrontFace, RenderPipeline, RenderPipelineDescriptor, ShaderStages, SpecializedMeshPipeline,
    TextureFormat,
};
use bevy::render::view::ViewUniform;
use bevy::shader::ShaderDefVal;
use stadium_shaders::CrowdView;

use super::Gpu;
use super::shadows::DEPTH_RANGE;
use super::view_set::ViewSet;
use super::wgsl::{self, Interface, Reflection};

/// What a pass writes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Output {
    /// Lit colours, for a camera with this key.
    Forward(MeshPipelineKey),
    /// The depth and whichever of normals, motion vectors and the G-buffer that camera has.
    Prepass(MeshPipelineKey),
    /// That camera's depth alone.
    Depth(MeshPipelineKey),
    /// A directional light's depth. See [`DEPTH_RANGE`].
    Cascade,
    /// A point or spot light's depth.
    Lamp,
}

/// What a pipeline draws.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Source {
    Triangles,
    /// The same, with an alpha test.
    CutOuts,
    /// What was rasterised in compute.
    Merged,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    source: Source,
    output: Output,
    front_face: FrontFace,
}

/// What one pass draws with.
pub struct Draws<'a> {
    /// That of the triangles, and then that of the merge, if there is one.
    pub pipelines: Vec<(RenderPipeline, Arc<Interface>)>,
    /// Bevy's bind groups, with their offsets. The crowd's comes after them.
    pub bevy_groups: &'a [(&'a BindGroup, &'a [u32])],
}

#[derive(Resource)]
pub struct Pipelines {
    shader: Handle<Shader>,
    reflection: Reflection,
    queued: HashMap<Key, (CachedRenderPipelineId, Arc<Interface>)>,
}

/// A new device has none of them.
pub fn forget(mut pipelines: ResMut<Pipelines>) {
    pipelines.queued.clear();
}

/// The prepass cannot have Bevy's whole view group, which holds what it draws into.
pub fn view_layout() -> BindGroupLayoutDescriptor {
    let entry =
        BindGroupLayoutEntries::single(ShaderStages::FRAGMENT, uniform_buffer::<ViewUniform>(true));
    BindGroupLayoutDescriptor::new("crowd view", &entry)
}

/// Whether a camera's prepass has normals, motion vectors and a G-buffer.
pub fn prepass_targets(key: MeshPipelineKey) -> [bool; 3] {
    use MeshPipelineKey as Has;
    [Has::NORMAL_PREPASS, Has::MOTION_VECTOR_PREPASS, Has::DEFERRED_PREPASS]
        .map(|it| key.contains(it))
}

impl Pipelines {
    pub fn new(shaders: &mut Assets<Shader>) -> Self {
        let shared = stadium_shaders::source(&["crowd/draw.wgsl", "crowd/raster/merge.wgsl"]);
        let whole = wgsl::adapt(&(shared.clone() + include_str!("draw.wgsl")), "#{CROWD_GROUP}");
        let shader = shaders.add(Shader::from_wgsl(whole, "stadium/bevy/draw.wgsl"));
        Self { shader, reflection: Reflection::of(&shared), queued: default() }
    }

    /// `None` until Bevy has compiled them.
    pub fn draws<'a>(
        &mut self,
        gpu: &Gpu,
        meshes: &MeshPipeline,
        output: Output,
        (set, view): (&ViewSet, &CrowdView),
        bevy_groups: &'a [(&'a BindGroup, &'a [u32])],
    ) -> Option<Draws<'a>> {
        let front_face = if view.winding < 0.0 { FrontFace::Ccw } else { FrontFace::Cw };
        let triangles = if set.has_cut_outs { Source::CutOuts } else { Source::Triangles };
        let sources =
            [triangles].into_iter().chain((view.compute_raster > 0.0).then_some(Source::Merged));
        // All are queued before any is waited for.
        let pipelines = Vec::from_iter(sources.map(|source| {
            let key = Key { source, output, front_face };
            if !self.queued.contains_key(&key) {
                let (descriptor, interface) = self.describe(meshes, key);
                self.queued.insert(
                    key,
                    (gpu.cache.queue_render_pipeline(descriptor), Arc::new(interface)),
                );
            }
            let (id, interface) = &self.queued[&key];
            Some((gpu.cache.get_render_pipeline(*id)?.clone(), interface.clone()))
        }));
        Some(Draws { pipelines: pipelines.into_iter().collect::<Option<_>>()?, bevy_groups })
    }

    fn describe(&self, meshes: &MeshPipeline, key: Key) -> (RenderPipelineDescriptor, Interface) {
        let mut descriptor = like_a_mesh(meshes, key.output);
        let mut fragment = descriptor.fragment.take().unwrap_or_default();
        let kind = match key.output {
            Output::Forward(_) => {
                descriptor.layout.truncate(2);
                "FORWARD"
            }
            Output::Prepass(camera) => {
                let [normals, motion, deferred] = prepass_targets(camera);
                fragment.targets = prepass_target_descriptors(normals, motion, deferred);
                descriptor.layout = vec![view_layout()];
                "PREPASS"
            }
            Output::Depth(_) | Output::Cascade | Output::Lamp => {
                fragment.targets.clear();
                descriptor.layout.clear();
                if key.output == Output::Cascade { "CASCADE" } else { "DEPTH" }
            }
        };
        let has_surfaces = fragment.targets.iter().any(Option::is_some);
        let is_shadow = matches!(key.output, Output::Cascade | Output::Lamp);
        // Ours bind just what these do.
        let interface = self.reflection.interface(match (key.source, has_surfaces) {
            (Source::Triangles, true) => &["culled_base", "crowd_surface"],
            (Source::Triangles, false) => &["culled_depth"],
            (Source::CutOuts, true) => &["culled_base", "cut_out_surface"],
            (Source::CutOuts, false) => &["culled_cut_out_depth", "cut_out_depth"],
            (Source::Merged, true) => &["tile_corner", "merge_surface"],
            (Source::Merged, false) if is_shadow => &["tile_corner", "merge_cascade"],
            (Source::Merged, false) => &["tile_corner", "merge_depth"],
        });

        let flags = [
            (kind, true),
            ("CUT_OUTS", key.source == Source::CutOuts),
            ("MERGED", key.source == Source::Merged),
            ("SURFACES", has_surfaces),
            ("SHADOW", is_shadow),
        ];
        let numbers = [
            ("CROWD_GROUP", descriptor.layout.len() as u32),
            ("MATERIAL_BIND_GROUP", MATERIAL_BIND_GROUP_INDEX as u32),
            ("DEPTH_RANGE", DEPTH_RANGE),
        ];
        fragment
            .shader_defs
            .extend(flags.into_iter().filter(|flag| flag.1).map(|flag| flag.0.into()));
        fragment
            .shader_defs
            .extend(numbers.map(|(name, number)| ShaderDefVal::UInt(name.into(), number)));
        (fragment.shader, fragment.entry_point) = (self.shader.clone(), Some("fragment".into()));
        if !has_surfaces {
            fragment.targets.clear();
        }
        descriptor.label = Some("crowd".into());
        descriptor.layout.push(interface.layout.clone());
        descriptor.immediate_size = interface.immediate_size;
        descriptor.vertex.shader = self.shader.clone();
        descriptor.vertex.shader_defs = fragment.shader_defs.clone();
        descriptor.vertex.entry_point = Some("vertex".into());
        descriptor.vertex.buffers.clear();
        descriptor.primitive.front_face = key.front_face;
        descriptor.primitive.cull_mode = (key.source != Source::Merged).then_some(Face::Back);
        descriptor.fragment = (has_surfaces || key.source != Source::Triangles).then_some(fragment);
        (descriptor, interface)
    }
}

/// Bevy's pipeline for an opaque mesh, which has the camera's formats, layouts and shader definitions.
fn like_a_mesh(meshes: &MeshPipeline, output: Output) -> RenderPipelineDescriptor {
    let camera = match output {
        Output::Forward(camera) | Output::Prepass(camera) | Output::Depth(camera) => camera,
        Output::Cascade | Output::Lamp => {
            MeshPipelineKey::from_msaa_samples(1)
                | MeshPipelineKey::from_target_format(TextureFormat::Rgba16Float)
        }
    };
    let triangles = MeshPipelineKey::from_primitive_topology_and_strip_index(
        PrimitiveTopology::TriangleList,
        None,
    );
    let no_vertices = MeshVertexBufferLayout::new(Vec::new(), VertexBufferLayout::default());
    meshes
        .specialize(camera | triangles, &MeshVertexBufferLayoutRef(Arc::new(no_vertices)))
        .expect("a mesh with no attributes lacks none")
}
