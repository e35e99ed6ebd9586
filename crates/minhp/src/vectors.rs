//! The one set of vector instructions for which the kernels are compiled on each platform.
//!
//! Every further set would cost a copy of each kernel in every build. A processor that lacks this
//! one runs the plain loops, which give the same results.

use fearless_simd::{Level, Simd};

/// The proof that `level` has the instructions, if it does.
#[inline(always)]
pub fn vectors_at(level: Level) -> Option<impl Simd> {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    return level.as_avx2();
    #[cfg(target_arch = "aarch64")]
    return level.as_neon();
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64", target_arch = "aarch64")))]
    return None::<fearless_simd::Fallback>.filter(|_| level.is_fallback());
}

/// Marks a branch as unlikely, as `std::hint::cold_path` does in later versions of Rust.
#[cold]
#[inline(always)]
pub(crate) fn cold_path() {}

/// Runs a kernel with the instructions enabled, or gives `None` if `level` lacks them. Only what is
/// inlined gets them, so all that the kernel calls is `#[inline(always)]`.
macro_rules! with_vectors {
    ($level:expr, |$simd:pat_param| $kernel:expr) => {
        $crate::vectors::vectors_at($level).map(|simd| {
            let $simd = simd;
            fearless_simd::Simd::vectorize(
                simd,
                #[inline(always)]
                || $kernel,
            )
        })
    };
}
pub(crate) use with_vectors;
