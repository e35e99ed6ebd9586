//! The sheet of a class as Moodle or Canvas gives it, and the same with the scores filled in.
//!
//! Every other byte must stay as it is, which a CSV writer does not promise. So the sheet is only cut
//! into spans.

use std::collections::HashSet;
use std::ops::Range;

use minhp_check::wording::listed;

use super::label::{System, is_number};
use super::marking::Marks;
use super::row::score;
use super::student::Student;
use crate::output::printable;

/// Canvas's grades for a student who is excused, and for one who was not given the assignment.
const EXEMPTIONS: &[&str] = &["EX", "N/A"];

pub struct Gradebook {
    bytes: Vec<u8>,
    system: System,
    entries: Vec<Entry>,
    /// The heading of the column to fill.
    pub column: String,
    /// The most points, as the sheet spells them, if it does.
    maximum: String,
    /// The letters and digits of each field of Moodle's that may name a group.
    groups: HashSet<String>,
}

/// A student's line.
pub struct Entry {
    pub name: String,
    pub id: String,
    grade: Field,
}

impl Entry {
    /// As it was downloaded.
    pub fn grade(&self) -> &str {
        &self.grade.text
    }

    pub fn is_exempt(&self) -> bool {
        EXEMPTIONS.contains(&self.grade())
    }
}

#[derive(Clone)]
struct Field {
    span: Range<usize>,
    text: String,
}

impl Gradebook {
    /// `column` names the one to fill, if the user did.
    pub fn parse(bytes: Vec<u8>, column: Option<&str>) -> Result<Self, String> {
        let cuts = [b'\t', b';', b','].map(|separator| records(&bytes, separator));
        let records =
            cuts.into_iter().max_by_key(|it| it.first().map(Vec::len)).unwrap_or_default();
        let (heading, lines) = records.split_first().ok_or("it is empty")?;
        let headings: Vec<_> = heading.iter().map(|field| &*field.text).collect();
        if let Some(at) = lines.iter().position(|line| line.len() > heading.len()) {
            return Err(format!("row {} has more fields than there are headings", at + 2));
        }
        let text =
            |line: &[Field], at: usize| line.get(at).map(|it| it.text.clone()).unwrap_or_default();

        // Moodle's first column is `Participant 7`, in any language.
        let is_participant = |text: &str| !is_number(text) && !number_ending(text).is_empty();
        let (system, id_column, name_column) = match headings[..] {
            ["Student", "ID", ..] => (System::Canvas, 1, 0),
            ["LastName", "FirstName", "ID", ..] => (System::Canvas, 2, 0),
            _ if !lines.is_empty() && lines.iter().all(|line| is_participant(&line[0].text)) => {
                (System::Moodle, 0, 1)
            }
            _ => {
                return Err("it is neither Moodle's grading worksheet, whose rows start with `Participant 7`, \
                            nor Canvas's gradebook, whose headings start with `Student,ID`. Give the CSV file as it was downloaded".into());
            }
        };
        let column = grade_column(&headings, id_column.max(name_column), system, column)?;
        let maximum = match system {
            System::Moodle => lines.first().map(|line| text(line, column + 1)),
            System::Canvas => lines
                .iter()
                .find(|line| line[0].text == "Points Possible")
                .map(|line| text(line, column)),
        };
        let maximum = maximum.unwrap_or_default();
        if system == System::Moodle && decimal(&maximum).is_none() {
            return Err(format!(
                "no maximum grade follows the column '{}': choose another --column, or have the \
                 assignment graded in points and not on a scale",
                printable(headings[column])
            ));
        }
        let (mut entries, mut groups) = (Vec::new(), HashSet::new());
        for (row, line) in (2..).zip(lines) {
            let id = number_ending(&text(line, id_column)).to_owned();
            if id.is_empty() {
                continue;
            }
            let grade = line.get(column).ok_or(format!("row {row} ends before the grade"))?;
            entries.push(Entry { name: text(line, name_column), id, grade: grade.clone() });
            if system == System::Moodle {
                groups.extend(line[2..column].iter().map(|field| alphanumeric(&field.text)));
            }
        }
        groups.remove("");
        Ok(Self { bytes, system, entries, column: headings[column].into(), maximum, groups })
    }

    pub fn most_points(&self) -> Option<f64> {
        decimal(&self.maximum).filter(|&most| most > 0.0)
    }

    pub fn lists(&self, student: &Student) -> bool {
        self.entries.iter().any(|entry| self.is_of(entry, student))
    }

