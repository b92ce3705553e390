//! A venue's own building. The crowd reads none of it: it is for whoever draws the venue.

use std::path::PathBuf;

use glam::Vec3;

/// A glTF or FBX file that is drawn in place of the generated building, and where it stands.
/// Whatever is `None` is worked out when the model is read.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BuildingModel {
    /// It is not opened when the venue is read, so a game need not ship it.
    pub file: PathBuf,
    /// The metres in one unit of the model.
    pub unit: Option<f64>,
    /// Whether Z points up in the model, and not Y.
    pub z_up: Option<bool>,
    /// The metres in one unit of the venue's file, which the model may share.
    pub venue_unit: f64,
    /// Whether Z points up in the venue's file.
    pub venue_z_up: bool,
    /// A factor on its size, besides its unit.
    pub scale: f32,
    /// Where its origin is.
    pub position: Vec3,
    /// How it is turned about its origin.
    pub yaw: f32,
    /// Whether it has seats of its own, so that none are drawn for it.
    pub has_seats: Option<bool>,
    /// Whether it has a field of its own, likewise.
    pub has_field: Option<bool>,
}

impl BuildingModel {
    /// A model whose origin is the venue's.
    pub fn new(file: impl Into<PathBuf>) -> Self {
        Self {
            file: file.into(),
            unit: None,
            z_up: None,
            venue_unit: 1.0,
            venue_z_up: false,
            scale: 1.0,
            position: Vec3::ZERO,
            yaw: 0.0,
            has_seats: None,
            has_field: None,
        }
    }
}
