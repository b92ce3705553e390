//! The crowd's uniforms: the part that the pack fixes, and the part that each frame sets.

use bytemuck::Zeroable;
use stadium_pack::Pack;
use stadium_pack::skeleton::{Bone, FACE_MASK, NECK_SHARE};

use super::{CrowdConfig, CrowdFrame};
use crate::shaders::{self, CrowdUniforms, GROUP, LODS};
use crate::{Budgets, Colouring, Detail, DrawPath};

/// See [`CrowdFrame::coarse_shadow_factor`]. In metres.
const FINE_TEXEL: f32 = 0.006;
/// A cascade that allows this many metres of error may leave out the limbs of the last LODs.
const TRUNK_ERROR: f32 = 0.3;

impl CrowdUniforms {
    pub(super) fn new(pack: &Pack, config: &CrowdConfig, commands_per_view: u32) -> Self {
        let mut uniforms = Self {
            face_bones: [0, 32, 64, 96].map(|shift| (FACE_MASK >> shift) as u32),
            head_bone: Bone::HEAD.index() as u32,
            neck_bone: Bone::NECK.index() as u32,
            neck_share: NECK_SHARE,
            body_clips: pack.catalogue.motions.len() as u32,
            clips: pack.clips_per_skeleton() as u32,
            meshes: pack.lods.len() as u32,
            // A history of zeros must not pass for the frame before the first.
            frame: 1,
            instanced: u32::from(config.path == DrawPath::Instanced),
            ..Self::zeroed()
        };
        uniforms.set_budgets(config.budgets, commands_per_view);
        uniforms
    }

    pub(super) fn set_budgets(&mut self, budgets: Budgets, commands_per_view: u32) {
        self.bone_budget = budgets.bones;
        self.chunk_budget = budgets.chunks;
        self.triangle_budget = budgets.triangles;
        self.commands_per_view = commands_per_view;
    }

    pub(super) fn advance(&mut self, config: &CrowdConfig, frame: &CrowdFrame, people: u32) {
        let (detail, error) = match frame.detail {
            Detail::PixelError(pixels) => (shaders::DETAIL_BY_ERROR, pixels),
            Detail::Fixed(lod) => (u32::from(lod).min(LODS - 1), 0.0),
            Detail::PerPerson(_) => (shaders::DETAIL_PER_PERSON, 0.0),
        };
        self.views[0] = frame.camera.culling(config.depth.order, error);
        self.trunk_views = 0;
        for (view, cascade) in (1..).zip(frame.cascades) {
            let texel = cascade.pixels_per_metre().min_element().recip();
            let texels =
                frame.shadow_error * (texel / FINE_TEXEL).min(frame.coarse_shadow_factor).max(1.0);
            self.views[view] =
                cascade.caster_culling(config.shadow_depth.order, texels, frame.cascade_border);
            let drops_limbs = detail == shaders::DETAIL_BY_ERROR && texels * texel >= TRUNK_ERROR;
            self.trunk_views |= u32::from(drops_limbs) << view;
        }
        if !frame.cull_people {
            self.views.iter_mut().for_each(|view| view.planes = Zeroable::zeroed());
        }
        self.view_count = 1 + frame.cascades.len() as u32;
        self.detail = detail;
        self.people = people;
        self.groups = people.div_ceil(GROUP).max(1);
        self.row_shade = frame.row_shade;
        self.previous_clip_from_world =
            frame.previous_clip_from_world.unwrap_or(frame.camera.clip_from_world);
        let carries_on = frame.previous_clip_from_world.is_some();
        self.keeps_biases = (carries_on && frame.steadies_lods).into();
        self.frame = self.frame.wrapping_add(if carries_on { 1 } else { 2 });
        self.turn = 1 - self.turn;
        self.first_bone = self.turn * self.bone_budget;
        self.first_row = self.turn * config.id_count.max(1).next_multiple_of(GROUP);
        self.show = match frame.colouring {
            Colouring::Shaded | Colouring::Velocity => shaders::SHOW_SHADED,
            Colouring::Lod => shaders::SHOW_LOD,
            Colouring::Chunk => shaders::SHOW_CHUNK,
            Colouring::BoneTier => shaders::SHOW_BONE_TIER,
            Colouring::Excitement => shaders::SHOW_EXCITEMENT,
            Colouring::Task | Colouring::Labels(_) => shaders::SHOW_LABEL,
        };
    }
}
