//! What a host's frame sets in the crowd's uniforms.

use bytemuck::Zeroable;
use glam::Vec4;

use super::{CrowdConfig, CrowdFrame};
use crate::shaders::{self, CasterDetail, CrowdUniforms, LODS};
use crate::{Colouring, Detail};

pub fn advance(
    uniforms: &mut CrowdUniforms,
    config: &CrowdConfig,
    frame: &CrowdFrame,
    people: u32,
) {
    uniforms.advance([people, config.id_count], &frame.camera, frame.previous_clip_from_world);
    uniforms.keeps_biases &= u32::from(frame.steadies_lods);
    let (detail, error) = match frame.detail {
        Detail::PixelError(pixels) => (shaders::DETAIL_BY_ERROR, pixels),
        Detail::Fixed(lod) => (u32::from(lod).min(LODS - 1), 0.0),
        Detail::PerPerson(_) => (shaders::DETAIL_PER_PERSON, 0.0),
    };
    uniforms.detail = detail;
    uniforms.set_camera(frame.camera.culling(config.depth.order, error));
    let casters = CasterDetail {
        error: frame.shadow_error,
        coarse_factor: frame.coarse_shadow_factor,
        border: frame.cascade_border,
    };
    for cascade in frame.cascades {
        uniforms.add_caster(cascade, config.shadow_depth.order, casters);
    }
    if !frame.cull_people {
        uniforms.views.iter_mut().for_each(|view| view.planes = Zeroable::zeroed());
    }
    if !frame.shows_people {
        uniforms.views.iter_mut().for_each(|view| view.planes[0] = Vec4::W * f32::MIN);
    }
    uniforms.row_shade = frame.row_shade;
    uniforms.show = match frame.colouring {
        Colouring::Shaded | Colouring::Velocity => shaders::SHOW_SHADED,
        Colouring::Lod => shaders::SHOW_LOD,
        Colouring::Chunk => shaders::SHOW_CHUNK,
        Colouring::BoneTier => shaders::SHOW_BONE_TIER,
        Colouring::Excitement => shaders::SHOW_EXCITEMENT,
        Colouring::Id => shaders::SHOW_ID,
        Colouring::Task | Colouring::Labels(_) => shaders::SHOW_LABEL,
    };
}
