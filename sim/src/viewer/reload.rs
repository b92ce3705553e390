//! Reads the playbook again whenever it is saved.

use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::Result;
use egui::{Align2, Color32, Context, Window};
use stadium_game::Show;

use crate::output::note;
use crate::people::read_playbook;
use crate::window::{MARGIN, scrolled};

pub struct Reload {
    path: PathBuf,
    /// When the file that was read last had been saved, and its length.
    seen: Option<(SystemTime, u64)>,
    /// Why that was refused. The crowd keeps its playbook meanwhile.
    refusal: Option<String>,
}

impl Reload {
    pub fn new(path: PathBuf) -> Self {
        let reload = Self { path, seen: None, refusal: None };
        Self { seen: reload.stamp(), ..reload }
    }

    pub fn update(&mut self, show: &mut Show) {
        // An editor may take the file away for a moment as it saves.
        let Some(stamp) = self.stamp().filter(|&stamp| Some(stamp) != self.seen) else { return };
        self.seen = Some(stamp);
        self.refusal = self.read(show).err().map(|error| format!("{error:#}"));
        match &self.refusal {
            Some(refusal) => note!("{refusal}"),
            None => note!("Read {} again.", self.path.display()),
        }
    }

    pub fn lay_out(&self, context: &Context) {
        if let Some(refusal) = &self.refusal {
            let panel =
                Window::new("The playbook has mistakes").anchor(Align2::CENTER_TOP, [0.0, MARGIN]);
            panel
                .resizable(false)
                .show(context, scrolled(|ui| drop(ui.colored_label(Color32::ORANGE, refusal))));
        }
    }

    fn read(&self, show: &mut Show) -> Result<()> {
        Ok(show.set_playbook(&read_playbook(&self.path, show.crowd().catalogue())?)?)
    }

    fn stamp(&self) -> Option<(SystemTime, u64)> {
        let metadata = self.path.metadata().ok()?;
        Some((metadata.modified().ok()?, metadata.len()))
    }
}
