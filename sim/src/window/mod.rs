//! A resizable window with panels, around any [`Scene`].

mod input;
mod rig;

use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result};
use stadium_renderer::Overlay;
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
pub use winit::keyboard::KeyCode;
pub use winit::window::Window;
use winit::window::WindowId;

pub use self::input::Input;
pub use self::rig::Rig;

/// After a longer pause, such as a minimised window's, time carries on from where it stopped.
const LONGEST_FRAME_SECONDS: f32 = 1.0;

/// What a window shows.
pub trait Scene {
    /// Takes the input of the last `seconds`, and moves on by as much.
    fn update(&mut self, input: &Input, seconds: f32) -> Result<()>;

    /// Lays out the panels. egui may ask more than once in a frame.
    fn panels(&mut self, context: &egui::Context);

    /// Draws and presents a frame.
    fn draw(&mut self, overlay: Overlay) -> Result<()>;

    /// Follows the window's size, which is 0 while it is minimised.
    fn resize(&mut self, size: [u32; 2]) -> Result<()>;

    /// Ends the run, while the window still exists.
    fn finish(self) -> Result<()>;
}

/// A connection to the desktop.
pub struct Display(EventLoop<()>);

impl Display {
    /// Fails where there is no display.
    pub fn connect() -> Result<Self> {
        Ok(Self(EventLoop::new().context("there is no display to open a window on")?))
    }

    /// Opens a window, and shows the scene that `open` makes for it until the user closes it.
    pub fn show<S: Scene>(
        self,
        size: [u32; 2],
        open: impl FnOnce(Arc<Window>) -> Result<S>,
    ) -> Result<()> {
        let mut app = App { size, open: Some(open), session: None, outcome: Ok(()) };
        self.0.run_app(&mut app).context("the connection to the display was lost")?;
        app.outcome
    }
}

/// Lists keys and what they do, as a panel's table.
pub fn list_keys<'a>(ui: &mut egui::Ui, keys: impl IntoIterator<Item = (&'a str, &'a str)>) {
    egui::Grid::new("keys").show(ui, |ui| {
        for (key, action) in keys.into_iter().chain([("Esc", "quit")]) {
            ui.strong(key);
            ui.label(action);
            ui.end_row();
        }
    });
}

struct App<S, F> {
    size: [u32; 2],
    open: Option<F>,
    session: Option<Session<S>>,
    outcome: Result<()>,
}

impl<S, F> App<S, F> {
    fn stop_on_error(&mut self, event_loop: &ActiveEventLoop, outcome: Result<()>) {
        if outcome.is_err() {
            self.outcome = outcome;
            self.session = None;
            event_loop.exit();
        }
    }
}

impl<S: Scene, F: FnOnce(Arc<Window>) -> Result<S>> ApplicationHandler for App<S, F> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some(open) = self.open.take() else { return };
        let outcome = Session::open(event_loop, self.size, open);
        let outcome = outcome.map(|session| self.session = Some(session));
        self.stop_on_error(event_loop, outcome);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        // A redraw may still be queued for a window that has been destroyed.
        let Some(session) = self.session.as_mut().filter(|_| !event_loop.exiting()) else { return };
        let outcome = session.handle(&event);
        let closed = matches!(event, WindowEvent::CloseRequested | WindowEvent::Destroyed);
        if closed || session.input.is_down(KeyCode::Escape) {
            event_loop.exit();
        }
        self.stop_on_error(event_loop, outcome);
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        if let Some(session) = self.session.take() {
            self.outcome = session.scene.finish();
        }
    }
}

struct Session<S> {
    scene: S,
    gui: egui_winit::State,
    window: Arc<Window>,
    input: Input,
    opened: Instant,
    last_frame: Instant,
    /// As the desktop last told it. Asking panics once another program has destroyed the window.
    window_size: [u32; 2],
    /// The scene's, which is 0 while the window is out of sight.
    size: [u32; 2],
    occluded: bool,
}

