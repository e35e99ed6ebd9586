//! Boards as bytes, in each layout that `minhp` reads.

use std::io::{self, Write};

use minhp::Board;

use super::Size;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Layout {
    /// The number of boards, then each one's size and rows
    Judge,
    /// One board: its size, then its rows
    Sized,
    /// One board: a row a line
    Grid,
    /// JSON, a board a line
    Brackets,
    /// One board: a NumPy array of int32
    Npy,
}

impl Layout {
    pub fn holds_several(self) -> bool {
        matches!(self, Self::Judge | Self::Brackets)
    }

    /// Writes what stands before the first of `count` boards.
    pub fn begin(self, out: &mut dyn Write, count: u64) -> io::Result<()> {
        if self == Self::Judge { writeln!(out, "{count}") } else { Ok(()) }
    }

    /// Writes one board from its cells, row after row.
    pub fn board(
        self,
        out: &mut dyn Write,
        (rows, cols): Size,
        mut cells: impl Iterator<Item = i32>,
    ) -> io::Result<()> {
        match self {
            Self::Judge | Self::Sized => {
                writeln!(out, "{rows} {cols}")?;
                join(out, cols, cells, ["", " ", "\n", "\n"])
            }
            Self::Grid => join(out, cols, cells, ["", " ", "\n", "\n"]),
            Self::Brackets => join(out, cols, cells, ["[[", ",", "],[", "]]\n"]),
            Self::Npy => {
                npy_header(out, (rows, cols))?;
                cells.try_for_each(|cell| out.write_all(&cell.to_le_bytes()))
            }
        }
    }

    /// A whole file.
    pub fn bytes(self, boards: &[Board<'_>]) -> Vec<u8> {
        let mut out = Vec::new();
        self.begin(&mut out, boards.len() as u64).expect("memory takes every write");
        for board in boards {
            self.board(&mut out, (board.rows(), board.cols()), board.cells().iter().copied())
                .expect("memory takes every write");
        }
        out
    }
}

fn join(
    out: &mut dyn Write,
    cols: usize,
    cells: impl Iterator<Item = i32>,
    [open, between_cells, between_rows, close]: [&str; 4],
) -> io::Result<()> {
    let mut digits = itoa::Buffer::new();
    let (mut before, mut col) = (open, 0);
    for cell in cells {
        out.write_all(before.as_bytes())?;
        out.write_all(digits.format(cell).as_bytes())?;
        (before, col) = if col + 1 == cols { (between_rows, 0) } else { (between_cells, col + 1) };
    }
    out.write_all(close.as_bytes())
}

/// Version 1.0, padded as NumPy pads it: the cells start at byte 128.
fn npy_header(out: &mut dyn Write, (rows, cols): Size) -> io::Result<()> {
    let fields = format!("{{'descr': '<i4', 'fortran_order': False, 'shape': ({rows}, {cols}), }}");
    out.write_all(b"\x93NUMPY\x01\x00")?;
    out.write_all(&118u16.to_le_bytes())?;
    writeln!(out, "{fields:117}")
}
