//! The marks as CSV, for Excel and LibreOffice.

use std::iter;
use std::path::Path;

use minhp_check::report::Report;
use minhp_check::{Group, Standing};
use serde_json::Value;

use super::row::MarkRow;
use crate::failure::Failure;
use crate::output::{name_of, printable};

/// Without it, Excel takes the file for the system's old code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// A message is for a glance. The report has the whole.
const LONGEST_MESSAGE: usize = 300;

/// Fails if it is plain already that the file cannot be written.
pub fn vet_place(path: &Path) -> Result<(), Failure> {
    let cause = match path.parent().filter(|folder| !folder.as_os_str().is_empty()) {
        _ if path.is_dir() => "it is a folder",
        Some(folder) if !folder.is_dir() => "its folder does not exist",
        _ => return Ok(()),
    };
    Err(Failure::new(format_args!("cannot write {}: {cause}", name_of(path))))
}

pub fn csv(rows: &[MarkRow]) -> String {
    let groups = Group::ALL.iter().map(|group| group.key());
    let heading =
        ["file", "verdict"].into_iter().chain(groups).chain(["mistake", "line", "time", "message"]);
    let lines = iter::once(heading.map(String::from).collect()).chain(rows.iter().map(fields));
    lines
        .fold(BYTE_ORDER_MARK.into(), |text, fields: Vec<String>| text + &fields.join(",") + "\r\n")
}

fn fields(row: &MarkRow) -> Vec<String> {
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
    fields
}

/// A field that a spreadsheet shows and does not work out. Quotes alone do not stop a formula.
fn text(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    format!("\"{}{}\"", if is_formula { "'" } else { "" }, text.replace('"', "\"\""))
}
