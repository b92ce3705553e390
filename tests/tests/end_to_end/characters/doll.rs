//! A person of boxes, to be written out with one oddity or another.

use glam::{Affine3A, Quat, Vec2, Vec3, vec2, vec3};

pub const HEIGHT: f32 = 1.8;
/// Each material's name and linear colour.
pub const MATERIALS: [(&str, [f32; 3]); 3] =
    [("Body", [0.7, 0.4, 0.3]), ("Shirt", [0.05, 0.4, 0.1]), ("Trousers", [0.02, 0.04, 0.3])];

/// Name, parent, start, end, half width and material, in a T-pose. A `*` is `Left` and `Right`.
type Row = (&'static str, &'static str, [f32; 3], [f32; 3], f32, usize);
#[rustfmt::skip]
const ROWS: [Row; 15] = [
    ("Hips",        "",          [0.0, 0.95, 0.0],   [0.0, 1.08, 0.0],   0.13,  2),
    ("Spine",       "Hips",      [0.0, 1.08, 0.0],   [0.0, 1.25, 0.0],   0.12,  1),
    ("Spine1",      "Spine",     [0.0, 1.25, 0.0],   [0.0, 1.50, 0.0],   0.13,  1),
    ("Neck",        "Spine1",    [0.0, 1.50, 0.0],   [0.0, 1.58, 0.0],   0.04,  0),
    ("Head",        "Neck",      [0.0, 1.58, 0.0],   [0.0, HEIGHT, 0.0], 0.09,  0),
    ("*Shoulder",   "Spine1",    [0.04, 1.45, 0.0],  [0.18, 1.45, 0.0],  0.04,  1),
    ("*Arm",        "*Shoulder", [0.18, 1.45, 0.0],  [0.47, 1.45, 0.0],  0.045, 1),
    ("*ForeArm",    "*Arm",      [0.47, 1.45, 0.0],  [0.73, 1.45, 0.0],  0.035, 0),
    ("*Hand",       "*ForeArm",  [0.73, 1.45, 0.0],  [0.83, 1.45, 0.0],  0.02,  0),
    ("*HandMiddle1", "*Hand",    [0.83, 1.45, 0.0],  [0.92, 1.45, 0.0],  0.012, 0),
    ("*HandThumb1", "*Hand",     [0.76, 1.45, 0.03], [0.78, 1.45, 0.06], 0.01,  0),
    ("*HandThumb2", "*HandThumb1", [0.78, 1.45, 0.06], [0.80, 1.45, 0.09], 0.01, 0),
    ("*UpLeg",      "Hips",      [0.09, 0.92, 0.0],  [0.09, 0.49, 0.0],  0.07,  2),
    ("*Leg",        "*UpLeg",    [0.09, 0.49, 0.0],  [0.09, 0.08, 0.0],  0.05,  2),
    ("*Foot",       "*Leg",      [0.09, 0.08, 0.0],  [0.09, 0.04, 0.19], 0.04,  0),
];

#[derive(Clone)]
pub struct Joint {
    pub name: String,
    pub parent: Option<usize>,
    pub at: Vec3,
}

#[derive(Clone)]
pub struct Corner {
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
    pub weights: Vec<(usize, f32)>,
}

#[derive(Clone)]
pub struct Doll {
    pub joints: Vec<Joint>,
    /// For each material, three corners a triangle.
    pub parts: [Vec<Corner>; 3],
}

impl Default for Doll {
    /// 1.8 m tall, in a T-pose, with Mixamo's names.
    fn default() -> Self {
        let mut doll = Self { joints: Vec::new(), parts: Default::default() };
        for (name, parent, start, end, half, material) in ROWS {
            let sides = [("Left", 1.0), ("Right", -1.0)];
            for (side, sign) in sides.into_iter().take(1 + usize::from(name.contains('*'))) {
                let [start, end] = [start, end].map(|[x, y, z]| vec3(sign * x, y, z));
                let parent = (!parent.is_empty()).then(|| doll.joint(&parent.replace('*', side)));
                doll.joints.push(Joint { name: name.replace('*', side), parent, at: start });
                doll.parts[material].extend(block(start, end, half, doll.joints.len() - 1));
            }
        }
        doll
    }
}

