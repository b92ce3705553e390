//! Writes a doll's skeleton and a motion as BVH, in centimetres.

use std::fmt::Write;

use glam::{EulerRot, Quat, Vec3};

use super::doll::Doll;

pub struct Bvh<'a> {
    pub doll: &'a Doll,
    pub frames_a_second: f32,
    pub frames: usize,
    /// A joint's turn from the T-pose, by its name and the frame.
    pub turn: &'a dyn Fn(&str, usize) -> Quat,
    /// Whether each bone rests along +X, so that only the frames show a person.
    pub rests_flat: bool,
}

impl Bvh<'_> {
    pub fn text(&self) -> String {
        let (mut text, mut order) = ("HIERARCHY\n".to_owned(), Vec::new());
        self.joint(0, &mut text, &mut order);
        let (frames, time) = (self.frames, 1.0 / self.frames_a_second);
        writeln!(text, "MOTION\nFrames: {frames}\nFrame Time: {time}").unwrap();
        for frame in 0..frames {
            text += "0 95 0";
            for &row in &order {
                let joint = &self.doll.joints[row];
                let parent = joint.parent.map_or(Quat::IDENTITY, |parent| self.axes(parent));
                let local = parent.inverse() * (self.turn)(&joint.name, frame) * self.axes(row);
                let angles = <[f32; 3]>::from(local.to_euler(EulerRot::ZXY));
                angles.iter().for_each(|it| write!(text, " {:.4}", it.to_degrees()).unwrap());
            }
            text += "\n";
        }
        text
    }

    fn children(&self, row: usize) -> impl Iterator<Item = usize> {
        (0..self.doll.joints.len()).filter(move |&it| self.doll.joints[it].parent == Some(row))
    }

    /// From a joint to its first child, or on past the end of a limb.
    fn bone(&self, row: usize) -> Vec3 {
        let (joints, joint) = (&self.doll.joints, &self.doll.joints[row]);
        match self.children(row).next() {
            Some(child) => joints[child].at - joint.at,
            None if joint.name.ends_with("Foot") => Vec3::new(0.0, -0.04, 0.19),
            None => joint.at - joints[joint.parent.unwrap()].at,
        }
    }

    /// A joint's own axes in the T-pose.
    fn axes(&self, row: usize) -> Quat {
        let along = if self.rests_flat { self.bone(row).normalize() } else { Vec3::X };
        Quat::from_rotation_arc(Vec3::X, along)
    }

    fn joint(&self, row: usize, text: &mut String, order: &mut Vec<usize>) {
        let offset = |from: usize, by: Vec3| {
            let Vec3 { x, y, z } = self.axes(from).inverse() * by * 100.0;
            format!("OFFSET {x:.3} {y:.3} {z:.3}")
        };
        let joint = &self.doll.joints[row];
        let (kind, offset_line, channels) = match joint.parent {
            Some(it) => ("JOINT", offset(it, joint.at - self.doll.joints[it].at), "3"),
            None => ("ROOT", offset(0, Vec3::ZERO), "6 Xposition Yposition Zposition"),
        };
        writeln!(text, "{kind} {}\n{{\n{offset_line}", joint.name).unwrap();
        writeln!(text, "CHANNELS {channels} Zrotation Xrotation Yrotation").unwrap();
        order.push(row);
        self.children(row).for_each(|child| self.joint(child, text, order));
        if self.children(row).count() == 0 {
            writeln!(text, "End Site\n{{\n{}\n}}", offset(row, self.bone(row))).unwrap();
        }
        *text += "}\n";
    }
}
