//! Who handed in which files, as far as names and folders tell.

use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::archive::{Allowance, unpack};
use super::folder::FolderEntry;
use super::student::{Origin, Student, unreadable};
use crate::failure::Failure;
use crate::file_kind::is_zip;

#[derive(Default)]
pub struct Roster {
    pub students: Vec<Student>,
    /// The files and folders that the user named.
    given: Vec<PathBuf>,
    /// The class's folder or zip, which is left out of the names of rows.
    root: PathBuf,
    unpacked: Vec<TempDir>,
}

impl Roster {
    /// One folder or zip is a class. Of several paths, each is taken as if a class's folder held it.
    /// `outputs` are nobody's work.
    pub fn of(paths: &[PathBuf], outputs: &[&Path]) -> Result<Self, Failure> {
        let outputs: Vec<_> = outputs.iter().flat_map(|path| path.canonicalize()).collect();
        let mut roster = Self { given: paths.into(), ..Self::default() };
        for path in paths {
            let entry = if is_zip(path) {
                match unpack(path, path, &mut { Allowance::DOWNLOAD }) {
                    Ok(folder) => {
                        let entry = FolderEntry::read(folder.path(), path, &[], 0);
                        roster.unpacked.push(folder);
                        entry
                    }
                    Err(cause) => FolderEntry {
                        path: path.clone(),
                        shown: path.clone(),
                        inside: Some(Err(cause)),
                    },
                }
            } else {
                FolderEntry::read(path, path, &outputs, 2)
            };
            match entry.inside {
                None => roster.students.push(Student::named(path)),
                Some(inside) if paths.len() == 1 => {
                    roster.root = path.clone();
                    roster.add_all(inside.map_err(|cause| Failure::new(unreadable(path, &cause)))?);
                }
                Some(_) => roster.add(entry, false),
            }
        }
        Ok(roster)
    }

    /// What a file or a folder is called in the marks.
    pub fn name(&self, shown: &Path) -> PathBuf {
        let name = shown.strip_prefix(&self.root).unwrap_or(shown);
        if names_folder(shown) { name.join("") } else { name.into() }
    }

    /// Everywhere that the class's work lies.
    pub fn places(&self) -> Vec<PathBuf> {
        let unpacked =
            self.students.iter().flat_map(|student| &student.unpacked).chain(&self.unpacked);
        unpacked.map(|folder| folder.path().into()).chain(self.given.iter().cloned()).collect()
    }

    fn add_all(&mut self, entries: Vec<FolderEntry>) {
        let is_alone = entries.len() == 1;
        entries.into_iter().for_each(|entry| self.add(entry, is_alone));
    }

    fn add(&mut self, entry: FolderEntry, is_alone: bool) {
        if entry.holds_students(is_alone) {
            return self.add_all(entry.inside.and_then(Result::ok).unwrap_or_default());
        }
        let is_theirs =
            |student: &Student| student.origin != Origin::Named && student.owns(&entry.shown);
        let at = self.students.iter().position(is_theirs).unwrap_or_else(|| {
            self.students.push(Student::owner_of(&entry));
            self.students.len() - 1
        });
        self.students[at].add_top(entry);
    }
}

pub fn names_folder(name: &Path) -> bool {
    name.to_string_lossy().ends_with(std::path::is_separator)
}
