//! Work that threads share, whose results are used in order.
//!
//! Every thread produces. Whichever finds the next result ready and nobody consuming, consumes it,
//! so cells are mostly swept by the core that parsed them, and no thread waits while there is work.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

/// Fewer jobs than this are not worth starting a thread for.
const JOBS_PER_THREAD: usize = 4;
/// Consuming is serial and a fifth of the work, so more threads than this only wait.
const USEFUL_THREADS: usize = 8;
/// Each thread holds up to a megabyte, so more than this would break the bound on memory.
const MAX_THREADS: usize = 32;

/// Results that may wait, so that threads go on while a route is worked out through a whole band.
const AHEAD: usize = 16;

struct State<T, E, C> {
    next_job: usize,
    next_result: usize,
    ready: BTreeMap<usize, Result<T, E>>,
    spare: Vec<T>,
    /// Taken by the thread that is consuming.
    consume: Option<C>,
    error: Option<E>,
    stopped: bool,
    waiting: usize,
}

struct Shared<T, E, C> {
    state: Mutex<State<T, E, C>>,
    changed: Condvar,
}

impl<T, E, C> Shared<T, E, C> {
    fn lock(&self) -> MutexGuard<'_, State<T, E, C>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Wakes the others when a thread leaves, and stops them if it leaves by a panic.
struct Leaving<'a, T, E, C>(&'a Shared<T, E, C>);

impl<T, E, C> Drop for Leaving<'_, T, E, C> {
    fn drop(&mut self) {
        self.0.lock().stopped |= thread::panicking();
        self.0.changed.notify_all();
    }
}

/// Calls `produce` for each of `0..jobs`, and `consume` on the results in that order. The error is
/// the first in that order too. `produce` gets its thread's bytes and an old result to reuse.
pub(super) fn in_order<T: Default + Send, E: Send>(
    threads: Option<usize>,
    jobs: usize,
    produce: impl Fn(usize, &mut Vec<u8>, &mut T) -> Result<(), E> + Sync,
    consume: impl FnMut(&T) -> Result<(), E> + Send,
) -> Result<(), E> {
    let cores =
        || thread::available_parallelism().map_or(1, |cores| cores.get().min(USEFUL_THREADS));
    let most = (jobs / JOBS_PER_THREAD).min(MAX_THREADS);
    let threads = if most > 1 { threads.unwrap_or_else(cores).min(most) } else { 1 };
    let (next_job, next_result, ready, spare, error, stopped, waiting) = Default::default();
    let state = State {
        next_job,
        next_result,
        ready,
        spare,
        consume: Some(consume),
        error,
        stopped,
        waiting,
    };
    let shared = Shared { state: Mutex::new(state), changed: Condvar::new() };

    let work = || {
        let (_leaving, mut bytes) = (Leaving(&shared), Vec::new());
        let mut state = shared.lock();
        while !state.stopped {
            let turn = state.next_result;
            if let Some(result) = state.ready.remove(&turn) {
                let Some(mut consume) = state.consume.take() else {
                    unreachable!("one turn at a time")
                };
                drop(state);
                let used = result.and_then(|result| consume(&result).map(|()| result));
                state = shared.lock();
                (state.consume, state.next_result) = (Some(consume), turn + 1);
                match used {
                    Ok(result) => state.spare.push(result),
                    Err(error) => (state.error, state.stopped) = (Some(error), true),
                }
                if state.waiting > 0 {
                    shared.changed.notify_one();
                }
            } else if state.next_job == jobs {
                break;
            } else if state.next_job < turn + threads + AHEAD {
                let (job, mut result) = (state.next_job, state.spare.pop().unwrap_or_default());
                state.next_job += 1;
                drop(state);
                let result = produce(job, &mut bytes, &mut result).map(|()| result);
                state = shared.lock();
                state.ready.insert(job, result);
            } else {
                state.waiting += 1;
                state = shared.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
                state.waiting -= 1;
            }
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads {
            // Where no more threads can be had, those that there are do the work.
            let _ = thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
    shared.lock().error.take().map_or(Ok(()), Err)
}
