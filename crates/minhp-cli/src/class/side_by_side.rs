//! Marking students on all the cores, without the load causing a time-out.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use minhp_run::Error;

use super::student::Student;
use crate::output::name_of;

/// `mark` gets an index into `students`, and whether other checks run beside it. One that meets a
/// time-out among the others stops there, and starts again when it has the machine to itself.
/// Fails only if interrupted.
pub fn side_by_side<T>(
    students: &[Student],
    mark: &(dyn Fn(usize, bool) -> Result<T, Error> + Sync),
    finished: &mut (dyn FnMut(usize, T) + Send),
) -> Result<(), Error> {
    // It only draws on a terminal, and clears its line when dropped.
    let style =
        ProgressStyle::with_template("{spinner} {pos} of {len} checked, {elapsed}: {wide_msg}");
    let bar = ProgressBar::new(students.len() as u64).with_style(style.expect("a valid template"));
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(100));
    }
    let finished = Mutex::new(finished);
    let mark_one = |at: usize, is_crowded| {
        bar.set_message(name_of(students[at].name().as_ref()));
        let marks = mark(at, is_crowded)?;
        bar.suspend(|| finished.lock().expect("no check panics")(at, marks));
        bar.inc(1);
        Ok(())
    };

    let workers = thread::available_parallelism().map_or(1, usize::from).min(students.len());
    let next = AtomicUsize::new(0);
    let work = || {
        let mut deferred = Vec::new();
        let indexes = std::iter::repeat_with(|| next.fetch_add(1, Ordering::SeqCst));
        for at in indexes.take_while(|&at| at < students.len()) {
            match mark_one(at, workers > 1) {
                Err(Error::Crowded) => deferred.push(at),
                result => result?,
            }
        }
        Ok(deferred)
    };
    let deferred: Result<Vec<_>, Error> = thread::scope(|scope| {
        // If a thread cannot start, the others do its share.
        let others: Vec<_> =
            (1..workers).flat_map(|_| thread::Builder::new().spawn_scoped(scope, work)).collect();
        let joined = others.into_iter().map(|other| other.join().expect("no check panics"));
        [work()].into_iter().chain(joined).collect()
    });
    deferred?.concat().into_iter().try_for_each(|at| mark_one(at, false))
}
