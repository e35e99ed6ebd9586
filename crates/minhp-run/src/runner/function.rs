//! A function in its harness, which answers one board after another.
//!
//! Each board goes to standard input as `ROWS COLS` and its rows. Each answer comes on standard
//! error, through the harness's own copy of that, after a [`Mark`] and before a newline. So the
//! solution may print what it likes, and close what it likes. A harness first answers `ready`, which
//! keeps the start of its runtime off the clock. In a batch, the line `0 N` makes it go on with
//! variant N, whose crashes are then only wrong answers.

use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use minhp::{Board, Format};

use super::process::{Launch, Process, Stdin, Stdout, Waited};
use super::{Attempt, Reply, Runner, TimeLimit, crash, stopped, text};
use crate::{Error, Interrupt, write};

const START_LIMIT: Duration = Duration::from_secs(30);
/// Prints are collected for boards up to this many cells. Beyond it they would only cost time.
const PRINTED_CELLS: usize = 2500;

/// What a harness writes before an answer, and before its reason for there to be no verdict. These
/// are drawn at random, so that no solution prints one.
pub struct Mark {
    pub answer: String,
    pub excuse: String,
}

pub static MARK: LazyLock<Mark> = LazyLock::new(|| {
    let drawn = RandomState::new().hash_one(0);
    Mark { answer: format!("minhp-{drawn:x}: "), excuse: format!("minhp-{drawn:x}! ") }
});

pub struct FunctionRunner<'a> {
    launch: Launch,
    interrupt: &'a Interrupt,
    running: Option<Harness<'a>>,
    /// In a batch, the variant that is to get the boards.
    pub variant: Option<usize>,
}

impl<'a> FunctionRunner<'a> {
    pub fn new(launch: Launch, interrupt: &'a Interrupt) -> Self {
        Self { launch, interrupt, running: None, variant: None }
    }

    /// The last answer in what a harness wrote.
    pub fn last_answer(log: &str) -> Option<&str> {
        log[log.rfind(&MARK.answer)? + MARK.answer.len()..].lines().next()
    }

    fn start(&self, launch: &Launch, stdout: Stdout) -> Result<Harness<'a>, Error> {
        Ok(Harness {
            process: Process::start(launch, Stdin::Pipe, stdout, self.interrupt)?,
            ready: false,
            variant: None,
        })
    }
}

impl Runner for FunctionRunner<'_> {
    type Error = Error;

    fn now(&self) -> Duration {
        super::now()
    }

    fn reply_quickly(
        &mut self,
        boards: &[Board<'_>],
        limit: TimeLimit,
    ) -> Result<Vec<Attempt>, Error> {
        let mut harness =
            self.running.take().map_or_else(|| self.start(&self.launch, Stdout::Nowhere), Ok)?;
        if let Some(variant) = self.variant.filter(|&it| harness.variant.replace(it) != Some(it)) {
            harness.process.send(format!("0 {variant}\n").into());
        }
        let attempt = harness.ask(&boards[0], limit)?;
        self.running = attempt.reply.is_answer().then_some(harness);
        Ok(vec![attempt])
    }

    fn run_fresh(
        &mut self,
        boards: &[Board<'_>],
        limit: TimeLimit,
    ) -> Result<Option<Attempt>, Error> {
        let small = boards.iter().all(|board| board.cells().len() <= PRINTED_CELLS);
        let mut harness =
            self.start(&self.launch, if small { Stdout::Log } else { Stdout::Nowhere })?;
        let mut last: Option<Attempt> = None;
        for board in boards {
            if last.is_some_and(|run| !run.reply.is_answer()) {
                return Ok(None);
            }
            last = Some(harness.ask(board, limit)?);
        }
        Ok(last)
    }

    fn prints_within(&mut self, board: &Board<'_>, time: Duration) -> Result<String, Error> {
        let mut harness = self.start(&self.launch.unbuffered(), Stdout::Log)?;
        Ok(harness.ask(board, TimeLimit::fixed(time))?.printed)
    }

    fn watch(&mut self, board: &Board<'_>, limit: TimeLimit) -> Result<Option<String>, Error> {
        let mut harness =
            self.start(&self.launch.clone().with("MINHP_WATCH", "1".into()), Stdout::Nowhere)?;
        let Reply::Other(record) = harness.ask(board, limit)?.reply else { return Ok(None) };
        Ok(Some(record))
    }
}

struct Harness<'a> {
    process: Process<'a>,
    ready: bool,
    variant: Option<usize>,
}

impl Harness<'_> {
    fn ask(&mut self, board: &Board<'_>, limit: TimeLimit) -> Result<Attempt, Error> {
        if !self.ready {
            let start = self.next(START_LIMIT)?;
            if !start.reply.is_answer() {
                return Ok(start);
            }
            self.ready = true;
        }
        self.process.send(write::bytes(Format::Sized, std::slice::from_ref(board)));
        self.next(limit.of(board))
    }

    fn next(&mut self, limit: Duration) -> Result<Attempt, Error> {
        let started = Instant::now();
        let waited = self.process.wait(limit, |process| find_answer(&process.log).is_some())?;
        let log = &mut self.process.log;
        let mut printed = String::new();
        let reply = match (find_answer(log), waited) {
            (_, Waited::Stopped(excess)) => stopped(excess, text(log)),
            (Some((mark, end)), _) => {
                let reply = Reply::from_answer(text(&log[mark + MARK.answer.len()..end]).trim());
                printed = text(&log[..mark]);
                log.drain(..=end);
                reply
            }
            (None, Waited::Exited(status)) => crash(status, text(log)),
            (None, _) => {
                printed = text(log);
                Reply::Timeout(limit)
            }
        };
        Ok(Attempt { reply, printed, time: started.elapsed() })
    }
}

/// The places of the first mark and of the newline after it.
fn find_answer(log: &[u8]) -> Option<(usize, usize)> {
    let mark = memchr::memmem::find(log, MARK.answer.as_bytes())?;
    Some((mark, mark + memchr::memchr(b'\n', &log[mark..])?))
}
