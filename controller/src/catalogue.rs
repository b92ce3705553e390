//! What the controller knows of models, motions and props: plain data, given by the host.

mod variant;

use bytemuck::{Pod, Zeroable};

pub use self::variant::{Fit, Sitting, Treads, Variant};

macro_rules! index_type {
    ($(#[$doc:meta])* $name:ident($int:ty)) => {
        $(#[$doc])*
        #[repr(transparent)]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
        pub struct $name(pub $int);

        impl $name {
            /// The place in the table.
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}

index_type!(
    /// A row of [`Catalogue::models`].
    ModelId(u16)
);
index_type!(
    /// A row of [`Catalogue::motions`].
    MotionId(u16)
);
index_type!(
    /// A row of [`Catalogue::faces`].
    FaceId(u8)
);
index_type!(
    /// A row of [`Catalogue::patterns`].
    PatternId(u8)
);

/// A set of props. Bit `n` stands for the triangles with object id `n`, from 1 to 15.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct PropSet(pub u16);

impl PropSet {
    /// Empty hands.
    pub const NONE: Self = Self(0);

    /// The one prop with this object id, or no prop for an id outside 1 to 15.
    pub const fn of(object_id: u8) -> Self {
        if matches!(object_id, 1..=15) { Self(1 << object_id) } else { Self::NONE }
    }

    /// Whether every prop of `other` is in the set.
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// The props of both sets.
    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// The set less the props of `other`.
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// Whom a person supports, or whom an event favours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Team {
    /// The hosts.
    Home,
    /// The visitors.
    Away,
    /// Neither side.
    #[default]
    Neutral,
}

impl Team {
    /// Every side, in the order of their discriminants.
    pub const ALL: [Self; 3] = [Self::Home, Self::Away, Self::Neutral];

    /// `home`, `away` or `neutral`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Home => "home",
            Self::Away => "away",
            Self::Neutral => "neutral",
        }
    }

    /// The other side. Neutrals have none.
    pub const fn opponent(self) -> Self {
        match self {
            Self::Home => Self::Away,
            Self::Away => Self::Home,
            Self::Neutral => Self::Neutral,
        }
    }
}

/// An age group.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Age {
    /// Up to about 12.
    Child,
    /// Of high-school age.
    Teen,
    /// Of working age.
    #[default]
    Adult,
    /// Over about 65.
    Older,
}

impl Age {
    /// Every age group, youngest first.
    pub const ALL: [Self; 4] = [Self::Child, Self::Teen, Self::Adult, Self::Older];
}

/// A model's sex.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Sex {
    /// A woman or a girl.
    #[default]
    Female,
    /// A man or a boy.
    Male,
}

/// The part of the crowd that a model is dressed for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Group {
    /// In a replica shirt of either team.
    Replica,
    /// In everyday clothes.
    #[default]
    Casual,
    /// Dressed for rain.
    Raincoat,
    /// In a school uniform.
    Student,
    /// A child in a youth team's kit.
    YouthTeam,
    /// A traveller from abroad.
    Visitor,
    /// Staff who sell in the aisles.
    Vendor,
    /// Staff who stand at posts.
    Guard,
}

/// How a body is held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Posture {
    /// On a seat.
    #[default]
    Seated,
    /// On the spot, on both feet.
    Standing,
    /// Under way.
    Walking,
}

/// A mesh that a person can have.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Model {
    /// Unique in the catalogue.
    pub name: String,
    /// Standing height in metres.
    pub height: f32,
    /// The age group that it portrays.
    pub age: Age,
    /// The sex that it portrays.
    pub sex: Sex,
    /// What it is dressed for.
    pub group: Group,
    /// How many palettes it has: at least 1.
    pub palettes: u8,
    /// The props in its mesh.
    pub props: PropSet,
}

impl Model {
    /// An adult in casual wear, with one palette and no props.
    pub fn new(name: impl Into<String>, height: f32) -> Self {
        Self {
            name: name.into(),
            height,
            age: Age::default(),
            sex: Sex::default(),
            group: Group::default(),
            palettes: 1,
            props: PropSet::NONE,
        }
    }
}

/// A body motion and its tags.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Motion {
    /// Unique in the catalogue.
    pub name: String,
    /// Its length at normal speed.
    pub seconds: f32,
    /// Whether its end joins its start. Any other motion stops on its last frame.
    pub looping: bool,
    /// The posture that it starts in.
    pub from: Posture,
    /// The posture that it ends in.
    pub to: Posture,
    /// What it expresses, such as `idle` or `cheer`. Reactions ask for motions by mood.
    pub mood: String,
    /// Who plays it. Empty means every age.
    pub ages: Vec<Age>,
    /// The only sex that plays it, if any.
    pub sex: Option<Sex>,
    /// The props that it holds.
    pub props: PropSet,
    /// Beats in one loop, the first at phase 0. Zero for a motion that keeps no time.
    pub beats: u8,
    /// Ground covered by one loop, as a share of the person's height. Zero on the spot.
    pub stride: f32,
    /// How freely the head follows a gaze target, from 0 to 1.
    pub gaze: f32,
    /// The motion whose place it takes in some case, if any.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    pub variant: Option<Variant>,
    /// The motion whose variants take its place where it has none of its own. It is for a posture
    /// that would end a person's own way of sitting.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    pub gives_way_to: Option<String>,
}

