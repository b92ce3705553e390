//! Shows egui's output alone, while the content of a [`Renderer`](super::Renderer) is loaded.

use super::check_size;
use crate::error::Error;
use crate::picture::PICTURE_FORMAT;
use crate::vulkan::{Image, Load, OverlayPainter, Submission, Swapchain};
use crate::{Gpu, Overlay};

/// Draws an [`Overlay`] over black in a window. It needs no pack or scenery, so it is ready at once.
pub struct LoadingScreen {
    /// First, since dropping it waits for the device.
    swapchain: Swapchain,
    submission: Submission,
    painter: OverlayPainter,
    picture: Option<Image>,
    gpu: Gpu,
}

impl LoadingScreen {
    /// Holds a device from [`Gpu::for_window`] until [`Self::finish`].
    pub fn new(gpu: Gpu) -> Result<Self, Error> {
        let no_window = || Error::BadInput("a loading screen needs a window".to_owned());
        Ok(Self {
            swapchain: Swapchain::of(&gpu, 1)?.ok_or_else(no_window)?,
            submission: Submission::new(&gpu.device, "loading screen")?,
            painter: OverlayPainter::new(&gpu.device, PICTURE_FORMAT, 1)?,
            picture: None,
            gpu,
        })
    }

    /// Shows a frame of this size in pixels. While a side is 0, nothing is drawn.
    pub fn draw(&mut self, size: [u32; 2], overlay: Overlay) -> Result<(), Error> {
        let device = &self.gpu.device;
        self.painter.update_textures(overlay.textures)?;
        if size.contains(&0) {
            return Ok(());
        }
        let picture = match &mut self.picture {
            Some(picture) if picture.size() == size => picture,
            stale => {
                check_size(device, size)?;
                device.wait_idle()?;
                stale.insert(Image::storage(device, "loading screen", size, PICTURE_FORMAT)?)
            }
        };
        let commands = self.submission.begin()?;
        commands.render(&[(picture, Load::Clear)], None, || {});
        self.painter.paint(&commands, picture, &overlay)?;
        self.submission.submit()?;
        self.swapchain.show(picture)?;
        self.gpu.validation_log.check()
    }

    /// Gives the device back. egui's textures go with the screen, so a renderer that carries on
    /// with the same egui context must be sent them again.
    pub fn finish(self) -> Result<Gpu, Error> {
        let Self { swapchain, submission, painter, picture, gpu } = self;
        drop((swapchain, submission, painter, picture));
        gpu.validation_log.check()?;
        Ok(gpu)
    }
}
