//! The built-in game: nine seeded innings, joined in the bottom of the first.

use fastrand::Rng;
use stadium_controller::Team;

use super::script::{Outcome, Script};
use super::{Game, Kind, Scoreboard};

/// What becomes of a pitch. None is a ball in play.
const PITCHES: [(Option<Kind>, u32); 4] =
    [(Some(Kind::Ball), 35), (Some(Kind::Strike), 28), (Some(Kind::Foul), 17), (None, 20)];
/// The bases that a ball in play earns.
const BALLS_IN_PLAY: [(usize, u32); 5] = [(0, 66), (1, 21), (2, 7), (3, 1), (4, 5)];
const TEMPOS: [f64; 4] = [108.0, 120.0, 132.0, 144.0];
const LAST_INNING: u32 = 9;

pub fn nine_innings(seed: u64) -> Game {
    let mut random = Rng::with_seed(seed);
    let mut script = Script::new(Scoreboard { batting: Team::Home, ..Scoreboard::default() });
    opening(&mut script);
    loop {
        half_inning(&mut script, &mut random);
        let Scoreboard { inning, batting, .. } = script.board;
        if inning == LAST_INNING && (batting == Team::Home || script.board.leader() == Team::Home) {
            return script.finish();
        }
        script.begin_half(inning + u32::from(batting == Team::Home), batting.opponent());
        match (inning, batting) {
            (1 | 7, Team::Home) => drop(script.add(-75.0, Kind::Cards, Team::Home)),
            (3 | 6, Team::Away) => drop(script.add(-20.0, Kind::Wave, Team::Neutral)),
            _ => {}
        }
    }
}

/// Every game opens alike, so that there is something to see at once.
fn opening(script: &mut Script) {
    script.play(true, advance(script.board.bases, 1));
    script.time = 9.0;
    script.play(true, advance(script.board.bases, 4));
    script.add(-6.0, Kind::Chant, Team::Home);
    script.pitch(Kind::Ball);
    script.add(-1.0, Kind::Chant, Team::Home).value = 0.0;
    script.add(-0.5, Kind::Wave, Team::Neutral);
}

fn half_inning(script: &mut Script, random: &mut Rng) {
    let batting = script.board.batting;
    let mut singing = false;
    while script.board.outs < 3 && !is_won(&script.board) {
        if script.board.bases.contains(&true) != singing {
            singing = !singing;
            let tempo = TEMPOS[random.usize(..TEMPOS.len())];
            script.add(-1.0, Kind::Chant, batting).value = if singing { tempo } else { 0.0 };
        }
        turn_at_bat(script, random);
    }
    if singing {
        script.add(-1.0, Kind::Chant, batting).value = 0.0;
    }
}

fn is_won(board: &Scoreboard) -> bool {
    (board.inning, board.batting, board.leader()) == (LAST_INNING, Team::Home, Team::Home)
}

fn turn_at_bat(script: &mut Script, random: &mut Rng) {
    loop {
        let Scoreboard { balls, strikes, bases, .. } = script.board;
        let out = |kind| Outcome { kind: Some(kind), runs: 0, outs: 1, bases, batter_done: true };
        let outcome = match pick(&PITCHES, random) {
            Some(Kind::Ball) if balls == 3 => walk(bases),
            Some(Kind::Strike) if strikes == 2 => out(Kind::Strikeout),
            Some(call) => {
                script.pitch(call);
                continue;
            }
            None => match pick(&BALLS_IN_PLAY, random) {
                0 => out(Kind::Out),
                earned => advance(bases, earned),
            },
        };
        return script.play(true, outcome);
    }
}

/// The batter and every runner take this many bases.
fn advance(before: [bool; 3], earned: usize) -> Outcome {
    let kind = Some(if earned == 4 { Kind::HomeRun } else { Kind::Hit });
    let mut outcome = Outcome { kind, batter_done: true, ..Outcome::default() };
    for from in (0..4).filter(|&from| from == 0 || before[from - 1]) {
        match outcome.bases.get_mut(from + earned - 1) {
            Some(base) => *base = true,
            None => outcome.runs += 1,
        }
    }
    outcome
}

/// Only forced runners move, which comes to filling the first free base.
fn walk(mut bases: [bool; 3]) -> Outcome {
    let free = bases.iter_mut().find(|taken| !**taken).map(|base| *base = true);
    Outcome { kind: None, runs: free.is_none().into(), outs: 0, bases, batter_done: true }
}

/// One of a table's rows, by weight.
pub fn pick<T: Copy>(table: &[(T, u32)], random: &mut Rng) -> T {
    let mut roll = random.u32(..table.iter().map(|row| row.1).sum::<u32>());
    let hit = table.iter().find(|row| roll.checked_sub(row.1).map(|rest| roll = rest).is_none());
    hit.unwrap_or(&table[0]).0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_seed_plays_nine_innings_whose_runs_add_up() {
        let mut scores = Vec::new();
        for seed in 0..20 {
            let mut game = nine_innings(seed);
            assert!(
                game.events.iter().any(|event| event.kind == Kind::HomeRun && event.time < 20.0)
            );
            let mut runs = [0; 3];
            while let Some((event, before)) = game.next_due(f64::MAX) {
                runs[event.team as usize] += event.runs();
                assert!(event.after.inning >= before.inning);
            }
            let board = game.scoreboard();
            assert_eq!((board.inning, board.runs), (9, [runs[0], runs[1]]));
            assert_eq!(game.events.last().unwrap().kind, Kind::GameEnd);
            assert!((15..=16).contains(
                &game.counts(&stadium_controller::Playbook::baseball())["inning_change"]
            ));
            scores.push(board.runs);
        }
        assert!(scores.iter().any(|score| *score != scores[0]));
    }
}
