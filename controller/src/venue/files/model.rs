//! `model`, which is a file's name or a table.

use std::path::Path;

use serde::{Deserialize, Serialize};
use stadium_table::named_by;
use toml::Value;

use super::description::{Point, point};
use super::{ReadOptions, Unit, UpAxis, space, write};
use crate::decimal::Decimal;
use crate::error::in_range;
use crate::venue::{BuildingModel, Cause};

const SCALES: [f64; 2] = [1e-4, 1e4];

#[derive(Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct ModelEntry {
    file: String,
    units: Option<String>,
    up: Option<String>,
    scale: Option<f64>,
    at: Option<Point>,
    yaw: Option<f64>,
    has_seats: Option<bool>,
    has_field: Option<bool>,
}

impl ModelEntry {
    /// `venue_file` is the file that holds the value.
    pub fn read(
        value: &Value,
        venue_file: &Path,
        options: ReadOptions,
    ) -> Result<BuildingModel, Cause> {
        let entry = match value {
            Value::String(file) => Self { file: file.clone(), ..Self::default() },
            Value::Table(_) => {
                let refusal = |error: toml::de::Error| format!("in `model`: {}", error.message());
                value.clone().try_into().map_err(|error| Cause::Value(refusal(error)))?
            }
            _ => Self::default(),
        };
        if entry.file.trim().is_empty() {
            return Err(Cause::Value("name a file, as in `model = \"stadium.glb\"`".to_owned()));
        }
        let (scale, yaw) = (entry.scale.unwrap_or(1.0), entry.yaw.unwrap_or(0.0));
        in_range("the model's scale", scale, SCALES)?;
        in_range("the model's yaw", yaw, [-360.0, 360.0])?;
        Ok(BuildingModel {
            file: named_by(venue_file, &entry.file),
            unit: entry.units.map(|text| text.parse().map(Unit::metres)).transpose()?,
            z_up: entry
                .up
                .map(|text| text.parse().map(|up: UpAxis| up == UpAxis::Z))
                .transpose()?,
            venue_unit: options.units.unwrap_or_default().metres(),
            venue_z_up: options.up == Some(UpAxis::Z),
            scale: scale as f32,
            position: entry.at.map(|at| point(&at, options)).transpose()?.unwrap_or_default(),
            yaw: space::yaw(yaw),
            has_seats: entry.has_seats,
            has_field: entry.has_field,
        })
    }

    /// For a file in metres with Y up, so the model's own units are spelled out if they may differ.
    pub fn of(model: &BuildingModel) -> Self {
        let metres = model.unit.or(Some(model.venue_unit).filter(|&metres| metres != 1.0));
        let is_it = |unit: &Unit| metres.is_some_and(|it| (it / unit.metres() - 1.0).abs() < 1e-6);
        let unit = Unit::all().find(is_it);
        // A unit that has no name becomes part of the scale.
        let unnamed = metres.filter(|_| unit.is_none());
        let up = |z_up| if z_up { UpAxis::Z } else { UpAxis::Y };
        Self {
            file: model.file.to_string_lossy().into_owned(),
            units: metres.map(|_| unit.unwrap_or_default().symbol().to_owned()),
            up: model
                .z_up
                .or(model.venue_z_up.then_some(true))
                .map(|it| up(it).symbol().to_owned()),
            scale: Some(model.scale.typed() * unnamed.unwrap_or(1.0)),
            at: Some(write::point(&model.position)),
            yaw: Some(write::degrees(model.yaw)),
            has_seats: model.has_seats,
            has_field: model.has_field,
        }
    }
}
