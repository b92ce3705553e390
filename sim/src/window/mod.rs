//! A resizable window with panels. It shows a loading screen at once, and then any [`Scene`].

mod app;
mod camera_rig;
mod focus;
mod gui;
mod input;
mod loading;
mod panels;
mod scale;
mod session;

use std::sync::Arc;

use anyhow::{Context, Result};
use stadium_renderer::{Gpu, GpuOptions, Overlay};
use winit::event_loop::EventLoop;
pub use winit::keyboard::KeyCode;
pub use winit::window::Window;

use self::app::{App, Request};
pub use self::camera_rig::CameraRig;
pub use self::input::Input;
pub use self::loading::Loader;
pub use self::panels::{MARGIN, corner_panel, is_roomy, list_keys, scrolled};

/// What a window shows.
pub trait Scene {
    /// Whether each frame asks for the next.
    const ANIMATED: bool = true;

    /// Takes the input of the last `seconds`, and moves on by as much.
    fn update(&mut self, input: &Input, seconds: f32) -> Result<()>;

    /// Lays out the panels. egui may ask more than once in a frame.
    fn panels(&mut self, ui: &mut egui::Ui);

    /// Draws and presents a frame.
    fn draw(&mut self, overlay: Overlay) -> Result<()>;

    /// Follows the window's size, which is 0 while it is minimised.
    fn resize(&mut self, size: [u32; 2]) -> Result<()>;

    /// Ends the run, while the window still exists.
    fn finish(self) -> Result<()>;
}

/// What a scene draws to.
pub struct Target {
    pub window: Arc<Window>,
    pub gpu: Gpu,
    /// In pixels.
    pub size: [u32; 2],
}

/// A connection to the desktop.
pub struct Display(EventLoop<()>);

impl Display {
    /// Fails where there is no display.
    pub fn connect() -> Result<Self> {
        Ok(Self(EventLoop::new().context("there is no display to open a window on")?))
    }

    /// Opens a window of this size in points, and keeps it until the user closes it. It shows the
    /// progress of what `load` starts, and then the scene that `open` makes of the result.
    pub fn show<T, S: Scene>(
        self,
        size: [u32; 2],
        device: GpuOptions,
        load: impl FnOnce(&Gpu) -> Result<Loader<T>>,
        open: impl FnOnce(T, Target) -> Result<S>,
    ) -> Result<()> {
        let mut app =
            App::new(Request { size, device, load: Box::new(load), open: Box::new(open) });
        self.0.run_app(&mut app).context("the connection to the display was lost")?;
        app.outcome
    }
}
