//! Finds a CSV's separator and header, and hands out its rows.

use csv::{ReaderBuilder, StringRecord, Trim};

use crate::number::Notation;
use crate::{Error, Problem, lines, quotes};

const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// The header is looked for among this many rows.
const TITLE_ROWS: usize = 50;
/// The decimal mark is judged from this many rows.
const NOTATION_ROWS: usize = 2000;
/// Words that a heading may have besides its column's name, as in `Seat No.` or `pos_x`.
const FILLERS: [&str; 8] = ["name", "label", "number", "no", "#", "pos", "position", "location"];
/// Units in a heading, as in `Time (min)`, whose values would look right and be wrong.
const FOREIGN_UNITS: &str = "min mins minutes ms h hours frames rad radians";

/// One row of a table.
#[derive(Debug)]
pub struct Row<'a, const N: usize> {
    /// In the order that the columns were asked for. Empty for a column that the file lacks.
    pub cells: [&'a str; N],
    /// The line that it starts on, from 1.
    pub line: usize,
    /// Whether it starts with `#`, which may make it a comment.
    pub hashed: bool,
    notation: Notation,
}

impl<const N: usize> Row<'_, N> {
    /// A finite number, with the file's own decimal mark. `what` names it in the error.
    pub fn number(&self, text: &str, what: &str) -> Result<f64, Problem> {
        self.notation.read(text).map_err(|why| Problem::Number(format!("{what} `{text}` {why}")))
    }
}

/// Lower case, with one underscore between words, so that `Home Run` is `home_run`.
pub fn keyword(text: &str) -> String {
    let words = text.split(|letter: char| letter.is_whitespace() || matches!(letter, '-' | '_'));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_").to_lowercase()
}

/// Calls `read` for each row under the header that is not blank. The first `required` columns
/// must be in the header.
pub fn for_each_row<const N: usize, E: From<Error>>(
    text: &str,
    columns: [&str; N],
    required: usize,
    mut read: impl FnMut(Row<N>) -> Result<(), E>,
) -> Result<(), E> {
    let required = required.min(N);
    // A quote that is left open in a title hides the header.
    let (delimiter, header_line, header) = find_header(text, &columns[..required])
        .map_err(|error| quotes::check(text, DELIMITERS[0], &[]).err().unwrap_or(error))?;
    let mut places = [None; N];
    for (place, column) in places.iter_mut().zip(columns) {
        let found = places_of(column, &header);
        if found.len() > 1 {
            let why = format!("the header has the column `{column}` twice");
            return Err(Problem::Malformed(why).on_line(header_line).into());
        }
        *place = found.first().copied();
        let heading = place.map_or("", |place| &header[place]);
        let unit = heading.split(['(', ')', '[', ']']).nth(1).map(keyword);
        if unit.is_some_and(|unit| FOREIGN_UNITS.split(' ').any(|foreign| foreign == unit)) {
            let why = format!("convert `{heading}`: times are in seconds, and angles in degrees");
            return Err(Problem::Malformed(why).on_line(header_line).into());
        }
    }
    check_spelling(&header, columns, places).map_err(|cause| cause.on_line(header_line))?;
    quotes::check(text, delimiter, &Vec::from_iter(places[..required].iter().flatten().copied()))?;
    let body = || records(text, delimiter).filter(|(line, _)| *line > header_line);
    let mut notation = Notation::new(delimiter);
    for (_, record) in body().take(NOTATION_ROWS) {
        cells(&record, places).into_iter().for_each(|cell| notation.learn(cell));
    }

    for (line, record) in body() {
        if record.iter().all(str::is_empty) || record == header {
            continue;
        }
        let hashed = record[0].starts_with('#') && !is_spreadsheet_error(&record[0]);
        let extra = record.iter().skip(header.len()).find(|cell| !cell.is_empty());
        if let Some(extra) = extra.filter(|_| !hashed) {
            let why = format!(
                "`{extra}` is past the header's last column; quote a cell that holds the delimiter"
            );
            return Err(Problem::Malformed(why).on_line(line).into());
        }
        read(Row { cells: cells(&record, places), line, hashed, notation })?;
    }
    Ok(())
}

