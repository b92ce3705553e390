//! Numbers with a decimal point or a decimal comma, and with or without thousands marked.

const MARKS: [char; 2] = ['.', ','];
/// What sets thousands apart, and never decimals.
const GAPS: [char; 5] = [' ', '\u{a0}', '\u{202f}', '\'', '\u{2019}'];

/// How one file writes its numbers.
#[derive(Clone, Copy, Debug)]
pub struct Notation {
    /// For each of [`MARKS`], whether it has been seen where it can only mark decimals.
    marks_decimals: [bool; 2],
    /// A spreadsheet that writes decimal commas sets its cells apart with something else.
    comma_delimited: bool,
}

impl Notation {
    pub fn new(delimiter: u8) -> Self {
        Self { marks_decimals: [false; 2], comma_delimited: delimiter == b',' }
    }

    pub fn learn(&mut self, cell: &str) {
        for (seen, mark) in self.marks_decimals.iter_mut().zip(MARKS) {
            let decimal = |(whole, _): (&str, &str)| {
                !whole.contains(mark)
                    && !is_grouped(cell, &[mark])
                    && cell.replace(MARKS, "").parse::<i128>().is_ok()
                    && cell.rfind(MARKS) == Some(whole.len())
            };
            *seen = *seen || cell.rsplit_once(mark).is_some_and(decimal);
        }
    }

    /// The number, or the end of a sentence that says what is wrong with it.
    pub fn read(self, text: &str) -> Result<f64, &'static str> {
        let text = text.replace(['\u{2212}', '\u{2013}'], "-");
        let [point, comma] = self.marks_decimals;
        let (whole, fraction) = match text.rsplit_once(MARKS) {
            None => (text.as_str(), None),
            Some((whole, fraction)) => {
                let mark = char::from(text.as_bytes()[whole.len()]);
                let is_decimal = match mark {
                    '.' => point || !comma,
                    _ => comma || !(point || self.comma_delimited),
                };
                if whole.contains(mark) {
                    (text.as_str(), None)
                } else if !is_decimal && is_grouped(&text, &[mark]) {
                    return Err("could have decimals or thousands; leave thousands unmarked");
                } else {
                    (whole, Some(fraction))
                }
            }
        };
        let digits = if is_grouped(whole, &MARKS) || is_grouped(whole, &GAPS) {
            whole.replace(MARKS, "").replace(GAPS, "")
        } else {
            whole.to_owned()
        };
        let plain = fraction.map_or(digits.clone(), |fraction| format!("{digits}.{fraction}"));
        plain.parse().ok().filter(|number: &f64| number.is_finite()).ok_or("is not a number")
    }
}

/// Whether this is a whole number with one of the marks before every three digits.
fn is_grouped(text: &str, marks: &[char]) -> bool {
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    text.trim_start_matches(['-', '+']).split_once(marks).is_some_and(|(first, rest)| {
        (1..=3).contains(&first.len())
            && is_digits(first)
            && !first.starts_with('0')
            && rest.split(marks).all(|group| group.len() == 3 && is_digits(group))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(delimiter: u8, elsewhere: &str, text: &str) -> Option<f64> {
        let mut notation = Notation::new(delimiter);
        [elsewhere, text].into_iter().for_each(|cell| notation.learn(cell));
        notation.read(text).ok()
    }

    #[test]
    fn a_number_is_read_in_any_plain_notation() {
        for text in ["-1234.5", "-1234,5", "-1.234,5", "-1,234.5", "\u{2212}1 234,5", "-1.2345E3"] {
            assert_eq!(read(b';', "", text), Some(-1234.5), "{text}");
        }
        for text in ["", "1.2.3", "12 5", "NaN", "inf", "3 m"] {
            assert_eq!(read(b';', "", text), None, "{text}");
        }
    }

    #[test]
    fn three_digits_after_a_mark_are_decimals_only_if_the_file_agrees() {
        assert_eq!(read(b';', "0,5", "1,234"), Some(1.234));
        assert_eq!(read(b',', "0.5", "1.234"), Some(1.234));
        assert_eq!(read(b';', "0,5", "1.234"), None);
        assert_eq!(read(b'\t', "0.5", "1,234"), None);
        assert_eq!(read(b',', "", "1,234"), None);
    }
}
