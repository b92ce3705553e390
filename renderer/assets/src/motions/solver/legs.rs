//! Feet on the floor, dangling or stepping, and the legs that reach them.

use std::f32::consts::PI;

use bytemuck::{Pod, Zeroable};
use glam::{Quat, Vec3, vec3};

use stadium_controller::catalogue::{Fit, Treads};

use super::limb::limb_reaching;
use super::trunk::seated_hips;
use super::{Rig, mirror, turn, vector};
use crate::motions::curve::{Moment, ease, hermite};
use crate::motions::keying::{Foot, Gait};
use crate::skeleton::{Bone, Side};

/// The sine of the steepest that a thigh slopes over the front of the pan.
const THIGH_SLOPE: f32 = 0.12;
/// The sine of the most that a seated heel lifts to keep the toes down.
const TIPTOE: f32 = 0.4;

/// In a motion shorter than this, a foot that taps would flutter.
const QUICK_SECONDS: f32 = 3.0;
/// On steps, a foot lands this share of a loop's length ahead of the body.
const LANDING_ON_TREADS: f32 = 0.25;

/// A foot before it is rolled: metres from its rest place, and degrees.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Step {
    ground: Vec3,
    lift: f32,
    pitch: f32,
    splay: f32,
    knee: f32,
}

/// The line that a stepping foot keeps to, in metres.
struct FootPath {
    /// How far the body goes in a loop.
    travel: Vec3,
    /// Where the foot is as the body passes over it.
    under_body: Vec3,
    /// The share of `travel` by which it lands ahead of that.
    landing: f32,
    lift: f32,
}

/// Where a foot must be.
pub struct Footing {
    pub ankle: Vec3,
    foot: Quat,
    toes: Quat,
    knee: f32,
}

pub fn leg_bones(side: Side) -> [Bone; 3] {
    [Bone::THIGH_L, Bone::SHIN_L, Bone::FOOT_L].map(|bone| bone.on(side))
}

