//! The ballpark as the window shows it: its keys, its clock and its panels.

mod keys;
mod loaded;
mod panels;
mod picking;
mod playback;
mod reload;
mod stats_panel;
#[cfg(test)]
mod tests;
mod timeline;

use std::sync::Arc;

use anyhow::Result;
use clap::ValueEnum;
use stadium_controller::Team;
use stadium_renderer::{Camera, Overlay};
use stadium_scenery::ballpark::Floors;
use stadium_scenery::cameras::{BuiltIn, CameraChoice};

use self::keys::Action;
pub use self::loaded::{Loaded, quality_for};
use self::picking::Picking;
use self::playback::{Control, Playback};
use self::reload::Reload;
use crate::broadcast::{Broadcast, Shot};
use crate::flags::{ColouringChoice, LightChoice, Look, PictureArgs};
use crate::output::StatsArgs;
use crate::window::{CameraRig, Input, Scene, Target, Window};

pub struct Viewer {
    window: Arc<Window>,
    broadcast: Broadcast,
    stats: StatsArgs,
    rig: CameraRig,
    floors: Floors,
    picking: Picking,
    look: Look,
    /// The camera that culling is frozen at.
    frozen: Option<Camera>,
    /// The last frame's light and colouring, and whether it was frozen.
    last_look: Option<(LightChoice, ColouringChoice, bool)>,
    playback: Playback,
    reload: Option<Reload>,
    panels_shown: bool,
    /// Statistics cost a pass, so they are gathered only while somebody reads them.
    stats_open: bool,
    director_open: bool,
    /// The side that an event fired from the panel favours.
    favoured: Team,
    /// What the panels asked for since the last update.
    requests: Vec<Action>,
}

impl Viewer {
    pub fn open(loaded: Loaded, Target { window, gpu, size }: Target) -> Result<Self> {
        let Loaded { content, floors, picture, stats, playback, reload } = loaded;
        let picture = PictureArgs { size, ..picture };
        let broadcast = Broadcast::new(gpu, content, &picture, &stats)?;
        let camera =
            picture.fixed_camera()?.unwrap_or(CameraChoice::BuiltIn(broadcast.cameras()[0]));
        let mut viewer = Self {
            window,
            rig: CameraRig::new(broadcast.camera(camera)),
            broadcast,
            stats,
            floors,
            look: picture.look,
            picking: Picking::default(),
            frozen: None,
            last_look: None,
            playback,
            reload,
            panels_shown: true,
            stats_open: false,
            director_open: false,
            favoured: Team::Home,
            requests: Vec::new(),
        };
        if let CameraChoice::BuiltIn(camera) = camera {
            viewer.cut_to(camera);
        }
        Ok(viewer)
    }

    fn act(&mut self, action: Action) -> Result<()> {
        if matches!(action, Action::StagedCut | Action::BiggestPlay | Action::Fire(_)) {
            // The past cannot be changed.
            self.playback.control(&mut self.broadcast.show, Control::Live)?;
            if !self.playback.has_live_game() {
                return Ok(());
            }
        }
        match action {
            Action::Cut(index) => self.cut_to(self.broadcast.cameras()[index]),
            Action::StagedCut => {
                self.cut_to(BuiltIn::Closeup);
                self.broadcast.stage_cheer(&self.rig.camera)?;
            }
            Action::BiggestPlay => {
                let show = &mut self.broadcast.show;
                show.biggest_play().into_iter().for_each(|play| show.fire(&play, Team::Home));
            }
            Action::Fire(event) => self.broadcast.show.fire(&event, self.favoured),
            Action::Time(control) => self.playback.control(&mut self.broadcast.show, control)?,
            Action::Freeze => self.frozen = self.frozen.xor(Some(self.rig.camera)),
            Action::NextLight => self.look.light = Some(next(self.light())),
            Action::NextColouring => self.look.show = next(self.look.show),
            Action::Stats => self.stats_open = !self.stats_open,
            Action::Director => self.director_open = !self.director_open,
            Action::Decals => self.picking.stickers.is_open ^= true,
            Action::Panels => self.panels_shown = !self.panels_shown,
        }
        Ok(())
    }

    fn light(&self) -> LightChoice {
        self.look.light_for(self.broadcast.show.game().sport())
    }

    fn cut_to(&mut self, camera: BuiltIn) {
        self.rig.cut_to(self.broadcast.camera(CameraChoice::BuiltIn(camera)));
        self.window.set_title(&format!("Stadium: {}", camera.name().to_owned()));
    }
}

impl Scene for Viewer {
    fn update(&mut self, input: &Input, seconds: f32) -> Result<()> {
        self.picking.update(input.click, &self.rig.camera, &mut self.broadcast)?;
        self.reload.iter_mut().for_each(|reload| reload.update(&mut self.broadcast.show));
        self.playback.play(&mut self.broadcast.show, seconds.into())?;
        // After the step, so that a staged cut lands on the frame that is about to be drawn.
        let mut actions = std::mem::take(&mut self.requests);
        actions.extend(input.pressed.iter().copied().filter_map(keys::action_of));
        actions.into_iter().try_for_each(|action| self.act(action))?;
        self.rig.steer(input, seconds, |point| self.floors.height_under(point));
        Ok(())
    }

    fn panels(&mut self, ui: &mut egui::Ui) {
        let context = ui.ctx();
        if self.panels_shown {
            self.lay_out(context);
        }
        self.reload.iter().for_each(|reload| reload.lay_out(context));
        self.picking.lay_out(context, self.panels_shown, &self.rig.camera, &mut self.broadcast);
    }

    fn draw(&mut self, overlay: Overlay) -> Result<()> {
        // Earlier frames of another look would take seconds to fade on a slow device.
        let look = (self.light(), self.look.show, self.frozen.is_some());
        let shot = Shot {
            cut: self.rig.take_cut()
                | self.playback.take_jump()
                | (self.last_look.replace(look) != Some(look)),
            frozen: self.frozen,
            statistics: self.stats.wanted() || (self.panels_shown && self.stats_open),
            ..Shot::new(self.rig.camera, self.look)
        };
        self.broadcast.present(&shot, overlay)
    }

    fn resize(&mut self, size: [u32; 2]) -> Result<()> {
        self.broadcast.resize(size)
    }

    fn finish(mut self) -> Result<()> {
        self.playback.finish(&mut self.broadcast.show)?;
        self.broadcast.finish(&self.stats)
    }
}

fn next<T: ValueEnum + Copy + PartialEq>(value: T) -> T {
    let mut after = T::value_variants().iter().cycle().skip_while(|other| **other != value);
    after.nth(1).copied().unwrap_or(value)
}
