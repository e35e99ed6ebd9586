//! How NumPy stores one number, and the loops that turn such numbers into cells.
//!
//! `.npy` files and Python's arrays both come this way: an [`Element`] converts [`Numbers`].

use fearless_simd::Level;
use half::f16;

use crate::vectors::with_vectors;

/// One of NumPy's number types, in either byte order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Element {
    /// NumPy's letter: `i`, `u` or `f`.
    kind: u8,
    size: usize,
    /// The byte order is not this machine's.
    swapped: bool,
}

/// Numbers that lie at even distances in some bytes. They need not be aligned.
#[derive(Clone, Copy, Debug)]
pub struct Numbers<'a> {
    /// They must hold every number that is asked for.
    pub bytes: &'a [u8],
    /// Where the first number is.
    pub start: usize,
    /// From one number to the next, in bytes.
    pub stride: isize,
}

/// Walls that are marked by a number which is no cell, as a raster's no-data value often is.
#[derive(Clone, Copy, Debug)]
pub struct ForeignWall {
    /// The number that marks them.
    pub marker: Marker,
    /// The cell that they become.
    pub stand_in: i32,
}

/// A number of any size.
#[derive(Clone, Copy, Debug)]
pub enum Marker {
    /// Such as 4294967295.
    Integer(i128),
    /// Such as NaN, which matches every NaN. It is rounded as the array's own numbers were.
    Float(f64),
}

/// The first number that could not become a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BadNumber {
    /// Counted from the first number converted.
    pub index: usize,
    /// The number, or the nearest float to it.
    pub value: f64,
    /// It is a cell, but would be taken for a wall. Another stand-in may do.
    pub is_stand_in: bool,
}

impl Marker {
    /// The cell that it equals, if any does.
    pub fn cell(self) -> Option<i32> {
        i32::marked_by(self)
    }
}

impl Element {
    /// A native `i32`, as the solver takes it.
    pub const CELL: Self = Self { kind: b'i', size: 4, swapped: false };

    /// From NumPy's letter and size in bytes, if that is an integer or a float of up to 64 bits.
    pub fn new(kind: u8, size: usize, big_endian: bool) -> Option<Self> {
        let swapped = size > 1 && big_endian != cfg!(target_endian = "big");
        matches!((kind, size), (b'i' | b'u', 1) | (b'i' | b'u' | b'f', 2 | 4 | 8)).then_some(Self {
            kind,
            size,
            swapped,
        })
    }

    /// In bytes.
    pub fn size(self) -> usize {
        self.size
    }

    /// What a wall's number became when it was stored in this type: -9999 is -10000 in a half
    /// float. NumPy compares in the same way.
    pub fn as_stored(self, marker: Marker) -> Marker {
        let rounded = match (self.kind, self.size) {
            (b'f', 2) => f16::marked_by(marker).map(Number::nearest),
            (b'f', 4) => f32::marked_by(marker).map(Number::nearest),
            _ => None,
        };
        rounded.map_or(marker, Marker::Float)
    }

    /// Numbers of this type that fill `bytes`.
    pub fn packed(self, bytes: &[u8]) -> Numbers<'_> {
        Numbers { bytes, start: 0, stride: self.size as isize }
    }

    /// Fills `cells` from `numbers`, each of which must be exactly a cell, or mark a `wall`.
    pub fn convert(
        self,
        numbers: Numbers<'_>,
        wall: Option<ForeignWall>,
        cells: &mut [i32],
    ) -> Result<(), BadNumber> {
        self.convert_at(Level::new(), numbers, wall, cells)
    }

    pub(crate) fn convert_at(
        self,
        level: Level,
        numbers: Numbers<'_>,
        wall: Option<ForeignWall>,
        cells: &mut [i32],
    ) -> Result<(), BadNumber> {
        let convert = match (self.kind, self.size) {
            (b'i', 1) => convert::<1, i8>,
            (b'i', 2) => convert::<2, i16>,
            (b'i', 4) => convert::<4, i32>,
            (b'i', _) => convert::<8, i64>,
            (b'u', 1) => convert::<1, u8>,
            (b'u', 2) => convert::<2, u16>,
            (b'u', 4) => convert::<4, u32>,
            (b'u', _) => convert::<8, u64>,
            (_, 2) => convert::<2, f16>,
            (_, 4) => convert::<4, f32>,
            _ => convert::<8, f64>,
        };
        convert(level, numbers, self.swapped, wall, cells)
    }
}

