//! A choice among the rows of a table: models, motions, LODs and the like.

use std::str::FromStr;

use anyhow::{Result, bail};

/// An error lists at most this many names.
const MOST_LISTED: usize = 16;

/// `all`, or a list with commas of names, numbers, and starts of names that end in `*`.
#[derive(Clone, Debug)]
pub struct Pick(Vec<String>);

impl FromStr for Pick {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let items: Vec<_> = text.split(',').map(|item| item.trim().to_owned()).collect();
        if items.iter().any(String::is_empty) {
            return Err("give a name, a number or all; several go with commas between");
        }
        Ok(Self(items))
    }
}

impl Pick {
    /// The rows that it names, in its own order. `kind` is what an error calls one of them.
    pub fn rows(&self, kind: &str, names: &[String]) -> Result<Vec<usize>> {
        let mut rows = Vec::new();
        for item in &self.0 {
            let start = item.strip_suffix('*').or((item == "all").then_some(""));
            let before = rows.len();
            rows.extend((0..names.len()).filter(|&row| match start {
                Some(start) => names[row].starts_with(start),
                None => names[row] == *item,
            }));
            if rows.len() == before {
                let Some(row) = item.parse().ok().filter(|&row| row < names.len()) else {
                    bail!("there is no {kind} '{item}'; {}", advice(item, names));
                };
                rows.push(row);
            }
        }
        Ok(rows)
    }
}

fn advice(item: &str, names: &[String]) -> String {
    let Some(last) = names.len().checked_sub(1) else { return "the pack has none".to_owned() };
    if names[last] == last.to_string() {
        return format!("give a number from 0 to {last}, or all");
    }
    let mut names: Vec<_> = names.iter().map(String::as_str).collect();
    names.dedup();
    let shared = |name: &str| name.bytes().zip(item.bytes()).take_while(|(a, b)| a == b).count();
    names.sort_by_key(|name| std::cmp::Reverse((name.contains(item), shared(name))));
    let some = if names.len() > MOST_LISTED { "a name such as" } else { "one of" };
    names.truncate(MOST_LISTED);
    format!("give all, a number from 0 to {last}, or {some} {}", names.join(", "))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows(text: &str) -> Result<Vec<usize>> {
        let names = ["sit", "sit_clap", "walk"].map(String::from);
        text.parse::<Pick>().map_err(anyhow::Error::msg)?.rows("motion", &names)
    }

    #[test]
    fn rows_are_picked_by_name_number_or_start() -> Result<()> {
        assert_eq!(rows("walk, 0")?, [2, 0]);
        assert_eq!(rows("sit")?, [0]);
        assert_eq!(rows("sit*")?, [0, 1]);
        assert_eq!(rows("all")?, [0, 1, 2]);
        assert!(rows("sit,").is_err() && rows("3").is_err());
        Ok(())
    }

    #[test]
    fn a_wrong_name_is_answered_with_the_nearest_first() {
        let message = rows("clap").unwrap_err().to_string();
        assert!(message.ends_with("0 to 2, or one of sit_clap, sit, walk"), "{message}");
    }
}
