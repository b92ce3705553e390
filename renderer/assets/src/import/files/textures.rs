//! Finding a texture that is not where its model says. Files keep the paths of the machine that
//! made them, and artists move and convert textures without telling the model.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::{Folder, is_model, plain};
use crate::import::error::{Fault, Result};

/// What a texture may have been converted to.
const EXTENSIONS: [&str; 5] = ["png", "jpg", "jpeg", "tga", "webp"];
/// The model's folder and so many above it are searched, each to this depth and for so many files.
const LEVELS_UP: usize = 2;
const DEPTH: usize = 4;
const MOST_ENTRIES: usize = 50_000;

/// A file near a model.
pub struct Nearby {
    path: PathBuf,
    /// As it is compared.
    name: String,
    /// How many folders up the search had gone.
    level: usize,
    /// Whether it lies with another model, whose `body.png` is not this one's.
    is_anothers: bool,
}

impl Folder {
    /// A texture by the path that the model gives, or else the nearest file of its name.
    pub fn read_texture(&self, written: &str) -> Result<Vec<u8>> {
        let path = self.root.join(written.replace('\\', "/"));
        match self.read_within(&self.named, written, &path) {
            Err(Fault::Needs { cause, .. }) if cause.kind() == io::ErrorKind::NotFound => {
                self.search_for_texture(written)
            }
            Err(outside @ Fault::Outside(_)) => self.search_for_texture(written).or(Err(outside)),
            read => read,
        }
    }

    /// A texture by its bare name.
    pub fn search_for_texture(&self, written: &str) -> Result<Vec<u8>> {
        let lacks = |cause| Fault::Needs { name: written.into(), cause: io::Error::other(cause) };
        let path = PathBuf::from(written.replace('\\', "/"));
        let stem = plain(path.file_stem().unwrap_or_default());
        let mut names = vec![plain(path.file_name().unwrap_or_default())];
        names.extend(EXTENSIONS.map(|extension| format!("{stem}.{extension}")));

        let rank = |file: &Nearby| {
            let folders = file.path.iter().rev().zip(path.iter().rev()).skip(1);
            let alike = folders.take_while(|(a, b)| plain(a) == plain(b)).count();
            let name = names.iter().position(|name| *name == file.name)?;
            Some((file.level, name, Reverse(alike), file.path.iter().count()))
        };
        let nearby = self.nearby.get_or_init(|| self.list_nearby());
        let mut found = Vec::from_iter(
            nearby.iter().filter(|it| !it.is_anothers).filter_map(|it| Some((rank(it)?, &it.path))),
        );
        found.sort();
        let passed_over = nearby.iter().find(|it| it.is_anothers && rank(it).is_some());
        let read = |path: &Path| match self.read_within(&self.named, written, path) {
            Err(Fault::Outside(_)) => {
                Err(lacks(format!("{} is a link that leads outside", path.display())))
            }
            read => read,
        };
        match found[..] {
            [] if let Some(Nearby { path, .. }) = passed_over => Err(lacks(format!(
                "only {} has that name, and it seems to be another model's",
                path.display()
            ))),
            [] if self.named == self.root && !self.allow_outside => Err(lacks(
                "no file of that name is in or under the model's folder, and no folder around \
                 that was named"
                    .into(),
            )),
            [] => Err(lacks("no file of that name is in or beside the model's folder".into())),
            [(best, a), (next, b), ..] if best == next && read(a)? != read(b)? => {
                Err(lacks(format!("it may be {} or {}", a.display(), b.display())))
            }
            [(_, path), ..] => read(path).inspect(|_| {
                self.found_elsewhere
                    .borrow_mut()
                    .insert(format!("{written} as {}", path.display()));
            }),
        }
    }

    fn list_nearby(&self) -> Vec<Nearby> {
        let own_media = plain(self.model.with_extension("fbm").file_name().unwrap_or_default());
        let allowed = |folder: &&Path| self.allow_outside || folder.starts_with(&self.named);
        let stem = |path: &Path| plain(path.file_stem().unwrap_or_default());
        // The other models' names, which their folders of textures may have.
        let mut others = HashSet::new();
        let (mut nearby, mut searched) = (Vec::new(), None);
        for (level, folder) in self.root.ancestors().take_while(allowed).enumerate() {
            let walk = WalkDir::new(folder).max_depth(DEPTH).follow_links(self.allow_outside);
            let entries = walk.sort_by_file_name().into_iter().filter_entry(|entry| {
                let name = plain(entry.file_name());
                let is_others = name.ends_with(".fbm") && name != own_media;
                entry.depth() == 0
                    || !(name.starts_with('.') || is_others || Some(entry.path()) == searched)
            });
            let files = entries.take(MOST_ENTRIES).flatten().filter(|it| !it.file_type().is_dir());
            let files = Vec::from_iter(files.map(walkdir::DirEntry::into_path));

            let child = |path: &Path| Some(plain(path.strip_prefix(folder).ok()?.iter().next()?));
            let models = || files.iter().filter(|it| is_model(it));
            let mut with_models: HashSet<_> = models().map(|it| child(it)).collect();
            with_models.remove(&Some("textures".to_owned()));
            let is_loose = |path: &PathBuf| path.parent() == Some(folder);
            let has_loose_model = level > 0 && models().any(is_loose);
            others.extend(models().map(|it| stem(it)).filter(|it| *it != stem(&self.model)));
            nearby.extend(files.iter().map(|path| {
                let mut folders =
                    path.parent().and_then(|it| it.strip_prefix(folder).ok()).into_iter().flatten();
                let is_anothers = with_models.contains(&child(path))
                    || (has_loose_model && is_loose(path))
                    || folders.any(|name| others.contains(&plain(name)));
                let name = plain(path.file_name().unwrap_or_default());
                Nearby { path: path.clone(), name, level, is_anothers }
            }));
            if level == LEVELS_UP {
                break;
            }
            searched = Some(folder);
        }
        nearby
    }
}
