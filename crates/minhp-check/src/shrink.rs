//! Making a failing board smaller, until nothing more can go.
//!
//! Every edit removes cells or moves values towards 0, so shrinking ends. Only boards that the
//! judge could send are tried.

use std::iter::successors;
use std::ops::Range;

use minhp::Board;

use crate::Limits;

/// Candidates are offered together up to this many cells, as a whole program takes many at a time.
const CELLS_AT_ONCE: usize = 500;
/// Edits to two places at once are tried on boards up to this many cells.
const FEW_CELLS: usize = 25;

/// Tries one or more of the first boards, and says of each whether it still fails. It gives
/// `None` once the time is up.
pub type StillFail<'a, E> = dyn FnMut(&[Board<'static>]) -> Result<Option<Vec<bool>>, E> + 'a;

pub struct Shrunk {
    pub board: Board<'static>,
    /// False if time ran out while more might have gone.
    pub finished: bool,
}

pub fn shrink<E>(
    mut board: Board<'static>,
    limits: Limits,
    still_fail: &mut StillFail<'_, E>,
) -> Result<Shrunk, E> {
    loop {
        let before = board.clone();
        for pass in PASSES {
            // After a success the pass goes on from the same place, in the new board's edits.
            let mut next = 0;
            loop {
                let (places, mut candidates): (Vec<_>, Vec<_>) = (pass(&board).enumerate())
                    .skip(next)
                    .filter_map(|(place, edit)| Some((place, edit.apply(&board, limits)?)))
                    .take(CELLS_AT_ONCE.div_ceil(board.cells().len()))
                    .unzip();
                let Some(last) = places.last() else { break };
                next = last + 1;
                let mut tried = 0;
                while tried < candidates.len() {
                    let Some(failing) = still_fail(&candidates[tried..])? else {
                        return Ok(Shrunk { board, finished: false });
                    };
                    if let Some(found) = failing.iter().position(|&fails| fails) {
                        (next, board) =
                            (places[tried + found], candidates.swap_remove(tried + found));
                        break;
                    }
                    tried += failing.len();
                }
            }
        }
        if board == before {
            return Ok(Shrunk { board, finished: true });
        }
    }
}

enum Edit {
    /// Removes these rows and these columns.
    Remove(Range<usize>, Range<usize>),
    /// Adds the row below to this one, in place of both.
    MergeRows(usize),
    MergeCols(usize),
    /// Multiplies a run of cells by a fraction below 1.
    Scale(Range<usize>, i64, i64),
    /// Moves one or two cells this far towards 0.
    Ease(Vec<usize>, i64),
}

type Edits<'a> = Box<dyn Iterator<Item = Edit> + 'a>;

/// The edits that remove the most for the fewest tries come first.
const PASSES: [for<'a> fn(&'a Board<'static>) -> Edits<'a>; 7] =
    [scale_all, cut_ends, cut_anywhere, merge_lines, clear_runs, ease_cells, edit_pairs];

fn cut_ends<'a>(board: &'a Board<'static>) -> Edits<'a> {
    let ends = |length: usize| halves(length / 2).flat_map(move |n| [length - n..length, 0..n]);
    let rows = ends(board.rows()).map(|rows| Edit::Remove(rows, 0..0));
    let cols = ends(board.cols()).map(|cols| Edit::Remove(0..0, cols));
    let both = ends(board.rows()).zip(ends(board.cols())).map(|(r, c)| Edit::Remove(r, c));
    Box::new(rows.chain(cols).chain(both))
}

fn scale_all<'a>(board: &'a Board<'static>) -> Edits<'a> {
    let fractions = [(0, 1), (1, 1000), (1, 100), (1, 10), (1, 3), (1, 2), (2, 3), (9, 10)];
    Box::new(fractions.into_iter().map(|(a, b)| Edit::Scale(0..board.cells().len(), a, b)))
}

