//! The marks in the terminal: a line for each row.

use minhp_check::report::{Report, seconds};
use minhp_check::wording::limit_in_seconds;
use minhp_check::{Reply, Verdict};
use unicode_width::UnicodeWidthStr;

use super::roster::Roster;
use super::row::{MarkRow, score};
use crate::file_kind::is_code;
use crate::output::name_of;

pub const NO_VERDICT: &str = "No verdict";
const VERDICT_WIDTH: usize = "Compile error".len();
const LIMITS_WIDTH: usize = "interviewbit".len();
const TIME_WIDTH: usize = "0.001 s".len();
/// A longer name pushes its own line along.
const WIDEST_NAME: usize = 60;

pub struct Table {
    name_width: usize,
    /// Only a class has scores.
    points: Option<f64>,
}

impl Table {
    /// Lines are printed before all are known, so there is room for any name that a row may get.
    pub fn new(roster: &Roster, points: Option<f64>) -> Self {
        let files =
            roster.students.iter().flat_map(|student| &student.files).map(|file| &file.shown);
        let names =
            files.filter(|it| is_code(it)).chain(roster.students.iter().map(|it| &it.shown));
        let widths = names.map(|shown| name_of(&roster.name(shown)).width());
        Self { name_width: widths.fold("file".len(), usize::max).min(WIDEST_NAME), points }
    }

    pub fn heading(&self) -> String {
        self.line("file", [&padded("verdict"), "limits", "time", "score", "mistake"])
    }

    pub fn row(&self, row: &MarkRow) -> String {
        let name = name_of(&row.name);
        let (Some(report), Some(share)) = (row.report(), row.share()) else {
            return self.line(&name, [&padded(NO_VERDICT), "-", "-", "-", ""]);
        };
        let time = match report.verdict {
            Verdict::Accepted { time, .. } => seconds(*time),
            _ => match report.fault().map(|fault| &fault.attempt.reply) {
                Some(&Reply::Timeout(limit)) => format!(">{}", limit_in_seconds(limit)),
                _ => "-".into(),
            },
        };
        let score = score(share, self.points.unwrap_or_default()).to_string();
        let verdict = report.coloured(&padded(report.title()));
        self.line(&name, [&verdict, report.subject.limits.name, &time, &score, &remarks(&report)])
    }

    fn line(&self, name: &str, [verdict, limits, time, score, mistake]: [&str; 5]) -> String {
        let gap = " ".repeat(self.name_width.saturating_sub(name.width()));
        let score = self.points.map(|_| format!("{score:>5}  ")).unwrap_or_default();
        let line = format!(
            "{name}{gap}  {verdict}  {limits:LIMITS_WIDTH$}  {time:>TIME_WIDTH$}  {score}{mistake}"
        );
        format!("{}\n", line.trim_end())
    }
}

fn remarks(report: &Report<'_>) -> String {
    let right: Vec<_> =
        report.fault().iter().flat_map(|it| &it.right_within).map(|it| it.name).collect();
    let remarks = [
        report.mistake().map(|mistake| mistake.id.to_owned()),
        report.fix().first().map(|step| format!("(mended at {})", step.place.within_file())),
        (!right.is_empty()).then(|| format!("(right within {})", right.join(", "))),
    ];
    Vec::from_iter(remarks.into_iter().flatten()).join(" ")
}

fn padded(verdict: &str) -> String {
    format!("{verdict:VERDICT_WIDTH$}")
}
