//! A whole game, from the gates to the empty park, under a host that does everything at random.

use std::collections::BTreeMap;

use glam::{Mat4, Vec3};

use super::*;
use crate::random::Random;
use crate::venue::{PassageId, SeatId, SectionId};

/// The host does something about this often, in seconds.
const WHIM_SECONDS: f32 = 2.0;
/// Nobody on the move stays within a metre of one spot for this long. When all leave at once, the
/// front rows wait for those behind, for up to the 8 minutes in which the stands must be clear.
const STUCK_SECONDS: f64 = 240.0;
const STUCK_SECONDS_IN_AN_EXODUS: f64 = 480.0;

struct Soak {
    crowd: Crowd,
    random: Random,
    /// Who was in the venue in the last frame, and who has been told to vanish since.
    inside: Vec<bool>,
    emptied: BTreeMap<SpectatorId, u64>,
    /// By id: where each walker last got anywhere, and when.
    progress: Vec<Option<(Vec3, f64)>>,
    doorsteps: Vec<Vec3>,
    last_places: Vec<Vec3>,
    closed_exit: Option<PassageId>,
    whims: u64,
    stuck_seconds: f64,
}

impl Soak {
    fn new(spectators: usize, seed: u64) -> Self {
        let crowd = park(spectators).seed(seed).start_outside(true).build().unwrap();
        let exits = crowd.venue().exits().map(|(_, exit)| exit.corners());
        Self {
            random: Random::new(seed, 0),
            inside: vec![false; crowd.id_count()],
            emptied: BTreeMap::new(),
            progress: vec![None; crowd.id_count()],
            doorsteps: exits.map(|[.., c, d]| c.midpoint(d)).collect(),
            last_places: vec![Vec3::ZERO; crowd.id_count()],
            closed_exit: None,
            whims: 0,
            stuck_seconds: STUCK_SECONDS,
            crowd,
        }
    }

    fn play(&mut self, seconds: f64, mut whim: impl FnMut(&mut Self)) {
        let end = self.crowd.frame().time() + seconds;
        while self.crowd.frame().time() < end {
            let step = match self.random.below(10) {
                0 => 0.0,
                1..4 => self.random.unit(),
                _ => self.random.between([0.004, 0.1]),
            };
            self.crowd.step(step).unwrap();
            self.check();
            while self.random.chance((step + 0.02) / (WHIM_SECONDS + step)) {
                whim(self);
                self.whims += 1;
            }
        }
    }

    fn check(&mut self) {
        let (frame, mut inside) = (self.crowd.frame(), vec![false; self.inside.len()]);
        for record in frame.people().filter(|it| it.is_inside()) {
            let (id, place) = (record.id.index(), record.position);
            assert!(!std::mem::replace(&mut inside[id], true), "{id} is doubled");
            assert!(place.is_finite(), "{record:?}");
            self.last_places[id] = place;
            let progress = self.progress[id].filter(|(from, _)| from.distance(place) < 1.0);
            let (_, since) = *self.progress[id].insert(progress.unwrap_or((place, frame.time())));
            let near = || frame.walkers().filter(|it| it.position.distance(place) < 3.0);
            assert!(
                frame.time() - since < self.stuck_seconds,
                "{id} is stuck since {since} s, among {:#?}",
                Vec::from_iter(
                    near().map(|it| format!("{} {} {:?}", it.id.0, it.position, it.flags))
                )
            );
            self.progress[id].take_if(|_| !record.flags.contains(Flags::WALKING));
        }
        assert!(frame.sections().all(|it| it.excitement.is_finite() && it.loudness.is_finite()));
        self.emptied.retain(|_, when| frame.number() <= *when + 2);
        for id in (0..self.crowd.spectators().len()).filter(|&id| self.inside[id] && !inside[id]) {
            let place = self.last_places[id];
            let left = self.doorsteps.iter().any(|door| door.distance(place) < 8.0);
            let emptied = self.emptied.contains_key(&SpectatorId(id as u32));
            assert!(left || emptied, "{id} was lost at {place} in frame {}", frame.number());
        }
        (0..inside.len()).filter(|&id| !inside[id]).for_each(|id| self.progress[id] = None);
        self.inside = inside;
    }

    fn any_seat(&mut self) -> usize {
        self.random.below(self.crowd.venue().seats.len())
    }

    fn any_view(&mut self) -> Mat4 {
        let seat = self.any_seat();
        let target = self.crowd.venue().seats[seat].position;
        glam::camera::rh::proj::vulkan::perspective(self.random.between([0.1, 1.0]), 1.8, 0.1, 1e3)
            * glam::camera::rh::view::look_at_mat4(Vec3::new(0.0, 2.0, 18.0), target, Vec3::Y)
    }

    fn post_anything(&mut self) {
        let (seat, team) = (self.any_seat(), Team::ALL[self.random.below(3)]);
        let event = match self.random.below(40) {
            0 => Event::Interval,
            1 => Event::Wave { near: self.crowd.venue().seats[seat].position, starters: 35 },
            2..4 => Event::Rain(self.random.chance(0.5)),
            8 => match self.closed_exit.take() {
                Some(passage) => Event::Exit { passage, open: true },
                None => {
                    let exits = Vec::from_iter(self.crowd.venue().exits().map(|exit| exit.0));
                    let passage = *self.closed_exit.insert(exits[self.random.below(exits.len())]);
                    Event::Exit { passage, open: false }
                }
            },
            4..8 => Event::chant(team, 120.0 * self.random.below(2) as f32),
            _ => Event::play(["pitch", "hit", "out", "home_run"][self.random.below(4)], team),
        };
        self.crowd.post(event).unwrap();
    }

