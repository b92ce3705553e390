//! Writes Rust definitions of WGSL structs and constants, so that each has one source.

use std::fmt::Write as _;

use naga::{ArraySize, Expression, Handle, Literal, Module, ScalarKind, Type, TypeInner};

/// Every scalar constant, and every struct of a fixed size with its padding spelled out.
pub fn structs_and_constants(module: &Module) -> String {
    let mut rust = String::new();
    for (_, constant) in module.constants.iter() {
        let (kind, value) = match module.global_expressions[constant.init] {
            Expression::Literal(Literal::U32(value)) => ("u32", value.to_string()),
            Expression::Literal(Literal::F32(value)) => ("f32", format!("{value:?}")),
            _ => continue,
        };
        if let Some(name) = &constant.name {
            let _ = writeln!(rust, "pub const {name}: {kind} = {value};");
        }
    }
    rust.extend(module.types.iter().filter_map(|(_, ty)| rust_struct(module, ty)));
    rust
}

fn rust_struct(module: &Module, ty: &Type) -> Option<String> {
    let (Some(name), TypeInner::Struct { members, span }) = (&ty.name, &ty.inner) else {
        return None;
    };
    let (mut fields, mut checks) = (String::new(), format!("size_of::<{name}>() == {span}"));
    let next_offsets = members.iter().skip(1).map(|member| member.offset).chain([*span]);
    for (member, next) in members.iter().zip(next_offsets) {
        let field = member.name.as_ref()?;
        let _ = write!(fields, "pub {field}: {}, ", type_name(module, member.ty)?);
        let _ = write!(checks, " && offset_of!({name}, {field}) == {}", member.offset);
        let gap = next - member.offset - module.types[member.ty].inner.size(module.to_ctx());
        if gap > 0 {
            let _ = write!(fields, "pub after_{field}: [u32; {}], ", gap / 4);
        }
    }
    Some(format!(
        "#[repr(C)] #[derive(Clone, Copy, Pod, Zeroable)] pub struct {name} {{ {fields}}}\n\
         const _: () = assert!({checks});\n"
    ))
}

fn type_name(module: &Module, ty: Handle<Type>) -> Option<String> {
    let ty = &module.types[ty];
    Some(match ty.inner {
        TypeInner::Scalar(scalar) | TypeInner::Atomic(scalar) => match scalar.kind {
            ScalarKind::Float => "f32",
            ScalarKind::Sint => "i32",
            _ => "u32",
        }
        .to_owned(),
        TypeInner::Vector { size, scalar } if scalar.kind == ScalarKind::Float => {
            format!("glam::Vec{}", size as u8)
        }
        TypeInner::Vector { size, .. } => format!("[u32; {}]", size as u8),
        TypeInner::Matrix { columns, .. } => format!("glam::Mat{}", columns as u8),
        TypeInner::Array { base, size: ArraySize::Constant(length), .. } => {
            format!("[{}; {length}]", type_name(module, base)?)
        }
        TypeInner::Struct { .. } => ty.name.clone()?,
        _ => return None,
    })
}
