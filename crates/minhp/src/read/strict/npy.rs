//! NumPy's `.npy`: a short header, then the cells as raw bytes. Three dimensions are a stack of boards.
//!
//! The header is three keys of a Python dictionary. Picking them out here is less code than
//! guarding a general library against the sizes that a header claims.

use crate::element::{BadNumber, Element, ForeignWall, Marker};
use crate::memory;
use crate::model::{Batch, Member};
use crate::read::chunks::{Chunk, Decoder, IndexedBoard};
use crate::read::error::{self, count, malformed};
use crate::read::{CHUNK_BYTES, Halt, Hint, Kind, ReadError, Result, Shape, Sink, Source};
use crate::read::{WallWord, Window, words};

pub const MAGIC: &[u8] = b"\x93NUMPY";
/// NumPy itself refuses a header longer than 10,000 bytes.
const MAX_HEADER: u64 = 1 << 16;

/// What the header says, and how many of the cells have been read.
struct Array<'a> {
    window: Window<'a>,
    /// The first of three dimensions.
    stacked: Option<u64>,
    /// Of each board.
    shape: Shape,
    /// In Fortran's order, every board's first cell comes before any second one.
    is_interleaved: bool,
    element: Element,
    wall: Option<ForeignWall>,
    done: u64,
}

pub fn read(source: &Source<'_>, sink: &mut Sink<'_>) -> Result<()> {
    let (mut array, options) = (Array::open(source)?, sink.options);
    let rounded = |cell: i32| {
        let marker = array.element.as_stored(Marker::Integer(cell.into()));
        (marker.cell() != Some(cell)).then_some(ForeignWall { marker, stand_in: cell })
    };
    array.wall =
        options.wall.map(foreign_wall).transpose()?.or(options.wall_cell.and_then(rounded));
    let decoder = Decoder::Npy(array.element, array.wall);
    // Going backwards would meet the last bad cell, so any fault is left for the way forwards.
    let is_taken = sink.offer_file(|file, receiver| {
        // A stream that has not ended may yet go on after the array.
        let chunks =
            array.chunks(file.len()).filter(|_| source.is_whole.get()).ok_or(Halt::Unexpected)?;
        receiver.take_indexed(&IndexedBoard { file, options, shape: array.shape, decoder, chunks })
    })?;
    sink.begin(Some(decoder).filter(|_| !array.is_interleaved));
    match array.is_interleaved {
        _ if is_taken => Ok(()),
        true => array.read_interleaved(sink),
        false => array.read_in_order(sink),
    }
}

fn foreign_wall(WallWord { word, value, .. }: WallWord<'_>) -> Result<ForeignWall> {
    let marker = word.parse().map(Marker::Integer).or_else(|_| word.parse().map(Marker::Float));
    let marker = marker.map_err(|_| {
        let word = words::shortened(word, 20);
        malformed(format!("a .npy file holds only numbers, so `{word}` cannot mark its walls"))
            .with_remedy("mark them with a number, or with `nan`")
    })?;
    Ok(ForeignWall { marker, stand_in: value })
}

