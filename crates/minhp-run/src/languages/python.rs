//! Python.

use std::path::Path;

use super::{BuildJob, COPY, Language, Recipe, Sources, Toolchain, output_of, support, with_marks};
use crate::runner::Reply;
use crate::source::{SourceCode, Syntax, lexicons, regex};
use crate::{Error, Interrupt};

/// The module that finds and calls a Python function.
pub const LOADER_PY: &str = include_str!("../harness/loader.py");
/// The module that gives the final values of its tables.
pub const WATCHER_PY: &str = include_str!("../harness/watcher.py");

pub static PYTHON: Language = Language {
    name: "Python",
    extensions: &["py"],
    labels: &["ipython"],
    sign: r"(?m)^\s*def \w+\(|\binput\(\)",
    syntax: Syntax {
        lexicon: &lexicons::PYTHON,
        directives: None,
        import: r"\b(?:from\s+[\w.]+\s+)?import\b.*",
        main: None,
        functions: None,
    },
    imported_files,
    packages: &[],
    shared_name: None,
    toolchain,
    install: "Python 3.7 or later",
    sample: "def minHealth(board): return 1",
    recipe,
    batch: super::batches::python,
};

/// The library's modules come before a sibling of the same name. These are the likely ones.
const LIBRARY: &str = "^(?:array|bisect|collections|copy|functools|heapq|io|itertools|json|math|\
    operator|os|queue|random|re|string|sys|time|typing|unittest)$";

/// In `from a import b`, either name may be a module.
fn imported_files(source: &SourceCode) -> Vec<String> {
    let mut modules = source.imported(r"^from\s+\.?(\w[\w.]*)");
    for import in source.imported(r"^(?:from\s+\.\s+)?import\b(.*)") {
        modules.extend(
            import.split(',').filter_map(|it| it.split_whitespace().next()).map(Into::into),
        );
    }
    modules.extend(source.imported(r"^from\s+\.?(\w[\w.]*\s+import\s+\w+)"));
    modules.retain(|module| !regex(LIBRARY).is_match(module));
    let paths = modules.iter().map(|module| regex(r"\.|\s+import\s+").replace_all(module, "/"));
    paths.flat_map(|path| [format!("{path}.py"), format!("{path}/__init__.py")]).collect()
}

/// The interpreter itself. What is on the PATH may be a stub, or a shim that is slow to start.
fn toolchain(_: &Sources<'_>, interrupt: &Interrupt) -> Result<Option<Toolchain>, Error> {
    const ASK: &str = "import site, sys; assert sys.version_info >= (3, 7); \
        print(sys.executable, sys.base_prefix, site.getusersitepackages(), sep='\\n')";
    // The installer for Windows leaves only `py` on the PATH.
    for program in ["python3", "python", "py"] {
        let answer =
            output_of(&[program, "-c", ASK].map(String::from), interrupt)?.unwrap_or_default();
        if let [.., path, prefix, packages] = answer.lines().collect::<Vec<_>>()[..] {
            let own = Toolchain::of(if Path::new(path).is_file() { path } else { program });
            return Ok(Some(Toolchain {
                prefixes: vec![prefix.into()],
                parts: vec![packages.into()],
                ..own
            }));
        }
    }
    Ok(None)
}

fn recipe(job: &BuildJob<'_>) -> Recipe {
    let file = format!("{COPY}.py");
    Recipe {
        text: job.source.text.clone(),
        support: vec![
            support("harness.py", with_marks(include_str!("../harness/harness.py"))),
            support("loader.py", LOADER_PY),
            support("watcher.py", WATCHER_PY),
        ],
        run: [job.toolchain.command("harness.py"), job.loader_arguments(&file)].concat(),
        file,
        environment: &[("PYTHONUTF8", "1"), ("PYTHONHASHSEED", "0"), ("PYTHONUNBUFFERED", "")],
        is_innermost_last: true,
        hint: Some(hint),
        ..Recipe::default()
    }
}

fn hint(reply: &Reply) -> Option<&'static str> {
    let is_fraction = |text: &str| text.contains('.') && text.parse().is_ok_and(f64::is_finite);
    matches!(reply, Reply::Other(text) if is_fraction(text)).then_some(
        "The code is run as Python 3, where / gives a fraction. To divide whole numbers as \
         Python 2 does, write //.",
    )
}
