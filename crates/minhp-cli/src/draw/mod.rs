//! Boards and routes for people to look at.

pub mod terminal;
pub mod words;
