//! Every body motion's keys, by the name that it has in the catalogue.

mod cheering;
mod dancing;
mod erupting;
mod fetching;
mod holds;
mod moving;
mod seated;
mod sitting;
mod standing;
mod supporting;
mod terrace;

use stadium_controller::catalogue::{Fit, Motion};

use super::keying::Keys;

type Table = &'static [(&'static str, Keys)];

const TABLES: [Table; 9] = [
    seated::MOTIONS,
    standing::MOTIONS,
    cheering::MOTIONS,
    erupting::MOTIONS,
    fetching::MOTIONS,
    moving::MOTIONS,
    terrace::MOTIONS,
    supporting::MOTIONS,
    dancing::MOTIONS,
];

pub fn all() -> impl Iterator<Item = &'static (&'static str, Keys)> {
    TABLES.into_iter().flatten()
}

/// A variant has the keys of its plain motion.
pub fn keys_of(motion: &Motion) -> Option<Keys> {
    let name = motion.variant.as_ref().map_or(&motion.name, |variant| &variant.of);
    let keys = all().find(|row| row.0 == name)?.1;
    Some(match motion.fit() {
        Some(Fit::Sitting(way)) => Keys { underlay: sitting::underlay(way), ..keys },
        _ => keys,
    })
}
