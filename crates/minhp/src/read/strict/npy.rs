//! NumPy's `.npy`: a short header, then the cells as raw bytes. Three dimensions are a stack of boards.
//!
//! The header is three keys of a Python dictionary. Picking them out here is less code than
//! guarding a general library against the sizes that a header claims.

use std::io::Read;

use crate::element::{BadNumber, Element, ForeignWall, Marker};
use crate::memory;
use crate::model::{Batch, Member};
use crate::read::chunks::{CHUNK_BYTES, Chunk, Decoder, Halt, IndexedBoard};
use crate::read::error::{self, Hint, ReadError, ReadErrorKind, Result, count, malformed};
use crate::read::options::{Options, WallWord};
use crate::read::shape::Shape;
use crate::read::sink::Sink;
use crate::read::source::Window;
use crate::read::text::chars;

pub(in crate::read) const MAGIC: &[u8] = b"\x93NUMPY";
/// NumPy itself refuses a header longer than 10,000 bytes.
const MAX_HEADER: usize = 1 << 16;

struct Header {
    /// The first of three dimensions.
    stacked: Option<u64>,
    /// Of each board.
    shape: Shape,
    is_by_columns: bool,
    element: Element,
    len: usize,
}

pub(in crate::read) fn read(
    window: &mut Window<'_>,
    sink: &mut Sink<'_>,
    options: &Options<'_>,
) -> Result<()> {
    let header = Header::read(window)?;
    let rounded = |cell: i32| {
        let marker = header.element.as_stored(Marker::Integer(cell.into()));
        (marker.cell() != Some(cell)).then_some(ForeignWall { marker, stand_in: cell })
    };
    let wall = options.wall.map(foreign_wall).transpose()?.or(options.wall_cell.and_then(rounded));
    let decoder = Decoder::Npy { element: header.element, wall };
    // Going backwards would meet the last bad cell, so any fault is left for the way forwards.
    let is_taken = sink.offer_file(|file, receiver| {
        // A stream that has not ended may yet go on after the array.
        let chunks = header
            .chunks(file.len())
            .filter(|_| window.source.is_whole())
            .ok_or(Halt::Unexpected)?;
        receiver.take_indexed(&IndexedBoard { file, options, shape: header.shape, decoder, chunks })
    })?;
    if is_taken {
        return Ok(());
    }
    sink.begin(Some(decoder));
    window.advance(header.len);
    let mut cells = Cells { header: &header, window, wall, done: 0, bytes: Vec::new() };
    if header.is_interleaved() {
        sink.begin(None);
        return cells.read_interleaved(sink, options.max_cells);
    }
    cells.read_in_order(sink)
}

fn foreign_wall(WallWord { word, value, .. }: WallWord<'_>) -> Result<ForeignWall> {
    let marker = word.parse().map(Marker::Integer).or_else(|_| word.parse().map(Marker::Float));
    let marker = marker.map_err(|_| {
        let word = chars::shortened(word.as_bytes(), 20);
        malformed(format!("a .npy file holds only numbers, so `{word}` cannot mark its walls"))
            .with_remedy("mark them with a number, or with `nan`")
    })?;
    Ok(ForeignWall { marker, stand_in: value })
}

impl Header {
    fn read(window: &mut Window<'_>) -> Result<Self> {
        let cut = || {
            ReadError::new(ReadErrorKind::TooFewValues, "the .npy file is cut short in its header")
        };
        let (start, len) = match *window
            .rest()
            .strip_prefix(MAGIC)
            .ok_or_else(|| malformed("this is not a .npy file"))?
        {
            [1, _, a, b, ..] => (10, u16::from_le_bytes([a, b]).into()),
            [2 | 3, _, a, b, c, d, ..] => (12, u32::from_le_bytes([a, b, c, d]) as usize),
            [version @ (0 | 4..), ..] => {
                return Err(malformed(format!(".npy version {version} is not known")));
            }
            _ => return Err(cut()),
        };
        let damaged = || malformed("the header of the .npy file is damaged");
        if len > MAX_HEADER {
            return Err(damaged());
        }
        window.fill(start + len)?;
        let text = String::from_utf8_lossy(window.rest().get(start..start + len).ok_or_else(cut)?);
        let text = text.replace('"', "'").replace(char::is_whitespace, "");
        let value = |key| text.split_once(key).map(|(_, value)| value).ok_or_else(damaged);

        let descr = value("'descr':")?;
        let descr = descr.trim_start_matches('u').strip_prefix('\'').unwrap_or(descr);
        let element = element_named(descr.split('\'').next().unwrap_or(""))?;
        let transposed = match value("'fortran_order':")? {
            order if order.starts_with("True") => true,
            order if order.starts_with("False") => false,
            _ => return Err(damaged()),
        };
        let sides =
            value("'shape':(")?.split_once(')').ok_or_else(damaged)?.0.split_terminator(',');
        let sides = sides.map(|side| side.trim_end_matches('L').parse().map_err(|_| damaged()));
        let (stacked, rows, cols) = match sides.collect::<Result<Vec<u64>>>()?[..] {
            [cols] => (None, 1, cols),
            [rows, cols] => (None, rows, cols),
            [0, _, _] => return Err(ReadError::new(ReadErrorKind::NoBoard, "the stack is empty")),
            [boards, rows, cols] => (Some(boards), rows, cols),
            ref sides => {
                let found = count(sides.len() as u64, "dimension");
                return Err(malformed(format!(
                    "the array has {found}, but a board has 1 or 2, and a stack of boards 3"
                )));
            }
        };
        let shape = match transposed && rows > 1 {
            true => Shape { transposed, ..Shape::new(cols, rows)? },
            false => Shape::new(rows, cols)?,
        };
        Ok(Self { stacked, shape, is_by_columns: transposed, element, len: start + len })
    }

