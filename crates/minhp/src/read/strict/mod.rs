//! The strict tier: readers for what machines write. They are fast, and keep to bounded memory.
//!
//! None of them guesses or raises a doubt. `npy` reads its whole file. The readers of text take
//! what is just as they expect, and leave the rest to the lenient tier, which words any fault.

pub(super) mod grid;
pub(super) mod json;
pub(super) mod judge;
pub(super) mod npy;
mod whole;

pub(super) use super::chunks::ahead::Lines;
