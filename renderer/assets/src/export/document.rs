//! A glTF document being built, and its binary container.

use std::io::{self, Write};

use bytemuck::Pod;
use serde_json::{Map, Value, json};

use super::ExportError;

/// The `target` of a buffer view that holds vertices, and of one that holds indices.
pub const VERTICES: Option<u32> = Some(34962);
pub const INDICES: Option<u32> = Some(34963);

/// A number that an accessor can hold.
pub trait Component: Pod + PartialOrd + Into<Value> {
    const TYPE: u32;
}

impl Component for u8 {
    const TYPE: u32 = 5121;
}

impl Component for u16 {
    const TYPE: u32 = 5123;
}

impl Component for f32 {
    const TYPE: u32 = 5126;
}

#[derive(Default)]
pub struct Document {
    lists: Map<String, Value>,
    binary: Vec<u8>,
}

impl Document {
    /// Appends to one of the top-level lists, and returns the index there.
    pub fn push(&mut self, list: &str, item: Value) -> usize {
        let index = self.len(list);
        if let Value::Array(items) = self.lists.entry(list).or_insert(json!([])) {
            items.push(item);
        }
        index
    }

    pub fn len(&self, list: &str) -> usize {
        self.lists.get(list).and_then(Value::as_array).map_or(0, Vec::len)
    }

    pub fn view(&mut self, bytes: &[u8], target: Option<u32>) -> usize {
        let mut view =
            json!({ "buffer": 0, "byteOffset": self.binary.len(), "byteLength": bytes.len() });
        if let Some(target) = target {
            view["target"] = target.into();
        }
        self.binary.extend_from_slice(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
    }

    /// An accessor over elements of `N` numbers, with their bounds. There is at least one.
    pub fn accessor<T: Component, const N: usize>(
        &mut self,
        elements: &[[T; N]],
        target: Option<u32>,
    ) -> usize {
        self.accessor_with(elements, target, false)
    }

    /// Vertex data whose integers stand for 0 to 1.
    pub fn normalized<T: Component, const N: usize>(&mut self, elements: &[[T; N]]) -> usize {
        self.accessor_with(elements, VERTICES, true)
    }

    fn accessor_with<T: Component, const N: usize>(
        &mut self,
        elements: &[[T; N]],
        target: Option<u32>,
        normalized: bool,
    ) -> usize {
        let bound = |better: fn(&T, &T) -> bool| -> Vec<Value> {
            let best = |axis: usize| {
                elements
                    .iter()
                    .map(|element| element[axis])
                    .reduce(|a, b| if better(&b, &a) { b } else { a })
            };
            (0..N).filter_map(best).map(Into::into).collect()
        };
        let mut accessor = json!({
            "bufferView": self.view(bytemuck::cast_slice(elements.as_flattened()), target),
            "componentType": T::TYPE,
            "count": elements.len(),
            "type": match N { 1 => "SCALAR".to_owned(), 16 => "MAT4".to_owned(), _ => format!("VEC{N}") },
        });
        // Positions and key times must have bounds.
        if T::TYPE == f32::TYPE && matches!(N, 1 | 3) {
            (accessor["min"], accessor["max"]) = (bound(T::lt).into(), bound(T::gt).into());
        }
        if normalized {
            accessor["normalized"] = true.into();
        }
        self.push("accessors", accessor)
    }

    pub fn write_glb(mut self, out: &mut impl Write) -> Result<(), ExportError> {
        self.push("buffers", json!({ "byteLength": self.binary.len() }));
        let generator = concat!("Stadium ", env!("CARGO_PKG_VERSION"));
        self.lists.insert("asset".to_owned(), json!({ "version": "2.0", "generator": generator }));
        self.lists.insert("scene".to_owned(), 0.into());
        let mut text = serde_json::to_vec(&self.lists).map_err(io::Error::from)?;
        text.resize(text.len().next_multiple_of(4), b' ');
        let length = u32::try_from(28 + text.len() + self.binary.len())
            .map_err(|_| ExportError::TooLarge)?;
        out.write_all([*b"glTF", 2u32.to_le_bytes(), length.to_le_bytes()].as_flattened())?;
        for (kind, bytes) in [(b"JSON", &text), (b"BIN\0", &self.binary)] {
            out.write_all([(bytes.len() as u32).to_le_bytes(), *kind].as_flattened())?;
            out.write_all(bytes)?;
        }
        Ok(())
    }
}
