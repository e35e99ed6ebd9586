//! Building a solution with the user's own toolchain, in a temporary folder.
//!
//! A compile error is a verdict only if a message points at the user's own code. One that points at
//! an import, or only at what was added, is none.

use std::path::PathBuf;
use std::sync::Arc;

use minhp::Board;
use minhp::internal::printable;
use minhp_check::Fault;

use crate::code_file::CodeFile;
use crate::languages::{BuildJob, Recipe, Sources, Toolchain, sanitizer};
use crate::messages::Messages;
use crate::runner::{FunctionRunner, Launch, Purpose, Reply, Runner, Scratch, TimeLimit};
use crate::sandbox::Access;
use crate::siblings::{Files, Home};
use crate::source::{
    Complaint, EntryPoint, FilePart, FunctionSurvey, SourceCode, regex, spare_parts,
};
use crate::write_up::Extract;
use crate::{Error, Interrupt, wording};

/// A solution's files, with a toolchain for them.
pub struct Builder<'a> {
    pub files: &'a Files,
    toolchain: Toolchain,
    /// What builds and runs may read, if they are confined.
    access: Option<Arc<Access>>,
    interrupt: &'a Interrupt,
}

/// What to make of them.
#[derive(Clone, Copy, Default)]
pub struct Target<'a> {
    /// The function to build into a harness. With none, it is a whole program.
    pub entry: Option<&'a EntryPoint>,
    /// Whether the function is surely what the file is for, so that the rest may be left out.
    pub may_cut: bool,
    /// Flags that turn some of the sanitizer's checks off.
    pub leniency: &'static str,
}

/// A solution laid out in a folder, which is removed when this is dropped.
pub struct Build<'a> {
    files: &'a Files,
    pub folder: Scratch,
    pub recipe: Recipe,
    /// The one of the recipe's builds that succeeded, if it has any.
    pub way: Option<Vec<String>>,
    /// The parts of the file that did not build, and that the function does not need.
    pub left_out: Vec<FilePart>,
}

/// Why a solution was not built.
pub enum Refusal {
    CompileError(String),
    NoVerdict(Error),
}

impl<'a> Builder<'a> {
    pub fn new(files: &'a Files, interrupt: &'a Interrupt) -> Result<Self, Error> {
        let language = files.main.language;
        let siblings = || files.siblings().iter().map(|file| &file.source).collect();
        let sources = Sources { main: &files.main.source, siblings: &siblings };
        let toolchain = (language.toolchain)(&sources, interrupt)?
            .ok_or(Error::NoToolchain { language: language.name, install: language.install })?;
        let access = interrupt
            .conditions
            .is_confined
            .then(|| Arc::new(toolchain.added_to(files.grants()).resolved()));
        Ok(Self { files, toolchain, access, interrupt })
    }

    /// The same toolchain and sandbox, for other files.
    pub fn for_files<'b>(&'b self, files: &'b Files) -> Builder<'b> {
        Builder {
            files,
            toolchain: self.toolchain.clone(),
            access: self.access.clone(),
            interrupt: self.interrupt,
        }
    }

    /// Lists the functions. A language that is asked for them also says if the file is unsound.
    pub fn survey(&self) -> Result<Result<FunctionSurvey, Refusal>, Error> {
        let source = &self.files.main.source;
        if let Some(survey) = source.survey() {
            return Ok(Ok(survey));
        }
        let build = self.lay_out(self.recipe(source, Target::default(), &[]))?;
        let mut launch = Launch { purpose: Purpose::Survey, ..build.launch() };
        launch.words.push("survey".into());
        let log = launch.run(self.interrupt)?.log;
        build.messages().fail_on_excuse(&log)?;
        let answer = FunctionRunner::last_answer(&log).and_then(|answer| answer.parse().ok());
        let refusal = || Refusal::CompileError(build.messages().in_users_terms(&log));
        Ok(answer.and_then(|facts| source.loaded().survey(&facts)).ok_or_else(refusal))
    }

