//! A whole program, which gets the judge format on standard input.
//!
//! Thousands of boards at five a process would take minutes in Java, so small boards are packed
//! into longer inputs. No verdict rests on those: a fault must show again on an input that a judge
//! could give, and a program that cannot take the long ones stops getting them.

use std::time::Duration;

use minhp::{Board, Format};

use super::process::{Launch, Process, Stdout, Waited};
use super::{Attempt, Reply, Runner, TimeLimit, text};
use crate::{Error, Interrupt, Limits, write};

/// The judge format is Code360's, whichever limits the boards keep to.
const JUDGES_PACK: usize = Limits::CODE360.most_boards;
const LARGEST_PACK: usize = 128;
/// A pack must be so small that it fits the time limit of one board.
const PACK_CELLS: usize = 10_000;
const MOST_OUTPUT: usize = 1 << 20;

pub struct ProgramRunner<'a> {
    launch: Launch,
    interrupt: &'a Interrupt,
    /// The most boards in the next input. It doubles while all goes well, up to `largest_pack`.
    pack: usize,
    largest_pack: usize,
}

impl<'a> ProgramRunner<'a> {
    pub fn new(launch: Launch, interrupt: &'a Interrupt) -> Self {
        Self { launch, interrupt, pack: 1, largest_pack: LARGEST_PACK }
    }

    /// Runs the program once. It gives a number for each board, or else one reply for them all.
    fn run(&self, boards: &[Board<'_>], limit: Duration) -> Result<(Vec<Reply>, String), Error> {
        let mut process = Process::start(&self.launch, Stdout::Output, self.interrupt)?;
        process.send(write::bytes(Format::Judge, boards));
        process.close_input();
        let waited = process.wait(limit, |process| process.output.len() > MOST_OUTPUT)?;
        let (output, log) = (text(&process.output), text(&process.log));
        let fault = match waited {
            Waited::TimedOut => Reply::Timeout(limit),
            Waited::Done => Reply::Other("(more than 1 MiB of output)".into()),
            Waited::Exited(status) if !status.success() => Reply::Crash(status, log.clone()),
            Waited::Exited(_) => {
                let numbers = output.split_whitespace().map(|word| word.parse().map(Reply::Number));
                match numbers.collect::<Result<Vec<_>, _>>() {
                    Ok(numbers) if numbers.len() == boards.len() => return Ok((numbers, log)),
                    _ => Reply::Other(output.trim().chars().take(200).collect()),
                }
            }
        };
        Ok((vec![fault], log))
    }

    /// Finds the board that spoiled a pack, and gives the replies up to it.
    fn one_by_one(&mut self, pack: &[Board<'_>], limit: TimeLimit) -> Result<Vec<Reply>, Error> {
        let mut replies = Vec::new();
        for board in pack {
            replies.extend(self.run(std::slice::from_ref(board), limit.of(board))?.0);
            if !matches!(replies.last(), Some(Reply::Number(_))) {
                return Ok(replies);
            }
        }
        // Each is fine alone, so it was their number or their order.
        if pack.len() > JUDGES_PACK {
            self.stop_overpacking();
        } else if let Some(together) = self.run_fresh(pack, limit)? {
            replies[pack.len() - 1] = together.reply;
        }
        Ok(replies)
    }
}

impl Runner for ProgramRunner<'_> {
    fn reply_quickly(
        &mut self,
        boards: &[Board<'_>],
        limit: TimeLimit,
    ) -> Result<Vec<Reply>, Error> {
        let mut cells = 0;
        let fitting = boards.iter().take(self.pack.min(self.largest_pack)).take_while(|board| {
            cells += board.cells().len();
            cells <= PACK_CELLS
        });
        let pack = &boards[..fitting.count().max(1)];
        let longest = pack.iter().map(|board| limit.of(board)).max().unwrap_or_default();
        let (replies, _) = self.run(pack, longest)?;
        if replies.len() < pack.len() {
            return self.one_by_one(pack, limit);
        }
        self.pack = (2 * self.pack).min(LARGEST_PACK);
        Ok(replies)
    }

    fn run_fresh(
        &mut self,
        boards: &[Board<'_>],
        limit: TimeLimit,
    ) -> Result<Option<Attempt>, Error> {
        let (mut replies, printed) = self.run(boards, boards.iter().map(|b| limit.of(b)).sum())?;
        Ok(replies.pop().map(|reply| Attempt { reply, printed }))
    }

    fn most_boards(&self) -> usize {
        JUDGES_PACK
    }

    fn stop_overpacking(&mut self) -> bool {
        std::mem::replace(&mut self.largest_pack, JUDGES_PACK) > JUDGES_PACK
    }
}
