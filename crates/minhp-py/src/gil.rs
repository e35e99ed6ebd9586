//! Long work and the GIL: leaving room for other threads and for Ctrl-C.

use std::time::{Duration, Instant};

use pyo3::prelude::*;

/// Taking the GIL back from a busy thread costs 5 ms, so it is done seldom.
const BETWEEN_SIGNAL_CHECKS: Duration = Duration::from_millis(100);

/// Does each piece of work without the GIL. The outer error is a signal handler's.
pub fn for_each_detached<T, E: Send>(
    py: Python<'_>,
    mut pieces: impl Iterator<Item = T> + Send,
    mut work: impl FnMut(T) -> Result<(), E> + Send,
) -> PyResult<Result<(), E>> {
    loop {
        let ended = py.detach(|| {
            let start = Instant::now();
            while start.elapsed() < BETWEEN_SIGNAL_CHECKS {
                match pieces.next().map(&mut work) {
                    Some(Ok(())) => {}
                    Some(failed) => return Some(failed),
                    None => return Some(Ok(())),
                }
            }
            None
        });
        match ended {
            Some(outcome) => return Ok(outcome),
            None => py.check_signals()?,
        }
    }
}

/// For work that needs the GIL: hands it to any thread that has asked, and checks for Ctrl-C.
pub fn pause(py: Python<'_>) -> PyResult<()> {
    py.detach(|| ());
    py.check_signals()
}
