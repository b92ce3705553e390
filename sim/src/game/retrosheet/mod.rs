//! Retrosheet event files: the play-by-play of real games.

mod play;

use anyhow::{Context, Result, bail, ensure};
use csv::StringRecord;
use stadium_controller::Team;
use stadium_controller::table::records;

use super::script::Script;
use super::{Game, Kind, Scoreboard};

/// An error lists this many of a file's games.
const LISTED_GAMES: usize = 6;
/// The longest real games have a few hundred plays, and the longest turns a few dozen marks.
const MOST_PLAYS: usize = 5000;
const MOST_PITCH_MARKS: usize = 100;
const LARGEST_BYTES: usize = 32 << 20;

/// Whether the text starts, after any comments, with a game's `id` record.
pub fn is_event_file(text: &str) -> bool {
    let first = records(text, b',').find(|(_, record)| !matches!(&record[0], "" | "com"));
    first.is_some_and(|(_, record)| &record[0] == "id" && record.iter().skip(2).all(str::is_empty))
}

/// `wanted` is a game's id or its number in the file, from 1. The default is the first.
pub fn read(text: &str, wanted: Option<&str>) -> Result<Game> {
    ensure!(
        text.len() <= LARGEST_BYTES,
        "the file is over the limit of 32 MiB for Retrosheet files"
    );
    let wanted = wanted.unwrap_or("1");
    let mut games = records(text, b',').filter(|(_, record)| &record[0] == "id").zip(1..);
    let (mut listed, mut count, mut numbered) = (Vec::new(), 0, None);
    let named = games.find_map(|((line, record), number)| {
        let id = record.get(1).unwrap_or("");
        count = number;
        if listed.len() < LISTED_GAMES {
            listed.push(id.to_owned());
        }
        numbered = numbered.or((wanted.parse() == Ok(number)).then_some(line));
        id.eq_ignore_ascii_case(wanted).then_some(line)
    });
    let Some(start) = named.or(numbered) else {
        let (listed, more) = (listed.join(", "), if count > LISTED_GAMES { ", ..." } else { "" });
        bail!(
            "there is no game `{wanted}`; give --game a number from 1 to {count} or an id: {listed}{more}"
        );
    };

    let mut reader =
        Reader { script: Script::new(Scoreboard::default()), thrown: 0, placed_runner: None };
    let rest = records(text, b',').skip_while(|(line, _)| *line <= start);
    let mut plays = 0;
    for (line, record) in rest.take_while(|(_, record)| &record[0] != "id") {
        plays += usize::from(&record[0] == "play");
        ensure!(plays <= MOST_PLAYS, "line {line}: the limit is {MOST_PLAYS} plays in a game");
        reader.take(&record).with_context(|| format!("line {line}"))?;
    }
    ensure!(plays > 0, "line {start}: the game has no plays");
    Ok(reader.script.finish())
}

struct Reader {
    script: Script,
    /// The pitches of this turn that earlier records gave. Each record repeats them.
    thrown: usize,
    /// The base of the runner who starts an extra inning.
    placed_runner: Option<usize>,
}

impl Reader {
    fn take(&mut self, record: &StringRecord) -> Result<()> {
        match record.iter().collect::<Vec<_>>()[..] {
            ["play", inning, side, _, _, pitches, play, ..] => {
                self.play(inning, side, pitches, play)
            }
            ["play", ..] => bail!("a play has 7 fields, and this has {}", record.len()),
            ["radj", _, base, ..] => {
                self.placed_runner = ["1", "2", "3"].iter().position(|name| *name == base);
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn play(&mut self, inning: &str, side: &str, pitches: &str, play: &str) -> Result<()> {
        let number = inning.parse().ok().filter(|number| (1..100).contains(number));
        let inning =
            number.with_context(|| format!("the inning `{inning}` is not from 1 to 99"))?;
        ensure!(
            pitches.len() <= MOST_PITCH_MARKS,
            "the limit is {MOST_PITCH_MARKS} marks in a list of pitches"
        );
        let batting = match side {
            "0" => Team::Away,
            "1" => Team::Home,
            _ => bail!("the side `{side}` is not 0 (visitors) or 1 (home)"),
        };
        if (self.script.board.inning, self.script.board.batting) != (inning, batting) {
            self.thrown = 0;
        }
        self.script.begin_half(inning, batting);
        if let Some(base) = self.placed_runner.take() {
            self.script.board.bases[base] = true;
        }
        if play == "NP" {
            return Ok(());
        }
        let outcome = play::outcome(play, self.script.board.bases)
            .with_context(|| format!("the play `{play}`"))?;
        let mut calls: Vec<Kind> = pitches.chars().filter_map(call).skip(self.thrown).collect();
        self.thrown = if outcome.batter_done { 0 } else { self.thrown + calls.len() };
        if outcome.batter_done {
            calls.pop();
        }
        calls.into_iter().for_each(|call| self.script.pitch(call));
        self.script.play(outcome.batter_done, outcome);
        Ok(())
    }
}

/// The call for a letter of a pitch sequence. Throws to a base and other marks are no pitch.
fn call(letter: char) -> Option<Kind> {
    match letter {
        'B' | 'H' | 'I' | 'P' | 'V' => Some(Kind::Ball),
        'A' | 'C' | 'K' | 'M' | 'Q' | 'S' | 'T' | 'U' | 'X' | 'Y' => Some(Kind::Strike),
        'F' | 'L' | 'O' | 'R' => Some(Kind::Foul),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TWO_GAMES: &str = "id,AAA202601010\nplay,1,0,a,00,X,HR/F7\n\
        id,AAA202601020\nversion,2\nplay,1,0,a,00,X,S8\nplay,1,0,b,10,B,SB2\nplay,1,0,b,12,B.CFS,K\n\
        play,1,1,c,00,,NP\nplay,1,1,d,30,BBBB,W\nplay,1,1,e,00,X,HR/F9.1-H\n";

    #[test]
    fn a_game_is_picked_by_id_or_number_and_played_through() {
        for wanted in ["2", "aaa202601020"] {
            let mut game = read(TWO_GAMES, Some(wanted)).unwrap();
            while game.next_due(f64::MAX).is_some() {}
            let counts = game.counts();
            assert_eq!(game.scoreboard().runs, [2, 0]);
            assert_eq!(
                ["pitch", "strikeout", "home_run", "inning_change"].map(|name| counts[name]),
                [10, 1, 1, 1]
            );
        }
    }

    #[test]
    fn a_missing_game_and_a_bad_play_are_named() {
        assert!(read(TWO_GAMES, Some("3")).unwrap_err().to_string().contains("AAA202601020"));
        let error = read("id,X\nplay,1,0,a,00,X,ZZ\n", None).unwrap_err();
        assert!(format!("{error:#}").starts_with("line 2: the play `ZZ`"));
    }
}