fn cut_anywhere<'a>(board: &'a Board<'static>) -> Edits<'a> {
    let rows = runs(board.rows()).map(|rows| Edit::Remove(rows, 0..0));
    Box::new(rows.chain(runs(board.cols()).map(|cols| Edit::Remove(0..0, cols))))
}

fn merge_lines<'a>(board: &'a Board<'static>) -> Edits<'a> {
    let rows = (0..board.rows() - 1).map(Edit::MergeRows);
    Box::new(rows.chain((0..board.cols() - 1).map(Edit::MergeCols)))
}

fn clear_runs<'a>(board: &'a Board<'static>) -> Edits<'a> {
    let useful = |run: &Range<usize>| board.cells()[run.clone()].iter().any(|&cell| cell != 0);
    Box::new(runs(board.cells().len()).filter(useful).map(|run| Edit::Scale(run, 0, 1)))
}

fn ease_cells<'a>(board: &'a Board<'static>) -> Edits<'a> {
    Box::new(board.cells().iter().enumerate().flat_map(|(at, cell)| {
        halves(cell.unsigned_abs() as usize).map(move |step| Edit::Ease(vec![at], step as i64))
    }))
}

/// A failure often rests on a balance between two cells, or on the board being square.
fn edit_pairs<'a>(board: &'a Board<'static>) -> Edits<'a> {
    let cells = board.cells();
    if cells.len() > FEW_CELLS {
        return Box::new(std::iter::empty());
    }
    let crosses = (0..cells.len()).map(|at| {
        let (row, col) = (at / board.cols(), at % board.cols());
        Edit::Remove(row..row + 1, col..col + 1)
    });
    let pairs = (0..cells.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
    Box::new(crosses.chain(pairs.flat_map(|(first, second)| {
        let room = cells[first].unsigned_abs().min(cells[second].unsigned_abs());
        halves(room as usize).map(move |step| Edit::Ease(vec![first, second], step as i64))
    })))
}

/// `from`, half of it, and so on down to 1.
pub fn halves(from: usize) -> impl Iterator<Item = usize> {
    successors(Some(from), |n| Some(n / 2)).take_while(|&n| n > 0)
}

/// The halves of `0..length`, then its quarters, and so on down to single places.
fn runs(length: usize) -> impl Iterator<Item = Range<usize>> {
    halves(length / 2)
        .flat_map(move |n| (0..length).step_by(n).map(move |at| at..length.min(at + n)))
}

impl Edit {
    /// The edited board, unless it is the same, or the judge has none of its size.
    fn apply(self, board: &Board<'_>, limits: Limits) -> Option<Board<'static>> {
        let (rows, cols) = (board.rows(), board.cols());
        let mut cells: Vec<_> = board.cells().iter().map(|&cell| i64::from(cell)).collect();
        let (mut lost_rows, mut lost_cols) = (0..0, 0..0);
        match self {
            Self::Remove(rows, cols) => (lost_rows, lost_cols) = (rows, cols),
            Self::MergeRows(row) => {
                (row * cols..(row + 1) * cols).for_each(|at| cells[at] += cells[at + cols]);
                lost_rows = row + 1..row + 2;
            }
            Self::MergeCols(col) => {
                (col..rows * cols).step_by(cols).for_each(|at| cells[at] += cells[at + 1]);
                lost_cols = col + 1..col + 2;
            }
            Self::Scale(run, times, over) => {
                cells[run].iter_mut().for_each(|cell| *cell = *cell * times / over);
            }
            Self::Ease(places, step) => {
                places.into_iter().for_each(|at| cells[at] -= cells[at].signum() * step);
            }
        }
        let cells: Vec<i32> =
            cells.into_iter().map(|cell| cell.try_into().ok()).collect::<Option<_>>()?;
        let kept = cells.chunks(cols).enumerate().filter(|(row, _)| !lost_rows.contains(row));
        let kept = kept.map(|(_, row)| [&row[..lost_cols.start], &row[lost_cols.end..]].concat());
        limits.fit(Board::from_rows(kept).ok()?).filter(|new| new != board)
    }
}
