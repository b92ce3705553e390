//! Asks the processor for memory that is soon to be used.
//!
//! A tick visits a few hundred zones, each a few scattered allocations that have left the cache
//! since the last visit.

const CACHE_LINE: usize = 64;
/// How far ahead a loop over changes asks for the memory that each goes to.
pub const PREFETCHED_CHANGES: usize = 12;

#[inline(always)]
pub fn prefetch<T: ?Sized>(value: &T) {
    prefetch_bytes(value, size_of_val(value));
}

/// Any address will do, since nothing is read.
#[inline(always)]
pub fn prefetch_bytes<T: ?Sized>(start: *const T, bytes: usize) {
    for offset in (0..bytes).step_by(CACHE_LINE) {
        line(start.cast::<i8>().wrapping_add(offset));
    }
    // It may not start on a line.
    line(start.cast::<i8>().wrapping_add(bytes.saturating_sub(1)));
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn line(address: *const i8) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    fearless_simd::kernel!(
        #[inline(always)]
        fn ask(_proof: Sse2, address: *const i8) {
            _mm_prefetch::<_MM_HINT_T0>(address);
        }
    );
    if let Some(sse2) = fearless_simd::Level::baseline().as_sse2() {
        ask(sse2, address);
    }
}

/// Stable Rust has no safe way to ask on other processors.
#[cfg(not(target_arch = "x86_64"))]
fn line(_: *const i8) {}
