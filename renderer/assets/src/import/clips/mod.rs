//! A file's own clips as motions for every skeleton.

mod performance;
mod retarget;

use stadium_controller::catalogue::{Catalogue, Motion, Posture, PropSet};

use self::performance::Frame;
use super::error::{Fault, Result, listed};
use super::files::Folder;
use super::formats::{self, Purpose};
use super::manifest::{ClipEntry, LONGEST_STRIDE, spelling};
use super::report::ClipReport;
use super::rig::Rig;
use super::scene::{Scene, Take, same_name};
use super::weights;
use crate::skeleton::{Bone, Build, Clip, Side, Skeleton};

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
        let mut scene = formats::read(&entry.file, Purpose::Clips(&wanted), folder)?;
        weights::mend(&mut scene);
        let take = the_take(&scene, entry)?;
        let mut frames = performance::frames(&Rig::of(&scene, &entry.joints)?, take);

        let mut motion = tagged(entry, take, catalogue)?;
        if motion.looping {
            keep_in_place(&mut frames);
        }
        if motion.looping && motion.from == Posture::Walking {
            let measured = start_on_the_left_foot(&mut frames);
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
        };
        Ok(Self { motion, report, frames })
    }

    pub fn clip(&self, skeleton: &Skeleton) -> Clip {
        retarget::clip(&self.frames, &self.motion, skeleton)
    }
}

fn the_take<'a>(scene: &'a Scene, entry: &ClipEntry) -> Result<&'a Take> {
    // Maya and Mixamo leave a take in which nothing moves beside the real one.
    let moves = |take: &Take| take.frames.iter().any(|frame| *frame != take.frames[0]);
    let any_moves = scene.takes.iter().any(moves);
    let real = |take: &&Take| if any_moves { moves(take) } else { !take.frames.is_empty() };
    let mut sampled = scene.takes.iter().filter(real);
    let fault = match (sampled.next(), sampled.next(), &entry.take) {
        (Some(take), None, _) | (Some(take), _, Some(_)) => return Ok(take),
        (None, _, Some(name)) => format!("it has no clip '{name}'"),
        (None, _, None) => return Err(Fault::Manifest("it has no clips".into())),
        (Some(_), Some(_), None) => "it has several clips, so say which with `take`".to_owned(),
    };
    let names = listed(scene.takes.iter().map(|take| &take.name));
    Err(Fault::Manifest(format!("{fault}; it has {names}")))
}

/// A clip that is named after a built-in motion replaces it, and starts from its tags.
fn tagged(entry: &ClipEntry, take: &Take, catalogue: &Catalogue) -> Result<Motion> {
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
    motion.seconds = if take.seconds >= SHORTEST_SECONDS { take.seconds } else { POSE_SECONDS };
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

/// Takes the travel out of a loop, since the controller moves the person.
fn keep_in_place(frames: &mut [Frame]) {
    let spans = frames.len() - 1;
    let travel = frames[spans].hips - frames[0].hips;
    for (at, frame) in frames.iter_mut().enumerate() {
        frame.hips -= travel * at as f32 / spans as f32;
    }
}

/// Turns a gait's loop to start as the left foot lands, like every other, and gives its stride:
/// how far the ground under the lower foot slides back, in heights.
fn start_on_the_left_foot(frames: &mut Vec<Frame>) -> f32 {
    let skeleton = Skeleton::new(1.76, Build::Man);
    let poses: Vec<_> = frames.iter().map(|frame| retarget::free_pose(frame, &skeleton)).collect();
    let ankle = |frame: usize, side| poses[frame][Bone::FOOT_L.on(side).index()].translation;
    let spans = frames.len() - 1;
    let slide = |frame: usize| {
        let [left, right] = Side::BOTH.map(|side| retarget::lowest(&poses[frame], &skeleton, side));
        let side = if left < right { Side::Left } else { Side::Right };
        (ankle(frame + 1, side) - ankle(frame, side)).with_y(0.0).length()
    };
    // The median, since the lower foot is now and then the one that swings.
    let mut slides: Vec<f32> = (0..spans).map(slide).collect();
    slides.sort_by(f32::total_cmp);

    let ahead = |&frame: &usize| ankle(frame, Side::Left).z - ankle(frame, Side::Right).z;
    let landing = (0..spans).max_by(|a, b| ahead(a).total_cmp(&ahead(b))).unwrap_or(0);
    frames.pop();
    frames.rotate_left(landing);
    frames.push(frames[0].clone());
    slides[spans / 2] * spans as f32 / skeleton.height
}
