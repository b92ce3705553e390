//! A camera or a shadow cascade, as the culls and the rasteriser see it.

use ash::vk;
use bytemuck::Zeroable;
use glam::{Mat4, UVec2, Vec2, Vec4};

use crate::shaders::CullView;

/// Which end of the depth range is near.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DepthOrder {
    /// Near is 0. Clear to 1.
    Standard,
    /// Near is 1. Clear to 0.
    Reversed,
}

impl DepthOrder {
    pub(crate) fn test(self) -> vk::CompareOp {
        match self {
            Self::Standard => vk::CompareOp::LESS_OR_EQUAL,
            Self::Reversed => vk::CompareOp::GREATER_OR_EQUAL,
        }
    }
}

/// A projection, and the part of an attachment that it fills.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct View {
    /// To Vulkan's clip space, without jitter. It may be perspective or orthographic, and either
    /// way up. The viewport is never flipped, so put any flip in here.
    pub clip_from_world: Mat4,
    /// The viewport's top left corner, in pixels.
    pub origin: [u32; 2],
    /// The viewport's width and height, in pixels.
    pub size: [u32; 2],
    /// How far the picture is shifted, in pixels: at most 1 either way.
    pub jitter: Vec2,
}

impl View {
    /// A view with no jitter, in the top left of its attachment.
    pub fn new(clip_from_world: Mat4, size: [u32; 2]) -> Self {
        Self { clip_from_world, origin: [0; 2], size, jitter: Vec2::ZERO }
    }

    pub(crate) fn is_sound(&self) -> bool {
        self.clip_from_world.is_finite() && self.jitter.is_finite() && !self.size.contains(&0)
    }

    pub(crate) fn far_corner(&self) -> [u32; 2] {
        [0, 1].map(|axis| self.size[axis].saturating_add(self.origin[axis]))
    }

    pub(crate) fn pixels(&self) -> Vec2 {
        UVec2::from(self.size).as_vec2()
    }

    /// Across and down, where clip space w is 1.
    pub(crate) fn pixels_per_metre(&self) -> Vec2 {
        let scales = [0, 1].map(|row| self.clip_from_world.row(row).truncate().length());
        Vec2::from(scales) * self.pixels() / 2.0
    }

    pub(crate) fn clip_jitter(&self) -> Vec2 {
        2.0 * self.jitter / self.pixels()
    }

    pub(crate) fn area(&self) -> vk::Rect2D {
        let ([x, y], [width, height]) = (self.origin.map(u32::cast_signed), self.size);
        vk::Rect2D { offset: vk::Offset2D { x, y }, extent: vk::Extent2D { width, height } }
    }

    /// How a triangle that is anticlockwise from its front is wound on screen.
    pub(crate) fn front_face(&self, order: DepthOrder) -> vk::FrontFace {
        if (self.clip_from_world.as_dmat4().determinant() > 0.0) == (order == DepthOrder::Standard)
        {
            vk::FrontFace::COUNTER_CLOCKWISE
        } else {
            vk::FrontFace::CLOCKWISE
        }
    }

    /// The sign of a front face's area on screen, where y points down.
    pub(crate) fn winding(&self, order: DepthOrder) -> f32 {
        if self.front_face(order) == vk::FrontFace::COUNTER_CLOCKWISE { -1.0 } else { 1.0 }
    }

    /// The planes to cull by, a pixel wide of the picture for the jitter's sake, and the error in
    /// metres that makes `error_pixels` at any point.
    pub(crate) fn culling(&self, order: DepthOrder, error_pixels: f32) -> CullView {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| self.clip_from_world.row(row));
        let wide = 1.0 + 2.0 / self.pixels();
        let (near, far) = if order == DepthOrder::Standard { (z, w - z) } else { (w - z, z) };
        let planes = [near, far, w * wide.x + x, w * wide.x - x, w * wide.y + y, w * wide.y - y];
        let unit = |plane: Vec4| match plane.truncate().length() {
            0.0 => Vec4::ZERO,
            length => plane / length,
        };
        CullView {
            planes: planes.map(unit),
            allowed_error: w * error_pixels / self.pixels_per_metre().min_element(),
            border: f32::MAX,
            ..Zeroable::zeroed()
        }
    }

    /// The same with no near plane, so that whatever is toward the light still casts.
    /// See [`CrowdFrame::cascade_border`](crate::crowd::CrowdFrame::cascade_border).
    pub(crate) fn caster_culling(
        &self,
        order: DepthOrder,
        error_texels: f32,
        border: Option<f32>,
    ) -> CullView {
        let mut culling = self.culling(order, error_texels);
        culling.planes[0] = Vec4::ZERO;
        let [width, height] =
            [0, 1].map(|row| 2.0 / self.clip_from_world.row(row).truncate().length());
        culling.border = border.map_or(f32::MAX, |share| share * width.max(height));
        culling
    }
}
