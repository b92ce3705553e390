//! Orders to walk to a point or to another seat.

use glam::Vec3;

use super::*;
use crate::random::Random;
use crate::venue::{SeatId, SectionId};

/// The middle of a concourse.
fn floor(crowd: &Crowd, index: usize) -> Vec3 {
    let outline = &crowd.venue().concourses[index].outline;
    outline.iter().sum::<Vec3>() / outline.len() as f32
}

fn send(crowd: &mut Crowd, people: &[SpectatorId], to: Destination) -> Vec<SpectatorId> {
    crowd.direct(Selection::People(people), Order::Walk(to)).unwrap().to_vec()
}

fn position(crowd: &Crowd, id: SpectatorId) -> Vec3 {
    crowd.status(id).unwrap().record.unwrap().position
}

/// Steps until it holds for all of these people. None of them may jump or vanish on the way.
fn until(crowd: &mut Crowd, people: &[SpectatorId], done: impl Fn(&Crowd, SpectatorId) -> bool) {
    let deadline = crowd.frame().time() + 600.0;
    while !people.iter().all(|&id| done(crowd, id)) {
        let before: Vec<_> = people.iter().map(|&id| position(crowd, id)).collect();
        watch(crowd, 0.1, 10.0, |_| {});
        let mut moves = people.iter().zip(before);
        assert!(moves.all(|(&id, from)| position(crowd, id).distance(from) < 0.3));
        let late = people.iter().find(|&&id| !done(crowd, id)).map(|&id| crowd.status(id));
        assert!(crowd.frame().time() < deadline, "{late:?}");
    }
}

fn is_at_a_point(crowd: &Crowd, id: SpectatorId) -> bool {
    let status = crowd.status(id).unwrap();
    let on_the_floor = |record: Record| {
        crowd.inputs.spots.get(&id).is_some_and(|spot| spot.distance(record.position) < 1.5)
    };
    status.activity == Activity::Standing && status.record.is_some_and(on_the_floor)
}

fn is_in_their_seat(crowd: &Crowd, id: SpectatorId) -> bool {
    let seat = crowd.venue().seats[crowd.spectators()[id.index()].seat.index()];
    crowd.status(id).unwrap().activity == Activity::Seated && position(crowd, id) == seat.position
}

#[test]
fn someone_walks_from_point_to_point_performs_there_and_stays_until_resumed() {
    let mut crowd = park(2_500).build().unwrap();
    let hero = [crowd.spectators()[300].id];
    // The last concourse is on the upper deck.
    for point in [floor(&crowd, crowd.venue().concourses.len() - 1), floor(&crowd, 0)] {
        assert_eq!(send(&mut crowd, &hero, Destination::Point(point)), hero);
        let going = Activity::Walking(Destination::Point(point));
        until(&mut crowd, &hero, |crowd, id| crowd.status(id).unwrap().activity == going);
        until(&mut crowd, &hero, is_at_a_point);
        assert!(position(&crowd, hero[0]).distance(point) < 0.2);
    }
    let (there, clap) =
        (position(&crowd, hero[0]), crowd.catalogue().motion("stand_clap").unwrap());
    let region = Selection::Region { min: there - 0.1, max: there + 0.1 };
    assert_eq!(crowd.direct(region, Order::Play(clap, FaceId(1))).unwrap(), hero);
    crowd.direct(region, Order::Look(there + Vec3::X * 50.0)).unwrap();
    watch(&mut crowd, 60.0, 10.0, |_| {});
    let record = crowd.status(hero[0]).unwrap().record.unwrap();
    assert_eq!((record.position, record.leading_motion().0), (there, clap));
    assert!(record.yaw_radians().sin() > 0.99);

    crowd.direct(region, Order::Resume).unwrap();
    until(&mut crowd, &hero, is_in_their_seat);
}

#[test]
fn a_section_gathers_round_a_point_and_waits_there_while_the_others_leave() {
    let mut crowd = park(600).attendance(0.4).build().unwrap();
    let (section, point) = (Selection::Section(SectionId(1)), floor(&crowd, 1));
    let group = crowd.direct(section, Order::Walk(Destination::Point(point))).unwrap().to_vec();
    assert!(group.len() > 20);
    until(&mut crowd, &group, is_at_a_point);
    let places: Vec<_> = group.iter().map(|&id| position(&crowd, id)).collect();
    for (index, place) in places.iter().enumerate() {
        assert!(place.distance(point) < 12.0);
        assert!(places[..index].iter().all(|other| other.distance(*place) > 0.35));
    }
    let spectators = |crowd: &Crowd| {
        crowd.frame().people().filter(|record| !record.flags.contains(Flags::STAFF)).count()
    };
    crowd.post(Event::End).unwrap();
    watch(&mut crowd, 300.0, 5.0, |_| {});
    assert_eq!(spectators(&crowd), group.len());
    crowd.direct(section, Order::Resume).unwrap();
    watch(&mut crowd, 120.0, 5.0, |_| {});
    assert_eq!(spectators(&crowd), 0);
}

