//! A report for each row, in folders named as the students' are.

use std::collections::HashSet;
use std::fs;
use std::path::{Component, Path, PathBuf, is_separator};

use anstream::adapter::strip_str;
use minhp_check::report::{Report, Venue};

use super::row::MarkRow;
use crate::failure::Failure;
use crate::output::{self, name_of};

/// A report is read on another screen than the teacher's.
const WIDTH: usize = 80;

pub fn write(folder: &Path, rows: &[MarkRow], shows_fix: bool) -> Result<(), Failure> {
    let mut taken = HashSet::new();
    for row in rows {
        let stem = unused_stem(&row.name, &mut taken);
        let text = match &row.result {
            Err(message) => format!("No verdict for {}.\n{message}\n", name_of(&row.name)),
            Ok(finding) => {
                let report = Report { shows_fix, ..Report::new(finding) };
                let board = ending_in(&stem, ".board.txt");
                let input = report.is_too_large_to_print().then(|| report.input()).flatten();
                input.iter().try_for_each(|input| output::save_within(folder, &board, input))?;
                let saved = input.and(board.file_name()).map(|name| name_of(name.as_ref()));
                let text = report.text(Venue::Command { saved: saved.as_deref() }, WIDTH);
                let (subject, text) = (&finding.subject, strip_str(&text));
                format!(
                    "Checked {} within the {} limits.\n{text}",
                    subject.description, subject.limits
                )
            }
        };
        output::save_within(folder, &ending_in(&stem, ".txt"), text.as_bytes())?;
    }
    Ok(())
}

pub fn make_folder(folder: &Path) -> Result<(), Failure> {
    fs::create_dir_all(folder)
        .map_err(|error| Failure::new(format_args!("cannot make {}: {error}", name_of(folder))))
}

/// A row's name as a path that stays within the folder, and that no other row has.
fn unused_stem(name: &Path, taken: &mut HashSet<String>) -> PathBuf {
    let mut stem: PathBuf =
        name.components().filter(|part| matches!(part, Component::Normal(_))).collect();
    if name.to_string_lossy().ends_with(is_separator) {
        stem.push("no-solution");
    }
    let numbered = (2..).map(|number| ending_in(&stem, &format!("-{number}")));
    // Some file systems do not tell capitals apart.
    let is_new = |stem: &PathBuf| taken.insert(stem.to_string_lossy().to_lowercase());
    [stem.clone()]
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
