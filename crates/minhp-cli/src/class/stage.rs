//! One student's files, copied into a folder that holds nothing else.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use minhp_run::{Error, Home, Solution};
use tempfile::TempDir;

use super::student::{Origin, Student, StudentFile};
use crate::output::name_of;

/// Data and pictures past this are left behind.
const MOST_BYTES: u64 = 128 << 20;

/// The folder is removed when this is dropped.
pub struct Stage {
    /// A file that the user names is checked where it is.
    folder: Option<TempDir>,
    foreign: Vec<PathBuf>,
}

impl Stage {
    /// `foreign` is all that the class handed in.
    pub fn of(
        student: &Student,
        common: &[&StudentFile],
        foreign: &[PathBuf],
    ) -> Result<Self, String> {
        if student.origin == Origin::Named && student.label.is_none() {
            let others = foreign.iter().filter(|other| !student.shown.starts_with(other));
            return Ok(Self { folder: None, foreign: others.cloned().collect() });
        }
        let folder = tempfile::Builder::new().prefix("minhp-").tempdir();
        let folder = folder.map_err(|cause| format!("cannot make a temporary folder: {cause}"))?;
        let mut files: Vec<_> = student.files.iter().chain(common.iter().copied()).collect();
        files.sort_by_cached_key(|file| fs::metadata(&file.path).map_or(0, |about| about.len()));
        let mut room = MOST_BYTES;
        for StudentFile { path, shown, own_name } in &files {
            let copied = copy(path, &folder.path().join(own_name), &mut room);
            copied.map_err(|cause| format!("cannot read {}: {cause}", name_of(shown)))?;
        }
        Ok(Self { folder: Some(folder), foreign: foreign.into() })
    }

    pub fn path(&self, file: &StudentFile) -> PathBuf {
        self.folder.as_ref().map_or(file.path.clone(), |folder| folder.path().join(&file.own_name))
    }

    pub fn solution(&self, file: &StudentFile, function: Option<&str>) -> Result<Solution, Error> {
        let stage = self.folder.as_ref().map(|folder| folder.path().into());
        Solution::at_home(
            &self.path(file),
            &file.shown,
            function,
            Home { stage, foreign: self.foreign.clone() },
        )
    }
}

fn copy(from: &Path, to: &Path, room: &mut u64) -> io::Result<()> {
    let file = File::open(from)?;
    let Some(left) = room.checked_sub(file.metadata()?.len()) else { return Ok(()) };
    fs::create_dir_all(to.parent().unwrap_or(to))?;
    io::copy(&mut file.take(std::mem::replace(room, left)), &mut File::create(to)?).map(drop)
}