#[test]
fn people_move_to_seats_in_their_row_their_section_and_another_deck() {
    let mut crowd = park(2_500).spectators(0).build().unwrap();
    let pair = crowd.admit(&[3, 4].map(SeatId), Team::Home).unwrap().to_vec();
    run(&mut crowd, 0.1);
    let venue = crowd.venue();
    for seat in [0, venue.rows[2].seats.start, venue.seats.len() - 5] {
        let old = crowd.spectators()[0].seat.index();
        assert_eq!(send(&mut crowd, &pair, Destination::NewSeat(SeatId::at(seat))), pair);
        until(&mut crowd, &pair, is_in_their_seat);
        let holders = [old, seat, seat + 1].map(|seat| crowd.holder(SeatId::at(seat)).unwrap());
        assert_eq!(holders, [None, Some(pair[0]), Some(pair[1])]);
    }
    crowd.post(Event::End).unwrap();
    watch(&mut crowd, 60.0, 5.0, |_| {});
    assert!(pair.iter().all(|&id| is_in_their_seat(&crowd, id)));
    crowd.direct(Selection::People(&pair), Order::Resume).unwrap();
    watch(&mut crowd, 240.0, 5.0, |_| {});
    assert!(pair.iter().all(|&id| crowd.status(id).unwrap().activity == Activity::Outside));
}

#[test]
fn a_walk_to_nowhere_is_refused_and_changes_nothing() {
    let [mut crowd, mut twin] = [(); 2].map(|()| park(300).build().unwrap());
    let (everyone, taken) = (Selection::Section(SectionId(0)), crowd.spectators()[9].seat);
    let mut refusal = |to| crowd.direct(everyone, Order::Walk(to)).unwrap_err();
    assert_eq!(refusal(Destination::NewSeat(taken)), Error::SeatTaken(taken));
    assert_eq!(refusal(Destination::Point(Vec3::ZERO)), Error::NoFloor(Vec3::ZERO));
    for to in [Destination::NewSeat(SeatId(u32::MAX)), Destination::Point(Vec3::NAN)] {
        assert!(matches!(refusal(to), Error::OutOfRange { .. }));
    }
    run(&mut crowd, 3.0);
    run(&mut twin, 3.0);
    assert_eq!(crowd.frame().state_hash(), twin.frame().state_hash());
    let gone = crowd.dismiss(everyone).unwrap().to_vec();
    assert_eq!(send(&mut crowd, &gone, Destination::Exit), []);
    let mut seated = park(300).walking(false).build().unwrap();
    assert_eq!(seated.direct(everyone, Order::Walk(Destination::Exit)), Err(Error::NoWalking));
}

/// Gives a few people one call, picked at random.
fn meddle(crowd: &mut Crowd, random: &mut Random) {
    let people: Vec<_> = (0..3).map(|_| SpectatorId(random.below(40) as u32)).collect();
    let (people, seat) = (Selection::People(&people), random.below(crowd.venue().seats.len()));
    let point = floor(crowd, random.below(crowd.venue().concourses.len()));
    let outcome = match random.below(10) {
        0..3 => crowd.direct(people, Order::Walk(Destination::NewSeat(SeatId::at(seat)))),
        3 => crowd.direct(people, Order::Walk(Destination::Point(point))),
        4 => crowd.direct(people, Order::Walk(Destination::Concession)),
        5 => crowd.direct(people, Order::Resume),
        6 => crowd.seat_walkers(people, 1.0),
        7 => crowd.cut(Cut::reacting(people, "hit", Team::Home)),
        8 => crowd.dismiss(people),
        _ => {
            crowd.admit(&[seat, seat / 2, seat / 3, seat / 4, seat / 5].map(SeatId::at), Team::Away)
        }
    };
    assert!(matches!(outcome, Ok(_) | Err(Error::SeatTaken(_))), "{outcome:?}");
}

#[test]
fn whatever_the_host_does_nobody_is_lost_or_doubled_and_threads_change_nothing() {
    let hashes = [(0, 7), (2, 7), (0, 8), (0, 9), (0, 10), (0, 11)].map(|(threads, seed)| {
        let mut crowd = park(300).attendance(0.5).threads(threads).build().unwrap();
        let mut random = Random::new(seed, 0);
        for _ in 0..1500 {
            (0..random.below(seed as usize - 3)).for_each(|_| meddle(&mut crowd, &mut random));
            crowd.step(0.1).unwrap();
            if random.chance(0.3) {
                let people = crowd.finish().unwrap().people();
                let fans = people.filter(|record| !record.flags.contains(Flags::STAFF));
                let mut present: Vec<_> = fans.map(|record| record.id).collect();
                let mut holders: Vec<_> = SeatId::range(0..crowd.venue().seats.len())
                    .filter_map(|seat| crowd.holder(seat).unwrap())
                    .collect();
                [&mut present, &mut holders].into_iter().for_each(|ids| ids.sort_unstable());
                holders.dedup();
                assert_eq!(present, holders, "in frame {}", crowd.frame().number());
            }
        }
        crowd.finish().unwrap().state_hash()
    });
    assert_eq!(hashes[0], hashes[1]);
}
