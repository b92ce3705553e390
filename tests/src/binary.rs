//! Finds the binary under test.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

/// The `stadium` binary that `STADIUM_BIN` names, or else the workspace's, brought up to date.
pub fn stadium_binary() -> &'static Path {
    static BINARY: LazyLock<PathBuf> = LazyLock::new(|| match env::var_os("STADIUM_BIN") {
        Some(path) => std::path::absolute(path).expect("STADIUM_BIN is a path"),
        None => build(),
    });
    &BINARY
}

/// The folder of the running test's build profile, such as `target/debug`.
pub(crate) fn profile_folder() -> PathBuf {
    let test = env::current_exe().expect("the test knows its own path");
    test.ancestors().nth(2).expect("tests run from PROFILE/deps").to_owned()
}

/// Cargo builds a binary only for the tests of its own package, so ask for it.
fn build() -> PathBuf {
    let folder = profile_folder();
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."));
    // Naming a test keeps the features that tests turn on, and so the libraries that are built.
    cargo.args(["build", "--quiet", "--bin", "stadium", "--test", "end_to_end"]);
    if folder.ends_with("release") {
        cargo.arg("--release");
    }
    assert!(cargo.status().expect("cargo runs").success(), "the stadium binary does not build");
    folder.join(format!("stadium{}", env::consts::EXE_SUFFIX))
}
