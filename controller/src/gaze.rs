//! What people watch.

/// A moving point that people watch. See [`Crowd::aim`](crate::Crowd::aim).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GazeTarget {
    /// The ball, which most people follow.
    Ball,
    /// The player of the moment.
    Player,
    /// Where play starts from: in baseball, the mound.
    Stage,
    /// Something off the field, such as the scoreboard.
    Aside,
}

impl GazeTarget {
    pub(crate) const COUNT: usize = 4;
}
