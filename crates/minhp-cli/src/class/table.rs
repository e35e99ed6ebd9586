//! The marks in the terminal: a line for each row, and a summary of them all.

use std::cmp::Reverse;

use minhp_check::report::{Report, limit_in_seconds, seconds};
use minhp_check::{Group, Reply, Standing, Verdict};
use minhp_draw::terminal::{STRONG, paragraph, styled};
use unicode_width::UnicodeWidthStr;

use super::row::MarkRow;
use crate::output::name_of;

const NO_VERDICT: &str = "No verdict";
const VERDICT_WIDTH: usize = "Compile error".len();
const LIMITS_WIDTH: usize = "nowcoder".len();
const TIME_WIDTH: usize = "0.001 s".len();
const COMMONEST_MISTAKES: usize = 5;

pub fn lines(rows: &[MarkRow]) -> String {
    let names: Vec<_> = rows.iter().map(|row| name_of(&row.name)).collect();
    let name_width = names.iter().map(|name| name.width()).fold("file".len(), usize::max);
    let line = |name: &str, [verdict, limits, time, mistake]: [String; 4]| {
        let gap = " ".repeat(name_width - name.width());
        let line = format!(
            "{name}{gap}  {verdict}  {limits:LIMITS_WIDTH$}  {time:>TIME_WIDTH$}  {mistake}"
        );
        format!("{}\n", line.trim_end())
    };
    let plain = |verdict, [limits, time, mistake]: [&str; 3]| {
        [padded(verdict), limits.into(), time.into(), mistake.into()]
    };
    let mut text = line("file", plain("verdict", ["limits", "time", "mistake"]));
    for (row, name) in rows.iter().zip(&names) {
        text += &line(
            name,
            row.report().map_or_else(|| plain(NO_VERDICT, ["-", "-", ""]), |it| columns(&it)),
        );
    }
    text
}

fn columns(report: &Report<'_>) -> [String; 4] {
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
    [
        report.coloured(&padded(report.title())),
        report.subject.limits.name.into(),
        time,
        remarks.join(" "),
    ]
}

fn padded(verdict: &str) -> String {
    format!("{verdict:VERDICT_WIDTH$}")
}

/// How many got each verdict, passed each group, and made the commonest mistakes.
pub fn summary(rows: &[MarkRow], width: usize) -> String {
    let reports: Vec<_> = rows.iter().filter_map(MarkRow::report).collect();
    let passed = |group: &Group| {
        let has_passed = |report: &&Report<'_>| {
            report.verdict.groups().iter().any(|it| it == (*group, Standing::Passed))
        };
        (reports.iter().filter(has_passed).count(), group.key())
    };
    let verdicts = tally(rows.iter().map(|row| row.report().map_or(NO_VERDICT, |it| it.title())));
    let mut mistakes = tally(reports.iter().filter_map(|report| Some(report.mistake()?.name)));
    mistakes.truncate(COMMONEST_MISTAKES);

    let (count, digits) = (rows.len(), rows.len().to_string().len());
    let mut text = String::new();
    for (heading, counts) in [
        ("Verdicts".into(), verdicts),
        (format!("Passed each group, of {count}"), Group::ALL.iter().map(passed).collect()),
        ("Commonest mistakes".into(), mistakes),
    ] {
        if !counts.is_empty() {
            text += &format!("\n{}\n", styled(STRONG, &heading));
        }
        for (count, name) in counts {
            let lines = paragraph(name, width - digits - 2);
            let hanging = lines.trim_end().replace('\n', &format!("\n{:digits$}  ", ""));
            text += &format!("{count:digits$}  {hanging}\n");
        }
    }
    text
}

/// Each name with its count, the commonest first.
fn tally<'a>(names: impl Iterator<Item = &'a str>) -> Vec<(usize, &'a str)> {
    let mut names: Vec<_> = names.collect();
    names.sort_unstable();
    let mut counts: Vec<_> =
        names.chunk_by(|a, b| a == b).map(|same| (same.len(), same[0])).collect();
    counts.sort_by_key(|&(count, _)| Reverse(count));
    counts
}
