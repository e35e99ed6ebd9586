//! What a teacher is told of a whole class.

use std::cmp::Reverse;

use minhp_check::report::Report;
use minhp_check::{Group, Standing};
use minhp_draw::terminal::{STRONG, paragraph, styled};

use super::gradebook::{Entry, Gradebook, decimal};
use super::marking::Marks;
use super::row::MarkRow;
use super::table::NO_VERDICT;
use crate::output::printable;

const COMMONEST_MISTAKES: usize = 5;

/// How many got each verdict, passed each group, and made the commonest mistakes.
pub fn counts(class: &[Marks<'_>], width: usize) -> String {
    let rows: Vec<_> = class.iter().flat_map(|marks| &marks.rows).collect();
    let reports: Vec<_> = rows.iter().copied().filter_map(MarkRow::report).collect();
    let passed = |&group: &Group| {
        let has_passed = |it: &&Report<'_>| it.verdict.groups().get(group) == Standing::Passed;
        (reports.iter().filter(has_passed).count(), group.key())
    };
    let verdicts = tally(rows.iter().map(|row| row.report().map_or(NO_VERDICT, |it| it.title())));
    let mut mistakes = tally(reports.iter().filter_map(|report| Some(report.mistake()?.name)));
    mistakes.truncate(COMMONEST_MISTAKES);

    let digits = rows.len().to_string().len();
    let line = |(count, name): (usize, &str)| {
        let lines = paragraph(name, width - digits - 2);
        format!(
            "{count:digits$}  {}",
            lines.trim_end().replace('\n', &format!("\n{:digits$}  ", ""))
        )
    };
    section("Verdicts", verdicts.into_iter().map(line))
        + &section(
            &format!("Passed each group, of {}", rows.len()),
            Group::ALL.iter().map(passed).map(line),
        )
        + &section("Commonest mistakes", mistakes.into_iter().map(line))
}

/// The students whom the teacher must look at.
pub fn students(class: &[Marks<'_>], gradebook: Option<&Gradebook>, points: f64) -> String {
    let list = |heading, is_listed: &dyn Fn(&Marks<'_>) -> bool| {
        let listed = class.iter().filter(|marks| !marks.rows.is_empty() && is_listed(marks));
        section(heading, listed.map(|marks| person(&marks.student.name(), marks.student.id())))
    };
    let verdicts = |marks: &Marks<'_>| marks.rows.iter().filter(|row| row.result.is_ok()).count();
    let may_score_more = |marks: &Marks<'_>| {
        verdicts(marks) < marks.rows.len() && marks.share().is_some_and(|share| share < 1.0)
    };
    let text = list("Several solutions, of which the best counts", &|marks| verdicts(marks) > 1)
        + &list("No verdict, so no score: mark these yourself", &|marks| verdicts(marks) == 0)
        + &list("No verdict for a part, which might score more", &may_score_more);
    let Some(gradebook) = gradebook else { return text };

    let named = |entry: &Entry| person(&entry.name, Some(&entry.id));
    let compared = |(entry, score): (&Entry, f64)| {
        format!("{}: {} in the gradebook, {score} here", named(entry), printable(entry.grade()))
    };
    let (exempt, regraded): (Vec<_>, Vec<_>) = gradebook
        .scores(class, points)
        .into_iter()
        .filter(|&(entry, score)| {
            !entry.grade().is_empty() && decimal(entry.grade()) != Some(score)
        })
        .partition(|(entry, _)| entry.is_exempt());
    let missing = gradebook.missing(class).map(named);
    text + &section("Graded already: --grades replaces these", regraded.into_iter().map(compared))
        + &section("Exempt: --grades leaves these as they are", exempt.into_iter().map(compared))
        + &section("Missing: in the gradebook, but handed in nothing", missing)
        + &list("Handed in, but matched nobody in the gradebook", &|it| {
            !gradebook.lists(it.student)
        })
}

fn person(name: &str, id: Option<&str>) -> String {
    format!("  {}{}", printable(name), id.map(|id| format!(" ({id})")).unwrap_or_default())
}

fn section(heading: &str, lines: impl IntoIterator<Item = String>) -> String {
    let lines: String = lines.into_iter().map(|line| line + "\n").collect();
    if lines.is_empty() { lines } else { format!("\n{}\n{lines}", styled(STRONG, heading)) }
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
