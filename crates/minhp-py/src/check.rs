//! `minhp.check`: the examiner, with a runner that is a Python object.

use std::time::{Duration, Instant};

use minhp::Board;
use minhp_check::fix::{BUDGET, Interpreted, Interpreter, Search};
use minhp_check::report::{Report, Venue};
use minhp_check::source::{Argument, lexicons};
use minhp_check::{
    Attempt, Crash, Examiner, Finding, Limits, Listing, Reply, Role, Runner, SourceLine, Subject,
    TimeLimit, Verdict, blamed_frame,
};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

const WIDTH: usize = 80;
/// Each call into Python starts a thread, so small boards go together, up to this many cells.
const CELLS_AT_ONCE: usize = 1000;

/// The `Calls` of `_calls.py`.
struct Calls<'py> {
    object: Bound<'py, PyAny>,
    listing: &'py Listing,
    started: Instant,
}

/// The `Call` of `_stoppable.py`.
#[derive(FromPyObject)]
struct Call {
    answer: Option<String>,
    traceback: Option<String>,
    lines: Vec<usize>,
    printed: String,
    seconds: f64,
}

impl Calls<'_> {
    fn call(&self, method: &str, boards: &[Board<'_>], limit: TimeLimit) -> PyResult<Vec<Attempt>> {
        let rows: Vec<Vec<_>> = boards.iter().map(|board| board.iter_rows().collect()).collect();
        let limit = limit.of(&boards[0]);
        let calls: Vec<Call> =
            self.object.call_method1(method, (rows, limit.as_secs_f64()))?.extract()?;
        let attempt = |Call { answer, traceback, lines, printed, seconds }| {
            let reply = match (answer, traceback) {
                (Some(answer), _) => Reply::from_answer(&answer),
                (_, Some(log)) => {
                    let place =
                        blamed_frame(&lines, &log).and_then(|line| self.listing.get(line)).cloned();
                    Reply::Crash(Crash {
                        cause: "it raised an exception".into(),
                        log,
                        place,
                        ..Crash::default()
                    })
                }
                _ => Reply::Timeout(limit),
            };
            Attempt { reply, printed, time: Duration::from_secs_f64(seconds) }
        };
        Ok(calls.into_iter().map(attempt).collect())
    }
}

impl Interpreter for Calls<'_> {
    fn take_up(&mut self, text: &str, _: bool) -> PyResult<()> {
        self.object.call_method1("take_up", (text,)).map(drop)
    }
}

impl Runner for Calls<'_> {
    type Error = PyErr;

    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn reply_quickly(&mut self, boards: &[Board<'_>], limit: TimeLimit) -> PyResult<Vec<Attempt>> {
        let mut cells = 0;
        let together = boards.iter().take_while(|board| {
            cells += board.cells().len();
            cells <= CELLS_AT_ONCE
        });
        self.call("answer", &boards[..together.count().max(1)], limit)
    }

    /// There is only the one process, and the earlier boards have been through it already.
    fn run_fresh(&mut self, boards: &[Board<'_>], limit: TimeLimit) -> PyResult<Option<Attempt>> {
        Ok(self.call("answer", &boards[boards.len() - 1..], limit)?.pop())
    }

    fn watch(&mut self, board: &Board<'_>, limit: TimeLimit) -> PyResult<Option<String>> {
        let attempt = self.call("watch", std::slice::from_ref(board), limit)?.pop();
        Ok(attempt
            .and_then(|it| if let Reply::Other(record) = it.reply { Some(record) } else { None }))
    }
}

/// What each parameter with these names gets, if they are a board with or without its sizes.
#[pyfunction]
pub fn arguments_for(names: Vec<String>) -> Option<Vec<&'static str>> {
    let arguments = Argument::for_names(names.iter().map(String::as_str))?;
    Some(arguments.into_iter().map(Argument::name).collect())
}

/// Gives the report as JSON and as text.
#[pyfunction]
pub fn check(
    calls: Bound<'_, PyAny>,
    limits: Option<&str>,
    seed: u64,
    timeout: Option<Duration>,
    looks_for_fix: bool,
) -> PyResult<(String, String)> {
    let chosen = limits.map(str::parse).transpose();
    let chosen =
        chosen.map_err(|cause: String| PyValueError::new_err(format!("limits: {cause}")))?;
    let (name, file, lines): (String, String, Vec<(usize, String)>) =
        calls.call_method0("survey")?.extract()?;
    let limits = chosen.or(Limits::of_function(&name)).unwrap_or(Limits::CODE360);
    let place = |(line, code)| {
        (line, SourceLine { file: file.clone(), line, code, ..SourceLine::default() })
    };
    let listing = &lines.into_iter().map(place).collect();
    let runner = &mut Calls { object: calls.clone(), listing, started: Instant::now() };
    let time_limit = timeout.map_or(TimeLimit::DEFAULT, TimeLimit::fixed);
    let mut verdict = Examiner {
        runner,
        limits,
        seed,
        time_limit,
        own_boards: &[],
        every_group: false,
        listing,
        progress: &|_| (),
    }
    .verdict()?;

    let heading = format!("Checked {name} within the {limits} limits.");
    let notes = match &verdict {
        Verdict::Failed(_) => calls.call_method0("notes")?.extract()?,
        _ => Vec::new(),
    };
    if let (Verdict::Failed(fault), true) = (&mut verdict, looks_for_fix) {
        let text: &String = &calls.call_method0("source")?.extract()?;
        Search {
            workshop: &mut Interpreted { interpreter: runner, text, limits, seed, time_limit },
            text,
            lexicon: &lexicons::PYTHON,
            listing,
            idle_lines: &[],
            limits,
            budget: BUDGET,
            progress: &|_| (),
        }
        .mend(fault)?;
    }
    let finding = Finding {
        subject: Subject { description: name, limits, role: Role::Function, notes },
        verdict,
    };
    let report = Report::new(&finding);
    let text = report.text(Venue::Python, WIDTH);
    Ok((report.json().to_string(), format!("{heading}\n{}", anstream::adapter::strip_str(&text))))
}
