//! What zones and the host send to zones.

use glam::Vec2;

use crate::behaviour::News;
use crate::behaviour::wave::{Riser, Wave};
use crate::ids::{WalkwayId, ZoneId};
use crate::place::Area;
use crate::record::SpectatorId;
use crate::time::WrappingMillis;
use crate::walking::Traveller;

#[derive(Clone, Debug)]
pub enum Message {
    /// To every zone, or to some sections. It is for the seats in `area`.
    News { news: News, at: WrappingMillis, area: Area },
    /// To a section: the person in this slot starts a wave.
    StartWave { slot: u8, wave: Wave, at: WrappingMillis },
    /// To a section: someone nearby has risen for a wave.
    Rose(Riser),
    /// The zone that gets this owns the person from now on.
    Handover(Traveller),
    /// To a section: this ticket holder has left the venue.
    Gone { person: SpectatorId, for_good: bool },
    /// The same, for someone who is still in sight at a gate. The section shows them from now on.
    WalkedOut(Traveller),
    /// To a section: someone has left a row by this door.
    Cleared { door: u32 },
    /// To a section: someone is about to pass this seat.
    Tuck { seat: u32 },
    /// To a section: a vendor is coming to this door.
    VendorCry { door: u32 },
    /// To a section: the vendor has served this seat.
    Served { seat: u32 },
    /// To an aisle: this seat wants the vendor.
    Call { id: SpectatorId, seat: u32, position: Vec2 },
    /// To a passage: people are waiting to walk toward this end.
    EntryRequest { toward: usize, people: u32 },
    /// To an exit and the router.
    Gate { exit: WalkwayId, open: bool },
    #[cfg(test)]
    Panic,
}

#[derive(Clone, Debug)]
pub struct Envelope {
    /// None is every zone. Only the host sends those.
    pub to: Option<ZoneId>,
    pub from: ZoneId,
    /// How many messages the sender had sent before it in the tick.
    pub order: u32,
    pub message: Message,
}
