//! Confining a solution, and the tools that build it.
//!
//! An [`Access`] lists what may be read, and the `kernel` holds a process to that, to one folder for
//! writing, and to no network. `runner::guard` bounds its memory, processes and disk.

mod access;
#[cfg(target_os = "linux")]
mod kernel;
#[cfg(not(target_os = "linux"))]
#[path = "unsupported.rs"]
mod kernel;

use std::env;
use std::path::Path;
use std::process::Command;

pub use access::{Access, Grants};
pub use kernel::{KillOnClose, probe};

use crate::source::regex;
use crate::wording;

/// The most that a confined process may write.
pub const MOST_DISK_BYTES: u64 = 512 << 20;

/// The variables that say where a toolchain is, or in which script to write.
const INHERITED: &str = "PATH HOME LANG LC_ALL LC_CTYPE LD_LIBRARY_PATH JAVA_HOME GOROOT DOTNET_ROOT \
    RUSTUP_HOME RUSTUP_TOOLCHAIN CARGO_HOME PYENV_ROOT PYENV_VERSION VIRTUAL_ENV CONDA_PREFIX";

/// How runtimes say that the system refused them.
const DENIAL: &str =
    r"(?i)permission denied|operation not permitted|UnauthorizedAccess|AccessDenied|Access denied";

/// Has `command` start confined, with `scratch` to write in. A tool may also set the modes and
/// times of files, as a linker must. Its process must lead a group.
pub fn confine(
    command: &mut Command,
    access: &Access,
    scratch: &Path,
    is_tool: bool,
) -> std::io::Result<KillOnClose> {
    let inherited = INHERITED.split(' ').filter_map(|name| Some((name, env::var_os(name)?)));
    command.env_clear().envs(inherited);
    command.envs(["XDG_CACHE_HOME", "DOTNET_CLI_HOME", "GOCACHE"].map(|name| (name, scratch)));
    kernel::confine(command, access, scratch, is_tool)
}

/// What to add to a failure whose messages show that something was denied.
pub fn denial(messages: &str) -> Option<String> {
    let line = messages.lines().rfind(|line| regex(DENIAL).is_match(line))?;
    Some(format!(
        "The sandbox lets a solution read only its own files and its toolchain, write only in a \
         scratch folder, and use no network. It seems to have denied this: {} \
         --no-sandbox lifts that, for code that you trust.",
        wording::quote(line.trim()).trim_end().trim_end_matches('.').to_owned() + "."
    ))
}
