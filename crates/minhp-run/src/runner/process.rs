//! A child process that cannot outlive us, block us or flood us.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::guard::{Excess, Guard};
use crate::sandbox::{self, Access, KillOnClose};
use crate::{Conditions, Error, Interrupt};

/// How much is kept of each end of standard error, as a rule.
pub const LOG_END: usize = 16 << 10;
/// How soon Ctrl-C and a time limit are noticed.
const TICK: Duration = Duration::from_millis(20);
/// How long to wait for the pipes to close, once the child is dead.
const DRAIN_TIME: Duration = Duration::from_secs(1);

/// How to start a program.
#[derive(Clone)]
pub struct Launch {
    pub words: Vec<OsString>,
    pub folder: Option<PathBuf>,
    pub environment: Vec<(&'static str, OsString)>,
    pub purpose: Purpose,
    /// What it may read, and the folder in which it may write. With none, it is not confined.
    pub sandbox: Option<(Arc<Access>, PathBuf)>,
    /// How much is kept of each end of standard error.
    pub log_end: usize,
}

/// What a program is run for, which decides its limits and its rights.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// A compiler or another tool, which runs none of the solution.
    Tool,
    /// A loader that lists the functions. It has a tool's limits, but may run the solution's code.
    Survey,
    Solution,
}

impl Launch {
    /// The same, but asking the harness or the runtime to let every print out at once.
    pub fn unbuffered(&self) -> Self {
        self.clone().with("MINHP_UNBUFFERED", "1".into()).with("PYTHONUNBUFFERED", "1".into())
    }

    pub fn with(mut self, variable: &'static str, value: String) -> Self {
        self.environment.push((variable, value.into()));
        self
    }
}

/// Where standard input comes from.
pub enum Stdin {
    Empty,
    /// From calls to `send`.
    Pipe,
    File(File),
}

/// Where standard output goes.
#[derive(Clone, Copy, PartialEq)]
pub enum Stdout {
    Nowhere,
    /// Into `log`, in order with standard error.
    Log,
    /// Into `output`.
    Output,
}

pub enum Waited {
    /// What was waited for has come.
    Done,
    Exited(ExitStatus),
    TimedOut,
    Stopped(Excess),
}

pub struct Process<'a> {
    child: Box<dyn ChildWrapper>,
    input: Option<Sender<Vec<u8>>>,
    chunks: Receiver<(Stdout, Vec<u8>)>,
    interrupt: &'a Interrupt,
    guard: Option<Guard>,
    _kill_on_close: Option<KillOnClose>,
    is_tool: bool,
    log_end: usize,
    /// All of standard output so far. Whoever waits must stop when it is too long.
    pub output: Vec<u8>,
    /// The start and the end of standard error.
    pub log: Vec<u8>,
}

impl<'a> Process<'a> {
    pub fn start(
        launch: &Launch,
        stdin: Stdin,
        stdout: Stdout,
        interrupt: &'a Interrupt,
    ) -> Result<Self, Error> {
        Self::spawn(launch, stdin, stdout, interrupt)
            .map_err(Error::system(format!("run {:?}", launch.words[0])))
    }

    fn spawn(
        launch: &Launch,
        stdin: Stdin,
        stdout: Stdout,
        interrupt: &'a Interrupt,
    ) -> io::Result<Self> {
        let mut command = with_limits(launch);
        let is_tool = launch.purpose != Purpose::Solution;
        let confine = |(access, scratch): &(Arc<Access>, PathBuf)| {
            sandbox::confine(&mut command, access, scratch, launch.purpose == Purpose::Tool)
        };
        let _kill_on_close = launch.sandbox.as_ref().map(confine).transpose()?;
        command.envs(launch.environment.iter().cloned());
        if let Some(folder) = &launch.folder {
            command.current_dir(folder);
        }
        let (chunk_sender, chunks) = mpsc::sync_channel(16);
        let log = listen(Stdout::Log, chunk_sender.clone())?;
        command.stdout(match stdout {
            Stdout::Nowhere => Stdio::null(),
            Stdout::Log => log.try_clone()?.into(),
            Stdout::Output => listen(Stdout::Output, chunk_sender)?.into(),
        });
        let mut input = None;
        command.stderr(log).stdin(match stdin {
            Stdin::Empty => Stdio::null(),
            Stdin::File(file) => file.into(),
            Stdin::Pipe => {
                let (reader, mut writer) = io::pipe()?;
                let (sender, queue) = mpsc::channel::<Vec<u8>>();
                in_background(move || queue.iter().try_for_each(|bytes| writer.write_all(&bytes)))?;
                input = Some(sender);
                reader.into()
            }
        });

        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let child = command.spawn()?;
        let (leader, output, log) = (child.id(), vec![], vec![]);
        let mut process = Self {
            child,
            input,
            chunks,
            interrupt,
            guard: None,
            _kill_on_close,
            is_tool,
            log_end: launch.log_end,
            output,
            log,
        };
        // A compiler may need more than the solution is allowed.
        let least = if is_tool { Conditions::GENEROUS_MEGABYTES } else { 0 };
        if let Some(megabytes) = interrupt.conditions.megabytes {
            let scratch = launch.sandbox.as_ref().map(|(_, scratch)| scratch.clone());
            process.guard = Some(Guard::start(leader, megabytes.max(least), scratch)?);
        }
        Ok(process)
    }

