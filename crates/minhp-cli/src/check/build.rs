//! Building a solution with the user's own toolchain, in a temporary folder.

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::time::Duration;

use regex_lite::Captures;
use tempfile::TempDir;

use super::Interrupt;
use super::entry::Entry;
use super::languages::{Language, Plan, Toolchain};
use super::process::{Launch, Process, Stdout, Waited};
use super::source::{Source, regex};
use crate::failure::Failure;

const BUILD_LIMIT: Duration = Duration::from_secs(120);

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
        language: &Language,
        source: &Source,
        entry: Option<&Entry>,
        interrupt: &Interrupt,
    ) -> Result<Result<Self, String>, Failure> {
        let toolchain = find_toolchain(language, interrupt)?;
        let plan = || (language.plan)(source, entry, toolchain);
        let workshop = Self::new(name, plan())?;
        let Some(messages) = workshop.compile(None, interrupt)? else { return Ok(Ok(workshop)) };
        if let Some(flag) = workshop.plan.fallback_flag
            && workshop.compile(Some(flag), interrupt)?.is_none()
        {
            return Ok(Ok(workshop));
        }
        // An unclosed bracket swallows the lines that were added, and the blame would fall on them.
        if !workshop.plan.call.is_empty() && !source.is_balanced() {
            let alone = Self::new(name, Plan { call: String::new(), ..plan() })?;
            return Ok(Err(alone.compile(None, interrupt)?.unwrap_or(messages)));
        }
        Ok(Err(messages))
    }

    fn new(name: &str, plan: Plan) -> Result<Self, Failure> {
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
        let folder = lay_out().map_err(|error| {
            Failure::new(format_args!("cannot make a temporary folder: {error}"))
        })?;
        Ok(Self { folder, plan, name: name.into() })
    }

    /// The compiler's messages, if it fails.
    fn compile(
        &self,
        flag: Option<&str>,
        interrupt: &Interrupt,
    ) -> Result<Option<String>, Failure> {
        let mut launch = self.launch(&self.plan.build);
        launch.words.extend(flag.map(OsString::from));
        let (succeeded, log) = run_to_end(&launch, interrupt)?;
        Ok((!succeeded).then(|| self.in_users_terms(&log)))
    }

    pub fn run(&self) -> Launch {
        self.launch(&self.plan.run)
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
        }
    }

    /// Makes a message speak of the user's file, and not of our copy.
    pub fn in_users_terms(&self, message: &str) -> String {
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

fn find_toolchain<'a>(
    language: &'a Language,
    interrupt: &Interrupt,
) -> Result<&'a Toolchain, Failure> {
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
    Err(Failure::new(format_args!(
        "found nothing on the PATH to build {} with: install {}",
        language.name, language.install
    )))
}

/// Whether a tool succeeds, and what it prints.
fn run_to_end(launch: &Launch, interrupt: &Interrupt) -> Result<(bool, String), Failure> {
    let mut process = Process::start(launch, Stdout::Log, interrupt)?;
    process.close_input();
    Ok(match process.wait(BUILD_LIMIT, |_| false)? {
        Waited::Exited(status) => (status.success(), String::from_utf8_lossy(&process.log).into()),
        _ => (false, format!("the compiler was stopped after {} s", BUILD_LIMIT.as_secs())),
    })
}
