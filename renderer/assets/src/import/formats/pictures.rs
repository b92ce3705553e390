//! Decoding textures, each once.

use std::collections::hash_map::{Entry, HashMap};
use std::io::Cursor;
use std::sync::Arc;

use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::tga;
use crate::image::Image;
use crate::import::error::{Fault, Result};
use crate::import::limits::{TEXELS, TEXTURE_SIDE, Tally};
use crate::png_file;

/// The pictures of one file, by the file's own numbers.
pub struct Pictures {
    /// `None` once they have all been counted.
    texels: Option<Tally>,
    fetched: HashMap<usize, std::result::Result<Vec<u8>, String>>,
    decoded: HashMap<usize, Option<Arc<Image>>>,
    pub missing: Vec<String>,
}

impl Pictures {
    /// Returns what `read` makes of the pictures, and those that are missing. It is called twice:
    /// the first time it gets none, so that too many texels are refused before any is decoded.
    pub fn read_by<T>(mut read: impl FnMut(&mut Self) -> Result<T>) -> Result<(T, Vec<String>)> {
        let (fetched, decoded, missing) = Default::default();
        let mut pictures = Self { texels: Some(Tally::of(TEXELS)), fetched, decoded, missing };
        read(&mut pictures)?;
        (pictures.texels, pictures.missing) = (None, Vec::new());
        Ok((read(&mut pictures)?, pictures.missing))
    }

    /// A picture that is absent or unreadable is noted, and does not stop the import.
    pub fn get(
        &mut self,
        number: usize,
        name: &str,
        bytes: impl FnOnce() -> Result<Vec<u8>>,
    ) -> Result<Option<Arc<Image>>> {
        match (&self.texels, self.fetched.entry(number)) {
            (Some(texels), Entry::Vacant(entry)) => _ = entry.insert(counted(bytes(), texels)?),
            (None, Entry::Occupied(entry)) => {
                let image = entry.remove().and_then(|bytes| decode(&bytes));
                let image = image.map_err(|cause| self.missing.push(format!("{name}: {cause}")));
                self.decoded.insert(number, image.ok().map(Arc::new));
            }
            _ => {}
        }
        Ok(self.decoded.get(&number).cloned().flatten())
    }
}

/// A picture's bytes, or why there are none.
fn counted(bytes: Result<Vec<u8>>, texels: &Tally) -> Result<std::result::Result<Vec<u8>, String>> {
    match bytes {
        Ok(bytes) => {
            let [width, height] = claimed_size(&bytes).unwrap_or_default();
            TEXTURE_SIDE.check(width.max(height))?;
            texels.add(width * height).map(|()| Ok(bytes))
        }
        Err(Fault::Needs { cause, .. }) => Ok(Err(cause.to_string())),
        Err(fault) => Err(fault),
    }
}

/// By the header alone. `None` for one that cannot be decoded at all.
fn claimed_size(bytes: &[u8]) -> Option<[u32; 2]> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => {
            Some(png::Decoder::new(Cursor::new(bytes)).read_header_info().ok()?.size().into())
        }
        [0xff, 0xd8, ..] => {
            let mut decoder = jpeg(bytes);
            decoder.decode_headers().ok()?;
            decoder.dimensions().map(|(width, height)| [width as u32, height as u32])
        }
        _ => tga::size(bytes),
    }
}

fn jpeg(bytes: &[u8]) -> JpegDecoder<ZCursor<&[u8]>> {
    let options = DecoderOptions::default()
        .set_max_width(u16::MAX.into())
        .set_max_height(u16::MAX.into())
        .jpeg_set_out_colorspace(ColorSpace::RGB);
    JpegDecoder::new_with_options(ZCursor::new(bytes), options)
}

fn decode(bytes: &[u8]) -> std::result::Result<Image, String> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => png_file::decode(Cursor::new(bytes), u32::MAX),
        [0xff, 0xd8, ..] => {
            let mut decoder = jpeg(bytes);
            let samples = decoder.decode().map_err(|error| error.to_string())?;
            let (width, height) = decoder.dimensions().unwrap_or_default();
            let texels: Vec<_> =
                samples.as_chunks().0.iter().map(|&[r, g, b]| [r, g, b, 255]).collect();
            (!texels.is_empty() && texels.len() == width * height)
                .then_some(Image { width: width as u32, height: height as u32, texels })
                .ok_or_else(|| "it is not a whole JPEG file".to_owned())
        }
        _ => tga::decode(bytes).ok_or_else(|| "it is no PNG, JPEG or TGA file".to_owned()),
    }
}
