//! C++.

use std::env::consts::EXE_SUFFIX;

use super::{Language, Recipe, Toolchain, command};
use crate::source::{Blocks, C_NOISE, Entry, Source, Syntax};

pub static CPP: Language = Language {
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++"],
    syntax: Syntax {
        noise: C_NOISE,
        function: r"\b(?<path>(?:\w+\s*::\s*)*)(?<name>\w+)\s*\(",
        blocks: Blocks::Braces,
        reads_input: r"\bcin\b\s*(?:[>,)]|\.\s*(?:get|read|rdbuf))|[={]\s*(?:std::)?cin\s*[;}]|\bstdin\b|\b(?:scanf|getchar\w*)\s*\(|\bread\s*\(\s*(?:0|STDIN)",
    },
    toolchains: &[Toolchain::of(&["g++"]), Toolchain::of(&["clang++"])],
    install: "g++ or clang++",
    sample: "int minHealth(std::vector<std::vector<int>> &board) { return 1; }",
    recipe,
};

/// The assertions turn an index past a vector's end into a crash that repeats. So does the sanitizer
/// with signed overflow, which the optimiser can hide; by trapping, it needs no runtime library.
const FLAGS: &str = "-std=gnu++2a -O2 -w -DONLINE_JUDGE -D_GLIBCXX_ASSERTIONS \
    -fsanitize=signed-integer-overflow -fsanitize-undefined-trap-on-error -include harness.hpp";

const TRAP_NOTE: &str = "\
Most likely a signed integer overflowed, as INT_MAX does when a negative cell is
taken from it. To see the line, build with -fsanitize=undefined.
";

fn recipe(source: &Source, entry: Option<&Entry>, toolchain: &Toolchain) -> Recipe {
    let mut harness = String::from(include_str!("../harness/harness.hpp"));
    if let Some(entry) = entry {
        // InterviewBit declares the class, and its users define only the method.
        if let Some(class) = entry.class()
            && !source.has(&format!(r"\b(?:class|struct)\s+{class}\b"))
        {
            let parameters = entry.parameters.join(", ");
            harness += &format!("struct {class} {{ int {}({parameters}); }};\n", entry.name);
        }
        harness += "#define main minhp_unused_main\n";
    }
    let program = format!("./program{EXE_SUFFIX}");
    Recipe {
        solution: ("solution.cpp".into(), source.text.clone()),
        call: entry.map(call).unwrap_or_default(),
        support: vec![("harness.hpp", harness)],
        build: command(&format!("{} {FLAGS} solution.cpp -o {program}", toolchain.programs[0])),
        // Names such as `size` and `y1` are free to a file that brings its own few headers.
        fallback_flag: source.has(r"#\s*include").then_some("-DMINHP_NO_IMPORTS"),
        run: vec![program],
        trap_note: TRAP_NOTE,
        ..Recipe::default()
    }
}

fn call(entry: &Entry) -> String {
    let owner = entry.path("::") + if entry.class().is_some() { "()." } else { "::" };
    let arguments: Vec<_> = entry.arguments.iter().map(|name| format!("minhp_{name}")).collect();
    let call = format!("{owner}{}({})", entry.name, arguments.join(", "));
    format!(
        r#"#undef main
#undef int
#line 1 "(the judge's call)"
int main() {{
    auto minhp_fits = [](auto &minhp_board, int minhp_rows, int minhp_cols) -> decltype(void({call})) {{}};
    minhp_harness::reply("ready");
    for (int minhp_rows, minhp_cols; minhp_harness::read(minhp_rows, minhp_cols);) {{
        auto &minhp_board = minhp_harness::board_for(minhp_fits);
        minhp_harness::reply({call});
    }}
}}
"#
    )
}
