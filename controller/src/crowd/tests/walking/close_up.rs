//! What a near camera sees of those on foot.

use std::collections::{BTreeSet, HashMap};

use super::*;
use crate::catalogue::{Fit, Motion};

fn playing<'a>(watch: &'a Watch, record: &Record) -> &'a Motion {
    &watch.crowd.catalogue().motions[record.leading_motion().0.index()]
}

#[test]
fn every_cup_that_is_bought_comes_from_a_servers_hand() {
    let mut watch = Watch::new(park(2000), 5.0);
    watch.post(Event::Interval);
    let cup = watch.crowd.catalogue().prop("cup").unwrap();
    let (mut last, mut served) = (Vec::<Record>::new(), 0);
    for _ in 0..600 {
        watch.step();
        let now = Vec::from_iter(watch.crowd.frame().walkers().copied());
        let was_in_line =
            |id| last.iter().any(|it| it.id == id && it.flags.contains(Flags::QUEUEING));
        for customer in now.iter().filter(|it| it.props.contains(cup) && was_in_line(it.id)) {
            let hands_it_over = |it: &Record| {
                playing(&watch, it).mood == "serve"
                    && it.props.contains(cup)
                    && it.position.distance(customer.position) < 2.0
            };
            assert!(last.iter().any(hands_it_over), "{customer:?}");
            served += 1;
        }
        last = now;
    }
    assert!(served > 30, "{served}");
}

#[test]
fn leavers_tread_on_the_steps_keep_together_and_vanish_only_far_from_the_gates() {
    let mut watch = Watch::new(park(2000).spectators(700), 10.0);
    watch.step();
    watch.post(Event::End);
    let venue = watch.crowd.venue().clone();
    let gates = Vec::from_iter(venue.exits().map(|(_, exit)| exit.ends[1]));
    let (mut in_street, mut vanished) = (HashMap::<SpectatorId, Vec3>::new(), 0);
    let (mut on_steps, mut in_step, mut stances) = (0, 0, BTreeSet::new());
    let mut left_at = HashMap::new();
    while watch.inside() > 0 || !in_street.is_empty() {
        assert!(watch.time() < 500.0);
        watch.step();
        let walkers = || watch.crowd.frame().walkers();
        let now = watch
            .crowd
            .frame()
            .people()
            .filter(|it| !it.is_inside())
            .map(|it| (it.id, it.position))
            .collect();
        for (id, last) in std::mem::replace(&mut in_street, now) {
            left_at.entry(id.index()).or_insert((watch.time(), last));
            if !in_street.contains_key(&id) {
                assert!(gates.iter().all(|gate| gate.distance(last) > 25.0), "{last}");
                vanished += 1;
            }
        }
        for record in walkers().filter(|it| it.body_weight == 255) {
            let motion = playing(&watch, record);
            stances.extend((motion.stride == 0.0).then_some(record.body[1].index()));
            let Some(Fit::Treads(treads)) = motion.fit() else { continue };
            let Some(along) = treads_along(&venue, record) else { continue };
            let error = along - record.leading_motion().1 * f32::from(treads.per_loop);
            on_steps += 1;
            in_step += u32::from((error - error.round()).abs() < 0.25);
        }
    }
    assert_eq!(vanished, 700);
    assert!(on_steps > 2_000 && in_step * 10 > on_steps * 8, "{in_step} of {on_steps}");
    assert!(stances.len() >= 8, "{}", stances.len());

    let together = |id: &usize| {
        let [(at, here), (next, there)] = [id, &(id + 1)].map(|it| left_at[it]);
        (at - next).abs() < 5.0 && here.distance(there) < 6.0
    };
    let pairs = (0..699).filter(together).count();
    assert!(pairs > 280, "{pairs} left beside their neighbour");
}

/// How many treads of a flight someone has passed, if they are well within one.
fn treads_along(venue: &Venue, record: &Record) -> Option<f32> {
    venue.passages.iter().filter(|it| it.steps > 0).find_map(|passage| {
        let [from, to] = passage.ends;
        let share =
            (record.position - from).xz().dot((to - from).xz()) / (to - from).xz().length_squared();
        let is_on = (0.1..0.9).contains(&share)
            && from.lerp(to, share).distance(record.position) < 0.5 * passage.width;
        let yaw = record.yaw_radians();
        let onward = Vec2::new(yaw.sin(), yaw.cos()).dot((to - from).xz()).signum();
        is_on.then_some(onward * share * passage.steps as f32)
    })
}

#[test]
fn sending_away_those_who_are_in_the_street_lets_them_walk_on_and_keeps_them_out() {
    let mut watch = Watch::new(park(2000).spectators(300), 4.0);
    let in_street = |watch: &Watch| {
        Vec::from_iter(watch.crowd.frame().people().filter(|it| !it.is_inside()).map(|it| it.id))
    };
    watch.post(Event::End);
    watch.run_until(200.0, |watch| in_street(watch).len() > 20);
    let sent = in_street(&watch);
    watch.crowd.direct(Selection::People(&sent), Order::Walk(Destination::Exit)).unwrap();
    watch.run(2.0);
    assert!(sent.iter().all(|id| in_street(&watch).contains(id)));
    watch.post(Event::GatesOpen);
    (0..150).for_each(|_| _ = watch.crowd.step(1.0).unwrap());
    assert!(sent.iter().all(|&id| watch.crowd.frame().record(id).is_none()));
}