impl<'a> Array<'a> {
    fn open(source: &'a Source<'a>) -> Result<Self> {
        let cut = || Kind::TooFewValues.error("the .npy file is cut short in its header");
        let damaged = || malformed("the header of the .npy file is damaged");
        let (start, len) = match source.bytes(0..12)?.strip_prefix(MAGIC) {
            None => return Err(malformed("this is not a .npy file")),
            Some(&[1, _, a, b, ..]) => (10, u16::from_le_bytes([a, b]).into()),
            Some(&[2 | 3, _, a, b, c, d]) => (12, u32::from_le_bytes([a, b, c, d]).into()),
            Some([version @ (0 | 4..), ..]) => {
                return Err(malformed(format!(".npy version {version} is not known")));
            }
            _ => return Err(cut()),
        };
        let end = start + Some(len).filter(|&len: &u64| len <= MAX_HEADER).ok_or_else(damaged)?;
        let text = Some(source.bytes(start..end)?)
            .filter(|text| text.len() as u64 == len)
            .ok_or_else(cut)?;
        let text =
            String::from_utf8_lossy(&text).replace('"', "'").replace(char::is_whitespace, "");
        let value = |key| text.split_once(key).map(|(_, value)| value).ok_or_else(damaged);

        let descr = value("'descr':")?;
        let descr = descr.trim_start_matches('u').strip_prefix('\'').unwrap_or(descr);
        let element = element_named(words::leading(descr, |c| c != '\''))?;
        let transposed = match words::leading(value("'fortran_order':")?, char::is_alphabetic) {
            order @ ("True" | "False") => order == "True",
            _ => return Err(damaged()),
        };
        let (sides, _) = value("'shape':(")?.split_once(')').ok_or_else(damaged)?;
        let sides = sides.split_terminator(',').map(|side| side.trim_end_matches('L').parse().ok());
        let (stacked, rows, cols) = match sides.collect::<Option<Vec<u64>>>().ok_or_else(damaged)?[..]
        {
            [cols] => (None, 1, cols),
            [rows, cols] => (None, rows, cols),
            [0, _, _] => return Err(Kind::NoBoard.error("the stack is empty")),
            [boards, rows, cols] => (Some(boards), rows, cols),
            ref sides => {
                let found = count(sides.len() as u64, "dimension");
                let cause = format!(
                    "the array has {found}, but a board has 1 or 2, and a stack of boards 3"
                );
                return Err(malformed(cause));
            }
        };
        let shape = match transposed && rows > 1 {
            true => Shape { transposed, ..Shape::new(cols, rows)? },
            false => Shape::new(rows, cols)?,
        };
        let (window, is_interleaved) = (Window::new(source, end), transposed && stacked > Some(1));
        Ok(Self { window, stacked, shape, is_interleaved, element, wall: None, done: 0 })
    }

    fn boards(&self) -> u64 {
        self.stacked.unwrap_or(1)
    }

    fn cells_left(&self) -> u64 {
        self.shape.cells().saturating_mul(self.boards()) - self.done
    }

    fn per_chunk(&self) -> u64 {
        CHUNK_BYTES / self.element.size() as u64
    }

    /// Where the cells lie, if a file of `len` bytes holds just one board.
    fn chunks(&self, len: u64) -> Option<Vec<Chunk>> {
        let (size, start) = (self.element.size(), self.window.position);
        let chunk = |from: u64| {
            let to = len.min(from + CHUNK_BYTES);
            Chunk { bytes: from..to, skip: 0, cells: (to - from) as usize / size }
        };
        (self.boards() == 1 && self.shape.cells().checked_mul(size as u64) == Some(len - start))
            .then(|| (start..len).step_by(CHUNK_BYTES as usize).map(chunk).collect())
    }

    fn read_in_order(&mut self, sink: &mut Sink<'_>) -> Result<()> {
        let (shape, len, mut cells) = (self.shape, self.shape.cells(), Vec::new());
        let (rows, cols) = (shape.rows as u32, shape.cols as u32);
        let member = |board: u64| Member { start: (board * len) as u32, rows, cols };
        let members: Vec<_> = (0..self.boards().min(self.per_chunk() / len)).map(member).collect();
        while self.cells_left() > 0 {
            let boards = (members.len() as u64).min(self.cells_left() / len);
            if boards > 1 && sink.could_hold((boards * len) as usize) {
                self.read(boards * len, &mut cells, 0)?;
                sink.pass_on(&Batch { values: &cells, members: &members[..boards as usize] })?;
                continue;
            }
            // With the end in sight, that the file is cut short makes the better error.
            if self.window.source.exceeds(self.window.position + MAX_HEADER)? {
                sink.expect(len)?;
            }
            while sink.count < len {
                sink.mark(self.window.position, 0);
                self.read(len - sink.count, &mut cells, 0)?;
                sink.extend(&cells)?;
            }
            sink.finish(shape, self.window.position)?;
        }
        Ok(())
    }

    /// No board is whole before the end of the file, so all are held.
    fn read_interleaved(&mut self, sink: &mut Sink<'_>) -> Result<()> {
        let (boards, most, mut cells) =
            (self.boards() as usize, sink.options.max_cells, Vec::new());
        while self.cells_left() > 0 {
            self.read(self.cells_left(), &mut cells, self.done as usize)?;
            if self.done > most {
                let cause = format!(
                    "a stack in Fortran order is held whole, and this has over {most} cells"
                );
                return Err(Kind::TooManyCells
                    .error(cause)
                    .with_remedy("save `np.ascontiguousarray(stack)`"));
            }
        }
        (0..boards).try_for_each(|board| {
            cells[board..].iter().step_by(boards).try_for_each(|&cell| sink.extend(&[cell]))?;
            sink.finish(self.shape, 0)
        })
    }

