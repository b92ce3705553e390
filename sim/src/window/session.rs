//! An open window: its events, its size and its frames.

use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result};
use stadium_renderer::Gpu;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;

use super::focus::InheritedKeys;
use super::gui::Gui;
use super::{Input, KeyCode, Scene, Target, Window, scale};

const TITLE: &str = "Stadium";
/// After a longer pause, such as a minimised window's, time carries on from where it stopped.
const LONGEST_FRAME_SECONDS: f32 = 1.0;

pub struct Session {
    gui: Gui,
    window: Arc<Window>,
    input: Input,
    inherited_keys: InheritedKeys,
    /// `None` before a scene's first frame.
    last_frame: Option<Instant>,
    /// As the desktop last told it. Asking panics once another program has destroyed the window.
    window_size: [u32; 2],
    /// The scene's, which is 0 while the window is out of sight.
    size: [u32; 2],
    occluded: bool,
    closed: bool,
}

impl Session {
    /// Makes a window of this size in points, or as large as fits the screen. It is still hidden.
    pub fn open(event_loop: &ActiveEventLoop, points: [u32; 2]) -> Result<Self> {
        let attributes = Window::default_attributes()
            .with_title(TITLE)
            .with_inner_size(LogicalSize::<u32>::from(points))
            .with_visible(false);
        let window =
            Arc::new(event_loop.create_window(attributes).context("cannot open a window")?);
        // Wayland names no monitor yet. There, winit applies the compositor's bounds.
        if let Some(screen) = window.current_monitor().map(|monitor| monitor.size())
            && let Some(size) = scale::shrunk_to_screen(window.inner_size().into(), screen.into())
        {
            let _ = window.request_inner_size(PhysicalSize::<u32>::from(size));
        }
        let size = window.inner_size().into();
        Ok(Self {
            gui: Gui::new(&window),
            window,
            input: Input::default(),
            inherited_keys: InheritedKeys::default(),
            last_frame: None,
            window_size: size,
            size,
            occluded: false,
            closed: false,
        })
    }

    pub fn window(&self) -> &Arc<Window> {
        &self.window
    }

    pub fn target(&self, gpu: Gpu) -> Target {
        Target { window: Arc::clone(&self.window), gpu, size: self.size }
    }

    /// Whether the user or the desktop has closed the window.
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// Hands the window to a new scene, which gets none of the last one's input or time.
    pub fn begin_scene(&mut self) {
        self.input.end_frame();
        self.gui.begin_scene();
        self.last_frame = None;
        self.window.set_title(TITLE);
        self.window.request_redraw();
    }

    pub fn handle(&mut self, event: &WindowEvent, scene: &mut impl Scene) -> Result<()> {
        if !self.inherited_keys.admits(event) {
            return Ok(());
        }
        let taken = self.gui.record(&self.window, event);
        self.input.record(event, taken, self.size[1], self.window.scale_factor() as f32);
        self.closed |= matches!(event, WindowEvent::CloseRequested | WindowEvent::Destroyed)
            || self.input.is_down(KeyCode::Escape);
        match event {
            WindowEvent::RedrawRequested => return self.frame(scene),
            WindowEvent::Occluded(occluded) => self.occluded = *occluded,
            WindowEvent::Resized(size) => self.window_size = (*size).into(),
            WindowEvent::Focused(_) | WindowEvent::ScaleFactorChanged { .. } => {}
            _ => return Ok(()),
        }
        self.window.request_redraw();
        Ok(())
    }

    fn frame<S: Scene>(&mut self, scene: &mut S) -> Result<()> {
        let hidden = self.occluded || self.window.is_minimized() == Some(true);
        let size = if hidden { [0, 0] } else { self.window_size };
        if size != self.size {
            self.size = size;
            scene.resize(size)?;
        }
        if size.contains(&0) {
            // Sleep until an event brings the window back.
            return Ok(());
        }

        let now = Instant::now();
        let elapsed = now - self.last_frame.replace(now).unwrap_or(now);
        scene.update(&self.input, elapsed.as_secs_f32().min(LONGEST_FRAME_SECONDS))?;
        self.input.end_frame();
        if S::ANIMATED {
            self.window.request_redraw();
        }
        self.gui.draw(&self.window, size, scene)
    }
}
