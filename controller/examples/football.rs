//! Another sport with no fork: a ground made by code, with events and reactions of its own.

#![expect(
    clippy::disallowed_methods,
    reason = "this ground need not be the same on every platform"
)]

use glam::{Quat, Vec3};
use stadium_controller::catalogue::Posture::{Seated, Standing};
use stadium_controller::playbook::{Play, Reaction, Stake, situation};
use stadium_controller::venue::{Row, Seat, Venue};
use stadium_controller::{Crowd, Error, Event, GazeTarget, Playbook, Team};

/// Name, the way that it faces in degrees, metres from the centre spot, blocks, and whose end it is.
const STANDS: [(&str, f32, f32, usize, Option<Team>); 4] = [
    ("North", 0.0, 40.0, 8, None),
    ("South", 180.0, 40.0, 8, None),
    ("West", 90.0, 58.0, 5, Some(Team::Home)),
    ("East", 270.0, 58.0, 5, Some(Team::Away)),
];
const SEATS_IN_A_ROW: usize = 20;
const BLOCK_WIDTH: f32 = SEATS_IN_A_ROW as f32 * Seat::PITCH + 1.2;

fn ground() -> Venue {
    let mut venue = Venue::default();
    for (name, degrees, distance, blocks, team) in STANDS {
        let yaw = degrees.to_radians();
        for block in 0..blocks {
            venue.add_section(&format!("{name} {}", block + 1), 0, team);
            for (row, letter) in ('A'..='J').enumerate() {
                let place = |seat: f32, forward: f32| {
                    let along =
                        (block as f32 - blocks as f32 / 2.0) * BLOCK_WIDTH + seat * Seat::PITCH;
                    let back = distance + row as f32 * Row::DEPTH - forward;
                    Quat::from_rotation_y(yaw) * Vec3::new(along, 1.0 + 0.35 * row as f32, -back)
                };
                let seats: Vec<_> = (1..=SEATS_IN_A_ROW)
                    .map(|seat| {
                        Seat::new(
                            place(seat as f32, 0.0),
                            yaw,
                            venue.labels.intern(&seat.to_string()),
                        )
                    })
                    .collect();
                let (last, front, back) =
                    (SEATS_IN_A_ROW as f32 + 0.5, Row::LEGROOM, Row::LEGROOM - Row::DEPTH);
                let tread =
                    [place(0.5, front), place(last, front), place(last, back), place(0.5, back)];
                venue.add_row(&letter.to_string(), tread, &seats);
            }
        }
    }
    venue
}

/// The moods and faces are those of the built-in motions.
fn football() -> Playbook {
    let mut playbook = Playbook::default();
    playbook.plays = vec![Play::new("goal", 1.0), Play::new("near_miss", 0.5)];
    for (name, stake, weight, posture, mood, face) in [
        (situation::CALM, None, 1.0, Seated, "idle", "neutral"),
        (situation::CHANT, None, 1.0, Standing, "clap", "sing"),
        ("goal", Some(Stake::Gains), 3.0, Standing, "cheer", "shout"),
        ("goal", Some(Stake::Gains), 1.0, Standing, "jump", "shout"),
        ("goal", Some(Stake::Loses), 1.0, Seated, "despair", "sad"),
        ("near_miss", Some(Stake::Gains), 1.0, Standing, "despair", "wince"),
    ] {
        let mut reaction = Reaction::new(name, weight, posture, mood, face);
        reaction.stake = stake;
        reaction.seconds = [6.0, 12.0];
        reaction.loudness = if face == "shout" { 1.0 } else { 0.1 };
        playbook.reactions.push(reaction);
    }
    playbook
}

fn main() -> Result<(), Error> {
    let mut crowd = Crowd::builder(ground()).playbook(football()).build()?;
    crowd.aim(GazeTarget::Ball, Vec3::new(-52.0, 0.5, 2.0))?;
    crowd.post(Event::play("goal", Team::Away))?;
    for _ in 0..180 {
        crowd.step(1.0 / 60.0)?;
    }

    let loudness = |end: Team| {
        let sections = crowd
            .frame()
            .sections()
            .filter(|mood| crowd.venue().sections[mood.section.index()].team == Some(end));
        sections.map(|mood| mood.loudness * mood.people as f32).sum::<f32>()
    };
    println!(
        "the away end roars at {:.0}, and the home end at {:.0}",
        loudness(Team::Away),
        loudness(Team::Home)
    );
    assert!(loudness(Team::Away) > 5.0 * loudness(Team::Home));
    Ok(())
}
