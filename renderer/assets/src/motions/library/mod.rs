//! Every body motion's keys, by the name that it has in the catalogue.

mod cheering;
mod dancing;
mod holds;
mod moving;
mod seated;
mod standing;
mod supporting;
mod terrace;

use super::keying::Keys;

type Table = &'static [(&'static str, Keys)];

const TABLES: [Table; 7] = [
    seated::MOTIONS,
    standing::MOTIONS,
    cheering::MOTIONS,
    moving::MOTIONS,
    terrace::MOTIONS,
    supporting::MOTIONS,
    dancing::MOTIONS,
];

pub fn all() -> impl Iterator<Item = &'static (&'static str, Keys)> {
    TABLES.into_iter().flatten()
}

pub fn find(name: &str) -> Option<&'static Keys> {
    all().find(|row| row.0 == name).map(|row| &row.1)
}
