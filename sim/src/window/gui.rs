//! egui in a window: events go in, and an overlay comes out.

use std::time::Instant;

use anyhow::Result;
use egui::epaint::{ImageDelta, TextureAtlas};
use egui::{Color32, Context, Pos2, RawInput, Rect, TextureId, Vec2, ViewportId};
use stadium_renderer::Overlay;
use winit::event::WindowEvent;

use super::{Scene, Window, scale};

pub struct Gui {
    state: egui_winit::State,
    opened: Instant,
    /// The zoom that fits the window. The user's own, by Ctrl and + or -, lasts until this changes.
    fitted_zoom: f32,
}

impl Gui {
    pub fn new(window: &Window) -> Self {
        let context = Context::default();
        context.set_theme(egui::Theme::Dark);
        context.all_styles_mut(|style| {
            // On a slow device a fade would take seconds.
            style.animation_time = 0.0;
            style.visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(200);
            style.visuals.window_shadow = egui::Shadow::NONE;
        });
        let scale = Some(window.scale_factor() as f32);
        let state = egui_winit::State::new(context, ViewportId::ROOT, window, scale, None, None);
        Self { state, opened: Instant::now(), fitted_zoom: 1.0 }
    }

    /// Adds an event, and says whether a panel takes it.
    pub fn record(&mut self, window: &Window, event: &WindowEvent) -> bool {
        self.state.on_window_event(window, event).consumed
    }

    /// Drops the events that are waiting, and sends the font atlas again for a new renderer.
    pub fn begin_scene(&mut self) {
        self.state.egui_input_mut().events.clear();
        let context = self.state.egui_ctx();
        // Before the first pass there is no atlas, and that pass will send one.
        if context.cumulative_pass_nr() > 0 {
            let atlas = context.fonts(|fonts| fonts.image());
            let whole = ImageDelta::full(atlas, TextureAtlas::texture_options());
            context.tex_manager().write().set(TextureId::default(), whole);
        }
    }

    /// Lays out a scene's panels for a window of this size in pixels, and has the scene drawn.
    pub fn draw(&mut self, window: &Window, size: [u32; 2], scene: &mut impl Scene) -> Result<()> {
        let context = self.state.egui_ctx().clone();
        let events = self.take_input(size, window.scale_factor() as f32);
        let mut output = context.run_ui(events, |ui| scene.panels(ui));
        self.state.handle_platform_output(window, output.platform_output);
        let pixels_per_point = output.pixels_per_point;
        let primitives = &context.tessellate(output.shapes, pixels_per_point);
        let drawn =
            scene.draw(Overlay::new(primitives, &mut output.textures_delta, pixels_per_point));
        output.textures_delta.clear();
        drawn
    }

    /// What `State::take_egui_input` gives, without asking the window its size.
    fn take_input(&mut self, size: [u32; 2], scale_factor: f32) -> RawInput {
        let context = self.state.egui_ctx();
        let zoom = scale::pixels_per_point(size, scale_factor) / scale_factor;
        if std::mem::replace(&mut self.fitted_zoom, zoom) != zoom {
            // `set_zoom_factor` would lay out this frame for the last one's size.
            context.options_mut(|options| options.zoom_factor = zoom);
        }
        let points =
            Vec2::from(size.map(|side| side as f32)) / (scale_factor * context.zoom_factor());
        let input = self.state.egui_input_mut();
        input.time = Some(self.opened.elapsed().as_secs_f64());
        input.screen_rect = Some(Rect::from_min_size(Pos2::ZERO, points));
        let viewport = input.viewports.entry(ViewportId::ROOT).or_default();
        viewport.native_pixels_per_point = Some(scale_factor);
        input.take()
    }
}
