//! What the fuzz targets share.

use std::sync::LazyLock;

use stadium::readers::Readers;

/// The readers, in a folder with the kept files, which an input may name.
pub static READERS: LazyLock<Readers> = LazyLock::new(|| {
    Readers::beside(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/kept/0.1")).unwrap()
});
