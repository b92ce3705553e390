//! A file's own clips as motions for every skeleton.

mod calibration;
mod looping;
mod performance;
mod rest_pose;
mod retarget;

use stadium_controller::catalogue::{Catalogue, Motion, Posture, PropSet};

use self::performance::Frame;
use super::error::{Fault, Result, damaged, listed};
use super::files::Folder;
use super::formats::{self, Purpose};
use super::manifest::{ClipEntry, LONGEST_STRIDE, spelling};
use super::report::ClipReport;
use super::rig::Trial;
use super::scene::{Scene, same_name};
use super::take::{Take, Trim};
use super::weights;
use crate::skeleton::{Clip, Skeleton};

/// In degrees. Closing a smaller gap between a loop's ends is not worth a word.
const NOTABLE_GAP: f32 = 3.0;
const WIDE_GAP: f32 = 60.0;
/// How far from the origin the hips may be, in leg lengths.
const FURTHEST: f32 = 1e5;
/// A shorter clip is a pose, which a crowd would refuse as a motion.
const SHORTEST_SECONDS: f32 = 0.05;
/// A pose is held for this long.
const POSE_SECONDS: f32 = 1.0;

pub struct Recording {
    pub motion: Motion,
    pub report: ClipReport,
    frames: Vec<Frame>,
}

impl Recording {
    /// `catalogue` has the built-in motions and every prop.
    pub fn read(entry: &ClipEntry, catalogue: &Catalogue, folder: &Folder) -> Result<Self> {
        // Blender puts the armature's name and a bar before an action's.
        let wanted = |name: &str| {
            let short = name.rsplit('|').next().unwrap_or(name);
            entry.take.as_deref().is_none_or(|take| same_name(take, name) || same_name(take, short))
        };
        let trim = entry.trim.map_or(Trim::WHOLE, |[start, end]| Trim { start, end });
        let mut scene = formats::read(&entry.file, Purpose::Clips(&wanted, trim), folder)?;
        weights::mend(&mut scene);
        let take = the_take(&scene, entry, wanted)?;
        let Trial { rig, check, .. } = rest_pose::rig(&scene, take, &entry.joints)?;
        let mut frames = performance::frames(&rig, take);

        let is_sound = |frame: &Frame| {
            frame.hips.length() < FURTHEST && frame.turns.iter().flatten().all(|it| it.is_finite())
        };
        if !frames.iter().all(is_sound) {
            return Err(damaged(format!(
                "clip '{}' has a joint that is far out of place",
                take.name
            )));
        }

        let mut mended = Vec::new();
        if rig.bind.is_frame {
            mended.push("its rest pose is not upright, so one of its frames stands in".to_owned());
        }
        if frames.len() < take.frames.len() {
            mended.push("a calibration pose was dropped".to_owned());
        }
        let kept = (frames.len() - 1) as f32 / (take.frames.len() - 1) as f32;
        let mut motion = tagged(entry, take.seconds * kept, catalogue)?;
        if motion.looping {
            looping::keep_in_place(&mut frames);
            let gap = looping::blend_ends(&mut frames);
            if gap > NOTABLE_GAP {
                let advice = if gap > WIDE_GAP { ", which will show; `trim` it" } else { "" };
                mended.push(format!("its ends were {gap:.0}° apart, and are blended{advice}"));
            }
        }
        if motion.looping && motion.from == Posture::Walking {
            let measured = looping::start_on_the_left_foot(&mut frames);
            motion.stride = entry.stride.unwrap_or(measured.min(LONGEST_STRIDE));
        }
        let report = ClipReport {
            name: motion.name.clone(),
            file: entry.file.display().to_string(),
            take: take.name.clone(),
            seconds: motion.seconds,
            posture: spelling(motion.from),
            mood: motion.mood.clone(),
            mood_is_builtin: catalogue.motions.iter().any(|known| known.mood == motion.mood),
            stride: motion.stride,
            mended,
            pose_check: check,
        };
        Ok(Self { motion, report, frames })
    }

