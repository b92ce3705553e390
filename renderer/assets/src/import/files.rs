//! Finding models, and reading what they refer to without leaving their folders.

use std::cell::RefCell;
use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;

use super::error::{Fault, Result};
use super::limits::{BYTES, Tally};

const EXTENSIONS: [&str; 4] = ["gltf", "glb", "vrm", "fbx"];

/// Whether a path has the extension of a model that can be imported.
pub fn is_model(path: &Path) -> bool {
    path.extension().is_some_and(|found| EXTENSIONS.iter().any(|e| found.eq_ignore_ascii_case(e)))
}

/// A file itself, or the models in and under a folder, in order of name, but for hidden ones.
pub fn models(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    // Links to folders are not followed, since they may lead in a circle.
    let entries = WalkDir::new(path).min_depth(1).sort_by_file_name().into_iter();
    let mut found = Vec::new();
    for entry in entries.filter_entry(|it| !it.file_name().as_encoded_bytes().starts_with(b".")) {
        let entry = entry.map_err(io::Error::from)?;
        if !entry.file_type().is_dir() && is_model(entry.path()) {
            found.push(entry.into_path());
        }
    }
    if found.is_empty() { Err(Fault::NoModels) } else { Ok(found) }
}

/// The folder of a model.
pub struct Folder {
    root: PathBuf,
    allow_outside: bool,
    bytes: Tally,
    opened: RefCell<Vec<PathBuf>>,
}

impl Folder {
    /// Lends a model's folder to `read`. Returns its result, and the files that it opened whether
    /// or not it failed.
    pub fn visit<T>(
        model: &Path,
        allow_outside: bool,
        read: impl FnOnce(&Self) -> Result<T>,
    ) -> (Result<T>, Vec<PathBuf>) {
        let root = match model.with_file_name(".").canonicalize() {
            Ok(root) => root,
            Err(error) => return (Err(error.into()), Vec::new()),
        };
        let folder =
            Self { root, allow_outside, bytes: Tally::of(BYTES), opened: RefCell::default() };
        (read(&folder), folder.opened.into_inner())
    }

    /// The model, or a file that it needs. A pipe or a device would never end.
    pub fn take(&self, path: &Path) -> Result<Vec<u8>> {
        let found = fs::metadata(path)?;
        if !found.is_file() {
            return Err(io::Error::other("it is not a plain file").into());
        }
        self.opened.borrow_mut().push(path.to_owned());
        self.bytes.add(found.len())?;
        Ok(fs::read(path)?)
    }

    /// A file that the model names, with either kind of slash.
    pub fn read(&self, name: &str) -> Result<Vec<u8>> {
        let path = self.root.join(name.replace('\\', "/"));
        let confine = |path: &Path| {
            let inside = self.allow_outside || path.starts_with(&self.root);
            inside.then_some(()).ok_or_else(|| Fault::Outside(name.to_owned()))
        };
        let needs = |cause| Fault::Needs { name: name.to_owned(), cause };
        // First by the words alone, so that nothing outside is even looked for; then through links.
        confine(&without_dots(&path))?;
        let found = path.canonicalize().or_else(|cause| self.respelled(&path).ok_or(cause));
        let path = found.map_err(needs)?;
        confine(&path)?;
        self.take(&path).map_err(|fault| match fault {
            Fault::Io(cause) => needs(cause),
            fault => fault,
        })
    }

    /// Windows and macOS ignore case and how accents are composed, so models made there may too.
    fn respelled(&self, path: &Path) -> Option<PathBuf> {
        let plain = |name: &OsStr| name.to_string_lossy().to_lowercase().nfc().collect::<String>();
        let mut found = self.root.clone();
        for name in without_dots(path).strip_prefix(&self.root).ok()? {
            let entries = fs::read_dir(&found).ok()?.flatten();
            let alike = entries.filter(|entry| plain(&entry.file_name()) == plain(name));
            found = alike.map(|entry| entry.path()).min()?;
        }
        found.canonicalize().ok()
    }
}

fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in path.components() {
        match component {
            Component::ParentDir => _ = plain.pop(),
            other => plain.push(other),
        }
    }
    plain
}
