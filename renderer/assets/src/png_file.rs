//! Reading a user's PNG. This is no part of the public API.

use std::fs::File;
use std::io::{BufRead, BufReader, Seek};
use std::path::Path;

use png::{Decoder, DecodingError, Transformations};

use crate::image::Image;

const LARGEST_SIDE: u32 = 4096;

/// Any PNG as 8-bit RGBA, or else what is wrong with the file.
pub fn read(path: &Path) -> Result<Image, String> {
    // A pipe or a terminal that another file names would be waited on for ever.
    if path.exists() && !path.is_file() {
        return Err("it is not a plain file".to_owned());
    }
    let file = File::open(path).map_err(|error| error.to_string())?;
    decode(BufReader::new(file), LARGEST_SIDE)
}

pub(crate) fn decode(bytes: impl BufRead + Seek, largest_side: u32) -> Result<Image, String> {
    let explain = |error| match error {
        DecodingError::IoError(error) if error.kind() != std::io::ErrorKind::UnexpectedEof => {
            error.to_string()
        }
        error => format!("it is not a whole PNG file ({error})"),
    };
    let mut decoder = Decoder::new(bytes);
    decoder.set_transformations(Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().map_err(explain)?;
    let (width, height) = reader.info().size();
    if width.max(height) > largest_side {
        return Err(format!(
            "it is {width}x{height}; scale it down to {largest_side} a side or less"
        ));
    }
    let mut bytes = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut bytes).map_err(explain)?;
    let texel = |samples: &[u8]| match *samples {
        [grey] => [grey, grey, grey, 255],
        [grey, alpha] => [grey, grey, grey, alpha],
        [red, green, blue] => [red, green, blue, 255],
        _ => [samples[0], samples[1], samples[2], samples[3]],
    };
    let texels = bytes[..frame.buffer_size()].chunks_exact(frame.color_type.samples()).map(texel);
    Ok(Image { width: frame.width, height: frame.height, texels: texels.collect() })
}
