//! JavaScript, on Node.js.

use super::{Language, Recipe, Toolchain, command};
use crate::source::{Blocks, Entry, Source, Syntax};

pub static JAVASCRIPT: Language = Language {
    name: "JavaScript",
    extensions: &["js", "cjs", "mjs"],
    syntax: Syntax {
        noise: r#"//.*|(?s:/\*.*?\*/|`(?:\\.|[^`\\])*`)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#,
        function: r"\b(?<path>(?:\w+\.)*)(?<name>\w+)\s*(?:[=:]\s*(?:async\s+)?(?:function\b\s*\w*\s*)?)?(?:\(|\b(?<parameter>\w+)\s*=>)",
        blocks: Blocks::Braces,
        reads_input: r"\bstdin\b|\breadFileSync\s*\(|\breadSync\s*\(",
    },
    toolchains: &[Toolchain::of(&["node"]), Toolchain::of(&["nodejs"])],
    install: "Node.js",
    sample: "function minHealth(board) { return 1; }",
    recipe,
};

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
        let arguments: Vec<_> =
            entry.arguments.iter().map(|name| format!("given.{name}")).collect();
        call = format!(
            ";globalThis.minhpEntry = (given) => {owner}{name}({});\n",
            arguments.join(", ")
        );
        script = format!("harness.mjs {file}");
    }
    let node = toolchain.programs[0];
    // In kilobytes, and within the stack that every Unix gives us.
    let stack = if cfg!(unix) { "--stack-size=50000" } else { "" };
    Recipe {
        solution: (file.into(), source.text.clone()),
        call,
        hidden_lines: Some(r"^\s+at .*(?:minhpEntry|harness\.mjs|node:)|^Node\.js v"),
        support: vec![("harness.mjs", include_str!("../harness/harness.mjs").into())],
        build: command(&format!("{node} --check {file}")),
        run: command(&format!("{node} {stack} {script}")),
        // glibc reserves 64 MB for each thread that allocates, which a cap on memory cannot spare.
        environment: &[("MALLOC_ARENA_MAX", "1")],
        ..Recipe::default()
    }
}
