//! The native half of the Python package. Its public face and docstrings are in `python/minhp`.
//!
//! A board and the rules' keywords come in as a `Problem`. It reads sequences through `lists` and
//! `cell`, arrays through `strided`, and the keywords through `rules`, and lends the library's
//! `Board` and `Rules` to `solve` or `explain`. `read` gives the boards in a Python `file`. Cells
//! and needs go back as bytes, which Python turns into lists, or into arrays with no copy.

mod cell;
mod check;
mod choice;
mod explain;
mod file;
mod gil;
mod lists;
mod memory;
mod problem;
mod read;
mod rules;
mod solve;
mod strided;

use std::ffi::OsString;
use std::io::{self, Write};

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        check::{arguments_for, check},
        explain::Question,
        read::doubt_about_columns,
        read::read,
        run,
        solve::{min_health, min_health_each, route, table},
    };

    #[pymodule_export]
    const IMPOSSIBLE: i64 = super::solve::IMPOSSIBLE;
    #[pymodule_export]
    const LOADER: &str = minhp_run::LOADER_PY;
    #[pymodule_export]
    const WATCHER: &str = minhp_run::WATCHER_PY;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

/// Runs the `minhp` command, and gives its exit status.
#[pyfunction]
fn run(py: Python<'_>, args: Vec<OsString>) -> u8 {
    py.detach(|| {
        let status = minhp_cli::run(args);
        // Python knows nothing of Rust's buffer, and would exit without writing it.
        io::stdout().flush().ok();
        status
    })
}
