//! The answer and the route of a board that is never whole in memory.
//!
//! An [`Ascent`] takes the cells from last to first and gives the answer. On its way it can leave
//! rows of debts behind, which cut the board into bands. A [`Descent`] then takes the cells from
//! first to last, works each band out again from the row below it, and walks the route through.

use fearless_simd::Level;

use super::sweep::{DebtRow, Feed, STRIP, Turns, need_of};
use crate::memory::{self, OutOfMemory};
use crate::model::{Board, Move, Route, Rules};

/// A band has at least this many cells, so that a narrow board gets few of them.
const MIN_BAND_CELLS: u64 = if cfg!(any(test, fuzzing)) { 1 } else { 1 << 18 };

/// The debts of a row, from which the band of rows above it can be worked out again.
struct Checkpoint {
    rows_below: usize,
    debts: Vec<i64>,
}

pub(crate) struct Ascent {
    feed: Feed,
    rules: Rules,
    level: Level,
    cols: u64,
    cells: u64,
    /// The count of cells at which the next checkpoint is due.
    due: u64,
    /// From the bottom up.
    checkpoints: Vec<Checkpoint>,
}

impl Ascent {
    pub(crate) fn new(cols: usize, rules: Rules, level: Level, with_route: bool) -> Self {
        let mut ascent = Self {
            feed: Feed::at_level(cols, rules, level),
            rules,
            level,
            cols: cols as u64,
            cells: 0,
            due: 0,
            checkpoints: Vec::new(),
        };
        ascent.due = if with_route { ascent.band_cells() } else { u64::MAX };
        ascent
    }

    /// Bands of 2√r rows, where r are below, make the checkpoints and one band equally large,
    /// at 8√r bytes a column each, and need no knowledge of how many rows are to come.
    fn band_cells(&self) -> u64 {
        let rows = (2 * (self.cells / self.cols).isqrt()).max(MIN_BAND_CELLS / self.cols).max(1);
        rows.next_multiple_of(STRIP as u64) * self.cols
    }

    /// Takes the cells that come just before those taken so far.
    pub(crate) fn push(&mut self, mut cells: &[i32]) -> Result<(), OutOfMemory> {
        while !cells.is_empty() {
            if self.cells == self.due {
                let mut debts = memory::with_capacity(self.cols as usize)?;
                debts.extend_from_slice(self.feed.flush()?.widened()?);
                self.checkpoints
                    .push(Checkpoint { rows_below: (self.cells / self.cols) as usize, debts });
                self.due += self.band_cells();
            }
            let (len, taken) = ((self.due - self.cells).min(cells.len() as u64), cells);
            cells = &taken[..taken.len() - len as usize];
            self.feed.push(&taken[cells.len()..])?;
            self.cells += len;
        }
        Ok(())
    }

    /// The answer, if there is a route. The cells taken must be whole rows.
    pub(crate) fn min_health(self) -> Result<Option<u64>, OutOfMemory> {
        self.feed.finish()
    }

    /// Starts to find the route, if there is one. For a `transposed` board, that is the route
    /// across the board that was transposed.
    pub(crate) fn descend(self, transposed: bool) -> Result<Option<Descent>, OutOfMemory> {
        let Some(min_health) = self.feed.finish()? else { return Ok(None) };
        let (rows, cols) = ((self.cells / self.cols) as usize, self.cols as usize);
        Ok(Some(Descent {
            rows,
            cols,
            rules: self.rules,
            transposed,
            checkpoints: self.checkpoints,
            row: 0,
            col: 0,
            entry_col: 0,
            entry_need: Some(min_health),
            band: Vec::new(),
            debts: DebtRow::new(cols, self.rules, self.level),
            turns: Turns::default(),
            route: Route::start(min_health, rows + cols - 1)?,
        }))
    }
}

pub(crate) struct Descent {
    rows: usize,
    cols: usize,
    rules: Rules,
    transposed: bool,
    checkpoints: Vec<Checkpoint>,
    /// The row and column of the next cell to be taken.
    row: usize,
    col: usize,
    /// The column at which the route enters the present band, and its need there. Columns to the
    /// left no longer matter, so `band` leaves them out.
    entry_col: usize,
    entry_need: Option<u64>,
    band: Vec<i32>,
    debts: DebtRow,
    turns: Turns,
    route: Route,
}

impl Descent {
    /// Takes the cells that come just after those taken so far. Gives `false` on finding that they
    /// are not those that the ascent took.
    pub(crate) fn push(&mut self, mut cells: &[i32]) -> Result<bool, OutOfMemory> {
        while !cells.is_empty() {
            let part;
            (part, cells) = cells.split_at(cells.len().min(self.cols - self.col));
            let kept = &part[part.len().min(self.entry_col.saturating_sub(self.col))..];
            memory::extend(&mut self.band, kept)?;
            self.col = (self.col + part.len()) % self.cols;
            self.row += usize::from(self.col == 0);
            let rows_below = self.checkpoints.last().map_or(0, |next| next.rows_below);
            if self.col == 0 && self.row + rows_below == self.rows && !self.cross_band()? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn cross_band(&mut self) -> Result<bool, OutOfMemory> {
        let below = self.checkpoints.pop().map(|checkpoint| checkpoint.debts);
        match &below {
            Some(debts) => self.debts.resume(&debts[self.entry_col..])?,
            None => self.debts.restart(self.cols - self.entry_col),
        }
        let ties = if self.transposed { Move::Down } else { Move::Right };
        if self.debts.finish_turning(&self.band, ties, &mut self.turns)? != self.entry_need {
            return Ok(false);
        }
        let cols = self.cols - self.entry_col;
        let band = Board::from_slice(self.band.len() / cols, cols, &self.band)
            .expect("a band is whole rows");
        let earlier = self.row - band.rows() + self.entry_col;
        self.entry_col +=
            self.route.walk(earlier, &band, self.rules, |row, col| self.turns.goes_down(row, col));
        self.entry_need = below.and_then(|debts| need_of(debts[self.entry_col], self.rules));
        self.band.clear();
        Ok(true)
    }

    pub(crate) fn finish(mut self) -> Route {
        if self.transposed {
            self.route.transpose();
        }
        self.route
    }
}

#[test]
fn bands_give_the_route_of_the_whole_board() {
    use crate::testing::{Dice, levels, transpose};

    let mut dice = Dice::new(10);
    for _ in 0..600 {
        let (rows, cols) = (1 + dice.below(110), 1 + dice.below(40));
        let (board, rules) = dice.game(rows, cols);
        let transposed = dice.pick(&[false, true]);
        let meant = if transposed { transpose(&board) } else { board.clone() };
        let expected = crate::solve::approach::Approach::Table.route_under(&meant, rules).unwrap();

        let mut ascent = Ascent::new(cols, rules, dice.pick(&levels()), true);
        board.cells().rchunks(1 + dice.below(900)).for_each(|cells| ascent.push(cells).unwrap());
        let route = ascent.descend(transposed).unwrap().map(|mut descent| {
            for part in board.cells().chunks(1 + dice.below(900)) {
                assert_eq!(descent.push(part), Ok(true));
            }
            descent.finish()
        });
        assert_eq!(route, expected, "{rules:?} {board:?}");
    }
}
