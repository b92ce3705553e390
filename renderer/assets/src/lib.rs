//! Crowd packs.
