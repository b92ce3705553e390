//! The last field of a play record: `basic play/modifiers.advances`, as in `S8/L78.2-H;1X3(85)`.

use anyhow::{Context, Result, bail};

use crate::Kind;
use crate::script::Outcome;

const BATTER: usize = 0;
const HOME: usize = 4;

/// What became of someone.
#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Reached(usize),
    Out,
}

/// By where they started: the batter, then first, second and third. None stayed put.
type Fates = [Option<Fate>; 4];

pub fn outcome(play: &str, before: [bool; 3]) -> Result<Outcome> {
    let play = play.replace(['!', '#', '?'], "");
    let (description, advances) = play.split_once('.').unwrap_or((&play, ""));
    let mut fates: Fates = [None; 4];
    let mut kind = None;
    for part in without_modifiers(description).split(['+', ';']).filter(|part| !part.is_empty()) {
        kind = kind.or(basic(part, &mut fates)?);
    }
    for text in advances.split(';').filter(|text| !text.is_empty()) {
        advance(text, &mut fates)
            .with_context(|| format!("`{text}` is no advance, such as `1-3`"))?;
    }

    let mut outcome = Outcome { kind, batter_done: fates[BATTER].is_some(), ..Outcome::default() };
    for (start, fate) in fates.into_iter().enumerate() {
        let on_base = start != BATTER && before[start - 1];
        let unmoved = on_base.then_some(Fate::Reached(if kind == Some(Kind::HomeRun) {
            HOME
        } else {
            start
        }));
        match fate.or(unmoved) {
            Some(Fate::Reached(HOME)) => outcome.runs += 1,
            Some(Fate::Reached(base)) => outcome.bases[base - 1] = true,
            Some(Fate::Out) => outcome.outs += 1,
            None => {}
        }
    }
    outcome.kind = kind.or((outcome.outs > 0).then_some(Kind::Out));
    Ok(outcome)
}

/// Up to the first slash that is not inside brackets.
fn without_modifiers(description: &str) -> &str {
    let mut inside = false;
    let end = description.find(|letter| {
        inside = letter == '(' || (inside && letter != ')');
        letter == '/' && !inside
    });
    &description[..end.unwrap_or(description.len())]
}

/// Sets the fates that a basic play implies, which an advance may then overrule.
fn basic(part: &str, fates: &mut Fates) -> Result<Option<Kind>> {
    let (code, rest) =
        part.split_at(part.find(|letter: char| !letter.is_ascii_uppercase()).unwrap_or(part.len()));
    let mut batter = |fate, kind| {
        fates[BATTER] = fates[BATTER].or(Some(fate));
        Ok(kind)
    };
    match code {
        "K" => batter(Fate::Out, Some(Kind::Strikeout)),
        "S" => batter(Fate::Reached(1), Some(Kind::Hit)),
        "D" | "DGR" => batter(Fate::Reached(2), Some(Kind::Hit)),
        "T" => batter(Fate::Reached(3), Some(Kind::Hit)),
        "H" | "HR" => batter(Fate::Reached(HOME), Some(Kind::HomeRun)),
        "W" | "I" | "IW" | "HP" | "C" | "E" | "FC" => batter(Fate::Reached(1), None),
        "BK" | "DI" | "FLE" | "OA" | "PB" | "WP" => Ok(None),
        "" if rest.starts_with(|letter: char| letter.is_ascii_digit()) => {
            fielded(rest, fates);
            Ok(None)
        }
        _ => on_the_bases(part, fates).map(|()| None),
    }
}

/// Fielders' numbers, with the runner in brackets after each one who put a runner out.
fn fielded(fielders: &str, fates: &mut Fates) {
    let forced = fielders.ends_with(')') || fielders.contains('E');
    fates[BATTER] = Some(if forced { Fate::Reached(1) } else { Fate::Out });
    for start in fielders.split('(').skip(1).filter_map(|runner| start(runner.chars().next()?)) {
        fates[start] = Some(Fate::Out);
    }
}

/// A steal, a runner caught stealing, or a pick-off.
fn on_the_bases(part: &str, fates: &mut Fates) -> Result<()> {
    let known = ["POCS", "CS", "SB", "PO"]
        .into_iter()
        .find_map(|code| Some((code, base(part.strip_prefix(code)?.chars().next()?)?)));
    match known {
        Some(("PO", base @ 1..=3)) => fates[base] = (!has_error(part)).then_some(Fate::Out),
        Some((code @ ("POCS" | "CS" | "SB"), base @ 2..)) => {
            fates[base - 1] =
                Some(if code == "SB" || has_error(part) { Fate::Reached(base) } else { Fate::Out });
        }
        _ => bail!("`{part}` is no play that Retrosheet defines"),
    }
    Ok(())
}

fn advance(text: &str, fates: &mut Fates) -> Option<()> {
    let mut letters = text.chars();
    let (from, how, to) = (start(letters.next()?)?, letters.next()?, base(letters.next()?)?);
    fates[from] = Some(match how {
        'X' if !has_error(text) => Fate::Out,
        'X' | '-' => Fate::Reached(to),
        _ => return None,
    });
    Some(())
}

/// Whether an error undid the put-out: some bracket names an error, and none a clean play.
fn has_error(text: &str) -> bool {
    let brackets =
        text.split('(').skip(1).map(|bracket| bracket.split([')', '/']).next().unwrap_or(""));
    let mut fielding = brackets
        .filter(|inside| inside.contains(|letter: char| letter.is_ascii_digit()))
        .peekable();
    fielding.peek().is_some() && fielding.all(|inside| inside.contains('E'))
}

fn start(letter: char) -> Option<usize> {
    "B123".find(letter)
}

fn base(letter: char) -> Option<usize> {
    "123H".find(letter).map(|index| index + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plays_give_their_runs_outs_and_runners() {
        let bases = |text: &str| ['1', '2', '3'].map(|base| text.contains(base));
        for (play, before, kind, runs, outs, after) in [
            ("S8/L8.2-H;1-3", "12", Some(Kind::Hit), 1, 0, "13"),
            ("D7/L7.1XH(762)", "1", Some(Kind::Hit), 0, 1, "2"),
            ("S9.2XH(9E2)(UR)", "2", Some(Kind::Hit), 1, 0, "1"),
            ("S9.BX3(E9)(95)", "", Some(Kind::Hit), 0, 1, ""),
            ("HR/F7.3-H;1-H", "13", Some(Kind::HomeRun), 3, 0, ""),
            ("64(1)3/GDP", "13", Some(Kind::Out), 0, 2, "3"),
            ("54(1)/FO.3-H", "13", Some(Kind::Out), 1, 1, "1"),
            ("8(B)84(2)/LDP", "2", Some(Kind::Out), 0, 2, ""),
            ("6E3/G", "", None, 0, 0, "1"),
            ("K+WP.B-1", "", Some(Kind::Strikeout), 0, 0, "1"),
            ("K+CS2(26)/DP", "1", Some(Kind::Strikeout), 0, 2, ""),
            ("SBH;SB2", "13", None, 1, 0, "2"),
            ("CS2(2E4/TH).1-3", "1", None, 0, 0, "3"),
            ("PO1(13)", "1", Some(Kind::Out), 0, 1, ""),
            ("HP.1-2", "1", None, 0, 0, "12"),
        ] {
            let got = outcome(play, bases(before)).unwrap();
            assert_eq!(
                (got.kind, got.runs, got.outs, got.bases),
                (kind, runs, outs, bases(after)),
                "{play}"
            );
        }
    }
}
