//! From a caller's pointers to references. Each function takes the name that an error gives it.

use std::ffi::{CStr, CString, c_char};
use std::mem::MaybeUninit;
use std::ptr::null_mut;

use stadium_controller::Playbook;

use crate::error::{Outcome, StadiumResult, guard};

fn check<T>(pointer: *const T, name: &str) -> Outcome {
    match pointer {
        _ if pointer.is_null() => StadiumResult::Pointer.because(format!("`{name}` is null")),
        _ if pointer.is_aligned() => Ok(()),
        _ => StadiumResult::Pointer.because(format!("`{name}` is not aligned for its type")),
    }
}

pub unsafe fn shared<'a, T>(pointer: *const T, name: &str) -> Outcome<&'a T> {
    // SAFETY: it is neither null nor misaligned, and the crate's contract gives the rest.
    check(pointer, name).map(|()| unsafe { &*pointer })
}

pub unsafe fn unique<'a, T>(pointer: *mut T, name: &str) -> Outcome<&'a mut T> {
    // SAFETY: as for `shared`, and the contract has no other thread use it.
    check(pointer, name).map(|()| unsafe { &mut *pointer })
}

/// Where a result goes. Take it before anything is changed.
pub unsafe fn output<'a, T>(pointer: *mut T, name: &str) -> Outcome<&'a mut MaybeUninit<T>> {
    unique(pointer.cast(), name)
}

/// Writes a result, in a call that changes nothing else.
pub unsafe fn put<T>(pointer: *mut T, name: &str, value: T) -> Outcome {
    output(pointer, name)?.write(value);
    Ok(())
}

/// Lends rows that a handle owns.
pub unsafe fn lend<T>(first: *mut *const T, count: *mut usize, name: &str, rows: &[T]) -> Outcome {
    let count = output(count, "count")?;
    output(first, name)?.write(rows.as_ptr());
    count.write(rows.len());
    Ok(())
}

/// For a pointer that may be null.
pub unsafe fn optional<'a, T>(pointer: *const T, name: &str) -> Outcome<Option<&'a T>> {
    (!pointer.is_null()).then(|| shared(pointer, name)).transpose()
}

/// A struct whose first field is its size as a `u32`. No more is read until that is right.
pub unsafe fn sized<'a, T>(pointer: *const T, name: &str) -> Outcome<&'a T> {
    check_size::<T>(*shared(pointer.cast::<u32>(), name)? as usize, &format!("{name}->size"))?;
    shared(pointer, name)
}

pub fn check_size<T>(size: usize, name: &str) -> Outcome {
    match size_of::<T>() {
        right if right == size => Ok(()),
        right => StadiumResult::Size
            .because(format!("`{name}` is {size}, but the struct has {right} bytes")),
    }
}

/// The pointer may be null if the count is zero.
pub unsafe fn rows<'a, T>(first: *const T, count: usize, name: &str) -> Outcome<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    check(first, name)?;
    if count > isize::MAX as usize / size_of::<T>() {
        return StadiumResult::Size.because(format!("`{name}` cannot be {count} long"));
    }
    // SAFETY: those are the conditions that the contract does not give.
    Ok(unsafe { std::slice::from_raw_parts(first, count) })
}

pub unsafe fn text<'a>(pointer: *const c_char, name: &str) -> Outcome<&'a str> {
    check(pointer, name)?;
    // SAFETY: it is not null, and by the contract it ends in a zero.
    let text = unsafe { CStr::from_ptr(pointer) }.to_str();
    text.or_else(|_| StadiumResult::Value.because(format!("`{name}` is not UTF-8")))
}

/// The body of a function that makes a handle. The handle is null if that fails.
pub unsafe fn create<T>(
    handle: *mut *mut T,
    name: &str,
    make: impl FnOnce() -> Outcome<T>,
) -> StadiumResult {
    let result = guard(|| {
        let handle = output(handle, name)?.write(null_mut());
        *handle = Box::into_raw(Box::new(make()?));
        Ok(())
    });
    // All memory then belongs to some handle, and unloading the library leaks none.
    Playbook::clear_cache();
    result
}

/// Takes a handle back.
pub unsafe fn take<T>(handle: *mut T, name: &str) -> Outcome<Box<T>> {
    // SAFETY: by the contract it came from `Box::into_raw`, and is given back once.
    check(handle, name).map(|()| unsafe { Box::from_raw(handle) })
}

/// Like `free`, it accepts null.
pub unsafe fn destroy<T>(handle: *mut T) {
    if !handle.is_null() {
        guard(|| take(handle, "handle").map(drop));
    }
}

/// The strings that a handle's rows point to.
#[derive(Default)]
pub struct Strings(Vec<CString>);

impl Strings {
    pub fn add(&mut self, text: &str) -> *const c_char {
        self.0.push_mut(CString::new(text.replace('\0', " ")).unwrap_or_default()).as_ptr()
    }
}
