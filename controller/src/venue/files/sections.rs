//! `[[section]]`: whose a section is and whether it stands, by its label.

use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::description::Source;
use super::layout::Draft;
use super::seat_list;
use crate::venue::{Accommodation, Cause, FileError};

#[derive(Deserialize, Serialize)]
#[serde(untagged, expecting = "a section's name, in quotes")]
pub enum Name {
    Text(String),
    Number(i64),
}

impl Name {
    pub fn text(&self) -> String {
        match self {
            Self::Text(text) => text.trim().to_owned(),
            Self::Number(number) => number.to_string(),
        }
    }
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct SectionEntry {
    pub labels: Vec<Name>,
    pub team: Option<String>,
    pub standing: Option<bool>,
    pub terrace: Option<bool>,
}

/// What the keys `standing` and `terrace` say, if either is given.
pub fn accommodation(
    standing: Option<bool>,
    terrace: Option<bool>,
) -> Result<Option<Accommodation>, Cause> {
    match (standing, terrace) {
        (None, None) => Ok(None),
        (Some(false), Some(true)) => {
            Err(Cause::Value("a terrace has no seats, so leave `standing = false` out".to_owned()))
        }
        (_, Some(true)) => Ok(Some(Accommodation::Terrace)),
        (Some(true), _) => Ok(Some(Accommodation::Standing)),
        _ => Ok(Some(Accommodation::Seated)),
    }
}

/// Every seat must be in the draft by now. A later entry overrides what it states.
pub fn mark(
    entries: &[Spanned<SectionEntry>],
    source: Source,
    draft: &mut Draft,
) -> Result<(), FileError> {
    let known = if entries.is_empty() { Default::default() } else { draft.section_labels() };
    let mark = |entry: &SectionEntry| {
        let team = entry.team.as_deref().map(seat_list::team).transpose()?;
        let accommodation = accommodation(entry.standing, entry.terrace)?;
        for text in entry.labels.iter().map(Name::text) {
            let label = draft.venue.labels.intern(&text);
            if !known.contains(&label) {
                return Err(Cause::Value(format!("no section is labelled `{text}`")));
            }
            draft.teams.extend(team.map(|team| (label, team)));
            draft.accommodation.extend(accommodation.map(|it| (label, it)));
        }
        Ok(())
    };
    source.each(entries, mark).map(drop)
}