impl Motion {
    /// A loop in one posture, for everyone, with empty hands and a free head.
    pub fn new(name: impl Into<String>, seconds: f32, posture: Posture, mood: &str) -> Self {
        Self {
            name: name.into(),
            seconds,
            looping: true,
            from: posture,
            to: posture,
            mood: mood.to_owned(),
            ages: Vec::new(),
            sex: None,
            props: PropSet::NONE,
            beats: 0,
            stride: 0.0,
            gaze: 1.0,
            variant: None,
            gives_way_to: None,
        }
    }

    /// What it is fitted to, if it is a variant.
    pub fn fit(&self) -> Option<Fit> {
        self.variant.as_ref().map(|variant| variant.fit)
    }

    /// Whether a person with this model may play it.
    pub fn suits(&self, model: &Model) -> bool {
        (self.ages.is_empty() || self.ages.contains(&model.age))
            && self.sex.is_none_or(|sex| sex == model.sex)
            && model.props.contains(self.props)
    }
}

/// A face motion. Every one loops.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Face {
    /// Unique in the catalogue. Reactions ask for faces by name.
    pub name: String,
    /// The length of one loop.
    pub seconds: f32,
    /// The face that it is another form of, if any. Each person keeps to one form of each face.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    pub variant_of: Option<String>,
}

impl Face {
    /// A face motion of this name and length.
    pub fn new(name: impl Into<String>, seconds: f32) -> Self {
        Self { name: name.into(), seconds, variant_of: None }
    }
}

/// A part of the models' meshes that is shown or hidden per person.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Prop {
    /// Unique in the catalogue.
    pub name: String,
    /// The object id of its triangles, from 1 to 15.
    pub object_id: u8,
}

impl Prop {
    /// A prop of this name and object id.
    pub fn new(name: impl Into<String>, object_id: u8) -> Self {
        Self { name: name.into(), object_id }
    }
}

/// A sheet of art for shirts and props. The patterns of one team differ only in their placard.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Pattern {
    /// Whose colours and logo it carries.
    pub team: Team,
    /// What its placard says, such as `rally` or `celebrate`. Several patterns may share one.
    pub placard: String,
}

impl Pattern {
    /// A pattern of this team and kind of placard.
    pub fn new(team: Team, placard: impl Into<String>) -> Self {
        Self { team, placard: placard.into() }
    }
}

/// Everything that a record can name.
///
/// A concert with one model, four motions and one event:
///
/// ```
/// use stadium_controller::catalogue::{Face, Model, Motion, Posture::*};
/// use stadium_controller::playbook::{Play, Reaction, situation::CALM};
/// use stadium_controller::{Catalogue, Crowd, Event, Playbook, Team, venue::Venue};
///
/// let mut catalogue = Catalogue::default();
/// catalogue.models.push(Model::new("listener", 1.75));
/// catalogue.faces.push(Face::new("rest", 2.0));
/// catalogue.motions.push(Motion::new("listen", 4.0, Seated, "idle"));
/// catalogue.motions.push(Motion::new("ovation", 1.0, Standing, "applaud"));
/// for (name, from, to) in [("rise", Seated, Standing), ("sit", Standing, Seated)] {
///     let mut motion = Motion::new(name, 0.8, from, "transition");
///     (motion.to, motion.looping) = (to, false);
///     catalogue.motions.push(motion);
/// }
/// let ovation = catalogue.motion("ovation").unwrap();
///
/// let mut playbook = Playbook::default();
/// playbook.plays.push(Play::new("encore", 1.0));
/// playbook.reactions.push(Reaction::new(CALM, 1.0, Seated, "idle", "rest"));
/// playbook.reactions.push(Reaction::new("encore", 1.0, Standing, "applaud", "rest"));
///
/// let hall = Crowd::builder(Venue::ballpark(500)).catalogue(catalogue).playbook(playbook);
/// let mut crowd = hall.build()?;
/// crowd.post(Event::play("encore", Team::Neutral))?;
/// for _ in 0..25 {
///     crowd.step(0.1)?;
/// }
/// assert!(crowd.frame().people().filter(|it| it.leading_motion().0 == ovation).count() > 100);
/// # Ok::<(), stadium_controller::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Catalogue {
    /// Indexed by [`ModelId`].
    pub models: Vec<Model>,
    /// Indexed by [`MotionId`].
    pub motions: Vec<Motion>,
    /// Indexed by [`FaceId`]. The first is the face at rest.
    pub faces: Vec<Face>,
    /// In any order.
    pub props: Vec<Prop>,
    /// Indexed by [`PatternId`].
    pub patterns: Vec<Pattern>,
}

impl Catalogue {
    /// The model of this name.
    pub fn model(&self, name: &str) -> Option<ModelId> {
        self.models.iter().position(|model| model.name == name).map(|row| ModelId(row as u16))
    }

    /// The body motion of this name.
    pub fn motion(&self, name: &str) -> Option<MotionId> {
        self.motions.iter().position(|motion| motion.name == name).map(|row| MotionId(row as u16))
    }

    /// The face motion of this name.
    pub fn face(&self, name: &str) -> Option<FaceId> {
        self.faces.iter().position(|face| face.name == name).map(|row| FaceId(row as u8))
    }

    /// The prop of this name, as a set of one.
    pub fn prop(&self, name: &str) -> Option<PropSet> {
        self.props.iter().find(|prop| prop.name == name).map(|prop| PropSet::of(prop.object_id))
    }
}
