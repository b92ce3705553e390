//! The one check of a command's outputs: against its inputs, each other and their formats.

use std::collections::HashMap;
use std::path::{Path, PathBuf, is_separator};

use anyhow::{Result, bail, ensure};
use file_id::{FileId, get_file_id};

use super::UsageError;
use crate::output::StatsArgs;

const STDOUT: &str = "/dev/stdout";
const FOLDER_FIX: &str = "it names a folder here, so leave the extension off or end it in /";
/// What someone may hope that a recording or a saved game is.
const OTHER_FORMATS: &str =
    "avi csv exr fbx gif glb gltf jpeg jpg json mkv mov mp4 pack png toml txt webm xml yaml zip";

/// What an output is written as.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Csv,
    Glb,
    Json,
    Pack,
    Png,
    /// Of `render`.
    Picture,
    Video,
    Text,
    Toml,
    /// A replay or a saved game, which may have any extension but another format's.
    Stored,
    /// Holds other outputs, which are listed too.
    Folder,
    /// A folder, where a video would do too.
    Frames,
}

impl Format {
    fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Csv => &["csv"],
            Self::Glb => &["glb"],
            Self::Json => &["json"],
            Self::Pack => &["pack"],
            Self::Png => &["png"],
            Self::Picture => &["png", "exr"],
            Self::Video => &["mp4", "mov"],
            Self::Text => &["txt"],
            Self::Toml => &["toml"],
            Self::Stored | Self::Folder | Self::Frames => &[],
        }
    }
}

/// The files that a run has read, each with the flag that led to it.
#[derive(Default)]
pub struct Inputs(Vec<(&'static str, PathBuf)>);

impl Inputs {
    pub fn with(
        mut self,
        flag: &'static str,
        files: impl IntoIterator<Item = impl Into<PathBuf>>,
    ) -> Self {
        self.0.extend(files.into_iter().map(|file| (flag, file.into())));
        self
    }
}

/// Everything that a run will write or remove.
#[derive(Default)]
pub struct Outputs(Vec<Output>);

struct Output {
    flag: &'static str,
    format: Format,
    path: PathBuf,
}

impl Outputs {
    pub fn with(
        mut self,
        flag: &'static str,
        format: Format,
        paths: impl IntoIterator<Item = impl Into<PathBuf>>,
    ) -> Self {
        self.0.extend(paths.into_iter().map(|path| Output { flag, format, path: path.into() }));
        self
    }

    pub fn with_stats(self, stats: &StatsArgs) -> Self {
        let path = stats.wanted().then(|| stats.file().unwrap_or(Path::new(STDOUT)));
        self.with("--stats", Format::Json, path)
    }

    /// Refuses an output that is an input or another output, or is named as another format.
    pub fn check(&self, inputs: &Inputs) -> Result<()> {
        let read: HashMap<_, _> =
            inputs.0.iter().filter_map(|input| Some((Identity::of(&input.1)?, input))).collect();
        let mut written = HashMap::new();
        for output @ Output { flag, path, .. } in &self.0 {
            output.check_path()?;
            let Some(identity) = Identity::of(path) else { continue };
            if let Some((reader, input)) = read.get(&identity) {
                bail!(UsageError(format!(
                    "{flag} and {reader} name the same file: {} would replace the input {}. Give \
                     one of them another name",
                    path.display(),
                    input.display()
                )));
            }
            if let Some(earlier) = written.insert(identity, output) {
                bail!(UsageError(format!(
                    "{} and {flag} name the same file: {} would replace the output {}. Give one \
                     of them another name",
                    earlier.flag,
                    path.display(),
                    earlier.path.display()
                )));
            }
        }
        Ok(self.0.iter().try_for_each(Output::check_extension)?)
    }
}

impl Output {
    fn check_path(&self) -> Result<()> {
        let Self { flag, format, path } = self;
        let needs = match format {
            Format::Folder | Format::Frames => "a folder",
            _ => "a file; for standard output, give /dev/stdout",
        };
        ensure!(path != Path::new("-"), UsageError(format!("{flag} needs {needs}")));
        // Creating `new` would turn `new/../x` into a name for `x`, after it had been checked.
        let mut missing = path.ancestors().take_while(|ancestor| !ancestor.exists());
        if let Some(folder) = missing.find(|it| it.ends_with("..")).and_then(Path::parent) {
            bail!("cannot write {}: there is no folder {}", path.display(), folder.display());
        }
        Ok(())
    }

    /// A name with no extension claims no format. Nor does that of a device, a pipe or a folder.
    fn check_extension(&self) -> Result<(), UsageError> {
        let Self { flag, format, path } = self;
        let is_special = path.exists() && !path.is_file();
        let Some(found) = path.extension().filter(|_| !is_special) else { return Ok(()) };
        let is_among = |name: &str| found.eq_ignore_ascii_case(name);
        let fix = match format {
            _ if format.extensions().iter().copied().any(is_among) => return Ok(()),
            Format::Stored if !OTHER_FORMATS.split(' ').any(is_among) => return Ok(()),
            Format::Stored => "end a replay in .replay and a saved game in .save".to_owned(),
            Format::Folder | Format::Frames if path.to_string_lossy().ends_with(is_separator) => {
                return Ok(());
            }
            Format::Folder => FOLDER_FIX.to_owned(),
            Format::Frames => format!("{FOLDER_FIX}. For a video, end it in .mp4 or .mov"),
            _ => format!("end it in .{}", format.extensions().join(" or .")),
        };
        let (path, found) = (path.display(), found.display());
        Err(UsageError(format!("{flag} {path}: cannot write a .{found} file; {fix}")))
    }
}

/// What all the names of one file have in common.
#[derive(PartialEq, Eq, Hash)]
enum Identity {
    Existing(FileId),
    /// The path that it will have.
    New(PathBuf),
    Stdout,
}

impl Identity {
    /// `None` for a folder, and for a device or a pipe, which can take any number of outputs.
    fn of(path: &Path) -> Option<Self> {
        if path.is_file() {
            get_file_id(path).ok().map(Self::Existing)
        } else if path == Path::new(STDOUT) {
            Some(Self::Stdout)
        } else if path.exists() {
            None
        } else {
            let folder = path.with_file_name(".");
            let folder = folder.canonicalize().unwrap_or(folder);
            Some(Self::New(folder.join(path.file_name()?)))
        }
    }
}
