//! Why a file was refused.

use std::fmt;
use std::path::{Path, PathBuf};

use stadium_table::Problem;

use super::{Unit, UpAxis};

/// A file that cannot be used: which, where in it, and why.
#[derive(Debug)]
#[non_exhaustive]
pub struct FileError {
    /// The file, unless only its text was given.
    pub path: Option<PathBuf>,
    /// Counted from 1. None where the fault is the whole file's.
    pub line: Option<usize>,
    /// What is wrong.
    pub cause: Cause,
}

/// What is wrong with a file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The system would not give its bytes.
    #[error("cannot read it: {0}")]
    Unreadable(std::io::Error),
    /// It is not a table or a TOML file of the right shape.
    #[error("{0}")]
    Malformed(String),
    /// A value is missing, ambiguous or out of its range.
    #[error("{0}")]
    Value(String),
    /// It is of a version of the format that this release does not know.
    #[error("this is version {0} of the format, and only version 1 can be read")]
    Version(i64),
    /// One seat is listed twice, or two are in one place.
    #[error("{0}")]
    Clash(String),
    /// The seats only make sense in other units, or with another axis up.
    #[error("{evidence}")]
    #[non_exhaustive]
    Scale {
        /// What was measured, and what follows from it.
        evidence: String,
        /// The unit that would fit, if the one used does not and another does.
        units: Option<Unit>,
        /// The axis that would fit, if the one used does not.
        up: Option<UpAxis>,
    },
}

impl Cause {
    pub(crate) fn on_line(self, line: usize) -> FileError {
        FileError { path: None, line: Some(line), cause: self }
    }

    pub(crate) fn in_file(self, path: &Path) -> FileError {
        FileError { path: Some(path.to_owned()), line: None, cause: self }
    }
}

impl From<crate::Error> for Cause {
    fn from(error: crate::Error) -> Self {
        match error {
            crate::Error::Venue(text) => Self::Value(text),
            error => Self::Value(error.to_string()),
        }
    }
}

impl From<Problem> for Cause {
    fn from(problem: Problem) -> Self {
        match problem {
            Problem::Unreadable(error) => Self::Unreadable(error),
            Problem::Malformed(why) => Self::Malformed(why),
            Problem::Number(why) => Self::Value(why),
        }
    }
}

impl From<stadium_table::Error> for FileError {
    fn from(stadium_table::Error { path, line, problem }: stadium_table::Error) -> Self {
        Self { path, line, cause: problem.into() }
    }
}

impl FileError {
    /// Names the file, unless the fault is known to be in another.
    pub(crate) fn in_file(self, path: &Path) -> Self {
        Self { path: self.path.or_else(|| Some(path.to_owned())), ..self }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some(path) = &self.path {
            write!(out, "{}: ", path.display())?;
        }
        if let Some(line) = self.line {
            write!(out, "line {line}: ")?;
        }
        self.cause.fmt(out)
    }
}

impl std::error::Error for FileError {}
