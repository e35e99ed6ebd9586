//! One description for each language: how it looks, and how to build and run it.
//!
//! A [`Language`] finds a [`Toolchain`] on this machine. For each [`BuildJob`] it then makes a
//! [`Recipe`]: files and commands, which `build` carries out. The code that calls a function is in
//! `../harness`.

mod batches;
mod c;
mod c_family;
pub mod cpp;
mod cpp_headers;
mod csharp;
mod go;
mod java;
mod javascript;
mod python;
mod rust;
pub mod sanitizer;

use std::path::{self, Path, PathBuf};

pub use self::batches::{Batch, VARIANT};
pub use self::python::{LOADER_PY, WATCHER_PY};
use crate::runner::{MARK, Reply, Scratch};
use crate::sandbox::Grants;
use crate::source::{EntryPoint, SourceCode, Syntax};
use crate::{Error, Interrupt};

/// Code with no label is taken for the first whose `sign` it shows.
pub static LANGUAGES: [&Language; 8] = [
    &python::PYTHON,
    &go::GO,
    &rust::RUST,
    &cpp::CPP,
    &csharp::CSHARP,
    &java::JAVA,
    &javascript::JAVASCRIPT,
    &c::C,
];

/// The name of our copy of the user's file, less its extension.
const COPY: &str = "submission";

/// The code of a solution's files. The siblings are looked for only when they are asked for.
pub struct Sources<'a> {
    pub main: &'a SourceCode,
    pub siblings: &'a dyn Fn() -> Vec<&'a SourceCode>,
}

pub struct Language {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    /// What a fence or a notebook may call it, besides its name and extensions.
    pub labels: &'static [&'static str],
    /// A pattern that tells code in this language from code in the later ones.
    pub sign: &'static str,
    pub syntax: Syntax,
    /// The paths, from a source's folder, at which the files that it imports may be.
    pub imported_files: fn(&SourceCode) -> Vec<String>,
    /// What it looks for in a file's folder and in those above, for the packages that are installed there.
    pub packages: &'static [&'static str],
    /// If the files of a folder see each other, a pattern that captures each name that one defines.
    pub shared_name: Option<&'static str>,
    /// Finds what these sources can be built with. It runs none of them, and is not confined.
    pub toolchain: fn(&Sources<'_>, &Interrupt) -> Result<Option<Toolchain>, Error>,
    /// What to install if there is nothing.
    pub install: &'static str,
    /// A function that any working toolchain can build and run.
    pub sample: &'static str,
    pub recipe: fn(&BuildJob<'_>) -> Recipe,
    /// The same for many variants of a solution at once.
    pub batch: fn(Batch<'_>) -> Recipe,
}

/// What is to be built.
#[derive(Clone, Copy)]
pub struct BuildJob<'a> {
    pub source: &'a SourceCode,
    /// The function to build into a harness. With none, it is a whole program.
    pub entry: Option<&'a EntryPoint>,
    /// Where the user's file is.
    pub folder: &'a Path,
    /// The other files to build with it.
    pub siblings: &'a [(&'a Path, &'a SourceCode)],
    pub toolchain: &'a Toolchain,
    /// Flags that turn some of the sanitizer's checks off.
    pub leniency: &'static str,
}

/// A compiler or an interpreter, and what was found out about it.
#[derive(Clone, Default)]
pub struct Toolchain {
    /// A name on the PATH, or a path that may hold spaces.
    program: String,
    /// The flags that it was found to take.
    flags: String,
    /// The 19 of Go 1.19.
    minor_version: Option<u32>,
    /// A file of settings that it needs.
    settings: String,
    /// The other programs that it needs.
    helpers: &'static [&'static str],
    /// Further installations that it reads, such as the Python behind a virtual environment.
    prefixes: Vec<PathBuf>,
    /// Any other files and folders that it reads.
    parts: Vec<PathBuf>,
}

impl Toolchain {
    fn of(program: &str) -> Self {
        Self { program: program.into(), ..Self::default() }
    }

    /// `grants`, with what this must be able to read.
    pub fn added_to(&self, mut grants: Grants) -> Grants {
        self.helpers
            .iter()
            .chain([&&*self.program])
            .for_each(|program| grants.add_program(program));
        self.prefixes.iter().for_each(|prefix| grants.add_prefix(prefix));
        grants.readable.extend(self.parts.iter().cloned());
        grants
    }

    /// The words that run it with these arguments.
    fn command(&self, arguments: &str) -> Vec<String> {
        [vec![self.program.clone()], command(&self.flags), command(arguments)].concat()
    }
}

