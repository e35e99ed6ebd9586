//! Allocation that can fail, so that readers can refuse a board instead of aborting.

use std::alloc::{Layout, handle_alloc_error};

/// The bytes that could not be had.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("out of memory")]
pub struct OutOfMemory(usize);

pub(crate) fn with_capacity<T>(count: usize) -> Result<Vec<T>, OutOfMemory> {
    let mut items = Vec::new();
    empty_for(&mut items, count)?;
    Ok(items)
}

pub(crate) fn filled<T: Clone>(count: usize, item: T) -> Result<Vec<T>, OutOfMemory> {
    let mut items = Vec::new();
    refill(&mut items, count, item)?;
    Ok(items)
}

/// Checks that so many bytes can be had, ahead of code that would abort without them.
pub(crate) fn check_room(bytes: usize) -> Result<(), OutOfMemory> {
    // The compiler may take an allocation that is never used to have succeeded.
    with_capacity::<u8>(bytes).map(|room| drop(std::hint::black_box(room)))
}

/// As `with_capacity`, reusing the allocation.
#[inline]
fn empty_for<T>(items: &mut Vec<T>, count: usize) -> Result<(), OutOfMemory> {
    items.clear();
    items.try_reserve_exact(count).map_err(|_| OutOfMemory(count.saturating_mul(size_of::<T>())))
}

/// As `filled`, reusing the allocation.
#[inline]
pub(crate) fn refill<T: Clone>(
    items: &mut Vec<T>,
    count: usize,
    item: T,
) -> Result<(), OutOfMemory> {
    empty_for(items, count)?;
    items.resize(count, item);
    Ok(())
}

/// Makes room for `more` items. If doubling fails, it grows by a sixteenth.
#[inline]
pub(crate) fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<(), OutOfMemory> {
    items
        .try_reserve(more)
        .or_else(|_| items.try_reserve_exact(more.max(items.len() / 16)))
        .map_err(|_| OutOfMemory(more.saturating_mul(size_of::<T>())))
}

#[inline]
pub(crate) fn extend<T: Copy>(items: &mut Vec<T>, more: &[T]) -> Result<(), OutOfMemory> {
    reserve(items, more.len()).map(|()| items.extend_from_slice(more))
}

/// Gives `items` this length. Those that are there keep their values.
#[inline]
pub(crate) fn resize<T: Clone + Default>(
    items: &mut Vec<T>,
    len: usize,
) -> Result<(), OutOfMemory> {
    reserve(items, len.saturating_sub(items.len()))?;
    items.resize(len, T::default());
    Ok(())
}

/// Fails as `Vec` does, for calls that promise an answer.
pub(crate) fn or_abort<T>(result: Result<T, OutOfMemory>) -> T {
    result.unwrap_or_else(|OutOfMemory(bytes)| {
        handle_alloc_error(Layout::array::<u8>(bytes).unwrap_or(Layout::new::<u8>()))
    })
}
