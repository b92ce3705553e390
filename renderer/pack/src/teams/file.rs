//! The TOML file of `--teams`.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use stadium_controller::Sport;
use stadium_controller::catalogue::{Catalogue, Team};
use stadium_table::{line_at, named_by, parse_toml, read_toml};
use toml::Spanned;

use super::{Identity, Placard, Player, Teams};
use crate::canvas::Colour;
use crate::image::{Image, hex_colour};
use crate::lettering::Lettering;

/// A placard that ends in one of these names a file. Only the first is read; the rest are refused
/// for what they are, and not lettered onto a board.
const PICTURE_ENDINGS: [&str; 7] = [".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".bmp"];
/// In a name or a slogan.
const MOST_LETTERS: usize = 200;
/// Of one kind, for one team. Each may be a large picture.
const MOST_PLACARDS: usize = 16;

/// A teams file that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{}: {cause}", path.display(), line.map(|line| format!(", line {line}")).unwrap_or_default())]
#[non_exhaustive]
pub struct TeamsError {
    /// The teams file.
    pub path: PathBuf,
    /// Counted from 1, where the fault has a place.
    pub line: Option<usize>,
    /// What is wrong.
    pub cause: String,
}

type Text = Spanned<String>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    home: Option<Entry>,
    away: Option<Entry>,
    neutral: Option<Entry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    name: Text,
    short_name: Option<Text>,
    primary: Text,
    secondary: Text,
    logo: Option<Text>,
    wordmark: Option<Text>,
    #[serde(default)]
    players: Vec<Spanned<Player>>,
    #[serde(default)]
    placards: BTreeMap<Text, Vec<Text>>,
}

impl Teams {
    /// Reads a teams file, and the PNGs that it names relative to its own folder. A side that it
    /// leaves out keeps its default. The catalogue says what kinds of placard there are.
    pub fn load(path: &Path, catalogue: &Catalogue) -> Result<Self, TeamsError> {
        Self::load_with_files(path, catalogue).map(|(teams, _)| teams)
    }

    /// Like [`load`](Self::load), and also returns every file that it opened, for a host that
    /// watches them or must not write over them.
    pub fn load_with_files(
        path: &Path,
        catalogue: &Catalogue,
    ) -> Result<(Self, Vec<PathBuf>), TeamsError> {
        Self::default().with_file(path, catalogue)
    }

    /// Like [`load_with_files`](Self::load_with_files), but a side that the file leaves out stays as
    /// it is here, and so does the style of the art. At a concert all follow the band, so such a
    /// side is the file's `[home]`.
    pub fn with_file(
        mut self,
        path: &Path,
        catalogue: &Catalogue,
    ) -> Result<(Self, Vec<PathBuf>), TeamsError> {
        let whole_file = |cause| TeamsError { path: path.to_owned(), line: None, cause };
        let unread = |error: stadium_table::Error| TeamsError {
            line: error.line,
            ..whole_file(error.problem.to_string())
        };
        let text = read_toml(path).map_err(unread)?;
        let mut reader = Reader { path, text: &text, catalogue, opened: vec![path.to_owned()] };
        let file: File = parse_toml(&text).map_err(unread)?;
        if file.home.is_none() && file.away.is_none() {
            return Err(whole_file("it has neither a [home] nor an [away] table".to_owned()));
        }
        for (side, entry) in Team::ALL.into_iter().zip([file.home, file.away, file.neutral]) {
            if let Some(entry) = entry {
                self[side] = reader.identity(entry)?;
            } else if self.sport == Sport::Concert {
                self[side] = self[Team::Home].clone();
            }
        }
        Ok((self, reader.opened))
    }
}

struct Reader<'a> {
    path: &'a Path,
    text: &'a str,
    catalogue: &'a Catalogue,
    opened: Vec<PathBuf>,
}