/// Every command runs in a folder that holds the solution and `support`.
#[derive(Clone, Default)]
pub struct Recipe {
    /// The name of our copy of the user's file.
    pub file: String,
    /// Its text, in which every line keeps its number.
    pub text: String,
    /// The lines that come before the user's first, and that the compiler is told not to count.
    pub added_lines: usize,
    /// Lines to add to its end, which hand the function to the harness.
    pub call: String,
    /// The name and text of each other file.
    pub support: Vec<(String, String)>,
    /// What every way to build needs first, if anything.
    pub prepare: Vec<String>,
    /// A quicker way to build the same program, which says nothing of the solution if it fails.
    pub shortcut: Vec<String>,
    /// These are tried in turn until one succeeds.
    pub builds: Vec<Vec<String>>,
    /// What follows a build that succeeded, if anything.
    pub link: Vec<String>,
    pub run: Vec<String>,
    /// For a batch, whether its harness can go from one variant to the next.
    pub can_switch: bool,
    /// The command that starts such a harness for a whole program, if that is not `run`.
    pub served: Vec<String>,
    pub environment: &'static [(&'static str, &'static str)],
    /// What stands before the user's first line, and must be left out when a message quotes that.
    pub prefix: &'static str,
    /// Messages that may mean only that the compiler is older than a judge's.
    pub too_old: Option<TooOld>,
    /// Whether a crash leaves a sanitizer's report.
    pub is_sanitized: bool,
    /// Whether a trace ends with the innermost call.
    pub is_innermost_last: bool,
    /// A remark on a failure that is typical of the language.
    pub hint: Option<fn(&Reply) -> Option<&'static str>>,
}

impl Recipe {
    /// What our copy of the user's file holds.
    pub fn whole_text(&self) -> String {
        let gap = if self.call.is_empty() { "" } else { "\n\n" };
        format!("{}{gap}{}", self.text, self.call)
    }
}

#[derive(Clone)]
pub struct TooOld {
    pub pattern: &'static str,
    pub needs: &'static str,
}

impl Language {
    pub fn of(file: &Path) -> Option<&'static Self> {
        let extension = file.extension()?.to_str()?.to_lowercase();
        LANGUAGES.into_iter().find(|language| language.extensions.contains(&&*extension))
    }

    /// The language that a fence or a notebook names. A version, as in `python3`, does not count.
    pub fn labelled(label: &str) -> Option<&'static Self> {
        let label = label.trim_end_matches(|c: char| c.is_ascii_digit());
        LANGUAGES.into_iter().find(|language| {
            let mut labels =
                [&language.name].into_iter().chain(language.extensions).chain(language.labels);
            labels.any(|known| known.eq_ignore_ascii_case(label))
        })
    }
}

impl BuildJob<'_> {
    /// The siblings that are in the user's folder or below it, each with its path from there.
    fn siblings_within(&self) -> impl Iterator<Item = (String, &SourceCode)> {
        self.siblings.iter().filter_map(|&(path, source)| {
            let path = path.strip_prefix(self.folder).ok().filter(|it| !it.starts_with(".."))?;
            Some((path.to_string_lossy().into(), source))
        })
    }

    /// What a harness with a loader is told.
    fn loader_arguments(&self, file: &str) -> Vec<String> {
        let regions = format!("{:?}", self.source.loaded().regions());
        let choice = self.entry.map(|entry| entry.choice.to_string());
        [file.into(), absolute(self.folder), regions].into_iter().chain(choice).collect()
    }
}

/// A path as a tool that runs in another folder needs it.
pub fn absolute(path: &Path) -> String {
    let path = Path::new(".").join(path);
    path::absolute(&path).unwrap_or(path).to_string_lossy().trim_end_matches(['/', '\\']).into()
}

fn support(name: &str, text: impl Into<String>) -> (String, String) {
    (name.into(), text.into())
}

/// The text of a harness, with its marks filled in.
fn with_marks(harness: &str) -> String {
    harness.replace("MINHP_ANSWER ", &MARK.answer).replace("MINHP_EXCUSE ", &MARK.excuse)
}

/// A command's words. Only our own text and identifiers go into one, so none has a space.
fn command(line: &str) -> Vec<String> {
    line.split_whitespace().map(String::from).collect()
}

/// Node.js cannot move a file descriptor, so a shell does it. The boards then come on number 3, and
/// a template that reads standard input finds it empty.
const MOVE_INPUT: [&str; 4] = ["/bin/sh", "-c", r#"exec "$@" 3<&0 </dev/null"#, "sh"];

fn with_input_moved(run: &[String]) -> Vec<String> {
    let shell = MOVE_INPUT.iter().filter(|_| cfg!(unix)).map(|&word| word.into());
    shell.chain(run.iter().cloned()).collect()
}

fn is_installed(program: &str) -> bool {
    which::which(program).is_ok()
}

/// What a command prints, if its program is installed and it succeeds.
fn output_of(words: &[String], interrupt: &Interrupt) -> Result<Option<String>, Error> {
    if !is_installed(&words[0]) {
        return Ok(None);
    }
    let finished = Scratch::new([])?.run_tool(words, &[], interrupt)?;
    Ok(finished.succeeded.then_some(finished.log))
}

/// How a harness that finds the function while it runs is told of it: `CLASS NAME ARGUMENT...`.
fn harness_arguments(class: &str, entry: &EntryPoint) -> String {
    format!("{class} {} {}", entry.name, entry.argument_list("", " "))
}

/// Puts methods that were pasted bare into a class. `text` is `source` with the same places.
fn wrap_in_class(text: &mut String, source: &SourceCode, class: &str) {
    let start = source.import_spans().last().map_or(0, |last| last.end);
    text.insert_str(start, &format!("class {class} {{ "));
    text.push_str("\n}\n");
}
