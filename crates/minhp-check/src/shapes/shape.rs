//! The kinds of test board.
//!
//! `minhp gen` promises the same bytes for a seed in every release, so a shape never changes: not
//! its values, nor the order of its draws. Add a new shape instead.

use minhp::Board;

use super::Random;

/// Rows and columns.
pub type Size = (usize, usize);

/// The range that cells are drawn from, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Values {
    /// The lowest.
    pub min: i32,
    /// The highest.
    pub max: i32,
}

impl Values {
    pub(crate) const fn within(bound: i32) -> Self {
        Self { min: -bound, max: bound }
    }

    /// Those within `reach` of the one that is nearest to 0.
    pub(crate) fn near_zero(self, reach: i32) -> Self {
        let zero = 0.clamp(self.min, self.max);
        Self {
            min: self.min.max(zero.saturating_sub(reach)),
            max: self.max.min(zero.saturating_add(reach)),
        }
    }

    pub(crate) fn contains(self, cell: i32) -> bool {
        (self.min..=self.max).contains(&cell)
    }
}

/// A kind of board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "`summary` describes each")]
pub enum Shape {
    Random,
    Harsh,
    Losses,
    Sparse,
    Extremes,
    Swings,
    TradeOffs,
    Corridor,
    Maze,
    Lowest,
    Highest,
}

impl Shape {
    /// Every shape.
    pub const ALL: &[Self] = &[
        Self::Random,
        Self::Harsh,
        Self::Losses,
        Self::Sparse,
        Self::Extremes,
        Self::Swings,
        Self::TradeOffs,
        Self::Corridor,
        Self::Maze,
        Self::Lowest,
        Self::Highest,
    ];

    /// The name that `--shape` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Harsh => "harsh",
            Self::Losses => "losses",
            Self::Sparse => "sparse",
            Self::Extremes => "extremes",
            Self::Swings => "swings",
            Self::TradeOffs => "trade-offs",
            Self::Corridor => "corridor",
            Self::Maze => "maze",
            Self::Lowest => "lowest",
            Self::Highest => "highest",
        }
    }

    /// What its cells are like, in one line.
    pub fn summary(self) -> &'static str {
        match self {
            Self::Random => "Every value is equally likely",
            Self::Harsh => "Gains reach a third of the maximum, so the answer is seldom 1",
            Self::Losses => "No cell is a gain",
            Self::Sparse => "Three cells in four are 0",
            Self::Extremes => "Only the minimum, -1, 0, 1 and the maximum",
            Self::Swings => "Every route meets a loss and a gain in turn",
            Self::TradeOffs => "The deeper a route dips the more it gains, and a middle way wins",
            Self::Corridor => "One cheap route winds through heavy losses",
            Self::Maze => "Walls whose gaps only moves up or left could use",
            Self::Lowest => "Every cell is the minimum: the largest possible answer",
            Self::Highest => "Every cell is the maximum",
        }
    }

    /// Draws a board.
    pub fn board(self, size: Size, values: Values, random: &mut Random) -> Board<'static> {
        Board::new(size.0, size.1, self.cells(size, values, random).collect())
            .expect("a shape fills its size")
    }

    /// The cells, row after row, in constant memory.
    pub fn cells(
        self,
        size: Size,
        values: Values,
        random: &mut Random,
    ) -> impl Iterator<Item = i32> {
        let (rows, cols) = (size.0 as i64, size.1 as i64);
        let (min, max) = (i64::from(values.min), i64::from(values.max));
        let zero = 0.clamp(min, max);
        let mirrored = random.one_in(2);
        let (loss, gain) = (zero - min, max - zero);
        let mut painter = Painter { rows, cols, loss, gain, mirrored, corridor: (0, 0), random };
        (0..rows)
            .flat_map(move |row| (0..cols).map(move |col| (row, col)))
            .map(move |(row, col)| (zero + painter.cell(self, row, col)).clamp(min, max) as i32)
    }
}

/// Paints cells from `-loss` to `gain`, counted from the allowed value that is nearest to 0.
struct Painter<'a> {
    rows: i64,
    cols: i64,
    loss: i64,
    gain: i64,
    /// Whether a lopsided shape swaps the parts of rows and columns.
    mirrored: bool,
    /// The first and last column of the corridor in the current row.
    corridor: (i64, i64),
    random: &'a mut Random,
}

