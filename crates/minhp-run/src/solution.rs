//! What is to be checked: a file of source code, or a command.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use minhp::internal::{name_of, printable};
use minhp_check::function_names;

use crate::Error;
use crate::code_file::CodeFile;
use crate::languages::Language;
use crate::siblings::{Files, Home};
use crate::source::Missing;

/// What is to be checked.
pub struct Solution {
    /// The file's name, or the command in backquotes.
    pub(crate) name: String,
    pub(crate) kind: SolutionKind,
    /// Whether a file that only runs examples stands for the sibling that has the function.
    pub(crate) may_stand_in: bool,
}

pub enum SolutionKind {
    File { files: Box<Files>, function: Option<String> },
    Command(Vec<OsString>),
}

impl Solution {
    /// A program that is run as it is. `words` must not be empty.
    pub fn command(words: Vec<OsString>) -> Result<Self, Error> {
        which::which(&words[0])
            .map_err(|_| Error::NoSuchCommand { program: name_of(words[0].as_ref()) })?;
        let line: Vec<_> = words.iter().map(|word| word.to_string_lossy()).collect();
        let name = format!("`{}`", printable(&line.join(" ")));
        Ok(Self { name, kind: SolutionKind::Command(words), may_stand_in: false })
    }

    /// Whether the name is that of a file in a known language.
    pub fn is_source_file(path: &Path) -> bool {
        Language::of(path).is_some()
    }

    /// Reads a file, and runs nothing. `function` names the one to call.
    pub fn file(path: &Path, function: Option<&str>) -> Result<Self, Error> {
        Self::at_home(path, path, function, Home::default())
    }

    /// The same for a file that the user knows as `shown`, and whose siblings are limited to a `home`.
    pub fn at_home(
        path: &Path,
        shown: &Path,
        function: Option<&str>,
        home: Home,
    ) -> Result<Self, Error> {
        let files = Box::new(Files::new(CodeFile::open(path, shown)?, home));
        let document = &files.main;
        let may_be_program = function.is_none() && document.source.can_start();
        if let Some(survey) = document.source.survey()
            && let Err(missing) = survey.choose(function)
            && !may_be_program
            && files.siblings().is_empty()
        {
            return Err(nothing_to_call(&document.name, function, missing));
        }
        let name = document.name.clone();
        let kind = SolutionKind::File { files, function: function.map(String::from) };
        Ok(Self { name, kind, may_stand_in: true })
    }

    /// With `false`, a file is never checked in place of a sibling, which has a check of its own.
    pub fn standing_in(self, may_stand_in: bool) -> Self {
        Self { may_stand_in, ..self }
    }

    /// The other files that it is made of.
    pub fn uses(&self) -> Vec<PathBuf> {
        let SolutionKind::File { files, .. } = &self.kind else { return Vec::new() };
        files.siblings().iter().map(|sibling| sibling.path.clone()).collect()
    }
}

/// The error for a file that reads no boards, and has no function to give them to.
pub fn nothing_to_call(file: &str, wanted: Option<&str>, missing: Missing) -> Error {
    let file = file.into();
    match (missing, wanted) {
        (Missing::NoSuchName, Some(name)) => {
            Error::NoSuchFunction { file, function: printable(name) }
        }
        (Missing::NoSuchName, None) => Error::NothingToCall { file, names: function_names() },
        (Missing::Unfit(function), _) => Error::UnfitFunction { file, function },
        (Missing::Several(functions), _) => Error::SeveralFunctions { file, functions },
    }
}
