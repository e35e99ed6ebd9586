//! One description for each language: how it looks, and how to build and run it.
//!
//! A [`Language`] takes a source, its entry and a [`Toolchain`], and gives a [`Recipe`]: files and
//! commands, which `build` carries out. The code that calls a function is in `../harness`.

mod cpp;
mod csharp;
mod java;
mod javascript;
mod python;
mod rust;

use std::path::Path;

pub use python::PYTHON;

use crate::source::{Entry, Source, Syntax, regex};

pub static LANGUAGES: [&Language; 6] =
    [&PYTHON, &cpp::CPP, &java::JAVA, &javascript::JAVASCRIPT, &csharp::CSHARP, &rust::RUST];

pub struct Language {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    pub syntax: Syntax,
    /// The toolchains that will do, the preferred one first.
    pub toolchains: &'static [Toolchain],
    /// What to install if there is none.
    pub install: &'static str,
    /// A function that any working toolchain can build and run.
    pub sample: &'static str,
    /// How to build a function into its harness or, given no entry, a whole program.
    pub recipe: fn(&Source, Option<&Entry>, &Toolchain) -> Recipe,
}

pub struct Toolchain {
    /// The programs that must be on the PATH, the compiler first.
    pub programs: &'static [&'static str],
    /// Whether the first can be there and not work, so that `--version` must be tried.
    pub may_be_stub: bool,
}

impl Toolchain {
    const fn of(programs: &'static [&'static str]) -> Self {
        Self { programs, may_be_stub: false }
    }
}

/// Both commands run in a folder that holds `solution` and `support`.
#[derive(Default)]
pub struct Recipe {
    /// The name and text of the user's file, with every line still in its place.
    pub solution: (String, String),
    /// Lines to add to its end, which hand the function to the harness.
    pub call: String,
    /// What stands before the user's first line, and must be left out when a message quotes that.
    pub prefix: &'static str,
    /// A pattern for the lines of a message that are of no use to the user.
    pub hidden_lines: Option<&'static str>,
    pub support: Vec<(&'static str, String)>,
    pub build: Vec<String>,
    /// A flag with which to try again if the build fails.
    pub fallback_flag: Option<&'static str>,
    /// What to add to the compiler's messages.
    pub compile_note: &'static str,
    pub run: Vec<String>,
    /// What to add to a crash on a trap instruction, which prints nothing itself.
    pub trap_note: &'static str,
    pub environment: &'static [(&'static str, &'static str)],
}

impl Language {
    pub fn of(file: &Path) -> Option<&'static Self> {
        let extension = file.extension()?.to_str()?.to_lowercase();
        LANGUAGES.into_iter().find(|language| language.extensions.contains(&&*extension))
    }
}

/// A command's words. Only our own text and identifiers go into one, so none has a space.
fn command(line: &str) -> Vec<String> {
    line.split_whitespace().map(String::from).collect()
}

/// How a harness that finds the function while it runs is told of it: `CLASS NAME ARGUMENT...`.
fn harness_arguments(class: &str, entry: &Entry) -> String {
    format!("{class} {} {}", entry.name, entry.arguments.join(" "))
}

/// Puts methods that were pasted bare into a class. `text` is `source` with the same places.
fn wrap_in_class(text: &mut String, source: &Source, import: &str) {
    let imports = regex(&format!(r"(?m)^\s*{import}\s[^;(]*;"));
    let start = imports.find_iter(&source.code).last().map_or(0, |last| last.end());
    text.insert_str(start, "class Solution { ");
    text.push_str("\n}\n");
}