    fn boards(&self) -> u64 {
        self.stacked.unwrap_or(1)
    }

    /// In Fortran's order, every board's first cell comes before any second one.
    fn is_interleaved(&self) -> bool {
        self.is_by_columns && self.boards() > 1
    }

    fn all_cells(&self) -> u64 {
        self.cells().saturating_mul(self.boards())
    }

    /// Of each board.
    fn cells(&self) -> u64 {
        self.shape.rows as u64 * self.shape.cols as u64
    }

    /// Where the cells lie, if a file of `len` bytes holds just one board.
    fn chunks(&self, len: u64) -> Option<Vec<Chunk>> {
        let (size, start) = (self.element.size() as u64, self.len as u64);
        let chunk = |first: u64| {
            let end = self.cells().min(first + CHUNK_BYTES / size);
            Chunk {
                bytes: start + first * size..start + end * size,
                skip: 0,
                cells: (end - first) as usize,
            }
        };
        (self.boards() == 1 && self.cells().checked_mul(size) == len.checked_sub(start))
            .then(|| (0..self.cells()).step_by((CHUNK_BYTES / size) as usize).map(chunk).collect())
    }

    fn bad_cell(
        &self,
        first: u64,
        BadNumber { index, value, is_stand_in }: BadNumber,
    ) -> ReadError {
        let (at, cols) = (first + index as u64, self.shape.cols as u64);
        let (board, at) = match self.is_interleaved() {
            true => (at % self.boards(), at / self.boards()),
            false => (at / self.cells(), at % self.cells()),
        };
        let (row, col) =
            if self.shape.transposed { (at % cols, at / cols) } else { (at / cols, at % cols) };
        let board = self.stacked.map_or(String::new(), |_| format!("{board}, "));
        let cell = format!("the cell at [{board}{row}, {col}]");
        // Rasters mark what is missing with NaN, or with a number at the end of their type's range.
        let as_wall = Some(Hint::Wall(format!("{value:?}").trim_end_matches(".0").to_lowercase()));
        match value {
            _ if is_stand_in => error::reserved(value as i32),
            _ if value.is_nan() => {
                ReadError::new(ReadErrorKind::NotANumber, format!("{cell} is not a number"))
                    .with_hint(as_wall)
            }
            _ if value.abs() < 2f64.powi(31) => {
                error::fraction(format!("{cell} is {value:?}, not a whole number"))
            }
            _ => error::out_of_range(&cell).with_hint(as_wall),
        }
    }
}

/// The cells after the header, read forwards.
struct Cells<'r, 'w> {
    header: &'r Header,
    window: &'r mut Window<'w>,
    wall: Option<ForeignWall>,
    done: u64,
    bytes: Vec<u8>,
}

impl Cells<'_, '_> {
    fn per_chunk(&self) -> u64 {
        CHUNK_BYTES / self.header.element.size() as u64
    }

    fn offset(&self) -> u64 {
        self.header.len as u64 + self.done * self.header.element.size() as u64
    }

