//! The sheet of a class as Moodle or Canvas gives it, and the same with the scores filled in.
//!
//! Every other byte must stay as it is, which a CSV library's writer would not see to. So the sheet is
//! only cut into spans.

use std::ops::Range;

use minhp_check::wording::listed;

use super::label::System;
use super::marking::Marks;
use super::row::score;
use super::student::Student;
use crate::output::printable;

pub struct Gradebook {
    bytes: Vec<u8>,
    system: System,
    entries: Vec<Entry>,
    /// The most points, as the sheet spells them, if it does.
    maximum: String,
}

/// A student's line.
struct Entry {
    name: String,
    id: String,
    grade: Range<usize>,
}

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
        let mut entries = Vec::new();
        for (row, line) in (2..).zip(lines) {
            let id = number_ending(&text(line, id_column)).to_owned();
            if !id.is_empty() {
                let grade = line.get(column).ok_or(format!("row {row} ends before the grade"))?;
                entries.push(Entry {
                    name: text(line, name_column),
                    id,
                    grade: grade.span.clone(),
                });
            }
        }
        Ok(Self { bytes, system, entries, maximum: maximum.unwrap_or_default() })
    }

    pub fn most_points(&self) -> Option<f64> {
        self.maximum.replace(',', ".").parse().ok().filter(|&most| most > 0.0)
    }

    pub fn lists(&self, student: &Student) -> bool {
        self.entries.iter().any(|entry| self.is_of(entry, student))
    }

    /// The name and number of each who handed in nothing.
    pub fn missing(&self, class: &[Marks<'_>]) -> Vec<(&str, &str)> {
        let has_work = |entry| class.iter().any(|marks| self.is_of(entry, marks.student));
        self.entries
            .iter()
            .filter(|entry| !has_work(entry))
            .map(|it| (&*it.name, &*it.id))
            .collect()
    }

    pub fn filled(&self, class: &[Marks<'_>], points: f64) -> Vec<u8> {
        let has_decimal_comma = self.most_points().is_some() && self.maximum.contains(',');
        let mut bytes = self.bytes.clone();
        for entry in self.entries.iter().rev() {
            let own = class.iter().filter(|marks| self.is_of(entry, marks.student));
            let Some(share) = own.filter_map(Marks::share).reduce(f64::max) else { continue };
            let mut grade = score(share, points).to_string();
            if has_decimal_comma && grade.contains('.') {
                grade = format!("\"{}\"", grade.replace('.', ","));
            }
            bytes.splice(entry.grade.clone(), grade.bytes());
        }
        bytes
    }

    /// The two systems number their students apart.
    fn is_of(&self, entry: &Entry, student: &Student) -> bool {
        student
            .label
            .as_ref()
            .is_some_and(|label| label.system == self.system && label.id == entry.id)
    }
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

fn is_number(text: &str) -> bool {
    !text.is_empty() && number_ending(text) == text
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
        let text = text.trim_matches(['\u{feff}', '"', ' ']).replace("\"\"", "\"");
        record.push(Field { span: start..at, text });
        start = at + 1;
        if byte != separator {
            let record: Vec<Field> = std::mem::take(&mut record);
            records.extend(record.iter().any(|field| !field.text.is_empty()).then_some(record));
        }
    }
    records
}
