//! The built-in packs, one for each sport, baked on first use and kept in the user's cache folder.
//!
//! A file's name holds a hash of the code and the catalogue that made it, so a stale one is never
//! read. A process takes a lock before it bakes; a second one waits, and then reads the result.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use stadium_controller::Sport;
use stadium_controller::catalogue::Catalogue;

use crate::bake::{self, BakeError, Progress, Selection, Set};
use crate::pack::{Pack, PackError, PackFault};

/// The environment variable that names the folder.
pub const FOLDER_VARIABLE: &str = "STADIUM_CACHE_DIR";

/// What happens on the way to a pack, when it is not simply read.
#[derive(Debug)]
#[non_exhaustive]
pub enum CacheEvent {
    /// The cached file is of no use, and will be replaced.
    Damaged(PackError),
    /// Another process is baking.
    Waiting,
    /// This process is.
    Baking(Progress),
    /// The new pack could not be kept, so the next run will bake again.
    NotKept(PackError),
}

/// A folder of built-in packs, and the sport whose pack is wanted: baseball unless it is told.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cache {
    folder: PathBuf,
    sport: Sport,
}

impl Default for Cache {
    /// The folder that [`FOLDER_VARIABLE`] names, or else `stadium` in the user's cache folder.
    fn default() -> Self {
        let named = std::env::var_os(FOLDER_VARIABLE).filter(|folder| !folder.is_empty());
        // With no home folder there is still the working one.
        let usual = || dirs::cache_dir().unwrap_or_else(|| ".cache".into()).join("stadium");
        Self::in_folder(named.map_or_else(usual, PathBuf::from))
    }
}