/// Refuses a spare heading that is one slip from an optional column, whose cells would go unread.
fn check_spelling<const N: usize>(
    header: &StringRecord,
    columns: [&str; N],
    places: [Option<usize>; N],
) -> Result<(), Problem> {
    for (_, heading) in header.iter().enumerate().filter(|it| !places.contains(&Some(it.0))) {
        let name = keyword(heading);
        let is_meant = |column: &&str| {
            name.len().abs_diff(column.len()) < 2
                && name.starts_with(&column[..1])
                && strsim::osa_distance(&name, column) == 1
        };
        let mut missing =
            columns.into_iter().zip(places).filter(|it| it.1.is_none()).map(|it| it.0);
        if let Some(column) = missing.find(is_meant) {
            return Err(Problem::Malformed(format!(
                "`{heading}` is no column; write `{column}`, or another name to have it ignored"
            )));
        }
    }
    Ok(())
}

/// Such as `#N/A` or `#DIV/0!`, in any language.
fn is_spreadsheet_error(cell: &str) -> bool {
    !cell.contains(|letter: char| letter.is_whitespace() || letter.is_lowercase())
        && (cell.ends_with(['!', '?']) || ["#N/A", "#NV", "#N/D"].contains(&cell))
}

fn cells<const N: usize>(record: &StringRecord, places: [Option<usize>; N]) -> [&str; N] {
    places.map(|place| place.and_then(|place| record.get(place)).unwrap_or(""))
}

/// The delimiter, and the first row that has all of the columns with its line.
fn find_header(text: &str, columns: &[&str]) -> Result<(u8, usize, StringRecord), Error> {
    let (mut nearest_line, mut fewest_missing) = (1, columns.to_vec());
    for delimiter in DELIMITERS {
        for (line, record) in records(text, delimiter).take(TITLE_ROWS) {
            let mut missing = columns.to_vec();
            missing.retain(|column| places_of(column, &record).is_empty());
            if missing.is_empty() {
                return Ok((delimiter, line, record));
            }
            if missing.len() < fewest_missing.len() {
                (nearest_line, fewest_missing) = (line, missing);
            }
        }
    }
    let why = if fewest_missing.len() < columns.len() {
        format!("the header has no column `{}`", fewest_missing.join("` or `"))
    } else {
        "there is no header".to_owned()
    };
    let why = format!("{why}; it needs the columns `{}`", columns.join(","));
    Err(Problem::Malformed(why).on_line(nearest_line))
}

/// The headings that are a column's name or, failing that, its name with a filler word.
fn places_of(column: &str, header: &StringRecord) -> Vec<usize> {
    let matching = |fillers: &[&str]| -> Vec<usize> {
        let names = |place: &usize| {
            // A unit, as in `Time (s)`, is no part of the name.
            let name = header[*place].split(['(', '[']).next().unwrap_or("");
            let name = keyword(&name.replace(['.', ':'], " ").replace('#', " # "));
            name.split('_').filter(|word| !fillers.contains(word)).eq(column.split('_'))
        };
        (0..header.len()).filter(names).collect()
    };
    Some(matching(&[])).filter(|exact| !exact.is_empty()).unwrap_or_else(|| matching(&FILLERS))
}

/// Every record, with the line that it starts on.
pub fn records(text: &str, delimiter: u8) -> impl Iterator<Item = (usize, StringRecord)> {
    let mut reader = ReaderBuilder::new();
    reader.delimiter(delimiter).has_headers(false).flexible(true).trim(Trim::All);
    // With text that is already UTF-8 and rows of any length, the reader has no error to give.
    let (mut line, mut counted) = (1, 0);
    reader.from_reader(text.as_bytes()).into_records().flatten().map(move |record| {
        // The reader counts only line feeds, and starts a record at the blank lines before it.
        let rest = &text[record.position().map_or(0, |at| at.byte() as usize)..];
        let start = text.len() - rest.trim_start_matches(['\r', '\n']).len();
        line += lines(&text[counted..start]).count() - 1;
        counted = start;
        (line, record)
    })
}
