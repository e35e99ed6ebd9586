//! The marks as CSV, for Excel and LibreOffice.

use std::iter;

use minhp_check::report::Report;
use minhp_check::{Group, Standing};
use serde_json::Value;

use super::marking::Marks;
use super::row::{MarkRow, score};
use super::student::Student;
use crate::output::{name_of, printable};

/// Without it, Excel takes the file for the system's old code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// A longer message is cut. The report has all of it.
const LONGEST_MESSAGE: usize = 300;

pub fn csv(class: &[Marks<'_>], points: f64) -> String {
    let groups = Group::ALL.iter().map(|group| group.key());
    let heading = ["file", "verdict"]
        .into_iter()
        .chain(groups)
        .chain(["mistake", "line", "time", "message", "changes", "student", "id", "score"]);
    let rows = class
        .iter()
        .flat_map(|marks| marks.rows.iter().map(|row| fields(row, marks.student, points)));
    let lines = iter::once(heading.map(String::from).collect()).chain(rows);
    lines
        .fold(BYTE_ORDER_MARK.into(), |text, fields: Vec<String>| text + &fields.join(",") + "\r\n")
}

fn fields(row: &MarkRow, student: &Student, points: f64) -> Vec<String> {
    let json = row.json();
    let plain = |value: &Value| match value {
        Value::Null => String::new(),
        Value::String(word) => word.clone(),
        number => number.to_string(),
    };
    let standing =
        |group: &Group| json["groups"][group.key()].as_str().unwrap_or(Standing::Skipped.word());
    let message = match &row.result {
        // A notebook's line is counted within its cell.
        Ok(finding) => match (json["cell"].as_u64(), Report::new(finding).summary()) {
            (Some(cell), summary) => format!("cell {cell}: {summary}"),
            (None, summary) => summary,
        },
        Err(message) => message.lines().next().unwrap_or_default().into(),
    };
    let mut fields = vec![text(&name_of(&row.name)), plain(&json["verdict"])];
    fields.extend(Group::ALL.iter().map(|group| standing(group).to_owned()));
    fields.extend(["mistake", "line", "seconds"].map(|key| plain(&json[key])));
    fields.push(text(&printable(&message).chars().take(LONGEST_MESSAGE).collect::<String>()));
    let changes = row.report().map(|report| report.fix().len()).filter(|&count| count > 0);
    fields.push(changes.map(|count| count.to_string()).unwrap_or_default());
    fields.push(text(&printable(&student.name())));
    fields.push(student.id().unwrap_or_default().into());
    fields.push(row.share().map(|share| score(share, points).to_string()).unwrap_or_default());
    fields
}

/// A field that a spreadsheet shows and does not evaluate. Quotes alone do not stop a formula, and
/// a spreadsheet that splits at semicolons or tabs starts a cell after each.
fn text(text: &str) -> String {
    let defused = |part: &str| {
        let is_formula = part
            .trim_start_matches([' ', '"'])
            .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    let text: String = text.split_inclusive([';', '\t']).map(defused).collect();
    format!("\"{}\"", text.replace('"', "\"\""))
}
