//! What an approach costs on a board.
//!
//! Counting and timing are separate runs, so the time is that of the plain solver.

use std::hint::black_box;
use std::time::{Duration, Instant};

use minhp::internal::Solver;
use minhp::{Approach, Board, CallCount, Event, Rules, SolveError};

// Limits in counts, unlike a clock, skip the same approaches on every machine. Each is a few
// seconds of work: a call takes 6 to 50 ns and a cell of the table 13.
const MOST_CALLS: u64 = 60_000_000;
const MOST_CELLS: u64 = 200_000_000;
/// A quick approach is run again and again until a batch lasts this long.
const LEAST_BATCH: Duration = Duration::from_millis(20);

pub struct Cost {
    /// `None` if no route keeps to the rules.
    pub min_health: Option<u64>,
    pub recursion: Option<Recursion>,
    pub cells_computed: u64,
    /// Beyond the board itself.
    pub memory_bytes: u64,
    pub seconds: f64,
}

#[derive(Clone, Copy, Default)]
pub struct Recursion {
    pub calls: u64,
    /// The most calls open at once.
    pub depth: u64,
}

pub enum Skipped {
    TooSlow,
    OutOfMemory,
}

impl From<SolveError> for Skipped {
    fn from(error: SolveError) -> Self {
        if error == SolveError::OutOfMemory { Self::OutOfMemory } else { Self::TooSlow }
    }
}

/// The calls that a recursive approach would make, found without running it.
pub fn calls_needed(approach: Approach, board: &Board<'_>) -> Option<String> {
    match approach {
        Approach::Recursion => Some(CallCount::of_recursion(board).to_string()),
        Approach::Memo => Some(memo_calls(board).to_string()),
        _ => None,
    }
}

/// With a memo there is one call to start, and then two from every cell but the last.
fn memo_calls(board: &Board<'_>) -> u64 {
    2 * board.cells().len() as u64 - 1
}

pub fn measure(approach: Approach, board: &Board<'_>, rules: Rules) -> Result<Cost, Skipped> {
    let cells = board.cells().len() as u64;
    let too_slow = match approach {
        Approach::Recursion => {
            CallCount::of_recursion(board).exact().is_none_or(|calls| calls > MOST_CALLS)
        }
        Approach::Memo => memo_calls(board) > MOST_CALLS,
        Approach::Table => cells > MOST_CELLS,
        // The sweep takes less time than reading the board did, so it is never skipped.
        _ => false,
    };
    if too_slow {
        return Err(Skipped::TooSlow);
    }

    let (recursion, cells_computed) = match approach {
        // The sweep has no trace to count, and computes each cell once.
        Approach::Sweep => (Recursion::default(), cells),
        _ => count(approach, board, rules)?,
    };
    let (min_health, seconds) = time(approach, board, rules)?;
    Ok(Cost {
        min_health,
        recursion: (recursion.calls > 0).then_some(recursion),
        cells_computed,
        memory_bytes: needs_bytes(approach, board, rules)?
            + recursion.depth * frame_bytes(approach)?,
        seconds,
    })
}

/// The calls, and the cells computed.
fn count(
    approach: Approach,
    board: &Board<'_>,
    rules: Rules,
) -> Result<(Recursion, u64), SolveError> {
    let mut recursion = Recursion::default();
    let (mut open, mut cells) = (0u64, 0);
    approach.trace_under(board, rules, |event| {
        if let Event::Call { .. } = event {
            open += 1;
            recursion = Recursion { calls: recursion.calls + 1, depth: recursion.depth.max(open) };
        } else {
            // This ends a call, except in `table`, which makes none.
            open = open.saturating_sub(1);
            cells += u64::from(matches!(event, Event::Computed { .. } | Event::Impossible { .. }));
        }
    })?;
    Ok((recursion, cells))
}

/// The answer, and the seconds for one run.
fn time(
    approach: Approach,
    board: &Board<'_>,
    rules: Rules,
) -> Result<(Option<u64>, f64), SolveError> {
    let mut runs = 1;
    loop {
        let (start, mut answer) = (Instant::now(), None);
        for _ in 0..runs {
            answer = black_box(approach.min_health_under(black_box(board), rules)?);
        }
        let elapsed = start.elapsed();
        if elapsed >= LEAST_BATCH {
            return Ok((answer, elapsed.as_secs_f64() / f64::from(runs)));
        }
        runs *= 2;
    }
}

/// The room for the needs that an approach keeps.
fn needs_bytes(approach: Approach, board: &Board<'_>, rules: Rules) -> Result<u64, SolveError> {
    Ok(match approach {
        Approach::Recursion => 0,
        Approach::Sweep => Solver::bytes_needed(board, rules)?,
        _ => board.cells().len() * size_of::<u64>(),
    } as u64)
}

/// The stack that one open call takes: how far a local moves from one call to the call within it.
fn frame_bytes(approach: Approach) -> Result<u64, SolveError> {
    let board = Board::from_slice(1, 2, &[0, 0]).expect("two cells make a 1×2 board");
    let mut addresses = Vec::new();
    approach.trace(&board, |event| {
        if let Event::Call { .. } = event {
            addresses.push(std::ptr::from_ref(black_box(&event)).addr());
        }
    })?;
    Ok(match addresses[..] {
        [outer, inner, ..] => outer.abs_diff(inner) as u64,
        _ => 0,
    })
}
