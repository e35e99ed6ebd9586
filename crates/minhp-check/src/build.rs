//! Building a solution with the user's own toolchain, in a temporary folder.

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::process::ExitStatus;
use std::time::Duration;

use minhp::Board;
use regex_lite::Captures;
use tempfile::TempDir;

use super::entry::Entry;
use super::languages::{Language, Plan, Toolchain};
use super::process::{Launch, Process, Stdout, Waited};
use super::runner::{Function, Reply, Runner};
use super::source::{Source, regex};
use super::{Interrupt, TimeLimit, quoting};
use crate::Error;

const BUILD_LIMIT: Duration = Duration::from_secs(60);

/// A solution laid out in a folder, which is removed when this is dropped.
pub struct Workshop {
    folder: TempDir,
    plan: Plan,
    /// The name by which the user knows the file.
    name: String,
}

impl Workshop {
    /// Builds the solution, or gives the compiler's messages.
    pub fn build(
        name: &str,
        language: &'static Language,
        source: &Source,
        entry: Option<&Entry>,
        interrupt: &Interrupt,
    ) -> Result<Result<Self, String>, Error> {
        let toolchain = find_toolchain(language, interrupt)?;
        let plan = || (language.plan)(source, entry, toolchain);
        let workshop = Self::new(name, plan())?;
        let Some(messages) = workshop.compile(None, interrupt)? else { return Ok(Ok(workshop)) };
        if let Some(flag) = workshop.plan.fallback_flag
            && workshop.compile(Some(flag), interrupt)?.is_none()
        {
            return Ok(Ok(workshop));
        }
        Self::sample(language, toolchain, interrupt)?;
        let note = workshop.plan.compile_note;
        // An unclosed bracket swallows the lines that were added, and the blame would fall on them.
        if !workshop.plan.call.is_empty() && !source.is_balanced() {
            let alone = Self::new(name, Plan { call: String::new(), ..plan() })?;
            return Ok(Err(alone.compile(None, interrupt)?.unwrap_or(messages) + note));
        }
        Ok(Err(messages + note))
    }

    /// Builds the language's sample. If even that fails, the solution is not to blame.
    fn sample(
        language: &'static Language,
        toolchain: &Toolchain,
        interrupt: &Interrupt,
    ) -> Result<Self, Error> {
        let source = Source::new(language.sample.into(), &language.syntax);
        let entry = Entry::find(&source, None).ok();
        let name = format!("sample.{}", language.extensions[0]);
        let sample = Self::new(&name, (language.plan)(&source, entry.as_ref(), toolchain))?;
        match sample.compile(None, interrupt)? {
            None => Ok(sample),
            Some(messages) => Err(unusable(language, "build", &messages)),
        }
    }

    /// Fails unless the toolchain can build and run the language's sample.
    pub fn try_toolchain(language: &'static Language, interrupt: &Interrupt) -> Result<(), Error> {
        let sample = Self::sample(language, find_toolchain(language, interrupt)?, interrupt)?;
        let board = Board::from_rows(vec![vec![0]]).expect("one cell is a board");
        let run = Function::new(sample.run(), interrupt).fresh(&[board], TimeLimit::DEFAULT)?;
        let messages = match run.map(|run| run.reply) {
            Some(Reply::Crash(status, log)) => {
                sample.in_users_terms(&log) + &quoting::ending(status)
            }
            Some(Reply::Timeout(limit)) => format!("it was stopped after {} s", limit.as_secs()),
            _ => return Ok(()),
        };
        Err(unusable(language, "run", &messages))
    }

    fn new(name: &str, plan: Plan) -> Result<Self, Error> {
        let lay_out = || {
            let folder = tempfile::Builder::new().prefix("minhp-").tempdir()?;
            let (copy, text) = &plan.solution;
            let text =
                if plan.call.is_empty() { text } else { &format!("{text}\n\n{}", plan.call) };
            let support = plan.support.iter().map(|(file, text)| (*file, text));
            for (file, text) in support.chain([(&**copy, text)]) {
                let path = folder.path().join(file);
                fs::create_dir_all(path.parent().unwrap_or(folder.path()))?;
                fs::write(path, text)?;
            }
            Ok::<_, std::io::Error>(folder)
        };
        let folder = lay_out()
            .map_err(|error| Error::new(format_args!("cannot make a temporary folder: {error}")))?;
        Ok(Self { folder, plan, name: name.into() })
    }

    /// The compiler's messages, if it fails.
    fn compile(&self, flag: Option<&str>, interrupt: &Interrupt) -> Result<Option<String>, Error> {
        let mut launch = self.launch(&self.plan.build);
        launch.words.extend(flag.map(OsString::from));
        let (succeeded, log) = run_to_end(&launch, interrupt)?;
        Ok((!succeeded).then(|| self.in_users_terms(&log)))
    }

