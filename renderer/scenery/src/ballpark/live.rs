//! The parts of a ballpark that follow the game.

use glam::Vec3;
use stadium_controller::venue::{FieldSurface, Venue};
use stadium_controller::{Sport, Team};
use stadium_pack::teams::Teams;

use super::artwork::Artwork;
use super::players::{Players, sidelines};
use super::{Building, Player, Score, build, score_screen, up};
use crate::{Instance, Picture, Scenery, ground};

/// The parts of a venue's scenery that follow the game: the scoreboard, the players and the ball.
pub struct Ballpark {
    teams: Teams,
    artwork: Artwork,
    shown: Option<Score>,
    players: Players,
    /// Whether the screen shows a band, and no score.
    has_stage: bool,
}

impl Ballpark {
    /// Also returns [`Scenery::of_venue`], with its signs painted and the players' shapes added.
    pub fn new(venue: &Venue, teams: Teams) -> (Self, Scenery) {
        Self::for_sport(Sport::Baseball, venue, None, teams)
    }

    /// Like [`Self::new`], with the players and the ball of any sport, and with
    /// [`Scenery::of_building`] if there is a building.
    pub fn for_sport(
        sport: Sport,
        venue: &Venue,
        building: Option<Building>,
        teams: Teams,
    ) -> (Self, Scenery) {
        let (mut scenery, boundary) = build(venue, building);
        let name = match venue.name.trim() {
            "" => format!("Home of the {}", teams[Team::Home].short_name),
            name => name.to_owned(),
        };
        let mut artwork = Artwork::new(&name.to_uppercase(), boundary.feet, &venue.appearance);
        let (diamond, lift) = (ground::diamond(venue), up(ground::height(venue)));
        let diamond = diamond.filter(|_| sport == Sport::Baseball);
        let sidelines = diamond.map(|diamond| sidelines(diamond, boundary.dugouts, lift));
        let players = Players::new(&mut scenery, &mut artwork, (sport, &teams), sidelines);
        scenery.picture = artwork.picture();
        let has_stage = venue.appearance.surface == Some(FieldSurface::Stage);
        (Self { teams, artwork, shown: None, players, has_stage }, scenery)
    }

    /// The scenery's picture again, if the scoreboard has something new to show.
    pub fn repaint(&mut self, score: Score) -> Option<Picture> {
        (self.shown.replace(score) != Some(score)).then(|| {
            match self.has_stage {
                true => score_screen::paint_band(&mut self.artwork, &self.teams[Team::Home]),
                false => score_screen::paint(&mut self.artwork, &self.teams, &score),
            }
            self.artwork.picture()
        })
    }

    /// The instances that draw these players, the benches and the ball at this game time.
    pub fn moving(
        &self,
        players: &[Player],
        batting: Team,
        ball: Option<Vec3>,
        time: f64,
    ) -> Vec<Instance> {
        let mut instances = self.players.place(players, batting, time);
        instances.extend(ball.map(|position| self.players.ball(position)));
        instances
    }
}
