//! The built-in motions and their tags. Replays store their ids, so a new one goes at the end of
//! its table.

use super::props::{
    CARD, CUP, FLAG, FOOD, MEGAPHONE, PHONE, PHONE_LIGHT, PLACARD, SCARF, STICKS, TOWEL, TRAY,
};
use crate::catalogue::Posture::{Seated, Standing, Walking};
use crate::catalogue::{Age, Face, Motion, Posture, PropSet, Sex};

const CHILD: &[Age] = &[Age::Child];
const OLDER: &[Age] = &[Age::Older];
const GROWN: &[Age] = &[Age::Teen, Age::Adult, Age::Older];
const SPRY: &[Age] = &[Age::Child, Age::Teen, Age::Adult];
const PRIME: &[Age] = &[Age::Teen, Age::Adult];

fn sit(name: &str, seconds: f32, mood: &str) -> Motion {
    Motion::new(name, seconds, Seated, mood)
}

fn stand(name: &str, seconds: f32, mood: &str) -> Motion {
    Motion::new(name, seconds, Standing, mood)
}

fn walk(name: &str, seconds: f32, mood: &str) -> Motion {
    Motion::new(name, seconds, Walking, mood)
}

/// In every catalogue.
#[rustfmt::skip]
pub fn body_motions() -> Vec<Motion> {
    vec![
        sit("sit_idle", 4.0, "idle"),
        sit("sit_hands_clasped", 4.0, "idle").gives_way(),
        sit("sit_lopsided", 4.0, "idle").gives_way(),
        sit("sit_arms_crossed", 4.0, "idle").by(GROWN).gives_way(),
        sit("sit_slouch", 4.0, "idle").by(PRIME).gives_way(),
        sit("sit_legs_crossed", 4.0, "idle").by(GROWN).only(Sex::Female).gives_way(),
        sit("sit_hands_on_knees", 4.0, "idle").by(OLDER).gives_way(),
        sit("sit_swing_legs", 2.0, "idle").by(CHILD).gives_way(),
        sit("sit_scratch_head", 3.0, "fidget").gaze(0.1),
        sit("sit_stretch", 4.0, "fidget").gaze(0.2),
        sit("sit_chat_left", 4.0, "chat_left").gaze(0.1),
        sit("sit_chat_right", 4.0, "chat_right").gaze(0.1),
        sit("sit_eat", 4.0, "eat").holding(FOOD).gaze(0.0),
        sit("sit_drink", 4.0, "drink").holding(CUP).gaze(0.0),
        sit("sit_phone", 4.0, "phone").by(GROWN).holding(PHONE).gaze(0.0),
        sit("sit_lean_in", 4.0, "tense"),
        sit("sit_chin_on_hand", 4.0, "tense").gaze(0.1),
        sit("sit_pray", 3.0, "pray").gaze(0.3),
        sit("sit_clap", 0.5, "clap").beats(1),
        sit("sit_clap_high", 0.5, "clap").by(SPRY).beats(1),
        sit("sit_clap_gentle", 0.5, "clap").by(OLDER).beats(1),
        sit("sit_sticks_clap", 0.5, "prop_beat").holding(STICKS).beats(1),
        sit("sit_megaphone_beat", 0.5, "prop_beat").holding(MEGAPHONE).beats(1),
        sit("sit_cheer", 1.6, "cheer"),
        sit("sit_cheer_fist", 1.0, "cheer"),
        sit("sit_placard", 2.0, "placard").holding(PLACARD),
        sit("sit_despair", 3.0, "despair").gaze(0.0),
        sit("sit_facepalm", 3.0, "despair").by(GROWN).gaze(0.0),
        sit("sit_head_shake", 2.0, "dismay").gaze(0.3),
        sit("sit_shrug", 2.0, "dismay"),
        sit("sit_point", 2.0, "point"),
        sit("sit_duck", 2.0, "duck").gaze(0.0),
        sit("sit_huddle", 3.0, "cold"),
        sit("sit_card", 3.0, "card").holding(CARD).gaze(0.0),
        sit("sit_tuck", 2.0, "tuck"),
        sit("sit_call", 1.5, "call"),
        sit("wave", 1.5, "wave").once(Seated).gaze(0.5),

        sit("stand_up", 0.8, "rise").by(SPRY).once(Standing),
        sit("stand_up_slow", 1.4, "rise").by(OLDER).once(Standing),
        stand("sit_down", 1.0, "settle").by(SPRY).once(Seated),
        stand("sit_down_slow", 1.6, "settle").by(OLDER).once(Seated),

        stand("stand_idle", 4.0, "idle"),
        stand("stand_arms_crossed", 4.0, "idle").by(GROWN),
        stand("stand_hands_on_hips", 4.0, "idle"),
        stand("stand_pray", 3.0, "pray").gaze(0.3),
        stand("stand_clap", 0.5, "clap").beats(1),
        stand("stand_clap_overhead", 0.5, "clap").by(SPRY).beats(1),
        stand("stand_sticks_clap", 0.5, "prop_beat").holding(STICKS).beats(1),
        stand("stand_megaphone_beat", 0.5, "prop_beat").holding(MEGAPHONE).beats(1),
        stand("cheer_arms_up", 1.6, "cheer"),
        stand("cheer_fist_pump", 1.0, "cheer").beats(2),
        stand("cheer_double_pump", 1.0, "cheer").by(SPRY).beats(2),
        stand("cheer_shout", 2.0, "cheer").by(GROWN).gaze(0.0),
        stand("cheer_point", 1.6, "cheer"),
        stand("cheer_gentle", 2.0, "cheer").by(OLDER),
        stand("cheer_jump", 0.8, "jump").by(PRIME),
        stand("cheer_hop", 0.5, "jump").by(CHILD),
        stand("cheer_flag", 2.0, "prop_cheer").holding(FLAG).beats(4),
        stand("cheer_towel", 0.5, "prop_cheer").holding(TOWEL).beats(1),
        stand("cheer_megaphone", 2.0, "prop_cheer").holding(MEGAPHONE).gaze(0.0),
        stand("cheer_placard", 2.0, "placard").holding(PLACARD),
        stand("stand_film", 3.0, "phone").by(GROWN).holding(PHONE).gaze(0.2),
        stand("stand_despair", 3.0, "despair").gaze(0.0),
        stand("stand_reach", 1.6, "reach"),
        stand("stand_wave", 1.5, "wave").once(Standing).gaze(0.5),
        stand("queue_idle", 4.0, "queue"),
        stand("guard_watch", 4.0, "guard").gaze(0.4),
        stand("vendor_call", 3.0, "vendor_call").holding(TRAY).gaze(0.4),

        walk("walk", 1.05, "walk").by(PRIME).stride(0.78),
        walk("walk_child", 0.85, "walk").by(CHILD).stride(0.74),
        walk("walk_older", 1.2, "walk").by(OLDER).stride(0.62),
        walk("walk_cup", 1.1, "walk_carrying").holding(CUP).stride(0.72),
        walk("walk_vendor", 1.2, "walk_vendor").holding(TRAY).stride(0.6),
        walk("stairs_up", 1.1, "stairs_up").stride(0.45),
        walk("stairs_down", 1.0, "stairs_down").stride(0.45),
        walk("sidestep_left", 0.9, "sidestep_left").stride(0.26).gaze(0.3),
        walk("sidestep_right", 0.9, "sidestep_right").stride(0.26).gaze(0.3),

        stand("stand_chat_left", 4.0, "chat_left").gaze(0.1),
        stand("stand_chat_right", 4.0, "chat_right").gaze(0.1),
        stand("stand_thumbs_in_pockets", 4.0, "idle"),
        stand("stand_hand_on_hip", 4.0, "idle"),
        stand("stand_holding_elbow", 4.0, "idle").by(GROWN),
        stand("stand_hands_behind", 4.0, "idle"),
        stand("queue_peer", 4.0, "queue").gaze(0.3),
        stand("queue_check_watch", 4.0, "queue").by(GROWN).gaze(0.0),
        stand("queue_rub_neck", 4.0, "queue").gaze(0.2),
        stand("stand_cup", 4.0, "wait_carrying").holding(CUP),
        stand("stand_take", 2.0, "take"),
        stand("server_wait", 4.0, "attend"),
        stand("server_hand_over", 2.0, "serve").holding(CUP),

        sit("cheer_leap", 0.9, "leap").by(SPRY).once(Standing),
        sit("cheer_leap_fist", 0.9, "leap").by(SPRY).once(Standing),
        sit("cheer_leap_wide", 1.0, "leap").by(SPRY).once(Standing),
        sit("cheer_leap_slow", 1.2, "leap").by(OLDER).once(Standing),
        stand("cheer_exult", 1.0, "exult").gaze(0.3),
        stand("cheer_exult_hop", 0.55, "exult").by(SPRY).gaze(0.3),
        stand("cheer_exult_punch", 1.2, "exult").gaze(0.2),
        stand("cheer_exult_jump", 0.85, "exult").by(SPRY).gaze(0.2),
        stand("cheer_exult_roar", 1.5, "exult").by(GROWN).gaze(0.0),
        stand("cheer_exult_wide", 1.3, "exult").gaze(0.0),
        stand("cheer_hug_left", 2.6, "pair_left").by(GROWN).once(Standing),
        stand("cheer_hug_right", 2.6, "pair_right").by(GROWN).once(Standing),
        stand("cheer_arm_round_left", 2.4, "pair_left").by(GROWN).once(Standing),
        stand("cheer_arm_round_right", 2.4, "pair_right").by(GROWN).once(Standing),
        stand("cheer_high_five_left", 1.4, "pair_left").by(GROWN).once(Standing),
        stand("cheer_high_five_right", 1.4, "pair_right").by(GROWN).once(Standing),
        stand("cheer_fist_bump_left", 1.3, "pair_left").once(Standing),
        stand("cheer_fist_bump_right", 1.3, "pair_right").once(Standing),

        sit("sit_fetch", 1.1, "fetch").once(Seated),
        stand("stand_fetch", 1.1, "fetch").once(Standing),
        sit("sit_fetch_placard", 1.1, "fetch").holding(PLACARD).once(Seated),
        stand("stand_fetch_placard", 1.1, "fetch").holding(PLACARD).once(Standing),
        sit("sit_fetch_card", 1.1, "fetch").holding(CARD).once(Seated),
        stand("stand_fetch_card", 1.1, "fetch").holding(CARD).once(Standing),
        sit("sit_fetch_phone", 0.8, "fetch").holding(PHONE).once(Seated),
        stand("stand_fetch_phone", 0.8, "fetch").holding(PHONE).once(Standing),
    ]
}

