//! The C API of Stadium's crowd controller. `docs/c-api.md` is its manual, and the comments on its
//! items become those of `include/stadium.h`.
//!
//! # Safety
//!
//! Every function has the same contract, so it is stated once. A pointer is null, or is valid for
//! its type and its count. A string ends in a zero byte. A handle is one that this library made and
//! has not destroyed, and no other thread uses it during a call that takes it as `*mut`. A
//! caller's pointers become references in `pointers.rs`, which refuses null and misaligned ones.
//!
//! # Unloading
//!
//! glibc keeps a library loaded while any thread has one of its thread-locals with a destructor. So
//! nothing here, nor on the controller's paths that this calls, gives a host's thread one. That
//! rules out `std::thread`, rayon, blocking channel receives and contended `parking_lot` locks.
//! `tests/c/reload.c` checks it.

#![allow(unsafe_code, unsafe_op_in_unsafe_fn, clippy::missing_safety_doc)]

mod catalogue;
mod catalogue_file;
mod crowd;
mod error;
mod events;
mod frame;
mod history;
mod jobs;
mod options;
mod orders;
mod people;
mod playbook;
mod pointers;
mod record;
mod threads;
mod values;
mod venue;

use std::ffi::c_char;

pub use self::{catalogue::*, crowd::*, error::*, events::*, frame::*, history::*, jobs::*};
pub use self::{options::*, orders::*, people::*, playbook::*, record::*, values::*, venue::*};

/// It rises whenever a function or a struct changes, and not when one is added.
pub const STADIUM_API_VERSION: u32 = 1;

/// Fails unless the library fits the header. Call it first, with `STADIUM_API_VERSION`.
#[unsafe(no_mangle)]
pub extern "C" fn stadium_check_version(version: u32) -> StadiumResult {
    guard(|| match version {
        STADIUM_API_VERSION => Ok(()),
        _ => StadiumResult::Version.because(format!(
            "the program is for version {version} of the API, and the library has version \
             {STADIUM_API_VERSION}"
        )),
    })
}

/// The library's release, such as `0.1.0`.
#[unsafe(no_mangle)]
pub extern "C" fn stadium_release() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
