//! What a record's ids stand for: the catalogue, the palettes and the patterns.

use std::io;

use serde_json::{Value, json};
use stadium_controller::ModelId;

use super::document::png_of;
use super::{Choice, ExportError};
use crate::figure::PALETTE_SLOTS;
use crate::pack::{Pack, Swatch};
use crate::teams::PatternSheets;

/// It rises when a key changes its meaning or goes. New keys leave it as it is.
const VERSION: u32 = 1;

/// What most importers pass over in an export, to store as files of their own.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tables {
    /// The file's `extras.stadium`: the catalogue, the palettes and the patterns.
    pub json: Value,
    /// The PNGs that the patterns name by their place here. They are the file's first images.
    pub art: Vec<Vec<u8>>,
}

impl Tables {
    /// Those that [`write_glb`](super::write_glb) writes for this choice.
    pub fn new(pack: &Pack, choice: &Choice) -> Result<Self, ExportError> {
        choice.check(pack)?;
        // A crowd that runs on this catalogue names only models that are in the file.
        let mut catalogue = pack.catalogue.clone();
        catalogue.models = choice
            .models
            .iter()
            .map(|model| pack.catalogue.models[model.index()].clone())
            .collect();
        let row = |swatch: &Swatch| bytemuck::cast::<_, [u8; 4]>(*swatch);
        let of_model = |&model: &ModelId| -> Vec<Vec<[u8; 4]>> {
            palettes_of(pack, model).map(|palette| palette.iter().map(row).collect()).collect()
        };
        let palettes: Vec<_> = choice.models.iter().map(of_model).collect();
        let (patterns, art) = choice.art.as_ref().map(patterns_of).transpose()?.unwrap_or_default();
        let json = json!({
            "version": VERSION, "catalogue": catalogue, "palettes": palettes, "patterns": patterns,
        });
        Ok(Self { json, art })
    }
}

/// A model's palettes, each with a swatch for each slot.
pub fn palettes_of(pack: &Pack, model: ModelId) -> impl ExactSizeIterator<Item = &[Swatch]> {
    let row = &pack.models[model.index()];
    let palettes = pack.swatches.chunks(PALETTE_SLOTS);
    palettes.skip(row.first_palette as usize).take(row.palettes as usize)
}

/// The patterns, and the art that they use.
fn patterns_of(sheets: &PatternSheets) -> io::Result<(Vec<Value>, Vec<Vec<u8>>)> {
    let mut used = Vec::from_iter(sheets.rows.iter().flat_map(|row| row.layers));
    used.sort_unstable();
    used.dedup();
    let patterns = sheets.rows.iter().map(|row| {
        let art = row.layers.map(|layer| used.partition_point(|&it| it < layer));
        json!({ "primary": row.primary[..3], "secondary": row.secondary[..3], "art": art })
    });
    let art = used.iter().map(|&layer| png_of(sheets.art.side, &sheets.art.layer(0, layer.into())));
    Ok((patterns.collect(), art.collect::<Result<_, _>>()?))
}
