//! The boards that a solution must get right, from small to large.

use minhp::Board;

use crate::Group::{self, Large, Long, Oblongs, Squares};
use crate::groups::SMALL_SIDE;
use crate::judges::Limits;
use crate::mistakes::{self, is_wrong};
use crate::shapes::{
    Boards, Random, SMALL_LOSSES, Shape, Size, Values, plateau, sizes_up_to, with_rival_routes,
};

/// How much of the suite is run.
#[derive(Clone, Copy, PartialEq)]
pub enum Density {
    Full,
    /// About a tenth, for a program that must be started anew for each board.
    Thin,
}

/// A part of the suite. Its boards are only drawn when a solution gets that far.
pub struct Stage {
    pub name: &'static str,
    groups: &'static [Group],
    draw: fn(Limits, &mut Random) -> Boards,
    /// A thin suite takes one board in this many.
    stride: usize,
}

impl Stage {
    /// The groups that its boards may be in.
    pub fn groups(&self, limits: Limits) -> &'static [Group] {
        if limits.longest_side > SMALL_SIDE { self.groups } else { SMALL }
    }

    pub fn boards(&self, limits: Limits, seed: u64, density: Density) -> Boards {
        let drawn = (self.draw)(limits, &mut Random::new(seed));
        let stride = if density == Density::Thin { self.stride } else { 1 };
        drawn.into_iter().filter_map(|board| limits.fit(board)).step_by(stride).collect()
    }
}

/// Every stage, in order.
pub fn stages(density: Density) -> impl Iterator<Item = &'static Stage> {
    let witnesses = (density == Density::Thin).then_some(&WITNESSES);
    witnesses.into_iter().chain(SMALL_STAGES).chain(LARGE_STAGES)
}

/// The groups whose sides are at most 8.
const SMALL: &[Group] = Group::ALL.split_at(Long as usize).0;

/// These are quick to draw, and show every mistake that has a model.
const SMALL_STAGES: &[Stage] = &[
    Stage { name: "the smallest boards", groups: SMALL, draw: smallest, stride: 7 },
    Stage { name: "edge values", groups: SMALL, draw: edge_values, stride: 8 },
    Stage { name: "tiny boards with rival routes", groups: SMALL, draw: tiny_rivals, stride: 31 },
    Stage { name: "small boards with rival routes", groups: SMALL, draw: small_rivals, stride: 27 },
    Stage { name: "every small shape", groups: SMALL, draw: every_small_size, stride: 3 },
    Stage {
        name: "trade-offs, corridors and mazes",
        groups: &[Squares, Oblongs, Large],
        draw: built,
        stride: 6,
    },
];

const LARGE_STAGES: &[Stage] = &[
    Stage {
        name: "the same need in every cell",
        groups: &[Large],
        draw: |l, _| plateaus((24, 24), l),
        stride: 1,
    },
    NEAR_SHORTEST,
    Stage {
        name: "every middling shape",
        groups: &[Long, Large],
        draw: every_middling_size,
        stride: 11,
    },
    Stage { name: "long rows and columns", groups: &[Long], draw: long, stride: 3 },
    Stage { name: "large boards", groups: &[Large], draw: large, stride: 4 },
    Stage { name: "the maximum size", groups: &[Large], draw: largest, stride: 1 },
];

/// Stands in for the small stages, where the limits leave out most of their sizes.
const NEAR_SHORTEST: Stage = Stage {
    name: "the smallest boards allowed",
    groups: &[Squares, Oblongs, Large],
    draw: near_shortest,
    stride: 5,
};

/// Keeps thinning from letting a known mistake through.
static WITNESSES: Stage =
    Stage { name: "boards for known mistakes", groups: &Group::ALL, draw: witnesses, stride: 1 };

fn witnesses(limits: Limits, random: &mut Random) -> Boards {
    let mut boards = Vec::new();
    add_witnesses(&mut boards, limits, random.between(0, i32::MAX.into()) as u64);
    boards.sort_by_key(|board| board.cells().len());
    boards
}

/// For each model of a mistake that no tiny one of `boards` shows, adds the first that does show
/// it.
pub fn add_witnesses(boards: &mut Boards, limits: Limits, seed: u64) {
    const TINY: usize = 16;
    let stages = SMALL_STAGES.iter().chain([&NEAR_SHORTEST]);
    let pool: Boards = stages.flat_map(|stage| stage.boards(limits, seed, Density::Full)).collect();
    for model in mistakes::models() {
        if !boards.iter().any(|board| board.cells().len() <= TINY && is_wrong(model, board)) {
            let witness = pool.iter().find(|board| is_wrong(model, board));
            boards.extend(witness.filter(|new| !boards.contains(new)).cloned());
        }
    }
}

pub fn plateaus(size: Size, limits: Limits) -> Boards {
    SMALL_LOSSES
        .iter()
        .filter_map(|&loss| limits.fit(plateau(limits.nearest_size(size), loss)))
        .collect()
}

/// The shapes that differ from draw to draw at any size.
const VARIED: [Shape; 6] =
    [Shape::Random, Shape::Harsh, Shape::Losses, Shape::Sparse, Shape::Extremes, Shape::Swings];

fn smallest(limits: Limits, random: &mut Random) -> Boards {
    let single = (0..=9).flat_map(|value| [-1 - value, value]);
    let mut boards: Boards = single.map(|cell| board((1, 1), vec![cell])).collect();
    for size in [(1, 2), (2, 1), (1, 3), (3, 1), (2, 2)] {
        boards
            .extend((0..20).map(|_| Shape::Random.board(size, limits.values.near_zero(5), random)));
    }
    boards
}

