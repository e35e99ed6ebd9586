//! Finding out whether a file is a whole program or a function, and which judge it is for.

use minhp::{Board, Format};
use minhp_check::{Role, Subject};

use crate::build::{Build, Builder, Refusal, Target};
use crate::code_file::CodeFile;
use crate::languages::cpp;
use crate::runner::{
    FunctionRunner, Habits, Launch, Reading, Reply, Runner, TimeLimit, try_habits,
};
use crate::solution::nothing_to_call;
use crate::source::{EntryPoint, FunctionSurvey, Likelihood};
use crate::{Error, Interrupt, Limits, wording};

const MAIN_FAILED: &str = "Only the function was checked. Run as a whole program, the file \
    crashed or hung before it read any input.";
const MAIN_DIFFERS: &str = "Only the function was checked. Run as a whole program, the file does \
    not read a judge's boards and print bare answers.";

/// Tries a solution out.
pub struct Identifier<'a> {
    /// Those that the user chose.
    pub limits: Option<Limits>,
    pub time_limit: TimeLimit,
    pub step: &'a dyn Fn(&str),
    pub interrupt: &'a Interrupt,
}

/// What a file turned out to be.
pub struct Identity<'a> {
    pub subject: Subject,
    pub target: Target<'a>,
    pub built: Result<Build<'a>, Refusal>,
}

impl Identifier<'_> {
    /// Builds the file as a whole program if that turns out to read boards, and else as a function.
    pub fn file<'a>(
        &self,
        builder: &Builder<'a>,
        survey: &'a FunctionSurvey,
        wanted: Option<&str>,
    ) -> Result<Identity<'a>, Error> {
        let document = &builder.files.main;
        let chosen = survey.choose(wanted);
        let entry = chosen.as_ref().ok().copied();
        let is_judges = entry.is_some_and(|entry| entry.likelihood < Likelihood::Plain);
        let stands_alone = is_judges && entry.is_some_and(|it| it.is_marked || !it.is_called);
        let mut notes = Vec::from_iter(document.note.clone());

        if wanted.is_none() && document.source.can_start() && !stands_alone {
            let built = builder.build(Target::default())?;
            let habits = match &built {
                Ok(build) => Some(self.habits(&build.launch())?),
                // The function may still build, with what a judge supplies.
                Err(_) if entry.is_some() => None,
                Err(_) => Some(Habits::usual(Format::Judge)),
            };
            if let Some(habits) = habits {
                let (is_program, note) = match habits.reading {
                    Reading::Boards => (habits.is_plain || !is_judges, Some(MAIN_DIFFERS)),
                    Reading::Prompting => (entry.is_none(), Some(MAIN_DIFFERS)),
                    // A template may read its input, and then leave the function to a judge.
                    Reading::Silently => (entry.is_none_or(|entry| entry.is_called), None),
                    Reading::Idly => (entry.is_none(), None),
                    Reading::Unknown => (entry.is_none(), Some(MAIN_FAILED)),
                    Reading::Nothing => (false, None),
                };
                if is_program {
                    let description = format!("the whole program {}", document.name);
                    let subject = Subject { notes, ..self.program(description, entry, &habits) };
                    return Ok(Identity { subject, target: Target::default(), built });
                }
                notes.extend(note.map(String::from));
            }
        }

        let entry = chosen.map_err(|missing| nothing_to_call(&document.name, wanted, missing))?;
        let may_cut = is_judges || entry.is_marked || wanted.is_some();
        let target = Target { entry: Some(entry), may_cut, ..Target::default() };
        let built = builder.build(target)?;
        let mut limits =
            self.limits.or(judge_of(document, survey, entry)).unwrap_or(Limits::CODE360);
        notes.extend(other_attempts(document, survey, entry));
        if let Ok(build) = &built {
            notes.extend(left_out(document, build));
            let may_narrow = self.limits.is_none() && entry.board_type().contains('[');
            if may_narrow && !self.holds(build, limits)? && self.holds(build, Limits::LEETCODE)? {
                notes.push(format!("The function's array is too small for the {limits} limits."));
                limits = Limits::LEETCODE;
            }
        }
        let description = format!("{} in {}", survey.label(entry), document.name);
        let subject = Subject { description, limits, role: Role::Function, notes };
        Ok(Identity { subject, target, built })
    }

    pub fn habits(&self, launch: &Launch) -> Result<Habits, Error> {
        (self.step)("trying how it reads its input");
        let usual = self.limits.unwrap_or(Limits::CODE360).format;
        try_habits(launch, usual, self.time_limit, self.interrupt)
    }

    pub fn program(
        &self,
        description: String,
        entry: Option<&EntryPoint>,
        habits: &Habits,
    ) -> Subject {
        let Habits { format, is_certain, .. } = *habits;
        let widest = Limits::narrowest_first().into_iter().rfind(|limits| limits.format == format);
        let function = entry.map(|entry| entry.name.clone());
        let limits = self.limits.or(function.as_deref().and_then(Limits::of_function)).or(widest);
        Subject {
            description,
            limits: limits.expect("some judge has each layout"),
            role: Role::Program { format, is_certain, function },
            notes: Vec::new(),
        }
    }

    /// Whether the harness can hand over this judge's longest row and longest column.
    fn holds(&self, build: &Build<'_>, limits: Limits) -> Result<bool, Error> {
        let side = limits.longest_side;
        for (rows, cols) in [(1, side), (side, 1)] {
            let board = Board::new(rows, cols, vec![0; side]).expect("the cells fill it");
            let mut runner = FunctionRunner::new(build.launch(), self.interrupt);
            if let Some(attempt) = runner.run_fresh(&[board], self.time_limit.brief())?
                && let Reply::Crash(crash) = attempt.reply
                && build.messages().fail_on_excuse(&crash.log).is_err()
            {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// InterviewBit's function has the name of LeetCode's, and is told from it by its class's absence.
fn judge_of(document: &CodeFile, survey: &FunctionSurvey, entry: &EntryPoint) -> Option<Limits> {
    let lacks_class = std::ptr::eq(document.language, &cpp::CPP)
        && cpp::declaration(&document.source, entry).is_some();
    survey
        .judge(entry)
        .map(|it| if it == Limits::LEETCODE && lacks_class { Limits::INTERVIEWBIT } else { it })
}

fn other_attempts(
    document: &CodeFile,
    survey: &FunctionSurvey,
    chosen: &EntryPoint,
) -> Option<String> {
    let others = survey.attempts().into_iter().filter(|other| other.place != chosen.place);
    let name =
        |it: &EntryPoint| format!("{} ({})", survey.label(it), document.line_in_words(it.line));
    let others: Vec<_> = others.map(name).collect();
    (!others.is_empty()).then(|| {
        format!(
            "Only {} was checked. With --function you can choose {}.",
            name(chosen),
            wording::listed(&others, "or")
        )
    })
}

fn left_out(document: &CodeFile, build: &Build<'_>) -> Option<String> {
    let mut lines: Vec<_> = build.left_out.iter().map(|part| part.lines.start).collect();
    lines.sort();
    lines.dedup();
    let places: Vec<_> = lines.into_iter().map(|line| document.line_in_words(line)).collect();
    (!places.is_empty()).then(|| {
        format!(
            "The file does not build here as it stands. It was checked without what starts at {}, \
             which the function does not need.",
            wording::listed(&places, "and")
        )
    })
}
