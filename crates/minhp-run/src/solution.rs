//! What is to be checked: a file of source code, or a command.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use minhp::internal::{name_of, printable};

use crate::Error;
use crate::languages::{LANGUAGES, Language};
use crate::source::{Entry, Missing, Source, known_names};

/// Far more than any judge takes.
const LONGEST_FILE: u64 = 1 << 20;

/// What is to be checked.
pub struct Solution {
    /// The file's name, or the command in backquotes.
    pub(crate) name: String,
    pub(crate) kind: Kind,
}

pub enum Kind {
    File(Box<SourceFile>),
    Command(Vec<OsString>),
}

pub struct SourceFile {
    pub language: &'static Language,
    pub source: Source,
    /// The function that a judge would call. A whole program may have one too.
    pub entry: Result<Entry, Missing>,
    /// Whether only running it can tell if it reads boards itself.
    pub may_be_program: bool,
}

impl Solution {
    /// A program that is run as it is. `words` must not be empty.
    pub fn command(words: Vec<OsString>) -> Result<Self, Error> {
        which::which(&words[0])
            .map_err(|_| Error::NoSuchCommand { program: name_of(words[0].as_ref()) })?;
        let line: Vec<_> = words.iter().map(|word| word.to_string_lossy()).collect();
        Ok(Self { name: format!("`{}`", printable(&line.join(" "))), kind: Kind::Command(words) })
    }

    /// Whether the name is that of a file in a known language.
    pub fn is_source_file(path: &Path) -> bool {
        Language::of(path).is_some()
    }

    /// Reads a file. `function` names the one to call, as `name` or `Class.name`.
    pub fn file(path: &Path, function: Option<&str>) -> Result<Self, Error> {
        let name = name_of(path);
        let language = Language::of(path).ok_or_else(|| {
            let extensions = LANGUAGES.iter().map(|language| language.extensions[0]).collect();
            Error::UnknownLanguage { file: name.clone(), extensions }
        })?;
        let text = read(path).map_err(|cause| Error::Unreadable { file: name.clone(), cause })?;
        let source = Source::new(text, &language.syntax);
        let entry =
            function.map_or_else(|| Entry::find(&source), |path| Entry::chosen(&source, path));
        let may_be_program = function.is_none()
            && source.can_start()
            && !entry.as_ref().is_ok_and(|entry| entry.has_known_name() && !entry.is_called);
        match (&entry, function) {
            (Err(Missing::NoSuchName), Some(function)) => {
                return Err(Error::NoSuchFunction { file: name, function: printable(function) });
            }
            (Err(missing), _) if !may_be_program => return Err(nothing_to_call(&name, missing)),
            _ => {}
        }
        let file = SourceFile { language, source, entry, may_be_program };
        Ok(Self { name, kind: Kind::File(Box::new(file)) })
    }
}

/// The file as plain UTF-8, however an editor or a web page left it.
fn read(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    if File::open(path)?.take(LONGEST_FILE + 1).read_to_end(&mut bytes)? as u64 > LONGEST_FILE {
        return Err(io::Error::other("it is over 1 MiB, which is too long for a solution"));
    }
    // A byte-order mark picks UTF-16, and is dropped.
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    Ok(text.replace("\r\n", "\n").replace('\u{a0}', " "))
}

/// The error for a file that reads no boards, and has no function to give them to.
pub fn nothing_to_call(file: &str, missing: &Missing) -> Error {
    let file = file.into();
    match missing {
        Missing::NoSuchName => Error::NothingToCall { file, names: known_names() },
        Missing::Unfit(function) => Error::UnfitFunction { file, function: function.clone() },
        Missing::Several(functions) => {
            Error::SeveralFunctions { file, functions: functions.clone() }
        }
    }
}
