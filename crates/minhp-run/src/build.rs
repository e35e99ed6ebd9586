//! Building a solution with the user's own toolchain, in a temporary folder.

use minhp::Board;
use minhp_check::Fault;
use regex_lite::Captures;

use crate::languages::{Language, Recipe, Toolchain};
use crate::runner::{FunctionRunner, Launch, Reply, Runner, Scratch, TimeLimit};
use crate::source::{Entry, Source, regex};
use crate::{Error, Interrupt, wording};

/// A source with a toolchain for it.
pub struct Builder<'a> {
    /// The name by which the user knows the file.
    name: &'a str,
    language: &'static Language,
    source: &'a Source,
    toolchain: Toolchain,
    interrupt: &'a Interrupt,
}

/// A solution laid out in a folder, which is removed when this is dropped.
pub struct Build {
    folder: Scratch,
    recipe: Recipe,
    name: String,
}

/// The messages of a compiler that refused a solution.
pub struct Refusal(pub String);

impl<'a> Builder<'a> {
    pub fn new(
        name: &'a str,
        language: &'static Language,
        source: &'a Source,
        interrupt: &'a Interrupt,
    ) -> Result<Self, Error> {
        let toolchain = (language.toolchain)(source, interrupt)?
            .ok_or(Error::NoToolchain { language: language.name, install: language.install })?;
        Ok(Self { name, language, source, toolchain, interrupt })
    }

    /// Builds a function into its harness or, given no entry, a whole program.
    pub fn build(&self, entry: Option<&Entry>) -> Result<Result<Build, Refusal>, Error> {
        let recipe = || (self.language.recipe)(self.source, entry, &self.toolchain);
        let build = Build::new(self.name, recipe())?;
        let Some(mut messages) = build.compile(self.interrupt)? else { return Ok(Ok(build)) };
        if let Some(old) =
            build.recipe.too_old.as_ref().filter(|old| regex(old.pattern).is_match(&messages))
        {
            return Err(Error::OldToolchain { needs: old.needs });
        }
        // An unclosed bracket swallows the lines that were added, and the blame would fall on them.
        if !build.recipe.call.is_empty() && !self.source.is_balanced() {
            let alone = Build::new(self.name, Recipe { call: String::new(), ..recipe() })?;
            messages = alone.compile(self.interrupt)?.unwrap_or(messages);
        }
        Ok(Err(Refusal(messages + build.recipe.compile_note)))
    }

    /// Fails unless the toolchain can build and run the language's sample. If even that is beyond
    /// it, a solution is not to blame.
    pub fn prove_toolchain(&self) -> Result<(), Error> {
        let Self { language, interrupt, .. } = *self;
        let broken = |step, messages: &str| {
            let messages = wording::quote(messages).trim_end().into();
            Err(Error::BrokenToolchain { language: language.name, step, messages })
        };
        let source = Source::new(language.sample.into(), &language.syntax);
        let recipe =
            (language.recipe)(&source, Entry::find(&source).ok().as_ref(), &self.toolchain);
        let sample = Build::new(&format!("sample.{}", language.extensions[0]), recipe)?;
        if let Some(messages) = sample.compile(interrupt)? {
            return broken("build", &messages);
        }
        let board = Board::from_rows([[0]]).expect("one cell is a board");
        let mut runner = FunctionRunner::new(sample.launch(), interrupt);
        match runner.run_fresh(&[board], TimeLimit::DEFAULT)?.map(|attempt| attempt.reply) {
            Some(Reply::Crash(crash)) => {
                broken("run", &(sample.in_users_terms(&crash.log) + &crash.cause))
            }
            Some(Reply::Timeout(limit)) => {
                broken("run", &format!("it was stopped after {} s", limit.as_secs()))
            }
            _ => Ok(()),
        }
    }
}

impl Build {
    fn new(name: &str, recipe: Recipe) -> Result<Self, Error> {
        let gap = if recipe.call.is_empty() { "" } else { "\n\n" };
        let text = format!("{}{gap}{}", recipe.text, recipe.call);
        let support = recipe.support.iter().map(|(file, text)| (*file, &**text));
        let folder = Scratch::new(support.chain([(&*recipe.file, &*text)]))?;
        Ok(Self { folder, recipe, name: name.into() })
    }

    /// The compiler's messages, if every way to build fails.
    fn compile(&self, interrupt: &Interrupt) -> Result<Option<String>, Error> {
        let mut first = None;
        for words in &self.recipe.builds {
            let finished = self.folder.run_tool(words, self.recipe.environment, interrupt)?;
            if finished.succeeded {
                return Ok(None);
            }
            first.get_or_insert(finished.log);
        }
        Ok(first.map(|log| self.in_users_terms(&log)))
    }

    pub fn launch(&self) -> Launch {
        Launch { deep_stack: true, ..self.folder.launch(&self.recipe.run, self.recipe.environment) }
    }

    /// Adds what the language can say about a fault, and words a crash for the user.
    pub fn explain(&self, fault: &mut Fault) {
        if let Reply::Crash(crash) = &mut fault.attempt.reply {
            if let Some(explain) = self.recipe.explain_crash {
                crash.log = explain(crash, &self.recipe.text);
            }
            crash.log = self.in_users_terms(&crash.log);
        }
        fault.hint = self.recipe.hint.and_then(|hint| hint(&fault.attempt.reply));
    }

    /// Makes a message speak of the user's file, and not of our copy.
    fn in_users_terms(&self, message: &str) -> String {
        let path = self.folder.path().to_string_lossy();
        let folder = self.folder.path().file_name().unwrap_or_default().to_string_lossy();
        let [path, folder, copy] = [&*path, &folder, &self.recipe.file].map(regex_lite::escape);
        // Tools also write the folder as a URL, or with its links resolved.
        let in_folder = format!(r#"(?:{path}|[^\s"(\[]*{folder})[/\\]"#);
        let message = regex(&format!(r" \[{in_folder}\w+\.csproj\]")).replace_all(message, "");
        let message = regex(&format!(r"(?:{in_folder}|\./)?\b{copy}\b"))
            .replace_all(&message, |_: &Captures| self.name.clone());
        let (hidden, prefix) = (self.recipe.hidden_lines.map(regex), self.recipe.prefix);
        let (mut shown, mut after_prefix) = (String::new(), false);
        for line in
            message.lines().filter(|line| !hidden.as_ref().is_some_and(|h| h.is_match(line)))
        {
            // The caret under a quoted line moves with it.
            let extra = if after_prefix { &" ".repeat(prefix.len()) } else { prefix };
            shown += line.strip_prefix(extra).unwrap_or(line);
            shown.push('\n');
            after_prefix = line.starts_with(prefix);
        }
        shown
    }
}
