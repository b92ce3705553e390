//! Views in Vulkan's terms.

use ash::vk;

pub use crate::shaders::{DepthOrder, View};
use crate::vulkan::Commands;

/// The test that lets a nearer or equal depth pass.
pub fn depth_test(order: DepthOrder) -> vk::CompareOp {
    match order {
        DepthOrder::Standard => vk::CompareOp::LESS_OR_EQUAL,
        DepthOrder::Reversed => vk::CompareOp::GREATER_OR_EQUAL,
    }
}

impl Commands<'_> {
    /// Sets the viewport, the scissor and the front face.
    pub(crate) fn set_view(&self, view: &View, order: DepthOrder) {
        let ([x, y], [width, height]) = (view.origin.map(u32::cast_signed), view.size);
        let area =
            vk::Rect2D { offset: vk::Offset2D { x, y }, extent: vk::Extent2D { width, height } };
        let front = match view.winding(order) < 0.0 {
            true => vk::FrontFace::COUNTER_CLOCKWISE,
            false => vk::FrontFace::CLOCKWISE,
        };
        self.set_viewport(area, front);
    }
}
