//! Boards whose answers tell mistakes apart.

use minhp::Board;

use super::evidence::{MANY, Observation};
use super::{is_wrong, models};
use crate::judges::Limits;
use crate::shapes::{Boards, Random, Shape, Size, Values, sizes_up_to, with_rival_routes};

/// Different boards to put to a solution that failed on `failed`, in groups of one size.
pub fn probes(failed: &Board<'_>, limits: Limits) -> Vec<Boards> {
    let random = &mut Random::new(0);
    let (short, side, values) = (limits.shortest_side, limits.longest_side, limits.values);
    let (rows, cols) = (failed.rows(), failed.cols());

    let mut sizes = sizes_up_to(5);
    sizes.extend([(short, side), (side, short), (2, side / 2), (7, 8), (8, 7), (8, 8)]);
    if rows * cols <= 40_000 {
        let near = [(rows, cols), (cols, rows), (rows + 1, cols), (rows, cols + 1)];
        for size in near.into_iter().chain([(rows - 1, cols), (rows, cols - 1)]) {
            if !sizes.contains(&size) {
                sizes.push(size);
            }
        }
    }
    sizes.retain(|&size| limits.allows_size(size));
    let group = |size: Size| {
        let mut boards = Vec::new();
        // Ever heavier losses make a ladder of answers, up to the largest for this size.
        let lowest = values.min.clamp(-i32::MAX, 0);
        for rung in 0..12 {
            let min = if rung < 4 { lowest / (2 << (3 - rung)) } else { lowest };
            let max = if rung < 4 { min / 2 } else { min + (-min >> (rung - 3)) };
            boards.push(Shape::Random.board(size, Values { min, max }, random));
        }
        boards.push(gains_then_losses(size, values));
        if size.0 * size.1 <= 200 {
            boards.extend((0..30).map(|_| with_rival_routes(size, limits.values, random)));
            for shape in [Shape::Maze, Shape::TradeOffs, Shape::TradeOffs].repeat(6) {
                boards.push(shape.board(size, values.near_zero(99), random));
            }
        }
        let mut boards: Boards = boards.into_iter().filter_map(|b| limits.fit(b)).collect();
        boards.sort_by(|a, b| a.cells().cmp(b.cells()));
        boards.dedup();
        boards
    };
    sizes.into_iter().map(group).collect()
}

/// Needs are far higher in the middle than at the start, which tells a ceiling on every need from
/// one on the answer.
fn gains_then_losses((rows, cols): Size, values: Values) -> Board<'static> {
    let cell = |at| if at / cols + at % cols < (rows + cols) / 4 { values.max } else { values.min };
    Board::new(rows, cols, (0..rows * cols).map(cell).collect()).expect("the cells fill the size")
}

/// A fifth of those, for a program that must be started anew for each board. First come the boards
/// on which a mistake that explains `failure` would show again.
pub fn few_probes(failure: &Observation, limits: Limits) -> Vec<Boards> {
    /// A group this short is one ladder of losses, which a pattern needs whole.
    const LADDER: usize = 13;
    let mut groups = probes(&failure.board, limits);
    let mut telling = Boards::new();
    for model in models().filter(|model| model(&failure.board) == failure.actual) {
        let shown = groups.iter().flatten().filter(|board| is_wrong(model, board));
        for board in shown.take(MANY) {
            if !telling.contains(board) {
                telling.push(board.clone());
            }
        }
    }
    let size = |board: &Board<'_>| (board.rows(), board.cols());
    for group in &mut groups {
        let is_whole = group.len() <= LADDER || size(&group[0]) == size(&failure.board);
        let kept = group.drain(..).step_by(if is_whole { 1 } else { 8 });
        *group = kept.filter(|board| !telling.contains(board)).collect();
    }
    groups.insert(0, telling);
    groups
}
