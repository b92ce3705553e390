use std::collections::HashMap;

use glam::Vec3;

use super::*;
use crate::catalogue::Posture::{Seated, Standing};
use crate::playbook::{Play, Reaction};

#[test]
fn a_home_run_lifts_its_own_side_each_in_their_own_time_and_way() {
    for team in [Team::Home, Team::Away] {
        let [mut crowd, mut quiet] = [(); 2].map(|()| park(5_000).build().unwrap());
        // Posted before the first frame, which must not lose it.
        crowd.post(Event::play("home_run", team)).unwrap();
        run(&mut crowd, 0.1);
        run(&mut quiet, 0.1);
        assert_eq!(
            crowd.frame().state_hash(),
            quiet.frame().state_hash(),
            "somebody reacted within 0.1 s"
        );

        let up =
            |crowd: &Crowd| share(fans(crowd, team), |record| motion(crowd, record).to == Standing);
        let mut last = up(&crowd);
        watch(&mut crowd, 2.9, 60.0, |crowd| {
            assert!(
                up(crowd) - std::mem::replace(&mut last, up(crowd)) < 0.05,
                "too many of {team:?} rose in frame {}",
                crowd.frame().number()
            );
        });
        assert!(last > 0.85, "{last}");
        assert_eq!(
            share(fans(&crowd, team.opponent()), |record| motion(&crowd, record)
                .name
                .contains("cheer")),
            0.0
        );
        let mut counts = HashMap::new();
        fans(&crowd, team)
            .for_each(|record| *counts.entry(record.leading_motion().0).or_insert(0) += 1);
        assert!(counts.len() >= 12 && counts.values().max().unwrap() * 4 < counts.values().sum());

        watch(&mut crowd, 57.0, 20.0, |_| {});
        assert!(share(in_place(&crowd), |record| motion(&crowd, record).to == Seated) > 0.97);
    }
}

#[test]
fn postures_change_only_through_their_motions_and_no_fade_pops() {
    let mut crowd = park(600).build().unwrap();
    let mut last: HashMap<SpectatorId, Record> = HashMap::new();
    let mut changes = 0;
    let plays = ["strike", "hit", "home_run", "home_run", "run", "chance", "out"];
    for (index, play) in plays.into_iter().cycle().take(28).enumerate() {
        crowd.post(Event::play(play, Team::ALL[index % 2])).unwrap();
        watch(&mut crowd, [0.3, 1.1, 4.0][index % 3], 60.0, |crowd| {
            let before = std::mem::replace(
                &mut last,
                in_place(crowd).map(|record| (record.id, *record)).collect(),
            );
            for (now, was) in last.values().filter_map(|now| Some((now, before.get(&now.id)?))) {
                if now.body != was.body {
                    changes += 1;
                    let [from, to] = now.body.map(|id| &crowd.catalogue().motions[id.index()]);
                    assert_eq!(from.to, to.from, "{} then {}", from.name, to.name);
                    // The last fade has ended within this frame, at its quickest by 55 steps.
                    let is_smooth = was.body_weight >= 200 && now.body_weight < 30;
                    assert!(now.body[0] == was.body[1] && is_smooth, "{was:?} {now:?}");
                }
            }
        });
    }
    assert!(changes > 5_000);
}

#[test]
fn every_play_moves_each_side() {
    let mut quiet = park(1_500).build().unwrap();
    watch(&mut quiet, 5.0, 10.0, |_| {});
    for play in Playbook::baseball().plays {
        let mut crowd = park(1_500).build().unwrap();
        crowd.post(Event::play(play.name.clone(), Team::Home)).unwrap();
        watch(&mut crowd, 5.0, 10.0, |_| {});
        let reacts = |stake| {
            let rows = Playbook::baseball().reactions;
            rows.iter()
                .any(|row| row.situation == play.name && row.stake.is_none_or(|only| only == stake))
        };
        assert!(playbook::Stake::ALL.into_iter().all(reacts), "{} lacks a side", play.name);
        for team in Team::ALL {
            assert!(
                fans(&crowd, team).zip(fans(&quiet, team)).any(|(a, b)| a.body != b.body),
                "{}",
                play.name
            );
        }
    }
}

#[test]
fn every_row_of_the_baseball_table_names_a_motion_a_face_and_a_placard_that_exist() {
    let catalogue = Catalogue::builtin();
    for row in Playbook::baseball().reactions {
        assert!(
            catalogue
                .motions
                .iter()
                .any(|motion| motion.mood == row.mood && motion.from == row.posture),
            "{row:?}"
        );
        assert!(catalogue.face(&row.face).is_some(), "{row:?}");
        assert!(
            row.placard
                .iter()
                .all(|kind| catalogue.patterns.iter().any(|pattern| pattern.placard == *kind))
        );
    }
}

fn mean_excitement_after(importance: f32, seconds: f64) -> f32 {
    let mut crowd = park(1_000).build().unwrap();
    crowd.post(Event::Play { name: "hit".into(), team: Team::Home, importance }).unwrap();
    watch(&mut crowd, seconds, 10.0, |_| {});
    crowd.frame().sections().map(|mood| mood.excitement * mood.people as f32).sum::<f32>() / 1_000.0
}

