//! Linux's means: Landlock for files and signals, and seccomp for the calls that it does not cover.
//! Neither needs any privilege.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixDatagram;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::thread;

use landlock::{
    ABI, Access as _, AccessFs, Ruleset, RulesetAttr, RulesetCreated, RulesetCreatedAttr, Scope,
    path_beneath_rules,
};
use rustix::process::{Resource, Rlimit, setrlimit};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

use super::{Access, MOST_DISK_BYTES};

/// An older kernel enforces what it knows of this.
const LANDLOCK: ABI = ABI::V6;

/// Networks, ways out of the process group, and stores that no file's rights guard.
const DENIED: &[i64] = &[
    libc::SYS_socket,
    libc::SYS_io_uring_setup,
    libc::SYS_setsid,
    libc::SYS_setpgid,
    libc::SYS_keyctl,
    libc::SYS_add_key,
    libc::SYS_request_key,
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_msgget,
    libc::SYS_semget,
    libc::SYS_mq_open,
    // Landlock knows of truncation only since Linux 6.2.
    libc::SYS_truncate,
    libc::SYS_openat2,
];
/// Landlock does not guard a file's mode, owner, times and attributes.
const METADATA: &[i64] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    // fchmodat2, setxattrat, removexattrat and file_setattr, which have one number everywhere.
    452,
    463,
    466,
    469,
];
#[cfg(target_arch = "x86_64")]
const OLD_METADATA: &[i64] = &[
    libc::SYS_chmod,
    libc::SYS_chown,
    libc::SYS_lchown,
    libc::SYS_utime,
    libc::SYS_utimes,
    libc::SYS_futimesat,
];
#[cfg(not(target_arch = "x86_64"))]
const OLD_METADATA: &[i64] = &[];
/// x86-64 takes each call under a second number too.
const X32: i64 = 1 << 30;
const F_SETSIG: i32 = 10;

/// A pipe whose ends have the kernel kill a process group when the other end closes. So the group
/// dies with this value, and with this process, however that ends.
pub struct KillOnClose {
    _ends: (PipeReader, PipeWriter),
}

struct Rules {
    files: Option<RulesetCreated>,
    calls: BpfProgram,
}

/// Fails with the reason why this system cannot confine a solution. It confines a thread, and tries.
pub fn probe() -> Result<(), String> {
    let try_out = || -> io::Result<_> {
        let (inside, outside) = (tempfile::tempdir()?, tempfile::NamedTempFile::new()?);
        let mut rules = Rules::new(&Access::default(), inside.path(), false)?;
        let confined = || -> io::Result<_> {
            rules.enforce()?;
            fs::write(inside.path().join("own"), "")?;
            let escapes = [
                ("read any file", File::open(&outside).is_ok()),
                ("write any file", fs::write(&outside, "").is_ok()),
                ("open a socket", UnixDatagram::unbound().is_ok()),
            ];
            Ok(escapes.into_iter().find(|(_, succeeded)| *succeeded))
        };
        thread::scope(|scope| {
            thread::Builder::new().spawn_scoped(scope, confined)?.join().expect("it does not panic")
        })
    };
    match try_out() {
        Ok(None) => Ok(()),
        Ok(Some((escape, _))) => {
            Err(format!("a solution could {escape} here, since this kernel offers no Landlock"))
        }
        Err(error) => Err(format!("a solution cannot be confined here ({error})")),
    }
}

#[allow(unsafe_code)]
pub fn confine(
    command: &mut Command,
    access: &Access,
    scratch: &Path,
    is_tool: bool,
) -> io::Result<KillOnClose> {
    let (mut rules, (reader, writer)) = (Rules::new(access, scratch, is_tool)?, io::pipe()?);
    let ends = [reader.as_raw_fd(), writer.as_raw_fd()];
    let prepare = move || {
        let group = -rustix::process::getpid().as_raw_pid();
        for end in ends {
            for (request, value) in
                [(libc::F_SETOWN, group), (F_SETSIG, libc::SIGKILL), (libc::F_SETFL, libc::O_ASYNC)]
            {
                // SAFETY: these requests take an integer, and the returned value keeps the ends open.
                if unsafe { libc::fcntl(end, request, value) } < 0 {
                    return Err(io::Error::last_os_error());
                }
            }
        }
        let most = rustix::process::getrlimit(Resource::Fsize)
            .current
            .unwrap_or(u64::MAX)
            .min(MOST_DISK_BYTES);
        setrlimit(Resource::Fsize, Rlimit { current: Some(most), maximum: Some(most) })?;
        rules.enforce()
    };
    // SAFETY: `prepare` only makes system calls, on values that were made before the fork. It
    // neither allocates nor takes a lock.
    unsafe { command.pre_exec(prepare) };
    Ok(KillOnClose { _ends: (reader, writer) })
}

impl Rules {
    fn new(access: &Access, scratch: &Path, is_tool: bool) -> io::Result<Self> {
        let files = || {
            Ruleset::default()
                .handle_access(AccessFs::from_all(LANDLOCK))?
                .scope(Scope::from_all(LANDLOCK))?
                .create()?
                .add_rules(path_beneath_rules(&access.readable, AccessFs::from_read(LANDLOCK)))?
                .add_rules(path_beneath_rules(&access.listable, AccessFs::ReadDir))?
                .add_rules(path_beneath_rules(
                    [scratch, Path::new("/dev/null")],
                    AccessFs::from_all(LANDLOCK),
                ))
        };
        let calls = filter(is_tool).map_err(io::Error::other)?;
        Ok(Self { files: Some(files().map_err(io::Error::other)?), calls })
    }

    /// On this thread, and all that it starts.
    fn enforce(&mut self) -> io::Result<()> {
        // Root's privileges would let it read the memory of other processes.
        let none = CapabilitySet::empty();
        set_capabilities(
            None,
            CapabilitySets { effective: none, permitted: none, inheritable: none },
        )?;
        let files = self.files.take().ok_or(io::ErrorKind::InvalidInput)?;
        files.restrict_self().map_err(|_| io::Error::last_os_error())?;
        seccompiler::apply_filter(&self.calls).map_err(|_| io::Error::last_os_error())
    }
}

fn filter(is_tool: bool) -> Result<BpfProgram, seccompiler::BackendError> {
    let when = |argument, test, value: i32| {
        let condition =
            SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value as u64)?;
        SeccompRule::new(vec![condition]).map(|rule| vec![rule])
    };
    let metadata = [METADATA, OLD_METADATA].into_iter().flatten().filter(|_| !is_tool);
    let mut rules: BTreeMap<_, _> =
        DENIED.iter().chain(metadata).map(|&call| (call, Vec::new())).collect();
    let truncating = || SeccompCmpOp::MaskedEq((libc::O_ACCMODE | libc::O_TRUNC) as u64);
    rules.extend([
        // A pair of datagram sockets can send to any other.
        (libc::SYS_socketpair, when(1, SeccompCmpOp::MaskedEq(0xe), libc::SOCK_DGRAM)?),
        (libc::SYS_prlimit64, when(0, SeccompCmpOp::Ne, 0)?),
        (libc::SYS_openat, when(2, truncating(), libc::O_TRUNC)?),
        #[cfg(target_arch = "x86_64")]
        (libc::SYS_open, when(1, truncating(), libc::O_TRUNC)?),
    ]);
    rules.extend(rules.clone().into_keys().map(|call| (call | X32, Vec::new())));
    let denial = SeccompAction::Errno(libc::EPERM as u32);
    SeccompFilter::new(rules, SeccompAction::Allow, denial, std::env::consts::ARCH.try_into()?)?
        .try_into()
}
