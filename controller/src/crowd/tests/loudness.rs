use super::*;
use crate::venue::SectionId;

const SECTION: Selection = Selection::Section(SectionId(1));

/// The section's loudness three seconds after the host's call.
fn loudness_after(call: impl Fn(&mut Crowd)) -> f32 {
    let mut crowd = park(1_000).away_share(0.0).walking(false).build().unwrap();
    call(&mut crowd);
    run(&mut crowd, 3.0);
    crowd.frame().sections().nth(1).unwrap().loudness
}

fn ids(motion: &str, face: &str) -> (MotionId, FaceId) {
    let catalogue = Catalogue::builtin();
    (catalogue.motion(motion).unwrap(), catalogue.face(face).unwrap())
}

#[test]
fn people_who_are_ordered_or_cut_to_a_motion_are_as_loud_as_those_who_choose_it() {
    for (name, face, expected) in [
        ("cheer_arms_up", "shout", 0.9..1.0),
        ("cheer_arms_up", "neutral", 0.8..1.0),
        ("sit_clap", "smile", 0.3..0.5),
        ("sit_idle", "neutral", 0.0..0.001),
    ] {
        let (motion, face) = ids(name, face);
        let levels = [
            loudness_after(|crowd| _ = crowd.direct(SECTION, Order::Play(motion, face)).unwrap()),
            loudness_after(|crowd| _ = crowd.cut(Cut::playing(SECTION, motion, face)).unwrap()),
        ];
        assert!(levels.iter().all(|level| expected.contains(level)), "{name}: {levels:?}");
    }
}

#[test]
fn a_section_that_resumes_falls_quiet_again() {
    let (cheer, shout) = ids("cheer_arms_up", "shout");
    let level = loudness_after(|crowd| {
        crowd.direct(SECTION, Order::Play(cheer, shout)).unwrap();
        run(crowd, 3.0);
        crowd.direct(SECTION, Order::Resume).unwrap();
    });
    assert!(level < 0.1, "{level}");
}
