//! What a host tells the crowd's passes: once, and each frame.

use ash::vk;
use glam::Mat4;
use stadium_controller::Record;

use crate::view::{DepthOrder, View};
use crate::vulkan::Device;
use crate::{Budgets, Colouring, Detail, DrawPath, Settings};

/// A depth attachment's format and convention.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DepthFormat {
    /// Its stencil, if it has one, is not attached.
    pub format: vk::Format,
    /// See [`DepthOrder`].
    pub order: DepthOrder,
}

impl DepthFormat {
    /// More than storing a depth in this format can move it.
    pub(super) fn rounding(self) -> f32 {
        match self.format {
            vk::Format::D32_SFLOAT | vk::Format::D32_SFLOAT_S8_UINT => 0.0,
            vk::Format::D16_UNORM | vk::Format::D16_UNORM_S8_UINT => 0.5f32.powi(15),
            _ => 0.5f32.powi(22),
        }
    }
}

/// The colour attachments of the base pass, in order. The host lights them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BaseFormats {
    /// The linear albedo; alpha is the share of ambient light that arrives.
    pub albedo: vk::Format,
    /// The normal in world space, as `0.5 * n + 0.5`. Alpha is 2/3 on skin, 1/3 on hair, and else 1.
    pub normal: vk::Format,
    /// Roughness, metalness, softness (1 on people) and emission. A surface gives off its albedo
    /// times 64 times the square of that, which on people is 0 but for the likes of a phone's light.
    pub material: vk::Format,
    /// The pixel's place now less its place a frame ago, in widths and heights, without jitter.
    pub velocity: vk::Format,
}

impl Default for BaseFormats {
    fn default() -> Self {
        Self {
            albedo: vk::Format::R8G8B8A8_SRGB,
            normal: vk::Format::A2B10G10R10_UNORM_PACK32,
            material: vk::Format::R8G8B8A8_UNORM,
            velocity: vk::Format::R16G16_SFLOAT,
        }
    }
}

impl BaseFormats {
    /// In the order that they are attached.
    pub fn in_order(self) -> [vk::Format; 4] {
        [self.albedo, self.normal, self.material, self.velocity]
    }
}

/// What a [`CrowdRenderer`](super::CrowdRenderer) is made for.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CrowdConfig {
    /// One more than the greatest id that a record may have: the crowd's `id_count`.
    pub id_count: u32,
    /// How many cameras a frame may have, up to [`MAX_CAMERAS`](super::MAX_CAMERAS). They share the
    /// pack, and each has buffers for the whole of the budgets.
    pub cameras: usize,
    /// The most shadow cascades of a camera, up to 4.
    pub cascades: u32,
    /// How many frames may be recorded or running at once.
    pub frames_in_flight: usize,
    /// See [`DrawPath`].
    pub path: DrawPath,
    /// See [`Budgets::suggested`].
    pub budgets: Budgets,
    /// Draws with plain multi-draw indirect even where the device has `drawIndirectCount`.
    pub force_multi_draw: bool,
    /// Whether the host draws a prepass. Without one, the base pass tests and writes depth itself.
    pub prepass: bool,
    /// The camera's depth attachment.
    pub depth: DepthFormat,
    /// The cascades' depth attachments.
    pub shadow_depth: DepthFormat,
    /// See [`BaseFormats`].
    pub base: BaseFormats,
    /// The camera's samples per pixel. With more than one, no triangle is culled for being small.
    pub samples: vk::SampleCountFlags,
}

impl CrowdConfig {
    /// The culled path with one camera, four cascades, two frames in flight and reversed 32-bit depth.
    pub fn new(id_count: u32, budgets: Budgets) -> Self {
        let depth = DepthFormat { format: vk::Format::D32_SFLOAT, order: DepthOrder::Reversed };
        Self {
            id_count,
            cameras: 1,
            cascades: 4,
            frames_in_flight: 2,
            path: DrawPath::default(),
            budgets,
            force_multi_draw: false,
            prepass: true,
            depth,
            shadow_depth: depth,
            base: BaseFormats::default(),
            samples: vk::SampleCountFlags::TYPE_1,
        }
    }

    pub(crate) fn uses_draw_count(&self, device: &Device) -> bool {
        device.shared.host.draw_indirect_count && !self.force_multi_draw
    }

