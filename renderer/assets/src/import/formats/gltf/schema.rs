//! Brings a file's JSON from all that glTF's schema allows to what the `gltf` crate's types take.

use gltf::json::Root;
use serde_json::{Value, json};

use crate::import::error::{Fault, Result, damaged};

pub fn parse(text: &[u8]) -> Result<Root> {
    let mut root: Value = serde_json::from_slice(text).map_err(damaged)?;
    if let Some(version) = root["asset"]["version"].as_str().filter(|it| !it.starts_with('2')) {
        return Err(Fault::Version(format!("{version:.20}")));
    }
    tidy(&mut root);
    for scene in rows(&mut root, "scenes").filter_map(Value::as_object_mut) {
        scene.entry("nodes").or_insert(json!([]));
    }
    // A channel without a node is an extension's, and a path that is no property marks it so. The
    // crate drops its pointer, so that goes in its extras.
    for channel in rows(&mut root, "animations").flat_map(|it| rows(it, "channels")) {
        if let Some(target) = channel.get_mut("target").filter(|it| it.get("node").is_none()) {
            let pointer = target.pointer("/extensions/KHR_animation_pointer/pointer");
            let pointer = pointer.and_then(Value::as_str).unwrap_or_default();
            // A pointer to a node's place says the same as a plain channel.
            let plain = pointer.strip_prefix("/nodes/").and_then(|rest| rest.split_once('/'));
            let plain = plain.and_then(|(node, path)| Some((node.parse::<u32>().ok()?, path)));
            let (node, path) = plain.unwrap_or((0, "pointer"));
            *target = json!({ "node": node, "path": path, "extras": pointer });
        }
    }
    serde_path_to_error::deserialize(root).map_err(damaged)
}

fn rows<'a>(parent: &'a mut Value, name: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    parent.get_mut(name).and_then(Value::as_array_mut).into_iter().flatten()
}

/// An integer may be written as `3.0` or `3e0`, and exporters write `null` for what they leave out.
/// The parser limits the depth.
fn tidy(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|_, field| !field.is_null());
            fields.values_mut().for_each(tidy);
        }
        Value::Array(items) => items.iter_mut().for_each(tidy),
        Value::Number(number) if number.is_f64() => {
            let is_whole = |it: &f64| it.fract() == 0.0 && (0.0..=u32::MAX.into()).contains(it);
            if let Some(whole) = number.as_f64().filter(is_whole) {
                *value = (whole as u32).into();
            }
        }
        _ => {}
    }
}
