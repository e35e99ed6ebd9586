//! Why a check came to no verdict.

use std::fmt::Display;

/// Why a check came to no verdict.
#[derive(Debug)]
pub enum Error {
    /// The cause, worded for the user.
    Message(String),
    /// This signal ended it.
    Signal(u8),
}

impl Error {
    pub(crate) fn new(message: impl Display) -> Self {
        Self::Message(message.to_string())
    }
}
