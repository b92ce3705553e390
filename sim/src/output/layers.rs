//! A frame as OpenEXR: linear light, with depth, motion vectors and ids.

use std::io::{Cursor, Write};

use anyhow::Result;
use exr::prelude::{
    AnyChannel, AnyChannels, Encoding, FlatSamples, Image, Layer, LayerAttributes, WritableImage,
    f16,
};
use stadium_renderer::Measurement;

use super::OutputFile;

/// The depth where there is nothing, as in Blender.
const FAR: f32 = 1e10;
/// How many pixels to each side an edge looks for its owner, in turn.
const REACHES: [usize; 5] = [1, 2, 4, 8, 16];
const NOBODY: f32 = -1.0;
const CONVENTIONS: &str = "RGBA: linear, Rec. 709 primaries, premultiplied. Z: metres along the \
    camera's axis, 1e10 for nothing. motion: pixels moved since the frame before, X right and Y up. \
    id: the person's, -1 for nobody. Z, motion and id are not filtered.";

pub struct Layers {
    pub size: [u32; 2],
    /// Premultiplied, in rows from the top.
    pub light: Vec<[f32; 4]>,
    pub measurements: Vec<Measurement>,
    /// Whether only people count.
    pub is_plate: bool,
}

impl Layers {
    /// Writes the file, and finishes it.
    pub fn write(&self, mut file: OutputFile) -> Result<()> {
        let shown = Vec::from_iter((0..self.light.len()).map(|pixel| self.shown_at(pixel)));
        let halves = |values: &mut dyn Iterator<Item = f32>| {
            FlatSamples::F16(
                values.map(|it| f16::from_f32(it.clamp(-65_504.0, 65_504.0))).collect(),
            )
        };
        let light = |channel: usize| halves(&mut self.light.iter().map(|pixel| pixel[channel]));
        let motion = |axis: usize, sign: f32| {
            halves(&mut shown.iter().map(|it| it.map_or(0.0, |it| it.motion[axis] * sign + 0.0)))
        };
        // A half float has steps of 6 cm at 100 m, and no odd number over 2,048.
        let depths = shown.iter().map(|it| it.map_or(FAR, |it| it.depth.min(FAR)));
        let ids = shown.iter().map(|it| it.and_then(|it| it.id).map_or(NOBODY, |id| id.0 as f32));
        let channels = [
            ("R", light(0)),
            ("G", light(1)),
            ("B", light(2)),
            ("A", light(3)),
            ("Z", FlatSamples::F32(depths.collect())),
            ("motion.X", motion(0, 1.0)),
            ("motion.Y", motion(1, -1.0)),
            ("id", FlatSamples::F32(ids.collect())),
        ];
        let channels = channels.into_iter().map(|(name, samples)| AnyChannel::new(name, samples));
        let layer = Layer::new(
            (self.size[0] as usize, self.size[1] as usize),
            LayerAttributes { comments: Some(CONVENTIONS.into()), ..LayerAttributes::default() },
            Encoding::SMALL_LOSSLESS,
            AnyChannels::sort(channels.collect()),
        );
        // The encoder seeks, which a pipe cannot.
        let mut bytes = Cursor::new(Vec::new());
        Image::from_layer(layer).write().non_parallel().to_buffered(&mut bytes)?;
        file.write_all(bytes.get_ref())?;
        file.finish()
    }

    /// In a plate, a pixel whose middle misses the person who partly covers it takes the values of the
    /// nearest person round it. An edge then blurs and sorts with its owner.
    fn shown_at(&self, pixel: usize) -> Option<&Measurement> {
        let own = &self.measurements[pixel];
        if !self.is_plate {
            return Some(own);
        } else if self.light[pixel][3] == 0.0 {
            return None;
        }
        let [width, height] = self.size.map(|side| side as usize);
        let nearest_within = |reach: usize| {
            let around =
                |at: usize, side: usize| at.saturating_sub(reach)..side.min(at + reach + 1);
            around(pixel / width, height)
                .flat_map(|y| &self.measurements[y * width..][around(pixel % width, width)])
                .filter(|it| it.id.is_some())
                .min_by(|a, b| a.depth.total_cmp(&b.depth))
        };
        own.id.map(|_| own).or_else(|| REACHES.into_iter().find_map(nearest_within))
    }
}
