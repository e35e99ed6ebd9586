//! One description for each language: how it looks, and how to build and run it.
//!
//! A [`Language`] finds a [`Toolchain`] on this machine. From that, a source and its entry it makes
//! a [`Recipe`]: files and commands, which `build` carries out. The code that calls a function is
//! in `../harness`.

mod c;
mod c_family;
mod cpp;
mod csharp;
mod go;
mod java;
mod javascript;
mod python;
mod rust;
mod sanitizer;
#[cfg(test)]
mod tests;

use std::path::Path;

use crate::runner::{Crash, Reply, Scratch};
use crate::source::{Entry, Source, Syntax, regex};
use crate::{Error, Interrupt};

pub static LANGUAGES: [&Language; 8] = [
    &python::PYTHON,
    &cpp::CPP,
    &c::C,
    &java::JAVA,
    &javascript::JAVASCRIPT,
    &csharp::CSHARP,
    &go::GO,
    &rust::RUST,
];

pub struct Language {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    pub syntax: Syntax,
    /// Finds what this source can be built with.
    pub toolchain: fn(&Source, &Interrupt) -> Result<Option<Toolchain>, Error>,
    /// What to install if there is nothing.
    pub install: &'static str,
    /// A function that any working toolchain can build and run.
    pub sample: &'static str,
    /// How to build a function into its harness or, given no entry, a whole program.
    pub recipe: fn(&Source, Option<&Entry>, &Toolchain) -> Recipe,
}

/// A compiler or an interpreter, and what was found out about it.
#[derive(Default)]
pub struct Toolchain {
    /// A name on the PATH, or a path that may hold spaces.
    program: String,
    /// The flags that it was found to take.
    flags: String,
    /// The 19 of Go 1.19.
    minor_version: Option<u32>,
}

impl Toolchain {
    fn of(program: &str) -> Self {
        Self { program: program.into(), ..Self::default() }
    }

    /// The words that run it with these arguments.
    fn command(&self, arguments: &str) -> Vec<String> {
        [vec![self.program.clone()], command(&self.flags), command(arguments)].concat()
    }
}

/// Every command runs in a folder that holds the solution and `support`.
#[derive(Default)]
pub struct Recipe {
    /// The name of our copy of the user's file.
    pub file: String,
    /// Its text, in which every line keeps its number.
    pub text: String,
    /// Lines to add to its end, which hand the function to the harness.
    pub call: String,
    /// The name and text of each other file.
    pub support: Vec<(&'static str, String)>,
    /// These are tried in turn until one succeeds. The messages of the first are shown.
    pub builds: Vec<Vec<String>>,
    pub run: Vec<String>,
    pub environment: &'static [(&'static str, &'static str)],
    /// What stands before the user's first line, and must be left out when a message quotes that.
    pub prefix: &'static str,
    /// A pattern for the lines of a message that are of no use to the user.
    pub hidden_lines: Option<&'static str>,
    /// What to add to the compiler's messages.
    pub compile_note: &'static str,
    /// Messages that mean only that the compiler is older than a judge's.
    pub too_old: Option<TooOld>,
    /// Rewrites what a crash left on standard error, given the user's text.
    pub explain_crash: Option<fn(&Crash, &str) -> String>,
    /// A remark on a failure that is typical of the language.
    pub hint: Option<fn(&Reply) -> Option<&'static str>>,
}

pub struct TooOld {
    pub pattern: &'static str,
    pub needs: &'static str,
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
fn harness_arguments(class: &str, entry: &Entry) -> String {
    format!("{class} {} {}", entry.name, entry.argument_list("", " "))
}

/// Puts methods that were pasted bare into a class. `text` is `source` with the same places.
fn wrap_in_class(text: &mut String, source: &Source, import: &str) {
    let imports = regex(&format!(r"(?m)^\s*{import}\s[^;(]*;"));
    let start = imports.find_iter(&source.code).last().map_or(0, |last| last.end());
    text.insert_str(start, "class Solution { ");
    text.push_str("\n}\n");
}
