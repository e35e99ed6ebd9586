//! `minhp solve`: one answer a line.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use minhp::{Approach, Board, CallCount, Route, SolveError};

use crate::args::one_of;
use crate::failure::{DONE, Failure, Outcome};
use crate::input::ReadArgs;
use crate::output;

/// Work of fewer steps than this is over before a progress bar would show.
const QUICK_STEPS: u64 = 10_000_000;

/// Print the least starting health of each board, one a line
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  minhp solve boards.txt\n  echo '[[-2,-3],[4,-9]]' | minhp solve --route"
)]
pub struct Args {
    /// Files of boards in any layout; none, or -, means standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Also print the moves, R for right and D for down
    #[arg(long)]
    route: bool,
    /// Print one JSON object a line; its bottleneck counts rows and columns from 0
    #[arg(long)]
    json: bool,
    /// How to work the answer out
    #[arg(long, value_name = "A", default_value_t, value_parser = one_of(Approach::ALL, Approach::name))]
    approach: Approach,
    /// Most threads to use on a large file [default: one for each core, up to 8]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    threads: Option<u32>,
    #[command(flatten)]
    read: ReadArgs,
}

impl Args {
    /// A file with a fault prints nothing, and the files after it are still solved.
    pub fn run(self) -> Outcome {
        let paths = self.files.iter().map(|path| Some(path.as_path()));
        let mut status = DONE;
        for path in paths.chain(self.files.is_empty().then_some(None)) {
            match self.solve(path) {
                Ok(text) => match output::print(|out| out.write_all(&text)) {
                    Err(Failure::Quiet(_)) => break,
                    printed => printed?,
                },
                Err(failure) => status = failure.report(),
            }
        }
        Ok(status)
    }

    fn solve(&self, path: Option<&Path>) -> Result<Vec<u8>, Failure> {
        let mut lines = Lines { json: self.json, text: Vec::new(), boards: 0, refusal: None };
        let passes = 1 + u64::from(self.route && self.approach == Approach::Sweep);
        let name = self.read.read(path, passes, |reader, input, progress| {
            if self.approach == Approach::Sweep {
                let threads = self.threads.and_then(|threads| NonZeroUsize::new(threads as usize));
                return reader.threads(threads).route(self.route).solve(input, |answer| {
                    lines.add((answer.rows, answer.cols), answer.min_health, answer.route);
                });
            }
            reader.for_each(input, |board| {
                if lines.refusal.is_some() {
                    return;
                }
                let solve = || self.solve_plainly(&board);
                match if self.steps(&board) < QUICK_STEPS {
                    solve()
                } else {
                    progress.during(solve)
                } {
                    Ok((min_health, route)) => {
                        lines.add((board.rows(), board.cols()), min_health, route)
                    }
                    Err(error) => lines.refusal = Some(error.to_string()),
                }
            })
        })?;
        match lines.refusal {
            Some(why) => Err(Failure::new(format!("{name}: board {}: {why}", lines.boards + 1))),
            None => Ok(lines.text),
        }
    }

    fn steps(&self, board: &Board<'_>) -> u64 {
        match self.approach {
            Approach::Recursion => CallCount::of_recursion(board).exact().unwrap_or(0),
            _ => board.cells().len() as u64,
        }
    }

    fn solve_plainly(&self, board: &Board<'_>) -> Result<(u64, Option<Route>), SolveError> {
        if self.route {
            self.approach.route(board).map(|route| (route.min_health(), Some(route)))
        } else {
            Ok((self.approach.min_health(board)?, None))
        }
    }
}

/// A file's output, which waits until the whole file has proved sound.
struct Lines {
    json: bool,
    text: Vec<u8>,
    boards: u64,
    /// Why the next board has no line.
    refusal: Option<String>,
}

impl Lines {
    #[inline]
    fn add(&mut self, (rows, cols): (usize, usize), min_health: u64, route: Option<Route>) {
        let mut digits = itoa::Buffer::new();
        let line = if self.json {
            let mut object =
                serde_json::json!({ "rows": rows, "cols": cols, "min_health": min_health });
            if let Some(route) = route {
                object["route"] = route.to_string().into();
                object["bottleneck"] = serde_json::json!(route.bottleneck());
            }
            &object.to_string()
        } else if let Some(route) = route.filter(|route| !route.moves().is_empty()) {
            &format!("{min_health} {route}")
        } else {
            digits.format(min_health)
        };
        if self.refusal.is_some() || self.text.try_reserve(line.len() + 1).is_err() {
            self.refusal.get_or_insert_with(|| "out of memory for the answers".to_owned());
            return;
        }
        self.text.extend_from_slice(line.as_bytes());
        self.text.push(b'\n');
        self.boards += 1;
    }
}
