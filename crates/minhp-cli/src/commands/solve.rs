//! `minhp solve`: one answer a line.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use minhp::{Approach, Board, CallCount, Rules, SolveError};

use crate::answers::Answers;
use crate::choices::one_of;
use crate::failure::{DONE, Exit, Failure};
use crate::input::ReadArgs;
use crate::output;
use crate::rules::RuleArgs;

/// Work of fewer steps than this is over before a progress bar would show.
const QUICK_STEPS: u64 = 10_000_000;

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
    /// How to work the answer out; sweep is what Step through calls "one row"
    #[arg(long, value_name = "A", default_value_t, value_parser = one_of(Approach::ALL, Approach::name))]
    approach: Approach,
    /// Most threads to use on a large file [default: one for each core, up to 8]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    threads: Option<u32>,
    #[command(flatten)]
    read: ReadArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

impl Args {
    /// A file with a fault prints nothing, and the files after it are still solved.
    pub fn run(self) -> Exit {
        self.rules.rules()?;
        let paths = self.files.iter().map(|path| Some(path.as_path()));
        let mut status = DONE;
        for path in paths.chain(self.files.is_empty().then_some(None)) {
            match self.solve(path) {
                Ok(answers) => match output::print(|out| answers.write(out)) {
                    Err(Failure::Quiet(_)) => break,
                    printed => printed?,
                },
                Err(failure) => status = failure.report(),
            }
        }
        Ok(status)
    }

    fn solve(&self, path: Option<&Path>) -> Result<Answers, Failure> {
        let (mut answers, mut refusal) = (Answers::new(self.json, self.route), None);
        let passes = 1 + u64::from(self.route && self.approach == Approach::Sweep);
        let name = self.read.read(path, Some(&self.rules), passes, |reader, input, progress| {
            let reader = reader
                .threads(self.threads.and_then(|threads| NonZeroUsize::new(threads as usize)));
            if self.approach == Approach::Sweep {
                return reader.route(self.route).solve_under(
                    input,
                    self.rules.with_stand_in(None),
                    #[inline(always)]
                    |outcome| {
                        answers.add(
                            (outcome.rows, outcome.cols),
                            outcome.min_health,
                            outcome.route.as_ref(),
                        );
                    },
                );
            }
            reader.for_each_walled(input, false, |board, stand_in| {
                if refusal.is_none() {
                    let is_quick = self.steps(&board) < QUICK_STEPS;
                    let mut solve = || {
                        self.solve_plainly(&board, self.rules.with_stand_in(stand_in), &mut answers)
                    };
                    refusal = if is_quick { solve() } else { progress.during(solve) }.err();
                }
            })
        })?;
        let why = refusal.map(|error| error.to_string());
        match why.or(answers.is_cut_short().then(|| "out of memory for the answers".to_owned())) {
            Some(why) => Err(Failure::new(format!("{name}: board {}: {why}", answers.len() + 1))),
            None => Ok(answers),
        }
    }

    fn steps(&self, board: &Board<'_>) -> u64 {
        match self.approach {
            Approach::Recursion => CallCount::of_recursion(board).exact().unwrap_or(0),
            _ => board.cells().len() as u64,
        }
    }

    fn solve_plainly(
        &self,
        board: &Board<'_>,
        rules: Rules,
        answers: &mut Answers,
    ) -> Result<(), SolveError> {
        let sides = (board.rows(), board.cols());
        if self.route {
            let route = self.approach.route_under(board, rules)?;
            answers.add(sides, route.as_ref().map(|route| route.min_health()), route.as_ref());
        } else {
            answers.add(sides, self.approach.min_health_under(board, rules)?, None);
        }
        Ok(())
    }
}
