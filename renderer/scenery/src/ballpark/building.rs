//! A building from elsewhere, in place of the generated stands.

use glam::{Quat, Vec3, Vec3Swizzles};
use stadium_controller::Bounds;
use stadium_controller::venue::{Appearance, Surroundings, Venue};

use super::city;
use super::stands::FloorPlan;
use crate::ground::Orientation;
use crate::{Instance, Mesh, Scenery, Shape, ShapeId, ShapeLod};

/// A generated field lies this far over the building's own ground, so that they do not flicker.
pub const FIELD_LIFT: f32 = 0.02;
/// Indoors, the lamps hang this far over the highest row, and all that is higher is roof.
const HEADROOM: f32 = 4.0;
/// A building that reaches this far beyond the stands has surroundings of its own.
const OWN_SURROUNDINGS: f32 = 300.0;

/// A venue's own building. `stadium-assets` reads one from glTF or FBX.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Building {
    /// In the venue's space. Its picture and its floodlights are not used.
    pub scenery: Scenery,
    /// Whether it has seats of its own. If not, the venue's are drawn in it.
    pub has_seats: bool,
    /// Whether it has a field of its own. If not, the venue's surface is drawn in it.
    pub has_field: bool,
}

impl Building {
    /// A building that lacks seats and a field.
    pub fn new(scenery: Scenery) -> Self {
        Self { scenery, ..Self::default() }
    }

    /// The box round its fixed mesh and the origins of its instances.
    pub fn bounds(&self) -> Bounds {
        let vertices = self.scenery.fixed.vertices.iter().map(|vertex| vertex.position);
        Bounds::of(vertices.chain(self.scenery.instances.iter().map(|it| it.position)))
    }

    /// Adds the venue's surroundings, outside the building and no higher than its foot. `lift` is
    /// from the scenery's space, in which the field is at height 0, to the building's.
    pub(super) fn surround(
        &self,
        scenery: &mut Scenery,
        (appearance, plan, orientation): (&Appearance, &FloorPlan, &Orientation),
        lift: Vec3,
    ) {
        let (bounds, middle) = (self.bounds(), orientation.middle.xz());
        let reach = (bounds.max.xz() - middle).max(middle - bounds.min.xz()).length();
        let wider = Orientation { radius: orientation.radius.max(reach), ..*orientation };
        let ground = scenery.instances.len();
        match appearance.surroundings {
            _ if reach > orientation.radius + OWN_SURROUNDINGS => return,
            Surroundings::None => return,
            Surroundings::Plain => city::plain(scenery, &wider),
            // As round a hall, nothing is planted where the building may be.
            _ => city::build(scenery, plan, &wider, true),
        }
        let drop = (lift.y - bounds.min.y).max(0.0);
        scenery.instances[ground..].iter_mut().for_each(|it| it.position.y -= drop);
    }

    /// What lies wholly above `ceiling` becomes an instance, which keeps it out of the sky's
    /// occlusion: indoors, the sky's light stands in for the hall's lamps.
    pub(super) fn add_to(self, scenery: &mut Scenery, ceiling: Option<f32>) {
        let Scenery { materials, mut fixed, mut shapes, mut instances, textures, lines, .. } =
            self.scenery;
        if let Some(roof) = ceiling.map(|height| split_off_above(&mut fixed, height)) {
            instances.push(Instance::new(ShapeId(shapes.len() as u32), Vec3::ZERO, Quat::IDENTITY));
            shapes.push(Shape::new(vec![ShapeLod::new(roof, 0.0)]));
        }
        let lods = shapes.iter_mut().flat_map(|shape| &mut shape.lods).map(|lod| &mut lod.mesh);
        for vertex in lods.chain([&mut fixed]).flat_map(|mesh| &mut mesh.vertices) {
            vertex.material.0 += scenery.materials.len() as u32;
        }
        instances.iter_mut().for_each(|instance| instance.shape.0 += scenery.shapes.len() as u32);
        scenery.fixed.append(&fixed);
        scenery.materials.extend(materials);
        scenery.shapes.extend(shapes);
        scenery.instances.extend(instances);
        scenery.lines.extend(lines);
        scenery.textures = textures;
    }
}

/// The height of the lamps in a building with a closed roof.
pub fn ceiling(venue: &Venue) -> f32 {
    venue.rows.iter().map(|row| row.tread[0].y).fold(0.0, f32::max) + HEADROOM
}

fn split_off_above(mesh: &mut Mesh, height: f32) -> Mesh {
    let is_high =
        |at: &u32| mesh.vertices.get(*at as usize).is_some_and(|it| it.position.y > height);
    let (high, low): (Vec<[u32; 3]>, Vec<_>) = mesh
        .indices
        .as_chunks()
        .0
        .iter()
        .partition(|corners: &&[u32; 3]| corners.iter().all(is_high));
    mesh.indices = low.into_flattened();
    mesh.part(high.as_flattened())
}
