//! Playbooks: what can happen, and how people react.

use std::ffi::c_char;
use std::path::Path;

use stadium_controller::Playbook;

use crate::catalogue::StadiumCatalogue;
use crate::error::{StadiumResult, guard};
use crate::pointers::{Strings, create, destroy, lend, rows, shared, text};
use crate::values::{STADIUM_DEFAULT, sport_of};

/// Plays, and the reactions to them. It never changes, so threads may share it.
pub struct StadiumPlaybook {
    pub(crate) playbook: Playbook,
    plays: Vec<StadiumPlay>,
    _names: Strings,
}

/// A kind of event on the field.
#[repr(C)]
pub struct StadiumPlay {
    /// What `stadium_post_play` calls it.
    pub name: *const c_char,
    /// What it adds to its side's score. The crowd keeps none.
    pub points: u32,
    /// The beats a minute of a chant that you should post for everyone with it: 0 to end one, and
    /// `STADIUM_DEFAULT` for none.
    pub tempo: f32,
}

impl StadiumPlaybook {
    fn new(playbook: Playbook) -> Self {
        let mut names = Strings::default();
        let plays = Vec::from_iter(playbook.plays.iter().map(|play| StadiumPlay {
            name: names.add(&play.name),
            points: play.points,
            tempo: play.tempo.unwrap_or(STADIUM_DEFAULT as f32),
        }));
        Self { playbook, plays, _names: names }
    }
}

/// The built-in playbook of a `StadiumSport`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_playbook_builtin(
    sport: u32,
    playbook: *mut *mut StadiumPlaybook,
) -> StadiumResult {
    create(playbook, "playbook", || Ok(StadiumPlaybook::new(Playbook::for_sport(sport_of(sport)?))))
}

/// Reads a playbook, and checks it against the catalogue that it is to run on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_playbook_read(
    path: *const c_char,
    catalogue: *const StadiumCatalogue,
    playbook: *mut *mut StadiumPlaybook,
) -> StadiumResult {
    create(playbook, "playbook", || {
        let read = Playbook::read(text(path, "path")?, &shared(catalogue, "catalogue")?.catalogue);
        read.map(StadiumPlaybook::new).or_else(|error| StadiumResult::File.because(error))
    })
}

/// Like `stadium_playbook_read`, from memory. Errors call the file `name`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_playbook_parse(
    name: *const c_char,
    bytes: *const u8,
    length: usize,
    catalogue: *const StadiumCatalogue,
    playbook: *mut *mut StadiumPlaybook,
) -> StadiumResult {
    create(playbook, "playbook", || {
        let (name, catalogue) = (Path::new(text(name, "name")?), shared(catalogue, "catalogue")?);
        let text = stadium_table::toml_text_of(name, rows(bytes, length, "bytes")?);
        let text = text.or_else(|error| StadiumResult::File.because(error))?;
        Playbook::parse(&text, &catalogue.catalogue).map(StadiumPlaybook::new).or_else(
            |mut error| {
                error.path = Some(name.to_owned());
                StadiumResult::File.because(error)
            },
        )
    })
}

/// Frees a playbook. Crowds that were made with it go on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_playbook_destroy(playbook: *mut StadiumPlaybook) {
    destroy(playbook);
}

/// Lends the plays, for as long as the playbook lives.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_playbook_plays(
    playbook: *const StadiumPlaybook,
    plays: *mut *const StadiumPlay,
    count: *mut usize,
) -> StadiumResult {
    guard(|| lend(plays, count, "plays", &shared(playbook, "playbook")?.plays))
}
