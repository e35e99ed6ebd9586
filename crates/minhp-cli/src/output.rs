//! Writing to standard output and to files, with every failure reported.

use std::io::ErrorKind::{AlreadyExists, IsADirectory, NotFound, PermissionDenied};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{env, fs};

pub use minhp::internal::{name_of, printable};

use minhp_run::Interrupt;

use crate::failure::Failure;
use crate::file_kind::is_code;

/// The columns to fill: `COLUMNS`, or else the terminal's width, or else 80.
pub fn width() -> usize {
    let asked = env::var("COLUMNS").ok().and_then(|text| text.parse().ok()).filter(|&n| n > 0);
    let actual = || terminal_size::terminal_size().map(|(width, _)| width.0.into());
    asked.or_else(actual).unwrap_or(80).max(minhp_draw::terminal::NARROWEST)
}

/// Writes bytes to standard output as they are.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    write(&mut out).and_then(|()| out.flush()).map_err(Failure::writing)
}

/// Writes text to standard output, less its colours unless a terminal there wants them.
pub fn print_styled(text: &str) -> Result<(), Failure> {
    let mut out = anstream::stdout().lock();
    out.write_all(text.as_bytes()).and_then(|()| out.flush()).map_err(Failure::writing)
}

/// The files that this run reads.
static INPUTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// From now on, no output replaces this file.
pub fn protect(input: &Path) {
    INPUTS.lock().unwrap_or_else(PoisonError::into_inner).extend(input.canonicalize());
}

/// Fails if it is plain already that the file cannot be written, or must not be.
pub fn check_writable(path: &Path) -> Result<(), Failure> {
    check_replaceable(path).map_err(|error| cannot_write(path, &error))
}

fn check_replaceable(path: &Path) -> io::Result<()> {
    let real = path.canonicalize().unwrap_or_else(|_| path.into());
    let is_input = || INPUTS.lock().is_ok_and(|inputs| inputs.contains(&real));
    let (kind, cause) = match fs::metadata(path) {
        Err(_) if path.parent().is_some_and(|folder| !Path::new(".").join(folder).is_dir()) => {
            (NotFound, "its folder does not exist")
        }
        Ok(about) if about.is_dir() => (IsADirectory, "it is a folder"),
        Ok(about) if !about.is_file() => return Ok(()),
        Ok(_) if is_code(path) || is_code(&real) => {
            (AlreadyExists, "that would replace a solution. Choose another file")
        }
        Ok(_) if is_input() => (AlreadyExists, "that would replace an input. Choose another file"),
        Ok(about) if about.permissions().readonly() => (PermissionDenied, "it is read-only"),
        _ => return Ok(()),
    };
    Err(io::Error::new(kind, cause))
}

pub fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    Failure::new(format_args!("cannot write {}: {error}", name_of(path)))
}

/// As [`save`], in a folder that minhp fills. Anyone may have put a link there, so none is followed.
pub fn save_within(folder: &Path, file: &Path, bytes: &[u8]) -> Result<(), Failure> {
    let path = folder.join(file);
    refuse_links(folder, file)
        .and_then(|()| fs::create_dir_all(Path::new(".").join(&path).parent().unwrap_or(folder)))
        .map_err(|error| cannot_write(&path, &error))?;
    save(&path, bytes)
}

pub fn refuse_links(folder: &Path, file: &Path) -> io::Result<()> {
    let within = file.ancestors().filter(|part| !part.as_os_str().is_empty());
    match within.map(|part| folder.join(part)).find(|path| path.is_symlink()) {
        Some(link) => {
            Err(io::Error::other(format!("{} is a link, which is not followed", name_of(&link))))
        }
        None => Ok(()),
    }
}

/// Replaces the file at `path` whole, or not at all. Ctrl-C waits until the temporary file is gone.
pub fn save(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    let write = || replace(path, bytes).map_err(|error| cannot_write(path, &error));
    // A pipe needs no temporary file, and can block for ever.
    if is_special(path) { write() } else { Interrupt::during(|_| write()) }
}

/// As [`save`], for a caller that handles signals itself.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    check_replaceable(path)?;
    if is_special(path) {
        return fs::write(path, bytes);
    }
    // Follow a link, so that the file behind it is replaced and the link stays.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let mut temporary =
        tempfile::Builder::new().make_in(folder, |name| fs::File::create_new(name))?;
    temporary.as_file_mut().write_all(bytes)?;
    if let Ok(old) = fs::metadata(&path) {
        temporary.as_file().set_permissions(old.permissions())?;
    }
    temporary.as_file().sync_all()?;
    temporary.persist(path).map(drop).map_err(|failed| failed.error)
}

/// Whether this is a pipe, a device or the like, which can be written to but not replaced.
fn is_special(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|about| !about.is_file())
}
