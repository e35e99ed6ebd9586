//! The numbers of a board, or of a stack of boards, as they lie in memory: of any type, in any
//! order, with any strides.

use std::ops::Range;

use minhp::Board;
use minhp::internal::{BadNumber, Element, ForeignWall, Numbers};

/// Cells are indexed board after board and row after row, whatever their order in `bytes`.
#[derive(Clone, Copy)]
pub struct Strided<'a> {
    pub bytes: &'a [u8],
    pub element: Element,
    /// Never with `Element::CELL`, whose numbers are all cells.
    pub wall: Option<ForeignWall>,
    /// Where the first cell is in `bytes`.
    pub origin: usize,
    pub boards: Axis,
    pub rows: Axis,
    pub cols: Axis,
}

#[derive(Clone, Copy)]
pub struct Axis {
    pub len: usize,
    /// In bytes.
    pub stride: isize,
}

impl Axis {
    /// For a dimension that an array does not have.
    pub const SINGLE: Self = Self { len: 1, stride: 0 };
}

impl<'a> Strided<'a> {
    pub fn of_cells(cells: &'a [i32], cols: usize) -> Self {
        Self {
            bytes: bytemuck::cast_slice(cells),
            element: Element::CELL,
            wall: None,
            origin: 0,
            boards: Axis::SINGLE,
            rows: Axis { len: cells.len() / cols, stride: size_of_val(&cells[..cols]) as isize },
            cols: Axis { len: cols, stride: size_of::<i32>() as isize },
        }
    }

    pub fn len(&self) -> usize {
        self.boards.len * self.board_len()
    }

    pub fn board_len(&self) -> usize {
        self.rows.len * self.cols.len
    }

    /// One board of the stack.
    pub fn layer(self, board: usize) -> Self {
        Self { origin: self.start_of(board * self.board_len()), boards: Axis::SINGLE, ..self }
    }

    /// The board, row and column of a cell.
    pub fn indexes_of(&self, cell: usize) -> [usize; 3] {
        [cell / self.board_len(), cell / self.cols.len % self.rows.len, cell % self.cols.len]
    }

    /// Where a cell is in `bytes`.
    fn start_of(&self, cell: usize) -> usize {
        let steps = self.indexes_of(cell).into_iter().zip([self.boards, self.rows, self.cols]);
        self.origin
            .wrapping_add_signed(steps.map(|(index, axis)| index as isize * axis.stride).sum())
    }

    pub fn transposed(self) -> Self {
        Self { rows: self.cols, cols: self.rows, ..self }
    }

    /// The cells, if they already lie as the solver wants them.
    pub fn in_place(&self) -> Option<&'a [i32]> {
        let is_ready = self.element == Element::CELL && self.even_stride() == Some(4);
        let bytes = || &self.bytes[self.origin..][..self.len() * size_of::<i32>()];
        is_ready.then(|| bytemuck::try_cast_slice(bytes()).ok()).flatten()
    }

    /// The board of this shape that `cells` fill.
    pub fn board<'b>(&self, cells: &'b [i32]) -> Board<'b> {
        Board::from_slice(self.rows.len, self.cols.len, cells).expect("the sides were checked")
    }

    /// The distance from each cell to the next, if it is the same across rows and boards.
    fn even_stride(&self) -> Option<isize> {
        let mut axes = [self.cols, self.rows, self.boards].into_iter().filter(|axis| axis.len > 1);
        let fastest = axes.next().unwrap_or(self.cols);
        let joined = axes.try_fold(fastest, |inner, outer| {
            let follows_on = outer.stride == inner.stride * inner.len as isize;
            follows_on.then_some(Axis { len: inner.len * outer.len, ..inner })
        });
        joined.map(|axis| axis.stride)
    }

    /// Fills `cells` with those from index `first` on. An error has the cell's own index.
    pub fn convert(&self, mut first: usize, mut cells: &mut [i32]) -> Result<(), BadNumber> {
        let even_stride = self.even_stride();
        while !cells.is_empty() {
            let col = first % self.cols.len;
            let (stride, len) = match even_stride {
                Some(stride) => (stride, cells.len()),
                None => (self.cols.stride, cells.len().min(self.cols.len - col)),
            };
            let run = Numbers { bytes: self.bytes, start: self.start_of(first), stride };
            let (filled, rest) = cells.split_at_mut(len);
            let converted = self.element.convert(run, self.wall, filled);
            converted.map_err(|bad| BadNumber { index: first + bad.index, ..bad })?;
            (first, cells) = (first + len, rest);
        }
        Ok(())
    }

    /// Every index, in order, in pieces that stay in cache.
    pub fn pieces(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        const PIECE: usize = 1 << 14;
        let len = self.len();
        (0..len).step_by(PIECE).map(move |first| first..len.min(first + PIECE))
    }
}