    /// That of the camera, which is view 0, or of a cascade.
    pub(super) fn depth_of(&self, view: usize) -> DepthFormat {
        if view == 0 { self.depth } else { self.shadow_depth }
    }

    pub(super) fn views(&self) -> u32 {
        1 + self.cascades
    }
}

/// One frame of the crowd.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct CrowdFrame<'a> {
    /// Which frame in flight this is. The last frame of this number must be done on the device.
    pub in_flight: usize,
    /// The crowd's records, which are all uploaded.
    pub people: &'a [&'a [Record]],
    /// In place of `people`: a frame of a crowd or of a replay. Only the states that have changed
    /// since the last such frame are uploaded, and the device evaluates everyone. Commands that were
    /// recorded with one must therefore be submitted, in order.
    pub timed: Option<stadium_controller::Frame<'a>>,
    /// The view to cull for.
    pub camera: View,
    /// The camera's matrix in the last frame, for velocity. `None` is a cut: nothing has moved.
    pub previous_clip_from_world: Option<Mat4>,
    /// Orthographic views from the light. People nearer to the light than the near plane are
    /// kept, but are clipped unless the plane is moved back to take them in.
    pub cascades: &'a [View],
    /// For a host that shades each point from the first cascade that holds it, and whose cascades
    /// share a far plane: the share of a cascade's width that it leaves out at each edge, its
    /// filter included. Whoever lies within the rest is then left out of the later cascades.
    pub cascade_border: Option<f32>,
    /// See [`Detail`].
    pub detail: Detail<'a>,
    /// The error allowed in a cascade, in texels. A caster is at least one LOD coarser than for
    /// the camera.
    pub shadow_error: f32,
    /// Where people are small, so is the harm of a coarse caster. In a cascade with texels of over
    /// 6 mm, the error allowed grows with them, up to this many times [`Self::shadow_error`].
    pub coarse_shadow_factor: f32,
    /// How much ambient light the rows around a person take from their feet, from 0 to 1.
    pub row_shade: f32,
    /// See [`Colouring`].
    pub colouring: Colouring<'a>,
    /// Off, everyone counts as being in every view.
    pub cull_people: bool,
    /// See [`Frame::shows_people`](crate::Frame::shows_people).
    pub(crate) shows_people: bool,
    /// Whether a view that was over budget in the last frame stays coarse until it has room to
    /// spare. Off, no earlier frame has a say in the LODs, and they may flicker at the limit.
    pub steadies_lods: bool,
    /// Triangles up to this many pixels across are rasterised in compute, and 0 sends them all
    /// through the indirect draws. More than 64 counts as 64. For the camera it needs
    /// [`HostDevice::int64_atomics`](super::HostDevice::int64_atomics) and one sample to a pixel.
    pub compute_raster: u32,
    /// Whether people and chunks that are hidden, and casters that shade nothing in view, are culled.
    pub occlusion: bool,
    /// How far from a pixel's own place the host looks its shadow up, with its bias and its filter:
    /// so many texels of the cascade, plus so many of the camera's pixels. Toward the light, it may
    /// look four times as far.
    pub shadow_reach: [f32; 2],
    /// Whether the shadow maps of [`HostDepth`](super::HostDepth) hold what they did in the last
    /// frame, for the same cascades. They are then not read again.
    pub same_shadow_maps: bool,
}

impl<'a> CrowdFrame<'a> {
    /// Like [`Self::new`], from [`timed`](field@Self::timed) states.
    pub fn timed(in_flight: usize, crowd: stadium_controller::Frame<'a>, camera: View) -> Self {
        Self { timed: Some(crowd), ..Self::new(in_flight, &[], camera) }
    }

    /// A cut to this camera, with no cascades and an error of one pixel.
    pub fn new(in_flight: usize, people: &'a [&'a [Record]], camera: View) -> Self {
        Self {
            in_flight,
            people,
            timed: None,
            camera,
            previous_clip_from_world: None,
            cascades: &[],
            cascade_border: None,
            detail: Detail::PixelError(1.0),
            shadow_error: 1.5,
            coarse_shadow_factor: 1.0,
            row_shade: 0.6,
            colouring: Colouring::default(),
            cull_people: true,
            shows_people: true,
            steadies_lods: true,
            compute_raster: Settings::COMPUTE_RASTER,
            occlusion: true,
            shadow_reach: [6.0, 1.0],
            same_shadow_maps: false,
        }
    }
}
