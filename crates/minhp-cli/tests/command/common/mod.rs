//! What the tests of the command share.

pub mod checking;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, thread};

/// What a finished command left behind.
#[derive(Debug)]
pub struct Ran {
    /// None if a signal ended it.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    /// The standard output of a run that must have succeeded.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.status, Some(0), "{self:?}");
        self.stdout
    }

    /// It must have been refused as bad usage or input, with these words and no output.
    #[track_caller]
    pub fn assert_refused(&self, words: &str) {
        let is_refused = self.status == Some(2) && self.stdout.is_empty();
        assert!(is_refused && self.stderr.contains(words), "{words}: {self:?}");
    }
}

/// The top of the repository.
pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The built `minhp`, to be run from the top of the repository, 80 columns wide and uncoloured.
pub fn command(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_minhp"));
    command.args(args).current_dir(root()).env("COLUMNS", "80");
    command.env_remove("NO_COLOR").env_remove("CLICOLOR").env_remove("CLICOLOR_FORCE");
    command
}

/// A line for `sh`, in which `$0` is the built `minhp`.
#[cfg(unix)]
pub fn sh(line: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", line, env!("CARGO_BIN_EXE_minhp")]);
    shell
}

/// Runs `minhp` with these arguments and this standard input.
pub fn minhp(args: &[&str], stdin: impl AsRef<[u8]>) -> Ran {
    run(&mut command(args), stdin)
}

/// Runs any command to its end with this standard input.
pub fn run(command: &mut Command, stdin: impl AsRef<[u8]>) -> Ran {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().expect("the command starts");
    let (mut pipe, bytes) = (child.stdin.take().unwrap(), stdin.as_ref());
    let output = thread::scope(|scope| {
        // A command may rightly stop before it has read everything.
        scope.spawn(move || pipe.write_all(bytes).ok());
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    Ran { status: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
}

/// Whether `program` is on the PATH. If not, says that the test is skipped, or fails under CI=true.
#[track_caller]
pub fn have(program: &str) -> bool {
    let name = format!("{program}{}", env::consts::EXE_SUFFIX);
    let path = env::var_os("PATH").unwrap_or_default();
    if env::split_paths(&path).any(|folder| folder.join(&name).is_file()) {
        return true;
    }
    assert!(!env::var("CI").is_ok_and(|ci| ci == "true"), "{program} is not installed");
    // The test harness would swallow eprintln!.
    writeln!(std::io::stderr(), "skipped: {program} is not installed").ok();
    false
}
