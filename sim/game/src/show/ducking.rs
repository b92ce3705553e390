//! What people do when a ball comes down among them: the nearest duck or reach, and the rest turn.
//!
//! It is all planned from the landing and the tickets, never from a frame, so it is the same
//! however the frames are fetched.

use std::collections::HashSet;

use fastrand::Rng;
use glam::Vec3;
use stadium_controller::catalogue::Age;
use stadium_controller::{Crowd, Error, MotionId, Order, Selection, Spectator, SpectatorId};

use crate::Landing;

/// From the ball to the middle of a body, in metres.
const WITHIN_REACH: f32 = 2.6;
const WITHIN_NOTICE: f32 = 5.0;
const TO_THE_CHEST: Vec3 = Vec3::new(0.0, 0.6, 0.0);
/// The chance that the most hot-headed go for the ball. The placid never do.
const BOLDEST: f32 = 0.8;
/// In seconds before the landing. Getting up to reach takes longer than ducking.
const GLANCES: [f32; 4] = [1.8, 1.1, 0.5, 0.1];
const REACHING: f32 = 2.0;
const DUCKING: f32 = 1.5;
/// No two are quite as quick, or lose interest at once.
const LONGEST_REACTION_DELAY: f32 = 0.4;
const LINGERING: [f32; 2] = [1.2, 3.2];

#[derive(Default)]
pub struct Ducking {
    /// With their game times, latest first.
    orders: Vec<(f64, SpectatorId, Order)>,
    /// Those who are under the user's orders, and take no notice of a ball.
    pub directed: HashSet<SpectatorId>,
}

impl Ducking {
    pub fn plan(&mut self, landing: &Landing, crowd: &Crowd) {
        for fan in crowd.spectators() {
            let chest = crowd.venue().seats[fan.seat.index()].position + TO_THE_CHEST;
            let distance = chest.distance(landing.hit.point);
            if distance > WITHIN_NOTICE {
                continue;
            }
            let mut random = Rng::with_seed(landing.time.to_bits() ^ u64::from(fan.id.0));
            let late = LONGEST_REACTION_DELAY * random.f32();
            let mut before = |seconds: f32, order| {
                self.orders.push((landing.time - f64::from(seconds - late), fan.id, order));
            };
            let age = crowd.catalogue().models[fan.model.index()].age;
            let reaches = random.f32() < BOLDEST * fan.temperament && age != Age::Older;
            let (mood, face, lead) =
                if reaches { ("reach", "shout", REACHING) } else { ("duck", "wince", DUCKING) };
            let act = act_of(crowd, fan, mood, face).filter(|_| distance < WITHIN_REACH);
            if reaches || act.is_none() {
                for seconds in GLANCES {
                    before(seconds, Order::Look(landing.ball_before(seconds - late)));
                }
            }
            act.into_iter().for_each(|act| before(lead, act));
            let [least, most] = LINGERING;
            before(-least - (most - least) * random.f32(), Order::Resume);
        }
        self.orders.sort_by(|a, b| b.0.total_cmp(&a.0));
    }

    /// Gives the orders that are due by this time.
    pub fn direct(&mut self, time: f64, crowd: &mut Crowd) -> Result<(), Error> {
        while let Some((_, id, order)) = self.orders.pop_if(|(due, ..)| *due <= time) {
            if !self.directed.contains(&id) {
                crowd.direct_at(Selection::People(&[id]), order, time)?;
            }
        }
        Ok(())
    }
}

/// None if the pack has no such motion for them.
fn act_of(crowd: &Crowd, fan: &Spectator, mood: &str, face: &str) -> Option<Order> {
    let catalogue = crowd.catalogue();
    let model = &catalogue.models[fan.model.index()];
    let motion = catalogue.motions.iter().position(|it| it.mood == mood && it.suits(model))?;
    Some(Order::Play(MotionId(motion as u16), catalogue.face(face).unwrap_or_default()))
}
