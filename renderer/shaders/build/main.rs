//! Writes the Rust side of the WGSL shaders into `OUT_DIR`, and for Vulkan compiles them to SPIR-V.
//!
//! The shaders are plain WGSL but for three things. A line `#include "file"` pastes that file in,
//! once. Resources have no `@binding`: they are numbered here and bound by name. A
//! `texture_1d` stands for a uniform texel buffer.

mod fetches;
#[path = "../src/includes.rs"]
mod includes;
mod mirror;
mod spirv;
mod strip;

use std::fmt::Write as _;
use std::path::{Path, PathBuf};
use std::{env, fs};

use naga::back::spv;
use naga::valid::{Capabilities, FunctionInfo, ValidationFlags, Validator};
use naga::{AddressSpace, ImageClass, ImageDimension, Module, ResourceBinding, TypeInner};
use walkdir::WalkDir;

/// Every struct and constant of these files gets a Rust definition.
const SHARED_WITH_HOST: [&str; 5] = [
    "crowd/layout.wgsl",
    "scenery/layout.wgsl",
    "picture/layout.wgsl",
    "decals/layout.wgsl",
    "raycast/layout.wgsl",
];

fn main() {
    println!("cargo::rerun-if-changed=.");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let write = |name, rust| fs::write(out.join(name), rust).expect("OUT_DIR is writable");
    let layouts = parse("the layouts", &paste(&SHARED_WITH_HOST));
    write("layouts.rs", mirror::structs_and_constants(&layouts));
    let source = |file: String| {
        format!("({file:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/{file}\"))),\n")
    };
    write("sources.rs", format!("[{}]", String::from_iter(files().map(source))));
    if env::var_os("CARGO_FEATURE_SPIRV").is_some() {
        write("spirv.rs", compile_all(&out));
    }
}

fn compile_all(out: &Path) -> String {
    let has_entry =
        |file: &String| ["@compute", "@fragment"].iter().any(|at| read(file).contains(at));
    let shaders: String = files().filter(has_entry).map(|file| compile(&file, out)).collect();
    // Each shader has a line.
    let most = |kinds: &[&str]| {
        let count = |line: &str| kinds.iter().map(|kind| line.matches(kind).count()).sum();
        shaders.lines().map(count).max().unwrap_or(0usize)
    };
    let (storage, sampled) = (most(&["StorageBuffer"]), most(&["SampledImage", "TexelBuffer"]));
    format!(
        "{shaders}pub const STORAGE_BUFFERS: u32 = {storage};\n\
         pub const SAMPLED_IMAGES: u32 = {sampled};\n"
    )
}

/// Each as `folder/name.wgsl`.
fn files() -> impl Iterator<Item = String> {
    let entries = WalkDir::new(".").sort_by_file_name().into_iter().flatten();
    let names = entries.filter_map(|it| {
        Some(it.path().strip_prefix(".").ok()?.to_string_lossy().replace('\\', "/"))
    });
    names.filter(|name| name.ends_with(".wgsl"))
}

fn read(file: &str) -> String {
    fs::read_to_string(file).unwrap_or_else(|error| panic!("{file}: {error}"))
}

fn paste(files: &[&str]) -> String {
    includes::paste(files, &read)
}

fn parse(name: &str, source: &str) -> Module {
    naga::front::wgsl::parse_str(source)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string_with_path(source, name)))
}

/// Writes a SPIR-V file for each entry point, and returns a Rust constant for each.
fn compile(file: &str, out: &Path) -> String {
    let source = paste(&[file]);
    let mut module = parse(file, &source);
    for (handle, global) in module.global_variables.iter_mut() {
        if !matches!(
            global.space,
            AddressSpace::WorkGroup | AddressSpace::Private | AddressSpace::Immediate
        ) {
            global.binding = Some(ResourceBinding { group: 0, binding: handle.index() as u32 });
        }
    }
    let capabilities = Capabilities::default()
        | Capabilities::IMMEDIATES
        | Capabilities::SHADER_INT64
        | Capabilities::SHADER_INT64_ATOMIC_MIN_MAX;
    let info = Validator::new(ValidationFlags::all(), capabilities)
        .validate(&module)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string_with_path(&source, file)));

    // The host checks every index that reaches a shader, and naga's guards slow the culls by half.
    let options = spv::Options {
        lang_version: (1, 3),
        flags: spv::WriterFlags::empty(),
        fake_missing_bindings: true,
        bounds_check_policies: naga::proc::BoundsCheckPolicies::default(),
        zero_initialize_workgroup_memory: spv::ZeroInitializeWorkgroupMemoryMode::None,
        force_loop_bounding: false,
        emit_int_div_checks: false,
        ..spv::Options::default()
    };
    let mut rust = String::new();
    for (index, entry) in module.entry_points.iter().enumerate() {
        let name = &entry.name;
        let pipeline =
            spv::PipelineOptions { shader_stage: entry.stage, entry_point: name.clone() };
        let words = spv::write_vec(&module, &info, &options, Some(&pipeline))
            .unwrap_or_else(|error| panic!("{file}, {name}: {error}"));
        let bytes = spirv::edited(
            &words,
            &[strip::needless_layouts, fetches::texel_buffers, fetches::default_levels],
        );
        fs::write(out.join(format!("{name}.spv")), bytes).expect("OUT_DIR is writable");
        let _ = writeln!(
            rust,
            "pub const {}: Shader = Shader {{ name: c\"{name}\", bindings: &[{}], \
             code: include_bytes!(concat!(env!(\"OUT_DIR\"), \"/{name}.spv\")) }};",
            name.to_uppercase(),
            bindings(&module, info.get_entry_point(index)),
        );
    }
    rust
}

/// The resources that an entry point uses, as Rust expressions.
fn bindings(module: &Module, entry: &FunctionInfo) -> String {
    let mut rust = String::new();
    for (handle, global) in module.global_variables.iter() {
        let (Some(name), Some(at), false) =
            (&global.name, &global.binding, entry[handle].is_empty())
        else {
            continue;
        };
        let kind = match (global.space, &module.types[global.ty].inner) {
            (AddressSpace::Uniform, _) => "UniformBuffer",
            (AddressSpace::Storage { .. }, _) => "StorageBuffer",
            (_, TypeInner::Sampler { .. }) => "Sampler",
            (_, TypeInner::Image { dim: ImageDimension::D1, .. }) => "TexelBuffer",
            (_, TypeInner::Image { class: ImageClass::Storage { .. }, .. }) => "StorageImage",
            _ => "SampledImage",
        };
        let number = at.binding;
        let _ = write!(
            rust,
            "Binding {{ name: {name:?}, number: {number}, kind: BindingKind::{kind} }}, "
        );
    }
    rust
}
