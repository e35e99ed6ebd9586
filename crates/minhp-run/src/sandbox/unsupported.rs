//! Systems on which nothing can be confined.

use std::io;
use std::path::Path;
use std::process::Command;

use super::Access;

pub enum KillOnClose {}

/// Fails with the reason why this system cannot confine a solution.
pub fn probe() -> Result<(), String> {
    Err("only Linux can confine a solution".into())
}

pub fn confine(_: &mut Command, _: &Access, _: &Path, _: bool) -> io::Result<KillOnClose> {
    Err(io::ErrorKind::Unsupported.into())
}
