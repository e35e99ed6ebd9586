//! A progress bar for reading, which shows only on a terminal and only after a delay.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const DELAY: Duration = Duration::from_millis(500);

pub struct ReadProgress {
    /// `None` where nobody would see it.
    bar: Option<ProgressBar>,
    started: Instant,
    file_len: u64,
}

impl ReadProgress {
    /// For a file that is expected to be read `passes` times.
    pub fn new(name: &str, file: &File, passes: u64) -> Self {
        let file_len =
            file.metadata().ok().filter(|about| about.is_file()).map_or(0, |about| about.len());
        let bar = (io::stderr().is_terminal() && !file.is_terminal()).then(|| {
            let template = match file_len {
                0 => "{spinner} {msg} {bytes}, {elapsed}",
                _ => "{spinner} {msg} {wide_bar} {percent}%, {elapsed}",
            };
            ProgressBar::with_draw_target(Some(file_len * passes), ProgressDrawTarget::hidden())
                .with_style(ProgressStyle::with_template(template).expect("a valid template"))
                .with_message(name.to_owned())
        });
        Self { bar, started: Instant::now(), file_len }
    }

    /// For an input that is read at once.
    pub fn hidden() -> Self {
        Self { bar: None, started: Instant::now(), file_len: 0 }
    }

    pub fn tick(&self, bytes: u64) {
        let Some(bar) = &self.bar else { return };
        bar.inc(bytes);
        // A file that is less clean than it seemed takes one more pass. Reads overlap a little.
        if bar.length().is_some_and(|len| bar.position() > len + len / 50) {
            bar.inc_length(self.file_len);
        }
        if bar.is_hidden() && self.started.elapsed() >= DELAY {
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
    }

    /// Keeps the bar alive during long work that reads nothing.
    pub fn during<T>(&self, work: impl FnOnce() -> T) -> T {
        let Some(bar) = &self.bar else { return work() };
        let (_done, wait) = std::sync::mpsc::channel::<()>();
        let bar = bar.clone();
        // Without this thread there is only no bar.
        let _ = std::thread::Builder::new().spawn(move || {
            let mut pause = DELAY;
            while wait.recv_timeout(pause) == Err(std::sync::mpsc::RecvTimeoutError::Timeout) {
                if bar.is_hidden() {
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                }
                bar.tick();
                pause = DELAY / 5;
            }
        });
        work()
    }
}

impl Drop for ReadProgress {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}
