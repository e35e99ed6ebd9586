//! `minhp explain`: why the answer is what it is.

use std::convert::Infallible;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use minhp_draw::terminal::{STRONG, paragraph, styled};
use minhp_draw::{Error, Explanation, FileKind, Options, Show};

use crate::choices::one_of;
use crate::chosen::Chosen;
use crate::failure::{DONE, Exit, Failure};
use crate::input::ReadArgs;
use crate::output::{self, name_of, printable};
use crate::rules::RuleArgs;

/// `--case all` holds every board, and all that is drawn of them, in memory.
const MOST_BOARDS: usize = 1000;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  minhp explain boards.txt --case 2\n  \
minhp explain boards.txt --hp 10\n  minhp explain boards.txt --try DDRR\n  \
minhp explain boards.txt --show needs -o slide.svg\n  minhp explain boards.txt -o route.html\n  \
minhp explain class.txt --case all --show blank --title 'Homework 3' -o sheets.html")]
pub struct Args {
    /// File of boards; none, or -, means standard input
    file: Option<PathBuf>,
    /// Which board of the file, counted from 1, or `all`
    #[arg(long, value_name = "K", default_value = "1", value_parser = Cases::of)]
    case: Cases,
    /// A heading, in place of the file's name
    #[arg(long, value_name = "TEXT", value_parser = |text: &str| Ok::<_, Infallible>(printable(text)))]
    title: Option<String>,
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
    /// Write a picture: .svg, .png, or .html with a player (with --case all, a page a board)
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
        let boards = self.boards()?;
        let names: Vec<_> = boards.iter().map(|chosen| self.names(chosen)).collect();
        let (start, tried, show) = (self.hp, self.tried.as_deref(), self.show);
        let (heading, width) = (self.title.as_deref(), output::width());
        let is_judging = start.is_some() || tried.is_some();

        let (mut texts, mut explanations) = (Vec::new(), Vec::new());
        for (chosen, (title, short_title)) in boards.iter().zip(&names) {
            let refuse = |error| self.refusal(chosen, error);
            let aside = chosen.aside().filter(|_| self.case != Cases::All);
            let options =
                Options { heading, title, aside, rules: chosen.rules, start, tried, show };
            let explanation = Explanation::new(&chosen.board, options).map_err(refuse)?;
            if self.output.is_none() || is_judging {
                texts.push(explanation.text(width).map_err(refuse)?);
            } else if self.case != Cases::All {
                texts.push(explanation.summary(width));
            }
            explanations.push(explanation.titled(short_title));
        }
        let heading = heading.filter(|_| !texts.is_empty());
        let heading = heading.map(|heading| styled(STRONG, &paragraph(heading, width)));
        let mut text = heading.unwrap_or_default() + &texts.join("\n");
        if let Some(destination) = &self.output {
            text += &self.save(destination, &boards, &explanations)?;
        }
        output::print_styled(&text)?;
        Ok(DONE)
    }

    fn boards(&self) -> Result<Vec<Chosen>, Failure> {
        let file = self.file.as_deref();
        if let Cases::One(case) = self.case {
            return Ok(vec![self.read.choose(file, &self.rules, case)?]);
        }
        self.read.all(file, Some(&self.rules), MOST_BOARDS)
    }

    /// What a board is called in the terminal, and in a picture. That is passed on to people who
    /// have no use for the folders on this machine.
    fn names(&self, chosen: &Chosen) -> (String, String) {
        let Chosen { case, cases, .. } = chosen;
        match self.title {
            Some(_) if *cases == 1 && self.case != Cases::All => Default::default(),
            Some(_) => [(); 2].map(|()| format!("Board {case} of {cases}")).into(),
            None => (chosen.title(), chosen.short_title()),
        }
    }

    /// Draws every file before it writes any, and says what it wrote.
    fn save(
        &self,
        destination: &Destination,
        boards: &[Chosen],
        explanations: &[Explanation<'_>],
    ) -> Result<String, Failure> {
        let Destination { path, kind } = destination;
        let mut files = Vec::new();
        if (self.case, *kind) == (Cases::All, FileKind::Html) {
            let handout = Explanation::handout(explanations);
            let handout = handout.map_err(|error| Failure::new(in_terms_of_flags(error)))?;
            files.push((path.clone(), handout.into_bytes()));
        } else {
            for (chosen, explanation) in boards.iter().zip(explanations) {
                let path = match self.case {
                    Cases::All => destination.numbered(chosen),
                    Cases::One(_) => path.clone(),
                };
                let bytes = explanation.file(*kind).map_err(|error| self.refusal(chosen, error))?;
                files.push((path, bytes));
            }
        }
        files.iter().try_for_each(|(path, _)| output::check_writable(path))?;
        files.iter().try_for_each(|(path, bytes)| output::save(path, bytes))?;
        Ok(match &files[..] {
            [(first, _), .., (last, _)] => {
                format!("Wrote {} to {}\n", name_of(first), name_of(last))
            }
            _ => files.iter().map(|(path, _)| format!("Wrote {}\n", name_of(path))).collect(),
        })
    }

    fn refusal(&self, chosen: &Chosen, error: Error) -> Failure {
        let cause = in_terms_of_flags(error);
        match self.case {
            Cases::All => Failure::new(format_args!("board {}: {cause}", chosen.case)),
            Cases::One(_) => Failure::new(cause),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Cases {
    One(NonZeroUsize),
    All,
}

impl Cases {
    fn of(text: &str) -> Result<Self, String> {
        match text {
            "all" => Ok(Self::All),
            _ => {
                case_number(text).map(Self::One).map_err(|cause| format!("{cause}; or give `all`"))
            }
        }
    }
}

fn in_terms_of_flags(error: Error) -> String {
    match error {
        Error::BadMoves(_) => format!("--try: {error}"),
        Error::StartAboveCap { .. } => format!("--hp: {error}"),
        Error::BlankWithAnswer => format!("{error}\nhelp: leave out --hp and --try"),
        Error::TooLargeForTable { .. } => format!("{error}\nhelp: --show route draws any board"),
        Error::NoRoomForNeeds => {
            format!("{error}\nhelp: -o and --hp do without it, if --try and --show are left out")
        }
        _ => error.to_string(),
    }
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

    /// `sheet-07.svg` for `sheet.svg`, with as many digits as keep the files in order.
    fn numbered(&self, Chosen { case, cases, .. }: &Chosen) -> PathBuf {
        let mut name = self.path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{case:0digits$}.", digits = cases.to_string().len()));
        name.push(self.path.extension().unwrap_or_default());
        self.path.with_file_name(name)
    }
}

pub(super) fn case_number(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "boards are numbered 1, 2, 3 and so on")
}

fn health(text: &str) -> Result<u64, String> {
    text.parse().map_err(|_| format!("health is a whole number from 0 to {}", u64::MAX))
}