    /// Tries the file as it stands, then with its siblings, and then without what it can spare.
    pub fn build(&self, target: Target<'_>) -> Result<Result<Build<'a>, Refusal>, Error> {
        let (mut source, mut siblings) = (self.files.main.source.clone(), &[][..]);
        let mut left_out = Vec::new();
        loop {
            let build = self.lay_out(self.recipe(&source, target, siblings))?;
            let log = match build.compile(self.interrupt)? {
                Ok(way) => return Ok(Ok(Build { left_out, way, ..build })),
                Err(log) => log,
            };
            if siblings.len() < self.files.siblings().len() {
                siblings = self.files.siblings();
                continue;
            }
            let complaints = build.messages().complaints(&log).into_iter();
            let own = complaints.filter(|(document, _)| document.path == self.files.main.path);
            let own: Vec<_> = own.map(|(_, complaint)| complaint).collect();
            let spare = match target.entry.filter(|_| target.may_cut) {
                Some(entry) => spare_parts(&source, entry, &own, !left_out.is_empty()),
                None => Vec::new(),
            };
            if spare.is_empty() {
                return self.blame(Build { left_out, ..build }, &source, target, log).map(Err);
            }
            spare.iter().for_each(|part| source.leave_out(part.span.clone()));
            left_out.extend(spare);
        }
    }

    /// Decides whose fault it is that `source` did not build.
    fn blame(
        &self,
        mut build: Build<'a>,
        source: &SourceCode,
        target: Target<'_>,
        mut log: String,
    ) -> Result<Refusal, Error> {
        let mut complaints = build.messages().complaints(&log);
        // An unfinished file swallows the lines that were added, and the blame would fall on them.
        let is_open = !source.is_balanced();
        let is_cut_short = complaints.is_empty() && !source.has(r"[;}]\s*$");
        if !build.recipe.call.is_empty() && (is_open || is_cut_short) {
            let alone = Recipe { call: String::new(), ..self.recipe(source, target, &[]) };
            build = self.lay_out(alone)?;
            log = build.compile(self.interrupt)?.err().unwrap_or(log);
            complaints = build.messages().complaints(&log);
        }
        let messages = build.messages().in_users_terms(&log);
        let is_unlinked = regex(r"(?i)undefined (?:reference|symbol)").is_match(&log);
        let too_old = build.recipe.too_old.as_ref().filter(|it| regex(it.pattern).is_match(&log));
        let error = if let Some((document, line)) = build.missing_import(&complaints) {
            let import = document.place(line).map(|it| printable(&it.code)).unwrap_or_default();
            let place = format!("{}, {},", document.name, document.line_in_words(line));
            Error::MissingImport { place, import, messages }
        } else if let Some(old) = too_old.filter(|_| !is_open) {
            Error::OldToolchain { needs: old.needs, messages }
        } else if let Some(entry) = target.entry
            && complaints.is_empty()
            && !is_open
            && !is_unlinked
        {
            Error::Uncallable { function: entry.name.clone(), messages }
        } else {
            return Ok(Refusal::CompileError(messages));
        };
        Ok(Refusal::NoVerdict(error))
    }

    fn recipe(&self, source: &SourceCode, target: Target<'_>, siblings: &[CodeFile]) -> Recipe {
        let Target { entry, leniency, .. } = target;
        let siblings = &Vec::from_iter(siblings.iter().map(|it| (&*it.path, &it.source)));
        let (folder, toolchain) = (self.files.main.folder(), &self.toolchain);
        (self.files.main.language.recipe)(&BuildJob {
            source,
            entry,
            folder,
            siblings,
            toolchain,
            leniency,
        })
    }

    pub fn lay_out(&self, recipe: Recipe) -> Result<Build<'a>, Error> {
        let text = recipe.whole_text();
        let support = recipe.support.iter().map(|(file, text)| (&**file, &**text));
        let folder =
            Scratch::new(support.chain([(&*recipe.file, &*text)]))?.confined(self.access.clone());
        Ok(Build { files: self.files, folder, recipe, way: None, left_out: Vec::new() })
    }

    /// Fails unless the toolchain can build and run the language's sample. If even that is beyond
    /// it, a solution is not to blame.
    pub fn prove_toolchain(&self) -> Result<(), Error> {
        let language = self.files.main.language;
        let broken = |step, messages: &str| {
            let messages = wording::quote(messages).trim_end().into();
            Err(Error::BrokenToolchain { language: language.name, step, messages })
        };
        let path = PathBuf::from(format!("sample.{}", language.extensions[0]));
        let sample =
            CodeFile::new(path.clone(), &path, Extract::whole(language, language.sample.into()));
        let files = &Files::new(sample, Home::default());
        let builder = self.for_files(files);
        let survey = match builder.survey()? {
            Ok(survey) => survey,
            Err(Refusal::CompileError(messages)) => return broken("run", &messages),
            Err(Refusal::NoVerdict(error)) => return Err(error),
        };
        let target = Target { entry: survey.entries.first(), ..Target::default() };
        let sample = builder.lay_out(builder.recipe(&files.main.source, target, &[]))?;
        if let Err(log) = sample.compile(self.interrupt)? {
            return broken("build", &sample.messages().in_users_terms(&log));
        }
        let board = Board::from_rows([[0]]).expect("one cell is a board");
        let mut runner = FunctionRunner::new(sample.launch(), self.interrupt);
        match runner.run_fresh(&[board], TimeLimit::DEFAULT)?.map(|attempt| attempt.reply) {
            Some(Reply::Crash(crash)) => {
                broken("run", &(sample.messages().in_users_terms(&crash.log) + &crash.cause))
            }
            Some(Reply::Timeout(limit)) => {
                broken("run", &format!("it was stopped after {} s", limit.as_secs()))
            }
            _ => Ok(()),
        }
    }
}