impl Rig<'_> {
    pub fn footing(&self, side: Side) -> Footing {
        let step = match &self.keys.gait {
            Some(gait) => self.stride(gait, side),
            None => self.dangle(self.keyed_step(side)),
        };
        let [heel, ball, tip] = self.skeleton.sole(side);
        let (ankle, toes) = (Bone::FOOT_L.on(side), Bone::TOES_L.on(side));
        let splay = step.splay * side.sign();
        let pitched = |pitch: f32| turn(vec3(pitch, splay, 0.0));

        // The foot rolls about its heel or its ball, which stays where the flat foot has it.
        let pivot = if step.pitch < 0.0 { heel } else { self.skeleton[toes] };
        let flat = ball + step.ground + Vec3::Y * step.lift + pitched(0.0) * (pivot - ball);
        let ankle = flat + pitched(step.pitch) * (self.skeleton[ankle] - pivot);
        let raised = self.shortfall(ankle);
        let droop = (0.7 * (step.lift + raised) / ball.distance(tip)).min(1.0).asin().to_degrees();
        Footing {
            ankle: ankle + Vec3::Y * raised,
            foot: pitched(step.pitch),
            toes: pitched(step.pitch.min(droop)),
            knee: step.knee.to_radians() * side.sign(),
        }
    }

    pub fn pose_leg(&mut self, side: Side, footing: &Footing) {
        let bones @ [thigh, shin, foot] = leg_bones(side);
        let reach = footing.ankle - self.carry(Bone::PELVIS, self.skeleton[thigh]);
        let line = reach.normalize();
        let pole = Quat::from_axis_angle(line, -footing.knee) * line.cross(Vec3::X);
        let limb = limb_reaching(reach, self.limb_lengths(bones), pole);
        let [upper, lower] = self.limb_rotations(&limb, bones, Vec3::Z);
        let pelvis = self.bone(Bone::PELVIS).rotation;
        self.hang(thigh, Bone::PELVIS, upper);
        self.hang(Bone::HIP_L.on(side), Bone::PELVIS, pelvis.slerp(upper, 0.5));
        self.hang(shin, thigh, lower);
        self.hang(Bone::KNEE_L.on(side), thigh, upper.slerp(lower, 0.5));
        self.hang(foot, shin, footing.foot);
        self.hang(Bone::TOES_L.on(side), foot, footing.toes);
    }

    fn keyed_step(&self, side: Side) -> Step {
        let track = match self.keys.underlay.map(|it| it.feet[side as usize]) {
            Some(track) if self.motion.seconds < QUICK_SECONDS => &track[..1],
            Some(track) => track,
            None => [self.keys.left_foot, self.keys.right_foot][side as usize],
        };
        // Those with broad shoulders for their hips take more room with their feet and knees.
        let breadth = self.skeleton[Bone::UPPER_ARM_L].x / self.skeleton[Bone::THIGH_L].x;
        let sprawl = (4.0 * (breadth - 1.92)).clamp(-0.6, 0.6);
        self.now.sample(track, |foot: &Foot| {
            let at = vector(&foot.at);
            let at = mirror(at.with_x(at.x + 0.5 * sprawl * at.x.max(0.0)), side) * self.leg_unit();
            let [pitch, splay, knee] = [foot.pitch, foot.splay, foot.knee].map(f32::from);
            let knee = knee + sprawl * knee.max(0.0);
            Step { ground: at.with_y(0.0), lift: at.y, pitch, splay, knee }
        })
    }

    /// Short legs can't reach the floor from a seat. The heel lifts, and if that is not enough the
    /// foot hangs, under the knee.
    fn dangle(&self, step: Step) -> Step {
        let gap = self.shortfall(self.skeleton[Bone::FOOT_L] + step.ground + Vec3::Y * step.lift);
        let arch = self.skeleton.offset(Bone::TOES_L).z;
        let heel = gap.min(TIPTOE * arch);
        let ground = step.ground - Vec3::Z * (gap - heel).min(0.7 * arch);
        Step { ground, pitch: step.pitch + (heel / arch).asin().to_degrees(), ..step }
    }

    /// How far an ankle must rise for the thigh to lie on the pan.
    fn shortfall(&self, ankle: Vec3) -> f32 {
        let [thigh, shin] = self.limb_lengths(leg_bones(Side::Left));
        let knee = seated_hips(self.skeleton) + vec3(0.0, -THIGH_SLOPE, 1.0) * thigh;
        let hang = (shin * shin - (ankle.z - knee.z).powi(2)).max(0.0).sqrt();
        (knee.y - hang - ankle.y).max(0.0) * (1.0 - ease(self.risen() * 1.6))
    }

    fn foot_path(&self, gait: &Gait, side: Side) -> FootPath {
        let lift = f32::from(gait.lift) * self.leg_unit();
        let Some(Fit::Treads(Treads { going, rise, per_loop })) = self.motion.fit() else {
            let heading = vec3(gait.heading[0], gait.slope, gait.heading[1]);
            return FootPath {
                travel: heading * self.motion.stride * self.skeleton.height,
                under_body: Vec3::Y * gait.slope * self.skeleton[Bone::TOES_L].z,
                landing: gait.lead * Gait::STANCE,
                lift,
            };
        };
        // The middle of the sole is on the middle of a tread. Two feet on one are before and past it.
        let ([heel, _, tip], step) = (self.skeleton.sole(side), rise.copysign(gait.slope));
        let off_the_line = if per_loop == 1 { 0.25 * step * side.sign() } else { 0.0 };
        FootPath {
            travel: vec3(0.0, step, going) * f32::from(per_loop),
            under_body: vec3(0.0, off_the_line, -heel.midpoint(tip).z),
            landing: LANDING_ON_TREADS,
            // A climbing foot has to clear the next nosing.
            lift: rise
                * if step < 0.0 {
                    0.95
                } else if per_loop == 1 {
                    1.4
                } else {
                    1.15
                },
        }
    }

    /// A planted foot moves against the heading at exactly the catalogue's stride. It leaves and
    /// meets the ground at that same speed.
    fn stride(&self, gait: &Gait, side: Side) -> Step {
        let phase = (self.now.phase + if side == Side::Left { 0.0 } else { 0.5 }).fract();
        let (path, swing) = (self.foot_path(gait, side), 1.0 - Gait::STANCE);
        let landing = path.landing;
        let swung = ((phase - Gait::STANCE) / swing).max(0.0);
        let ahead = if phase <= Gait::STANCE {
            landing - phase
        } else {
            hermite([landing - Gait::STANCE, landing], [-swing; 2], swung)
        };
        let out = Vec3::X * side.sign() * f32::from(gait.width) * self.leg_unit();
        Step {
            ground: out + path.under_body + path.travel * ahead,
            lift: path.lift * (swung * PI).sin().max(0.0).powf(1.5),
            pitch: Moment { phase, looping: true }.sample(gait.roll, |&pitch| f32::from(pitch)),
            splay: 6.0,
            knee: 2.0,
        }
    }
}
