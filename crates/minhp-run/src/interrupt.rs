//! Ctrl-C as an ordinary early return, so that every child and folder is cleaned up on the way out.

use std::ffi::c_int;
use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use signal_hook::consts::signal;
use signal_hook::flag;

use crate::Error;

#[cfg(unix)]
const SIGNALS: &[c_int] = &[signal::SIGINT, signal::SIGTERM, signal::SIGHUP, signal::SIGQUIT];
#[cfg(not(unix))]
const SIGNALS: &[c_int] = &[signal::SIGINT, signal::SIGTERM];

/// A handler cannot be taken back, so there is one set for the life of the process.
static INSTALLED: Mutex<Option<Handlers>> = Mutex::new(None);

struct Handlers {
    /// The signal's number, or 0 as the handler's flag starts.
    caught: Arc<AtomicUsize>,
    /// While this is set, signals end the process as if there were no handler.
    idle: Arc<AtomicBool>,
    /// How many calls of [`Interrupt::during`] are under way, on any thread.
    calls: usize,
}

/// Tells work when to stop early: at a signal, and at the bounds of its conditions.
pub struct Interrupt {
    caught: Arc<AtomicUsize>,
    pub(crate) conditions: Conditions,
}

/// The share of the machine that a check has.
#[derive(Clone, Copy, Default)]
pub struct Conditions {
    /// The most resident memory of a solution with all its children. It works on Unix alone.
    pub megabytes: Option<u64>,
    /// Whether other checks run beside this one. A time-out then proves nothing, so the first one
    /// ends the check with [`Error::Crowded`].
    pub is_crowded: bool,
    /// Whether every build and run is in the sandbox, which [`probe`](crate::probe) must have proved.
    pub is_confined: bool,
}

impl Conditions {
    /// Enough for any honest solution, and for any compiler.
    pub const GENEROUS_MEGABYTES: u64 = 2048;

    /// How many processes a check may run at once.
    pub(crate) fn cores(self) -> usize {
        const MOST: usize = 4;
        let all = std::thread::available_parallelism().map_or(1, usize::from);
        if self.is_crowded { 1 } else { all.min(MOST) }
    }
}

impl Interrupt {
    /// Runs `work`, during which a signal to stop is only noted. If one came at any time, that is
    /// the result. Signals that were ignored on entry, as under `nohup`, stay ignored. Calls may
    /// overlap, and one signal stops them all.
    pub fn during<T, E: From<Error>>(work: impl FnOnce(&Self) -> Result<T, E>) -> Result<T, E> {
        Self::under(Conditions::default(), work)
    }

    /// As [`during`](Self::during), for work that starts processes.
    pub(crate) fn under<T, E: From<Error>>(
        conditions: Conditions,
        work: impl FnOnce(&Self) -> Result<T, E>,
    ) -> Result<T, E> {
        let caught = Handlers::with(|handlers| {
            if handlers.calls == 0 {
                handlers.caught.store(0, Ordering::SeqCst);
            }
            handlers.calls += 1;
            handlers.caught.clone()
        })?;
        let interrupt = Self { caught, conditions };
        let result = work(&interrupt);
        Handlers::with(|handlers| handlers.calls -= 1)?;
        interrupt.check()?;
        result
    }

    /// The same, for runs whose time-outs are taken as they come.
    pub(crate) fn uncrowded(&self) -> Self {
        Self {
            caught: self.caught.clone(),
            conditions: Conditions { is_crowded: false, ..self.conditions },
        }
    }

    /// Fails once a signal has come.
    pub fn check(&self) -> Result<(), Error> {
        match self.caught.load(Ordering::SeqCst) {
            0 => Ok(()),
            signal => Err(Error::Interrupted { signal: signal as u8 }),
        }
    }
}

impl Handlers {
    /// Makes a change, after which signals are noted if any call is under way.
    fn with<T>(change: impl FnOnce(&mut Self) -> T) -> Result<T, Error> {
        let mut installed = INSTALLED.lock().unwrap_or_else(PoisonError::into_inner);
        let handlers = match &mut *installed {
            Some(handlers) => handlers,
            none => none.insert(Self::install().map_err(Error::system("watch for Ctrl-C"))?),
        };
        let result = change(handlers);
        handlers.idle.store(handlers.calls == 0, Ordering::SeqCst);
        Ok(result)
    }

    fn install() -> io::Result<Self> {
        let (caught, idle) = (Arc::new(AtomicUsize::new(0)), Arc::new(AtomicBool::new(true)));
        for &signal in SIGNALS.iter().filter(|&&signal| !is_ignored(signal)) {
            flag::register_conditional_default(signal, idle.clone())?;
            flag::register_usize(signal, caught.clone(), signal as usize)?;
        }
        Ok(Self { caught, idle, calls: 0 })
    }
}

/// Neither the standard library nor `signal-hook` can ask this without changing the answer.
#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, which is plain C data. Given no new action, the
    // call changes nothing and only writes to `current`, which outlives it.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut current) == 0
            && current.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn is_ignored(_: c_int) -> bool {
    false
}
