//! A game and the crowd that watches it, on one clock.

pub mod cues;
mod scramble;
mod stands;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use anyhow::{Result, ensure};
use glam::{Mat4, Vec3};
use stadium_controller::venue::Venue;
use stadium_controller::{
    Catalogue, Crowd, Cut, Frame, GazeTarget, Order, Selection, SpectatorId, Team,
};
use stadium_profiling::{self as profiling, profile};
use stadium_renderer::casts::{CastMesh, Hit};
use stadium_renderer::{MAX_PEOPLE, Scenery};

use self::scramble::Scramble;
use self::stands::Stands;
use crate::faults::NO_WALKWAYS;
use crate::flags::{Audience, CrowdArgs, Switch};
use crate::game::{Field, Game, Kind};
use crate::ground::Pitch;
use crate::output::note;

/// The step with which [`Show::play_to`] plays through.
const PLAY_THROUGH_SECONDS: f64 = 1.0 / 60.0;
/// Sums of steps miss a round time by far less than this.
const ROUNDING_SECONDS: f64 = 1e-6;
/// The rest of a flood of events waits for later frames.
const MOST_EVENTS_IN_A_FRAME: usize = 64;
const STAGED_PEOPLE: usize = 500;
/// How long staff keep out of a staged shot.
const STAGED_SECONDS: f32 = 6.0;
/// Where the ball is between plays, from the top of the mound.
const PITCHERS_HAND: Vec3 = Vec3::new(0.0, 1.25, 0.0);
/// The share of the seats that is taken in a venue from a file.
const USUAL_ATTENDANCE: f64 = 0.97;

pub struct Show {
    crowd: Crowd,
    game: Game,
    /// What people watch in a venue that is no ballpark.
    pitch: Option<Pitch>,
    stands: Stands,
    scramble: Scramble,
    /// Where each foul ball and home run comes down, and when, in order of time.
    landings: Vec<(f64, Hit)>,
    /// The time of the newest frame that was started.
    time: f64,
}

impl Show {
    pub fn new(args: &CrowdArgs, catalogue: Catalogue, game: Game, venue: Venue) -> Result<Self> {
        let audience = match args.crowd {
            Audience::League => stadium_controller::Audience::League,
            Audience::School => stadium_controller::Audience::School,
            Audience::International => stadium_controller::Audience::International,
        };
        let (spectators, pitch) = (spectators(args, &venue)?, Pitch::of(&venue));
        let builder = Crowd::builder(venue);
        let mut builder =
            builder.catalogue(catalogue).audience(audience).seed(args.seed).threads(args.threads());
        builder = match args.attendance {
            Some(share) => builder.attendance(share),
            None => builder.spectators(spectators),
        };
        if let Some(share) = args.away_share {
            builder = builder.away_share(share);
        }
        let builder = builder.avoidance(args.avoidance == Switch::On);
        let crowd = builder.start_outside(game.has(Kind::GatesOpen)).build()?;
        if crowd.venue().exits().next().is_none() {
            note!("{NO_WALKWAYS}");
        }
        let (stands, scramble) = Default::default();
        Ok(Self { crowd, game, pitch, stands, scramble, landings: Vec::new(), time: 0.0 })
    }

    /// Waits for the frame in flight, which becomes [`Self::frame`], and starts the next.
    pub fn advance(&mut self, seconds: f64) -> Result<()> {
        self.prepare(seconds)?;
        self.crowd.step(seconds)?;
        Ok(())
    }

    /// Like [`Self::advance`], but keeps the older frame if the workers are late.
    pub fn advance_live(&mut self, seconds: f64) -> Result<()> {
        self.prepare(seconds)?;
        self.crowd.try_step(seconds)?;
        Ok(())
    }

    /// Plays through to a later time, and waits until [`Self::frame`] is at it.
    pub fn play_to(&mut self, time: f64) -> Result<()> {
        self.play_to_with(time, |_| {})
    }

    /// The same, and tells `reached` the time before each step.
    pub fn play_to_with(&mut self, time: f64, reached: impl Fn(f64)) -> Result<()> {
        while time - self.time > ROUNDING_SECONDS {
            reached(self.time);
            self.advance(PLAY_THROUGH_SECONDS.min(time - self.time))?;
        }
        self.finish()
    }

    /// Waits until [`Self::frame`] is the newest frame.
    pub fn finish(&mut self) -> Result<()> {
        self.crowd.finish()?;
        Ok(())
    }

