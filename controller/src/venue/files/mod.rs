//! Venue files: a `venue.toml`, or a seat CSV alone. `docs/venues.md` describes both.

mod appearance;
mod bowl;
pub(super) mod description;
mod error;
mod layout;
mod model;
mod rear;
mod seat_list;
mod sections;
mod space;
mod stand;
mod standing;
#[cfg(test)]
mod tests;
mod write;

use std::path::{Path, PathBuf};

use self::description::Seats;
pub use self::error::{Cause, FileError};
use self::layout::Draft;
pub use self::space::{ReadOptions, Unit, UpAxis, Walkways};
use super::Venue;
use stadium_table::{NO_BREAK_SPACE, read_text, text_of};

/// The version of `venue.toml` that is read and written.
const VERSION: i64 = 1;

impl Venue {
    /// Reads a `venue.toml`, a folder that holds one, or a seat CSV alone.
    ///
    /// Whatever the file leaves out is worked out from its seats: rows, facing, decks, aisles and
    /// the field. A seat CSV alone also gets concourses and exits, unless [`ReadOptions::walkways`]
    /// says otherwise. The order in which seats are listed changes nothing.
    ///
    /// ```no_run
    /// use stadium_controller::Crowd;
    /// use stadium_controller::venue::{ReadOptions, Unit, UpAxis, Venue};
    ///
    /// let options = ReadOptions::default().units(Unit::Centimetre).up(UpAxis::Z);
    /// let crowd = Crowd::builder(Venue::read("seats.csv", options)?).build()?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn read(path: impl AsRef<Path>, options: ReadOptions) -> Result<Self, FileError> {
        Self::read_with_files(path, options).map(|(venue, _)| venue)
    }

    /// Like [`read`](Self::read), and also returns every file that it opened, for a host that
    /// watches them or must not write over them.
    pub fn read_with_files(
        path: impl AsRef<Path>,
        options: ReadOptions,
    ) -> Result<(Self, Vec<PathBuf>), FileError> {
        let path = &file_at(path.as_ref());
        let (venue, mut files) = Self::from_text(path, &read_text(path)?, Seats::OnDisk, options)?;
        files.insert(0, path.clone());
        Ok((venue, files))
    }

    /// Like [`read`](Self::read), for the bytes of a `venue.toml` or a seat CSV. It opens no file.
    /// Errors call it `name`. If it names a seat CSV, `seats` is that file's bytes.
    pub fn parse(
        name: impl AsRef<Path>,
        bytes: &[u8],
        seats: Option<&[u8]>,
        options: ReadOptions,
    ) -> Result<Self, FileError> {
        let text = text_of(name.as_ref(), bytes)?;
        Ok(Self::from_text(name.as_ref(), &text, Seats::InMemory(seats), options)?.0)
    }

    /// Returns the venue, and the other files that it names.
    fn from_text(
        path: &Path,
        text: &str,
        seats: Seats,
        options: ReadOptions,
    ) -> Result<(Self, Vec<PathBuf>), FileError> {
        let read = if is_description(path, text) {
            description::read(path, &text.replace(NO_BREAK_SPACE, " "), seats, options)
        } else {
            let mut draft = Draft::new(path, options);
            draft.lay_walkways = options.walkways == Walkways::Auto;
            seat_list::read(path, text, &mut draft).and_then(|()| Ok((draft.finish()?, Vec::new())))
        };
        read.map_err(|error| error.in_file(path))
    }
}

impl ReadOptions {
    /// The unit and the up axis in which [`Venue::read`] takes this file's numbers, for other data that
    /// was made beside it.
    pub fn space_of(self, path: impl AsRef<Path>) -> Result<(Unit, UpAxis), FileError> {
        let path = &file_at(path.as_ref());
        let text = read_text(path)?.replace(NO_BREAK_SPACE, " ");
        let Self { units, up, .. } = match is_description(path, &text) {
            true => description::options(&text, self).map_err(|error| error.in_file(path))?,
            false => self,
        };
        Ok((units.unwrap_or_default(), up.unwrap_or_default()))
    }
}

fn file_at(path: &Path) -> PathBuf {
    if path.is_dir() { path.join("venue.toml") } else { path.to_owned() }
}

/// Some editors add `.txt` to any name, so the text is asked too.
fn is_description(path: &Path, text: &str) -> bool {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let first = lines.find(|line| !line.starts_with('#')).and_then(|line| line.split_once('='));
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
        || first.is_some_and(|(key, _)| key.trim() == "version")
}
