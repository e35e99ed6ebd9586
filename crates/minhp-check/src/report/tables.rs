//! The failing board, its table of needs, and the solution's own values beside them.

use minhp::Rules;
use minhp_draw::Lesson;
use minhp_draw::terminal::{Entry, Grid, Mark};

use crate::Fault;

/// The most rows or columns that are drawn.
const DRAWN_SIDE: usize = 12;

/// The tables, if the board is small, with the arithmetic of the cell that matters: the one where
/// the solution goes wrong, or else the first, whose need is the answer.
pub fn right_working(Fault { board, blame, .. }: &Fault) -> Option<(Vec<Grid>, String)> {
    if board.rows().max(board.cols()) > DRAWN_SIDE {
        return None;
    }
    let (needs, route) = (minhp::table(board).ok()?, board.route());
    let focus = blame.as_ref().and_then(|blame| blame.cell).unwrap_or((0, 0));
    let grid = |title: String, entry: &dyn Fn((usize, usize)) -> Entry| {
        let row = |row| (0..board.cols()).map(|col| entry((row, col))).collect();
        Grid { title, rows: (0..board.rows()).map(row).collect() }
    };
    let mark = |is_marked, mark| if is_marked { mark } else { Mark::Plain };
    let on_route = |cell| mark(route.cells().any(|step| step == cell), Mark::Route);
    let mut grids = vec![
        grid("Board".into(), &|cell| Entry::new(board[cell], on_route(cell))),
        grid("Needs".into(), &|cell| Entry::new(needs[cell], mark(cell == focus, Mark::Focus))),
    ];
    grids.extend(blame.as_ref().map(|blame| {
        grid(format!("Your {}", blame.name), &|cell @ (row, col)| {
            let value = blame.values[row * board.cols() + col].as_deref().unwrap_or("-");
            Entry::new(value, mark(Some(cell) == blame.cell, Mark::Focus))
        })
    }));
    let working =
        Lesson::new(board, Rules::default()).and_then(|lesson| lesson.working(focus)).ok()?;
    let moves = if board.cells().len() > 1 { format!(", {route}") } else { String::new() };
    let key = format!(
        "[n] is on the right route{moves}. A need is the least health with which to arrive at a \
         cell and still finish. At *n*, {working}"
    );
    Some((grids, key))
}