    /// A cut, an order, or a change of who has the seats.
    fn command_anything(&mut self) {
        let (seat, view_projection) = (self.any_seat(), self.any_view());
        let (venue, random) = (self.crowd.venue(), &mut self.random);
        let walker = self.crowd.frame().walkers().nth(random.below(30)).copied();
        let anyone = SpectatorId(random.below(self.crowd.spectators().len()) as u32);
        let spectator = walker.filter(|record| !record.flags.contains(Flags::STAFF));
        let (few, place) =
            ([anyone, spectator.map_or(anyone, |it| it.id)], venue.seats[seat].position);
        let people = match random.below(12) {
            0 => Selection::Section(SectionId(random.below(venue.sections.len()) as u32)),
            1..3 => Selection::Region { min: place - 1.5, max: place + 1.5 },
            3..5 => Selection::LargestInView { view_projection, most: random.below(20) },
            _ => Selection::People(&few),
        };
        let catalogue = self.crowd.catalogue();
        let motion = MotionId(random.below(catalogue.motions.len()) as u16);
        let orders = [
            Order::Play(motion, FaceId(1)),
            Order::Look(place),
            Order::Hold(PropSet(1 << random.below(12))),
            Order::Walk(Destination::Concession),
            Order::Walk(Destination::Seat),
            Order::Walk(Destination::Point(walker.map_or(place, |record| record.position))),
            Order::Walk(Destination::NewSeat(SeatId::at(seat))),
            Order::Resume,
            Order::Resume,
        ];
        let crowd = &mut self.crowd;
        let outcome = match random.below(16) {
            0 => crowd.cut(Cut::reacting(people, "home_run", Team::Home)).map(drop),
            1 => crowd.cut(Cut::playing(people, motion, FaceId(0))).map(drop),
            2 => crowd.seat_walkers(people, 2.0).map(drop),
            3 => {
                let now = crowd.frame().number();
                let gone = crowd.dismiss(Selection::People(&few));
                gone.map(|gone| self.emptied.extend(gone.iter().map(|&id| (id, now))))
            }
            4 => crowd
                .admit(&Vec::from_iter(SeatId::range(seat.saturating_sub(20)..seat)), Team::Away)
                .map(drop),
            5 => crowd.thin_outside(random.chance(0.5).then_some(view_projection)),
            6 => crowd.direct(Selection::People(&few), Order::Walk(Destination::Exit)).map(drop),
            _ => crowd.direct(people, orders[random.below(orders.len())]).map(drop),
        };
        assert!(
            matches!(outcome, Ok(()) | Err(Error::SeatTaken(_) | Error::NoFloor(_))),
            "{outcome:?}"
        );
    }

    fn do_anything(&mut self) {
        if self.random.chance(0.3) { self.post_anything() } else { self.command_anything() }
    }
}

/// Returns the bytes that the crowd grew by in the first half of the game, and in the second.
fn soak(spectators: usize, game_seconds: f64, seed: u64) -> [i64; 2] {
    let mut soak = Soak::new(spectators, seed);
    soak.crowd.post(Event::GatesOpen).unwrap();
    let grown = [(); 2].map(|()| {
        allocation_counter::measure(|| soak.play(game_seconds / 2.0, Soak::do_anything))
            .bytes_current
    });
    let inside =
        |soak: &Soak| soak.inside[..soak.crowd.spectators().len()].iter().filter(|&&is| is).count();
    assert!(inside(&soak) > spectators / 2, "only {} stayed to the end", inside(&soak));

    soak.crowd.post(Event::End).unwrap();
    soak.stuck_seconds = STUCK_SECONDS_IN_AN_EXODUS;
    soak.play(60.0, Soak::do_anything);
    let everyone: Vec<_> = soak.crowd.spectators().iter().map(|who| who.id).collect();
    soak.crowd.direct(Selection::People(&everyone), Order::Resume).unwrap();
    let deadline = soak.crowd.frame().time() + 1200.0;
    while inside(&soak) > 0 {
        let mut left = soak.crowd.frame().people().filter(|it| !it.flags.contains(Flags::STAFF));
        assert!(soak.crowd.frame().time() < deadline, "seed {seed} left {:?}", left.next());
        drop(left);
        soak.play(10.0, Soak::post_anything);
    }
    let (frame, whims) = (soak.crowd.frame(), soak.whims);
    println!(
        "seed {seed}: {} frames, {whims} commands, {} squeezes, grew by {grown:?} bytes",
        frame.number(),
        frame.walking_counts().squeezes
    );
    grown
}

#[test]
fn a_short_game_under_a_random_host_loses_doubles_and_strands_nobody() {
    (1..=3).for_each(|seed| _ = soak(1_000, 600.0, seed));
}

#[test]
#[ignore = "takes minutes"]
fn many_short_games_do_not_either() {
    (4..=60).for_each(|seed| _ = soak(1_000, 600.0, seed));
}

#[test]
#[ignore = "takes minutes"]
fn a_full_house_lasts_three_hours_in_flat_memory() {
    let [_, second_half] = soak(40_000, 3.0 * 3600.0, 1);
    assert!(second_half < 2 << 20, "it grew by {second_half} bytes");
}
