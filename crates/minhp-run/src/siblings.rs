//! Which other files a solution uses.
//!
//! The files beside it may be other students' solutions, so one is taken only if the solution
//! imports it, or uses a name that only it defines.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::sync::OnceLock;

use crate::document::CodeFile;
use crate::source::{FunctionSurvey, regex, words};

/// A solution's file and its siblings, which are looked for only when they are asked for.
pub struct Files {
    pub main: CodeFile,
    siblings: OnceLock<Vec<CodeFile>>,
}

impl Files {
    pub fn new(main: CodeFile) -> Self {
        Self { main, siblings: OnceLock::new() }
    }

    /// The other files that it uses, at any remove.
    pub fn siblings(&self) -> &[CodeFile] {
        self.siblings.get_or_init(|| {
            let mut all = vec![self.main.clone()];
            let mut asked = 0;
            while let Some(user) = all.get(asked) {
                for sibling in used_by(user, &all) {
                    let path = sibling.path.canonicalize().ok();
                    if all.iter().all(|known| known.path.canonicalize().ok() != path) {
                        all.push(sibling);
                    }
                }
                asked += 1;
            }
            all.split_off(1)
        })
    }
}

fn used_by(user: &CodeFile, known: &[CodeFile]) -> Vec<CodeFile> {
    let paths = (user.language.imported_files)(&user.source).into_iter();
    let imported = paths.filter_map(|path| user.beside(user.folder().join(path)));
    let shared = user.language.shared_name.map(|definition| defining(user, known, definition));
    imported.chain(shared.into_iter().flatten()).collect()
}

/// The files of the folder that define what `user` lacks. Another program or solution counts only
/// if `user` names the file, or calls its function.
fn defining(user: &CodeFile, known: &[CodeFile], definition: &str) -> Vec<CodeFile> {
    let definition = regex(definition);
    let defined = |document: &CodeFile| -> BTreeSet<String> {
        definition.captures_iter(&document.source.code).map(|found| found[1].into()).collect()
    };
    let functions = known.iter().flat_map(|known| known.source.functions()).map(|it| it.name);
    let has: BTreeSet<_> = known.iter().flat_map(defined).chain(functions).collect();
    let mut lacking: BTreeSet<_> = words(&user.source.code).map(String::from).collect();
    lacking.retain(|word| !has.contains(word));

    let entries = fs::read_dir(Path::new(".").join(user.folder())).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| user.folder().join(entry.file_name())).collect();
    paths.retain(|path| path.extension().is_some_and(|it| it == user.language.extensions[0]));
    paths.sort();
    let mut siblings = Vec::new();
    for other in paths.into_iter().filter_map(|path| user.beside(path)) {
        let survey = || FunctionSurvey::by_patterns(&other.source).unwrap_or_default();
        let is_helper = |survey: FunctionSurvey| {
            let attempts = survey.attempts();
            attempts.is_empty() || attempts.iter().any(|attempt| lacking.contains(&attempt.name))
        };
        let supplied = &defined(&other) & &lacking;
        let stem = other.path.file_stem().unwrap_or_default().to_string_lossy();
        if supplied.contains(&*stem)
            || (!supplied.is_empty() && !other.source.can_start() && is_helper(survey()))
        {
            lacking = &lacking - &supplied;
            siblings.push(other);
        }
    }
    siblings
}
