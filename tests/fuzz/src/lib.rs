//! What the fuzz targets share.

use std::sync::LazyLock;

use stadium_tests::Readers;

/// The readers, in a folder with the kept files, which an input may name.
pub static READERS: LazyLock<Readers> = LazyLock::new(Readers::default);
