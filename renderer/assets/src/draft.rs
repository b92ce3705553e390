//! A file that takes its name only when it is whole. This is no part of the public API.
//!
//! On Linux a draft has no name at all, so however the process ends, nothing is left. Where the
//! system or the file system cannot do that, it is a hidden file that only a kill leaves behind.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile, TempPath};

/// How a hidden draft's name ends.
pub(crate) const ENDING: &str = ".draft";

/// Dropped before [`finish`](Self::finish), it leaves an older file of its name as it was.
pub struct Draft {
    file: File,
    path: PathBuf,
    hidden: Option<TempPath>,
}

impl Draft {
    /// Starts the file that is to be at `path`.
    pub fn of(path: &Path) -> io::Result<Self> {
        let (file, hidden) = match nameless::create(folder_of(path)) {
            Some(file) => (file, None),
            // `File::create_new` gives the usual permissions; a temporary file's are private.
            None => {
                let (file, hidden) = hide(path, |name| File::create_new(name))?.into_parts();
                (file, Some(hidden))
            }
        };
        Ok(Self { file, path: path.to_owned(), hidden })
    }

    /// Gives it its name.
    pub fn finish(self) -> io::Result<()> {
        // A network file system may tell of a full disk only now.
        self.file.sync_data()?;
        // A link cannot replace a file, so it goes by way of a hidden name.
        let link = || hide(&self.path, |name| nameless::link(&self.file, name));
        let hidden = match self.hidden {
            Some(hidden) => hidden,
            None => link()?.into_temp_path(),
        };
        drop(self.file);
        Ok(hidden.persist(&self.path)?)
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// The folder that a file is in, which for a bare name is the working one.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn hide<T>(path: &Path, make: impl FnMut(&Path) -> io::Result<T>) -> io::Result<NamedTempFile<T>> {
    Builder::new().prefix(".stadium-").suffix(ENDING).make_in(folder_of(path), make)
}

#[cfg(target_os = "linux")]
mod nameless {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};

    use super::*;

    pub fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(open(folder, flags, Mode::from_raw_mode(0o666)).ok()?);
        // Without /proc it could never be given a name.
        handle(&file).exists().then_some(file)
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(linkat(CWD, handle(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn handle(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }
}

#[cfg(not(target_os = "linux"))]
mod nameless {
    use super::*;

    pub fn create(_: &Path) -> Option<File> {
        None
    }

    pub fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
