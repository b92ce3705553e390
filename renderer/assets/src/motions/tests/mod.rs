//! What must hold of every motion at every height, measured on the clips as they are played.

mod catalogue;
mod clearance;
mod contact;
mod continuity;
mod skinned;

use std::sync::LazyLock;

use glam::{Vec3, vec3};
use stadium_controller::catalogue::{Age, Fit, Motion, Posture, Sitting, Treads};
use stadium_controller::{Catalogue, Sport};

use super::solver::SEAT_HEIGHT;
use super::*;
use crate::skeleton::{Bone, Build, Finger, Grip, LID_TRAVEL, Pose, Side, TIERS};

/// Not a multiple of any clip's frames, so that poses between frames are measured too.
const SAMPLES: usize = 101;

/// One motion on one skeleton.
struct Case {
    motion: Motion,
    skeleton: Skeleton,
    clip: Clip,
    poses: Vec<Pose>,
}

/// Baseball's people, who come in every height, with the motions and props of every sport.
static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| {
    let mut catalogue = Catalogue::for_sport(Sport::Football);
    catalogue.models = Catalogue::builtin().models;
    catalogue
});

static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
    let motions = &CATALOGUE.motions;
    skeletons().iter().flat_map(|body| motions.iter().map(|row| Case::new(row, body))).collect()
});

/// The built-in skeletons, and one that no built-in person has.
fn skeletons() -> Vec<Skeleton> {
    let mut skeletons = vec![Skeleton::new(1.52, Build::Man)];
    for skeleton in CATALOGUE.models.iter().map(Skeleton::of) {
        if !skeletons.contains(&skeleton) {
            skeletons.push(skeleton);
        }
    }
    skeletons
}

impl Case {
    fn new(motion: &Motion, skeleton: &Skeleton) -> Self {
        let clip = body_clip(motion, skeleton).unwrap_or_else(|| panic!("no {}", motion.name));
        let poses =
            (0..=SAMPLES).map(|n| Pose::of_clip(&clip, n as f32 / SAMPLES as f32)).collect();
        Self { motion: motion.clone(), skeleton: skeleton.clone(), clip, poses }
    }

    /// The greatest value over the motion, for either side.
    fn worst(&self, measure: impl Fn(&Pose, Side) -> f32) -> f32 {
        max(self.poses.iter().flat_map(|pose| Side::BOTH.map(|side| measure(pose, side))))
    }

    fn palm(&self, pose: &Pose, side: Side) -> Vec3 {
        pose.carry(&self.skeleton, Bone::HAND_L.on(side), self.skeleton.hand(side).palm_centre())
    }

    /// The heel, ball and tip.
    fn sole(&self, pose: &Pose, side: Side) -> [Vec3; 3] {
        let (points, bones) =
            (self.skeleton.sole(side), [Bone::FOOT_L, Bone::TOES_L, Bone::TOES_L]);
        [0, 1, 2].map(|n| pose.carry(&self.skeleton, bones[n].on(side), points[n]))
    }

    /// How far the body travels in a loop.
    fn travel(&self) -> Vec3 {
        let gait = library::keys_of(&self.motion).and_then(|keys| keys.gait);
        let way =
            gait.map_or(Vec3::ZERO, |gait| vec3(gait.heading[0], gait.slope, gait.heading[1]));
        match self.treads() {
            Some(it) => vec3(0.0, it.rise.copysign(way.y), it.going) * f32::from(it.per_loop),
            None => way * self.motion.stride * self.skeleton.height,
        }
    }

    fn treads(&self) -> Option<Treads> {
        if let Some(Fit::Treads(treads)) = self.motion.fit() { Some(treads) } else { None }
    }

    /// Over the floor, the slope or the tread that is under a point at this sample.
    fn above_ground(&self, point: Vec3, sample: usize) -> f32 {
        let travel = self.travel();
        let Some(Treads { going, rise, .. }) = self.treads() else {
            return point.y - if travel.y == 0.0 { 0.0 } else { point.z * travel.y / travel.z };
        };
        // The body keeps to the line through the middles of the treads.
        let point = point + travel * sample as f32 / SAMPLES as f32;
        point.y - ((point.z / going).floor() + 0.5) * rise.copysign(travel.y)
    }

    /// The greatest value over the motion of a measure of the heights of a sole's points.
    fn worst_sole(&self, measure: impl Fn([f32; 3]) -> f32) -> f32 {
        max(self.poses.iter().enumerate().flat_map(|(sample, pose)| {
            Side::BOTH
                .map(|side| measure(self.sole(pose, side).map(|at| self.above_ground(at, sample))))
        }))
    }

    /// The plainest motion of a posture, on the same skeleton.
    fn idle(&self, posture: Posture) -> &'static Self {
        let name = if posture == Posture::Seated { "sit_idle" } else { "stand_idle" };
        let idle =
            CASES.iter().find(|case| case.motion.name == name && case.skeleton == self.skeleton);
        idle.expect("an idle motion")
    }

    /// Whether a built-in person plays this motion on this skeleton.
    fn is_cast(&self) -> bool {
        let plays = |model| self.motion.suits(model) && Skeleton::of(model) == self.skeleton;
        let models = Sport::ALL.map(|sport| Catalogue::for_sport(sport).models);
        models.iter().flatten().any(plays)
    }

    fn is_seated(&self) -> bool {
        self.motion.looping && self.motion.from == Posture::Seated
    }
}

/// Every bone but those of cloth, which may whip round.
fn body() -> impl Iterator<Item = Bone> {
    Bone::all().filter(|bone| !["FLAG", "TOWEL"].iter().any(|name| bone.name().starts_with(name)))
}

/// The greatest value, or NaN if there is one.
fn max(values: impl IntoIterator<Item = f32>) -> f32 {
    values
        .into_iter()
        .fold(f32::MIN, |most, value| if value > most || value.is_nan() { value } else { most })
}

/// Fails with every motion, of those picked, that measures over the limit on some skeleton.
#[track_caller]
fn at_most(limit: f32, pick: impl Fn(&Case) -> bool, measure: impl Fn(&Case) -> f32) {
    let mut measured: Vec<_> = CASES.iter().filter(|c| pick(c)).map(|c| (c, measure(c))).collect();
    assert!(!measured.is_empty(), "no motion was picked");
    println!("at most {:.4}", max(measured.iter().map(|row| row.1)));
    measured.retain(|row| row.1 > limit || row.1.is_nan());
    measured.sort_by(|a, b| a.0.motion.name.cmp(&b.0.motion.name).then(b.1.total_cmp(&a.1)));
    measured.dedup_by_key(|row| row.0.motion.name.clone());
    let line = |(case, value): &(&Case, f32)| {
        format!("{} at {} m: {value:.3}\n", case.motion.name, case.skeleton.height)
    };
    assert!(
        measured.is_empty(),
        "over {limit}:\n{}",
        measured.iter().map(line).collect::<String>()
    );
}
