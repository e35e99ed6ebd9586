//! Starting threads for work that lasts only milliseconds.

use std::thread::{self, Scope, ScopedJoinHandle};

use crate::memory;

/// The GNU allocator sets up to 128 MiB of addresses aside for each thread. Asking for twice that
/// leaves at least half of a capped address space to the work itself.
const ADDRESSES_PER_THREAD: usize = 256 << 20;

/// How many of `wanted` new threads there are the addresses for.
pub(crate) fn affordable(wanted: usize) -> usize {
    if !cfg!(target_env = "gnu") || !addresses_are_capped() {
        return wanted;
    }
    // Memory that is never touched costs only addresses, and is given back at once.
    let reserve = |_| memory::with_capacity::<u8>(ADDRESSES_PER_THREAD).ok();
    std::hint::black_box((0..wanted).map_while(reserve).collect::<Vec<_>>()).len()
}

#[cfg(target_os = "linux")]
fn addresses_are_capped() -> bool {
    rustix::process::getrlimit(rustix::process::Resource::As).current.is_some()
}

#[cfg(not(target_os = "linux"))]
fn addresses_are_capped() -> bool {
    false
}

/// Starts a thread, if one can be had, on another core than the caller's.
///
/// Linux may otherwise keep both on one core for 20 ms, which is longer than the work lasts.
pub(crate) fn spawn_apart<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> Option<ScopedJoinHandle<'scope, T>> {
    let leave_this_core = core_leaver();
    let moved_work = move || {
        leave_this_core();
        work()
    };
    let handle = thread::Builder::new().spawn_scoped(scope, moved_work).ok();
    // It must run for a moment to move.
    thread::yield_now();
    handle
}

/// What another thread calls to keep off this thread's present core.
#[cfg(target_os = "linux")]
fn core_leaver() -> impl FnOnce() + Send {
    use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};
    let taken = sched_getcpu();
    move || {
        if let Some(mut cores) = sched_getaffinity(None).ok().filter(|_| taken < CpuSet::MAX_CPU) {
            cores.unset(taken);
            // With no core left this fails, and the thread stays where it is.
            _ = sched_setaffinity(None, &cores);
        }
    }
}

#[cfg(not(target_os = "linux"))]
fn core_leaver() -> impl FnOnce() + Send {
    || {}
}
