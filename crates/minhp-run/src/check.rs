//! One check from start to end: building, finding out what the solution is, and examining it.

use std::sync::Arc;
use std::time::Duration;

use minhp::Board;
use minhp_check::fix::Search;
use minhp_check::{Examiner, Finding, FixOutcome, Listing, Role, Subject, Verdict};

use crate::build::{Build, Builder, Refusal, Target};
use crate::identify::{Identifier, Identity};
use crate::languages::sanitizer;
use crate::runner::{
    FunctionRunner, Launch, ProgramRunner, Purpose, Reply, Runner, Scratch, TimeLimit,
};
use crate::sandbox::{Grants, denial};
use crate::siblings::Files;
use crate::solution::{Solution, SolutionKind};
use crate::source::{FunctionSurvey, has_known_stem, words};
use crate::workshop::{BatchWorkshop, Screener};
use crate::{Conditions, Error, Interrupt, Limits, memory_cap};

/// How to check solutions.
pub struct Check<'a> {
    /// `None` takes those of the judge that the solution seems to be written for.
    pub limits: Option<Limits>,
    /// Chooses the suite's boards.
    pub seed: u64,
    /// The time for each board. `None` allows 5 s, and more for large boards.
    pub timeout: Option<Duration>,
    /// The user's own boards, which come before the suite.
    pub boards: &'a [Board<'static>],
    /// Whether long and large boards are run after a failure too, as marks need.
    pub every_group: bool,
    /// How long to look for a fix after a failure, if at all.
    pub fix_budget: Option<Duration>,
    /// Its share of the machine.
    pub conditions: Conditions,
    /// Is told how the check is going.
    pub progress: &'a dyn Fn(Progress<'_>),
}

