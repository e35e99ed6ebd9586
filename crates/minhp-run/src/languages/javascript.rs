//! JavaScript, on Node.js.

use super::{BuildJob, COPY, Language, Recipe, Toolchain, is_installed, support, with_marks};
use crate::source::{SourceCode, Syntax, lexicons};

pub static JAVASCRIPT: Language = Language {
    name: "JavaScript",
    extensions: &["js", "cjs", "mjs"],
    labels: &["node"],
    sign: r"\bfunction\b.*\(|\b(?:const|let|var)\s+\w+\s*=",
    syntax: Syntax {
        lexicon: &lexicons::JAVASCRIPT,
        directives: None,
        import: r"\b(?:require|import|from)\b.*",
        main: None,
        functions: None,
    },
    imported_files,
    packages: &["node_modules", "package.json"],
    shared_name: None,
    toolchain: |_, _| {
        Ok(["node", "nodejs"].into_iter().find(|name| is_installed(name)).map(Toolchain::of))
    },
    install: "Node.js",
    sample: "function minHealth(board) { return 1; }",
    recipe,
    batch: super::batches::javascript,
};

/// Node.js cannot move a file descriptor, so a shell does it. The boards then come on number 3, and
/// a template that reads standard input finds it empty.
const MOVE_INPUT: [&str; 4] = ["/bin/sh", "-c", r#"exec "$@" 3<&0 </dev/null"#, "sh"];

pub fn with_input_moved(run: &[String]) -> Vec<String> {
    let shell = MOVE_INPUT.iter().filter(|_| cfg!(unix)).map(|&word| word.into());
    shell.chain(run.iter().cloned()).collect()
}

fn imported_files(source: &SourceCode) -> Vec<String> {
    let paths = source.imported(r#"["'](\.\.?/[^"']+)["']"#);
    paths
        .iter()
        .flat_map(|path| ["", ".js", "/index.js"].map(|end| format!("{path}{end}")))
        .collect()
}

fn recipe(job: &BuildJob<'_>) -> Recipe {
    let file = format!("{COPY}.js");
    // In kilobytes, and within the stack that every Unix gives us.
    let stack = if cfg!(unix) { "--stack-size=50000" } else { "" };
    let mut run = job.toolchain.command(&format!("{stack} harness.mjs"));
    run.extend(job.loader_arguments(&file));
    Recipe {
        file,
        text: job.source.text.clone(),
        support: vec![
            support("harness.mjs", with_marks(include_str!("../harness/harness.mjs"))),
            support("loader.mjs", include_str!("../harness/loader.mjs")),
            support("watcher.mjs", include_str!("../harness/watcher.mjs")),
        ],
        run: if job.entry.is_some() { with_input_moved(&run) } else { run },
        // glibc reserves 64 MB for each thread that allocates, which a cap on memory cannot spare.
        environment: &[("MALLOC_ARENA_MAX", "1")],
        ..Recipe::default()
    }
}
