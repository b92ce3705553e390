//! The inspector's window: one subject, pickers and a scrub bar.

use std::sync::Arc;

use anyhow::Result;
use egui::{Align2, ComboBox, Grid, Slider, SliderClamping, Ui};
use glam::{Vec3, vec3};
use stadium_assets::pack::{LODS, Pack};
use stadium_assets::teams::Teams;
use stadium_controller::ModelId;
use stadium_renderer::{Camera, Colouring, Overlay};

use super::picks::Names;
use super::studio::{ShotSettings, Studio};
use super::subject::{Subject, model_for, motion_for, prop_set};
use crate::window::{
    CameraRig, Input, KeyCode, MARGIN, Scene, Target, Window, corner_panel, list_keys,
};

const CAMERA: Camera = Camera::new(vec3(0.0, 1.4, 5.4), vec3(0.0, 1.15, 0.0), 0.55);
const KEYS: [(&str, &str); 3] =
    [("Space", "play, pause"), ("Left Right", "model"), ("Up Down", "motion")];
const COLOURINGS: [(Colouring, &str); 2] =
    [(Colouring::Shaded, "shaded"), (Colouring::Chunk, "chunks")];

pub struct Inspector {
    window: Arc<Window>,
    /// Of the window, in pixels.
    height: u32,
    studio: Studio,
    pack: Pack,
    names: Names,
    rig: CameraRig,
    subject: Subject,
    /// As last drawn.
    drawn: Option<Subject>,
    playing: bool,
    /// Whether the LOD follows the size on screen, as it does in the stands.
    automatic_lod: bool,
    show: Colouring<'static>,
}

impl Inspector {
    pub fn open(
        Target { window, gpu, size }: Target,
        pack: Pack,
        teams: &Teams,
        subject: Subject,
    ) -> Result<Self> {
        Ok(Self {
            studio: Studio::open(gpu, &pack, teams, size, 1)?,
            window,
            height: size[1],
            names: Names::of(&pack.catalogue),
            pack,
            rig: CameraRig::new(CAMERA),
            subject,
            drawn: None,
            playing: true,
            automatic_lod: false,
            show: Colouring::Shaded,
        })
    }

    fn pixels_per_metre(&self) -> f32 {
        let Camera { eye, fov, .. } = self.rig.camera;
        let distance = eye.distance(self.pack.models[self.subject.model].centre);
        self.height as f32 / (2.0 * distance * (fov / 2.0).tan())
    }

    fn pickers(&mut self, ui: &mut Ui) {
        let Self { subject, names, .. } = self;
        let (catalogue, before) = (&self.pack.catalogue, *subject);
        picker(ui, "model", &mut subject.model, &names.models);
        picker(ui, "motion", &mut subject.motion, &names.motions);
        picker(ui, "face", &mut subject.face, &names.faces);
        let props: Vec<_> =
            ["the motion's".to_owned()].into_iter().chain(names.props.clone()).collect();
        let mut prop = subject.prop.map_or(0, |row| row + 1);
        picker(ui, "prop", &mut prop, &props);
        subject.prop = prop.checked_sub(1);
        picker(ui, "team and placard", &mut subject.pattern, &names.patterns);

        let (model, prop) = (&catalogue.models[subject.model], prop_set(catalogue, subject.prop));
        if subject.prop != before.prop {
            subject.motion = motion_for(catalogue, Some(model), prop);
        }
        ui.label("palette");
        ui.add(Slider::new(&mut subject.palette, 0..=usize::from(model.palettes) - 1));
        ui.end_row();
        if !model.props.contains(subject.props(catalogue)) {
            ui.label("lacks the prop");
            if ui.button("find a model with it").clicked() {
                subject.model = model_for(catalogue, &catalogue.motions[subject.motion], prop);
            }
            ui.end_row();
        }
    }

