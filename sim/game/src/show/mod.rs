//! A game and the crowd that watches it, on one clock.

mod cues;
mod ducking;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use glam::{Mat4, Vec3};
use stadium_controller::{
    Crowd, CrowdBuilder, Cut, Frame, GazeTarget, Order, Playbook, Replay, SavedGame, Selection,
    SpectatorId, Sport, Team,
};
use stadium_profiling::{self as profiling, profile};
use stadium_scenery::ground::Pitch;
use stadium_scenery::raycast::{CastMesh, Hit};
use stadium_scenery::{Scenery, SceneryError};

use self::ducking::Ducking;
use crate::timeline::ROUNDING_SECONDS;
use crate::{Field, Game, GameEvent, Kind};

/// The game tells the crowd what happens this often, whatever the frame rate.
const TICKS_A_SECOND: f64 = 60.0;
/// The step with which [`Show::play_to`] plays through.
const PLAY_THROUGH_SECONDS: f64 = 1.0;
/// The rest of a flood of events waits for later ticks.
const MOST_EVENTS_IN_A_TICK: usize = 64;
const MOST_EVENTS_IN_A_STEP: usize = 1024;
/// A ball is in play for longer than this.
const BALL_SEARCH_SECONDS: f64 = 0.25;
const STAGED_PEOPLE: usize = 500;
/// How long staff keep out of a staged shot.
const STAGED_SECONDS: f32 = 6.0;
/// Where the ball is between plays, from the top of the mound.
const PITCHERS_HAND: Vec3 = Vec3::new(0.0, 1.25, 0.0);
/// The stands of a larger venue would take gigabytes, so there a ball meets nothing.
const MOST_SEATS_TO_BUILD: usize = 250_000;

