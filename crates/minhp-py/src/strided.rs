//! A board's numbers as they lie in memory: of any type, in any order, with any strides.

use std::ops::Range;

use minhp::Board;
use minhp::internal::{BadNumber, Element, ForeignWall, Numbers};

/// Cells are indexed row after row, whatever their order in `bytes`.
#[derive(Clone, Copy)]
pub struct Strided<'a> {
    pub bytes: &'a [u8],
    pub element: Element,
    /// Never with `Element::CELL`, whose numbers are all cells.
    pub wall: Option<ForeignWall>,
    /// Where the first cell is in `bytes`.
    pub origin: usize,
    pub rows: Axis,
    pub cols: Axis,
}

#[derive(Clone, Copy)]
pub struct Axis {
    pub len: usize,
    /// In bytes.
    pub stride: isize,
}

impl<'a> Strided<'a> {
    pub fn of_cells(cells: &'a [i32], cols: usize) -> Self {
        Self {
            bytes: bytemuck::cast_slice(cells),
            element: Element::CELL,
            wall: None,
            origin: 0,
            rows: Axis { len: cells.len() / cols, stride: size_of_val(&cells[..cols]) as isize },
            cols: Axis { len: cols, stride: size_of::<i32>() as isize },
        }
    }

    pub fn len(&self) -> usize {
        self.rows.len * self.cols.len
    }

    pub fn transposed(self) -> Self {
        Self { rows: self.cols, cols: self.rows, ..self }
    }

    /// The cells, if they already lie as the solver wants them.
    pub fn in_place(&self) -> Option<&'a [i32]> {
        let is_ready = self.element == Element::CELL && self.even_stride() == Some(4);
        is_ready.then(|| bytemuck::try_cast_slice(self.bytes).ok()).flatten()
    }

    /// The board of this shape that `cells` fill.
    pub fn board<'b>(&self, cells: &'b [i32]) -> Board<'b> {
        Board::from_slice(self.rows.len, self.cols.len, cells).expect("the sides were checked")
    }

    /// The distance from each cell to the next, if it is the same from one row to the next.
    fn even_stride(&self) -> Option<isize> {
        let Self { rows, cols, .. } = *self;
        if cols.len == 1 && rows.len > 1 {
            return Some(rows.stride);
        }
        (rows.len == 1 || rows.stride == cols.stride * cols.len as isize).then_some(cols.stride)
    }

    /// Fills `cells` with those from index `first` on. An error has the index on the board.
    pub fn convert(&self, mut first: usize, mut cells: &mut [i32]) -> Result<(), BadNumber> {
        let even_stride = self.even_stride();
        while !cells.is_empty() {
            let (row, col) = (first / self.cols.len, first % self.cols.len);
            let offset = row as isize * self.rows.stride + col as isize * self.cols.stride;
            let (stride, len) = match even_stride {
                Some(stride) => (stride, cells.len()),
                None => (self.cols.stride, cells.len().min(self.cols.len - col)),
            };
            let run = Numbers {
                bytes: self.bytes,
                start: self.origin.wrapping_add_signed(offset),
                stride,
            };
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
