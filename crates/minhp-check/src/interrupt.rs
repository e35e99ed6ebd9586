//! Ctrl-C as an ordinary early return, so that every child and folder is cleaned up on the way out.

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use signal_hook::SigId;
use signal_hook::consts::signal;

use crate::Error;

#[cfg(unix)]
const SIGNALS: &[c_int] = &[signal::SIGINT, signal::SIGTERM, signal::SIGHUP, signal::SIGQUIT];
#[cfg(not(unix))]
const SIGNALS: &[c_int] = &[signal::SIGINT, signal::SIGTERM];

/// While this lives, a signal to stop is only noted.
pub struct Interrupt {
    caught: Arc<AtomicUsize>,
    handlers: Vec<SigId>,
}

impl Interrupt {
    /// Starts to note signals.
    pub fn watch() -> Result<Self, Error> {
        let caught = Arc::new(AtomicUsize::new(0));
        let handlers = SIGNALS
            .iter()
            .map(|&signal| {
                signal_hook::flag::register_usize(signal, caught.clone(), signal as usize)
            })
            .collect::<Result<_, _>>()
            .map_err(Error::system("watch for Ctrl-C"))?;
        Ok(Self { caught, handlers })
    }

    /// Fails, with the status that a shell gives to a signal, once one has come.
    pub fn check(&self) -> Result<(), Error> {
        match self.caught.load(Ordering::Relaxed) {
            0 => Ok(()),
            signal => Err(Error::Interrupted { signal: signal as u8 }),
        }
    }
}

impl Drop for Interrupt {
    fn drop(&mut self) {
        for &handler in &self.handlers {
            signal_hook::low_level::unregister(handler);
        }
    }
}
