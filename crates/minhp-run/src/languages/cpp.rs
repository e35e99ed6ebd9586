//! C++.

use super::c_family::{self, BEFORE_CALL, RENAME_MAIN};
use super::{Language, Recipe, Toolchain, command, sanitizer};
use crate::runner::Scratch;
use crate::source::{Blocks, C_BEFORE_BODY, C_NOISE, Entry, Source, Syntax};
use crate::{Error, Interrupt};

pub static CPP: Language = Language {
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++"],
    syntax: Syntax {
        noise: C_NOISE,
        function: r"\b(?<path>(?:\w+\s*::\s*)*)(?<name>\w+)\s*\(",
        signature: c_family::signature,
        blocks: Blocks::Braces { before_body: C_BEFORE_BODY },
        main: Some(r"\bmain\s*\("),
    },
    toolchain,
    install: "g++ or clang++",
    sample: "int minHealth(std::vector<std::vector<int>> &board) { return 1; }",
    recipe,
};

/// C++26, 23, 20 and 17, as the most compilers spell them.
const STANDARDS: [&str; 4] = ["gnu++2c", "gnu++2b", "gnu++2a", "gnu++17"];
/// The assertions of either library stop an index past a vector's end. `fallback` has a
/// `<bits/stdc++.h>` for libc++. Clang refuses the last two habits, which GCC lets pass.
const FLAGS: &str = "-D_GLIBCXX_ASSERTIONS -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST \
    -idirafter fallback -Wno-register -Wno-narrowing";

/// The first compiler that knows what the source uses, with its newest standard.
fn toolchain(source: &Source, interrupt: &Interrupt) -> Result<Option<Toolchain>, Error> {
    let has_explicit_this = source.has(r"\(\s*this\s+\w");
    let test = if has_explicit_this { "auto f = [](this auto &&) {};\n" } else { "int f;\n" };
    let folder = Scratch::new([("test.cpp", test)])?;
    let compilers = || c_family::compilers(["g++", "clang++"]);
    for program in compilers() {
        for standard in STANDARDS {
            let words = command(&format!("{program} -std={standard} -fsyntax-only test.cpp"));
            if folder.run_tool(&words, &[], interrupt)?.succeeded {
                let flags =
                    format!("-std={standard} {}", sanitizer::flags(&program, "cpp", interrupt)?);
                return Ok(Some(Toolchain { flags, ..Toolchain::of(&program) }));
            }
        }
    }
    match compilers().next() {
        Some(_) if has_explicit_this => Err(Error::OldToolchain {
            needs: "g++ 14 or clang++ 18, for the explicit `this` parameter of C++23",
        }),
        // Building the sample will show what is wrong with it.
        broken => Ok(broken.as_deref().map(Toolchain::of)),
    }
}

fn recipe(source: &Source, entry: Option<&Entry>, toolchain: &Toolchain) -> Recipe {
    const IMPORTS: &str = "-include imports.hpp";
    let mut variants = c_family::with_and_without(IMPORTS, source, entry.is_some());
    // Each standard takes names that older solutions use: `print`, `data`, `next`.
    variants.extend(match entry {
        Some(_) => &["-std=gnu++17 -include imports.hpp"][..],
        None => &["-std=gnu++14", "-std=gnu++98"],
    });
    let harness = if entry.is_some() { "-include harness.hpp" } else { "" };
    let variants: Vec<_> = variants.iter().map(|own| format!("{FLAGS} {own} {harness}")).collect();

    let mut recipe = c_family::recipe(source, toolchain, "cpp", &variants);
    recipe.support.extend([
        ("fallback/bits/stdc++.h", include_str!("../harness/stdc++.h").into()),
        ("imports.hpp", "#include <bits/stdc++.h>\nusing namespace std;\n".into()),
    ]);
    if let Some(entry) = entry {
        let harness = include_str!("../harness/harness.hpp");
        let declared = declaration(source, entry).unwrap_or_default();
        recipe.support.push(("harness.hpp", format!("{harness}{declared}{RENAME_MAIN}")));
        recipe.call = call(entry);
    }
    recipe
}

/// InterviewBit declares the class, and its users define only the method.
fn declaration(source: &Source, entry: &Entry) -> Option<String> {
    let class =
        entry.class().filter(|class| !source.has(&format!(r"\b(?:class|struct)\s+{class}\b")))?;
    let types: Vec<_> = entry.signature.parameters.iter().map(|p| &*p.declared_type).collect();
    Some(format!("struct {class} {{ int {}({}); }};\n", entry.name, types.join(", ")))
}

fn call(entry: &Entry) -> String {
    let owner = entry.path("::") + if entry.class().is_some() { "()." } else { "::" };
    let call = format!("{owner}{}({})", entry.name, entry.argument_list("minhp_", ", "));
    format!(
        r#"{BEFORE_CALL}int main() {{
    int minhp_rows, minhp_cols, *minhp_widths;
    auto minhp_fits = [&](auto &minhp_board) -> decltype(void({call})) {{}};
    minhp_harness::reply("ready");
    while (minhp_harness::read(minhp_rows, minhp_cols, minhp_widths)) {{
        auto &minhp_board = minhp_harness::board_for(minhp_fits);
        minhp_harness::reply({call});
    }}
}}
"#
    )
}
