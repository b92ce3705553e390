//! Keeps labels from being turned into numbers, dates or formulas by a spreadsheet.

use std::borrow::Cow;

const GUARD: char = '\'';
/// A spreadsheet shows a longer whole number with an exponent.
const MOST_DIGITS: usize = 11;
/// Words that can be part of a number, a date or a time.
const NUMERIC_WORDS: &str = "e am pm january february march april may june july august september \
    october november december jan feb mar apr jun jul aug sep sept oct nov dec";

/// A label as a CSV cell that a spreadsheet leaves as it is.
///
/// One that would be changed or run gets an apostrophe in front, which the seat reader takes off.
///
/// ```
/// use stadium_table::spreadsheet_text;
///
/// assert_eq!(["007", "1E2", "=A1"].map(spreadsheet_text), ["'007", "'1E2", "'=A1"]);
/// assert_eq!(["114", "114A", "AA"].map(spreadsheet_text), ["114", "114A", "AA"]);
/// ```
pub fn spreadsheet_text(label: &str) -> Cow<'_, str> {
    if is_at_risk(label) || is_guarded(label) {
        format!("{GUARD}{label}").into()
    } else {
        label.into()
    }
}

/// The label in a cell, less an apostrophe or an `="..."` that only kept it text.
pub fn unguarded(cell: &str) -> &str {
    let quoted = cell.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
    quoted.unwrap_or_else(|| if is_guarded(cell) { &cell[1..] } else { cell })
}

fn is_guarded(cell: &str) -> bool {
    let label = cell.trim_start_matches(GUARD);
    label.len() < cell.len() && (is_at_risk(label) || is_digits(label))
}

fn is_digits(label: &str) -> bool {
    !label.is_empty() && label.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_at_risk(label: &str) -> bool {
    if is_digits(label) {
        return label.len() > MOST_DIGITS || (label.len() > 1 && label.starts_with('0'));
    }
    let words = label.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty());
    let is_numeric = |word: &str| NUMERIC_WORDS.split(' ').any(|it| it.eq_ignore_ascii_case(word));
    // `E1` and `1E` are common names of blocks, and no numbers.
    let lettered = label.trim_matches(['e', 'E']).bytes().all(|byte| byte.is_ascii_digit());
    let has_digit = label.bytes().any(|byte| byte.is_ascii_digit());
    label.starts_with(['=', '+', '-', '@', '\t', '\r'])
        || ["true", "false"].iter().any(|word| word.eq_ignore_ascii_case(label))
        || (has_digit
            && !lettered
            && !label.contains(['#', '_'])
            && words.into_iter().all(is_numeric))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_labels_at_risk_are_guarded_and_all_read_back_unchanged() {
        let at_risk = ["001", "1E2", "3-4", "1.10", "Mar 1", "TRUE", "=\"A\"", "@x", "'007", "''1"];
        let safe = ["0", "101", "103A", "E1", "Box 7", "Süd 1", "May", "'t Zand", "#1"];
        assert!(at_risk.iter().all(|label| spreadsheet_text(label) == format!("'{label}")));
        assert_eq!(safe.map(spreadsheet_text), safe);
        for label in at_risk.into_iter().chain(safe) {
            assert_eq!(unguarded(&spreadsheet_text(label)), label);
        }
    }
}
