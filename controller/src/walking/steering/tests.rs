//! The reference implementation of the steering: one walker at a time, against everyone.

use super::neighbours::*;
use super::walls::{CLEARANCE, CLOSING_SECONDS, IN_MOUTH, SHYNESS, WALL_PUSH};
use super::*;
use crate::instructions::InstructionSet;
use crate::random::Random;
use crate::venue::plan;
use crate::walking::grid::Agent;

/// The way off a barrier, and the distance.
fn sense(barrier: &Barrier, point: Vec2) -> (Vec2, f32) {
    let offset = point - plan::nearest_on(barrier.ends, point);
    let (away, distance) = offset.normalize_and_length();
    let depth = -offset.dot(barrier.inward);
    let behind = depth >= 0.0 && distance < IN_MOUTH && (distance < 0.1 || depth > 0.99 * distance);
    if behind && !barrier.solid { (barrier.inward, -depth) } else { (away, distance) }
}

fn slide(barriers: &[Barrier], point: Vec2, mut velocity: Vec2) -> Vec2 {
    let excess = |velocity: Vec2, barrier: &Barrier| {
        let (away, distance) = sense(barrier, point);
        let gap = (distance - CLEARANCE[usize::from(!barrier.solid)]).max(-0.05);
        -velocity.dot(away) - gap / CLOSING_SECONDS
    };
    for barrier in barriers {
        velocity += sense(barrier, point).0 * excess(velocity, barrier).max(0.0);
    }
    if barriers.iter().any(|barrier| excess(velocity, barrier) > 0.1) {
        Vec2::ZERO
    } else {
        velocity
    }
}

fn brute_force(
    me: &Agent,
    wish: &SteeringRequest,
    all: &[Agent],
    barriers: &[Barrier],
) -> [Vec2; 2] {
    let others = || all.iter().filter(|other| other.id != me.id && wish.heeds);
    let (mut intent, mut sidestep, mut crowding) = (wish.direction, 0.0, 0.0);
    for other in others() {
        let offset = other.position - me.position;
        let closeness = |distance: f32| (PERSONAL_SPACE.powi(2) - distance.powi(2)).max(0.0);
        intent -= offset / BODY
            * (closeness(offset.length()) / closeness(BODY)).powi(2)
            * PUSH[usize::from(me.goes_before(other))];
        let weight = (1.0 - offset.length_squared() / SIGHT.powi(2)).max(0.0)
            * (offset.dot(wish.direction) / WELL_AHEAD).clamp(0.0, 1.0);
        crowding += weight;
        let closing = me.velocity.length() + EAGERNESS - other.velocity.dot(wish.direction);
        let across = wish.direction.perp_dot(offset) - KEEP_RIGHT;
        let in_the_way = (1.0 - across.abs() / SIDESTEP_WIDTH).max(0.0);
        sidestep -= (weight * in_the_way * closing.max(0.0)).copysign(across);
    }
    intent +=
        wish.direction.perp() * (sidestep * SIDESTEP).clamp(-WIDEST_SIDESTEP, WIDEST_SIDESTEP);
    let mut wall = SIGHT;
    for barrier in barriers {
        let (away, distance) = sense(barrier, me.position);
        intent += away * (SHYNESS - distance).max(0.0) * WALL_PUSH * wish.caution;
        wall = if barrier.solid { wall.min(distance) } else { wall };
    }
    let smoothed_direction = wish.smoothed_direction.lerp(intent, AGILITY);

    let crowding = crowding * wish.caution / (1.0 - 0.5 * (1.0 - wall / SIGHT).powi(2));
    let drag = DRAG[0] * crowding + DRAG[1] * crowding.powi(2) + DRAG[2] * crowding.powi(4);
    let (heading, strength) = smoothed_direction.normalize_and_length();
    let speed = (wish.speed * (1.0 / (1.0 + drag)).min(2.0 * strength))
        .min(me.velocity.length() + ACCELERATION * STEP);
    let attempt = |wanted: Vec2| {
        let (way, pace) = slide(barriers, me.position, wanted).normalize_and_length();
        let room = |other: &Agent| {
            let offset = other.position - me.position;
            let overlap = BODY.powi(2) - offset.perp_dot(way).powi(2);
            if offset.dot(way) > GRAZE && overlap > GRAZE {
                offset.dot(way) - overlap.sqrt()
            } else {
                SIGHT
            }
        };
        let blocker = others().min_by(|a, b| room(a).total_cmp(&room(b)));
        let limit = blocker.map_or(SIGHT, room).max(0.0) / TIME_GAP;
        (way * pace.min(limit), blocker.filter(|_| limit < HELD_UP * speed))
    };
    let (mut velocity, blocker) = attempt(heading * speed);
    if let Some(other) = blocker.filter(|other| me.goes_before(other)) {
        let past = attempt((heading * speed).project_onto((other.position - me.position).perp())).0;
        velocity = if past.dot(heading) > velocity.dot(heading) { past } else { velocity };
    }
    [smoothed_direction, if velocity.length() < SLOWEST { Vec2::ZERO } else { velocity }]
}

