//! Runs the binary as a user would, in a folder of its own.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::binary::profile_folder;
use crate::{Picture, stadium_binary};

/// An empty working folder, removed on drop.
pub struct Scratch(TempDir);

impl Default for Scratch {
    fn default() -> Self {
        Self(TempDir::new().expect("a temporary folder"))
    }
}

impl Scratch {
    /// The path of a file in the folder.
    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes an input file.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap_or_else(|error| panic!("{name}: {error}"));
    }

    /// Reads a text file.
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// The names in one of its folders, hidden ones included, in order.
    pub fn names(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).into_iter().flatten().flatten();
        let mut names: Vec<_> = entries.map(|it| it.file_name().to_string_lossy().into()).collect();
        names.sort();
        names
    }

    /// Everything in and under the folder, by its path there. A folder has `None`.
    pub fn contents(&self) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
        let entries = WalkDir::new(self.0.path()).min_depth(1).into_iter().flatten();
        let name = |path: &Path| path.strip_prefix(self.0.path()).unwrap().to_owned();
        entries.map(|it| (name(it.path()), fs::read(it.path()).ok())).collect()
    }

    /// Reads a PNG.
    pub fn picture(&self, name: &str) -> Picture {
        Picture::read(&self.path(name))
    }

    /// `stadium` with these space-separated arguments, ready to run in the folder. It has no
    /// display, and shares a cache with the other tests but not with the user.
    pub fn command(&self, arguments: &str) -> Command {
        self.prepared(Command::new(stadium_binary()), arguments)
    }

    /// Like [`command`](Self::command), from a shell that first runs `setup`, such as `ulimit -f 8`.
    pub fn command_after(&self, setup: &str, arguments: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.arg("-c").arg(format!("{setup}\nexec \"$0\" \"$@\"")).arg(stadium_binary());
        self.prepared(shell, arguments)
    }

    /// Runs with 1 GB of address space and 20 s of CPU time, which no refusal may need.
    pub fn run_capped(&self, arguments: &str) -> Outcome {
        // Each thread reserves address space of its own.
        let caps = "ulimit -v 1000000; ulimit -t 20; export RAYON_NUM_THREADS=2";
        Outcome::of(&mut self.command_after(caps, arguments))
    }

    fn prepared(&self, mut command: Command, arguments: &str) -> Command {
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        command.env("XDG_CACHE_HOME", profile_folder().join("test-cache"));
        command.env("STADIUM_CACHE_DIR", profile_folder().join("test-cache/stadium"));
        command
    }

    /// Runs [`command`](Self::command) to its end.
    pub fn run(&self, arguments: &str) -> Outcome {
        Outcome::of(&mut self.command(arguments))
    }

    /// Runs with `--stats -` added, and returns the figures of a run that must succeed.
    #[track_caller]
    pub fn stats(&self, arguments: &str) -> Value {
        let outcome = self.run(&format!("{arguments} --stats -")).succeeds();
        serde_json::from_str(&outcome.stdout).expect("standard output holds JSON and nothing else")
    }
}

/// How a run ended, and what it said.
#[derive(Debug)]
#[must_use]
pub struct Outcome {
    /// The exit status, or `None` after a signal.
    pub status: Option<i32>,
    /// Its results.
    pub stdout: String,
    /// Its messages.
    pub stderr: String,
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        let (stdout, stderr) = (text(&output.stdout), text(&output.stderr));
        Self { status: output.status.code(), stdout, stderr }
    }
}

impl Outcome {
    /// Runs a command to its end.
    pub fn of(command: &mut Command) -> Self {
        command.output().expect("the command starts").into()
    }

    /// Asserts an exit status of 0.
    #[track_caller]
    pub fn succeeds(self) -> Printed {
        assert_eq!(self.status, Some(0), "{}", self.stderr);
        Printed { stdout: self.stdout, stderr: self.stderr }
    }

    /// Asserts this exit status, and a message that holds every one of `words`.
    #[track_caller]
    pub fn fails(self, status: i32, words: &[&str]) {
        assert_eq!(self.status, Some(status), "{}", self.stderr);
        for word in words {
            assert!(self.stderr.contains(word), "no {word:?} in: {}", self.stderr);
        }
    }
}

/// What a successful run said.
#[derive(Debug)]
pub struct Printed {
    /// Its results.
    pub stdout: String,
    /// Its messages.
    pub stderr: String,
}
