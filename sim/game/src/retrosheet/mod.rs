//! Retrosheet event files: the play-by-play of real games.

mod play;

use anyhow::{Context, Result, bail, ensure};
use stadium_controller::Team;

use super::script::Script;
use super::{Game, Kind, Scoreboard};

/// An error lists this many of a file's games.
const LISTED_GAMES: usize = 6;
/// The longest real games have a few hundred plays, and the longest turns a few dozen marks.
const MOST_PLAYS: usize = 5000;
const MOST_PITCH_MARKS: usize = 100;
const LARGEST_BYTES: usize = 32 << 20;

/// Each line's number and fields. Only names and comments can hold a comma, and neither is read, so
/// quotes group nothing. Real comments leave them open.
fn records(text: &str) -> impl Iterator<Item = (usize, Vec<&str>)> {
    let is_padding = |letter: char| letter == '"' || letter.is_whitespace();
    let fields = move |line| str::split(line, ',').map(|it| it.trim_matches(is_padding)).collect();
    (1..).zip(stadium_table::lines(text).map(fields))
}

/// Whether the text starts, after any comments, with a game's `id` record.
pub fn is_event_file(text: &str) -> bool {
    let first = records(text).find(|(_, record)| !matches!(record[0], "" | "com"));
    first.is_some_and(|(_, it)| it[0] == "id" && it.iter().skip(2).all(|field| field.is_empty()))
}

/// `wanted` is a game's id or its number in the file, from 1. The default is the first.
pub fn read(text: &str, wanted: Option<&str>) -> Result<Game> {
    ensure!(
        text.len() <= LARGEST_BYTES,
        "the file is over the limit of 32 MiB for Retrosheet files"
    );
    let wanted = wanted.unwrap_or("1");
    let mut games = records(text).filter(|(_, record)| record[0] == "id").zip(1..);
    let (mut listed, mut count, mut numbered) = (Vec::new(), 0, None);
    let named = games.find_map(|((line, record), number)| {
        let id = record.get(1).copied().unwrap_or("");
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

    let game = || records(text).skip(start).take_while(|(_, record)| record[0] != "id");
    let script = Script::new(Scoreboard::opening(bats_first(game())?));
    let mut reader = Reader { script, thrown: 0, placed_runner: None };
    let mut plays = 0;
    for (line, record) in game() {
        plays += usize::from(record[0] == "play");
        ensure!(plays <= MOST_PLAYS, "line {line}: the limit is {MOST_PLAYS} plays in a game");
        reader.take(&record).with_context(|| format!("line {line}"))?;
    }
    ensure!(plays > 0, "line {start}: the game has no plays");
    Ok(reader.script.finish())
}

/// The visitors, unless `info,htbf,true` says that the home team bats first.
fn bats_first<'a>(game: impl Iterator<Item = (usize, Vec<&'a str>)>) -> Result<Team> {
    for (line, record) in game {
        if let ["info", "htbf", value, ..] = record[..] {
            return match value.to_lowercase().as_str() {
                "true" => Ok(Team::Home),
                "false" | "" => Ok(Team::Away),
                _ => bail!("line {line}: `htbf` is `{value}`, but must be true or false"),
            };
        }
    }
    Ok(Team::Away)
}

struct Reader {
    script: Script,
    /// The pitches of this turn that earlier records gave. Each record repeats them.
    thrown: usize,
    /// The base of the runner who starts an extra inning.
    placed_runner: Option<usize>,
}

impl Reader {
    fn take(&mut self, record: &[&str]) -> Result<()> {
        match *record {
            ["play", inning, side, _, _, pitches, play, ..] => {
                self.play(inning, side, pitches, play)
            }
            ["play", ..] => bail!("a play has 7 fields, and this has {}", record.len()),
            ["radj", _, base, ..] => {
                self.placed_runner = ["1", "2", "3"].iter().position(|name| *name == base);
                Ok(())
            }
            ["com" | "line", ..] => Ok(()),
            // Other kinds of record are passed over, but a mistyped play must not be.
            [kind, inning, "0" | "1", _, _, _, _, ..] if inning.parse::<u32>().is_ok() => {
                bail!("`{kind}` is no kind of record; write `play`")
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
            let game = played(TWO_GAMES, wanted);
            let counts = game.counts(&stadium_controller::Playbook::baseball());
            assert_eq!(game.scoreboard().runs, [2, 0]);
            assert_eq!(
                ["pitch", "strikeout", "home_run", "inning_change"].map(|name| counts[name]),
                [10, 1, 1, 1]
            );
        }
    }

    fn played(text: &str, wanted: &str) -> Game {
        let mut game = read(text, Some(wanted)).unwrap();
        while game.next_due(f64::MAX).is_some() {}
        game
    }

    #[test]
    fn a_record_is_one_line_whatever_its_quotes() {
        for record in ["com,\"open", "com,\"twice\"\"", "sub,x,\"Jones, Al,0,1,1", "info,site,\""] {
            let text = format!(
                "com,\"first\nid,A\n{record}\nplay,1,0,a,00,X,HR/F7\n{record}\nid,B\n{record}\n\
                \"play\",\"1\",\"0\",\"a\",\"00\",\"X\",\"S8\"\nplay,1,0,b,00,X,HR/F7.1-H\n"
            );
            assert!(is_event_file(&text));
            let runs = ["A", "B"].map(|game| played(&text, game).scoreboard().runs);
            assert_eq!(runs, [[0, 1], [0, 2]], "{record}");
        }
    }

    #[test]
    fn the_home_team_bats_in_the_top_half_if_the_game_says_so() {
        let text = "id,A\ninfo,htbf,true\nplay,1,1,a,00,X,HR/F7\nplay,1,0,b,00,X,8/F\n\
            play,2,1,c,00,X,8/F\nid,B\nplay,1,0,a,00,X,8/F\n";
        let game = played(text, "A");
        let changes = game.events.iter().filter(|event| event.kind == Kind::InningChange);
        let halves = [game.opening].into_iter().chain(changes.map(|event| event.after));
        assert_eq!(
            Vec::from_iter(halves.map(|board| (board.inning, board.batting, board.is_bottom()))),
            [(1, Team::Home, false), (1, Team::Away, true), (2, Team::Home, false)]
        );
        let end = game.events.last().unwrap();
        assert_eq!((end.kind, end.team, end.after.runs), (Kind::GameEnd, Team::Home, [1, 0]));
        assert_eq!(
            played(text, "B").counts(&stadium_controller::Playbook::baseball())["inning_change"],
            0
        );
        let error = read(&text.replace("true", "yes"), None).unwrap_err().to_string();
        assert!(error.starts_with("line 2: `htbf` is `yes`"), "{error}");
    }

    #[test]
    fn a_missing_game_and_a_bad_play_are_named() {
        assert!(read(TWO_GAMES, Some("3")).unwrap_err().to_string().contains("AAA202601020"));
        let error = read("id,X\nplay,1,0,a,00,X,ZZ\n", None).unwrap_err();
        assert!(format!("{error:#}").starts_with("line 2: the play `ZZ`"));
        let error = read("id,X\nplay,1,0,a,00,X,S8\nPlay,1,0,b,00,X,HR\n", None).unwrap_err();
        assert!(format!("{error:#}").starts_with("line 3: `Play` is no kind of record"));
    }
}
