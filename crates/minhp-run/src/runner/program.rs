//! A whole program, which gets a file of boards on standard input.
//!
//! Thousands of boards at five a process would take minutes in Java, so small boards are packed
//! into longer inputs. No verdict rests on those: a fault must show again on an input that a judge
//! could give, and a program that cannot take the long ones stops getting them.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::slice;
use std::time::{Duration, Instant};

use minhp::{Board, Format};

use super::process::{Launch, Process, Stdin, Stdout, Waited};
use super::{Attempt, Reply, Runner, TimeLimit, crash, stopped, text};
use crate::{Error, Interrupt, Limits, write};

const LARGEST_PACK: usize = 128;
/// A pack must be so small that it fits the time limit of one board.
const PACK_CELLS: usize = 40_000;
const MOST_OUTPUT: usize = 1 << 20;

pub struct ProgramRunner<'a> {
    launch: Launch,
    /// `Judge` with the number of boards first, or `Sized` without.
    format: Format,
    interrupt: &'a Interrupt,
    /// The most boards that the judge would put in an input.
    judges_pack: usize,
    /// The most boards in the next input. It grows while all goes well, up to `largest_pack`.
    pack: usize,
    largest_pack: usize,
}

struct Running<'a> {
    process: Process<'a>,
    /// Shares its position with the program's standard input.
    input: File,
    started: Instant,
}

/// All that one run of a program left.
pub struct Ending {
    pub waited: Waited,
    pub output: String,
    /// Whether it read any of its standard input in the usual way.
    pub took_input: bool,
    pub time: Duration,
    log: String,
    limit: Duration,
}

impl<'a> ProgramRunner<'a> {
    pub fn new(launch: Launch, format: Format, limits: Limits, interrupt: &'a Interrupt) -> Self {
        let judges_pack = if format == Format::Sized { 1 } else { limits.most_counted_boards() };
        Self { launch, format, interrupt, judges_pack, pack: 1, largest_pack: LARGEST_PACK }
    }

    pub(super) fn run(&self, boards: &[Board<'_>], limit: Duration) -> Result<Ending, Error> {
        self.start(&self.launch, boards)?.finish(limit)
    }

    /// The input is a file, as on the judges: fast readers ask for its size, or map it.
    fn start(&self, launch: &Launch, boards: &[Board<'_>]) -> Result<Running<'a>, Error> {
        let save = || -> io::Result<_> {
            let mut file = tempfile::tempfile()?;
            let mut out = BufWriter::with_capacity(1 << 16, file.try_clone()?);
            write::file(&mut out, self.format, boards)?;
            out.flush()?;
            file.rewind()?;
            Ok((file.try_clone()?, file))
        };
        let (input, stdin) = save().map_err(Error::system("write a temporary file"))?;
        let started = Instant::now();
        let process = Process::start(launch, Stdin::File(stdin), Stdout::Output, self.interrupt)?;
        Ok(Running { process, input, started })
    }

    /// Runs packs of up to `most` boards side by side, as far as the first that goes wrong. If that
    /// one held several boards, it is given back, and none of the attempts is for them.
    fn side_by_side<'b, 'c>(
        &self,
        mut boards: &'b [Board<'c>],
        most: usize,
        limit: TimeLimit,
    ) -> Result<(Vec<Attempt>, &'b [Board<'c>]), Error> {
        let at_once = self.interrupt.conditions.cores();
        let mut runs = VecDeque::new();
        while runs.len() < at_once && !boards.is_empty() {
            let mut cells = 0;
            let fitting = boards.iter().take(most).take_while(|board| {
                cells += board.cells().len();
                cells <= PACK_CELLS
            });
            let pack;
            (pack, boards) = boards.split_at(fitting.count().max(1));
            runs.push_back((pack, self.start(&self.launch, pack)?));
        }
        let mut attempts = Vec::new();
        while let Some((pack, mut running)) = runs.pop_front() {
            let longest = pack.iter().map(|board| limit.of(board)).max().unwrap_or_default();
            // A slow run gets the machine to itself, so that no time-out is of our making.
            if !runs.is_empty() && running.outlasts(longest / 10)? {
                runs.clear();
            }
            let own = running.finish(longest)?.attempts(pack.len());
            if own.len() < pack.len() {
                return Ok((attempts, pack));
            }
            attempts.extend(own);
            if attempts.last().is_some_and(|attempt| attempt.reply.number().is_none()) {
                break;
            }
        }
        Ok((attempts, &[]))
    }

    /// Finds the board that spoiled a pack, and gives the attempts up to it.
    fn one_by_one(&mut self, pack: &[Board<'_>], limit: TimeLimit) -> Result<Vec<Attempt>, Error> {
        let mut attempts = Vec::new();
        while attempts.len() < pack.len() {
            attempts.extend(self.side_by_side(&pack[attempts.len()..], 1, limit)?.0);
            if attempts.last().is_some_and(|attempt| attempt.reply.number().is_none()) {
                return Ok(attempts);
            }
        }
        // Each is fine alone, so it was their number or their order.
        if pack.len() > self.judges_pack {
            self.stop_overpacking();
        } else if let Some(together) = self.run_fresh(pack, limit)? {
            attempts[pack.len() - 1] = together;
        }
        Ok(attempts)
    }
}

impl Running<'_> {
    fn wait(&mut self, limit: Duration) -> Result<Waited, Error> {
        let left = limit.saturating_sub(self.started.elapsed());
        self.process.wait(left, |process| process.output.len() > MOST_OUTPUT)
    }

    fn outlasts(&mut self, time: Duration) -> Result<bool, Error> {
        Ok(matches!(self.wait(time)?, Waited::TimedOut))
    }

    fn finish(mut self, limit: Duration) -> Result<Ending, Error> {
        let waited = self.wait(limit)?;
        Ok(Ending {
            waited,
            output: text(&self.process.output),
            took_input: self.input.stream_position().is_ok_and(|position| position > 0),
            log: text(&self.process.log),
            limit,
            time: self.started.elapsed(),
        })
    }
}

impl Ending {
    /// What it printed, if it ended well and that is all whole numbers.
    pub fn numbers(&self) -> Option<Vec<i64>> {
        self.succeeded()
            .then(|| self.output.split_whitespace().map(|word| word.parse().ok()).collect())?
    }

