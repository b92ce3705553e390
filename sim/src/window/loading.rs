//! The loading screen, and the thread that works behind it.

use std::panic::resume_unwind;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use anyhow::{Context, Result};
use egui::{Color32, ProgressBar, RichText, Ui};
use stadium_renderer::{Gpu, LoadingScreen, Overlay};

use super::{Input, Scene, Target, Window};
use crate::progress::{Reporter, Step};

const BACKGROUND: Color32 = Color32::from_rgb(18, 24, 32);
/// In points.
const BAR_SIZE: [f32; 2] = [360.0, 10.0];
const CONTENT_HEIGHT: f32 = 130.0;

/// Start-up work on a thread of its own.
///
/// A window that closes does not wait for it, and it ends with the process. So it must not use the
/// device, and may write only files that take their names when they are whole, as the cache's do.
pub struct Loader<T> {
    thread: JoinHandle<Result<T>>,
    reporter: Reporter,
}

impl<T: Send + 'static> Loader<T> {
    pub fn spawn(work: impl FnOnce(&Reporter) -> Result<T> + Send + 'static) -> Result<Self> {
        let reporter = Reporter::default();
        let shared = reporter.clone();
        let thread = thread::Builder::new().name("loader".to_owned()).spawn(move || {
            // The last step is the window's own, and stays on screen until the first frame.
            work(&shared).inspect(|_| shared.begin("Starting the renderer"))
        });
        Ok(Self { thread: thread.context("cannot start a thread")?, reporter })
    }
}

pub struct Loading<T> {
    loader: Loader<T>,
    screen: LoadingScreen,
    window: Arc<Window>,
    size: [u32; 2],
    step: Step,
}

impl<T> Loading<T> {
    pub fn new(loader: Loader<T>, Target { window, gpu, size }: Target) -> Result<Self> {
        let loading =
            Self { loader, screen: LoadingScreen::new(gpu)?, window, size, step: Step::default() };
        loading.announce();
        Ok(loading)
    }

    /// Follows the loader, and says whether it is done and its last step has been shown.
    pub fn poll(&mut self) -> bool {
        let (is_done, step) = (self.loader.thread.is_finished(), self.loader.reporter.step());
        if step == self.step {
            return is_done;
        }
        self.step = step;
        self.announce();
        false
    }

    /// What was loaded, and the device to draw it with.
    pub fn into_parts(self) -> Result<(T, Gpu)> {
        let content = self.loader.thread.join().unwrap_or_else(|panic| resume_unwind(panic))?;
        Ok((content, self.screen.finish()?))
    }

    fn announce(&self) {
        // The title shows the progress to someone who has turned to another window meanwhile.
        self.window.set_title(&format!("Stadium: {}...", self.caption()));
        self.window.request_redraw();
    }

    fn caption(&self) -> String {
        let Step { name, percent } = self.step;
        percent.map_or_else(|| name.to_owned(), |percent| format!("{name}, {percent}%"))
    }
}

impl<T> Scene for Loading<T> {
    const ANIMATED: bool = false;

    fn update(&mut self, _: &Input, _: f32) -> Result<()> {
        Ok(())
    }

    fn panels(&mut self, ui: &mut Ui) {
        let window = ui.max_rect();
        ui.painter().rect_filled(window, 0.0, BACKGROUND);
        ui.style_mut().interaction.selectable_labels = false;
        ui.spacing_mut().item_spacing.y = 10.0;
        ui.vertical_centered(|ui| {
            ui.add_space((window.height() - CONTENT_HEIGHT).max(0.0) / 2.0);
            ui.label(RichText::new("Stadium").size(32.0).strong());
            ui.label(RichText::new(self.caption()).size(16.0));
            let [width, height] = BAR_SIZE;
            let bar = ProgressBar::new(f32::from(self.step.percent.unwrap_or(0)) / 100.0);
            let bar = bar.desired_width(width.min(0.8 * window.width())).desired_height(height);
            ui.add_visible(self.step.percent.is_some(), bar);
            ui.label("Esc quits.");
        });
    }

    fn draw(&mut self, overlay: Overlay) -> Result<()> {
        Ok(self.screen.draw(self.size, overlay)?)
    }

    fn resize(&mut self, size: [u32; 2]) -> Result<()> {
        self.size = size;
        Ok(())
    }

    fn finish(self) -> Result<()> {
        Ok(self.screen.finish().map(drop)?)
    }
}
