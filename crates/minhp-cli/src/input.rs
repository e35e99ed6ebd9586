//! Opening the user's files, and the flags that say how to read them.

use std::io::Read;
use std::num::NonZeroUsize;
use std::path::Path;

use minhp::Board;

use crate::failure::Failure;
use crate::output::name_of;

/// Flags shared by every command that reads boards.
#[derive(clap::Args, Debug)]
pub struct ReadArgs {}

/// One board of a file.
pub struct Chosen {
    /// The file's name, safe to print, or `standard input`.
    pub name: String,
    pub board: Board<'static>,
    /// Which board this is, counted from 1, and how many the file has.
    pub case: usize,
    pub cases: usize,
}

impl ReadArgs {
    /// Reads board number `case` of a file. No path, or `-`, means standard input.
    pub fn choose(&self, path: Option<&Path>, case: NonZeroUsize) -> Result<Chosen, Failure> {
        let Opened { name, mut bytes } = open(path)?;
        let mut text = String::new();
        bytes.read_to_string(&mut text).map_err(Failure::new)?;
        let boards = minhp::read_judge(&text).ok_or_else(|| Failure::new("not a judge file"))?;
        let (case, cases) = (case.get(), boards.len());
        let board = boards.into_iter().nth(case - 1).ok_or_else(|| Failure::new("no such case"))?;
        Ok(Chosen { name, board, case, cases })
    }
}

/// A file, or standard input, ready to read.
pub struct Opened {
    pub name: String,
    pub bytes: Box<dyn Read>,
}

/// Opens a file. No path, or `-`, means standard input.
pub fn open(path: Option<&Path>) -> Result<Opened, Failure> {
    Ok(match path.filter(|path| *path != Path::new("-")) {
        Some(path) => Opened {
            name: name_of(path),
            bytes: Box::new(std::fs::File::open(path).map_err(Failure::new)?),
        },
        None => Opened { name: "standard input".into(), bytes: Box::new(std::io::stdin()) },
    })
}