impl Painter<'_> {
    fn cell(&mut self, shape: Shape, row: i64, col: i64) -> i64 {
        let (loss, gain) = (self.loss, self.gain);
        match shape {
            Shape::Sparse if !self.random.one_in(4) => 0,
            Shape::Random | Shape::Sparse => self.random.between(-loss, gain),
            Shape::Harsh => self.random.between(-loss, (gain + 2) / 3),
            Shape::Losses => self.random.between(-loss, 0),
            Shape::Extremes => self.random.pick(&[-loss, -1, 0, 1, gain]),
            Shape::Swings if (row + col) % 2 == 0 => self.random.between(-loss, -loss / 3),
            Shape::Swings => self.random.between(0, gain * 2 / 3),
            Shape::TradeOffs => self.trade_off(row, col),
            Shape::Corridor => {
                let open = self.in_corridor(row, col);
                self.floor_or_wall(open)
            }
            Shape::Maze => self.floor_or_wall(self.in_maze_passage(row, col)),
            Shape::Lowest => -loss,
            Shape::Highest => gain,
        }
    }

    /// A route crosses each anti-diagonal once. One of them holds a ladder of dips and the next
    /// pays each back twice over, so no rung beats another in both low point and health. Only the
    /// loss in the last cell says which rung was best, and it favours one near the middle.
    fn trade_off(&mut self, row: i64, col: i64) -> i64 {
        let rungs = self.rows.min(self.cols);
        let reach = self.loss.min(self.gain);
        let rung = if self.mirrored { row } else { col };
        let dip = rung * reach / (2 * rungs);
        if (row + 1, col + 1) == (self.rows, self.cols) {
            -self.random.between(reach / 4, reach * 3 / 4)
        } else if row + col == rungs - 1 {
            -dip
        } else if row + col == rungs {
            2 * dip
        } else {
            0
        }
    }

    fn in_corridor(&mut self, row: i64, col: i64) -> bool {
        if col == 0 {
            let (from, last) = (self.corridor.1, self.cols - 1);
            // Rare long runs take the corridor far from the diagonal.
            let stride = (last - from) / (self.rows - row) + 1;
            let longest = if self.random.one_in(self.rows / 2 + 1) { last - from } else { stride };
            let to = (from + self.random.between(0, longest)).min(last);
            self.corridor = (from, if row + 1 == self.rows { last } else { to });
        }
        (self.corridor.0..=self.corridor.1).contains(&col)
    }

    /// Every other line is a wall, with its gap at the two ends in turn.
    fn in_maze_passage(&self, row: i64, col: i64) -> bool {
        let upright = if self.rows == self.cols { self.mirrored } else { self.rows < self.cols };
        let (line, along, length) =
            if upright { (col, row, self.rows) } else { (row, col, self.cols) };
        line % 2 == 0 || along == if line % 4 == 1 { length - 1 } else { 0 }
    }

    /// A wall costs more than all the floor of a route, where the range of values allows it.
    fn floor_or_wall(&mut self, floor: bool) -> i64 {
        if floor {
            self.random.between(-self.loss / 2 / self.rows / self.cols, 0)
        } else {
            self.random.between(-self.loss, -(self.loss + 1) / 2)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shape_keeps_to_any_range() {
        let (min, max) = (i32::MIN, i32::MAX);
        let mut random = Random::new(1);
        for &shape in Shape::ALL {
            for (min, max) in [(min, max), (min, min), (max, max), (0, 0), (5, 9), (-9, -5)] {
                for size in [(1, 1), (1, 9), (9, 1), (2, 2), (7, 12), (12, 7)] {
                    let values = Values { min, max };
                    let board = shape.board(size, values, &mut random);
                    assert!(board.cells().iter().all(|&cell| values.contains(cell)), "{shape:?}");
                }
            }
        }
    }

    #[test]
    fn random_cells_reach_both_ends_evenly() {
        let board = Shape::Random.board((100, 100), Values::within(2), &mut Random::new(2));
        for value in -2..=2 {
            let count = board.cells().iter().filter(|&&cell| cell == value).count();
            assert!((1850..2150).contains(&count), "{value} came {count} times");
        }
    }

    #[test]
    fn a_corridor_can_be_walked_without_touching_a_wall() {
        for seed in 0..50 {
            let board =
                Shape::Corridor.board((9, 14), Values::within(1000), &mut Random::new(seed));
            assert!(board.min_health() < 500);
        }
    }
}
