//! What tools say of our copy of a solution, read and put into the user's terms.

use minhp_check::{SourceLine, blamed_frame};
use regex_lite::{Captures, escape};

use crate::code_file::CodeFile;
use crate::languages::{Recipe, absolute};
use crate::runner::{MARK, Scratch};
use crate::siblings::Files;
use crate::source::{Complaint, regex};
use crate::{Error, wording};

/// What stands between a file's name and the number of a line, in any tool's words.
const BEFORE_LINE: &str = r#":line |:|\(|", line "#;

/// Reads the messages about one build.
pub struct Messages<'a> {
    pub files: &'a Files,
    pub folder: &'a Scratch,
    pub recipe: &'a Recipe,
}

impl<'a> Messages<'a> {
    /// The lines of the user's files that a text names, in its order.
    pub fn lines_named(&self, text: &str) -> Vec<(&'a CodeFile, usize)> {
        let place = regex(&format!(r"([\w.+-]+\.\w+)(?:{BEFORE_LINE})(\d+)"));
        let named = |found: Captures| {
            let is_named = |sibling: &&CodeFile| sibling.path.ends_with(&found[1]);
            let main = (found[1] == self.recipe.file).then_some(&self.files.main);
            let document = main.or_else(|| self.files.siblings().iter().find(is_named))?;
            Some((document, found[2].parse().ok()?))
        };
        place.captures_iter(text).filter_map(named).collect()
    }

    /// The line of the user's code to name for a crash, from what that left.
    pub fn crash_place(&self, log: &str) -> Option<SourceLine> {
        let place = |(document, line): (&CodeFile, usize)| {
            let is_sibling = document.path != self.files.main.path;
            Some(SourceLine { is_sibling, ..document.place(line)? })
        };
        let mut frames: Vec<_> = self.lines_named(log).into_iter().filter_map(place).collect();
        if self.recipe.is_innermost_last {
            frames.reverse();
        }
        blamed_frame(&frames, log).cloned()
    }

    /// A compiler's errors that point into the user's files, and not into what was added to them.
    pub fn complaints(&self, log: &str) -> Vec<(&'a CodeFile, Complaint)> {
        // Rust gives the place on a line of its own.
        let log = regex(r"\n *--> ").replace_all(log, " ");
        let aside = regex(r"(?:^|: )(?:note|help|warning)\b|^(?:In file included| +) from ");
        let mut complaints = Vec::new();
        for text in log.lines().filter(|text| !aside.is_match(text)) {
            let named = self.lines_named(text).into_iter().next();
            if let Some((document, line)) = named.filter(|(it, line)| it.place(*line).is_some()) {
                complaints.push((document, Complaint { line, text: text.into() }));
            }
        }
        complaints
    }

    /// Fails if a harness gave a reason for there to be no verdict.
    pub fn fail_on_excuse(&self, log: &str) -> Result<(), Error> {
        let Some((_, reason)) = log.rsplit_once(&MARK.excuse) else { return Ok(()) };
        let reason = self.in_users_terms(reason.lines().next().unwrap_or_default());
        Err(Error::Excused { reason: wording::quote(&reason).trim_end().into() })
    }

    /// Makes a message speak of the user's file, and not of our copy.
    pub fn in_users_terms(&self, message: &str) -> String {
        let main = &self.files.main;
        let path = self.folder.path().to_string_lossy();
        let folder = self.folder.path().file_name().unwrap_or_default().to_string_lossy();
        let [path, folder, copy] = [&*path, &folder, &self.recipe.file].map(escape);
        // Tools also write the folder as a URL, or with its links resolved.
        let in_folder = format!(r#"(?:{path}|[^\s"(\[]*{folder})[/\\]"#);
        let message = regex(&in_folder).replace_all(message, "");
        let users_folder = main.shown_folder.join("");
        let message = regex(&format!(r"(?:file://)?{}[/\\]", escape(&absolute(main.folder()))))
            .replace_all(&message, |_: &Captures| users_folder.to_string_lossy());
        let copy = regex(&format!(r"(?:\./)?\b{copy}\b(?:({BEFORE_LINE})(\d+))?"));
        let message = copy.replace_all(&message, |found: &Captures| {
            let [before, line] = [1, 2].map(|part| found.get(part).map_or("", |it| it.as_str()));
            match line.parse().ok().and_then(|line| main.place(line)) {
                Some(SourceLine { cell: Some(cell), line, .. }) => {
                    format!("{}, cell {cell}{before}{line}", main.name)
                }
                _ => format!("{}{before}{line}", main.name),
            }
        });
        let (prefix, mut shown, mut after_prefix) = (self.recipe.prefix, String::new(), false);
        for line in message.lines() {
            // The caret under a quoted line moves with it.
            let extra = if after_prefix { &" ".repeat(prefix.len()) } else { prefix };
            shown += line.strip_prefix(extra).unwrap_or(line);
            shown.push('\n');
            after_prefix = line.starts_with(prefix);
        }
        shown
    }
}
