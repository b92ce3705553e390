//! Error codes, their messages, and the guard that no panic passes.

use std::cell::Cell;
use std::ffi::c_char;
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use stadium_controller::Error;

const MESSAGE_BYTES: usize = 4096;

thread_local! {
    // An array has no destructor, which would keep the library loaded.
    static MESSAGE: Cell<[u8; MESSAGE_BYTES]> = const { Cell::new([0; MESSAGE_BYTES]) };
}

/// How a call ended. After any failure but a panic, nothing has changed.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StadiumResult {
    /// It worked.
    Ok = 0,
    /// A pointer is null, or is not aligned for its type.
    Pointer = 1,
    /// A struct's `size`, a length or a capacity is wrong.
    Size = 2,
    /// The library does not fit the header.
    Version = 3,
    /// A number, an id or an enum is out of its range, or a string is not UTF-8.
    Value = 4,
    /// A name is not in the catalogue, the playbook or the venue.
    Name = 5,
    /// A file, or its bytes, cannot be read or used.
    File = 6,
    /// Two things do not belong together, such as a saved game and a venue.
    Mismatch = 7,
    /// It cannot be done as things stand: a seat is taken, say, or no replay is being kept.
    Refused = 8,
    /// The threads could not be started.
    Threads = 9,
    /// A bug in Stadium. Destroy the handle that the call was given.
    Panic = 10,
}

pub(crate) struct Failure(StadiumResult, String);

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

impl StadiumResult {
    pub(crate) fn failure(self, cause: impl Display) -> Failure {
        Failure(self, cause.to_string())
    }

    pub(crate) fn because<T>(self, cause: impl Display) -> Outcome<T> {
        Err(self.failure(cause))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let code = match error {
            Error::OutOfRange { .. } | Error::UnknownSpectator(_) => StadiumResult::Value,
            Error::UnknownName { .. } => StadiumResult::Name,
            Error::Stored(_) => StadiumResult::File,
            Error::Catalogue(_) | Error::Venue(_) => StadiumResult::Mismatch,
            Error::ForeignCheckpoint | Error::MadeForAnother(_) => StadiumResult::Mismatch,
            Error::Threads(_) => StadiumResult::Threads,
            Error::TaskPanicked(_) => StadiumResult::Panic,
            _ => StadiumResult::Refused,
        };
        code.failure(error)
    }
}

/// Runs the body of a function of the API.
pub(crate) fn guard(body: impl FnOnce() -> Outcome) -> StadiumResult {
    let outcome = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
        StadiumResult::Panic.because(format!("Stadium panicked: {text}"))
    });
    let Err(Failure(code, cause)) = outcome else { return StadiumResult::Ok };
    let (mut message, length) = ([0; MESSAGE_BYTES], cause.floor_char_boundary(MESSAGE_BYTES - 1));
    message[..length].copy_from_slice(&cause.as_bytes()[..length]);
    MESSAGE.set(message);
    code
}

/// Why the last call that failed on this thread did, in UTF-8. It is never null, and it holds until
/// this thread's next failure.
#[unsafe(no_mangle)]
pub extern "C" fn stadium_last_error() -> *const c_char {
    MESSAGE.with(Cell::as_ptr).cast_const().cast()
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::*;

    fn message() -> String {
        // SAFETY: the buffer always ends in a zero.
        unsafe { CStr::from_ptr(stadium_last_error()) }.to_str().unwrap().to_owned()
    }

    #[test]
    fn a_panic_becomes_a_code_and_a_message() {
        assert_eq!(guard(|| panic!("row {}", 7)), StadiumResult::Panic);
        assert_eq!(message(), "Stadium panicked: row 7");
        assert_eq!(std::thread::spawn(message).join().unwrap(), "");
    }

    #[test]
    fn a_long_message_is_cut_between_letters() {
        guard(|| StadiumResult::File.because("é".repeat(MESSAGE_BYTES)));
        assert_eq!(message().len(), MESSAGE_BYTES - 2);
    }
}
