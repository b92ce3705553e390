//! Decoding textures, each once.

use std::collections::HashMap;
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
    texels: Tally,
    decoded: HashMap<usize, Option<Arc<Image>>>,
    pub missing: Vec<String>,
}

impl Default for Pictures {
    fn default() -> Self {
        Self { texels: Tally::of(TEXELS), decoded: HashMap::new(), missing: Vec::new() }
    }
}

impl Pictures {
    /// A picture that is absent or unreadable is noted, and does not stop the import.
    pub fn get(
        &mut self,
        number: usize,
        name: &str,
        bytes: impl FnOnce() -> Result<Vec<u8>>,
    ) -> Result<Option<Arc<Image>>> {
        if let Some(known) = self.decoded.get(&number) {
            return Ok(known.clone());
        }
        let image = match bytes() {
            Ok(bytes) => {
                let [width, height] = claimed_size(&bytes).unwrap_or_default();
                TEXTURE_SIDE.check(width.max(height))?;
                self.texels.add(width * height)?;
                decode(&bytes)
            }
            Err(Fault::Needs { cause, .. }) => Err(cause.to_string()),
            Err(fault) => return Err(fault),
        };
        let image = image.map_err(|cause| self.missing.push(format!("{name}: {cause}")));
        Ok(self.decoded.entry(number).or_insert(image.ok().map(Arc::new)).clone())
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
