//! Characters, clips and buildings from glTF, GLB, VRM, FBX and BVH files.
//!
//! `formats` reads a file into a `scene`, and `rig` works out its skeleton. For a character, `body`
//! skins the meshes into the layout's rest pose, `fit` gives them a human height, `pose_check`
//! tries the result, and `dress` turns materials into tiles and palettes. The built-in motions then need no retargeting: they are
//! solved for any skeleton in that pose. `clips` brings a file's own motions the other way.
//! `building` turns a scene into a venue's scenery.
//!
//! ```no_run
//! use stadium_assets::import::{Import, Request};
//!
//! let mut import = Import::read(&Request::new(["characters"]), &|_| {})?;
//! for refusal in import.refusals() {
//!     eprintln!("{refusal}");
//! }
//! import.bake(stadium_assets::bake::Set::Full, &|_| {})?.save("fans.pack".as_ref())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod body;
mod building;
mod cameras;
mod character;
mod clips;
mod dress;
mod error;
mod files;
mod fit;
mod formats;
mod limits;
mod manifest;
mod parts;
mod plan;
mod pose_check;
mod report;
mod rig;
mod scene;
mod self_collision;
mod source;
mod take;
mod weights;

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use stadium_controller::Sport;

pub use self::building::{BuildingReport, ImportedBuilding};
pub use self::cameras::{CameraTrack, TrackRequest, TrackSpace};
use self::character::Character;
use self::clips::Recording;
pub use self::error::{Fault, Refusal};
use self::files::Folder;
pub use self::files::is_model;
use self::plan::Plan;
pub use self::report::{ClipReport, PoseCheck, Report, Weights};
use self::source::ImportedModels;
use crate::bake::{self, BakeError, Builtin, Progress, Selection, Set, Source};
use crate::pack::{LODS, Pack};

/// What to import.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Request {
    /// Model files, and folders to search for them.
    pub paths: Vec<PathBuf>,
    /// A TOML file of characters and clips.
    pub manifest: Option<PathBuf>,
    /// Adds the built-in people. A request for clips alone always has them.
    pub with_builtin: bool,
    /// Lets a model name buffers outside its own folder, and textures outside the folders that
    /// were named and the manifest's.
    pub allow_outside: bool,
    /// Whose built-in motions, props and people the pack gets.
    pub sport: Sport,
}

impl Request {
    /// These files and folders, with no manifest.
    pub fn new(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self { paths: paths.into_iter().map(Into::into).collect(), ..Self::default() }
    }
}

/// Characters and clips that are ready to bake, and the files that were refused.
pub struct Import {
    imported: ImportedModels,
    refusals: Vec<Refusal>,
    files: Vec<PathBuf>,
}

impl Import {
    /// Reads every file, on the current rayon pool, with a step of progress for each.
    ///
    /// It fails only for a bad manifest or folder. A bad model or clip is among the
    /// [`refusals`](Self::refusals), and the caller decides whether to go on without it.
    pub fn read(request: &Request, report: &(dyn Fn(Progress) + Sync)) -> Result<Self, Refusal> {
        let plan = Plan::of(request)?;
        let (done, total) = (AtomicUsize::new(0), plan.characters.len() + plan.clips.len());
        let step = || report(Progress { done: done.fetch_add(1, Ordering::Relaxed), total });
        step();

        let characters = plan.characters.par_iter().map(|(entry, name)| {
            let (read, opened) = Folder::visit_within(&entry.file, &plan.scope, |folder| {
                Character::read(entry, name, request.sport, folder)
            });
            step();
            let is_clip =
                matches!(read, Err(Fault::OnlyClips(_))) && plan.has_clip_from(&entry.file);
            ((!is_clip).then(|| read.map_err(|fault| fault.of(&entry.file))), opened)
        });
        let recordings = plan.clips.par_iter().map(|entry| {
            let (read, opened) = Folder::visit_within(&entry.file, &plan.scope, |folder| {
                Recording::read(entry, &plan.catalogue, folder)
            });
            step();
            (read.map_err(|fault| fault.of(&entry.file)), opened)
        });
        let (characters, recordings): (Vec<_>, Vec<_>) =
            rayon::join(|| characters.collect(), || recordings.collect());
        let mut files = Vec::from_iter(request.manifest.clone());
        files.extend(characters.iter().flat_map(|(_, opened)| opened).cloned());
        files.extend(recordings.iter().flat_map(|(_, opened)| opened).cloned());
        files.sort();
        files.dedup();

        let characters: Vec<_> = characters.into_iter().filter_map(|(read, _)| read).collect();
        let builtin = (request.with_builtin || characters.is_empty())
            .then(|| Builtin::for_sport(request.sport));
        let mut refusals = Vec::new();
        let characters =
            characters.into_iter().filter_map(|r| r.map_err(|e| refusals.push(e)).ok());
        let characters = characters.collect();
        let mut kept: Vec<Recording> = Vec::new();
        for ((recording, _), entry) in recordings.into_iter().zip(&plan.clips) {
            match recording {
                Ok(new) if kept.iter().any(|old| old.motion.name == new.motion.name) => {
                    let fault = format!("two clips are named '{}'", new.motion.name);
                    refusals.push(Fault::Manifest(fault).of(&entry.file));
                }
                Ok(new) => kept.push(new),
                Err(refusal) => refusals.push(refusal),
            }
        }
        Ok(Self {
            imported: ImportedModels::new(request.sport, plan.catalogue, builtin, characters, kept),
            refusals,
            files,
        })
    }

    /// Every file that was opened: the manifest, the models and clips, and their buffers and
    /// textures. Those of refused models are among them.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// The files that cannot be used, each with its reason.
    pub fn refusals(&self) -> &[Refusal] {
        &self.refusals
    }

    /// Whether every file was refused.
    pub fn is_empty(&self) -> bool {
        let no_people = self.imported.catalogue().models.is_empty();
        no_people || self.imported.characters.len() + self.imported.recordings.len() == 0
    }

    /// For [`bake::bake`], with a selection of the caller's own.
    pub fn source(&self) -> &impl Source {
        &self.imported
    }

    /// Bakes every character, and adds its triangles to its report. The lite set thins out only
    /// the built-in people.
    pub fn bake(
        &mut self,
        set: Set,
        report: &(dyn Fn(Progress) + Sync),
    ) -> Result<Pack, BakeError> {
        let (mut selection, catalogue) = (Selection::all(set), self.imported.catalogue());
        let first = catalogue.models.len() - self.imported.characters.len();
        let builtin = selection.rows(catalogue)?.into_iter().map(|row| row.index());
        let rows = builtin.filter(|&row| row < first).chain(first..catalogue.models.len());
        selection.models = rows.map(|row| catalogue.models[row].name.clone()).collect();
        let pack = bake::bake(&self.imported, &selection, report)?;
        for (character, lods) in
            self.imported.characters.iter_mut().rev().zip(pack.lods.rchunks(LODS))
        {
            character.report.triangles = lods.iter().map(|lod| lod.triangles).collect();
        }
        Ok(pack)
    }

    /// A report on each character.
    pub fn reports(&self) -> Vec<Report> {
        self.imported.characters.iter().map(|character| character.report.clone()).collect()
    }

    /// A report on each clip.
    pub fn clip_reports(&self) -> Vec<ClipReport> {
        self.imported.recordings.iter().map(|recording| recording.report.clone()).collect()
    }
}
