//! What a file is, by the ending of its name.

use std::path::Path;

use minhp_run::Solution;

/// Whether the name ends in one of these, in either case.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let extension = path.extension().unwrap_or_default();
    extensions.iter().any(|one| extension.eq_ignore_ascii_case(one))
}

pub fn is_code(path: &Path) -> bool {
    Solution::is_source_file(path) || has_extension(path, &["ipynb"])
}

pub fn is_named_zip(path: &Path) -> bool {
    has_extension(path, &["zip"])
}

pub fn is_zip(path: &Path) -> bool {
    is_named_zip(path) && path.is_file()
}