    /// Makes the next `wanted` cells, or a chunk of them, all of `cells` from `start` on.
    fn read(&mut self, wanted: u64, cells: &mut Vec<i32>, start: usize) -> Result<()> {
        let (wanted, size) = (wanted.min(self.per_chunk()) as usize, self.element.size());
        let all = self.done + self.cells_left();
        let bytes = self.window.peek(wanted * size)?;
        if bytes.len() < wanted * size {
            let found = self.done + (bytes.len() / size) as u64;
            let cause = format!("the .npy file is cut short after {found} of its {all} cells");
            return Err(Kind::TooFewValues.error(cause).with_remedy("save or copy it again"));
        }
        memory::resize(cells, start + wanted)?;
        let converted =
            self.element.convert(self.element.packed(bytes), self.wall, &mut cells[start..]);
        converted.map_err(|bad| self.bad_cell(bad))?;
        self.window.position += (wanted * size) as u64;
        self.done += wanted as u64;
        if self.done == all && !self.window.peek(1)?.is_empty() {
            return Err(Kind::TooManyValues.error("bytes are left over after the array"));
        }
        Ok(())
    }

    fn bad_cell(&self, BadNumber { index, value, is_stand_in }: BadNumber) -> ReadError {
        let (at, cols) = (self.done + index as u64, self.shape.cols as u64);
        let (board, at) = match self.is_interleaved {
            true => (at % self.boards(), at / self.boards()),
            false => (at / self.shape.cells(), at % self.shape.cells()),
        };
        let (row, col) =
            if self.shape.transposed { (at % cols, at / cols) } else { (at / cols, at % cols) };
        let board = self.stacked.map_or(String::new(), |_| format!("{board}, "));
        let cell = format!("the cell at [{board}{row}, {col}]");
        // Rasters mark what is missing with NaN, or with a number at the end of their type's range.
        let as_wall = Some(Hint::Wall(format!("{value:?}").trim_end_matches(".0").to_lowercase()));
        if is_stand_in {
            error::reserved(value as i32)
        } else if value.is_nan() {
            Kind::NotANumber.error(format!("{cell} is not a number")).with_hint(as_wall)
        } else if value.abs() < 2f64.powi(31) {
            error::fraction(format!("{cell} is {value:?}, not a whole number"))
        } else {
            error::out_of_range(&cell).with_hint(as_wall)
        }
    }
}

/// Reads `<i4`, and every other way that NumPy has of naming such a type: `=l`, `d`, `int32`.
fn element_named(descr: &str) -> Result<Element> {
    // The sizes of C's types are those of a 64-bit Unix. Another shows in the file's length.
    const NAMES: [(u8, usize, &str); 11] = [
        (b'i', 1, "i1 int8 b byte"),
        (b'u', 1, "u1 uint8 B ubyte"),
        (b'i', 2, "i2 int16 h short"),
        (b'u', 2, "u2 uint16 H ushort"),
        (b'i', 4, "i4 int32 i intc"),
        (b'u', 4, "u4 uint32 I uintc"),
        (b'i', 8, "i8 int64 l q n p int int_ intp long longlong"),
        (b'u', 8, "u8 uint64 L Q N P uint uintp ulong ulonglong"),
        (b'f', 2, "f2 float16 e half"),
        (b'f', 4, "f4 float32 f single"),
        (b'f', 8, "f8 float64 d float float_ double"),
    ];
    let name = descr.trim_start_matches(['<', '>', '=', '|']);
    let found = NAMES.iter().find(|(.., names)| names.split(' ').any(|known| known == name));
    found.and_then(|&(kind, size, _)| Element::new(kind, size, descr.starts_with('>'))).ok_or_else(
        || {
            let name = words::shortened(descr, 20);
            malformed(format!(
                "the array's type `{name}` is not an integer or a float of up to 64 bits"
            ))
            .with_remedy("save `array.astype(np.int32)`")
        },
    )
}
