//! Printing one check as it goes: what is checked, then the verdict, and then the fix.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::time::Duration;

use indicatif::ProgressBar;
use minhp_check::report::{Report, Venue};
use minhp_run::{Finding, Progress, Subject};
use serde_json::Value;

use crate::failure::{Failure, note};
use crate::output::{self, name_of};

pub struct Reporter<'a> {
    is_json: bool,
    shows_fix: bool,
    save: Option<&'a Path>,
    /// It only draws on a terminal.
    spinner: ProgressBar,
    state: RefCell<State>,
}

#[derive(Default)]
struct State {
    /// The verdict as JSON, once it is known.
    verdict: Option<Value>,
    /// The name of the file that holds the failing board.
    saved: Option<String>,
    /// The first thing that could not be written. The rest is still printed.
    error: Option<Failure>,
}

impl<'a> Reporter<'a> {
    pub fn new(is_json: bool, shows_fix: bool, save: Option<&'a Path>) -> Self {
        let spinner = ProgressBar::new_spinner();
        if !spinner.is_hidden() {
            spinner.enable_steady_tick(Duration::from_millis(100));
        }
        Self { is_json, shows_fix, save, spinner, state: RefCell::default() }
    }

    pub fn show_progress(&self, progress: Progress<'_>) {
        match progress {
            Progress::Step(step) => self.spinner.set_message(step.to_owned()),
            Progress::Failed(finding) => self.spinner.suspend(|| self.print_verdict(finding)),
            Progress::Identified(Subject { description, limits, .. }) => {
                self.spinner.suspend(|| {
                    let subject = format!("{description} within the {limits} limits");
                    if self.is_json {
                        note(format_args!("checking {subject}"));
                    }
                    self.print(&format!("Checking {subject}.\n"));
                })
            }
        }
    }

    /// With no finding, a verdict that came before the search for a fix still stands.
    pub fn finish(self, finding: Option<&Finding>) -> Result<(), Failure> {
        self.spinner.finish_and_clear();
        if let Some(finding) = finding {
            if self.state.borrow().verdict.is_none() {
                self.print_verdict(finding);
            }
            let report = Report { shows_fix: self.shows_fix, ..Report::new(finding) };
            let saved = self.state.borrow_mut().saved.take();
            let closing =
                report.closing(Venue::Command { saved: saved.as_deref(), is_feedback: false });
            if !closing.is_empty() {
                self.print(&format!("\n{}", report.set_out(closing, output::width())));
            }
            self.state.borrow_mut().verdict = Some(report.json());
        }
        let State { verdict, error, .. } = self.state.into_inner();
        let verdict = verdict.filter(|_| self.is_json);
        let printed = verdict.map_or(Ok(()), |json| output::print(|out| writeln!(out, "{json}")));
        error.map_or(printed, Err)
    }

    /// Saves the board and prints the verdict.
    fn print_verdict(&self, finding: &Finding) {
        let report = Report::new(finding);
        let is_needed = !self.is_json && report.is_too_large_to_print();
        let path = self.save.map(Path::to_owned).or_else(|| is_needed.then(unused_name));
        let mut state = self.state.borrow_mut();
        if let Some((path, input)) = path.zip(report.input()) {
            match output::save(&path, &input) {
                Ok(()) => state.saved = Some(name_of(&path)),
                Err(failure) => state.error = Some(failure),
            }
        }
        state.verdict = Some(report.json());
        drop(state);
        self.print(&report.set_out(
            report.opening(Venue::Command { saved: None, is_feedback: false }),
            output::width(),
        ));
    }

    fn print(&self, text: &str) {
        if !self.is_json
            && let Err(failure) = output::print_styled(text)
        {
            self.state.borrow_mut().error.get_or_insert(failure);
        }
    }
}

fn unused_name() -> PathBuf {
    (1..)
        .map(|number| PathBuf::from(format!("minhp-failure-{number}.txt")))
        .find(|path| path.symlink_metadata().is_err())
        .expect("there are more numbers than files")
}
