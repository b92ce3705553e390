//! Four quarters of basketball.

use stadium_controller::Team::{self, Away, Home, Neutral};

use super::Programme;
use crate::builtin::pick;

const QUARTER_SECONDS: f64 = 14.0 * 60.0;
const POSSESSION_SECONDS: [f64; 2] = [12.0, 21.0];
/// How a possession ends.
const ENDINGS: [(&str, u32); 5] =
    [("miss", 46), ("basket", 26), ("three_pointer", 12), ("dunk", 4), ("foul", 12)];
const FREE_THROWS_MADE: f64 = 0.72;
/// The break between two quarters: the share who leave their seats, and its length.
const SHORT_BREAK: (f64, f32) = (0.03, 120.0);
const SHIRT_TOSSES: u32 = 8;
const DEFENCE_TEMPO: f64 = 108.0;

pub fn write(game: &mut Programme) {
    opening(game);
    let (mut team, mut ends) = (Away, QUARTER_SECONDS);
    for quarter in 1..=4 {
        while game.time + 2.0 * POSSESSION_SECONDS[1] < ends {
            possession(game, team);
            team = team.opponent();
        }
        game.time += 4.0;
        match quarter {
            2 => game.interval(),
            1 | 3 => short_break(game),
            _ => break,
        }
        ends = game.time + QUARTER_SECONDS;
    }
    // A game has no draw.
    let points =
        |team| -> u32 { game.events.iter().filter(|it| it.team == team).map(|it| it.runs()).sum() };
    if points(Home) == points(Away) {
        game.then(POSSESSION_SECONDS[0], "three_pointer", team);
    }
    game.then(2.0, "game_end", Neutral);
}

/// A three-pointer, a foul at the other end, a free throw into a wall of waving arms, and a dunk.
fn opening(game: &mut Programme) {
    game.chant(0.0, Home, 120.0, 3.0);
    game.then(3.0, "three_pointer", Home);
    game.then(7.0, "foul", Away);
    free_throw(game, Away, false);
    game.then(8.0, "dunk", Home);
}

fn possession(game: &mut Programme, team: Team) {
    let seconds = game.between(POSSESSION_SECONDS);
    if team == Away && game.chance(0.5) {
        game.chant(4.0, Home, DEFENCE_TEMPO, seconds as f32 - 5.0);
    }
    let ending = pick(&ENDINGS, &mut game.random);
    game.then(seconds, ending, if ending == "miss" { team.opponent() } else { team });
    if ending == "foul" {
        for _ in 0..2 {
            let is_made = game.chance(FREE_THROWS_MADE);
            free_throw(game, team, is_made);
        }
    }
}

fn free_throw(game: &mut Programme, team: Team, is_made: bool) {
    game.then(4.0, "hush", Neutral);
    game.then(0.5, "free_throw", team);
    match is_made {
        true => game.then(5.0, "free_throw_made", team),
        false => game.then(5.0, "free_throw_missed", team.opponent()),
    };
}

/// T-shirts are thrown into one section of the lowest deck after another.
fn short_break(game: &mut Programme) {
    let (share, seconds) = SHORT_BREAK;
    let interval = game.then(0.0, "interval", Neutral);
    (interval.value, interval.seconds) = (share, Some(seconds));
    let lowest = game.sections(|it| it.level == 0);
    for toss in 0..SHIRT_TOSSES {
        if let Some(&section) = game.random.choice(&lowest) {
            game.aside(15.0 + 6.0 * f64::from(toss), "t_shirt", Neutral).sections = vec![section];
        }
    }
    game.time += f64::from(seconds);
}
