//! The failing board, its table of needs, and the solution's own values beside them.

use minhp::{Board, Rules};
use minhp_draw::Lesson;
use minhp_draw::terminal::{Entry, Grid, Mark};

use crate::{Fault, OwnTable};

/// The most rows or columns that are drawn.
const DRAWN_SIDE: usize = 12;

/// Whether a board is too small to need its route shown, or its working followed.
pub fn is_plain(board: &Board<'_>) -> bool {
    board.cells().len() <= 3
}

/// The tables, if the board is small, with the arithmetic of the first cell, whose need is the answer.
pub fn right_working(Fault { board, own_table, .. }: &Fault) -> Option<(Vec<Grid>, String)> {
    if !(2..=DRAWN_SIDE).contains(&board.rows().max(board.cols())) {
        return None;
    }
    let (needs, route, focus) = (minhp::table(board).ok()?, board.route(), (0, 0));
    let grid = |title: String, entry: &dyn Fn((usize, usize)) -> Entry| {
        let row = |row| (0..board.cols()).map(|col| entry((row, col))).collect();
        Grid { title, rows: (0..board.rows()).map(row).collect() }
    };
    let mark = |is_marked, mark| if is_marked && !is_plain(board) { mark } else { Mark::Plain };
    let on_route = |cell| mark(route.cells().any(|step| step == cell), Mark::Route);
    let mut grids = vec![
        grid("Board".into(), &|cell| Entry::new(board[cell], on_route(cell))),
        grid("Needs".into(), &|cell| Entry::new(needs[cell], mark(cell == focus, Mark::Focus))),
    ];
    grids.extend(own_table.as_ref().map(|OwnTable { name, values }| {
        grid(format!("Your {name}"), &|(row, col)| {
            Entry::new(values[row * board.cols() + col].as_deref().unwrap_or("-"), Mark::Plain)
        })
    }));
    if is_plain(board) {
        return Some((grids, String::new()));
    }
    let working =
        Lesson::new(board, Rules::default()).and_then(|lesson| lesson.working(focus)).ok()?;
    let key = format!(
        "[n] is on the right route, {route}. A need is the least health with which to arrive at a \
         cell and still finish. At *n*, {working}"
    );
    Some((grids, key))
}
