//! The crowd's uniforms and a view's constants: what the pack fixes, and what each frame sets.

use bytemuck::Zeroable;
use glam::Mat4;
use stadium_pack::Pack;
use stadium_pack::skeleton::{Bone, EYE_SHARES, FACE_MASK, NECK_SHARE};

use crate::{
    Budgets, CrowdUniforms, CrowdView, CullView, DETAIL_BY_ERROR, DepthOrder, GROUP, PHASE_ONLY,
    View,
};

/// See [`CasterDetail::coarse_factor`]. In metres.
const FINE_TEXEL: f32 = 0.006;
/// A cascade that allows this many metres of error may leave out the limbs of the last LODs.
const TRUNK_ERROR: f32 = 0.3;
/// A slack that takes any depth to the far plane.
const ALL_THE_WAY: f32 = 2.0;

/// How a shadow's casters are chosen.
#[derive(Clone, Copy, Debug)]
pub struct CasterDetail {
    /// The error allowed, in texels.
    pub error: f32,
    /// Where texels are over 6 mm, the error allowed grows with them, up to this many times.
    pub coarse_factor: f32,
    /// The share of the view's width at each edge within which later views leave people out.
    pub border: Option<f32>,
}

impl CrowdUniforms {
    /// With LODs chosen by their errors, and no budgets yet.
    pub fn new(pack: &Pack) -> Self {
        Self {
            face_bones: [0, 32, 64, 96].map(|shift| (FACE_MASK >> shift) as u32),
            head_bone: Bone::HEAD.index() as u32,
            neck_bone: Bone::NECK.index() as u32,
            neck_share: NECK_SHARE,
            eye_bone: Bone::EYE_L.index() as u32,
            eye_shares: EYE_SHARES.into(),
            body_clips: pack.catalogue.motions.len() as u32,
            clips: pack.clips_per_skeleton() as u32,
            meshes: pack.lods.len() as u32,
            detail: DETAIL_BY_ERROR,
            // A history of zeros must not pass for the frame before the first.
            frame: 1,
            ..Self::zeroed()
        }
    }

    /// Takes the sizes of the buffers.
    pub fn set_budgets(&mut self, budgets: Budgets, commands_per_view: u32) {
        self.bone_budget = budgets.bones;
        self.chunk_budget = budgets.chunks;
        self.triangle_budget = budgets.triangles;
        self.commands_per_view = commands_per_view;
    }

    /// Begins a frame of so many records, in buffers with room for `id_count`. Without the camera's
    /// last matrix, it is a cut.
    pub fn advance(&mut self, [people, id_count]: [u32; 2], camera: &View, previous: Option<Mat4>) {
        self.people = people;
        self.groups = people.div_ceil(GROUP).max(1);
        self.previous_clip_from_world = previous.unwrap_or(camera.clip_from_world);
        self.keeps_biases = previous.is_some().into();
        self.frame = self.frame.wrapping_add(if previous.is_some() { 1 } else { 2 });
        self.turn = 1 - self.turn;
        self.first_bone = self.turn * self.bone_budget;
        self.first_row = self.turn * id_count.max(1).next_multiple_of(GROUP);
    }

    /// Makes the camera the frame's only view.
    pub fn set_camera(&mut self, camera: CullView) {
        (self.views[0], self.view_count, self.trunk_views) = (camera, 1, 0);
    }

    /// Adds a view from a light, of which there is room for four, and returns how it is culled.
    pub fn add_caster(
        &mut self,
        light: &View,
        order: DepthOrder,
        detail: CasterDetail,
    ) -> &mut CullView {
        let (view, texel) = (self.view_count, light.pixels_per_metre().min_element().recip());
        let texels = detail.error * (texel / FINE_TEXEL).min(detail.coarse_factor).max(1.0);
        let drops_limbs = self.detail == DETAIL_BY_ERROR && texels * texel >= TRUNK_ERROR;
        self.trunk_views |= u32::from(drops_limbs) << view;
        self.view_count += 1;
        self.views[view as usize] = light.caster_culling(order, texels, detail.border);
        &mut self.views[view as usize]
    }

    /// The constants of the view of this index, for one phase with no Hi-Z, no host's depth and no
    /// compute rasteriser.
    pub fn constants(
        &self,
        index: usize,
        view: &View,
        order: DepthOrder,
        sample_reach: f32,
    ) -> CrowdView {
        CrowdView {
            clip_from_world: view.clip_from_world,
            jitter: view.clip_jitter(),
            size: view.pixels(),
            winding: view.winding(order),
            sample_reach,
            index: index as u32,
            first_slot: index as u32 * self.chunk_budget,
            origin: view.origin,
            compute_raster: 0.0,
            standard_depth: (order == DepthOrder::Standard).into(),
            phase: PHASE_ONLY,
            tests_hi_z: 0,
            depth_slack: ALL_THE_WAY,
            level: 0,
        }
    }
}
