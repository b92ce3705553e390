//! The pose in which the meshes were bound, and how much flesh each joint carries in it.
//!
//! A file's own pose is whatever the artist last looked at. The bind pose is the neutral one.

use glam::{Affine3A, Mat3, Vec3};

use crate::import::scene::{Joint, Part, Scene, Tree};

/// Everything here is in the scene's world.
#[derive(Clone)]
pub struct Bind<'a> {
    pub tree: &'a Tree,
    pub pose: Vec<Affine3A>,
    /// The axes of the main mesh's own space.
    pub mesh_axes: Mat3,
    /// The area of skin on each node. In a file without skin, every node has 1.
    pub flesh: Vec<f32>,
    /// The middle of that skin, or in a file without skin of the bone, or else the joint.
    pub centres: Vec<Vec3>,
    /// Whether a node, or any that hangs from it, has flesh.
    pub bears: Vec<bool>,
    /// Whether the file has no skin, and so no bind pose: its own pose stands in.
    pub skinless: bool,
    /// Whether a frame of a clip stands in, whose legs may be bent and whose back may lean.
    pub is_frame: bool,
    /// Whether a node only carries a mesh, and so is no joint.
    pub only_carries: Vec<bool>,
}

impl<'a> Bind<'a> {
    pub fn of(scene: &'a Scene) -> Self {
        let tree = &scene.tree;
        let mut skins: Vec<&Part> = scene.parts.iter().filter(|part| part.skinned).collect();
        skins.sort_by_key(|part| std::cmp::Reverse((part.joints.len(), part.triangles.len())));
        let (pose, mesh_axes) = bind_pose(tree, &skins);
        Self::in_pose(scene, &skins, pose, mesh_axes)
    }

    /// For a file without skin, from each node's local transform.
    pub fn of_frame(scene: &'a Scene, frame: &[Affine3A]) -> Self {
        let pose = scene.tree.world(|node| frame[node]);
        Self { is_frame: true, ..Self::in_pose(scene, &[], pose, Mat3::IDENTITY) }
    }

    fn in_pose(scene: &'a Scene, skins: &[&Part], pose: Vec<Affine3A>, mesh_axes: Mat3) -> Self {
        let tree = &scene.tree;
        let mut flesh = vec![f32::from(skins.is_empty()); pose.len()];
        let mut moments = vec![Vec3::ZERO; pose.len()];
        for part in skins {
            let to_world: Vec<_> =
                part.joints.iter().map(|j| pose[j.node] * j.inverse_bind).collect();
            for triangle in &part.triangles {
                let corners = triangle.map(|corner| &part.corners[corner as usize]);
                for &(row, share) in corners.iter().flat_map(|corner| &corner.weights) {
                    let [a, b, c] = corners.map(|c| to_world[row].transform_point3(c.position));
                    let area = share * (b - a).cross(c - a).length() / 6.0;
                    flesh[part.joints[row].node] += area;
                    moments[part.joints[row].node] += area * (a + b + c) / 3.0;
                }
            }
        }
        let centre = |node: usize| match tree.children[node][..] {
            _ if flesh[node] > 0.0 && !skins.is_empty() => moments[node] / flesh[node],
            [child] if skins.is_empty() => {
                pose[node].translation.midpoint(pose[child].translation).into()
            }
            _ => pose[node].translation.into(),
        };
        let centres = (0..pose.len()).map(centre).collect();
        let mut bears: Vec<bool> = flesh.iter().map(|&flesh| flesh > 0.0).collect();
        for &node in tree.order.iter().rev() {
            if let Some(parent) = tree.nodes[node].parent {
                bears[parent] |= bears[node];
            }
        }
        let (skinless, mut only_carries) = (skins.is_empty(), vec![false; pose.len()]);
        for &Part { node, .. } in &scene.parts {
            only_carries[node] =
                if skinless { tree.children[node].is_empty() } else { !bears[node] };
        }
        let is_frame = false;
        Self { tree, pose, mesh_axes, flesh, centres, bears, skinless, is_frame, only_carries }
    }

    pub fn at(&self, node: usize) -> Vec3 {
        self.pose[node].translation.into()
    }

    /// About where a node's flesh ends.
    pub fn tip(&self, node: usize) -> Vec3 {
        self.at(node).lerp(self.centres[node], 2.0)
    }

    /// A node's children, less those that move no flesh.
    pub fn branches(&self, node: usize) -> impl Iterator<Item = usize> {
        self.tree.children[node].iter().copied().filter(|&child| self.bears[child])
    }
}

/// Each skin has a space of its own, and joins the others at a joint that they share.
fn bind_pose(tree: &Tree, skins: &[&Part]) -> (Vec<Affine3A>, Mat3) {
    let mut pinned: Vec<Option<Affine3A>> = vec![None; tree.nodes.len()];
    let world =
        |pinned: &[_]| tree.world_around(|node| pinned[node], |node| tree.nodes[node].local);
    let mut mesh_axes = None;
    for part in skins {
        let invertible = |joint: &&Joint| joint.inverse_bind.inverse().is_finite();
        let joints: Vec<&Joint> = part.joints.iter().filter(invertible).collect();
        let first =
            |joint: &&&Joint| (pinned[joint.node].is_none(), tree.lineage(joint.node).count());
        let Some(anchor) = joints.iter().min_by_key(first) else { continue };
        // A file without bind matrices has every joint in one place, and only its own pose to go by.
        if joints.iter().all(|joint| joint.inverse_bind == anchor.inverse_bind) {
            continue;
        }
        let to_world = world(&pinned)[anchor.node] * anchor.inverse_bind;
        mesh_axes.get_or_insert(Mat3::from(to_world.matrix3));
        for joint in joints {
            pinned[joint.node].get_or_insert(to_world * joint.inverse_bind.inverse());
        }
    }
    (world(&pinned), mesh_axes.unwrap_or_default())
}