    pub fn run(&self) -> Launch {
        Launch { deep_stack: true, ..self.launch(&self.plan.run) }
    }

    fn launch(&self, words: &[String]) -> Launch {
        let folder = self.folder.path();
        let mut words: Vec<OsString> = words.iter().map(OsString::from).collect();
        if let Ok(built) = Path::new(&words[0]).strip_prefix(".") {
            words[0] = folder.join(built).into();
        }
        // Whatever a killed compiler leaves behind then goes with the folder.
        let temporary = ["TMPDIR", "TMP", "TEMP"].map(|variable| (variable, folder.into()));
        let others =
            self.plan.environment.iter().map(|&(variable, value)| (variable, value.into()));
        Launch {
            words,
            folder: Some(folder.into()),
            environment: others.chain(temporary).collect(),
            deep_stack: false,
        }
    }

    /// What to show of a solution that ended with `status` and left `log`.
    pub fn crash_message(&self, status: ExitStatus, log: &str) -> String {
        self.in_users_terms(log) + if is_trap(status) { self.plan.trap_note } else { "" }
    }

    /// Makes a message speak of the user's file, and not of our copy.
    fn in_users_terms(&self, message: &str) -> String {
        let path = self.folder.path().to_string_lossy();
        let folder = self.folder.path().file_name().unwrap_or_default().to_string_lossy();
        let [path, folder, copy] = [&*path, &folder, &self.plan.solution.0].map(regex_lite::escape);
        // Tools also write the folder as a URL, or with its links resolved.
        let in_folder = format!(r#"(?:{path}|[^\s"(\[]*{folder})[/\\]"#);
        let message = regex(&format!(r" \[{in_folder}\w+\.csproj\]")).replace_all(message, "");
        let message = regex(&format!(r"(?:{in_folder})?\b{copy}\b"))
            .replace_all(&message, |_: &Captures| self.name.clone());
        let (hidden, prefix) = (self.plan.hidden_lines.map(regex), self.plan.prefix);
        let (mut shown, mut after_prefix) = (String::new(), false);
        for line in
            message.lines().filter(|line| !hidden.as_ref().is_some_and(|h| h.is_match(line)))
        {
            // The caret under a quoted line moves with it.
            let extra = if after_prefix { &" ".repeat(prefix.len()) } else { prefix };
            shown += line.strip_prefix(extra).unwrap_or(line);
            shown.push('\n');
            after_prefix = line.starts_with(prefix);
        }
        shown
    }
}

#[cfg(unix)]
fn is_trap(status: ExitStatus) -> bool {
    use signal_hook::consts::{SIGILL, SIGTRAP};
    matches!(std::os::unix::process::ExitStatusExt::signal(&status), Some(SIGILL | SIGTRAP))
}

#[cfg(not(unix))]
fn is_trap(status: ExitStatus) -> bool {
    const ILLEGAL_INSTRUCTION: u32 = 0xC000_001D;
    status.code() == Some(ILLEGAL_INSTRUCTION.cast_signed())
}

fn unusable(language: &Language, step: &str, messages: &str) -> Error {
    Error::new(format_args!(
        "the {} toolchain cannot {step} even a one-line solution here, so there is no verdict. \
         Check its installation, and any cap on memory (ulimit -v).\n{}",
        language.name,
        quoting::quote(messages).trim_end()
    ))
}

fn find_toolchain<'a>(
    language: &'a Language,
    interrupt: &Interrupt,
) -> Result<&'a Toolchain, Error> {
    for toolchain in language.toolchains {
        let programs = toolchain.programs;
        let version =
            Launch { words: vec![programs[0].into(), "--version".into()], ..Launch::default() };
        if programs.iter().all(|program| which::which(program).is_ok())
            && (!toolchain.may_be_stub || run_to_end(&version, interrupt)?.0)
        {
            return Ok(toolchain);
        }
    }
    Err(Error::new(format_args!(
        "found nothing on the PATH to build {} with: install {}",
        language.name, language.install
    )))
}

/// Whether a tool succeeds, and what it prints.
fn run_to_end(launch: &Launch, interrupt: &Interrupt) -> Result<(bool, String), Error> {
    let mut process = Process::start(launch, Stdout::Log, interrupt)?;
    process.close_input();
    Ok(match process.wait(BUILD_LIMIT, |_| false)? {
        Waited::Exited(status) => (status.success(), String::from_utf8_lossy(&process.log).into()),
        _ => (false, format!("the compiler was stopped after {} s", BUILD_LIMIT.as_secs())),
    })
}
