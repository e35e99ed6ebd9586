//! `minhp solve`: one answer a line.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use crate::failure::{DONE, Outcome};
use crate::input::ReadArgs;
use crate::output;

/// Print the least starting health of each board
#[derive(clap::Args)]
pub struct Args {
    /// File of boards; none, or -, means standard input
    file: Option<PathBuf>,
    #[command(flatten)]
    read: ReadArgs,
}

impl Args {
    pub fn run(self) -> Outcome {
        let chosen = self.read.choose(self.file.as_deref(), NonZeroUsize::MIN)?;
        output::print(|out| writeln!(out, "{}", chosen.board.min_health()))?;
        Ok(DONE)
    }
}
