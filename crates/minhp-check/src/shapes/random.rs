//! Seeded numbers that are the same on every platform and in every release.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

/// PCG64, whose output is fixed by its specification. The mapping to a range is our own, because
/// libraries change theirs.
pub struct Random(Pcg64);

impl Random {
    /// The numbers of this seed.
    pub fn new(seed: u64) -> Self {
        Self(Pcg64::new(seed.into(), 0))
    }

    /// A number from `low` to `high` inclusive. They are at most 2^32 apart, so the bias of
    /// scaling a 64-bit draw is below 2^-32.
    pub(crate) fn between(&mut self, low: i64, high: i64) -> i64 {
        let span = u128::from(high.abs_diff(low)) + 1;
        low + ((u128::from(self.0.next_u64()) * span) >> 64) as i64
    }

    pub(crate) fn one_in(&mut self, chances: i64) -> bool {
        self.between(1, chances) == 1
    }

    pub(crate) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.between(0, choices.len() as i64 - 1) as usize]
    }
}
