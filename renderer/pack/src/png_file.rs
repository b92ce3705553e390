//! Reading a user's PNG.

use std::io::{self, BufReader};
use std::{fs::File, path::Path};

use image::codecs::png::PngDecoder;
use image::{DynamicImage, ImageDecoder, ImageError};

use crate::image::Image;

const LARGEST_SIDE: u32 = 4096;

/// Why a PNG could not be read. The caller names the file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PngError {
    /// The file cannot be opened.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is a folder, a pipe or a device.
    #[error("it is not a plain file")]
    NotAFile,
    /// It is damaged or in another format, for the decoder's reason.
    #[error("it is not a whole PNG file ({0})")]
    Malformed(String),
    /// This width and height are over the limit.
    #[error("it is {0}x{1}; scale it down to {LARGEST_SIDE} a side or less")]
    TooLarge(u32, u32),
}

impl Image {
    /// Reads any PNG of up to 4096 texels a side as 8-bit RGBA.
    pub fn read_png(path: &Path) -> Result<Self, PngError> {
        // A pipe or a terminal that another file names would be waited on for ever.
        if !path.metadata()?.is_file() {
            return Err(PngError::NotAFile);
        }
        let malformed = |error: ImageError| PngError::Malformed(error.to_string());
        let file = BufReader::new(File::open(path)?);
        let decoder = PngDecoder::with_limits(file, Default::default()).map_err(malformed)?;
        let (width, height) = decoder.dimensions();
        if width.max(height) > LARGEST_SIDE {
            return Err(PngError::TooLarge(width, height));
        }
        let rgba = DynamicImage::from_decoder(decoder).map_err(malformed)?.into_rgba8();
        Ok(Self { width, height, texels: rgba.as_chunks().0.to_vec() })
    }
}