impl Reader<'_> {
    fn identity(&mut self, entry: Entry) -> Result<Identity, TeamsError> {
        let name = self.filled(&entry.name)?;
        let short = entry.short_name.as_ref().map(|short| self.filled(short)).transpose()?;
        let short = short.or(name.split_whitespace().last()).unwrap_or(name);
        if entry.logo.is_none() || entry.wordmark.is_none() {
            let span = entry.short_name.as_ref().unwrap_or(&entry.name).span();
            self.writable(
                short,
                span,
                "give a `short_name`, or both a `logo` and a `wordmark` PNG",
            )?;
        }
        let (primary, secondary) = (self.colour(&entry.primary)?, self.colour(&entry.secondary)?);
        let mut team = Identity::called(name, short, primary, secondary);
        if let Some(logo) = &entry.logo {
            team.logo = self.picture(logo)?;
        }
        team.wordmark = entry.wordmark.as_ref().map(|file| self.picture(file)).transpose()?;
        for player in &entry.players {
            self.writable(&player.get_ref().name, player.span(), "spell the name without it")?;
        }
        if !entry.players.is_empty() {
            team.players = entry.players.into_iter().map(Spanned::into_inner).collect();
        }
        for (kind, placards) in &entry.placards {
            self.known_kind(kind)?;
            if let Some(extra) = placards.get(MOST_PLACARDS) {
                let cause = format!("the limit is {MOST_PLACARDS} placards of a kind");
                return Err(self.fault(extra.span(), cause));
            }
            for placard in placards {
                team.placards.push((kind.get_ref().clone(), self.placard(placard)?));
            }
        }
        Ok(team)
    }

    fn placard(&mut self, text: &Text) -> Result<Placard, TeamsError> {
        let words = self.filled(text)?;
        if PICTURE_ENDINGS.iter().any(|ending| words.to_lowercase().ends_with(ending)) {
            return self.picture(text).map(Placard::Picture);
        }
        self.writable(words, text.span(), "give this placard as a PNG")?;
        Ok(Placard::Slogan(words.to_owned()))
    }

    fn known_kind(&self, kind: &Text) -> Result<(), TeamsError> {
        let mut kinds: Vec<_> =
            self.catalogue.patterns.iter().map(|p| p.placard.as_str()).collect();
        kinds.sort_unstable();
        kinds.dedup();
        if kinds.contains(&kind.get_ref().as_str()) {
            return Ok(());
        }
        let (name, kinds) = (kind.get_ref(), kinds.join(", "));
        Err(self.fault(kind.span(), format!("'{name}' is no kind of placard; use one of {kinds}")))
    }

    fn colour(&self, text: &Text) -> Result<Colour, TeamsError> {
        let given = text.get_ref().trim();
        hex_colour(given).ok_or_else(|| {
            self.fault(text.span(), format!("'{given}' is no colour; write it like \"#c82428\""))
        })
    }

    fn picture(&mut self, file: &Text) -> Result<Image, TeamsError> {
        let path = named_by(self.path, self.filled(file)?);
        self.opened.push(path.clone());
        Image::read_png(&path).map_err(|cause| {
            self.fault(file.span(), format!("cannot read {}: {cause}", path.display()))
        })
    }

    fn filled<'t>(&self, text: &'t Text) -> Result<&'t str, TeamsError> {
        let trimmed = Some(text.get_ref().trim()).filter(|trimmed| !trimmed.is_empty());
        trimmed.ok_or_else(|| self.fault(text.span(), "this value is empty".to_owned()))
    }

    fn writable(&self, words: &str, span: Range<usize>, fix: &str) -> Result<(), TeamsError> {
        if words.chars().count() > MOST_LETTERS {
            return Err(
                self.fault(span, format!("this is over the limit of {MOST_LETTERS} letters"))
            );
        }
        Lettering::missing(words).map_or(Ok(()), |letter| {
            Err(self.fault(span, format!("the built-in font has no '{letter}'; {fix}")))
        })
    }

    fn fault(&self, span: Range<usize>, cause: String) -> TeamsError {
        TeamsError { path: self.path.to_owned(), line: Some(line_at(self.text, span.start)), cause }
    }
}
