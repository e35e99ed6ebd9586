//! JavaScript, on Node.js.

use super::{Language, Recipe, Toolchain, is_installed};
use crate::source::{Blocks, C_BEFORE_BODY, Entry, Parameter, Signature, Source, Syntax};

pub static JAVASCRIPT: Language = Language {
    name: "JavaScript",
    extensions: &["js", "cjs", "mjs"],
    syntax: Syntax {
        noise: r#"//.*|(?s:/\*.*?\*/|`(?:\\.|[^`\\])*`)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#,
        function: r"\b(?<path>(?:\w+\.)*)(?<name>\w+)\s*(?:[=:]\s*(?:async\s+)?(?:function\b\s*\w*\s*)?)?(?:\(|\b(?<parameter>\w+)\s*=>)",
        signature,
        blocks: Blocks::Braces { before_body: C_BEFORE_BODY },
        main: None,
    },
    toolchain: |_, _| {
        Ok(["node", "nodejs"].into_iter().find(|name| is_installed(name)).map(Toolchain::of))
    },
    install: "Node.js",
    sample: "function minHealth(board) { return 1; }",
    recipe,
};

/// Node.js cannot move a file descriptor, so a shell does it. The boards then come on number 3, and
/// a template that reads standard input finds it empty.
const MOVE_INPUT: [&str; 4] = ["/bin/sh", "-c", r#"exec "$@" 3<&0 </dev/null"#, "sh"];

fn signature(list: &str) -> Signature {
    Signature::of(list, |text| (!text.starts_with("...")).then(|| Parameter::name_first(text)))
}

fn recipe(source: &Source, entry: Option<&Entry>, toolchain: &Toolchain) -> Recipe {
    let is_module = source.has(r"(?m)^\s*(?:export\s|import\s+[\w{*])");
    let file = if is_module { "solution.mjs" } else { "solution.cjs" };
    let (mut call, mut script) = (String::new(), file.to_owned());
    if let Some(entry @ Entry { name, .. }) = entry {
        let owner = match (entry.path("."), entry.class()) {
            (path, Some(_)) => format!("({path}.{name} ? {path} : new {path}())."),
            (path, None) if path.is_empty() => path,
            (path, None) => path + ".",
        };
        let arguments = entry.argument_list("given.", ", ");
        call = format!(";globalThis.minhpEntry = (given) => {owner}{name}({arguments});\n");
        script = format!("harness.mjs {file}");
    }
    // In kilobytes, and within the stack that every Unix gives us.
    let stack = if cfg!(unix) { "--stack-size=50000" } else { "" };
    let mut run = toolchain.command(&format!("{stack} {script}"));
    if cfg!(unix) && entry.is_some() {
        run.splice(..0, MOVE_INPUT.map(String::from));
    }
    Recipe {
        file: file.into(),
        text: source.text.clone(),
        call,
        hidden_lines: Some(r"^\s+at .*(?:minhpEntry|harness\.mjs|node:)|^Node\.js v"),
        support: vec![("harness.mjs", include_str!("../harness/harness.mjs").into())],
        builds: vec![toolchain.command(&format!("--check {file}"))],
        run,
        // glibc reserves 64 MB for each thread that allocates, which a cap on memory cannot spare.
        environment: &[("MALLOC_ARENA_MAX", "1")],
        ..Recipe::default()
    }
}
