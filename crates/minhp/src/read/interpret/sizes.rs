//! The numbers that stand around lists. Each must be a size of its board, or a note says that it
//! was skipped.

use std::ops::Range;

use crate::read::extract::code::{LooseNumber, Side};

/// More numbers than this beside one board are not its sizes.
const MAX_SIZES: usize = 16;

pub struct LooseNumbers<'n> {
    /// Those that belong to no board yet.
    rest: &'n [LooseNumber],
    last_board: Option<[u64; 2]>,
    /// The offset of the first that is not accounted for.
    skipped: Option<usize>,
}

impl<'n> LooseNumbers<'n> {
    pub fn new(numbers: &'n [LooseNumber]) -> Self {
        Self { rest: numbers, last_board: None, skipped: None }
    }

    fn before(&self, offset: usize) -> &'n [LooseNumber] {
        &self.rest[..self.rest.partition_point(|number| number.at < offset)]
    }

    /// The two sizes before a flat list at `start`, if they cut its `cells` cells into rows. C lets
    /// `int a[2][3]` be filled so.
    pub fn cut(&self, start: usize, cells: u64) -> Option<(u64, u64)> {
        let [.., first, second] = self.before(start) else { return None };
        let (first, second) = (first.size?, second.size?);
        let (rows, cols) =
            if first.1 == Side::Cols { (second.0, first.0) } else { (first.0, second.0) };
        let (rows, cols) = (u64::try_from(rows).ok()?, u64::try_from(cols).ok()?);
        (rows > 1 && rows * cols == cells).then_some((rows, cols))
    }

    /// Holds those before `reach` against a board of these sides, but for its own cells in `text`.
    pub fn take_board(&mut self, sides: [u64; 2], text: Range<usize>, reach: usize) {
        let numbers = self.before(reach);
        (self.rest, self.last_board) = (&self.rest[numbers.len()..], Some(sides));
        let numbers: Vec<_> = numbers
            .iter()
            .filter(|number| !text.contains(&number.at))
            .take(MAX_SIZES + 1)
            .collect();
        let [rows, cols] = sides.map(|side| i32::try_from(side).ok());
        let sizes: Vec<_> = numbers.iter().filter_map(|number| number.size).collect();
        let fits = |&(value, side): &(i32, Side)| {
            side != Side::Cols && Some(value) == rows || side != Side::Rows && Some(value) == cols
        };
        let has = |side| sizes.iter().any(|&(value, _)| Some(value) == side);
        let bare: Vec<_> =
            sizes.iter().filter(|size| size.1 == Side::Bare).map(|size| Some(size.0)).collect();
        let are_sizes = sizes.len() <= MAX_SIZES
            && sizes.iter().all(fits)
            && (sizes.len() < 2 || has(rows) && has(cols) || rows == Some(1))
            && (bare.len() < 2 || bare.chunks(2).all(|pair| pair == [rows, cols]));
        let skipped = numbers.iter().find(|number| !are_sizes || number.size.is_none());
        self.skipped = self.skipped.or(skipped.map(|number| number.at));
    }

    /// The offset of the first number that is not accounted for, once all boards are taken.
    pub fn first_skipped(mut self) -> Option<usize> {
        // A bare number after the last board is more likely its answer than its size.
        let answer = self.rest.iter().find(|number| matches!(number.size, Some((_, Side::Bare))));
        self.take_board(self.last_board?, 0..0, usize::MAX);
        self.skipped.or(answer.map(|number| number.at))
    }
}