    pub fn send(&self, bytes: Vec<u8>) {
        // A child that has stopped reading is found out by waiting for it.
        let _ = self.input.as_ref().map(|input| input.send(bytes));
    }

    /// Collects output until `done` holds, the child exits, or a limit is passed.
    pub fn wait(&mut self, limit: Duration, done: impl Fn(&Self) -> bool) -> Result<Waited, Error> {
        let started = Instant::now();
        let mut exited: Option<(ExitStatus, Instant)> = None;
        loop {
            self.interrupt.check()?;
            let closed = self.collect();
            match self.guard.as_ref().and_then(Guard::excess) {
                Some(excess) if self.is_tool => {
                    return Err(Error::ToolOverLimit { excess: excess.to_string() });
                }
                Some(excess) => return Ok(Waited::Stopped(excess)),
                None => {}
            }
            if done(self) {
                return Ok(Waited::Done);
            }
            match exited {
                Some((status, at)) if closed || at.elapsed() > DRAIN_TIME => {
                    return Ok(Waited::Exited(status));
                }
                Some(_) => {}
                None => match self.child.try_wait().map_err(Error::system("wait for a process"))? {
                    Some(status) => {
                        // Its own children may still hold the pipes open.
                        let _ = self.child.start_kill();
                        exited = Some((status, Instant::now()));
                    }
                    None if started.elapsed() > limit => {
                        let is_crowded = self.interrupt.conditions.is_crowded;
                        return if is_crowded { Err(Error::Crowded) } else { Ok(Waited::TimedOut) };
                    }
                    None if closed => thread::sleep(TICK / 40),
                    None => {}
                },
            }
        }
    }

    /// Takes in one chunk, if one comes soon. Says whether the pipes have closed.
    fn collect(&mut self) -> bool {
        match self.chunks.recv_timeout(TICK) {
            Ok((Stdout::Output, chunk)) => self.output.extend(chunk),
            Ok((_, chunk)) => {
                self.log.extend(chunk);
                if self.log.len() > 2 * self.log_end {
                    self.log.splice(self.log_end..self.log.len() - self.log_end, *b"\n...\n");
                }
            }
            Err(error) => return error == RecvTimeoutError::Disconnected,
        }
        false
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        #[cfg(target_os = "linux")]
        if matches!(self.child.try_wait(), Ok(None)) {
            super::guard::kill_descendants(self.child.id());
        }
        // It fails only if the group has gone already.
        let _ = self.child.start_kill();
        // On Windows, `wait` never returns once `try_wait` has taken the job's last message.
        while matches!(self.child.try_wait(), Ok(None)) {
            thread::sleep(TICK / 100);
        }
    }
}

/// A pipe whose bytes go to `chunks`, marked as `kind`.
fn listen(kind: Stdout, chunks: SyncSender<(Stdout, Vec<u8>)>) -> io::Result<io::PipeWriter> {
    let (mut reader, writer) = io::pipe()?;
    in_background(move || {
        let mut buffer = vec![0; 1 << 16];
        loop {
            match reader.read(&mut buffer) {
                Ok(count @ 1..) if chunks.send((kind, buffer[..count].to_vec())).is_ok() => {}
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                _ => break,
            }
        }
    })?;
    Ok(writer)
}

/// The thread ends when its pipe closes, and is never waited for.
fn in_background<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> io::Result<()> {
    thread::Builder::new().stack_size(256 << 10).spawn(work).map(drop)
}

/// Judges give a stack of hundreds of megabytes. Every thread reserves as much again, so under a
/// cap on memory it gets a sixteenth of that: Node.js hangs if it cannot start its threads.
const DEEPEN_STACK: &str = r#"
    stack=262144
    for cap in $(ulimit -v; ulimit -d); do
        [ "$cap" != unlimited ] && [ $((cap / 16)) -lt $stack ] && stack=$((cap / 16))
    done
    ulimit -s $stack || ulimit -s "$(ulimit -Hs)"
"#;

/// On Unix a shell sets the limits first. The words are its arguments, not its code.
fn with_limits(launch: &Launch) -> Command {
    let mut command;
    if cfg!(unix) {
        let stack = if launch.purpose == Purpose::Solution { DEEPEN_STACK } else { "" };
        let script = format!("{{ ulimit -c 0; {stack} }} 2>&-; exec \"$@\"");
        command = Command::new("/bin/sh");
        command.args(["-c", &script, "sh"]).args(&launch.words);
    } else {
        command = Command::new(&launch.words[0]);
        command.args(&launch.words[1..]);
    }
    command
}
