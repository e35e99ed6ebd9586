//! Running `minhp check` on a solution given as text.

use std::fs;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use super::{Ran, command, root, run};

pub fn example(name: &str) -> String {
    fs::read_to_string(root().join("examples/solutions").join(name)).unwrap()
}

/// `text` with a part that must be there replaced.
#[track_caller]
pub fn edited(text: &str, from: &str, to: &str) -> String {
    assert!(text.contains(from), "no {from} in {text}");
    text.replace(from, to)
}

/// A folder with one solution in it, and a temporary folder that must be left empty.
pub struct Workdir {
    pub folder: TempDir,
    temporary: TempDir,
    file: String,
}

impl Workdir {
    pub fn with(file: &str, text: impl AsRef<[u8]>) -> Self {
        let [folder, temporary] = [(); 2].map(|()| TempDir::new().unwrap());
        fs::write(folder.path().join(file), text).unwrap();
        Self { folder, temporary, file: file.into() }
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = command(args);
        command.current_dir(&self.folder).env("TMPDIR", self.temporary.path());
        command
    }

    /// For arguments with no space in them.
    pub fn command_line(&self, line: &str) -> Command {
        self.command(&Vec::from_iter(line.split(' ')))
    }

    #[track_caller]
    pub fn assert_tidy(&self) {
        assert_eq!(fs::read_dir(&self.temporary).unwrap().count(), 0, "files were left behind");
    }

    /// With no search for a fix, which would take most of the time.
    #[track_caller]
    pub fn check(&self, flags: &[&str]) -> Ran {
        self.check_with_fix(&[&["--no-fix"], flags].concat())
    }

    #[track_caller]
    pub fn check_with_fix(&self, flags: &[&str]) -> Ran {
        let ran = run(self.command(&["check", &self.file]).args(flags), "");
        self.assert_tidy();
        ran
    }

    /// The verdict within the smaller limits, which are quicker.
    #[track_caller]
    pub fn verdict(&self, flags: &[&str]) -> Value {
        self.verdict_with_fix(&[&["--no-fix"], flags].concat())
    }

    #[track_caller]
    pub fn verdict_with_fix(&self, flags: &[&str]) -> Value {
        verdict_of(&self.check_with_fix(&[&["--json", "--limits", "leetcode"], flags].concat()))
    }
}

#[track_caller]
pub fn verdict_of(ran: &Ran) -> Value {
    let verdict: Value = serde_json::from_str(&ran.stdout).unwrap_or_else(|_| panic!("{ran:?}"));
    assert_eq!(ran.status, Some((verdict["verdict"] != "accepted").into()), "{ran:?}");
    verdict
}

#[track_caller]
pub fn verdict(file: &str, text: &str) -> Value {
    Workdir::with(file, text).verdict(&[])
}

#[track_caller]
pub fn assert_accepted(file: &str, text: &str) {
    let found = verdict(file, text);
    assert!(
        found["verdict"] == "accepted" && found["seconds"].as_f64() > Some(0.0),
        "{found} {text}"
    );
}
