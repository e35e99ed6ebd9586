//! What a confined process may read. The kernel can only allow, so a folder with something to hide
//! in it is allowed entry by entry.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::source::{is_among, regex};

/// Programs, libraries, and the settings without which runtimes do not start.
const SYSTEM: &str = "/usr /bin /sbin /lib /lib32 /lib64 /nix/store /gnu/store /snap /home/linuxbrew/.linuxbrew \
    /proc /sys/devices/system /sys/fs/cgroup /sys/kernel/mm /dev/zero /dev/random /dev/urandom \
    /etc/ssl/openssl.cnf";
/// How the names of those settings start, in `/etc`.
const SETTINGS: &str = "ld.so localtime os-release java mono python clang dotnet crypto-policies";
/// The parts of a prefix that a toolchain is made of. The prefix itself may be somebody's home.
const TOOLCHAIN_PARTS: &str =
    r"^(?:s?bin|lib(?:32|64|exec)?|include|conf|jre|release|pyvenv\.cfg|\w+-\w+-linux-\w+)$";
/// The folders in which installers put programs and Python packages.
const INSTALL_FOLDERS: &str = "bin local lib lib64 cargo versions installs site-packages dist-packages venv .venv target release debug";

/// What is asked for, beside the system's own files.
#[derive(Clone, Default)]
pub struct Grants {
    pub readable: Vec<PathBuf>,
    /// Folders whose names alone may be read.
    pub listable: Vec<PathBuf>,
    /// These stay out of reach even within a readable folder.
    pub hidden: Vec<PathBuf>,
}

/// [`Grants`] as the kernel takes them: real paths, with what is hidden left out.
#[derive(Default)]
pub struct Access {
    pub readable: Vec<PathBuf>,
    pub listable: Vec<PathBuf>,
}

impl Grants {
    /// A command may start any toolchain, and read the current folder and the files that it names.
    pub fn for_command(words: &[OsString]) -> Self {
        let named = words.iter().map(PathBuf::from).filter(|path| path.is_file());
        let mut grants = Self { readable: named.chain([".".into()]).collect(), ..Self::default() };
        grants.add_program(&words[0]);
        env::var_os("PATH")
            .iter()
            .flat_map(env::split_paths)
            .for_each(|folder| grants.add_programs_in(&folder));
        grants.readable.extend(
            env::var_os("RUSTUP_HOME")
                .map(PathBuf::from)
                .or(env::home_dir().map(|home| home.join(".rustup"))),
        );
        grants
    }

    /// Adds a program, and what was installed with it.
    pub fn add_program(&mut self, program: impl AsRef<Path>) {
        let Ok(found) = which::which(program.as_ref()) else { return };
        for path in found.canonicalize().into_iter().chain([found]) {
            path.parent().into_iter().for_each(|folder| self.add_programs_in(folder));
            self.readable.push(path);
        }
    }

    /// The same for all the programs of a folder such as `bin`.
    fn add_programs_in(&mut self, folder: &Path) {
        match (folder.file_name().and_then(|name| name.to_str()), folder.parent()) {
            (Some("bin"), Some(prefix)) => self.add_prefix(prefix),
            // A version manager keeps its versions beside these.
            (Some("shims"), Some(manager)) => self.readable.push(manager.into()),
            _ => {}
        }
    }

    pub fn add_prefix(&mut self, prefix: &Path) {
        let is_part = |path: &PathBuf| regex(TOOLCHAIN_PARTS).is_match(name(path));
        self.readable.extend(entries(prefix).filter(is_part));
        self.readable.extend(["etc/mono", "ssl/openssl.cnf"].map(|setting| prefix.join(setting)));
    }

    /// Adds the system's own files, and hides every copy of minhp.
    pub fn resolved(mut self) -> Access {
        self.readable.extend(SYSTEM.split_whitespace().map(PathBuf::from));
        self.readable.extend(
            entries(Path::new("/etc"))
                .filter(|path| SETTINGS.split(' ').any(|start| name(path).starts_with(start))),
        );
        self.readable.extend(
            env::var_os("LD_LIBRARY_PATH")
                .iter()
                .flat_map(env::split_paths)
                .filter(|path| path.is_absolute()),
        );
        let mut readable: Vec<_> =
            self.readable.iter().flat_map(|path| path.canonicalize()).collect();
        readable.sort();
        readable.dedup();

        // The temporary folder holds other solutions.
        self.hidden.extend(env::current_exe().into_iter().chain([env::temp_dir()]));
        self.hidden.extend(which::which_all("minhp").into_iter().flatten());
        for (at, path) in readable.iter().enumerate() {
            let is_searched = readable[..at]
                .iter()
                .any(|above| path.starts_with(above) && above.starts_with("/usr"));
            if !is_searched && !path.starts_with("/proc") && !path.starts_with("/sys") {
                find_minhp(path, &mut self.hidden);
            }
        }
        let hidden: Vec<_> = self.hidden.iter().flat_map(|path| path.canonicalize()).collect();
        let mut access = Access { readable: Vec::new(), listable: self.listable };
        readable
            .into_iter()
            .filter(|path| !is_minhp(path))
            .for_each(|path| access.allow(path, &hidden));
        access
    }
}

impl Access {
    fn allow(&mut self, path: PathBuf, hidden: &[PathBuf]) {
        if !hidden.iter().any(|hidden| hidden.starts_with(&path) && *hidden != path) {
            return self.readable.push(path);
        }
        // What a link leads to is allowed, or not, where it lies.
        let open = entries(&path).filter(|entry| !hidden.contains(entry) && !entry.is_symlink());
        open.for_each(|entry| self.allow(entry, hidden));
        self.listable.push(path);
    }
}

/// With any of these, a solution could have its answers worked out.
fn is_minhp(path: &Path) -> bool {
    name(path) == "minhp" && (path.is_file() || path.join("__init__.py").exists())
}

fn find_minhp(folder: &Path, found: &mut Vec<PathBuf>) {
    found.extend(Some(folder.join("minhp")).filter(|path| is_minhp(path)));
    let is_version = matches!(name(folder), "versions" | "installs")
        || folder.parent().is_some_and(|above| name(above) == "installs");
    let may_hold = |path: &PathBuf| {
        is_version || name(path).starts_with("python") || is_among(INSTALL_FOLDERS, name(path))
    };
    if !matches!(name(folder), "bin" | "site-packages" | "dist-packages") {
        entries(folder)
            .filter(|path| may_hold(path) && !path.is_symlink())
            .for_each(|path| find_minhp(&path, found));
    }
}

fn name(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}
