//! What is to be checked: a function, a whole program, or a command.

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use minhp::internal::{name_of, printable};

use crate::build::Build;
use crate::examine::{Examiner, Progress, Verdict};
use crate::languages::{LANGUAGES, Language, PYTHON};
use crate::runner::{FunctionRunner, Launch, ProgramRunner, Reply, Runner, TimeLimit};
use crate::source::{Entry, Missing, NAMES, Source};
use crate::{Error, Interrupt, Limits};

/// Far more than any judge takes.
const LONGEST_FILE: u64 = 1 << 20;

/// What is to be checked.
pub enum Solution {
    /// Source code.
    File(Box<SolutionFile>),
    /// A program and its arguments.
    Command(Vec<OsString>),
}

pub struct SolutionFile {
    name: String,
    language: &'static Language,
    source: Source,
    /// A whole program may have one too.
    entry: Option<Entry>,
    is_program: bool,
}

impl Solution {
    /// A program that is run as it is.
    pub fn command(words: Vec<OsString>) -> Result<Self, Error> {
        which::which(&words[0])
            .map_err(|_| Error::NoSuchCommand { program: name_of(words[0].as_ref()) })?;
        Ok(Self::Command(words))
    }

    /// Reads a file. `function` names the one to call.
    pub fn file(path: &Path, function: Option<&str>) -> Result<Self, Error> {
        let name = name_of(path);
        let language = Language::of(path).ok_or_else(|| {
            let extensions = LANGUAGES.iter().map(|language| language.extensions[0]).collect();
            Error::UnknownLanguage { file: name.clone(), extensions }
        })?;
        let text = read(path).map_err(|cause| Error::Unreadable { file: name.clone(), cause })?;
        let source = Source::new(text, &language.syntax);
        let entry = Entry::find(&source, function);
        // Templates often prepare to read input, and then never call the function themselves.
        let is_program = function.is_none()
            && source.reads_input()
            && entry.as_ref().map_or(true, |entry| entry.is_called);
        let entry = match entry {
            Err(missing) if !is_program => return Err(no_entry(&name, function, missing)),
            entry => entry.ok(),
        };
        Ok(Self::File(Box::new(SolutionFile { name, language, source, entry, is_program })))
    }

    /// Whether it reads the boards itself.
    pub fn is_program(&self) -> bool {
        !matches!(self, Self::File(file) if !file.is_program)
    }

    /// Whether it is a file of Python.
    pub fn is_python(&self) -> bool {
        matches!(self, Self::File(file) if file.language.name == PYTHON.name)
    }

    /// The name of the function that a judge would call, even within a whole program.
    pub fn function(&self) -> Option<&str> {
        self.entry().map(|entry| &*entry.name)
    }

    /// The limits of the judge that it seems to be written for.
    pub fn usual_limits(&self) -> Limits {
        if self.entry().is_some_and(Entry::is_leetcodes) {
            Limits::LEETCODE
        } else {
            Limits::CODE360
        }
    }

    fn entry(&self) -> Option<&Entry> {
        if let Self::File(file) = self { file.entry.as_ref() } else { None }
    }

    /// A phrase for it.
    pub fn description(&self) -> String {
        match (self, self.function().filter(|_| !self.is_program())) {
            (Self::File(file), Some(function)) => format!("{function} in {}", file.name),
            (Self::File(file), None) => format!("the whole program {}", file.name),
            (Self::Command(words), _) => {
                let words: Vec<_> = words.iter().map(|word| word.to_string_lossy()).collect();
                format!("`{}`", printable(&words.join(" ")))
            }
        }
    }

    /// Builds the solution and runs the suite. No process or folder outlives the call.
    pub fn check(
        &self,
        limits: Limits,
        seed: u64,
        time_limit: TimeLimit,
        progress: Progress<'_>,
    ) -> Result<Verdict, Error> {
        let interrupt = &Interrupt::watch()?;
        progress("building");

        let run_suite = |launch| {
            let runner: &mut dyn Runner = if self.is_program() {
                &mut ProgramRunner::new(launch, interrupt)
            } else {
                &mut FunctionRunner::new(launch, interrupt)
            };
            Examiner { runner, limits, time_limit, progress }.run_suite(seed)
        };
        let file = match self {
            Self::Command(words) => {
                return run_suite(Launch {
                    words: words.clone(),
                    deep_stack: true,
                    ..Launch::default()
                });
            }
            Self::File(file) => file,
        };
        let entry = file.entry.as_ref().filter(|_| !file.is_program);
        let build = match Build::of(&file.name, file.language, &file.source, entry, interrupt)? {
            Ok(build) => build,
            Err(messages) => return Ok(Verdict::CompileError(messages)),
        };
        let mut verdict = run_suite(build.run())?;
        if let Verdict::Failed(fault) = &mut verdict {
            // With no answer at all, it may be the runtime that cannot start.
            if fault.passed == 0 && !fault.attempt.reply.is_answer() {
                Build::try_toolchain(file.language, interrupt)?;
            }
            if let Reply::Crash(status, log) = &mut fault.attempt.reply {
                *log = build.crash_message(*status, log);
            }
        }
        Ok(verdict)
    }
}

/// The file as plain UTF-8, however an editor or a web page left it.
fn read(path: &Path) -> std::io::Result<String> {
    let mut bytes = Vec::new();
    if File::open(path)?.take(LONGEST_FILE + 1).read_to_end(&mut bytes)? as u64 > LONGEST_FILE {
        return Err(std::io::Error::other("it is over 1 MiB, which is too long for a solution"));
    }
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&Vec::from_iter(bytes.as_chunks().0.iter().copied().map(unit)))
    };
    let text = match bytes[..] {
        [0xff, 0xfe, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] => utf16(u16::from_be_bytes),
        _ => String::from_utf8_lossy(&bytes).into_owned(),
    };
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\u{a0}', " "))
}

fn no_entry(file: &str, chosen: Option<&str>, missing: Missing) -> Error {
    let file = file.into();
    match (missing, chosen) {
        (Missing::OnlyHelpers(function), _) => Error::UnfitFunction { file, function },
        (Missing::NoSuchName, Some(name)) => {
            Error::NoSuchFunction { file, function: printable(name) }
        }
        (Missing::NoSuchName, None) => Error::NothingToCall { file, names: NAMES.into() },
    }
}
