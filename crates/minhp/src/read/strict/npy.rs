//! NumPy's `.npy`: a short header, then the cells as raw bytes.
//!
//! The header is three keys of a Python dictionary. Picking them out here is less code than
//! guarding a general library against the sizes that a header claims.

use std::io::Read;

use crate::element::{BadNumber, Element, ForeignWall, Marker};
use crate::memory;
use crate::read::chunks::{CHUNK_BYTES, Chunk, Decoder, Halt, IndexedBoard};
use crate::read::error::{Hint, ReadError, ReadErrorKind, Result, count};
use crate::read::options::{Options, WallWord};
use crate::read::shape::Shape;
use crate::read::sink::Sink;
use crate::read::text::number::Flaw;
use crate::read::text::{Window, chars};

pub(in crate::read) const MAGIC: &[u8] = b"\x93NUMPY";
/// NumPy itself refuses a header longer than 10,000 bytes.
const MAX_HEADER: usize = 1 << 16;

struct Header {
    shape: Shape,
    element: Element,
    len: usize,
}

pub(in crate::read) fn read<'a>(
    window: &mut Window<'_>,
    sink: &mut Sink<'a>,
    options: &'a Options<'a>,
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
        let chunks = header.chunks(file.len()).ok_or(Halt::Unexpected)?;
        receiver.take_indexed(&IndexedBoard { file, options, shape: header.shape, decoder, chunks })
    })?;
    if is_taken {
        return Ok(());
    }
    sink.begin(Some(decoder));
    header.read_cells(window, sink, wall)
}

fn foreign_wall(WallWord { word, value }: WallWord<'_>) -> Result<ForeignWall> {
    let marker = word.parse().map(Marker::Integer).or_else(|_| word.parse().map(Marker::Float));
    let marker = marker.map_err(|_| {
        let word = chars::shortened(word.as_bytes(), 20);
        malformed(format!("a .npy file holds only numbers, so `{word}` cannot mark its walls"))
            .with_remedy("mark them with a number, or with `nan`")
    })?;
    Ok(ForeignWall { marker, stand_in: value })
}

fn malformed(cause: impl Into<String>) -> ReadError {
    ReadError::new(ReadErrorKind::Malformed, cause)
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
        let shape = match sides.collect::<Result<Vec<u64>>>()?[..] {
            [cols] => Shape::new(1, cols)?,
            [rows, cols] if transposed => Shape { transposed, ..Shape::new(cols, rows)? },
            [rows, cols] => Shape::new(rows, cols)?,
            ref sides => {
                let found = count(sides.len() as u64, "dimension");
                return Err(malformed(format!("the array has {found}, but a board has 1 or 2")));
            }
        };
        Ok(Self { shape, element, len: start + len })
    }

    fn cells(&self) -> u64 {
        self.shape.rows as u64 * self.shape.cols as u64
    }

    /// Where the cells lie, if a file of `len` bytes holds just them.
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
        (self.cells().checked_mul(size) == len.checked_sub(start))
            .then(|| (0..self.cells()).step_by((CHUNK_BYTES / size) as usize).map(chunk).collect())
    }

    fn read_cells(
        &self,
        window: &mut Window<'_>,
        sink: &mut Sink<'_>,
        wall: Option<ForeignWall>,
    ) -> Result<()> {
        let size = self.element.size() as u64;
        window.advance(self.len);
        // With the end in sight, that the file is cut short makes the better error.
        window.fill(MAX_HEADER)?;
        if !window.ends() {
            sink.expect(self.cells())?;
        }
        let (mut bytes, mut cells) = (Vec::new(), Vec::new());
        let offset = |sink: &Sink<'_>| self.len as u64 + sink.count * size;
        while sink.count < self.cells() {
            let wanted = (self.cells() - sink.count).min(CHUNK_BYTES / size) * size;
            bytes.clear();
            if (window.take(wanted).read_to_end(&mut bytes)? as u64) < wanted {
                let (found, cells) = (sink.count + bytes.len() as u64 / size, self.cells());
                let cause =
                    format!("the .npy file is cut short after {found} of its {cells} cells");
                return Err(ReadError::new(ReadErrorKind::TooFewValues, cause)
                    .with_remedy("save or copy it again"));
            }
            memory::resize(&mut cells, (wanted / size) as usize)?;
            self.element
                .convert(self.element.packed(&bytes), wall, &mut cells)
                .map_err(|bad| self.bad_cell(sink.count, bad))?;
            sink.mark(offset(sink), 0);
            sink.extend(&cells)?;
        }
        if window.take(1).read_to_end(&mut bytes)? > 0 {
            return Err(ReadError::new(
                ReadErrorKind::TooManyValues,
                "bytes are left over after the array",
            ));
        }
        sink.finish(self.shape, offset(sink))
    }

    fn bad_cell(
        &self,
        first: u64,
        BadNumber { index, value, is_stand_in }: BadNumber,
    ) -> ReadError {
        let (at, cols) = (first + index as u64, self.shape.cols as u64);
        let (row, col) =
            if self.shape.transposed { (at % cols, at / cols) } else { (at / cols, at % cols) };
        let error =
            |kind, what: &str| ReadError::new(kind, format!("the cell at [{row}, {col}] {what}"));
        // Rasters mark what is missing with NaN, or with a number at the end of their type's range.
        let as_wall = Some(Hint::Wall(format!("{value:?}").trim_end_matches(".0").to_lowercase()));
        match value {
            _ if is_stand_in => Flaw::Reserved.error(value.to_string().as_bytes()),
            _ if value.is_nan() => {
                error(ReadErrorKind::NotANumber, "is not a number").with_hint(as_wall)
            }
            _ if value.abs() < 2f64.powi(31) => {
                error(ReadErrorKind::Fraction, &format!("is {value:?}, not a whole number"))
            }
            _ => error(ReadErrorKind::OutOfRange, "is outside the range -2147483648 to 2147483647")
                .with_hint(as_wall),
        }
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
