//! Refuses scenery that would make a shader read outside a buffer.

use crate::{Instance, Line, Mesh, Picture, Scenery, Shape, Surface};

/// All that Vulkan promises an index can reach.
const MOST_VERTICES: usize = 1 << 24;

/// Scenery that is malformed, with the part that is at fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SceneryError(pub(crate) String);

type Result<T> = std::result::Result<T, SceneryError>;

/// Fails with this message unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::SceneryError(format!($($message)+)));
        }
    };
}
pub(crate) use require;

impl Scenery {
    /// Fails if an index is out of range or a position is not finite.
    pub fn check(&self) -> Result<()> {
        self.check_mesh(&self.fixed, "the fixed mesh")?;
        for (row, shape) in self.shapes.iter().enumerate() {
            let (lods, most) = (shape.lods.len(), Shape::MOST_LODS);
            require!((1..=most).contains(&lods), "shape {row} has {lods} LODs, not 1 to {most}");
            shape
                .lods
                .iter()
                .try_for_each(|lod| self.check_mesh(&lod.mesh, &format!("shape {row}")))?;
        }
        require!(
            self.floodlights.iter().all(|bank| bank.is_finite()),
            "a floodlight's place is not finite"
        );
        for (row, Line { ends: [a, b], width, .. }) in self.lines.iter().enumerate() {
            require!(
                a.is_finite() && b.is_finite() && width.is_finite(),
                "line {row} is not finite"
            );
        }
        require!(
            self.folding
                .is_none_or(|it| it.hinge.is_finite() && it.angle.abs() <= std::f32::consts::PI),
            "the seats' hinge must be finite, and turn at most half way round"
        );
        self.picture.check()?;
        self.check_textures()?;
        Instance::check_all(&self.instances, self.shapes.len())
    }

    fn check_textures(&self) -> Result<()> {
        let (count, most, largest) =
            (self.textures.len(), Self::MOST_TEXTURES, Self::LARGEST_TEXTURE);
        require!(count <= most, "there are {count} textures, over {most}");
        for (row, texture) in self.textures.iter().enumerate() {
            let side = self.textures[0].size[0];
            require!(
                texture.size == [side; 2] && (1..=largest).contains(&side),
                "texture {row} must be a square as large as the first, of 1 to {largest} a side"
            );
            texture.check()?;
        }
        for (row, material) in self.materials.iter().enumerate() {
            require!(
                material.surface != Surface::Textured || usize::from(material.texture) < count,
                "material {row} has texture {}, which does not exist",
                material.texture
            );
        }
        Ok(())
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
    /// Fails unless it has as many bytes as its size says.
    pub fn check(&self) -> Result<()> {
        let ([width, height], bytes) = (self.size, self.rgba.len());
        require!(
            bytes as u128 == 4 * u128::from(width) * u128::from(height),
            "a picture of {width}x{height} cannot have {bytes} bytes"
        );
        Ok(())
    }
}

impl Instance {
    /// Fails unless each is finite, and names one of this many shapes.
    pub fn check_all(instances: &[Instance], shapes: usize) -> Result<()> {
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
}
