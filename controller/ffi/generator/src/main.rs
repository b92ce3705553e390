//! Writes the C header and the C# bindings. With `--check`, it fails if either is stale instead.

use std::error::Error;
use std::fs;
use std::path::Path;

const HEADER: &str = "include/stadium.h";
const BINDINGS: &str = "csharp/Native.g.cs";

fn main() -> Result<(), Box<dyn Error>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let only_checks = std::env::args().any(|argument| argument == "--check");
    let config = cbindgen::Config::from_file(root.join("generator/cbindgen.toml"))?;
    let files = [(BINDINGS, bindings(&root, &config)?), (HEADER, header(&root, config)?)];
    for (name, text) in files {
        if !only_checks {
            fs::write(root.join(name), text)?;
        } else if !fs::read_to_string(root.join(name))?.lines().eq(text.lines()) {
            return Err(format!("{name} is stale; run scripts/generate_bindings").into());
        }
    }
    Ok(())
}

fn header(root: &Path, config: cbindgen::Config) -> Result<String, Box<dyn Error>> {
    let (builder, mut text) = (cbindgen::Builder::new().with_config(config), Vec::new());
    builder.with_src(root.join("src/lib.rs")).generate()?.write(&mut text);
    Ok(String::from_utf8(text)?)
}

fn bindings(root: &Path, config: &cbindgen::Config) -> Result<String, Box<dyn Error>> {
    let mut sources = Vec::from_iter(fs::read_dir(root.join("src"))?.flatten().map(|it| it.path()));
    sources.sort();
    let out = tempfile::tempdir()?;
    let file = out.path().join("bindings.cs");
    (sources.iter().fold(csbindgen::Builder::default(), |it, path| it.input_extern_file(path)))
        .always_included_types(config.export.include.clone())
        .method_filter(|name| name.starts_with("stadium_"))
        .csharp_generate_const_filter(|name| name.starts_with("STADIUM_"))
        .csharp_namespace("Stadium")
        .csharp_class_name("Native")
        .csharp_class_accessibility("public")
        .csharp_dll_name("stadium_ffi")
        // Mono's compiler has neither.
        .csharp_use_function_pointer(false)
        .csharp_use_nint_types(false)
        .csharp_type_rename(csharp_name)
        .generate_csharp_file(&file)?;
    let text = fs::read_to_string(file)?;
    Ok(text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect())
}

/// Types that the wrapper has a class of the same name for keep a prefix.
fn csharp_name(name: String) -> String {
    const WRAPPED: &str = "Bytes Catalogue Checkpoint Crowd CrowdOptions Cursor Frame Job Order Place \
                           Playbook Replay Selection Venue VenueOptions";
    match name.strip_prefix("Stadium") {
        Some(short) if WRAPPED.split(' ').any(|it| it == short) => format!("Native{short}"),
        Some(short) => short.to_owned(),
        None => name,
    }
}
