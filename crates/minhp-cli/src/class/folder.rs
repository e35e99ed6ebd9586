//! What is in a folder, less what systems and tools have left there.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::label::Label;
use crate::file_kind::{is_code, is_zip};

/// Hidden names are left out too.
const CLUTTER: &[&str] = &[
    "__MACOSX",
    "Thumbs.db",
    "desktop.ini",
    "__pycache__",
    "node_modules",
    "CMakeFiles",
    "submission_metadata.yml",
];
/// What Python's venv, Cargo and dotnet call their folders, and the files by which those are known.
const FOLDERS_OF_TOOLS: &[&str] = &["venv", "env", "target", "obj"];
const MARKS_OF_A_TOOL: &[&str] = &["pyvenv.cfg", "CACHEDIR.TAG", "project.assets.json"];
/// A venv may also be made right in a student's folder.
const PARTS_OF_A_VENV: &[&str] =
    &["bin", "Scripts", "lib", "Lib", "lib64", "include", "Include", "share", "pyvenv.cfg"];
/// A folder with one of these in it is one student's project.
const MARKS_OF_A_PROJECT: &[&str] = &[".git", ".github", "src"];

/// A file, or a folder with what is in it.
pub struct FolderEntry {
    pub path: PathBuf,
    /// As the user knows it, which is through its zip if it was unpacked.
    pub shown: PathBuf,
    pub inside: Option<io::Result<Vec<FolderEntry>>>,
}

impl FolderEntry {
    /// A link to a folder could lead in a circle, so it is followed only within `link_depth` of the
    /// top. `outputs` are nobody's work.
    pub fn read(path: &Path, shown: &Path, outputs: &[PathBuf], link_depth: usize) -> Self {
        let is_folder = path.is_dir() && (link_depth > 0 || !path.is_symlink());
        let inside = is_folder.then(|| entries(path, shown, outputs, link_depth.saturating_sub(1)));
        Self { path: path.into(), shown: shown.into(), inside }
    }

    /// Whether this is a section or a wrapper around students, and not one student's folder.
    pub fn holds_students(&self, is_alone: bool) -> bool {
        let Some(Ok(entries)) = &self.inside else { return false };
        // A course's name, such as `CS_101_2025_hw`, can look like a label.
        if is_alone && self.has_several_students_labels() {
            return true;
        }
        if entries.is_empty() || self.is_plainly_one_students() {
            return false;
        }
        let (folders, files): (Vec<_>, Vec<_>) =
            entries.iter().partition(|it| it.inside.is_some() || is_zip(&it.path));
        let with_code = |entries: &[&Self]| entries.iter().filter(|it| it.may_have_code()).count();
        is_alone
            || (with_code(&files) == 0 && with_code(&folders) > 1)
            || entries.iter().filter(|entry| entry.is_plainly_one_students()).count() > 1
    }

    pub fn has_several_students_labels(&self) -> bool {
        self.labels().windows(2).any(|pair| !pair[0].is_same_student(&pair[1]))
    }

    /// The labels of all that is in it, down to the first on each path.
    fn labels(&self) -> Vec<Label> {
        let label =
            |entry: &Self| Label::of(&entry.shown).map_or_else(|| entry.labels(), |it| vec![it]);
        self.inside.iter().flatten().flatten().flat_map(label).collect()
    }

    fn is_plainly_one_students(&self) -> bool {
        Label::of(&self.shown).is_some() || has_any(&self.path, MARKS_OF_A_PROJECT)
    }

    fn may_have_code(&self) -> bool {
        match &self.inside {
            None => is_zip(&self.path) || (is_code(&self.path) && !is_test(&self.path)),
            Some(entries) => entries.iter().flatten().any(Self::may_have_code),
        }
    }
}

/// In the order of their names.
fn entries(
    folder: &Path,
    shown: &Path,
    outputs: &[PathBuf],
    link_depth: usize,
) -> io::Result<Vec<FolderEntry>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (path, name) = (entry.path(), file_name(&entry.path()));
        let is_output =
            !path.is_symlink() && path.canonicalize().is_ok_and(|path| outputs.contains(&path));
        let is_of_tool = FOLDERS_OF_TOOLS.contains(&&*name) && has_any(&path, MARKS_OF_A_TOOL)
            || PARTS_OF_A_VENV.contains(&&*name) && has_any(folder, &["pyvenv.cfg"]);
        let is_special = !(path.is_dir() || path.is_file() || path.is_symlink());
        if !(is_clutter(&path) || is_output || is_of_tool || is_special) {
            found.push(FolderEntry::read(
                &path,
                &shown.join(entry.file_name()),
                outputs,
                link_depth,
            ));
        }
    }
    found.sort_by_cached_key(|entry| (file_name(&entry.path).to_lowercase(), entry.path.clone()));
    Ok(found)
}

pub fn is_clutter(path: &Path) -> bool {
    let name = file_name(path);
    name.starts_with('.') || CLUTTER.contains(&&*name)
}

fn has_any(folder: &Path, names: &[&str]) -> bool {
    names.iter().any(|name| folder.join(name).exists())
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

/// Whether it is named as tests are: `test_a.py`, `a_test.go`, `a.spec.js` or `ATest.java`.
pub fn is_test(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let is_word = |word: &str| ["test", "tests", "spec", "conftest"].contains(&word);
    stem.to_lowercase().split(['_', '-', '.']).any(is_word)
        || stem.ends_with("Test")
        || stem.ends_with("Tests")
}
