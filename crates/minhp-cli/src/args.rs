//! The command line: which command to run.

use std::ffi::OsString;
use std::path::Path;

use clap::{CommandFactory, Parser, Subcommand};

use crate::commands;
use crate::failure::{BAD_INPUT, DONE, Failure, Outcome};
use crate::output::name_of;

/// The least starting health with which to cross a grid, moving right or down.
///
/// With no command, `minhp [FILE]...` is `minhp solve [FILE]...`.
#[derive(Parser)]
#[command(name = "minhp", bin_name = "minhp", version, args_conflicts_with_subcommands = true)]
#[command(
    after_help = "Examples:\n  minhp boards.txt\n  echo '[[-2,-3],[4,-9]]' | minhp --route\n\n\
Exit status: 0 done, 1 a check found a fault, 2 bad usage or input."
)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    solve: commands::solve::Args,
}

#[derive(Subcommand)]
pub enum Command {
    Solve(commands::solve::Args),
    Explain(commands::explain::Args),
    Compare(commands::compare::Args),
    Check(commands::check::Args),
    Gen(commands::generate::Args),
    Validate(commands::validate::Args),
    Suite(commands::suite::Args),
    Completions(commands::completions::Args),
    Manual(commands::manual::Args),
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Self::Solve(args) => args.run(),
            Self::Explain(args) => args.run(),
            Self::Compare(args) => args.run(),
            Self::Check(args) => args.run(),
            Self::Gen(args) => args.run(),
            Self::Validate(args) => args.run(),
            Self::Suite(args) => args.run(),
            Self::Completions(args) => args.run::<Cli>(),
            Self::Manual(args) => args.run::<Cli>(),
        }
    }
}

pub fn parse(args: impl IntoIterator<Item = OsString>) -> Result<Command, Failure> {
    match Cli::try_parse_from(args) {
        Ok(Cli { command: Some(command), .. }) => Ok(command),
        Ok(Cli { solve, .. }) => match solve.files.first().and_then(|first| meant_command(first)) {
            Some(name) => Err(Failure::new(format!(
                "there is no file {}\nhelp: for the command, write `minhp {name}` and then its flags",
                name_of(&solve.files[0])
            ))),
            None => Ok(Command::Solve(solve)),
        },
        // Help and the version come this way too.
        Err(message) => Err(match (message.print(), message.use_stderr()) {
            (_, true) => Failure::Quiet(BAD_INPUT),
            (Ok(()), false) => Failure::Quiet(DONE),
            (Err(error), false) => Failure::writing(error),
        }),
    }
}

/// The command that `word` looks like, if it names no file.
fn meant_command(word: &Path) -> Option<String> {
    let word = word.to_str().filter(|_| !word.exists())?;
    let is_near = |name: &&str| strsim::osa_distance(name, word) <= 1;
    Cli::command().get_subcommands().map(clap::Command::get_name).find(is_near).map(str::to_owned)
}
