//! Buffer views that are compressed with meshoptimizer's codecs.

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use gltf::json::buffer::View;
use gltf::json::{Index, Root};
use serde::Deserialize;
use serde_json::Value;

use super::Document;
use crate::import::error::{Result, damaged};

/// The second adds a newer codec and the colour filter.
pub const EXTENSIONS: [&str; 2] = ["EXT_meshopt_compression", "KHR_meshopt_compression"];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Compressed {
    buffer: u32,
    #[serde(default)]
    byte_offset: u64,
    byte_length: u64,
    byte_stride: usize,
    count: usize,
    mode: Mode,
    #[serde(default)]
    filter: Filter,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Mode {
    Attributes,
    Triangles,
    Indices,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Filter {
    #[default]
    None,
    Octahedral,
    Quaternion,
    Exponential,
    Color,
}

fn extension(view: &View) -> Option<&Value> {
    EXTENSIONS.iter().find_map(|&name| view.extensions.as_ref()?.others.get(name))
}

/// Whether a buffer is only there for readers that cannot decode. It may have no data at all.
pub fn is_fallback(root: &Root, buffer: usize) -> bool {
    let row = &root.buffers[buffer];
    let marked = |name: &&str| {
        let extension = row.extensions.as_ref().and_then(|all| all.others.get(*name));
        extension.is_some_and(|it| it["fallback"] == true)
    };
    let is_required = |name: &&str| root.extensions_required.iter().any(|it| it == name);
    EXTENSIONS.iter().any(marked)
        || (buffer > 0 && row.uri.is_none() && EXTENSIONS.iter().any(is_required))
}

impl Document<'_> {
    /// A view's bytes, or `None` if it is not compressed.
    pub fn decompressed(&self, index: Index<View>) -> Result<Option<&[u8]>> {
        let Some(extension) = extension(self.get(index)?) else { return Ok(None) };
        let cell = &self.decoded[index.value()];
        if let Some(bytes) = cell.get() {
            return Ok(Some(bytes));
        }
        let wrong = |how: &str| damaged(format!("compressed buffer view {index} {how}"));
        let view = Compressed::deserialize(extension)
            .map_err(|error| wrong(&format!("is ill described ({error})")))?;
        let stored = self.stretch(Index::new(view.buffer), view.byte_offset, view.byte_length)?;
        let stored = stored.ok_or_else(|| wrong("runs past the end of its buffer"))?;
        self.decoded_bytes.add(view.count.saturating_mul(view.byte_stride))?;
        let bytes = view.decode(stored).ok_or_else(|| wrong("cannot be decoded"))?;
        Ok(Some(cell.get_or_init(|| bytes)))
    }
}

impl Compressed {
    /// The library asserts what these patterns check.
    fn decode(&self, stored: &[u8]) -> Option<Vec<u8>> {
        use meshopt::{decode_index_buffer as triangles, decode_index_sequence as indices};
        fn bytes<T: Pod>(decoded: meshopt::Result<Vec<T>>) -> Option<Vec<u8>> {
            Some(cast_slice(&decoded.ok()?).to_vec())
        }
        let (count, stride) = (self.count, self.byte_stride);
        match (self.mode, stride, count % 3) {
            (Mode::Triangles, 2, 0) => bytes(triangles::<u16>(stored, count)),
            (Mode::Triangles, 4, 0) => bytes(triangles::<u32>(stored, count)),
            (Mode::Indices, 2, _) => bytes(indices::<u16>(stored, count)),
            (Mode::Indices, 4, _) => bytes(indices::<u32>(stored, count)),
            (Mode::Attributes, 4..=256, _) if stride.is_multiple_of(4) && count > 0 => {
                let mut words = VERTEX_DECODERS[stride / 4 - 1](stored, count)?;
                self.unfilter(&mut words)?;
                bytes(Ok(words))
            }
            _ => None,
        }
    }

    fn unfilter(&self, words: &mut [u32]) -> Option<()> {
        match (self.filter, self.byte_stride) {
            (Filter::None, _) => {}
            (Filter::Octahedral, 4) => meshopt::decode_filter_oct::<i8>(cast_slice_mut(words)),
            (Filter::Octahedral, 8) => meshopt::decode_filter_oct::<i16>(cast_slice_mut(words)),
            (Filter::Quaternion, 8) => meshopt::decode_filter_quat(cast_slice_mut(words)),
            (Filter::Exponential, _) => meshopt::decode_filter_exp::<1>(cast_slice_mut(words)),
            (Filter::Color, 4) => meshopt::decode_filter_color::<u8>(cast_slice_mut(words)),
            (Filter::Color, 8) => meshopt::decode_filter_color::<u16>(cast_slice_mut(words)),
            _ => return None,
        }
        Some(())
    }
}

/// The safe decoder takes its stride from a type, so there is one for each number of words.
fn decode_vertices<const WORDS: usize>(stored: &[u8], count: usize) -> Option<Vec<u32>> {
    #[derive(Clone)]
    struct Row<const WORDS: usize>([u32; WORDS]);

    impl<const WORDS: usize> Default for Row<WORDS> {
        fn default() -> Self {
            Self([0; WORDS])
        }
    }
    let rows = meshopt::decode_vertex_buffer::<Row<WORDS>>(stored, count).ok()?;
    Some(Vec::from_iter(rows.into_iter().map(|row| row.0)).into_flattened())
}

macro_rules! decoders {
    ($($words:literal)*) => { [$(decode_vertices::<$words>),*] };
}

type Decoder = fn(&[u8], usize) -> Option<Vec<u32>>;

const VERTEX_DECODERS: [Decoder; 64] = decoders!(
    1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32
    33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63 64
);
