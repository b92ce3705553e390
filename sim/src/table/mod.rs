//! CSV as people really save it: any delimiter, a title above the header, columns in any order.

mod text;

use anyhow::{Context, Result, bail, ensure};
use csv::{ReaderBuilder, StringRecord, Trim};

pub use text::read_text;

const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// The header is looked for among this many rows.
const TITLE_ROWS: usize = 50;

/// One row, with its cells in the order that the columns were asked for.
pub struct Row<'a, const N: usize> {
    pub cells: [&'a str; N],
    /// Whether a comma in a number can be a decimal comma.
    decimal_comma: bool,
}

impl<const N: usize> Row<'_, N> {
    /// A finite number. `what` names it in the error.
    pub fn number(&self, text: &str, what: &str) -> Result<f64> {
        let thousands = text.split_once(',').is_some_and(|(_, tail)| tail.len() == 3);
        ensure!(
            self.decimal_comma || !thousands,
            "the comma in {what} `{text}` could mark decimals or thousands; write a point or nothing"
        );
        let number = text.replace(',', ".").parse::<f64>().ok().filter(|number| number.is_finite());
        number.with_context(|| format!("{what} `{text}` is not a number"))
    }
}

/// Lower case, with one underscore between words, so that `Home Run` is `home_run`.
pub fn keyword(text: &str) -> String {
    let words = text.split(|letter: char| letter.is_whitespace() || matches!(letter, '-' | '_'));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_").to_lowercase()
}

/// Calls `read` for each row under the header that is not blank or a `#` comment. The first
/// `required` columns must be in the header. Errors get the line.
pub fn for_each_row<const N: usize>(
    text: &str,
    columns: [&str; N],
    required: usize,
    mut read: impl FnMut(Row<N>) -> Result<()>,
) -> Result<()> {
    let has_columns = |record: &StringRecord| {
        columns[..required].iter().all(|column| record.iter().any(|cell| heading(cell) == *column))
    };
    let found = DELIMITERS.into_iter().find_map(|delimiter| {
        let mut rows = rows(text, delimiter);
        let header = rows.by_ref().take(TITLE_ROWS).find(|(_, record)| has_columns(record))?;
        Some((delimiter, header, rows))
    });
    let Some((delimiter, (header_line, header), rows)) = found else {
        bail!(
            "line 1: no header names the columns {}; start with `{}`",
            columns[..required].join(" and "),
            columns.join(",")
        );
    };
    let headings: Vec<String> = header.iter().map(heading).collect();
    for column in columns {
        let count = headings.iter().filter(|heading| *heading == column).count();
        ensure!(count <= 1, "line {header_line}: the header has the column `{column}` twice");
    }
    let places = columns.map(|column| headings.iter().position(|heading| heading == column));

    for (line, record) in rows {
        if record.iter().all(str::is_empty) || record[0].starts_with('#') || record == header {
            continue;
        }
        if let Some(extra) = record.iter().skip(header.len()).find(|cell| !cell.is_empty()) {
            bail!(
                "line {line}: `{extra}` is past the header's last column; quote a cell that holds the delimiter"
            );
        }
        let cells = places.map(|place| place.and_then(|place| record.get(place)).unwrap_or(""));
        read(Row { cells, decimal_comma: delimiter != b',' })
            .with_context(|| format!("line {line}"))?;
    }
    Ok(())
}

/// A header's name, without a unit such as `(s)`.
fn heading(cell: &str) -> String {
    keyword(cell.split(['(', '[']).next().unwrap_or(cell))
}

/// Every record, with the line that it starts on.
pub fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = (usize, StringRecord)> {
    let mut reader = ReaderBuilder::new();
    reader.delimiter(delimiter).has_headers(false).flexible(true).trim(Trim::All);
    // With text that is already UTF-8 and rows of any length, the reader has no error to give.
    reader.from_reader(text.as_bytes()).into_records().flatten().map(|record| {
        let (line, byte) =
            record.position().map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
        // The reader counts the blank lines before a record as part of it.
        (line + text.as_bytes()[byte..].iter().take_while(|&&byte| byte == b'\n').count(), record)
    })
}
