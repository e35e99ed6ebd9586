//! JavaScript, on Node.js.

use super::{
    BuildJob, COPY, Language, Recipe, Toolchain, is_installed, support, with_input_moved,
    with_marks,
};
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