    pub fn succeeded(&self) -> bool {
        matches!(self.waited, Waited::Exited(status) if status.success())
    }

    /// A number for each of so many boards, or else one attempt for them all.
    fn attempts(self, boards: usize) -> Vec<Attempt> {
        let attempt = |reply, printed| Attempt { reply, printed, time: self.time };
        if let Some(numbers) = self.numbers().filter(|numbers| numbers.len() == boards) {
            return numbers
                .into_iter()
                .map(|n| attempt(Reply::Number(n), self.log.clone()))
                .collect();
        }
        vec![match self.waited {
            Waited::TimedOut => attempt(Reply::Timeout(self.limit), self.output + &self.log),
            Waited::Stopped(excess) => attempt(stopped(excess, self.log.clone()), self.log),
            Waited::Done => attempt(Reply::Other("(more than 1 MiB of output)".into()), self.log),
            Waited::Exited(status) if !status.success() => {
                attempt(crash(status, self.log), self.output)
            }
            Waited::Exited(_) => {
                attempt(Reply::Other(self.output.trim().chars().take(200).collect()), self.log)
            }
        }]
    }
}

impl Runner for ProgramRunner<'_> {
    type Error = Error;

    fn now(&self) -> Duration {
        super::now()
    }

    fn reply_quickly(
        &mut self,
        boards: &[Board<'_>],
        limit: TimeLimit,
    ) -> Result<Vec<Attempt>, Error> {
        let most = if self.most_boards() == 1 { 1 } else { self.pack.min(self.largest_pack) };
        let (mut attempts, spoiled) = self.side_by_side(boards, most, limit)?;
        if spoiled.is_empty() {
            self.pack = (4 * self.pack).min(LARGEST_PACK);
        } else {
            attempts.extend(self.one_by_one(spoiled, limit)?);
        }
        Ok(attempts)
    }

    fn run_fresh(
        &mut self,
        boards: &[Board<'_>],
        limit: TimeLimit,
    ) -> Result<Option<Attempt>, Error> {
        let limit = boards.iter().map(|board| limit.of(board)).sum();
        Ok(self.run(boards, limit)?.attempts(boards.len()).pop())
    }

    fn prints_within(&mut self, board: &Board<'_>, time: Duration) -> Result<String, Error> {
        let ending = self.start(&self.launch.unbuffered(), slice::from_ref(board))?.finish(time)?;
        Ok(ending.output + &ending.log)
    }

    fn most_boards(&self) -> usize {
        self.judges_pack
    }

    fn stop_overpacking(&mut self) -> bool {
        self.most_boards() > 1
            && std::mem::replace(&mut self.largest_pack, self.judges_pack) > self.judges_pack
    }
}
