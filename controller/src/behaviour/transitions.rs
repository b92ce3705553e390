//! The motions that lead from one act to the next, found by their moods.

use crate::catalogue::{Catalogue, Motion, MotionId, Posture, PropSet};
use crate::population::{Requirement, Traits};
use crate::random::Random;
use crate::state::Clock;

/// Into and out of a motion that plays once, whose ends are near the resting pose.
pub const ONE_SHOT_FADE_SECONDS: f32 = 0.2;
/// Half way through a fetch the hands are out of sight, and a prop comes or goes.
const HANDS_DOWN: f32 = 0.5;

/// Motions, each with who may play it.
#[derive(Debug, Default)]
pub struct Candidates(pub Vec<(Requirement, MotionId)>);

impl Candidates {
    fn of(catalogue: &Catalogue, is_wanted: impl Fn(&Motion) -> bool) -> Self {
        let rows = catalogue.motions.iter().enumerate().filter(|(_, motion)| is_wanted(motion));
        Self(rows.map(|(row, it)| (Requirement::of_motion(it), MotionId(row as u16))).collect())
    }

    /// Any that suits a person.
    pub fn pick(&self, traits: Traits, random: &mut Random) -> Option<MotionId> {
        random.weighted(&self.0, |it| f32::from(it.0.admits(traits))).map(|it| it.1)
    }
}

#[derive(Debug)]
pub struct Transitions {
    /// From one posture to another.
    postures: Vec<([Posture; 2], Requirement, MotionId)>,
    /// Out of the seat, with the arms rising.
    pub leaps: Candidates,
    /// The first cheer, with both arms up.
    pub exults: Candidates,
    /// For two side by side: the one whose partner is on their left, and that partner.
    pairs: Vec<[(Requirement, MotionId); 2]>,
    /// Each with the props that it is made for. One for none serves the rest.
    fetches: Vec<(Posture, PropSet, MotionId)>,
    /// By motion.
    is_fetch: Vec<bool>,
    /// The props with a fetch of their own, which are not held through other motions.
    stowed: PropSet,
}

impl Transitions {
    pub fn new(catalogue: &Catalogue) -> Self {
        use Posture::{Seated, Standing};
        let motion = |id: MotionId| &catalogue.motions[id.index()];
        let once = |mood: &str, postures: [Posture; 2]| {
            Candidates::of(catalogue, |it| {
                !it.looping && it.mood == mood && [it.from, it.to] == postures
            })
        };
        let changes = Candidates::of(catalogue, |it| it.from != it.to).0.into_iter();
        let [lefts, rights] = ["pair_left", "pair_right"].map(|mood| once(mood, [Standing; 2]).0);
        let fetches = [Seated, Standing].into_iter().flat_map(|posture| {
            once("fetch", [posture; 2])
                .0
                .into_iter()
                .map(move |it| (posture, motion(it.1).props, it.1))
        });
        let fetches = Vec::from_iter(fetches);
        let mut is_fetch = vec![false; catalogue.motions.len()];
        fetches.iter().for_each(|fetch| is_fetch[fetch.2.index()] = true);
        Self {
            postures: changes
                .map(|(who, id)| ([motion(id).from, motion(id).to], who, id))
                .collect(),
            leaps: once("leap", [Seated, Standing]),
            exults: Candidates::of(catalogue, |it| {
                it.looping && (&*it.mood, it.from) == ("exult", Standing)
            }),
            pairs: lefts.into_iter().zip(rights).map(<[_; 2]>::from).collect(),
            stowed: fetches.iter().fold(PropSet::NONE, |all, fetch| all.with(fetch.1)),
            fetches,
            is_fetch,
        }
    }

    /// The motion that takes a person from one posture to another.
    pub fn between(&self, postures: [Posture; 2], traits: Traits) -> Option<MotionId> {
        self.postures.iter().find(|it| it.0 == postures && it.1.admits(traits)).map(|it| it.2)
    }

    /// The motion with which props are picked up or put down.
    pub fn fetch(&self, posture: Posture, props: PropSet) -> Option<MotionId> {
        let serves = |it: &&(Posture, PropSet, MotionId)| it.0 == posture && props.contains(it.1);
        self.fetches.iter().filter(serves).max_by_key(|it| it.1 != PropSet::NONE).map(|it| it.2)
    }

    pub fn is_fetch(&self, motion: MotionId) -> bool {
        self.is_fetch[motion.index()]
    }

    /// Whether these can stay in hand through a motion that is not made for them.
    pub fn can_carry(&self, props: PropSet) -> bool {
        props.without(self.stowed) == props
    }

    /// The seconds until another motion may follow this one. For a loop that is none.
    pub fn seconds_left(&self, motion: MotionId, clock: Clock) -> f32 {
        match self.is_fetch(motion) {
            true => clock.seconds_to(HANDS_DOWN),
            false => clock.seconds_left() - ONE_SHOT_FADE_SECONDS,
        }
    }

    /// A motion for each of two, the first of whom has the second on their left. It is none of those
    /// that are being played `nearby`. Earlier pairs in the catalogue are likelier.
    pub fn pair(
        &self,
        people: [Traits; 2],
        nearby: impl Fn(MotionId) -> bool,
        random: &mut Random,
    ) -> Option<[MotionId; 2]> {
        let suit = |pair: &&[(Requirement, MotionId); 2]| {
            pair.iter()
                .zip(people)
                .all(|(motion, traits)| motion.0.admits(traits) && !nearby(motion.1))
        };
        let count = self.pairs.iter().filter(suit).count();
        let nth = random.below(count).min(random.below(count));
        self.pairs.iter().filter(suit).nth(nth).map(|pair| pair.map(|it| it.1))
    }
}
