//! The depth that a host lets the crowd read.

use ash::vk;

use super::Image;

/// A host's depth attachment, and perhaps its shadow maps, to cull the crowd by.
#[derive(Clone, Copy, Debug)]
pub struct HostDepth {
    pub(crate) camera: vk::ImageView,
    pub(crate) shadow_maps: Option<vk::ImageView>,
}

impl HostDepth {
    /// Borrows a 2D view of the camera's depth, and a 2D array view with a layer for each cascade.
    /// With the second, the host's own casters hide people from the light.
    ///
    /// # Safety
    ///
    /// The views must be of this device, of single-sampled images that can be sampled, and of the
    /// depth aspect alone. They must outlive the frames that they are given to. In each call that
    /// reads one, it must be in `SHADER_READ_ONLY_OPTIMAL`, and visible to compute shaders.
    pub unsafe fn borrow(camera: vk::ImageView, shadow_maps: Option<vk::ImageView>) -> Self {
        Self { camera, shadow_maps }
    }

    /// The first layer of an image, and no shadow maps.
    #[cfg(test)]
    pub(crate) fn of_layer(camera: &Image) -> Self {
        Self { camera: *camera.layer_views[0], shadow_maps: None }
    }

    pub(crate) fn of(camera: &Image, shadow_maps: &Image) -> Self {
        Self { camera: *camera.view, shadow_maps: Some(*shadow_maps.view) }
    }
}
