//! Indices into a venue's tables, and into the list of zones.

use std::ops::Range;

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident),*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub u32);

        impl $name {
            /// The place in the table.
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

ids! {
    /// An index into [`Venue::seats`](crate::venue::Venue::seats).
    SeatId,
    /// An index into [`Venue::sections`](crate::venue::Venue::sections).
    SectionId,
    /// An index into [`Venue::passages`](crate::venue::Venue::passages).
    PassageId,
    /// A passage or a floor. Passages come first, each at its index in the venue.
    WalkwayId,
    /// A zone's place in the fixed order of zones: the sections, the walkways, and the router.
    ZoneId
}

impl SeatId {
    /// The seats in a range of the table, such as a row's or a section's.
    pub fn range(seats: Range<usize>) -> impl ExactSizeIterator<Item = Self> + Clone {
        seats.map(Self::at)
    }

    pub(crate) const fn at(index: usize) -> Self {
        Self(index as u32)
    }
}

impl ZoneId {
    /// The sender of what the host posts.
    pub const HOST: Self = Self(u32::MAX);
}
