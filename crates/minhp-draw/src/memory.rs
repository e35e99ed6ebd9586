//! Refusing where memory runs out, instead of aborting.

use crate::Error;

/// An empty list with room for `count` items, which are for the thing named.
pub fn with_capacity<T>(count: usize, purpose: &'static str) -> Result<Vec<T>, Error> {
    let mut items = Vec::new();
    items.try_reserve_exact(count).map_err(|_| Error::OutOfMemory(purpose))?;
    Ok(items)
}

/// Checks that `bytes` can be had, ahead of many small allocations that have no way to fail.
pub fn check_room(bytes: usize, purpose: &'static str) -> Result<(), Error> {
    // The compiler may take an allocation that is never used to have succeeded.
    with_capacity::<u8>(bytes, purpose).map(|room| drop(std::hint::black_box(room)))
}
