//! The command line: which command to run.

use std::ffi::OsString;
use std::path::Path;

use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, Parser, Subcommand};

use crate::commands;
use crate::failure::{BAD_INPUT, DONE, Exit, Failure};
use crate::output::{name_of, printable};

/// One screen, so it leaves the flags that the program shares with `solve` to that command's help.
const HELP: &str = "{about}\n\n{usage-heading} {usage}\n\nCommands:\n{subcommands}{after-help}";

/// The least starting health with which to cross a grid, moving right or down
#[derive(Parser)]
#[command(name = "minhp", bin_name = "minhp", version, args_conflicts_with_subcommands = true)]
#[command(help_template = HELP, after_help = "Examples:
  minhp '[[-2,-3],[4,-9]]'              solve a board, or a file of boards
  minhp explain boards.txt -o why.png   show why that is the answer
  minhp check solution.py               find where your solution goes wrong

With no command, minhp solves. `minhp COMMAND --help` lists a command's flags.
Exit status: 0 done, 1 a check found a fault, 2 bad usage or input.")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    solve: commands::solve::Args,
}

// Setting up the flags of every command would take an eighth of the time on a small board. Since they
// are set up late, a doc comment on a struct of flags would replace its command's description.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Print the least starting health of each board
    ///
    /// There is one answer a line, or the word impossible.
    Solve(commands::solve::Args),
    /// Show the route and why less health fails, as text or a picture
    Explain(commands::explain::Args),
    /// Tabulate the work, memory and time of the four approaches
    Compare(commands::compare::Args),
    /// Test your own solution, and get a tiny board on which it fails
    ///
    /// FILE is a solution as it is typed into a judge's editor, in Python, C, C++, Java, JavaScript,
    /// C#, Go or Rust. It is built with your own toolchain. On Linux it is built and run in a
    /// sandbox, away from your files and the network.
    Check(Box<commands::check::Args>),
    /// Open a page on which to play boards and check your own code
    Playground(commands::playground::Args),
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
    /// Print a script that makes a shell complete commands and flags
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
            Self::Playground(args) => args.run(),
            Self::Gen(args) => args.run(),
            Self::Validate(args) => args.run(),
            Self::Suite(args) => args.run(),
            Self::Completions(args) => args.run(Cli::command()),
            Self::Manual(args) => args.run(Cli::command()),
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
        Err(message) => Err(match (message.use_stderr(), escaped(message).print()) {
            (true, _) => Failure::Quiet(BAD_INPUT),
            (false, Ok(())) => Failure::Quiet(DONE),
            (false, Err(error)) => Failure::writing(error),
        }),
    }
}

/// The usage error with no control characters in the arguments that it quotes.
fn escaped(mut error: clap::Error) -> clap::Error {
    let context: Vec<_> = error.context().map(|(kind, value)| (kind, value.clone())).collect();
    for (kind, value) in context {
        if let ContextValue::String(text) = value
            && printable(&text) != text
        {
            error.insert(kind, ContextValue::String(printable(&text)));
            // A tip quotes the argument again, between colours of its own.
            error.remove(ContextKind::Suggested);
        }
    }
    error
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