/// Why a show could not do what was asked.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ShowError {
    /// The controller refused.
    #[error(transparent)]
    Crowd(#[from] stadium_controller::Error),
    /// The scenery cannot be cast against.
    #[error(transparent)]
    Scenery(#[from] SceneryError),
    /// The person cannot take the order.
    #[error("they cannot do that from where they are")]
    OrderRefused,
}

type Result<T> = std::result::Result<T, ShowError>;

/// A game and the crowd that watches it, on one clock.
pub struct Show {
    crowd: Crowd,
    game: Game,
    /// What people watch in a venue that is no ballpark.
    pitch: Option<Pitch>,
    /// Scenery that was built to be drawn, which spares building it again.
    scenery: Option<Scenery>,
    /// Made when first asked for, since many runs end before any ball is hit.
    stands: Option<Arc<CastMesh>>,
    ducking: Ducking,
    /// Where each foul ball and home run comes down, and when, in order of time.
    landings: Vec<(f64, Hit)>,
    /// The time of the newest frame that was started.
    time: f64,
    /// What is shown in place of the live crowd.
    replay: Option<Replay>,
}

impl Show {
    /// Builds the crowd from these settings. It starts outside if the game opens the gates. With a
    /// saved game, the events up to its time have happened already.
    pub fn new(mut game: Game, settings: CrowdBuilder) -> Result<Self> {
        let crowd = settings.start_outside(game.has(Kind::GatesOpen)).build()?;
        let pitch = Pitch::of(crowd.venue());
        let time = crowd.frame().time();
        while tick_at(time) > 0
            && game.next_due(time_of(tick_at(time)) + ROUNDING_SECONDS).is_some()
        {}
        let (scenery, stands, ducking, landings, replay) = Default::default();
        Ok(Self { crowd, game, pitch, scenery, stands, ducking, landings, time, replay })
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

    /// Plays through to a later time, and waits until [`Self::frame`] is at it. While a replay is
    /// [watched](Self::watch), it goes to any time in that instead.
    pub fn play_to(&mut self, time: f64) -> Result<()> {
        self.play_to_with(time, |_| {})
    }

    /// The same, and tells `reached` the time before each step.
    pub fn play_to_with(&mut self, time: f64, reached: impl Fn(f64)) -> Result<()> {
        if let Some(replay) = &mut self.replay {
            return Ok(replay.at(time).map(drop)?);
        }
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

    /// The newest finished frame, or the replay's.
    pub fn frame(&self) -> Frame<'_> {
        self.replay.as_ref().map_or_else(|| self.crowd.frame(), Replay::frame)
    }

    /// See [`Crowd::keep_replay`].
    pub fn keep_replay(&mut self, seconds: f64) -> Result<()> {
        Ok(self.crowd.keep_replay(seconds)?)
    }

    /// See [`Crowd::save`].
    pub fn save(&mut self) -> Result<SavedGame> {
        Ok(self.crowd.save()?)
    }

    /// Shows a replay of this game in place of the live crowd or, with `None`, the live crowd again.
    pub fn watch(&mut self, replay: Option<Replay>) -> Result<()> {
        let end = replay.as_ref().map_or(0.0, |replay| *replay.span().end());
        // A replay from a file has balls in it that this show has yet to follow.
        let times = (1..).map(|step| self.time + f64::from(step) * BALL_SEARCH_SECONDS);
        for time in Vec::from_iter(times.take_while(|&time| time < end + BALL_SEARCH_SECONDS)) {
            self.follow_the_ball(time)?;
        }
        self.replay = replay;
        Ok(())
    }

    /// The replay that is being watched.
    pub fn replay(&self) -> Option<&Replay> {
        self.replay.as_ref()
    }

    /// The crowd, to ask about.
    pub fn crowd(&self) -> &Crowd {
        &self.crowd
    }

    /// The game, as far as it has been played.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The ball and the players at the time of [`Self::frame`].
    pub fn field(&self) -> Field {
        self.game.field(self.frame().time(), self.crowd.venue())
    }

    /// Hands over the venue's scenery, if it has been built, for balls to meet.
    pub fn set_scenery(&mut self, scenery: Scenery) {
        self.scenery = Some(scenery);
    }

    /// The scenery, ready to cast against.
    pub fn stands(&mut self) -> Result<Arc<CastMesh>> {
        if let Some(stands) = &self.stands {
            return Ok(Arc::clone(stands));
        }
        let scenery = self.scenery.take().unwrap_or_else(|| Scenery::of_venue(self.crowd.venue()));
        Ok(Arc::clone(self.stands.insert(Arc::new(CastMesh::new(&scenery)?))))
    }

    /// The foul balls and home runs that have come down by the time of [`Self::frame`].
    pub fn landed(&self) -> &[(f64, Hit)] {
        let now = self.frame().time();
        &self.landings[..self.landings.partition_point(|&(time, _)| time <= now)]
    }

    /// Gives someone the user's order, which no ball distracts them from.
    pub fn direct(&mut self, id: SpectatorId, order: Order) -> Result<()> {
        if self.crowd.direct(Selection::People(&[id]), order)?.is_empty() {
            return Err(ShowError::OrderRefused);
        }
        match order {
            Order::Resume => self.ducking.directed.remove(&id),
            _ => self.ducking.directed.insert(id),
        };
        Ok(())
    }

    /// Makes a play or another event happen in the next step, if the playbook has it.
    pub fn fire(&mut self, name: &str, team: Team) {
        let event = GameEvent::named(self.time, name, team, self.crowd.playbook());
        event.into_iter().for_each(|event| self.game.interject(event));
    }

    /// The play that excites people most, the end of the game aside.
    pub fn biggest_play(&self) -> Option<String> {
        let plays = self.crowd.playbook().plays.iter().filter(|it| it.name != Kind::GameEnd.name());
        plays.max_by(|a, b| a.excitement.total_cmp(&b.excitement)).map(|play| play.name.clone())
    }

    /// See [`Crowd::set_playbook`]. The crowd ignores the game's plays that it lacks.
    pub fn set_playbook(&mut self, playbook: &Playbook) -> Result<()> {
        Ok(self.crowd.set_playbook(playbook)?)
    }

    /// The staged cut: the people largest in this view are celebrating the home side's biggest play,
    /// in [`Self::frame`] as it is now, and nobody walks through the shot.
    pub fn stage_cheer(&mut self, view_projection: Mat4) -> Result<()> {
        let people = Selection::LargestInView { view_projection, most: STAGED_PEOPLE };
        self.crowd.seat_walkers(people, STAGED_SECONDS)?;
        if let Some(play) = self.biggest_play() {
            self.crowd.cut(Cut::reacting(people, &play, Team::Home))?;
        }
        Ok(())
    }

    /// Gives the crowd the input of each tick in the step to come.
    fn prepare(&mut self, seconds: f64) -> Result<()> {
        profiling::mark_frame();
        profile!("game");
        let (last, mut posted) = (tick_at(self.time), 0);
        self.time += seconds;
        for time in (last + 1..=tick_at(self.time)).map(time_of) {
            for _ in 0..MOST_EVENTS_IN_A_TICK.min(MOST_EVENTS_IN_A_STEP - posted) {
                let Some((event, before)) = self.game.next_due(time + ROUNDING_SECONDS) else {
                    break;
                };
                event.post_to(&mut self.crowd, &before, time)?;
                posted += 1;
            }
            self.follow_the_ball(time)?;
            self.ducking.direct(time, &mut self.crowd)?;
            self.aim(time)?;
        }
        Ok(())
    }

    fn aim(&mut self, time: f64) -> Result<()> {
        let venue = self.crowd.venue();
        let [ball, player] = match &self.pitch {
            Some(pitch) => {
                let watched = self.game.players().map(|it| it.focus(time));
                [watched.or_else(|| self.game.ball_at(time)).unwrap_or_else(|| pitch.play_at(time));
                    2]
            }
            None => {
                let field = self.game.field(time, venue);
                [field.ball.unwrap_or(venue.focus() + PITCHERS_HAND), field.focus]
            }
        };
        self.crowd.aim_at(GazeTarget::Ball, ball, time)?;
        Ok(self.crowd.aim_at(GazeTarget::Player, player + Vec3::Y, time)?)
    }

    /// The cast is the CPU's, so that the crowd is the same on any device, and with none.
    fn follow_the_ball(&mut self, time: f64) -> Result<()> {
        let has_stands = self.pitch.is_none()
            && self.game.sport == Sport::Baseball
            && self.crowd.venue().seats.len() <= MOST_SEATS_TO_BUILD;
        if has_stands && self.game.has_loose_ball(time, self.crowd.venue()) {
            let stands = self.stands()?;
            if let Some(landing) = self.game.follow(time, self.crowd.venue(), &stands) {
                let place = self.landings.partition_point(|&(time, _)| time <= landing.time);
                self.landings.insert(place, (landing.time, landing.hit));
                self.ducking.plan(landing, &self.crowd);
            }
        }
        Ok(())
    }
}

/// The last tick that a sum of steps has reached. Like the crowd, it forgives 0.1 ms.
fn tick_at(time: f64) -> u64 {
    ((time + 1e-4) * TICKS_A_SECOND) as u64
}

fn time_of(tick: u64) -> f64 {
    tick as f64 / TICKS_A_SECOND
}
