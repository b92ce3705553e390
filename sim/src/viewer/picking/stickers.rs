//! The panel that chooses what a click sticks on, and takes it off again.

use std::path::Path;

use anyhow::Result;
use egui::{Align2, Button, Color32, ComboBox, Context, Slider, TextEdit, Ui, Window};
use glam::{Vec3, vec3};
use indicatif::HumanCount;
use stadium_assets::decals::DecalBox;
use stadium_renderer::Decals;

use super::pick::PickHit;
use crate::broadcast::Broadcast;
use crate::viewer::timeline;
use crate::window::{MARGIN, scrolled};

/// In metres.
const WIDTHS: [f32; 2] = [0.03, 5.0];
const USUAL_WIDTH: f32 = 0.15;
/// A box's depth over its width: enough to go round a limb, and too little to reach through it.
const DEPTH_ON_PEOPLE: f32 = 0.8;
const DEPTH_ON_SCENERY: f32 = 0.4;

pub struct Stickers {
    pub is_open: bool,
    picture: usize,
    width: f32,
    path: String,
}

impl Default for Stickers {
    fn default() -> Self {
        Self { is_open: false, picture: 0, width: USUAL_WIDTH, path: String::new() }
    }
}

impl Stickers {
    /// `way` is the ray, of unit length.
    pub(super) fn stick(&self, hit: Option<PickHit>, way: Vec3, on: &mut Broadcast) -> Result<()> {
        on.decals.notice = hit.is_none().then(|| "there is only sky there".to_owned());
        let Some(PickHit { point, normal, person, .. }) = hit else { return Ok(()) };
        let size = |depth: f32| vec3(1.0, 1.0, depth) * self.width;
        let up = if normal.y.abs() > 0.9 { way } else { Vec3::Y };
        if let Some(record) = person {
            // One small triangle says little of how a body lies, so the box leans toward the eye.
            let at = DecalBox::new(point, normal - way, up, size(DEPTH_ON_PEOPLE))?;
            on.decals.stick_on_person(self.picture, record, at);
        } else {
            let at = DecalBox::new(point, normal, up, size(DEPTH_ON_SCENERY))?;
            on.decals.stick_on_stands(self.picture, on.show.stands()?, at);
        }
        Ok(())
    }

    pub(super) fn lay_out(&mut self, gui: &Context, broadcast: &mut Broadcast) {
        let mut is_open = self.is_open;
        let panel = Window::new("Decals")
            .resizable(false)
            .anchor(Align2::CENTER_BOTTOM, [0.0, -2.0 * MARGIN - timeline::HEIGHT]);
        panel.default_width(240.0).open(&mut is_open).show(
            gui,
            scrolled(|ui| {
                ui.label("Click a person or the stands.");
                self.choices(ui, broadcast);
                ui.separator();
                removal(ui, broadcast);
                if let Some(notice) = &broadcast.decals.notice {
                    ui.colored_label(Color32::ORANGE, notice);
                }
            }),
        );
        self.is_open = is_open;
    }

    fn choices(&mut self, ui: &mut Ui, broadcast: &mut Broadcast) {
        let decals = &mut broadcast.decals;
        ComboBox::from_label("picture").truncate().show_index(
            ui,
            &mut self.picture,
            decals.pictures.len(),
            |row| decals.pictures[row].0.clone(),
        );
        let width = Slider::new(&mut self.width, WIDTHS[0]..=WIDTHS[1]).logarithmic(true);
        ui.add(width.suffix(" m").text("width"));
        ui.horizontal(|ui| {
            ui.add(
                TextEdit::singleline(&mut self.path).hint_text("a PNG's path").desired_width(180.0),
            );
            if ui.add_enabled(!self.path.is_empty(), Button::new("load")).clicked() {
                let loaded = decals.load(Path::new(self.path.trim()));
                decals.notice = loaded.map(|row| self.picture = row).err().map(|it| it.to_string());
            }
        });
    }
}

fn removal(ui: &mut Ui, broadcast: &mut Broadcast) {
    let count = broadcast.decals.stickers.len();
    ui.horizontal(|ui| {
        ui.label(format!("{count} stuck on"));
        for (text, kept) in [("undo", count.saturating_sub(1)), ("remove all", 0)] {
            if ui.add_enabled(count > 0, Button::new(text)).clicked() {
                for id in broadcast.decals.stickers.split_off(kept) {
                    broadcast.renderer_mut().decals_mut().remove(id);
                }
            }
        }
    });
    let (used, most) = (broadcast.renderer().decals().used(), Decals::BUDGET);
    ui.small(format!(
        "In all: {} of {} decals, {} of {} pictures, {}% of the vertices",
        HumanCount(used.decals as u64),
        HumanCount(most.decals as u64),
        used.pictures,
        most.pictures,
        100 * used.vertices / most.vertices
    ));
}
