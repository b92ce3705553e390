//! Finding models, and reading what they refer to without leaving their folders.

mod textures;

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeSet;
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

/// Where models may read besides their own folders.
#[derive(Default)]
pub struct Scope {
    /// The folders that the user named, in canonical form. A model in one may take its textures
    /// from anywhere in it.
    pub named: Vec<PathBuf>,
    pub allow_outside: bool,
}

/// The folder of a model.
pub struct Folder {
    model: PathBuf,
    root: PathBuf,
    /// The outermost named folder that holds the root, or else the root.
    named: PathBuf,
    allow_outside: bool,
    bytes: Tally,
    opened: RefCell<Vec<PathBuf>>,
    /// The files that may be its textures, once one has had to be searched for.
    nearby: OnceCell<Vec<textures::Nearby>>,
    /// Each texture that the search found, with its place.
    pub found_elsewhere: RefCell<BTreeSet<String>>,
}

impl Folder {
    /// Lends a model's folder to `read`. Returns its result, and the files that it opened whether
    /// or not it failed.
    pub fn visit<T>(
        model: &Path,
        allow_outside: bool,
        read: impl FnOnce(&Self) -> Result<T>,
    ) -> (Result<T>, Vec<PathBuf>) {
        Self::visit_within(model, &Scope { allow_outside, ..Scope::default() }, read)
    }

    /// Like [`Self::visit`], for a model that may lie in a named folder.
    pub fn visit_within<T>(
        model: &Path,
        scope: &Scope,
        read: impl FnOnce(&Self) -> Result<T>,
    ) -> (Result<T>, Vec<PathBuf>) {
        let root = match model.with_file_name(".").canonicalize() {
            Ok(root) => root,
            Err(error) => return (Err(error.into()), Vec::new()),
        };
        let named = scope.named.iter().filter(|named| root.starts_with(named)).min();
        let folder = Self {
            model: model.to_owned(),
            named: named.unwrap_or(&root).clone(),
            root,
            allow_outside: scope.allow_outside,
            bytes: Tally::of(BYTES),
            opened: RefCell::default(),
            nearby: OnceCell::new(),
            found_elsewhere: RefCell::default(),
        };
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
        self.read_within(&self.root, name, &self.root.join(name.replace('\\', "/")))
    }

    /// `name` is what the model calls the file.
    fn read_within(&self, bounds: &Path, name: &str, path: &Path) -> Result<Vec<u8>> {
        let confine = |path: &Path| {
            let inside = self.allow_outside || path.starts_with(bounds);
            inside.then_some(()).ok_or_else(|| Fault::Outside(name.to_owned()))
        };
        let needs = |cause| Fault::Needs { name: name.to_owned(), cause };
        // First by the words alone, so that nothing outside is even looked for; then through links.
        confine(&without_dots(path))?;
        let found = path.canonicalize().or_else(|cause| respelled(bounds, path).ok_or(cause));
        let path = found.map_err(needs)?;
        confine(&path)?;
        self.take(&path).map_err(|fault| match fault {
            Fault::Io(cause) => needs(cause),
            fault => fault,
        })
    }
}

/// Windows and macOS ignore case and how accents are composed, so models made there may too.
fn plain(name: &OsStr) -> String {
    name.to_string_lossy().to_lowercase().nfc().collect()
}

fn respelled(within: &Path, path: &Path) -> Option<PathBuf> {
    let mut found = within.to_owned();
    for name in without_dots(path).strip_prefix(within).ok()? {
        let entries = fs::read_dir(&found).ok()?.flatten();
        let alike = entries.filter(|entry| plain(&entry.file_name()) == plain(name));
        found = alike.map(|entry| entry.path()).min()?;
    }
    found.canonicalize().ok()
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
