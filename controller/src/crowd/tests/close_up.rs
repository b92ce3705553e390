//! What a near camera sees of those in the seats.

use std::collections::{BTreeSet, HashMap};

use super::*;
use crate::catalogue::{Fit, PropSet};

fn incoming<'a>(crowd: &'a Crowd, record: &Record) -> &'a Motion {
    &crowd.catalogue().motions[record.body[1].index()]
}

#[test]
fn a_score_brings_most_out_of_their_seats_in_one_leap_within_a_second() {
    let mut crowd = park(1_000).away_share(0.0).build().unwrap();
    run(&mut crowd, 0.5);
    crowd.post(Event::play("home_run", Team::Home)).unwrap();
    let mut leapt = BTreeSet::new();
    watch(&mut crowd, 1.0, 30.0, |crowd| {
        leapt.extend(
            in_place(crowd).filter(|it| incoming(crowd, it).mood == "leap").map(|it| it.id),
        );
    });
    assert!(leapt.len() > 700, "{}", leapt.len());
}

#[test]
fn a_motion_for_two_is_played_in_step_by_neighbours() {
    let mut crowd = park(1_500).away_share(0.0).build().unwrap();
    crowd.post(Event::play("home_run", Team::Home)).unwrap();
    let (mut paired, mut names) = (BTreeSet::new(), BTreeSet::new());
    watch(&mut crowd, 6.0, 10.0, |crowd| {
        let playing = |mood| in_place(crowd).filter(move |it| incoming(crowd, it).mood == mood);
        for first in playing("pair_left").filter(|it| it.body_phase[1] < 45_000) {
            let yaw = first.yaw_radians();
            let beside = first.position + glam::vec3(yaw.cos(), 0.0, -yaw.sin()) * 0.55;
            let second =
                playing("pair_right").find(|it| it.position.distance(beside) < 0.2).unwrap();
            let name = incoming(crowd, first).name.trim_end_matches("left");
            assert!(incoming(crowd, second).name.starts_with(name));
            assert!(first.body_phase[1].abs_diff(second.body_phase[1]) < 1_000);
            paired.extend([first.id, second.id]);
            names.insert(name.to_owned());
        }
    });
    assert!(paired.len() > 150 && names.len() == 4, "{} played {names:?}", paired.len());
}

#[test]
fn a_prop_comes_and_goes_only_while_the_hands_are_down() {
    let mut crowd = park(800).build().unwrap();
    let (mut last, mut changes) = (HashMap::<SpectatorId, PropSet>::new(), 0);
    for (index, play) in
        ["strike", "home_run", "chance", "run", "out", "hit"].into_iter().enumerate()
    {
        crowd.post(Event::play(play, Team::ALL[index / 3])).unwrap();
        watch(&mut crowd, [9.0, 2.3][index % 2], 20.0, |crowd| {
            let now = in_place(crowd).map(|it| (it.id, it.props)).collect();
            let before = std::mem::replace(&mut last, now);
            for record in
                in_place(crowd).filter(|it| before.get(&it.id).is_some_and(|&was| was != it.props))
            {
                let (fetch, phase) = record.leading_motion();
                let name = &crowd.catalogue().motions[fetch.index()].name;
                assert!(name.contains("fetch") && (0.4..0.7).contains(&phase), "{name} at {phase}");
                changes += 1;
            }
        });
    }
    assert!(changes > 300, "{changes}");
}

#[test]
fn each_keeps_to_one_way_of_sitting_and_one_form_of_each_face() {
    let mut crowd = park(600).build().unwrap();
    let (mut ways, mut forms) = (HashMap::new(), HashMap::new());
    for play in ["strike", "home_run", "out", "run"] {
        crowd.post(Event::play(play, Team::Home)).unwrap();
        watch(&mut crowd, 12.0, 2.0, |crowd| {
            for record in in_place(crowd) {
                if let Some(Fit::Sitting(way)) = incoming(crowd, record).fit() {
                    let place = record.position.to_array().map(f32::to_bits);
                    assert_eq!(*ways.entry((record.id, place)).or_insert(way), way);
                }
                let face = &crowd.catalogue().faces[record.face[1].index()];
                if face.name.starts_with("shout") {
                    assert_eq!(*forms.entry(record.id).or_insert(record.face[1]), record.face[1]);
                }
            }
        });
    }
    assert!(ways.len() > 400, "{}", ways.len());
    assert_eq!(BTreeSet::from_iter(ways.values().map(|way| way.name())).len(), 6);
    assert_eq!(BTreeSet::from_iter(forms.values().map(|face| face.index())).len(), 10);
}

#[test]
fn a_hosts_own_seated_idle_is_played_whatever_the_way_of_sitting() {
    let mut catalogue = Catalogue::builtin();
    catalogue.motions.push(Motion::new("sit_knitting", 4.0, catalogue::Posture::Seated, "idle"));
    let crowd = park(1_000).catalogue(catalogue.clone()).build().unwrap();
    let playing = |name| share(in_place(&crowd), |it| motion(&crowd, it).name == name);
    assert!(playing("sit_knitting") > 0.05 && playing("sit_lopsided") < 0.02);

    catalogue.motions[1].gives_way_to = Some("sit_idel".to_owned());
    let error = park(100).catalogue(catalogue).build().err().unwrap().to_string();
    assert!(error.contains("`sit_idel`"), "{error}");
}
