//! The TOML file of `--teams`.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use stadium_controller::catalogue::{Catalogue, Team};
use toml::Spanned;

use super::canvas::Colour;
use super::{Identity, Placard, Player, Teams};
use crate::image::Image;
use crate::lettering::Lettering;

/// A placard that ends in one of these names a file. Only the first is read; the rest are refused
/// for what they are, and not lettered onto a board.
const PICTURE_ENDINGS: [&str; 7] = [".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".bmp"];

/// A teams file that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{}: {cause}", path.display(), line.map(|line| format!(", line {line}")).unwrap_or_default())]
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
        let whole_file = |cause| TeamsError { path: path.to_owned(), line: None, cause };
        let bytes = std::fs::read(path).map_err(|error| whole_file(error.to_string()))?;
        let text = decode(&bytes).ok_or_else(|| whole_file("save it as UTF-8 text".to_owned()))?;
        let reader = Reader { path, text: &text, catalogue };
        let file: File = toml::from_str(&text).map_err(|error| {
            reader.fault(error.span().unwrap_or_default(), error.message().trim_end().to_owned())
        })?;
        if file.home.is_none() && file.away.is_none() {
            return Err(whole_file("it has neither a [home] nor an [away] table".to_owned()));
        }
        let mut teams = Self::default();
        for (side, entry) in Team::ALL.into_iter().zip([file.home, file.away, file.neutral]) {
            if let Some(entry) = entry {
                teams[side] = reader.identity(entry)?;
            }
        }
        Ok(teams)
    }
}

/// UTF-8, or the UTF-16 that some Windows tools write.
fn decode(bytes: &[u8]) -> Option<String> {
    let wide = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16(&rest.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>()).ok()
    };
    match bytes {
        [0xff, 0xfe, rest @ ..] => wide(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => wide(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => String::from_utf8(rest.to_vec()).ok(),
    }
}

struct Reader<'a> {
    path: &'a Path,
    text: &'a str,
    catalogue: &'a Catalogue,
}

impl Reader<'_> {
    fn identity(&self, entry: Entry) -> Result<Identity, TeamsError> {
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
            for placard in placards {
                team.placards.push((kind.get_ref().clone(), self.placard(placard)?));
            }
        }
        Ok(team)
    }

    fn placard(&self, text: &Text) -> Result<Placard, TeamsError> {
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
        let digits = given.strip_prefix('#').unwrap_or(given).chars().map(|c| c.to_digit(16));
        match digits.collect::<Option<Vec<_>>>().as_deref() {
            Some(&[r, g, b]) if given.starts_with('#') => {
                Ok([r, g, b].map(|digit| digit as u8 * 17))
            }
            Some(six @ [_, _, _, _, _, _]) => {
                Ok([0, 2, 4].map(|n| (six[n] * 16 + six[n + 1]) as u8))
            }
            _ => Err(self
                .fault(text.span(), format!("'{given}' is no colour; write it like \"#c82428\""))),
        }
    }

    fn picture(&self, file: &Text) -> Result<Image, TeamsError> {
        // A file written on Windows must work everywhere.
        let path = self.path.with_file_name("").join(self.filled(file)?.replace('\\', "/"));
        crate::png_file::read(&path).map_err(|cause| {
            self.fault(file.span(), format!("cannot read {}: {cause}", path.display()))
        })
    }

    fn filled<'t>(&self, text: &'t Text) -> Result<&'t str, TeamsError> {
        let trimmed = Some(text.get_ref().trim()).filter(|trimmed| !trimmed.is_empty());
        trimmed.ok_or_else(|| self.fault(text.span(), "this value is empty".to_owned()))
    }

    fn writable(&self, words: &str, span: Range<usize>, fix: &str) -> Result<(), TeamsError> {
        Lettering::missing(words).map_or(Ok(()), |letter| {
            Err(self.fault(span, format!("the built-in font has no '{letter}'; {fix}")))
        })
    }

    fn fault(&self, span: Range<usize>, cause: String) -> TeamsError {
        let line = self.text.bytes().take(span.start).filter(|&byte| byte == b'\n').count() + 1;
        TeamsError { path: self.path.to_owned(), line: Some(line), cause }
    }
}
