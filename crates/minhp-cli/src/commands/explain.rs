//! `minhp explain`: why the answer is what it is.

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use minhp_draw::{Error, Explanation, FileKind, Options, Show};

use crate::choices::one_of;
use crate::failure::{DONE, Exit, Failure};
use crate::input::ReadArgs;
use crate::output::{self, name_of};
use crate::rules::RuleArgs;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  minhp explain boards.txt --case 2\n  \
minhp explain boards.txt --hp 10\n  minhp explain boards.txt --try DDRR\n  \
minhp explain boards.txt --show needs -o slide.svg\n  minhp explain boards.txt -o route.html")]
pub struct Args {
    /// File of boards; none, or -, means standard input
    file: Option<PathBuf>,
    /// Which board of the file, counted from 1
    #[arg(long, value_name = "K", default_value = "1", value_parser = case_number)]
    case: NonZeroUsize,
    /// Say whether a starting health of N suffices
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = health)]
    hp: Option<u64>,
    /// Play this route, such as DDRR: what it needs, and where it parts from a best one
    #[arg(long = "try", value_name = "MOVES")]
    tried: Option<String>,
    /// What goes beside the board: health along the route, the table of needs, or a blank table
    #[arg(long, value_name = "WHAT", default_value = "route")]
    #[arg(value_parser = one_of(Show::ALL, Show::name))]
    show: Show,
    /// Write a picture: .svg, .png, or .html with a player for the approaches
    #[arg(short, long, value_name = "FILE")]
    #[arg(value_parser = PathBufValueParser::new().try_map(Destination::of))]
    output: Option<Destination>,
    #[command(flatten)]
    read: ReadArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

impl Args {
    pub fn run(self) -> Exit {
        spare_input(self.file.as_deref(), self.output.as_ref().map(|output| &*output.path))?;
        let rules = self.rules.rules()?;
        let chosen = self.read.choose(self.file.as_deref(), &self.rules, self.case)?;
        let (title, width) = (chosen.title(), output::width());
        let (start, tried, show) = (self.hp, self.tried.as_deref(), self.show);
        let options = Options { title: &title, aside: chosen.aside(), rules, start, tried, show };
        let explanation = Explanation::new(&chosen.board, options).map_err(refusal)?;

        let is_judging = start.is_some() || tried.is_some();
        let mut text = match &self.output {
            Some(_) if !is_judging => explanation.summary(width),
            _ => explanation.text(width).map_err(refusal)?,
        };
        if let Some(Destination { path, kind }) = &self.output {
            // A picture is passed on to people who have no use for the folders on this machine.
            let title = chosen.short_title();
            let bytes = explanation.titled(&title).file(*kind).map_err(refusal)?;
            output::save(path, &bytes)?;
            text += &format!("Wrote {}\n", name_of(path));
        }
        output::print_styled(&text)?;
        Ok(DONE)
    }
}

/// The cause in terms of the flags.
fn refusal(error: Error) -> Failure {
    Failure::new(match error {
        Error::BadMoves(_) => format!("--try: {error}"),
        Error::StartAboveCap { .. } => format!("--hp: {error}"),
        Error::BlankWithAnswer => format!("{error}\nhelp: leave out --hp and --try"),
        Error::TooLargeForTable { .. } => format!("{error}\nhelp: --show route draws any board"),
        Error::NoRoomForNeeds => {
            format!("{error}\nhelp: -o and --hp do without it, if --try and --show are left out")
        }
        _ => error.to_string(),
    })
}

/// A picture's file, and the kind that its extension picks.
#[derive(Clone)]
struct Destination {
    path: PathBuf,
    kind: FileKind,
}

impl Destination {
    fn of(path: PathBuf) -> Result<Self, &'static str> {
        let kind = path.extension().and_then(|end| FileKind::of_extension(end.to_str()?));
        Ok(Self { kind: kind.ok_or("the name must end in .svg, .png or .html")?, path })
    }
}

pub(super) fn case_number(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "boards are numbered 1, 2, 3 and so on")
}

fn health(text: &str) -> Result<u64, String> {
    text.parse().map_err(|_| format!("health is a whole number from 0 to {}", u64::MAX))
}

/// Fails if `-o` names the file that is to be read.
pub(super) fn spare_input(input: Option<&Path>, output: Option<&Path>) -> Result<(), Failure> {
    let real = |path: Option<&Path>| fs::canonicalize(path?).ok();
    match input {
        Some(path) if real(input).is_some() && real(input) == real(output) => {
            Err(Failure::new(format_args!("-o would overwrite the input, {}", name_of(path))))
        }
        _ => Ok(()),
    }
}
