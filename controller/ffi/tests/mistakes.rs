//! Wrong pointers and sizes, which the C# wrapper cannot pass.

#![allow(unsafe_code)]

use std::ffi::CStr;
use std::mem::{MaybeUninit, zeroed};
use std::ptr::{dangling_mut, null, null_mut};

use stadium_ffi::*;

#[track_caller]
fn fails(result: StadiumResult, code: StadiumResult, words: &str) {
    // SAFETY: it is never null, and ends in a zero.
    let message = unsafe { CStr::from_ptr(stadium_last_error()) }.to_string_lossy();
    assert!(result == code && message.contains(words), "{result:?}: {message}");
}

#[test]
fn a_wrong_pointer_or_size_is_named_and_changes_nothing() {
    use StadiumResult::{Ok, Pointer, Size, Value};
    // SAFETY: each pointer is valid or is one that the API refuses, and zeros are valid structs.
    unsafe {
        let (mut venue, mut crowd, mut frame) = (null_mut(), dangling_mut(), null());
        let mut options: StadiumCrowdOptions = zeroed();
        assert_eq!(stadium_venue_builtin(0, 200, &mut venue), Ok);
        fails(stadium_crowd_options_init(&mut options, 8), Size, "`size` is 8");
        fails(stadium_crowd_create(venue, &options, &mut crowd), Size, "`options->size` is 0");
        assert!(crowd.is_null());
        assert_eq!(stadium_crowd_options_init(&mut options, size_of_val(&options)), Ok);
        options.saved_game_length = 9;
        fails(stadium_crowd_create(venue, &options, &mut crowd), Pointer, "saved_game` is null");
        (options.saved_game_length, options.threads) = (0, 5_000);
        fails(stadium_crowd_create(venue, &options, &mut crowd), Value, "over 1024");
        options.threads = 1;
        assert_eq!(stadium_crowd_create(venue, &options, &mut crowd), Ok);

        fails(stadium_crowd_step(crowd, 9.0, null_mut()), Pointer, "`frame` is null");
        fails(stadium_crowd_step(crowd.byte_add(1), 9.0, &mut frame), Pointer, "not aligned");
        fails(stadium_post_play(crowd, null(), 0, 1.0, null(), -1.0), Pointer, "`name` is null");
        fails(stadium_post_play(crowd, c"\xff".as_ptr(), 0, 1.0, null(), -1.0), Value, "UTF-8");
        fails(stadium_post_chant(crowd, 0, 90.0, -1.0, &zeroed(), -1.0), Size, "`place->size`");
        let mut people: StadiumSelection = zeroed();
        fails(stadium_crowd_dismiss(crowd, &people, null_mut()), Size, "`people->size`");
        (people.size, people.count) = (size_of_val(&people) as u32, 3);
        fails(stadium_crowd_dismiss(crowd, &people, null_mut()), Pointer, "`people->ids` is null");
        (people.ids, people.count) = (&1, usize::MAX);
        fails(stadium_crowd_dismiss(crowd, &people, null_mut()), Size, "cannot be");
        people.count = 1;
        fails(
            stadium_crowd_direct(crowd, &people, &zeroed(), -1.0, null_mut()),
            Size,
            "`order->size`",
        );

        let mut info = MaybeUninit::uninit();
        assert_eq!(stadium_crowd_finish(crowd, &mut frame), Ok);
        assert_eq!(stadium_frame_info(frame, info.as_mut_ptr()), Ok);
        assert_eq!(info.assume_init().time, 0.0);
        stadium_crowd_destroy(crowd);
        stadium_venue_destroy(venue);
    }
}