impl<S: Scene> Session<S> {
    fn open(
        event_loop: &ActiveEventLoop,
        [width, height]: [u32; 2],
        open: impl FnOnce(Arc<Window>) -> Result<S>,
    ) -> Result<Self> {
        // It stays hidden through a bake, when it could neither paint nor answer.
        let attributes = Window::default_attributes()
            .with_title("Stadium")
            .with_inner_size(PhysicalSize::new(width, height))
            .with_visible(false);
        let window =
            Arc::new(event_loop.create_window(attributes).context("cannot open a window")?);
        let window_size = window.inner_size().into();
        let scene = open(Arc::clone(&window))?;
        window.set_visible(true);
        window.request_redraw();

        let context = egui::Context::default();
        context.set_theme(egui::Theme::Dark);
        context.all_styles_mut(|style| {
            // On a slow device a fade would take seconds.
            style.animation_time = 0.0;
            style.visuals.widgets.noninteractive.fg_stroke.color = egui::Color32::from_gray(200);
            style.visuals.window_shadow = egui::Shadow::NONE;
        });
        let scale = Some(window.scale_factor() as f32);
        let gui =
            egui_winit::State::new(context, egui::ViewportId::ROOT, &window, scale, None, None);
        let (input, opened, size) = (Input::default(), Instant::now(), [width, height]);
        Ok(Self {
            scene,
            gui,
            window,
            input,
            opened,
            last_frame: opened,
            window_size,
            size,
            occluded: false,
        })
    }

    fn handle(&mut self, event: &WindowEvent) -> Result<()> {
        let taken = self.gui.on_window_event(&self.window, event).consumed;
        self.input.record(event, taken, self.size[1]);
        match event {
            WindowEvent::RedrawRequested => return self.frame(),
            WindowEvent::Occluded(occluded) => self.occluded = *occluded,
            WindowEvent::Resized(size) => self.window_size = (*size).into(),
            WindowEvent::Focused(_) => {}
            _ => return Ok(()),
        }
        self.window.request_redraw();
        Ok(())
    }

    fn frame(&mut self) -> Result<()> {
        let hidden = self.occluded || self.window.is_minimized() == Some(true);
        let size = if hidden { [0, 0] } else { self.window_size };
        if size != self.size {
            self.size = size;
            self.scene.resize(size)?;
        }
        if size.contains(&0) {
            // Sleep until an event brings the window back.
            return Ok(());
        }

        let now = Instant::now();
        let seconds = (now - self.last_frame).as_secs_f32().min(LONGEST_FRAME_SECONDS);
        self.last_frame = now;
        self.scene.update(&self.input, seconds)?;
        self.input.end_frame();

        let context = self.gui.egui_ctx().clone();
        let events = self.take_gui_input();
        let mut output = context.run_ui(events, |ui| self.scene.panels(ui.ctx()));
        self.gui.handle_platform_output(&self.window, output.platform_output);
        let pixels_per_point = output.pixels_per_point;
        let primitives = &context.tessellate(output.shapes, pixels_per_point);
        let textures = &mut output.textures_delta;
        self.window.pre_present_notify();
        let drawn = self.scene.draw(Overlay::new(primitives, textures, pixels_per_point));
        output.textures_delta.clear();
        self.window.request_redraw();
        drawn
    }

    /// What `State::take_egui_input` gives, without asking the window its size.
    fn take_gui_input(&mut self) -> egui::RawInput {
        let scale = egui_winit::pixels_per_point(self.gui.egui_ctx(), &self.window);
        let points = egui::Vec2::from(self.size.map(|side| side as f32)) / scale;
        let input = self.gui.egui_input_mut();
        input.time = Some(self.opened.elapsed().as_secs_f64());
        input.screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, points));
        let viewport = input.viewports.entry(egui::ViewportId::ROOT).or_default();
        viewport.native_pixels_per_point = Some(self.window.scale_factor() as f32);
        input.take()
    }
}