/// In every catalogue but baseball's, after the others.
#[rustfmt::skip]
pub fn show_motions() -> Vec<Motion> {
    vec![
        // People on a terrace or a floor play these in place of the seated motions of the same mood.
        stand("stand_scratch_head", 3.0, "fidget").gaze(0.1),
        stand("stand_eat", 4.0, "eat").holding(FOOD).gaze(0.0),
        stand("stand_drink", 4.0, "drink").holding(CUP).gaze(0.0),
        stand("stand_crane", 2.0, "tense"),
        stand("stand_bite_nails", 3.0, "tense").gaze(0.1),
        stand("stand_head_shake", 2.0, "dismay").gaze(0.3),
        stand("stand_shrug", 2.0, "dismay"),
        stand("stand_point", 2.0, "point"),
        stand("stand_duck", 2.0, "duck").gaze(0.0),
        stand("stand_huddle", 3.0, "cold"),
        stand("stand_card", 3.0, "card").holding(CARD).gaze(0.0),
        stand("stand_call", 1.5, "call"),

        sit("sit_boo", 2.0, "boo").gaze(0.0),
        stand("stand_boo", 2.0, "boo").gaze(0.0),
        stand("stand_protest", 1.2, "boo"),
        sit("sit_scarf", 2.0, "scarf").holding(SCARF).beats(4),
        stand("cheer_scarf", 2.0, "scarf").holding(SCARF).beats(4),
        stand("cheer_scarf_twirl", 0.5, "scarf_twirl").holding(SCARF).beats(1),
        stand("cheer_bounce", 0.5, "bounce").by(SPRY).beats(1),
        stand("cheer_bounce_fist", 0.5, "bounce").by(SPRY).beats(1),
        stand("cheer_bounce_gentle", 0.5, "bounce").by(OLDER).beats(1),

        sit("sit_distract", 0.9, "distract"),
        stand("stand_distract", 0.8, "distract"),
        stand("stand_distract_sticks", 0.8, "distract").holding(STICKS),

        sit("sit_sway", 2.0, "sway").beats(4),
        stand("stand_sway", 2.0, "sway").beats(4),
        stand("stand_sway_arms", 2.0, "sway").beats(4),
        sit("sit_dance", 1.0, "dance").beats(2).gaze(0.5),
        stand("dance_nod", 1.0, "dance").beats(2).gaze(0.5),
        stand("dance_twist", 1.0, "dance").beats(2).gaze(0.5),
        stand("dance_point", 1.0, "dance").by(SPRY).beats(2),
        stand("dance_hands_up", 1.0, "dance").by(SPRY).beats(2),
        stand("dance_headbang", 1.0, "dance").by(PRIME).beats(2).gaze(0.0),
        sit("sit_phone_light", 2.0, "phone_light").holding(PHONE_LIGHT).beats(4),
        stand("stand_phone_light", 2.0, "phone_light").holding(PHONE_LIGHT).beats(4),
    ]
}

