use glam::Vec3;

use super::*;
use crate::catalogue::{Age, Group};

/// The pairs who have one model within 2 m, and one model and palette within 3 m.
fn clones(crowd: &Crowd) -> [usize; 2] {
    let mut by_model = vec![Vec::<(Vec3, u8)>::new(); crowd.catalogue().models.len()];
    let mut clones = [0; 2];
    for who in crowd.spectators() {
        let seat = crowd.venue().seats[who.seat.index()].position;
        for &(other, palette) in &by_model[who.model.index()] {
            clones[0] += usize::from(other.distance(seat) <= 2.0);
            clones[1] += usize::from(other.distance(seat) <= 3.0 && palette == who.palette);
        }
        by_model[who.model.index()].push((seat, who.palette));
    }
    clones
}

#[test]
fn nobody_among_forty_thousand_has_a_clone_nearby() {
    for audience in [Audience::League, Audience::School, Audience::International] {
        assert_eq!(
            clones(&park(40_000).audience(audience).build().unwrap()),
            [0, 0],
            "{audience:?}"
        );
    }
}

#[test]
fn a_small_pack_keeps_clones_as_far_apart_as_it_can() {
    let mut catalogue = Catalogue::builtin();
    catalogue.models.truncate(6);
    let crowd = park(2_000).catalogue(catalogue).build().unwrap();
    assert_eq!(clones(&crowd)[1], 0);
    let seat = |who: &Spectator| crowd.venue().seats[who.seat.index()].position;
    let beside =
        crowd.spectators().windows(2).filter(|pair| seat(&pair[0]).distance(seat(&pair[1])) < 0.7);
    assert!(beside.into_iter().all(|pair| pair[0].model != pair[1].model));
}

fn fraction(
    crowd: &Crowd,
    among: impl Fn(&Spectator) -> bool,
    test: impl Fn(&Spectator, Group, Age) -> bool,
) -> f32 {
    let model = |who: &Spectator| &crowd.catalogue().models[who.model.index()];
    let pool = || crowd.spectators().iter().filter(|who| among(who));
    pool().filter(|who| test(who, model(who).group, model(who).age)).count() as f32
        / pool().count() as f32
}

#[test]
fn cheering_sections_are_thick_with_their_own_side_in_replica_shirts() {
    let crowd = park(20_000).build().unwrap();
    let side = |who: &Spectator| crowd.venue().sections[who.section.index()].team;
    for team in [Team::Home, Team::Away] {
        assert_eq!(
            fraction(&crowd, |who| side(who) == Some(team), |who, _, _| who.team == team),
            1.0
        );
        assert!(
            fraction(&crowd, |who| side(who) == Some(team), |_, group, _| group == Group::Replica)
                > 0.7
        );
    }
    assert!((0.08..0.25).contains(&fraction(
        &crowd,
        |who| side(who).is_none(),
        |who, _, _| who.team == Team::Neutral
    )));
    assert_eq!(
        fraction(&crowd, |_| true, |_, group, _| matches!(group, Group::Vendor | Group::Guard)),
        0.0
    );
}

#[test]
fn the_mix_follows_attendance_away_share_and_audience() {
    for away in [0.0, 0.4, 1.0] {
        let crowd = park(4_000).attendance(0.5).away_share(away).build().unwrap();
        assert_eq!(crowd.spectators().len(), crowd.venue().seats.len().div_ceil(2));
        let measured =
            fraction(&crowd, |who| who.team != Team::Neutral, |who, _, _| who.team == Team::Away);
        assert!((measured - away).abs() < 0.005, "{measured}");
    }
    let of = |audience, wanted| {
        fraction(
            &park(4_000).audience(audience).build().unwrap(),
            |_| true,
            |_, group, _| group == wanted,
        )
    };
    assert!(
        of(Audience::School, Group::Student) > 0.4 && of(Audience::League, Group::Student) < 0.05
    );
    assert!(
        of(Audience::International, Group::Visitor) > 0.2
            && of(Audience::League, Group::Visitor) < 0.05
    );
}

#[test]
fn a_crowd_of_nobody_or_of_one_runs() {
    for spectators in [0, 1] {
        let mut crowd = Crowd::builder(Venue::ballpark(1)).spectators(spectators).build().unwrap();
        crowd.post(Event::Wave { near: Vec3::ZERO, starters: 35 }).unwrap();
        run(&mut crowd, 1.0);
        assert_eq!(in_place(&crowd).count(), spectators);
    }
}
