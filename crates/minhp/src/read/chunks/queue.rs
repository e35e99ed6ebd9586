//! Numbered jobs that threads share, and whose results are used in the order of their numbers.
//!
//! Only the calling thread adds jobs and uses results, so neither a stream nor the caller's closure
//! need be `Send`. While the oldest job is not done, that thread works on the others.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use super::Halt;
use crate::threads;

/// Fewer jobs than this are not worth starting a thread for.
pub const JOBS_PER_THREAD: u64 = 4;
/// Using the results is serial and a fifth of the work, so more threads than this only wait.
const USEFUL_THREADS: NonZeroUsize = NonZeroUsize::new(8).unwrap();
/// Each thread's jobs hold about a megabyte, so more than this would break the bound on memory.
const MAX_THREADS: u64 = 32;
/// Enough that a worker still has a job while the calling thread is busy. More only add page
/// faults.
const SLOTS_PER_THREAD: usize = 2;
/// A job is over in about the time that it takes to wake a thread, so an idle one first only yields.
/// That gains up to a tenth on free cores, and loses about as much on cores that others keep busy.
const YIELDS_BEFORE_SLEEP: u32 = 300;

type Status = Result<(), Halt>;
/// Does the job of a number, in an old result. The bytes are the thread's own, for it to read into.
type Work<'a, T> = &'a (dyn Fn(u64, &mut T, &mut Vec<u8>) -> Status + Sync);

struct Queue<'a, T> {
    work: Work<'a, T>,
    state: Mutex<State<T>>,
    changed: Condvar,
}

#[derive(Default)]
struct State<T> {
    /// Oldest first. A slot is empty while a thread has its job.
    slots: VecDeque<Option<(T, Status)>>,
    /// The jobs that have left the slots, and those that have been started.
    popped: usize,
    started: usize,
    sleepers: usize,
    is_closed: bool,
}

/// What each thread keeps to itself.
#[derive(Clone, Default)]
struct Scratch {
    bytes: Vec<u8>,
    /// How often it has found no job since its last.
    yields: u32,
}

/// As many threads as there are cores, if they can be of use.
pub fn cores() -> NonZeroUsize {
    thread::available_parallelism().map_or(NonZeroUsize::MIN, |cores| cores.min(USEFUL_THREADS))
}

/// Has at most `threads` threads `work` on each job that `exists`, of at most `jobs`, and has `take`
/// use the results in order. The error is the first in that order too.
pub fn in_order<T: Default + Send>(
    threads: Option<NonZeroUsize>,
    jobs: u64,
    exists: impl Fn(u64) -> Result<bool, Halt>,
    work: impl Fn(u64, &mut T, &mut Vec<u8>) -> Status + Sync,
    mut take: impl FnMut(&mut T) -> Status,
) -> Status {
    let queue = Queue { work: &work, state: Mutex::default(), changed: Condvar::new() };
    let serve = |scratch: &mut Scratch| {
        let (_closing, mut state) = (CloseOnDrop(&queue), queue.lock());
        while !state.is_closed {
            state = queue.work_or_wait(state, scratch);
        }
    };
    let wanted = match (jobs / JOBS_PER_THREAD).min(MAX_THREADS) as usize {
        ..2 => 0,
        useful => threads::affordable(threads.unwrap_or_else(cores).get().min(useful) - 1),
    };
    // These outlive the threads: giving memory back interrupts every core that one of them is on.
    let (mut scratch, mut others, mut spares) =
        (Scratch::default(), vec![Scratch::default(); wanted], Vec::new());
    thread::scope(|scope| {
        let (_closing, mut added) = (CloseOnDrop(&queue), 0);
        // Where no more threads can be had, those that there are do the work.
        let workers = others
            .iter_mut()
            .map_while(|scratch| threads::spawn_apart(scope, move || serve(scratch)))
            .count();
        spares.resize_with(
            if workers == 0 { 1 } else { SLOTS_PER_THREAD * (workers + 1) },
            T::default,
        );
        loop {
            while added < jobs && !spares.is_empty() && exists(added)? {
                queue.push(spares.pop());
                added += 1;
            }
            let Some((mut result, status)) = queue.pop(&mut scratch) else { return Ok(()) };
            status.and_then(|()| take(&mut result))?;
            spares.push(result);
        }
    })
}

impl<T> Queue<'_, T> {
    fn lock(&self) -> MutexGuard<'_, State<T>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn push(&self, spare: Option<T>) {
        let mut state = self.lock();
        state.slots.push_back(spare.map(|spare| (spare, Ok(()))));
        if state.sleepers > 0 {
            drop(state);
            self.changed.notify_one();
        }
    }

    /// The oldest job, done.
    fn pop(&self, scratch: &mut Scratch) -> Option<(T, Status)> {
        let mut state = self.lock();
        while state.slots.front()?.is_none() || state.started == state.popped {
            assert!(!state.is_closed, "a thread panicked while it read");
            state = self.work_or_wait(state, scratch);
        }
        state.popped += 1;
        state.slots.pop_front().flatten()
    }

    /// Does the oldest job that nobody has started, or else waits a while for something to change.
    fn work_or_wait<'a>(
        &'a self,
        mut state: MutexGuard<'a, State<T>>,
        scratch: &mut Scratch,
    ) -> MutexGuard<'a, State<T>> {
        let (number, slot) = (state.started, state.started - state.popped);
        let Some((mut result, _)) = state.slots.get_mut(slot).and_then(Option::take) else {
            if scratch.yields < YIELDS_BEFORE_SLEEP {
                scratch.yields += 1;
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
        scratch.yields = 0;
        let status = (self.work)(number as u64, &mut result, &mut scratch.bytes);
        let mut state = self.lock();
        let slot = number - state.popped;
        state.slots[slot] = Some((result, status));
        if slot == 0 && state.sleepers > 0 {
            self.changed.notify_all();
        }
        state
    }
}

/// Stops the other threads when one leaves, even by a panic.
struct CloseOnDrop<'a, T>(&'a Queue<'a, T>);

impl<T> Drop for CloseOnDrop<'_, T> {
    fn drop(&mut self) {
        self.0.lock().is_closed = true;
        self.0.changed.notify_all();
    }
}
