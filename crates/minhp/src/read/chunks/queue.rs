//! Jobs that threads share, and that come back in the order in which they went in.
//!
//! Only the calling thread pushes and pops, so neither a stream nor the caller's closure need be
//! `Send`. While the oldest job is not done, that thread works on the others.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use crate::threads;

/// Fewer jobs than this are not worth starting a thread for.
const JOBS_PER_THREAD: u64 = 4;
/// Using the results is serial and a fifth of the work, so more threads than this only wait.
const USEFUL_THREADS: NonZeroUsize = NonZeroUsize::new(8).unwrap();
/// Each thread's jobs hold about a megabyte, so more than this would break the bound on memory.
const MAX_THREADS: usize = 32;
/// Enough that a worker still has a job while the calling thread is busy. A third was slower, for
/// the fresh memory that it takes.
const SLOTS_PER_THREAD: usize = 2;

/// A job is over in about the time that it takes to wake a thread, so an idle one first only yields.
/// That gains up to a tenth on free cores, and loses about as much on cores that others keep busy.
const TURNS_BEFORE_SLEEP: u32 = 300;

/// Does one job. The bytes are the thread's own, for it to read into.
pub(super) type Work<'a, T> = &'a (dyn Fn(&mut T, &mut Vec<u8>) + Sync);

pub(super) struct Queue<'a, T> {
    shared: &'a Shared<T>,
    work: Work<'a, T>,
    hand: Hand,
    len: usize,
    capacity: usize,
}

/// What each thread keeps to itself.
#[derive(Default)]
struct Hand {
    bytes: Vec<u8>,
    /// How often it has found no job since its last.
    idle_turns: u32,
}

struct Shared<T> {
    state: Mutex<State<T>>,
    changed: Condvar,
}

struct State<T> {
    /// Oldest first. A slot is empty while a thread has its job.
    slots: VecDeque<Option<T>>,
    /// The jobs that have been popped, and those that have been started, since the first.
    popped: usize,
    started: usize,
    sleepers: usize,
    is_closed: bool,
}

/// Lends `user` a queue, for about `jobs` jobs on at most `threads` threads.
pub(super) fn with_queue<T: Send, R>(
    threads: Option<NonZeroUsize>,
    jobs: u64,
    work: Work<'_, T>,
    user: impl FnOnce(&mut Queue<'_, T>) -> R,
) -> R {
    let state =
        State { slots: VecDeque::new(), popped: 0, started: 0, sleepers: 0, is_closed: false };
    let shared = Shared { state: Mutex::new(state), changed: Condvar::new() };
    let serve = || {
        let (_closing, mut hand, mut state) = (Closing(&shared), Hand::default(), shared.lock());
        while !state.is_closed {
            state = shared.work_or_wait(state, work, &mut hand);
        }
    };
    thread::scope(|scope| {
        let _closing = Closing(&shared);
        // Where no more threads can be had, those that there are do the work.
        let workers = (0..worker_count(threads, jobs))
            .map_while(|_| threads::spawn_apart(scope, serve))
            .count();
        let capacity = if workers == 0 { 1 } else { SLOTS_PER_THREAD * (workers + 1) };
        user(&mut Queue { shared: &shared, work, hand: Hand::default(), len: 0, capacity })
    })
}

/// Does jobs `0..jobs`, and has `take` use the results in that order. The error is the first in
/// that order too. `produce` gets an old result to reuse.
pub(super) fn in_order<T: Default + Send, E: Send>(
    threads: Option<NonZeroUsize>,
    jobs: u64,
    produce: impl Fn(u64, &mut T, &mut Vec<u8>) -> Result<(), E> + Sync,
    mut take: impl FnMut(&T) -> Result<(), E>,
) -> Result<(), E> {
    struct Numbered<T, E> {
        number: u64,
        result: T,
        outcome: Result<(), E>,
    }
    let work = |job: &mut Numbered<T, E>, bytes: &mut Vec<u8>| {
        job.outcome = produce(job.number, &mut job.result, bytes);
    };
    with_queue(threads, jobs, &work, |queue| {
        let (mut numbers, mut spare) = (0..jobs, None);
        loop {
            while queue.has_room()
                && let Some(number) = numbers.next()
            {
                queue.push(Numbered {
                    number,
                    result: spare.take().unwrap_or_default(),
                    outcome: Ok(()),
                });
            }
            let Some(Numbered { result, outcome, .. }) = queue.pop() else { return Ok(()) };
            outcome.and_then(|()| take(&result))?;
            spare = Some(result);
        }
    })
}

/// As many threads as there are cores, if they can be of use.
pub(super) fn cores() -> NonZeroUsize {
    thread::available_parallelism().map_or(NonZeroUsize::MIN, |cores| cores.min(USEFUL_THREADS))
}

/// The threads to start beside the calling one.
fn worker_count(threads: Option<NonZeroUsize>, jobs: u64) -> usize {
    let useful = (jobs / JOBS_PER_THREAD).min(MAX_THREADS as u64) as usize;
    if useful < 2 {
        return 0;
    }
    threads::affordable(threads.unwrap_or_else(cores).get().min(useful) - 1)
}

impl<T> Queue<'_, T> {
    pub(super) fn has_room(&self) -> bool {
        self.len < self.capacity
    }

    pub(super) fn push(&mut self, job: T) {
        let mut state = self.shared.lock();
        state.slots.push_back(Some(job));
        self.len += 1;
        if state.sleepers > 0 {
            drop(state);
            self.shared.changed.notify_one();
        }
    }

    /// The oldest job, done.
    pub(super) fn pop(&mut self) -> Option<T> {
        self.len = self.len.checked_sub(1)?;
        let mut state = self.shared.lock();
        while state.started == state.popped || state.slots[0].is_none() {
            assert!(!state.is_closed, "a thread panicked while it read");
            state = self.shared.work_or_wait(state, self.work, &mut self.hand);
        }
        state.popped += 1;
        state.slots.pop_front().flatten()
    }
}

impl<T> Shared<T> {
    fn lock(&self) -> MutexGuard<'_, State<T>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Does the oldest job that nobody has started, or else waits a while for something to change.
    fn work_or_wait<'a>(
        &'a self,
        mut state: MutexGuard<'a, State<T>>,
        work: Work<'_, T>,
        hand: &mut Hand,
    ) -> MutexGuard<'a, State<T>> {
        let (number, slot) = (state.started, state.started - state.popped);
        let Some(mut job) = state.slots.get_mut(slot).and_then(Option::take) else {
            if hand.idle_turns < TURNS_BEFORE_SLEEP {
                hand.idle_turns += 1;
                drop(state);
                thread::yield_now();
                return self.lock();
            }
            state.sleepers += 1;
            state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
            state.sleepers -= 1;
            return state;
        };
        state.started += 1;
        drop(state);
        hand.idle_turns = 0;
        work(&mut job, &mut hand.bytes);
        let mut state = self.lock();
        let slot = number - state.popped;
        state.slots[slot] = Some(job);
        if slot == 0 && state.sleepers > 0 {
            self.changed.notify_all();
        }
        state
    }
}

/// Stops the other threads when one leaves, even by a panic.
struct Closing<'a, T>(&'a Shared<T>);

impl<T> Drop for Closing<'_, T> {
    fn drop(&mut self) {
        self.0.lock().is_closed = true;
        self.0.changed.notify_all();
    }
}
