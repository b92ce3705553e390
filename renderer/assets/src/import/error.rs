//! Why a file is refused.

use std::io;
use std::path::{Path, PathBuf};

/// A model, a clip or a manifest that cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}", path.display())]
#[non_exhaustive]
pub struct Refusal {
    /// The file or folder.
    pub path: PathBuf,
    /// What is wrong with it.
    pub fault: Fault,
}

/// The cause of a [`Refusal`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Fault {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("it holds no .gltf, .glb, .vrm or .fbx file")]
    NoModels,
    #[error("it is no glTF, GLB or FBX file")]
    UnknownFormat,
    #[error("it is damaged or cut off: {0}")]
    Damaged(String),
    #[error("it is too large: {0}")]
    TooLarge(String),
    /// All of them, with commas between.
    #[error(
        "it needs the unsupported extension{} {}; export it without",
        if .0.contains(',') { "s" } else { "" },
        .0
    )]
    Extension(String),
    #[error("it is glTF {0}, and only 2.0 is read; export it again")]
    Version(String),
    #[error("it needs '{name}', which cannot be read: {cause}")]
    #[non_exhaustive]
    Needs { name: String, cause: io::Error },
    #[error("it names '{0}', which is outside its own folder")]
    Outside(String),
    #[error("it is no person: {0}")]
    NoPerson(String),
    #[error("it is no building: {0}")]
    NoBuilding(String),
    #[error("it is no camera track: {0}")]
    NoTrack(String),
    #[error("it has several cameras: {0}")]
    WhichCamera(String),
    #[error("it holds more than one person; export each to a file of its own")]
    Several,
    #[error(
        "it has a skeleton and clips ({0}) but no mesh; to use a clip, list it in the manifest"
    )]
    OnlyClips(String),
    #[error("{0}")]
    Manifest(String),
}

impl Fault {
    pub(super) fn of(self, path: &Path) -> Refusal {
        Refusal { path: path.to_owned(), fault: self }
    }
}

pub type Result<T> = std::result::Result<T, Fault>;

pub fn damaged(cause: impl ToString) -> Fault {
    Fault::Damaged(cause.to_string())
}

/// The first few names, and how many more there are.
pub fn listed(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    const MOST: usize = 80;
    let names: Vec<_> = names.into_iter().map(|name| name.as_ref().to_owned()).collect();
    match names.len() {
        0 => "none".to_owned(),
        1..=MOST => names.join(", "),
        count => format!("{} and {} more", names[..MOST].join(", "), count - MOST),
    }
}