    /// Those who handed in nothing, though they had to.
    pub fn missing(&self, class: &[Marks<'_>]) -> impl Iterator<Item = &Entry> {
        let has_work = |entry| class.iter().any(|marks| self.is_of(entry, marks.student));
        self.entries.iter().filter(move |entry| !entry.is_exempt() && !has_work(entry))
    }

    /// Each entry that has a score, in the sheet's order.
    pub fn scores(&self, class: &[Marks<'_>], points: f64) -> Vec<(&Entry, f64)> {
        let scored = |entry| {
            let own = class.iter().filter(|marks| self.is_of(entry, marks.student));
            Some((entry, score(own.filter_map(Marks::share).reduce(f64::max)?, points)))
        };
        self.entries.iter().filter_map(scored).collect()
    }

    pub fn filled(&self, class: &[Marks<'_>], points: f64) -> Vec<u8> {
        let has_decimal_comma = self.most_points().is_some() && self.maximum.contains(',');
        let mut bytes = self.bytes.clone();
        let scores = self.scores(class, points);
        for (entry, score) in scores.iter().rev().filter(|(entry, _)| !entry.is_exempt()) {
            let mut grade = score.to_string();
            if has_decimal_comma && grade.contains('.') {
                grade = format!("\"{}\"", grade.replace('.', ","));
            }
            bytes.splice(entry.grade.span.clone(), grade.bytes());
        }
        bytes
    }

    /// One number may stand for a student in each system, and in Moodle for a group too: it labels a
    /// group's work with the group's name and number.
    fn is_of(&self, entry: &Entry, student: &Student) -> bool {
        student.label.as_ref().is_some_and(|label| {
            let name = alphanumeric(&label.name);
            let is_group = self.groups.contains(&name) && name != alphanumeric(&entry.name);
            label.system == self.system && label.id == entry.id && !is_group
        })
    }
}

/// What is left of a name in any file system.
fn alphanumeric(name: &str) -> String {
    name.replace(|it: char| !it.is_alphanumeric(), "")
}

/// A number with a decimal point or a decimal comma.
pub fn decimal(text: &str) -> Option<f64> {
    text.replace(',', ".").parse().ok()
}

/// Those up to `last_reserved` say who the student is.
fn grade_column(
    headings: &[&str],
    last_reserved: usize,
    system: System,
    wanted: Option<&str>,
) -> Result<usize, String> {
    let is_meant = |heading: &str| match (wanted, system) {
        (Some(wanted), _) => heading == wanted || assignment(heading) == Some(wanted),
        (None, System::Moodle) => heading == "Grade",
        (None, System::Canvas) => assignment(heading).is_some(),
    };
    let others = || last_reserved + 1..headings.len();
    let meant: Vec<_> = others().filter(|&at| is_meant(headings[at])).collect();
    let choices = match meant[..] {
        [one] => return Ok(one),
        [] => others().collect(),
        _ => meant,
    };
    let choices: Vec<_> =
        choices.into_iter().map(|at| format!("'{}'", printable(headings[at]))).collect();
    Err(format!(
        "cannot tell which column takes the grades: give --column with {}",
        listed(&choices, "or")
    ))
}

/// The title in a heading of Canvas's, `Title (7)`.
fn assignment(heading: &str) -> Option<&str> {
    let (title, id) = heading.strip_suffix(')')?.rsplit_once(" (")?;
    is_number(id).then_some(title)
}

fn number_ending(text: &str) -> &str {
    &text[text.trim_end_matches(|it: char| it.is_ascii_digit()).len()..]
}

/// The fields of each record that is not blank.
fn records(bytes: &[u8], separator: u8) -> Vec<Vec<Field>> {
    let (mut records, mut record, mut start, mut is_quoted) = (Vec::new(), Vec::new(), 0, false);
    for (at, &byte) in bytes.iter().chain(b"\n").enumerate() {
        is_quoted ^= byte == b'"';
        if (is_quoted && at < bytes.len()) || ![separator, b'\r', b'\n'].contains(&byte) {
            continue;
        }
        let text = String::from_utf8_lossy(&bytes[start..at]);
        let text = text.trim_start_matches('\u{feff}').trim();
        let unquoted = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let text = unquoted.unwrap_or(text).trim().replace("\"\"", "\"");
        record.push(Field { span: start..at, text });
        start = at + 1;
        if byte != separator {
            let record: Vec<Field> = std::mem::take(&mut record);
            records.extend(record.iter().any(|field| !field.text.is_empty()).then_some(record));
        }
    }
    records
}
