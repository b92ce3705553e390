//! Events that are for a place, or that have a length.

use super::*;
use crate::playbook::Interval;
use crate::venue::SectionId;

fn is_in(crowd: &Crowd, record: &Record, sections: &[SectionId]) -> bool {
    sections.contains(&crowd.spectators()[record.id.index()].section)
}

#[test]
fn a_play_for_a_place_moves_those_in_it_at_their_own_times_and_nobody_else() {
    let [mut crowd, mut twin] = [(); 2].map(|()| park(4_000).walking(false).build().unwrap());
    let (centre, radius) = (crowd.venue().seats[500].position, 5.0);
    crowd
        .post(Event::play("home_run", Team::Home).within(Place::Sphere { centre, radius }))
        .unwrap();
    let is_near = |it: &&Record| it.position.distance(centre) <= radius;
    let mut up = Vec::new();
    watch(&mut crowd, 3.0, 4.0, |crowd| {
        let near = fans(crowd, Team::Home).filter(is_near);
        up.push(share(near, |it| crowd.activity(it) == Activity::Standing));
    });
    assert!(up[1] < 0.1 && (0.05..0.7).contains(&up[4]) && up[11] > 0.8, "{up:?}");

    run(&mut twin, 3.0);
    let far = crowd
        .frame()
        .people()
        .zip(twin.frame().people())
        .filter(|(it, _)| it.position.distance(centre) > 25.0);
    assert!(far.clone().count() > 1_000 && far.into_iter().all(|(it, twin)| it.body == twin.body));
}

#[test]
fn a_chant_for_some_sections_has_its_own_beat_and_ends_by_itself() {
    let mut crowd = park(3_000).walking(false).build().unwrap();
    let sections = [SectionId(2), SectionId(3)];
    let chant = Event::chant_lasting(Team::Neutral, 120.0, 10.0);
    crowd.post_at(chant.within(Place::Sections(sections.into())), 0.0).unwrap();
    run(&mut crowd, 6.25);
    for mood in crowd.frame().sections() {
        let (sings, singing) = (sections.contains(&mood.section), mood.sound(Sound::Chant));
        assert_eq!(
            (singing > 0.3, singing > 0.0, mood.beat_phase),
            (sings, sings, sings.then_some(0.5))
        );
    }
    let clapping = in_place(&crowd).filter(|it| motion(&crowd, it).beats == 1);
    assert!(
        share(clapping, |it| is_in(&crowd, it, &sections)
            && (it.leading_motion().1 - 0.5).abs() < 0.2)
            > 0.95
    );
    run(&mut crowd, 5.0);
    assert!(
        crowd.frame().sections().all(|it| it.sound(Sound::Chant) == 0.0 && it.beat_phase.is_none())
    );
}

#[test]
fn cards_for_sections_on_two_decks_show_one_picture_the_right_way_up() {
    let mut crowd = park(20_000).walking(false).build().unwrap();
    let (min, max) = (glam::Vec3::new(-12.0, 0.0, -200.0), glam::Vec3::new(12.0, 99.0, 0.0));
    let (red, blue) = ([255, 0, 0], [0, 0, 255]);
    let picture = CardPicture::new([1, 2], &[255, 0, 0, 255, 0, 0, 255, 255]).unwrap();
    crowd.post(Event::cards(picture, min, 5.0).within(Place::Box { min, max })).unwrap();
    run(&mut crowd, 3.0);
    let holders = |crowd: &Crowd| {
        Vec::from_iter(in_place(crowd).filter(|it| motion(crowd, it).mood == "card").copied())
    };
    let inside =
        in_place(&crowd).filter(|it| it.position.cmpge(min).all() && it.position.cmple(max).all());
    let held = holders(&crowd);
    assert!(
        held.len() * 100 >= inside.count() * 95
            && held.iter().all(|it| it.position.x.abs() <= 12.0)
    );
    let deck = |it: &Record| {
        crowd.venue().sections[crowd.spectators()[it.id.index()].section.index()].level
    };
    assert!(share(held.iter().filter(|it| deck(it) == 0), |it| it.card == blue) > 0.9);
    assert!(share(held.iter().filter(|it| deck(it) > 0), |it| it.card == red) > 0.6);
    run(&mut crowd, 5.0);
    assert!(holders(&crowd).is_empty());
}

#[test]
fn what_cannot_have_a_place_and_a_place_that_makes_no_sense_are_refused() {
    let mut crowd = park(100).build().unwrap();
    let (first, hit) = (Place::Sections(vec![SectionId(0)]), Event::play("hit", Team::Home));
    assert_eq!(crowd.post(Event::End.within(first.clone())), Err(Error::Unplaceable));
    assert_eq!(
        crowd.post(hit.clone().within(first.clone()).within(first)),
        Err(Error::Unplaceable)
    );
    for place in [
        Place::Sections(vec![SectionId(999)]),
        Place::Sphere { centre: glam::Vec3::NAN, radius: 1.0 },
    ] {
        assert!(matches!(crowd.post(hit.clone().within(place)), Err(Error::OutOfRange { .. })));
    }
    assert!(crowd.post(Event::IntervalOf(Interval::new(0.9, None))).is_err());
}

#[test]
fn an_intervals_share_leave_their_seats_queue_and_are_back_for_the_restart() {
    for seconds in [900.0, 300.0] {
        let mut crowd = park(3_000).output(Output::Changes).build().unwrap();
        crowd.post(Event::IntervalOf(Interval::new(0.15, Some(seconds)))).unwrap();
        let (mut gone, mut most_in_line) = (std::collections::BTreeSet::new(), 0);
        watch(&mut crowd, seconds.into(), 0.5, |crowd| {
            let walkers = crowd.frame().walkers().filter(|it| !it.flags.contains(Flags::STAFF));
            gone.extend(
                walkers.filter(|_| crowd.frame().time() < f64::from(seconds) / 4.0).map(|it| it.id),
            );
            most_in_line = most_in_line.max(crowd.frame().walking_counts().queueing);
        });
        let late = crowd.frame().walking_counts().walking;
        assert!(
            (420..480).contains(&gone.len()) && most_in_line > 20 && late <= 5,
            "{} left, {most_in_line} queued and {late} are late",
            gone.len()
        );
    }
}
