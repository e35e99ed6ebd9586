//! The one row of state, and the choice of kernel that carries it up each strip.

use fearless_simd::Level;

use super::lanes::{self, widen};
use super::load::STRIP;
use super::obstacles::Obstacles;
use super::recorder::{AllDebts, Downs, Nothing, Recorder, place_of_row, step_of, steps_in_strip};
use super::scalar;
use super::turns::Turns;
use super::vector::{self, MAX_TOP_ROWS, Strip, pad_for};
use crate::memory::{self, OutOfMemory};
use crate::model::{Board, Move, Rules};

/// Narrower strips are mostly lead-in and run-out, and the scalar loop is as fast.
const MIN_VECTOR_COLS: usize = 9;
/// Lower ones leave most lanes idle, and again the scalar loop is as fast.
const MIN_VECTOR_ROWS: usize = 3;

/// The first cell's debt, if the board is one top strip and so narrow that its debts fit on the stack.
#[inline(never)]
pub(super) fn small_board(board: &Board<'_>, obstacles: Obstacles, level: Level) -> Option<i64> {
    const MAX_COLS: usize = 32;
    const PAD: usize = pad_for(MAX_COLS);
    let (height, cols) = (board.rows(), board.cols());
    if height > MAX_TOP_ROWS || !(MIN_VECTOR_COLS..=MAX_COLS).contains(&cols) {
        return None;
    }
    let mut rows = [[lanes::IMPOSSIBLE; MAX_COLS + 2 * PAD]; 2];
    let [below, above] = rows.each_mut().map(|row| &mut row[..cols + 2 * PAD]);
    below[PAD + cols - 1] = 0;
    let strip = &mut Strip { cells: board.cells(), cols, height, obstacles, below, above };
    vector::sweep(level, strip, Nothing).map(widen)
}

/// The debts of the topmost row swept so far.
#[derive(Clone, Debug)]
pub(crate) struct DebtRow {
    cols: usize,
    rules: Rules,
    obstacles: Obstacles,
    level: Level,
    holder: Holder,
    /// Two padded rows for the vector kernel, which writes one so that the other survives an
    /// overflow. Like `wide`, it is empty until it is needed.
    narrow: Vec<u32>,
    /// Which of the two is the present one.
    second_is_present: bool,
    wide: Vec<i64>,
}

/// Which row holds the debts now.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Holder {
    /// Nothing is swept yet. Below the board all is impossible but the exit under the last cell.
    Neither,
    Narrow,
    Wide,
}

impl DebtRow {
    #[inline]
    pub(crate) fn new(cols: usize, rules: Rules, level: Level) -> Self {
        Self {
            cols,
            rules,
            obstacles: Obstacles::of(rules),
            level,
            holder: Holder::Neither,
            narrow: Vec::new(),
            second_is_present: false,
            wide: Vec::new(),
        }
    }

    /// Starts under another board, and keeps the memory.
    #[inline]
    pub(crate) fn restart(&mut self, cols: usize) {
        (self.cols, self.holder) = (cols, Holder::Neither);
        self.narrow.clear();
        self.wide.clear();
    }

    /// Carries on from a row that `widened` gave, or from the right-hand part of one.
    pub(crate) fn resume(&mut self, debts: &[i64]) -> Result<(), OutOfMemory> {
        self.restart(debts.len());
        self.widened()?.copy_from_slice(debts);
        Ok(())
    }

    /// The memory that the rows hold.
    pub(super) fn bytes(&self) -> usize {
        self.narrow.capacity() * size_of::<u32>() + self.wide.capacity() * size_of::<i64>()
    }

    /// The debts in 64 bits.
    pub(crate) fn widened(&mut self) -> Result<&mut [i64], OutOfMemory> {
        if self.wide.is_empty() {
            memory::refill(&mut self.wide, self.cols, scalar::IMPOSSIBLE)?;
        }
        match self.holder {
            Holder::Neither => self.wide[self.cols - 1] = 0,
            Holder::Narrow => {
                let narrow =
                    split(&mut self.narrow, self.second_is_present).0[pad_for(self.cols)..].iter();
                self.wide.iter_mut().zip(narrow).for_each(|(wide, &narrow)| *wide = widen(narrow));
            }
            Holder::Wide => {}
        }
        self.holder = Holder::Wide;
        Ok(&mut self.wide)
    }

    /// Sweeps whole rows that lie above those swept so far. It is quick for whole strips.
    pub(crate) fn sweep(&mut self, rows: &[i32]) -> Result<(), OutOfMemory> {
        if self.cols < MIN_VECTOR_COLS {
            return self.sweep_scalar(rows);
        }
        for strip in rows.rchunks(STRIP * self.cols) {
            let is_whole = strip.len() == STRIP * self.cols;
            if !is_whole || self.sweep_vector(strip, STRIP, Nothing)?.is_none() {
                self.sweep_scalar(strip)?;
            }
        }
        Ok(())
    }

    /// Sweeps the `height` rows at the top of the board, and gives its answer. The debts are then
    /// garbage until a restart.
    pub(crate) fn finish(
        &mut self,
        rows: &[i32],
        height: usize,
    ) -> Result<Option<u64>, OutOfMemory> {
        // Of the top strip only the first debt matters, so it need not fill its lanes.
        let top_height = height - height.saturating_sub(MAX_TOP_ROWS).next_multiple_of(STRIP);
        let (top, rest) = rows.split_at(top_height * self.cols);
        self.sweep(rest)?;
        let debt = self.sweep_vector(top, top_height, Nothing)?;
        if debt.is_none() {
            self.sweep_scalar(top)?;
        }
        Ok(scalar::need_of(debt.unwrap_or_else(|| self.first_debt()), self.rules))
    }

