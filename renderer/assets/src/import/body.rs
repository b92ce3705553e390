//! A scene's parts as one mesh in the layout's rest pose.

use glam::{Affine3A, Mat3A, Vec2, Vec3, Vec3A};

use super::error::Result;
use super::manifest::CharacterEntry;
use super::parts::{check_names, object_of};
use super::rig::Rig;
use super::scene::{Part, Scene};
use super::weights::Shares;
use crate::figure::{Mesh, Triangle, Vertex};
use crate::skeleton::{BONES, Bone, TIERS};

/// Its UVs and tints are still the file's, and a normal is zero where the file has none.
#[derive(Default)]
pub struct Body {
    pub vertices: Vec<Vertex>,
    pub faces: Vec<Face>,
}

#[derive(Clone, Copy)]
pub struct Face {
    pub corners: [u32; 3],
    pub object: u8,
    /// A row of the scene's parts.
    pub part: usize,
    /// Whether it is drawn with an alpha test.
    pub cut_out: bool,
}

impl Body {
    /// Also gives the names of the parts that were left out, each with the reason.
    pub fn of(scene: &Scene, rig: &Rig, entry: &CharacterEntry) -> Result<(Self, Vec<String>)> {
        check_names(scene, entry)?;
        let (mut body, mut left_out) = (Self::default(), Vec::new());
        for (row, part) in scene.parts.iter().enumerate() {
            match object_of(part, scene, rig, entry) {
                Ok(object) => body.add(row, part, object, rig),
                Err(reason) => left_out.push(format!("{} ({reason})", part.name)),
            }
        }
        left_out.dedup();
        Ok((body, left_out))
    }

    /// Skins a part straight from its bind pose, with all of its weights.
    fn add(&mut self, row: usize, part: &Part, object: u8, rig: &Rig) {
        let joints = part.joints.iter().map(|joint| {
            (
                rig.to_rest(joint.node) * joint.inverse_bind,
                rig.owners[joint.node].unwrap_or_default(),
            )
        });
        let joints: Vec<(Affine3A, Bone)> = joints.collect();
        let first = self.vertices.len() as u32;
        let mut handedness = 0.0;
        for corner in &part.corners {
            let (mut shares, mut linear, mut shift) = ([0.0; BONES], Mat3A::ZERO, Vec3A::ZERO);
            for &(joint, share) in &corner.weights {
                let (to_rest, bone) = joints[joint];
                linear += to_rest.matrix3 * share;
                shift += to_rest.translation * share;
                shares[bone.index()] += share;
            }
            handedness += linear.determinant().signum();
            let mut vertex = Vertex {
                position: linear * corner.position + Vec3::from(shift),
                normal: (linear.inverse().transpose() * corner.normal).normalize_or_zero(),
                uv: if corner.uv.is_finite() { corner.uv } else { Vec2::ZERO },
                tint: corner.colour.map(|c| if c.is_nan() { 1.0 } else { c.clamp(0.0, 1.0) }),
                ..Vertex::default()
            };
            Shares(shares).give(&mut vertex);
            self.vertices.push(vertex);
        }
        self.faces.extend(part.triangles.iter().map(|&[a, b, c]| {
            let corners = if handedness < 0.0 { [a, c, b] } else { [a, b, c] };
            Face {
                corners: corners.map(|corner| first + corner),
                object,
                part: row,
                cut_out: false,
            }
        }));
    }

    pub fn corners(&self, face: &Face) -> [&Vertex; 3] {
        face.corners.map(|corner| &self.vertices[corner as usize])
    }

    /// A face's normal, as long as its area.
    pub fn area(&self, face: &Face) -> Vec3 {
        let [a, b, c] = self.corners(face).map(|vertex| vertex.position);
        (b - a).cross(c - a) / 2.0
    }

    /// The corners of the faces that are always drawn.
    pub fn skin(&self) -> impl Iterator<Item = &Vertex> + Clone {
        self.faces.iter().filter(|face| face.object == 0).flat_map(|face| self.corners(face))
    }

    /// The low and high corners of the flesh on some bones of the coarsest tier.
    pub fn bounds(&self, bones: &[Bone]) -> Option<(Vec3, Vec3)> {
        let flesh = self.skin().filter(|vertex| bones.contains(&limb_of(vertex)));
        flesh.map(|v| (v.position, v.position)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
    }

    /// The solid faces that are always drawn, as a mesh.
    pub fn bare(&self) -> Mesh {
        let faces = self.faces.iter().filter(|face| face.object == 0 && !face.cut_out);
        let triangles = faces.map(|face| Triangle { corners: face.corners, ..Triangle::default() });
        Mesh { vertices: self.vertices.clone(), triangles: triangles.collect() }
    }
}

/// The bone of the coarsest tier that a vertex mostly moves with.
pub fn limb_of(vertex: &Vertex) -> Bone {
    Bone(vertex.bones[0]).in_tier(TIERS[0])
}
