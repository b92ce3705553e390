//! A camera or a shadow cascade, as the culls and the rasteriser see it.

use bytemuck::Zeroable;
use glam::{Mat4, UVec2, Vec2, Vec4};

use crate::CullView;

/// Which end of the depth range is near.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DepthOrder {
    /// Near is 0. Clear to 1.
    Standard,
    /// Near is 1. Clear to 0.
    Reversed,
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
}

// For the renderers, and no part of what hosts are promised.
#[doc(hidden)]
impl View {
    pub fn is_sound(&self) -> bool {
        self.clip_from_world.is_finite() && self.jitter.is_finite() && !self.size.contains(&0)
    }

    pub fn far_corner(&self) -> [u32; 2] {
        [0, 1].map(|axis| self.size[axis].saturating_add(self.origin[axis]))
    }

    pub fn pixels(&self) -> Vec2 {
        UVec2::from(self.size).as_vec2()
    }

    /// Across and down, where clip space w is 1.
    pub fn pixels_per_metre(&self) -> Vec2 {
        let scales = [0, 1].map(|row| self.clip_from_world.row(row).truncate().length());
        Vec2::from(scales) * self.pixels() / 2.0
    }

    pub fn clip_jitter(&self) -> Vec2 {
        2.0 * self.jitter / self.pixels()
    }

    /// The sign of a front face's area on screen, where y points down: -1 for anticlockwise.
    pub fn winding(&self, order: DepthOrder) -> f32 {
        let keeps_hand = self.clip_from_world.as_dmat4().determinant() > 0.0;
        if keeps_hand == (order == DepthOrder::Standard) { -1.0 } else { 1.0 }
    }

    /// The planes to cull by, a pixel wide of the picture for the jitter's sake, and the error in
    /// metres that makes `error_pixels` at any point.
    pub fn culling(&self, order: DepthOrder, error_pixels: f32) -> CullView {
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
    /// For `border`, see [`CasterDetail`](crate::CasterDetail).
    pub fn caster_culling(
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
