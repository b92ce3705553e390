//! The motions that one model has for getting about and for waiting, found by their moods.

use super::{Flight, Gait};
use crate::catalogue::{Catalogue, FaceId, Fit, Group, Model, Motion, MotionId, Posture, Treads};

/// The most ways of waiting that a model uses.
const STANCES: usize = 12;
/// A gait is not used on steps that differ from its own by more than this, in metres.
const WORST_FIT: f32 = 0.3;

/// What every step reads comes first, in one cache line.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub struct Gaits {
    pub(super) height: f32,
    pub idle: MotionId,
    /// By [`Gait`].
    pub(super) moving: [MotionId; 5],
    /// Taking a cup over a counter, standing with it, and walking with it.
    pub(super) taking: MotionId,
    pub(super) holding: MotionId,
    pub(super) carrying: MotionId,
    /// Behind a counter: waiting, and handing a cup over.
    pub(super) serving: Option<[MotionId; 2]>,
    /// The only gait of a vendor, who has a tray.
    pub(super) vending: Option<MotionId>,
    /// In the seat: making room, calling a vendor, and drinking.
    pub tuck: Option<MotionId>,
    pub call: Option<MotionId>,
    pub drink: Option<MotionId>,
    pub(super) stand_up: Option<MotionId>,
    /// To the left, and to the right.
    pub(super) chatting: [Option<MotionId>; 2],
    /// At rest, smiling, talking and laughing.
    pub(super) faces: [FaceId; 4],
    /// Round and round, to fill the list.
    pub(super) waiting: [MotionId; STANCES],
    /// Up, and down.
    on_steps: [Box<[(MotionId, Treads)]>; 2],
}

impl Gaits {
    /// None for a model that cannot stand or cannot walk.
    pub fn of(model: &Model, catalogue: &Catalogue) -> Option<Self> {
        use Posture::{Seated, Standing, Walking};
        let own = || {
            let rows = catalogue.motions.iter().enumerate().filter(|(_, it)| it.suits(model));
            rows.map(|(row, motion)| (MotionId(row as u16), motion))
        };
        let all = |posture: Posture, mood: &'static str| {
            own().filter(move |(_, it)| {
                (it.from, it.to, it.looping) == (posture, posture, true)
                    && it.mood == mood
                    && (posture != Walking || it.stride > 0.0)
            })
        };
        let find =
            |posture, mood| all(posture, mood).find(|it| it.1.variant.is_none()).map(|it| it.0);
        let (on_duty, vending) = match model.group {
            Group::Vendor => ("vendor_call", find(Walking, "walk_vendor")),
            Group::Guard => ("guard", None),
            _ => ("idle", None),
        };
        let idle = find(Standing, on_duty).or(find(Standing, "idle"))?;
        let walk = find(Walking, "walk").or(vending)?;
        let gait = |mood| find(Walking, mood).unwrap_or(walk);
        let stands_up = |it: &Motion| (it.from, it.to) == (Seated, Standing);
        // The first idle motion has hanging arms, which would be dull in a whole aisle.
        let waiting = all(Standing, "idle").skip(1).chain(all(Standing, "queue"));
        let waiting = Vec::from_iter(waiting.map(|it| it.0));
        let on_steps = ["stairs_up", "stairs_down"].map(|mood| {
            let fitted = all(Walking, mood).filter_map(|(id, motion)| match motion.fit()? {
                Fit::Treads(treads) => Some((id, treads)),
                Fit::Sitting(_) => None,
            });
            fitted.collect()
        });
        Some(Self {
            idle,
            stand_up: own().find(|it| stands_up(it.1)).map(|it| it.0),
            tuck: find(Seated, "tuck"),
            call: find(Seated, "call"),
            drink: find(Seated, "drink"),
            waiting: std::array::from_fn(|nth| *waiting.iter().cycle().nth(nth).unwrap_or(&idle)),
            chatting: ["chat_left", "chat_right"].map(|mood| find(Standing, mood)),
            faces: ["neutral", "smile", "talk", "laugh"]
                .map(|it| catalogue.face(it).unwrap_or_default()),
            taking: find(Standing, "take").unwrap_or(idle),
            holding: find(Standing, "wait_carrying").unwrap_or(idle),
            carrying: gait("walk_carrying"),
            serving: find(Standing, "attend").zip(find(Standing, "serve")).map(<[_; 2]>::from),
            vending,
            moving: ["walk", "stairs_up", "stairs_down", "sidestep_left", "sidestep_right"]
                .map(gait),
            on_steps,
            height: model.height,
        })
    }

    pub fn can_serve(&self) -> bool {
        self.serving.is_some()
    }

    /// Their walk, and its stride in metres.
    pub fn on_the_level(&self, catalogue: &Catalogue) -> (MotionId, f32) {
        let walk = self.moving[Gait::Level as usize];
        (walk, catalogue.motions[walk.index()].stride * self.height)
    }

    /// The gait that is cut for steps most like these, and the treads in its loop.
    pub(super) fn fitted_to(&self, flight: Flight) -> Option<(MotionId, u8)> {
        let misfit =
            |it: &Treads| (it.going - flight.going).abs() + (it.rise - flight.rise.abs()).abs();
        let fitted = self.on_steps[usize::from(flight.rise.is_sign_negative())].iter();
        let (id, treads) = fitted.min_by_key(|it| misfit(&it.1).to_bits())?;
        (misfit(treads) < WORST_FIT).then_some((*id, treads.per_loop))
    }
}
