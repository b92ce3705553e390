//! Hashes the code that makes the built-in pack, so that the cache can tell a stale one.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{fs, io};

use walkdir::{DirEntry, WalkDir};

/// Nothing in these reaches a pack.
const IRRELEVANT: [&str; 8] =
    ["decals", "export", "import", "teams", "tests", "cache.rs", "lib.rs", "tests.rs"];

fn main() -> io::Result<()> {
    let mut hasher = DefaultHasher::new();
    // From a registry, `stadium-pack` is not beside this crate, and has this exact version.
    env!("CARGO_PKG_VERSION").hash(&mut hasher);
    for folder in ["src", "../pack/src"].into_iter().filter(|it| Path::new(it).is_dir()) {
        println!("cargo::rerun-if-changed={folder}");
        let is_relevant = |it: &DirEntry| !IRRELEVANT.iter().any(|name| it.file_name() == *name);
        for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_relevant)
        {
            let entry = entry?;
            if entry.file_type().is_file() {
                fs::read(entry.path())?.hash(&mut hasher);
            }
        }
    }
    println!("cargo::rustc-env=STADIUM_SOURCE_HASH={:016x}", hasher.finish());
    Ok(())
}
