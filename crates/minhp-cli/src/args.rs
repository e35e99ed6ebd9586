//! The command line: which command to run.

use std::ffi::OsString;
use std::path::Path;

use clap::{CommandFactory, Parser, Subcommand};

use crate::commands;
use crate::failure::{BAD_INPUT, DONE, Exit, Failure};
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

// Setting up the flags of every command took an eighth of the time on a small board. Since they are
// set up late, a doc comment on a struct of flags would replace its command's description.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Print the least starting health of each board, one a line, or the word impossible
    Solve(commands::solve::Args),
    /// Show a board's route and why less health fails, as text or as a picture
    Explain(commands::explain::Args),
    /// Run the four approaches on a board, and tabulate their work, memory and time
    Compare(commands::compare::Args),
    /// Test your own solution, and get a tiny board on which it fails
    ///
    /// FILE is a solution as it is typed into a judge's editor, in Python, C, C++, Java, JavaScript,
    /// C#, Go or Rust. It is built with your own toolchain. This is no sandbox: only check code that
    /// you trust.
    Check(commands::check::Args),
    /// Write seeded test boards
    ///
    /// A seed gives the same bytes on every platform and in every release.
    Gen(commands::generate::Args),
    /// Check that a test file keeps to the judge format and its limits
    ///
    /// Where solving is lenient, this is strict: single spaces, LF line ends, a final newline, and no
    /// +5, 007 or -0.
    Validate(commands::validate::Args),
    /// Write test files, with answers, that catch every known mistake
    ///
    /// The tests go from small to large, and no file is ever overwritten.
    Suite(commands::suite::Args),
    /// Print a script that makes a shell complete minhp's commands and flags
    Completions(commands::completions::Args),
    /// Print the manual page, for man to show
    Manual(commands::manual::Args),
}

impl Command {
    pub fn run(self) -> Exit {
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

#[test]
fn no_struct_of_flags_replaces_a_description() {
    let (unbuilt, mut built) = (Cli::command(), Cli::command());
    built.build();
    for (before, after) in unbuilt.get_subcommands().zip(built.get_subcommands()) {
        assert!(before.get_about().is_some());
        assert_eq!(before.get_about(), after.get_about());
        assert_eq!(before.get_long_about(), after.get_long_about());
    }
}