    pub fn frame(&self) -> Frame<'_> {
        self.crowd.frame()
    }

    pub fn crowd(&self) -> &Crowd {
        &self.crowd
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The ball and the players at the time of [`Self::frame`].
    pub fn field(&self) -> Field {
        self.game.field(self.frame().time(), self.crowd.venue())
    }

    /// Hands over the venue's scenery, if it has been built, for balls to meet.
    pub fn set_scenery(&mut self, scenery: Scenery) {
        self.stands.scenery = Some(scenery);
    }

    /// The scenery, ready to cast against.
    pub fn stands(&mut self) -> Result<Arc<CastMesh>> {
        self.stands.mesh(self.crowd.venue())
    }

    /// The foul balls and home runs that have come down by the time of [`Self::frame`].
    pub fn landed(&self) -> &[(f64, Hit)] {
        let now = self.frame().time();
        &self.landings[..self.landings.partition_point(|&(time, _)| time <= now)]
    }

    /// Gives someone the user's order, which no ball distracts them from.
    pub fn direct(&mut self, id: SpectatorId, order: Order) -> Result<()> {
        let is_sent = !self.crowd.direct(Selection::People(&[id]), order)?.is_empty();
        ensure!(is_sent, "they cannot do that from where they are");
        match order {
            Order::Resume => self.scramble.directed.remove(&id),
            _ => self.scramble.directed.insert(id),
        };
        Ok(())
    }

    /// Makes something happen in the next step.
    pub fn fire(&mut self, kind: Kind, team: Team) {
        self.game.interject(self.time, kind, team);
    }

    /// The staged cut: the people largest in this view are celebrating a home run of the home side,
    /// in [`Self::frame`] as it is now, and nobody walks through the shot.
    pub fn stage_cheer(&mut self, view_projection: Mat4) -> Result<()> {
        let people = Selection::LargestInView { view_projection, most: STAGED_PEOPLE };
        self.crowd.seat_walkers(people, STAGED_SECONDS)?;
        self.crowd.cut(Cut::reacting(people, Kind::HomeRun.name(), Team::Home))?;
        Ok(())
    }

    /// Posts the events and the gaze targets of the step to come.
    fn prepare(&mut self, seconds: f64) -> Result<()> {
        profiling::mark_frame();
        profile!("game");
        self.time += seconds;
        for _ in 0..MOST_EVENTS_IN_A_FRAME {
            let Some((event, before)) = self.game.next_due(self.time + ROUNDING_SECONDS) else {
                break;
            };
            cues::tell(&mut self.crowd, event, &before)?;
        }
        self.follow_the_ball()?;
        let venue = self.crowd.venue();
        let [ball, player] = match &self.pitch {
            Some(pitch) => [pitch.play_at(self.time); 2],
            None => {
                let field = self.game.field(self.time, venue);
                [field.ball.unwrap_or(venue.focus() + PITCHERS_HAND), field.focus]
            }
        };
        self.crowd.aim(GazeTarget::Ball, ball)?;
        self.crowd.aim(GazeTarget::Player, player + Vec3::Y)?;
        Ok(())
    }

    /// The cast is the CPU's, so that the crowd is the same on any device, and with none.
    fn follow_the_ball(&mut self) -> Result<()> {
        // A park that is too large to draw has no stands to meet, and they would take gigabytes.
        let has_stands = self.crowd.venue().seats.len() <= MAX_PEOPLE as usize;
        if has_stands && self.game.has_loose_ball(self.time, self.crowd.venue()) {
            let stands = self.stands()?;
            if let Some(landing) = self.game.follow(self.time, self.crowd.venue(), &stands) {
                let place = self.landings.partition_point(|&(time, _)| time <= landing.time);
                self.landings.insert(place, (landing.time, landing.hit));
                self.scramble.plan(landing, &self.crowd);
            }
        }
        Ok(self.scramble.direct(self.time, &mut self.crowd)?)
    }
}

/// How many come, unless `--attendance` says.
fn spectators(args: &CrowdArgs, venue: &Venue) -> Result<usize> {
    let (Some(path), seats) = (&args.place.venue, venue.seats.len()) else {
        return Ok(args.spectators() as usize);
    };
    let usual = (seats as f64 * USUAL_ATTENDANCE).ceil() as usize;
    let count = args.spectators.map_or(usual, |count| count as usize);
    ensure!(
        count <= seats,
        "{} has {seats} seats, too few for --spectators {count}; ask for fewer, or leave it out",
        path.display()
    );
    Ok(count)
}