fn steered(
    set: InstructionSet,
    agents: &[Agent],
    wishes: &[SteeringRequest],
    barriers: &[Barrier],
) -> Vec<[Vec2; 2]> {
    let (mut grid, mut wishes): (_, Vec<_>) =
        (Grid::default(), wishes.iter().copied().map(Some).collect());
    grid.add_all(agents.iter().copied());
    grid.build();
    Steering::default().steer(Dispatcher::new(set).unwrap(), &grid, barriers, &mut wishes);
    wishes.iter().flatten().map(|wish| [wish.smoothed_direction, wish.velocity]).collect()
}

fn wish(direction: Vec2, speed: f32) -> SteeringRequest {
    SteeringRequest {
        direction,
        speed,
        caution: 1.0,
        heeds: true,
        smoothed_direction: direction,
        velocity: Vec2::NAN,
    }
}

#[test]
fn steering_by_the_grid_is_that_of_brute_force_with_every_instruction_set() {
    let barrier = |from: [f32; 2], to: [f32; 2], solid| {
        let ends = [from, to].map(Vec2::from);
        Barrier { ends, inward: (ends[1] - ends[0]).normalize().perp(), solid }
    };
    let barriers = [
        barrier([0.0, 0.0], [8.0, 0.0], true),
        barrier([8.0, 0.0], [12.0, 0.4], false),
        barrier([1.0, 12.0], [0.0, 0.0], true),
    ];
    for count in [1, 5, 40, 400] {
        let mut random = Random::new(1, count.into());
        let person = |id| {
            let direction = Vec2::from_angle(3.2 * random.signed());
            let agent = Agent {
                position: Vec2::new(random.unit(), random.unit()) * 12.0,
                velocity: direction * random.unit(),
                rank: random.below(3) as f32,
                id,
                ..Agent::default()
            };
            let (caution, heeds) = (random.unit(), random.chance(0.9));
            (
                agent,
                SteeringRequest { caution, heeds, ..wish(direction, random.between([0.5, 2.0])) },
            )
        };
        let (agents, mut wishes): (Vec<Agent>, Vec<SteeringRequest>) =
            (0..count).map(person).unzip();
        // The last are seen but not steered, like those across a border.
        wishes.truncate(count as usize - count as usize / 5);
        let found = steered(InstructionSet::Scalar, &agents, &wishes, &barriers);
        for ((me, wish), found) in agents.iter().zip(&wishes).zip(&found) {
            let expected = brute_force(me, wish, &agents, &barriers);
            let same = |index: usize| found[index].abs_diff_eq(expected[index], 1e-3);
            assert!(same(0) && same(1), "{me:?}: {found:?}, not {expected:?}");
        }
        for set in InstructionSet::available() {
            assert_eq!(steered(set, &agents, &wishes, &barriers), found, "{set:?}");
        }
    }
}

#[test]
fn two_people_on_one_spot_part_in_opposite_directions() {
    for ids in [[0, 1], [7, 3], [40_000, 12]] {
        let pair = ids.map(|id| Agent { id, ..Agent::default() });
        let moves = steered(InstructionSet::best(), &pair, &[wish(Vec2::ZERO, 1.0); 2], &[]);
        assert!(moves[0][1].normalize().dot(moves[1][1].normalize()) < -0.999, "{moves:?}");
    }
}

#[test]
fn steering_turns_people_without_speeding_them_up() {
    let mut random = Random::new(1, 1);
    let agent = |id| Agent {
        position: Vec2::new(random.unit(), random.unit()) * 20.0,
        velocity: Vec2::X * 1.2,
        id,
        ..Agent::default()
    };
    let agents: Vec<Agent> = (0..400).map(agent).collect();
    let moves = steered(InstructionSet::best(), &agents, &[wish(Vec2::X, 1.2); 400], &[]);
    assert!(moves.iter().all(|[_, velocity]| velocity.length() <= 1.2001));
    assert!(moves.iter().filter(|[_, velocity]| velocity.y.abs() > 0.1).count() > 50);
}
