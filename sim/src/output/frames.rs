//! A folder of numbered frames.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// Five digits name this many.
pub const MOST_FRAMES: u32 = 100_000;

pub fn path(folder: &Path, frame: u32, extension: &str) -> PathBuf {
    folder.join(name(frame, extension))
}

/// The frames in a folder from number `first` on, in order. A folder that is not there has none.
pub fn list_from(folder: &Path, first: u32, extension: &str) -> Result<Vec<PathBuf>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let entries =
        entries.with_context(|| format!("cannot list the folder {}", folder.display()))?;
    let mut frames: Vec<_> = entries
        .iter()
        .filter_map(|entry| number(entry.file_name().to_str()?, extension))
        .filter(|frame| (first..MOST_FRAMES).contains(frame))
        .map(|frame| path(folder, frame, extension))
        .filter(|path| path.is_file())
        .collect();
    frames.sort();
    Ok(frames)
}

pub fn remove(frames: &[PathBuf]) -> Result<()> {
    frames.iter().try_for_each(|frame| match fs::remove_file(frame) {
        // Another job of the same render got there first.
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        outcome => outcome.with_context(|| format!("cannot remove {}", frame.display())),
    })
}

fn name(frame: u32, extension: &str) -> String {
    format!("{frame:05}.{extension}")
}

/// Only a name that [`name`] gives is a frame's: `7.png` is somebody else's file.
fn number(file_name: &str, extension: &str) -> Option<u32> {
    let frame = file_name.split_once('.')?.0.parse().ok()?;
    (name(frame, extension) == file_name).then_some(frame)
}
