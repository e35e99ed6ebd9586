//! `minhp explain`: why the answer is what it is.

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};

use crate::failure::{DONE, Failure, Outcome};
use crate::input::ReadArgs;
use crate::output::{self, name_of};
use minhp_draw::{Explanation, Options};

/// Show a board's route and why less health fails, as text or as a picture
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  minhp explain boards.txt --case 2\n  \
minhp explain boards.txt --hp 10\n  minhp explain boards.txt -o route.html")]
pub struct Args {
    /// File of boards; none, or -, means standard input
    file: Option<PathBuf>,
    /// Which board of the file, counted from 1
    #[arg(long, value_name = "K", default_value = "1", value_parser = case_number)]
    case: NonZeroUsize,
    /// Say whether a starting health of N suffices
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = health)]
    hp: Option<u64>,
    /// Write a picture: .svg, .png, or .html with a player for the approaches
    #[arg(short, long, value_name = "FILE")]
    #[arg(value_parser = PathBufValueParser::new().try_map(Destination::of))]
    output: Option<Destination>,
    #[command(flatten)]
    read: ReadArgs,
}

impl Args {
    pub fn run(self) -> Outcome {
        if let (Some(input), Some(output)) = (&self.file, &self.output)
            && is_same_file(input, &output.path)
        {
            let name = name_of(input);
            return Err(Failure::new(format_args!("-o would overwrite the input, {name}")));
        }
        let chosen = self.read.choose(self.file.as_deref(), self.case)?;
        let (title, width) = (chosen.title(), output::width());
        let options = Options { title: &title, aside: chosen.aside(), start: self.hp };
        let explanation = Explanation::new(&chosen.board, options);

        let mut text = match (self.hp, &self.output) {
            (None, Some(_)) => explanation.summary(width),
            _ => explanation.text(width).map_err(|_| {
                Failure::new("out of memory for the table of needs; -o and --hp do without it")
            })?,
        };
        if let Some(Destination { path, render }) = &self.output {
            output::save(path, &render(&explanation))?;
            text += &format!("Wrote {}\n", name_of(path));
        }
        output::print_styled(&text)?;
        Ok(DONE)
    }
}

/// A picture's file, and the renderer that its extension picks.
#[derive(Clone)]
struct Destination {
    path: PathBuf,
    render: fn(&Explanation<'_>) -> Vec<u8>,
}

impl Destination {
    fn of(path: PathBuf) -> Result<Self, &'static str> {
        let render = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("svg") => |explanation: &Explanation<'_>| explanation.svg(),
            Some("png") => |explanation: &Explanation<'_>| explanation.png(),
            Some("html" | "htm") => |explanation: &Explanation<'_>| explanation.html(),
            _ => return Err("the name must end in .svg, .png or .html"),
        };
        Ok(Self { path, render })
    }
}

pub(super) fn case_number(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "boards are numbered 1, 2, 3 and so on")
}

fn health(text: &str) -> Result<u64, String> {
    text.parse().map_err(|_| format!("health is a whole number from 0 to {}", u64::MAX))
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    matches!((fs::canonicalize(one), fs::canonicalize(other)), (Ok(one), Ok(other)) if one == other)
}
