use std::collections::HashSet;

use glam::{Mat4, Vec3, Vec4};

use super::*;

fn record(crowd: &Crowd, id: SpectatorId) -> Record {
    *crowd.frame().people().find(|record| record.id == id).unwrap()
}

#[test]
fn a_cut_is_not_undone_by_the_frame_in_flight() {
    for threads in [0, 2] {
        let mut crowd = park(800).threads(threads).build().unwrap();
        let cheer = crowd.catalogue().motion("cheer_arms_up").unwrap();
        crowd.post(Event::play("home_run", Team::Away)).unwrap();
        crowd.step(FRAME).unwrap();
        let people: Vec<_> = in_place(&crowd).map(|record| record.id).step_by(97).collect();
        let cut = Cut::playing(Selection::People(&people), cheer, FaceId(3)).lasting(2.0);
        assert_eq!(crowd.cut(cut).unwrap(), people);

        let mut phases: Vec<_> =
            people.iter().map(|&id| record(&crowd, id).body_phase[1]).collect();
        for frame in 0..110 {
            for (&id, last) in people.iter().zip(&mut phases) {
                let record = record(&crowd, id);
                assert_eq!(
                    (record.leading_motion().0, record.face[1]),
                    (cheer, FaceId(3)),
                    "frame {frame}"
                );
                assert_eq!(record.flags.contains(Flags::TELEPORTED), frame < 2, "frame {frame}");
                let advance = record.body_phase[1]
                    .wrapping_sub(std::mem::replace(last, record.body_phase[1]));
                assert!(
                    frame == 0 || (500..900).contains(&advance),
                    "the clock jumped in frame {frame}"
                );
            }
            crowd.step(FRAME).unwrap();
        }
        run(&mut crowd, 4.0);
        let still = people.iter().filter(|&&id| record(&crowd, id).leading_motion().0 == cheer);
        assert!(still.count() < people.len() / 2, "the cut never ended");
    }
}

#[test]
fn a_cut_shows_while_the_workers_are_late() {
    let (mut crowd, release) = super::frames::stalled();
    let (fan, cheer) =
        (in_place(&crowd).next().unwrap().id, crowd.catalogue().motion("cheer_jump").unwrap());
    crowd.try_step(FRAME).unwrap();
    crowd.cut(Cut::playing(Selection::People(&[fan]), cheer, FaceId(0))).unwrap();
    crowd.try_step(FRAME).unwrap();
    assert_eq!(record(&crowd, fan).body, [cheer; 2]);
    drop(release);
    watch(&mut crowd, 0.2, 60.0, |crowd| assert_eq!(record(crowd, fan).body, [cheer; 2]));
}

/// A view from the plate toward the stand behind it, a quarter turn wide.
fn view() -> Mat4 {
    Mat4::from_cols(Vec4::X, Vec4::Y, Vec4::NEG_W, Vec4::ZERO)
        * Mat4::from_translation(Vec3::NEG_Y * 3.0)
}

#[test]
fn a_view_selects_the_largest_people_in_it() {
    let mut crowd = park(10_000).build().unwrap();
    let selection = Selection::LargestInView { view_projection: view(), most: 500 };
    let chosen: HashSet<_> = crowd
        .cut(Cut::reacting(selection, "home_run", Team::Home))
        .unwrap()
        .iter()
        .copied()
        .collect();
    assert_eq!(chosen.len(), 500);

    let size = |record: &Record| {
        crowd.catalogue().models[record.model.index()].height / -record.position.z
    };
    let off_centre = |record: &Record| record.position.x.abs() + record.position.z;
    let (inside, outside): (Vec<&Record>, Vec<&Record>) =
        in_place(&crowd).partition(|record| chosen.contains(&record.id));
    assert!(inside.iter().all(|record| off_centre(record) < 1.3));
    let smallest = inside.iter().map(|record| size(record)).fold(f32::MAX, f32::min);
    assert!(
        outside.iter().all(|record| off_centre(record) > 0.0 || size(record) <= smallest * 1.0001)
    );
}

#[test]
fn people_in_a_cut_are_in_the_middle_of_reactions_of_their_own() {
    let mut crowd = park(2_000).build().unwrap();
    let people: Vec<_> = fans(&crowd, Team::Home).map(|record| record.id).take(400).collect();
    crowd.cut(Cut::reacting(Selection::People(&people), "home_run", Team::Home)).unwrap();
    let records: Vec<_> = in_place(&crowd).filter(|record| people.contains(&record.id)).collect();
    assert!(
        share(records.iter().copied(), |record| motion(&crowd, record).name.contains("cheer"))
            > 0.7
    );
    assert!(records.iter().map(|record| record.body[1]).collect::<HashSet<_>>().len() >= 6);
    for quarter in 0..4 {
        assert!(
            share(records.iter().copied(), |record| record.body_phase[1] >> 14 == quarter) > 0.15
        );
    }
}
