//! Unpacking an untrusted zip.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Component, Path, PathBuf};

use tempfile::TempDir;
use zip::ZipArchive;

use super::folder::is_clutter;
use crate::file_kind::is_named_zip;

/// The most folders and zips above a file.
const DEEPEST: usize = 32;
/// The most zips above a file.
const DEEPEST_ZIP: usize = 4;

/// How much more may be unpacked.
#[derive(Clone, Copy)]
pub struct Allowance {
    bytes: u64,
    files: usize,
}

impl Allowance {
    pub const DOWNLOAD: Self = Self { bytes: 4 << 30, files: 200_000 };
    /// For all the zips of one student.
    pub const STUDENT: Self = Self { bytes: 256 << 20, files: 20_000 };

    fn spend(&mut self, bytes: u64, files: usize) -> io::Result<()> {
        let refusal = |what: String| io::Error::other(format!("it unpacks to more than {what}"));
        let megabytes = self.bytes >> 20;
        *self = Self {
            bytes: self
                .bytes
                .checked_sub(bytes)
                .ok_or_else(|| refusal(format!("{megabytes} MB")))?,
            files: self
                .files
                .checked_sub(files)
                .ok_or_else(|| refusal(format!("{} files", self.files)))?,
        };
        Ok(())
    }
}

/// Unpacks the zip that the user knows as `shown` into a new temporary folder. Links are left out,
/// and of clutter only the name is kept, which may mark a project.
pub fn unpack(zip: &Path, shown: &Path, allowance: &mut Allowance) -> io::Result<TempDir> {
    if shown.ancestors().filter(|above| is_named_zip(above)).count() > DEEPEST_ZIP {
        return Err(io::Error::other(format!("zips are nested more than {DEEPEST_ZIP} deep")));
    }
    let mut archive = ZipArchive::new(BufReader::new(File::open(zip)?))?;
    let (mut files, mut folders, mut bytes) = (Vec::new(), Vec::new(), 0_u64);
    for at in 0..archive.len() {
        let entry = archive.by_index_raw(at)?;
        let name = enclosed_path(&entry.name()?);
        if name.components().count() > DEEPEST {
            return Err(io::Error::other(format!("folders are nested more than {DEEPEST} deep")));
        }
        match name.ancestors().filter(|above| is_clutter(above)).last() {
            Some(clutter) => folders.push(clutter.to_owned()),
            None if entry.is_dir() => folders.push(name),
            None if entry.is_symlink() || name.as_os_str().is_empty() => {}
            None => {
                bytes = bytes.saturating_add(entry.size());
                files.push((at, name));
            }
        }
    }
    folders.dedup();
    allowance.spend(bytes, files.len() + folders.len())?;

    let folder = tempfile::Builder::new().prefix("minhp-").tempdir()?;
    folders.iter().try_for_each(|name| fs::create_dir_all(folder.path().join(name)))?;
    for (at, name) in files {
        let (entry, path) = (archive.by_index(at)?, folder.path().join(name));
        fs::create_dir_all(path.parent().unwrap_or(&path))?;
        // A zip may understate a size, so one byte more is asked for.
        let size = entry.size();
        if io::copy(&mut entry.take(size + 1), &mut File::create_new(path)?)? > size {
            return Err(io::Error::other("a file in it is larger than it claims"));
        }
    }
    Ok(folder)
}

/// A name with every part made plain, so that it leads neither up nor to a root. Windows writes `\`.
fn enclosed_path(name: &str) -> PathBuf {
    let parts = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."));
    let is_plain =
        |part: &str| matches!(Path::new(part).components().next(), Some(Component::Normal(_)));
    parts.map(|part| if is_plain(part) { part } else { "_" }).collect()
}
