//! How an array stores one number, and the loops that turn such numbers into cells.

use fearless_simd::{Level, dispatch};

/// Numbers that lie `stride` bytes apart, from `start`. They need not be aligned.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub bytes: &'a [u8],
    pub start: usize,
    pub stride: isize,
}

/// One of NumPy's number types, in either byte order.
#[derive(Clone, Copy, PartialEq)]
pub struct Element {
    /// NumPy's letter: `i`, `u` or `f`.
    pub kind: u8,
    pub size: usize,
    pub swapped: bool,
}

impl Element {
    /// The solver's own.
    pub const CELL: Self = Self { kind: b'i', size: 4, swapped: false };

    /// Fills `cells` from `run`, and says whether every number was exactly a cell.
    pub fn convert(self, run: Run<'_>, cells: &mut [i32]) -> bool {
        dispatch!(Level::new(), _ => self.convert_inline(run, cells))
    }

    #[inline(always)]
    fn convert_inline(self, run: Run<'_>, cells: &mut [i32]) -> bool {
        macro_rules! stored_as {
            ($type:ty, $judge:expr) => {
                if self.swapped {
                    run.convert(cells, |raw| $judge(<$type>::from_ne_bytes(raw).swap_bytes()))
                } else {
                    run.convert(cells, |raw| $judge(<$type>::from_ne_bytes(raw)))
                }
            };
        }
        macro_rules! integers {
            ($type:ty) => {
                stored_as!($type, |value: $type| (value as i32, i32::try_from(value).is_ok()))
            };
        }
        match (self.kind, self.size) {
            (b'i', 1) => integers!(i8),
            (b'i', 2) => integers!(i16),
            (b'i', 4) => integers!(i32),
            (b'i', 8) => integers!(i64),
            (b'u', 1) => integers!(u8),
            (b'u', 2) => integers!(u16),
            (b'u', 4) => integers!(u32),
            (b'u', 8) => integers!(u64),
            (b'f', 4) => stored_as!(u32, |bits| whole(f32::from_bits(bits).into())),
            (b'f', 8) => stored_as!(u64, |bits| whole(f64::from_bits(bits))),
            _ => unreachable!("arrays of other types are read as sequences"),
        }
    }
}

impl Run<'_> {
    /// `judge` gives a number as a cell, and whether that is exact.
    #[inline(always)]
    fn convert<const SIZE: usize>(
        self,
        cells: &mut [i32],
        judge: impl Fn([u8; SIZE]) -> (i32, bool),
    ) -> bool {
        let Self { bytes, start, stride } = self;
        let mut all_exact = true;
        let mut put = |cell: &mut i32, raw| {
            let (value, exact) = judge(raw);
            (*cell, all_exact) = (value, all_exact & exact);
        };
        if stride == SIZE as isize {
            // With no early exit, this loop vectorises.
            let (numbers, _) = bytes[start..][..cells.len() * SIZE].as_chunks();
            for (cell, &raw) in cells.iter_mut().zip(numbers) {
                put(cell, raw);
            }
        } else {
            for (step, cell) in cells.iter_mut().enumerate() {
                let at = start.wrapping_add_signed(step as isize * stride);
                put(cell, *bytes[at..].first_chunk().expect("the array lies in its memory"));
            }
        }
        all_exact
    }
}

/// Adding 1.5 × 2^52 leaves a small whole number in the low bits. Unlike `as`, that vectorises.
#[inline(always)]
fn whole(value: f64) -> (i32, bool) {
    let cell = (value + (3u64 << 51) as f64).to_bits() as i32;
    (cell, f64::from(cell) == value)
}
