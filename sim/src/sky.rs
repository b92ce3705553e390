//! `--sky`: an equirectangular picture as the light.

use std::io::{BufRead, BufReader, Seek};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use glam::Vec3;
use image::codecs::hdr::HdrDecoder;
use image::codecs::openexr::OpenExrDecoder;
use image::{DynamicImage, ImageDecoder, ImageError};
use stadium_renderer::SkyMap;

use crate::output::note;
use crate::sources::open;

const WIDEST: u32 = 16_384;

/// Reads the map, turns it by so many degrees, and says where its sun then is.
pub fn read(path: &Path, yaw: f32) -> Result<SkyMap> {
    let map = decode(BufReader::new(open(path)?));
    let map = map.with_context(|| format!("cannot use the sky {}", path.display()))?;
    let map = map.turned(yaw.to_radians());
    match map.sun() {
        Some(Vec3 { x, y, z }) => note!(
            "The sun of {} is at azimuth {:.1}° and elevation {:.1}°.",
            path.display(),
            x.atan2(z).to_degrees().rem_euclid(360.0),
            y.asin().to_degrees()
        ),
        None => note!("{} has no sun that would cast shadows.", path.display()),
    }
    Ok(map)
}

fn decode(mut file: impl BufRead + Seek) -> Result<SkyMap> {
    let decoder: Box<dyn ImageDecoder> = match file.fill_buf()? {
        // The strict decoder takes `#?RADIANCE`, but not `#?RGBE`.
        [b'#', b'?', ..] => Box::new(HdrDecoder::new_nonstrict(file).map_err(damaged)?),
        [0x76, 0x2f, 0x31, 0x01, ..] => Box::new(OpenExrDecoder::new(file).map_err(damaged)?),
        _ => bail!("it is no Radiance .hdr or OpenEXR .exr file"),
    };
    let (width, height) = decoder.dimensions();
    ensure!(
        width <= WIDEST && height <= WIDEST / 2,
        "it is {width}x{height}, and the limit is {WIDEST}x{}; scale it down",
        WIDEST / 2
    );
    let light = DynamicImage::from_decoder(decoder).map_err(damaged)?.into_rgb32f();
    let texels = light.as_chunks().0.iter().copied().map(Vec3::from).collect();
    drop(light);
    Ok(SkyMap::new([width, height], texels)?)
}

/// The error's own text has its causes already.
fn damaged(error: ImageError) -> anyhow::Error {
    anyhow!("it is damaged, cut off or of a kind that cannot be read: {error}")
}
