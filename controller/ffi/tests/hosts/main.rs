//! Programs in C, C++ and C#, built against the libraries that Cargo made for this test. They need
//! CMake, a C and a C++ compiler, valgrind and Mono.

#![cfg(all(target_os = "linux", target_env = "gnu"))]

mod reference;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

const CRATE: &str = env!("CARGO_MANIFEST_DIR");
const STRICT: [&str; 4] =
    ["-Wall", "-Wextra", "-Werror", concat!("-I", env!("CARGO_MANIFEST_DIR"), "/include")];

fn libraries() -> PathBuf {
    std::env::current_exe().unwrap().with_file_name("")
}

fn kept() -> PathBuf {
    Path::new(CRATE).join("../../tests/kept")
}

/// What a command that must succeed prints.
#[track_caller]
fn run(folder: &TempDir, command: &mut Command) -> String {
    let output = command.current_dir(folder).env("LD_LIBRARY_PATH", libraries()).output();
    let output = output.unwrap_or_else(|error| {
        panic!("{:?} is needed, and scripts/test installs it: {error}", command.get_program())
    });
    let [stdout, stderr] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert!(output.status.success(), "{command:?}: {}\n{stdout}{stderr}", output.status);
    stdout
}

fn built(folder: &TempDir, name: &str) -> Command {
    Command::new(folder.path().join(name))
}

#[test]
fn the_c_example_gets_rusts_hashes_and_is_clean_under_valgrind() {
    let (folder, expected) = (TempDir::new().unwrap(), reference::home_run().unwrap());
    let mut configure = Command::new("cmake");
    configure.arg(format!("{CRATE}/examples/c")).env("CFLAGS", "-Wall -Wextra -Wpedantic -Werror");
    run(&folder, configure.arg(format!("-DSTADIUM_LIBRARY_DIR={}", libraries().display())));
    run(&folder, Command::new("cmake").args(["--build", "."]));
    assert_eq!(run(&folder, &mut built(&folder, "home_run")), expected);

    let mut valgrind = Command::new("valgrind");
    valgrind.args(["--error-exitcode=9", "--leak-check=full", "--errors-for-leak-kinds=all"]);
    assert_eq!(
        run(&folder, valgrind.args(["--show-leak-kinds=all", "./home_run_shared"])),
        expected
    );
}

#[test]
fn the_library_is_unloaded_a_hundred_times_and_leaves_no_thread_or_memory() {
    let folder = TempDir::new().unwrap();
    let source = format!("{CRATE}/tests/c/reload.c");
    run(
        &folder,
        Command::new("cc").args(STRICT).args([&source, "-pthread", "-ldl", "-o", "reload"]),
    );
    let mut reload = built(&folder, "reload");
    reload.args([libraries().join("libstadium_ffi.so"), kept().join("0.1/people.pack")]);
    // Blocks in the allocator's caches would count as in use.
    reload.env("GLIBC_TUNABLES", "glibc.malloc.tcache_count=0");
    assert_eq!(run(&folder, &mut reload), reference::reload().unwrap());
}

#[test]
fn every_function_refuses_null_from_cpp() {
    let header = fs::read_to_string(format!("{CRATE}/include/stadium.h")).unwrap();
    let mut program = String::from("#include <stdio.h>\n#include \"stadium.h\"\nint main() {\n");
    let mut calls = 0;
    for (kind, form) in [
        ("\nStadiumResult ", r#"printf("%u %s\n", CALL, stadium_last_error());"#),
        ("\nvoid ", "CALL;"),
    ] {
        for declaration in header.split(kind).skip(1) {
            let (name, parameters) =
                declaration.split_once(");").unwrap().0.split_once('(').unwrap();
            let zeros = vec!["{}"; parameters.split(',').count()].join(", ");
            program += &form.replace("CALL", &format!("{name}({zeros})"));
            calls += usize::from(form.contains("printf"));
        }
    }
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("null.cpp"), program + "}\n").unwrap();
    let mut compile = Command::new("c++");
    run(&folder, compile.args(STRICT).arg("null.cpp").arg(libraries().join("libstadium_ffi.so")));

    let printed = run(&folder, &mut built(&folder, "a.out"));
    assert!(calls > 50 && printed.lines().count() == calls, "{printed}");
    let others = printed.lines().filter(|line| !line.starts_with("1 "));
    let mut codes = Vec::from_iter(others.map(|line| &line[..1]));
    codes.sort_unstable();
    // The version, and the size that `stadium_crowd_options_init` is given.
    assert_eq!(codes, ["2", "3"], "{printed}");
}

fn csharp(program: &str, arguments: &[PathBuf]) -> String {
    let (folder, mut compile) = (TempDir::new().unwrap(), Command::new("mcs"));
    compile.args([
        "-unsafe",
        "-langversion:7.2",
        "-out:program.exe",
        &format!("{CRATE}/{program}"),
    ]);
    run(&folder, compile.arg(format!("{CRATE}/csharp/*.cs")));
    run(&folder, Command::new("mono").arg("program.exe").args(arguments))
}

#[test]
fn the_csharp_example_gets_rusts_hashes() {
    assert_eq!(csharp("examples/csharp/HomeRun.cs", &[]), reference::home_run().unwrap());
}

#[test]
fn every_call_from_csharp_does_what_rusts_does() {
    let expected = reference::everything(&kept()).unwrap();
    assert_eq!(csharp("tests/csharp/Everything.cs", &[kept()]), expected);
}
