//! A venue's own building, from a model file to scenery.
//!
//! `materials` and `textures` keep what scenery can show of the file's, `meshes` places its parts,
//! and `fit` finds how it sits on the venue.

mod fit;
mod materials;
mod meshes;
mod textures;

use std::path::PathBuf;

use glam::Affine3A;
use serde::Serialize;
use stadium_controller::venue::{BuildingModel, Venue};
use stadium_scenery::raycast::CastMesh;
use stadium_scenery::{Building, Scenery};

use self::fit::{Space, Survey};
use self::materials::Materials;
use super::error::{Fault, Refusal, Result, damaged};
use super::files::Folder;
use super::formats::{self, Purpose};

/// The building that a venue's [`model`](Venue::model) names.
///
/// ```no_run
/// use stadium_assets::import::ImportedBuilding;
/// use stadium_controller::venue::{ReadOptions, Venue};
/// use stadium_scenery::Scenery;
///
/// let venue = Venue::read("venue.toml", ReadOptions::default())?;
/// let scenery = match ImportedBuilding::read(&venue)? {
///     Some(imported) => Scenery::of_building(&venue, imported.building),
///     None => Scenery::of_venue(&venue),
/// };
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub struct ImportedBuilding {
    /// For [`Scenery::of_building`].
    pub building: Building,
    /// The venue's model, with all that it left open filled in.
    pub model: BuildingModel,
    /// What was found.
    pub report: BuildingReport,
    /// Every file that was opened: the model, and its buffers and textures.
    pub files: Vec<PathBuf>,
}

/// What a building's file held.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct BuildingReport {
    /// With every copy counted, and one side of each.
    pub triangles: usize,
    /// Copies of parts that are drawn instanced.
    pub instances: usize,
    /// Colour textures.
    pub textures: usize,
    /// Triangles that are left out, since scenery cannot be seen through.
    pub clear_triangles: usize,
    /// Each texture that could not be read, with the cause.
    pub missing_textures: Vec<String>,
    /// The share of a sample of the venue's seats that have a floor of the building under them.
    pub seats_on_floor: f32,
    /// Whether its own seats are drawn, and not the venue's.
    pub has_seats: bool,
    /// Whether its own field is.
    pub has_field: bool,
}

impl ImportedBuilding {
    /// `None` if the venue names no model. Buffers and textures must lie in the model's folder or
    /// under it. A texture that is missing is only reported.
    pub fn read(venue: &Venue) -> std::result::Result<Option<Self>, Refusal> {
        let Some(model) = &venue.model else { return Ok(None) };
        let (read, files) = Folder::visit(&model.file, false, |it| Self::of(model, venue, it));
        read.map(|read| Some(Self { files, ..read })).map_err(|fault| fault.of(&model.file))
    }

    fn of(model: &BuildingModel, venue: &Venue, folder: &Folder) -> Result<Self> {
        let scene = formats::read(&model.file, Purpose::Building, folder)?;
        let mut materials = Materials::new(&scene)?;
        let (parts, clear_triangles) = meshes::parts(&scene, &mut materials);
        if parts.is_empty() {
            let lack =
                if clear_triangles > 0 { "all of it is see-through" } else { "it has no mesh" };
            return Err(Fault::NoBuilding(lack.to_owned()));
        }
        let placed = |placement: Affine3A| {
            let mut scenery = meshes::scenery(&parts, placement)?;
            scenery.materials = materials.rows().to_vec();
            scenery.textures = materials.blank_textures();
            Result::<Scenery>::Ok(scenery)
        };

        // One BVH serves every space, since the seats can be moved in place of the building.
        let spaces = Space::candidates(model, &scene);
        let placement = |space: Space| space.placement(model, &scene);
        let mut scenery = placed(placement(spaces[0]))?;
        let mesh = CastMesh::new(&scenery).map_err(damaged)?;
        let survey = |&space: &Space| {
            (space, Survey::of(venue, &mesh, placement(spaces[0]) * placement(space).inverse()))
        };
        let (space, survey) = fit::best(survey(&spaces[0]), spaces[1..].iter().map(survey));
        if space != spaces[0] {
            scenery = placed(placement(space))?;
        }
        scenery.textures = materials.textures();

        let report = BuildingReport {
            triangles: parts.iter().map(meshes::Part::triangles_shown).sum(),
            instances: scenery.instances.len(),
            textures: scenery.textures.len(),
            clear_triangles,
            missing_textures: scene.missing_textures.clone(),
            seats_on_floor: survey.seats_on_floor,
            has_seats: model.has_seats.unwrap_or(survey.has_seats),
            has_field: model.has_field.unwrap_or(survey.has_field),
        };
        let (mut building, mut model) = (Building::new(scenery), model.clone());
        (building.has_seats, building.has_field) = (report.has_seats, report.has_field);
        (model.has_seats, model.has_field) = (Some(report.has_seats), Some(report.has_field));
        (model.unit, model.z_up) = (Some(space.unit), Some(space.z_up));
        Ok(Self { building, model, report, files: Vec::new() })
    }
}
