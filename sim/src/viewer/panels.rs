//! The viewer's panels.

use clap::ValueEnum;
use egui::{Align2, ComboBox, Context, Slider, Ui, Window};
use stadium_controller::Team;
use stadium_game::{GameEvent, Kind};
use stadium_scenery::cameras::spell;

use super::keys::{self, Action};
use super::playback::{Control, SPEEDS};
use super::{Viewer, stats_panel, timeline};
use crate::flags::{F_NUMBERS, FOCUS_METRES, name_of};
use crate::window::{CameraRig, MARGIN, corner_panel, list_keys, scrolled};

/// In points.
const STATS_LEFT: f32 = 240.0;
const DIRECTOR_WIDTH: f32 = 290.0;

impl Viewer {
    pub(super) fn lay_out(&mut self, context: &Context) {
        let panel = |title| Window::new(title).resizable(false);
        corner_panel(context, "Keys", Align2::LEFT_TOP, |ui| {
            list_keys(ui, keys::listed().chain(CameraRig::KEYS));
        });
        let control = timeline::lay_out(context, &self.playback, &self.broadcast.show);
        self.requests.extend(control.map(Action::Time));
        let figures = panel("Figures").default_pos([STATS_LEFT, MARGIN]).auto_sized();
        figures
            .open(&mut self.stats_open)
            .show(context, scrolled(|ui| stats_panel::show(ui, &self.broadcast)));

        let mut open = self.director_open;
        let director = panel("Director").anchor(Align2::RIGHT_BOTTOM, [-MARGIN, -MARGIN]);
        director
            .default_width(DIRECTOR_WIDTH)
            .open(&mut open)
            .show(context, scrolled(|ui| self.director(ui)));
        self.director_open = open;
    }

    fn director(&mut self, ui: &mut Ui) {
        ui.horizontal_wrapped(|ui| {
            for (index, camera) in self.broadcast.cameras().into_iter().enumerate() {
                self.button(ui, camera.name(), Action::Cut(index));
            }
        });
        ui.small(format!("--camera {}", spell(&self.rig.camera)));
        ui.separator();

        ui.horizontal(|ui| {
            ui.label(format!("{:.1} s", self.broadcast.show.frame().time()));
            ui.checkbox(&mut self.playback.paused, "paused");
            self.button(ui, "step", Action::Time(Control::Step));
            // A slider misses a click that is shorter than a frame, as most are on a slow device.
            self.button(ui, "slower", Action::Time(Control::Hasten(0.5)));
            self.button(ui, "faster", Action::Time(Control::Hasten(2.0)));
        });
        let speed = Slider::new(&mut self.playback.speed, SPEEDS[0]..=SPEEDS[1]).logarithmic(true);
        ui.add(speed.clamping(egui::SliderClamping::Edits).text("speed"));
        ui.separator();

        ui.horizontal(|ui| {
            ui.label("An event for");
            for team in Team::ALL {
                ui.selectable_value(&mut self.favoured, team, team.name());
            }
        });
        ui.horizontal_wrapped(|ui| {
            let needs_a_value = [Kind::CloseExit, Kind::OpenExit, Kind::BallTo].map(Kind::name);
            let names = GameEvent::names(self.broadcast.show.crowd().playbook());
            for name in
                Vec::from_iter(names.filter(|it| !needs_a_value.contains(it)).map(str::to_owned))
            {
                self.button(ui, &name, Action::Fire(name.clone()));
            }
        });
        ui.separator();

        let light = self.light();
        choose(ui, "light", self.look.light.insert(light));
        ui.collapsing("Lens and exposure", |ui| self.lens(ui));
        choose(ui, "colour by", &mut self.look.show);
        let lod_error = Slider::new(&mut self.look.lod_error, 0.25..=16.0).logarithmic(true);
        ui.add(lod_error.clamping(egui::SliderClamping::Edits).text("LOD error, pixels"));
        ui.horizontal(|ui| {
            if ui.checkbox(&mut self.frozen.is_some(), "freeze culling").changed() {
                self.requests.push(Action::Freeze);
            }
            ui.checkbox(&mut self.stats_open, "live figures");
        });
    }

    fn lens(&mut self, ui: &mut Ui) {
        let (lens, camera) = (&mut self.look.lens, &self.rig.camera);
        // One that is switched on starts at `usual`.
        let optional =
            |ui: &mut Ui, text, value: &mut Option<f32>, usual, [low, high]: [f32; 2]| {
                ui.horizontal(|ui| {
                    let mut is_on = value.is_some();
                    ui.checkbox(&mut is_on, text);
                    *value = is_on.then(|| value.unwrap_or(usual));
                    value.as_mut().map(|it| ui.add(Slider::new(it, low..=high).logarithmic(true)));
                });
            };
        optional(ui, "f-number", &mut lens.aperture, 2.8, F_NUMBERS);
        optional(ui, "focus, m", &mut lens.focus, camera.eye.distance(camera.target), FOCUS_METRES);
        ui.add(Slider::new(&mut lens.shutter, 0.0..=360.0).text("shutter, degrees"));
        let exposure = Slider::new(&mut self.look.exposure, -6.0..=6.0);
        ui.add(exposure.clamping(egui::SliderClamping::Edits).text("exposure, stops"));
    }

    fn button(&mut self, ui: &mut Ui, text: &str, action: Action) {
        if ui.button(text).clicked() {
            self.requests.push(action);
        }
    }
}

fn choose<T: ValueEnum + Copy + PartialEq>(ui: &mut Ui, label: &str, value: &mut T) {
    ComboBox::from_label(label).selected_text(name_of(*value)).show_ui(ui, |ui| {
        for &choice in T::value_variants() {
            ui.selectable_value(value, choice, name_of(choice));
        }
    });
}
