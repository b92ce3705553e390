//! Every body motion's keys, by the name that it has in the catalogue.

mod cheering;
mod holds;
mod moving;
mod seated;
mod standing;

use super::keying::Keys;

type Table = &'static [(&'static str, Keys)];

const TABLES: [Table; 4] = [seated::MOTIONS, standing::MOTIONS, cheering::MOTIONS, moving::MOTIONS];

pub fn all() -> impl Iterator<Item = &'static (&'static str, Keys)> {
    TABLES.into_iter().flatten()
}

pub fn find(name: &str) -> Option<&'static Keys> {
    all().find(|row| row.0 == name).map(|row| &row.1)
}
