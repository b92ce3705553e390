//! What was found in each file, and what was done with it.

use std::fmt::{self, Display};

use serde::Serialize;

use super::error::listed;

/// One character.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// In the catalogue.
    pub name: String,
    /// Where it came from.
    pub file: String,
    /// The unit that the file is in. `None` if no unit gives it a human height.
    pub unit: Option<&'static str>,
    /// The axis of the mesh's data that points up, such as `+Z`.
    pub up: String,
    /// The axis that it faces along.
    pub forward: String,
    /// In the file's own numbers.
    pub found_height: f32,
    /// In the pack, in metres.
    pub height: f32,
    /// Whether the joints' names were not enough.
    pub mapped_by_shape: bool,
    /// Each joint that became a bone, and that bone.
    pub mapped: Vec<(String, &'static str)>,
    /// Each other joint that has weights, and the bone that took them.
    pub dropped: Vec<(String, &'static str)>,
    /// How it fared when it was posed.
    pub pose_check: PoseCheck,
    /// What was mended.
    pub weights: Weights,
    /// Each with the cause. Their materials have plain colours instead.
    pub missing_textures: Vec<String>,
    /// Textures that were not where the file says, each with the file that was taken for it.
    pub moved_textures: Vec<String>,
    /// Parts, each with the reason.
    pub left_out: Vec<String>,
    /// The materials that are drawn with an alpha test.
    pub cut_out: Vec<String>,
    /// The materials that the palettes change.
    pub recoloured: Vec<String>,
    /// How many it has.
    pub palettes: usize,
    /// The clips in its file, whether used or not.
    pub clips: Vec<String>,
    /// In each LOD, with every prop, finest first. Empty until it is baked.
    pub triangles: Vec<u32>,
}

/// What posing showed of the guess at a file's joints. Both lists are empty if all is well.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PoseCheck {
    /// What was wrong with the first guess, if another took its place.
    pub corrected: Vec<String>,
    /// What is wrong with the joints that were used.
    pub faults: Vec<String>,
}

impl Display for PoseCheck {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.faults[..] {
            [] => write!(f, "passed")?,
            faults => write!(f, "failed: {}", listed(faults))?,
        }
        match &self.corrected[..] {
            [] => Ok(()),
            [first, ..] => {
                write!(f, ", with other joints than the names suggest (with those, {first})")
            }
        }
    }
}

/// Counts of vertices, as the file has them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Weights {
    /// Their weights did not sum to 1.
    pub rescaled: usize,
    /// They had more than four, and keep the greatest.
    pub over_four: usize,
    /// They had none, and went to the nearest joint.
    pub unweighted: usize,
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { up, forward, found_height, height, palettes, .. } = self;
        let Weights { rescaled, over_four, unweighted } = self.weights;
        let unit = self.unit.unwrap_or("none gives a human height");
        let by = if self.mapped_by_shape { "shape" } else { "name" };
        let dropped = self.dropped.iter().map(|(joint, bone)| format!("{joint} into {bone}"));
        let quoted = |name: &String| format!("'{name}'");
        let recoloured = self.recoloured.iter().map(quoted);
        let triangles: Vec<_> = self.triangles.iter().map(u32::to_string).collect();
        write!(f, "{}, from {}", self.name, self.file)?;
        for (label, text) in [
            ("units", unit.to_owned()),
            ("axes", format!("{up} up, facing {forward}")),
            ("height", format!("{found_height:.2} in the file, {height:.2} m in the pack")),
            ("joints mapped", format!("{}, by {by}", self.mapped.len())),
            ("joints dropped", listed(dropped)),
            ("pose check", self.pose_check.to_string()),
            (
                "weights mended",
                format!("{rescaled} rescaled, {over_four} cut to four, {unweighted} filled in"),
            ),
            ("textures missing", listed(&self.missing_textures)),
            ("textures moved", listed(&self.moved_textures)),
            ("parts left out", listed(&self.left_out)),
            ("cut-outs", listed(self.cut_out.iter().map(quoted))),
            ("palettes", format!("{palettes}, which recolour {}", listed(recoloured))),
            ("clips in the file", self.clips.len().to_string()),
            ("triangles per LOD", triangles.join(" ")),
        ] {
            write!(f, "\n  {label:19}{text}")?;
        }
        Ok(())
    }
}

/// One clip that became a motion.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ClipReport {
    /// In the catalogue.
    pub name: String,
    /// Where it came from.
    pub file: String,
    /// Its name there.
    pub take: String,
    /// Its length.
    pub seconds: f32,
    /// The posture that it starts in.
    pub posture: &'static str,
    /// What reactions ask for it by.
    pub mood: String,
    /// Whether any built-in motion has that mood. If not, the ballpark never asks for it.
    pub mood_is_builtin: bool,
    /// Ground covered by one loop, in heights.
    pub stride: f32,
    /// What was done to it, such as dropping a calibration frame.
    pub mended: Vec<String>,
    /// Whether its limbs have likely lengths and sides.
    pub pose_check: PoseCheck,
}

impl Display for ClipReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { name, file, take, seconds, posture, mood, stride, .. } = self;
        write!(
            f,
            "motion {name}, from '{take}' in {file}: {seconds:.2} s, {posture}, mood {mood}"
        )?;
        if !self.mood_is_builtin {
            write!(f, " (which no built-in reaction asks for)")?;
        }
        if *stride > 0.0 {
            write!(f, ", stride {stride:.2} heights")?;
        }
        if self.pose_check != PoseCheck::default() {
            write!(f, "\n  pose check {}", self.pose_check)?;
        }
        self.mended.iter().try_for_each(|what| write!(f, "\n  {what}"))
    }
}