impl Build<'_> {
    pub fn messages(&self) -> Messages<'_> {
        Messages { files: self.files, folder: &self.folder, recipe: &self.recipe }
    }

    /// The way to build that succeeds. If every way fails, the messages of the one that came nearest.
    pub fn compile(
        &self,
        interrupt: &Interrupt,
    ) -> Result<Result<Option<Vec<String>>, String>, Error> {
        let mut logs = Vec::new();
        let run = |words| self.folder.run_tool(words, self.recipe.environment, interrupt);
        if !self.recipe.prepare.is_empty() {
            let prepared = run(&self.recipe.prepare)?;
            if !prepared.succeeded {
                return Ok(Err(prepared.log));
            }
        }
        if !self.recipe.shortcut.is_empty() && run(&self.recipe.shortcut)?.succeeded {
            return Ok(Ok(Some(self.recipe.shortcut.clone())));
        }
        for words in &self.recipe.builds {
            let mut finished = run(words)?;
            if finished.succeeded && !self.recipe.link.is_empty() {
                finished = run(&self.recipe.link)?;
            }
            if finished.succeeded {
                return Ok(Ok(Some(words.clone())));
            }
            logs.push(finished.log);
        }
        // A way that the toolchain does not know says nothing of the solution.
        let names_nothing = |log: &String| !log.contains(&self.recipe.file);
        let complaints = |log: &String| self.messages().complaints(log).len();
        Ok(logs
            .into_iter()
            .min_by_key(|log| (names_nothing(log), complaints(log)))
            .map_or(Ok(None), Err))
    }

    /// The line of an import that was not found. One that was left out counts too, if it may have
    /// had a name that is now unknown.
    fn missing_import<'a>(
        &'a self,
        complaints: &[(&'a CodeFile, Complaint)],
    ) -> Option<(&'a CodeFile, usize)> {
        let mut unknown = complaints.iter().filter(|(_, it)| it.is_of_unknown_name()).peekable();
        unknown.peek()?;
        let at_import = unknown.find(|(document, complaint)| {
            let line_at = |place| document.source.line_at(place);
            let mut imports = document.source.import_spans().into_iter();
            imports.any(|span| (line_at(span.start)..=line_at(span.end)).contains(&complaint.line))
        });
        let opaque = self.left_out.iter().find(|part| part.is_import && part.name.is_none());
        (at_import.map(|(document, complaint)| (*document, complaint.line)))
            .or(opaque.map(|part| (&self.files.main, part.lines.start)))
    }

    pub fn launch(&self) -> Launch {
        Launch {
            purpose: Purpose::Solution,
            ..self.folder.launch(&self.recipe.run, self.recipe.environment)
        }
    }

    /// Adds what the language can say about a fault, and words a crash for the user. Fails if the
    /// fault is not the solution's.
    pub fn explain(&self, fault: &mut Fault) -> Result<(), Error> {
        let messages = self.messages();
        if let Reply::Crash(crash) = &mut fault.attempt.reply {
            messages.fail_on_excuse(&crash.log)?;
            crash.place = messages.crash_place(&crash.log);
            if self.recipe.is_sanitized {
                crash.log = sanitizer::explain_crash(crash, |frame| {
                    let &(document, line) = messages.lines_named(frame).last()?;
                    let is_main = document.path == self.files.main.path;
                    let file = if is_main { &self.recipe.file } else { &document.name };
                    Some(format!("{file}:{line}: {}", document.place(line)?.code))
                });
            }
            crash.log = messages.in_users_terms(&crash.log);
        }
        fault.hint = self.recipe.hint.and_then(|hint| hint(&fault.attempt.reply));
        Ok(())
    }
}
