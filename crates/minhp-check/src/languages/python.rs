//! Python.

use super::{Language, Recipe, Toolchain, command, harness_arguments};
use crate::source::{Blocks, Entry, Source, Syntax};

pub static PYTHON: Language = Language {
    name: "Python",
    extensions: &["py"],
    syntax: Syntax {
        noise: r#"#.*|(?s:""".*?"""|'''.*?''')|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#,
        function: r"\bdef\s+(?<name>\w+)\s*\(",
        blocks: Blocks::Indentation,
        reads_input: r"\b(?:raw_)?input\s*\(|\b(?:stdin|__stdin__)\b|\bFileInput\s*\(|\biter\(\s*input\s*,|\b(?:open|fdopen|FileIO|read)\(\s*0",
    },
    toolchains: &[
        Toolchain { programs: &["python3"], may_be_stub: cfg!(not(target_os = "linux")) },
        Toolchain::of(&["python"]),
    ],
    install: "Python 3",
    sample: "def minHealth(board): return 1",
    recipe,
};

fn recipe(source: &Source, entry: Option<&Entry>, toolchain: &Toolchain) -> Recipe {
    let python = toolchain.programs[0];
    let call = entry.map(|entry| harness_arguments(entry.class().unwrap_or("-"), entry));
    Recipe {
        solution: ("solution.py".into(), source.text.clone()),
        support: vec![("harness.py", include_str!("../harness/harness.py").into())],
        build: command(&format!("{python} -m py_compile solution.py")),
        run: command(&format!("{python} harness.py {}", call.unwrap_or_default())),
        environment: &[("PYTHONUTF8", "1"), ("PYTHONHASHSEED", "0"), ("PYTHONUNBUFFERED", "")],
        ..Recipe::default()
    }
}
