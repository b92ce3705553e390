//! From a request to the list of files to read, each with a name of its own.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use stadium_controller::catalogue::{Catalogue, Prop};
use unicode_normalization::UnicodeNormalization;

use super::error::{Fault, Refusal};
use super::files::Scope;
use super::manifest::{CharacterEntry, ClipEntry, Manifest};
use super::{Request, files};

pub struct Plan {
    pub characters: Vec<(CharacterEntry, String)>,
    pub clips: Vec<ClipEntry>,
    /// The built-in one, with the manifest's props added.
    pub catalogue: Catalogue,
    pub scope: Scope,
}

impl Plan {
    pub fn of(request: &Request) -> Result<Self, Refusal> {
        let manifest_path = request.manifest.as_deref();
        let manifest =
            manifest_path.map(|path| Manifest::load(path).map_err(|fault| fault.of(path)));
        let Manifest { mut characters, clips } = manifest.transpose()?.unwrap_or_default();
        let in_manifest = |text| Fault::Manifest(text).of(manifest_path.unwrap_or(Path::new("")));

        let mut seen: HashSet<PathBuf> = characters.iter().map(|c| identity(&c.file)).collect();
        for path in &request.paths {
            let found = files::models(path).map_err(|fault| fault.of(path))?;
            let new = found.into_iter().filter(|file| seen.insert(identity(file)));
            characters.extend(new.map(|file| CharacterEntry { file, ..CharacterEntry::default() }));
        }
        if characters.is_empty() && clips.is_empty() {
            return Err(in_manifest("it lists no character and no clip".into()));
        }

        let mut catalogue = Catalogue::for_sport(request.sport);
        add_props(&mut catalogue.props, &characters).map_err(in_manifest)?;
        let builtin = catalogue.models.iter().filter(|_| request.with_builtin);
        let taken = builtin.map(|model| model.name.clone()).collect();
        let names = names(&characters, taken).map_err(in_manifest)?;
        let beside_manifest = manifest_path.map(|path| path.with_file_name("."));
        let folders = request.paths.iter().chain(&beside_manifest).filter(|path| path.is_dir());
        let scope = Scope {
            named: folders.map(|folder| identity(folder)).collect(),
            allow_outside: request.allow_outside,
        };
        let characters = characters.into_iter().zip(names).collect();
        Ok(Self { characters, clips, catalogue, scope })
    }

    /// Whether the manifest takes a clip from this file.
    pub fn has_clip_from(&self, file: &Path) -> bool {
        self.clips.iter().any(|clip| identity(&clip.file) == identity(file))
    }
}

fn identity(file: &Path) -> PathBuf {
    file.canonicalize().unwrap_or_else(|_| file.to_owned())
}

/// The manifest's name, or else the file's, with a number after it if that is taken.
fn names(entries: &[CharacterEntry], mut taken: HashSet<String>) -> Result<Vec<String>, String> {
    // As a keyboard composes them, which is not how macOS stores a file's name.
    let given = |entry: &CharacterEntry| Some(entry.name.as_ref()?.nfc().collect::<String>());
    for name in entries.iter().filter_map(given) {
        if !taken.insert(name.clone()) {
            return Err(format!("two characters are named '{name}'"));
        }
    }
    let name = |entry: &CharacterEntry| {
        let stem: String =
            entry.file.file_stem().unwrap_or_default().to_string_lossy().nfc().collect();
        let numbered = (2..).map(|number| format!("{stem}_{number}"));
        let mut choices = [stem.clone()].into_iter().chain(numbered);
        given(entry).or_else(|| choices.find(|name| taken.insert(name.clone())))
    };
    Ok(entries.iter().filter_map(name).collect())
}

fn add_props(props: &mut Vec<Prop>, entries: &[CharacterEntry]) -> Result<(), String> {
    for prop in entries.iter().flat_map(|entry| &entry.props).filter(|prop| prop.id != 0) {
        let name = prop.name.as_ref();
        match props.iter().find(|known| known.object_id == prop.id || Some(&known.name) == name) {
            None => props.push(Prop::new(name.unwrap_or(&prop.part), prop.id)),
            Some(known) if known.object_id == prop.id && name.is_none_or(|n| *n == known.name) => {}
            Some(Prop { name, object_id, .. }) => {
                return Err(format!("prop '{}' clashes with '{name}', id {object_id}", prop.part));
            }
        }
    }
    Ok(())
}
