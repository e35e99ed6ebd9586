//! The receiver that turns cells into boards in memory.

use std::borrow::Cow;

use crate::memory;
use crate::model::Board;
use crate::read::{Receiver, Result, Shape};

pub(super) struct Holding<F> {
    pub each: F,
    pub keeps_all: bool,
}

impl<F: FnMut(Board<'static>, Option<i32>) -> Result<()>> Receiver for Holding<F> {
    fn take(&mut self, shape: Shape, stored: &mut Cow<'_, [i32]>) -> Result<()> {
        let mut cells = match stored {
            Cow::Owned(cells) if !shape.transposed => std::mem::take(cells),
            _ => upright_copy(shape, stored)?,
        };
        cells.shrink_to_fit();
        let (rows, cols) = shape.upright();
        (self.each)(
            Board::new(rows, cols, cells).expect("readers deliver whole boards"),
            shape.stand_in,
        )
    }

    fn keeps_all(&self) -> bool {
        self.keeps_all
    }
}

fn upright_copy(shape: Shape, stored: &[i32]) -> Result<Vec<i32>> {
    let mut cells = memory::with_capacity(stored.len())?;
    if shape.transposed {
        (0..shape.cols).for_each(|col| cells.extend(stored[col..].iter().step_by(shape.cols)));
    } else {
        cells.extend_from_slice(stored);
    }
    Ok(cells)
}
