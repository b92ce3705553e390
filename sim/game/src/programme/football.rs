//! Two halves of football.

use stadium_controller::Team::{self, Away, Home, Neutral};

use super::Programme;
use crate::builtin::pick;

const HALF_SECONDS: f64 = 45.0 * 60.0;
const HOME_SHARE_OF_ATTACKS: f64 = 0.58;
const BETWEEN_ATTACKS_SECONDS: [f64; 2] = [22.0, 50.0];
const TEMPOS: [f64; 3] = [120.0, 132.0, 140.0];
/// From a goal until the restart.
const GOAL_SECONDS: f64 = 36.0;

#[derive(Clone, Copy)]
enum Ending {
    Nothing,
    Foul,
    Save,
    NearMiss,
    Goal,
}

/// How an attack ends.
const ENDINGS: [(Ending, u32); 5] = [
    (Ending::Nothing, 42),
    (Ending::Foul, 24),
    (Ending::Save, 16),
    (Ending::NearMiss, 14),
    (Ending::Goal, 4),
];

pub fn write(game: &mut Programme) {
    opening(game);
    half(game, HALF_SECONDS);
    game.interval();
    game.aside(-20.0, "anthem", Home);
    game.then(1.0, "kick_off", Neutral);
    game.aside(600.0, "wave", Neutral);
    half(game, game.time + HALF_SECONDS);
    game.then(0.0, "game_end", Neutral);
}

/// A tifo and a wall of scarves, a shot against the post, and a goal from the rebound.
fn opening(game: &mut Programme) {
    let terrace = game.sections(|it| it.team == Some(Home) && it.stands());
    let end = match terrace.is_empty() {
        true => game.sections(|it| it.team == Some(Home) && it.level == 0),
        false => terrace,
    };
    let tifo = game.then(0.0, "cards", Home);
    (tifo.sections, tifo.seconds) = (end, Some(5.5));
    game.chant(0.0, Home, 132.0, 42.0);
    game.chant(0.0, Away, 120.0, 12.0);
    game.then(0.0, "anthem", Home);
    game.then(3.5, "attack", Home);
    game.then(4.5, "near_miss", Home);
    game.then(3.5, "chance", Home);
    game.then(3.0, "goal", Home);
    game.time += GOAL_SECONDS;
    game.then(12.0, "foul", Away);
}

fn half(game: &mut Programme, ends: f64) {
    loop {
        let wait = game.between(BETWEEN_ATTACKS_SECONDS);
        if game.time + wait + GOAL_SECONDS > ends {
            break;
        }
        song(game, wait);
        let team = if game.chance(HOME_SHARE_OF_ATTACKS) { Home } else { Away };
        game.then(wait, "attack", team);
        finish(game, team);
    }
    game.time = ends.max(game.time + 1.0);
}

/// One end or the other sings in the lull before an attack, and now and then the whole ground.
fn song(game: &mut Programme, lull: f64) {
    let team = if game.chance(0.65) { Home } else { Away };
    let is_for_all = game.chance(0.25);
    let end = game.sections(|it| !is_for_all && it.team == Some(team));
    let tempo = TEMPOS[game.random.usize(..TEMPOS.len())];
    game.chant(6.0, team, tempo, lull as f32).sections = end;
}

fn finish(game: &mut Programme, team: Team) {
    let (name, gainer, pause) = match pick(&ENDINGS, &mut game.random) {
        Ending::Nothing => return,
        Ending::Foul => {
            game.then(4.0, "foul", team);
            return;
        }
        Ending::Save => ("save", team.opponent(), 8.0),
        Ending::NearMiss => ("near_miss", team, 0.0),
        Ending::Goal => ("goal", team, GOAL_SECONDS),
    };
    game.then(5.0, "chance", team);
    game.then(3.5, name, gainer);
    if name == "goal" {
        game.chant(8.0, team, TEMPOS[1], GOAL_SECONDS as f32);
    }
    game.time += pause;
}
