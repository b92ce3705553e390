//! What the host can tell a person to do.

use glam::Vec3;

use crate::catalogue::{FaceId, MotionId, PropSet};

/// Where someone walks to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Destination {
    /// The stand that is quickest to reach and be served at, and then back.
    Concession,
    /// Their own seat.
    Seat,
    /// The quickest exit. Someone who is sent there does not come back.
    Exit,
}

/// An order for [`Crowd::direct`](crate::Crowd::direct). It takes the usual frame, and people reach
/// it through the usual postures and cross-fades.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Order {
    /// Play this motion with this face: a loop until [`Order::Resume`], any other once.
    Play(MotionId, FaceId),
    /// Keep looking at this point, as far as the neck allows.
    Look(Vec3),
    /// Hold these props, in a motion that is made for them if there is one. Those whose model lacks
    /// them are passed over.
    Hold(PropSet),
    /// Walk there. [`Destination::Seat`] asks nothing of someone who is in theirs.
    Walk(Destination),
    /// Drop every order and any staged cut, and follow the game again.
    Resume,
}
