//! Exit statuses, and the ways in which a command stops early.

use std::fmt::Display;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

/// The command did its job.
pub const DONE: u8 = 0;
/// A check found a fault.
pub const FAULT_FOUND: u8 = 1;
/// Bad usage or bad input.
pub const BAD_INPUT: u8 = 2;

/// A command's exit status, or why it stopped.
pub type Exit = Result<u8, Failure>;

#[derive(Debug)]
pub enum Failure {
    /// Shown after `error: `. The status is `BAD_INPUT`.
    Message(String),
    /// There is nothing more to say, and this is the status.
    Quiet(u8),
}

impl Failure {
    pub fn new(message: impl Display) -> Self {
        Self::Message(message.to_string())
    }

    /// A failed write to standard output. A reader that has gone away is no fault.
    pub fn writing(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::Quiet(DONE),
            _ => Self::new(format_args!("cannot write the output: {error}")),
        }
    }

    /// Tells the user, and gives the exit status.
    pub fn report(self) -> u8 {
        match self {
            Self::Message(message) => {
                tell(AnsiColor::Red.on_default(), "error", message);
                BAD_INPUT
            }
            Self::Quiet(status) => status,
        }
    }
}

impl From<minhp_run::Error> for Failure {
    fn from(error: minhp_run::Error) -> Self {
        match error {
            minhp_run::Error::Interrupted { signal } => Self::Quiet(128 + signal),
            error => Self::new(error),
        }
    }
}

/// The status of a verdict, which stands even if nobody was left to read about it.
pub fn conclude(printed: Result<(), Failure>, status: u8) -> Exit {
    match printed {
        Ok(()) | Err(Failure::Quiet(DONE)) => Ok(status),
        Err(failure) => Err(failure),
    }
}

/// Prints a remark on standard error.
pub fn note(message: impl Display) {
    tell(AnsiColor::Cyan.on_default(), "note", message);
}

fn tell(colour: Style, label: &str, message: impl Display) {
    let style = colour.bold();
    // If standard error is gone too, there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {message}");
}