    /// Appends the next `wanted` cells, which are at most a chunk.
    fn read(&mut self, wanted: u64, cells: &mut Vec<i32>) -> Result<()> {
        let (header, start) = (self.header, cells.len());
        let size = header.element.size() as u64;
        self.bytes.clear();
        let found = self.window.take(wanted * size).read_to_end(&mut self.bytes)? as u64 / size;
        if found < wanted {
            let (found, all) = (self.done + found, header.all_cells());
            let cause = format!("the .npy file is cut short after {found} of its {all} cells");
            return Err(ReadError::new(ReadErrorKind::TooFewValues, cause)
                .with_remedy("save or copy it again"));
        }
        memory::resize(cells, start + wanted as usize)?;
        let numbers = header.element.packed(&self.bytes);
        let converted = header.element.convert(numbers, self.wall, &mut cells[start..]);
        converted.map_err(|bad| header.bad_cell(self.done, bad))?;
        self.done += wanted;
        if self.done == header.all_cells() && self.window.read(&mut [0])? > 0 {
            let cause = "bytes are left over after the array";
            return Err(ReadError::new(ReadErrorKind::TooManyValues, cause));
        }
        Ok(())
    }

    fn read_in_order(&mut self, sink: &mut Sink<'_>) -> Result<()> {
        let (shape, len, mut cells) = (self.header.shape, self.header.cells(), Vec::new());
        let member = |board: u64| Member {
            start: (board * len) as u32,
            rows: shape.rows as u32,
            cols: shape.cols as u32,
        };
        let members: Vec<_> =
            (0..self.header.boards().min(self.per_chunk() / len)).map(member).collect();
        while self.done < self.header.all_cells() {
            let boards = (members.len() as u64).min((self.header.all_cells() - self.done) / len);
            if boards > 1 && sink.could_hold((boards * len) as usize) {
                cells.clear();
                self.read(boards * len, &mut cells)?;
                sink.pass_on(&Batch { values: &cells, members: &members[..boards as usize] })?;
                continue;
            }
            // With the end in sight, that the file is cut short makes the better error.
            self.window.fill(MAX_HEADER)?;
            if !self.window.ends() {
                sink.expect(len)?;
            }
            while sink.count < len {
                cells.clear();
                sink.mark(self.offset(), 0);
                self.read((len - sink.count).min(self.per_chunk()), &mut cells)?;
                sink.extend(&cells)?;
            }
            sink.finish(shape, self.offset())?;
        }
        Ok(())
    }

    /// No board is whole before the end of the file, so all are held.
    fn read_interleaved(&mut self, sink: &mut Sink<'_>, max_cells: u64) -> Result<()> {
        let (header, mut cells) = (self.header, Vec::new());
        while self.done < header.all_cells() {
            self.read((header.all_cells() - self.done).min(self.per_chunk()), &mut cells)?;
            if self.done > max_cells {
                let cause = format!(
                    "a stack in Fortran order is held whole, and this has over {max_cells} cells"
                );
                return Err(ReadError::new(ReadErrorKind::TooManyCells, cause)
                    .with_remedy("save `np.ascontiguousarray(stack)`"));
            }
        }
        let boards = header.boards() as usize;
        (0..boards).try_for_each(|board| {
            cells[board..].iter().step_by(boards).try_for_each(|&cell| sink.extend(&[cell]))?;
            sink.finish(header.shape, 0)
        })
    }
}

/// Reads `<i4`, and every other way that NumPy has of naming such a type: `=l`, `d`, `int32`.
fn element_named(descr: &str) -> Result<Element> {
    let name = descr.trim_start_matches(['<', '>', '=', '|']);
    // The sizes of C's types are those of a 64-bit Unix. Another shows in the file's length.
    let sized = match name {
        "b" | "byte" => "i1",
        "B" | "ubyte" => "u1",
        "h" | "short" => "i2",
        "H" | "ushort" => "u2",
        "i" | "intc" => "i4",
        "I" | "uintc" => "u4",
        "l" | "q" | "n" | "p" | "int" | "int_" | "intp" | "long" | "longlong" => "i8",
        "L" | "Q" | "N" | "P" | "uint" | "uintp" | "ulong" | "ulonglong" => "u8",
        "e" | "half" => "f2",
        "f" | "single" => "f4",
        "d" | "float" | "float_" | "double" => "f8",
        _ => name,
    };
    let (kind, digits) = sized.split_at(sized.find(|c: char| c.is_ascii_digit()).unwrap_or(0));
    let size = digits.parse::<usize>().ok().and_then(|size| match kind {
        "i" | "u" | "f" => Some(size),
        "int" | "uint" | "float" => size.is_multiple_of(8).then_some(size / 8),
        _ => None,
    });
    size.and_then(|size| Element::new(kind.as_bytes()[0], size, descr.starts_with('>'))).ok_or_else(
        || {
            let name = chars::shortened(descr.as_bytes(), 20);
            malformed(format!(
                "the array's type `{name}` is not an integer or a float of up to 64 bits"
            ))
            .with_remedy("save `array.astype(np.int32)`")
        },
    )
}
