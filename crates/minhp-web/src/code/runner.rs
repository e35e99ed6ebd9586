//! A runner that asks the worker which this module runs in. See page/code/worker.js.

use std::ops::RangeInclusive;
use std::slice;
use std::time::Duration;

use minhp::Board;
use minhp_check::fix::Interpreter;
use minhp_check::wording::quote;
use minhp_check::{Attempt, Crash, Listing, Reply, Runner, TimeLimit, blamed_frame};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::problem::{Problem, Result};

/// The cells in a batch of boards. Those after a failure are sent in vain, but an asynchronous
/// function costs a replay for each batch. So batches double while all goes well.
const BATCH_CELLS: RangeInclusive<usize> = 2000..=2_000_000;
/// On a larger board, capturing prints would only cost time.
const PRINTED_CELLS: usize = 2500;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Question<'a> {
    /// Which functions are there, given the marked regions?
    Survey(Vec<[usize; 2]>),
    /// This one is to be called from now on.
    Choose(&'a Value),
    /// This text is to be run from now on.
    #[serde(rename_all = "camelCase")]
    Vary { source: &'a str, is_screened: bool },
    /// The report so far, for the learner.
    Show(Value),
    /// How do these end, up to the first that fails?
    Run(Vec<Task>),
    /// How the check is going, for the learner.
    Tell(&'a str),
}

/// Gives the worker's answer to a question, both as JSON.
pub type Consult = fn(Vec<u8>) -> Vec<u8>;

impl Question<'_> {
    pub fn ask<T: DeserializeOwned>(&self, consult: Consult) -> Result<T> {
        let question = serde_json::to_vec(self).map_err(Problem::new)?;
        serde_json::from_slice(&consult(question)).map_err(Problem::new)
    }
}

/// One call of the solution.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Task {
    /// As JSON, which each language reads for itself.
    board: String,
    limit_ms: f64,
    /// Any other answer is the last of its batch.
    expected: Option<u64>,
    is_fresh: bool,
    is_watched: bool,
    captures_prints: bool,
}

impl Task {
    fn new(board: &Board<'_>, limit: TimeLimit) -> Self {
        Self {
            board: as_json(board),
            limit_ms: limit.of(board).as_secs_f64() * 1e3,
            expected: None,
            is_fresh: false,
            is_watched: false,
            captures_prints: board.cells().len() <= PRINTED_CELLS,
        }
    }
}

fn as_json(board: &Board<'_>) -> String {
    json!(Vec::from_iter(board.iter_rows())).to_string()
}

/// How a task ended. With neither an answer nor an exception, it was stopped.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Outcome {
    answer: Option<String>,
    exception: Option<Exception>,
    printed: String,
    took_ms: f64,
    clock_ms: f64,
}

#[derive(Deserialize)]
struct Exception {
    name: String,
    log: String,
    /// Those of the solution that were running, the innermost first.
    lines: Vec<usize>,
}

pub struct WorkerRunner<'a> {
    consult: Consult,
    listing: &'a Listing,
    /// When the latest task ended. No clock is read between tasks, so that a replay is the same.
    clock: Duration,
    batch_cells: usize,
    /// What the solution printed on the first board where it printed, for the report.
    pub first_print: Option<String>,
}

impl<'a> WorkerRunner<'a> {
    pub fn new(consult: Consult, listing: &'a Listing) -> Self {
        let batch_cells = *BATCH_CELLS.start();
        Self { consult, listing, clock: Duration::ZERO, batch_cells, first_print: None }
    }

    /// `adjust` gets the plain task for each board, with its index.
    fn run(
        &mut self,
        boards: &[Board<'_>],
        limit: TimeLimit,
        adjust: impl Fn(usize, Task) -> Task,
    ) -> Result<Vec<Attempt>> {
        let tasks =
            boards.iter().enumerate().map(|(at, board)| adjust(at, Task::new(board, limit)));
        let outcomes: Vec<Outcome> = Question::Run(tasks.collect()).ask(self.consult)?;
        let attempts = outcomes.into_iter().zip(boards);
        Ok(attempts.map(|(outcome, board)| self.attempt(outcome, board, limit.of(board))).collect())
    }

    fn attempt(&mut self, outcome: Outcome, board: &Board<'_>, limit: Duration) -> Attempt {
        let duration = |ms: f64| Duration::try_from_secs_f64(ms / 1e3).unwrap_or_default();
        let Outcome { answer, exception, printed, took_ms, clock_ms } = outcome;
        self.clock = self.clock.max(duration(clock_ms));
        if self.first_print.is_none() && !printed.trim().is_empty() {
            let board = quote(&as_json(board));
            self.first_print =
                Some(format!("On {}, it printed:\n{}", board.trim(), quote(&printed)));
        }
        let reply = match (answer, exception) {
            (Some(answer), _) => Reply::from_answer(&answer),
            (_, Some(Exception { name, log, lines })) => Reply::Crash(Crash {
                cause: format!("it ended with {name}"),
                place: blamed_frame(&lines, &log).and_then(|line| self.listing.get(line).cloned()),
                log,
                ..Crash::default()
            }),
            _ => Reply::Timeout(limit),
        };
        Attempt { reply, printed, time: duration(took_ms) }
    }
}

impl Interpreter for WorkerRunner<'_> {
    fn take_up(&mut self, source: &str, is_screened: bool) -> Result<()> {
        self.batch_cells = *BATCH_CELLS.start();
        Question::Vary { source, is_screened }.ask(self.consult)
    }
}

impl Runner for WorkerRunner<'_> {
    type Error = Problem;

    fn now(&self) -> Duration {
        self.clock
    }

    fn reply_quickly(&mut self, boards: &[Board<'_>], limit: TimeLimit) -> Result<Vec<Attempt>> {
        let mut cells = 0;
        let fitting = boards.iter().take_while(|board| {
            cells += board.cells().len();
            cells <= self.batch_cells
        });
        let is_silent = self.first_print.is_none();
        let batch = &boards[..fitting.count().max(1)];
        let attempts = self.run(batch, limit, |at, task| Task {
            expected: Some(boards[at].min_health()),
            captures_prints: task.captures_prints && is_silent,
            ..task
        })?;
        let went_well = attempts.iter().zip(batch).all(|(it, board)| it.reply.is_right_for(board));
        let next = if went_well { 2 * self.batch_cells } else { 0 };
        self.batch_cells = next.clamp(*BATCH_CELLS.start(), *BATCH_CELLS.end());
        Ok(attempts)
    }

    fn run_fresh(&mut self, boards: &[Board<'_>], limit: TimeLimit) -> Result<Option<Attempt>> {
        let attempts = self.run(boards, limit, |at, task| Task { is_fresh: at == 0, ..task })?;
        Ok(attempts.into_iter().nth(boards.len() - 1))
    }

    fn prints_within(&mut self, board: &Board<'_>, time: Duration) -> Result<String> {
        let capture = |_, task| Task { is_fresh: true, captures_prints: true, ..task };
        Ok(self.run(slice::from_ref(board), TimeLimit::fixed(time), capture)?.remove(0).printed)
    }

    fn watch(&mut self, board: &Board<'_>, limit: TimeLimit) -> Result<Option<String>> {
        let watch = |_, task| Task { is_watched: true, captures_prints: false, ..task };
        let reply = self.run(slice::from_ref(board), limit, watch)?.remove(0).reply;
        Ok(if let Reply::Other(record) = reply { Some(record) } else { None })
    }
}
