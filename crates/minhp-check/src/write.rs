//! Boards as bytes, in each layout that `minhp` reads.

use std::io::{self, Write};

use minhp::{Board, Format};

use crate::shapes::Size;

/// The layouts that can be written.
pub const FORMATS: &[Format] =
    &[Format::Judge, Format::Sized, Format::Grid, Format::Brackets, Format::Npy];

/// Whether a file in this layout can hold more than one board.
pub fn holds_several(format: Format) -> bool {
    matches!(format, Format::Judge | Format::Brackets)
}

/// Writes what stands before the first of `count` boards.
pub fn begin(out: &mut dyn Write, format: Format, count: u64) -> io::Result<()> {
    if format == Format::Judge { writeln!(out, "{count}") } else { Ok(()) }
}

/// Writes one board from its cells, row after row.
pub fn board(
    out: &mut dyn Write,
    format: Format,
    (rows, cols): Size,
    mut cells: impl Iterator<Item = i32>,
) -> io::Result<()> {
    match format {
        Format::Judge | Format::Sized => {
            writeln!(out, "{rows} {cols}")?;
            join(out, cols, cells, &LINES)
        }
        Format::Grid => join(out, cols, cells, &LINES),
        Format::Brackets => join(out, cols, cells, &BRACKETS),
        Format::Npy => {
            npy_header(out, (rows, cols))?;
            cells.try_for_each(|cell| out.write_all(&cell.to_le_bytes()))
        }
        _ => Err(io::Error::other(format!("the {format} format cannot be written"))),
    }
}

/// Writes a whole file.
pub fn file(out: &mut dyn Write, format: Format, boards: &[Board<'_>]) -> io::Result<()> {
    begin(out, format, boards.len() as u64)?;
    boards.iter().try_for_each(|one| {
        board(out, format, (one.rows(), one.cols()), one.cells().iter().copied())
    })
}

/// A whole file in one of [`FORMATS`].
pub fn bytes(format: Format, boards: &[Board<'_>]) -> Vec<u8> {
    let mut out = Vec::new();
    file(&mut out, format, boards).expect("memory takes every write");
    out
}

struct Punctuation {
    open: &'static str,
    between_cells: &'static str,
    between_rows: &'static str,
    close: &'static str,
}

const LINES: Punctuation =
    Punctuation { open: "", between_cells: " ", between_rows: "\n", close: "\n" };
const BRACKETS: Punctuation =
    Punctuation { open: "[[", between_cells: ",", between_rows: "],[", close: "]]\n" };

fn join(
    out: &mut dyn Write,
    cols: usize,
    cells: impl Iterator<Item = i32>,
    &Punctuation { open, between_cells, between_rows, close }: &Punctuation,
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
