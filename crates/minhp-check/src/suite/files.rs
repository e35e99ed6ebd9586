//! A few dozen test files that do the work of the whole suite.

use super::stages::{SMALL_STAGES, of_each_kind};
use crate::judges::Limits;
use crate::mistakes;
use crate::shapes::{Boards, Random, Shape, sizes_up_to};

const SEED: u64 = 1;

/// The boards of each file, from small to large.
pub fn test_files(limits: Limits) -> Vec<Boards> {
    let random = &mut Random::new(SEED);
    let side = limits.longest_side;
    let several = limits.most_boards > 1;

    // A judge that takes one board a file has room for fewer sizes.
    let mut boards =
        of_each_kind(&sizes_up_to(if several { 8 } else { 4 }), &[Shape::Losses], limits, random);
    boards.extend(of_each_kind(&[(1, 1)], &[Shape::Lowest, Shape::Highest], limits, random));
    boards.extend(of_each_kind(&[(5, 9), (9, 5)], &[Shape::Maze], limits, random));
    let shapes = [Shape::TradeOffs, Shape::Harsh, Shape::Corridor, Shape::Swings, Shape::Extremes];
    let sizes: &[_] =
        if several { &[(12, 12), (31, 29), (60, 70), (199, 200)] } else { &[(60, 70)] };
    boards.extend(of_each_kind(sizes, &shapes, limits, random));
    boards.extend(of_each_kind(
        &[(1, side), (side, 1)],
        &[Shape::Harsh, Shape::Lowest],
        limits,
        random,
    ));

    // Whatever mistake these let through gets the suite's first board that shows it.
    let small: Boards = SMALL_STAGES.iter().flat_map(|stage| stage.boards(limits, SEED)).collect();
    for model in mistakes::models() {
        let shows = |board: &&_| mistakes::is_wrong(model, board);
        if !boards.iter().filter(|board| board.cells().len() <= 16).any(|board| shows(&board)) {
            boards.extend(small.iter().find(shows).filter(|&new| !boards.contains(new)).cloned());
        }
    }
    boards.sort_by_key(|board| board.cells().len());

    let mut files: Vec<Boards> = boards.chunks(limits.most_boards).map(<[_]>::to_vec).collect();
    let full = [(side, side)];
    for shape in [Shape::Lowest, Shape::Highest, Shape::TradeOffs, Shape::Corridor] {
        files.push(of_each_kind(&full, &[shape], limits, random));
    }
    // The longest input that the judge allows.
    let shapes = [Shape::Harsh, Shape::Random, Shape::Swings, Shape::Losses, Shape::Harsh];
    files.push(of_each_kind(&full, &shapes[..limits.most_boards], limits, random));
    files
}
