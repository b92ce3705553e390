use std::collections::HashSet;

use glam::Vec3;

use super::*;
use crate::venue::{SeatId, SectionId};

fn record(crowd: &Crowd, id: SpectatorId) -> Record {
    crowd.status(id).unwrap().record.unwrap()
}

#[test]
fn a_section_plays_what_it_is_told_through_the_game_until_it_resumes() {
    let mut crowd = park(1_000).walking(false).build().unwrap();
    let (section, clap) =
        (Selection::Section(SectionId(1)), crowd.catalogue().motion("stand_clap").unwrap());
    let told = crowd.direct(section, Order::Play(clap, FaceId(1))).unwrap().to_vec();
    assert!(
        told.len() > 10
            && told.iter().all(|id| crowd.spectators()[id.index()].section == SectionId(1))
    );
    run(&mut crowd, 0.3);
    assert!(told.iter().all(|&id| record(&crowd, id).body[1] != clap), "they must stand up first");
    crowd.post(Event::play("home_run", Team::Away)).unwrap();
    watch(&mut crowd, 30.0, 10.0, |_| {});
    assert!(told.iter().all(|&id| record(&crowd, id).leading_motion().0 == clap));
    crowd.direct(section, Order::Resume).unwrap();
    run(&mut crowd, 4.0);
    assert!(told.iter().all(|&id| crowd.status(id).unwrap().activity == Activity::Seated));
}

#[test]
fn a_region_looks_at_a_point_and_holds_a_prop() {
    let mut crowd = park(1_000).walking(false).build().unwrap();
    let seat = crowd.venue().seats[500];
    let (min, max) = (seat.position - 1.5, seat.position + 1.5);
    let point =
        seat.position + Vec3::new((seat.yaw + 0.7).sin(), 0.0, (seat.yaw + 0.7).cos()) * 500.0;
    let told = crowd.direct(Selection::Region { min, max }, Order::Look(point)).unwrap().to_vec();
    let inside =
        in_place(&crowd).filter(|record| record.position.clamp(min, max) == record.position);
    assert_eq!(
        told.iter().copied().collect::<HashSet<_>>(),
        inside.map(|record| record.id).collect()
    );

    for name in ["cup", "poncho"] {
        let prop = crowd.catalogue().prop(name).unwrap();
        assert_eq!(crowd.direct(Selection::People(&told), Order::Hold(prop)).unwrap(), told);
        watch(&mut crowd, 20.0, 10.0, |_| {});
        for record in told.iter().map(|&id| record(&crowd, id)) {
            let heading = record.yaw_radians() + record.gaze_radians()[0];
            assert!(record.props.contains(prop) && (heading - seat.yaw - 0.7).sin().abs() < 0.03);
        }
    }
}

#[test]
fn someone_sent_out_walks_to_an_exit_and_stays_away() {
    let mut crowd = park(600).build().unwrap();
    let id = crowd.spectators()[300].id;
    crowd.direct(Selection::People(&[id]), Order::Walk(Destination::Exit)).unwrap();
    let mut seen = Vec::new();
    watch(&mut crowd, 400.0, 10.0, |crowd| seen.push(crowd.status(id).unwrap().activity));
    seen.dedup();
    assert_eq!(
        seen,
        [
            Activity::Seated,
            Activity::Standing,
            Activity::Walking(Destination::Exit),
            Activity::Outside
        ]
    );
}

#[test]
fn seats_fill_and_empty_while_people_walk_and_nobody_is_lost_or_doubled() {
    let mut crowd = park(1_500).attendance(0.6).threads(2).build().unwrap();
    let seats: Vec<_> = SeatId::range(0..crowd.venue().seats.len()).collect();
    for round in 0..12 {
        let everyone: Vec<_> =
            seats.iter().filter_map(|&seat| crowd.holder(seat).unwrap()).collect();
        let hungry: Vec<_> = everyone.iter().copied().skip(round).step_by(31).collect();
        crowd.direct(Selection::People(&hungry), Order::Walk(Destination::Concession)).unwrap();
        watch(&mut crowd, [0.3, 4.0, 15.0][round % 3], 20.0, |_| {});
        crowd.step(FRAME).unwrap();
        let leaving: Vec<_> = hungry.iter().chain(everyone.iter().step_by(7)).copied().collect();
        crowd.dismiss(Selection::People(&leaving)).unwrap();
        let newcomers = crowd.admit(&seats[round * 100..][..300], Team::Away).unwrap().to_vec();
        assert!(
            !newcomers.is_empty()
                && newcomers.iter().all(|id| crowd.spectators()[id.index()].team == Team::Away)
        );

        let mut expected: Vec<_> =
            seats.iter().filter_map(|&seat| crowd.holder(seat).unwrap()).collect();
        expected.sort_unstable();
        watch(&mut crowd, 1.0, 20.0, |crowd| {
            let people =
                crowd.frame().people().filter(|record| !record.flags.contains(Flags::STAFF));
            let mut present: Vec<_> = people.map(|record| record.id).collect();
            present.sort_unstable();
            assert!(present == expected, "round {round}: {} for {}", present.len(), expected.len());
        });
    }
    assert!(
        crowd.admit(&[SeatId(u32::MAX)], Team::Home).is_err()
            && crowd.holder(SeatId::at(seats.len())).is_err()
    );
}

#[test]
fn two_crowds_share_a_pool_and_do_not_touch() {
    let pool = std::sync::Arc::new(rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap());
    let [mut quiet, mut loud] = [(); 2].map(|()| park(800).pool(pool.clone()).build().unwrap());
    loud.post(Event::play("home_run", Team::Home)).unwrap();
    for _ in 0..120 {
        quiet.step(FRAME).unwrap();
        loud.step(FRAME).unwrap();
    }
    let mut alone = park(800).build().unwrap();
    run(&mut alone, 2.0);
    assert_eq!(quiet.finish().unwrap().state_hash(), alone.frame().state_hash());
    assert_ne!(loud.finish().unwrap().state_hash(), alone.frame().state_hash());
}

#[test]
fn a_host_can_step_from_the_only_thread_of_its_pool() {
    let pool = std::sync::Arc::new(rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap());
    let second = |builder: CrowdBuilder| {
        let mut crowd = builder.build().unwrap();
        run(&mut crowd, 1.0);
        crowd.frame().state_hash()
    };
    assert_eq!(pool.install(|| second(park(300).pool(pool.clone()))), second(park(300)));
}

#[test]
fn staff_can_be_looked_up_and_an_unused_id_cannot() {
    let crowd = park(1_200).build().unwrap();
    let guard = crowd.frame().walkers().find(|record| record.flags.contains(Flags::STAFF)).unwrap();
    assert_eq!(crowd.status(guard.id).unwrap().record, Some(*guard));
    for id in [1_200, crowd.id_count() as u32].map(SpectatorId) {
        assert_eq!(crowd.status(id), Err(Error::UnknownSpectator(id)));
    }
}
