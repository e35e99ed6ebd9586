//! The Code view: the command's examiner, on a solution that the page's worker runs.

mod runner;

use minhp_check::fix::{BUDGET, Interpreted, Search};
use minhp_check::report::{Report, Venue};
use minhp_check::source::{EntryPoint, Loaded, Missing, lexicons};
use minhp_check::wording::listed;
use minhp_check::{Examiner, Finding, Limits, Role, SourceLine, Subject, TimeLimit, Verdict};
use serde_json::{Value, json};

pub use self::runner::Consult;
use self::runner::{Question, WorkerRunner};
use crate::problem::{Problem, Result};
use crate::setup::Setup;

/// The default seed of `minhp check`, so that both find the same boards.
const SEED: u64 = 1;

/// The report on a solution, which is known as `file` in messages.
pub fn examine(file: &str, source: &str, consult: Consult) -> Result<Value> {
    let mut subject = Subject {
        description: file.into(),
        limits: Limits::CODE360,
        role: Role::Function,
        notes: Vec::new(),
    };
    let lexicon = if file.ends_with(".py") { &lexicons::PYTHON } else { &lexicons::JAVASCRIPT };
    let loaded = Loaded { text: source, lexicon };
    // For a syntax error, the worker sends its log and line instead of the functions.
    let facts: Value = Question::Survey(loaded.regions()).ask(consult)?;
    let Some(survey) = loaded.survey(&facts) else {
        let log = facts["log"].as_str().unwrap_or_default().into();
        let mut report = view(&Finding { subject, verdict: Verdict::CompileError(log) }, true);
        report["line"] = facts["line"].clone();
        return Ok(report);
    };
    let entry = survey.choose(None).map_err(nothing_to_call)?;
    Question::Choose(&entry.choice).ask::<()>(consult)?;
    subject.limits = survey.judge(entry).unwrap_or(subject.limits);
    let named = |entry: &EntryPoint| format!("{} (line {})", entry.name, entry.line);
    let others = survey.attempts().into_iter().filter(|other| other.place != entry.place);
    let others: Vec<_> = others.map(named).collect();
    if !others.is_empty() {
        subject.notes.push(format!(
            "This is {}. Not checked: {}.",
            named(entry),
            listed(&others, "and")
        ));
    }
    let (name, doubt) = (&entry.name, survey.doubt.as_ref());

    let progress = &|step: &str| drop(Question::Tell(step).ask::<()>(consult));
    let listing = SourceLine::listing(file, source);
    let mut runner = WorkerRunner::new(consult, &listing);
    let verdict = Examiner {
        runner: &mut runner,
        limits: subject.limits,
        seed: SEED,
        time_limit: TimeLimit::DEFAULT,
        own_boards: &[],
        every_group: false,
        listing: &listing,
        progress,
    }
    .verdict()?;
    if let (Verdict::Failed(_), Some(doubt)) = (&verdict, doubt) {
        return Err(Problem::new(doubt));
    }

    let (limits, first_print) = (subject.limits, runner.first_print.clone());
    let full_view = |finding: &Finding, is_whole| {
        let mut report = view(finding, is_whole);
        let has_prints =
            Report::new(finding).fault().is_some_and(|it| !it.attempt.printed.is_empty());
        if let (false, Some(print), Some(blocks)) =
            (has_prints, &first_print, report["blocks"].as_array_mut())
        {
            blocks.push(json!({ "quoted": print }));
        }
        report["subject"] = format!("Checked {name}, within the {limits} limits.").into();
        report
    };
    let mut finding = Finding { subject, verdict };
    Question::Show(full_view(&finding, false)).ask::<()>(consult)?;
    if let Verdict::Failed(fault) = &mut finding.verdict {
        let (interpreter, time_limit) = (&mut runner, TimeLimit::DEFAULT);
        Search {
            workshop: &mut Interpreted {
                interpreter,
                text: source,
                limits,
                seed: SEED,
                time_limit,
            },
            text: source,
            lexicon,
            listing: &listing,
            idle_lines: &survey.idle_lines(entry),
            limits,
            budget: BUDGET,
            progress,
        }
        .mend(fault)?;
    }
    Ok(full_view(&finding, true))
}

fn nothing_to_call(missing: Missing) -> Problem {
    Problem::new(match missing {
        Missing::NoSuchName => "no function takes a board. Name yours calculateMinimumHP".into(),
        Missing::Unfit(name) => {
            format!("the function {name} must take the board, alone or with its two sizes")
        }
        Missing::Several(names) => format!(
            "several functions could take a board: {}. Name the right one calculateMinimumHP",
            names.join(", ")
        ),
    })
}

/// Unless it `is_whole`, this is what is known before the search for a fix.
fn view(finding: &Finding, is_whole: bool) -> Value {
    let report = Report::new(finding);
    let board = report.fault().map(|fault| {
        let setup = Setup::new(fault.board.clone());
        json!({ "isSmall": setup.lesson().is_ok(), "setup": setup })
    });
    let blocks = if is_whole { report.blocks(Venue::Page) } else { report.opening(Venue::Page) };
    json!({
        "json": report.json(),
        "blocks": report.layout(blocks),
        "line": report.line().map(|place| place.line),
        "board": board,
    })
}

#[test]
fn a_function_s_name_keeps_its_case() {
    assert!(nothing_to_call(Missing::Unfit("solve".into())).message.contains("solve"));
}
