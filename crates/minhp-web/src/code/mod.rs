//! The Code view: the command's examiner, on a solution that the page's worker runs.

mod runner;

use minhp_check::report::{Report, Venue};
use minhp_check::wording::listed;
use minhp_check::{
    Examiner, Finding, Limits, Place, Role, Subject, TimeLimit, Verdict, function_names,
};
use serde::Deserialize;
use serde_json::{Value, json};

pub use self::runner::Consult;
use self::runner::{Question, WorkerRunner};
use crate::problem::{Problem, Result};
use crate::setup::Setup;

/// That of `minhp check`, so that both find the same boards.
const SEED: u64 = 1;

/// What the worker found in the solution's text.
#[derive(Deserialize)]
#[serde(untagged)]
enum Survey {
    Function {
        name: String,
        /// Every attempt at a solution, the chosen one first, as `name (line 3)`.
        attempts: Vec<String>,
        /// Why a failure would not be the solution's fault.
        doubt: Option<String>,
    },
    Unparsed {
        log: String,
        line: Option<usize>,
    },
}

/// The report on a solution, which is known as `file` in messages.
pub fn examine(file: &str, source: &str, consult: Consult) -> Result<Value> {
    let mut subject = Subject {
        description: file.into(),
        limits: Limits::CODE360,
        role: Role::Function,
        notes: Vec::new(),
    };
    let (name, attempts, doubt) = match Question::Survey(function_names()).ask(consult)? {
        Survey::Function { name, attempts, doubt } => (name, attempts, doubt),
        Survey::Unparsed { log, line } => {
            let mut report = view(&Finding { subject, verdict: Verdict::CompileError(log) });
            report["line"] = json!(line);
            return Ok(report);
        }
    };
    subject.limits = Limits::of_function(&name).unwrap_or(subject.limits);
    if let [chosen, others @ ..] = &attempts[..]
        && !others.is_empty()
    {
        subject.notes.push(format!("This is {chosen}. Not checked: {}.", listed(others, "and")));
    }

    let listing = Place::listing(file, source);
    let mut runner = WorkerRunner::new(consult, &listing);
    let verdict = Examiner {
        runner: &mut runner,
        limits: subject.limits,
        seed: SEED,
        time_limit: TimeLimit::DEFAULT,
        own_boards: &[],
        every_group: false,
        listing: &listing,
        progress: &|step| drop(Question::Tell(step).ask::<()>(consult)),
    }
    .verdict()?;
    if let (Verdict::Failed(_), Some(doubt)) = (&verdict, doubt) {
        return Err(Problem::new(doubt));
    }

    let finding = Finding { subject, verdict };
    let mut report = view(&finding);
    let has_prints = Report::new(&finding).fault().is_some_and(|it| !it.attempt.printed.is_empty());
    if let (false, Some(print), Some(blocks)) =
        (has_prints, runner.first_print, report["blocks"].as_array_mut())
    {
        blocks.push(json!({ "quoted": print }));
    }
    report["subject"] =
        format!("Checked {name}, within the {} limits.", finding.subject.limits).into();
    Ok(report)
}

fn view(finding: &Finding) -> Value {
    let report = Report::new(finding);
    let board = report.fault().map(|fault| {
        let setup = Setup::new(fault.board.clone());
        json!({ "isSmall": setup.lesson().is_ok(), "setup": setup })
    });
    json!({
        "json": report.json(),
        "blocks": report.layout(Venue::Page),
        "line": report.line().map(|place| place.line),
        "board": board,
    })
}
