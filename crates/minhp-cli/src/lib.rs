//! The `minhp` command: arguments in, library calls, text out.
//!
//! `args` picks one of the `commands`. `input` opens files and reads them under the flags of `rules`,
//! `diagnostic` words the reader's notes and errors, and `output` writes whole or not at all. A
//! command that stops early gives a `Failure`, which becomes the exit status.
//!
//! This is a library only so that the Python package can run the same command, and write files
//! as it does. Programs should use the `minhp` crate.

mod answers;
mod args;
mod choices;
mod chosen;
mod class;
mod commands;
mod cost;
mod diagnostic;
mod failure;
mod file_kind;
mod input;
mod operand;
mod output;
mod progress;
mod report;
mod rules;

use std::ffi::OsString;

#[doc(hidden)]
pub use output::{replace, width};

/// Runs the command line `args`, whose first item is the program's name, and gives the exit status.
#[doc(hidden)]
pub fn run(args: impl IntoIterator<Item = OsString>) -> u8 {
    // With this signal caught, a write past `ulimit -f` fails as one to a full disk does.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
    args::parse(args).and_then(args::Command::run).unwrap_or_else(failure::Failure::report)
}
