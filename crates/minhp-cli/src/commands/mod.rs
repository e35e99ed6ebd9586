//! One file for each command: its arguments, and what it does with them.

pub mod compare;
pub mod explain;
pub mod solve;