impl Cache {
    /// A cache in this folder, which is made when first needed.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), sport: Sport::Baseball }
    }

    /// The same folder, for another sport's people.
    pub fn for_sport(self, sport: Sport) -> Self {
        Self { sport, ..self }
    }

    /// Where this build keeps the full or the lite pack.
    pub fn path(&self, set: Set) -> PathBuf {
        let recipe =
            format!("{}{:?}", env!("STADIUM_SOURCE_HASH"), Catalogue::for_sport(self.sport));
        let key = xxhash_rust::xxh3::xxh3_64(recipe.as_bytes());
        self.folder.join(format!("{}{key:016x}.pack", self.prefix(set)))
    }

    /// The full or the lite set of built-in people. Trouble with the folder is only an event.
    pub fn builtin(&self, set: Set, tell: &(dyn Fn(CacheEvent) + Sync)) -> Result<Pack, BakeError> {
        let report = |progress| tell(CacheEvent::Baking(progress));
        self.fetch(set, tell, || bake::builtin(&Selection::all(set).for_sport(self.sport), &report))
    }

    fn fetch(
        &self,
        set: Set,
        tell: &(dyn Fn(CacheEvent) + Sync),
        bake: impl FnOnce() -> Result<Pack, BakeError>,
    ) -> Result<Pack, BakeError> {
        let path = self.path(set);
        if let Ok(pack) = Pack::load(&path) {
            return Ok(pack);
        }
        // Without the lock, two processes may both bake, but each still writes a whole file.
        let lock = self.lock(tell);
        match Pack::load(&path) {
            Ok(pack) => return Ok(pack),
            Err(PackError { fault: PackFault::Io(_), .. }) => {}
            Err(error) => tell(CacheEvent::Damaged(error)),
        }
        let pack = bake()?;
        if lock.is_ok() {
            self.prune(set, &path);
        }
        if let Err(error) = pack.save(&path) {
            tell(CacheEvent::NotKept(error));
        }
        Ok(pack)
    }

    /// Held until the file is dropped or the process ends, however it ends.
    fn lock(&self, tell: &dyn Fn(CacheEvent)) -> io::Result<File> {
        fs::create_dir_all(&self.folder)?;
        let file = File::create(self.folder.join("bake.lock"))?;
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            tell(CacheEvent::Waiting);
        }
        file.lock().map(|()| file)
    }

    /// Removes temporary files that a killed process left, and other builds' packs but for the newest,
    /// which spares a bake to someone who switches between two builds.
    fn prune(&self, set: Set, current: &Path) {
        let mut packs = Vec::new();
        for entry in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.starts_with(".builtin-") {
                let _ = fs::remove_file(entry.path());
            } else if name.starts_with(&self.prefix(set)) && name.ends_with(".pack") {
                packs.push((entry.metadata().and_then(|file| file.modified()).ok(), entry.path()));
            }
        }
        packs.retain(|(_, path)| path != current);
        packs.sort();
        for (_, path) in packs.iter().rev().skip(1) {
            let _ = fs::remove_file(path);
        }
    }

    fn prefix(&self, set: Set) -> String {
        let set = if set == Set::Lite { "lite" } else { "full" };
        match self.sport {
            Sport::Baseball => format!("builtin-{set}-"),
            sport => format!("builtin-{}-{set}-", sport.name()),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;
    use crate::bake::tests::Sample;

    /// Fetches a small pack, and returns what happened.
    fn fetch(cache: &Cache) -> Vec<&'static str> {
        let log = Mutex::new(Vec::new());
        let note = |word| log.lock().unwrap().push(word);
        let tell = |event| match event {
            CacheEvent::Damaged(_) => note("damaged"),
            CacheEvent::NotKept(_) => note("not kept"),
            CacheEvent::Waiting | CacheEvent::Baking(_) => {}
        };
        let bake = || {
            note("baked");
            Ok(Pack::new(Sample::tables())?)
        };
        assert!(*cache.fetch(Set::Full, &tell, bake).unwrap() == Sample::tables());
        log.into_inner().unwrap()
    }

    #[test]
    fn a_pack_is_baked_once_and_again_only_when_damaged() -> io::Result<()> {
        let folder = tempfile::tempdir()?;
        let cache = Cache::in_folder(folder.path().join("new"));
        assert_eq!(fetch(&cache), ["baked"]);
        assert_eq!(fetch(&cache), [""; 0]);
        File::options().write(true).open(cache.path(Set::Full))?.set_len(5000)?;
        assert_eq!(fetch(&cache), ["damaged", "baked"]);
        assert_eq!(fetch(&cache), [""; 0]);
        Ok(())
    }

    #[test]
    fn of_several_that_start_at_once_only_one_bakes() -> io::Result<()> {
        let folder = tempfile::tempdir()?;
        let cache = Cache::in_folder(folder.path());
        let logs = std::thread::scope(|scope| {
            [(); 4].map(|()| scope.spawn(|| fetch(&cache))).map(|thread| thread.join().unwrap())
        });
        assert_eq!(logs.concat(), ["baked"]);
        Ok(())
    }

    #[test]
    fn stale_packs_are_not_read_and_all_but_the_newest_go() -> io::Result<()> {
        let folder = tempfile::tempdir()?;
        let names = [
            "builtin-full-0.pack",
            ".builtin-full-2.pack.Ab12cd",
            "builtin-full-1.pack",
            "mine.pack",
        ];
        let paths = names.map(|name| folder.path().join(name));
        for path in &paths {
            Pack::new(Sample::tables()).unwrap().save(path).unwrap();
        }
        assert_eq!(fetch(&Cache::in_folder(folder.path())), ["baked"]);
        assert_eq!(paths.map(|path| path.exists()), [false, false, true, true]);
        Ok(())
    }

    #[test]
    fn each_sport_keeps_a_pack_of_its_own() -> io::Result<()> {
        let folder = tempfile::tempdir()?;
        let caches = Sport::ALL.map(|sport| Cache::in_folder(folder.path()).for_sport(sport));
        assert_eq!(caches.each_ref().map(fetch), [["baked"]; 4]);
        assert_eq!(caches.each_ref().map(fetch).concat(), [""; 0]);
        Ok(())
    }

    #[test]
    fn a_folder_that_cannot_be_written_costs_only_a_bake() -> io::Result<()> {
        let file = tempfile::NamedTempFile::new()?;
        assert_eq!(fetch(&Cache::in_folder(file.path().join("cache"))), ["baked", "not kept"]);
        Ok(())
    }
}
