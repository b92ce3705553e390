//! A host with an ECS and a thread pool of its own.
//!
//! The crowd stays out of the world: it is one resource, and only the few people whom the game
//! cares about get an entity.

use std::error::Error;
use std::sync::Arc;

use glam::Vec3;
use hecs::World;
use stadium_controller::venue::{SectionId, Venue};
use stadium_controller::{Activity, Crowd, Destination, GazeTarget, Order, Selection, SpectatorId};

const FRAME_SECONDS: f32 = 1.0 / 60.0;

struct Position(Vec3);
struct Velocity(Vec3);
struct Ball;
/// An entity that follows one spectator, such as a name tag.
struct Follows(SpectatorId);
/// A sound source for one section.
struct Roar {
    section: SectionId,
    volume: f32,
}

fn move_ball(world: &mut World, crowd: &mut Crowd) -> Result<(), Box<dyn Error>> {
    for (position, velocity, _) in world.query_mut::<(&mut Position, &Velocity, &Ball)>() {
        position.0 += velocity.0 * FRAME_SECONDS;
        crowd.aim(GazeTarget::Ball, position.0)?;
    }
    Ok(())
}

fn follow_crowd(world: &mut World, crowd: &Crowd) -> Result<(), Box<dyn Error>> {
    for (position, follows) in world.query_mut::<(&mut Position, &Follows)>() {
        position.0 = crowd.status(follows.0)?.record.map_or(position.0, |record| record.position);
    }
    let moods: Vec<_> = crowd.frame().sections().collect();
    for roar in world.query_mut::<&mut Roar>() {
        roar.volume = moods[roar.section.index()].loudness;
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let pool = Arc::new(rayon::ThreadPoolBuilder::new().num_threads(2).build()?);
    let mut crowd = Crowd::builder(Venue::ballpark(5_000)).pool(pool).build()?;

    let mut world = World::new();
    world.spawn((Ball, Position(Vec3::Y), Velocity(Vec3::new(1.0, 0.0, 2.0))));
    world.spawn((Roar { section: SectionId(0), volume: 0.0 },));
    let hero = crowd.spectators()[100];
    let seat = crowd.venue().seats[hero.seat.index()].position;
    let tag = world.spawn((Follows(hero.id), Position(seat)));

    crowd.direct(Selection::People(&[hero.id]), Order::Walk(Destination::Concession))?;
    for _ in 0..1_200 {
        move_ball(&mut world, &mut crowd)?;
        crowd.step(FRAME_SECONDS)?;
        follow_crowd(&mut world, &crowd)?;
    }

    let walked = world.get::<&Position>(tag)?.0.distance(seat);
    let status = crowd.status(hero.id)?;
    println!("the hero is {walked:.1} m from their seat, and is {:?}", status.activity);
    assert!(walked > 1.0 && status.activity == Activity::Walking(Destination::Concession));
    Ok(())
}
