//! What the command adds to a [`Report`]: a saved board.

use std::path::{Path, PathBuf};

pub use minhp_check::report::Report;

use crate::failure::Failure;
use crate::output;

/// Saves a failing board at `path`. With no path and `if_large`, one that is too large to print
/// goes to a new file in the current folder.
pub fn save(
    report: &Report<'_>,
    path: Option<&Path>,
    if_large: bool,
) -> Result<Option<PathBuf>, Failure> {
    let is_needed = if_large && report.is_too_large_to_print();
    let Some(path) = path.map(Path::to_owned).or_else(|| is_needed.then(unused_name)) else {
        return Ok(None);
    };
    let Some(input) = report.input() else { return Ok(None) };
    output::save(&path, &input)?;
    Ok(Some(path))
}

fn unused_name() -> PathBuf {
    (1..)
        .map(|number| PathBuf::from(format!("minhp-failure-{number}.txt")))
        .find(|path| path.symlink_metadata().is_err())
        .expect("there are more numbers than files")
}
