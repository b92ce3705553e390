//! The route that the viewer shows for a walker.

use glam::Vec3;
use stadium_controller::venue::Venue;
use stadium_controller::{Activity, Crowd, Destination, Order, Selection, SpectatorId};

fn distance_to(route: &[Vec3], point: Vec3) -> f32 {
    let to_leg = |leg: &[Vec3]| {
        let along =
            (point - leg[0]).dot(leg[1] - leg[0]) / leg[0].distance_squared(leg[1]).max(1e-6);
        point.distance(leg[0].lerp(leg[1], along.clamp(0.0, 1.0)))
    };
    route.windows(2).map(to_leg).fold(f32::MAX, f32::min)
}

/// Follows one walk to its end. Returns how far it strayed from the route that was first shown,
/// and how far from that route's end it stopped.
fn follow(crowd: &mut Crowd, id: SpectatorId, to: Destination) -> [f32; 2] {
    let (mut route, mut strayed, mut last) = (Vec::new(), 0.0_f32, Vec3::ZERO);
    for _ in 0..4000 {
        crowd.step(0.1).unwrap();
        let status = crowd.status(id).unwrap();
        if status.activity == Activity::Walking(to) {
            last = status.record.unwrap().position;
            if route.is_empty() {
                route = crowd.route(id).unwrap();
                assert_eq!(route[0], last);
            }
            strayed = strayed.max(distance_to(&route, last));
            if matches!(to, Destination::Point(point) if point.distance(last) < 0.5) {
                return [strayed, route[route.len() - 1].distance(last)];
            }
        } else if let Some(end) = route.last() {
            return [strayed, end.distance(last)];
        }
    }
    panic!("the walk to {to:?} never ended");
}

#[test]
fn people_in_a_quiet_park_walk_the_route_that_is_shown() {
    let mut crowd =
        Crowd::builder(Venue::ballpark(2500)).spectators(40).threads(0).build().unwrap();
    let id = SpectatorId(39);
    assert_eq!(crowd.route(id).unwrap(), []);
    assert!(crowd.route(SpectatorId(900_000)).is_err());
    let concession = &crowd.venue().concessions[0];
    let point =
        concession.position + Vec3::new(concession.yaw.sin(), 0.0, concession.yaw.cos()) * 3.0;
    let point = Destination::Point(point);
    for to in [Destination::Concession, Destination::Seat, point, Destination::Exit] {
        if to != Destination::Seat {
            for _ in 0..30 {
                crowd.step(0.1).unwrap();
            }
            crowd.direct(Selection::People(&[id]), Order::Walk(to)).unwrap();
        }
        let [strayed, short] = follow(&mut crowd, id, to);
        assert!(strayed < 4.0 && short < 4.0, "{to:?}: {strayed} m off, and {short} m short");
    }
}
