//! Refuses scenery that would make a shader read outside a buffer.

use super::{Instance, Mesh, Picture, Scenery};
use crate::error::{Result, require};
use crate::shaders::SHAPE_LODS;

/// All that Vulkan promises an index can reach.
const MOST_VERTICES: usize = 1 << 24;

impl Scenery {
    pub(crate) fn check(&self) -> Result<()> {
        self.check_mesh(&self.fixed, "the fixed mesh")?;
        for (row, shape) in self.shapes.iter().enumerate() {
            let lods = shape.lods.len();
            require!(
                (1..=SHAPE_LODS as usize).contains(&lods),
                "shape {row} has {lods} LODs, not 1 to {SHAPE_LODS}"
            );
            shape
                .lods
                .iter()
                .try_for_each(|lod| self.check_mesh(&lod.mesh, &format!("shape {row}")))?;
        }
        require!(
            self.floodlights.iter().all(|bank| bank.is_finite()),
            "a floodlight's place is not finite"
        );
        self.picture.check()?;
        check_instances(&self.instances, self.shapes.len())
    }

    fn check_mesh(&self, mesh: &Mesh, name: &str) -> Result<()> {
        require!(mesh.indices.len().is_multiple_of(3), "{name} ends in part of a triangle");
        let vertices = mesh.vertices.len();
        require!(vertices <= MOST_VERTICES, "{name} has {vertices} vertices, over {MOST_VERTICES}");
        require!(
            mesh.indices.iter().all(|&index| (index as usize) < vertices),
            "{name} has an index past its {vertices} vertices"
        );
        for (row, vertex) in mesh.vertices.iter().enumerate() {
            require!(vertex.position.is_finite(), "vertex {row} of {name} is not finite");
            let material = vertex.material.0 as usize;
            require!(
                material < self.materials.len(),
                "vertex {row} of {name} has material {material}, which does not exist"
            );
        }
        Ok(())
    }
}

impl Picture {
    pub(super) fn check(&self) -> Result<()> {
        let ([width, height], bytes) = (self.size, self.rgba.len());
        require!(
            bytes as u128 == 4 * u128::from(width) * u128::from(height),
            "a picture of {width}x{height} cannot have {bytes} bytes"
        );
        Ok(())
    }
}

pub fn check_instances(instances: &[Instance], shapes: usize) -> Result<()> {
    for (row, instance) in instances.iter().enumerate() {
        let Instance { shape, position, rotation, scale, .. } = instance;
        require!(
            (shape.0 as usize) < shapes,
            "instance {row} has shape {}, which does not exist",
            shape.0
        );
        require!(
            position.is_finite() && rotation.is_finite() && scale.is_finite(),
            "instance {row} is not finite"
        );
    }
    Ok(())
}
