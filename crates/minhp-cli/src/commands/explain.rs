//! `minhp explain`: why the answer is what it is.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use crate::draw::terminal;
use crate::failure::{DONE, Failure, Outcome};
use crate::input::ReadArgs;
use crate::output;

/// Show a board's route, its table of needs, and why less health fails
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  minhp explain boards.txt --case 2\n  \
minhp explain boards.txt --hp 10")]
pub struct Args {
    /// File of boards; none, or -, means standard input
    file: Option<PathBuf>,
    /// Which board of the file, counted from 1
    #[arg(long, value_name = "K", default_value = "1")]
    case: NonZeroUsize,
    /// Say whether a starting health of N suffices
    #[arg(long, value_name = "N")]
    hp: Option<u64>,
    #[command(flatten)]
    read: ReadArgs,
}

impl Args {
    pub fn run(self) -> Outcome {
        let chosen = self.read.choose(self.file.as_deref(), self.case)?;
        let (route, width) = (chosen.board.route(), terminal::width());
        output::print_styled(&match self.hp {
            Some(start) => terminal::verdict(&chosen, &route, start, width),
            None => {
                let needs = minhp::table(&chosen.board).map_err(Failure::new)?;
                terminal::explanation(&chosen, &route, &needs, width)
            }
        })?;
        Ok(DONE)
    }
}