/// How a check is going.
pub enum Progress<'a> {
    /// It is now known what is being checked. This comes once, before any verdict.
    Identified(&'a Subject),
    /// The solution has failed, and the search for a fix begins.
    Failed(&'a Finding),
    /// What the check is busy with, in a few words.
    Step(&'a str),
}

impl Check<'_> {
    /// Builds the solution and runs the suite. No process or folder outlives the call.
    pub fn run(&self, solution: &Solution) -> Result<Finding, Error> {
        memory_cap::make_room(self.boards)?;
        let finding = Interrupt::under(self.conditions, |interrupt| {
            let step = &|step: &str| (self.progress)(Progress::Step(step));
            let (limits, time_limit) = (self.limits, self.time_limit());
            let identifier = Identifier { limits, time_limit, step, interrupt };
            match &solution.kind {
                SolutionKind::File { files, function } => {
                    let check =
                        if solution.may_stand_in { Self::file_or_sibling } else { Self::file };
                    check(self, files, function.as_deref(), &identifier)
                }
                SolutionKind::Command(words) => {
                    let access = self
                        .conditions
                        .is_confined
                        .then(|| Arc::new(Grants::for_command(words).resolved()));
                    let scratch = Scratch::new([])?.confined(access);
                    let launch = scratch.launch(&[String::new()], &[]);
                    let launch = Launch {
                        words: words.clone(),
                        folder: None,
                        purpose: Purpose::Solution,
                        ..launch
                    };
                    let habits = identifier.habits(&launch)?;
                    let subject = identifier.program(solution.name.clone(), None, &habits);
                    self.announce(&subject)?;
                    let verdict = self.examine(&subject, launch, &Listing::new(), interrupt)?;
                    Ok(Finding { subject, verdict })
                }
            }
        });
        let finding = if self.conditions.is_confined { with_denial(finding) } else { finding }?;
        memory_cap::rule_out(&finding.verdict, &solution.name)?;
        Ok(finding)
    }

    /// A file that only runs examples stands for the sibling that has the function.
    fn file_or_sibling(
        &self,
        files: &Files,
        wanted: Option<&str>,
        identifier: &Identifier<'_>,
    ) -> Result<Finding, Error> {
        let is_absent = |result: &Result<_, _>| {
            matches!(result, Err(Error::NothingToCall { .. } | Error::NoSuchFunction { .. }))
        };
        let own = self.file(files, wanted, identifier);
        if !is_absent(&own) {
            return own;
        }
        (files.siblings().iter())
            .filter(|sibling| wanted.is_some() || words(&sibling.source.code).any(has_known_stem))
            .map(|sibling| {
                self.file(&Files::new(sibling.clone(), files.home.clone()), wanted, identifier)
            })
            .find(|result| !is_absent(result))
            .unwrap_or(own)
    }

    fn file(
        &self,
        files: &Files,
        wanted: Option<&str>,
        identifier: &Identifier<'_>,
    ) -> Result<Finding, Error> {
        let (document, interrupt) = (&files.main, identifier.interrupt);
        (identifier.step)("building");
        let builder = Builder::new(files, interrupt)?;
        let survey = match builder.survey()? {
            Ok(survey) => survey,
            Err(refusal) => {
                let judge = words(&document.source.code).find_map(Limits::of_function);
                let limits = self.limits.or(judge).unwrap_or(Limits::CODE360);
                let (description, notes) = (document.name.clone(), Vec::new());
                let subject = Subject { description, limits, role: Role::Function, notes };
                return self.refuse(&builder, subject, refusal);
            }
        };
        let Identity { mut subject, target, built } = identifier.file(&builder, &survey, wanted)?;
        let build = match built {
            Ok(build) => build,
            Err(refusal) => return self.refuse(&builder, subject, refusal),
        };
        self.announce(&subject)?;
        let mut verdict = self.examine(&subject, build.launch(), &document.listing(), interrupt)?;
        let Verdict::Failed(fault) = &mut verdict else { return Ok(Finding { subject, verdict }) };
        build.explain(fault)?;
        if let Some(reason) = survey.doubt.clone() {
            return Err(Error::Excused { reason });
        }
        let has_run = match &fault.attempt.reply {
            Reply::Crash(crash) => crash.place.is_some(),
            reply => reply.is_answer(),
        };
        // With no sign of the solution's own code, it may be the runtime that cannot start.
        if fault.passed == 0 && !has_run {
            builder.prove_toolchain()?;
        }
        if let Reply::Crash(crash) = &fault.attempt.reply
            && let Some(leniency) = sanitizer::leniency(crash, self.is_judge_unchecked(&subject))
            && let Ok(lenient) = builder.build(Target { leniency, ..target })?
        {
            let second = self.examine(&subject, lenient.launch(), &Listing::new(), interrupt)?;
            if matches!(second, Verdict::Accepted { .. }) {
                subject.notes.push(sanitizer::warning(crash));
                return Ok(Finding { subject, verdict: second });
            }
        }
        let mut finding = Finding { subject, verdict };
        memory_cap::rule_out(&finding.verdict, &document.name)?;
        self.mend(&mut finding, (&builder, &build, target), &survey, interrupt)?;
        Ok(finding)
    }

    fn mend(
        &self,
        finding: &mut Finding,
        (builder, build, target): (&Builder<'_>, &Build<'_>, Target<'_>),
        survey: &FunctionSurvey,
        interrupt: &Interrupt,
    ) -> Result<(), Error> {
        let Some(budget) = self.fix_budget else { return Ok(()) };
        (self.progress)(Progress::Failed(finding));
        let Finding { subject, verdict: Verdict::Failed(fault) } = finding else { return Ok(()) };
        let (subject, document) = (&*subject, &builder.files.main);
        let run_suite = &|launch| {
            self.with_examiner(subject, launch, &Listing::new(), interrupt, |examiner| {
                Examiner { progress: &|_| (), runner: examiner.runner, ..examiner }.trial()
            })
        };
        let is_crash = matches!(fault.attempt.reply, Reply::Crash(_));
        Search {
            workshop: &mut BatchWorkshop {
                screener: Screener { builder, build, target, subject, is_crash, interrupt },
                run_suite,
            },
            text: &document.source.text,
            lexicon: document.source.syntax.lexicon,
            listing: &document.listing(),
            idle_lines: &target.entry.map(|entry| survey.idle_lines(entry)).unwrap_or_default(),
            limits: subject.limits,
            budget,
            progress: &|step| (self.progress)(Progress::Step(step)),
        }
        .mend(fault)?;
        if let FixOutcome::Found(steps) = &mut fault.fix {
            steps.iter_mut().for_each(|step| document.as_written(step));
        }
        Ok(())
    }

    /// Whether the judge is known to run no sanitizer. A function's may be LeetCode, which does.
    fn is_judge_unchecked(&self, subject: &Subject) -> bool {
        let is_guess = self.limits.is_none()
            && subject.limits == Limits::CODE360
            && matches!(subject.role, Role::Function);
        subject.limits != Limits::LEETCODE && !is_guess
    }

    fn refuse(
        &self,
        builder: &Builder<'_>,
        subject: Subject,
        refusal: Refusal,
    ) -> Result<Finding, Error> {
        builder.prove_toolchain()?;
        match refusal {
            Refusal::NoVerdict(error) => Err(error),
            Refusal::CompileError(messages) => {
                (self.progress)(Progress::Identified(&subject));
                Ok(Finding { subject, verdict: Verdict::CompileError(messages) })
            }
        }
    }

    /// Says what is being checked, if the user's own boards are fit for it.
    fn announce(&self, subject: &Subject) -> Result<(), Error> {
        let limits = subject.limits;
        for (number, board) in (1..).zip(self.boards) {
            if let Some(cause) = limits.broken_promise(board) {
                let wider = Limits::spelt_to_allow(self.boards);
                return Err(Error::BoardOutsideLimits {
                    number,
                    limits: limits.name,
                    cause,
                    wider,
                });
            }
        }
        (self.progress)(Progress::Identified(subject));
        Ok(())
    }

    fn examine(
        &self,
        subject: &Subject,
        launch: Launch,
        listing: &Listing,
        interrupt: &Interrupt,
    ) -> Result<Verdict, Error> {
        self.with_examiner(subject, launch, listing, interrupt, |mut examiner| match subject.role {
            Role::Program { format, .. } if self.limits.is_none() => {
                examiner.verdict_for_any_judge(format)
            }
            _ => examiner.verdict(),
        })
    }

    fn with_examiner<T>(
        &self,
        subject: &Subject,
        launch: Launch,
        listing: &Listing,
        interrupt: &Interrupt,
        work: impl FnOnce(Examiner<'_, Error>) -> T,
    ) -> T {
        let launch = launch.with("MINHP_LONGEST_SIDE", subject.limits.longest_side.to_string());
        let runner: &mut dyn Runner<Error = Error> = match subject.role {
            Role::Function => &mut FunctionRunner::new(launch, interrupt),
            Role::Program { format, .. } => {
                &mut ProgramRunner::new(launch, format, subject.limits, interrupt)
            }
        };
        work(Examiner {
            runner,
            limits: subject.limits,
            seed: self.seed,
            time_limit: self.time_limit(),
            own_boards: self.boards,
            every_group: self.every_group,
            listing,
            progress: &|step| (self.progress)(Progress::Step(step)),
        })
    }

    fn time_limit(&self) -> TimeLimit {
        self.timeout.map_or(TimeLimit::DEFAULT, TimeLimit::fixed)
    }
}

/// Says so if the sandbox seems to be the cause of a failure.
fn with_denial(outcome: Result<Finding, Error>) -> Result<Finding, Error> {
    let mut finding = outcome.map_err(|error| match denial(&error.to_string()) {
        Some(denial) if !matches!(error, Error::System { .. }) => {
            Error::Denied { error: error.into(), denial }
        }
        _ => error,
    })?;
    finding.subject.notes.extend(match &finding.verdict {
        Verdict::Accepted { .. } => None,
        Verdict::CompileError(messages) => denial(messages),
        Verdict::Failed(fault) => match &fault.attempt.reply {
            Reply::Crash(crash) => denial(&crash.log),
            _ => denial(&fault.attempt.printed),
        },
    });
    Ok(finding)
}
