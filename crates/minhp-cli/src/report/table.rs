//! A row for each of several files. Rows come one at a time, so the widths are fixed beforehand.

use minhp_check::{Reply, Verdict};
use unicode_width::UnicodeWidthStr;

use super::{Report, limit_in_seconds, seconds};

const VERDICT_WIDTH: usize = "Compile error".len();
const LIMITS_WIDTH: usize = "nowcoder".len();
const TIME_WIDTH: usize = "0.001 s".len();

pub struct Table {
    name_width: usize,
}

impl Table {
    pub fn new(names: &[String]) -> Self {
        Self { name_width: names.iter().map(|name| name.width()).fold("file".len(), usize::max) }
    }

    pub fn heading(&self) -> String {
        self.line("file", &padded("verdict"), "limits", "time", "mistake")
    }

    pub fn row(&self, name: &str, report: &Report<'_>) -> String {
        let (mut time, mut remarks) = ("-".into(), Vec::new());
        match report.verdict {
            Verdict::Accepted { time: largest, .. } => time = seconds(*largest),
            Verdict::CompileError(_) => {}
            Verdict::Failed(fault) => {
                if let Reply::Timeout(limit) = fault.attempt.reply {
                    time = format!(">{}", limit_in_seconds(limit));
                }
                remarks.extend(fault.mistake.map(|mistake| mistake.id.to_owned()));
                let right: Vec<_> = fault.right_within.iter().map(|limits| limits.name).collect();
                remarks.extend(
                    (!right.is_empty()).then(|| format!("(right within {})", right.join(", "))),
                );
            }
        }
        let verdict = report.coloured(&padded(report.title()));
        self.line(name, &verdict, report.subject.limits.name, &time, &remarks.join(" "))
    }

    pub fn row_without_verdict(&self, name: &str) -> String {
        self.line(name, &padded("No verdict"), "-", "-", "")
    }

    fn line(&self, name: &str, verdict: &str, limits: &str, time: &str, mistake: &str) -> String {
        let gap = " ".repeat(self.name_width - name.width());
        let line = format!(
            "{name}{gap}  {verdict}  {limits:LIMITS_WIDTH$}  {time:>TIME_WIDTH$}  {mistake}"
        );
        format!("{}\n", line.trim_end())
    }
}

fn padded(verdict: &str) -> String {
    format!("{verdict:VERDICT_WIDTH$}")
}
