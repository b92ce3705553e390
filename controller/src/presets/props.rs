//! The built-in props and their object ids.

use crate::catalogue::{Prop, PropSet};

pub const MEGAPHONE: PropSet = PropSet::of(1);
pub const STICKS: PropSet = PropSet::of(2);
pub const FLAG: PropSet = PropSet::of(3);
pub const TOWEL: PropSet = PropSet::of(4);
pub const PLACARD: PropSet = PropSet::of(5);
pub const CUP: PropSet = PropSet::of(6);
pub const FOOD: PropSet = PropSet::of(7);
pub const PHONE: PropSet = PropSet::of(8);
pub const PONCHO: PropSet = PropSet::of(9);
pub const TRAY: PropSet = PropSet::of(10);
pub const CARD: PropSet = PropSet::of(11);
pub const SCARF: PropSet = PropSet::of(12);
pub const PHONE_LIGHT: PropSet = PropSet::of(13);

type Names = &'static [(&'static str, PropSet)];

/// In every catalogue.
pub const BALLPARK: Names = &[
    ("megaphone", MEGAPHONE),
    ("thunder_sticks", STICKS),
    ("flag", FLAG),
    ("towel", TOWEL),
    ("placard", PLACARD),
    ("cup", CUP),
    ("food", FOOD),
    ("phone", PHONE),
    ("poncho", PONCHO),
    ("tray", TRAY),
    ("card", CARD),
];

/// In every catalogue but baseball's.
pub const SHOWS: Names = &[("scarf", SCARF), ("phone_light", PHONE_LIGHT)];

pub fn props(names: Names) -> Vec<Prop> {
    names.iter().map(|&(name, set)| Prop::new(name, set.0.trailing_zeros() as u8)).collect()
}
