//! NumPy's `.npy`: a short header, then the cells as raw bytes.
//!
//! The header is three keys of a Python dictionary. Picking them out here is less code than
//! guarding a general library against the sizes that a header claims.

use std::io::Read;

use crate::read::error::{ReadError, ReadErrorKind, Result, count};
use crate::read::large::{CHUNK_BYTES, Chunk, Decoder, Stored};
use crate::read::sink::{Shape, Sink};
use crate::read::text::{Window, chars};

pub(in crate::read) const MAGIC: &[u8] = b"\x93NUMPY";
/// NumPy itself refuses a header longer than 10,000 bytes.
const MAX_HEADER: usize = 1 << 16;

/// How one cell is stored.
#[derive(Clone, Copy, Debug)]
pub(in crate::read) struct Element {
    kind: u8,
    size: usize,
    big_endian: bool,
}

pub(in crate::read) struct Header {
    shape: Shape,
    element: Element,
    len: usize,
}

fn malformed(cause: impl Into<String>) -> ReadError {
    ReadError::new(ReadErrorKind::Malformed, cause)
}

impl Header {
    pub(in crate::read) fn read(window: &mut Window<'_>) -> Result<Self> {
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

        let element = Element::named(
            value("'descr':")?.trim_start_matches('\'').split('\'').next().unwrap_or(""),
        )?;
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
    pub(in crate::read) fn stored(&self, len: u64) -> Option<Stored> {
        let (size, start) = (self.element.size as u64, self.len as u64);
        let chunk = |first: u64| {
            let end = self.cells().min(first + CHUNK_BYTES / size);
            Chunk {
                bytes: start + first * size..start + end * size,
                skip: 0,
                first,
                cells: (end - first) as usize,
            }
        };
        (self.cells().checked_mul(size) == len.checked_sub(start)).then(|| Stored {
            shape: self.shape,
            decoder: Decoder::Npy(self.element),
            chunks: (0..self.cells()).step_by((CHUNK_BYTES / size) as usize).map(chunk).collect(),
        })
    }

    pub(in crate::read) fn read_cells(
        &self,
        window: &mut Window<'_>,
        sink: &mut Sink<'_>,
    ) -> Result<()> {
        let size = self.element.size as u64;
        window.advance(self.len);
        sink.begin(Some(Decoder::Npy(self.element)));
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
            self.element
                .decode(&bytes, &mut cells)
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

    fn bad_cell(&self, first: u64, BadCell { index, value }: BadCell) -> ReadError {
        let (at, cols) = (first + index as u64, self.shape.cols as u64);
        let (row, col) =
            if self.shape.transposed { (at % cols, at / cols) } else { (at / cols, at % cols) };
        let (kind, what) = match value {
            _ if value.is_nan() => (ReadErrorKind::NotANumber, "is not a number".to_owned()),
            _ if value.abs() < 2f64.powi(31) => {
                (ReadErrorKind::Fraction, format!("is {value:?}, not a whole number"))
            }
            _ => (
                ReadErrorKind::OutOfRange,
                "is outside the range -2147483648 to 2147483647".to_owned(),
            ),
        };
        ReadError::new(kind, format!("the cell at [{row}, {col}] {what}"))
    }
}

pub(in crate::read) struct BadCell {
    index: usize,
    value: f64,
}

impl Element {
    fn named(name: &str) -> Result<Self> {
        match *name.as_bytes() {
            [
                order @ (b'<' | b'>' | b'|'),
                kind @ (b'i' | b'u' | b'f'),
                size @ (b'1' | b'2' | b'4' | b'8'),
            ] if (kind, size) != (b'f', b'1') && (order != b'|' || size == b'1') => {
                Ok(Self { kind, size: (size - b'0').into(), big_endian: order == b'>' })
            }
            _ => {
                let name = chars::shortened(name.as_bytes(), 20);
                Err(malformed(format!(
                    "the array's type `{name}` is not an integer or a float of up to 64 bits"
                ))
                .with_remedy("save `array.astype(np.int32)`"))
            }
        }
    }

    /// Replaces `cells` with those in `bytes`.
    pub(in crate::read) fn decode(self, bytes: &[u8], cells: &mut Vec<i32>) -> Result<(), BadCell> {
        macro_rules! integers {
            ($type:ty) => {
                self.decode_as(bytes, cells, <$type>::from_le_bytes, |value| {
                    (value as i32, i32::try_from(value).is_ok(), value as f64)
                })
            };
        }
        let float = |value: f64| (value as i32, f64::from(value as i32) == value, value);
        match (self.kind, self.size) {
            (b'i', 1) => integers!(i8),
            (b'i', 2) => integers!(i16),
            (b'i', 4) => integers!(i32),
            (b'i', _) => integers!(i64),
            (b'u', 1) => integers!(u8),
            (b'u', 2) => integers!(u16),
            (b'u', 4) => integers!(u32),
            (b'u', _) => integers!(u64),
            (_, 2) => {
                self.decode_as(bytes, cells, |raw| half_float(u16::from_le_bytes(raw)), float)
            }
            (_, 4) => self.decode_as(bytes, cells, |raw| f32::from_le_bytes(raw).into(), float),
            _ => self.decode_as(bytes, cells, f64::from_le_bytes, float),
        }
    }

    /// `judge` gives a value as a cell, whether that is exact, and the value for an error.
    fn decode_as<T, const SIZE: usize>(
        self,
        bytes: &[u8],
        cells: &mut Vec<i32>,
        from_le_bytes: impl Fn([u8; SIZE]) -> T,
        judge: impl Fn(T) -> (i32, bool, f64),
    ) -> Result<(), BadCell> {
        let raw = bytes.as_chunks::<SIZE>().0;
        let from_be_bytes =
            |raw: [u8; SIZE]| from_le_bytes(std::array::from_fn(|at| raw[SIZE - 1 - at]));
        cells.resize(raw.len(), 0);
        let all_exact = if self.big_endian {
            fill(cells, raw, |raw| judge(from_be_bytes(raw)))
        } else {
            fill(cells, raw, |raw| judge(from_le_bytes(raw)))
        };
        let judged = raw.iter().map(|&raw| {
            judge(if self.big_endian { from_be_bytes(raw) } else { from_le_bytes(raw) })
        });
        let bad =
            (!all_exact).then(|| judged.enumerate().find(|(_, (_, exact, _))| !exact)).flatten();
        bad.map_or(Ok(()), |(index, (_, _, value))| Err(BadCell { index, value }))
    }
}

/// Gives whether every cell is exact. With no early exit and no choice in it, the loop vectorises.
#[inline(always)]
fn fill<R: Copy>(cells: &mut [i32], raw: &[R], judge: impl Fn(R) -> (i32, bool, f64)) -> bool {
    cells.iter_mut().zip(raw).fold(true, |all_exact, (cell, &raw)| {
        let exact;
        (*cell, exact, _) = judge(raw);
        all_exact & exact
    })
}

/// IEEE 754 binary16, which stable Rust lacks.
fn half_float(bits: u16) -> f64 {
    let size = match (bits >> 10 & 31, f64::from(bits & 1023)) {
        (0, fraction) => fraction / f64::from(1 << 24),
        (31, fraction) => {
            if fraction == 0.0 {
                f64::INFINITY
            } else {
                f64::NAN
            }
        }
        (exponent, fraction) => (1024.0 + fraction) * f64::from(1 << exponent) / f64::from(1 << 25),
    };
    if bits >> 15 == 1 { -size } else { size }
}
