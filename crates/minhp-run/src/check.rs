//! One check from start to end: building, finding out what the solution is, and examining it.

use std::time::Duration;

use minhp::{Board, Format};
use minhp_check::{Examiner, Finding, Listing, Role, Subject, Verdict};

use crate::build::{Build, Builder, Refusal};
use crate::runner::{
    FunctionRunner, Habits, Launch, ProgramRunner, Reading, Reply, Runner, TimeLimit, try_habits,
};
use crate::solution::{Kind, Solution, SourceFile, nothing_to_call};
use crate::source::Entry;
use crate::{Error, Interrupt, Limits, memory_cap};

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
    /// Is told how the check is going.
    pub progress: &'a dyn Fn(Progress<'_>),
}

/// How a check is going.
pub enum Progress<'a> {
    /// It is now known what is being checked. This comes once, before any verdict.
    Identified(&'a Subject),
    /// What the check is busy with, in a few words.
    Step(&'a str),
}

impl Check<'_> {
    /// Builds the solution and runs the suite. No process or folder outlives the call.
    pub fn run(&self, solution: &Solution) -> Result<Finding, Error> {
        memory_cap::make_room(self.boards)?;
        let finding = Interrupt::during(|interrupt| match &solution.kind {
            Kind::File(file) => self.file(&solution.name, file, interrupt),
            Kind::Command(words) => {
                let launch = Launch { words: words.clone(), deep_stack: true, ..Launch::default() };
                let habits = self.habits(&launch, interrupt)?;
                self.examine(self.program(solution.name.clone(), None, &habits), launch, interrupt)
            }
        })?;
        memory_cap::rule_out(&finding.verdict, &solution.name)?;
        Ok(finding)
    }

    fn file(&self, name: &str, file: &SourceFile, interrupt: &Interrupt) -> Result<Finding, Error> {
        (self.progress)(Progress::Step("building"));
        let builder = Builder::new(name, file.language, &file.source, interrupt)?;
        let (subject, built) = self.identify(name, file, &builder, interrupt)?;
        let build = match built {
            Ok(build) => build,
            Err(Refusal(messages)) => {
                builder.prove_toolchain()?;
                (self.progress)(Progress::Identified(&subject));
                return Ok(Finding { subject, verdict: Verdict::CompileError(messages) });
            }
        };
        let mut finding = self.examine(subject, build.launch(), interrupt)?;
        if let Verdict::Failed(fault) = &mut finding.verdict {
            build.explain(fault);
            let has_run = match &fault.attempt.reply {
                Reply::Crash(crash) => crash.log.contains(&format!("at {name}:")),
                reply => reply.is_answer(),
            };
            // With no sign of the solution's own code, it may be the runtime that cannot start.
            if fault.passed == 0 && !has_run {
                builder.prove_toolchain()?;
            }
        }
        Ok(finding)
    }

    /// Builds the file as a whole program if that turns out to read boards, and else as a function.
    fn identify(
        &self,
        name: &str,
        file: &SourceFile,
        builder: &Builder<'_>,
        interrupt: &Interrupt,
    ) -> Result<(Subject, Result<Build, Refusal>), Error> {
        let entry = file.entry.as_ref().ok();
        let program =
            |habits: &Habits| self.program(format!("the whole program {name}"), entry, habits);
        let mut main_failed = false;
        if file.may_be_program {
            match builder.build(None)? {
                Ok(build) => {
                    let habits = self.habits(&build.launch(), interrupt)?;
                    main_failed = habits.reading == Reading::Unknown;
                    let is_program = match habits.reading {
                        Reading::Boards => true,
                        // A template may read its input, and then leave the function to a judge.
                        Reading::Silently => entry.is_none_or(|entry| entry.is_called),
                        Reading::Idly | Reading::Unknown => entry.is_none(),
                        Reading::Nothing => false,
                    };
                    if is_program {
                        return Ok((program(&habits), Ok(build)));
                    }
                }
                // The function may still build, with what a judge supplies.
                Err(_) if entry.is_some() => {}
                Err(refusal) => return Ok((program(&Habits::usual(Format::Judge)), Err(refusal))),
            }
        }
        let entry = file.entry.as_ref().map_err(|missing| nothing_to_call(name, missing))?;
        let subject = Subject {
            description: format!("{} in {name}", entry.name),
            limits: self.limits.or(entry.judge()).unwrap_or(Limits::CODE360),
            role: Role::Function,
            notes: Vec::from_iter(main_failed.then(|| {
                "Only the function was checked. Run as a whole program, the file crashed or hung \
                 before it read any input."
                    .into()
            })),
        };
        Ok((subject, builder.build(Some(entry))?))
    }

    fn habits(&self, launch: &Launch, interrupt: &Interrupt) -> Result<Habits, Error> {
        (self.progress)(Progress::Step("trying how it reads its input"));
        let usual = self.limits.unwrap_or(Limits::CODE360).format;
        try_habits(launch, usual, self.time_limit(), interrupt)
    }

    fn program(&self, description: String, entry: Option<&Entry>, habits: &Habits) -> Subject {
        let Habits { format, is_certain, .. } = *habits;
        let widest = Limits::narrowest_first().into_iter().rfind(|limits| limits.format == format);
        let limits = self.limits.or(entry.and_then(Entry::judge)).or(widest);
        Subject {
            description,
            limits: limits.expect("some judge has each layout"),
            notes: Vec::new(),
            role: Role::Program {
                format,
                is_certain,
                function: entry.map(|entry| entry.name.clone()),
            },
        }
    }

    fn examine(
        &self,
        subject: Subject,
        launch: Launch,
        interrupt: &Interrupt,
    ) -> Result<Finding, Error> {
        let limits = subject.limits;
        for (number, board) in (1..).zip(self.boards) {
            if let Some(cause) = limits.broken_promise(board) {
                let wider = Limits::narrowest_first().into_iter().find(|wider| wider.allows(board));
                return Err(Error::BoardOutsideLimits {
                    number,
                    limits: limits.name,
                    cause,
                    wider: wider.map(|wider| wider.name),
                });
            }
        }
        (self.progress)(Progress::Identified(&subject));
        let runner: &mut dyn Runner<Error = Error> = match subject.role {
            Role::Function => &mut FunctionRunner::new(launch, interrupt),
            Role::Program { format, .. } => &mut ProgramRunner::new(launch, format, interrupt),
        };
        let mut examiner = Examiner {
            runner,
            limits,
            seed: self.seed,
            time_limit: self.time_limit(),
            own_boards: self.boards,
            every_group: false,
            listing: &Listing::new(),
            progress: &|step| (self.progress)(Progress::Step(step)),
        };
        let verdict = match subject.role {
            Role::Program { format, .. } if self.limits.is_none() => {
                examiner.verdict_for_any_judge(format)?
            }
            _ => examiner.verdict()?,
        };
        Ok(Finding { subject, verdict })
    }

    fn time_limit(&self) -> TimeLimit {
        self.timeout.map_or(TimeLimit::DEFAULT, TimeLimit::fixed)
    }
}
