//! VRM avatars are GLB files with a table of which node is which bone.

use gltf::json::Root;
use serde_json::Value;

/// Nodes, each with its bone's name in the standard, such as `leftUpperArm`.
pub fn roles(root: &Root) -> Vec<(usize, &str)> {
    let table = |extension: &str| {
        root.extensions.as_ref()?.others.get(extension)?.pointer("/humanoid/humanBones")
    };
    let node = |row: &Value| row["node"].as_u64().map(|node| node as usize);
    // Version 1 has a map by bone, and version 0 a list.
    match table("VRMC_vrm").or_else(|| table("VRM")) {
        Some(Value::Object(rows)) => {
            rows.iter().filter_map(|(bone, row)| Some((node(row)?, bone.as_str()))).collect()
        }
        Some(Value::Array(rows)) => {
            rows.iter().filter_map(|row| node(row).zip(row["bone"].as_str())).collect()
        }
        _ => Vec::new(),
    }
}
