//! Foul balls and home runs among the crowd. None of it needs Vulkan.

use stadium_controller::venue::Venue;
use stadium_scenery::raycast::Segment;

use super::*;

#[test]
fn balls_pass_through_nothing_and_land_on_what_is_drawn() {
    let (mut game, venue) = (Game::builtin(3), Venue::ballpark(2500));
    let stands = CastMesh::new(&Scenery::of_venue(&venue)).unwrap();
    let (mut landings, mut on_seats, mut last) = (0, 0, None);
    for time in (0..50_000).map(|step| f64::from(step) * 0.02) {
        while game.next_due(time).is_some() {}
        if game.has_loose_ball(time, &venue) {
            let landing = game.follow(time, &venue, &stands).unwrap().clone();
            let (point, normal) = (landing.hit.point, landing.hit.normal);
            let probe = Segment { start: point + normal * 0.002, end: point - normal * 0.002 };
            assert!(
                stands.cast(probe).is_some() && landing.ball_before(0.0).distance(point) < 0.05
            );
            (landings, on_seats) =
                (landings + 1, on_seats + u32::from(landing.hit.instance.is_some()));
            last = Some(landing.time);
        }
        // The last moment is left out, since that chord takes in the bounce.
        if last.is_some_and(|lands| time + 0.06 < lands) {
            let [now, next] = [time, time + 0.02].map(|time| game.field(time, &venue).ball);
            if let Some((start, end)) = now.zip(next) {
                assert_eq!(stands.cast(Segment { start, end }), None, "at {time} s");
            }
        }
    }
    assert!(landings >= 10 && on_seats > 0, "{landings} landings, {on_seats} on seats");
}

#[test]
fn those_under_a_ball_duck_or_reach_and_then_carry_on_whatever_the_threads() {
    let hashes = [0, 2].map(|threads| {
        let settings = Crowd::builder(Venue::ballpark(2500)).spectators(2500).seed(1);
        let mut show = Show::new(Game::builtin(1), settings.threads(threads)).unwrap();
        // Some fouls come down on the field or a concourse.
        let foul_on_a_seat = |attempt| {
            show.fire("foul", Team::Neutral);
            show.play_to(f64::from(attempt) * 15.0 + 0.1).unwrap();
            let (lands, hit) = *show.landings.last().unwrap();
            let near = show.frame().people().filter(|it| it.position.distance(hit.point) < 2.0);
            if near.count() >= 10 {
                return Some((lands, hit));
            }
            show.play_to(f64::from(attempt + 1) * 15.0).unwrap();
            None
        };
        let (lands, hit) = (0..20).find_map(foul_on_a_seat).unwrap();
        let mut reacting_at = |time: f64| {
            show.play_to(time).unwrap();
            let near = show.frame().people().filter(|it| it.position.distance(hit.point) < 2.0);
            let motions = &show.crowd().catalogue().motions;
            let moods: Vec<_> = near.map(|it| &motions[it.body[1].index()].mood).collect();
            let count = |mood: &str| moods.iter().filter(|it| **it == mood).count();
            (count("duck"), count("reach"), moods.len())
        };
        let (ducking, reaching, near) = reacting_at(lands + 0.2);
        assert!(ducking > 0 && reaching > 0, "{ducking} duck and {reaching} reach, of {near}");
        assert!(4 * (ducking + reaching) >= 3 * near, "{ducking} and {reaching} of {near}");
        assert!(matches!(reacting_at(lands + 5.0), (0, 0, _)));
        assert_eq!(show.landed().last().unwrap().1, hit);
        show.frame().state_hash()
    });
    assert_eq!(hashes[0], hashes[1]);
}