/// Each face's name and length, and how many more forms it has.
const FACES: [(&str, f32, u8); 11] = [
    ("neutral", 4.0, 5),
    ("smile", 4.0, 5),
    ("laugh", 2.0, 5),
    ("shout", 2.0, 9),
    ("sing", 2.0, 5),
    ("talk", 3.0, 3),
    ("chew", 2.0, 2),
    ("tense", 4.0, 3),
    ("wince", 3.0, 3),
    ("sad", 4.0, 3),
    ("surprise", 3.0, 3),
];

/// The plain faces, and then their other forms, such as `shout_2`.
pub fn face_motions() -> Vec<Face> {
    let forms = FACES.into_iter().flat_map(|(name, seconds, more)| {
        (2..2 + more).map(move |number| Face {
            variant_of: Some(name.to_owned()),
            ..Face::new(format!("{name}_{number}"), seconds)
        })
    });
    FACES.into_iter().map(|(name, seconds, _)| Face::new(name, seconds)).chain(forms).collect()
}

/// Shorthand that keeps each row of the table on one line.
impl Motion {
    fn by(self, ages: &[Age]) -> Self {
        Self { ages: ages.to_vec(), ..self }
    }

    fn only(self, sex: Sex) -> Self {
        Self { sex: Some(sex), ..self }
    }

    fn holding(self, props: PropSet) -> Self {
        Self { props, ..self }
    }

    fn beats(self, beats: u8) -> Self {
        Self { beats, ..self }
    }

    fn stride(self, stride: f32) -> Self {
        Self { stride, ..self }
    }

    fn gaze(self, gaze: f32) -> Self {
        Self { gaze, ..self }
    }

    fn gives_way(self) -> Self {
        Self { gives_way_to: Some("sit_idle".to_owned()), ..self }
    }

    fn once(self, to: Posture) -> Self {
        Self { looping: false, to, ..self }
    }
}
