//! What zones and the host send to zones.

use std::sync::Arc;

use super::ZoneId;
use crate::behaviour::cards::CardStunt;
use crate::behaviour::wave::{Riser, Wave};
use crate::behaviour::{Direction, PlayFacts};
use crate::casting::Spectator;
use crate::catalogue::Team;
use crate::order::Order;
use crate::record::SpectatorId;
use crate::time::Moment;
use crate::walking::Note;

/// An event that everyone hears of.
#[derive(Clone, Debug)]
pub enum News {
    Play {
        play: PlayFacts,
        team: Team,
        importance: f32,
    },
    /// A chant of this side has begun, changed or ended.
    Chant(Team),
    RainBegan,
    Cards {
        stunt: Arc<CardStunt>,
        seconds: f32,
    },
}

/// A change of seats.
#[derive(Clone, Copy, Debug)]
pub struct Move {
    /// The seat that they are in.
    pub from: usize,
    /// With their new ticket.
    pub spectator: Spectator,
    pub seed: u64,
}

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "a box would allocate for each handover")]
pub enum Message {
    News {
        news: News,
        at: Moment,
    },
    StartWave {
        slot: u8,
        wave: Wave,
        at: Moment,
    },
    Rose(Riser),
    /// By slot.
    Direct(Vec<(u8, Direction)>),
    Order {
        person: SpectatorId,
        order: Order,
    },
    Admit {
        spectator: Spectator,
        slot: u8,
        seed: u64,
    },
    Dismiss(SpectatorId),
    /// To every zone, so that it comes before any other order of its tick.
    Moves(Arc<[Move]>),
    Walking(Note),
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