#[test]
fn excitement_builds_follows_importance_and_decays() {
    let levels =
        [(1.0, 60.0), (1.0, 0.4), (1.0, 2.0), (1.8, 2.0)].map(|(i, s)| mean_excitement_after(i, s));
    assert!(levels.is_sorted() && levels[0] < 0.07 && levels[3] > 1.3 * levels[2], "{levels:?}");
}

#[test]
fn a_stream_of_small_plays_does_not_hold_back_the_excitement_of_a_great_one() {
    let excited = |is_streamed: bool| {
        let mut crowd = park(5_000).walking(false).build().unwrap();
        crowd.post(Event::play("home_run", Team::Home)).unwrap();
        for _ in 0..120 {
            run(&mut crowd, FRAME);
            if is_streamed {
                crowd.post(Event::play("pitch", Team::Neutral)).unwrap();
            }
        }
        share(fans(&crowd, Team::Home), |record| record.excitement > 100)
    };
    let [alone, streamed] = [false, true].map(excited);
    assert!(alone > 0.8 && streamed > 0.95 * alone, "{alone} and {streamed}");
}

#[test]
fn two_plays_at_one_time_move_different_people() {
    let mut playbook = Playbook::baseball();
    for name in ["one", "other"] {
        playbook.plays.push(Play { share: [0.3; 3], ..Play::new(name, 0.5) });
        playbook.reactions.push(Reaction::new(name, 1.0, Seated, "wave", "shout"));
    }
    let waving = |names: &[&'static str]| {
        let mut crowd = park(2_000).walking(false).playbook(playbook.clone()).build().unwrap();
        names.iter().for_each(|name| crowd.post(Event::play(*name, Team::Home)).unwrap());
        run(&mut crowd, 2.0);
        share(fans(&crowd, Team::Home), |record| motion(&crowd, record).mood == "wave")
    };
    let (one, both) = (waving(&["one"]), waving(&["one", "other"]));
    assert!(one > 0.1 && both > 1.4 * one, "{one} and {both}");
}

#[test]
fn excitement_crosses_an_aisle_and_a_cheering_section_is_loud() {
    let mut crowd = park(6_000).away_share(0.0).build().unwrap();
    let section = crowd.spectators()[3_000].section;
    let label = |id: venue::SectionId| crowd.venue().sections[id.index()].label;
    let block: Vec<_> = crowd
        .spectators()
        .iter()
        .filter(|who| label(who.section) == label(section))
        .map(|who| who.id)
        .collect();
    let others: Vec<bool> =
        crowd.venue().sections.iter().map(|other| other.label != label(section)).collect();
    crowd.cut(Cut::reacting(Selection::People(&block), "home_run", Team::Home)).unwrap();
    run(&mut crowd, 3.0);
    let moods: Vec<_> = crowd.frame().sections().collect();
    assert!(moods[section.index()].loudness > 0.5 && moods[section.index()].excitement > 0.5);
    let beyond = || moods.iter().filter(|mood| others[mood.section.index()]);
    assert!(
        beyond().any(|mood| mood.excitement > 0.25) && beyond().any(|mood| mood.excitement < 0.1)
    );
    assert!(beyond().all(|mood| mood.loudness < 0.2));
}

#[test]
fn rain_brings_out_ponchos_until_it_stops() {
    let mut crowd = park(1_000).build().unwrap();
    let poncho = crowd.catalogue().prop("poncho").unwrap();
    for (raining, expected) in [(false, 0.0..0.01), (true, 0.6..0.9), (false, 0.0..0.01)] {
        crowd.post(Event::Rain(raining)).unwrap();
        watch(&mut crowd, 30.0, 10.0, |_| {});
        assert!(
            expected.contains(&share(in_place(&crowd), |record| record.props.contains(poncho)))
        );
    }
}

#[test]
fn most_heads_follow_a_ball_in_flight() {
    let mut crowd = park(1_000).build().unwrap();
    crowd.post(Event::play("foul", Team::Neutral)).unwrap();
    let mut looking_up = |ball: Vec3| {
        crowd.aim(GazeTarget::Ball, ball).unwrap();
        run(&mut crowd, 1.5);
        share(in_place(&crowd), |record| record.gaze_radians()[1] > 0.3)
    };
    assert_eq!(looking_up(Vec3::new(0.0, 0.0, 20.0)), 0.0);
    assert!(looking_up(Vec3::new(0.0, 40.0, 20.0)) > 0.5);
}

#[test]
fn an_answering_run_turns_a_celebration_round() {
    let mut crowd = park(2_000).away_share(0.5).build().unwrap();
    for (play, team) in [("home_run", Team::Home), ("run", Team::Away)] {
        crowd.post(Event::play(play, team)).unwrap();
        run(&mut crowd, 3.0);
    }
    let cheering =
        |team| share(fans(&crowd, team), |record| motion(&crowd, record).name.contains("cheer"));
    assert!(cheering(Team::Home) < 0.02 && cheering(Team::Away) > 0.55);
}