    /// As `finish`, and records in `turns` which way to go from each cell.
    pub(crate) fn finish_turning(
        &mut self,
        rows: &[i32],
        ties: Move,
        turns: &mut Turns,
    ) -> Result<Option<u64>, OutOfMemory> {
        let (cols, obstacles, mut debt) = (self.cols, self.obstacles, None);
        turns.restart(rows.len() / cols, cols)?;
        for (strip, downs) in rows.rchunks(STRIP * cols).zip(turns.strips_mut()) {
            let height = strip.len() / cols;
            let words = &mut downs[step_of(STRIP - height, 0, cols)..];
            debt = self.sweep_vector(strip, height, Downs { words, ties })?;
            if debt.is_some() {
                continue;
            }
            downs.fill(0);
            for (row, r) in strip.rchunks_exact(cols).zip((0..STRIP).rev()) {
                let (downs, debts) = (&mut downs[step_of(r, 0, cols)..][..cols], self.widened()?);
                let note = |col: usize, down| downs[col] |= u16::from(down) << place_of_row(r);
                scalar::sweep_turning(row, debts, obstacles, ties, note);
            }
        }
        Ok(scalar::need_of(debt.unwrap_or_else(|| self.first_debt()), self.rules))
    }

    /// As `sweep`, and sets each item of `table` to `item` of its cell's need.
    pub(super) fn sweep_into<T>(
        &mut self,
        rows: &[i32],
        table: &mut [T],
        item: impl Fn(Option<u64>) -> T,
    ) -> Result<(), OutOfMemory> {
        let (cols, rules, mut steps) = (self.cols, self.rules, Vec::new());
        if rows.len() >= STRIP * cols {
            steps = memory::filled(steps_in_strip(cols), [0; STRIP])?;
        }
        for (strip, items) in rows.rchunks(STRIP * cols).zip(table.rchunks_mut(STRIP * cols)) {
            let is_whole = strip.len() == STRIP * cols;
            if !is_whole || self.sweep_vector(strip, STRIP, AllDebts(&mut steps))?.is_none() {
                for (row, items) in strip.rchunks(cols).zip(items.rchunks_mut(cols)) {
                    self.sweep_scalar(row)?;
                    let debts = items.iter_mut().zip(&self.wide);
                    debts.for_each(|(slot, &debt)| *slot = item(scalar::need_of(debt, rules)));
                }
            } else {
                AllDebts(&mut steps).lay_out(items, |debt| item(lanes::need_of(debt, rules)));
            }
        }
        Ok(())
    }

    /// Some row must have been swept.
    fn first_debt(&mut self) -> i64 {
        match self.holder {
            Holder::Narrow => {
                widen(split(&mut self.narrow, self.second_is_present).0[pad_for(self.cols)])
            }
            Holder::Neither | Holder::Wide => self.wide[0],
        }
    }

    fn sweep_scalar(&mut self, rows: &[i32]) -> Result<(), OutOfMemory> {
        if !rows.is_empty() {
            let obstacles = self.obstacles;
            scalar::sweep(rows, self.widened()?, obstacles);
        }
        Ok(())
    }

    /// Sweeps a strip in 32-bit lanes and gives its first debt, or leaves the debts as they were.
    fn sweep_vector(
        &mut self,
        cells: &[i32],
        height: usize,
        recorder: impl Recorder,
    ) -> Result<Option<i64>, OutOfMemory> {
        let passes_31_bits = |&debt: &i64| debt >> 31 != 0 && debt != scalar::IMPOSSIBLE;
        let too_wide = self.holder == Holder::Wide && self.wide.iter().any(passes_31_bits);
        if self.cols < MIN_VECTOR_COLS || height < MIN_VECTOR_ROWS || too_wide {
            return Ok(None);
        }
        if self.narrow.is_empty() {
            memory::refill(
                &mut self.narrow,
                2 * (self.cols + 2 * pad_for(self.cols)),
                lanes::IMPOSSIBLE,
            )?;
        }
        let (below, above) = split(&mut self.narrow, self.second_is_present);
        match self.holder {
            Holder::Neither => below[pad_for(self.cols) + self.cols - 1] = 0,
            Holder::Wide => {
                // The low half of the one `IMPOSSIBLE` is the other.
                let narrow = below[pad_for(self.cols)..].iter_mut();
                narrow.zip(&self.wide).for_each(|(narrow, &wide)| *narrow = wide as u32);
            }
            Holder::Narrow => {}
        }
        let strip =
            &mut Strip { cells, cols: self.cols, height, obstacles: self.obstacles, below, above };
        let debt = vector::sweep(self.level, strip, recorder);
        if debt.is_some() {
            (self.holder, self.second_is_present) = (Holder::Narrow, !self.second_is_present);
        }
        Ok(debt.map(widen))
    }
}

/// The present row of two, and the other.
fn split(rows: &mut [u32], second_is_present: bool) -> (&mut [u32], &mut [u32]) {
    let (first, second) = rows.split_at_mut(rows.len() / 2);
    if second_is_present { (second, first) } else { (first, second) }
}