impl Doll {
    pub fn joint(&self, name: &str) -> usize {
        self.joints.iter().position(|joint| joint.name == name).expect("a joint of that name")
    }

    pub fn corners(&mut self) -> impl Iterator<Item = &mut Corner> {
        self.parts.iter_mut().flatten()
    }

    /// `name` takes the usual name without its side, and `L`, `R` or nothing.
    pub fn renamed(mut self, name: impl Fn(&str, &str) -> String) -> Self {
        for joint in &mut self.joints {
            let sided = ["Left", "Right"].map(|s| Some((joint.name.strip_prefix(s)?, &s[..1])));
            let (part, side) = sided.into_iter().flatten().next().unwrap_or((&joint.name, ""));
            joint.name = name(part, side);
        }
        self
    }

    pub fn transformed(mut self, by: Affine3A) -> Self {
        self.move_limb(0, by);
        self
    }

    /// With a joint turned about itself, and all that hangs from it.
    pub fn bent(mut self, name: &str, turn: Quat) -> Self {
        let (joint, at) = (self.joint(name), self.joints[self.joint(name)].at);
        self.move_limb(joint, Affine3A::from_rotation_translation(turn, at - turn * at));
        self
    }

    /// With a new joint half way from one to its parent, which takes half of the parent's weights.
    pub fn split_before(mut self, child: &str, name: &str) -> Self {
        let (child, new) = (self.joint(child), self.joints.len());
        let parent = self.joints[child].parent.replace(new).expect("a parent");
        let at = self.joints[child].at.midpoint(self.joints[parent].at);
        self.joints.push(Joint { name: name.to_owned(), parent: Some(parent), at });
        for corner in self.corners().filter(|corner| corner.weights[0].0 == parent) {
            corner.weights = vec![(parent, 0.5), (new, 0.5)];
        }
        self
    }

    /// With these joints' flesh and children given to their parents.
    pub fn without(mut self, gone: impl Fn(&str) -> bool) -> Self {
        while let Some(row) = self.joints.iter().rposition(|joint| gone(&joint.name)) {
            let fallback = self.joints.remove(row).parent.expect("a parent");
            let mend = |at: &mut usize| {
                *at = if *at == row { fallback } else { *at - usize::from(*at > row) }
            };
            self.joints.iter_mut().flat_map(|joint| &mut joint.parent).for_each(mend);
            self.corners().flat_map(|corner| &mut corner.weights).for_each(|w| mend(&mut w.0));
        }
        self
    }

    fn move_limb(&mut self, root: usize, by: Affine3A) {
        let lineage =
            |joint| std::iter::successors(Some(joint), |&at: &usize| self.joints[at].parent);
        let moved: Vec<bool> =
            (0..self.joints.len()).map(|j| lineage(j).any(|j| j == root)).collect();
        for (joint, _) in self.joints.iter_mut().zip(&moved).filter(|pair| *pair.1) {
            joint.at = by.transform_point3(joint.at);
        }
        for corner in self.corners().filter(|corner| moved[corner.weights[0].0]) {
            corner.position = by.transform_point3(corner.position);
            corner.normal = by.transform_vector3(corner.normal).normalize();
        }
    }
}

/// The triangles of a box along a line.
pub fn block(start: Vec3, end: Vec3, half: f32, joint: usize) -> Vec<Corner> {
    let along = (end - start) / 2.0;
    let across = along.cross(Vec3::Z).try_normalize().unwrap_or(Vec3::X) * half;
    let axes = [along, across, along.cross(across).normalize() * half];
    let mut corners = Vec::new();
    for (axis, sign) in (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
        let (out, u, v) = (axes[axis] * sign, axes[(axis + 1) % 3] * sign, axes[(axis + 2) % 3]);
        for [a, b] in [[-1., -1.], [1., -1.], [1., 1.], [-1., -1.], [1., 1.], [-1., 1.]] {
            corners.push(Corner {
                position: start + along + out + u * a + v * b,
                normal: out.normalize(),
                uv: vec2(a, b) * 0.2 + 0.25,
                weights: vec![(joint, 1.0)],
            });
        }
    }
    corners
}