    pub fn clip(&self, skeleton: &Skeleton) -> Clip {
        retarget::clip(&self.frames, &self.motion, skeleton)
    }
}

fn the_take<'a>(
    scene: &'a Scene,
    entry: &ClipEntry,
    wanted: impl Fn(&str) -> bool,
) -> Result<&'a Take> {
    // Maya and Mixamo leave a take in which nothing moves beside the real one.
    let moves = |take: &Take| take.frames.iter().any(|frame| *frame != take.frames[0]);
    let any_moves = scene.takes.iter().any(moves);
    let real = |take: &&Take| if any_moves { moves(take) } else { !take.frames.is_empty() };
    let mut sampled = scene.takes.iter().filter(real);
    let named = scene.takes.iter().filter(|take| wanted(&take.name));
    let too_short = named.max_by(|a, b| a.seconds.total_cmp(&b.seconds));
    let fault = match (sampled.next(), sampled.next(), &entry.take) {
        (Some(take), None, _) | (Some(take), _, Some(_)) => return Ok(take),
        (None, ..) if let Some(Take { name, seconds, .. }) = too_short => {
            return Err(Fault::Manifest(format!(
                "`trim` starts after the end of '{name}', which lasts {seconds:.2} s"
            )));
        }
        (None, _, Some(name)) => format!("it has no clip '{name}'"),
        (None, _, None) => return Err(Fault::Manifest("it has no clips".into())),
        (Some(_), Some(_), None) => "it has several clips, so say which with `take`".to_owned(),
    };
    let names = listed(scene.takes.iter().map(|take| &take.name));
    Err(Fault::Manifest(format!("{fault}; it has {names}")))
}

/// A clip that is named after a built-in motion replaces it, and starts from its tags.
fn tagged(entry: &ClipEntry, seconds: f32, catalogue: &Catalogue) -> Result<Motion> {
    let stem = || entry.file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let name = entry.name.clone().or_else(|| entry.take.clone()).unwrap_or_else(stem);
    let builtin = catalogue.motion(&name).map(|row| &catalogue.motions[row.index()]);
    let from = entry.posture.map(|word| word.0).or(builtin.map(|motion| motion.from));
    let from = from.ok_or_else(|| {
        Fault::Manifest(format!("clip '{name}' needs a `posture`: seated, standing or walking"))
    })?;
    let builtin = builtin.filter(|motion| motion.from == from);
    let to = entry.ends.map(|word| word.0).or(builtin.map(|motion| motion.to)).unwrap_or(from);
    let mood = match (from, to) {
        (Posture::Seated, Posture::Standing) => "rise",
        (Posture::Standing, Posture::Seated) => "settle",
        (Posture::Walking, _) => "walk",
        _ => "idle",
    };

    let mut motion = builtin.cloned().unwrap_or_else(|| Motion::new(&name, 0.0, from, mood));
    motion.to = to;
    motion.seconds = if seconds >= SHORTEST_SECONDS { seconds } else { POSE_SECONDS };
    motion.looping = from == to && entry.looping.unwrap_or(motion.looping);
    motion.mood = entry.mood.clone().unwrap_or(motion.mood);
    motion.sex = entry.sex.map(|word| word.0).or(motion.sex);
    motion.beats = entry.beats.unwrap_or(motion.beats);
    motion.gaze = entry.gaze.unwrap_or(motion.gaze);
    if let Some(ages) = &entry.ages {
        motion.ages = ages.iter().map(|word| word.0).collect();
    }
    if let Some(props) = &entry.props {
        motion.props = props.iter().try_fold(PropSet::NONE, |set, prop| {
            catalogue.prop(prop).map(|prop| set.with(prop)).ok_or_else(|| {
                let known = listed(catalogue.props.iter().map(|prop| &prop.name));
                Fault::Manifest(format!("clip '{name}' holds '{prop}', which is none of {known}"))
            })
        })?;
    }
    Ok(motion)
}
