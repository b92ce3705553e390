//! Scratch folders that start with a pack in them.

use std::sync::LazyLock;

use crate::Scratch;

/// They bake in a moment.
const MODELS: &str = "fan_m01 fan_f02 casual_m03 casual_f04";

impl Scratch {
    /// A folder with a copy of the files that are kept from a release.
    pub fn with_kept(release: &str) -> Self {
        let scratch = Self::default();
        let kept = format!("{}/kept/{release}", env!("CARGO_MANIFEST_DIR"));
        for entry in std::fs::read_dir(kept).expect("the release has kept files").flatten() {
            let copy = scratch.path("").join(entry.file_name());
            std::fs::copy(entry.path(), copy).expect("a kept file can be copied");
        }
        scratch
    }

    /// A folder that holds a small pack, `few.pack`.
    pub fn with_pack() -> Self {
        static PACK: LazyLock<Vec<u8>> = LazyLock::new(|| {
            let scratch = Scratch::default();
            scratch.run(&format!("bake --lite {MODELS} --out few.pack")).succeeds();
            std::fs::read(scratch.path("few.pack")).expect("the bake wrote its pack")
        });
        let scratch = Self::default();
        scratch.write("few.pack", &*PACK);
        scratch
    }
}
