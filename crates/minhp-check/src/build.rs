//! Building a solution with the user's own toolchain, in a temporary folder.

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::process::ExitStatus;
use std::time::Duration;

use minhp::Board;
use regex_lite::Captures;
use tempfile::TempDir;

use crate::error::Error;
use crate::interrupt::Interrupt;
use crate::languages::{Language, Recipe, Toolchain};
use crate::runner::{FunctionRunner, Launch, Process, Reply, Runner, Stdout, TimeLimit, Waited};
use crate::source::{Entry, Source, regex};
use crate::wording;

const BUILD_LIMIT: Duration = Duration::from_secs(60);

/// A solution laid out in a folder, which is removed when this is dropped.
pub struct Build {
    folder: TempDir,
    recipe: Recipe,
    /// The name by which the user knows the file.
    name: String,
}

impl Build {
    /// Builds the solution, or gives the compiler's messages.
    pub fn of(
        name: &str,
        language: &'static Language,
        source: &Source,
        entry: Option<&Entry>,
        interrupt: &Interrupt,
    ) -> Result<Result<Self, String>, Error> {
        let toolchain = find_toolchain(language, interrupt)?;
        let recipe = || (language.recipe)(source, entry, toolchain);
        let build = Self::new(name, recipe())?;
        let Some(messages) = build.compile(None, interrupt)? else { return Ok(Ok(build)) };
        if let Some(flag) = build.recipe.fallback_flag
            && build.compile(Some(flag), interrupt)?.is_none()
        {
            return Ok(Ok(build));
        }
        Self::sample(language, toolchain, interrupt)?;
        let note = build.recipe.compile_note;
        // An unclosed bracket swallows the lines that were added, and the blame would fall on them.
        if !build.recipe.call.is_empty() && !source.is_balanced() {
            let alone = Self::new(name, Recipe { call: String::new(), ..recipe() })?;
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
        let sample = Self::new(&name, (language.recipe)(&source, entry.as_ref(), toolchain))?;
        match sample.compile(None, interrupt)? {
            None => Ok(sample),
            Some(messages) => Err(unusable(language, "build", &messages)),
        }
    }

    /// Fails unless the toolchain can build and run the language's sample.
    pub fn try_toolchain(language: &'static Language, interrupt: &Interrupt) -> Result<(), Error> {
        let sample = Self::sample(language, find_toolchain(language, interrupt)?, interrupt)?;
        let board = Board::from_rows(vec![vec![0]]).expect("one cell is a board");
        let run =
            FunctionRunner::new(sample.run(), interrupt).run_fresh(&[board], TimeLimit::DEFAULT)?;
        let messages = match run.map(|run| run.reply) {
            Some(Reply::Crash(status, log)) => {
                sample.in_users_terms(&log) + &wording::ending(status)
            }
            Some(Reply::Timeout(limit)) => format!("it was stopped after {} s", limit.as_secs()),
            _ => return Ok(()),
        };
        Err(unusable(language, "run", &messages))
    }

    fn new(name: &str, recipe: Recipe) -> Result<Self, Error> {
        let lay_out = || {
            let folder = tempfile::Builder::new().prefix("minhp-").tempdir()?;
            let (copy, text) = &recipe.solution;
            let text =
                if recipe.call.is_empty() { text } else { &format!("{text}\n\n{}", recipe.call) };
            let support = recipe.support.iter().map(|(file, text)| (*file, text));
            for (file, text) in support.chain([(&**copy, text)]) {
                let path = folder.path().join(file);
                fs::create_dir_all(path.parent().unwrap_or(folder.path()))?;
                fs::write(path, text)?;
            }
            Ok::<_, std::io::Error>(folder)
        };
        let folder = lay_out().map_err(Error::system("make a temporary folder"))?;
        Ok(Self { folder, recipe, name: name.into() })
    }

    /// The compiler's messages, if it fails.
    fn compile(&self, flag: Option<&str>, interrupt: &Interrupt) -> Result<Option<String>, Error> {
        let mut launch = self.launch(&self.recipe.build);
        launch.words.extend(flag.map(OsString::from));
        let (succeeded, log) = run_to_end(&launch, interrupt)?;
        Ok((!succeeded).then(|| self.in_users_terms(&log)))
    }

    pub fn run(&self) -> Launch {
        Launch { deep_stack: true, ..self.launch(&self.recipe.run) }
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
            self.recipe.environment.iter().map(|&(variable, value)| (variable, value.into()));
        Launch {
            words,
            folder: Some(folder.into()),
            environment: others.chain(temporary).collect(),
            deep_stack: false,
        }
    }

    /// What to show of a solution that ended with `status` and left `log`.
    pub fn crash_message(&self, status: ExitStatus, log: &str) -> String {
        self.in_users_terms(log) + if is_trap(status) { self.recipe.trap_note } else { "" }
    }

    /// Makes a message speak of the user's file, and not of our copy.
    fn in_users_terms(&self, message: &str) -> String {
        let path = self.folder.path().to_string_lossy();
        let folder = self.folder.path().file_name().unwrap_or_default().to_string_lossy();
        let [path, folder, copy] =
            [&*path, &folder, &self.recipe.solution.0].map(regex_lite::escape);
        // Tools also write the folder as a URL, or with its links resolved.
        let in_folder = format!(r#"(?:{path}|[^\s"(\[]*{folder})[/\\]"#);
        let message = regex(&format!(r" \[{in_folder}\w+\.csproj\]")).replace_all(message, "");
        let message = regex(&format!(r"(?:{in_folder})?\b{copy}\b"))
            .replace_all(&message, |_: &Captures| self.name.clone());
        let (hidden, prefix) = (self.recipe.hidden_lines.map(regex), self.recipe.prefix);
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

fn unusable(language: &Language, step: &'static str, messages: &str) -> Error {
    let messages = wording::quote(messages).trim_end().into();
    Error::BrokenToolchain { language: language.name, step, messages }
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
    Err(Error::NoToolchain { language: language.name, install: language.install })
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
