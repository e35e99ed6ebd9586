//! NumPy's `.npy`: a short header, then the cells as raw bytes. Three dimensions are a stack of boards.
//!
//! The header is three keys of a Python dictionary. Picking them out here is less code than
//! guarding a general library against the sizes that a header claims.

use std::ops::ControlFlow;

use super::chunks::{Block, Chunk, Chunked, Fault, for_each_block};
use super::error::{self, count, malformed};
use super::source::Seekable;
use super::text::{leading, quoted};
use super::{
    CHUNK_BYTES, Format, Hint, IndexedBoard, Kind, Options, ReadError, Result, Shape, Sink, Source,
    stand_ins,
};
use crate::element::{BadNumber, Element, ForeignWall, Marker};
use crate::memory;
use crate::model::Member;

pub const MAGIC: &[u8] = b"\x93NUMPY";
/// NumPy itself refuses a header longer than 10,000 bytes.
const MAX_HEADER: u64 = 1 << 16;

/// What the header says.
struct Array<'a> {
    file: &'a Seekable<'a>,
    /// Of the first cell.
    start: u64,
    /// The first of three dimensions.
    stacked: Option<u64>,
    /// Of each board.
    shape: Shape,
    /// In Fortran's order, every board's first cell comes before any second one.
    is_interleaved: bool,
    element: Element,
    walls: Walls,
}

#[derive(Clone, Copy)]
enum Walls {
    None,
    /// They are a cell, which this type holds only rounded.
    Rounded(ForeignWall),
    Foreign(Marker),
}

pub fn read(source: &Source<'_>, sink: &mut Sink<'_>) -> Result<()> {
    let options = sink.options;
    options.refuse_table_settings(Format::Npy)?;
    let array = Array::open(source, options)?;
    // Going backwards would meet the last bad cell, so any fault is left for the forward pass.
    if let Some(chunks) = array.chunks().filter(|_| source.is_whole()) {
        let shape = Shape { stand_in: options.first_stand_in(), ..array.shape };
        let board = IndexedBoard { input: &array, options, shape, chunks };
        if sink.offer_file(|receiver| receiver.take_indexed(&board).map(|()| shape))? {
            return Ok(());
        }
    }
    // If the file ends this soon, "cut short" is a better error than "too many cells".
    if source.exceeds(array.start + MAX_HEADER)? {
        sink.will_hold(array.shape.cells())?;
    }
    let (mut done, mut held) = (0, Interleaved::default());
    for_each_block(source, (&array, array.start), options, &mut |block| {
        if array.is_interleaved {
            held.extend(block, options)?
        } else {
            array.take(source, block, sink)?
        }
        done += block.values().len() as u64;
        block.fault.take().map_or(Ok(ControlFlow::Continue(())), |fault| Err(fault.error))
    })?;
    if done < array.cells() {
        let cause =
            format!("the .npy file is cut short after {done} of its {} cells", array.cells());
        return Err(Kind::TooFewValues.error(cause).with_remedy("save or copy it again"));
    }
    let boards = if array.is_interleaved { array.boards() as usize } else { 0 };
    (0..boards).try_for_each(|board| {
        let indexes = (board..held.cells.len()).step_by(boards);
        let walls =
            indexes.clone().filter(|at| held.walls.binary_search(at).is_ok()).map(|at| at / boards);
        let cells: Vec<_> = indexes.map(|at| held.cells[at]).collect();
        sink.take_whole(array.shape, &cells, &walls.collect::<Vec<_>>())
    })
}

/// A stack in Fortran's order, of which no board is whole before the end of the file.
#[derive(Default)]
struct Interleaved {
    cells: Vec<i32>,
    walls: Vec<usize>,
}

impl Interleaved {
    fn extend(&mut self, block: &Block, &Options { max_cells, .. }: &Options<'_>) -> Result<()> {
        if (self.cells.len() + block.values().len()) as u64 > max_cells {
            let why = "a stack in Fortran order is held whole";
            let error =
                Kind::TooManyCells.error(format!("{why}, and this has over {max_cells} cells"));
            return Err(error.with_remedy("save `np.ascontiguousarray(stack)`"));
        }
        self.walls.extend(block.walls.iter().map(|wall| self.cells.len() + wall));
        Ok(memory::extend(&mut self.cells, block.values())?)
    }
}

impl Chunked for Array<'_> {
    fn decode(&self, block: &mut Block, buffer: &mut Vec<u8>) -> Result<()> {
        let (size, done) = (self.element.size() as u64, block.number * self.per_chunk());
        let from = self.start + block.number * CHUNK_BYTES;
        block.bytes = from..self.file.len().min(from + CHUNK_BYTES);
        let first = self.file.read_range(block.bytes.clone(), buffer)?;
        let len = ((block.bytes.end - from) / size).min(self.cells().saturating_sub(done));
        block.scan.resize(len as usize);
        let packed = || self.element.packed(&buffer[first..]);
        let mut convert = |wall| self.element.convert(packed(), wall, block.scan.values_mut());
        let converted = match self.walls {
            Walls::None => convert(None),
            Walls::Rounded(wall) => convert(Some(wall)),
            Walls::Foreign(marker) => {
                let (mut stand_in, last) = stand_ins().into_inner();
                let mut converted = convert(Some(ForeignWall { marker, stand_in }));
                while converted.is_err_and(|bad| bad.is_stand_in) && stand_in < last {
                    stand_in += 1;
                    converted = convert(Some(ForeignWall { marker, stand_in }));
                }
                let cells = block.scan.values().iter().enumerate();
                block.walls.extend(cells.filter(|(_, cell)| **cell == stand_in).map(|(at, _)| at));
                converted
            }
        };
        let is_over = done + len >= self.cells() && from + len * size < block.bytes.end;
        let error = match converted {
            Err(bad) => {
                block.scan.clear();
                Some(self.bad_cell(done, bad))
            }
            Ok(()) => {
                is_over.then(|| Kind::TooManyValues.error("bytes are left over after the array"))
            }
        };
        block.fault = error.map(|error| Fault { error, line: None });
        Ok(())
    }
}

