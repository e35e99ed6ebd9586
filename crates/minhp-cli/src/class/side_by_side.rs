//! Marking students on all the cores, in such a way that no time-out comes from that.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use minhp_run::Error;

use super::marking::Marks;
use super::roster::Student;
use crate::output::name_of;

/// Marks one student. It is told whether other checks run beside it.
type MarkStudent<'a> = dyn Fn(&Student, bool) -> Result<Marks, Error> + Sync + 'a;

pub struct SideBySide<'a> {
    check: &'a MarkStudent<'a>,
    /// It only draws on a terminal, and clears its line when dropped.
    bar: ProgressBar,
}

impl<'a> SideBySide<'a> {
    pub fn new(check: &'a MarkStudent<'a>) -> Self {
        let style =
            ProgressStyle::with_template("{spinner} {pos} of {len} checked, {elapsed}: {wide_msg}");
        let bar = ProgressBar::new(0).with_style(style.expect("a valid template"));
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(100));
        }
        Self { check, bar }
    }

    /// The marks of each student, in order. A check that meets a time-out among the others stops
    /// there, and starts again when it has the machine to itself. Fails only if interrupted.
    pub fn check_all(&self, students: &[&Student]) -> Result<Vec<Marks>, Error> {
        self.bar.inc_length(students.len() as u64);
        let workers = thread::available_parallelism().map_or(1, usize::from).min(students.len());
        let next = AtomicUsize::new(0);
        let work = || {
            let places = std::iter::repeat_with(|| next.fetch_add(1, Ordering::SeqCst));
            let mine =
                places.map_while(|at| Some((at, self.check_one(students.get(at)?, workers > 1))));
            mine.collect::<Vec<_>>()
        };
        let mut results = thread::scope(|scope| {
            // If a thread cannot start, the others do its share.
            let others =
                (1..workers).flat_map(|_| thread::Builder::new().spawn_scoped(scope, work));
            let others: Vec<_> = others.collect();
            let mut results = work();
            results.extend(
                others.into_iter().flat_map(|other| other.join().expect("no check panics")),
            );
            results
        });
        results.sort_by_key(|&(at, _)| at);
        let confirmed = results.into_iter().map(|(at, result)| match result {
            Err(Error::Crowded) => self.check_one(students[at], false),
            result => result,
        });
        confirmed.collect()
    }

    fn check_one(&self, student: &Student, is_crowded: bool) -> Result<Marks, Error> {
        self.bar.set_message(name_of(&student.path));
        let result = (self.check)(student, is_crowded);
        self.bar.inc((!matches!(result, Err(Error::Crowded))).into());
        result
    }
}
