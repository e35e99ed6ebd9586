//! Making test boards, writing them, and holding a file to a judge's rules.

mod limits;
mod random;
mod shape;
pub mod strict;
pub mod write;

pub use limits::Limits;
pub use random::Random;
pub use shape::{Shape, Size, Values};

/// A number with its noun: `1 board`, `2 boards`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
