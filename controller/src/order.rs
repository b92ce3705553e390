//! What the host can tell a person to do.

use glam::Vec3;

use crate::catalogue::{FaceId, MotionId, PropSet};
use crate::ids::SeatId;

/// Where someone walks to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Destination {
    /// The concession that is quickest to reach and be served at, and then back.
    Concession,
    /// Their own seat.
    Seat,
    /// The quickest exit. Someone who has gone out by order does not come back.
    Exit,
    /// A point on a concourse, where they stay until [`Order::Resume`] or another walk. Of a
    /// group, one stands on it and the others round it, clear of walls and passages.
    Point(Vec3),
    /// A free seat. It is theirs from now on, and they stay in it until [`Order::Resume`]. A group
    /// also takes the free seats that follow it in its section.
    ///
    /// The call waits for the frame in flight, and passes over anyone who is not in their seat in it.
    NewSeat(SeatId),
}

/// An order for [`Crowd::direct`](crate::Crowd::direct). It takes the usual frame, and people reach
/// it through the usual postures and cross-fades. Someone under orders runs no errand of their own.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Order {
    /// Play this motion with this face: a loop until [`Order::Resume`], any other once. Someone who
    /// has come to a [`Destination::Point`] plays standing loops only.
    Play(MotionId, FaceId),
    /// Keep looking at this point, as far as the neck allows. Someone who has come to a
    /// [`Destination::Point`] turns to it.
    Look(Vec3),
    /// Hold these props, in a motion that is made for them if there is one. It is for people in
    /// their seats.
    Hold(PropSet),
    /// Walk there. Someone who is under way changes course on the next concourse.
    Walk(Destination),
    /// Drop every order and any staged cut, go back to their seat, and follow the game again.
    Resume,
}
