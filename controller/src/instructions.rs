//! The choice of instruction set for evaluating records and for steering.

use fearless_simd::{Fallback, Simd};

/// An instruction set for evaluating records and for steering. All give the same result, bit for bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InstructionSet {
    /// Plain arithmetic, on any processor.
    Scalar,
    /// The x86-64 baseline.
    Sse2,
    /// x86-64 since about 2013.
    Avx2,
    /// x86-64 since about 2022, on some processors.
    Avx512,
    /// 64-bit Arm.
    Neon,
}

impl InstructionSet {
    /// Those that this processor has, slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        [Self::Scalar, Self::Sse2, Self::Avx2, Self::Avx512, Self::Neon]
            .into_iter()
            .filter(|&set| Dispatcher::new(set).is_some())
    }

    /// The fastest that this processor has.
    pub fn best() -> Self {
        Self::available().last().unwrap_or(Self::Scalar)
    }

    /// `scalar`, `sse2`, `avx2`, `avx512` or `neon`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Scalar => "scalar",
            Self::Sse2 => "sse2",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
            Self::Neon => "neon",
        }
    }
}

/// Proof that an instruction set is there.
#[derive(Clone, Copy, Debug)]
pub enum Dispatcher {
    Scalar,
    #[cfg(target_arch = "x86_64")]
    Sse2(fearless_simd::Sse2),
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(fearless_simd::Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(fearless_simd::Neon),
}

/// Work that is compiled once for each instruction set. All that it calls must be inlined.
pub trait Kernel {
    type Output;

    fn run<S: Simd>(self, simd: S) -> Self::Output;
}

impl Default for Dispatcher {
    fn default() -> Self {
        Self::new(InstructionSet::best()).unwrap_or(Self::Scalar)
    }
}

impl Dispatcher {
    pub fn new(set: InstructionSet) -> Option<Self> {
        match set {
            InstructionSet::Scalar => Some(Self::Scalar),
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Sse2 => fearless_simd::Level::new().as_sse2().map(Self::Sse2),
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2 => fearless_simd::Level::new().as_avx2().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512 => fearless_simd::Level::new().as_avx512().map(Self::Avx512),
            #[cfg(target_arch = "aarch64")]
            InstructionSet::Neon => fearless_simd::Level::new().as_neon().map(Self::Neon),
            _ => None,
        }
    }

    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        #[inline(never)]
        fn with<S: Simd, K: Kernel>(simd: S, kernel: K) -> K::Output {
            simd.vectorize(
                #[inline(always)]
                || kernel.run(simd),
            )
        }
        match self {
            Self::Scalar => with(Fallback::new(), kernel),
            #[cfg(target_arch = "x86_64")]
            Self::Sse2(simd) => with(simd, kernel),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(simd) => with(simd, kernel),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(simd) => with(simd, kernel),
            #[cfg(target_arch = "aarch64")]
            Self::Neon(simd) => with(simd, kernel),
        }
    }
}