/// Every way to fill up to three cells, or a square of four, with the values at the edges.
fn edge_values(limits: Limits, _: &mut Random) -> Boards {
    let Values { min, max } = limits.values;
    let mut boards = Vec::new();
    for size in [(1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (2, 2)] {
        let cells = (size.0 * size.1) as u32;
        let edges: &[i32] = if cells < 3 { &[0, -1, 1, min, max] } else { &[0, min, max] };
        for number in 0..edges.len().pow(cells) {
            let digit = |place| edges[number / edges.len().pow(place) % edges.len()];
            boards.push(board(size, (0..cells).map(digit).collect()));
        }
    }
    boards
}

/// There are so many of these that a mistake which shows on nine cells is met here first. Shrinking
/// a larger board can end on one where no single step helps.
fn tiny_rivals(limits: Limits, random: &mut Random) -> Boards {
    let sizes = [(2, 3), (3, 2), (2, 4), (4, 2), (3, 3)].map(|size| [size; 250]);
    sizes
        .as_flattened()
        .iter()
        .map(|&size| with_rival_routes(size, limits.values, random))
        .collect()
}

fn small_rivals(limits: Limits, random: &mut Random) -> Boards {
    let sizes = sizes_up_to(6).into_iter().filter(|&(r, c)| r.min(c) > 1 && r * c > 9);
    sizes
        .flat_map(|size| [size; 40])
        .map(|size| with_rival_routes(size, limits.values, random))
        .collect()
}

fn every_small_size(limits: Limits, random: &mut Random) -> Boards {
    let mut boards = Vec::new();
    for size in sizes_up_to(8) {
        boards.push(Shape::Losses.board(size, limits.values.near_zero(9), random));
        boards.push(Shape::Harsh.board(size, limits.values, random));
        boards.push(random.pick(&VARIED).board(size, limits.values.near_zero(99), random));
    }
    boards
}

fn near_shortest(limits: Limits, random: &mut Random) -> Boards {
    const MOST_CELLS: usize = 1_000_000;
    let side = limits.shortest_side;
    let count = if side > 2 { (MOST_CELLS / side.pow(2)).min(600) } else { 0 };
    let shapes = [&VARIED[..], &[Shape::TradeOffs, Shape::Corridor, Shape::Maze]].concat();
    let sizes = limits.nearest_sizes([(side, side), (side, side + 1), (side + 1, side)]);
    let draw = |_| {
        let (size, shape) = (random.pick(&sizes), random.pick(&shapes));
        let values = limits.values.near_zero(random.pick(&[3, 9, 99, i32::MAX]));
        shape.board(size, values, random)
    };
    (0..count).map(draw).collect()
}

fn every_middling_size(limits: Limits, random: &mut Random) -> Boards {
    let sizes: Vec<_> = sizes_up_to(16).into_iter().filter(|&(r, c)| r.max(c) > 8).collect();
    of_each_kind(&sizes, &[Shape::Harsh], limits, random)
}

/// The sizes leap from 8×8 to 24×24. Plain recursion then meets its time limit at once, instead of
/// crawling through boards that it can only just finish.
fn built(limits: Limits, random: &mut Random) -> Boards {
    let shapes = [Shape::TradeOffs, Shape::TradeOffs, Shape::Corridor, Shape::Maze, Shape::Swings];
    let sizes = [(3, 5), (5, 3), (5, 5), (6, 7), (8, 8), (24, 24), (21, 27), (30, 30)];
    let mut boards = of_each_kind(&sizes, &shapes.repeat(3), limits, random);
    boards.extend(of_each_kind(&[(33, 31)], &[Shape::Lowest, Shape::Highest], limits, random));
    boards
}

fn long(limits: Limits, random: &mut Random) -> Boards {
    let side = limits.longest_side;
    let sizes = [(1, 40), (1, side), (2, side), (3, side - 1)].map(|(r, c)| [(r, c), (c, r)]);
    let sizes: Vec<_> =
        sizes.into_iter().flatten().filter(|&(r, c)| r.max(c) > SMALL_SIDE).collect();
    let shapes = [Shape::Harsh, Shape::Random, Shape::Corridor, Shape::Lowest, Shape::Highest];
    of_each_kind(&sizes, &shapes, limits, random)
}

fn large(limits: Limits, random: &mut Random) -> Boards {
    let shapes = [&VARIED[..], &[Shape::TradeOffs, Shape::Corridor, Shape::Maze]].concat();
    let sizes = limits.nearest_sizes([(60, 70), (64, 64), (129, 101)]);
    let mut boards = of_each_kind(&sizes, &shapes, limits, random);
    let side = limits.longest_side;
    let narrow = (side / 8).max(SMALL_SIDE);
    let sizes = limits.nearest_sizes([(narrow, side), (side, narrow), (199, 200)]);
    boards.extend(of_each_kind(&sizes, &[Shape::Harsh, Shape::TradeOffs], limits, random));
    boards
}

fn largest(limits: Limits, random: &mut Random) -> Boards {
    let shapes = [Shape::Lowest, Shape::Harsh, Shape::Random, Shape::TradeOffs];
    of_each_kind(&[(limits.longest_side, limits.longest_side)], &shapes, limits, random)
}

/// A board of each size that the judge allows, in each shape, over its whole range of values.
pub fn of_each_kind(
    sizes: &[Size],
    shapes: &[Shape],
    limits: Limits,
    random: &mut Random,
) -> Boards {
    let sizes = sizes.iter().filter(|&&size| limits.allows_size(size));
    let kinds = sizes.flat_map(|&size| shapes.iter().map(move |&shape| (size, shape)));
    kinds.filter_map(|(size, shape)| limits.fit(shape.board(size, limits.values, random))).collect()
}

fn board((rows, cols): Size, cells: Vec<i32>) -> Board<'static> {
    Board::new(rows, cols, cells).expect("the cells fill the size")
}
