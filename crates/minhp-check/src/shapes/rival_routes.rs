//! Boards on which no route is best in every way, so that a forward table must guess.

use minhp::Board;

use super::{Random, Shape, Size, Values};
use crate::walk::Walk;

/// Draws until the choice of route is hard and the answer is not simply 1. A single line has one
/// route, so its last draw stands.
pub fn with_rival_routes(size: Size, widest: Values, random: &mut Random) -> Board<'static> {
    let reach = random.pick(&[3, 5, 9, 9, 30, i32::MAX]);
    let values = widest.near_zero(reach);
    let mut draws = if size.0.min(size.1) == 1 { 1 } else { 40 };
    loop {
        let shape = random.pick(&[Shape::Random, Shape::Random, Shape::Harsh, Shape::Extremes]);
        let board = shape.board(size, values, random);
        draws -= 1;
        if draws == 0 || (has_rival_routes(&board) && board.min_health() > 1) {
            return board;
        }
    }
}

/// Whether two routes meet, one with the better low point and the other with more health.
fn has_rival_routes(board: &Board<'_>) -> bool {
    // Until there are rivals, each cell has one best route.
    let mut best: Vec<Walk> = Vec::new();
    for (at, &cell) in board.cells().iter().enumerate() {
        let above = at.checked_sub(board.cols()).map(|from| best[from]);
        let left = (at % board.cols() > 0).then(|| best[at - 1]);
        if above.zip(left).is_some_and(|(a, b)| (a.low - b.low).signum() * (a.sum - b.sum) < 0) {
            return true;
        }
        best.push(above.max(left).unwrap_or_default().enter(cell.into()));
    }
    false
}
