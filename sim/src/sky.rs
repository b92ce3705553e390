//! `--sky`: an equirectangular picture as the light.

use std::io::{BufRead, BufReader};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use glam::Vec3;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};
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

fn decode(mut file: impl BufRead + std::io::Seek) -> Result<SkyMap> {
    // Radiance files start in either of two ways, and `image` tells only one of them.
    let format = match file.fill_buf()? {
        [b'#', b'?', ..] => ImageFormat::Hdr,
        [0x76, 0x2f, 0x31, 0x01, ..] => ImageFormat::OpenExr,
        _ => bail!("it is no Radiance .hdr or OpenEXR .exr file"),
    };
    let mut reader = ImageReader::with_format(file, format);
    // The size is checked below, before any memory is taken for it.
    reader.no_limits();
    let decoder = reader.into_decoder()?;
    let (width, height) = decoder.dimensions();
    ensure!(
        width <= WIDEST && height <= WIDEST / 2,
        "it is {width}x{height}, and the limit is {WIDEST}x{}; scale it down",
        WIDEST / 2
    );
    let light = DynamicImage::from_decoder(decoder)?.into_rgb32f();
    let texels = light.as_chunks().0.iter().copied().map(Vec3::from).collect();
    drop(light);
    Ok(SkyMap::new([width, height], texels)?)
}
