//! The built-in motions' variants: for each way of sitting, and for each size of step.

use crate::catalogue::Sitting::{self, *};
use crate::catalogue::{Fit, Motion, Treads, Variant};

const EVERY_WAY: &[Sitting] = &[Reclined, Slouched, LeaningIn, LegsCrossed, ArmLeft, ArmRight];
/// For a motion of the right hand, or of both.
const RIGHT_HAND_FREE: &[Sitting] = &[Reclined, Slouched, LeaningIn, LegsCrossed, ArmLeft];
const BOTH_HANDS_FREE: &[Sitting] = &[Reclined, Slouched, LeaningIn, LegsCrossed];

/// What people do without leaving their way of sitting. They sit up for the rest.
const SITTING: &[(&str, &[Sitting])] = &[
    ("sit_idle", EVERY_WAY),
    ("sit_arms_crossed", &[Reclined, Slouched, LegsCrossed]),
    ("sit_scratch_head", RIGHT_HAND_FREE),
    ("sit_chat_left", RIGHT_HAND_FREE),
    ("sit_chat_right", &[Reclined, Slouched, LeaningIn, LegsCrossed, ArmRight]),
    ("sit_eat", &[Reclined, LeaningIn, LegsCrossed]),
    ("sit_drink", RIGHT_HAND_FREE),
    ("sit_phone", BOTH_HANDS_FREE),
    ("sit_clap", BOTH_HANDS_FREE),
    ("sit_head_shake", RIGHT_HAND_FREE),
];

/// The going and the rise in centimetres, and the treads in a loop.
const STEPS: [(u8, u8, u8); 6] =
    [(30, 17, 2), (38, 17, 2), (45, 16, 2), (45, 26, 2), (53, 17, 2), (66, 17, 1)];
/// The height of the person whom a stride is stated for, in metres.
const USUAL_HEIGHT: f32 = 1.76;

pub fn variants(motions: &[Motion]) -> Vec<Motion> {
    let variant = |name: &str, suffix: &str, fit: Fit| {
        let plain = motions.iter().find(|motion| motion.name == name).expect("a built-in motion");
        let variant = Some(Variant { of: name.to_owned(), fit });
        Motion { name: format!("{name}_{suffix}"), variant, gives_way_to: None, ..plain.clone() }
    };
    let seated = SITTING.iter().flat_map(|&(name, ways)| {
        ways.iter().map(move |&way| variant(name, way.name(), Fit::Sitting(way)))
    });
    let on_steps = ["stairs_up", "stairs_down"].into_iter().flat_map(|name| {
        STEPS.map(|(going, rise, per_loop)| {
            let suffix = format!("{going}x{rise}");
            let [going, rise] = [going, rise].map(|centimetres| f32::from(centimetres) / 100.0);
            let stride = going * f32::from(per_loop) / USUAL_HEIGHT;
            Motion {
                stride,
                ..variant(name, &suffix, Fit::Treads(Treads { going, rise, per_loop }))
            }
        })
    });
    seated.chain(on_steps).collect()
}
