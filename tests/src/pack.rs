//! A few of the built-in people, which bake in a moment.

use std::sync::LazyLock;

use crate::Scratch;

const MODELS: &str = "fan_m01 fan_f02 casual_m03 casual_f04";

impl Scratch {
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