fn convert<const SIZE: usize, T: Number<SIZE>>(
    level: Level,
    Numbers { bytes, start, stride }: Numbers<'_>,
    swapped: bool,
    wall: Option<ForeignWall>,
    cells: &mut [i32],
) -> Result<(), BadNumber> {
    let marker = wall.and_then(|wall| T::marked_by(wall.marker));
    // Plain values and flags, so that the loop has no branch.
    let (has_marker, marker) = (marker.is_some(), marker.unwrap_or(T::read([0; SIZE], false)));
    let (has_wall, stand_in) = (wall.is_some(), wall.map_or(0, |wall| wall.stand_in));
    // A number's cell, and whether it is valid.
    let check = move |number: T| {
        let (cell, exact) = number.cell();
        // A float may have rounded the marker to another cell.
        let is_wall = has_marker & number.is(marker);
        let is_valid = is_wall | (exact & !(has_wall & (cell == stand_in)));
        (if is_wall { stand_in } else { cell }, is_valid)
    };

    if stride == SIZE as isize && !swapped {
        let raw = bytes[start..][..cells.len() * SIZE].as_chunks().0;
        let all_valid = with_vectors!(level, |_| match has_wall {
            false => fill(cells, raw, |raw| T::read(raw, false).cell()),
            true => fill(cells, raw, |raw| check(T::read(raw, false))),
        });
        if all_valid == Some(true) {
            return Ok(());
        }
    }
    for (index, cell) in cells.iter_mut().enumerate() {
        let at = start.wrapping_add_signed(index as isize * stride);
        let number = T::read(*bytes[at..].first_chunk().expect("the bytes hold it"), swapped);
        let is_valid;
        (*cell, is_valid) = check(number);
        if !is_valid {
            return Err(BadNumber { index, value: number.nearest(), is_stand_in: number.cell().1 });
        }
    }
    Ok(())
}

/// Gives whether every number is valid. With no early exit, the loop vectorises.
#[inline(always)]
fn fill<R: Copy>(cells: &mut [i32], raw: &[R], check: impl Fn(R) -> (i32, bool)) -> bool {
    let mut all_valid = true;
    for (cell, &raw) in cells.iter_mut().zip(raw) {
        let (value, is_valid) = check(raw);
        (*cell, all_valid) = (value, all_valid & is_valid);
    }
    all_valid
}

trait Number<const SIZE: usize>: Copy {
    fn read(raw: [u8; SIZE], swapped: bool) -> Self;
    /// It as a cell, and whether that is exact.
    fn cell(self) -> (i32, bool);
    fn nearest(self) -> f64;
    /// The number of this type that `marker` means, if there is one.
    fn marked_by(marker: Marker) -> Option<Self>;
    /// As `==`, but NaN is NaN.
    fn is(self, other: Self) -> bool;
}

macro_rules! integers {
    ($($type:ty),*) => {$(
        impl Number<{ size_of::<$type>() }> for $type {
            #[inline(always)]
            fn read(raw: [u8; size_of::<$type>()], swapped: bool) -> Self {
                let number = Self::from_ne_bytes(raw);
                if swapped { number.swap_bytes() } else { number }
            }

            #[inline(always)]
            fn cell(self) -> (i32, bool) {
                (self as i32, i32::try_from(self).is_ok())
            }

            fn nearest(self) -> f64 {
                self as f64
            }

            fn marked_by(marker: Marker) -> Option<Self> {
                match marker {
                    Marker::Integer(whole) => whole.try_into().ok(),
                    Marker::Float(float) if float.fract() == 0.0 => (float as i128).try_into().ok(),
                    Marker::Float(_) => None,
                }
            }

            #[inline(always)]
            fn is(self, other: Self) -> bool {
                self == other
            }
        }
    )*};
}
integers!(i8, i16, i32, i64, u8, u16, u32, u64);

macro_rules! floats {
    ($($type:ty: $bits:ty, $round:expr;)*) => {$(
        impl Number<{ size_of::<$type>() }> for $type {
            #[inline(always)]
            fn read(raw: [u8; size_of::<$type>()], swapped: bool) -> Self {
                Self::from_bits(<$bits>::read(raw, swapped))
            }

            /// Adding 1.5 × 2^52 leaves a small whole number in the low bits. Unlike `as`, that
            /// vectorises.
            #[inline(always)]
            fn cell(self) -> (i32, bool) {
                let cell = (self.nearest() + (3u64 << 51) as f64).to_bits() as i32;
                (cell, f64::from(cell) == self.nearest())
            }

            #[inline(always)]
            fn nearest(self) -> f64 {
                self.into()
            }

            fn marked_by(marker: Marker) -> Option<Self> {
                let float = match marker {
                    Marker::Integer(whole) => whole as f64,
                    Marker::Float(float) => float,
                };
                let rounded: Self = $round(float);
                (rounded.is_finite() == float.is_finite()).then_some(rounded)
            }

            #[inline(always)]
            fn is(self, other: Self) -> bool {
                (self == other) | (self.is_nan() & other.is_nan())
            }
        }
    )*};
}
floats! {
    f16: u16, f16::from_f64;
    f32: u32, |float| float as f32;
    f64: u64, |float| float;
}

#[cfg(test)]
mod tests;
