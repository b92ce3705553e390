//! Numbers out of buffers: of any type, strided, sparse or normalised.

use gltf::json::accessor::ComponentType;
use gltf::json::buffer::View;
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Buffer, Index};

use super::Document;
use crate::import::error::{Result, damaged};
use crate::import::limits::VERTICES;

/// An accessor's elements, one after another. Whole numbers are exact up to 16 million.
pub struct Numbers {
    pub values: Vec<f32>,
    width: usize,
}

impl Numbers {
    pub fn count(&self) -> usize {
        self.values.len() / self.width
    }

    pub fn row(&self, row: usize) -> &[f32] {
        &self.values[row * self.width..][..self.width]
    }
}

impl Document<'_> {
    /// An accessor whose elements have at least `least` components.
    pub fn numbers(&self, index: Index<Accessor>, least: usize) -> Result<Numbers> {
        let accessor = self.get(index)?;
        let wrong = |how: &str| damaged(format!("accessor {index} {how}"));
        let (Valid(kind), Valid(shape)) = (&accessor.component_type, &accessor.type_) else {
            return Err(wrong("has an unknown type"));
        };
        let (kind, width) = (kind.0, shape.multiplicity());
        if width < least {
            return Err(wrong("has the wrong type for its use"));
        }
        // One without a buffer could ask for any amount of memory.
        VERTICES.check(accessor.count.0)?;
        let count = accessor.count.0 as usize;
        let read = |view, offset: u64, count: usize, kind: ComponentType, width: usize| {
            let (bytes, size) = (self.view(view)?, kind.size() * width);
            let stride = self.get(view)?.byte_stride.map_or(size, |stride| stride.0.max(size));
            let mut rows = bytes.get(offset as usize..).unwrap_or_default().chunks(stride);
            let mut values = Vec::new();
            for _ in 0..count {
                let row = rows.next().and_then(|row| row.get(..size));
                let row = row.ok_or_else(|| wrong("runs past the end of its buffer view"))?;
                values.extend(row.chunks(kind.size()).map(|bytes| number(kind, bytes)));
            }
            Result::Ok(values)
        };

        let offset = accessor.byte_offset.map_or(0, |offset| offset.0);
        let mut values = match accessor.buffer_view {
            Some(view) => read(view, offset, count, kind, width)?,
            None => vec![0.0; count * width],
        };
        if let Some(sparse) = &accessor.sparse {
            let (at, new, count) = (&sparse.indices, &sparse.values, sparse.count.0 as usize);
            let Valid(index_kind) = &at.component_type else {
                return Err(wrong("has sparse indices of an unknown type"));
            };
            let at = read(at.buffer_view, at.byte_offset.0, count, index_kind.0, 1)?;
            let new = read(new.buffer_view, new.byte_offset.0, count, kind, width)?;
            for (at, new) in at.into_iter().zip(new.chunks(width)) {
                let old = values.chunks_mut(width).nth(at as usize);
                old.ok_or_else(|| wrong("has a sparse index past its end"))?.copy_from_slice(new);
            }
        }
        if accessor.normalized {
            values.iter_mut().for_each(|value| *value = (*value / full_scale(kind)).max(-1.0));
        }
        Ok(Numbers { values, width })
    }

    pub fn view(&self, index: Index<View>) -> Result<&[u8]> {
        if let Some(bytes) = self.decompressed(index)? {
            return Ok(bytes);
        }
        let view = self.get(index)?;
        let start = view.byte_offset.map_or(0, |offset| offset.0);
        self.stretch(view.buffer, start, view.byte_length.0)?
            .ok_or_else(|| damaged(format!("buffer view {index} runs past the end of its buffer")))
    }

    /// `None` if the buffer is too short.
    pub fn stretch(&self, buffer: Index<Buffer>, start: u64, length: u64) -> Result<Option<&[u8]>> {
        self.get(buffer)?;
        let rest = self.buffers[buffer.value()].get(start as usize..);
        Ok(rest.and_then(|rest| rest.get(..length as usize)))
    }
}

fn number(kind: ComponentType, bytes: &[u8]) -> f32 {
    use bytemuck::pod_read_unaligned as read;
    match kind {
        ComponentType::I8 => read::<i8>(bytes).into(),
        ComponentType::U8 => bytes[0].into(),
        ComponentType::I16 => read::<i16>(bytes).into(),
        ComponentType::U16 => read::<u16>(bytes).into(),
        ComponentType::U32 => read::<u32>(bytes) as f32,
        ComponentType::F32 => read(bytes),
    }
}

fn full_scale(kind: ComponentType) -> f32 {
    match kind {
        ComponentType::I8 => 127.0,
        ComponentType::U8 => 255.0,
        ComponentType::I16 => 32767.0,
        ComponentType::U16 => 65535.0,
        ComponentType::U32 | ComponentType::F32 => 1.0,
    }
}
