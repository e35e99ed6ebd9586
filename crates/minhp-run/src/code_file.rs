//! A user's file as source code, and the places in it as the user sees them.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use minhp::internal::name_of;
use minhp_check::{Listing, SourceLine, Step};

use crate::Error;
use crate::languages::{LANGUAGES, Language};
use crate::source::SourceCode;
use crate::write_up::{self, Extract};

/// Far more than any judge takes.
const LONGEST_CODE: u64 = 1 << 20;
/// A notebook holds its pictures too.
const LONGEST_NOTEBOOK: u64 = 64 << 20;

#[derive(Clone)]
pub struct CodeFile {
    pub path: PathBuf,
    /// The name by which the user knows it.
    pub name: String,
    /// The same for its folder, which is another if this is a copy.
    pub shown_folder: PathBuf,
    pub language: &'static Language,
    pub source: SourceCode,
    /// For a notebook, the number of each cell of code, and the line of `source` before its first.
    cells: Vec<(usize, usize)>,
    /// The text of the file itself, if `source` has its lines under the same numbers.
    written: Option<String>,
    /// What of the file is not checked.
    pub note: Option<String>,
}

impl CodeFile {
    /// The user knows it as `shown`.
    pub fn open(path: &Path, shown: &Path) -> Result<Self, Error> {
        let file = name_of(shown);
        let text = |longest| {
            read(path, longest).map_err(|cause| Error::Unreadable { file: file.clone(), cause })
        };
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let mut written = None;
        let extract = match (Language::of(path), &*extension) {
            (Some(language), _) => {
                Extract::whole(language, written.insert(text(LONGEST_CODE)?).clone())
            }
            (_, "md" | "markdown") => {
                write_up::markdown(&file, written.insert(text(LONGEST_CODE)?))?
            }
            (_, "ipynb") => write_up::notebook(&file, &text(LONGEST_NOTEBOOK)?)?,
            _ => {
                let code = LANGUAGES.iter().map(|language| language.extensions[0]);
                let extensions = code.chain(["ipynb", "md"]).collect();
                return Err(Error::UnknownLanguage { file, extensions });
            }
        };
        Ok(Self { written, ..Self::new(path.into(), shown, extract) })
    }

    pub fn new(
        path: PathBuf,
        shown: &Path,
        Extract { language, text, cells, note }: Extract,
    ) -> Self {
        let source =
            SourceCode::new(text.replace("\r\n", "\n").replace('\u{a0}', " "), &language.syntax);
        let shown_folder = shown.parent().unwrap_or(Path::new("")).into();
        Self {
            name: name_of(shown),
            shown_folder,
            path,
            language,
            source,
            cells,
            written: None,
            note,
        }
    }

    /// Another file in the same language, whatever its name, if it can be read.
    pub fn beside(&self, path: PathBuf) -> Option<Self> {
        let text = path.is_file().then(|| read(&path, LONGEST_CODE).ok())??;
        let shown = self.shown_folder.join(path.strip_prefix(self.folder()).unwrap_or(&path));
        Some(Self::new(path, &shown, Extract::whole(self.language, text)))
    }

    /// As the user wrote it, so it is empty for the current folder.
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// The user's place for a line of `source`, if there is such a line.
    pub fn place(&self, line: usize) -> Option<SourceLine> {
        let code = self.source.text.lines().nth(line.checked_sub(1)?)?.trim().into();
        let cell = self.cells.iter().rfind(|&&(_, before)| before < line);
        Some(SourceLine {
            file: self.name.clone(),
            cell: cell.map(|&(number, _)| number),
            line: line - cell.map_or(0, |&(_, before)| before),
            code,
            is_sibling: false,
        })
    }

    /// Gives a step of a fix the line as the file has it: with its ending, and its indent in a write-up.
    pub fn as_written(&self, Step { change, ending, .. }: &mut Step) {
        let mut lines = self.written.iter().flat_map(|text| text.split_inclusive('\n'));
        let Some(line) = lines.nth(change.line - 1) else { return };
        *ending = ["\r\n", "\n"].into_iter().find(|&it| line.ends_with(it)).unwrap_or_default();
        let line = &line[..line.len() - ending.len()];
        // The source has a plain space for each no-break one, so the two agree in characters.
        let source = self.source.text.lines().nth(change.line - 1).unwrap_or_default();
        let indent = line.chars().count().saturating_sub(source.chars().count());
        let byte =
            |chars: usize| line.char_indices().nth(indent + chars).map_or(line.len(), |it| it.0);
        let indent = &line[..byte(0)];
        change.new = format!("{indent}{}", change.new.replace('\n', &format!("\n{indent}")));
        if change.old == source {
            let [start, end] = [change.marked.start, change.marked.end]
                .map(|at| byte(source[..at].chars().count()));
            (change.old, change.marked) = (line.into(), start..end);
        }
    }

    pub fn listing(&self) -> Listing {
        (1..).map_while(|line| Some((line, self.place(line)?))).collect()
    }

    /// `line 3`, or `cell 2, line 3`.
    pub fn line_in_words(&self, line: usize) -> String {
        self.place(line).map_or(format!("line {line}"), |place| place.within_file())
    }
}

/// The file as UTF-8, however an editor left it.
fn read(path: &Path, longest: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    if File::open(path)?.take(longest + 1).read_to_end(&mut bytes)? as u64 > longest {
        let cause = format!("it is over {} MiB, which is too long for a solution", longest >> 20);
        return Err(io::Error::other(cause));
    }
    // A byte-order mark picks UTF-16, and is dropped.
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into())
}
