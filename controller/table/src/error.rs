//! Why a file was refused.

use std::path::{Path, PathBuf};

/// A file that cannot be used: which, where in it, and why.
#[derive(Debug, thiserror::Error)]
#[error(
    "{}{}{problem}",
    path.as_ref().map_or(String::new(), |path| format!("{}: ", path.display())),
    line.map_or(String::new(), |line| format!("line {line}: "))
)]
pub struct Error {
    /// The file, unless only its text was given.
    pub path: Option<PathBuf>,
    /// Counted from 1. None where the fault is the whole file's.
    pub line: Option<usize>,
    /// What is wrong.
    pub problem: Problem,
}

/// What is wrong with a file.
#[derive(Debug, thiserror::Error)]
pub enum Problem {
    /// The system would not give its bytes.
    #[error("cannot read it: {0}")]
    Unreadable(std::io::Error),
    /// It is not a table or a TOML file of the right shape.
    #[error("{0}")]
    Malformed(String),
    /// A cell that should hold a number does not, or is ambiguous.
    #[error("{0}")]
    Number(String),
}

impl Problem {
    pub(crate) fn on_line(self, line: usize) -> Error {
        Error { path: None, line: Some(line), problem: self }
    }

    pub(crate) fn in_file(self, path: &Path) -> Error {
        Error { path: Some(path.to_owned()), line: None, problem: self }
    }
}
