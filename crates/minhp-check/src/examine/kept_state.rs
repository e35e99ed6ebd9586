//! A board that fails in the suite but passes alone: finding the earlier ones that spoil it.

use minhp::Board;

use super::examiner::Examiner;
use super::verdict::Fault;
use crate::mistakes::KEPT_STATE;
use crate::runner::{Attempt, Reply};
use crate::shapes::Boards;
use crate::shrink::{halves, shrink};

/// How often kept state must show, so that chance is not taken for it.
const REPEATS: usize = 5;

impl<E> Examiner<'_, E> {
    /// Looks in `history` for the fewest boards after which the fault shows every time.
    pub(super) fn find_kept_state(
        &mut self,
        fault: &mut Fault,
        history: &[Board<'static>],
    ) -> Result<bool, E> {
        (self.progress)("the board passes alone; trying it after earlier ones");
        let history = &history[history.len().saturating_sub(self.runner.most_boards() - 1)..];
        let mut length = 0;
        let earlier = loop {
            if length == history.len() {
                return Ok(false);
            }
            length = history.len().min(if length < 4 { length + 1 } else { length * 4 });
            let earlier = &history[history.len() - length..];
            if self.fails(earlier, &fault.board)?.is_some() {
                break earlier.to_vec();
            }
        };
        let boards = self.shrink_sequence([earlier, vec![fault.board.clone()]].concat())?;
        let mut attempt = None;
        for _ in 0..REPEATS {
            attempt = self.fails_only_in_sequence(&boards)?;
            match &attempt {
                None => return Ok(false),
                Some(Attempt { reply: Reply::Timeout(_), .. }) => break,
                Some(_) => {}
            }
        }
        fault.attempt = attempt.expect("the last repeat failed too");
        fault.earlier = boards;
        fault.board = fault.earlier.pop().expect("the sequence ends in the board");
        // A program that gives no list of numbers may simply not expect several boards.
        fault.mistake =
            (!self.is_program() || fault.attempt.reply.number().is_some()).then_some(&KEPT_STATE);
        Ok(true)
    }

    /// The attempt, if the last board fails after the others but not alone.
    fn fails_only_in_sequence(&mut self, boards: &[Board<'static>]) -> Result<Option<Attempt>, E> {
        let (board, earlier) = boards.split_last().expect("a sequence has a board");
        Ok(match self.fails(earlier, board)? {
            Some(attempt) if self.fails(&[], board)?.is_none() => Some(attempt),
            _ => None,
        })
    }

    /// Drops earlier boards, and then shrinks those that are left.
    fn shrink_sequence(&mut self, mut boards: Boards) -> Result<Boards, E> {
        let deadline = self.runner.now() + self.search_time();
        for length in halves((boards.len() - 1) / 2) {
            let mut at = 0;
            while at + length < boards.len() && self.runner.now() < deadline {
                let fewer = [&boards[..at], &boards[at + length..]].concat();
                match self.fails_only_in_sequence(&fewer)? {
                    Some(_) => boards = fewer,
                    None => at += length,
                }
            }
        }
        for at in (0..boards.len()).rev() {
            let (mut trial, limits) = (boards.clone(), self.limits);
            let shrunk = shrink(boards[at].clone(), limits, &mut |candidates| {
                if self.runner.now() >= deadline {
                    return Ok(None);
                }
                trial[at] = candidates[0].clone();
                Ok(Some(vec![self.fails_only_in_sequence(&trial)?.is_some()]))
            })?;
            boards[at] = shrunk.board;
            if !shrunk.finished {
                break;
            }
        }
        Ok(boards)
    }
}
