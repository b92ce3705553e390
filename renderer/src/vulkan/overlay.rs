//! egui's output, drawn over the picture.

use std::collections::HashMap;
use std::sync::Arc;

use ash::vk;
use egui::epaint::{ColorImage, ImageData, ImageDelta};
use egui_ash_renderer::allocator::GpuAllocator;
use egui_ash_renderer::{DynamicRendering, Options, RenderMode, Renderer, RendererError};

use super::{Commands, Device, Image, Load, Submission};
use crate::error::{Error, Result};

/// One frame of egui's output.
#[non_exhaustive]
pub struct Overlay<'a> {
    /// What `Context::tessellate` returned.
    pub primitives: &'a [egui::ClippedPrimitive],
    /// The changes to its textures. They are applied and cleared, even if nothing is drawn.
    pub textures: &'a mut egui::TexturesDelta,
    /// The scale that it was laid out for.
    pub pixels_per_point: f32,
}

impl<'a> Overlay<'a> {
    /// From its three fields.
    pub fn new(
        primitives: &'a [egui::ClippedPrimitive],
        textures: &'a mut egui::TexturesDelta,
        pixels_per_point: f32,
    ) -> Self {
        Self { primitives, textures, pixels_per_point }
    }
}

pub struct OverlayPainter {
    renderer: Renderer<GpuAllocator>,
    /// Each texture whole. The painter's own partial update lets a driver discard the rest.
    images: HashMap<egui::TextureId, Arc<ColorImage>>,
    /// What the last frame drew with for the last time.
    retired: Vec<egui::TextureId>,
    /// Last, since it keeps the device alive.
    uploads: Submission,
}

impl OverlayPainter {
    pub fn new(device: &Device, format: vk::Format, frames_in_flight: usize) -> Result<Self> {
        let mode = RenderMode::DynamicRendering(DynamicRendering {
            color_attachment_format: format,
            depth_attachment_format: None,
            stencil_attachment_format: None,
        });
        let options = Options { in_flight_frames: frames_in_flight, ..Options::default() };
        let renderer = Renderer::with_gpu_allocator(
            device.shared.allocator.clone(),
            device.raw().clone(),
            mode,
            options,
        );
        Ok(Self {
            renderer: renderer.map_err(failed)?,
            images: HashMap::new(),
            retired: Vec::new(),
            uploads: Submission::new(device, "overlay")?,
        })
    }

    pub fn update_textures(&mut self, textures: &mut egui::TexturesDelta) -> Result<()> {
        let (set, free) = (std::mem::take(&mut textures.set), std::mem::take(&mut textures.free));
        let device = &self.uploads.pool.device;
        if !set.is_empty() || !self.retired.is_empty() {
            device.wait_idle()?;
        }
        for id in std::mem::replace(&mut self.retired, free.into_iter().collect()) {
            self.images.remove(&id);
            self.renderer.free_texture(id).map_err(failed)?;
        }
        for (id, deltas) in set {
            let image = self.images.entry(id).or_default();
            let Some(options) = deltas.last().map(|delta| delta.options) else { continue };
            deltas.iter().try_for_each(|delta| apply(delta, image))?;
            let whole = ImageDelta::full(Arc::clone(image), options);
            self.renderer
                .set_texture(device.shared.host.queue, *self.uploads.pool, id, &whole)
                .map_err(failed)?;
        }
        Ok(())
    }

    pub fn paint(&mut self, commands: &Commands, picture: &Image, overlay: &Overlay) -> Result<()> {
        let [width, height] = picture.size();
        let extent = vk::Extent2D { width, height };
        commands
            .render(&[(picture, Load::Keep)], None, || {
                self.renderer.cmd_draw(
                    commands.raw,
                    extent,
                    overlay.pixels_per_point,
                    overlay.primitives,
                )
            })
            .map_err(failed)
    }
}

fn apply(delta: &ImageDelta, image: &mut Arc<ColorImage>) -> Result<()> {
    let ImageData::Color(patch) = &delta.image;
    let Some([left, top]) = delta.pos else {
        *image = Arc::clone(patch);
        return Ok(());
    };
    let ([width, height], stride) = (patch.size, image.width());
    if left + width > stride || top + height > image.height() {
        return Err(Error::Overlay("a change lies outside its texture".to_owned()));
    }
    let pixels = &mut Arc::make_mut(image).pixels;
    for row in 0..height {
        pixels[(top + row) * stride + left..][..width]
            .copy_from_slice(&patch.pixels[row * width..][..width]);
    }
    Ok(())
}

fn failed(error: RendererError) -> Error {
    match error {
        RendererError::Vulkan(result) => result.into(),
        RendererError::GpuAllocator(error) => {
            Error::Memory { what: "the overlay", cause: error.to_string() }
        }
        _ => Error::Overlay(error.to_string()),
    }
}

#[cfg(test)]
mod tests {
    use egui::{Color32, TextureOptions};

    use super::*;

    #[test]
    fn a_patch_keeps_the_rest_of_its_texture_and_must_lie_inside_it() {
        let (red, blue, options) = (Color32::RED, Color32::BLUE, TextureOptions::LINEAR);
        let patch = |at| ImageDelta::partial(at, ColorImage::filled([2, 1], blue), options);
        let mut image = Arc::default();
        apply(&ImageDelta::full(ColorImage::filled([3, 2], red), options), &mut image).unwrap();
        apply(&patch([1, 1]), &mut image).unwrap();
        assert!(apply(&patch([2, 0]), &mut image).is_err());
        assert_eq!(image.pixels, [red, red, red, red, blue, blue]);
    }
}
