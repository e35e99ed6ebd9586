//! The code in a notebook or a Markdown write-up.
//!
//! Each block that has a judge's function goes between the markers of an editor's plug-in. So the
//! other blocks are there for what the function needs, and cannot spoil it.

use minhp::internal::printable;
use minhp_check::wording::listed;
use serde_json::Value;

use crate::Error;
use crate::languages::{LANGUAGES, Language};
use crate::source::{SourceCode, has_known_stem, regex, words};

/// Source code, with what is needed to name its places.
pub struct Extract {
    pub language: &'static Language,
    pub text: String,
    /// For a notebook, the number of each cell of code, and the line of `text` before its first.
    pub cells: Vec<(usize, usize)>,
    /// What of the file is not checked.
    pub note: Option<String>,
}

impl Extract {
    pub fn whole(language: &'static Language, text: String) -> Self {
        Self { language, text, cells: Vec::new(), note: None }
    }
}

struct Fence {
    /// The lines before its code.
    before: usize,
    language: &'static Language,
    code: String,
}

/// Every line keeps its number. The language is that of the first fence with a judge's function,
/// or else the longest fence is taken alone.
pub fn markdown(file: &str, text: &str) -> Result<Extract, Error> {
    let mut fences = fences(text);
    let solutions: Vec<_> =
        fences.iter().filter(|it| has_function(it.language, &it.code)).collect();
    let is_code = |fence: &&Fence| regex(fence.language.sign).is_match(&fence.code);
    let longest = fences.iter().filter(is_code).max_by_key(|fence| fence.code.len());
    let &Fence { language, before, .. } = solutions
        .first()
        .copied()
        .or(longest)
        .ok_or_else(|| Error::NoCode { file: file.into() })?;
    let is_other = |other: &&&Language| {
        other.name != language.name && solutions.iter().any(|it| it.language.name == other.name)
    };
    let others: Vec<_> = LANGUAGES.iter().filter(is_other).map(|other| other.name).collect();
    let note = if solutions.is_empty() {
        (fences.len() > 1).then(|| format!("Only the code from line {} was checked.", before + 1))
    } else {
        (!others.is_empty()).then(|| {
            format!(
                "The {} was checked. To check the {}, save it in a file of its own.",
                language.name,
                listed(&others, "or")
            )
        })
    };
    let is_alone = solutions.is_empty();
    fences.retain(|fence| {
        // A fragment with an open bracket would swallow the rest.
        let is_whole = SourceCode::new(fence.code.clone(), &language.syntax).is_balanced();
        let is_wanted = !is_alone && (is_whole || has_function(language, &fence.code));
        fence.before == before || (fence.language.name == language.name && is_wanted)
    });
    let mut text = String::new();
    for fence in fences {
        text += &"\n".repeat(fence.before - 1 - text.lines().count());
        text += &block(language, &fence.code);
    }
    Ok(Extract { language, text, cells: Vec::new(), note })
}

/// The fences in known languages. One with no label is told by its looks.
fn fences(text: &str) -> Vec<Fence> {
    let opening = regex(r"^(\s*)(```+|~~~+)[\s{.]*([\w+#]*)[^`]*$");
    let (mut lines, mut fences) = (text.lines().zip(1..), Vec::new());
    while let Some((line, before)) = lines.next() {
        let Some(found) = opening.captures(line) else { continue };
        let inside = lines.by_ref().take_while(|(line, _)| !line.trim().starts_with(&found[2]));
        let unindented = inside.map(|(line, _)| line.strip_prefix(&found[1]).unwrap_or(line));
        let code: String = unindented.flat_map(|line| [line, "\n"]).collect();
        let by_looks = || LANGUAGES.into_iter().find(|it| regex(it.sign).is_match(&code));
        let language = match Language::labelled(&found[3]) {
            // C++ is often labelled as C.
            Some(c) if c.name == "C" => by_looks().filter(|it| it.name == "C++").or(Some(c)),
            None if found[3].is_empty() => by_looks(),
            labelled => labelled,
        };
        fences.extend(language.map(|language| Fence { before, language, code }));
    }
    fences
}

/// Cells are counted from the top, those of prose too.
pub fn notebook(file: &str, text: &str) -> Result<Extract, Error> {
    let refusal = |cause: String| Error::UnreadableNotebook { file: file.into(), cause };
    let book: Value = serde_json::from_str(text).map_err(|cause| refusal(cause.to_string()))?;
    let about = &book["metadata"];
    let label =
        about["language_info"]["name"].as_str().or(about["kernelspec"]["language"].as_str());
    let label = label.unwrap_or("python");
    let language = Language::labelled(label)
        .ok_or_else(|| refusal(format!("its language is {}", printable(label))))?;
    let all = book["cells"].as_array().ok_or_else(|| refusal("it has no list of cells".into()))?;
    // IPython's commands are no Python.
    let magic = regex(r"(?m)^([ \t]*)(?:%+[a-z]|![a-z]).*");
    let (mut text, mut cells) = (String::new(), Vec::new());
    for (cell, number) in all.iter().zip(1..).filter(|(cell, _)| cell["cell_type"] == "code") {
        let mut code: String = match &cell["source"] {
            Value::Array(lines) => lines.iter().filter_map(Value::as_str).collect(),
            whole => whole.as_str().unwrap_or_default().into(),
        };
        if language.name == "Python" {
            code = magic.replace_all(&code, "${1}pass").into();
        }
        cells.push((number, text.lines().count() + 1));
        text += &block(language, &(code + "\n"));
    }
    if cells.is_empty() {
        return Err(Error::NoCode { file: file.into() });
    }
    Ok(Extract { language, text, cells, note: None })
}

/// Whether the code seems to define a function with a judge's name.
fn has_function(language: &'static Language, code: &str) -> bool {
    let source = SourceCode::new(code.into(), &language.syntax);
    let definition = regex(
        r"\bdef\s+\w+|\w+\s*=\s*(?:function|lambda|async|\(|\w+\s*=>)|\w+\s*\([^()]*\)[^;()\n]*\s*(?:\{|=>)",
    );
    definition
        .find_iter(&source.code)
        .any(|found| words(found.as_str()).take(2).any(has_known_stem))
}

/// The code with a line before it and a line after it, which are markers if it has the function.
fn block(language: &'static Language, code: &str) -> String {
    if !has_function(language, code) {
        return format!("\n{code}\n");
    }
    format!("{0} @lc code=start\n{code}{0} @lc code=end\n", language.syntax.lexicon.line_comment)
}
