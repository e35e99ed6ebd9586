//! A report for each row: in folders named as the students' are, or in a zip for their system to take back.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Cursor, Write};
use std::path::{Component, Path, PathBuf};

use anstream::adapter::strip_str;
use minhp_check::Limits;
use minhp_check::report::{Report, Venue};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::label::Label;
use super::marking::Marks;
use super::roster::names_folder;
use super::row::MarkRow;
use crate::failure::Failure;
use crate::file_kind::is_named_zip;
use crate::output::{self, name_of};

/// A report is read on another screen than the teacher's.
const WIDTH: usize = 80;

type Files = Vec<(PathBuf, Vec<u8>)>;

/// Fails early if there is nowhere to write, since marking takes minutes.
pub fn prepare(place: &Path) -> Result<(), Failure> {
    if is_named_zip(place) {
        return output::check_writable(place);
    }
    fs::create_dir_all(place)
        .map_err(|error| Failure::new(format_args!("cannot make {}: {error}", name_of(place))))
}

pub fn write(place: &Path, class: &[Marks<'_>], shows_fix: bool) -> Result<(), Failure> {
    let (mut files, mut taken) = (Files::new(), HashSet::new());
    for row in class.iter().flat_map(|marks| &marks.rows) {
        let mut stem: PathBuf =
            row.name.components().filter(|part| matches!(part, Component::Normal(_))).collect();
        stem.extend(names_folder(&row.name).then_some("no-solution"));
        let stem = if is_named_zip(place) { name_for_upload(&stem) } else { stem };
        files.extend(files_of(row, &unused(&stem, &mut taken), shows_fix));
    }
    if is_named_zip(place) {
        return output::save(place, &zipped(files).map_err(Failure::new)?);
    }
    files.iter().try_for_each(|(name, bytes)| output::save_within(place, name, bytes))
}

/// The report, and the failing board if that is too large to print.
fn files_of(row: &MarkRow, stem: &Path, shows_fix: bool) -> Files {
    let mut files = Files::new();
    let text = match &row.result {
        Err(message) => format!("No verdict for {}.\n{message}\n", name_of(&row.name)),
        Ok(finding) => {
            let report = Report { shows_fix, ..Report::new(finding) };
            let input = report.is_too_large_to_print().then(|| report.input()).flatten();
            files.extend(input.map(|input| (ending_in(stem, ".board.txt"), input)));
            let saved = files
                .first()
                .and_then(|(board, _)| board.file_name())
                .map(|name| name_of(name.as_ref()));
            let text =
                report.text(Venue::Command { saved: saved.as_deref(), is_feedback: true }, WIDTH);
            let (subject, text) = (&finding.subject, strip_str(&text));
            let (checked, limits) = (&subject.description, subject.limits);
            let ranges = (!Limits::ALL.contains(&limits))
                .then(|| format!(": {}", limits.summary_of_boards()));
            format!(
                "Checked {checked} within the {limits} limits{}.\n{text}",
                ranges.unwrap_or_default()
            )
        }
    };
    files.push((ending_in(stem, ".txt"), text.into()));
    files
}

/// Moodle and Canvas find a file's student by the label at the start of its name, or of its one folder's.
fn name_for_upload(stem: &Path) -> PathBuf {
    let parts: Vec<_> = stem.iter().map(|part| part.to_string_lossy()).collect();
    let labelled =
        parts.iter().enumerate().find_map(|(at, part)| Some((at, Label::of(Path::new(&**part))?)));
    match labelled {
        None => stem.into(),
        Some((at, label)) if label.original.is_empty() => {
            Path::new(&*parts[at]).join(parts[at + 1..].join("_"))
        }
        Some((at, _)) => parts[at..].join("_").into(),
    }
}

fn zipped(files: Files) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file_from_path(name, SimpleFileOptions::default())?;
        zip.write_all(&bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

fn unused(stem: &Path, taken: &mut HashSet<String>) -> PathBuf {
    let numbered = (2..).map(|number| ending_in(stem, &format!("-{number}")));
    // Some file systems do not tell capitals apart.
    let is_new = |stem: &PathBuf| taken.insert(stem.to_string_lossy().to_lowercase());
    [stem.into()]
        .into_iter()
        .chain(numbered)
        .find(is_new)
        .expect("there are more numbers than rows")
}

fn ending_in(stem: &Path, end: &str) -> PathBuf {
    let mut name = stem.as_os_str().to_owned();
    name.push(end);
    name.into()
}
