//! Python.

use std::path::Path;

use super::{Language, Recipe, Toolchain, harness_arguments, output_of};
use crate::runner::Reply;
use crate::source::{Blocks, Entry, Holds, Parameter, Signature, Source, Syntax};
use crate::{Error, Interrupt};

pub static PYTHON: Language = Language {
    name: "Python",
    extensions: &["py"],
    syntax: Syntax {
        noise: r#"#.*|(?s:""".*?"""|'''.*?''')|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#,
        function: r"\bdef\s+(?<name>\w+)\s*\(",
        signature,
        blocks: Blocks::Indentation,
        main: None,
    },
    toolchain,
    install: "Python 3.7 or later",
    sample: "def minHealth(board): return 1",
    recipe,
};

fn signature(list: &str) -> Signature {
    let read = |text: &str| {
        let mut parameter = Parameter::name_first(text);
        // Nothing holds an annotation to the truth, and `List[int]` is a common slip.
        if parameter.holds == Holds::Row {
            parameter.holds = Holds::Unknown;
        }
        (!text.starts_with(['*', '/'])).then_some(parameter)
    };
    Signature::of(list, read).with_receiver(&["self", "cls"])
}

/// The interpreter itself. What is on the PATH may be a stub, or a shim that is slow to start.
fn toolchain(_: &Source, interrupt: &Interrupt) -> Result<Option<Toolchain>, Error> {
    const ASK: &str = "import sys; assert sys.version_info >= (3, 7); print(sys.executable)";
    for program in ["python3", "python"] {
        if let Some(answer) = output_of(&[program, "-c", ASK].map(String::from), interrupt)? {
            let path = answer.lines().next_back().filter(|path| Path::new(path).is_file());
            return Ok(Some(Toolchain::of(path.unwrap_or(program))));
        }
    }
    Ok(None)
}

fn recipe(source: &Source, entry: Option<&Entry>, toolchain: &Toolchain) -> Recipe {
    let call = entry.map(|entry| harness_arguments(entry.class().unwrap_or("-"), entry));
    Recipe {
        file: "solution.py".into(),
        text: source.text.clone(),
        support: vec![("harness.py", include_str!("../harness/harness.py").into())],
        builds: vec![toolchain.command("-m py_compile solution.py")],
        run: toolchain.command(&format!("harness.py {}", call.unwrap_or_default())),
        environment: &[("PYTHONUTF8", "1"), ("PYTHONHASHSEED", "0"), ("PYTHONUNBUFFERED", "")],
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
