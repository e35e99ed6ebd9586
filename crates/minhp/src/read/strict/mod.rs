//! The strict tier: readers for what machines write. They are fast, and keep to bounded memory.
//!
//! None of them guesses or raises a doubt. `npy` reads its whole file. `json` and `judge` take what
//! is just as they expect, and leave the rest to the lenient tier, which words any fault. A plain
//! grid needs no more than the rows that `chunks` gives.

pub mod json;
pub mod judge;
pub mod npy;
