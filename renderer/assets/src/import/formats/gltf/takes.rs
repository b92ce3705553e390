//! Animations, with STEP, LINEAR and CUBICSPLINE keys.

use glam::{Affine3A, Quat, Vec4};
use gltf::json::animation::{Animation, Interpolation, Property};
use gltf::json::validation::Checked::Valid;

use super::accessors::Numbers;
use super::{Document, parts_of};
use crate::import::error::{Result, damaged};
use crate::import::formats::Purpose;
use crate::import::limits::{KEYS, POSES, Tally};
use crate::import::scene::{Node, Tree};
use crate::import::take::Take;

pub struct Curve {
    pub node: usize,
    pub property: Property,
    pub interpolation: Interpolation,
    pub times: Vec<f32>,
    pub values: Numbers,
}

impl Document<'_> {
    pub fn takes(&self, tree: &Tree, purpose: Purpose) -> Result<Vec<Take>> {
        let poses = Tally::of(POSES);
        let take = |(number, animation): (usize, &Animation)| {
            let name = Node::name_or_number(animation.name.as_deref(), number);
            let wanted = purpose.wants_take(&name);
            let curves = if wanted.is_some() { self.curves(animation, &name)? } else { Vec::new() };
            let times = || curves.iter().flat_map(|curve| curve.times.iter().copied());
            let [start, end] = [f32::min, f32::max].map(|most| times().reduce(most).unwrap_or(0.0));
            Take::sample(name, end - start, wanted, &poses, |time| {
                self.pose(tree, &curves, start + time)
            })
        };
        self.root.animations.iter().enumerate().map(take).collect()
    }

    pub(super) fn curves(&self, animation: &Animation, name: &str) -> Result<Vec<Curve>> {
        let wrong = |how: &str| damaged(format!("clip '{name}' {how}"));
        let (mut curves, keys) = (Vec::new(), Tally::of(KEYS));
        // Any number of channels may share a sampler, and each gets a copy.
        for channel in &animation.channels {
            if let Some(sampler) = animation.samplers.get(channel.sampler.value()) {
                keys.add(self.get(sampler.input)?.count.0.max(self.get(sampler.output)?.count.0))?;
            }
        }
        for channel in &animation.channels {
            let (property, width) = match channel.target.path {
                Valid(property @ (Property::Translation | Property::Scale)) => (property, 3),
                Valid(Property::Rotation) => (Property::Rotation, 4),
                _ => continue,
            };
            let sampler = animation.samplers.get(channel.sampler.value());
            let sampler = sampler.ok_or_else(|| wrong("names a sampler that it lacks"))?;
            let Valid(interpolation) = sampler.interpolation else {
                return Err(wrong("has an unknown interpolation"));
            };
            let times = self.numbers(sampler.input, 1)?.values;
            let values = self.numbers(sampler.output, width)?;
            let rows = if interpolation == Interpolation::CubicSpline { 3 } else { 1 };
            if times.is_empty() || !times.is_sorted() || values.count() < rows * times.len() {
                return Err(wrong("has keys that do not match its times"));
            }
            self.get(channel.target.node)?;
            let node = channel.target.node.value();
            curves.push(Curve { node, property, interpolation, times, values });
        }
        Ok(curves)
    }

    fn pose(&self, tree: &Tree, curves: &[Curve], time: f32) -> Vec<Affine3A> {
        let mut parts: Vec<_> = self.root.nodes.iter().map(parts_of).collect();
        let mut locals: Vec<_> = tree.nodes.iter().map(|node| node.local).collect();
        for curve in curves {
            let ((scale, rotation, translation), value) = (&mut parts[curve.node], curve.at(time));
            match curve.property {
                Property::Scale => *scale = value.truncate(),
                Property::Rotation => *rotation = Quat::from_vec4(value).normalize(),
                _ => *translation = value.truncate(),
            }
            locals[curve.node] =
                Affine3A::from_scale_rotation_translation(*scale, *rotation, *translation);
        }
        locals
    }
}

impl Curve {
    pub fn at(&self, time: f32) -> Vec4 {
        /// A frame that falls on a key, give or take rounding, must show that key.
        const SLACK: f32 = 1e-4;
        let passed = self.times.partition_point(|&key| key <= time + SLACK);
        let (before, after) = (passed.saturating_sub(1), passed.min(self.times.len() - 1));
        let span = self.times[after] - self.times[before];
        let t = if span > 0.0 { ((time - self.times[before]) / span).max(0.0) } else { 0.0 };
        let row = |row: usize| {
            let row = self.values.row(row);
            Vec4::from([0, 1, 2, 3].map(|at| row.get(at).copied().unwrap_or(0.0)))
        };
        match self.interpolation {
            Interpolation::Step => row(before),
            Interpolation::Linear if self.property == Property::Rotation => {
                let [from, to] = [before, after].map(|key| Quat::from_vec4(row(key)).normalize());
                from.slerp(to, t).into()
            }
            Interpolation::Linear => row(before).lerp(row(after), t),
            // Each key is three rows: the tangent in, the value, and the tangent out.
            Interpolation::CubicSpline => {
                let tangents = row(3 * before + 2) * (1.0 - t) - row(3 * after) * t;
                row(3 * before + 1).lerp(row(3 * after + 1), t * t * (3.0 - 2.0 * t))
                    + tangents * span * t * (1.0 - t)
            }
        }
    }
}
