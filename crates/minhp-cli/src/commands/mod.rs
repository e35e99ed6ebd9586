//! One file for each command: its arguments, and what it does with them.

pub mod check;
pub mod compare;
pub mod completions;
pub mod explain;
pub mod generate;
pub mod manual;
pub mod playground;
pub mod solve;
pub mod suite;
pub mod validate;
