//! Card stunts: which colour of a picture falls on which seat.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::event::CardPicture;
use crate::venue::plan::{self, forward};
use crate::venue::{Row, Seat, Section, Venue};

/// Wider than this, a stand curves too far to read from one place.
const WIDEST: f32 = 70.0;
/// Sections this far to either side of the centre set the height of the picture.
const MEASURED_REACH: f32 = 9.0;
/// Seats that face further from the centre's way than this (a cosine) are another stand.
const SAME_STAND: f32 = 0.4;
/// Samples across a card, so that a large picture is averaged and not aliased.
const SAMPLES: usize = 4;

/// A picture laid over seats, as someone on the field sees it.
#[derive(Clone, Debug)]
pub struct CardStunt {
    picture: CardPicture,
    /// The deck that it keeps to, where it also keeps to one stand. None for a choice of seats.
    pub level: Option<u8>,
    centre: Vec3,
    facing: Vec2,
    /// Of the picture, in metres along the rows and upward.
    size: Vec2,
    /// One card's share of the picture.
    card: Vec2,
}

impl CardStunt {
    /// Fits the picture to the rows of the stand that `section` is part of.
    pub fn new(picture: CardPicture, venue: &Venue, section: &Section) -> Self {
        let middle = |section: &Section| venue.seats[section.seats.start + section.seats.len() / 2];
        let anchor = middle(section);
        let facing = forward(anchor.yaw);
        // Depth behind the anchor and height, over the seats in line with it.
        let (mut low, mut high) =
            (Vec2::new(0.0, anchor.position.y), Vec2::new(0.0, anchor.position.y));
        for other in venue.sections.iter().filter(|other| other.level == section.level) {
            let seat = middle(other);
            let aside = (seat.position - anchor.position).xz().perp_dot(facing).abs();
            if aside < MEASURED_REACH && forward(seat.yaw).dot(facing) > SAME_STAND {
                for seat in [other.seats.start, other.seats.end - 1].map(|seat| venue.seats[seat]) {
                    let point = Vec2::new(
                        (anchor.position - seat.position).xz().dot(facing),
                        seat.position.y,
                    );
                    (low, high) = (low.min(point), high.max(point));
                }
            }
        }
        let rows = (high.x - low.x) / Row::DEPTH + 1.0;
        let rise = ((high.y - low.y) / (rows - 1.0).max(1.0)).max(0.01);
        let aspect = picture.size[0] as f32 / picture.size[1] as f32;
        let columns = (rows * aspect).min(WIDEST / Seat::PITCH);
        let cards = Vec2::new(columns, columns / aspect).max(Vec2::ONE);
        Self {
            picture,
            level: Some(section.level),
            centre: anchor.position.with_y((low.y + high.y) * 0.5),
            facing,
            size: cards * Vec2::new(Seat::PITCH, rise),
            card: cards.recip(),
        }
    }

    /// Stretches the picture over these seats, on any decks.
    pub fn over<'a>(picture: CardPicture, seats: impl Iterator<Item = &'a Seat> + Clone) -> Self {
        let facing =
            seats.clone().map(|seat| forward(seat.yaw)).sum::<Vec2>().normalize_or(Vec2::Y);
        let mut stunt = Self {
            picture,
            level: None,
            centre: Vec3::ZERO,
            facing,
            size: Vec2::ONE,
            card: Vec2::ONE,
        };
        let [low, high] = plan::bounds(seats.clone().map(|seat| stunt.seen(seat.position)));
        let middle = low.midpoint(high);
        let along = -facing.perp() * middle.x;
        (stunt.centre, stunt.size) =
            (Vec3::new(along.x, -middle.y, along.y), high - low + Seat::PITCH);
        let columns = stunt.size.x / Seat::PITCH;
        stunt.card = Vec2::new(columns, seats.count() as f32 / columns).max(Vec2::ONE).recip();
        stunt
    }

    /// In metres from the centre, to the viewer's right and down. The holders' left is that right.
    fn seen(&self, seat: Vec3) -> Vec2 {
        let offset = seat - self.centre;
        // Seats on a level floor are seen from above.
        let depth = if self.level.is_none() { 0.1 * offset.xz().dot(self.facing) } else { 0.0 };
        Vec2::new(offset.xz().perp_dot(self.facing), depth - offset.y)
    }

    /// The card that is held up at a seat, if any.
    pub fn colour(&self, seat: Vec3, yaw: f32) -> Option<[u8; 3]> {
        let place = self.seen(seat) / self.size + 0.5;
        if place.min_element() < 0.0
            || place.max_element() > 1.0
            || (self.level.is_some() && forward(yaw).dot(self.facing) < SAME_STAND)
        {
            return None;
        }
        let [width, height] = self.picture.size;
        let (mut sum, mut cover) = ([0; 3], 0);
        for sample in 0..SAMPLES * SAMPLES {
            let within = Vec2::new((sample % SAMPLES) as f32, (sample / SAMPLES) as f32);
            let at = place + ((within + 0.5) / SAMPLES as f32 - 0.5) * self.card;
            let column = ((at.x * width as f32) as usize).min(width - 1);
            let row = ((at.y * height as f32) as usize).min(height - 1);
            let [red, green, blue, alpha] =
                self.picture.pixels[row * width + column].map(usize::from);
            sum = [sum[0] + red * alpha, sum[1] + green * alpha, sum[2] + blue * alpha];
            cover += alpha;
        }
        (cover > 127 * SAMPLES * SAMPLES).then(|| sum.map(|channel| (channel / cover) as u8))
    }
}
