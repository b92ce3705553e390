//! What a walker is doing on a floor, and in a passage.

use glam::Vec2;

use super::turn::Turn;
use super::walker::Walker;
use crate::navigation::Portal;

/// What all walkways need to know of a walker's stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WalkerActivity {
    Outside,
    /// Getting up, or waiting for their row to clear.
    AtSeat,
    Walking,
    Queueing,
    Stationed,
}

pub trait State: Copy + Send {
    /// That of someone who is handed to this kind of walkway.
    fn of(whereabouts: Whereabouts) -> Option<Self>;

    fn activity(&self) -> WalkerActivity;

    /// Seconds that run down to zero.
    fn timers(&mut self) -> [&mut f32; 2];

    /// The door of a row that they have yet to get out of.
    fn door_ahead(&self) -> Option<u32> {
        None
    }

    /// Their state on the floor past a portal.
    fn onto_floor(self, index: u32, portal: &Portal) -> OnFloor;
}

#[derive(Clone, Copy, Debug)]
pub enum Whereabouts {
    Floor(OnFloor),
    Passage(InPassage),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FloorStage {
    #[default]
    Free,
    Queueing {
        counter: u8,
        till: u8,
        place: u8,
    },
    /// Standing where they were told to.
    Stationed,
    /// Behind a counter.
    Serving {
        counter: u8,
        till: u8,
    },
}

/// What a walker on a floor is making for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Target {
    #[default]
    Undecided,
    Portal(u32),
    Counter(u8),
    Spot,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct OnFloor {
    pub stage: FloorStage,
    pub target: Target,
    /// The next corner on the way there, and the metres left from there on.
    pub turn: Option<Turn>,
    pub beyond: f32,
    /// The portal that leads back, which they are loath to take.
    pub came_by: Option<u32>,
    /// Their smoothed intent, and their last velocity that was not zero.
    pub smoothed_direction: Vec2,
    pub last_move: Vec2,
    /// The metres gained toward their target since they last stalled.
    pub gained: f32,
    /// Seconds left: until they choose their target again, and of standing still.
    pub rethink: f32,
    pub pause: f32,
}

impl State for OnFloor {
    fn of(whereabouts: Whereabouts) -> Option<Self> {
        if let Whereabouts::Floor(state) = whereabouts { Some(state) } else { None }
    }

    fn activity(&self) -> WalkerActivity {
        match self.stage {
            FloorStage::Free => WalkerActivity::Walking,
            FloorStage::Queueing { .. } => WalkerActivity::Queueing,
            FloorStage::Stationed | FloorStage::Serving { .. } => WalkerActivity::Stationed,
        }
    }

    fn timers(&mut self) -> [&mut f32; 2] {
        [&mut self.rethink, &mut self.pause]
    }

    fn onto_floor(self, index: u32, portal: &Portal) -> Self {
        // Someone who was pushed over a border may well want to go back.
        let came_by = (self.target == Target::Portal(index)).then_some(portal.reverse as u32);
        Self { stage: FloorStage::Free, target: Target::Undecided, came_by, ..self }
    }
}

impl Walker<OnFloor> {
    pub fn enter(&mut self, stage: FloorStage) {
        (self.state.stage, self.errand.is_handing) = (stage, false);
        self.start_stage();
    }
}

/// Where a step across an aisle leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Across {
    OutOfRow,
    IntoRow,
    /// Into a lane that runs the other way.
    UTurn,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LaneStage {
    /// In the street, unseen.
    #[default]
    Outside,
    /// At their seat, until they are up and the row is free.
    Standing,
    LeavingRow,
    EnteringRow,
    /// Until there is a gap to step through.
    Waiting(Across),
    Crossing(Across),
    InLane,
}

impl LaneStage {
    /// Whether the walker has yet to get out of their row.
    pub fn is_leaving_a_row(self) -> bool {
        matches!(self, Self::Standing | Self::LeavingRow | Self::Waiting(Across::OutOfRow))
    }

    pub fn holds_a_lane(self) -> bool {
        matches!(
            self,
            Self::InLane | Self::Crossing(_) | Self::Waiting(Across::IntoRow | Across::UTurn)
        )
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct InPassage {
    pub stage: LaneStage,
    /// In a row: its door, and the next seat to pass.
    pub door: u32,
    pub waypoint: u32,
    /// Their lane, the end that they make for, and whether they are past the first meter.
    pub lane: u8,
    pub toward: u8,
    pub metered: bool,
    /// A vendor's seconds left: until they next cry their wares, and of a sale.
    pub cry: f32,
    pub sale: f32,
}

impl InPassage {
    pub fn at_seat(seat: u32, door: u32) -> Self {
        Self { stage: LaneStage::Standing, door, waypoint: seat, ..Self::default() }
    }

    pub fn in_lane(lane: u8, toward: u8) -> Self {
        Self { stage: LaneStage::InLane, lane, toward, ..Self::default() }
    }
}

impl State for InPassage {
    fn of(whereabouts: Whereabouts) -> Option<Self> {
        if let Whereabouts::Passage(state) = whereabouts { Some(state) } else { None }
    }

    fn activity(&self) -> WalkerActivity {
        match self.stage {
            LaneStage::Outside => WalkerActivity::Outside,
            LaneStage::Standing => WalkerActivity::AtSeat,
            _ => WalkerActivity::Walking,
        }
    }

    fn timers(&mut self) -> [&mut f32; 2] {
        [&mut self.cry, &mut self.sale]
    }

    fn door_ahead(&self) -> Option<u32> {
        self.stage.is_leaving_a_row().then_some(self.door)
    }

    fn onto_floor(self, _: u32, portal: &Portal) -> OnFloor {
        OnFloor {
            smoothed_direction: portal.outward,
            came_by: Some(portal.reverse as u32),
            ..OnFloor::default()
        }
    }
}

impl Walker<InPassage> {
    pub fn enter(&mut self, stage: LaneStage) {
        self.state.stage = stage;
        self.start_stage();
    }
}