impl Walls {
    fn of(options: &Options<'_>, element: Element) -> Result<Self> {
        let Some(word) = options.wall_word else {
            let Some(stand_in) = options.wall_cell else { return Ok(Self::None) };
            let marker = element.as_stored(Marker::Integer(stand_in.into()));
            let is_rounded = marker.cell() != Some(stand_in);
            let wall = ForeignWall { marker, stand_in };
            return Ok(if is_rounded { Self::Rounded(wall) } else { Self::None });
        };
        let marker = word.parse().map(Marker::Integer).or_else(|_| word.parse().map(Marker::Float));
        let cause =
            format!("a .npy file holds only numbers, so {} cannot mark its walls", quoted(word));
        let error = malformed(cause).with_remedy("mark them with a number, or with `nan`");
        marker.map(Self::Foreign).or(Err(error))
    }
}

impl<'a> Array<'a> {
    fn open(source: &'a Source<'a>, options: &Options<'_>) -> Result<Self> {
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
        let element = element_named(leading(descr, |c| c != '\''))?;
        let transposed = match leading(value("'fortran_order':")?, char::is_alphabetic) {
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
                let rule = "a board has 1 or 2, and a stack of boards 3";
                return Err(malformed(format!("the array has {found}, but {rule}")));
            }
        };
        let shape = if transposed && rows > 1 {
            Shape::by_columns(rows, cols)?
        } else {
            Shape::new(rows, cols)?
        };
        let (is_interleaved, walls) =
            (transposed && stacked > Some(1), Walls::of(options, element)?);
        Ok(Self { file: &source.file, start: end, stacked, shape, is_interleaved, element, walls })
    }

    fn boards(&self) -> u64 {
        self.stacked.unwrap_or(1)
    }

    fn cells(&self) -> u64 {
        self.shape.cells().saturating_mul(self.boards())
    }

    fn per_chunk(&self) -> u64 {
        CHUNK_BYTES / self.element.size() as u64
    }

    /// Where the cells lie, if the file holds just one board.
    fn chunks(&self) -> Option<Vec<Chunk>> {
        let (cells, per_chunk) = (self.cells(), self.per_chunk());
        let len = |number: u64| (cells - number * per_chunk).min(per_chunk) as usize;
        let chunk = |number| Chunk { number, cells: 0..len(number) };
        let is_one = self.boards() == 1
            && cells.checked_mul(self.element.size() as u64) == Some(self.file.len() - self.start);
        is_one.then(|| (0..cells.div_ceil(per_chunk)).map(chunk).collect())
    }

    fn take(&self, source: &Source<'_>, block: &Block, sink: &mut Sink<'_>) -> Result<()> {
        let (Shape { rows, cols, transposed, .. }, cells) = (self.shape, self.shape.cells());
        let (mut at, len) = (0, block.values().len() as u64);
        while at < len {
            let whole = if sink.can_pass_on(block) && !transposed { (len - at) / cells } else { 0 };
            let (rows, cols) = (rows as u32, cols as u32);
            let member = |board| Member { start: (at + board * cells) as u32, rows, cols };
            sink.pass_on(block, &(0..whole).map(member).collect::<Vec<_>>())?;
            let start = at + whole * cells;
            at = len.min(start + cells - sink.count);
            sink.extend(block, start as usize..at as usize)?;
            if sink.count == cells {
                sink.finish(self.shape, Some(self))?;
            }
        }
        let is_held = sink.will_hold(cells).unwrap_or(true);
        if is_held { source.release(block.bytes.start) } else { Ok(()) }
    }

    fn bad_cell(&self, done: u64, BadNumber { index, value, is_stand_in }: BadNumber) -> ReadError {
        let (at, cols) = (done + index as u64, self.shape.cols as u64);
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
            Kind::OutOfRange.error(format!("{cell} holds the number that stands for the walls"))
        } else if value.is_nan() {
            Kind::NotANumber.error(format!("{cell} is not a number")).offering(as_wall)
        } else if value.abs() < 2f64.powi(31) {
            error::fraction(format!("{cell} is {value:?}, not a whole number"))
        } else {
            error::out_of_range(&cell).offering(as_wall)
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
    let element =
        found.and_then(|&(kind, size, _)| Element::new(kind, size, descr.starts_with('>')));
    element.ok_or_else(|| {
        let name = quoted(descr);
        let cause =
            format!("the array's type {name} is not an integer or a float of up to 64 bits");
        malformed(cause).with_remedy("save `array.astype(np.int32)`")
    })
}
