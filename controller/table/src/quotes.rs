//! Finds a stray quote, which makes one cell of the lines that follow it.

use crate::rows::records;
use crate::{Error, Problem};

/// Refuses a quote that is never closed, or that is closed only after it has taken in another row.
/// A note of several lines passes. `required` are the places of the columns that every row fills.
pub fn check(text: &str, delimiter: u8, required: &[usize]) -> Result<(), Error> {
    if !text.contains('"') {
        return Ok(());
    }
    let mut lines = (1..).zip(crate::lines(text)).peekable();
    let mut all = records(text, delimiter).peekable();
    while let Some((first, record)) = all.next() {
        let next = all.peek().map_or(usize::MAX, |next| next.0);
        let own = std::iter::from_fn(|| lines.next_if(|line| line.0 < next));
        let own: Vec<_> = own.filter(|line| line.0 >= first).map(|line| line.1).collect();
        let is_whole_row = |line: &&&str| is_row(line.split(char::from(delimiter)), required);
        let rows = || own.iter().filter(is_whole_row).count();
        let fault = if all.peek().is_none() && is_left_open(&own.join("\n"), delimiter) {
            "is never closed"
        } else if own.len() > 1 && rows() > usize::from(is_row(record.iter(), required)) {
            "is not closed before the next row"
        } else {
            continue;
        };
        let why = format!("a quote {fault}; close it, or take it out");
        return Err(Problem::Malformed(why).on_line(first));
    }
    Ok(())
}

/// Whether a line after this record would be read as part of it.
fn is_left_open(record: &str, delimiter: u8) -> bool {
    records(&format!("{record}\nmore"), delimiter).count() == 1
}

/// Whether the required cells are filled, and one of them with a number or a time.
fn is_row<'a>(cells: impl Iterator<Item = &'a str>, required: &[usize]) -> bool {
    let cells = cells.enumerate().filter(|(place, _)| required.contains(place));
    let cells = cells.map(|(_, cell)| cell.trim_matches(['"', ' ']));
    let filled: Vec<_> = cells.filter(|cell| !cell.is_empty()).collect();
    let is_numeric =
        |cell: &&str| cell.contains(char::is_numeric) && !cell.contains(char::is_alphabetic);
    filled.len() == required.len() && filled.iter().any(is_numeric)
}

#[cfg(test)]
mod tests {
    use crate::{Error, for_each_row};

    fn times(text: &str) -> Result<Vec<String>, Error> {
        let mut times = Vec::new();
        for_each_row(text, ["time", "event", "team"], 2, |row| {
            times.push(row.cells[0].to_owned());
            Ok::<_, Error>(())
        })?;
        Ok(times)
    }

    #[test]
    fn a_stray_quote_is_refused_with_its_line() {
        for (text, line) in [
            ("time,event,note\n1,hit,\n2,hit,\"big\n3,out,\n", 3),
            ("time,event,note\n1,hit,\"big\n2,out,\n3,out,\"small\"\n4,out,\n", 2),
            ("time;event;note\n\n0:01;hit;\"\n0:02;out;\"\n0:03;out;\n", 3),
            ("note,time,event\n\"big,1,hit\n\"small\",2,out\n", 2),
            ("time,event,note,team\n1,hit,\"big,home", 2),
            ("time,event,\"note\n1,hit,\"big\"\n2,out,\n", 1),
            ("time,event\n# first,\"half\n1,hit\n# second,\"half\n2,out\n", 2),
            ("Cues\n\"First half\ntime,event\n1,hit\n", 2),
        ] {
            let error = times(text).unwrap_err();
            assert!(error.line == Some(line) && error.to_string().contains("a quote"), "{error}");
        }
    }

    #[test]
    fn notes_of_several_lines_and_quotes_inside_a_cell_lose_no_row() {
        for text in [
            "time,event,note\n1,hit,\"long,\n2 outs, bases full\"\n\n2,out,12\" wide\n",
            "\"Cues,\nfirst half\"\nnote,time,event\n\"a\nb\",1,hit\n\"say \"\"out\"\"\",2,out",
        ] {
            assert_eq!(times(text).unwrap(), ["1", "2"]);
        }
    }
}