    fn detail(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let slider = Slider::new(&mut self.subject.lod, 0..=LODS - 1).text("LOD");
            self.automatic_lod &= !ui.add(slider).changed();
            ui.checkbox(&mut self.automatic_lod, "by size");
        });
        ui.label(self.subject.lod_facts(&self.pack).join(", "));
        let height = self.pack.models[self.subject.model].height * self.pixels_per_metre();
        ui.label(format!("now {height:.0} px tall"));
        ui.horizontal(|ui| {
            for (show, name) in COLOURINGS {
                ui.selectable_value(&mut self.show, show, name);
            }
        });
    }

    fn scrub_bar(&mut self, ui: &mut Ui) {
        if ui.button(if self.playing { "pause" } else { "play" }).clicked() {
            self.playing = !self.playing;
        }
        ui.spacing_mut().slider_width = ui.ctx().content_rect().width() * 0.4;
        let slider = Slider::new(&mut self.subject.phase, 0.0..=1.0)
            .clamping(SliderClamping::Edits)
            .fixed_decimals(2)
            .text("phase");
        self.playing &= !ui.add(slider).is_pointer_button_down_on();
    }
}

impl Scene for Inspector {
    fn update(&mut self, input: &Input, seconds: f32) -> Result<()> {
        let step =
            |row: &mut usize, rows: &[String], by| *row = (*row + rows.len() - 1 + by) % rows.len();
        for key in &input.pressed {
            match key {
                KeyCode::Space => self.playing = !self.playing,
                KeyCode::ArrowLeft => step(&mut self.subject.model, &self.names.models, 0),
                KeyCode::ArrowRight => step(&mut self.subject.model, &self.names.models, 2),
                KeyCode::ArrowUp => step(&mut self.subject.motion, &self.names.motions, 0),
                KeyCode::ArrowDown => step(&mut self.subject.motion, &self.names.motions, 2),
                _ => {}
            }
        }
        if self.playing {
            let length = self.pack.catalogue.motions[self.subject.motion].seconds;
            self.subject.phase = (self.subject.phase + seconds / length).fract();
        }
        self.rig.steer(input, seconds, |_| 0.0);
        if self.automatic_lod {
            let (lods, scale) =
                (self.pack.lods_of(ModelId(self.subject.model as u16)), self.pixels_per_metre());
            self.subject.lod = lods.iter().rposition(|lod| lod.error * scale <= 1.0).unwrap_or(0);
        }
        Ok(())
    }

    fn panels(&mut self, ui: &mut Ui) {
        let context = ui.ctx();
        corner_panel(context, "Show", Align2::LEFT_TOP, |ui| {
            Grid::new("pickers").show(ui, |ui| self.pickers(ui));
            ui.add_space(MARGIN);
            self.detail(ui);
        });
        corner_panel(context, "Keys", Align2::RIGHT_TOP, |ui| {
            list_keys(ui, KEYS.into_iter().chain(CameraRig::KEYS));
        });
        let time = egui::Window::new("Time").anchor(Align2::CENTER_BOTTOM, [0.0, -MARGIN]);
        time.auto_sized().title_bar(false).show(context, |ui| {
            ui.horizontal(|ui| self.scrub_bar(ui));
        });
    }

    fn draw(&mut self, overlay: Overlay) -> Result<()> {
        let picked = Subject { phase: 0.0, ..self.subject };
        let changed = self.drawn.replace(picked) != Some(picked);
        if changed {
            let (model, motion) =
                (&self.names.models[picked.model], &self.names.motions[picked.motion]);
            self.window.set_title(&format!("Stadium: {model}, {motion}"));
        }
        let cut = self.rig.take_cut() || changed;
        let take = ShotSettings { camera: self.rig.camera, cut, samples: 1, show: self.show };
        self.studio.draw(&[(self.subject, Vec3::ZERO)], &take, Some(overlay))
    }

    fn resize(&mut self, size: [u32; 2]) -> Result<()> {
        self.height = size[1];
        Ok(self.studio.renderer.resize(size)?)
    }

    fn finish(self) -> Result<()> {
        Ok(self.studio.renderer.finish()?)
    }
}

/// A row of the pickers' table.
fn picker(ui: &mut Ui, label: &str, row: &mut usize, names: &[String]) {
    ui.label(label);
    let list = ComboBox::from_id_salt(label).width(170.0).height(420.0);
    list.show_index(ui, row, names.len(), |row| names[row].as_str());
    ui.end_row();
}
