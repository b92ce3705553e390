//! Turns the shared shaders into WGSL that wgpu takes, and finds what each entry point binds.
//!
//! They leave their bindings unnumbered, and read tables as texel buffers, which wgpu lacks. Here a
//! table of the pack becomes a texture, and one that a pass writes becomes a storage buffer.

use std::fmt::Write as _;

use bevy::render::render_resource::{
    BindGroupLayoutDescriptor, BindGroupLayoutEntry, BindingType, BufferBindingType,
    SamplerBindingType, ShaderStages, TextureSampleType, TextureViewDimension,
};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{AddressSpace, GlobalVariable, ImageClass, ScalarKind, StorageAccess, TypeInner};

/// A texture that holds a table is two to this power texels wide.
pub const TABLE_SHIFT: u32 = 12;

/// How a table is declared, and how its texel `at` is read.
fn table_access(name: &str) -> (String, String) {
    let (kind, row, padding) = match name {
        // The plug-in has no debug colours, forced LODs or Hi-Z.
        "labels" | "forced_lods" | "hi_z" | "seen_chunks" => {
            return (String::new(), "vec4(0u)".into());
        }
        "records" | "kept_records" | "people" | "slots" | "bones" | "pose_jobs" | "surfaces" => {
            ("read", "vec4u", "")
        }
        "selections" | "chunk_jobs" | "pixel_jobs" | "depths" | "tiles" => {
            ("read", "u32", ", vec3(0u)")
        }
        "pixels" => ("read", "vec2u", ", vec2(0u)"),
        // wgpu lets one dispatch bind a buffer twice only if both bindings may write.
        "pixels_so_far" => ("read_write", "vec2u", ", vec2(0u)"),
        _ => {
            let place = format!("vec2(at & {}u, at >> {TABLE_SHIFT}u)", (1 << TABLE_SHIFT) - 1);
            return (
                format!("var {name}: texture_2d<u32>;"),
                format!("textureLoad({name}, {place}, 0)"),
            );
        }
    };
    (format!("var<storage, {kind}> {name}: array<{row}>;"), format!("vec4({name}[at]{padding})"))
}

/// WGSL cannot pass a storage buffer to a function. So each function whose first parameter is a
/// `Table` is copied for each table that it is called with.
fn without_tables(source: &str) -> String {
    let (mut text, mut tables, mut generics) = (String::new(), Vec::new(), Vec::new());
    let mut lines = source.lines();
    while let Some(line) = lines.next() {
        let generic = line.strip_prefix("fn ").and_then(|it| it.split_once(": Table, "));
        if let Some(name) = line.strip_prefix("var ").and_then(|it| it.strip_suffix(": Table;")) {
            let (declaration, read) = table_access(name);
            let _ = writeln!(
                text,
                "{declaration}\nfn texel_{name}(at: u32) -> vec4u {{ return {read}; }}"
            );
            tables.push(name);
        } else if let Some((head, rest)) =
            generic.and_then(|(head, rest)| Some((head.split_once('(')?, rest)))
        {
            let body = Vec::from_iter(lines.by_ref().take_while(|line| *line != "}")).join("\n");
            generics.push((head, format!("{rest}\n{body}\n}}\n")));
        } else if !line.starts_with("alias Table") {
            text.extend([line, "\n"]);
        }
    }
    // A function comes after those that it calls, so this ends with `texel`.
    for ((function, parameter), rest) in generics.into_iter().rev() {
        for table in &tables {
            let (call, copy) = (format!("{function}({table},"), format!("{function}_{table}("));
            if text.contains(&call) {
                text = text.replace(&call, &copy);
                if function != "texel" {
                    let rest = rest.replace(&format!("({parameter},"), &format!("({table},"));
                    text.extend(["fn ", &copy, &rest]);
                }
            }
        }
    }
    text
}

/// The source with its tables replaced, and its resources numbered in this bind group.
pub fn adapt(source: &str, group: &str) -> String {
    let (mut text, mut binding) = (String::new(), 0);
    for line in without_tables(source).lines() {
        if ["var ", "var<storage", "var<uniform"].iter().any(|start| line.starts_with(start)) {
            let _ = write!(text, "@group({group}) @binding({binding}) ");
            binding += 1;
        }
        text.extend([line, "\n"]);
    }
    text
}

/// What a pipeline's entry points take from the crowd.
#[derive(Clone)]
pub struct Interface {
    /// Its label is that of no other interface.
    pub layout: BindGroupLayoutDescriptor,
    /// One for each entry of the layout.
    pub names: Vec<String>,
    pub immediate_size: u32,
}

/// Shared source, parsed.
pub struct Reflection(naga::Module, ModuleInfo);

impl Reflection {
    pub fn of(source: &str) -> Self {
        let text = adapt(source, "0");
        let module = naga::front::wgsl::parse_str(&text)
            .unwrap_or_else(|error| panic!("{}", error.emit_to_string(&text)));
        let info = Validator::new(ValidationFlags::empty(), Capabilities::all()).validate(&module);
        Self(module, info.unwrap_or_else(|error| panic!("{}", error.emit_to_string(&text))))
    }

    pub fn interface(&self, entry_points: &[&str]) -> Interface {
        let Self(module, info) = self;
        let layout = BindGroupLayoutDescriptor::new(entry_points.join(" and "), &[]);
        let mut interface = Interface { layout, names: Vec::new(), immediate_size: 0 };
        for (handle, global) in module.global_variables.iter() {
            let users = module.entry_points.iter().enumerate().filter(|(at, entry)| {
                entry_points.contains(&&*entry.name)
                    && !info.get_entry_point(*at)[handle].is_empty()
            });
            let visibility = ShaderStages::from_iter(users.map(|(_, entry)| match entry.stage {
                naga::ShaderStage::Vertex => ShaderStages::VERTEX,
                naga::ShaderStage::Fragment => ShaderStages::FRAGMENT,
                _ => ShaderStages::COMPUTE,
            }));
            let inner = &module.types[global.ty].inner;
            match (global.binding, &global.name) {
                _ if visibility.is_empty() => {}
                (Some(naga::ResourceBinding { binding, .. }), Some(name)) => {
                    let ty = binding_type(global, inner);
                    interface.layout.entries.push(BindGroupLayoutEntry {
                        binding,
                        visibility,
                        ty,
                        count: None,
                    });
                    interface.names.push(name.clone());
                }
                _ if global.space == AddressSpace::Immediate => {
                    interface.immediate_size = inner.size(module.to_ctx());
                }
                _ => {}
            }
        }
        interface
    }
}

fn binding_type(global: &GlobalVariable, inner: &TypeInner) -> BindingType {
    let buffer = |ty| BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
    match (global.space, inner) {
        (AddressSpace::Storage { access }, _) => {
            buffer(BufferBindingType::Storage { read_only: !access.contains(StorageAccess::STORE) })
        }
        (_, TypeInner::Sampler { .. }) => BindingType::Sampler(match global.name.as_deref() {
            Some("nearest") => SamplerBindingType::NonFiltering,
            _ => SamplerBindingType::Filtering,
        }),
        (_, &TypeInner::Image { arrayed, class, .. }) => BindingType::Texture {
            sample_type: match class {
                ImageClass::Depth { .. } => TextureSampleType::Depth,
                ImageClass::Sampled { kind: ScalarKind::Uint, .. } => TextureSampleType::Uint,
                _ => TextureSampleType::Float { filterable: true },
            },
            view_dimension: if arrayed {
                TextureViewDimension::D2Array
            } else {
                TextureViewDimension::D2
            },
            multisampled: false,
        },
        _ => buffer(BufferBindingType::Uniform),
    }
}
