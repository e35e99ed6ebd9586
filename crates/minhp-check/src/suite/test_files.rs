//! A few dozen test files that do the work of the whole suite.

use std::collections::BTreeSet;

use minhp::Board;

use super::document::{Content, Document};
use super::stages::{add_witnesses, of_each_kind, plateaus};
use crate::judges::Limits;
use crate::mistakes::{KNOWN, Mistake};
use crate::shapes::{Boards, Random, Shape, Size, sizes_up_to};

/// Models are run on boards up to this many cells, to say what a file catches.
const MODELLED_CELLS: usize = 10_000;

/// One input for a judge.
pub struct TestFile {
    /// Its boards, in order.
    pub boards: Vec<Board<'static>>,
    /// Why each board is there.
    purposes: Vec<&'static str>,
}

/// The test files for a judge, from small to large. Every seed catches the same mistakes.
pub fn test_files(limits: Limits, seed: u64) -> Vec<TestFile> {
    let random = &mut Random::new(seed);
    let mut draw = |sizes: &[Size], shapes: &[Shape]| {
        of_each_kind(&limits.nearest_sizes(sizes.iter().copied()), shapes, limits, random)
    };
    let (short, long) = (limits.shortest_side, limits.longest_side);
    // A judge that takes one board a file has room for fewer sizes.
    let several = limits.most_boards > 1;
    let hard = [Shape::TradeOffs, Shape::Harsh, Shape::Corridor, Shape::Swings, Shape::Extremes];
    let hard_sizes: &[_] =
        if several { &[(12, 12), (31, 29), (60, 70), (199, 200)] } else { &[(60, 70)] };

    let mut small = TestFile { boards: Vec::new(), purposes: Vec::new() };
    let sizes = sizes_up_to(if several { 8 } else { 4 });
    small.add(
        "one of every small shape, against slips at the edges",
        draw(&sizes, &[Shape::Losses]),
    );
    let extremes = draw(&[(short, short)], &[Shape::Lowest, Shape::Highest]);
    small.add("the smallest board with a value at the limit", extremes);
    small.add("a maze, against moves up or left", draw(&[(5, 9), (9, 5)], &[Shape::Maze]));
    let purpose = "many rival routes, against forward tables, greedy steps and plain recursion";
    small.add(purpose, draw(hard_sizes, &hard));
    let lines = draw(&[(short, long), (long, short)], &[Shape::Harsh, Shape::Lowest]);
    small.add("a line at full length, against a small \"infinity\" or a low bound", lines);
    let purpose = "the same need in every cell, against a memo whose \"unknown\" is also a result";
    small.add(purpose, plateaus((30, 30), limits));
    add_witnesses(&mut small.boards, limits, seed);
    small.purposes.resize(small.boards.len(), "a small board that shows a known mistake");

    let mut small: Vec<_> = small.boards.into_iter().zip(small.purposes).collect();
    small.sort_by_key(|(board, _)| board.cells().len());
    let mut files: Vec<_> = (small.chunks(limits.most_boards))
        .map(|chunk| chunk.iter().cloned().unzip())
        .map(|(boards, purposes)| TestFile { boards, purposes })
        .collect();

    let longest = [Shape::Harsh, Shape::Random, Shape::Swings, Shape::Losses];
    let longest: Vec<_> = longest.into_iter().cycle().take(limits.most_boards).collect();
    let full: [(&str, &[Shape]); 5] = [
        ("the largest answer, against a small \"infinity\" or a low bound", &[Shape::Lowest]),
        ("the largest gains, against needs that are not held at 1", &[Shape::Highest]),
        ("the most trade-offs, against lists of states", &[Shape::TradeOffs]),
        ("one cheap route, against greedy and banded searches", &[Shape::Corridor]),
        ("the longest input, against slow solutions", &longest),
    ];
    files.extend(full.map(|(purpose, shapes)| TestFile {
        boards: draw(&[(long, long)], shapes),
        purposes: vec![purpose; shapes.len()],
    }));
    for file in &mut files {
        let shapes = vec![Shape::Harsh; limits.fewest_boards.saturating_sub(file.boards.len())];
        file.add("a small board, to make up the number", draw(&[(3, 3)], &shapes));
    }
    files
}

/// The known mistakes that have a model, and that none of `files` catches.
pub fn uncaught(files: &[TestFile]) -> Vec<&'static str> {
    let is_caught = |mistake| files.iter().any(|file| file.catches(mistake));
    KNOWN.iter().filter(|it| !it.models().is_empty() && !is_caught(it)).map(|it| it.id).collect()
}

impl TestFile {
    fn add(&mut self, purpose: &'static str, boards: Boards) {
        self.boards.extend(boards);
        self.purposes.resize(self.boards.len(), purpose);
    }

    /// Whether a mistake gives a wrong answer here, as far as its models can tell.
    fn catches(&self, mistake: &Mistake) -> bool {
        self.boards
            .iter()
            .any(|board| board.cells().len() <= MODELLED_CELLS && mistake.shows_on(board))
    }

    /// What each board is for, and what the file catches.
    pub(super) fn description(&self) -> String {
        let (mut text, mut said) = (String::new(), BTreeSet::new());
        for purpose in self.purposes.iter().filter(|&purpose| said.insert(purpose)) {
            let boards = self.boards.iter().zip(&self.purposes).filter(|(_, own)| *own == purpose);
            let sizes: Vec<_> = boards.map(|(b, _)| format!("{}x{}", b.rows(), b.cols())).collect();
            text += &format!("{}: {purpose}.\n", sizes.join(", "));
        }
        for mistake in KNOWN.iter().filter(|mistake| self.catches(mistake)) {
            text += &format!("Catches {}.\n", mistake.name);
        }
        text
    }

    /// The input as `STEM.in`, and its answers with the given extension.
    pub fn into_pair(self, stem: &str, answers: &str, limits: Limits) -> [Document; 2] {
        pair(self.boards, stem, answers, limits)
    }
}

pub(super) fn pair(boards: Boards, stem: &str, answers: &str, limits: Limits) -> [Document; 2] {
    let lines: String = boards.iter().map(|board| format!("{}\n", board.min_health())).collect();
    [
        Document { path: format!("{stem}.in"), content: Content::Boards(limits.format, boards) },
        Document::text(format!("{stem}.{answers}"), lines),
    ]
}
