//! What the host tells the crowd.

use std::borrow::Cow;
use std::sync::Arc;

use glam::Vec3;

use crate::catalogue::Team;
use crate::error::{Error, in_range};
use crate::ids::PassageId;
use crate::place::Place;
use crate::playbook::Interval;

/// Something that happens. See [`Crowd::post`](crate::Crowd::post).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// Something on the field.
    #[non_exhaustive]
    Play {
        /// The name of one of the playbook's [`plays`](crate::Playbook::plays).
        name: Cow<'static, str>,
        /// The side that gains by it.
        team: Team,
        /// How much it matters, from 0 to 4, where 1 is ordinary. It scales the excitement and
        /// the number who react.
        importance: f32,
    },
    /// A side starts to sing and clap, changes its tempo or stops. The first beat falls now.
    #[non_exhaustive]
    Chant {
        /// Who sings. With [`Team::Neutral`], everyone does.
        team: Team,
        /// Up to 400. Zero ends the chant.
        beats_a_minute: f32,
        /// How long it lasts, up to a day. With none, it goes on until it is ended.
        seconds: Option<f32>,
    },
    /// A knot of people try to start the wave. Whether it catches on is up to their neighbours.
    #[non_exhaustive]
    Wave {
        /// The starters are those nearest to this point.
        near: Vec3,
        /// How many, up to 500. It takes about 25.
        starters: u32,
    },
    /// A stand shows a picture, a card per person.
    #[non_exhaustive]
    Cards {
        /// It is fitted to the rows of the deck.
        picture: CardPicture,
        /// The picture is centred on the section nearest to this point.
        near: Vec3,
        /// How long the cards stay up, to 600 s.
        seconds: f32,
    },
    /// Rain starts or stops.
    Rain(bool),
    /// Those who are outside come in and find their seats, over some minutes.
    /// See [`CrowdBuilder::start_outside`](crate::CrowdBuilder::start_outside).
    GatesOpen,
    /// A break in play, which sends many more to the concessions, as the playbook says.
    Interval,
    /// A break with a share and a length of its own.
    IntervalOf(Interval),
    /// A play, a chant or a card stunt for some of the crowd. See [`Self::within`].
    #[non_exhaustive]
    Within {
        /// Only those whose seats are here react, sing or hold the cards.
        place: Place,
        /// What happens.
        event: Box<Event>,
    },
    /// It is over, and everyone leaves.
    End,
    /// An exit closes, or opens again. Those who are in it go on, and others find another.
    Exit {
        /// One of [`Venue::exits`](crate::venue::Venue::exits).
        passage: PassageId,
        /// Whether it can be used from now on.
        open: bool,
    },
}

impl Event {
    /// A play of ordinary importance.
    pub fn play(name: impl Into<Cow<'static, str>>, team: Team) -> Self {
        Self::play_of_importance(name, team, 1.0)
    }

    /// A [play](Self::Play) that matters more or less than most.
    pub fn play_of_importance(
        name: impl Into<Cow<'static, str>>,
        team: Team,
        importance: f32,
    ) -> Self {
        Self::Play { name: name.into(), team, importance }
    }

    /// A [chant](Self::Chant).
    pub fn chant(team: Team, beats_a_minute: f32) -> Self {
        Self::Chant { team, beats_a_minute, seconds: None }
    }

    /// A [chant](Self::Chant) that ends by itself.
    pub fn chant_lasting(team: Team, beats_a_minute: f32, seconds: f32) -> Self {
        Self::Chant { team, beats_a_minute, seconds: Some(seconds) }
    }

    /// A [wave](Self::Wave).
    pub fn wave(near: Vec3, starters: u32) -> Self {
        Self::Wave { near, starters }
    }

    /// A [card stunt](Self::Cards).
    pub fn cards(picture: CardPicture, near: Vec3, seconds: f32) -> Self {
        Self::Cards { picture, near, seconds }
    }

    /// The same play, chant or card stunt for only those whose seats are in a place. The picture of
    /// a stunt is stretched over them, on any decks. Posting any other event this way is an error.
    ///
    /// ```
    /// # use stadium_controller::{Crowd, Event, Place, Team, venue::Venue};
    /// # let mut crowd = Crowd::builder(Venue::ballpark(500)).build()?;
    /// let centre = crowd.venue().seats[100].position;
    /// crowd.post(Event::play("foul", Team::Neutral).within(Place::Sphere { centre, radius: 6.0 }))?;
    /// # Ok::<(), stadium_controller::Error>(())
    /// ```
    pub fn within(self, place: Place) -> Self {
        Self::Within { place, event: Box::new(self) }
    }
}

/// The picture of a card stunt. Clones share the pixels.
#[derive(Clone, Debug, PartialEq)]
pub struct CardPicture {
    pub(crate) size: [usize; 2],
    pub(crate) pixels: Arc<[[u8; 4]]>,
}

impl CardPicture {
    /// From sRGB pixels with alpha, the top row first. Where it is transparent, no card goes up.
    pub fn new([width, height]: [u32; 2], rgba: &[u8]) -> Result<Self, Error> {
        in_range("the card picture's width", width, [1.0, 16_384.0])?;
        in_range("the card picture's height", height, [1.0, 16_384.0])?;
        let bytes = 4.0 * f64::from(width) * f64::from(height);
        in_range("the card picture's length in bytes", rgba.len() as f64, [bytes, bytes])?;
        Ok(Self { size: [width as usize, height as usize], pixels: rgba.as_chunks().0.into() })
    }
}
