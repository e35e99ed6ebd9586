//! Which other files a solution uses.
//!
//! Those of a student are staged in a folder of their own. Beside any other file there may be anything,
//! so a file is taken only if it is code, and the solution imports it or uses a name that only it defines.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::code_file::CodeFile;
use crate::languages::Language;
use crate::sandbox::Grants;
use crate::source::{FunctionSurvey, SourceCode, has_known_stem, regex, words};

/// A solution's file and its siblings, which are looked for only when they are asked for.
pub struct Files {
    pub main: CodeFile,
    pub home: Home,
    siblings: OnceLock<Vec<CodeFile>>,
}

/// Where a solution's files may be.
#[derive(Clone, Default)]
pub struct Home {
    /// The folder in which they are staged, with nothing else.
    pub stage: Option<PathBuf>,
    /// Other people's files and folders.
    pub foreign: Vec<PathBuf>,
}

impl Files {
    pub fn new(main: CodeFile, home: Home) -> Self {
        Self { main, home, siblings: OnceLock::new() }
    }

    /// The same files, with another text for the main one.
    pub fn with_text(&self, text: &str) -> Self {
        let mut main = self.main.clone();
        main.source = SourceCode::new(text.into(), main.source.syntax);
        Self { main, home: self.home.clone(), siblings: self.siblings().to_vec().into() }
    }

    /// What a build and a run must be able to read of them.
    pub fn grants(&self) -> Grants {
        let hidden = self.home.foreign.clone();
        if let Some(stage) = &self.home.stage {
            return Grants { readable: vec![stage.clone()], listable: Vec::new(), hidden };
        }
        let folder = Path::new(".").join(self.main.folder());
        let above = folder.canonicalize().unwrap_or_default();
        let packages = above
            .ancestors()
            .flat_map(|above| self.main.language.packages.iter().map(move |name| above.join(name)));
        let readable =
            self.siblings().iter().map(|sibling| sibling.path.clone()).chain(packages).collect();
        Grants { readable, listable: vec![folder.clone()], hidden: [hidden, vec![folder]].concat() }
    }

    /// Outside a lone file's folder, a solution is somebody else's. A link counts where it leads.
    fn may_use(&self, other: &CodeFile) -> bool {
        let Ok(path) = other.path.canonicalize() else { return false };
        let is_in = |folder: &Path| {
            Path::new(".").join(folder).canonicalize().is_ok_and(|folder| path.starts_with(folder))
        };
        let is_code = Language::of(&path).is_some()
            || path.extension().is_some_and(|it| it == "h" || it == "hh");
        match &self.home.stage {
            Some(stage) => is_in(stage),
            None if !is_code || self.home.foreign.iter().any(|foreign| is_in(foreign)) => false,
            None => is_in(self.main.folder()) || !words(&other.source.code).any(has_known_stem),
        }
    }

    /// The other files that it uses, at any remove.
    pub fn siblings(&self) -> &[CodeFile] {
        self.siblings.get_or_init(|| {
            let mut all = vec![self.main.clone()];
            let mut asked = 0;
            while let Some(user) = all.get(asked) {
                for sibling in used_by(user, &all)
                    .into_iter()
                    .filter(|other| self.may_use(other))
                    .collect::<Vec<_>>()
                {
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
        let survey = || other.source.survey().unwrap_or_default();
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
