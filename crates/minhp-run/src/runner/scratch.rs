//! A temporary folder in which tools and solutions run.

use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;
use std::{fs, io};

use tempfile::TempDir;

use super::process::{LOG_END, Launch, Process, Purpose, Stdin, Stdout, Waited};
use crate::sandbox::Access;
use crate::{Error, Interrupt};

const TOOL_LIMIT: Duration = Duration::from_secs(60);

/// A folder of files, which is removed when this is dropped.
pub struct Scratch {
    folder: TempDir,
    /// What else its commands may read, if they are confined.
    access: Option<Arc<Access>>,
    /// How much is kept of each end of what they print.
    pub log_end: usize,
}

/// How a compiler or another tool ended.
pub struct Finished {
    pub succeeded: bool,
    /// All that it printed.
    pub log: String,
}

impl Scratch {
    /// Takes each file's name and text.
    pub fn new<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Result<Self, Error> {
        let lay_out = || -> io::Result<_> {
            let folder = tempfile::Builder::new().prefix("minhp-").tempdir()?;
            for (file, text) in files {
                let path = folder.path().join(file);
                fs::create_dir_all(path.parent().unwrap_or(folder.path()))?;
                fs::write(path, text)?;
            }
            Ok(Self { folder, access: None, log_end: LOG_END })
        };
        lay_out().map_err(Error::system("make a temporary folder"))
    }

    pub fn confined(self, access: Option<Arc<Access>>) -> Self {
        Self { access, ..self }
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// How to run a command here. A first word that starts with `./` is a file of this folder.
    pub fn launch(&self, words: &[String], environment: &[(&'static str, &str)]) -> Launch {
        let mut words: Vec<OsString> = words.iter().map(OsString::from).collect();
        if let Ok(built) = Path::new(&words[0]).strip_prefix(".") {
            words[0] = self.path().join(built).into();
        }
        // Whatever a killed compiler leaves behind then goes with the folder.
        let temporary = ["TMPDIR", "TMP", "TEMP"].map(|variable| (variable, self.path().into()));
        let others = environment.iter().map(|&(variable, value)| (variable, value.into()));
        Launch {
            words,
            folder: Some(self.path().into()),
            environment: others.chain(temporary).collect(),
            purpose: Purpose::Tool,
            log_end: self.log_end,
            sandbox: self.access.clone().map(|access| (access, self.path().into())),
        }
    }

    pub fn run_tool(
        &self,
        words: &[String],
        environment: &[(&'static str, &str)],
        interrupt: &Interrupt,
    ) -> Result<Finished, Error> {
        self.launch(words, environment).run(interrupt)
    }
}

impl Launch {
    /// Runs a tool to its end.
    pub fn run(&self, interrupt: &Interrupt) -> Result<Finished, Error> {
        self.run_within(TOOL_LIMIT, interrupt)?.ok_or_else(|| Error::SlowTool {
            program: self.words[0].to_string_lossy().into(),
            seconds: TOOL_LIMIT.as_secs(),
        })
    }

    /// `None` if it does not end in time.
    pub fn run_within(
        &self,
        limit: Duration,
        interrupt: &Interrupt,
    ) -> Result<Option<Finished>, Error> {
        let mut process = Process::start(self, Stdin::Empty, Stdout::Log, interrupt)?;
        let Waited::Exited(status) = process.wait(limit, |_| false)? else { return Ok(None) };
        let log = String::from_utf8_lossy(&process.log).into();
        Ok(Some(Finished { succeeded: status.success(), log }))
    }
}
