//! One student's files.

use std::path::{Path, PathBuf};
use std::{fs, io};

use tempfile::TempDir;

use super::archive::{Allowance, unpack};
use super::folder::{FolderEntry, file_name};
use super::label::{Label, without_copy_number};
use crate::file_kind::{is_code, is_zip};
use crate::output::name_of;

pub struct Student {
    /// Their folder, or their first file, as the user knows it. A folder's ends in a separator.
    pub shown: PathBuf,
    pub origin: Origin,
    pub label: Option<Label>,
    pub files: Vec<StudentFile>,
    /// Why a file or a folder of theirs is not read.
    pub errors: Vec<String>,
    /// The folders that their zips were unpacked into.
    pub unpacked: Vec<TempDir>,
    allowance: Allowance,
}

pub struct StudentFile {
    pub path: PathBuf,
    pub shown: PathBuf,
    /// Its path as the student had it, before a download gave it a label.
    pub own_name: PathBuf,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    /// A file that was named on the command line.
    Named,
    /// A folder, or a zip.
    Folder,
    /// Files under the name that Moodle or Canvas gives to a student.
    Labelled,
    /// Any other file among the students'. It may be nobody's.
    Loose,
}

impl Student {
    fn new(shown: PathBuf, origin: Origin) -> Self {
        Self {
            label: Label::of(&shown),
            shown,
            origin,
            files: Vec::new(),
            errors: Vec::new(),
            unpacked: Vec::new(),
            allowance: Allowance::STUDENT,
        }
    }

    /// The owner of something in a class's folder, with no files yet.
    pub fn owner_of(FolderEntry { path, shown, inside }: &FolderEntry) -> Self {
        match Label::of(shown) {
            _ if inside.is_some() => Self::new(shown.join(""), Origin::Folder),
            Some(_) => Self::new(shown.clone(), Origin::Labelled),
            None if is_zip(path) => Self::new(shown.clone(), Origin::Folder),
            None => Self::new(shown.clone(), Origin::Loose),
        }
    }

    /// The owner of a file that the user names. In a flat download they may have other files too.
    pub fn named(path: &Path) -> Self {
        let mut student = Self::new(path.into(), Origin::Named);
        if student.label.is_none() || !path.exists() {
            student.label = None;
            student.files.push(StudentFile {
                path: path.into(),
                shown: path.into(),
                own_name: file_name(path).into(),
            });
            return student;
        }
        let folder = path.parent().unwrap_or(Path::new(""));
        let names = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
        for path in names.map(|entry| folder.join(entry.file_name())) {
            if student.owns(&path) {
                student.add_top(FolderEntry::read(&path, &path, &[], 1));
            }
        }
        student
    }

    /// As the download spells it, or else their folder's or file's.
    pub fn name(&self) -> String {
        self.label.as_ref().map_or_else(|| file_name(&self.shown), |label| label.name.clone())
    }

    /// Their number in Moodle or Canvas.
    pub fn id(&self) -> Option<&str> {
        self.label.as_ref().map(|label| &*label.id)
    }

    pub fn owns(&self, shown: &Path) -> bool {
        let labels = self.label.as_ref().zip(Label::of(shown));
        self.shown.parent() == shown.parent()
            && labels.is_some_and(|(own, other)| own.is_same_student(&other))
    }

    /// Adds an entry of the class's folder, under the name that the student gave it.
    pub fn add_top(&mut self, entry: FolderEntry) {
        let original = Label::of(&entry.shown)
            .map(|label| label.original)
            .filter(|name| !matches!(&**name, "" | "." | ".."));
        let is_free =
            |name: &String| self.files.iter().all(|file| !file.own_name.starts_with(name));
        let names = [original.as_deref().and_then(without_copy_number), original];
        let own_name =
            names.into_iter().flatten().find(is_free).unwrap_or_else(|| file_name(&entry.shown));
        let folder = entry.inside.as_ref().and_then(|_| entry.path.canonicalize().ok());
        self.add(entry, own_name.into(), folder.as_deref());
    }

    /// A link counts only if it leads to a file within the student's `folder`.
    fn add(&mut self, entry: FolderEntry, own_name: PathBuf, folder: Option<&Path>) {
        let FolderEntry { path, shown, inside } = entry;
        let stays = || {
            path.canonicalize()
                .is_ok_and(|real| folder.is_some_and(|folder| real.starts_with(folder)))
        };
        match inside {
            None if path.is_symlink() && !stays() => {
                self.errors.extend(is_code(&path).then(|| {
                    format!("{} is a link to elsewhere, and is not followed", name_of(&shown))
                }));
            }
            None if is_zip(&path) => match self.unpack(&path, &shown) {
                Ok(entry) => self.add(entry, own_name, None),
                Err(cause) => self.errors.push(unreadable(&shown, &cause)),
            },
            None => {
                self.files.extend(path.is_file().then_some(StudentFile { path, shown, own_name }))
            }
            Some(Ok(entries)) => entries.into_iter().for_each(|entry| {
                let own_name = own_name.join(entry.path.file_name().unwrap_or_default());
                self.add(entry, own_name, folder);
            }),
            Some(Err(cause)) => self.errors.push(unreadable(&shown, &cause)),
        }
    }

    fn unpack(&mut self, zip: &Path, shown: &Path) -> io::Result<FolderEntry> {
        let folder = unpack(zip, shown, &mut self.allowance)?;
        let entry = FolderEntry::read(folder.path(), shown, &[], 0);
        if entry.has_several_students_labels() {
            return Err(io::Error::other("it holds several students' work, so check it by itself"));
        }
        self.unpacked.push(folder);
        Ok(entry)
    }
}

pub fn unreadable(shown: &Path, cause: &io::Error) -> String {
    format!("cannot read {}: {cause}", name_of(shown))
}
