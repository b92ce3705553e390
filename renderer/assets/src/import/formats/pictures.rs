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
use crate::png_file;

const LARGEST_SIDE: u32 = 8192;

/// The pictures of one file, by the file's own numbers.
#[derive(Default)]
pub struct Pictures {
    decoded: HashMap<usize, Option<Arc<Image>>>,
    pub missing: Vec<String>,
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
            Ok(bytes) => decode(&bytes),
            Err(Fault::Needs { cause, .. }) => Err(cause.to_string()),
            Err(fault) => return Err(fault),
        };
        let image = image.map_err(|cause| self.missing.push(format!("{name}: {cause}")));
        Ok(self.decoded.entry(number).or_insert(image.ok().map(Arc::new)).clone())
    }
}

fn decode(bytes: &[u8]) -> std::result::Result<Image, String> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => png_file::decode(Cursor::new(bytes), LARGEST_SIDE),
        [0xff, 0xd8, ..] => {
            let options = DecoderOptions::default()
                .set_max_width(LARGEST_SIDE as usize)
                .set_max_height(LARGEST_SIDE as usize)
                .jpeg_set_out_colorspace(ColorSpace::RGB);
            let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
            let samples = decoder.decode().map_err(|error| error.to_string())?;
            let (width, height) = decoder.dimensions().unwrap_or_default();
            let texels: Vec<_> =
                samples.as_chunks().0.iter().map(|&[r, g, b]| [r, g, b, 255]).collect();
            (!texels.is_empty() && texels.len() == width * height)
                .then_some(Image { width: width as u32, height: height as u32, texels })
                .ok_or_else(|| "it is not a whole JPEG file".to_owned())
        }
        _ => tga::decode(bytes, LARGEST_SIDE)
            .ok_or_else(|| "it is no PNG, JPEG or TGA file".to_owned()),
    }
}
