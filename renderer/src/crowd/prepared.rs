//! What is settled for a frame when it is begun, and the push constants that follow from it.

use std::cell::Cell;

use ash::vk;
use bytemuck::Zeroable;
use glam::{DMat4, DVec3, Vec4};

use super::camera::CameraState;
use super::targets::{FrameTargets, Room, ViewTargets};
use super::{CrowdConfig, CrowdFrame, CrowdRenderer, DepthOrder, HostDepth, View};
use crate::DrawPath;
use crate::shaders::{CrowdView, LARGEST_COMPUTE_RASTER, ReceiverUniforms};

pub struct Prepared {
    pub in_flight: usize,
    /// With the jitter that it was last culled for.
    pub camera: Cell<View>,
    pub cascades: Vec<View>,
    /// By view: the largest triangle for its compute rasteriser, or 0 if it has none.
    pub compute_raster: Vec<u32>,
    /// Whether the camera is culled in two phases, with a Hi-Z between them.
    pub occlusion: bool,
    pub host_depth: Option<HostDepth>,
    /// Whether the early phase's triangles are in the host's depth.
    pub occluders_drawn: Cell<bool>,
    /// Whether nothing is known of what showed last time.
    pub is_cut: Cell<bool>,
    /// Whether the host's shadow maps have yet to be measured.
    pub has_new_casters: Cell<bool>,
    cascade_border: Option<f32>,
    shadow_reach: [f32; 2],
}

impl Prepared {
    pub fn new(
        config: &CrowdConfig,
        frame: &CrowdFrame,
        rooms: &[Room],
        host_depth: Option<&HostDepth>,
        has_new_casters: bool,
    ) -> Self {
        let largest = frame.compute_raster.min(LARGEST_COMPUTE_RASTER);
        let has_occluders = host_depth.is_some() || rooms[0].rasterises;
        Self {
            in_flight: frame.in_flight,
            camera: Cell::new(frame.camera),
            cascades: frame.cascades.to_vec(),
            compute_raster: rooms.iter().map(|room| largest * u32::from(room.rasterises)).collect(),
            occlusion: frame.occlusion
                && frame.cull_people
                && config.path == DrawPath::Culled
                && has_occluders,
            host_depth: host_depth.copied(),
            occluders_drawn: Cell::new(false),
            is_cut: Cell::new(frame.previous_clip_from_world.is_none()),
            has_new_casters: Cell::new(has_new_casters),
            cascade_border: frame.cascade_border,
            shadow_reach: frame.shadow_reach,
        }
    }

    /// The camera, and then the cascades.
    pub fn view(&self, index: usize) -> View {
        index.checked_sub(1).map_or(self.camera.get(), |cascade| self.cascades[cascade])
    }

    pub fn cascade_views(&self) -> std::ops::Range<usize> {
        1..1 + self.cascades.len()
    }
}

/// A camera with a frame that is prepared. Its methods record that frame's passes.
#[derive(Clone, Copy)]
pub struct Recorder<'a> {
    pub crowd: &'a CrowdRenderer,
    pub camera: &'a CameraState,
    pub frame: &'a Prepared,
    pub sets: &'a FrameTargets,
}

impl CrowdRenderer {
    /// `None` before the first frame.
    pub(super) fn recorder(&self) -> Option<Recorder<'_>> {
        let camera = self.camera();
        let frame = camera.prepared.as_ref()?;
        Some(Recorder {
            crowd: self,
            camera,
            frame,
            sets: camera.flights[frame.in_flight].as_ref()?,
        })
    }
}

impl<'a> Recorder<'a> {
    pub fn targets(self, index: usize) -> &'a ViewTargets {
        &self.sets.targets.views[index]
    }

    pub fn constants(self, index: usize) -> CrowdView {
        self.constants_from(index, &self.frame.view(index))
    }

    /// For drawing what was culled for one view from another.
    pub fn constants_from(self, index: usize, view: &View) -> CrowdView {
        let config = &self.crowd.config;
        let multisampled = index == 0 && config.samples != vk::SampleCountFlags::TYPE_1;
        let depth = config.depth_of(index);
        let is_readable =
            self.frame.host_depth.is_some_and(|host| index == 0 || host.shadow_maps.is_some());
        let reach = if multisampled { 0.5 } else { self.crowd.snapping_reach };
        let plain = self.camera.uniforms.constants(index, view, depth.order, reach);
        CrowdView {
            compute_raster: self.frame.compute_raster[index] as f32,
            depth_slack: if is_readable { depth.rounding() } else { plain.depth_slack },
            ..plain
        }
    }

    pub fn receiver_uniforms(self) -> ReceiverUniforms {
        let (camera, [texels, pixels]) = (self.frame.camera.get(), self.frame.shadow_reach);
        let world_from_pixel = pixel_from_world(&camera).inverse();
        let mut uniforms = ReceiverUniforms {
            reach_per_w: pixels / camera.pixels_per_metre().min_element(),
            border: self.frame.cascade_border.unwrap_or(1.0),
            cascades: self.frame.cascades.len() as u32,
            cells: self.sets.targets.receiver_cells,
            ..Zeroable::zeroed()
        };
        let away = match self.crowd.config.shadow_depth.order {
            DepthOrder::Standard => 1.0,
            DepthOrder::Reversed => -1.0,
        };
        for (at, cascade) in self.frame.cascades.iter().enumerate() {
            let (size, per_metre) = (cascade.pixels(), cascade.pixels_per_metre());
            let depth = away * cascade.clip_from_world.row(2).truncate().length();
            uniforms.cascade_from_pixel[at] =
                (pixel_from_world(cascade) * world_from_pixel).as_mat4();
            uniforms.scales[at] = Vec4::new(size.x, size.y, per_metre.max_element(), depth);
            uniforms.reaches[at] = texels / per_metre.min_element();
        }
        uniforms
    }
}

/// To pixels from the viewport's corner, and depth.
fn pixel_from_world(view: &View) -> DMat4 {
    let half = view.pixels().as_dvec2() / 2.0;
    DMat4::from_translation((half + view.jitter.as_dvec2()).extend(0.0))
        * DMat4::from_scale(DVec3::new(half.x, half.y, 1.0))
        * view.clip_from_world.as_dmat4()
}
